"""FDROP and its experiments on tables as people have them: rare classes, any labels, frames and pipelines."""

import itertools
import pickle

import cvxpy as cp
import numpy as np
import pandas
import pytest
from pytest import approx
from sklearn.datasets import load_breast_cancer, load_wine
from sklearn.ensemble import RandomForestClassifier
from sklearn.exceptions import NotFittedError
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV, cross_val_predict
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, StandardScaler
from sklearn.svm import SVC
from sklearn.utils.validation import check_is_fitted

from fairdrop import InputError, plots, robust
from fairdrop.robust import FDROP

each_solver = pytest.mark.parametrize(
    ("classes", "loss", "solver"),
    [(2, loss, solver) for loss in ("hinge", "log") for solver in ("dual", "cvxpy")]
    + [(3, "hinge", solver) for solver in ("dual", "cvxpy")],
)


def table(classes, n=30):
    rng = np.random.default_rng(0)
    y = np.arange(n) % classes
    return rng.standard_normal((classes, 5))[y] + rng.standard_normal((n, 5)) / 2, y


@pytest.fixture(scope="module")
def wine():
    data = load_wine(as_frame=True)
    return data.data.iloc[:, :5], data.target.map(dict(enumerate(["赤", "rosé", "white"])))


@each_solver
def test_a_weight_of_2_is_a_repeated_row_and_0_a_missing_one(classes, loss, solver):
    X, y = table(classes)
    times = np.random.default_rng(1).integers(0, 4, len(y))
    settings = {"loss": loss, "solver": solver, "class_weight": "balanced"}
    weighted = FDROP(**settings).fit(X[::-1], y[::-1], sample_weight=times[::-1])
    repeated = FDROP(**settings).fit(X.repeat(times, axis=0), y.repeat(times))
    assert np.array_equal(weighted.coef_, repeated.coef_) and weighted.coef_.any()


@each_solver
def test_a_weighted_fit_is_certified_for_the_weighted_objective(classes, loss, solver):
    X, y = table(classes)
    own = np.random.default_rng(1).lognormal(0, 1.5, len(y))
    model = FDROP(loss=loss, solver=solver, class_weight={1: 3}).fit(X, y, own)
    W, b = model.coef_, model.intercept_
    if classes == 2:
        W, b = np.vstack([0 * W, W]), np.append(0, b)
    margins = robust.worst_margins(W, b, X, y, K=1)
    losses = np.maximum(0, 1 - margins) if loss == "hinge" else np.logaddexp(0, -margins)
    assert model.objective_ == approx((np.sum(W**2) + b @ b) / 2 + own * np.where(y == 1, 3, 1) @ losses)
    best = FDROP(loss=loss, solver="cvxpy").fit(X, y, own * np.where(y == 1, 3, 1)).objective_
    assert model.gap_ <= 1e-3 and model.objective_ * (1 - model.gap_) <= best * (1 + 1e-7)


def test_rows_that_rounding_confuses_are_not_merged():
    X = [[1e17, 1], [1e17, -1], [0, 1], [0, -1]]
    rows, *_ = robust._weights.distinct(robust._sparse.as_rows(X), np.zeros(4, int), np.ones(4))
    assert rows.shape[0] == 4


def test_balancing_finds_the_rare_class_that_the_plain_fit_misses():
    X, benign = load_breast_cancer(return_X_y=True)
    rows = np.append(np.flatnonzero(benign), np.flatnonzero(benign == 0)[:40])
    found = {}
    for class_weight in (None, "balanced"):
        model = make_pipeline(MaxAbsScaler(), FDROP(K=2, C=0.1, class_weight=class_weight))
        guesses = cross_val_predict(model, X[rows], benign[rows])
        found[class_weight] = np.mean(guesses[-40:] == 0)
    assert found[None] < 0.2 < 0.8 < found["balanced"] and np.mean(guesses[:-40]) > 0.8


@pytest.mark.parametrize(
    ("class_weight", "sample_weight", "message"),
    [
        ({"1": 2}, None, "names '1', which is not in y"),
        ({1: -2}, None, "class_weight must be a number"),
        ("even", None, "class_weight must be None"),
        (None, [1, -1] * 15, "0 or more"),
        (None, [1, 1], "each of the 30 rows"),
        (None, [1, 0] * 15, "only one class"),
        ({0: 0, 1: 0}, None, "Every weight is zero"),
    ],
)
def test_bad_weights(class_weight, sample_weight, message):
    with pytest.raises(InputError, match=message):
        FDROP(class_weight=class_weight).fit(*table(2), sample_weight)


def test_probabilities_are_logistic_regressions_and_only_the_log_loss_has_them():
    X, y = table(2)
    ours = FDROP(K=0, loss="log", fit_intercept=False, tol=1e-8).fit(X, y)
    assert ours.predict_proba(X) == approx(LogisticRegression(fit_intercept=False).fit(X, y).predict_proba(X), abs=1e-3)
    assert not hasattr(FDROP(), "predict_proba")


@pytest.mark.parametrize(
    ("K", "C", "scale", "cause"),
    [
        (1, 1e-13, 1, "Raise C"),
        (1, 1, 1e-8, "features are tiny, about .e-08. Scale X to about 1.$"),
        (1, 1e-13, 1e-8, "Scale X to about 1, and raise C"),
        (5, 1e-13, 1e-8, "Try a smaller K"),
    ],
)
def test_a_collapse_names_its_cause(K, C, scale, cause):
    X, y = table(2)
    with pytest.warns(robust.CollapseWarning, match=cause):
        FDROP(K, C).fit(X * scale, y)


