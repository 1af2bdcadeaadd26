"""Answers that a model wrote from the blank notebooks alone, and labelled right or wrong before it saw a verdict."""

import ast
from pathlib import Path

import pytest
from worked import in_notebook

from fairdrop.exercises.attempts import DIFFERS
from fairdrop.exercises.grading import grade
from fairdrop_course import checks

FILES = sorted(Path(__file__).with_name("answers").glob("*.py"))


def answers(path):
    """Each function of a file: its name, "right" or "wrong", the reason given, and its source."""
    for function in ast.parse(path.read_text(encoding="utf-8")).body:
        if isinstance(function, ast.FunctionDef):
            label = function.decorator_list.pop()
            yield function.name, label.func.id, label.args[0].value, ast.unparse(function)


ANSWERS = [answer for path in FILES for answer in answers(path)]


@pytest.mark.parametrize("name", checks.names())
def test_each_exercise_has_answers_of_both_kinds(name):
    assert {label for exercise, label, *_ in ANSWERS if exercise == name} == {"right", "wrong"}


@pytest.mark.parametrize(("name", "label", "reason", "source"), ANSWERS, ids=[f"{a[0]}: {a[2]}" for a in ANSWERS])
def test_the_verdict_is_the_label(name, label, reason, source):
    verdict = grade(in_notebook(name, source), checks.load(name))
    assert verdict.status == {"right": "correct", "wrong": "wrong"}[label], verdict.message
    assert not verdict.message.startswith(DIFFERS), "The refusal names neither the mistake nor a rule."
    assert len(verdict.message.splitlines()) <= 10 and len(verdict.message) < 800
