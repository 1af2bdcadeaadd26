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
        yield f"That breaks the constraint on the sum of α: it spends {alpha.sum():.3g}, and the budget is {K}."
    if alpha @ t < damage(t, K) - _SLACK * np.abs(t).sum():
        yield f"That is feasible, but it does a damage of {alpha @ t:.3g}, and {damage(t, K):.3g} is possible."


def water_cost(t: np.ndarray, K: int, z: float) -> float:
    return K * z + np.maximum(t - z, 0).sum()


def dual_lp(t: np.ndarray, K: int) -> tuple[float, np.ndarray]:
    return priced_dual(t, np.ones(len(t)), K)


def priced_dual(t: np.ndarray, prices: np.ndarray, budget: float) -> tuple[float, np.ndarray]:
    corners = [0.0, *np.maximum(t / prices, 0)]  # the cost is straight between these
    z = min(corners, key=lambda z: budget * z + np.maximum(t - prices * z, 0).sum())
    return z, np.maximum(t - prices * z, 0)


def _judge_upper_bound(answer: tuple[float, np.ndarray], t: np.ndarray, prices: np.ndarray, budget: float) -> Faults:
    z, v = answer
    slack = _SLACK * max(1, np.abs(t).max())
    if z < -slack:
        yield "Your z is below 0. That would force the adversary to spend its whole budget."
    if v.min() < -slack:
        yield "A v is below 0, and then the cost need not be an upper bound."
    shortfalls = t - prices * z - v
    if shortfalls.max() > slack:
        yield f"Your z and v break the constraint of feature {shortfalls.argmax()}: they don't cover its contribution."
    best_z, best_v = priced_dual(t, prices, budget)
    cost = budget * z + v.sum()
    lowest = budget * best_z + best_v.sum()
    if cost > lowest + slack:
        yield f"That is feasible, but its upper bound, budget × z + Σ v, is {cost:.4g}, and {lowest:.4g} is possible."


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
    upper_bounds = K * z[:, 0] + cp.sum(v, axis=None if flaw == "one sum" else 1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + upper_bounds))
    penalty = cp.sum_squares(w) + (flaw != "free b") * b**2
    constraint = z @ np.ones((1, d)) + v >= signed @ cp.diag(w)
    cp.Problem(cp.Minimize(penalty / 2 + C * loss), [constraint]).solve(solver=cp.CLARABEL)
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

