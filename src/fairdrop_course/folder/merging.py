"""Merge today's chapter into a learner's copy of an earlier one, cell by cell.

A notebook carries a fingerprint of each cell as it was handed out. If the learner's cell differs from that, they have
edited it; if today's does, the course has. Whatever they edited or added is kept, but a cell that no longer
fits the chapter is switched off.
"""

import copy
import hashlib
import itertools
import json
import re
import urllib.parse
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from ..manifest import Chapter
from ..reading import EXERCISE, Cell, Notebook, defines, source
from .fitting import Step, lacking, misfits, trace, without_settings
from .last_section import without_last_section

BLANK = "raise NotImplementedError  # replace this line"
_ANSWERED = re.compile(r'(?P<task>.*@exercise\ndef .*?""".*?"""\n)(?P<body>.*?)(?P<check>\n\s*\ncheck\(\w+\)\s*)', re.S)
_BOTH = (
    "*The course has changed the cell above, and next comes your edited version of it. "
    "It is best to make your changes again in the new cell, and then delete the old one and this note.*"
)
_NEW_TEXT = "*Above is the text as you edited it. The course has changed it since, to what follows.*"
_REWORDED = "*The course has reworded this exercise as follows. Your own cell, below, is as you left it.*"
_SWITCHED_OFF = (
    "*Your cell below no longer fits the chapter's code, so it is now a raw cell, which doesn't run. "
    "It still runs in [your old notebook]({link}). "
    "If it is your version of the cell above, make your changes again there. "
    "Otherwise, adapt it to the new code, and change its type back to Code.*"
)
_FOR_AN_ANSWER = "# Your answer below uses this code, which the chapter no longer runs.\n"


