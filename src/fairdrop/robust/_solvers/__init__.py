"""The solvers behind `FDROP.fit`. Chapter 08 derives them; read the files in this order.

problem        what every solver is given, and what it returns
losses         the hinge and log losses, and the model that is left when everything can be deleted
qp             the convex program, handed to cvxpy
arithmetic     sums that round alike on every processor
best_deletion  the adversary's move for one example, by the water line
two_class      ascent on the dual, one example at a time
outer_loop     repeats those sweeps until the duality gap is small
multiclass     the same ascent, against several rival classes

`network` is apart from those: it holds the adversaries of `FDROPNetwork`, in chapter 14.
"""

from .problem import Problem, Solution, Stopping
from .qp import solve_qp


def solve(problem: Problem, solver: str, stop: Stopping) -> Solution:
    """Hand `problem` to "cvxpy", or to the "dual" solver for its number of classes."""
    if solver == "cvxpy":
        return solve_qp(problem)
    # These are imported here, so that numba loads only when it is needed.
    if problem.classes == 2:
        from .two_class import solve_two_class

        return solve_two_class(problem, stop)
    from .multiclass import solve_multiclass

    return solve_multiclass(problem, stop)
