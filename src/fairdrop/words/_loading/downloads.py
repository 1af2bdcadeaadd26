"""Fetch the two named sources of vectors."""

import gzip
import os
import re
import time

import numpy as np

from ..._hub import MINILM, DownloadError, model_file, read_tensors
from ..embedding import Embedding
from ..lists import weat_lists
from .formats import collect, read_rows

GOOGLE_NEWS_URL = (
    "https://github.com/piskvorky/gensim-data/releases/download/word2vec-google-news-300/word2vec-google-news-300.gz"
)
GOOGLE_NEWS_ENTRIES = 3_000_000
TIMEOUT_SECONDS = 15.0
BRIEF_SECONDS = 3.0
RETRIES = 3
BACKOFF_SECONDS = 0.5
_BUSY = (408, 429, 500, 502, 503, 504)


def _stream(url: str, limit: int, seconds: float) -> Embedding:
    """One try. Keep the entries that pass the paper's filter, and the course's names."""
    import requests

    names = {"Mary", "John", "France", "Paris", "Tokyo", "Japan"}
    names.update(word for test in weat_lists().values() for group in test for word in group)
    with requests.get(url, stream=True, timeout=seconds) as response:
        response.raise_for_status()
        stream = gzip.GzipFile(fileobj=response.raw)
        rows = read_rows(stream, "the download", limit, "Google News vectors")  # type: ignore[arg-type]
        kept = (row for row in rows if re.fullmatch("[a-z_]{1,19}", row[0]) or row[0] in names)
        return collect(kept, "google-news")


def _may_pass(error: Exception) -> bool:
    """Whether the server was busy, or the connection failed, stalled or broke."""
    import requests
    import urllib3

    if isinstance(error, requests.HTTPError):
        return error.response is not None and error.response.status_code in _BUSY
    is_cut_short = isinstance(error.__cause__, EOFError)
    return is_cut_short or isinstance(error, requests.ConnectionError | requests.Timeout | urllib3.exceptions.HTTPError)


def _stream_with_retries(url: str, limit: int) -> Embedding:
    """urllib3's own retries end once an answer has begun, and a long download is most likely to break after that."""
    for retry in range(RETRIES):
        try:
            return _stream(url, limit, TIMEOUT_SECONDS)
        except Exception as error:
            if not _may_pass(error):
                raise
        time.sleep(BACKOFF_SECONDS * 2**retry)
    return _stream(url, limit, TIMEOUT_SECONDS)


def fetch_google_news(limit: int, briefly: bool = False) -> Embedding:
    """Stream the first `limit` entries. `briefly` is one try, which gives up after a short silence."""
    import requests
    import urllib3

    url = os.environ.get("FAIRDROP_GOOGLE_NEWS_URL") or GOOGLE_NEWS_URL
    try:
        return _stream(url, limit, BRIEF_SECONDS) if briefly else _stream_with_retries(url, limit)
    except requests.exceptions.SSLError as error:
        if "CERTIFICATE" not in str(error).upper():
            raise DownloadError(f"Could not make a secure connection to {url}.") from error
        raise DownloadError(
            f"The certificate of {url} could not be verified. If your network inspects "
            "HTTPS, set REQUESTS_CA_BUNDLE to the file of its certificate."
        ) from error
    except (requests.Timeout, urllib3.exceptions.TimeoutError) as error:
        raise DownloadError(f"{url} sent nothing for {TIMEOUT_SECONDS:g} seconds.") from error
    except requests.ConnectionError as error:
        raise DownloadError(f"Could not connect to {url}.") from error
    except (OSError, ValueError, urllib3.exceptions.HTTPError) as error:
        raise DownloadError(f"Could not read the vectors at {url}: {error}") from error


def fetch_minilm() -> Embedding:
    """The whole-word rows of MiniLM's input table, minus their mean, which would inflate every cosine."""
    tokens = model_file(MINILM, "vocab.txt").read_text("utf-8").split("\n")
    (table,) = read_tensors(model_file(MINILM, "model.safetensors"), "word_embeddings").values()
    whole = [i for i, token in enumerate(tokens) if re.fullmatch("[a-z]{2,}", token)]
    centred = table[whole] - np.mean(table[whole], axis=0)
    return Embedding([tokens[i] for i in whole], centred, "minilm")
