"""The course's chapters and exercises, as `tools/build_notebooks.py` lists them in manifest.json."""

import functools
import json
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from fairdrop._inputs import InputError

MANIFEST = Path(__file__).with_name("manifest.json")
GLOSSARY = "notation-and-glossary.md"  # it lies beside the notebooks, which link to it
# A talk is a notebook beside the chapters. It is the presenter's to edit, so it is never updated or graded.
TALKS = ["talk_debiasing.ipynb", "talk_debiasing_ja.ipynb", "talk_fdrop.ipynb", "talk_fdrop_ja.ipynb"]


def course_folder(kind: str) -> Path:
    """The "notebooks" or "solutions": inside this package if it came from a wheel, else the clone's."""
    for folder in (MANIFEST.parent / kind, MANIFEST.parents[2] / kind):
        if folder.is_dir():
            return folder
    raise FileNotFoundError(f"The course's {kind} are missing from {MANIFEST.parent}. Install fairdrop again.")


@dataclass(frozen=True, eq=False)
class Chapter:
    name: str  # such as "07_deletion_game"
    heading: str  # its first line
    group: str
    solutions: dict[str, str]  # the worked solution of each exercise, in the chapter's order
    optional: list[str]  # the exercises in optional sections
    on_route: list[str]  # the exercises on the five-hour route

    @property
    def number(self) -> str:
        """Such as "07", or "A" for the primer."""
        return self.name.partition("_")[0]

    @property
    def exercises(self) -> list[str]:
        return list(self.solutions)

    @property
    def core(self) -> list[str]:
        return [name for name in self.solutions if name not in self.optional]

    @property
    def path(self) -> Path:
        """The notebook that a learner gets."""
        return course_folder("notebooks") / f"{self.name}.ipynb"

    @property
    def finished_path(self) -> Path:
        return course_folder("solutions") / f"{self.name}.ipynb"

    @functools.cached_property
    def notebook(self) -> dict:
        """The contents of `path`."""
        return json.loads(self.path.read_bytes())


@functools.cache
def chapters() -> list[Chapter]:
    """In reading order."""
    return [Chapter(**entry) for entry in json.loads(MANIFEST.read_bytes())]


def route() -> list[str]:
    """The exercises of the five-hour route, in its order."""
    return [name for chapter in chapters() for name in chapter.on_route]


def chapters_numbered(numbers: Sequence[str] | None) -> list[Chapter]:
    """Those with numbers such as "03", "3" or "a", in reading order. None gives them all."""
    by_number = {chapter.number.lstrip("0"): chapter for chapter in chapters()}
    keys = {number: number.upper().lstrip("0") for number in numbers or by_number}
    for number, key in keys.items():
        if key not in by_number:
            known = " ".join(sorted(chapter.number for chapter in chapters()))
            raise InputError(f"There is no chapter {number}. Give some of: {known}")
    return [chapter for key, chapter in by_number.items() if key in keys.values()]
