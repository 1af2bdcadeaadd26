"""Write a case in a few short lines."""

from collections.abc import Iterable
from typing import Any

import numpy as np

_WIDTH = 100
_MOST_FOR_ONE_VALUE = 170


def as_typed(value: Any, digits: int = 4) -> str:
    """On one line, as it would be typed, with whole numbers as whole numbers."""
    if isinstance(value, np.ndarray | np.generic):
        value = value.tolist()
    if isinstance(value, np.random.Generator):
        return "a seeded generator"
    if isinstance(value, list):
        return f"[{', '.join(as_typed(item, digits) for item in value)}]"
    if isinstance(value, tuple):
        return f"({', '.join(as_typed(item, digits) for item in value)})"
    if isinstance(value, float):
        value = round(value, digits + 6) + 0.0  # without rounding noise, or the sign of a zero
        return f"{value:.0f}" if 1000 <= abs(value) < 1e9 else f"{value:.{digits}g}"
    return getattr(value, "__name__", repr(value))


def _numbers_in(value: Any) -> list[float]:
    if isinstance(value, tuple | list):
        return [number for part in value for number in _numbers_in(part)]
    return np.ravel(value).astype(float).tolist() if isinstance(value, np.ndarray | float) else []


def digits_to_tell_apart(value: Any) -> int:
    """Enough that no two of its numbers look equal unless they are, and that none looks like 0 unless it is."""
    numbers = {0.0, *(round(number, 13) for number in _numbers_in(value))}
    return next(
        (digits for digits in (4, 7, 10) if len({as_typed(one, digits) for one in numbers}) == len(numbers)), 14
    )


def first_difference(got: Any, expected: Any, tolerance: float) -> str | None:
    """For arrays that are too long to print whole."""
    if not isinstance(got, np.ndarray) or got.shape != np.shape(expected):
        return None
    places = np.argwhere(~np.isclose(got, expected, rtol=tolerance, atol=tolerance)).tolist()
    return next((f"at {at}: expected {as_typed(expected[*at], 7)}, got {as_typed(got[*at], 7)}" for at in places), None)


def denoised(answer: Any, tolerance: float) -> Any:
    """An answer without the digits that a solver leaves at random."""
    if isinstance(answer, tuple | list):
        return type(answer)(denoised(part, tolerance) for part in answer)
    return np.round(answer, 1 - int(np.log10(tolerance)))


def assignment(name: str, value: Any, digits: int = 4) -> str:
    written = as_typed(value, digits)
    if len(written) > _MOST_FOR_ONE_VALUE:
        shape = f" (shape {value.shape})" if isinstance(value, np.ndarray) else ""
        written = f"{written[: _WIDTH - 20].rpartition(',')[0]}, …{shape}"
    return f"{name} = {written}"


def packed_lines(entries: Iterable[str]) -> list[str]:
    """Indented, with as many entries to a line as fit."""
    packed: list[str] = []
    for one in entries:
        if packed and len(packed[-1]) + len(one) < _WIDTH:
            packed[-1] += f";  {one}"
        else:
            packed.append(f"  {one}")
    return packed
