"""Compare classifiers under deletion: tune on validation data, report on test data, and repeat."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from scipy import stats
from sklearn.base import clone
from sklearn.svm import LinearSVC

from .._inputs import InputError, whole_number
from ._sparse import Matrix, as_rows, example_of, ranks
from .adversary import as_signs, contributions, delete_random
from .dropout import DropoutSVM
from .fdrop import FDROP, CollapseWarning

# The keys of `candidates`.
UNTUNED_SVM = "SVM, C = 1"
TUNED_SVM = "SVM, tuned"
TUNED_FDROP = "FDROP, tuned"


class Split(NamedTuple):
    """What `split` returns: three (X, y) that share no example.

    Attributes:
        train: to fit models on.
        validation: to choose among them.
        test: to measure the one chosen.
    """

    train: tuple[Matrix, np.ndarray]
    validation: tuple[Matrix, np.ndarray]
    test: tuple[Matrix, np.ndarray]


def split(X: Matrix, y: ArrayLike, train: int, validation: int, test: int, seed: int = 0) -> Split:
    """Deal the rows at random into training, validation and test sets, each with the class shares of `y`.

    Parameters:
        X, y: the examples and their labels.
        train, validation, test: how many rows each set gets. Any others are left out.
        seed: another seed gives another deal.

    Returns:
        A `Split`, each of whose parts is an (X, y).

    Example:
        >>> from fairdrop import robust
        >>> parts = robust.split(*robust.digit_pair(4, 9), train=100, validation=300, test=600)
        >>> X_test, y_test = parts.test
        >>> X_test.shape
        (600, 784)
    """
    from sklearn.model_selection import train_test_split

    y = np.ravel(y)
    asked = train + validation + test
    if asked > len(y):
        raise InputError(f"train + validation + test is {asked}, but there are {len(y)} examples.")
    X_train, X_rest, y_train, y_rest = train_test_split(X, y, train_size=train, stratify=y, random_state=seed)
    X_validation, X_test, y_validation, y_test = train_test_split(
        X_rest, y_rest, train_size=validation, test_size=test, stratify=y_rest, random_state=seed
    )
    return Split((X_train, y_train), (X_validation, y_validation), (X_test, y_test))


def svm(C: float = 1.0) -> LinearSVC:
    """The baseline: the same problem as FDROP with K = 0, by scikit-learn's independent solver.

    Parameters:
        C: the weight of the losses.

    Returns:
        An unfitted `LinearSVC` with the hinge loss.

    Example:
        >>> from fairdrop import robust
        >>> robust.svm(C=10).fit([[1, 1], [-1, -1]], [1, -1]).coef_.round(2)
        array([[0.5, 0.5]])
    """
    return LinearSVC(C=C, loss="hinge", max_iter=200_000, random_state=0)


def candidates(Ks: Sequence[int], Cs: Sequence[float]) -> dict[str, list[Any]]:
    """Set up a fair contest for `compare`, in which the SVM gets as many tries as FDROP.

    Parameters:
        Ks, Cs: FDROP is tried with every K and C. The SVM's range of C reaches ten times further each way.

    Returns:
        The unfitted models of each method.

    Example:
        >>> from fairdrop import robust
        >>> methods = robust.candidates(Ks=[1, 5], Cs=[0.01, 0.1, 1])
        >>> {name: len(models) for name, models in methods.items()}
        {'SVM, C = 1': 1, 'SVM, tuned': 6, 'FDROP, tuned': 6}
    """
    fdrops = [FDROP(K=K, C=C) for K in Ks for C in Cs]
    svms = [svm(float(C)) for C in np.geomspace(min(Cs) / 10, max(Cs) * 10, len(fdrops))]
    return {UNTUNED_SVM: [svm(1.0)], TUNED_SVM: svms, TUNED_FDROP: fdrops}


def fit_all(models: Iterable[Any], X: Matrix, y: ArrayLike) -> list[Any]:
    """Fit a copy of each model. A collapse is not reported: in a grid, it is a candidate that loses.

    Parameters:
        models: scikit-learn estimators, which are left unfitted.
        X, y: the training data.

    Returns:
        The fitted copies, in order.

    Example:
        >>> from fairdrop import robust
        >>> grid = [robust.FDROP(K=K, C=10) for K in (0, 1, 2)]
        >>> for model in robust.fit_all(grid, [[1, 1], [-1, -1]], [1, -1]):
        ...     print(model.K, model.coef_.round(1))
        0 [[0.5 0.5]]
        1 [[1. 1.]]
        2 [[0. 0.]]
    """
    copies = [clone(model) for model in models]
    # LIBLINEAR has one random generator for the whole process, so only our solver is repeatable in threads.
    in_threads = all(isinstance(model, FDROP | DropoutSVM) for model in copies)
    with warnings.catch_warnings(action="ignore", category=CollapseWarning), ThreadPoolExecutor(2) as pool:
        for_each = pool.map if in_threads else map
        return list(for_each(lambda model: model.fit(X, y), copies))


def _attacked_scores(w: np.ndarray, rows: sp.csr_array, signs: np.ndarray, budgets: list[int]) -> list[np.ndarray]:
    """w·x for each example after its worst deletion, for each budget. One sort serves them all."""
    t = contributions(w, rows, signs)
    turn = np.where(t > 0, ranks(rows, t), np.inf)  # how many entries are deleted before this one
    example = example_of(rows)
    return [signs * np.bincount(example, t * (turn >= K), len(signs)) for K in budgets]


def error_rates(
    models: Sequence[Any],
    X: Matrix,
    y: ArrayLike,
    budgets: Sequence[int],
    deletion: str = "worst",
    balanced: bool = False,
    seed: int = 0,
) -> np.ndarray:
    """Measure how each model's error grows as features are deleted.

    Parameters:
        models: linear models, fitted on the labels -1 and +1.
        X, y: the examples to test on.
        budgets: the numbers of features to delete.
        deletion: "worst" attacks each model's own weights. "random" shows every model the same damaged data.
        balanced: whether to average the two classes' error rates, so that a rare class counts as much.
        seed: for random deletion.

    Returns:
        The share of wrong predictions, with a row for each model and a column for each budget.

    Example:
        >>> from fairdrop import robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> models = robust.fit_all([robust.svm(C=0.1), robust.FDROP(K=10, C=0.1)], X[:100], y[:100])
        >>> robust.error_rates(models, X[100:], y[100:], budgets=[0, 10]).round(1)
        array([[0.1, 0.7],
               [0.1, 0.4]])
    """
    rows = as_rows(X)
    signs = as_signs(y, rows.shape[0])
    budgets = [whole_number("K", K) for K in budgets]
    if any(list(model.classes_) != [-1, 1] for model in models):
        raise InputError("Fit the models on the labels -1 and +1.")
    W = np.array([model.coef_[0] for model in models])
    b = np.array([np.ravel(model.intercept_) for model in models])
    if deletion == "random":
        scores = np.stack([(delete_random(rows, K, seed) @ W.T).T for K in budgets], axis=1)
    elif deletion == "worst":
        scores = np.array([_attacked_scores(w, rows, signs, budgets) for w in W])
    else:
        raise InputError(f"deletion must be 'random' or 'worst'; got {deletion!r}.")
    wrong = (scores + b[:, None] > 0) != (signs > 0)  # [model, budget, example]
    class_sizes = np.where(signs > 0, np.sum(signs > 0), np.sum(signs < 0))
    return np.average(wrong, axis=2, weights=1 / class_sizes if balanced else None)


def mean_interval(samples: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Summarise repeats of an experiment.

    Parameters:
        samples: a result, or a row of results, for each of two or more repeats.

    Returns:
        The mean over the repeats, and the half-width of its 95% interval by Student's t.

    Example:
        >>> from fairdrop import robust
        >>> mean, half = robust.mean_interval([9, 10, 11])
        >>> print(f"{mean} ± {half:.1f}")
        10.0 ± 2.5
    """
    samples = np.asarray(samples, dtype=float)
    if len(samples) < 2:
        raise InputError("An interval needs at least two repeats.")
    half_width = stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples, axis=0)
    return samples.mean(axis=0), half_width


