"""Give a visitor's answer the verdict that `fairdrop grade` gives it in the downloaded notebook, by the same code."""

import ast
import contextlib
import io
import itertools
import re
import traceback
from typing import Any

from fairdrop.exercises.grading import MARKS, Verdict
from fairdrop_course import checks
from fairdrop_course.grader.jobs import ABSENT
from fairdrop_course.grader.marking import judge, replay
from fairdrop_course.grader.needs import needed_for
from fairdrop_course.statements import FLAGS, Statement, statements_of

from .characters import strange_characters

MOST_PRINTED = 2000  # characters
MOST_CHARACTERS_NAMED = 5
Step = dict[str, str]  # the `source` of a cell, and its `exercise` if the visitor typed it

_FILENAME = "the answer"
_FLAGS = FLAGS & ~ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_ONLY_THE_NOTEBOOK = (
    "This page has NumPy, Python's own modules and the chapter's functions. Other libraries and the chapter's data "
    "are only in the notebook."
)


def prepare(name: str) -> int:
    """Work out the cases, so that this doesn't count against the answer's time."""
    return len(checks.load(name).cases)


def check_answer(steps: list[Step]) -> dict[str, Any]:
    """`steps` are the chapter's, in order, and the last is the answer. `isCorrect` says that it earns its mark."""
    name = steps[-1]["exercise"]
    statements = statements_of([("code", _as_downloaded(step)) for step in steps])
    with contextlib.redirect_stdout(io.StringIO()):
        verdict = judge(name, statements)
    printed, fault = _run_whole(steps, statements)

    is_correct = verdict.earns_mark
    verdict = _for_the_page(verdict, steps) if is_correct or not fault else Verdict("could not run", fault)
    report = f"{MARKS[verdict.status]} {name}: {verdict.status}. {verdict.message}"
    if is_correct and fault:
        report += f"\nThe rest of your code has an error, which doesn't cost the mark. {fault}"
    if fault or not is_correct:
        strangers = itertools.islice(strange_characters(steps[-1]["source"]), MOST_CHARACTERS_NAMED)
        report = "\n".join([report, *strangers])
    return {"isCorrect": is_correct, "report": report, "printed": printed[:MOST_PRINTED]}


def _as_downloaded(step: Step) -> str:
    """As `withAnswers` in answers.js writes it."""
    call = f"check({step.get('exercise')})"
    if "exercise" not in step or any(line.startswith(call) for line in step["source"].split("\n")):
        return step["source"]
    return f"{step['source'].rstrip()}\n\n\n{call}"


def _run_whole(steps: list[Step], statements: list[Statement]) -> tuple[str, str | None]:
    """Run all that was typed, of which the mark needs only a part. Returns what it printed, and what went wrong."""
    source = steps[-1]["source"]
    above = [one for one in statements if one.code and one.cell < len(steps)]
    reads = {name for one in statements if one.cell == len(steps) for name in one.reads}
    with contextlib.redirect_stdout(io.StringIO()):
        namespace, _ = replay(needed_for(reads, above), checks.load(steps[-1]["exercise"]).other_stand_ins)
    namespace["check"] = lambda function: None
    with contextlib.redirect_stdout(io.StringIO()) as printed:
        try:
            exec(compile(source, _FILENAME, "exec", flags=_FLAGS), namespace)
        except BaseException as error:  # sys.exit() too
            return printed.getvalue(), _described(error, source)
    return printed.getvalue(), None


def _described(error: BaseException, source: str) -> str:
    if isinstance(error, SyntaxError) and error.filename == _FILENAME:
        number = error.lineno
        what = error.msg
    else:
        frames = traceback.extract_tb(error.__traceback__)
        number = next((frame.lineno for frame in reversed(frames) if frame.filename == _FILENAME), None)
        what = str(error)
    if not number:
        return f"{type(error).__name__}: {what}"
    line = "".join(source.split("\n")[number - 1 : number]).strip()
    advice = f"\n{_ONLY_THE_NOTEBOOK}" if isinstance(error, ModuleNotFoundError) else ""
    return f"{type(error).__name__} on line {number}: {what}\n    {line}{advice}"


def _for_the_page(verdict: Verdict, steps: list[Step]) -> Verdict:
    """The grader's verdict, in other words where the grader's are about a notebook and its numbered cells."""

    def place(cell: re.Match[str]) -> str:
        step = steps[int(cell[1]) - 1] if 0 < int(cell[1]) <= len(steps) else None
        if step is None:  # the visitor's own words
            return cell[0]
        return f"your code for `{step['exercise']}`" if "exercise" in step else "the chapter's code"

    if verdict == ABSENT:
        name = steps[-1]["exercise"]
        return Verdict("could not run", f"There is no `def {name}`. Keep the name that the chapter gave it.")
    if verdict.status == "not started":
        return Verdict("not started", "Replace `raise NotImplementedError` with your code.")
    message = re.sub(r"\bcell (\d+)", place, verdict.message)
    if any(isinstance(error, ImportError) for error in verdict.errors):
        message += f"\n{_ONLY_THE_NOTEBOOK}"
    return verdict._replace(message=message)
