"""Checks for chapter 08."""

from functools import partial

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats

from .ch07_deletion_game import ADVERSARY_FUNCTIONS, damage, sample_contributions, worst_deletion

_SLACK = 1e-3  # for a solver's error


def relaxed_lp(t: np.ndarray, K: int) -> np.ndarray:
    return worst_deletion(t, K)


def _judge_fractions(alpha: np.ndarray, t: np.ndarray, K: int) -> Faults:
    if alpha.min() < -_SLACK or alpha.max() > 1 + _SLACK:
        yield "Each α must lie between 0 and 1: no feature can be put in, or deleted more than once."
    if alpha.sum() > K + _SLACK:
        yield f"That spends {alpha.sum():.3g}, and the budget is {K}."
    if alpha @ t < damage(t, K) - _SLACK * np.abs(t).sum():
        yield f"That is allowed, but it does a damage of {alpha @ t:.3g}, and {damage(t, K):.3g} is possible."


def water_cost(t: np.ndarray, K: int, z: float) -> float:
    return K * z + np.maximum(t - z, 0).sum()


def dual_lp(t: np.ndarray, K: int) -> tuple[float, np.ndarray]:
    return priced_dual(t, np.ones(len(t)), K)


def priced_dual(t: np.ndarray, prices: np.ndarray, budget: float) -> tuple[float, np.ndarray]:
    corners = [0.0, *np.maximum(t / prices, 0)]  # the cost is straight between these
    z = min(corners, key=lambda z: budget * z + np.maximum(t - prices * z, 0).sum())
    return z, np.maximum(t - prices * z, 0)


def _judge_ceiling(answer: tuple[float, np.ndarray], t: np.ndarray, prices: np.ndarray, budget: float) -> Faults:
    z, v = answer
    slack = _SLACK * max(1, np.abs(t).max())
    if z < -slack:
        yield "Your z is below 0. That would force the adversary to spend its whole budget."
    if v.min() < -slack:
        yield "A v is below 0, and then the cost is no ceiling."
    shortfalls = t - prices * z - v
    if shortfalls.max() > slack:
        yield f"Your z and v don't cover feature {shortfalls.argmax()}, so the cost need not be a ceiling."
    best_z, best_v = priced_dual(t, prices, budget)
    cost = budget * z + v.sum()
    lowest = budget * best_z + best_v.sum()
    if cost > lowest + slack:
        yield f"That is a ceiling of {cost:.4g}, but there is one of {lowest:.4g}."


def _sample_prices(sampler: Sampler) -> tuple:
    t = sampler.numbers(sampler.count(2))
    prices = sampler.rng.choice([1, 2, 3] if sampler.is_whole else [0.5, 1, 1.5, 4], len(t))
    return t, prices.astype(sampler.dtype), sampler.pick(0, 0.5, 1, 2, 2.5, 4, 20)


def fdrop_qp(X: np.ndarray, y: np.ndarray, K: int, C: float) -> tuple[np.ndarray, float]:
    return _qp(X, y, K, C)


def _qp(X: np.ndarray, y: np.ndarray, K: int, C: float, flaw: str = "") -> tuple[np.ndarray, float]:
    import cvxpy as cp

    n, d = X.shape
    w = cp.Variable(d)
    b = cp.Variable()
    v = cp.Variable((n, d), nonneg=True)
    z = cp.Variable((1 if flaw == "one z" else n, 1), nonneg=flaw != "free z")
    signed = X if flaw == "no labels" else y[:, None] * X
    ceilings = K * z[:, 0] + cp.sum(v, axis=None if flaw == "one sum" else 1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + ceilings))
    penalty = cp.sum_squares(w) + (flaw != "free b") * b**2
    covers = z @ np.ones((1, d)) + v >= signed @ cp.diag(w)
    cp.Problem(cp.Minimize(penalty / 2 + C * loss), [covers]).solve(solver=cp.CLARABEL)
    return np.asarray(w.value), float(np.asarray(b.value))


