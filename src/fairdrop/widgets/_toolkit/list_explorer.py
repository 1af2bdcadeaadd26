"""An explorer of word lists, which keeps what is typed in the learner's folder."""

import hashlib
import html
import json
import os
import re
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

import ipywidgets as ipw

from ..._files import state_file
from ..._inputs import InputError
from ...plots.style import Chart
from ..explorer import Explorer
from .controls import as_html, button, menu, style_sheet
from .history import History, Step
from .lists import ListBox

_SHORT_SLIDERS = (
    ".fairdrop-short .widget-readout { min-width: 2.6em } .fairdrop-short .slider-container { margin: 0 1em }"
)
_newest: dict[Path, "ListExplorer"] = {}  # the last one made for each file


def _is_one_letter_more(longer: str, shorter: str) -> bool:
    letters = iter(longer)
    return len(longer) == len(shorter) + 1 and all(letter in letters for letter in shorter)


def _keystroke(old: str, new: str) -> str | None:
    if _is_one_letter_more(new, old):
        return "insert"
    return "delete" if _is_one_letter_more(old, new) else None


class ListExplorer(Explorer):
    """Starts where the last explorer of this `kind` and `name` in the folder left off. Has Undo, Redo and Reset.

    `presets` gives, for each choice of the menu, the values that differ from the controls' own.
    """

    def __init__(
        self, draw: Callable[..., Chart], kind: str, name: str, presets: Mapping[str, Step], **controls: Any
    ) -> None:
        if not re.fullmatch(r"[\w-]{0,60}", name):
            raise InputError(f"name goes into a file's name, so give up to 60 letters, digits, _ or -; got {name!r}.")
        values = {key: control.value for key, control in controls.items()}
        self._starts = {preset: {**values, **changes, "preset": preset} for preset, changes in presets.items()}
        self._boxes = {key: control for key, control in controls.items() if isinstance(control, ListBox)}
        for box in self._boxes.values() if name else ():
            box.file.value = f"{name}-{box.file.value}"  # so that Save doesn't meet another widget's files
        self._history = History(state_file(Path.cwd(), f"{kind}-{name}" if name else kind), self._is_step)
        self._step = self._history.current or next(iter(self._starts.values()))
        self._typing: tuple[ListBox, str] | None = None  # the box and the kind of the last keystroke
        for key, control in controls.items():
            control.value = self._step[key]

        self.preset = menu("start from", presets)
        self.preset.value = self._step["preset"]
        self.preset.layout = {"width": "17em", "display": None if len(presets) > 1 else "none"}
        self.buttons = {label: button(label) for label in ("Undo", "Redo", "Reset")}
        self.status = ipw.HTML(layout={"width": "100%"})
        self._mark = ipw.HTML(layout={"display": "none"})  # for page.js
        super().__init__(draw, **controls)
        # So that it and the lists fit one screen, with 45 pixels to spare for fonts that make the rows taller.
        self.picture.layout.max_height = "max(100vh - 345px, 260px)"
        self.picture.layout.object_fit = "contain"

        for box in self._boxes.values():
            box.backlog = self._backlog
        self.preset.observe(lambda _: self._backlog.add_once(self._switch_preset), "value")
        self.buttons["Undo"].on_click(lambda _: self._backlog.add(lambda: self._move(-1)))
        self.buttons["Redo"].on_click(lambda _: self._backlog.add(lambda: self._move(+1)))
        self.buttons["Reset"].on_click(lambda _: self._backlog.add(self._reset))
        is_fresh = self._step == next(iter(self._starts.values()))
        self._report("" if is_fresh else "This is where you left off. Reset brings back the course's lists.")
        _newest[self._history.path] = self

    def _arrange(self) -> list[ipw.Widget]:
        sliders = [control for key, control in self.controls.items() if key not in self._boxes]
        for slider in sliders:
            slider.layout = {"width": "16em"}
            slider.add_class("fairdrop-short")
        frames = [box.framed for box in self._boxes.values()]
        lists = ipw.HBox(frames, layout={"flex_flow": "row wrap", "width": "100%"})
        buttons = ipw.HBox(list(self.buttons.values()))
        return [self.preset, *sliders, buttons, lists, self.status, self._mark, style_sheet(_SHORT_SLIDERS)]

    def _is_step(self, stored: Any) -> bool:
        start = self._starts.get(stored["preset"], {})
        return set(stored) == set(start) and all(type(stored[key]) is type(value) for key, value in start.items())

    @property
    def values(self) -> dict[str, Any]:
        """What each control holds now. A word list comes as its known words, or sets of words."""
        return {**super().values, **{key: box.read() for key, box in self._boxes.items()}}

    def _changed(self, change: Any) -> None:
        box = change.owner
        if not (isinstance(box, ListBox) and box.is_being_typed_in):
            super()._changed(change)
            return
        before = self._step
        keystroke = _keystroke(change.old, change.new)
        self._keep((box, keystroke) if keystroke else None)
        self._backlog.add_once(self._refresh)  # not at every letter of a word
        # The last letters can arrive after the cell has been run again. They belong in the new widget too.
        successor = _newest.get(self._history.path, self)
        if successor is not self and successor._step == before:
            successor._show(self._step)

    def _refresh(self) -> None:
        self._keep()
        super()._refresh()

    def _keep(self, typing: tuple[ListBox, str] | None = None) -> None:
        """Store the controls' values. A run of like keystrokes is one step, and moving a slider is none."""
        step = {**self._step, **{key: control.value for key, control in self.controls.items()}}
        if step == self._step:
            return
        same_lists = all(step[key] == self._step[key] for key in self._boxes)
        same_run = typing is not None and typing == self._typing
        self._history.add(step, after=self._step, replace=same_lists or same_run)
        self._step = step
        self._typing = typing
        self._report()

    def _show(self, step: Step, message: str = "") -> None:
        for key, box in self._boxes.items():
            if box.value != step[key] or step["preset"] != self._step["preset"]:
                box.forget_file()
        self._step = step
        self._typing = None
        self.preset.value = step["preset"]
        self.set(**{key: step[key] for key in self.controls})
        self._report(message)

    def _go_to(self, step: Step, message: str = "") -> None:
        self._history.add(step, after=self._step)
        self._show(step, message)

    def _switch_preset(self) -> None:
        preset = self.preset.value
        if preset != self._step["preset"]:
            self._go_to(self._history.last_of(preset) or self._starts[preset])

    def _reset(self) -> None:
        self._go_to(self._starts[self._step["preset"]], "Reset. Undo brings back what was here.")

    def _move(self, offset: int) -> None:
        self._show(self._history.move(self._step, offset))

    def _report(self, message: str = "") -> None:
        self.buttons["Undo"].disabled = self._history.neighbour(self._step, -1) is None
        self.buttons["Redo"].disabled = self._history.neighbour(self._step, +1) is None
        warning = self._history.warning
        self.status.value = as_html(warning, problem=True) if warning else as_html(message)

        # For page.js, which holds whatever the file of lists lacks.
        file = hashlib.sha256(os.fsencode(self._history.path)).hexdigest()[:16]
        stored = [self._step[key] for key in self._boxes] if self._history.is_stored else []
        facts = json.dumps({"file": file, "stamp": str(self._history.stamp()), "stored": stored})
        self._mark.value = f'<span data-folder="{html.escape(facts)}"></span>'
