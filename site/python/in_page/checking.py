"""Run a visitor's answer as its notebook would, and hand it to the notebook's own `check`."""

import contextlib
import io
import linecache
import re
import traceback
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType
from typing import Any

from fairdrop.exercises import check, exercise
from fairdrop.exercises.grading import MARKS
from fairdrop.exercises.names import names_bound, names_needed, names_read
from fairdrop_course import checks

MOST_PRINTED = 2000  # characters
Namespace = dict[str, Any]


@dataclass(eq=False)
class Step:
    """A statement of the chapter, or the visitor's cell for an `exercise`."""

    source: str = ""  # empty, if only the notebook can run it
    names: list[str] = field(default_factory=list)  # those that a statement gives a value
    exercise: str = ""

    @cached_property
    def filename(self) -> str:
        return f"cell of {self.exercise or self.names}"

    @cached_property
    def code(self) -> CodeType:
        lines = self.source.splitlines(keepends=True)
        linecache.cache[self.filename] = (0, None, lines, self.filename)  # for a crash to quote
        return compile(self.source, self.filename, "exec")

    def _found(self, find: Callable[[CodeType], set[str]]) -> set[str]:
        try:
            return find(self.code)
        except SyntaxError:  # `run` will say so
            return set()

    def binds(self) -> set[str]:
        return {self.exercise, *self._found(names_bound)} if self.exercise else set(self.names)

    def reads(self) -> set[str]:
        return self._found(names_read)

    def run(self, namespace: Namespace) -> str | None:
        """Returns what went wrong, if anything did."""
        try:
            exec(self.code, namespace)
        except BaseException as error:  # sys.exit() too
            return self._described(error)
        return None

    def _described(self, error: BaseException) -> str:
        if isinstance(error, SyntaxError) and error.filename == self.filename:
            number = error.lineno
            what = error.msg
        else:
            frames = traceback.extract_tb(error.__traceback__)
            number = next((frame.lineno for frame in reversed(frames) if frame.filename == self.filename), None)
            what = str(error)
        if number is None:
            return f"{type(error).__name__}: {what}"
        line = linecache.getline(self.filename, number).strip()
        return f"{type(error).__name__} on line {number}: {what}\n    {line}"


def prepare(name: str) -> int:
    """Work out the cases, so that this doesn't count against the answer's time."""
    return len(checks.load(name).cases)


def check_answer(steps: list[dict[str, Any]]) -> dict[str, Any]:
    """`steps` are the chapter's, in order, and the last is the answer."""
    *above, answer = (Step(**step) for step in steps)
    latest = {name: step for step in above for name in step.binds() if name != "check"}
    needed = names_needed(answer.reads(), lambda name: latest[name].reads() if name in latest else set())
    used = {latest[name] for name in needed & set(latest)}

    namespace = {"__name__": "__main__", "exercise": exercise, "display": print, "check": lambda function: None}
    with contextlib.redirect_stdout(io.StringIO()):
        faults = {step: step.run(namespace) for step in above if step in used}
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        fault = answer.run(namespace)

    report = _could_not_run(answer, fault) if fault else _report(answer, namespace)
    is_correct = report.startswith(MARKS["correct"])
    broken = next((step for step in faults if step.exercise and faults[step]), None)
    if broken and not fault and not is_correct:
        report = _could_not_run(answer, f"It uses your cell for `{broken.exercise}`, which has: {faults[broken]}")
    report += _what_the_page_lacks(report, {name for name, step in latest.items() if not step.exercise})
    return {"isCorrect": is_correct, "report": report, "printed": printed.getvalue()[:MOST_PRINTED]}


def _could_not_run(answer: Step, why: str) -> str:
    return f"{MARKS['could not run']} {answer.exercise}: could not run. {why}"


def _report(answer: Step, namespace: Namespace) -> str:
    function = namespace.get(answer.exercise)
    if not callable(function) or getattr(function, "__name__", None) != answer.exercise:
        return _could_not_run(answer, f"There is no `def {answer.exercise}`. Keep the name that the chapter gave it.")
    with contextlib.redirect_stdout(io.StringIO()) as report:
        check(function)
    return report.getvalue().rstrip()


def _what_the_page_lacks(report: str, chapters_names: set[str]) -> str:
    undefined = re.search(r"name '(\w+)' is not defined", report)
    if undefined and undefined[1] in chapters_names:
        return f"\nOnly the notebook has `{undefined[1]}`. Here, use the arguments, NumPy and the chapter's functions."
    if "ModuleNotFoundError" in report:
        return "\nThis page has only NumPy and Python's own modules. For other libraries, use the notebook."
    return ""
