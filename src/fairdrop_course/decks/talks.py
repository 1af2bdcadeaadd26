"""What a notebook's metadata and ids say of it: its language, and if it is a talk, which cells have which role."""

import json
import re

from ..reading import Cell, Notebook, source
from .frames import web_file

WORDING: dict[str, dict[str, str]] = json.loads(web_file("wording.json"))  # a deck's own words, in each language
_TIME = re.compile(r"[\s*_(（\[]*\d+[:：]\d\d")


def talk_of(notebook: Notebook) -> str:
    """Such as "talk_fdrop_ja", whatever the file is called. It is empty for any other notebook."""
    return str(notebook["metadata"].get("fairdrop", {}).get("talk", ""))


def language_of(notebook: Notebook) -> str:
    is_japanese = talk_of(notebook).endswith("_ja") or notebook["metadata"].get("lang") == "ja"
    return "ja" if is_japanese else "en"


def role_of(cell: Cell, talk: str) -> str:
    """The cell's id in the talk's source, such as "task". It is empty for a cell that the presenter added."""
    owner, _, role = str(cell.get("id")).partition("-")
    return role if talk and owner == talk else ""


def starts_with_a_time(cell: Cell) -> bool:
    return cell["cell_type"] == "markdown" and bool(_TIME.match(source(cell)))
