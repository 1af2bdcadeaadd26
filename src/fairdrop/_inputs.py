"""Checks of numbers and arrays, made once at the public edge, and the errors that bad input raises."""

import math
import traceback
from numbers import Real

import numpy as np
from numpy.typing import ArrayLike


class MessageAlone(Exception):
    """An error in which the package's code is not at fault. Jupyter shows its message, and no traceback."""

    def _render_traceback_(self) -> list[str]:
        return [str(self)]


class InputError(MessageAlone, ValueError):
    """A mistake in an argument, a typed word or a file. The message names the cause and the way out.

    A widget shows it as advice. Any other error in a widget is a fault in the code, and is reported as one.
    """

    def _render_traceback_(self) -> list[str]:
        """The message, and the line of the notebook that led to it."""
        steps = [
            step for step in traceback.walk_tb(self.__traceback__) if step[0].f_globals.get("__name__") == "__main__"
        ]
        return [str(self), *(f"In the line:  {step.line}" for step in traceback.StackSummary.extract(steps[-1:]))]


class Stop(InputError):
    """A reason why a notebook can't go on, for which no one line is to blame."""

    _render_traceback_ = MessageAlone._render_traceback_


class WrongKindError(InputError, TypeError):
    """An argument of another kind than was wanted, such as one word in place of a list."""


class MissingFileError(InputError, FileNotFoundError):
    """The user named a file or a folder that is not there."""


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


def finite_array(name: str, value: ArrayLike, shape: tuple[int, ...], holding: str) -> np.ndarray:
    """`value` as floats, in exactly this shape. A vector may come as one row or column, as `coef_` does."""
    try:
        array = np.asarray(value, dtype=float)
    except (TypeError, ValueError):
        raise InputError(f"{name} must hold {holding}, and it is not an array of numbers.") from None
    if array.squeeze().shape != tuple(length for length in shape if length != 1):
        raise InputError(f"{name} must hold {holding}; got the shape {array.shape}.")
    if not np.isfinite(array).all():
        raise InputError(f"{name} must hold {holding}, and it holds NaN or infinity.")
    return array.reshape(shape)
