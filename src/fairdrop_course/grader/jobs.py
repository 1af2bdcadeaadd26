"""What the grader is asked. It passes between processes as JSON, and so do the verdicts."""

from typing import NamedTuple

from fairdrop.exercises.grading import Verdict

ABSENT = Verdict("not started", "It is not in this notebook. `fairdrop update` adds it.")


class Job(NamedTuple):
    cells: list[tuple[str, str]]  # the type and the source of each
    exercises: list[str]
    folder: str  # the scratch folder to work in
    seconds: float  # for each exercise
    megabytes: int
    is_confined: bool
