"""Word lists as people type or export them. Files and widgets share this one reader."""

import csv
import json
import os
import re
from pathlib import Path

_SEPARATORS = re.compile("[;\t，、；،؛]")


def parse_word_sets(text: str) -> list[tuple[str, ...]]:
    """Read one set of words from each line of `text`, or from each inner list if it is JSON.

    Commas, semicolons or tabs separate the words of a line; spaces do if it has none of those.
    Blank lines, empty cells and lines that begin with # are ignored.
    """
    text = text.removeprefix("\ufeff").strip()
    if text.startswith(("[", "{")):
        return _json_sets(text)
    sets = []
    for line in map(str.strip, text.splitlines()):
        if not line.startswith("#"):
            cells = next(csv.reader([_SEPARATORS.sub(",", line)], skipinitialspace=True))
            sets.append(tuple(filter(None, map(str.strip, cells if len(cells) > 1 else line.split()))))
    return list(filter(None, sets))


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
