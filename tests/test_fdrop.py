import itertools

import numpy as np
import pandas as pd
import pytest
import scipy.sparse as sp
from pytest import approx
from scipy.optimize import linprog
from sklearn.model_selection import GridSearchCV
from sklearn.svm import LinearSVC

from fairdrop import robust
from fairdrop.robust import FDROP


def problem(seed, sparse, n=30, d=8):
    """Signed features. The sparse kind has rows with fewer non-zeros than the budget, and an empty one."""
    rng = np.random.default_rng(seed)
    y = np.where(np.arange(n) % 3, 1, -1)
    X = rng.standard_normal((n, d)) + y[:, None] * rng.uniform(-1.5, 1.5, d)
    if sparse:
        X *= rng.random((n, d)) < 0.5
        X[0] = 0
    return (sp.csr_array(X) if sparse else X), y, X


seeded = pytest.mark.parametrize(("seed", "sparse"), list(itertools.product(range(5), [False, True])))


@seeded
def test_sorting_equals_brute_force_the_lp_and_its_dual(seed, sparse):
    X, y, dense = problem(seed, sparse, n=8)
    w, K, d = np.random.default_rng(seed + 9).standard_normal(8), 2 * seed, 8
    damages = y * (X @ w - robust.delete_worst(w, X, y, K) @ w)
    for t, damage in zip(y[:, None] * w * dense, damages, strict=True):
        brute = max(sum(chosen) for size in range(K + 1) for chosen in itertools.combinations(t, size))
        primal = -linprog(-t, np.ones((1, d)), [K], bounds=(0, 1)).fun
        dual = linprog([K, *[1] * d], -np.column_stack([np.ones(d), np.eye(d)]), -t).fun
        assert [brute, primal, dual] == approx([damage] * 3, abs=1e-8)


@seeded
@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")
@pytest.mark.parametrize(("K", "C", "intercept"), [(1, 1, True), (2, 0.1, False), (3, 5, True)])
def test_the_solvers_agree_and_the_gap_is_a_certificate(seed, sparse, K, C, intercept):
    X, y, _ = problem(seed, sparse)
    exact = FDROP(K, C, intercept, solver="cvxpy").fit(X, y)
    for tol in (1e-1, 1e-4):
        fast = FDROP(K, C, intercept, tol).fit(X, y)
        assert fast.gap_ <= tol and exact.gap_ < 1e-6
        assert fast.objective_ * (1 - fast.gap_) - 1e-6 <= exact.objective_ <= fast.objective_ + 1e-6
        assert fast.objective_ == approx(robust.objective(fast.coef_, fast.intercept_[0], X, y, K, C))
    # The objective is 1-strongly convex, so a gap also bounds the distance between the weights.
    assert np.sum((fast.coef_ - exact.coef_) ** 2) <= 2e-4 * fast.objective_ + 1e-6
    assert intercept or fast.intercept_ == 0


@seeded
@pytest.mark.parametrize("intercept", [True, False])
def test_no_deletion_is_linear_svc(seed, sparse, intercept):
    X, y, dense = problem(seed, sparse)
    ours = FDROP(0, 0.5, intercept, tol=1e-8).fit(X, y)
    theirs = LinearSVC(C=0.5, loss="hinge", fit_intercept=intercept, tol=1e-8, max_iter=10**6).fit(dense, y)
    assert ours.coef_ == approx(theirs.coef_, abs=1e-3)
    assert ours.intercept_ == approx(theirs.intercept_, abs=1e-3)


@pytest.mark.parametrize(("K", "C", "optimum"), [(0, 0.1, 0.613984), (10, 0.1, 3.989192), (25, 1, 90.817447)])
def test_objectives_on_a_hundred_digits(hundred_digits, K, C, optimum):
    assert FDROP(K, C, solver="cvxpy").fit(*hundred_digits).objective_ == approx(optimum, rel=1e-6)
    assert optimum * (1 - 1e-6) <= FDROP(K, C).fit(*hundred_digits).objective_ <= optimum / (1 - 1e-3)


