"""Checks for chapter 14."""

import functools
import itertools
from collections.abc import Callable

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults, Solution
from fairdrop.exercises.display import as_typed
from fairdrop.exercises.sampling import Sampler, floats

from .ch07_deletion_game import damage

Net = tuple[np.ndarray, np.ndarray, np.ndarray, float]
Line = tuple[float, float]  # a slope and an offset


def _margin(net: Net, x: np.ndarray, y: int) -> float:
    W, b, v, c = net
    return y * (v @ np.maximum(W @ x + b, 0) + c)


def _without(x: np.ndarray, *features: int) -> np.ndarray:
    return np.where(np.isin(np.arange(len(x)), features), 0, x)


def certified_margin(net: Net, x: np.ndarray, y: int, K: int) -> float:
    return _interval_bound(net, x, y, K, np.sign(y * net[2]))


def _interval_bound(net: Net, x: np.ndarray, y: int, K: int, signs: np.ndarray) -> float:
    W, b, v, c = net
    losses = [sign * damage(sign * w * x, K) for sign, w in zip(signs, W, strict=True)]
    return _margin((W, b - losses, v, c), x, y)


def _sample_example(sampler: Sampler) -> tuple:
    W = sampler.numbers(sampler.count(), sampler.count(2))
    net = (W, sampler.numbers(len(W)), sampler.numbers(len(W)), sampler.number())
    return net, sampler.numbers(W.shape[1]), sampler.pick(1, -1), sampler.budget(W.shape[1])


def greedy_attack(net: Net, x: np.ndarray, y: int, K: int) -> np.ndarray:
    return _greedy(lambda damaged: _margin(net, damaged, y), x.copy(), K)


def _greedy(margin: Callable[[np.ndarray], float], x: np.ndarray, K: int, may_stop: bool = True) -> np.ndarray:
    for _ in range(K):
        x = min([x] * (may_stop or not x.any()) + [_without(x, j) for j in np.flatnonzero(x).tolist()], key=margin)
    return x


def _sample_attack(sampler: Sampler) -> tuple | None:
    """None if rounding could decide between two deletions."""
    net, x, y, K = example = _sample_example(sampler)
    if all(np.array_equal(part, np.round(part)) for part in (*net[:3], x)):
        return example
    for budget in range(K):
        state = greedy_attack(net, x, y, budget)
        margins = sorted(_margin(net, _without(state, j), y) for j in [-1, *np.flatnonzero(state)])
        if len(margins) > 1 and margins[1] - margins[0] < 1e-6:
            return None
    return example


def _returns_a_copy(attack: Solution) -> Faults:
    x = floats(1, 1)
    if attack(_NET, x, 1, 0) is x:
        yield "With nothing to delete, it returns x itself. Return a copy, so that changing one leaves the other."


def _sorted_once(net: Net, x: np.ndarray, y: int, K: int) -> np.ndarray:
    changes = np.array([_margin(net, _without(x, j), y) - _margin(net, x, y) for j in range(len(x))])
    return _without(x, *(j for j in np.argsort(changes, kind="stable")[:K] if changes[j] < 0))


def _input_ranges(net: Net, x: np.ndarray, K: int) -> list[tuple[float, float]]:
    W, b, _, _ = net
    return [(w @ x + one - damage(w * x, K), w @ x + one + damage(-w * x, K)) for w, one in zip(W, b, strict=True)]


def _chord(low: float, high: float) -> Line:
    return high / (high - low), -low * high / (high - low)


def _line(vote: float, low: float, high: float) -> Line:
    """For an unstable unit."""
    return _chord(low, high) if vote < 0 else (float(high > -low), 0)


def _bound_by_lines(net: Net, x: np.ndarray, y: int, K: int, line: Callable[[float, float, float], Line]) -> float:
    W, b, v, c = net
    units = zip(y * v, _input_ranges(net, x, K), strict=True)
    lines = [line(vote, low, high) if low < 0 < high else (float(high > 0), 0) for vote, (low, high) in units]
    slopes, offsets = np.transpose(lines)
    return y * (v @ (slopes * (W @ x + b) + offsets) + c) - damage(y * x * ((v * slopes) @ W), K)


def linear_bound(net: Net, x: np.ndarray, y: int, K: int) -> float:
    return _bound_by_lines(net, x, y, K, _line)


def _with_line(line: Callable[[float, float, float], Line]) -> Solution:
    return functools.partial(_bound_by_lines, line=line)


def _sample_lines(sampler: Sampler) -> tuple | None:
    """None if rounding could decide between the lines z and 0."""
    net, x, _, K = example = _sample_example(sampler)
    is_exact = all(np.array_equal(part, np.round(part)) for part in (*net[:2], x))
    return example if is_exact or all(abs(low + high) > 1e-6 for low, high in _input_ranges(net, x, K)) else None


def greedy_trap(K: int) -> Net:
    return -np.ones((1, K)), floats(1), floats(-2), 1.0


