"""`@exercise` keeps a notebook running until a function is written, and `check` says whether it is right."""

import contextlib
import functools
import inspect
import json
import os
import re
import sys
from collections.abc import Callable
from typing import Any

from .._course import chapters
from .._inputs import InputError
from . import ch00, ch01, ch02, ch03, ch04, ch05, ch06, ch07, ch08, ch09, ch10, ch11, ch12, ch13, ch14, primer
from .answers import Unusable, usable
from .attempts import Transcript, is_unwritten
from .grading import grade
from .spec import Spec

__all__ = ["check", "exercise", "show_solution"]

SPECS: dict[str, Spec] = {
    spec.name: spec
    for chapter in (ch00, ch01, ch02, ch03, ch04, ch05, ch06, ch07, ch08, ch09, ch10, ch11, ch12, ch13, ch14, primer)
    for spec in chapter.SPECS
}
MARKS = {"correct": "✓", "wrong": "✗", "held up": "✗", "not started": "○"}


def _spec(function: Callable[..., Any], caller: str) -> Spec:
    name = getattr(function, "__name__", None)
    if name is None:
        raise TypeError(f"Pass the function itself, with no quotes and without calling it: {caller}(cosine).")
    if name not in SPECS:
        raise InputError(f"There is no exercise called {name!r}. Keep the name that the chapter gave it.")
    return SPECS[name]


def exercise(function: Callable[..., Any]) -> Callable[..., Any]:
    """Let a chapter run before its exercise is written.

    Parameters:
        function: an exercise, under the name that its chapter gave it.

    Returns:
        A function that calls it. While its body is `raise NotImplementedError`, the course's version stands in.

    Example:
        >>> import numpy as np
        >>> from fairdrop.exercises import exercise
        >>> @exercise
        ... def normalize(v):
        ...     raise NotImplementedError
        >>> normalize(np.array([3.0, 4.0]))
        (You have not written normalize yet, so the course's version stands in.)
        array([0.6, 0.8])
    """
    spec = _spec(function, "exercise")
    told = False

    @functools.wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        nonlocal told
        try:
            answer = function(*args, **kwargs)
        except NotImplementedError as error:
            if not is_unwritten(error, function):
                raise
            if not told and not isinstance(sys.stdout, Transcript):  # during a check, no one would see it
                told = True
                print(f"(You have not written {spec.name} yet, so the course's version stands in.)")
            answer = spec.reference(*args, **kwargs)
        with contextlib.suppress(Unusable):  # the check has said so, and a wrong answer is never replaced
            answer = usable(answer, spec.returns)
        return answer

    return run


def check(function: Callable[..., Any]) -> None:
    """Try an exercise on many small cases, and print the verdict. With FAIRDROP_STRICT set, a refusal raises.

    A refusal shows the smallest case that fails, and what your function printed for it.

    Parameters:
        function: an exercise, under the name that its chapter gave it.

    Example:
        >>> import numpy as np
        >>> from fairdrop.exercises import check
        >>> def normalize(v):
        ...     return v / np.linalg.norm(v)
        >>> check(normalize)
        ✓ normalize: correct. It passes all ... cases.
    """
    spec = _spec(function, "check")
    verdict = grade(inspect.unwrap(function), spec)
    report = f"{MARKS[verdict.status]} {spec.name}: {verdict.status}. {verdict.message}"
    print(report)
    if MARKS[verdict.status] == "✗" and os.environ.get("FAIRDROP_STRICT"):
        raise AssertionError(report)


def show_solution(function: Callable[..., Any]) -> None:
    """Print one worked solution of an exercise. Your own function stays as it is.

    Parameters:
        function: an exercise, under the name that its chapter gave it.

    Example:
        >>> from fairdrop.exercises import show_solution
        >>> def normalize(v):
        ...     raise NotImplementedError
        >>> show_solution(normalize)
        def normalize(v):
        ...
            return v / np.linalg.norm(v)
    """
    name = _spec(function, "show_solution").name
    solved = re.compile(rf"^@exercise\n(def {name}\(.*?) *# BEGIN SOLUTION\n(.*?)\n *# END SOLUTION", re.M | re.S)
    for chapter in chapters("solutions"):
        for cell in json.loads(chapter.read_bytes())["cells"]:
            if found := solved.search("".join(cell["source"])):
                print(found[1] + found[2])
                return
