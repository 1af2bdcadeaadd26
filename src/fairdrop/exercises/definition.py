"""All that is known about one exercise. Each chapter's are in `fairdrop_course/checks/`."""

import copy
import inspect
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

from .answers import usable
from .display import as_typed
from .sampling import Sampler

Solution = Callable[..., Any]
Faults = Iterator[str]  # what is wrong with an answer. Only the first is read, so each may assume those before it.


class EndlessLoop(Exception):
    """Raised by an argument that the learner's function calls, to end a run that would never end by itself."""


class Case:
    """Arguments and, if it was worked out by hand, the answer.

    `rule` says what the case tests. List such cases from the plainest up, each with one new demand: a refusal that
    finds no known mistake shows the first of them that fails, with its rule.
    """

    def __init__(self, *args: Any, expect: Any = None, rule: str = "") -> None:
        self.rule = rule
        self.args = args
        self.expect = expect


@dataclass(frozen=True, eq=False, kw_only=True)
class Exercise:
    # Runs while the exercise is unwritten, and answers the cases that have no `expect`. It has the exercise's name.
    stand_in: Solution
    # Worked examples, and the edges that chance would miss.
    fixed_cases: Sequence[Case]
    # Makes the arguments of one random case, or gives None to be asked again.
    sample_arguments: Callable[[Sampler], tuple | None] | None = None
    random_cases: int = 90
    tolerance: float = 1e-5
    # A message, and the wrong solution or solutions that earn it by agreeing with the learner's in every case.
    mistakes: Mapping[str, Solution | list[Solution]] = field(default_factory=dict)

    # If several answers are right, `compare_by(answer)` gives what they share, and `what_may_differ` says so in words.
    compare_by: Callable[[Any], Any] = lambda answer: answer
    what_may_differ: str = ""
    # Or else `judge_answer(answer, *args)` tests an answer's properties.
    judge_answer: Callable[..., Faults] | None = None
    # Tests what no single call can show, given the function itself.
    judge_function: Callable[[Solution], Faults] | None = None
    # The learner builds an example: it may have any size, and a refusal must not show ours.
    is_puzzle: bool = False
    # The package's functions that do the whole job, besides any with the exercise's name. Calling one earns no mark.
    package_functions: Sequence[str] = ()

    # Filled in when the chapter's checks are loaded: the worked solution as text, and the chapter's earlier exercises.
    solution: str = ""
    other_stand_ins: Mapping[str, Solution] = field(default_factory=dict)

    @property
    def name(self) -> str:
        return self.stand_in.__name__

    @cached_property
    def parameters(self) -> list[str]:
        return list(inspect.signature(self.stand_in).parameters)

    @cached_property
    def returns(self) -> Any:
        return inspect.signature(self.stand_in).return_annotation

    @cached_property
    def cases(self) -> list[Case]:
        """The same on every run, each with its answer, from the shortest to write down to the longest."""
        cases = [*self.fixed_cases, *(Case(*args) for args in self._random_arguments())]
        cases.sort(key=lambda case: len(as_typed(case.args)))
        return [Case(*case.args, expect=self._answer(case), rule=case.rule) for case in cases]

    def _random_arguments(self) -> Iterator[tuple]:
        if self.sample_arguments is None:
            return
        for number in range(self.random_cases):
            sampler = Sampler(number, self.random_cases)
            args = None
            while args is None:
                args = self.sample_arguments(sampler)
            yield args

    def _answer(self, case: Case) -> Any:
        answer = self.stand_in(*copy.deepcopy(case.args)) if case.expect is None else case.expect
        return usable(answer, self.returns)