def _note(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def code_cell(text: str) -> Cell:
    return {"cell_type": "code", "metadata": {}, "source": text, "outputs": [], "execution_count": None}


def fingerprint(text: str) -> str:
    """The same, whatever an editor does to the spaces at the ends of lines."""
    return hashlib.sha256(re.sub(r"[ \t]+$", "", text.strip(), flags=re.MULTILINE).encode()).hexdigest()[:8]


def about(notebook: Notebook) -> dict:
    return notebook["metadata"].get("fairdrop", {"version": "0.1.0"})  # the first release did not say


def handed_out(notebook: Notebook, chapter: Chapter) -> dict[str, str]:
    """The fingerprint of each cell, by its id, when the notebook was handed out or last updated."""
    if "cells" in about(notebook):
        return about(notebook)["cells"]
    earlier = json.loads(Path(__file__).with_name("earlier_cells.json").read_bytes())  # before notebooks carried them
    return earlier.get(about(notebook).get("version"), earlier["0.1.0"]).get(chapter.number, {})


def course_ids(notebook: Notebook, chapter: Chapter) -> list[str | None]:
    """Which of the course's cells each cell is, or None for the learner's own. Some editors lose or replace ids."""
    ours = chapter.notebook["cells"]
    known = [*handed_out(notebook, chapter).items(), *about(chapter.notebook)["cells"].items()]
    by_id = {id_: id_ for id_, _ in known}
    by_text = {print_: id_ for id_, print_ in known}
    by_exercise = {name: cell["id"] for cell in ours for name in EXERCISE.findall(source(cell))}
    clues = [
        lambda cell: by_id.get(cell.get("id")) or by_id.get(cell["metadata"].get("id")),
        lambda cell: by_text.get(fingerprint(source(cell))),
        lambda cell: next((id_ for name, id_ in by_exercise.items() if defines(source(cell), name)), None),
    ]
    ids: list[str | None] = [None] * len(notebook["cells"])
    for clue in clues:
        for place, cell in enumerate(notebook["cells"]):
            if ids[place] is None and clue(cell) not in ids:
                ids[place] = clue(cell)
    return ids


@dataclass
class Merge:
    cells: list[Cell] = field(default_factory=list)
    counts: Counter[str] = field(default_factory=Counter)  # of the cells "corrected", "added" and so on
    to_compare: list[Cell] = field(default_factory=list)  # the learner's cells that the course has changed too
    outdated: list[Cell] = field(default_factory=list)  # those that are known not to fit
    switched_off: list[Cell] = field(default_factory=list)

    def take(self, ours: Cell, theirs: Cell | None, original: str | None) -> None:
        """Add what becomes of one of today's cells. `original` is its fingerprint when the learner got it."""
        if theirs is None:
            self.cells.append(copy.deepcopy(ours))
            self.counts["added"] += 1
            return
        theirs["id"] = ours["id"]
        if fingerprint(source(ours)) in (original, fingerprint(source(theirs))):
            self.cells.append(theirs)
            return

        self.counts["corrected"] += 1
        answered = _ANSWERED.fullmatch(source(theirs))
        if fingerprint(source(theirs)) == original:
            self.cells.append({**copy.deepcopy(ours), "metadata": theirs["metadata"]})
        elif answered and fingerprint(f"{answered['task']}    {BLANK}{answered['check']}") == original:
            theirs["source"] = source(ours).replace(f"    {BLANK}", answered["body"])
            self.cells.append(theirs)
        else:
            self._keep_both(ours, theirs)

    def _keep_both(self, ours: Cell, theirs: Cell) -> None:
        if EXERCISE.search(source(ours)) and BLANK in source(ours):
            task = source(ours).partition(BLANK)[0].strip().replace("\n", "\n    ")
            self.cells += [_note(f"{_REWORDED}\n\n    {task}"), theirs]
        else:
            del theirs["id"]
            theirs["metadata"].pop("id", None)
            if theirs["cell_type"] == "code":
                self.cells += [copy.deepcopy(ours), _note(_BOTH), theirs]  # theirs runs last, so their settings win
            else:
                self.cells += [theirs, _note(_NEW_TEXT), copy.deepcopy(ours)]
        self.to_compare.append(theirs)

    def place(self, cell: Cell) -> int:
        return [id(one) for one in self.cells].index(id(cell))

    def fit(self, learners: list[Cell], old: list[Step], chapter: Chapter) -> None:
        """Switch off those of the learner's cells that no longer fit, but never an answer or what it needs."""
        code = [cell for cell in learners if cell["cell_type"] == "code"]
        answers = [cell for cell in code if any(defines(source(cell), name) for name in chapter.exercises)]
        live = {id(cell) for cell in code} & {id(cell) for cell in self.cells} - {id(cell) for cell in answers}
        while misfit := next((cell for cell in self._misfits(old, chapter) if id(cell) in live), None):
            live.remove(id(misfit))
            self._switch_off(misfit, chapter)  # which may strand another cell
        self.counts["switched off"] = len(self.switched_off)
        for answer in answers:
            if texts := lacking(answer, old, trace(self.cells, chapter)):
                self.cells.insert(self.place(answer), code_cell(_FOR_AN_ANSWER + "\n".join(texts)))

    def _misfits(self, old: list[Step], chapter: Chapter) -> Iterator[Cell]:
        yield from self.outdated
        for ours, between, theirs in zip(self.cells, self.cells[1:], self.cells[2:], strict=False):
            if source(between) == _BOTH and without_settings(ours) != without_settings(theirs):
                yield theirs
        yield from misfits(old, self.cells, chapter)

    def _switch_off(self, cell: Cell, chapter: Chapter) -> None:
        place = self.place(cell)
        start = place - 1 if place and source(self.cells[place - 1]) == _BOTH else place
        restored = [copy.deepcopy(ours) for ours in chapter.notebook["cells"] if ours["id"] == cell.get("id")]
        self.cells[start:place] = [*restored, _note(_SWITCHED_OFF)]
        for key in ("id", "outputs", "execution_count"):
            cell.pop(key, None)
        cell["metadata"].pop("id", None)
        cell["cell_type"] = "raw"
        self.switched_off.append(cell)

    def link_to(self, old_notebook: str) -> None:
        for cell in self.switched_off:
            self.cells[self.place(cell) - 1]["source"] = _SWITCHED_OFF.format(link=urllib.parse.quote(old_notebook))


def has_corrections(notebook: Notebook, chapter: Chapter) -> bool:
    """Whether `merge` would change anything. This spares the slow analysis of the learner's code."""
    return bool(_merge_cells(copy.deepcopy(notebook), chapter, ()).counts)


def merge(notebook: Notebook, chapter: Chapter, saved: Iterable[str] = ()) -> Merge:
    """Today's chapter, with all of the learner's work in its place. `saved` is the code in their earlier backups."""
    notebook = copy.deepcopy(notebook)
    original = handed_out(notebook, chapter)
    with_ids = zip(course_ids(notebook, chapter), notebook["cells"], strict=True)
    learners = [cell for id_, cell in with_ids if fingerprint(source(cell)) != original.get(id_ or "")]
    result = _merge_cells(notebook, chapter, saved)
    if result.counts and learners:
        result.fit(learners, trace(notebook["cells"], chapter), chapter)
    _give_ids(result.cells)
    return result


def _merge_cells(notebook: Notebook, chapter: Chapter, saved: Iterable[str]) -> Merge:
    """In today's order, with each of the learner's own cells after the course's cell that it followed.

    It changes the notebook's cells, and puts them in the result.
    """
    original = handed_out(notebook, chapter)
    today = about(chapter.notebook)["cells"]
    end = max((place for place, id_ in enumerate(course_ids(notebook, chapter), 1) if id_), default=0)
    cells, outdated = without_last_section(notebook["cells"], end, saved)
    result = Merge(outdated=outdated)
    result.counts += Counter({"removed": len(notebook["cells"]) - len(cells), "switched off": len(outdated)})
    theirs: dict[str, Cell] = {}
    added_after: dict[str | None, list[Cell]] = defaultdict(list)
    last = None
    for id_, cell in zip(course_ids({**notebook, "cells": cells}, chapter), cells, strict=True):
        if id_ and id_ in today:
            theirs[id_] = cell
            last = id_
        elif id_ and fingerprint(source(cell)) == original[id_]:
            result.counts["removed"] += 1
        else:
            added_after[last].append(cell)
            if id_:  # the course's old code, which they have edited
                result.outdated.append(cell)

    result.cells += added_after[None]
    for ours in chapter.notebook["cells"]:
        id_ = ours["id"]
        may_stay_deleted = original.get(id_) == today[id_] and not EXERCISE.search(source(ours))
        if id_ in theirs or not may_stay_deleted:
            result.take(ours, theirs.get(id_), original.get(id_))
        result.cells += added_after[id_]
    return result


def _give_ids(cells: list[Cell]) -> None:
    """Jupyter wants each cell to have an id of its own."""
    taken = {cell.get("id") for cell in cells}
    spare = (id_ for number in itertools.count(1) if (id_ := f"yours-{number}") not in taken)
    seen = {None}
    for cell in cells:
        if cell.get("id") in seen:
            cell["id"] = next(spare)
        seen.add(cell["id"])
