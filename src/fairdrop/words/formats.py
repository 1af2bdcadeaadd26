"""Files of word vectors: word2vec binary and text, GloVe and fastText `.vec`, plain or gzipped.

gensim's reader is not used because it accepts some damaged files: it fills a row that is cut short by
repeating its one number.
"""

import gzip
import io
import itertools
import re
import zlib
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import IO

import numpy as np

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


def collect(rows: Iterable[Row], source: str) -> Embedding:
    words, numbers = [], bytearray()
    for word, vector in rows:
        words.append(word)
        numbers += vector.data
        if len(numbers) > 4 * MAX_NUMBERS:
            raise _too_large(source)
    if not words:
        raise ValueError(f"There are no word vectors in {source}.")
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
        problem = "is damaged or cut short after" if count else "is not a file of word vectors: it has"
        raise ValueError(f"{name} {problem} {count:,} readable rows ({error}).") from error
    if promised is not None and count != promised and count != limit:
        raise ValueError(f"{name} is damaged: its header promises {promised:,} rows, and {count:,} were found.")


def _too_large(name: str) -> ValueError:
    return ValueError(
        f"{name} holds more than {MAX_NUMBERS:,} numbers. Read only its head, for example with limit=200_000."
    )


def _open_rows(stream: IO[bytes], name: str) -> tuple[int | None, int, Iterator[Row]]:
    """Tell the formats apart. Return the promised number of rows, if any, the dimension, and the rows."""
    lines = iter(lambda: stream.readline(_MAX_LINE_BYTES), b"")
    start, first = next(((n, x) for n, x in enumerate(lines, 1) if x.removeprefix(_BOM).strip()), (1, b""))
    first = first.removeprefix(_BOM)
    header = re.fullmatch(rb"\s*(\d{1,18})[ \t]+(\d{1,18})\s*", first)
    dimensions = int(header[2]) if header else _trailing_numbers(first)
    if not (1 if header else 2) <= dimensions <= MAX_DIMENSIONS:
        raise ValueError(
            f"{name} is not a file of word vectors: it begins {first[:40]!r}. Expected word2vec (binary or "
            f"text), GloVe or fastText .vec, in UTF-8, plain or .gz, with up to {MAX_DIMENSIONS:,} dimensions."
        )
    if not header:
        return None, dimensions, _text_rows(itertools.chain([first], lines), dimensions, name, start)

    # Both word2vec formats share the header. Raw floats soon hold a control byte or a byte that UTF-8 lacks.
    head = stream.read(4096)
    if re.search(rb"[\x00-\x08\x0e-\x1f\xc0\xc1\xf5-\xff]", head) and not _is_text_row(head, dimensions):
        return int(header[1]), dimensions, _binary_rows(head, stream, dimensions, name)
    whole_lines = io.BytesIO(head + stream.readline(_MAX_LINE_BYTES))
    return (int(header[1]), dimensions, _text_rows(itertools.chain(whole_lines, lines), dimensions, name, start + 1))


def _is_text_row(head: bytes, dimensions: int) -> bool:
    return _trailing_numbers(head.partition(b"\n")[0]) >= min(dimensions, 50)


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
                raise ValueError(f"expected a word and {dimensions} numbers, found {len(line.split())} fields")
            yield fields[0].strip().decode(), np.array(fields[1:], dtype="<f4")
        except ValueError as error:
            raise ValueError(f"{name} is damaged at line {number:,}: {error}.") from error


def _binary_rows(buffer: bytes, stream: IO[bytes], dimensions: int, name: str) -> Iterator[Row]:
    size, at = 4 * dimensions, 0
    for number in itertools.count(1):
        while len(buffer) - at < _MAX_WORD_BYTES + size and (more := stream.read(1 << 16)):
            buffer, at = buffer[at:] + more, 0
        space = buffer.find(b" ", at, at + _MAX_WORD_BYTES)
        if space < 0 and not buffer[at:].strip():
            return
        if space < 0 or space + 1 + size > len(buffer):
            raise ValueError(f"{name} is damaged or cut short at entry {number:,}.")
        try:
            word = buffer[at:space].lstrip(b"\n").decode()
        except UnicodeDecodeError as error:
            raise ValueError(f"{name} is damaged at entry {number:,}: its word is not UTF-8.") from error
        yield word, np.frombuffer(buffer, "<f4", dimensions, space + 1)
        at = space + 1 + size
