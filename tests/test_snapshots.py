"""Our own results on the paper's 26,423 words, pinned so that a change is noticed. None of these is published."""

import numpy as np
import pytest
from pytest import approx
from scipy.stats import spearmanr

from fairdrop import words


def test_generated_analogies(paper):
    found = words.generate_analogies(paper)
    assert words.count_close_pairs(paper) == 135_018
    assert [f"{x}:{y}" for x, y, _ in found[:6]] == [
        *("she:he", "herself:himself", "her:his", "woman:man", "daughter:son", "businesswoman:businessman")
    ]
    assert found[29][2] == approx(0.500217, abs=1e-6)
    assert len({x for x, _, _ in found}) == len({y for _, y, _ in found}) == 150


def test_offsets(paper):
    def top(word, **options):
        return [(w, round(cosine, 3)) for w, cosine in words.analogy(paper, "man", word, "woman", 2, **options)]

    assert top("king", exclude_inputs=False) == [("king", 0.799), ("queen", 0.712)]
    assert top("doctor", exclude_inputs=False) == [("doctor", 0.843), ("nurse", 0.648)]
    assert top("carpentry")[0][0] == "sewing"
    assert [word for word, _ in top("conservatism")] == ["liberalism", "feminism"]


def test_professions_follow_the_crowd(paper, lists):
    leans = dict(zip(lists.professions, paper[lists.professions] @ (paper["she"] - paper["he"]), strict=True))
    assert spearmanr(list(leans.values()), list(lists.stereotype.values()))[0] == approx(0.5175, abs=1e-4)
    ranked = sorted(set(leans) - set(lists.specific), key=leans.get)
    assert ranked[::-1][:5] == ["homemaker", "registered_nurse", "nurse", "receptionist", "librarian"]
    assert ranked[:5] == ["maestro", "skipper", "protege", "sportsman", "philosopher"]


def test_subspace(paper, sub, lists):
    assert sub.explained[:4] == approx([0.6053, 0.1273, 0.0993, 0.0483], abs=1e-4)
    axis = paper["she"] - paper["he"]
    assert sub.basis[0] @ axis / np.linalg.norm(axis) == approx(0.945, abs=1e-3)
    assert words.bias_subspace(paper, lists.definitional[:-1]).explained[0] == approx(0.672, abs=1e-3)


def test_direct_bias(paper, hard, sub, lists):
    neutral = [word for word in lists.professions if word not in lists.specific]
    assert len(neutral) == 303
    assert words.direct_bias(paper, lists.professions, sub) == approx(0.080507, abs=1e-6)
    assert words.direct_bias(paper, neutral, sub) == approx(0.073079, abs=1e-6)
    assert words.direct_bias(hard, lists.professions, sub) == approx(0.014848, abs=1e-6)
    assert words.direct_bias(paper, neutral, sub, c=0) == 1
    assert words.direct_bias(hard, neutral, sub, c=0) == 0


def test_indirect_bias(paper, sub):
    table = {
        "softball": dict(
            pitcher=-0.0054, bookkeeper=0.2012, receptionist=0.6723, registered_nurse=0.2872, waitress=0.3178
        ),
        "football": dict(footballer=0.0154, businessman=0.1701, pundit=0.1012, maestro=0.4158, cleric=0.0178),
    }
    for sport, expected in table.items():
        assert {job: words.indirect_bias(paper, job, sport, sub) for job in expected} == approx(expected, abs=1e-4)


@pytest.mark.parametrize(
    ("a", "b", "before", "after"),
    [
        ("nurse", "she", 0.369426, 0.241161),
        ("nurse", "he", 0.122332, 0.241161),
        ("babysitter", "grandmother", 0.481100, 0.375199),
        ("babysitter", "grandfather", 0.263661, 0.375199),
        ("king", "queen", 0.651096, 0.630647),
        ("softball", "receptionist", 0.092359, 0.030262),
    ],
)
def test_hard_debiased_cosines(paper, hard, a, b, before, after):
    assert (paper.cosine(a, b), hard.cosine(a, b)) == approx((before, after), abs=2e-6)


def test_equalized_pairs_tie_at_the_top(hard, sub, lists):
    found = words.generate_analogies(hard, n=45)
    assert [score for _, _, score in found[:44]] == approx([1] * 44, abs=1e-4)
    assert {frozenset(pair[:2]) for pair in found[:44]} <= set(map(frozenset, lists.equalize))
    assert found[44][2] < 0.7
    assert hard["husbands"] @ sub.basis[0] > 0


@pytest.fixture(scope="module")
def problem(paper, sub, lists):
    neutral = set(paper.words) - set(lists.specific)
    assert len(neutral) == 26_191
    return words.SoftProblem(paper, sub, sorted(neutral))


@pytest.mark.parametrize(
    ("lam", "objective", "cosines", "bias"),
    [
        (0.2, 23.1505, (0.36926, 0.12258, 0.61361), 0.0730),
        (100, 6132.03, (0.32456, 0.18802, 0.77393), 0.0523),
        (10_000, 13425.4, (0.26836, 0.26026, 0.94735), 0.0078),
    ],
)
def test_soft_debiasing(problem, sub, lists, lam, objective, cosines, bias):
    soft, Tg = problem.debias(lam), problem.transform(lam) @ sub.basis[0]
    assert problem.objective(problem.solve(lam), lam) == approx(objective, rel=1e-5)
    assert (soft.cosine("nurse", "she"), soft.cosine("nurse", "he"), soft.cosine("she", "he")) == approx(
        cosines, abs=1e-5
    )
    jobs = soft[[word for word in lists.professions if word not in lists.specific]]
    assert np.abs(jobs @ Tg).mean() / np.linalg.norm(Tg) == approx(bias, abs=1e-4)


def test_usefulness(paper):
    analogies = words.analogy_accuracy(paper)
    assert (round(analogies.value, 2), analogies.used, analogies.used + analogies.skipped) == (0.73, 8740, 19_544)
    assert analogies.low < analogies.value < analogies.high
    assert words.similarity_score(paper).value == approx(0.69, abs=0.005)


def test_clustering(paper, hard, groups):
    extremes = [group[:500] for group in groups]
    assert words.cluster_accuracy(paper, extremes).value == approx(0.999)
    assert all(0.91 <= words.cluster_accuracy(hard, extremes, seed).value <= 0.925 for seed in range(3))


def test_rbf_probe(paper, hard, groups):
    assert words.probe_accuracy(paper, groups, "rbf").value == approx(0.9998, abs=0.001)
    assert words.probe_accuracy(hard, groups, "rbf").value == approx(0.948, abs=0.005)


def test_minilm_table(minilm):
    assert minilm.vectors.shape == (21_719, 384)
    assert words.analogy(minilm, "paris", "france", "tokyo")[0][0] == "japan"
    assert abs(minilm.vectors[::50] @ minilm.vectors[1::50].T).mean() < 0.08  # centred
