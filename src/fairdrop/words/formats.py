"""Files of word vectors: word2vec binary and text, GloVe and fastText `.vec`, plain or gzipped.

gensim's reader is not used because it accepts some damaged files: it fills a row that is cut short by
repeating its one number.
"""

import gzip
import itertools
import os
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

from .._files import replacing
from .._inputs import InputError
from ..notes import listing, note
from .embedding import Embedding

Row = tuple[str, np.ndarray]

MAX_NUMBERS = 1_500_000_000  # 6 GB as float32; all of Google News has 900 million
MAX_DIMENSIONS = 20_000
_MAX_WORD_BYTES = 2_000
_MAX_LINE_BYTES = _MAX_WORD_BYTES + 30 * MAX_DIMENSIONS
_BOM = b"\xef\xbb\xbf"


def read_vectors(path: Path, limit: int | None = None) -> Embedding:
    """Read the first `limit` entries of a file, or all of them."""
    with gzip.open(path) if path.suffix.lower() == ".gz" else path.open("rb") as stream:
        return collect(read_rows(stream, path.name, limit), path.name)  # type: ignore[arg-type]


def save_vectors(emb: Embedding, path: str | os.PathLike[str], overwrite: bool = False) -> None:
    """Write vectors in word2vec's format, which `load` and gensim both read.

    Parameters:
        emb: the vectors. gensim can't read a word that holds a space, so spaces become underscores, with a note.
        path: binary if the name ends in .bin, else text; gzipped if .gz follows.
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
    names = [re.sub(r"[ \t\r\n\v\f]", "_", word) for word in emb.words]
    changed = [f"{old!r} as {new!r}" for old, new in zip(emb.words, names, strict=True) if old != new]
    if len(set(names)) < len(names):
        raise InputError(f"Writing {listing(changed)} would give two words one name. Rename them first.")
    if changed:
        note(f"Wrote {listing(changed)}, because the format allows no space in a word.")
    binary = path.name.lower().removesuffix(".gz").endswith(".bin")
    with replacing(path) as scratch:
        Embedding(names, emb.vectors).to_gensim().save_word2vec_format(str(scratch), binary=binary)


def collect(rows: Iterable[Row], source: str) -> Embedding:
    words = []
    numbers = bytearray()
    for word, vector in rows:
        words.append(word)
        numbers += vector.data
        if len(numbers) > 4 * MAX_NUMBERS:
            raise _too_large(source)
    if not words:
        raise InputError(f"There are no word vectors in {source}.")
    return Embedding(words, np.frombuffer(numbers, "<f4").reshape(len(words), -1), source)


def read_rows(stream: IO[bytes], name: str, limit: int | None = None) -> Iterator[Row]:
    """Yield (word, vector), reading no further into `stream` than `limit` entries need."""
    count = 0
    try:
        promised, dimensions, rows = _open_rows(stream, name)
        if min(promised or 0, limit or MAX_NUMBERS) * dimensions > MAX_NUMBERS:
            raise _too_large(name)
        for row in itertools.islice(rows, limit):
            count += 1
            yield row
    except (EOFError, gzip.BadGzipFile, zlib.error) as error:
        not_gzip = isinstance(error, gzip.BadGzipFile) and not count
        problem = "is not a file of word vectors" if not_gzip else f"is damaged or cut short after {count:,} rows"
        raise InputError(f"{name} {problem} ({error}).") from error
    if promised is not None and count != promised and count != limit:
        raise InputError(f"{name} is damaged: its header promises {promised:,} rows, and {count:,} were found.")


def _too_large(name: str) -> InputError:
    return InputError(
        f"{name} holds more than {MAX_NUMBERS:,} numbers. Read only its head, for example with limit=200_000."
    )


def _open_rows(stream: IO[bytes], name: str) -> tuple[int | None, int, Iterator[Row]]:
    """Tell the formats apart. Return the promised number of rows, if any, the dimension, and the rows."""
    head = stream.read(_MAX_LINE_BYTES).removeprefix(_BOM)
    first = head.lstrip().splitlines()[0] if head.strip() else b""
    header = re.match(rb"\s*(\d{1,18})[ \t]+(\d{1,18})[ \t]*(\r\n?|\n)", head)
    dimensions = int(header[2]) if header else _trailing_numbers(first)
    if not (1 if header else 2) <= dimensions <= MAX_DIMENSIONS:
        raise InputError(
            f"{name} is not a file of word vectors: it begins {first[:40]!r}. Expected word2vec (binary or "
            f"text), GloVe or fastText .vec, in UTF-8, plain or .gz, with up to {MAX_DIMENSIONS:,} dimensions."
        )
    if not header:
        return None, dimensions, _text_rows(_lines(head, stream), dimensions, name, 1)

    # Both word2vec formats share the header. Raw floats soon hold a control byte, or are not UTF-8.
    promised = int(header[1])
    body = head[header.end() :]
    raw = re.search("[\x00-\x08\x0e-\x1f\ufffd]", body[:4096].decode(errors="replace"))
    if raw and _trailing_numbers(body.lstrip().splitlines()[0]) < min(dimensions, 50):
        return promised, dimensions, _binary_rows(body, stream, dimensions, name)
    first_line = len(header[0].splitlines()) + 1
    return promised, dimensions, _text_rows(_lines(body, stream), dimensions, name, first_line)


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


def _text_rows(lines: Iterable[bytes], dimensions: int, name: str, start: int) -> Iterator[Row]:
    for number, line in enumerate(lines, start):
        # Split as bytes: str.split would also cut at the no-break spaces that some words contain.
        fields = line.rsplit(None, dimensions)
        if not fields:
            continue
        try:
            # A word may hold spaces, as in GloVe, but then what follows them is not a number.
            if len(fields) != dimensions + 1 or (_trailing_numbers(fields[0]) and b"." in fields[0].split()[-1]):
                raise InputError(f"expected a word and {dimensions} numbers, found {len(line.split())} fields")
            yield fields[0].strip().decode(), np.array(fields[1:], dtype="<f4")
        except ValueError as error:
            raise InputError(f"{name} is damaged at line {number:,}: {error}.") from error


def _binary_rows(buffer: bytes, stream: IO[bytes], dimensions: int, name: str) -> Iterator[Row]:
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
            word = buffer[at:space].lstrip(b"\n").decode()
        except UnicodeDecodeError as error:
            raise InputError(f"{name} is damaged at entry {number:,}: its word is not UTF-8.") from error
        yield word, np.frombuffer(buffer, "<f4", dimensions, space + 1)
        at = space + 1 + size
