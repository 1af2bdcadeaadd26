"""Word lists as people type or export them. Files and widgets share this one reader."""

import csv
import json
import os
import re
from collections.abc import Sequence
from pathlib import Path

_SEPARATORS = re.compile("[;\t，、；،؛]")


def parse_word_sets(text: str) -> list[tuple[str, ...]]:
    """Read one set of words from each line of `text`, or from each inner list if it is JSON.

    Commas, semicolons or tabs separate the words of a line; spaces do if it has none of those.
    Blank lines, empty cells and lines that begin with # are ignored.
    """
    return [tuple(cells if delimited else cells[0].split()) for cells, delimited in _lines(text)]


def parse_words(text: str) -> list[str]:
    """Read a flat list from any of the same forms. Spaces do not separate: an entry may be a phrase."""
    return [entry for cells, _ in _lines(text) for entry in cells]


def _lines(text: str) -> list[tuple[Sequence[str], bool]]:
    """The non-empty cells of each line, and whether anything other than spaces separated them."""
    text = text.removeprefix("\ufeff").strip()
    if text.startswith(("[", "{")):
        return [(members, True) for members in _json_sets(text)]
    lines: list[tuple[Sequence[str], bool]] = []
    for line in map(str.strip, text.splitlines()):
        cells = next(csv.reader([_SEPARATORS.sub(",", line)], skipinitialspace=True))
        if (filled := list(filter(None, map(str.strip, cells)))) and not line.startswith("#"):
            lines.append((filled, len(cells) > 1))
    return lines


def _json_sets(text: str) -> list[tuple[str, ...]]:
    try:
        content = json.loads(text)
    except json.JSONDecodeError as error:
        raise ValueError(f"This starts like JSON, but at line {error.lineno}: {error.msg}.") from None
    if not isinstance(content, list) or not all(
        isinstance(members, list) and all(isinstance(word, str) for word in members) for members in content
    ):
        raise ValueError('JSON must be a list of lists of words, such as [["she", "he"], ["her", "his"]].')
    return [tuple(members) for members in content]


def read_word_sets(path: str | os.PathLike[str]) -> list[tuple[str, ...]]:
    """Read a UTF-8 file in any of the forms that `parse_word_sets` takes."""
    path = Path(path).expanduser()
    try:
        return parse_word_sets(path.read_text(encoding="utf-8-sig"))
    except UnicodeDecodeError:
        raise ValueError(f'{path.name} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None
    except ValueError as error:
        raise ValueError(f"{path.name}: {error}") from None
