"""Files of word vectors: word2vec binary and text, GloVe and fastText `.vec`, plain or compressed.

gensim's reader is not used because it accepts some damaged files: it fills a row that is cut short by
repeating its one number.
"""

import itertools
import os
import re
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

from ..._files import replacing
from ..._inputs import InputError
from ...notes import listing, note
from ..embedding import Embedding
from . import archives

Row = tuple[str, np.ndarray]
_Entry = tuple[str | None, np.ndarray]  # the word is None if it was cut in mid-character

MAX_NUMBERS = 1_500_000_000  # 6 GB as float32; all of Google News has 900 million
MAX_WORDS = 10_000_000
MAX_DIMENSIONS = 20_000
_MAX_WORD_BYTES = 2_000
_MAX_LINE_BYTES = _MAX_WORD_BYTES + 30 * MAX_DIMENSIONS
_MAX_BLANK_BYTES = 100_000
_BOM = b"\xef\xbb\xbf"


def read_vectors(path: Path, limit: int | None = None) -> Embedding:
    """Read the first `limit` entries of a file, or all of them."""
    with archives.unpacked(path) as stream:
        return collect(read_rows(stream, path.name, limit, f"Reading {path.name}", quiet_seconds=3), path.name)


def save_vectors(emb: Embedding, path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Write vectors in word2vec's format, which `load` and gensim both read.

    Used in the audit, “Take it with you”.

    Parameters:
        emb: the vectors. They have length 1, whatever they had in the file that they came from. gensim can't read a
            word that holds a space, so spaces become underscores, with a note.
        path: binary if the name ends in .bin, else text; compressed if .gz, .bz2 or .xz follows.
        overwrite: whether an existing file may be replaced.

    Example:
        >>> from fairdrop import words
        >>> words.save_vectors(words.Embedding(["she", "he"], [[1, 0], [0, 1]]), "mine.bin")
        >>> words.load("mine.bin")
        2 words in 2 dimensions, from mine.bin
    """
    path = Path(path).expanduser()
    if os.path.lexists(path) and not overwrite:
        raise FileExistsError(f"{path.name} exists. Choose another name, or pass overwrite=True.")
    if path.suffix.lower() == ".zip":
        raise InputError(f"{path.name} would be no zip. End the name in .gz, .bz2 or .xz to compress it.")
    names = [re.sub(r"[ \t\r\n\v\f]", "_", word) for word in emb.words]
    changed = [f"{old!r} as {new!r}" for old, new in zip(emb.words, names, strict=True) if old != new]
    if len(set(names)) < len(names):
        raise InputError(f"Writing {listing(changed)} would give two words one name. Rename them first.")
    if changed:
        note(f"Wrote {listing(changed)}, because the format allows no space in a word.")
    binary = re.search(r"\.bin(\.gz|\.bz2|\.xz)?$", path.name, re.IGNORECASE) is not None
    with replacing(path) as scratch:
        Embedding(names, emb.vectors).to_gensim().save_word2vec_format(str(scratch), binary=binary)


def collect(rows: Iterable[Row], source: str) -> Embedding:
    words = []
    numbers = bytearray()
    for word, vector in rows:
        words.append(word)
        numbers += vector.data
        if len(numbers) > 4 * MAX_NUMBERS or len(words) > MAX_WORDS:
            raise _too_large(source)
    if not words:
        raise InputError(f"There are no word vectors in {source}.")
    return Embedding(words, np.frombuffer(numbers, "<f4").reshape(len(words), -1), source)


def read_rows(stream: IO[bytes], name: str, limit: int | None, title: str, quiet_seconds: float = 0) -> Iterator[Row]:
    """Yield (word, vector), reading no further into `stream` than `limit` entries need. A bar shows the progress."""
    from tqdm import tqdm

    count = 0
    cut = []
    try:
        promised, dimensions, entries = _open_rows(stream, name)
        expected = min(filter(None, [promised, limit]), default=None)
        if promised and expected and (expected > MAX_WORDS or expected * dimensions > MAX_NUMBERS):
            raise _too_large(name)
        wanted = itertools.islice(entries, limit)
        with tqdm(wanted, title, total=expected, unit=" words", unit_scale=True, delay=quiet_seconds) as bar:
            for count, (word, vector) in enumerate(bar, 1):
                if promised is not None and count > promised:
                    raise InputError(f"{name} is damaged: its header promises {promised:,} rows, and there are more.")
                if word is None:
                    cut.append(f"{count:,}")
                else:
                    yield word, vector
    except archives.DAMAGE as error:
        is_another_format = not count and not isinstance(error, EOFError)
        problem = (
            "is not a file of word vectors" if is_another_format else f"is damaged or cut short after {count:,} rows"
        )
        raise InputError(f"{name} {problem} ({error}).") from error
    if promised is not None and count != promised and count != limit:
        raise InputError(f"{name} is damaged: its header promises {promised:,} rows, and {count:,} were found.")
    if cut:
        note(f"Left out of {name}, because the word stops in the middle of a character: entry {listing(cut)}.")


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more than {MAX_NUMBERS:,} numbers or {MAX_WORDS:,} words. Read only its head, for example "
        "with limit=200_000, or `fairdrop lab --limit 200000`."
    )


def _open_rows(stream: IO[bytes], name: str) -> tuple[int | None, int, Iterator[_Entry]]:
    """Tell the formats apart. Return the promised number of rows, if any, the dimension, and the rows."""
    head = stream.read(_MAX_LINE_BYTES).removeprefix(_BOM)
    archives.refuse_lookalikes(head, name)
    first = head.lstrip().splitlines()[0] if head.strip() else b""
    header = re.match(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(\r\n?|\n)", head)
    dimensions = int(header[2]) if header else _trailing_numbers(first)
    if not (1 if header else 2) <= dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{name} is not a file of word vectors: it begins {first[:40]!r}. Expected word2vec (binary or "
            f"text), GloVe or fastText .vec, in UTF-8, with up to {MAX_DIMENSIONS:,} dimensions. "
            "If it is compressed, its name must end in .gz, .bz2, .xz or .zip."
        )
    if not header:
        _require_words(head, name)
        return None, dimensions, _text_rows(_lines(head, stream), dimensions, name, start=1)

    # Both word2vec formats share the header. Raw floats soon hold a control byte, or are not UTF-8.
    promised = int(header[1])
    body = head[header.end() :]
    raw = re.search("[\x00-\x08\x0e-\x1f\ufffd]", body[:4096].decode(errors="replace"))
    if raw and _trailing_numbers(body.lstrip().splitlines()[0]) < min(dimensions, 50):
        return promised, dimensions, _binary_rows(body, stream, dimensions, name)
    first_line = len(header[0].splitlines()) + 1
    return promised, dimensions, _text_rows(_lines(body, stream), dimensions, name, first_line)


def _require_words(head: bytes, name: str) -> None:
    """Rows may be named by whole numbers, as a graph's nodes are, but not all by decimals."""
    starts = [line.split(None, 1)[0] for line in head.splitlines() if line.strip()]
    are_numbers = _trailing_numbers(b" ".join([b"word", *starts])) == len(starts)
    if are_numbers and not all(start.isdigit() for start in starts):
        raise InputError(f"{name} has no column of words: each row holds only numbers. Put its word before each row.")


def _lines(buffer: bytes, stream: IO[bytes]) -> Iterator[bytes]:
    """The lines of `buffer` and then of `stream`, with any system's line ends, in bounded memory."""
    while buffer:
        *whole, buffer = buffer.splitlines(keepends=True)
        yield from whole
        more = stream.read(_MAX_LINE_BYTES)
        if not more or len(buffer) > _MAX_LINE_BYTES:
            yield buffer
            buffer = b""
        buffer += more


def _trailing_numbers(line: bytes) -> int:
    """How many numbers end the line, leaving at least one field for the word."""
    fields = line.split()[1:]
    for count, field in enumerate(reversed(fields)):
        try:
            float(field)
        except ValueError:
            return count
    return len(fields)


def _word(spelling: bytes) -> str | None:
    """None if the last character is incomplete. The original word2vec tool cuts long words at a count of bytes."""
    try:
        return spelling.decode()
    except UnicodeDecodeError as error:
        if error.reason == "unexpected end of data":
            return None
        raise


def _text_rows(lines: Iterable[bytes], dimensions: int, name: str, start: int) -> Iterator[_Entry]:
    blank_bytes = 0  # since the last row
    for number, line in enumerate(lines, start):
        # Split as bytes: str.split would also cut at the no-break spaces that some words contain.
        fields = line.rsplit(None, dimensions)
        blank_bytes = 0 if fields else blank_bytes + len(line)
        try:
            if blank_bytes > _MAX_BLANK_BYTES:
                raise InputError("the blank lines before it go on and on")
            if not fields:
                continue
            if len(line) > _MAX_LINE_BYTES:
                raise InputError("it is too long to be a word and its numbers")
            # A word may hold spaces, as in GloVe, but then what follows them is not a number.
            if len(fields) != dimensions + 1 or (_trailing_numbers(fields[0]) and b"." in fields[0].split()[-1]):
                rule = "the first row has" if start == 1 else "the header says"
                raise InputError(f"{rule} {dimensions} dimensions, and this row has {_trailing_numbers(line)}")
            if len(fields[0]) > _MAX_WORD_BYTES:
                raise InputError(f"its word is longer than {_MAX_WORD_BYTES:,} bytes")
            yield _word(fields[0].strip()), np.array(fields[1:], dtype="<f4")
        except ValueError as error:
            raise InputError(f"{name} is damaged at line {number:,}: {error}.") from error


def _binary_rows(buffer: bytes, stream: IO[bytes], dimensions: int, name: str) -> Iterator[_Entry]:
    size = 4 * dimensions  # of a vector, in bytes
    at = 0  # where in `buffer` the next entry starts
    for number in itertools.count(1):
        while len(buffer) - at < _MAX_WORD_BYTES + size and (more := stream.read(1 << 16)):
            buffer = buffer[at:] + more
            at = 0
        space = buffer.find(b" ", at, at + _MAX_WORD_BYTES)
        if space < 0 and not buffer[at:].strip():
            return
        if space < 0 or space + 1 + size > len(buffer):
            raise InputError(f"{name} is damaged or cut short at entry {number:,}.")
        try:
            word = _word(buffer[at:space].lstrip(b"\n"))
        except UnicodeDecodeError as error:
            raise InputError(f"{name} is damaged at entry {number:,}: its word is not UTF-8.") from error
        yield word, np.frombuffer(buffer, "<f4", dimensions, space + 1)
        at = space + 1 + size
