"""Grade notebooks on several cores, each with a `supervisor` process of its own."""

import contextlib
import json
import os
import queue
import re
import subprocess
import sys
import tempfile
import threading
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import IO

import psutil

from fairdrop.exercises.grading import MARKS, Verdict

from ..reading import Notebook, read_notebook, run_order, source
from . import scratch
from .confinement import ONE_THREAD
from .jobs import Job, Work
from .processes import kill_tree

SECONDS = 20  # for each exercise. The slowest check of a right answer takes under one.
MEGABYTES = 2000
_MOST_AT_ONCE = 4  # so that all of them at the limit still fit in a laptop
_COMMAND = [sys.executable, "-P", "-m", f"{__package__}.supervisor"]  # -P: import nothing from the current folder
# All that a supervisor gets of the user's environment: what Python needs to find its libraries. Its children get less.
_TO_START_PYTHON = (
    *("PATH", "LD_LIBRARY_PATH", "PYTHONPATH", "PYTHONHOME", "PYTHONUSERBASE", "PYTHONNOUSERSITE", "NUMBA_CACHE_DIR"),
    *("HOME", "USERPROFILE", "APPDATA", "SYSTEMROOT"),
)
_ONCE_ACCEPTED = "The saved output of its check accepts it, but the saved code does not pass. Restart, and Run All."


class _Supervisor:
    """Our end of a supervisor process, which is started when it is first needed, and again if it has died."""

    def __init__(self, errors: IO[bytes]) -> None:
        self.errors = errors
        self.process: psutil.Popen | None = None
        self.is_stopped = False
        self.lock = threading.Lock()

    def ask(self, job: Job) -> list[Verdict]:
        with self.lock:
            if self.is_stopped:
                return []
            process = self.process = self.process or self._start()
        with contextlib.suppress(OSError, ValueError):
            process.stdin.write(json.dumps(job).encode() + b"\n")
            process.stdin.flush()
            return [Verdict(*verdict) for verdict in json.loads(process.stdout.readline())]
        self._end()
        self.errors.seek(0)
        last_words = self.errors.read().decode(errors="replace").strip().rpartition("\n")[2]
        return [Verdict("could not run", f"The grader's Python stopped. {last_words}".strip())] * len(job.exercises)

    def _start(self) -> psutil.Popen:
        kept = {name: os.environ[name] for name in _TO_START_PYTHON if name in os.environ}
        return psutil.Popen(
            _COMMAND,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=self.errors,
            env={**kept, **ONE_THREAD, "MPLBACKEND": "agg", "PYTHONHASHSEED": "0"},
            start_new_session=True,  # Ctrl-C is for us alone
        )

    def _end(self) -> None:
        with self.lock:
            if self.process:
                kill_tree(self.process)
                with contextlib.suppress(OSError), self.process:  # leaving closes its pipes, and waits for it
                    self.process = None

    def stop(self) -> None:
        self.is_stopped = True
        self._end()


def _was_accepted(name: str, notebook: Notebook) -> bool:
    """Whether the last check shows a tick. After a restart, the last may be the lowest and not the highest count."""
    report = re.compile(rf"([{''.join(MARKS.values())}]) {name}:")
    marks = {number: report.findall(str(cell.get("outputs"))) for number, cell in enumerate(notebook["cells"], 1)}
    orders = ([mark for number in order for mark in marks[number]] for order in (list(marks), run_order(notebook)))
    return any(shown[-1:] == [MARKS["correct"]] for shown in orders)


def _grade(work: Work, is_confined: bool, supervisor: _Supervisor) -> dict[str, Verdict]:
    exercises = work.chapter.exercises
    notebook = read_notebook(work.path)
    cells = [(str(cell["cell_type"]), source(cell)) for cell in notebook["cells"]]
    if cells == [(cell["cell_type"], source(cell)) for cell in work.chapter.notebook["cells"]]:
        return dict.fromkeys(exercises, Verdict("not started"))
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as parent:
        folder = Path(parent, "work").resolve()  # so that, unconfined, ".." is its own too
        folder.mkdir()
        code = "\n".join(text for kind, text in cells if kind == "code")
        scratch.fill(folder, work, code)
        job = Job(cells, run_order(notebook), exercises, str(folder), SECONDS * work.patience, MEGABYTES, is_confined)
        verdicts = dict(zip(exercises, supervisor.ask(job), strict=False))
    for name, (status, reason, _) in verdicts.items():
        if status in ("wrong", "not started") and _was_accepted(name, notebook):  # its kernel had what we lack
            status = "could not run"
            reason = f"{_ONCE_ACCEPTED}\n{reason}".strip()
        verdicts[name] = Verdict(status, reason.replace(str(folder), "~"))
    return verdicts


@contextlib.contextmanager
def grade_notebooks(notebooks: Sequence[Work], is_confined: bool) -> Iterator[Iterator[dict[str, Verdict]]]:
    """Gives each notebook's results in turn. Leaving the block, as Ctrl-C does, ends every process."""
    idle: queue.SimpleQueue[_Supervisor] = queue.SimpleQueue()

    def grade(work: Work) -> dict[str, Verdict]:
        supervisor = idle.get()
        try:
            return _grade(work, is_confined, supervisor)
        except (OSError, ValueError) as error:  # as when the file has changed since it was recognised
            return dict.fromkeys(work.chapter.exercises, Verdict("could not run", f"The grader failed: {error}."))
        finally:
            idle.put(supervisor)

    at_once = min(os.cpu_count() or 1, _MOST_AT_ONCE)
    threads = ThreadPoolExecutor(at_once)
    with contextlib.ExitStack() as stack:
        supervisors = [_Supervisor(stack.enter_context(tempfile.TemporaryFile())) for _ in range(at_once)]
        stack.callback(threads.shutdown, cancel_futures=True)
        for supervisor in supervisors:
            stack.callback(supervisor.stop)
            idle.put(supervisor)
        yield threads.map(grade, notebooks)
