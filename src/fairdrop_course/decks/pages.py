"""`fairdrop slides`: a self-contained HTML deck for each chapter, or for each of a lecturer's own notebooks."""

import html
import re
import warnings
from collections.abc import Sequence
from pathlib import Path
from string import Template

from fairdrop._files import replacing
from fairdrop._inputs import InputError
from fairdrop.notes import Note

from ..manifest import chapters
from ..reading import read_notebook, source
from .frames import web_file
from .slides import slides_of

_MADE_HERE = '<meta name="generator" content="fairdrop slides">'


def deck(path: Path, answers: bool = True) -> str:
    """It shows the outputs that the notebook was saved with, and runs nothing."""
    try:
        notebook = read_notebook(path)
    except InputError as why:
        raise InputError(f"{path} is {why}.") from None
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if code and not any(cell.get("outputs") for cell in code):
        warnings.warn(
            f"{path} has no outputs, so its deck has none. Run all its cells, and save it.", Note, stacklevel=2
        )
    slides = slides_of(notebook, path.parent, answers)
    if not slides:
        raise InputError(f"{path} has no cell to show. Give some the slide type Slide.")
    prose = "\n".join(source(cell) for cell in notebook["cells"] if cell["cell_type"] == "markdown")
    title = re.search(r"^# +(.*)", prose, re.MULTILINE)
    sections = (
        f'<section class="slide" data-number="{number} / {len(slides)}">{one.body}</section>\n'
        f'<aside class="notes">{one.notes}</aside>'
        for number, one in enumerate(slides, 1)
    )
    return Template(web_file("deck.html")).substitute(
        generator=_MADE_HERE,
        title=html.escape(title[1] if title else path.stem),
        style=web_file("player.css") + web_file("deck.css"),
        slides="\n".join(sections),
        script=web_file("player.js") + web_file("deck.js"),
    )


def write_decks(folder: Path, notebooks: Sequence[Path] = (), answers: bool = True) -> list[Path]:
    """Write `NAME.html` for each notebook, or each chapter. An earlier deck is replaced, and any other file is not."""
    pages: dict[Path, str] = {}
    for path in dict.fromkeys(notebooks or [chapter.finished_path for chapter in chapters()]):
        target = folder / f"{path.stem}.html"
        if target in pages:
            raise InputError(f"Two of the notebooks would both become {target.name}. Rename one.")
        if target.exists() and _MADE_HERE.encode() not in target.read_bytes():
            raise FileExistsError(f"{target} exists and is not a deck. Move it, or choose another folder.")
        pages[target] = deck(path, answers)
    folder.mkdir(parents=True, exist_ok=True)
    for target, page in pages.items():
        with replacing(target) as scratch:
            scratch.write_text(page, encoding="utf-8")
    return list(pages)
