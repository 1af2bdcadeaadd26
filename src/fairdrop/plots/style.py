"""One look for every figure, and a figure that shows itself in a notebook without pyplot."""

import base64
import functools
import io
import warnings
from collections.abc import Callable, Sequence
from typing import Any, ParamSpec

import matplotlib as mpl
import numpy as np
from matplotlib import font_manager
from matplotlib.axes import Axes
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.figure import Figure
from PIL import Image

from ..notes import note
from ._toolkit.labels import Labels, place_labels
from .phrases import translate_labels, translated

_OTHER_SCRIPTS = (
    "Noto Sans CJK JP",
    "Noto Sans JP",
    "IPAexGothic",
    "IPAGothic",
    "Hiragino Sans",
    "Yu Gothic",
    "Microsoft YaHei",
    "Malgun Gothic",
    "Arial Unicode MS",
    "Nirmala UI",
    "Noto Sans Devanagari",
    "Noto Sans Thai",
)
_INSTALLED = set(font_manager.get_font_names())
_STYLE: dict[Any, Any] = {
    "font.family": ["DejaVu Sans", *(name for name in _OTHER_SCRIPTS if name in _INSTALLED)],
    "font.size": 11.5,
    "axes.titlesize": 12,
    "axes.titley": 1.0,  # spares measuring every tick to place a title
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "figure.autolayout": False,
    "figure.constrained_layout.use": False,
    "figure.titlesize": 13.5,
    "figure.titleweight": "bold",
    "figure.constrained_layout.h_pad": 0.07,
    "figure.constrained_layout.w_pad": 0.07,
    "grid.color": "#E6E6E6",
    "legend.edgecolor": "none",
    "legend.framealpha": 0.85,  # grid lines would run through the words
    "lines.linewidth": 2.2,
    "text.hinting": "none",  # hinting takes a fifth of a redraw
    "text.parse_math": False,  # a typed $ is a dollar sign
}


class Chart(Figure):
    """A matplotlib figure that shows itself as a cell's last line. Every plot function returns one.

    Parameters:
        title: the figure's message.
        alt: a description for readers who can't see it.
        size: its width and height, in inches.
        fit_labels: whether to work out the margins from the labels.

    Example:
        >>> from fairdrop import plots
        >>> chart = plots.Chart("Squares grow", "A rising curve.")
        >>> _ = chart.add_subplot().plot([1, 4, 9])
        >>> chart
        Figure: Squares grow. A rising curve.
    """

    _fixed_layout: tuple | None = None  # set by `fixed_chart`

    def __init__(self, title: str, alt: str, size: tuple[float, float] = (9, 4.4), fit_labels: bool = True) -> None:
        super().__init__(figsize=size, dpi=96, layout="constrained" if fit_labels else None)
        FigureCanvasAgg(self)
        self.describe(title, alt)

    def describe(self, title: str, alt: str) -> None:
        """Set the title and the `alt` text."""
        title = translated(title)
        heading = self.suptitle(title, wrap=False)
        heading.set_wrap(heading.get_window_extent().width > self.bbox.width)  # wrapping is slow even if all fits
        self.alt = f"{title.rstrip('.')}. {translated(alt)}".replace("\n", ", ")
        self._to_label: list[Labels] = []

    def panels(self, columns: int, rows: int = 1, **options: Any) -> list[Axes]:
        """Add a grid of axes, and return them row by row. `options` go to `subplots`."""
        return list(self.subplots(rows, columns, squeeze=False, **options).ravel())

    def label(self, ax: Axes, points: np.ndarray, names: Sequence[str], backed: bool = False) -> None:
        """Name these points, once the layout is known. `backed` names stand on white, to be read over other points."""
        self._to_label.append(Labels(ax, np.asarray(points), list(map(translated, names)), backed))

    def _finish(self) -> None:
        translate_labels(self)
        engine = self.get_layout_engine()
        if engine is not None:
            engine.execute(self)
            self.set_layout_engine("none")
        for labels in self._to_label:
            labels.ax.autoscale_view()  # matplotlib would leave this until drawing
            labels.ax.apply_aspect()
            place_labels(labels)

    def png(self) -> bytes:
        """The picture, as the contents of a PNG file."""
        file = io.BytesIO()
        with mpl.rc_context(_STYLE), warnings.catch_warnings(record=True, action="always") as caught:
            canvas = self.canvas if isinstance(self.canvas, FigureCanvasAgg) else FigureCanvasAgg(self)
            canvas.draw()
            picture = Image.fromarray(np.asarray(canvas.buffer_rgba()))
            picture.convert("RGB").save(file, "png", compress_level=3)
        if any("Glyph" in str(warning.message) for warning in caught or ()):
            note(
                "No installed font has some of these letters, so they show as boxes. Install the Noto font for your "
                "script (for Japanese, Noto Sans CJK: `sudo apt install fonts-noto-cjk`), delete fontlist-*.json in "
                "the folder that matplotlib.get_cachedir() names, and restart the kernel."
            )
        return file.getvalue()

    def __repr__(self) -> str:
        return f"Figure: {self.alt}"

    def _repr_mimebundle_(self, **_: Any) -> tuple[dict[str, Any], dict[str, Any]]:
        return picture_bundle(self.png(), self.alt)


class _NoChart(Chart):
    def _ipython_display_(self) -> None:
        """Show nothing. The note has said why."""


def no_chart(what: str) -> Chart:
    """For a plot with no data: a note, and not empty axes under a title that claims a result."""
    reason = translated(f"There are no {what} to draw, so there is no figure.")
    note(reason)
    chart = _NoChart(reason, "", (9, 1))
    chart.set_layout_engine("none")  # it has no axes to lay out
    return chart


def picture_bundle(png: bytes, alt: str) -> tuple[dict[str, Any], dict[str, Any]]:
    """The data and metadata with which Jupyter shows a picture."""
    data = {"image/png": base64.b64encode(png).decode(), "text/plain": f"Figure: {alt}"}
    return data, {"image/png": {"alt": alt}}


P = ParamSpec("P")


def styled(draw: Callable[P, Chart]) -> Callable[P, Chart]:
    """Draw in the course's style, leaving the learner's matplotlib settings alone."""

    @functools.wraps(draw)
    def run(*args: P.args, **kwargs: P.kwargs) -> Chart:
        with mpl.rc_context(_STYLE), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Glyph")  # `png` reports these, once
            chart = draw(*args, **kwargs)
            chart._finish()
        return chart

    return run
