"""FDROPNetwork: its bounds against brute force, its gradients against finite differences."""

import itertools
import tracemalloc
from types import SimpleNamespace

import numpy as np
import pandas as pd
import pytest
from pytest import approx
from scipy.sparse import csr_array
from sklearn.datasets import load_breast_cancer
from sklearn.utils.estimator_checks import parametrize_with_checks

from fairdrop import InputError
from fairdrop.robust import CollapseWarning, FDROPNetwork, NotConvergedWarning, _network_bounds
from fairdrop.robust._network_bounds import exact_margin
from fairdrop.robust._network_training import Network, loss_and_gradient
from fairdrop_course import checks


def problem(seed):
    rng = np.random.default_rng(seed)
    d, units = rng.integers(2, 8, 2)
    X = rng.standard_normal((12, d)) * (rng.random((12, d)) < 0.8)
    net = Network(*(rng.standard_normal(shape) for shape in [(units, d), units, units, ()]))
    return net, X, np.resize([1.0, -1.0], 12), int(rng.integers(0, d + 2))


def test_the_certificate_is_under_brute_force_which_is_under_the_attack():
    is_loose = []
    for net, X, y, K in map(problem, range(40)):
        model = with_weights(net, X, y)
        truth = brute_force(model, X, y, K)
        floor = model.certified_margins(X, y, K)
        damaged = model.attack(X, y, K)
        ceiling = y * model.decision_function(damaged)
        assert np.all(floor <= truth + 1e-12) and np.all(truth <= ceiling + 1e-12)
        is_loose.append([np.any(floor < truth - 1e-6), np.any(truth < ceiling - 1e-6)])
        for x, label, low, attacked in zip(X, y, floor, damaged, strict=True):
            assert low == approx(checks.load("certified_margin").stand_in(net, x, label, K))
            assert np.array_equal(attacked, checks.load("greedy_attack").stand_in(net, x, label, K))
    assert np.any(is_loose, axis=0).all()


def with_weights(net, X, y):
    model = FDROPNetwork(epochs=1).fit(X, y)
    model.network_ = tuple(net)
    return model


def brute_force(model, X, y, K):
    masks = [mask for mask in itertools.product([0, 1], repeat=X.shape[1]) if mask.count(0) <= K]
    return np.min([y * model.decision_function(X * mask) for mask in masks], axis=0)


@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")
@pytest.mark.parametrize(("inputs", "outputs"), [(1, 1), (1e-7, 1), (1e6, 1e-3)])
def test_the_linear_bound_is_under_brute_force_and_the_exact_one_equals_it(inputs, outputs):
    is_higher = []
    for net, X, y, K in map(problem, range(25)):
        net.v[0] *= K % 2  # a unit with no say
        net = Network(inputs * net.W, inputs * net.b, outputs * net.v, inputs * outputs * net.c)
        model = with_weights(net, X, y)
        interval, linear, exact = (model.certified_margins(X, y, K, bound) for bound in ("interval", "linear", "exact"))
        truth = brute_force(model, X, y, K)
        rounding = 1e-12 * inputs * outputs
        assert np.all(linear <= truth + rounding) and np.all(exact <= truth + rounding)
        assert exact == approx(truth, abs=1e-5 * inputs * outputs)
        theirs = [checks.load("linear_bound").stand_in(net, x, label, K) for x, label in zip(X, y, strict=True)]
        assert linear == approx(theirs, abs=rounding)
        is_higher.append([np.any(a > b + 1e6 * rounding) for a, b in [(linear, interval), (interval, linear)]])
    assert np.any(is_higher, axis=0).all()


@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")
@pytest.mark.parametrize(("seed", "tail"), [(21, 4), (0, 2), (1, 4), (2, 8)])
def test_the_exact_bound_is_never_above_brute_force_on_features_with_heavy_tails(seed, tail):
    rng = np.random.default_rng(seed)
    Z = rng.normal(size=(110, 7))
    y = np.where(Z @ rng.normal(size=7) > 0, 1, -1)
    X = np.exp(tail * rng.normal(size=Z.shape)) * np.sign(Z)
    model = FDROPNetwork(K=0, random_state=seed).fit(X[:80], y[:80])
    X, y = X[80:], y[80:]
    W, b, v, c = model.network_
    size = (np.abs(X) @ np.abs(W).T + np.abs(b)) @ np.abs(v) + abs(c)
    for K in (1, 2, 4):
        shortfall = (brute_force(model, X, y, K) - model.certified_margins(X, y, K, "exact")) / size
        assert shortfall.min() > -1e-15 and shortfall.max() < 1e-12


