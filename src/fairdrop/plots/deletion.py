"""Pictures of the deletion game: margins, digits, weights and error curves."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from numpy.typing import ArrayLike

from ..robust import Curves, delete_worst, mean_interval
from ._toolkit.colours import BASELINE, DELETED, DIVERGING, FAINT, FIRST, OTHER, SECOND, ColourKeys, series_colours
from ._toolkit.drawing import Series, draw_lines, percent_ticks, signed
from ._toolkit.fixed_layout import Margins, fixed_chart
from .style import Chart, styled


@styled
def game(X: np.ndarray, y: np.ndarray, models: Mapping[str, tuple[ArrayLike, float]], *, title: str) -> Chart:
    """Draw each model's boundary, and where the worst single deletion sends each point.

    Used in chapter 7, “The two players”.

    Parameters:
        X, y: examples with two features, and their labels, -1 or +1.
        models: (w, b), by the title of its panel.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> import numpy as np
        >>> from fairdrop import plots
        >>> X = np.array([[3.0, 1.0], [-1.0, -1.0]])
        >>> plots.game(X, np.array([1, -1]), {"mine": ([1, 1], 0)}, title="Both survive")
        Figure: Both survive. Points in a plane slide onto an axis when a feature is deleted.
    """
    chart = Chart(title, "Points in a plane slide onto an axis when a feature is deleted.", (10, 5.4))
    grid = np.array([X.min() - 0.5, X.max() + 0.5])
    for ax, (name, (w, b)) in zip(chart.panels(len(models), sharey=True), models.items(), strict=True):
        w = np.asarray(w)
        moved = delete_worst(w, X, y, 1)
        scores = w[0] * grid + w[1] * grid[:, None] + b
        ax.contourf(grid, grid, scores, [-1e9, 0, 1e9], colors=[SECOND, FIRST], alpha=0.1)
        ax.contour(grid, grid, scores, [-1, 0, 1], colors=BASELINE, linestyles=[":", "-", ":"], linewidths=1.3)
        for start, end in zip(X, moved, strict=True):
            ax.plot(*np.transpose([start, end]), color=FAINT, linewidth=0.7, zorder=1)
        for label, colour, marker in ((1, FIRST, "o"), (-1, SECOND, "s")):
            ax.scatter(*X[y == label].T, color=colour, marker=marker, label=f"y = {signed(label, '+')}")
        wrong = (moved @ w + b > 0) != (y > 0)
        ax.scatter(
            moved[~wrong, 0],
            moved[~wrong, 1],
            s=16,
            facecolors="white",
            edgecolors=BASELINE,
            label="after deletion: right",
        )
        ax.scatter(
            moved[wrong, 0], moved[wrong, 1], color=DELETED, marker="x", s=60, zorder=4, label="after deletion: wrong"
        )
        heading = f"{name}: w = ({w[0]:.2f}, {w[1]:.2f})\n{wrong.sum()} of {len(y)} wrong after deletion"
        ax.set(title=heading, xlabel="feature 1", aspect="equal")
    chart.axes[0].set_ylabel("feature 2")
    chart.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return chart


def draw_digit(ax: Axes, image: np.ndarray, damaged: np.ndarray) -> None:
    """The image in grey, and in red the pixels that `damaged` lacks."""
    rgb = np.repeat(1 - 0.65 * image[:, None], 3, axis=1)
    rgb[(image != 0) & (damaged == 0)] = to_rgb(DELETED)
    ax.imshow(rgb.reshape(28, 28, 3), interpolation="nearest")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


def draw_weights(ax: Axes, w: np.ndarray, reach: float) -> None:
    ax.imshow(np.reshape(w, (28, 28)), cmap=DIVERGING, vmin=-reach, vmax=reach, interpolation="nearest")
    ax.set(xticks=[], yticks=[])
    ax.spines[:].set_visible(False)


@styled
def deleted_digits(images: np.ndarray, damaged: Mapping[str, np.ndarray], *, title: str) -> Chart:
    """Draw rows of digits, with the deleted pixels in red.

    Used in chapter 7, “Attack a digit”.

    Parameters:
        images: a few rows of 784 pixels.
        damaged: copies of `images` after a deletion, by the label of their row.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> plots.deleted_digits(X[:8], {"K = 50": robust.delete_random(X[:8], 50)}, title="Still legible")
        Figure: Still legible. Digits with deleted pixels in red. Rows: K = 50.
    """
    alt = f"Digits with deleted pixels in red. Rows: {'; '.join(damaged)}."
    chart = Chart(title, alt, (10, 0.6 + 8.6 / len(images) * len(damaged)))
    panels = np.reshape(np.array(chart.panels(len(images), len(damaged))), (len(damaged), -1))
    for row, (name, copies) in zip(panels, damaged.items(), strict=True):
        for ax, image, copy in zip(row, images, copies, strict=True):
            draw_digit(ax, image, copy)
        row[0].set_ylabel(name, rotation=0, ha="right", va="center")
    return chart


@styled
def weight_maps(weights: Series, *, title: str, legend: str, per_row: int = 5) -> Chart:
    """Draw weights as images, each divided by its own largest value.

    Used in chapter 7, “The classifier”.

    Parameters:
        weights: vectors of 784 values, by the title of their image.
        title, legend: the figure's message, and what the colours mean.
        per_row: the most images in a row.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> plots.weight_maps({"9 minus 4": y @ X}, title="Where they differ", legend="ink")
        Figure: Where they differ. Images of ink, for: 9 minus 4.
    """
    columns = min(len(weights), per_row)
    rows = math.ceil(len(weights) / per_row)
    alt = f"Images of {legend}, for: {'; '.join(weights)}."
    chart = Chart(title, alt, (10, 0.7 + rows * (0.45 + min(3.2, 8.4 / columns))))
    panels = chart.panels(columns, rows)
    for ax, (name, w) in zip(panels, weights.items(), strict=False):
        draw_weights(ax, np.asarray(w) / (np.abs(w).max() or 1), 1)
        ax.set_title(name)
    chart.colorbar(
        panels[0].images[0], ax=panels, shrink=0.8, label=f"{legend}\n(1: the image's largest)", ticks=[-1, 0, 1]
    )
    return chart


@styled
def digit_attack(
    w: np.ndarray, b: float, image: np.ndarray, label: int, K: int, most: int, *, reuse: Chart | None = None
) -> Chart:
    """One digit after its worst `K` deletions, and its margin for every budget up to `most`."""
    t = label * w * image
    largest_first = np.sort(np.maximum(t, 0))[::-1]
    damages = np.append(0, np.cumsum(largest_first[:most]))
    margins = t.sum() + label * b - damages
    margin = signed(margins[K], ".2f")
    outcome = "still right" if margins[K] > 0 else "wrong"
    title = f"With {K} of {np.count_nonzero(image)} ink pixels deleted, the margin is {margin}: {outcome}"
    alt = "A digit with deleted pixels in red, and its margin falling with K."
    chart = fixed_chart(title, alt, (9, 3.9), Margins(left=0.2), 2, reuse=reuse, width_ratios=[1, 1.6])
    left, right = chart.axes
    draw_digit(left, image, delete_worst(w, image[None], [label], K)[0])
    left.set_xlabel("red: deleted")
    right.plot(margins, color=BASELINE)
    right.axhline(0, color=FAINT, linewidth=1)
    right.plot(K, margins[K], "o", color=DELETED, markersize=10)
    right.set(xlabel="pixels deleted, K", ylabel="margin (below 0: wrong)")
    return chart


def highest_water(t: ArrayLike) -> float:
    """A round level above every contribution. Lines up to it are drawn on the same axes."""
    return float(np.ceil(max(np.max(t), 0) + 0.1))


@styled
def water_line(t: ArrayLike, K: int, z: float, *, reuse: Chart | None = None) -> Chart:
    """Draw contributions under a water line, and the cost K z + Σ (t - z)₊ of every such line.

    Used in chapter 8, “Step 2: turn the maximum into a minimum”.

    Parameters:
        t: one example's contributions.
        K: the adversary's budget.
        z: the height of the line, 0 or more.
        reuse: an earlier result of this function, which may be drawn over to save time.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.water_line([3, 1, -2], K=1, z=2)
        Figure: K z + Σ v = 1 × 2.00 + 1.00 = 3.00, and the worst deletion takes 3.00. ...
    """
    t = np.sort(np.asarray(t, dtype=float))[::-1]
    places = np.arange(1, len(t) + 1)
    levels = np.linspace(0, 1.03 * max(highest_water(t), z), 300)
    damage = np.maximum(t, 0)[:K].sum()
    above = np.maximum(t - z, 0)
    cost = K * z + above.sum()
    title = f"K z + Σ v = {K} × {z:.2f} + {above.sum():.2f} = {cost:.2f}, and the worst deletion takes {damage:.2f}"
    alt = "Bars of contributions stick out of water; the cost is a convex curve in z."
    chart = fixed_chart(title, alt, (9.6, 4), Margins(), 2, reuse=reuse, width_ratios=[1.3, 1])
    left, right = chart.axes
    left.bar(places, t - above, color=FAINT)
    left.bar(places, above, bottom=z, color=DELETED, label="v: the part above z")
    left.axhspan(0, z, color=OTHER, alpha=0.15)
    left.axhline(z, color=OTHER, label="z: the water line")
    left.set(xlabel="feature, largest first", ylabel="contribution t", xticks=places)
    left.set_ylim(min(t[-1] - 0.1, -0.3 * levels[-1]), levels[-1])
    left.legend(loc="lower left")
    right.plot(levels, K * levels + np.maximum(t - levels[:, None], 0).sum(axis=1), color=OTHER)
    right.axhline(damage, color=BASELINE, linestyle="--", linewidth=1.3, label="the worst deletion")
    right.plot(z, cost, "o", color=DELETED, markersize=10)
    right.set(xlabel="water line z", ylabel="cost K z + Σ v")
    right.legend(loc="upper center")
    return chart


@styled
def weight_bars(weights: Series, *, title: str, xlabel: str, colour_as: ColourKeys = None) -> Chart:
    """Draw the weights of a few features, with the models side by side.

    Used in chapter 8, “Does it solve the original problem?”.

    Parameters:
        weights: each model's, by its name.
        title, xlabel: the figure's message, and what the features are.
        colour_as: as for `lines`.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.weight_bars({"SVM": [1, 0], "FDROP": [0.6, 0.6]}, title="A reserve", xlabel="feature")
        Figure: A reserve. Bars of weight against feature, for: SVM; FDROP.
    """
    chart = Chart(title, f"Bars of weight against {xlabel}, for: {'; '.join(weights)}.", (9, 3.8))
    ax = chart.add_subplot(xlabel=xlabel, ylabel="weight")
    width = 0.8 / len(weights)
    for i, (name, colour) in enumerate(zip(weights, series_colours(weights, colour_as), strict=True)):
        features = np.arange(np.size(weights[name]))
        ax.bar(features - 0.4 + (i + 0.5) * width, weights[name], width, color=colour, label=name)
        ax.set_xticks(features)
    ax.axhline(0, color=BASELINE, linewidth=0.8)
    ax.legend()
    return chart


def share_held(w: np.ndarray, most: int) -> np.ndarray:
    """The share of ‖w‖² that the largest 1, 2, ..., `most` weights hold."""
    return np.cumsum(np.sort(w**2)[::-1])[:most] / (w @ w or 1)


@styled
def spreading(svm: np.ndarray, fdrop: np.ndarray, *, title: str, reuse: Chart | None = None) -> Chart:
    """The two models' weights as images, and how much of ‖w‖² their largest weights hold."""
    alt = "Weight images of the SVM and FDROP, and their cumulative squared weight."
    margins = Margins(left=0.1, top=0.7, between=0.28)
    chart = fixed_chart(title, alt, (10, 3.8), margins, 3, reuse=reuse, width_ratios=[1, 1, 1.3])
    left, middle, right = chart.axes
    for ax, name, w in ((left, "SVM", svm), (middle, "FDROP", fdrop)):
        draw_weights(ax, w, np.abs([svm, fdrop]).max())
        ax.set(title=name, xlabel=f"largest |w|: {np.abs(w).max():.3f}")
    draw_lines(right, np.arange(1, 201), {"SVM": share_held(svm, 200), "FDROP": share_held(fdrop, 200)})
    right.set(xlabel="number of largest weights", ylabel="their share of ‖w‖²", ylim=(0, 1))
    right.legend(loc="lower right")
    return chart


