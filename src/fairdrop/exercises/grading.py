"""Try a learner's function on all of an exercise's cases, and explain the smallest failure."""

import contextlib
import inspect
import warnings
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from .attempts import Attempt, Transcript, Unwritten, attempt, crash
from .causes import PARTIAL_CAUSES, WHOLE_CAUSES, Refusal
from .definition import Exercise, Solution
from .display import as_typed, assignment, denoised, digits_to_tell_apart, first_difference, packed_lines
from .names import names_needed, names_read

# Only `check` gives "held up". Only the grader of saved notebooks gives "borrowed" and "could not run".
MARKS = {"correct": "✓", "held up": "✓", "wrong": "✗", "borrowed": "✗", "could not run": "?", "not started": "○"}


class Verdict(NamedTuple):
    status: str  # a key of MARKS
    message: str = ""
    errors: Sequence[BaseException] = ()  # what the answer raised, in the cases where it crashed

    @property
    def earns_mark(self) -> bool:
        return self.status in ("correct", "held up")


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
        attempts = [attempt(function, exercise, case) for case in exercise.cases]
        explanation = _explain(function, exercise, attempts)
    if explanation:
        return Verdict("wrong", explanation, [one.error for one in attempts if one.error])

    at_fault = []
    for suspect in earlier:
        with _standing_in(function, {name: earlier[name] for name in earlier if name != suspect}):
            if not passes(function, exercise):
                at_fault.append(f"`{suspect}`")
    if not at_fault:
        return Verdict("wrong", "It failed, and then passed the same cases. Does it depend on chance, or on a global?")
    names = " and ".join(at_fault)
    return Verdict("held up", f"It earns its mark with the course's {names}, but fails with yours. Mend that next.")


def _earlier_exercises(function: Solution, exercise: Exercise) -> dict[str, Solution]:
    """The stand-ins of the chapter's earlier exercises that `function` uses, by itself or through a helper."""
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


def _explain(function: Solution, exercise: Exercise, attempts: list[Attempt]) -> str | None:
    failures = [one for one in attempts if one.fault]
    if not failures:
        return _fault_of_function(function, exercise)

    shown = next((one for one in failures if one.changed_argument), failures[0])
    refusal = Refusal(function, exercise, attempts, shown)
    whole_cause = next(filter(None, (find(refusal) for find in WHOLE_CAUSES)), None)
    causes = [whole_cause or next(filter(None, (find(refusal) for find in PARTIAL_CAUSES)), None)]
    if not whole_cause and (broken := _first_broken_rule(exercise, failures)):
        shown = broken
        causes.append(broken.case.rule)
    is_news = shown.error or shown.changed_argument or not (whole_cause or (any(causes) and shown.only_differs))
    fault = shown.fault if is_news else None
    return "\n".join(filter(None, [*causes, fault, *_details(exercise, shown)]))


def _first_broken_rule(exercise: Exercise, failures: list[Attempt]) -> Attempt | None:
    """An answer that can't even run on the plainest case has not broken that case's rule."""
    rules = [case.rule for case in exercise.fixed_cases if case.rule]
    broken = sorted((one for one in failures if one.case.rule), key=lambda one: rules.index(one.case.rule))
    if not broken or any(one.changed_argument for one in failures):
        return None
    return None if broken[0].error and broken[0].case.rule == rules[0] else broken[0]


def _details(exercise: Exercise, shown: Attempt) -> Iterator[str]:
    digits = digits_to_tell_apart(shown.case.args)
    yield from packed_lines(
        assignment(*named, digits) for named in zip(exercise.parameters, shown.case.args, strict=True)
    )
    if shown.answer is not None:
        got = denoised(shown.answer, exercise.tolerance)
        expected = denoised(shown.case.expect, exercise.tolerance)
        digits = 7 if as_typed(got, 2) == as_typed(expected, 2) else 4  # a near miss needs more
        looks_right = assignment("", got, digits) == assignment("", expected, digits)
        if not exercise.is_puzzle and not looks_right:
            label = "a right answer" if exercise.judge_answer or exercise.what_may_differ else "expected"
            yield from packed_lines([assignment(label, expected, digits)])
        yield from packed_lines([assignment("got", got, digits)])
        if looks_right and (difference := first_difference(got, expected, exercise.tolerance)):
            yield f"  {difference}"
    if printed := shown.printed.split():
        yield f"  it printed: {' '.join(printed)[:160]}"
