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

from .._course import chapters
from .markup import listing, picture_address, to_html, with_pictures
from .merging import course_ids
from .reading import Cell, Notebook, chapter_of, read_notebook, source, text_of

_TYPES = ("slide", "subslide", "fragment", "notes", "skip")
_FUNCTION = re.compile(
    r'(?P<mark>^@exercise\n)?^(?P<signature>def (?P<name>\w+).*?:)[^\S\n]*(?:\n *"""(?P<task>.*?)""")?'
    r"(?P<body>[^\n]*(?:\n+[ \t#][^\n]*)*)",
    re.DOTALL | re.MULTILINE,
)
_SOLUTION_MARK = re.compile(r"\n *# (BEGIN|END) SOLUTION")
_FOLD = re.compile(r"<details>.*?</details>", re.DOTALL)
_STANDING_IN = re.compile(r"\(You have not written .*\n")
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
    is_ours: bool  # one of the course's cells, whose code is too long for a slide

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
        finished = read_notebook(chapters("solutions")[0].with_name(chapter.path.name))
        ours = {cell["id"]: cell["metadata"]["slideshow"] for cell in finished["cells"]}
        ids = course_ids(notebook, chapter)
    own = [cell["metadata"].get("slideshow") or {} for cell in cells]
    own = [settings if settings.get("slide_type") in _TYPES else {} for settings in own]
    # By Jupyter's rule, a cell with no type stays on the slide before. That suits only a notebook laid out for it.
    otherwise = {} if any(own) and not chapter else {"slide_type": "slide"}

    hidden = _answer_names("\n".join(map(source, cells)), chapter.exercises if chapter else [])

    for cell, id_, settings in zip(cells, ids, own, strict=True):
        text = source(cell)
        if not answers:
            text = _without_answers(text, hidden)
        if text.strip() and (answers or cell["cell_type"] != "code" or "show_solution(" not in text):
            yield _Part(cell, text, settings or ours.get(id_, otherwise), id_ in ours)


def _answer_names(text: str, exercises: list[str]) -> set[str]:
    """The exercises, and every name that they use, since a helper may hold the answer."""
    functions = list(_FUNCTION.finditer(text))
    names = {*exercises, *(function["name"] for function in functions if function["mark"])}
    while (
        more := {name for one in functions if one["name"] in names for name in re.findall(r"\w+", one["body"])} - names
    ):
        names |= more
    return names


def _without_answers(text: str, hidden: set[str]) -> str:
    def blank(function: re.Match[str]) -> str:
        return function[0].removesuffix(function["body"]) + "\n    ..." if function["name"] in hidden else function[0]

    return _FUNCTION.sub(blank, _FOLD.sub("", text))


def _output(output: dict[str, Any]) -> str:
    data = output.get("data", {})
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
    return listing(_STANDING_IN.sub("", text_of(output.get("text") or data.get("text/plain") or error)).rstrip())


def _code(part: _Part) -> str:
    """A cell's pictures; else an exercise; else what it printed, under its code unless that is the course's."""
    outputs = [_output(output) for output in part.cell.get("outputs", [])]
    if pictures := [output for output in outputs if output.startswith("<img")]:
        return "".join(pictures)
    if exercise := next((found for found in _FUNCTION.finditer(part.text) if found["mark"]), None):
        heading = f"## In code: `{exercise['name']}`\n\n" + re.sub(r"\n +", "\n", exercise["task"] or "")
        return to_html(heading) + listing(exercise["signature"] + _SOLUTION_MARK.sub("", exercise["body"]))
    if part.is_ours and any(outputs):
        return to_html(part.settings.get("heading", "")) + "".join(outputs)
    return listing(part.text.strip()) + "".join(outputs)


def _notes(parts: list[_Part], i: int) -> Iterator[tuple[_Part, str]]:
    """The "notes" cells that follow part i. For the course's own slides, also the prose around them."""
    mine = parts[i]
    found = [(mine, mine.text)] if "slides" in mine.settings else []
    for later in parts[i + 1 :]:
        if later.kind == "notes":
            found.append((later, later.text if later.is_prose else f"```\n{later.text}\n```"))
        elif later.kind in ("slide", "subslide"):
            if mine.is_ours and later.is_prose and not found:  # up to its first heading, it remarks on this result
                found.append((later, re.split("^#", later.text, flags=re.MULTILINE)[0]))
            break
    if mine.is_ours and not any(text for _, text in found):  # nothing follows, so use what leads up to it
        found = [(part, part.text) for part in parts[:i] if part.is_prose and part.kind != "skip"][-1:]
    yield from found


def slides_of(notebook: Notebook, folder: Path, answers: bool = True) -> list[Slide]:
    """`folder` is where its Markdown looks for pictures. A fragment repeats its slide, with one thing more."""

    def prose(part: _Part, text: str) -> str:
        return with_pictures(to_html(text), part.cell.get("attachments") or {}, folder)

    parts = [part for part in _parts(notebook, answers) if part.cell["cell_type"] != "raw"]
    slides: list[Slide] = []
    for i, part in enumerate(parts):
        if part.kind in ("notes", "skip"):
            continue
        texts = part.settings.get("slides", [part.text])
        for body in [prose(part, text) for text in texts] if part.is_prose else [_code(part)]:
            if part.kind in ("slide", "subslide") or not slides:
                notes = "".join(prose(*note) for note in _notes(parts, i))
                slides.append(Slide(body, notes.replace("<details>", "<details open>")))
            elif part.kind == "fragment":
                slides.append(Slide(slides[-1].body + body, slides[-1].notes))
            else:
                slides[-1].body += body
    return slides
