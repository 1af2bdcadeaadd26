"""Benchmarks of the commands, each run as a user would, from the start of its process."""

import itertools
import shutil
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


def grading() -> Rows:
    """The yardstick is a new Python that only imports the checks, which any grader must do."""
    yardstick = partial(python, "-c", "import fairdrop.exercises")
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
            start, ours = seconds(yardstick, partial(python, "-m", "fairdrop", "grade", folder), rounds=1)
        yield f"grade, {CLASS} solved copies of {name}", f"{ours / start:.0f} × the time", against(ours, start)
