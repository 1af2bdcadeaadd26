"""`fairdrop slides`: a self-contained HTML deck for each chapter and talk, or for a presenter's own notebooks."""

import html
import re
from collections.abc import Sequence
from pathlib import Path
from string import Template

from fairdrop._files import replacing
from fairdrop._inputs import InputError
from fairdrop.notes import each_note_once, listing, note

from ..manifest import TALKS, chapters, course_folder
from ..reading import read_notebook, source
from .frames import web_file
from .slides import slides_of

_MADE_HERE = '<meta name="generator" content="fairdrop slides">'
_WITH_ANSWERS = '<meta name="answers" content="shown">'
_KANA = re.compile(r"[\u3040-\u30ff]")


def deck(path: Path, answers: bool = True) -> str:
    """It shows the outputs that the notebook was saved with, and runs nothing."""
    try:
        notebook = read_notebook(path)
    except InputError as why:
        raise InputError(f"{path} is {why}.") from None
    code = [cell for cell in notebook["cells"] if cell["cell_type"] == "code"]
    if code and not any(cell.get("outputs") for cell in code):
        note(f"{path} has no outputs, so its deck has none. Run all its cells, and save it.")
    with each_note_once(f"{path.name}: "):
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
        language="ja" if len(_KANA.findall(prose)) > len(prose) / 20 else "en",  # a browser picks its font by this
        generator=_MADE_HERE + _WITH_ANSWERS * answers,
        title=html.escape(title[1] if title else path.stem),
        style=web_file("player.css") + web_file("deck.css"),
        slides="\n".join(sections),
        script=web_file("player.js") + web_file("deck.js"),
    )


def _has_answers(page: str) -> bool:
    return _WITH_ANSWERS in page or "<details open>" in page  # up to 0.3.0, only the folds in its notes tell


def write_decks(folder: Path, notebooks: Sequence[Path] = (), answers: bool = True, run: bool = False) -> list[Path]:
    """Write `NAME.html` for each notebook, or each chapter and talk. An earlier deck is replaced, and no other file."""
    if run and not notebooks:
        raise InputError("--run runs notebooks of yours. Name them with --from. The course's own decks need no run.")
    ours = [chapter.finished_path for chapter in chapters()] + [course_folder("solutions") / talk for talk in TALKS]
    pages: dict[Path, str] = {}
    gain_answers = []
    for path in dict.fromkeys(notebooks or ours):
        target = folder / f"{path.stem}.html"
        if target in pages:
            raise InputError(f"Two of the notebooks would both become {target.name}. Rename one.")
        if target.exists():
            earlier = target.read_text("utf-8", errors="replace")
            if _MADE_HERE not in earlier:
                raise FileExistsError(f"{target} exists and is not a deck. Move it, or choose another folder.")
            if answers and not _has_answers(earlier):
                gain_answers.append(target.name)
        pages[target] = deck(path, answers)
    if gain_answers:
        note(
            f"Decks with the answers now replace decks without them in {folder}: {listing(gain_answers, 3)}. "
            "If students can see that folder, run this again with --no-answers."
        )
    folder.mkdir(parents=True, exist_ok=True)
    for target, page in pages.items():
        with replacing(target) as scratch:
            scratch.write_text(page, encoding="utf-8")
    return list(pages)
