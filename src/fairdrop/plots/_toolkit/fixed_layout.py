"""Figures for sliders. Their axes hold still, and can be drawn on again, which is faster than making new ones."""

from typing import Any, NamedTuple

from matplotlib.axes import Axes

from ..style import Chart


class Margins(NamedTuple):
    """Fixed margins, in inches. Working them out from the labels would move the axes, and double the time."""

    left: float = 0.85
    right: float = 0.2
    top: float = 0.5
    bottom: float = 0.6
    between: float = 0.25  # as a share of a panel's width


def _wipe(ax: Axes) -> None:
    """Take out the data, and keep the frame and the ticks, which are slow to build. `ax.clear()` drops those too."""
    for artist in (*ax.lines, *ax.patches, *ax.collections, *ax.images, *ax.texts):
        artist.remove()
    ax.containers.clear()
    ax.relim()
    ax.set_autoscale_on(True)


def fixed_chart(
    title: str,
    alt: str,
    size: tuple[float, float],
    margins: Margins,
    columns: int = 1,
    *,
    reuse: Chart | None,
    **options: Any,
) -> Chart:
    """A chart with a row of empty panels: `reuse`, wiped, if that has this same layout, and otherwise a new one."""
    layout = (size, margins, columns, options)
    if reuse is not None and reuse._fixed_layout == layout:
        reuse.describe(title, alt)
        for ax in reuse.axes:
            _wipe(ax)
        return reuse
    chart = Chart(title, alt, size, fit_labels=False)
    chart._fixed_layout = layout
    width, height = size
    chart.subplots_adjust(
        left=margins.left / width,
        right=1 - margins.right / width,
        bottom=margins.bottom / height,
        top=1 - margins.top / height,
        wspace=margins.between,
    )
    chart.panels(columns, **options)
    return chart
