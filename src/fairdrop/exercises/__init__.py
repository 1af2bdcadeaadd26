"""`@exercise` keeps a notebook running until a function is written, and `check` says whether it is right."""

import functools
import inspect
import os
from collections.abc import Callable
from typing import Any

import numpy as np

from .._inputs import InputError
from . import ch00, ch01, ch02, ch03, ch04, ch05, ch06, ch07, ch08, ch09, ch10, ch11
from .grading import grade, is_unwritten
from .spec import Spec

__all__ = ["check", "exercise"]

SPECS: dict[str, Spec] = {
    spec.reference.__name__: spec
    for chapter in (ch00, ch01, ch02, ch03, ch04, ch05, ch06, ch07, ch08, ch09, ch10, ch11)
    for spec in chapter.SPECS
}
MARKS = {"correct": "✓", "wrong": "✗", "not started": "○"}


def _spec(function: Callable[..., Any]) -> Spec:
    name = getattr(function, "__name__", None)
    if name is None:
        raise TypeError("Pass the function itself, without calling it: check(cosine), not check(cosine(u, v)).")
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
    reference = _spec(function).reference
    told = False
    gives_array = inspect.signature(reference).return_annotation is np.ndarray

    @functools.wraps(function)
    def run(*args: Any, **kwargs: Any) -> Any:
        nonlocal told
        try:
            answer = function(*args, **kwargs)
            # `check` accepts a list for an array, so the cells after it must work with one too.
            return np.array(answer) if gives_array and isinstance(answer, list) else answer
        except NotImplementedError as error:
            if not is_unwritten(error, function):
                raise
        if not told:
            told = True
            print(f"(You have not written {function.__name__} yet, so the course's version stands in.)")
        return reference(*args, **kwargs)

    return run


def check(function: Callable[..., Any]) -> None:
    """Try an exercise on small cases, and print the verdict. With FAIRDROP_STRICT set, a wrong one raises.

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
    spec = _spec(function)
    verdict = grade(inspect.unwrap(function), spec)
    report = f"{MARKS[verdict.status]} {function.__name__}: {verdict.status}. {verdict.message}"
    print(report)
    if verdict.status == "wrong" and os.environ.get("FAIRDROP_STRICT"):
        raise AssertionError(report)


def print_status(name: str, namespace: dict[str, Any]) -> None:
    """For `fairdrop progress`: print the status of a notebook's exercise on a line of its own."""
    print("\n" + grade(inspect.unwrap(namespace[name]), SPECS[name]).status)
