"""Run what an exercise needs, and check it. The commands and the website both take their marks from here."""

import inspect
import random
import socket
import traceback
import types
from collections.abc import Mapping, Sequence
from typing import Any, NoReturn

import numpy as np

from fairdrop.exercises import exercise
from fairdrop.exercises.attempts import summary
from fairdrop.exercises.definition import Solution
from fairdrop.exercises.grading import Verdict, grade

from .. import checks
from ..statements import Statement
from .borrowing import borrowed
from .jobs import ABSENT
from .needs import History, histories, needed_for

_DENIED = "While it is graded, an answer has no network, and no files but those handed in with it."
_OS_MODULE = ("<frozen os>", "/os.py")


class NoVectorsError(Exception):
    __module__ = "builtins"  # so that it is printed without our module's name


def load_nothing(*_: object) -> NoReturn:
    """Takes the place of `sources.load_source`, in a process that marks answers."""
    raise NoVectorsError("grading loads no vectors. An exercise should use only its arguments.")


def judge(name: str, statements: list[Statement], run_order: Sequence[int] = ()) -> Verdict:
    """An answer earns its mark if it passes after either history, on the course's earlier exercises or the learner's.

    The course's come first, so that no attempt at an earlier exercise can do more harm than a blank.
    """
    possible = histories(name, statements, run_order)
    if not possible:
        bindings = [one for one in statements if name in one.binds]
        if flaws := [one.flaw for one in bindings if one.flaw]:
            return Verdict("could not run", flaws[-1])
        return Verdict("not started") if bindings else ABSENT

    tried: dict[tuple[Statement, ...], Verdict] = {}
    for given in (checks.load(name).other_stand_ins, {}):
        for history in possible:
            needed = needed_for([name], history, given)
            verdict = tried[tuple(needed)] = tried.get(tuple(needed)) or _try(name, needed, given, statements)
            if verdict.earns_mark:
                return verdict
    return next(iter(tried.values()))


def replay(needed: History, given: Mapping[str, Solution]) -> tuple[dict[str, Any], dict[Statement, BaseException]]:
    """The names after a run of `needed` in a fresh notebook, and what went wrong."""
    namespace = vars(types.ModuleType("__main__"))
    namespace.update({name: exercise(stand_in) for name, stand_in in given.items()})
    namespace.update(exercise=exercise, display=print, get_ipython=_idle_shell)  # Jupyter gives the last two
    random.seed(0)  # so that a mark doesn't depend on what was graded before
    np.random.seed(0)  # noqa: NPY002
    errors = {}
    for statement in needed:
        try:
            exec(statement.code or "", namespace)
        except BaseException as error:  # sys.exit() too
            errors[statement] = error
    return namespace, errors


def _idle_shell() -> object:
    from unittest.mock import Mock  # here, since it takes seconds to import in a browser

    return Mock()


def _try(name: str, needed: History, given: Mapping[str, Solution], statements: list[Statement]) -> Verdict:
    namespace, errors = replay(needed, given)
    answer = [one for one in needed if name in one.binds][-1]
    function = inspect.unwrap(namespace.get(name))  # type: ignore[arg-type]
    if not callable(function):
        verdict = Verdict("could not run", f"`{answer.text[:80]}` makes it no function.")
    elif original := borrowed(function, checks.load(name)):
        return Verdict("borrowed", f"It calls the course's own `{original}`, and so earns no mark.")
    else:
        verdict = grade(function, checks.load(name))
    if verdict.earns_mark:
        return verdict

    if answer.flaw:
        return Verdict("could not run", answer.flaw)
    for failed, error in errors.items():
        line = failed.text.partition("\n")[0][:80]
        why = f"It needs `{line}` in cell {failed.cell}, which raised {_lack(error) or summary(error)}"
        return Verdict("could not run", why, list(errors.values()))
    for undefined in (error.name for error in verdict.errors if isinstance(error, NameError)):
        if source := next((one for one in statements if undefined in one.binds), None):
            why = source.flaw or f"It gets its value in cell {source.cell}, after the check. Move that code up."
            return Verdict("could not run", f"It needs `{undefined}`. {why}")
    if lacking := next(filter(None, map(_lack, verdict.errors)), None):
        return Verdict("could not run", lacking, verdict.errors)
    if any(name in one.binds and one.is_definition and one.cell != answer.cell for one in statements):
        return verdict._replace(message=f"This is the definition in cell {answer.cell}.\n{verdict.message}")
    return verdict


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
