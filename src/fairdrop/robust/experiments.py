"""Compare classifiers under deletion: tune on validation data, report on test data, and repeat."""

import warnings
from collections.abc import Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats
from sklearn.base import clone
from sklearn.svm import LinearSVC
from threadpoolctl import threadpool_limits

from .._inputs import InputError, finite_array, whole_number
from ._sparse import Matrix
from .adversary import as_labels
from .dropout import DropoutSVM
from .fdrop import FDROP, CollapseWarning
from .network import FDROPNetwork
from .scoring import error_rates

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

    Explained in chapter 9, “Choosing K and C without the test set”.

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

    y = as_labels(y, np.shape(X)[0])
    asked = sum(
        whole_number(name, size, 1) for name, size in zip(Split._fields, (train, validation, test), strict=True)
    )
    if asked > len(y):
        raise InputError(f"train + validation + test is {asked}, but there are {len(y)} examples.")
    X_train, X_rest, y_train, y_rest = train_test_split(X, y, train_size=train, stratify=y, random_state=seed)
    X_validation, X_test, y_validation, y_test = train_test_split(
        X_rest, y_rest, train_size=validation, test_size=test, stratify=y_rest, random_state=seed
    )
    return Split((X_train, y_train), (X_validation, y_validation), (X_test, y_test))


def svm(C: float = 1.0) -> LinearSVC:
    """The baseline: the same problem as FDROP with K = 0, by scikit-learn's independent solver.

    Explained in chapter 7, “The classifier”.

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

    Used in chapter 9, “Choosing K and C without the test set”.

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

    Used in chapter 9, “Random deletion”.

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
    # LIBLINEAR has one random generator for the whole process, so only our own models are repeatable in threads.
    ours = [model for model in copies if isinstance(model, FDROP | DropoutSVM | FDROPNetwork)]
    with warnings.catch_warnings(action="ignore", category=CollapseWarning):
        for model in copies:
            if model not in ours:
                model.fit(X, y)
        has_network = any(isinstance(model, FDROPNetwork) for model in ours)  # whose BLAS threads would fight ours
        with threadpool_limits(1) if has_network else nullcontext(), ThreadPoolExecutor(2) as pool:
            list(pool.map(lambda model: model.fit(X, y), reversed(ours)))  # a grid's slowest usually come last
    return copies


def mean_interval(samples: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """Summarise repeats of an experiment.

    Derived in chapter 9, “Digits, properly”.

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
    samples = finite_array("samples", samples, np.shape(samples), "finite numbers")
    if samples.ndim == 0 or len(samples) < 2:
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
        """Text to print: the mean errors, and the paired difference `method` - `baseline` with its 95% interval.

        If your methods have other names than the defaults, the first is the baseline, and the last is compared with it.
        """
        names = list(self.errors)
        has_rival = len(names) > 1 or baseline == method
        if baseline == TUNED_SVM and baseline not in names:
            baseline = next((name for name in names if name != method), method)
        if method == TUNED_FDROP and method not in names:
            method = next((name for name in reversed(names) if name != baseline), names[0])
        if len(names) > 1 and (unknown := {baseline, method} - set(names)):
            raise InputError(f"There is no method {unknown.pop()!r}. Give one of: {', '.join(map(repr, names))}.")

        width = max(15, 2 + max(len(str(name)) for name in names))
        lines = ["deleted" + "".join(f"{name!s:>{width}}" for name in names)]
        for i, budget in enumerate(self.budgets):
            lines.append(f"{budget:7}" + "".join(f"{self.errors[name][:, i].mean():{width}.1%}" for name in names))
        if has_rival and {baseline, method} <= set(names):
            lines = [line + more for line, more in zip(lines, self._verdicts(baseline, method), strict=True)]
        return "\n".join(lines)

    def _verdicts(self, baseline: str, method: str) -> Iterator[str]:
        """The table's last column, from its heading down."""
        short = {name: str(name).partition(",")[0] for name in (baseline, method)}
        yield "   difference (points)"
        for difference, half in zip(*mean_interval(100 * (self.errors[method] - self.errors[baseline])), strict=True):
            leader = baseline if difference > 0 else method
            verdict = f"{leader if short[baseline] == short[method] else short[leader]} wins"
            yield f"   {difference:+5.1f} ± {half:3.1f}  {verdict if abs(difference) > half else 'no clear winner'}"


def compare(
    splits: Iterable[Split],
    methods: Mapping[str, Sequence[Any]],
    budgets: Mapping[str, Sequence[int]],
    balanced: bool = False,
    missing: float | None = None,
) -> dict[str, Curves]:
    """Tune each method, test it under deletion, and repeat on every split.

    For every budget, each method puts forward its candidate with the least validation error under that same
    deletion, and only that one meets the test data.

    Explained in chapter 9, “Digits, properly”.

    Parameters:
        splits: one `Split` for each repeat.
        methods: for each name, the unfitted models to choose among, as for `error_rates`. `candidates` makes a fair
            set.
        budgets: for "random", "worst" or both, the numbers of features to delete.
        balanced: whether to average the classes' error rates.
        missing: what a deleted cell holds, 0 or `np.nan`, as for `error_rates`.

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
    measure = partial(error_rates, balanced=balanced, missing=missing)
    for repeat, (train, validation, test) in enumerate(splits):
        for name, unfitted in methods.items():
            models = fit_all([unfitted] if hasattr(unfitted, "fit") else unfitted, *train)
            for kind, Ks in budgets.items():
                validation_errors = measure(models, *validation, Ks, kind, seed=2 * repeat)
                best = validation_errors.argmin(axis=0)
                chosen[kind][name].append([models[i] for i in best])
                # A model that wins at several budgets is attacked only once.
                winners, row_of_winner = np.unique(best, return_inverse=True)
                test_errors = measure([models[i] for i in winners], *test, Ks, kind, seed=2 * repeat + 1)
                errors[kind][name].append(test_errors[row_of_winner, np.arange(len(Ks))])
    return {
        kind: Curves(tuple(Ks), {name: np.array(runs) for name, runs in errors[kind].items()}, chosen[kind])
        for kind, Ks in budgets.items()
    }
