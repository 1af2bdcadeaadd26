"""Checks of numeric arguments, made once at the public edge, and the error that bad input raises."""

import math
from numbers import Real


class InputError(ValueError):
    """A mistake in an argument, a typed word or a file. The message names the cause and the way out.

    A widget shows it as advice. Any other error in a widget is a fault in the code, and is reported as one.
    """


class MessageAlone:
    """For an error in which the code is not at fault: Jupyter shows its message, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class Stop(MessageAlone, InputError):
    """A reason why a notebook can't go on."""


def _as_float(value: object) -> float:
    """NaN, which fails every comparison, for anything that is not a number."""
    return float(value) if isinstance(value, Real) and not isinstance(value, bool) else math.nan


def whole_number(name: str, value: object, least: int = 0) -> int:
    x = _as_float(value)
    if not (x >= least and x.is_integer()):
        raise InputError(f"{name} must be a whole number, {least} or more; got {value!r}.")
    return int(x)


def number(name: str, value: object, *, zero: bool = False) -> float:
    """A finite number above 0, or from 0 if `zero`."""
    x = _as_float(value)
    if not (0 < x < math.inf or (zero and x == 0)):
        raise InputError(f"{name} must be a number, {'0 or more' if zero else 'above 0'}; got {value!r}.")
    return x
