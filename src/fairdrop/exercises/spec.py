"""What the checker knows about an exercise."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .answers import usable
from .dice import Dice
from .display import text

Solution = Callable[..., Any]
Faults = Iterator[str]  # what is wrong with an answer. Only the first is read, so each may assume those before it.


class Stopped(Exception):
    """Raised by an argument that the learner's function calls, to end a run that would never end by itself."""


class Case:
    """Arguments and, if it was worked out by hand, the answer."""

    def __init__(self, *args: Any, expect: Any = None) -> None:
        self.args = args
        self.expect = expect


@dataclass(frozen=True, eq=False)
class Spec:
    # Stands in while the exercise is unwritten, and answers the cases that have no `expect`.
    reference: Solution
    # Worked examples, and the edges that chance would miss.
    by_hand: Sequence[Case]
    # Makes random arguments, or gives None to be asked again.
    draw: Callable[[Dice], tuple | None] | None = None
    # A message, and the wrong solution or solutions that earn it by agreeing with the learner's in every case.
    mistakes: Mapping[str, Solution | list[Solution]] = field(default_factory=dict)
    # Where several answers are right, either `essence(answer)` gives what they share, as `leeway` says in words, ...
    essence: Callable[[Any], Any] = lambda answer: answer
    leeway: str = ""
    # ... or `judge(answer, *args)` tests the answer's properties.
    judge: Callable[..., Faults] | None = None
    # The learner builds an example: it may have any size, and a refusal must not show ours.
    is_puzzle: bool = False
    # Tests what no single call can show, given the function itself.
    trial: Callable[[Solution], Faults] | None = None
    tolerance: float = 1e-5
    draws: int = 90

    @property
    def name(self) -> str:
        return self.reference.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.reference).parameters)

    @cached_property
    def returns(self) -> Any:
        return inspect.signature(self.reference).return_annotation

    @cached_property
    def cases(self) -> list[Case]:
        """The same on every run, each with its answer, from the shortest to write down to the longest."""
        cases = [*self.by_hand, *(Case(*args) for args in self._drawn())]
        cases.sort(key=lambda case: len(text(case.args)))
        return [Case(*case.args, expect=self._answer(case)) for case in cases]

    def _drawn(self) -> Iterator[tuple]:
        if self.draw is None:
            return
        for number in range(self.draws):
            dice = Dice(number, self.draws)
            args = None
            while args is None:
                args = self.draw(dice)
            yield args

    def _answer(self, case: Case) -> Any:
        answer = self.reference(*copy.deepcopy(case.args)) if case.expect is None else case.expect
        return usable(answer, self.returns)
