"""General charts: bars, lines, points, a heat map and ranked lists."""

import math
from collections.abc import Mapping, Sequence

import numpy as np
from numpy.typing import ArrayLike

from ._toolkit.colours import BASELINE, FAINT, OTHER, ColourKeys, series_colours
from ._toolkit.drawing import (
    Ranked,
    Series,
    draw_lines,
    draw_ranking,
    has_numbers,
    percent_ticks,
    plain_log_ticks,
    signed,
)
from ._toolkit.fixed_layout import Margins, fixed_chart
from .style import Chart, no_chart, styled


@styled
def lines(
    x: ArrayLike,
    series: Series,
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    bands: Series | None = None,
    log_x: bool = False,
    log_y: bool = False,
    percent: bool = False,
    colour_as: ColourKeys = None,
) -> Chart:
    """Draw a line for each series.

    Used in chapter 3, “A better ruler: the gender subspace”.

    Parameters:
        x: the positions along the horizontal axis.
        series: for each name, a value at each x.
        title, xlabel, ylabel: the figure's message, and the names of its axes.
        bands: for any of the names, the half-width of a shaded interval at each x.
        log_x, log_y: whether that axis is logarithmic.
        percent: whether to show the values as percentages.
        colour_as: for each series, the key of one of the course's colours, such as "SVM" or "FDROP", or None for a
            spare one. A series whose whole name is such a key has that colour anyway.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> errors = {"baseline": [0.1, 0.6], "mine": [0.2, 0.3]}
        >>> plots.lines([0, 10], errors, title="Mine lasts", xlabel="K", ylabel="error", colour_as=["SVM", None])
        Figure: Mine lasts. Line chart of error against K, for: baseline; mine.
    """
    if not has_numbers(series):
        return no_chart("values")
    chart = Chart(title, f"Line chart of {ylabel} against {xlabel}, for: {'; '.join(series)}.")
    ax = chart.add_subplot(xlabel=xlabel, ylabel=ylabel)
    draw_lines(ax, x, series, bands, log_x, colour_as)
    if log_y:
        ax.set_yscale("log")
        plain_log_ticks(ax.yaxis)
    if percent:
        percent_ticks(ax.yaxis)
    if len(series) > 1:
        ax.legend()
    return chart


@styled
def bars(
    names: Sequence[str],
    series: Series,
    *,
    title: str,
    xlabel: str,
    bands: Series | None = None,
    form: str = ".2f",
    colour_as: ColourKeys = None,
) -> Chart:
    """Draw a group of horizontal bars for each name.

    Used in chapter 1, “GloVe: the hybrid”.

    Parameters:
        names: the groups, from the top down.
        series: for each kind of bar, a value for each of `names`.
        title, xlabel: the figure's message, and what the values are.
        bands: for any kind of bar, the half-widths of its intervals.
        form: the format in which each value is written, such as ".1%".
        colour_as: as for `lines`.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.bars(["nurse", "captain"], {"lean": [0.3, -0.2]}, title="Jobs lean", xlabel="cosine")
        Figure: Jobs lean. Bar chart of cosine for nurse; captain.
    """
    if not has_numbers(series):
        return no_chart("values")
    height = 1.5 + len(names) * (0.1 + 0.22 * len(series))
    chart = Chart(title, f"Bar chart of {xlabel} for {'; '.join(names)}.", (9, max(height, 2.8)))
    ax = chart.add_subplot(xlabel=xlabel)
    thickness = 0.8 / len(series)
    for i, (name, colour) in enumerate(zip(series, series_colours(series, colour_as), strict=True)):
        values = np.asarray(series[name])
        errors = (bands or {}).get(name)
        rows = np.arange(len(names)) - 0.4 + (i + 0.5) * thickness
        drawn = ax.barh(rows, values, thickness, xerr=errors, color=colour, label=name, error_kw={"lw": 1.4})
        ax.bar_label(drawn, [signed(value, form) for value in values], padding=3, size=10)
    ax.set_yticks(range(len(names)), names)
    ax.set_ylim(len(names) - 0.5, -0.5)
    ax.axvline(0, color=BASELINE, linewidth=0.8)
    ax.margins(x=0.13)
    if form.endswith("%"):
        percent_ticks(ax.xaxis)
    if len(series) > 1:
        ax.legend(loc="upper left", bbox_to_anchor=(1, 1))
    return chart


