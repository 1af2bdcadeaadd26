"""Name the cause of a refusal. Each finder tests a guess, and speaks only if the guess explains every failure."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

import numpy as np

from .answers import close
from .attempts import Attempt, agree, attempt, place_of
from .definition import Case, Exercise, Solution

_INTEGERS = (
    "It is right for arrays of floats, but {} integers here. "
    "A copy, or an array made `_like` it, can then hold only whole numbers."
)
_RELATIONS: dict[str, Callable[[Any], Any]] = {
    "Every answer has the wrong sign.": np.negative,
    "Every answer is a percentage. Return a share, for which 1 means all.": lambda right: 100 * right,
    "Every answer is 1 minus the right one, so it counts the opposite.": lambda right: 1 - right,
    "Every answer is the square of the right one.": np.square,
    "Every answer is the square root of the right one.": np.sqrt,
    "Every answer is twice the right one.": lambda right: 2 * right,
    "Every answer is half the right one.": lambda right: right / 2,
    "Every answer has its rows and columns swapped.": np.transpose,
}
_ARITHMETIC = {
    "overflow": "A number overflows{}A large exponent does that, so cancel or subtract before you take it.",
    "divide": "It divides by 0, or takes the logarithm of 0,{}Deal with that case first, or avoid it.",
    "invalid": "It makes a NaN{}That comes from 0 / 0, 0 × ∞, the mean of nothing, or the root of a negative number.",
}


@dataclass
class Refusal:
    function: Solution
    exercise: Exercise
    attempts: list[Attempt]
    shown: Attempt

    @property
    def failures(self) -> list[Attempt]:
        return [one for one in self.attempts if one.fault]

    @property
    def failures_first(self) -> list[Attempt]:
        """The order in which a wrong guess shows soonest."""
        return sorted(self.attempts, key=lambda one: not one.fault)

    def passes_with(self, case: Case, change: Callable[[str, Any], Any]) -> bool:
        """Whether it passes once each argument has been through `change`. That would hide a write to an argument."""

        def changed(*args: Any) -> Any:
            return self.function(*map(change, self.exercise.parameters, args))

        return not self.shown.changed_argument and not attempt(changed, self.exercise, case).fault


def _is_integer_array(value: Any) -> bool:
    return isinstance(value, np.ndarray) and value.dtype.kind == "i"


def integers(refusal: Refusal) -> str | None:
    """If floats mend every failure, name the array that mends the shown one, or else all of its arrays of integers."""

    def is_mended(case: Case, names: list[str]) -> bool:
        return refusal.passes_with(
            case, lambda name, arg: 1.0 * arg if name in names and _is_integer_array(arg) else arg
        )

    parameters = refusal.exercise.parameters
    shown = refusal.shown.case
    names = [name for name, arg in zip(parameters, shown.args, strict=True) if _is_integer_array(arg)]
    if not names or not all(is_mended(one.case, parameters) for one in refusal.failures):
        return None
    names = [f"`{name}`" for name in [name for name in names if is_mended(shown, [name])] or names]
    return _INTEGERS.format(" and ".join(names) + (" hold" if len(names) > 1 else " holds"))


def named_mistake(refusal: Refusal) -> str | None:
    """The message of the known mistake that gives the learner's answer in every case, if exactly one does."""
    exercise = refusal.exercise

    def explains(mistake: Solution) -> bool:
        has_evidence = False
        for mine in refusal.failures_first:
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


def labels_of_0_and_1(refusal: Refusal) -> str | None:
    def recoded(name: str, arg: Any) -> Any:
        return (arg + 1) // 2 if name == "y" else arg

    if not all(refusal.passes_with(one.case, recoded) for one in refusal.failures_first):
        return None
    return "It would be right for labels of 0 and 1. Here the labels are −1 and +1."


def no_solution(refusal: Refusal) -> str | None:
    """A cvxpy variable's value is None until a solver has found one."""
    names = getattr(getattr(refusal.function, "__code__", None), "co_names", ())
    if "Variable" not in names or "None" not in str(refusal.shown.fault):
        return None
    if "solve" not in names:
        return "It never calls `solve()`, so its variables have no value yet."
    if "value" not in names:
        return None
    return (
        "The solver found no solution. Either no point meets all your constraints (it is infeasible), or one is "
        "missing and the objective has no limit (it is unbounded). Print the problem's `status` to see which."
    )


def relation(refusal: Refusal) -> str | None:
    if refusal.exercise.judge_answer or any(isinstance(one.answer, tuple | list | None) for one in refusal.attempts):
        return None
    for message, change in _RELATIONS.items():
        if all(close(one.answer, change(one.case.expect), refusal.exercise.tolerance) for one in refusal.attempts):
            return message
    return None


def arithmetic(refusal: Refusal) -> str | None:
    """If every wrong answer holds NaN or infinity, run it again, and stop where NumPy first makes one."""
    answers = [one.answer for one in refusal.failures]
    if any(not isinstance(answer, np.ndarray | float) or np.isfinite(answer).all() for answer in answers):
        return None
    with np.errstate(over="raise", divide="raise", invalid="raise"):
        error = attempt(refusal.function, refusal.exercise, refusal.shown.case).error
    if not isinstance(error, FloatingPointError):
        return None
    return _ARITHMETIC[str(error).split()[0]].format(place_of(error, refusal.function) or ". ")


# The surest first. Those of the first list tell the whole story, and replace what the failing case has to say.
WHOLE_CAUSES = [integers, named_mistake, labels_of_0_and_1, no_solution]
PARTIAL_CAUSES = [relation, arithmetic]
