"""Call a learner's function on one case, and find what is wrong with the result."""

import contextlib
import copy
import dis
import io
import itertools
import traceback
from dataclasses import dataclass
from typing import Any

import numpy as np

from .answers import Unusable, close, shape_of, usable, wanted
from .definition import Case, EndlessLoop, Exercise, Solution

DIFFERS = "The answer differs."


class Transcript(io.StringIO):
    """Takes what is printed during a check."""


class Unwritten(Exception):
    """The exercise's body is still `raise NotImplementedError`."""


@dataclass
class Attempt:
    case: Case
    answer: Any = None  # None, unless it is usable
    fault: str | None = None  # None, if it is right
    printed: str = ""
    changed_argument: bool = False
    error: BaseException | None = None

    @property
    def only_differs(self) -> bool:
        return str(self.fault).startswith(DIFFERS)


def _is_own_placeholder(error: BaseException, function: Solution) -> bool:
    """Whether `function` itself raised NotImplementedError. From a library it called, that is a crash."""
    innermost = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
    return isinstance(error, NotImplementedError) and innermost.f_code is getattr(function, "__code__", None)


def is_unwritten(error: BaseException, function: Solution) -> bool:
    """Whether `function` raised NotImplementedError before it used any other name. Code above that is an attempt."""
    if not _is_own_placeholder(error, function):
        return False
    steps = itertools.takewhile(lambda step: step.opname != "RAISE_VARARGS", dis.get_instructions(function))
    used = {step.argval for step in steps if step.opname.startswith(("LOAD_GLOBAL", "LOAD_FAST", "LOAD_DEREF"))}
    return used == {"NotImplementedError"}


def attempt(function: Solution, exercise: Exercise, case: Case) -> Attempt:
    args = copy.deepcopy(case.args)
    printed = Transcript()
    try:
        with contextlib.redirect_stdout(printed):
            returned = function(*args)
    except KeyboardInterrupt:
        raise
    except EndlessLoop as why:
        return Attempt(case, fault=str(why), printed=printed.getvalue())
    except BaseException as error:  # sys.exit() too
        if is_unwritten(error, function):
            raise Unwritten from None
        return Attempt(case, fault=crash(error, function), printed=printed.getvalue(), error=error)

    result = Attempt(case, printed=printed.getvalue())
    for name, before, after in zip(exercise.parameters, case.args, args, strict=True):
        if not _unchanged(before, after):
            result.fault = (
                f"It changed its argument `{name}`. Work on a copy: `x -= y` and `x[j] = 0` alter the original."
            )
            result.changed_argument = True
            return result
    try:
        result.answer = usable(returned, exercise.returns)
    except Unusable as what:
        result.fault = f"It should return {wanted(exercise.returns)}, not {what}."
    else:
        result.fault = _fault(result.answer, exercise, case.expect, args)
    return result


def agree(exercise: Exercise, answer: Any, other: Any) -> bool:
    if answer is None or other is None or shape_of(answer) != shape_of(other):
        return False
    return close(exercise.compare_by(answer), exercise.compare_by(other), exercise.tolerance)


def _fault(answer: Any, exercise: Exercise, expected: Any, args: tuple) -> str | None:
    if not exercise.is_puzzle and shape_of(answer) != shape_of(expected):
        return f"It should return {_form(expected)}, not {_form(answer)}."
    if exercise.judge_answer is None:
        return None if agree(exercise, answer, expected) else f"{DIFFERS} {exercise.what_may_differ}".strip()
    parts = answer if isinstance(answer, tuple | list) else [answer]
    if not all(np.isfinite(part).all() for part in parts):
        return "The answer holds NaN or infinity."
    return next(exercise.judge_answer(answer, *args), None)


def _form(answer: Any) -> str:
    if isinstance(answer, tuple):
        return f"({', '.join(map(_form, answer))})"
    return f"an array of shape {answer.shape}" if answer.ndim else "a single number"


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        return len(before) == len(after) and all(map(_unchanged, before, after))
    if isinstance(before, np.ndarray | int | float | str):
        return np.array_equal(before, after)
    return True  # a random generator is meant to move on


def summary(error: BaseException) -> str:
    return " ".join("".join(traceback.format_exception_only(error)).split())[:200]


def crash(error: BaseException, function: Solution) -> str:
    if _is_own_placeholder(error, function):
        return "It reached the leftover `raise NotImplementedError`. Return an answer here too, and delete that line."
    return f"It crashed{place_of(error, function) or ': '}{summary(error)}"


def place_of(error: BaseException, function: Solution) -> str:
    """The learner's last line before the error, to end a sentence with; or nothing, if there is none."""
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    return f" on line {own[-1].lineno} of its cell:\n    {own[-1].line}\n" if own else ""
