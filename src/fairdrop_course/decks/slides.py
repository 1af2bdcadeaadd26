"""Turn a notebook's cells into slides.

A cell's `slideshow` metadata has JupyterLab's usual `slide_type`. The build adds `slides`, the texts to show in place
of a Markdown cell, and `heading`, to stand over a code cell's printed output.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from fairdrop.exercises.names import names_needed

from ..folder.merging import course_ids
from ..reading import Cell, Notebook, chapter_of, read_notebook, source, text_of
from ..statements import statements_of
from .frames import player
from .markup import listing, picture_address, to_html, with_pictures

_NEW_SLIDE = ("slide", "subslide")
_TYPES = (*_NEW_SLIDE, "fragment", "notes", "skip")
_FUNCTION = re.compile(
    r'(?P<mark>^@exercise\n)?^(?P<signature>def (?P<name>\w+).*?:)[^\S\n]*(?:\n *"""(?P<task>.*?)""")?'
    r"(?P<body>[^\n]*(?:\n+[ \t#][^\n]*)*)",
    re.DOTALL | re.MULTILINE,
)
_SOLUTION_MARK = re.compile(r"\n *# (BEGIN|END) SOLUTION")
_FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)
_ASIDE = re.compile(r"^(\(You have not written |Note: Skipped).*\n", re.MULTILINE)  # advice to whoever runs the cell
_LINK_TO_NEIGHBOUR = re.compile(r"\[([^]]+)\]\([\w-]+\.(?:ipynb|md)\)")  # a deck has none beside it
_WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass
class Slide:
    body: str  # HTML, like the notes
    notes: str = ""


@dataclass
class _Part:
    """A cell, and how to show it."""

    cell: Cell
    text: str
    settings: dict[str, Any]
    course_id: str | None

    @property
    def is_ours(self) -> bool:
        """Whether it is one of the course's cells, whose code is too long for a slide."""
        return self.course_id is not None

    @property
    def kind(self) -> str | None:
        return self.settings.get("slide_type")

    @property
    def is_prose(self) -> bool:
        return self.cell["cell_type"] == "markdown"


def _parts(notebook: Notebook, answers: bool) -> Iterator[_Part]:
    """In a copy of a chapter, a cell with no slide type of its own takes the course's."""
    cells = notebook["cells"]
    ours = {}
    ids: list[str | None] = [None] * len(cells)
    if chapter := chapter_of(notebook):
        finished = read_notebook(chapter.finished_path)
        ours = {cell["id"]: cell["metadata"]["slideshow"] for cell in finished["cells"]}
        ids = course_ids(notebook, chapter)
    own = [cell["metadata"].get("slideshow") or {} for cell in cells]
    own = [settings if settings.get("slide_type") in _TYPES else {} for settings in own]
    # By Jupyter's rule, a cell with no type stays on the slide before. That suits only a notebook laid out for it.
    otherwise = {} if any(own) and not chapter else {"slide_type": "slide"}

    hidden = set() if answers else _answer_names(cells, chapter.exercises if chapter else [])

    for cell, id_, settings in zip(cells, ids, own, strict=True):
        text = source(cell)
        if not answers:
            text = _without_answers(text, hidden)
        if text.strip() and (answers or cell["cell_type"] != "code" or "show_solution(" not in text):
            yield _Part(cell, text, settings or ours.get(id_, otherwise), id_ if id_ in ours else None)


def _answer_names(cells: list[Cell], exercises: list[str]) -> set[str]:
    """The exercises, and every name that they need, since a helper may hold the answer."""
    texts = [source(cell) for cell in cells]
    statements = statements_of([("code", text) for text in texts])  # prose may hold a definition too
    marked = [function["name"] for text in texts for function in _FUNCTION.finditer(text) if function["mark"]]
    every_name = {name for one in statements for name in one.binds}

    def read_by(name: str) -> set[str]:
        definitions = [one for one in statements if name in one.binds]
        is_unreadable = any(one.text.startswith("def ") and not one.code for one in definitions)
        return every_name if is_unreadable else {read for one in definitions for read in one.reads}

    return names_needed([*exercises, *marked], read_by)


def _without_answers(text: str, hidden: set[str]) -> str:
    def blank(function: re.Match[str]) -> str:
        return function[0].removesuffix(function["body"]) + "\n    ..." if function["name"] in hidden else function[0]

    return _FUNCTION.sub(blank, _FOLD.sub("", text))


def _output(output: dict[str, Any], course_id: str | None) -> str:
    data = output.get("data", {})
    if course_id and "image/png" in data and (live := player(course_id, text_of(data["image/png"]))):
        return live
    if address := picture_address(data):
        alt = output.get("metadata", {}).get("image/png", {}).get("alt", "A figure")
        return f'<img src="{address}" alt="{html.escape(alt)}">'
    if _WIDGET in data or output.get("name") == "stderr":
        return ""
    if "text/html" in data:
        return f"<div>{text_of(data['text/html'])}</div>"
    if "text/markdown" in data or "text/latex" in data:
        return to_html(text_of(data.get("text/markdown") or data["text/latex"]))
    error = f"{output['ename']}: {output['evalue']}" if "ename" in output else ""
    return listing(_ASIDE.sub("", text_of(output.get("text") or data.get("text/plain") or error)).rstrip(), "printed")


def _code(part: _Part) -> str:
    """A cell's pictures; else an exercise; else what it printed, under its code unless that is the course's."""
    outputs = [_output(output, part.course_id) for output in part.cell.get("outputs", [])]
    if pictures := [output for output in outputs if output.startswith(("<img", "<figure"))]:
        return "".join(pictures)
    if exercise := next((found for found in _FUNCTION.finditer(part.text) if found["mark"]), None):
        heading = f"## In code: `{exercise['name']}`\n\n" + re.sub(r"\n +", "\n", exercise["task"] or "")
        return to_html(heading) + listing(exercise["signature"] + _SOLUTION_MARK.sub("", exercise["body"]))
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

    def prose(part: _Part, text: str) -> str:
        if part.is_ours:
            text = _LINK_TO_NEIGHBOUR.sub(r"\1", text)
        return with_pictures(to_html(text), part.cell.get("attachments") or {}, folder)

    def joined(notes: list[_Part]) -> str:
        page = "".join(prose(part, part.text if part.is_prose else f"```\n{part.text}\n```") for part in notes)
        return page.replace("<details>", "<details open>")

    parts = [part for part in _parts(notebook, answers) if part.cell["cell_type"] != "raw"]
    notes = map(joined, _notes(parts))
    slides: list[Slide] = []
    for part in parts:
        if part.kind in ("notes", "skip"):
            continue
        for body in [prose(part, _shown(part))] if part.is_prose else [_code(part)]:
            if part.kind in _NEW_SLIDE or not slides:
                slides.append(Slide(body, next(notes, "")))
            elif part.kind == "fragment":
                slides.append(Slide(slides[-1].body + body, slides[-1].notes))
            else:
                slides[-1].body += body
    return slides