def _draw_repeats(ax: Axes, x: ArrayLike, runs: Series, log_x: bool = False, colour_as: ColourKeys = None) -> None:
    means = {}
    half_widths = {}
    for name, values in runs.items():
        means[name], half_widths[name] = mean_interval(values)
    draw_lines(ax, x, means, half_widths, log_x, colour_as)
    percent_ticks(ax.yaxis)


@styled
def error_curves(
    results: Mapping[str, Curves], *, title: str, what: str, ylabel: str = "test error", colour_as: ColourKeys = None
) -> Chart:
    """Draw a panel for each kind of deletion: every method's mean error, with its 95% interval over the repeats.

    Used in chapter 9, “Digits, properly”.

    Parameters:
        results: from `robust.compare`.
        title, what, ylabel: the figure's message, what was deleted (such as "pixels"), and what the error is.
        colour_as: as for `lines`.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, robust
        >>> splits = [robust.split(*robust.digit_pair(), 50, 50, 100, seed) for seed in range(3)]
        >>> results = robust.compare(splits, {"SVM": [robust.svm()]}, {"worst": [0, 5]})
        >>> plots.error_curves(results, title="Errors soar", what="pixels")
        Figure: Errors soar. Curves of test error against pixels deleted, for worst deletion.
    """
    alt = f"Curves of {ylabel} against {what} deleted, for {' and '.join(results)} deletion."
    chart = Chart(title, alt, (10, 4.6))
    for ax, (kind, curves) in zip(chart.panels(len(results)), results.items(), strict=True):
        _draw_repeats(ax, curves.budgets, curves.errors, colour_as=colour_as)
        ax.set(title=f"{kind} deletion", xlabel=f"{what} deleted", ylabel=ylabel, ylim=(0, None))
    chart.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return chart


