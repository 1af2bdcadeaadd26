"""Try a learner's function on all of an exercise's cases, and explain the smallest failure."""

import contextlib
import inspect
import warnings
from collections.abc import Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from .attempts import Attempt, Transcript, Unwritten, agree, attempt, crash
from .definition import Case, Exercise, Solution
from .display import as_typed, assignment, denoised, packed_lines
from .names import names_needed, names_read

# Only the grader of saved notebooks gives "borrowed" and "could not run".
MARKS = {"correct": "✓", "wrong": "✗", "held up": "✗", "borrowed": "✗", "could not run": "?", "not started": "○"}
_INTEGERS = (
    "It is right for arrays of floats, but {} integers here. "
    "A copy, or an array made `_like` it, can then hold only whole numbers."
)


class Verdict(NamedTuple):
    status: str  # a key of MARKS
    message: str = ""


def grade(function: Solution, exercise: Exercise) -> Verdict:
    with warnings.catch_warnings(action="ignore"), np.errstate(all="ignore"):
        try:
            if passes(function, exercise):
                count = len(exercise.cases)
                return Verdict("correct", f"It passes all {count} cases." if count > 1 else "It meets every condition.")
            return _refuse(function, exercise)
        except Unwritten:
            return Verdict("not started", "Replace `raise NotImplementedError` with your code.")


def passes(function: Solution, exercise: Exercise) -> bool:
    fails_a_case = any(attempt(function, exercise, case).fault for case in exercise.cases)
    return not fails_a_case and not _fault_of_function(function, exercise)


def _refuse(function: Solution, exercise: Exercise) -> Verdict:
    """Try again on top of the course's versions of the earlier exercises, so that the right one gets the blame."""
    earlier = _earlier_exercises(function, exercise)
    with _standing_in(function, earlier):
        explanation = _explain(function, exercise)
    if explanation:
        return Verdict("wrong", explanation)

    at_fault = []
    for suspect in earlier:
        with _standing_in(function, {name: earlier[name] for name in earlier if name != suspect}):
            if not passes(function, exercise):
                at_fault.append(f"`{suspect}`")
    if not at_fault:
        return Verdict("wrong", "It failed, and then passed the same cases. Does it depend on chance, or on a global?")
    names = " and ".join(at_fault)
    return Verdict("held up", f"It passes with the course's {names}, but not with yours. Mend and run that first.")


def _earlier_exercises(function: Solution, exercise: Exercise) -> dict[str, Solution]:
    """The stand-ins of the chapter's other exercises that `function` uses, by itself or through a helper."""
    namespace = getattr(function, "__globals__", {})

    def read_by(name: str) -> set[str]:
        helper = namespace.get(name)
        is_learners = inspect.isfunction(helper) and helper.__globals__ is namespace
        return names_read(helper.__code__) if helper and is_learners else set()

    needed = names_needed(names_read(function.__code__), read_by) if inspect.isfunction(function) else set()
    return {name: stand_in for name, stand_in in exercise.other_stand_ins.items() if name in needed}


@contextlib.contextmanager
def _standing_in(function: Solution, stand_ins: Mapping[str, Solution]) -> Iterator[None]:
    namespace = getattr(function, "__globals__", {})
    own = {name: namespace[name] for name in stand_ins if name in namespace}
    namespace.update(stand_ins)
    try:
        yield
    finally:
        for name in stand_ins:
            del namespace[name]
        namespace.update(own)


def _fault_of_function(function: Solution, exercise: Exercise) -> str | None:
    try:
        with contextlib.redirect_stdout(Transcript()):
            return next(exercise.judge_function(function), None) if exercise.judge_function else None
    except Exception as error:
        return crash(error, function)


def _explain(function: Solution, exercise: Exercise) -> str | None:
    attempts = [attempt(function, exercise, case) for case in exercise.cases]
    failures = [one for one in attempts if one.fault]
    if not failures:
        return _fault_of_function(function, exercise)

    shown = next((one for one in failures if one.changed_argument), failures[0])
    cause = _integers_at_fault(function, exercise, shown.case, failures) or _named_mistake(exercise, attempts)
    fault = None if cause and shown.answer is not None else shown.fault  # beside a cause, only a crash is news
    return "\n".join(filter(None, [cause, fault, *_details(exercise, shown)]))


def _is_integer_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "i"


def _integers_at_fault(function: Solution, exercise: Exercise, shown: Case, failures: list[Attempt]) -> str | None:
    """If floats mend every failure, name the array that mends this one, or else all of its arrays of integers."""

    def is_mended(case: Case, names: list[str]) -> bool:
        named = zip(exercise.parameters, case.args, strict=True)
        args = [arg.astype(float) if name in names and _is_integer_array(arg) else arg for name, arg in named]
        return not attempt(function, exercise, Case(*args, expect=case.expect)).fault

    names = [name for name, arg in zip(exercise.parameters, shown.args, strict=True) if _is_integer_array(arg)]
    if not names or not all(is_mended(one.case, exercise.parameters) for one in failures):
        return None
    names = [f"`{name}`" for name in [name for name in names if is_mended(shown, [name])] or names]
    return _INTEGERS.format(" and ".join(names) + (" hold" if len(names) > 1 else " holds"))


def _named_mistake(exercise: Exercise, attempts: list[Attempt]) -> str | None:
    """The message of the known mistake that gives the learner's answer in every case, if exactly one does."""
    failures_first = sorted(attempts, key=lambda one: not one.fault)

    def explains(mistake: Solution) -> bool:
        has_evidence = False
        for mine in failures_first:
            theirs = attempt(mistake, exercise, mine.case)
            both_right = not mine.fault and not theirs.fault
            if both_right or theirs.answer is None:  # where the mistake has no answer, the case says nothing
                continue
            if not agree(exercise, mine.answer, theirs.answer):
                return False
            has_evidence = True
        return has_evidence

    fitting = [
        message
        for message, mistakes in exercise.mistakes.items()
        if any(map(explains, mistakes if isinstance(mistakes, list) else [mistakes]))
    ]
    return fitting[0] if len(fitting) == 1 else None


def _details(exercise: Exercise, shown: Attempt) -> Iterator[str]:
    yield from packed_lines(map(assignment, exercise.parameters, shown.case.args))
    if shown.answer is not None:
        got = denoised(shown.answer, exercise.tolerance)
        expected = denoised(shown.case.expect, exercise.tolerance)
        digits = 7 if as_typed(got, 2) == as_typed(expected, 2) else 4  # a near miss needs more
        looks_right = as_typed(got, digits) == as_typed(expected, digits)  # then the fault is in the procedure
        if not exercise.is_puzzle and not looks_right:
            label = "a right answer" if exercise.judge_answer or exercise.what_may_differ else "expected"
            yield from packed_lines([assignment(label, expected, digits)])
        yield from packed_lines([assignment("got", got, digits)])
    if printed := shown.printed.split():
        yield f"  it printed: {' '.join(printed)[:160]}"
