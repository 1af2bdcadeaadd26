"""`fairdrop slides`: one self-contained HTML deck for each chapter, from the notebooks in solutions/.

A cell's `slideshow` metadata has Jupyter's usual `slide_type`. The build adds `slides`, the texts to show in place
of a Markdown cell, and `heading`, to stand over a code cell's printed output. Maths becomes MathML, which browsers
draw by themselves, so a deck needs nothing from the network.
"""

import html
import re
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from string import Template

import mistune
import nbformat
from latex2mathml.converter import convert
from nbformat import NotebookNode

from .._course import chapters
from .._files import replacing

_MADE_HERE = '<meta name="generator" content="fairdrop slides">'
_CODE_OR_MATHS = re.compile(r"```.*?```|`[^`\n]*`|\$\$(.+?)\$\$|\$([^$\n]+)\$", re.DOTALL)
_SOLVED = re.compile(
    r'@exercise\n(?P<signature>def (?P<name>\w+).*?\n) *"""(?P<task>.*?)"""'
    r".*# BEGIN SOLUTION\n(?P<body>.*)# END SOLUTION",
    re.DOTALL,
)
_markdown = mistune.create_markdown(escape=False, plugins=["table"])


@dataclass
class Slide:
    body: str  # HTML
    notes: str = ""  # Markdown


def _mathml(latex: str, display: str) -> str:
    # A few commands that MathJax knows and this converter, or MathML itself, does not.
    latex = re.sub(r"\\boxed\{(.*)\}$", r"\1", latex.strip()).replace("{aligned}", "{matrix}")
    latex = latex.replace(r"\operatorname*", r"\operatorname").replace(r"\arg", r"\operatorname{arg}")
    if display == "block":
        latex = re.sub(r"\\(min|max)_", r"\\\1\\limits_", latex)
    latex = re.sub(r"\\(log|cos)\b(?!_)", r"\\,\\\1\\,", latex)
    mathml = convert(latex, display=display)
    return re.sub(r"<mo[^>]*>(&#x0?2016;|&#x0*7C;|&#x0*2F;)</mo>", r"<mi>\1</mi>", mathml)  # these would stretch


def to_html(text: str) -> str:
    """Markdown as HTML. Each formula is set aside meanwhile, so that its * and _ are not read as emphasis."""
    formulas: list[str] = []

    def set_aside(match: re.Match[str]) -> str:
        block, inline = match.groups()
        if not (block or inline):  # code, in which a $ is only a $
            return match[0]
        formulas.append(_mathml(block or inline, "block" if block else "inline"))
        return f"\ue000{len(formulas) - 1}\ue001"

    page = str(_markdown(_CODE_OR_MATHS.sub(set_aside, text)))
    return re.sub("\ue000(\\d+)\ue001", lambda match: formulas[int(match[1])], page)


def _listing(text: str) -> str:
    """Fixed-width text, as large as fits 1,110 by 420 pixels. A letter is 0.61 of the size wide, a line 1.4 high."""
    lines = text.split("\n")
    size = min(30, 1110 / (0.61 * max(1, *map(len, lines))), 420 / (1.4 * len(lines)))
    return f'<pre style="font-size: {int(size)}px">{html.escape(text)}</pre>'


def _code_slide(cell: NotebookNode) -> str:
    """A cell's picture; else an exercise's solution; else what the cell printed."""
    for output in cell.outputs:
        if png := output.get("data", {}).get("image/png"):
            alt = html.escape(output.metadata["image/png"]["alt"])
            return f'<img src="data:image/png;base64,{png.strip()}" alt="{alt}">'
    if solved := _SOLVED.search(cell.source):
        heading = f"## In code: `{solved['name']}`\n\n{solved['task']}"
        text = solved["signature"] + solved["body"]
    else:
        heading = cell.metadata.slideshow.get("heading", "")
        text = "".join(output.get("text", "") for output in cell.outputs)
    return to_html(heading) + _listing(text.rstrip())


def _slide_type(cell: NotebookNode) -> str | None:
    return cell.metadata.get("slideshow", {}).get("slide_type")


def _notes(cells: list[NotebookNode], i: int) -> str:
    """The prose around the slide of cell i: its own cell's, and that of the "notes" cells that follow."""
    notes = [cells[i].source] if cells[i].cell_type == "markdown" else []
    for later in cells[i + 1 :]:
        if _slide_type(later) == "notes":
            notes.append(later.source)
        elif _slide_type(later) == "slide":
            if later.cell_type == "markdown" and not notes:  # up to its first heading, it remarks on this result
                notes.append(re.split("^#", later.source, flags=re.MULTILINE)[0])
            break
    if not any(notes):  # nothing follows, so use what leads up to it
        notes = [earlier.source for earlier in cells[:i] if earlier.cell_type == "markdown"][-1:]
    return "\n\n".join(notes).replace("<details>", "<details open>")


def slides_of(notebook: NotebookNode) -> Iterator[Slide]:
    for i, cell in enumerate(notebook.cells):
        if _slide_type(cell) != "slide":
            continue
        if cell.cell_type == "markdown":
            bodies = [to_html(text) for text in cell.metadata.slideshow.get("slides", [cell.source])]
        else:
            bodies = [_code_slide(cell)]
        notes = _notes(notebook.cells, i)
        yield from (Slide(body, notes) for body in bodies)


def deck(path: Path) -> str:
    notebook = nbformat.read(path, as_version=4)
    sections = (
        f'<section class="slide">{slide.body}</section>\n<aside class="notes">{to_html(slide.notes)}</aside>'
        for slide in slides_of(notebook)
    )
    return Template(Path(__file__).with_name("deck.html").read_text("utf-8")).substitute(
        generator=_MADE_HERE,
        title=html.escape(notebook.cells[0].source.partition("\n")[0].lstrip("# ")),
        slides="\n".join(sections),
    )


def write_decks(folder: Path) -> list[Path]:
    """Write `NN_name.html` for each chapter. An earlier deck is replaced, and any other file is not."""
    targets = {folder / f"{path.stem}.html": path for path in chapters("solutions")}
    for target in targets:
        if target.exists() and _MADE_HERE.encode() not in target.read_bytes():
            raise FileExistsError(f"{target} exists and is not a deck. Move it, or choose another folder.")
    folder.mkdir(parents=True, exist_ok=True)
    for target, path in targets.items():
        with replacing(target) as scratch:
            scratch.write_text(deck(path), encoding="utf-8")
    return list(targets)