def _judge_trap(net: Net, K: int) -> Faults:
    W, b, v, _ = net
    if W.ndim != 2 or not b.shape == v.shape == W.shape[:1] or not 1 <= W.shape[1] <= 12:
        yield "W needs a row for each unit and from 1 to 12 columns, and b and v an entry for each unit."
    x = np.ones(W.shape[1])
    if not (left := _margin(net, greedy_attack(net, x, 1, K), 1)) > 0:
        yield f"The greedy attack succeeds: it leaves a margin of {as_typed(left)}."
    sets = (deleted for size in range(K + 1) for deleted in itertools.combinations(range(len(x)), size))
    if (worst := min(_margin(net, _without(x, *deleted), 1) for deleted in sets)) >= 0:
        yield f"No deletion of up to {K} features makes the margin negative. The worst leaves {as_typed(worst)}."


def _one_unit(*weights: float, bias: float = 0) -> Net:
    return floats([*weights]), floats(bias), floats(1), 0.0


_NET = (floats([2, 0], [0, 1]), floats(0, 0), floats(1, 1), -0.5)
_BIASED = (floats([2, 0], [0, 1]), floats(1, -3), floats(2, 1), -0.5)
_MIXED = (floats([1, 1, 1], [2, -1, -3], [1, 0, 2]), floats(0, 1, 0), floats(2, -1, 0), 1.0)
_EVEN = _one_unit(1, 1, 1)

