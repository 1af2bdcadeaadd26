import warnings

import numpy as np
import pytest
from pytest import approx
from scipy import stats

from fairdrop import Note, words

TESTS = list(words.weat_lists().values())
CAREER = (TESTS[5].A, TESTS[5].B, TESTS[6].A, TESTS[6].B)


def test_career_and_family(paper, hard):
    for emb, d, extreme in [(paper, 1.187422, 89), (hard, 0.684035, 1122)]:
        result = words.weat(emb, *CAREER)
        assert (result.effect_size, result.p_value) == approx((d, extreme / 12_870), abs=2e-6)
        assert result.exact and result.splits == 12_870


@pytest.mark.parametrize("sizes", [(8, 8), (8, 3), (2, 7)])
@pytest.mark.parametrize("max_splits", [20, 50_000])
def test_swapping_the_targets_flips_d_and_keeps_the_two_sided_p(paper, sizes, max_splits):
    X, Y = paper.words[900 : 900 + sizes[0]], paper.words[950 : 950 + sizes[1]]
    forward, backward = (words.weat(paper, *targets, *CAREER[2:], max_splits) for targets in ((X, Y), (Y, X)))
    assert (forward.effect_size, forward.p_two_sided) == approx((-backward.effect_size, backward.p_two_sided))


@pytest.mark.parametrize("sizes", [(7, 3), (3, 7)])
def test_unequal_sets_agree_with_scipy(paper, sizes):
    result = words.weat(paper, CAREER[0][: sizes[0]], CAREER[1][: sizes[1]], *CAREER[2:])
    one = stats.permutation_test(result.associations, lambda x, y: x.mean() - y.mean(), alternative="greater")
    two = stats.permutation_test(result.associations, lambda x, y: abs(x.mean() - y.mean()), alternative="greater")
    assert (result.p_value, result.p_two_sided) == approx((one.pvalue, two.pvalue))


def test_sampling_is_seeded_and_without_replacement(paper):
    first, again, other = (words.weat(paper, *CAREER, 3000, seed).p_value for seed in (0, 0, 1))
    assert first == again != other and first == approx(89 / 12_870, abs=0.005)
    nearly_all = words.weat(paper, *CAREER, max_splits=12_869)
    assert not nearly_all.exact and round(nearly_all.p_value * 12_870) in (89, 90)


def test_missing_words_are_named(paper):
    with pytest.warns(Note, match="'qqq'"):
        assert words.weat(paper, [*CAREER[0], "qqq"], *CAREER[1:]).missing == ("qqq",)
    with pytest.raises(ValueError, match="no word of B"), warnings.catch_warnings(action="ignore"):
        words.weat(paper, *CAREER[:3], ["qqq"])
    with pytest.raises(ValueError, match="both have home"):
        words.weat(paper, ["home"], *CAREER[1:])


def test_rounding_errors_are_no_effect(hard):
    with pytest.warns(Note, match="0 / 0"):
        result = words.weat(hard, *CAREER[:2], ["he", "man"], ["she", "woman"])
    assert (result.effect_size, result.p_value) == (0, 1) and np.ptp(result.associations) < 1e-6
