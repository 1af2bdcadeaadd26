"""Turn a notebook's cells into slides.

A cell's `slideshow` metadata has JupyterLab's usual `slide_type`. The build adds `slides`, the texts to show in place
of a Markdown cell, and `heading`, to stand over a code cell's printed output.
"""

import functools
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fairdrop.notes import note

from ..folder.merging import course_ids, handed_out
from ..manifest import Chapter
from ..reading import Cell, Notebook, chapter_of, chapters_checked_in, read_notebook, source
from .answers import Answers, exercise_in
from .markup import embedded_picture, listing, to_html
from .outputs import NOT_SHOWN, has_widget, outputs_of

_NEW_SLIDE = ("slide", "subslide")
_TYPES = (*_NEW_SLIDE, "fragment", "notes", "skip")
_LINK_TO_NEIGHBOUR = re.compile(r"\[([^]]+)\]\([\w-]+\.(?:ipynb|md)(?:#[^)]*)?\)")  # a deck has none beside it
_TAGS_THAT_HIDE = {"source": {"hide-input", "remove-input"}, "outputs": {"hide-output", "remove-output"}}


@dataclass
class Slide:
    body: str  # HTML, like the notes
    notes: str = ""


@dataclass
class _Part:
    """A cell, and how to show it."""

    cell: Cell
    text: str  # empty if it is hidden
    settings: dict[str, Any]
    is_ours: bool  # one of a chapter's cells, whose code is too long for a slide

    @property
    def kind(self) -> str | None:
        return self.settings.get("slide_type")

    @property
    def is_prose(self) -> bool:
        return self.cell["cell_type"] == "markdown"


def _is_hidden(cell: Cell, half: str) -> bool:
    """`half` is "source" or "outputs". JupyterLab hides either when the bar beside it is clicked."""
    metadata = cell["metadata"]
    is_tagged = _TAGS_THAT_HIDE[half].intersection(metadata.get("tags", []))
    return bool(metadata.get("jupyter", {}).get(f"{half}_hidden") or is_tagged)


def _chapters_in(notebook: Notebook) -> list[Chapter]:
    """The chapters that it is a copy of. A talk has an exercise of a chapter, and is no copy."""
    main = chapter_of(notebook)
    return list(dict.fromkeys([main, *chapters_checked_in(notebook)])) if main else []


def _settings_by_id(chapter: Chapter, known: set[str | None]) -> dict[str, dict[str, Any]]:
    """An older copy may have, in one cell, prose that the chapter now has in several. That cell gets their slides."""
    settings = {}
    last_prose: dict[str, Any] = {}  # the settings of the known cell with which this run of prose began
    for cell in read_notebook(chapter.finished_path)["cells"]:
        own = settings[cell["id"]] = cell["metadata"]["slideshow"]
        if cell["cell_type"] != "markdown":
            last_prose = {}
        elif cell["id"] in known:
            last_prose = own
        else:
            last_prose.setdefault("later_slides", []).extend(own.get("slides", []))
    return settings


def _course_settings(notebook: Notebook) -> dict[int, dict[str, Any]]:
    """How the course's deck shows each cell that comes from a chapter, by the cell's number."""
    settings: dict[int, dict[str, Any]] = {}
    for chapter in _chapters_in(notebook):
        ids = course_ids(notebook, chapter)
        ours = _settings_by_id(chapter, known=handed_out(notebook, chapter).keys() | ids)
        for number, id_ in enumerate(ids, 1):
            if id_ in ours:
                settings.setdefault(number, ours[id_])
    return settings


def _parts(notebook: Notebook, secret: Answers | None) -> Iterator[_Part]:
    """In a copy of a chapter, a cell with no slide type of its own takes the course's."""
    ours = _course_settings(notebook)
    own = [cell["metadata"].get("slideshow") or {} for cell in notebook["cells"]]
    own = [settings if settings.get("slide_type") in _TYPES else {} for settings in own]
    # By Jupyter's rule, a cell with no type stays on the slide before. That suits only a notebook laid out for it.
    otherwise = {} if any(own) and not ours else {"slide_type": "slide"}

    for number, (cell, settings) in enumerate(zip(notebook["cells"], own, strict=True), 1):
        text = source(cell)
        if secret and cell["cell_type"] == "code":
            if "show_solution(" in text:
                continue
            if "check(" in text:  # a printed verdict may quote a line of the answer
                cell = {**cell, "outputs": [output for output in cell.get("outputs", []) if "text" not in output]}
            writes_a_fold = "<details" in text.lower()
            text = "" if writes_a_fold else secret.removed_from(text)
        if _is_hidden(cell, "source"):
            text = ""
        if _is_hidden(cell, "outputs"):
            cell = {**cell, "outputs": []}
        if cell["cell_type"] != "raw" and (text.strip() or cell.get("outputs")):
            part = _Part(cell, text, settings or ours.get(number, otherwise), number in ours)
            yield part
            for slide in part.settings.get("later_slides", []):
                yield _Part(cell, "", {"slide_type": "slide", "slides": [slide]}, is_ours=True)


