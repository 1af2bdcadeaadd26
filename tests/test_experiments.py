import numpy as np
import pytest
from pytest import approx
from scipy import stats
from sklearn.metrics import balanced_accuracy_score

from fairdrop import robust


def test_shipped_data():
    (X, digit), mails = robust.digits(), robust.spam()
    assert X.shape == (5000, 784) and (X.min(), X.max()) == (0, 1) and set(np.bincount(digit)) == {500}
    assert mails.X.shape == (6046, 5000) and np.sum(mails.y > 0) == 1896 and len(mails.months) == 6046
    assert mails.y[mails.X[:, [list(mails.words).index("mortgage")]].nonzero()[0]].mean() > 0.5


def test_random_deletion_is_uniform_over_the_non_zeros():
    X = np.tile([1.0, 0, 2, 3, 0, 4], (2000, 1))
    damaged = robust.delete_random(X, 3, rng=0)
    assert set((damaged != 0).sum(axis=1)) == {1} and np.all((damaged == X) | (damaged == 0))
    assert (damaged != 0).mean(axis=0) == approx([0.25, 0, 0.25, 0.25, 0, 0.25], abs=0.04)
    assert not robust.delete_random(X, 9).any() and X[0, 0] == 1


@pytest.mark.parametrize("deletion", ["worst", "random"])
def test_error_rates_equal_deleting_and_predicting(hundred_digits, deletion):
    X, y = hundred_digits
    models = robust.fit_all([robust.svm(0.1), robust.FDROP(5, 0.1)], X[:50], y[:50])
    X, y = X[50:][np.arange(50) % 4 > 0], y[50:][np.arange(50) % 4 > 0]
    rates = robust.error_rates(models, X, y, [0, 4, 60], deletion, balanced=True, seed=7)
    for (m, j), rate in np.ndenumerate(rates):
        K, model = [0, 4, 60][j], models[m]
        damaged = robust.delete_worst(model.coef_, X, y, K) if deletion == "worst" else robust.delete_random(X, K, 7)
        assert rate == approx(1 - balanced_accuracy_score(y, model.predict(damaged)))


def test_splits_are_disjoint_and_stratified():
    parts = robust.split(np.arange(100)[:, None], np.repeat([-1, 1], [80, 20]), 20, 30, 40)
    assert len(np.unique(np.vstack([X for X, _ in parts]))) == 90
    assert [np.mean(y > 0) for _, y in parts] == approx([0.2] * 3)


def test_the_choice_ignores_the_test_data_and_fdrop_wins_under_attack():
    methods = robust.candidates([3, 10], [0.03, 0.3])
    assert len(methods["SVM, tuned"]) == len(methods["FDROP, tuned"])
    splits = [robust.split(*robust.digit_pair(3, 8), 100, 200, 300, seed) for seed in range(3)]
    flipped = [split._replace(test=(split.test[0], -split.test[1])) for split in splits]
    true, false = (robust.compare(s, methods, {"worst": [0, 10]})["worst"] for s in (splits, flipped))
    assert str(true.chosen) == str(false.chosen)
    assert np.all(true.errors["FDROP, tuned"][:, 1] < true.errors["SVM, tuned"][:, 1])
    assert true.errors["SVM, tuned"][:, 0] == approx(1 - false.errors["SVM, tuned"][:, 0])


def test_interval_is_students():
    mean, half = robust.mean_interval([1, 2, 4, 7])
    assert (mean - half, mean + half) == approx(tuple(stats.ttest_1samp([1, 2, 4, 7], 0).confidence_interval()))
