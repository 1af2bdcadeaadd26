"""Make this process give up its rights, for good, before it runs a learner's code.

`nono_py` asks Linux's Landlock to do it, and a seccomp filter closes what Landlock leaves open. On macOS, `nono_py`
leaves a way out through DNS, so we don't count that system as one that can confine.
"""

import errno
import multiprocessing.pool
import multiprocessing.queues
import os
import site
import sys
import sysconfig
import tempfile
import threading
from pathlib import Path
from types import SimpleNamespace

import numpy as np

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON", "NUMBA")}
ONE_THREAD["JOBLIB_MULTIPROCESSING"] = "0"  # so that scikit-learn's n_jobs starts no process
_OWN_FOLDER = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
_SYSTEM_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/etc/ld.so.cache", "/dev/urandom"),
)
_LOADED_LIBRARIES = "/proc/self/maps"  # scikit-learn looks here for the libraries whose threads it limits
# Landlock has no say over these system calls, or none on older kernels. A local socket can reach the user's desktop.
_REFUSED_CALLS = ("socket", "connect", "io_uring_setup", "truncate", "openat2")
# These change a file's mode, owner or dates, or leave the group of processes that we end together.
# They succeed and do nothing, so that `shutil.copy` still works.
_IGNORED_CALLS = (
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat", "setsid", "setpgid"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
)


def what_is_lacking() -> str | None:
    """What confinement needs and this system lacks. `proof.obstacle` also tries it."""
    if sys.platform != "linux":
        return "only Linux can"
    try:
        import nono_py
        import pyseccomp  # noqa: F401
    except (ImportError, RuntimeError, OSError) as error:
        return str(error)
    return None if nono_py.is_supported() else nono_py.support_info().details


def move_into(folder: str) -> None:
    """Make it the working, home and temp folder, and forget the user's environment variables."""
    windows = {name: os.environ[name] for name in ["SYSTEMROOT"] if name in os.environ}
    os.environ.clear()
    os.environ.update(dict.fromkeys(_OWN_FOLDER, folder), **ONE_THREAD, **windows, MPLBACKEND="agg")
    tempfile.tempdir = folder
    os.chdir(folder)


def _python_and_the_course() -> list[Path]:
    """Not all of `sys.path`, nor the clone: either may hold the hand-ins, and the user's own files."""
    installed = [sysconfig.get_path(kind) for kind in ("stdlib", "purelib", "platlib", "scripts")]
    folders = [Path(name) for name in [*installed, site.getusersitepackages(), *_SYSTEM_LIBRARIES]]
    folders += [Path(sys.base_prefix, "lib"), Path(sys.executable).resolve(), Path(sys.prefix, "pyvenv.cfg")]
    return [*folders, Path(np.__file__).parents[1], Path(__file__).parents[2]]


def confine(folder: str) -> None:
    """From now on it can write only in `folder`, can read only that, Python and the course, and has no network."""
    import nono_py

    rights = nono_py.CapabilitySet()
    rights.block_network()
    rights.allow_path(folder, nono_py.AccessMode.READ_WRITE)
    rights.allow_file(os.devnull, nono_py.AccessMode.READ_WRITE)
    for path in filter(Path.exists, _python_and_the_course()):
        allow = rights.allow_path if path.is_dir() else rights.allow_file
        allow(str(path), nono_py.AccessMode.READ)
    os.open(_LOADED_LIBRARIES, os.O_RDONLY)  # kept open, or Linux may make the file anew, without our permission
    rights.allow_file(_LOADED_LIBRARIES, nono_py.AccessMode.READ)
    nono_py.apply_seccomp(rights)
    _filter_system_calls()
    _let_thread_pools_start()


def _let_thread_pools_start() -> None:
    """A `ThreadPool` asks for a queue whose locks are files in /dev/shm, which all programs share. Ours are not."""
    context = SimpleNamespace(SimpleQueue=lambda: multiprocessing.queues.SimpleQueue(ctx=threading))
    vars(multiprocessing.pool)["get_context"] = lambda: context


def _filter_system_calls() -> None:
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for calls, result in [(_REFUSED_CALLS, errno.EPERM), (_IGNORED_CALLS, 0)]:
        for call in calls:
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, call) != -1:  # an older libseccomp knows fewer
                rules.add_rule(pyseccomp.ERRNO(result), call)
    # Before Linux 6.2, Landlock lets a file be emptied by a call that doesn't open it for writing.
    for call, place_of_flags in [("open", 1), ("openat", 2)]:
        for access in (os.O_RDONLY, os.O_ACCMODE):
            empties = pyseccomp.Arg(place_of_flags, pyseccomp.MASKED_EQ, os.O_ACCMODE | os.O_TRUNC, access | os.O_TRUNC)
            rules.add_rule(pyseccomp.ERRNO(errno.EPERM), call, empties)
    rules.load()
