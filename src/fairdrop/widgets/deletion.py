"""Widgets for the chapters on FDROP. Labels are -1 and +1, and images have 784 pixels."""

import functools

import numpy as np
from numpy.typing import ArrayLike

from .. import plots, robust
from ..notes import note
from ..plots.deletion import budget_match, digit_attack, highest_water, share_held, spreading
from ._toolkit.controls import choice_slider, float_slider, slider
from .explorer import Explorer, redrawing


def delete_pixels(w: np.ndarray, b: float, X: np.ndarray, y: np.ndarray) -> Explorer:
    """Let the adversary delete K pixels of one image, against a model that stays fixed.

    Used in chapter 7, “Attack a digit”.

    Parameters:
        w, b: the model's 784 weights, and its intercept.
        X, y: images and their labels, -1 or +1. The first 50 are offered.

    Returns:
        An `Explorer`, whose `values` are "K" and "image".

    Example:
        >>> from fairdrop import robust, widgets
        >>> X, y = robust.digit_pair(4, 9)
        >>> svm = robust.svm(C=0.1).fit(X[:100], y[:100])
        >>> widgets.delete_pixels(svm.coef_[0], svm.intercept_[0], X[100:], y[100:]).values
        {'K': 5, 'image': 0}
    """
    most = 40
    plot = redrawing(digit_attack)

    def draw(K: int, image: int) -> plots.Chart:
        return plot(w, b, X[image], y[image], K, most)

    return Explorer(draw, K=slider("K, pixels deleted", 5, 0, most), image=slider("image", 0, 0, min(len(X), 50) - 1))


def water_line(t: ArrayLike) -> Explorer:
    """Move the water line z and the budget K; see the upper bound on the damage that z gives.

    Used in chapter 8, “Step 2: turn the maximum into a minimum”.

    Parameters:
        t: one example's contributions.

    Returns:
        An `Explorer`, whose `values` are "z" and "K".

    Example:
        >>> from fairdrop import widgets
        >>> widgets.water_line([3, 1, 0.5, -2]).values
        {'z': 2.0, 'K': 3}
    """
    top = highest_water(t)
    plot = redrawing(plots.water_line)
    return Explorer(
        lambda z, K: plot(t, K, z),
        z=float_slider("z, water line", top / 2, 0, top, top / 40),
        K=slider("K", 3, 0, np.size(t)),
    )


def refit(X: np.ndarray, y: np.ndarray) -> Explorer:
    """Train FDROP again for each K and C, and compare its weights with the SVM's.

    Used in chapter 8, “Watch the weights spread”.

    Parameters:
        X, y: images of two digits, and their labels. About a hundred keep the slider quick.

    Returns:
        An `Explorer`, whose `values` are "K" and "C".

    Example:
        >>> from fairdrop import robust, widgets
        >>> X, y = robust.digit_pair(4, 9)
        >>> widgets.refit(X[:100], y[:100]).values
        {'K': 10, 'C': 0.1}
    """
    plot = redrawing(spreading)

    @functools.cache
    def svm(C: float) -> np.ndarray:
        return robust.FDROP(K=0, C=C).fit(X, y).coef_[0]

    def draw(K: int, C: float) -> plots.Chart:
        w = robust.FDROP(K=K, C=C).fit(X, y).coef_[0]
        ours, baseline = (share_held(weights, 50)[-1] for weights in (w, svm(C)))  # which no rescaling changes
        outcome = f"FDROP's 50 largest weights hold {ours:.0%} of ‖w‖², and the SVM's hold {baseline:.0%}"
        return plot(svm(C), w, title=f"K = {K}: {outcome if w.any() else 'FDROP gives up, and w = 0'}")

    return Explorer(
        draw, K=slider("K, training budget", 10, 0, 60), C=choice_slider("C", 0.1, [0.01, 0.03, 0.1, 0.3, 1])
    )


def train_against_test(split: robust.Split, svms: list, C: float = 0.1) -> Explorer:
    """Train FDROP for one worst-case budget, and test it at another.

    Used in chapter 9, “Training K against test K”.

    Parameters:
        split: images of two digits, from `robust.split`.
        svms: models fitted on `split.train`. At each budget, the best on `split.validation` is the baseline.
        C: FDROP's weight on the losses.

    Returns:
        An `Explorer`, whose `values` are "train_K" and "test_K".

    Example:
        >>> from fairdrop import robust, widgets
        >>> split = robust.split(*robust.digit_pair(4, 9), 100, 100, 200)
        >>> widgets.train_against_test(split, [robust.svm(C=0.1).fit(*split.train)]).values
        {'train_K': 10, 'test_K': 10}
    """
    budgets = list(range(21))
    plot = redrawing(budget_match)
    best = robust.error_rates(svms, *split.validation, budgets).argmin(axis=0)
    baseline = robust.error_rates(svms, *split.test, budgets)[best, budgets]

    @functools.cache
    def fdrop(K: int) -> tuple[np.ndarray, bool]:
        model = robust.fit_all([robust.FDROP(K=K, C=C)], *split.train)[0]
        return robust.error_rates([model], *split.test, budgets)[0], model.coef_.any()

    def draw(train_K: int, test_K: int) -> plots.Chart:
        errors, has_weights = fdrop(train_K)
        if not has_weights:
            note(f"With a training K of {train_K}, no weights beat w = 0. Try a smaller one.")
        title = f"Trained for {train_K}, tested at {test_K}: FDROP {errors[test_K]:.1%}, SVM {baseline[test_K]:.1%}"
        curves = {"SVM, tuned for each test K": baseline, f"FDROP, training K = {train_K}": errors}
        return plot(budgets, curves, test_K, title=title)

    return Explorer(draw, train_K=slider("training K", 10, 0, 60), test_K=slider("test K", 10, 0, 20))
