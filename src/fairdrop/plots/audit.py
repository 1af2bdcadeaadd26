"""Pictures of what debiasing leaves behind."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes
from matplotlib.patches import Patch
from numpy.typing import ArrayLike

from ..words import Score, Scorecard, audit
from ._toolkit.colours import BASELINE, DELETED, FAINT, FIRST, SECOND, series_colours, side_colours
from ._toolkit.drawing import draw_ranking, signed
from .style import Chart, no_chart, styled


class _Panel(NamedTuple):
    """How one measure of a scorecard is shown."""

    title: str
    form: str = ".2f"
    limits: tuple[float, float] | None = (0, 1)  # None: as wide as the scores need
    ticks: tuple[float, ...] | None = (0, 0.5, 1)


_PANELS = {
    audit.DIRECT_BIAS: _Panel("direct bias", ".3f", limits=None, ticks=None),
    audit.WEAT: _Panel("WEAT effect size", limits=(-2, 2), ticks=None),
    audit.CLUSTERING: _Panel("clustering"),
    audit.LINEAR_PROBE: _Panel("linear probe"),
    audit.RBF_PROBE: _Panel("non-linear probe"),
    audit.SIMILARITY: _Panel("word similarity ↑"),
    audit.ANALOGIES: _Panel("analogy accuracy ↑"),
}


def _draw_measure(ax: Axes, panel: _Panel, scores: Mapping[str, Score], unbiased: float | None) -> None:
    for row, (score, colour) in enumerate(zip(scores.values(), series_colours(scores), strict=True)):
        ax.plot([score.low, score.high], [row, row], color=colour)
        ax.plot(score.value, row, "o", color=colour, markersize=7, clip_on=False)
        figure = "none" if np.isnan(score.value) else signed(score.value, panel.form)
        ax.text(1.09, row, figure, transform=ax.get_yaxis_transform(), va="center", size=10)
    if unbiased is not None:
        ax.axvline(unbiased, color=DELETED, linestyle="--", linewidth=1.2)
    if panel.limits:
        ax.set_xlim(panel.limits)
    else:
        ax.set_xlim(left=min(0, ax.get_xlim()[0]))
        ax.locator_params(axis="x", nbins=2, steps=[1, 2, 5, 10])
    if panel.ticks:
        ax.set_xticks(panel.ticks)
    ax.set_title(panel.title)
    ax.grid(True, axis="y")


@styled
def scorecard(card: Scorecard, *, title: str) -> Chart:
    """Draw a panel for each measure and a row for each embedding, with 95% intervals.

    Used in chapter 6, “One scorecard”.

    Parameters:
        card: from `words.scorecard`.
        title: the figure's message.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots, words
        >>> bias = {"original": words.Score(0.08, 0.07, 0.09, used=320, skipped=0)}
        >>> plots.scorecard(words.Scorecard({"direct bias": bias}, {"direct bias": 0}), title="Jobs lean")
        Figure: Jobs lean. direct bias: original 0.08.
    """
    names = list(map(audit.row_name, next(iter(card.scores.values()))))
    alt = " ".join(
        f"{measure}: {', '.join(f'{audit.row_name(name)} {score.value:.2f}' for name, score in row.items())}."
        for measure, row in card.scores.items()
    )
    rows = max(2, len(card.scores) // 4 + 1)  # the last panel holds the key
    chart = Chart(title, alt, (11, 1.0 + rows * (0.75 + 0.27 * len(names))))
    panels = chart.panels(4, rows, sharey=True)
    for ax, (measure, scores) in zip(panels, card.scores.items(), strict=False):
        _draw_measure(ax, _PANELS.get(measure, _Panel(measure)), scores, card.unbiased.get(measure))
    panels[0].set_yticks(range(len(names)), names)
    panels[0].set_ylim(len(names) - 0.5, -0.5)
    for ax in panels[len(card.scores) :]:
        ax.set_axis_off()
    key = "dashed: chance\n↑ usefulness: higher is better\nbars: 95% intervals"
    panels[-1].text(0, 0.5, key, transform=panels[-1].transAxes, va="center", size=10, linespacing=1.7)
    return chart


@styled
def permutations(differences: ArrayLike, observed: float, *, title: str, xlabel: str) -> Chart:
    """Draw the histogram of a permutation test.

    Used in chapter 6, “Could the gap be luck?”.

    Parameters:
        differences: the statistic of every split.
        observed: that of the real split. Those at least as large are red.
        title, xlabel: the figure's message, and what the statistic is.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.permutations([2, 1, 1, -1, -1, -2], observed=2, title="p = 1 / 6", xlabel="gap")
        Figure: p = 1 / 6. Histogram of gap over 6 splits.
    """
    differences = np.asarray(differences)
    if not np.isfinite(differences).any():
        return no_chart("splits")
    chart = Chart(title, f"Histogram of {xlabel} over {len(differences):,} splits.", (9, 3.8))
    ax = chart.add_subplot(xlabel=xlabel, ylabel="number of splits")
    threshold = observed - 1e-9  # the real split counts, despite rounding
    is_extreme = differences >= threshold
    # One edge falls on the threshold, so that no bar has both colours.
    width = np.ptp(differences) / 50 or 1
    first = np.floor((differences.min() - observed) / width)
    last = np.ceil((differences.max() - observed) / width)
    edges = threshold + width * np.arange(first - 1, last + 2)
    parts = [differences[~is_extreme], differences[is_extreme]]
    ax.hist(parts, edges.tolist(), stacked=True, color=[FAINT, DELETED], label=["smaller", "at least as large"])
    ax.axvline(observed, color=BASELINE, label="the real split")
    ax.legend(loc="upper left")
    return chart


@styled
def clusters_and_neighbours(
    points: np.ndarray,
    in_first_group: np.ndarray,
    ends: Sequence[str],
    word: str,
    near: Sequence[tuple[str, float]],
    *,
    title: str,
) -> Chart:
    """Words in a plane, coloured by the side they once leaned to, and the old leans of one word's neighbours."""
    alt = f"Two groups of points, and the neighbours of {word}: {', '.join(name for name, _ in near)}."
    chart = Chart(title, alt, (10, 4.6))
    left, right = chart.panels(2, width_ratios=[1.3, 1])
    left.scatter(points[:, 0], points[:, 1], s=10, color=side_colours(in_first_group), linewidths=0)
    left.set(xlabel="first principal component", ylabel="second principal component", xticks=[], yticks=[])
    draw_ranking(right, near, sides=True)
    right.set(title=f"now nearest to {word}", xlabel="their lean in the original", xlim=(-0.45, 0.45))
    key = [Patch(color=colour, label=f"leaned to {end}") for colour, end in zip((FIRST, SECOND), ends, strict=True)]
    chart.legend(handles=key, loc="outside lower center", ncols=2)
    return chart


