"""Tables with gaps: NaN in the classifiers, and deletion in front of a pipeline that imputes and encodes."""

import itertools

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_array
from sklearn.compose import make_column_transformer
from sklearn.datasets import load_breast_cancer
from sklearn.impute import KNNImputer, SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import MaxAbsScaler, OneHotEncoder, StandardScaler

from fairdrop import InputError, robust
from fairdrop.robust import FDROP, FDROPNetwork


def with_gaps(classes=2, n=60):
    rng = np.random.default_rng(0)
    y = np.arange(n) % classes
    X = rng.standard_normal((classes, 5))[y] + rng.standard_normal((n, 5)) / 2
    X[rng.random(X.shape) < 0.1] = 0
    X[rng.random(X.shape) < 0.15] = np.nan
    return X, y


def mixed_frame(classes=2):
    X, y = with_gaps(classes)
    frame = pd.DataFrame({"age": 50 + 10 * X[:, 0], "dose": X[:, 1]}, index=np.arange(len(y))[::-1])
    frame["ward"] = pd.cut(X[:, 2], 3, labels=["east", "north", "西"])
    frame["blood"] = np.where(np.isnan(X[:, 3]), np.nan, np.array(["A", "B", "O"], object)[(X[:, 3] > 0) + y % 2])
    frame["grade"] = (y + (X[:, 4] > 0) + 2) % 3
    return frame, y


def encoding(classifier):
    numbers = make_pipeline(SimpleImputer(add_indicator=True), StandardScaler())
    categories = make_pipeline(SimpleImputer(strategy="most_frequent"), OneHotEncoder())
    columns = make_column_transformer((numbers, ["age", "dose"]), (categories, ["ward", "blood", "grade"]))
    return make_pipeline(columns, classifier)


def worst_errors(model, X, y, missing):
    """With up to 0, 1 and 2 cells deleted, by trying every set. A gap stays a gap."""
    frame = pd.DataFrame(X)
    wrong = np.zeros(len(y), bool)
    for size in range(3):
        for deleted in itertools.combinations(frame.columns, size):
            damaged = frame.mask(frame.notna() & frame.columns.isin(deleted), missing)
            wrong |= model.predict(damaged if hasattr(X, "iloc") else damaged.to_numpy()) != y
        yield wrong.mean()


@pytest.mark.parametrize("form", [np.array, csr_array, lambda X: pd.DataFrame(X).astype("Float64")])
@pytest.mark.parametrize("model", [FDROP(), FDROP(loss="log"), FDROPNetwork(epochs=5, random_state=0)])
def test_a_gap_is_a_deleted_feature_and_infinity_is_refused(model, form):
    X, y = with_gaps()
    gaps, zeros = form(X), form(np.nan_to_num(X))
    expected = model.fit(zeros, y).decision_function(zeros)
    assert np.array_equal(model.fit(gaps, y).decision_function(gaps), expected) and np.ptp(expected) > 1
    assert pd.DataFrame(gaps.toarray() if form is csr_array else gaps).isna().any(axis=None)  # the caller's are kept
    X[0, 0] = np.inf
    for call in (lambda: model.predict(form(X)), lambda: model.fit(form(X), y)):
        with pytest.raises(ValueError, match="infinity"):
            call()


def test_attacks_and_certificates_spend_nothing_on_a_gap():
    X, y = with_gaps()
    net = FDROPNetwork(epochs=5, random_state=0).fit(X, y)
    model = FDROP().fit(X, y)
    for call in (
        lambda X: net.attack(X, y, 2),
        lambda X: [net.certified_margins(X, y, 2, bound) for bound in ("interval", "linear", "exact")],
        lambda X: robust.delete_worst(model.coef_, X, 2 * y - 1, 2),
        lambda X: robust.objective(model.coef_, model.intercept_, X, y, 2, 1),
        lambda X: [robust.error_rates([model], X, y, [0, 1, 2], deletion) for deletion in ("worst", "random")],
    ):
        assert np.array_equal(call(X), call(np.nan_to_num(X)))


@pytest.mark.parametrize("classes", [2, 3])
@pytest.mark.parametrize("missing", [np.nan, 0])
@pytest.mark.parametrize(
    "model",
    [
        FDROP(K=0),
        make_pipeline(StandardScaler(), FDROP(K=0)),
        make_pipeline(SimpleImputer(strategy="median", add_indicator=True), StandardScaler(), LogisticRegression()),
    ],
)
def test_the_worst_error_on_a_table_with_gaps_is_that_of_trying_every_deletion(model, missing, classes):
    X, y = with_gaps(classes)
    expected = list(worst_errors(model.fit(X, y), X, y, missing))
    assert robust.error_rates([model], X, y, [0, 1, 2], missing=missing)[0] == approx(expected)
    assert expected[0] < expected[2]


