"""How the dual solvers are compiled, and sums that round alike on every processor.

A solver stops anywhere within its tolerance, and a change in the last digit of one sum can move the weights that it
finds by a few percent. So the compiler may not reorder sums or fuse products, which it would do differently on each
processor. To keep most of the speed, `add_up` has four running totals, in an order of its own.
"""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from ..._compile import compiler

compiled = compiler(
    fastmath={"nsz", "nnan"},  # these let min and max use vector instructions, and change no result
    forceinline=True,  # so that splitting the work into small functions costs no time
    nogil=True,  # lets experiments fit in threads
    error_model="numpy",  # no test for division by zero
)


@numba.njit(inline="always")  # it becomes part of its caller, and is cached with that
def add_up(term: Callable[[np.ndarray, Any, Any], float], u: np.ndarray, v: Any) -> float:
    """The sum of term(u, v, j) over the places j of `u`."""
    first = second = third = fourth = 0.0
    fours = len(u) // 4
    for i in range(fours):
        first += term(u, v, np.uint64(4 * i))  # unsigned, so that numba skips its test for a negative index
        second += term(u, v, np.uint64(4 * i + 1))
        third += term(u, v, np.uint64(4 * i + 2))
        fourth += term(u, v, np.uint64(4 * i + 3))
    for j in range(4 * fours, len(u)):
        first += term(u, v, np.uint64(j))
    return (first + second) + (third + fourth)


@compiled
def _entry(u: np.ndarray, _: None, j: int) -> float:
    return u[j]


@compiled
def _product(u: np.ndarray, v: np.ndarray, j: int) -> float:
    return u[j] * v[j]


@compiled
def total(u: np.ndarray) -> float:
    return add_up(_entry, u, None)


@compiled
def dot(u: np.ndarray, v: np.ndarray) -> float:
    return add_up(_product, u, v)
