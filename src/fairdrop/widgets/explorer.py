"""The one widget class: controls, a function that draws, and a picture."""

import os
import warnings
from collections.abc import Callable
from typing import Any

import ipywidgets as ipw
from IPython.display import display

from .._inputs import InputError
from ..notes import Note
from ..plots.phrases import translated
from ..plots.style import Chart
from ._toolkit.backlog import Backlog
from ._toolkit.controls import as_html, style_sheet
from ._toolkit.saved_picture import LIVE, hiding_rule, saved_picture


def redrawing(plot: Callable[..., Chart]) -> Callable[..., Chart]:
    """`plot`, handed its own last chart to `reuse`. Use each result before asking for the next."""
    last = None

    def redraw(*args: Any, **kwargs: Any) -> Chart:
        nonlocal last
        last = plot(*args, **kwargs, reuse=last)
        return last

    return redraw


class Explorer(ipw.VBox):
    """Controls and a picture, which is drawn again whenever a control changes. Every widget function returns one.

    Jupyter shows nothing of an error in a callback, so errors and notes appear under the controls, and the last
    good picture stays.

    Parameters:
        draw: takes the value of each control, by name, and returns a `Chart`. It may raise `fairdrop.InputError` to
            advise the user. Any other error is shown as unexpected, and is raised if FAIRDROP_STRICT is set.
        controls: ipywidgets, by the name of their argument of `draw`.

    Attributes:
        problem: the text of the last draw's error, or "".
        notes: the text of each of its notes.

    Example:
        >>> import ipywidgets
        >>> from fairdrop import plots, widgets
        >>> def draw(z):
        ...     return plots.water_line([3, 1, -2], K=1, z=z)
        >>> explorer = widgets.Explorer(draw, z=ipywidgets.FloatSlider(max=4))
        >>> explorer.set(z=2)
        >>> explorer.values
        {'z': 2.0}
    """

    def __init__(self, draw: Callable[..., Chart], **controls: Any) -> None:
        self.controls = controls
        self.problem = ""
        self.notes: list[str] = []
        self._draw = draw
        self._alt = ""
        # An Image widget has no alt text, so screen readers get it from a line that takes up no room.
        self._spoken = ipw.HTML(layout={"height": "1px", "width": "1px", "overflow": "hidden", "margin": "0"})
        self._backlog = Backlog()
        self._is_displayed = False
        self.message = ipw.HTML(layout={"width": "100%"})
        self.picture = ipw.Image(format="png", layout={"max_width": "100%", "align_self": "flex-start"})
        super().__init__(layout={"flex_flow": "row wrap"})
        self.add_class(LIVE)
        figure = ipw.VBox([self.picture, self._spoken], layout={"width": "100%"})
        self.children = (*self._arrange(), self.message, figure, style_sheet(hiding_rule(self.model_id)))
        self._paused = False
        for control in controls.values():
            control.description = translated(control.description)
            control.observe(self._changed, "value")
        self._refresh()

    def _arrange(self) -> list[ipw.Widget]:
        """What stands above the picture."""
        return [ipw.HBox(list(self.controls.values()), layout={"flex_flow": "row wrap", "width": "100%"})]

    @property
    def values(self) -> dict[str, Any]:
        """What each control holds now. A word list comes as its known words, or sets of words."""
        return {name: control.value for name, control in self.controls.items()}

    def set(self, **values: Any) -> None:
        """Move several controls, by name, and redraw once."""
        if unknown := set(values) - set(self.controls):
            raise InputError(f"There is no control {min(unknown)!r}. The controls are {', '.join(self.controls)}.")
        self._paused = True
        try:
            for name, value in values.items():
                self.controls[name].value = value
        finally:
            self._paused = False
            self._refresh()

    def _changed(self, change: Any) -> None:
        if not self._paused:
            self._refresh()

    def _refresh(self) -> None:
        self.problem = ""
        with warnings.catch_warnings(record=True, action="always", category=Note) as caught:
            try:
                chart = self._draw(**self.values)
                self.picture.value = chart.png()
                self._alt = chart.alt
                self._spoken.value = as_html(chart.alt)
            except Exception as error:
                is_advice = isinstance(error, InputError)
                self.problem = translated(str(error)) if is_advice else f"Unexpected {type(error).__name__}: {error}"
                if not is_advice and os.environ.get("FAIRDROP_STRICT"):
                    raise
        self.notes = []
        for warning in caught or ():
            if not issubclass(warning.category, Note):  # a library's warning is not advice either
                warnings.showwarning(warning.message, warning.category, warning.filename, warning.lineno)
            elif (text := translated(str(warning.message))) not in self.notes:
                self.notes.append(text)
        lines = [as_html(note) for note in self.notes]
        if self.problem:
            stale = " " + translated("The picture shows the last settings that worked.") if self._alt else ""
            lines.append(as_html(self.problem + stale, problem=True))
        self.message.value = "".join(lines)
        self.picture.layout.display = None if self._alt else "none"  # an empty picture shows as a broken one
        if self._is_displayed:
            self._backlog.add_once(self._display_saved_picture)

    def _display_saved_picture(self, update: bool = True) -> None:
        data, metadata = saved_picture(self.model_id, bytes(self.picture.value), self._alt, self.problem)
        display(data, metadata=metadata, raw=True, display_id=self.model_id, update=update)

    def _live_view(self) -> dict[str, Any]:
        """The output that makes Jupyter show the widget. ipywidgets 7, which Colab has, has no method for it."""
        view = {"version_major": 2, "version_minor": 0, "model_id": self.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, "text/plain": ""}

    def _ipython_display_(self) -> None:
        display(self._live_view(), raw=True)
        self._is_displayed = True
        self._display_saved_picture(update=False)