@styled
def clouds(stages: Mapping[str, ArrayLike], y: ArrayLike, *, title: str) -> Chart:
    """Draw two classes of points in the plane, and their means, at each stage of a change.

    Used in chapter 6, “Make the means equal: LEACE”.

    Parameters:
        stages: for each panel's heading, the points as an (n, 2) array.
        y: each point's class, +1 or -1.
        title: the figure's message.

    Returns:
        A `Chart`, whose panels share one scale.

    Example:
        >>> from fairdrop import plots
        >>> plots.clouds({"before": [[1, 0], [-1, 0]], "after": [[0, 0], [0, 0]]}, [1, -1], title="They meet")
        Figure: They meet. Two classes of points, and their means, in panels: before; after.
    """
    alt = f"Two classes of points, and their means, in panels: {'; '.join(stages)}."
    chart = Chart(title, alt, (10, 3.7))
    panels = chart.panels(len(stages), sharex=True, sharey=True)
    for ax, (heading, points) in zip(panels, stages.items(), strict=True):
        for label, colour, size in [(1, FIRST, 15), (-1, SECOND, 9)]:  # both means show when they coincide
            members = np.asarray(points)[np.asarray(y) == label]
            name = f"class {signed(label, '+d')}"
            ax.plot(*members.T, ".", color=colour, alpha=0.55, markeredgewidth=0, markersize=8, label=name)
            mean = members.mean(axis=0)
            ax.plot(*mean, "D", color=colour, markeredgecolor="black", markersize=size, zorder=3, label="its mean")
        ax.set(title=heading, xlabel="coordinate 0", aspect="equal")
    panels[0].set_ylabel("coordinate 1")
    chart.legend(*panels[0].get_legend_handles_labels(), loc="outside lower center", ncols=4)
    return chart
