"""Word lists as people type or export them. Files and widgets share this one reader."""

import csv
import io
import itertools
import os
import re
import statistics
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from ..._inputs import InputError, MissingFileError
from ...notes import listing, note
from .literals import literal_rows, looks_like_code

T = TypeVar("T")
Line = tuple[list[str], bool]  # its non-empty cells, and whether they were delimited, so that none is to be split

MAX_BYTES = 20_000_000  # about two million words
_INVISIBLE = re.compile("[\ufeff\u200b\u200e\u200f\u2060\u202a-\u202e]")  # left behind by copying and pasting
_COMMENT = re.compile(r'^\s*([#＃]|"[#＃]\W).*|\s[#＃]\s.*|^"?sep=."?$')  # the last is Excel's
_MARKDOWN = re.compile(r"^[ \t]*((```|~~~)\w* *|\|[ :]*---[-:| ]*)\r?$", re.MULTILINE)  # fences and rules
_IN_BRACKETS = re.compile(r"^\s*[(（]([^()（）]*)[)）],?\s*$")
_BULLET = re.compile(r"^\s*([-*•]|\d+[.)])\s+(?=\w)")
_SEPARATOR_OR_QUOTED = re.compile(r'("[^"]*")|[;\t|，、､；｜،؛፣]')
_BETWEEN_WORDS = re.compile(r"\s+[-–—]\s+|[\s/:／：]+")
_NUMBER = re.compile(r"[-+]?[\d.]+%?")
_QUOTED = re.compile(r"^['`‘“„«「『](.+)['`’”“»」』]$")


def parse_word_sets(text: str) -> list[tuple[str, ...]]:
    r"""Read sets of words, such as defining pairs, as people type or export them.

    Commas (of any script), semicolons, tabs or bars separate the words of a line, and then a word may hold
    spaces. In a line with none of those, spaces, slashes or colons do. Blank lines, empty cells, bullets and
    comments after # are ignored. A word that begins with # goes in quotes. A third word may be a remark that was
    not meant for the set, so a note names the sets that have one.

    Used by the widget in chapter 3, “Your turn to choose the lists”.

    Parameters:
        text: a set on each line, or a list of lists from JSON or Python.

    Returns:
        A tuple of words for each set.

    Example:
        >>> from fairdrop import words
        >>> words.parse_word_sets("she/he\nex wife, ex husband  # a phrase")
        [('she', 'he'), ('ex wife', 'ex husband')]
    """
    sets = parse_rows(text)
    if larger := ["/".join(members) for members in sets if len(members) > 2]:
        note(f"Read as sets of more than two words: {listing(larger, 3)}. If a column holds remarks, delete it.")
    return sets


def parse_rows(text: str) -> list[tuple[str, ...]]:
    """The rows of a table, whatever its columns hold."""
    if looks_like_code(text := _cleaned(text)):
        return [tuple(members) for members in literal_rows(text) if members]
    sets = []
    for cells, delimited in _without_title(_lines(text)):
        members = cells if delimited else filter(None, map(_bare, _BETWEEN_WORDS.split(cells[0])))
        sets.append(tuple(members))
    if len(sets) > 2 and all(members and members[0].isdecimal() for members in sets[1:]):
        raise InputError(
            "The first column holds row numbers: it is an index column. Delete it, or save from pandas with "
            "index=False and header=False."
        )
    return sets


def parse_words(text: str) -> list[str]:
    r"""Read a flat list of words.

    Used by the widget in chapter 3, “Your turn to choose the lists”.

    Parameters:
        text: in any form of `parse_word_sets`. Spaces do not separate here, so an entry may be a phrase. A table
            of several columns is refused. Lines that may or may not be a table are read whole, with a note.

    Returns:
        The entries, in order.

    Example:
        >>> from fairdrop import words
        >>> words.parse_words("nurse; captain\nregistered nurse")
        ['nurse', 'captain', 'registered nurse']
    """
    return _flat_list(text, is_spreadsheet=False)


def parse_cells(text: str) -> list[list[str]]:
    """The entries of each line. It fails only for text that can't be a list of any kind."""
    if looks_like_code(text := _cleaned(text)):
        return literal_rows(text)
    return [cells if delimited else [_bare(cells[0])] for cells, delimited in _lines(text)]


def _flat_list(text: str, is_spreadsheet: bool) -> list[str]:
    """Typed lines may each hold several words. A table's columns hold different things, and only one is meant."""
    rows = parse_cells(text)
    wide = [row for row in rows if len(row) > 1]
    usual_widths = statistics.multimode(map(len, wide))
    lined_up = [row for row in wide if len(row) == usual_widths[0]]
    is_exported = is_spreadsheet or "\t" in text or looks_like_code(_cleaned(text))
    if (is_exported and len(wide) > 1) or any(map(_holds_labels, zip(*lined_up, strict=True))):
        raise InputError(
            f"This is a table, whose first row is {listing(wide[0], 5)}. Which column is meant? Keep only that one, "
            "without its heading."
        )
    has_stray_remarks = 0 < len(wide) < len(rows) / 2
    if has_stray_remarks or len(lined_up) > max(1, len(wide) / 2):
        note(
            f"The line {listing(lined_up[0], 5)} may be a row of a table, and every column is read as words. "
            "If only one column is meant, delete the others."
        )
    return [entry for row in rows for entry in row if entry]


