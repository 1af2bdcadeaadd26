"""Benchmarks of importing, and of the commands, each run as a user would, from the start of its process."""

import itertools
import shutil
import statistics
import subprocess
import sys
import tempfile
from functools import partial
from pathlib import Path

from chapter_files import ROOT, number, solutions
from computing import Rows, against, seconds

CLASS = 120


def python(*arguments: object) -> str:
    return subprocess.run([sys.executable, *map(str, arguments)], check=True, capture_output=True, text=True).stdout


def importing() -> Rows:
    """Each in a new Python, which times its own imports, so that Python's start doesn't flatter the ratio."""
    jobs = {
        "numpy": "import numpy",
        "Importing `check`": "from fairdrop.exercises import check",
        "The same, and loading chapter 3's checks": "from fairdrop_course import checks; checks.load('direct_bias')",
    }
    times = {name: [] for name in jobs}
    for _ in range(9):
        for name, code in jobs.items():
            timed = f"import time; start = time.perf_counter(); {code}; print(time.perf_counter() - start)"
            times[name].append(float(python("-c", timed)))
    numpy = statistics.median(times.pop("numpy"))
    for name, runs in times.items():
        ours = statistics.median(runs)
        yield f"{name}, against importing NumPy", f"{ours / numpy:.1f} × the time", against(ours, numpy)


def grading() -> Rows:
    """The yardstick is a new Python that only imports `robust`, and with it SciPy and scikit-learn."""
    yardstick = partial(python, "-c", "import fairdrop.robust")
    progress = partial(python, "-m", "fairdrop", "progress", ROOT / "solutions")
    assert "All " in progress()
    start, ours = seconds(yardstick, progress, rounds=3)
    yield "progress on a solved course, against that import", f"{ours / start:.1f} × the time", against(ours, start)

    classes = {"every chapter": solutions()}
    classes |= {f"chapter {number(path)}": [path] for path in solutions() if number(path) in ("03", "08")}
    for name, chapters in classes.items():
        with tempfile.TemporaryDirectory() as folder:
            for student, chapter in zip(range(CLASS), itertools.cycle(chapters)):
                shutil.copy(chapter, Path(folder, f"{student}.ipynb"))
            grade = partial(python, "-m", "fairdrop", "grade", folder)
            start, ours, unconfined = seconds(
                yardstick, grade, partial(grade, "--unconfined"), rounds=1 if name == "chapter 08" else 2
            )
        yield f"grade, {CLASS} solved copies of {name}", f"{ours / start:.0f} × the time", against(ours, start)
        yield "The same, against --unconfined", f"{ours / unconfined:.2f} × the time", against(ours, unconfined)
