"""Notice an answer that hands its work to the course's own version."""

import contextlib
import copy
import sys
from types import FrameType
from typing import Any

from ...exercises.spec import Solution, Spec

_ADVERSARY = {"worst_deletion", "delete_worst", "worst_margins", "worst_case_hinge"}
# The package's functions that do an exercise's whole job, besides those that have its name.
TWINS = {
    "normalize": {"unit"},
    "neighbours": {"closest_to"},
    "complete": {"closest_to", "analogy"},
    "accuracy": {"analogy_accuracy"},
    "bias_subspace": {"principal_directions"},
    "neutralize": {"hard_debias"},
    "equalize": {"equalize_rows"},
    "soft_objective": {"terms"},
    "solve_sdp": {"sdp", "closed_form"},
    "transform_from": {"matrix_root"},
    "split_differences": {"weat"},
    "cluster_test": {"cluster_accuracy"},
    "neighbour_share": {"neighbour_shares"},
    "inlp": {"probe_directions"},
    "hinge_loss": _ADVERSARY,
    "damage_by_brute_force": _ADVERSARY,
    "worst_deletion": _ADVERSARY,
    "worst_case_hinge": {"worst_margins"},
    "relaxed_lp": _ADVERSARY,
    "fdrop_qp": {"fit", "solve_qp"},
    "delete_at_random": {"delete_random"},
    "error_curve": {"error_rates"},
    "multiclass_loss": {"worst_margins"},
    "attention": {"attend"},
    "certified_margin": {"certified_margins", "deletions"},
    "greedy_attack": {"attack", "deletions"},
}


def borrowed(function: Solution, spec: Spec) -> str | None:
    """The name of the course's version, if `function` calls it on the largest case."""
    twins = {spec.name, *TWINS.get(spec.name, ())}
    called: list[str] = []

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event == "call" and frame.f_code.co_name in twins and _is_ours(frame):
            while frame.f_back and _is_ours(frame.f_back):  # out to the call that the learner wrote
                frame = frame.f_back
            stands_in_for = frame.f_locals.get("spec", spec)  # an unwritten earlier exercise may call what it likes
            if stands_in_for is spec:
                called.append(frame.f_code.co_qualname if "spec" not in frame.f_locals else spec.name)

    args = copy.deepcopy(spec.cases[-1].args)
    sys.setprofile(watch)
    with contextlib.suppress(BaseException):  # a crash is for the check to report
        function(*args)
    sys.setprofile(None)
    return called[0] if called else None


def _is_ours(frame: FrameType) -> bool:
    module = frame.f_globals.get("__name__", "")
    return module.startswith("fairdrop.") and module != __name__
