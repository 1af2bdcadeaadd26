import itertools

import cvxpy as cp
import numpy as np
import pytest
import scipy.sparse as sp
from pytest import approx
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score
from sklearn.svm import LinearSVC
from sklearn.utils.estimator_checks import parametrize_with_checks
from test_fdrop import problem, seeded

from fairdrop import robust
from fairdrop.robust import FDROP

pytestmark = pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")


def masks(d, K):
    return [~np.isin(range(d), gone) for size in range(K + 1) for gone in itertools.combinations(range(d), size)]


def four_classes(seed, sparse, d=5):
    rng, y = np.random.default_rng(seed), np.array([0, 1, 2, 3, 0] * 5)
    X = (rng.standard_normal((25, d)) + 2 * rng.standard_normal((4, d))[y]) * (
        rng.random((25, d)) < (0.6 if sparse else 1)
    )
    return (sp.csr_array(X) if sparse else X), y, X


@seeded
@pytest.mark.parametrize(("K", "intercept"), [(1, True), (2, False), (5, True)])
def test_multiclass_solvers_agree(seed, sparse, K, intercept):
    X, y, dense = four_classes(seed, sparse)
    fast, exact = (FDROP(K, 0.5, intercept, 1e-4, solver).fit(X, y) for solver in ("dual", "cvxpy"))
    assert fast.gap_ <= 1e-4 and fast.objective_ * (1 - fast.gap_) - 1e-6 <= exact.objective_ <= fast.objective_ + 1e-6
    W, b = fast.coef_, fast.intercept_
    scores = np.array([(dense * mask) @ W.T + b for mask in masks(5, K)])
    leads = scores[:, range(25), y][..., None] - scores + np.where(np.eye(4)[y], np.inf, 0)
    assert robust.worst_margins(W, b, X, y, K) == approx(leads.min(axis=(0, 2)))
    assert fast.objective_ == approx((np.sum(W**2) + b @ b) / 2 + 0.5 * np.maximum(0, 1 - leads.min(axis=(0, 2))).sum())


def test_multiclass_equals_the_program_with_every_deletion_written_out():
    X, y, _ = four_classes(0, False)
    W, b, slack, own = cp.Variable((5, 4)), cp.Variable((1, 4)), cp.Variable((25, 1)), np.eye(4)[y]
    limits = [
        slack >= 1 - own + scores - cp.sum(cp.multiply(own, scores), axis=1, keepdims=True)
        for scores in ((X * mask) @ W + b for mask in masks(5, 2))
    ]
    value = cp.Problem(cp.Minimize((cp.sum_squares(W) + cp.sum_squares(b)) / 2 + cp.sum(slack)), limits).solve(
        cp.CLARABEL
    )
    assert FDROP(2, 1, tol=1e-5).fit(X, y).objective_ == approx(value, rel=2e-5)


def test_multiclass_without_deletion_is_crammer_and_singer():
    X, y, _ = four_classes(1, False)
    names = np.array(list("abcd"))[y]
    theirs = LinearSVC(multi_class="crammer_singer", tol=1e-8, max_iter=10**6).fit(X, names)
    ours = FDROP(0, tol=1e-8).fit(X, names)
    assert ours.coef_ == approx(theirs.coef_, abs=1e-3) and np.array_equal(ours.predict(X), theirs.predict(X))


@pytest.mark.parametrize("solver", ["dual", "cvxpy"])
@pytest.mark.parametrize("C", [0.02, 1])
def test_multiclass_collapse_warns(solver, C):
    with pytest.warns(robust.CollapseWarning):
        assert set(FDROP(5, C, solver=solver).fit(*four_classes(0, False)[:2]).predict(np.eye(5))) == {0}


def test_ten_digits():
    train, _, test = robust.split(*robust.digits(), 500, 10, 1000)
    model = FDROP(10, 0.1).fit(*train)
    assert model.coef_.shape == (10, 784) and model.gap_ <= 1e-3 and model.score(*test) > 0.8


