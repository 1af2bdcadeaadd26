"""What the checker knows about an exercise."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np


class Case:
    """Arguments and, if it was worked out by hand or by brute force, the answer."""

    def __init__(self, *args: Any, expect: Any = None) -> None:
        self.args = args
        self.expect = expect


@dataclass(frozen=True)
class Spec:
    """`reference` stands in while the exercise is unwritten, and answers the cases that have no `expect`.

    `mistakes` maps a message to a wrong solution: a learner whose answers all agree with it gets that message.
    Where several answers are right, `essence(answer, *args)` gives what they share, called `essence_name`.
    """

    reference: Callable[..., Any]
    cases: Sequence[Case]
    mistakes: Mapping[str, Callable[..., Any]] = field(default_factory=dict)
    essence: Callable[..., Any] | None = None
    essence_name: str = ""
    tolerance: float = 1e-6


def floats(*items: Any) -> np.ndarray:
    return np.array(items, dtype=float)


def normal(seed: int, *shape: int) -> np.ndarray:
    return np.random.default_rng(seed).standard_normal(shape)


def unit_rows(seed: int, *shape: int) -> np.ndarray:
    rows = normal(seed, *shape)
    return rows / np.linalg.norm(rows, axis=-1, keepdims=True)


def orthonormal(seed: int, k: int, d: int) -> np.ndarray:
    return np.linalg.qr(normal(seed, d, k)).Q.T


def signs(seed: int, n: int) -> np.ndarray:
    return np.random.default_rng(seed).permutation(np.resize([-1.0, 1.0], n))
