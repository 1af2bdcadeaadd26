"""Compile a function with numba, and keep the machine code for next time where that is possible."""

import functools
import hashlib
from collections.abc import Callable
from pathlib import Path
from typing import Any, TypeVar, cast

import numba

Function = TypeVar("Function", bound=Callable[..., Any])


@functools.cache
def _fingerprint(folder: Path) -> str:
    """Changes with any source file in `folder`, or with this one."""
    sources = [Path(__file__), *sorted(folder.glob("*.py"))]
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:12]


def compiler(**options: Any) -> Callable[[Function], Function]:
    """A decorator like `numba.njit(**options)`. What it compiles may call compiled code in its own folder only."""

    def compile_lazily(function: Function) -> Function:
        # numba notices a change to the function's own file, but not to those of the functions that it calls.
        # Its cache files are named after the function, so a new name is what makes it compile again.
        function.__qualname__ += "_" + _fingerprint(Path(function.__code__.co_filename).parent)
        try:
            return cast(Function, numba.njit(cache=True, **options)(function))
        except RuntimeError:  # no folder can be written, so every process compiles for itself
            return cast(Function, numba.njit(**options)(function))

    return compile_lazily
