"""Run what an exercise needs, and check it. This is the only code that shares a process with a learner's."""

import inspect
import os
import re
import socket
import sys
import traceback
import types
from multiprocessing.connection import Connection
from pathlib import Path
from typing import NoReturn
from unittest.mock import Mock

from fairdrop.exercises import exercise
from fairdrop.exercises.attempts import attempt, summary
from fairdrop.exercises.definition import Exercise, Solution
from fairdrop.exercises.grading import Verdict, grade
from fairdrop.words._loading import sources

from .. import checks
from ..statements import Statement, statements_of
from . import confinement
from .borrowing import borrowed
from .jobs import ABSENT, Job
from .needs import answer_to, needed_by

_WRITTEN_FILE = re.compile(r"\s*%%writefile +(\w+\.py) *\n(.*)", re.DOTALL)
_DENIED = "While it is graded, an answer has no network, and no files but those handed in with it."
_OS_MODULE = ("<frozen os>", "/os.py")


class NoVectorsError(Exception):
    __module__ = "builtins"  # so that it is printed without our module's name


def _load_nothing(*_: object) -> NoReturn:
    raise NoVectorsError("grading loads no vectors. An exercise should use only its arguments.")


def prepare(names: list[str]) -> None:
    """Work out the cases, which also imports and compiles what they use. None of that counts against a learner."""
    for name in names:
        assert checks.load(name).cases


def send_verdicts(job: Job, names: list[str], pipe: Connection) -> None:
    """Send an empty verdict when ready, and then one for each of `names`."""

    def send(verdict: Verdict) -> None:
        pipe.send_bytes("\n".join(verdict).encode(errors="backslashreplace"))

    silence = os.open(os.devnull, os.O_RDWR)
    for stream in (0, 1, 2):
        os.dup2(silence, stream)
    sources.load_source = _load_nothing  # type: ignore[assignment]
    prepare(names)
    confinement.move_into(job.folder)
    if job.is_confined:
        confinement.confine(job.folder)
    sys.path.append(job.folder)  # last, so that a neighbour's file called numpy.py hides nothing
    send(Verdict("not started"))

    for _, text in job.cells:
        if written := _WRITTEN_FILE.match(text):
            Path(written[1]).write_text(written[2], encoding="utf-8")
    statements = statements_of(job.cells)
    for name in names:
        send(verdict_on(name, statements, job.exercises))


def verdict_on(name: str, statements: list[Statement], exercises: list[str]) -> Verdict:
    answer = answer_to(name, statements)
    if answer is None:
        return ABSENT
    if answer.code is None:
        return Verdict("could not run", answer.flaw)
    if answer.is_blank and not answer.flaw:
        return Verdict("not started")

    namespace = vars(types.ModuleType("__main__"))
    namespace.update(exercise=exercise, display=print, get_ipython=Mock)  # in Jupyter, the last two need no import
    failures = [failure for one in needed_by(answer, statements, exercises) if (failure := _run(one, namespace))]
    if not callable(namespace.get(name)):
        return Verdict("could not run", failures[0] if failures else f"Cell {answer.cell} makes it no function.")
    function = inspect.unwrap(namespace[name])
    if original := borrowed(function, checks.load(name)):
        return Verdict("borrowed", f"It calls the course's own `{original}`, and so earns no mark.")

    verdict = grade(function, checks.load(name))
    if verdict.status == "correct":
        return Verdict("correct")
    if answer.flaw:
        return Verdict("could not run", answer.flaw)
    if failures and "NameError" in verdict.message:
        return Verdict("could not run", failures[0])
    if "It crashed" in verdict.message and (lacking := _first_lack(function, checks.load(name))):
        return Verdict("could not run", lacking)
    is_one_of_several = any(name in one.binds and one is not answer and one.is_definition for one in statements)
    return Verdict(
        verdict.status, f"This is the definition in cell {answer.cell}.\n" * is_one_of_several + verdict.message
    )


def _first_lack(function: Solution, exercise: Exercise) -> str | None:
    errors = (attempt(function, exercise, case).error for case in exercise.cases)
    return _lack(next(filter(None, errors), None))


def _lack(error: BaseException | None) -> str | None:
    """Words for an error that comes from what the grader lacks or denies, even if a library has wrapped it."""
    if error is None:
        return None
    if isinstance(error, PermissionError | socket.gaierror):
        return f"{summary(error)}. {_DENIED}"
    if isinstance(error, KeyError) and traceback.extract_tb(error.__traceback__)[-1].filename.endswith(_OS_MODULE):
        return f"{summary(error)}. Grading passes on no environment variables."
    if isinstance(error, ImportError | FileNotFoundError | NoVectorsError):
        return summary(error)
    return _lack(error.__context__)


def _run(statement: Statement, namespace: dict[str, object]) -> str | None:
    """Returns what went wrong, if anything did."""
    if statement.code is None:
        return f"It needs `{min(statement.binds)}`. {statement.flaw}"
    try:
        exec(statement.code, namespace)
    except BaseException as error:  # sys.exit() too
        first_line = statement.text.partition("\n")[0][:80]
        return f"It needs `{first_line}` in cell {statement.cell}, which raised {_lack(error) or summary(error)}"
    return None
