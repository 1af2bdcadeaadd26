"""What the grader is asked, and what it answers. Both pass between processes as JSON."""

from typing import NamedTuple

MARKS = {"correct": "✓", "wrong": "✗", "held up": "✗", "borrowed": "✗", "could not run": "?", "not started": "○"}


class Job(NamedTuple):
    cells: list[tuple[str, str]]  # the type and the source of each
    exercises: list[str]
    folder: str  # the scratch folder to work in
    seconds: float  # for each exercise
    megabytes: int


class Result(NamedTuple):
    status: str  # a key of MARKS
    reason: str = ""


ABSENT = Result("not started", "It is not in this notebook. `fairdrop update` adds it.")
