"""What the grader is asked. A job passes between processes as JSON, and so do the verdicts."""

from pathlib import Path
from typing import NamedTuple

from fairdrop.exercises.grading import Verdict

from ..manifest import Chapter

ABSENT = Verdict("not started", "It is not in this notebook. `fairdrop update` adds it.")


class Work(NamedTuple):
    path: Path
    chapter: Chapter
    files: list[Path]  # those beside it that it may have copies of
    is_shared: bool = False  # some of them may be other students'
    patience: int = 1  # how many times the usual time it may take


class Job(NamedTuple):
    cells: list[tuple[str, str]]  # the type and the source of each
    run_order: list[int]  # the cells that show an execution count, by their counts. The top cell is 1.
    exercises: list[str]
    folder: str  # the scratch folder to work in
    seconds: float  # for each exercise
    megabytes: int
    is_confined: bool
