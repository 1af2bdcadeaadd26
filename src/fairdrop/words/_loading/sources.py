"""Choose a source of vectors and load it."""

import os
from contextlib import suppress
from pathlib import Path

from ..._hub import DownloadError
from ..._inputs import MissingFileError, WrongKindError, whole_number
from ...notes import note
from ..embedding import Embedding
from . import cache
from .choice import HUB, chosen
from .downloads import GOOGLE_NEWS_ENTRIES, fetch_google_news, fetch_minilm
from .formats import read_vectors
from .word_table import word_table

PAPER_LIMIT = 50_000
CACHED_FROM_BYTES = 5_000_000  # a smaller file is read in under a second
FALLBACK = (
    "The course uses MiniLM's vectors in place of Google News, so your numbers will differ from the paper's. "
    "`fairdrop lab` tries the download again at each start; `fairdrop lab --vectors google-news` tries for longer."
)
_WAYS_OUT = (
    "Try again with a network connection; or set FAIRDROP_GOOGLE_NEWS_URL to a mirror; or use a file of your "
    "own, with `fairdrop lab --vectors FILE` or words.load(FILE). The FDROP chapters need no vectors."
)


def load(source: str | os.PathLike[str] | None = None, limit: int | None = None) -> Embedding:
    """Load word vectors. A named source is downloaded the first time, and then read from the cache.

    Explained in chapter 1, “Pretrained vectors”.

    Parameters:
        source: "google-news", "minilm", the path of a word2vec, GloVe or fastText .vec file, or "hf:OWNER/NAME" for
            the word table of a model on huggingface.co ("hf:FOLDER" for one on disk). With None: the environment
            variable FAIRDROP_VECTORS if it is set; else the `--vectors` and `--limit` that the current folder
            remembers; else Google News, or MiniLM, with a note, if that could not be downloaded.
        limit: how many entries to read from the top. For Google News it is 50,000 unless given, and counts the
            entries before the paper's filter.

    Returns:
        An `Embedding`.

    Raises:
        DownloadError: if the vectors can't be fetched.
        InputError: if a file is damaged, or is not a file of vectors.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> emb
        21,719 words in 384 dimensions, from minilm
        >>> [word for word, cosine in emb.nearest("nurse", 2)]
        ['nurses', 'nursing']
    """
    if limit is not None:
        limit = whole_number("limit", limit, 1)
    if not isinstance(source, str | os.PathLike | None):
        raise WrongKindError(
            f"words.load takes a name or a path; got a {type(source).__name__}. For vectors that are in memory, write "
            "words.Embedding(list_of_words, matrix), or words.Embedding.from_gensim(keyed_vectors)."
        )
    if source:
        return load_source(source, limit)
    choice = chosen(Path.cwd())
    return load_source(choice.source, limit or choice.limit)


def load_source(source: str | os.PathLike[str] | None, limit: int | None = None) -> Embedding:
    """`load`, with None for the course's default, whatever the environment and the folder say."""
    try:
        if not source:
            return _default(limit)
        if source == "google-news":
            return _google_news(limit)
        if source == "minilm":
            return _minilm(limit)
    except DownloadError as error:
        raise DownloadError(f"{error} {_WAYS_OUT}") from None
    if str(source).startswith(HUB):
        return word_table(str(source).removeprefix(HUB).strip(), limit)
    return _file(Path(source).expanduser(), limit)


def _file(path: Path, limit: int | None) -> Embedding:
    if not path.is_file():
        raise MissingFileError(
            f"There is no file {str(path)!r}. Give a file of vectors, google-news or minilm. "
            "For a model, write hf:OWNER/NAME or hf:FOLDER."
        )
    is_quick = path.suffix.lower() == ".bin" or path.stat().st_size < CACHED_FROM_BYTES
    return read_vectors(path, limit) if is_quick else cache.cached_file(path, limit, lambda: read_vectors(path, limit))


def _google_news(limit: int | None, briefly: bool = False) -> Embedding:
    entries = min(limit or PAPER_LIMIT, GOOGLE_NEWS_ENTRIES)
    return cache.cached(f"google-news-{entries}", "google-news", lambda: fetch_google_news(entries, briefly))


def _minilm(limit: int | None) -> Embedding:
    emb = cache.cached("minilm", "minilm", fetch_minilm)
    return emb if limit is None else Embedding(emb.words[:limit], emb.vectors[:limit], emb.source)


def _fallback_mark() -> Path:
    return cache.folder() / "google-news-unreachable"


def has_fallen_back() -> bool:
    """Whether MiniLM stands in for the default."""
    return os.path.exists(_fallback_mark()) and not os.path.exists(cache.vectors_path(f"google-news-{PAPER_LIMIT}"))


def retry_default() -> None:
    """Try once, and briefly, to end the fallback."""
    with suppress(DownloadError):
        _google_news(PAPER_LIMIT, briefly=True)


def _default(limit: int | None) -> Embedding:
    if has_fallen_back():
        note(f"An earlier download failed. {FALLBACK}")
        return _minilm(limit)
    try:
        return _google_news(limit)
    except DownloadError as first:
        try:
            emb = _minilm(limit)
        except DownloadError as second:
            raise DownloadError(f"{first} {second}") from None
        note(f"{first} {FALLBACK}")
        cache.write(_fallback_mark(), lambda file: None)
        return emb