@pytest.mark.parametrize("classes", [2, 3])
def test_a_category_is_deleted_as_one_cell(classes):
    X, y = mixed_frame(classes)
    before = X.copy()
    model = encoding(LogisticRegression()).fit(X, y)
    expected = list(worst_errors(model, X, y, np.nan))
    assert robust.error_rates([model], X, y, [0, 1, 2], missing=np.nan)[0] == approx(expected)
    assert expected[0] < expected[1] < expected[2] and X.equals(before)


class Watcher:
    classes_ = (0, 1)

    def predict(self, X):
        self.seen = X
        return np.zeros(len(X))


def test_random_deletion_opens_k_new_gaps_in_each_row_zeros_included():
    X, y = mixed_frame()
    watcher = Watcher()
    robust.error_rates([watcher], X, y, [2], "random", missing=np.nan)
    is_new = watcher.seen.isna() & X.notna()
    assert np.array_equal(is_new.sum(axis=1), np.minimum(X.notna().sum(axis=1), 2))
    assert is_new.any().all() and is_new["grade"][X["grade"] == 0].any()
    assert (watcher.seen.isna() | (watcher.seen.astype(object) == X.astype(object))).all(axis=None)


def test_an_imputing_model_gets_the_accuracy_that_it_really_has():
    X, y = load_breast_cancer(return_X_y=True)
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression()).fit(X[::2], y[::2])
    X, y = X[1::2], y[1::2]
    is_lost = np.random.default_rng(1).permuted(np.tile(np.arange(30) < 6, (len(y), 1)), axis=1)
    real = model.score(np.where(is_lost, np.nan, X), y)
    assert robust.deletion_scorer(6, "random", missing=np.nan)(model, X, y) == approx(real, abs=0.025)
    assert robust.deletion_scorer(6, "random", missing=0)(model, X, y) < real - 0.05


@pytest.mark.parametrize("deletion", ["worst", "random"])
@pytest.mark.parametrize(
    "model",
    [
        make_pipeline(SimpleImputer(), FDROP()),
        make_pipeline(StandardScaler(), FDROP()),
        make_pipeline(make_column_transformer((SimpleImputer(), [0]), remainder="passthrough"), FDROP()),
        make_pipeline(MaxAbsScaler(), make_pipeline("passthrough", StandardScaler(), FDROP())),
        GridSearchCV(make_pipeline(StandardScaler(), FDROP()), {}, cv=2),
    ],
)
def test_where_it_matters_what_a_deleted_cell_holds_the_caller_must_say(model, deletion):
    X, y = with_gaps()
    X = np.nan_to_num(X)
    split = robust.Split((X, y), (X, y), (X, y))
    for call in (
        lambda **how: robust.deletion_scorer(1, deletion, **how)(model.fit(X, y), X, y),
        lambda **how: robust.compare([split], {"it": [model]}, {deletion: [1]}, **how),
    ):
        with pytest.raises(InputError, match=r"missing=np\.nan"):
            call()
        assert call(missing=np.nan)


def test_a_search_over_a_frame_with_gaps_and_text_prepares_for_deletion():
    X, y = robust.label_copy(200, rng=0)
    frame = pd.DataFrame(X[:, 1:]).add_prefix("x").mask(X[:, 1:] > 2).assign(copy=np.where(y > 0, "yes", "no"))
    columns = make_column_transformer((OneHotEncoder(handle_unknown="ignore"), ["copy"]), remainder=SimpleImputer())
    scorer = robust.deletion_scorer(1, missing=np.nan)
    search = GridSearchCV(make_pipeline(columns, FDROP()), {"fdrop__K": [0, 1]}, scoring=scorer, cv=2).fit(frame, y)
    assert search.best_params_ == {"fdrop__K": 1} and np.isfinite(search.cv_results_["mean_test_score"]).all()


def test_what_cannot_be_measured_is_refused():
    X, y = with_gaps()
    neighbours = make_pipeline(KNNImputer(), LogisticRegression()).fit(X, y)
    frame, _ = mixed_frame()
    for model, table, missing, message in [
        (neighbours, X, np.nan, "deletion='random'"),
        (neighbours, X, -1, "0 or np.nan"),
        (neighbours, csr_array(X), np.nan, "dense array"),
        (encoding(FDROP()).fit(frame, y), frame, None, "missing=np.nan"),
    ]:
        with pytest.raises(InputError, match=message):
            robust.error_rates([model], table, y, [1], missing=missing)
