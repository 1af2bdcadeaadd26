"""Make this process give up its rights, for good, before it runs a learner's code.

`nono_py` asks the kernel to do it: Landlock on Linux, and Seatbelt on macOS.
"""

import errno
import os
import site
import sys
import sysconfig
import tempfile
from pathlib import Path

import numpy as np

ONE_THREAD = {f"{library}_NUM_THREADS": "1" for library in ("OMP", "OPENBLAS", "MKL", "RAYON", "NUMBA")}
_OWN_FOLDER = ("HOME", "USERPROFILE", "TMPDIR", "TEMP", "TMP")
_SYSTEM_LIBRARIES = (
    *("/lib", "/lib64", "/usr/lib", "/usr/lib64", "/usr/local/lib", "/nix/store", "/etc/ld.so.cache", "/dev/urandom"),
    *("/System/Library", "/opt/homebrew/Cellar", "/usr/local/Cellar"),
)
# Landlock has no say over these system calls, or none on older kernels. A local socket can reach the user's desktop.
_REFUSED_CALLS = ("socket", "connect", "io_uring_setup", "truncate")
# These change a file's mode, owner or dates. They succeed and do nothing, so that `shutil.copy` still works.
_IGNORED_CALLS = (
    *("chmod", "fchmod", "fchmodat", "fchmodat2", "chown", "fchown", "lchown", "fchownat"),
    *("utime", "utimes", "futimesat", "utimensat"),
    *("setxattr", "lsetxattr", "fsetxattr", "removexattr", "lremovexattr", "fremovexattr"),
)


def obstacle() -> str | None:
    """Why this system can't confine a process, if it can't."""
    if sys.platform == "win32":
        return "Windows has no means to"
    try:
        import nono_py

        if sys.platform == "linux":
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
    if sys.platform == "linux":
        nono_py.apply_seccomp(rights)
        _filter_system_calls()
    else:
        nono_py.apply(rights)


def _filter_system_calls() -> None:
    import pyseccomp

    rules = pyseccomp.SyscallFilter(pyseccomp.ALLOW)
    for calls, result in [(_REFUSED_CALLS, errno.EPERM), (_IGNORED_CALLS, 0)]:
        for call in calls:
            if pyseccomp.resolve_syscall(pyseccomp.Arch.NATIVE, call) != -1:  # an older libseccomp knows fewer
                rules.add_rule(pyseccomp.ERRNO(result), call)
    rules.load()