EXERCISES = [
    Exercise(
        stand_in=relaxed_lp,
        fixed_cases=[
            Case(floats(3, 1, 2), 2, expect=[1, 0, 1],
                 rule="The program maximises t·α, with each α from 0 to 1, and their sum at most K."),
            Case(floats(2, -1), 0, expect=[0, 0], rule="With K = 0, every α is 0."),
            Case(floats(-1, -2), 1, expect=[0, 0],
                 rule="The budget is a limit, and need not be spent. Here any deletion would help the classifier."),
            Case(floats(2, 1), 3, expect=[1, 1], rule="K may be more than len(t), and then each α is still at most 1."),
            Case(floats(2, 2, 2), 2,
                 rule="If contributions tie, the solver may share the budget out in fractions. Leave them unrounded."),
        ],
        sample_arguments=sample_contributions,
        judge_answer=_judge_fractions,
        tolerance=_SLACK,
        random_cases=24,
        package_functions=ADVERSARY_FUNCTIONS,
    ),
    Exercise(
        stand_in=water_cost,
        fixed_cases=[
            Case(floats(1, 2, 1), 2, 3.0, expect=6,
                 rule="The cost starts from K z, counted once, and a bar under the water adds nothing: here 2 × 3."),
            Case(_T, 2, 0.75, expect=4,
                 rule="A bar adds only the part that sticks out above z, and a lower bar takes nothing away: "
                      "here 2 × 0.75 + 2.25 + 0.25."),
            Case(_T, 1, 0.0, expect=4.5,
                 rule="Every bar above the water line counts, even if there are more than K: here 0.5 + 3 + 1."),
            Case(floats(1, 2), 9, 1.5, expect=14,
                 rule="The line costs K z even if K is more than the number of bars: here 9 × 1.5 + 0.5."),
        ],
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
        fixed_cases=[
            Case(floats(3, 1), 1,
                 rule="The program minimises K z + Σ v_j, and z + v_j must cover each t_j. Here the least cost is 3."),
            Case(floats(3, 2, 1), 2,
                 rule="The water line costs K z, which is z for each deletion. Here the least cost is 2 × 2 + 1."),
            Case(floats(2, 1), 3, expect=(0, [2, 1]),
                 rule="The line costs K z even if K is more than the number of bars. "
                      "It then sinks to 0, and no lower, and each v_j covers the whole of its bar."),
            Case(floats(2, -1), 0,
                 rule="With K = 0 the water line is free, so it rises over every bar, and the least cost is 0."),
            Case(floats(-1, -2), 1, expect=(0, [0, 0]),
                 rule="A contribution keeps its sign. A negative one is under the water already, and needs no v."),
            Case(floats(2, 2, 2), 2, expect=(2, [0, 0, 0]), rule="Bars may tie, and the line may stand at their top."),
        ],
        sample_arguments=sample_contributions,
        judge_answer=lambda answer, t, K: _judge_upper_bound(answer, t, np.ones(len(t)), K),
        tolerance=_SLACK,
        random_cases=24,
    ),
    Exercise(
        stand_in=fdrop_qp,
        fixed_cases=[
            Case(floats([1, 1], [-1, -1]), floats(1, -1), 0, 10, expect=([0.5, 0.5], 0),
                 rule="With K = 0, the program is the SVM. "
                      "It finds the shortest w that gives both examples a margin y (w·x + b) of 1."),
            Case(floats([2, 1], [0, -1], [1, 0]), floats(1, -1, 1), 0, 0.1, expect=([0.3, 0.2], 0.1),
                 rule="The objective is ½(‖w‖² + b²) plus C times the sum of the losses, each cut off at 0. "
                      "The half applies to b² too."),
            Case(floats([1, 1], [-1, -1]), floats(1, -1), 1, 10, expect=([1, 1], 0),
                 rule="Each hinge holds K z_i + Σ_j v_ij, with the constraint z_i + v_ij ≥ y_i w_j x_ij for every i "
                      "and j. Here either feature may go, so each must carry the margin alone."),
            Case(floats([2, 1], [0, -1], [1, 0]), floats(1, -1, 1), 3, 0.5, expect=([0, 0], 0.5),
                 rule="An example pays K times for its water line, and the intercept is never deleted. "
                      "Here no feature survives, so only the intercept is of use."),
            Case(floats([2, -1, 1], [-1, 3, 0], [1, -2, 3], [0, 1, -2]), floats(1, -1, 1, -1), 1, 2,
                 rule="Each example has its own z_i, and its own v_ij and constraint for every feature, "
                      "of either sign. The weights may be negative too."),
            Case(floats([2, 2], [3, 2], [-2, -2], [-2, -3], [1, 1]), floats(1, 1, -1, -1, -1), 1, 0.1,
                 rule="Every z_i and v_ij is at least 0, so the adversary may delete nothing. It does that here, "
                      "where every feature of the last example is against its label."),
        ],
        sample_arguments=_sample_training_set,
        mistakes={
            "That is the plain SVM, so the damage is always 0. Each hinge must hold K z_i + Σ_j v_ij, "
            "and the constraints on z and v must reach `cp.Problem`.": lambda X, y, K, C: fdrop_qp(X, y, 0, C),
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
            Case(floats(3, 1), floats(1, 1), 1,
                 rule="With every price 1, this is `dual_lp`: the lowest budget × z + Σ v_j, with z ≥ 0, "
                      "v ≥ 0 and each t_j at most z + v_j."),
            Case(floats(6, 4), floats(3, 1), 2, expect=(2, [0, 2]),
                 rule="z is a rate for each unit of money, and v_j is the damage that feature j does beyond its price "
                      "at that rate. Here z = 2 accounts for all of the 6, and for 2 of the 4."),
            Case(floats(6, 4), floats(3, 1), 10, expect=(0, [6, 4]),
                 rule="With money left over, more of it is worth nothing, so z is 0 and never less. "
                      "Then each v_j must cover the whole of t_j, whatever its price."),
            Case(floats(-1, -2), floats(2, 1), 1,
                 rule="If no contribution is positive, the lowest upper bound is 0, "
                      "since neither z nor v may be negative."),
        ],
        sample_arguments=_sample_prices,
        judge_answer=_judge_upper_bound,
        tolerance=_SLACK,
        random_cases=30,
    ),
    Exercise(
        stand_in=ascent_step,
        fixed_cases=[
            Case(0, floats(0), 0, floats(2), 1, 1, expect=(0.2, [0.4], 0.2),
                 rule="The lower bound is a concave parabola in a, and both w and b move with a. "
                      "Here w = 2a and b = a, so it is a − ½(4a² + a²), which peaks at 0.2."),
            Case(0.5, floats(0.5, 0), -1, floats(1, 1), 1, 4, expect=(1, [1, 0.5], -0.5),
                 rule="w and b already hold the old a, so they move only by its change. "
                      "The lower bound's slope in a starts as 1 minus the margin, intercept included: here 1.5."),
            Case(0, floats(0), 1, floats(1), -1, 4, expect=(1, [-1], 0),
                 rule="The label multiplies the whole score, and the changes to both w and b. Here the margin is −1, "
                      "and raising a by 1 lowers w and b by 1."),
            Case(0, floats(0), 0, floats(2), 1, 0.1, expect=(0.1, [0.2], 0.1),
                 rule="A feasible a is at most C, and w and b follow the change that a really makes: 0.1, "
                      "and not 0.2."),
            Case(0.5, floats(2), 1, floats(1), 1, 0.5, expect=(0, [1.5], 0.5),
                 rule="If the margin is above 1, the lower bound rises as a falls, even from C. "
                      "But a feasible a is at least 0."),
            Case(0, floats(1), 0.5, floats(0), -1, 4, expect=(1.5, [1], -1),
                 rule="An example that has lost all its features still moves a and the intercept."),
        ],
        sample_arguments=_sample_visit,
        mistakes={
            "The intercept moves with a too, so b² adds to the curvature of the lower bound.": (
                partial(_step, flaw="flat")
            ),
            "That is the peak of the concave lower bound, but a feasible a lies between 0 and C.": (
                partial(_step, flaw="no limits")
            ),
            "Your a stops at its limit, but w and b go on. Move them by the change that a really made.": (
                partial(_step, flaw="overshoots")
            ),
        },
        tolerance=1e-3,  # a numerical search is right too
    ),
]  # fmt: skip
