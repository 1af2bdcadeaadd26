"""Why did no weights beat w = 0? Each suspect is tested, by removing it and solving again."""

from collections.abc import Iterator

import numpy as np

from ._solvers import solve
from ._solvers.losses import best_constant
from ._solvers.problem import Problem, Stopping
from ._weights import balanced


def _remedies(problem: Problem) -> Iterator[tuple[Problem, str]]:
    """Those that could apply, each as the changed problem and as advice."""
    sizes = abs(problem.rows).max(axis=0).data
    are_tiny = len(sizes) > 0 and np.median(sizes) < 0.1
    is_timid = problem.C.sum() < 1
    bolder = problem.C / problem.C.mean()
    if are_tiny:
        scaled = problem._replace(rows=problem.rows.copy())
        scaled.rows.data /= abs(problem.rows).max(axis=0).toarray().ravel()[problem.rows.indices]
        scale_them = f"The features are tiny, about {np.median(sizes):.0e}. Scale X to about 1"
        yield scaled, f"{scale_them}."
    if is_timid:
        yield problem._replace(C=bolder), "C is too small for the losses to count. Raise C."
    if are_tiny and is_timid:
        yield scaled._replace(C=bolder), f"{scale_them}, and raise C."
    totals = np.bincount(problem.labels, problem.C)
    if totals.max() > 2 * totals.min():
        advice = "One class outweighs another. Try class_weight='balanced'" + (
            ", or a smaller K." if problem.K else "."
        )
        yield problem._replace(C=balanced(problem.labels, problem.C)), advice


def advice(problem: Problem, solver: str) -> str:
    for changed, remedy in _remedies(problem):
        _, trivial = best_constant(changed)
        if solve(changed, solver, Stopping(1e-3, 200, trivial)).objective < trivial * (1 - 1e-5):
            return remedy
    return "Try a smaller K." if problem.K else "The features say nothing linear about y."