def test_a_collapse_that_balancing_would_cure_says_so():
    with pytest.warns(robust.CollapseWarning, match="class_weight='balanced'"):
        FDROP(K=0).fit([[1]] * 3 + [[0]] * 20, [1, 0, 0] + [0] * 20)


@pytest.mark.parametrize("solver", ["dual", "cvxpy"])
@pytest.mark.parametrize("classes", [2, 3])
def test_a_solvers_failure_is_our_error_and_leaves_no_model(solver, classes):
    X, y = table(classes)
    model = FDROP(solver=solver).fit(X, y)
    with pytest.raises(InputError, match=r"could not be fitted: .*X reaches .e\+200"):
        model.fit(X * 1e200, y)
    with pytest.raises(NotFittedError):
        model.predict(X)


def test_clarabels_own_error_becomes_ours(monkeypatch):
    def fail(*_, **__):
        raise cp.SolverError

    monkeypatch.setattr(cp.Problem, "solve", fail)
    with pytest.raises(InputError, match="Clarabel gave up"):
        FDROP(solver="cvxpy").fit(*table(2))


@pytest.mark.parametrize("model", [FDROP(), robust.DropoutSVM()])
def test_an_interrupted_fit_leaves_the_model_unfitted(model, monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    model.fit(*table(2))
    monkeypatch.setattr(robust.fdrop, "solve", interrupt)
    with pytest.raises(KeyboardInterrupt):
        model.fit(*table(3))
    with pytest.raises(NotFittedError):
        check_is_fitted(model)


@pytest.mark.parametrize("classes", [2, 3])
def test_objective_takes_a_fitted_models_attributes_and_its_labels(classes):
    X, y = table(classes)
    labels = np.array(["a", "b", "c"])[y]
    model = FDROP(K=1, C=0.5).fit(X, labels)
    assert robust.objective(model.coef_, model.intercept_, X, labels, 1, 0.5) == approx(model.objective_)


def by_brute_force(model, X, y, K):
    wrong = np.zeros(len(y), bool)
    for size in range(K + 1):
        for deleted in itertools.combinations(X.columns, size):
            wrong |= model.predict(X.assign(**dict.fromkeys(deleted, 0.0))) != y
    return wrong


@pytest.mark.parametrize("two_classes", [True, False])
@pytest.mark.parametrize(
    "model",
    [
        FDROP(K=0, C=0.1),
        make_pipeline(MaxAbsScaler(), FDROP(K=1, C=10)),
        make_pipeline(StandardScaler(), LogisticRegression()),
    ],
)
def test_the_worst_error_is_that_of_trying_every_deletion(wine, model, two_classes):
    X, y = wine
    X = X - X.median()  # or one deletion would fool every model
    y = y == "赤" if two_classes else y
    wrong = [by_brute_force(model.fit(X, y), X, y, K) for K in (0, 1, 2)]
    assert robust.error_rates([model], X, y, [0, 1, 2], missing=0)[0] == approx(np.mean(wrong, axis=1))
    by_class = pandas.Series(wrong[1]).groupby(y).mean()
    assert robust.deletion_scorer(1, balanced=True, missing=0)(model, X, y) == approx(1 - by_class.mean())


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize("model", [RandomForestClassifier(5, random_state=0), SVC(), SVC(kernel="linear")])
def test_any_classifier_meets_random_deletion_but_only_a_linear_one_the_worst(wine, model):
    X, y = wine
    damaged = pandas.DataFrame(robust.delete_random(X, 2, 7), columns=X.columns)
    found = robust.error_rates([model.fit(X, y)], X, y, [2], "random", seed=7)
    assert found[0, 0] == approx(1 - model.score(damaged, y))
    with pytest.raises(InputError, match="Use deletion='random'"):
        robust.error_rates([model], X, y, [2])


def test_a_search_picks_k_above_0_only_when_scored_under_deletion():
    X, y = robust.label_copy(200, rng=0)
    searches = [
        GridSearchCV(FDROP(), {"K": [0, 1]}, scoring=scorer).fit(X, y) for scorer in (None, robust.deletion_scorer(1))
    ]
    assert [pickle.loads(pickle.dumps(search)).best_params_["K"] for search in searches] == [0, 1]


def test_compare_takes_frames_pipelines_and_any_names(wine):
    methods = {
        "a forest of five small trees": RandomForestClassifier(5, random_state=0),
        "FDROP, scaled": [make_pipeline(MaxAbsScaler(), FDROP(K, 10)) for K in (0, 1)],
        "FDROP, raw": [FDROP(0, 0.01)],
    }
    results = robust.compare([robust.split(*wine, 80, 40, 50, seed) for seed in range(3)], methods, {"random": [0, 1]})
    curves = results["random"]
    heading, clean, _ = curves.table().splitlines()
    assert curves.table() == curves.table("a forest of five small trees", "FDROP, raw")
    assert heading.index("   difference") == clean.rindex("%") + 1
    assert "FDROP, scaled wins" in curves.table("FDROP, raw", "FDROP, scaled")
    assert plots.error_curves(results, title="Wine", what="features").png()
    with pytest.raises(InputError, match="no method 'FDROP'"):
        curves.table(method="FDROP")
    assert "difference" not in robust.Curves((0, 1), {"mine": curves.errors["FDROP, raw"]}, {}).table()


def test_labels_that_the_model_never_saw_are_named():
    X, y = table(2)
    with pytest.raises(InputError, match=r"y holds -1, but the model was fitted on the labels \[0, 1\]"):
        robust.error_rates([FDROP().fit(X, y)], X, 2 * y - 1, [0])
