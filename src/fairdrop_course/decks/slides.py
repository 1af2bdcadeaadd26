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

from ..folder.merging import course_ids
from ..manifest import Chapter, chapters
from ..reading import Cell, Notebook, chapter_of, chapters_checked_in, read_notebook, source
from .answers import Answers, exercise_in
from .faults import cell_name
from .markup import embedded_picture, listing, to_html
from .outputs import NOT_SHOWN, Showing, has_widget, outputs_of
from .talks import WORDING, language_of, role_of, starts_with_a_time, talk_of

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
    name: str  # for a message
    text: str  # empty if it is hidden
    settings: dict[str, Any]
    is_ours: bool  # a cell of a chapter or a talk, whose code is too long for a slide
    expects_output: bool  # so that its code on a slide would be a surprise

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


def _course_settings(notebook: Notebook) -> dict[int, dict[str, Any]]:
    """How the course's deck shows each cell that comes from a chapter, by the cell's number."""
    settings: dict[int, dict[str, Any]] = {}
    for chapter in _chapters_in(notebook):
        ours = {cell["id"]: cell["metadata"]["slideshow"] for cell in read_notebook(chapter.finished_path)["cells"]}
        for number, id_ in enumerate(course_ids(notebook, chapter), 1):
            if id_ in ours:
                settings.setdefault(number, ours[id_])
    return settings


def _parts(notebook: Notebook, secret: Answers | None) -> Iterator[_Part]:
    """In a copy of a chapter, a cell with no slide type of its own takes the course's. In a talk, it may be notes."""
    ours = _course_settings(notebook)
    talk = talk_of(notebook)
    own = [cell["metadata"].get("slideshow") or {} for cell in notebook["cells"]]
    own = [settings if settings.get("slide_type") in _TYPES else {} for settings in own]
    # By Jupyter's rule, a cell with no type stays on the slide before. That suits only a notebook laid out for it.
    otherwise = {} if any(own) and not ours else {"slide_type": "slide"}

    for number, (cell, settings) in enumerate(zip(notebook["cells"], own, strict=True), 1):
        text = source(cell)
        if talk and not settings and starts_with_a_time(cell):
            settings = {"slide_type": "notes"}
        if secret and cell["cell_type"] == "code":
            if "show_solution(" in text:
                continue
            if "check(" in text:  # a printed verdict may quote a line of the answer
                cell = {**cell, "outputs": [output for output in cell.get("outputs", []) if "text" not in output]}
            writes_a_fold = "<details" in text.lower()
            text = "" if writes_a_fold else secret.removed_from(text)
        expects_output = bool(cell.get("outputs") or (talk and cell.get("execution_count")))
        if _is_hidden(cell, "source"):
            text = ""
        if _is_hidden(cell, "outputs"):
            cell = {**cell, "outputs": []}
        if cell["cell_type"] != "raw" and (text.strip() or cell.get("outputs")):
            settings = settings or ours.get(number, otherwise)
            is_ours = number in ours or bool(role_of(cell, talk))
            yield _Part(cell, cell_name(number, cell), text, settings, is_ours, expects_output)


def _code(part: _Part, slide_number: int, showing: Showing) -> str:
    """A cell's pictures; else an exercise; else what it printed, under its code unless that is the course's."""
    outputs = outputs_of(part.cell, showing, with_stderr=not part.is_ours)
    is_live = any(output.startswith("<figure") for output in outputs)
    is_incomplete = any(NOT_SHOWN in output for output in outputs)
    if is_incomplete:
        note(f"slide {slide_number} has an output that a deck can't show, and says so. Show it in JupyterLab.")
    elif has_widget(part.cell) and not is_live:
        advice = "Show it in JupyterLab." if showing.store else "To draw its frames, add --run."
        note(f"the widget on slide {slide_number}, from {part.name}, has no sliders. {advice}")

    if pictures := [output for output in outputs if output.startswith(("<img", "<figure"))]:
        return "".join(pictures) + showing.not_shown * is_incomplete
    if exercise := exercise_in(part.text):
        name, task, code = exercise
        heading = f"## {showing.wording['in_code']} `{name}`\n\n{task}" if part.kind in _NEW_SLIDE else ""
        return to_html(heading, folds=showing.folds) + listing(code)
    if part.is_ours and any(outputs):
        return to_html(part.settings.get("heading", "")) + "".join(outputs)
    if part.text and part.expects_output and not any(outputs):
        note(f"slide {slide_number} shows the code of {part.name}, whose output is hidden or empty.")
    return listing(part.text.strip()) + "".join(outputs)


def _link_to_exercise(parts: list[_Part], address: str, text: str) -> str:
    name = next(exercise[0] for part in parts if not part.is_prose and (exercise := exercise_in(part.text)))
    chapter = next(chapter.name for chapter in chapters() if name in chapter.exercises)
    return f'<a class="exercise" href="{address.format(chapter=chapter, exercise=name)}">{text}</a>'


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


def slides_of(
    notebook: Notebook, folder: Path, answers: bool = True, store: Path | None = None, exercise_address: str = ""
) -> list[Slide]:
    """`folder` is where its Markdown looks for pictures. A fragment repeats its slide, with one thing more."""
    talk = talk_of(notebook)
    showing = Showing(answers, WORDING[language_of(notebook)], store)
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
    hints = set()  # the notes to a talk's task, and to its answer
    for part in parts:
        if part.kind in ("notes", "skip"):
            continue
        slide_number = max(1, len(slides) + (part.kind is not None))
        body = prose(part, _shown(part)) if part.is_prose else _code(part, slide_number, showing)
        is_task = role_of(part.cell, talk) == "task"
        if is_task and exercise_address:
            body += _link_to_exercise(parts, exercise_address, showing.wording["exercise"])
        if part.kind in _NEW_SLIDE or not slides:
            slides.append(Slide(body, next(notes, "")))
        elif part.kind == "fragment":
            slides.append(Slide(slides[-1].body + body, slides[-1].notes))
        else:
            slides[-1].body += body
        if secret and talk and (is_task or exercise_in(part.text)):
            hints.add(slides[-1].notes)
    return [Slide(slide.body) if slide.notes in hints else slide for slide in slides]