def _code(part: _Part, slide_number: int, folds: bool) -> str:
    """A cell's pictures; else an exercise; else what it printed, under its code unless that is the course's."""
    outputs = outputs_of(part.cell, folds, with_stderr=not part.is_ours)
    is_live = any(output.startswith("<figure") for output in outputs)
    is_incomplete = any(NOT_SHOWN in output for output in outputs)
    if has_widget(part.cell) and not is_live:
        note(
            f"The widget on slide {slide_number} is not live in the deck, which has frames only for the course's "
            "widgets on the course's data. To move its controls, show it in JupyterLab."
        )
    elif is_incomplete:
        note(f"Slide {slide_number} has an output that a deck can't show, and says so.")

    if pictures := [output for output in outputs if output.startswith(("<img", "<figure"))]:
        return "".join(pictures) + NOT_SHOWN * is_incomplete
    if exercise := exercise_in(part.text):
        name, task, code = exercise
        heading = f"## In code: `{name}`\n\n{task}" if part.kind in _NEW_SLIDE else ""
        return to_html(heading, folds=folds) + listing(code)
    if part.is_ours and any(outputs):
        return to_html(part.settings.get("heading", "")) + "".join(outputs)
    return listing(part.text.strip()) + "".join(outputs)


def _shown(part: _Part) -> str:
    """The Markdown of the slide that a cell of prose makes."""
    return "\n\n".join(part.settings.get("slides", [part.text]))


def _notes(parts: list[_Part]) -> list[list[_Part]]:
    """For each slide, the "notes" cells up to the next slide, and the prose of a chapter that the slide sums up."""
    notes: list[list[_Part]] = []
    early: list[_Part] = []  # notes for a slide that is still to come
    for part in parts:
        if part.kind in _NEW_SLIDE or (not notes and part.kind not in ("notes", "skip")):
            notes.append(early)
            early = []
        if part.kind == "notes" or "slides" in part.settings:
            is_early = early or not notes or part.settings.get("leads")
            (early if is_early else notes[-1]).append(part)
    return [*notes[:-1], notes[-1] + early] if notes else []


def slides_of(notebook: Notebook, folder: Path, answers: bool = True) -> list[Slide]:
    """`folder` is where its Markdown looks for pictures. A fragment repeats its slide, with one thing more."""
    exercises = [name for chapter in _chapters_in(notebook) for name in chapter.exercises]
    secret = None if answers else Answers([source(cell) for cell in notebook["cells"]], exercises)

    def prose(part: _Part, text: str) -> str:
        if part.is_ours:
            text = _LINK_TO_NEIGHBOUR.sub(r"\1", text)
        find_picture = functools.partial(
            embedded_picture, attachments=part.cell.get("attachments") or {}, folder=folder
        )
        return to_html(text, find_picture, folds=answers, edit_code=secret.removed_from if secret else str)

    def joined(notes: list[_Part]) -> str:
        page = "".join(prose(part, part.text if part.is_prose else f"```\n{part.text}\n```") for part in notes)
        return page.replace("<details>", "<details open>")

    parts = list(_parts(notebook, secret))
    notes = map(joined, _notes(parts))
    slides: list[Slide] = []
    for part in parts:
        if part.kind in ("notes", "skip"):
            continue
        slide_number = max(1, len(slides) + (part.kind is not None))
        body = prose(part, _shown(part)) if part.is_prose else _code(part, slide_number, folds=answers)
        if part.kind in _NEW_SLIDE or not slides:
            slides.append(Slide(body, next(notes, "")))
        elif part.kind == "fragment":
            slides.append(Slide(slides[-1].body + body, slides[-1].notes))
        else:
            slides[-1].body += body
    return slides
