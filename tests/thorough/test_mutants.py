"""Every mechanical alteration of a chapter's solution must be refused, unless it is listed here as right."""

import numpy as np
import pytest
from mutants import mutants
from worked import SOURCES, in_notebook

from fairdrop.exercises.grading import passes
from fairdrop_course import checks

# For each exercise, why a mutant is right, and a piece of the altered line of each such mutant.
RIGHT = {
    "strangers": {"other word numbers": ["3 + i"]},
    "direct_bias": {"which side has the threshold for rounding noise is immaterial": ["<= 1e-06"]},
    "cluster_test": {
        "other starts": ["2, random_state=0)", "n_init=10)", "n_init=11", "n_init=9", "random_state=1"],
        "both namings are tried": ["1) != (y", "clusters != 1", "clusters == 0", "y != 1"],
        "nothing is above 1": ["clusters >= 1", "y >= 1"],
    },
    "inlp": {"there is one row": ["coef_[-1]"]},
    "equal_means": {"another word is the wild one": ["positive[1] =", "positive[-1] ="]},
    "leace": {
        "the labels are 1 and -1": ["y >= 1", "y <= -1"],
        "the mean of all lies between the two, and the length of δ cancels": ["y <= 1", "y >= -1"],
    },
    "breaking_point": {"a budget above the size does no more": ["len(t) + 2"]},
    "safest_weights": {
        "the extra candidates never win": ["range(1,", "(x) + 2"],
        "the scale cancels": ["2 / x"],
        "all the features in use contribute equally": ["deletion(w / x"],
    },
    "fdrop_qp": {"another solver": [".solve()"]},
    "ascent_step": {"y is 1 or -1": ["change / y * x", "b + change / y"]},
    "leak_free_error": {"only the order and the signs matter": ["agreement = np.sum"]},
    "cutting_planes": {"a floor is never exact, so nor is the gap": ["< gap"]},
    "surviving_probe": {
        "those are the defaults": ["FDROP(C=1)", "FDROP(K=1)"],
        "a reflection is symmetric": ["X @ H,", "(H @ model"],
        "there is one row": ["coef_[-1]", "intercept_[-1]"],
    },
    "redundant_table": {"more copies": ["= K + 1", "K // 1", "2 + 2"], "the entries are 1 and -1": ["/ np.tile"]},
    "cheapest_plan": {"a constant factor": ["cp.mean(cp.multiply"]},
    "woman_first": {"a gap of 0 is a tie already": ["gaps >= 0"]},
    "blind_basis": {"so near the threshold, either side will do": [">= 1e-06", "> 2e-06", "> 5e-07"]},
    "linear_bound": {
        "a unit with v = 0 has no say, and only the sign matters": ["y * v <= 0", "y / v < 0"],
        "over an interval that ends at 0, the chord is the relu": ["low <= 0", "high >= 0"],
    },
    "certified_margin": {"only the sign matters": ["y / v"], "that is the default axis": ["np.sort(helpful)"]},
    "greedy_trap": {"a louder alarm": ["[-3]"]},
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("name", checks.names())
def test_only_the_right_mutants_pass(name):
    altered = mutants(SOURCES[name])
    with np.errstate(all="ignore"):
        passing = [line for line, source in altered.items() if passes(in_notebook(name, source), checks.load(name))]
    pieces = [piece for listed in RIGHT.get(name, {}).values() for piece in listed]
    right = [line for line in altered if any(piece in line for piece in pieces)]
    assert passing == right and len(right) == len(pieces) < len(altered)


def test_each_kind_of_alteration_is_made():
    made = mutants("def f(t, K):\n    return np.sum(np.abs(t[:K]) > 2, axis=0) / -K")
    for piece in ["(t[:K] > 2", ">= 2", "> 3", "axis=1", "t[:K + 1]", "t[K:]", "/ K", "np.mean"]:
        assert any(piece in line for line in made), piece
    assert "return np.sum(np.abs(t[:K]) > 2, axis=0)" in made
