"""Run a learner's function on an exercise's cases, and say what is wrong with it."""

import copy
import inspect
import traceback
import warnings
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .spec import Case, Spec


@dataclass(frozen=True)
class Verdict:
    status: Literal["not started", "wrong", "correct"]
    message: str


def is_unwritten(error: BaseException, function: Callable[..., Any]) -> bool:
    """Whether `function` itself raised NotImplementedError. From a library it called, that is a crash."""
    innermost = [frame for frame, _ in traceback.walk_tb(error.__traceback__)][-1]
    return isinstance(error, NotImplementedError) and innermost.f_code is getattr(function, "__code__", None)


def grade(function: Callable[..., Any], spec: Spec) -> Verdict:
    """The first that applies: not written, crashed, wrong type or shape, changed its input, wrong, correct."""
    given = [copy.deepcopy(case.args) for case in spec.cases]
    answers = []
    for case, args in zip(spec.cases, given, strict=True):
        try:
            with warnings.catch_warnings(action="ignore"):
                answers.append(function(*args))
        except KeyboardInterrupt:
            raise
        except BaseException as error:  # sys.exit() too
            if is_unwritten(error, function):
                return Verdict("not started", "Replace `raise NotImplementedError` with your code.")
            return Verdict("wrong", f"{_crash(error, function)}\n{_inputs(spec, case)}")
    problem = next(_problems(spec, given, answers), None)
    return Verdict("wrong", problem) if problem else Verdict("correct", f"It passes all {len(answers)} cases.")


def _problems(spec: Spec, given: list[tuple], answers: list[Any]) -> Iterator[str]:
    expected = [
        _plain(spec.reference(*copy.deepcopy(case.args)) if case.expect is None else case.expect) for case in spec.cases
    ]
    answers = [_plain(answer, isinstance(wanted, tuple)) for answer, wanted in zip(answers, expected, strict=True)]
    for case, answer, wanted in zip(spec.cases, answers, expected, strict=True):
        if _form(answer) != _form(wanted):
            yield f"It should return {_form(wanted)}, not {_form(answer)}.\n{_inputs(spec, case)}"
    for case, args in zip(spec.cases, given, strict=True):
        for name, before, after in zip(_names(spec), case.args, args, strict=False):
            if not _unchanged(before, after):
                yield f"It changed its argument `{name}`. Work on a copy: `x -= y` alters the caller's array."

    def agrees(case: Case, answer: Any, other: Any) -> bool:
        return _close(_essence(spec, case, answer), _essence(spec, case, other), spec.tolerance)

    for case, answer, wanted in zip(spec.cases, answers, expected, strict=True):
        if agrees(case, answer, wanted):
            continue
        for message, mistake in spec.mistakes.items():
            with warnings.catch_warnings(action="ignore"):
                theirs = (_plain(mistake(*copy.deepcopy(each.args))) for each in spec.cases)
                if all(map(agrees, spec.cases, answers, theirs)):
                    yield message
        compared = f" in {spec.essence_name}" if spec.essence else ""
        yield (
            f"The answer is wrong{compared}.\n{_inputs(spec, case)}\n"
            f"{_line('expected', _essence(spec, case, wanted))}\n{_line('got', _essence(spec, case, answer))}"
        )


class _Other(str):
    """Stands for an answer that is not made of real numbers, and describes it."""


def _plain(value: Any, several: bool | None = None) -> Any:
    """An answer as an array of floats or an `_Other`; or, if it is to hold `several` results, a tuple of those."""
    if isinstance(value, tuple | list) and (isinstance(value, tuple) if several is None else several):
        return tuple(_plain(part, False) for part in value)
    if value is None:
        return _Other("None (is `return` missing, or did a solver find no solution?)")
    if isinstance(value, int | float | list | tuple | np.ndarray | np.generic):
        try:
            if (array := np.asarray(value)).dtype.kind in "biuf":
                return array.astype(float)
            return _Other(f"values of type {array.dtype}")
        except Exception:  # ragged, or holding objects with their own ideas about conversion
            return _Other("a sequence whose items differ in length or type")
    advice = " (use its `.value`)" if type(value).__module__.startswith("cvxpy") else ""
    return _Other(f"an object of type {type(value).__name__}{advice}")


def _form(answer: Any) -> str:
    if isinstance(answer, _Other):
        return str(answer)
    if isinstance(answer, tuple):
        return f"a tuple ({', '.join(map(_form, answer[:5]))}{', ...' * (len(answer) > 5)})"
    return f"an array of shape {answer.shape}" if answer.ndim else "a single number"


def _essence(spec: Spec, case: Case, answer: Any) -> Any:
    with warnings.catch_warnings(action="ignore"):
        return _plain(spec.essence(answer, *case.args)) if spec.essence else answer


def _close(a: Any, b: Any, tolerance: float) -> bool:
    if _form(a) != _form(b):  # never broadcast
        return False
    if isinstance(a, tuple):
        return all(_close(x, y, tolerance) for x, y in zip(a, b, strict=True))
    return bool(np.allclose(a, b, rtol=tolerance, atol=tolerance, equal_nan=True))


def _unchanged(before: Any, after: Any) -> bool:
    if isinstance(before, list | tuple):
        same_size = isinstance(after, type(before)) and len(before) == len(after)
        return same_size and all(map(_unchanged, before, after))
    if isinstance(before, np.ndarray | int | float):
        return _close(_plain(before), _plain(after), 0)
    return True  # a random generator is meant to move on


def _crash(error: BaseException, function: Callable[..., Any]) -> str:
    what = "".join(traceback.format_exception_only(error)).strip()[:500]
    file = getattr(getattr(function, "__code__", None), "co_filename", None)
    own = [frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename == file]
    where = f" on line {own[-1].lineno} of its cell:\n    {own[-1].line}\n" if own else ": "
    return f"It crashed{where}{what}"


def _names(spec: Spec) -> list[str]:
    return list(inspect.signature(spec.reference).parameters)


def _line(name: str, value: Any) -> str:
    def text(value: Any) -> str:
        if isinstance(value, tuple) or (isinstance(value, list) and isinstance(value[0], np.ndarray)):
            return ",\n".join(map(text, value))
        if isinstance(value, np.ndarray):
            return np.array2string(value, precision=4, suppress_small=True, threshold=60, separator=", ")
        return getattr(value, "__name__", str(value))

    return f"  {name} = " + text(value).replace("\n", "\n" + " " * (len(name) + 5))


def _inputs(spec: Spec, case: Case) -> str:
    return "\n".join(map(_line, _names(spec), case.args))
