"""Put an answer in the form that its exercise promises. The check and the later cells both get it from here."""

import itertools
from typing import Annotated, Any, get_args, get_origin

import numpy as np

Indices = Annotated[np.ndarray, "whole numbers, to index with"]
Sentences = list[Indices]
_WANTED = {
    float: "a single number",
    int: "a whole number",
    np.ndarray: "an array",
    Indices: "an array of whole numbers",
    Sentences: "a list of lists of whole numbers",
}


class Unusable(Exception):
    """Its message describes an answer that is not of the kind wanted."""


def wanted(kind: Any) -> str:
    """A return annotation, in words."""
    return f"a tuple ({', '.join(map(wanted, get_args(kind)))})" if get_origin(kind) is tuple else _WANTED[kind]


def usable(answer: Any, kind: Any) -> Any:
    """`answer` as the `kind` of a return annotation: a list becomes an array, and the row number 2.0 becomes 2."""
    if kind is Sentences:
        return [usable(sentence, Indices) for sentence in _parts(answer)]
    if get_origin(kind) is tuple:
        parts = _parts(answer)
        if len(parts) != len(get_args(kind)):
            raise Unusable(f"a sequence of length {len(parts)}")
        return tuple(map(_usable_item, itertools.count(1), parts, get_args(kind)))

    array = _numbers(answer)
    if kind in (int, float) and array.ndim > 0:
        raise Unusable(f"an array of shape {array.shape}")
    if kind in (int, Indices):
        if array.dtype.kind == "b" or not np.all((np.abs(array) < 2**53) & (array == np.round(array))):
            raise Unusable("values that are not whole numbers")
        array = array.astype(int)
    elif array.dtype.kind != "f":
        array = array.astype(float)
    return array[()]  # a single number comes out of its array


def _usable_item(place: int, item: Any, kind: Any) -> Any:
    try:
        return usable(item, kind)
    except Unusable as what:
        raise Unusable(f"one whose item {place} is {what}") from None


def _parts(answer: Any) -> list[Any]:
    if not isinstance(answer, tuple | list) and _numbers(answer).ndim == 0:
        raise Unusable("a single number")
    return list(answer)


def _numbers(answer: Any) -> np.ndarray:
    if answer is None:
        raise Unusable("None. A function gives that when it ends without reaching a `return`")
    if not isinstance(answer, int | float | list | tuple | range | np.ndarray | np.generic):
        advice = " (use its `.value`)" if type(answer).__module__.startswith("cvxpy") else ""
        raise Unusable(f"an object of type {type(answer).__name__}{advice}")
    try:
        array = np.asarray(answer)
    except Exception:  # ragged, or holding objects with their own ideas about conversion
        raise Unusable("a sequence whose items differ in length or type") from None
    if array.dtype.kind == "c" and np.all(np.abs(array.imag) < 1e-9):  # as `np.linalg.eig` may leave
        return array.real
    if array.dtype.kind not in "biuf":
        raise Unusable(f"values of type {array.dtype}")
    return array


def shape_of(answer: Any) -> Any:
    return tuple(map(shape_of, answer)) if isinstance(answer, tuple | list) else np.shape(answer)


def close(a: Any, b: Any, tolerance: float) -> bool:
    """Whether two usable answers agree. Nothing is broadcast."""
    if shape_of(a) != shape_of(b):
        return False
    if isinstance(a, tuple | list):
        return all(close(x, y, tolerance) for x, y in zip(a, b, strict=True))
    return bool(np.allclose(a, b, rtol=tolerance, atol=tolerance, equal_nan=True))