@styled
def scatter(
    x: ArrayLike,
    y: ArrayLike,
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    names: Sequence[str] = (),
    line: tuple[float, float, str] | None = None,
) -> Chart:
    """Draw points, with names that don't overlap.

    Used in chapter 1, “Skip-gram is counting in disguise”.

    Parameters:
        x, y: the coordinates of the points.
        title, xlabel, ylabel: the figure's message, and the names of its axes.
        names: one for each point, or "" to leave it unnamed.
        line: the (slope, intercept, label) of a dashed line.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.scatter([90, 2], [0.3, -0.1], names=["nurse", ""], title="Two jobs", xlabel="women", ylabel="lean")
        Figure: Two jobs. Scatter plot of lean against women, with 2 points.
    """
    points = np.column_stack([np.asarray(x, dtype=float), np.asarray(y, dtype=float)])
    if not np.isfinite(points).all(axis=1).any():
        return no_chart("points")
    chart = Chart(title, f"Scatter plot of {ylabel} against {xlabel}, with {len(points):,} points.", (9, 5.2))
    ax = chart.add_subplot(xlabel=xlabel, ylabel=ylabel)
    named = [i for i, name in enumerate(names) if name]
    is_crowded = len(points) > 1000
    size = 5 if is_crowded else 22
    alpha = 0.3 if is_crowded else 0.7
    ax.scatter(points[:, 0], points[:, 1], s=size, alpha=alpha, color=FAINT if named else OTHER, linewidths=0)
    ax.scatter(points[named, 0], points[named, 1], s=30, color=OTHER)
    ax.margins(0.08)
    if line:
        slope, intercept, label = line
        middle = points[:, 0].mean()
        ax.axline((middle, slope * middle + intercept), slope=slope, color=BASELINE, ls="--", label=label)
        ax.legend(loc="upper left")
    chart.label(ax, points[named], [names[i] for i in named], backed=len(named) < len(points))
    return chart


@styled
def heatmap(
    table: ArrayLike,
    rows: Sequence[str],
    columns: Sequence[str],
    *,
    title: str,
    xlabel: str,
    ylabel: str,
    form: str = ".0f",
) -> Chart:
    """Draw a table of values from 0 up, darker where larger.

    Used in chapter 1, “Step 1: count”.

    Parameters:
        table: the values.
        rows, columns: their names.
        title, xlabel, ylabel: the figure's message, and what the columns and the rows are.
        form: the format in which each value is written.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.heatmap([[9, 1]], ["letter"], ["read", "drove"], title="Counts", xlabel="context", ylabel="word")
        Figure: Counts. Heat map with word as rows and context as columns.
    """
    table = np.asarray(table, dtype=float)
    if not np.isfinite(table).any():
        return no_chart("values")
    chart = Chart(title, f"Heat map with {ylabel} as rows and {xlabel} as columns.", (9, 1.6 + 0.42 * len(rows)))
    ax = chart.add_subplot(xlabel=xlabel, ylabel=ylabel)
    ax.imshow(table, cmap="Blues", vmin=0, aspect="auto")
    for (i, j), value in np.ndenumerate(table):
        ink = "white" if value > 0.55 * table.max() else "black"
        ax.text(j, i, f"{value:{form}}", ha="center", va="center", color=ink)
    ax.set_xticks(range(len(columns)), columns)
    ax.set_yticks(range(len(rows)), rows)
    return chart


@styled
def rankings(lists: Mapping[str, Ranked], *, title: str, xlabel: str = "cosine", reuse: Chart | None = None) -> Chart:
    """Draw ranked lists side by side.

    Used in chapter 4, “Did it work?”.

    Parameters:
        lists: for each heading, (name, value from 0 to 1) from the top down, as `Embedding.nearest` gives.
        title, xlabel: the figure's message, and what the values are.
        reuse: an earlier result of this function, which may be drawn over to save time.

    Returns:
        A `Chart`.

    Example:
        >>> from fairdrop import plots
        >>> plots.rankings({"cat": [("dog", 0.8), ("tax", 0.1)]}, title="Neighbours")
        Figure: Neighbours. cat: dog, tax.
    """
    if not any(lists.values()):
        return no_chart("words")
    alt = " ".join(f"{heading or 'In order'}: {', '.join(n for n, _ in ranked)}." for heading, ranked in lists.items())
    columns = 2 if len(lists) == 4 else min(len(lists), 3)
    rows = math.ceil(len(lists) / columns)
    longest = max(map(len, lists.values()))
    size = (9.6, 0.6 + rows * (0.95 + 0.25 * max(longest, 3)))
    if len(lists) == 1:
        chart = fixed_chart(title, alt, size, Margins(left=3.2, right=0.3), reuse=reuse)
        panels = chart.axes
    else:
        chart = Chart(title, alt, size)
        panels = chart.panels(columns, rows)
    for ax, (heading, ranked) in zip(panels, lists.items(), strict=False):
        draw_ranking(ax, ranked)
        ax.set(title=heading, xlabel=xlabel, xlim=(0, 1), xticks=[0, 0.5, 1])
        for row, (_, value) in enumerate(ranked):
            inside = {"ha": "right", "color": "white"} if value > 0.7 else {}
            ax.text(max(value, 0), row, f" {value:.2f} ", va="center", size=10, **inside)  # type: ignore[arg-type]
    for ax in panels[len(lists) :]:
        ax.remove()
    return chart
