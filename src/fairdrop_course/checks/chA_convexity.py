"""Checks for the primer on convexity."""

from functools import partial

import numpy as np

from fairdrop.exercises.definition import Case, Exercise, Faults
from fairdrop.exercises.sampling import Sampler, floats

_SLACK = 1e-3  # for a solver's error


def cheapest_plan(cost: np.ndarray, stock: np.ndarray, orders: np.ndarray) -> np.ndarray:
    import cvxpy as cp

    plan = cp.Variable(cost.shape, nonneg=True)
    constraints = [cp.sum(plan, axis=1) <= stock, cp.sum(plan, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), constraints).solve(solver=cp.CLARABEL)
    return np.asarray(plan.value)


def _sample_shops(sampler: Sampler) -> tuple | None:
    cost = sampler.rng.integers(0, 6, (sampler.count(), sampler.count(2))).astype(sampler.dtype)
    stock = np.abs(sampler.numbers(len(cost))) * 2
    orders = np.abs(sampler.numbers(cost.shape[1]))
    return (cost, stock, orders) if stock.sum() >= orders.sum() > 0 else None


def _judge_plan(plan: np.ndarray, cost: np.ndarray, stock: np.ndarray, orders: np.ndarray) -> Faults:
    slack = _SLACK * orders.sum()
    if plan.min() < -slack:
        yield "The plan sends a negative amount."
    for bakery in np.flatnonzero(plan.sum(axis=1) > stock + slack):
        yield f"Bakery {bakery} sends {plan[bakery].sum():.3g}, and has only {stock[bakery]:.3g} for all its roads."
    for shop in np.flatnonzero(np.abs(plan.sum(axis=0) - orders) > slack):
        yield f"Shop {shop} gets {plan[:, shop].sum():.3g}, and ordered {orders[shop]:.3g}."
    lowest = np.sum(cost * cheapest_plan(cost, stock, orders))
    if np.sum(cost * plan) > lowest + slack:
        yield f"The plan is feasible, but it costs {np.sum(cost * plan):.4g}, and {round(lowest, 4):.4g} is possible."


def nearest_correlations(A: np.ndarray) -> np.ndarray:
    return _nearest(A)


def _nearest(A: np.ndarray, rules: str = "definite diagonal") -> np.ndarray:
    import cvxpy as cp

    X = cp.Variable(A.shape, symmetric=True)
    constraints = {"definite": X >> 0, "nonnegative": X >= 0, "diagonal": cp.diag(X) == 1}
    chosen = [constraints[rule] for rule in rules.split()]
    cp.Problem(cp.Minimize(cp.sum_squares(X - A)), chosen).solve(solver=cp.CLARABEL)
    return np.asarray(X.value)


def _sample_table(sampler: Sampler) -> tuple:
    d = sampler.between(3, 3 + sampler.size // 2)
    upper = np.triu(
        sampler.rng.integers(-1, 2, (d, d)) if sampler.is_whole else sampler.rng.uniform(-1, 1, (d, d)).round(1), 1
    )
    return ((upper + upper.T + np.eye(d)).astype(sampler.dtype),)


EXERCISES = [
    Exercise(
        stand_in=cheapest_plan,
        fixed_cases=[
            Case(floats([2]), floats(1), floats(1), expect=[[1]],
                 rule="The plan has a row for each bakery and a column for each shop, and meets every order exactly."),
            Case(floats([2]), floats(3), floats(0.5), expect=[[0.5]],
                 rule="A bakery may keep some of its stock, and kilos need not be whole."),
            Case(floats([1, 5], [4, 1], [9, 9]), floats(4, 4, 4), floats(1, 1), expect=[[1, 0], [0, 1], [0, 0]],
                 rule="Each road's cost multiplies that road's kilos, which are 0 or more. "
                      "In cvxpy that takes `cp.multiply`, since `*` and `@` are matrix products."),
            Case(floats([1, 2], [2, 3]), floats(1, 2), floats(1, 1),
                 rule="A bakery's stock limits the total of all its roads."),
            Case(floats([1, 2], [2, 5]), floats(1, 1), floats(1, 1), expect=[[0, 1], [1, 0]],
                 rule="All the roads are chosen together. Here taking the cheapest road would leave the dearest."),
        ],
        sample_arguments=_sample_shops,
        judge_answer=_judge_plan,
        tolerance=_SLACK,
        random_cases=18,
    ),
    Exercise(
        stand_in=nearest_correlations,
        fixed_cases=[
            Case(floats([1, -0.5], [-0.5, 1]), expect=[[1, -0.5], [-0.5, 1]],
                 rule="A table that is feasible already is its own nearest. "
                      "The constraints are on the eigenvalues and the diagonal, so an entry may be negative."),
            Case(floats([0.5, 0], [0, 2]), expect=np.eye(2),
                 rule="Every entry on the diagonal of X must be 1, whatever A has there."),
            Case(floats([1, 1, -1], [1, 1, 1], [-1, 1, 1]), expect=[[1, 0.5, -0.5], [0.5, 1, 0.5], [-0.5, 0.5, 1]],
                 rule="X must be symmetric, with no negative eigenvalue. A has one here, "
                      "and the nearest feasible table halves its correlations."),
            Case(floats([1, 1, 0], [1, 1, 1], [0, 1, 1]),
                 rule="X has the least sum of squared differences, over all the entries, under both constraints at "
                      "once. Another norm, or one constraint after the other, gives another table."),
            Case(floats([1, 2, 0], [2, 1, 1], [0, 1, 1]),
                 rule="The distance is measured to A as it is given, so an entry above 1 pulls harder than a 1 would."),
        ],
        sample_arguments=_sample_table,
        mistakes={
            "Nothing makes your X positive semidefinite. Declare it with `PSD=True`.": (
                partial(_nearest, rules="diagonal")
            ),
            "`nonneg=True` and `X >= 0` are about the entries. `PSD=True` is about the eigenvalues.": (
                partial(_nearest, rules="nonnegative diagonal")
            ),
            "The diagonal must be all 1s.": partial(_nearest, rules="definite"),
        },
        tolerance=3e-3,
        random_cases=12,
    ),
]  # fmt: skip