def _holds_labels(column: tuple[str, ...]) -> bool:
    """Whether it has only numbers, or a few values again and again. Its first cell may be a heading."""
    body = column[1:]
    return len(body) > 1 and (len(set(body)) <= len(column) // 2 or all(map(_NUMBER.fullmatch, body)))


def _without_title(lines: list[Line]) -> list[Line]:
    """A title is a lone cell above rows that all have several. Up to three words with only spaces may be a set."""
    top = list(itertools.takewhile(lambda line: len(line[0]) == 1, lines))
    rest = lines[len(top) :]
    is_title = all(delimited or len(cells[0].split()) > 3 for cells, delimited in top)
    if top and rest and is_title and all(len(cells) > 1 for cells, _ in rest):
        note(f"Left out {listing([repr(cells[0]) for cells, _ in top])}, as a title.")
        return rest
    return lines


def _cleaned(text: str) -> str:
    return _MARKDOWN.sub("", _INVISIBLE.sub("", text))


def _bare(cell: str) -> str:
    return _QUOTED.sub(r"\1", cell.strip().removesuffix("。")).strip('"')


def _without_comment(line: str, number: int) -> str:
    if hashtag := re.match(r"\s*([#＃]\w+)", line):
        note(f'Line {number} begins with #, so it is a comment. If {hashtag[1]} is a word, write "{hashtag[1]}".')
    return _COMMENT.sub("", line)


def _cells(line: str, number: int) -> list[str]:
    if line.count('"') % 2 or "\0" in line:
        raise InputError(f"Line {number} has an unclosed quote, or is not a list of words: {line[:40]!r}.")
    try:
        return next(csv.reader([line], skipinitialspace=True)) if "," in line else [line]
    except csv.Error:
        raise InputError(f"Line {number} has an entry that is far too long for a word: {line[:40]!r}.") from None


def _lines(text: str) -> list[Line]:
    lines = []
    for number, line in enumerate(text.splitlines(), 1):
        line = _BULLET.sub("", _without_comment(line, number))
        line = _IN_BRACKETS.sub(r"\1", line)
        line = _SEPARATOR_OR_QUOTED.sub(lambda match: match[1] or ",", line)  # every separator becomes a comma
        cells = _cells(line, number)
        if len(cells) <= 1 and line.strip():
            lines.append(([line.strip()], False))
        elif filled := list(filter(None, map(_bare, cells))):
            lines.append((filled, True))
    return lines


def list_bytes(path: Path) -> bytes:
    if not path.exists():
        raise MissingFileError(f"There is no file {str(path)!r}.")
    with path.open("rb") as file:
        content = file.read(MAX_BYTES + 1)
    if len(content) > MAX_BYTES:
        raise InputError(f"{path.name} has more than {MAX_BYTES // 10**6} MB, which is too much for a list of words.")
    return content


def read_list(path: str | os.PathLike[str], parse: Callable[[str], T]) -> T:
    path = Path(path).expanduser()
    content = io.BytesIO(list_bytes(path))
    try:
        return parse(io.TextIOWrapper(content, encoding="utf-8-sig").read())
    except UnicodeDecodeError:
        raise InputError(f'{path.name} is not UTF-8 text. In a spreadsheet, save it as "CSV UTF-8".') from None
    except InputError as error:
        raise InputError(f"{path.name}: {error}") from None


def read_word_sets(path: str | os.PathLike[str]) -> list[tuple[str, ...]]:
    r"""Read sets of words from a file.

    Used in the audit, “The one cell to edit”.

    Parameters:
        path: UTF-8 text, CSV or JSON, in any form of `parse_word_sets`.

    Returns:
        A tuple of words for each set.

    Example:
        >>> from pathlib import Path
        >>> from fairdrop import words
        >>> _ = Path("pairs.csv").write_text("she,he\nwoman,man")
        >>> words.read_word_sets("pairs.csv")
        [('she', 'he'), ('woman', 'man')]
    """
    return read_list(path, parse_word_sets)


def read_words(path: str | os.PathLike[str]) -> list[str]:
    r"""Read a flat list of words from a file.

    Used in the audit, “The one cell to edit”.

    Parameters:
        path: UTF-8 text, CSV or JSON, in any form of `parse_words`.

    Returns:
        The entries, in order.

    Example:
        >>> from pathlib import Path
        >>> from fairdrop import words
        >>> _ = Path("jobs.txt").write_text("nurse\nregistered nurse")
        >>> words.read_words("jobs.txt")
        ['nurse', 'registered nurse']
    """
    is_spreadsheet = Path(path).suffix.lower() in (".csv", ".tsv")
    return read_list(path, lambda text: _flat_list(text, is_spreadsheet))