def _sample_training_set(sampler: Sampler) -> tuple | None:
    y = sampler.signs(sampler.count(3))
    # Most features point to the label. Otherwise the best weights would be 0, which many wrong programs give too.
    X = (sampler.rng.integers(-1, 4, (len(y), sampler.count(2))) * y[:, None]).astype(sampler.dtype)
    X *= sampler.signs(X.shape[1])
    K = sampler.between(1, X.shape[1] // 2)
    return (X, y, K, sampler.pick(0.1, 0.5, 2)) if abs(y.sum()) < len(y) else None


def ascent_step(
    a: float, w: np.ndarray, b: float, x: np.ndarray, y: float, C: float
) -> tuple[float, np.ndarray, float]:
    return _step(a, w, b, x, y, C)


def _step(
    a: float, w: np.ndarray, b: float, x: np.ndarray, y: float, C: float, flaw: str = ""
) -> tuple[float, np.ndarray, float]:
    peak = a + (1 - y * (w @ x + b)) / (x @ x + (flaw != "flat"))
    new = peak if flaw == "no limits" else np.clip(peak, 0, C)
    change = peak - a if flaw == "overshoots" else new - a
    return new, w + change * y * x, b + change * y


def _sample_visit(sampler: Sampler) -> tuple:
    w, x = sampler.numbers(2, sampler.count())
    C = sampler.pick(0.5, 1, 4)
    return sampler.pick(0, C / 4, C / 2, C), w, sampler.number(), x, sampler.pick(-1, 1), C


_T = floats(0.5, -2, 3, 1)
_EDGES = [Case(floats(2, -1), 0), Case(floats(-1, -2), 1), Case(floats(2, 2, 2), 2), Case(floats(2, 1), 3)]

EXERCISES = [
    Exercise(
        stand_in=relaxed_lp,
        fixed_cases=_EDGES,
        sample_arguments=sample_contributions,
        judge_answer=_judge_fractions,
        tolerance=_SLACK,
        random_cases=24,
        package_functions=ADVERSARY_FUNCTIONS,
    ),
    Exercise(
        stand_in=water_cost,
        fixed_cases=[Case(_T, 2, 0.0, expect=4.5), Case(_T, 2, 0.75, expect=4), Case(_T, 2, 5.0, expect=10)],
        sample_arguments=lambda sampler: (*sample_contributions(sampler), abs(sampler.number())),
        mistakes={
            "Contributions under the water line lower your cost. They need v = 0, since v can't be negative.": (
                lambda t, K, z: K * z + np.sum(t - z)
            ),
            "The water line is paid for once. It costs z for each of the K deletions.": (
                lambda t, K, z: water_cost(t, 1, z)
            ),
        },
    ),
    Exercise(
        stand_in=dual_lp,
        fixed_cases=_EDGES,
        sample_arguments=sample_contributions,
        judge_answer=lambda answer, t, K: _judge_ceiling(answer, t, np.ones(len(t)), K),
        tolerance=_SLACK,
        random_cases=24,
    ),
    Exercise(
        stand_in=fdrop_qp,
        fixed_cases=[
            # Either feature may go, so each must carry the margin alone.
            Case(floats([1, 1], [-1, -1]), floats(1, -1), 1, 10, expect=([1, 1], 0)),
            Case(floats([2, 1], [0, -1], [1, 0]), floats(1, -1, 1), 0, 0.5),
            # Nothing survives, and only the intercept is left.
            Case(floats([2, 1], [0, -1], [1, 0]), floats(1, -1, 1), 3, 0.5, expect=([0, 0], 0.5)),
            # Every feature of the last example is against it, so the adversary passes.
            Case(floats([2, 2], [3, 2], [-2, -2], [-2, -3], [1, 1]), floats(1, 1, -1, -1, -1), 1, 0.1),
        ],
        sample_arguments=_sample_training_set,
        mistakes={
            "That is the plain SVM. Add the damage K z_i + Σ_j v_ij inside each hinge.": (
                lambda X, y, K, C: fdrop_qp(X, y, 0, C)
            ),
            "C is missing. It multiplies the sum of the losses.": lambda X, y, K, C: fdrop_qp(X, y, K, 1),
            "The intercept is not penalised. The course minimises ½(‖w‖² + b²).": partial(_qp, flaw="free b"),
            "The constraint lacks the labels. It is z_i + v_ij ≥ y_i w_j x_ij.": partial(_qp, flaw="no labels"),
            "One z serves all your examples. Each needs a water line of its own.": partial(_qp, flaw="one z"),
            "Each example pays for the v of all the others. `cp.sum(v)` needs `axis=1`.": partial(_qp, flaw="one sum"),
            "Your z may be negative, which forces the adversary to delete exactly K. Declare it `nonneg=True`.": (
                partial(_qp, flaw="free z")
            ),
        },
        tolerance=3e-3,
        random_cases=9,
        package_functions=["fit", "solve_qp"],
    ),
    Exercise(
        stand_in=priced_dual,
        fixed_cases=[
            Case(floats(6, 4), floats(3, 1), 2, expect=(2, [0, 2])),
            Case(floats(-1, -2), floats(2, 1), 1),
            Case(floats(6, 4), floats(3, 1), 10, expect=(0, [6, 4])),
        ],
        sample_arguments=_sample_prices,
        judge_answer=_judge_ceiling,
        tolerance=_SLACK,
        random_cases=30,
    ),
    Exercise(
        stand_in=ascent_step,
        fixed_cases=[
            Case(0, floats(0), 0, floats(2), 1, 1, expect=(0.2, [0.4], 0.2)),
            Case(0, floats(1), 0.5, floats(0), -1, 4, expect=(1.5, [1], -1)),
        ],
        sample_arguments=_sample_visit,
        mistakes={
            "The intercept moves with a too, so b² adds to the curvature of your parabola.": (
                partial(_step, flaw="flat")
            ),
            "That is the peak of the parabola, but a must stay between 0 and C.": partial(_step, flaw="no limits"),
            "Your a stops at its limit, but w and b go on. Move them by the change that a really made.": (
                partial(_step, flaw="overshoots")
            ),
        },
        tolerance=1e-3,  # a numerical search is right too
    ),
]
