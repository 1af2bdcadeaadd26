"""Ticks, numbers, lines and bars, as several figures draw them."""

from collections.abc import Mapping, Sequence

import numpy as np
from matplotlib.axes import Axes
from matplotlib.axis import Axis
from matplotlib.ticker import FuncFormatter, MaxNLocator, NullFormatter
from numpy.typing import ArrayLike

from .colours import OTHER, ColourKeys, series_colours, side_colours

Series = Mapping[str, ArrayLike]
Ranked = Sequence[tuple[str, float]]
_MARKERS = "osD^vP"


def plain_log_ticks(axis: Axis) -> None:
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{value / 1000:g}k" if value >= 1000 else f"{value:g}"))
    axis.set_minor_formatter(NullFormatter())


def percent_ticks(axis: Axis) -> None:
    axis.set_major_locator(MaxNLocator("auto", steps=[1, 2, 5, 10]))
    axis.set_major_formatter(FuncFormatter(lambda value, _: f"{round(100 * value, 6) + 0:g}%"))


def signed(value: float, form: str) -> str:
    """A number as the ticks show it: with a true minus sign, and none before a zero."""
    text = f"{value:{form}}"
    return text.replace("-", "−" if text.strip("-0.%") else "")


def shorten(word: str, most: int = 26) -> str:
    return word if len(word) <= most else word[: most - 1] + "…"


def has_numbers(series: Series) -> bool:
    return any(np.isfinite(np.asarray(values, dtype=float)).any() for values in series.values())


def draw_lines(
    ax: Axes,
    x: ArrayLike,
    series: Series,
    bands: Series | None = None,
    log_x: bool = False,
    colour_as: ColourKeys = None,
) -> None:
    """`bands` holds the half-width of the interval of any series that has one."""
    x = np.asarray(x)
    for i, (name, colour) in enumerate(zip(series, series_colours(series, colour_as), strict=True)):
        y = np.asarray(series[name])
        marker = _MARKERS[i % len(_MARKERS)] if len(x) <= 16 else None
        ax.plot(x, y, color=colour, marker=marker, markersize=5.5, label=name)
        if bands and name in bands:
            ax.fill_between(x, y - bands[name], y + bands[name], color=colour, alpha=0.2, linewidth=0)
    if log_x:
        ax.set_xscale("log")
        plain_log_ticks(ax.xaxis)
        if x.max() < 100 * x.min():
            ax.set_xticks(x)
    elif x.dtype.kind == "i":
        ax.xaxis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10]))
    ax.grid(True, axis="y")


def draw_ranking(ax: Axes, ranked: Ranked, sides: bool = False) -> None:
    """Named bars from the top down; with `sides`, coloured by sign."""
    values = np.array([value for _, value in ranked])
    ax.barh(range(len(ranked)), values, color=side_colours(values) if sides else OTHER)
    ax.set_yticks(range(len(ranked)), [shorten(name, 34) for name, _ in ranked])
    ax.set_ylim(max(len(ranked), 1) - 0.4, -0.6)
    ax.tick_params(axis="y", length=0)
