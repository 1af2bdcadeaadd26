"""A code cell's outputs, as JupyterLab shows them."""

import html
import itertools
import re
from pathlib import Path
from typing import Any, NamedTuple

from ..reading import Cell, source, text_of
from .frames import player
from .markup import as_on_a_terminal, listing, picture_address, to_html
from .sanitizing import sanitized

Output = dict[str, Any]

NOT_SHOWN = '<p class="not-shown">'
WIDGET = "application/vnd.jupyter.widget-view+json"
_ASIDE = re.compile(r"^(\(You have not written |Note: Skipped).*\n", re.MULTILINE)  # advice to whoever runs the cell
_NEEDS_MORE_THAN_TEXT = re.compile(r"<(audio|canvas|embed|iframe|object|script|svg|video)\b", re.IGNORECASE)


class Showing(NamedTuple):
    """How one deck shows its cells."""

    folds: bool
    wording: dict[str, str]
    store: Path | None  # of the frames that were drawn for this deck, if it was run

    @property
    def not_shown(self) -> str:
        return f"{NOT_SHOWN}{self.wording['not_shown']}</p>"


def is_saved_picture(output: Output) -> bool:
    """Whether it is the picture that a course widget leaves under itself."""
    return "fairdrop-saved" in text_of(output.get("data", {}).get("text/html", ""))


def has_widget(cell: Cell) -> bool:
    """In a finished chapter or talk, only the code tells a widget's picture from a figure."""
    outputs = cell.get("outputs", [])
    is_called = bool(outputs and re.search(r"\bwidgets\.\w+\(", source(cell)))
    return is_called or any(WIDGET in output.get("data", {}) or is_saved_picture(output) for output in outputs)


def _printed(text: str, showing: Showing) -> str:
    shown = _ASIDE.sub("", as_on_a_terminal(text)).rstrip()
    return listing(re.sub("(?m)^Note: ", showing.wording["note"], shown), "printed")


def _displayed(output: Output, showing: Showing) -> str:
    if "ename" in output:
        return _printed(f"{output['ename']}: {output['evalue']}", showing)  # the traceback might quote an answer
    data = output.get("data", {})
    alt = output.get("metadata", {}).get("image/png", {}).get("alt", showing.wording["figure"])
    if live := player(output, store=showing.store):
        return live
    if address := picture_address(data):
        return f'<img src="{address}" alt="{html.escape(alt)}">'
    if "text/html" in data:
        page = text_of(data["text/html"])
        is_partial = _NEEDS_MORE_THAN_TEXT.search(page) and not is_saved_picture(output)
        return f"<div>{sanitized(page, folds=showing.folds)}</div>" + showing.not_shown * bool(is_partial)
    if "text/markdown" in data or "text/latex" in data:
        return to_html(text_of(data.get("text/markdown") or data.get("text/latex", "")), folds=showing.folds)
    if set(data) - {"text/plain"}:
        return showing.not_shown
    return _printed(text_of(data.get("text/plain", "")), showing)


def outputs_of(cell: Cell, showing: Showing, with_stderr: bool) -> list[str]:
    """The HTML of each. A stream that the kernel sent in pieces is one output."""
    outputs = cell.get("outputs", [])
    if any(is_saved_picture(output) or "image/png" in output.get("data", {}) for output in outputs):
        outputs = [output for output in outputs if WIDGET not in output.get("data", {})]  # the picture stands in
    shown = []
    for stream, group in itertools.groupby(outputs, key=lambda output: output.get("name")):
        if stream is None:
            shown += [_displayed(output, showing) for output in group]
        elif stream != "stderr" or with_stderr:
            shown.append(_printed("".join(text_of(output["text"]) for output in group), showing))
    return shown