@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")
def test_wherever_the_search_is_stopped_its_bound_is_under_the_truth(monkeypatch):
    rng = np.random.default_rng(0)
    net = Network(*(rng.standard_normal(shape) for shape in [(12, 9), 12, 12, ()]))
    X, y = rng.standard_normal((2, 9)), np.array([1.0, -1.0])
    truth = brute_force(with_weights(net, X, y), X, y, 4)[0]
    clock = itertools.count()  # a second passes at each look
    monkeypatch.setattr(_network_bounds, "time", SimpleNamespace(perf_counter=lambda: next(clock)))
    bounds, are_exact = zip(*(exact_margin(net, X[0], 1, 4, seconds) for seconds in (1, 2, 4, 8, 1000)), strict=True)
    assert bounds[0] < bounds[3] <= bounds[4] <= truth and bounds[4] == approx(truth)
    assert are_exact[-1] and not are_exact[0]


@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")
def test_out_of_time_the_exact_bound_is_still_a_lower_bound_and_says_so():
    net, X, y, _ = problem(2)
    model = with_weights(net, X, y)
    truth = brute_force(model, X, y, 2)
    with pytest.warns(NotConvergedWarning, match="lower bounds"):
        margins = model.certified_margins(csr_array(X), y, 2, "exact", time_limit=1e-9)
    assert np.all(margins <= truth + 1e-12) and np.any(margins < truth - 1e-3)
    for x, label, worst in zip(X, y, truth, strict=True):  # and if the time runs out inside the solver
        assert exact_margin(net, x, label, 2, seconds=1e-9)[0] <= worst + 1e-12
    for arguments in [{"bound": "tight"}, {"bound": "exact", "time_limit": -1}]:
        with pytest.raises(InputError):
            model.certified_margins(X, y, 2, **arguments)


@pytest.mark.parametrize("adversary", ["bound", "attack"])
@pytest.mark.parametrize("seed", range(8))
def test_the_gradient_matches_finite_differences(seed, adversary):
    net, X, y, K = problem(seed)
    _, gradient = loss_and_gradient(net, X, y, K, adversary, 0.1)
    for part, slopes in zip(net, gradient, strict=True):
        for place in np.ndindex(part.shape):
            losses = []
            for step in (1e-6, -2e-6, 1e-6):
                part[place] += step
                losses.append(loss_and_gradient(net, X, y, K, adversary, 0.1)[0])
            assert np.asarray(slopes)[place] == approx((losses[0] - losses[1]) / 2e-6, abs=1e-6)


@pytest.mark.filterwarnings("ignore::fairdrop.robust.CollapseWarning")  # its labels are random
@parametrize_with_checks([FDROPNetwork(K=0, epochs=5), FDROPNetwork(epochs=5)])
def test_it_is_a_scikit_learn_classifier(estimator, check):
    check(estimator)


def test_frames_sparse_rows_and_any_labels_give_one_model():
    _, X, y, _ = problem(0)
    names = np.where(y > 0, "yes", "no")
    expected = FDROPNetwork(random_state=0).fit(X, y).certified_margins(X, y, 1)
    for table in (csr_array(X), pd.DataFrame(X).add_prefix("x")):
        model = FDROPNetwork(random_state=0).fit(table, pd.Series(names))
        assert model.certified_margins(table, names, 1) == approx(expected)
    for labels, K, message in [(y, 1, "fitted on"), (names[:3], 1, "12 rows"), (names, -1, "K must")]:
        with pytest.raises(InputError, match=message):
            model.certified_margins(table, labels, K)


@pytest.mark.parametrize("setting", [{"K": 1.5}, {"hidden": 0}, {"adversary": "worst"}, {"epochs": 0}])
def test_a_bad_setting_is_named_and_leaves_the_model_unfitted(setting):
    model = FDROPNetwork(**setting)
    with pytest.raises(InputError, match=next(iter(setting))):
        model.fit(*problem(0)[1:3])
    assert not hasattr(model, "classes_")


def test_a_tables_units_do_not_matter():
    X, y = load_breast_cancer(return_X_y=True)
    scaled = X / X.max(axis=0)
    raw_net, scaled_net = (FDROPNetwork(random_state=0).fit(table, y) for table in (X, scaled))
    assert raw_net.score(X, y) > 0.9
    assert raw_net.certified_margins(X, y, 1) == approx(scaled_net.certified_margins(scaled, y, 1), abs=1e-3)


def test_a_network_that_gives_one_label_says_so():
    with pytest.warns(CollapseWarning, match="smaller K"):
        FDROPNetwork(K=30, random_state=0).fit(*load_breast_cancer(return_X_y=True))


def test_wide_sparse_rows_are_never_made_dense():
    y = np.resize([0, 1], 300)
    columns = np.column_stack([10 + y, 20 + y, 1000 + 3000 * np.arange(300)])
    X = csr_array((np.ones(900), columns.ravel(), 3 * np.arange(301)), (300, 2**20))
    tracemalloc.start()
    net = FDROPNetwork(hidden=4, epochs=5, random_state=0).fit(X, y)
    margins = net.certified_margins(X, y, 1)
    damaged = net.attack(X, y, 1)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 200e6 and margins.min() > 0  # one dense batch would take 537 MB
    assert damaged.shape == X.shape and damaged.nnz == 600 and (damaged.multiply(X) != damaged).nnz == 0
