"""Try a learner's function on all of an exercise's cases, and explain the smallest failure."""

import contextlib
import inspect
import sys
import warnings
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any, Literal

import numpy as np

from .attempts import Attempt, Transcript, Unwritten, agree, attempt, crash
from .display import denoised, entry, lines, text
from .spec import Case, Solution, Spec

_INTEGERS = (
    "It is right for arrays of floats, but {} integers here. "
    "A copy, or an array made `_like` it, can then hold only whole numbers."
)


@dataclass(frozen=True)
class Verdict:
    status: Literal["not started", "wrong", "held up", "correct"]
    message: str


def grade(function: Solution, spec: Spec) -> Verdict:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            if passes(function, spec):
                count = len(spec.cases)
                return Verdict("correct", f"It passes all {count} cases." if count > 1 else "It meets every condition.")
            return _refuse(function, spec)
        except Unwritten:
            return Verdict("not started", "Replace `raise NotImplementedError` with your code.")


def passes(function: Solution, spec: Spec) -> bool:
    return not any(attempt(function, spec, case).fault for case in spec.cases) and not _trial(function, spec)


def _refuse(function: Solution, spec: Spec) -> Verdict:
    """Try again on top of the course's versions of the earlier exercises, so that the right one gets the blame."""
    earlier = _earlier_exercises(function, spec)
    with _standing_in(function, earlier):
        explanation = _explain(function, spec)
    if explanation:
        return Verdict("wrong", explanation)

    at_fault = []
    for suspect in earlier:
        with _standing_in(function, [other for other in earlier if other is not suspect]):
            if not passes(function, spec):
                at_fault.append(f"`{suspect.name}`")
    if not at_fault:
        return Verdict("wrong", "It failed, and then passed the same cases. Does it depend on chance, or on a global?")
    names = " and ".join(at_fault)
    return Verdict("held up", f"It passes with the course's {names}, but not with yours. Mend and run that first.")


def _earlier_exercises(function: Solution, spec: Spec) -> list[Spec]:
    """Those of the same chapter that `function` names, or that the notebook's helpers which it names do."""
    namespace = getattr(function, "__globals__", {})
    named: set[str] = set()
    waiting = [getattr(function, "__code__", None)]
    while waiting:
        code = waiting.pop()
        for name in set(getattr(code, "co_names", ())) - named:
            named.add(name)
            helper = namespace.get(name)
            if inspect.isfunction(helper) and helper.__globals__ is namespace:
                waiting.append(helper.__code__)
        waiting.extend(inner for inner in getattr(code, "co_consts", ()) if hasattr(inner, "co_names"))
    chapter = sys.modules[spec.reference.__module__].SPECS
    return [other for other in chapter if other is not spec and other.name in named]


@contextlib.contextmanager
def _standing_in(function: Solution, specs: list[Spec]) -> Iterator[None]:
    namespace = getattr(function, "__globals__", {})
    own = {spec.name: namespace[spec.name] for spec in specs if spec.name in namespace}
    namespace.update({spec.name: spec.reference for spec in specs})
    try:
        yield
    finally:
        for spec in specs:
            del namespace[spec.name]
        namespace.update(own)


def _trial(function: Solution, spec: Spec) -> str | None:
    try:
        with contextlib.redirect_stdout(Transcript()):
            return next(spec.trial(function), None) if spec.trial else None
    except Exception as error:
        return crash(error, function)


def _explain(function: Solution, spec: Spec) -> str | None:
    attempts = [attempt(function, spec, case) for case in spec.cases]
    failures = [one for one in attempts if one.fault]
    if not failures:
        return _trial(function, spec)

    shown = next((one for one in failures if one.changed_argument), failures[0])
    cause = _integers_at_fault(function, spec, shown.case, failures) or _named_mistake(spec, attempts)
    fault = None if cause and shown.answer is not None else shown.fault  # beside a cause, only a crash is news
    return "\n".join(filter(None, [cause, fault, *_details(spec, shown)]))


def _is_integer_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "i"


def _integers_at_fault(function: Solution, spec: Spec, shown: Case, failures: list[Attempt]) -> str | None:
    """If floats mend every failure, name the array that mends this one, or else all of its arrays of integers."""

    def is_mended(case: Case, names: list[str]) -> bool:
        named = zip(spec.parameters, case.args, strict=True)
        args = [arg.astype(float) if name in names and _is_integer_array(arg) else arg for name, arg in named]
        return not attempt(function, spec, Case(*args, expect=case.expect)).fault

    names = [name for name, arg in zip(spec.parameters, shown.args, strict=True) if _is_integer_array(arg)]
    if not names or not all(is_mended(one.case, spec.parameters) for one in failures):
        return None
    names = [f"`{name}`" for name in [name for name in names if is_mended(shown, [name])] or names]
    return _INTEGERS.format(" and ".join(names) + (" hold" if len(names) > 1 else " holds"))


def _named_mistake(spec: Spec, attempts: list[Attempt]) -> str | None:
    """The message of the known mistake that gives the learner's answer in every case, if exactly one does."""
    failures_first = sorted(attempts, key=lambda one: not one.fault)

    def explains(mistake: Solution) -> bool:
        has_evidence = False
        for mine in failures_first:
            theirs = attempt(mistake, spec, mine.case)
            both_right = not mine.fault and not theirs.fault
            if both_right or theirs.answer is None:  # where the mistake has no answer, the case says nothing
                continue
            if not agree(spec, mine.answer, theirs.answer):
                return False
            has_evidence = True
        return has_evidence

    fitting = [
        message
        for message, mistakes in spec.mistakes.items()
        if any(map(explains, mistakes if isinstance(mistakes, list) else [mistakes]))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _details(spec: Spec, shown: Attempt) -> Iterator[str]:
    yield from lines(map(entry, spec.parameters, shown.case.args))
    if shown.answer is not None:
        got = denoised(shown.answer, spec.tolerance)
        expected = denoised(shown.case.expect, spec.tolerance)
        digits = 7 if text(got, 2) == text(expected, 2) else 4  # a near miss needs more
        if not spec.is_puzzle and text(got, digits) != text(expected, digits):  # or the fault is in the procedure
            yield from lines([entry("a right answer" if spec.judge or spec.leeway else "expected", expected, digits)])
        yield from lines([entry("got", got, digits)])
    if printed := shown.printed.split():
        yield f"  it printed: {' '.join(printed)[:160]}"