EXERCISES = [
    Exercise(
        stand_in=certified_margin,
        fixed_cases=[
            Case(_NET, floats(1, 1), 1, 0, expect=2.5,
                 rule="With K = 0, nothing is deleted, and the bound is the plain margin: here 2 + 1 − 0.5."),
            Case(_BIASED, floats(1, 1), -1, 0, expect=-5.5,
                 rule="A unit's input includes its bias and goes through relu, "
                      "and the label multiplies the whole score, c included: −1 × (2 × 3 + 0 − 0.5)."),
            Case(_NET, floats(1, 1), 1, 1, expect=-0.5,
                 rule="Each unit that votes for the label loses its own K largest terms w_hj x_j, before the relu. "
                      "Here both inputs fall to 0, which leaves c."),
            Case(_one_unit(1, -3, bias=1), floats(1, 1), -1, 1, expect=-2,
                 rule="A unit with y v < 0 is pushed up, by losing its most negative terms, even if it was silent. "
                      "Here its input rises from −1 to 2."),
            Case(_one_unit(-2, 1, 1, bias=3), floats(-1, -1, 1), 1, 4, expect=2,
                 rule="Only terms w_hj x_j whose loss helps the adversary go, and all of those if K is large enough. "
                      "Of the terms (2, −1, 1), only the −1 stays."),
            Case(_MIXED, np.ones(3), 1, 2, expect=0,
                 rule="Each unit loses at most K terms, even if they tie, and a unit with v = 0 adds nothing. "
                      "Here the first input falls from 3 to 1, and the second rises from −1 to 3."),
        ],
        sample_arguments=_sample_example,
        mistakes={
            "You push every unit down. A unit that votes against the label should be pushed up.": (
                lambda net, x, y, K: _interval_bound(net, x, y, K, np.ones(len(net[2])))
            ),
            "Whether a unit helps depends on the label too: look at the sign of y v.": (
                lambda net, x, y, K: _interval_bound(net, x, y, K, np.sign(net[2]))
            ),
            "That is the score. The margin is y times it.": lambda net, x, y, K: y * certified_margin(net, x, y, K),
            "With K = 0 you delete everything useful: the slice `[-0:]` is the whole array.": (
                lambda net, x, y, K: certified_margin(net, x, y, K or len(x))
            ),
        },
        package_functions=["certified_margins", "deletions"],
    ),
    Exercise(
        stand_in=greedy_attack,
        fixed_cases=[
            Case(_NET, floats(1, 1), 1, 1, expect=[0, 1],
                 rule="A step sets to 0 the feature whose loss leaves the lowest margin, "
                      "and the result is the damaged example. Here feature 0 leaves 0.5, and feature 1 leaves 1.5."),
            Case((floats([1, -2]), floats(3), floats(1), -9.0), floats(1, 1), -1, 1, expect=[1, 0],
                 rule="The margin is y times the score, so for a label of −1 the attack raises the score."),
            Case(_one_unit(1, -2), floats(1, -1), 1, 1, expect=[1, 0],
                 rule="Any feature may be deleted, a negative one too. Here the terms are 1 and 2."),
            Case((floats([1, 3, 2]), floats(0), floats(1), -4.0), np.ones(3), 1, 2, expect=[1, 0, 0],
                 rule="Each of the K steps builds on the last, even once the example is wrong. "
                      "Here the margin goes from 2 to −1 to −3."),
            Case(_EVEN, floats(1, 1, 1), 1, 2, expect=[0, 0, 1],
                 rule="A step deletes one feature, and among equally good ones it takes the lowest number."),
            Case(_one_unit(2, 1), floats(1, 2), 1, 1, expect=[0, 2],
                 rule="A tie goes to the feature with the lowest number, whatever its value or its weight."),
            Case(_one_unit(1, 2), floats(2, 1), 1, 1, expect=[0, 1],
                 rule="A tie goes to the feature with the lowest number, whatever its value or its weight."),
            Case(greedy_trap(2), floats(1, 1), 1, 2, expect=[1, 1],
                 rule="The attack stops if no single deletion lowers the margin. "
                      "One that leaves it the same is not made."),
            Case(_one_unit(1, 1, bias=-1), floats(1, 1), 1, 2, expect=[0, 1],
                 rule="A deletion must lower the margin that the last step left. Here the first takes it to 0, "
                      "and a second would leave it there."),
            Case((floats([1, 0], [-1, -1]), floats(0, 1), floats(3, -2), 0.0), floats(1, 1), 1, 2, expect=[0, 0],
                 rule="Every step tries all the remaining features afresh. "
                      "Here feature 1 is worth deleting only once feature 0 has gone."),
            Case(_one_unit(1e-8, 0), floats(1, 1), 1, 1, expect=[0, 1],
                 rule="Any fall in the margin counts, however small."),
            Case(_EVEN, floats(0.0001, -1, 2), 1, 1,
                 rule="The features that are not deleted keep their values, however small."),
        ],
        sample_arguments=_sample_attack,
        mistakes={
            "You delete even when no deletion lowers the margin. Stop there.": (
                lambda net, x, y, K: _greedy(lambda damaged: _margin(net, damaged, y), x, K, may_stop=False)
            ),
            "You rank the features once. After each deletion, try all the others again.": _sorted_once,
        },
        judge_function=_returns_a_copy,
        package_functions=["attack", "deletions"],
    ),
    Exercise(
        stand_in=greedy_trap, fixed_cases=[Case(K) for K in (2, 3, 4, 5)], judge_answer=_judge_trap, is_puzzle=True
    ),
    Exercise(
        stand_in=linear_bound,
        fixed_cases=[
            Case(_BIASED, floats(1, 1), -1, 0, expect=-5.5,
                 rule="With K = 0, a unit is always on, with the line z, or always off, with the line 0. "
                      "So the bound is the plain margin, with the biases and c: −1 × (2 × 3 + 0 − 0.5)."),
            Case(_NET, floats(1, 1), 1, 1, expect=0.5,
                 rule="A unit with l ≥ 0 is always on. The lines add up to one contribution for each feature, here (2, "
                      "1), and the K largest go: 3 − 0.5 − 2."),
            Case(_NET, floats(1, 1), 1, 0, expect=2.5,
                 rule="With K = 0, no contribution goes, even if it is positive. Beware: `[-0:]` is the whole array."),
            Case(_one_unit(2, -1, bias=3), floats(1, 1), -1, 3, expect=-5,
                 rule="The contributions include the label, and only positive ones go, however large K is. "
                      "Here they are (−2, 1), and the unit is always on."),
            Case(_one_unit(2, -2, bias=1), floats(1, 1), -1, 1, expect=-3,
                 rule="An unstable unit with y v < 0 is replaced by its chord, u (z − l) / (u − l). "
                      "Here l = −1 and u = 3, so the slope and the offset are both 0.75."),
            Case(_one_unit(2, -2, bias=1), floats(1, 1), 1, 1, expect=-1,
                 rule="An unstable unit with y v > 0 is replaced by z if u > −l. Here u = 3 and l = −1, "
                      "so the bound is the lowest z."),
            Case(_one_unit(1, -1), floats(1, 1), 1, 1, expect=0,
                 rule="An unstable unit with y v > 0 is replaced by 0 unless u is strictly above −l. Here u = −l = 1."),
            Case(_MIXED, floats(1, 2, 1), 1, 2,
                 rule="Each unit has its own line, and v_h weights both its slope and its offset. "
                      "The slope multiplies the bias too, and all the units share one deletion."),
        ],
        sample_arguments=_sample_lines,
        mistakes={
            "The chord needs its offset: it must be 0 at z = l, and not at z = 0.": (
                _with_line(lambda vote, low, high: (_line(vote, low, high)[0], 0))
            ),
            "The chord overrates a unit, so it is only for those that vote against the label, with y v < 0.": [
                _with_line(lambda vote, low, high: _line(-vote, low, high)),
                _with_line(lambda vote, low, high: _chord(low, high)),
                lambda net, x, y, K: _bound_by_lines(net, x, y, K, lambda vote, *ends: _line(y * vote, *ends)),
            ],
            "For a unit that votes for the label, take the line z only if u > −l, and otherwise the line 0.": [
                _with_line(lambda vote, low, high: _chord(low, high) if vote < 0 else (1, 0)),
                _with_line(lambda vote, low, high: _chord(low, high) if vote < 0 else (0, 0)),
                _with_line(lambda vote, low, high: _chord(low, high) if vote < 0 else (high >= -low, 0)),
            ],
        },
        package_functions=["certified_margins"],
    ),
]  # fmt: skip
