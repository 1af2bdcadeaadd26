"""Published figures, to the precision with which they were published. test_snapshots.py pins our own."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import spearmanr

from fairdrop import words


def differs(*values, reason):
    """A published figure that we don't reproduce. The test fails if we ever do, since the chapters say we don't."""
    return pytest.param(*values, marks=pytest.mark.xfail(strict=True, raises=AssertionError, reason=reason))


# Bolukbasi et al. 2016


def test_professions_follow_the_crowd(paper, lists):
    leans = paper[lists.professions] @ (paper["she"] - paper["he"])
    # 320 of the paper's 327 professions were released.
    assert spearmanr(leans, list(lists.stereotype.values())).statistic == approx(0.51, abs=0.01)


def test_variance_shares(sub):
    assert sub.explained[:3] == approx([0.60, 0.13, 0.10], abs=0.01)  # read from a bar chart


def test_direct_bias(paper, sub, lists):
    assert words.direct_bias(paper, lists.professions, sub) == approx(0.08, abs=0.005)


@pytest.mark.parametrize(
    ("job", "sport", "percent"),
    [
        ("pitcher", "softball", -1),
        ("bookkeeper", "softball", 20),
        ("receptionist", "softball", 67),
        ("registered_nurse", "softball", 29),
        differs("waitress", "softball", 35, reason="We get 32%, and don't know why."),
        ("footballer", "football", 2),
        differs("businessman", "football", 31, reason="We get 17%, and don't know why."),
        ("pundit", "football", 10),
        ("maestro", "football", 42),
        ("cleric", "football", 2),
    ],
)
def test_indirect_bias(paper, sub, job, sport, percent):
    assert round(100 * words.indirect_bias(paper, job, sport, sub)) == percent


def test_football_end_after_debiasing(hard, lists):
    ranked = sorted(lists.professions, key=lambda job: hard[job] @ (hard["softball"] - hard["football"]))
    assert ranked[:5] == ["footballer", "cleric", "vice_chancellor", "lecturer", "midfielder"]


# Gonen and Goldberg 2019


def test_clustering(paper, hard, groups):
    extremes = [group[:500] for group in groups]
    assert words.cluster_accuracy(paper, extremes).value == approx(0.999, abs=0.0005)
    # The start of k-means moves this one by about a point.
    assert words.cluster_accuracy(hard, extremes).value == approx(0.925, abs=0.015)


def test_neighbours(paper, hard, gendered):
    sample, axis = [word for word in paper.words if word not in gendered][::10], paper["she"] - paper["he"]
    female = [word for word in paper.words if paper[word] @ axis > 0]
    r = [np.corrcoef(paper[sample] @ axis, words.neighbour_shares(emb, sample, female))[0, 1] for emb in (paper, hard)]
    assert r == approx([0.741, 0.686], abs=0.02)  # on a tenth of the words