@styled
def repeated_curves(
    x: ArrayLike,
    panels: Mapping[str, Series],
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    log_x: bool = False,
    colour_as: ColourKeys = None,
) -> Chart:
    """Draw the mean and 95% interval of curves that were measured several times.

    Used in chapter 10, “Let the adversary choose the features”.

    Parameters:
        x: the positions along the horizontal axis.
        panels: for each panel's title, its named series. Each holds shares, with a row for each repeat.
        title, xlabel, ylabel, log_x, colour_as: as for `lines`.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> runs = {"mine": [[0.70, 0.90], [0.72, 0.91], [0.69, 0.88]]}
        >>> plots.repeated_curves([5, 50], {"spam": runs}, title="More helps", xlabel="words", ylabel="accuracy")
        Figure: More helps. Curves of accuracy against words, for: spam.
    """
    named = [name or "; ".join(runs) for name, runs in panels.items()]
    chart = Chart(title, f"Curves of {ylabel} against {xlabel}, for: {'; '.join(named)}.", (10, 4.6))
    for ax, (name, runs) in zip(chart.panels(len(panels), sharey=True), panels.items(), strict=True):
        _draw_repeats(ax, x, runs, log_x, colour_as)
        ax.set(title=name, xlabel=xlabel)
    chart.axes[0].set_ylabel(ylabel)
    chart.legend(*ax.get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return chart


@styled
def chosen_pixels(image: np.ndarray, chosen: Series, *, title: str) -> Chart:
    """Mark chosen pixels on a digit.

    Used in chapter 10, “Let the adversary choose the features”.

    Parameters:
        image: 784 pixels, for the background.
        chosen: lists of pixel numbers, by the title of their panel.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, robust
        >>> X, y = robust.digit_pair(4, 9)
        >>> plots.chosen_pixels(X[0], {"centre": [405, 406]}, title="Two pixels")
        Figure: Two pixels. Pixels marked on a digit, for: centre.
    """
    chart = Chart(title, f"Pixels marked on a digit, for: {'; '.join(chosen)}.", (10, 3.9))
    for ax, (name, pixels) in zip(chart.panels(len(chosen)), chosen.items(), strict=True):
        draw_digit(ax, image, image)
        rows, columns = np.divmod(np.asarray(pixels), 28)
        ax.scatter(columns, rows, marker="s", s=42, color=OTHER)
        ax.set_title(f"{name}: {len(rows)} pixels")
    return chart


@styled
def budget_match(budgets: Sequence[int], errors: Series, at: int, *, title: str, reuse: Chart | None = None) -> Chart:
    """The SVM's and then FDROP's error curve, on axes that stay fixed, with a line at the test budget `at`."""
    alt = f"Test error against pixels deleted, for: {'; '.join(errors)}."
    chart = fixed_chart(title, alt, (9, 4.4), Margins(), reuse=reuse)
    (ax,) = chart.axes
    ax.set(xlabel="test K: pixels deleted from each test image", ylabel="test error", ylim=(0, 1))
    draw_lines(ax, budgets, errors, colour_as=["SVM", "FDROP"])
    ax.axhline(0.5, color=FAINT, linewidth=1.3, label="guessing")
    ax.axvline(at, color=DELETED, linewidth=1.3, linestyle="--")
    percent_ticks(ax.yaxis)
    ax.legend(loc="upper left")
    return chart