@dataclass(frozen=True, eq=False)
class Curves:
    """What `compare` found for one kind of deletion.

    Attributes:
        budgets: the numbers of features deleted.
        errors: for each method's name, its test errors, with a row for each repeat and a column for each budget.
        chosen: for each method's name, the fitted models that gave those errors, as `[repeat][budget]`.
    """

    budgets: tuple[int, ...]
    errors: dict[str, np.ndarray]
    chosen: dict[str, list[list[Any]]]

    def table(self, baseline: str = TUNED_SVM, method: str = TUNED_FDROP) -> str:
        """Text to print: the mean errors, and the paired difference `method` - `baseline` with its 95% interval."""
        differences, half_widths = mean_interval(100 * (self.errors[method] - self.errors[baseline]))
        lines = ["deleted" + "".join(f"{name:>15}" for name in self.errors) + "   difference (points)"]
        for i, budget in enumerate(self.budgets):
            means = "".join(f"{errors[:, i].mean():15.1%}" for errors in self.errors.values())
            leader = baseline if differences[i] > 0 else method
            is_clear = abs(differences[i]) > half_widths[i]
            verdict = f"{leader.partition(',')[0]} wins" if is_clear else "no clear winner"
            lines.append(f"{budget:7}{means}   {differences[i]:+5.1f} ± {half_widths[i]:3.1f}  {verdict}")
        return "\n".join(lines)


