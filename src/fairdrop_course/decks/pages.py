"""`fairdrop slides`: a self-contained HTML deck for each chapter and talk, or for a presenter's own notebooks."""

import html
import re
import tempfile
from collections.abc import Sequence
from pathlib import Path
from string import Template

from fairdrop._files import replacing
from fairdrop._inputs import InputError
from fairdrop.notes import each_note_once, listing, note

from ..manifest import TALKS, chapters, course_folder
from ..reading import Notebook, read_notebook, source
from .afresh import run_afresh
from .faults import note_faults
from .frames import web_file
from .slides import slides_of
from .talks import WORDING, language_of

_MADE_HERE = '<meta name="generator" content="fairdrop slides">'
_WITH_ANSWERS = '<meta name="answers" content="shown">'


def _read(path: Path) -> Notebook:
    try:
        return read_notebook(path)
    except InputError as why:
        raise InputError(f"{path} is {why}.") from None


def deck(path: Path, answers: bool = True, run: bool = False, exercise_address: str = "") -> str:
    """Unless it is to `run`, it shows the outputs that the notebook was saved with."""
    notebook = _read(path)
    with tempfile.TemporaryDirectory() as scratch, each_note_once(f"In {path.name}, "):
        store = Path(scratch) if run else None
        if store:
            notebook = run_afresh(notebook, path, store)
        note_faults(notebook, answers)
        slides = slides_of(notebook, path.parent, answers, store, exercise_address)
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
        WORDING[language_of(notebook)],
        language=language_of(notebook),
        generator=_MADE_HERE + _WITH_ANSWERS * answers,
        title=html.escape(title[1] if title else path.stem),
        style=web_file("player.css") + web_file("deck.css"),
        slides="\n".join(sections),
        script=web_file("player.js") + web_file("deck.js"),
    )


def write_decks(
    folder: Path, notebooks: Sequence[Path] = (), answers: bool = True, run: bool = False, exercise_address: str = ""
) -> list[Path]:
    """Write `NAME.html` for each notebook, or each chapter and talk. An earlier deck is replaced, and no other file.

    A talk's task links to `exercise_address`, if that is given, with `{chapter}` and `{exercise}` filled in.
    """
    if run and not notebooks:
        raise InputError("--run runs notebooks of yours. Name them with --from. The course's own decks need no run.")
    ours = [chapter.finished_path for chapter in chapters()] + [course_folder("solutions") / talk for talk in TALKS]
    sources: dict[Path, Path] = {}  # by their decks
    gain_answers = []
    for path in dict.fromkeys(notebooks or ours):
        target = folder / f"{path.stem}.html"
        if target in sources:
            raise InputError(f"Two of the notebooks would both become {target.name}. Rename one.")
        if target.exists():
            earlier = target.read_text("utf-8", errors="replace")
            if _MADE_HERE not in earlier:
                raise FileExistsError(f"{target} exists and is not a deck. Move it, or choose another folder.")
            if answers and _WITH_ANSWERS not in earlier:
                gain_answers.append(target.name)
        sources[target] = path
    pages = {target: deck(path, answers, run, exercise_address) for target, path in sources.items()}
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