@pytest.mark.parametrize("solver", ["dual", "cvxpy"])
def test_collapse_warns(solver):
    X, y, _ = problem(0, False)
    with pytest.warns(robust.CollapseWarning, match="smaller K"):
        model = FDROP(K=10**9, solver=solver).fit(X, y)
    assert not model.coef_.any() and set(model.predict(X)) == {1}


@pytest.mark.filterwarnings("error")
def test_a_tiny_c_is_not_mistaken_for_collapse(hundred_digits):
    assert FDROP(K=5, C=1e-6).fit(*hundred_digits).coef_.any()


def test_stopping_early_warns(hundred_digits):
    with pytest.warns(robust.NotConvergedWarning, match="max_iter"):
        assert FDROP(K=10, max_iter=2).fit(*hundred_digits).gap_ > 1e-3


def with_duplicates_and_stored_zeros(X):
    n, d = X.shape
    return sp.csr_matrix((np.hstack([X / 2, X / 2]).ravel(), np.tile(np.arange(d), 2 * n), np.arange(n + 1) * 2 * d))


@pytest.mark.parametrize(
    "form",
    [
        sp.csc_matrix,
        sp.coo_array,
        with_duplicates_and_stored_zeros,
        pd.DataFrame,
        np.asfortranarray,
        np.ndarray.tolist,
        lambda X: pd.DataFrame(X, columns=list("abcdefgh")).astype(pd.SparseDtype(float, 0)),
    ],
)
def test_every_container_gives_the_same_model(form):
    _, y, X = problem(1, True)
    model, plain = FDROP().fit(form(X), pd.Series(y)), FDROP().fit(X, y)
    assert model.coef_ == approx(plain.coef_)
    assert np.array_equal(model.predict(form(X)), plain.predict(X))
    assert robust.worst_case_hinge(model.coef_, 0, form(X), y, 1) == approx(
        robust.worst_case_hinge(plain.coef_, 0, X, y, 1)
    )


@pytest.mark.filterwarnings("ignore:A column-vector")
@pytest.mark.parametrize(
    "relabel", [lambda y: (y + 1) // 2, lambda y: np.where(y > 0, "spam", "ham"), lambda y: y[:, None]]
)
def test_any_labels_give_the_same_model(relabel):
    X, y, _ = problem(2, False)
    model, plain = FDROP().fit(X, relabel(y)), FDROP().fit(X, y)
    assert np.array_equal(model.coef_, plain.coef_)
    assert np.array_equal(model.predict(X), np.ravel(relabel(plain.predict(X))))


@pytest.mark.parametrize(
    "options", [{"K": -1}, {"K": 1.5}, {"K": "2"}, {"C": 0}, {"C": np.inf}, {"tol": -1}, {"solver": "x"}]
)
def test_bad_settings_are_named(options):
    with pytest.raises(ValueError, match=f"^{next(iter(options))} must"):
        FDROP(**options).fit(*problem(0, False)[:2])


def test_bad_data_is_named():
    with pytest.raises(ValueError, match="X contains infinity"):
        FDROP().fit([[np.inf], [np.nan]], [0, 1])
    with pytest.raises(ValueError, match=r"y has .* class"):
        FDROP().fit([[0], [1]], [1, 1])


def test_momentum_needs_few_sweeps_on_a_hard_problem(hundred_digits):
    assert FDROP(K=25, C=1).fit(*hundred_digits).n_iter_ < 250  # about 500 without it


def test_grid_search(hundred_digits):
    search = GridSearchCV(FDROP(C=0.1), {"K": np.array([0, 3])}, cv=3).fit(*hundred_digits)
    assert search.best_score_ > 0.8


@pytest.mark.parametrize("d", [5, 50, 500])
def test_a_tie_goes_to_the_first_features_however_long_the_row(d):
    damaged = robust.delete_worst(np.resize([1, 2], d), np.ones((1, d)), [1], K=2)
    assert np.flatnonzero(damaged == 0).tolist() == [1, 3]
