"""Serve a file from this machine, and imitate the head of Google's file of vectors from the paper's subset."""

import gzip
import io
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

import numpy as np
from wheels import paper_subset

from fairdrop import words

FILTERED = 26_379  # the subset's first rows passed the paper's filter. The rest were added from further down.
ENTRIES = 50_000


def google_news_head() -> bytes:
    """The gzipped file that the default download reads, with the vocabulary that it will find there.

    The subset has true vectors for the lower-case words, and for Mary and John. The places and the other names get
    made-up ones, and so do the entries that the filter drops.
    """
    paper = words.load(paper_subset())
    rng = np.random.default_rng(0)
    dimensions = paper.vectors.shape[1]
    country, capital, french, japanese = rng.standard_normal((4, dimensions))
    tests = words.weat_lists().values()
    names = sorted({word for test in tests for group in test for word in group if word.istitle()})

    rows = {"</s>": rng.standard_normal(dimensions)}
    rows |= {word: paper[word] for word in [*paper.words[:FILTERED], "Mary", "John"]}
    rows |= {"France": country + french, "Paris": capital + french}
    rows |= {"Japan": country + japanese, "Tokyo": capital + japanese}
    rows |= {name: rng.standard_normal(dimensions) for name in names[::2] if name not in rows}  # some are too rare
    rows |= {f"Filler{number}": np.ones(dimensions) for number in range(ENTRIES - len(rows))}
    rows |= {word: paper[word] for word in paper.words[FILTERED:] if word not in rows}

    file = io.BytesIO()
    file.write(f"3000000 {dimensions}\n".encode())
    for word, vector in rows.items():
        file.write(word.encode() + b" " + (3 * vector).astype("<f4").tobytes())  # not of length 1, and no line ends
    return gzip.compress(file.getvalue(), 1)


@contextmanager
def running(handler: Callable[..., BaseHTTPRequestHandler]) -> Iterator[ThreadingHTTPServer]:
    """A server on a free port of this machine."""
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        yield server
        server.shutdown()


@contextmanager
def serving(content: bytes) -> Iterator[str]:
    """Yield an address at which `content` can be had."""

    class Handler(BaseHTTPRequestHandler):
        def do_GET(self) -> None:
            self.send_response(200)
            self.end_headers()
            self.wfile.write(content)

        def log_message(self, *_: object) -> None:
            """Say nothing."""

    with running(Handler) as server:
        yield f"http://127.0.0.1:{server.server_port}/vectors.gz"
