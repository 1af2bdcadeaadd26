"""Compare classifiers under deletion: tune on validation data, report on test data, and repeat."""

import warnings
from collections.abc import Iterable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike
from scipy import stats
from sklearn.base import clone
from sklearn.svm import LinearSVC

from .._inputs import whole_number
from .adversary import Matrix, as_rows, as_signs, contributions, delete_random, example_of, ranks
from .dropout import DropoutSVM
from .fdrop import FDROP, CollapseWarning


class Split(NamedTuple):
    """Three disjoint (X, y)."""

    train: tuple[Matrix, np.ndarray]
    validation: tuple[Matrix, np.ndarray]
    test: tuple[Matrix, np.ndarray]


def split(X: Matrix, y: ArrayLike, train: int, validation: int, test: int, seed: int = 0) -> Split:
    """Draw three disjoint random samples of these sizes, each with the class shares of `y`."""
    from sklearn.model_selection import train_test_split

    if (asked := train + validation + test) > len(np.ravel(y)):
        raise ValueError(f"train + validation + test is {asked}, but there are {len(np.ravel(y))} examples.")
    X1, X, y1, y = train_test_split(X, np.ravel(y), train_size=train, stratify=y, random_state=seed)
    X2, X3, y2, y3 = train_test_split(X, y, train_size=validation, test_size=test, stratify=y, random_state=seed)
    return Split((X1, y1), (X2, y2), (X3, np.asarray(y3)))


def svm(C: float = 1.0) -> LinearSVC:
    """scikit-learn's SVM with hinge loss: the same problem as FDROP with K = 0, by an independent solver."""
    return LinearSVC(C=C, loss="hinge", max_iter=200_000, random_state=0)


def candidates(Ks: Sequence[int], Cs: Sequence[float]) -> dict[str, list[Any]]:
    """An untuned SVM, FDROP for each K and C, and equally many SVMs over a ten times wider range of C."""
    fdrops = [FDROP(K=K, C=C) for K in Ks for C in Cs]
    svms = [svm(float(C)) for C in np.geomspace(min(Cs) / 10, max(Cs) * 10, len(fdrops))]
    return {"SVM, C = 1": [svm(1.0)], "SVM, tuned": svms, "FDROP, tuned": fdrops}


def error_rates(
    models: Sequence[Any],
    X: Matrix,
    y: ArrayLike,
    budgets: Sequence[int],
    deletion: str = "worst",
    balanced: bool = False,
    seed: int = 0,
) -> np.ndarray:
    """The error of each fitted linear model (rows) when each budget (columns) of features is deleted.

    "random" shows every model the same damaged data; "worst" attacks each model's own weights. `balanced`
    averages the two classes' error rates.
    """
    rows = as_rows(X)
    signs, budgets = as_signs(y, rows.shape[0]), [whole_number("K", K) for K in budgets]
    if any(list(model.classes_) != [-1, 1] for model in models):
        raise ValueError("Fit the models on the labels -1 and +1.")
    W = np.array([model.coef_[0] for model in models])
    if deletion == "random":
        scores = np.array([(delete_random(rows, K, seed) @ W.T).T for K in budgets]).swapaxes(0, 1)
    elif deletion == "worst":
        scores, example = np.empty((len(W), len(budgets), len(signs))), example_of(rows)
        for w, score in zip(W, scores, strict=True):
            helps = contributions(w, rows, signs)
            place = np.where(helps > 0, ranks(rows, helps), np.inf)  # one sort serves every budget
            score[:] = [signs * np.bincount(example, helps * (place >= K), len(signs)) for K in budgets]
    else:
        raise ValueError(f"deletion must be 'random' or 'worst'; got {deletion!r}.")
    scores += np.array([np.ravel(model.intercept_) for model in models])[:, None]
    weights = 1 / np.where(signs > 0, np.sum(signs > 0), np.sum(signs < 0)) if balanced else None
    return np.average((scores > 0) != (signs > 0), axis=2, weights=weights)


def mean_interval(samples: ArrayLike) -> tuple[np.ndarray, np.ndarray]:
    """The mean over the first axis, and the half-width of its 95% interval by Student's t."""
    samples = np.asarray(samples, dtype=float)
    if len(samples) < 2:
        raise ValueError("An interval needs at least two repeats.")
    return samples.mean(axis=0), stats.t.ppf(0.975, len(samples) - 1) * stats.sem(samples, axis=0)


@dataclass(frozen=True, eq=False)
class Curves:
    """For each method: test `errors[name][repeat, budget]`, and the model `chosen[name][repeat][budget]`."""

    budgets: tuple[int, ...]
    errors: dict[str, np.ndarray]
    chosen: dict[str, list[list[Any]]]

    def table(self, baseline: str = "SVM, tuned", method: str = "FDROP, tuned") -> str:
        """Mean errors, and the paired difference of `method` from `baseline` with its 95% interval."""
        difference, half = mean_interval(100 * (self.errors[method] - self.errors[baseline]))
        lines = ["deleted" + "".join(f"{name:>15}" for name in self.errors) + "   difference (points)"]
        for i, budget in enumerate(self.budgets):
            means = "".join(f"{errors[:, i].mean():15.1%}" for errors in self.errors.values())
            verdict = f"{(baseline if difference[i] > 0 else method).partition(',')[0]} wins"
            verdict = verdict if abs(difference[i]) > half[i] else "no clear winner"
            lines.append(f"{budget:7}{means}   {difference[i]:+5.1f} ± {half[i]:3.1f}  {verdict}")
        return "\n".join(lines)


def fit_all(models: Iterable[Any], X: Matrix, y: ArrayLike) -> list[Any]:
    """Fitted copies of `models`. A collapse is not reported: in a grid, it is a candidate that loses."""
    copies = [clone(model) for model in models]
    with warnings.catch_warnings(action="ignore", category=CollapseWarning), ThreadPoolExecutor(2) as pool:
        # LIBLINEAR has one random generator for the whole process, so only our solver is repeatable in threads.
        run = pool.map if all(isinstance(model, FDROP | DropoutSVM) for model in copies) else map
        return list(run(lambda model: model.fit(X, y), copies))


def compare(
    splits: Iterable[Split],
    methods: Mapping[str, Sequence[Any]],
    budgets: Mapping[str, Sequence[int]],
    balanced: bool = False,
) -> dict[str, Curves]:
    """Error curves for each kind of deletion in `budgets`, such as {"random": [0, 50], "worst": [0, 5]}.

    Each split is a repeat. For every budget, each method puts forward its candidate with the least validation
    error under that same deletion, and only that one meets the test data.
    """
    errors: dict[str, dict[str, list]] = {kind: {name: [] for name in methods} for kind in budgets}
    chosen: dict[str, dict[str, list]] = {kind: {name: [] for name in methods} for kind in budgets}
    for repeat, (train, validation, test) in enumerate(splits):
        for name, unfitted in methods.items():
            models = fit_all(unfitted, *train)
            for kind, Ks in budgets.items():
                best = error_rates(models, *validation, Ks, kind, balanced, seed=2 * repeat).argmin(axis=0)
                winners, slot = np.unique(best, return_inverse=True)
                tested = error_rates([models[i] for i in winners], *test, Ks, kind, balanced, 2 * repeat + 1)
                errors[kind][name].append(tested[slot, np.arange(len(Ks))])
                chosen[kind][name].append([models[i] for i in best])
    return {
        kind: Curves(tuple(Ks), {name: np.array(runs) for name, runs in errors[kind].items()}, chosen[kind])
        for kind, Ks in budgets.items()
    }