def compare(
    splits: Iterable[Split],
    methods: Mapping[str, Sequence[Any]],
    budgets: Mapping[str, Sequence[int]],
    balanced: bool = False,
) -> dict[str, Curves]:
    """Tune each method, test it under deletion, and repeat on every split.

    For every budget, each method puts forward its candidate with the least validation error under that same
    deletion, and only that one meets the test data.

    Parameters:
        splits: one `Split` for each repeat, with the labels -1 and +1.
        methods: for each name, the unfitted linear models to choose among. `candidates` makes a fair set.
        budgets: for "random", "worst" or both, the numbers of features to delete.
        balanced: whether to average the two classes' error rates.

    Returns:
        The `Curves` of each kind of deletion. Print their `table()`, or give them all to `plots.error_curves`.

    Example:
        >>> from fairdrop import robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> splits = [robust.split(X, y, 100, 200, 400, seed) for seed in range(3)]
        >>> methods = robust.candidates(Ks=[3, 10], Cs=[0.03, 0.3])
        >>> curves = robust.compare(splits, methods, {"worst": [0, 10]})["worst"]
        >>> curves.errors["FDROP, tuned"].shape  # three repeats, two budgets
        (3, 2)
        >>> curves.errors["FDROP, tuned"][:, 1] < curves.errors["SVM, tuned"][:, 1]
        array([ True,  True,  True])
    """
    errors: dict[str, dict[str, list]] = {kind: {name: [] for name in methods} for kind in budgets}
    chosen: dict[str, dict[str, list]] = {kind: {name: [] for name in methods} for kind in budgets}
    for repeat, (train, validation, test) in enumerate(splits):
        for name, unfitted in methods.items():
            models = fit_all(unfitted, *train)
            for kind, Ks in budgets.items():
                validation_errors = error_rates(models, *validation, Ks, kind, balanced, seed=2 * repeat)
                best = validation_errors.argmin(axis=0)
                chosen[kind][name].append([models[i] for i in best])
                # A model that wins at several budgets is attacked only once.
                winners, row_of_winner = np.unique(best, return_inverse=True)
                test_errors = error_rates([models[i] for i in winners], *test, Ks, kind, balanced, seed=2 * repeat + 1)
                errors[kind][name].append(test_errors[row_of_winner, np.arange(len(Ks))])
    return {
        kind: Curves(tuple(Ks), {name: np.array(runs) for name, runs in errors[kind].items()}, chosen[kind])
        for kind, Ks in budgets.items()
    }
