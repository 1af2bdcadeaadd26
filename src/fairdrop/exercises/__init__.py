"""`@exercise` keeps a notebook running until a function is written, and `check` says whether it is right."""

import contextlib
import functools
import importlib
import inspect
import os
import sys
from collections.abc import Callable
from typing import Any

from .._inputs import InputError
from .answers import Unusable, usable
from .attempts import Transcript, is_unwritten
from .definition import Exercise
from .grading import MARKS, grade

__all__ = ["check", "exercise", "show_solution"]


def _definition(function: Callable[..., Any], caller: str) -> Exercise:
    name = getattr(function, "__name__", None)
    if name is None:
        raise TypeError(f"Pass the function itself, with no quotes and without calling it: {caller}(cosine).")
    answer_key = importlib.import_module("fairdrop_course.checks")  # all that the helper ever takes from the course
    if name not in answer_key.names():
        raise InputError(f"There is no exercise called {name!r}. Keep the name that the chapter gave it.")
    return answer_key.load(name)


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
    definition = _definition(function, "exercise")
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
                print(f"(You have not written {definition.name} yet, so the course's version stands in.)")
            answer = definition.stand_in(*args, **kwargs)
        with contextlib.suppress(Unusable):  # the check has said so, and a wrong answer is never replaced
            answer = usable(answer, definition.returns)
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
    definition = _definition(function, "check")
    verdict = grade(inspect.unwrap(function), definition)
    report = f"{MARKS[verdict.status]} {definition.name}: {verdict.status}. {verdict.message}"
    print(report)
    if verdict.status in ("wrong", "held up") and os.environ.get("FAIRDROP_STRICT"):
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
    print(_definition(function, "show_solution").solution)