@seeded
def test_log_loss(seed, sparse):
    X, y, dense = problem(seed, sparse)
    fast, exact = (FDROP(2, 2, tol=1e-5, solver=solver, loss="log").fit(X, y) for solver in ("dual", "cvxpy"))
    assert fast.gap_ <= 1e-5 and fast.objective_ == approx(exact.objective_, rel=2e-5)
    plain = FDROP(0, 2, fit_intercept=False, tol=1e-9, loss="log").fit(X, y)
    assert plain.coef_ == approx(LogisticRegression(C=2, fit_intercept=False, tol=1e-9).fit(dense, y).coef_, abs=1e-3)


@pytest.mark.parametrize("seed", range(3))
def test_cutting_planes_equal_all_sets_at_once_and_fdrop_bounds_them(seed):
    X, y, _ = problem(seed, False, n=20, d=6)
    w, b = cp.Variable(6), cp.Variable()
    worst = cp.max(cp.hstack([cp.sum(cp.pos(1 - cp.multiply(y, (X * mask) @ w + b))) for mask in masks(6, 2)]))
    value = cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + worst)).solve(cp.CLARABEL)
    shared = robust.fit_shared(X, y, K=2)
    assert shared.objective == approx(value, rel=1e-5) and len(shared.sets) < len(masks(6, 2))
    assert max(shared.floors) - 1e-5 <= value <= min(shared.ceilings) + 1e-5
    assert value <= FDROP(2, solver="cvxpy").fit(X, y).objective_ + 1e-6


@seeded
@pytest.mark.parametrize("K", [1, 3, 8])
def test_the_integer_program_equals_trying_every_set(seed, sparse, K, monkeypatch):
    X, y, dense = problem(seed, sparse, n=20, d=8)
    w = np.random.default_rng(seed).standard_normal(8)
    monkeypatch.setattr(robust.shared_deletion, "MAX_SETS", 0)
    deleted, total = robust.worst_shared_deletion(w, 0.3, X, y, K)

    def loss(mask):
        return np.maximum(0, 1 - y * ((dense * mask) @ w + 0.3)).sum()

    assert total == approx(max(map(loss, masks(8, K))))
    assert total == approx(loss(~np.isin(range(8), deleted))) and len(deleted) <= K


def test_the_shared_adversary_scales_to_digits_and_says_when_its_time_runs_out(hundred_digits):
    X, y = hundred_digits
    w = robust.svm(0.1).fit(X, y).coef_[0]
    deleted, total = robust.worst_shared_deletion(w, 0, X, y, K=5)
    assert len(deleted) == 5
    assert robust.worst_shared_deletion(w, 0, X, y, K=1)[1] < total < robust.worst_case_hinge(w, 0, X, y, 5).sum()
    with pytest.warns(robust.NotConvergedWarning, match="time ran out"):
        assert robust.worst_shared_deletion(w, 0, X, y, K=5, time_limit=1e-9)[1] <= total
    with pytest.warns(robust.NotConvergedWarning, match="time ran out"):
        fit = robust.fit_shared(X, y, K=5, C=0.1, time_limit=1e-9)
    assert max(fit.floors) < fit.objective < np.inf


def test_feature_rankings():
    X, y, dense = problem(0, True)
    assert robust.information_gain(X, y) == approx(
        [mutual_info_score(column != 0, y) / np.log(2) for column in dense.T]
    )
    assert robust.deletion_counts([2, 1], [[1, 1], [0, 1], [1, 1], [1, 0]], [1, 1, 1, -1], K=1).tolist() == [2, 1]


def test_dropout_learns_the_weak_features_and_at_rate_0_is_the_svm():
    X, y = robust.label_copy(200, rng=0)
    assert robust.DropoutSVM(0, copies=3).fit(X, y).coef_ == approx(robust.svm().fit(X, y).coef_, abs=0.02)
    assert robust.DropoutSVM(0.5).fit(X, y).score(X * (np.arange(21) > 0), y) > 0.8


@pytest.mark.filterwarnings("ignore::fairdrop.robust.NotConvergedWarning")
@parametrize_with_checks([FDROP(), FDROP(K=0), FDROP(loss="log")])
def test_scikit_learns_checks(estimator, check):
    check(estimator)
