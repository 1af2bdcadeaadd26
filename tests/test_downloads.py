"""The default download, against a server of our own on the loopback address."""

import gzip
import socket
import ssl
import threading
import warnings
from concurrent.futures import ThreadPoolExecutor
from http.server import BaseHTTPRequestHandler

import loopback
import numpy as np
import pytest
import trustme
from test_formats import binary

from fairdrop import Note, words
from fairdrop.words._loading import downloads, sources

HEAD = ["</s>", "she", "he", "Mary", "Obama", "mp3", "registered_nurse", "a" * 20, "Tokyo", "Emily"]
NAMES = HEAD + ["x" + "".join(chr(97 + int(digit)) for digit in str(i)) for i in range(60_000)]
RELEASE = gzip.compress(binary(list(zip(NAMES, np.random.default_rng(0).random((len(NAMES), 4)), strict=True))), 1)
STAND_IN = words.Embedding(["she", "he"], np.eye(2), "minilm")


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        server = self.server
        server.requests += 1
        fault = server.passing_faults.pop(0) if server.passing_faults else server.fault
        if fault == "dropped":
            return
        body = b"<html>Sign in</html>" if fault == "page" else RELEASE
        self.send_response({"not found": 404, "busy": 503}.get(fault, 200))
        if fault != "cut short with no length":
            self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        try:
            self.wfile.write(body[:200_000] if fault in ("cut short", "cut short with no length", "stalled") else body)
        except ConnectionError:
            return  # the client has read all that it wants
        if fault == "stalled":
            server.done.wait(10)

    def log_message(self, *_):
        pass


@pytest.fixture
def cache(tmp_path, monkeypatch):
    monkeypatch.setenv("FAIRDROP_CACHE", str(tmp_path / "cache"))
    return tmp_path / "cache"


@pytest.fixture
def server(cache, monkeypatch):
    with loopback.running(Handler) as server:
        server.requests, server.fault, server.done = 0, None, threading.Event()
        server.passing_faults = []
        monkeypatch.setattr(downloads, "BACKOFF_SECONDS", 0)
        monkeypatch.setenv("FAIRDROP_GOOGLE_NEWS_URL", f"http://127.0.0.1:{server.server_port}/vectors.gz")
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.delenv("FAIRDROP_VECTORS")
        monkeypatch.setattr(sources, "fetch_minilm", lambda: STAND_IN)
        yield server
        server.done.set()


def test_the_default_is_filtered_cut_cached_and_shows_progress(server, cache, capsys):
    emb = words.load()
    assert emb.words[:6] == ("she", "he", "Mary", "registered_nurse", "Tokyo", "Emily")
    assert (emb.source, len(emb)) == ("google-news", 50_000 - 4)
    assert "100%" in capsys.readouterr().err
    assert np.array_equal(words.load().vectors, emb.vectors) and server.requests == 1
    assert [path.name for path in cache.iterdir()] == ["google-news-50000.v1.npz"]
    assert len(words.load(limit=55_000)) == 55_000 - 4


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ("not found", "404"),
        ("page", "not a file of word vectors"),
        ("busy", "503"),
        ("dropped", "Could not connect"),
        ("cut short", "Could not read"),
        ("stalled", "sent nothing"),
    ],
)
def test_a_named_source_fails_with_a_way_out_and_no_cache(server, cache, monkeypatch, fault, message):
    server.fault = fault
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 1.0)
    with pytest.raises(words.DownloadError, match=f"{message}.*--vectors FILE"):
        words.load("google-news")
    assert server.requests == (1 if fault in ("not found", "page") else 1 + downloads.RETRIES)
    assert not cache.exists()
    server.fault = None
    assert words.load("google-news").source == "google-news"


@pytest.mark.parametrize("fault", ["busy", "dropped", "cut short", "cut short with no length", "stalled"])
def test_a_fault_that_passes_does_not_switch_the_course_to_minilm(server, monkeypatch, fault):
    monkeypatch.setattr(downloads, "TIMEOUT_SECONDS", 1.0)
    server.passing_faults = [fault, "busy"]
    emb = words.load()
    assert (emb.source, len(emb), server.requests) == ("google-news", 50_000 - 4, 3)


def test_a_certificate_error_is_named_with_the_way_out(server, tmp_path, monkeypatch):
    authority = trustme.CA()
    context = ssl.create_default_context(ssl.Purpose.CLIENT_AUTH)
    authority.issue_cert("127.0.0.1").configure_cert(context)
    accept = server.get_request
    server.get_request = lambda: (context.wrap_socket(accept()[0], server_side=True), ("127.0.0.1", 0))
    monkeypatch.setenv("FAIRDROP_GOOGLE_NEWS_URL", f"https://127.0.0.1:{server.server_port}/vectors.gz")
    with pytest.raises(words.DownloadError, match=r"certificate of .* could not be verified.*REQUESTS_CA_BUNDLE"):
        words.load("google-news")
    authority.cert_pem.write_to_path(tmp_path / "ours.pem")
    monkeypatch.setenv("REQUESTS_CA_BUNDLE", str(tmp_path / "ours.pem"))
    assert words.load("google-news").source == "google-news"


def test_refused_and_no_network_at_all(server, cache, monkeypatch):
    def offline():
        raise words.DownloadError("No hub either.")

    monkeypatch.setattr(sources, "fetch_minilm", offline)
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        monkeypatch.setenv("FAIRDROP_GOOGLE_NEWS_URL", f"http://127.0.0.1:{closed.getsockname()[1]}/v.gz")
        with pytest.raises(words.DownloadError, match=r"Could not connect.*No hub either.*mirror"):
            words.load()
    assert not cache.exists()


def test_the_fallback_is_announced_each_time_remembered_and_reversible(server, recwarn):
    warnings.simplefilter("always")
    server.fault = "not found"
    assert [words.load().source for _ in range(3)] == ["minilm"] * 3
    assert server.requests == 1 and ["MiniLM" in str(w.message) for w in recwarn if w.category is Note] == [True] * 3
    server.fault = "busy"
    sources.retry_default()
    assert server.requests == 2 and words.load().source == "minilm"
    server.fault = None
    sources.retry_default()
    assert words.load().source == "google-news"


@pytest.mark.parametrize("where", ["reading", "writing"])
def test_an_interruption_leaves_nothing_behind(server, cache, monkeypatch, where):
    def interrupt(*args, **_):
        if where == "writing":
            args[0].write(b"half a file")
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(*((downloads, "collect") if where == "reading" else (np, "savez")), interrupt)
        words.load()
    assert not list(cache.glob("*"))
    assert words.load().source == "google-news"


def test_two_kernels_at_once(server, cache):
    with ThreadPoolExecutor() as pool:
        first, second = pool.map(words.load, ["google-news"] * 2)
    assert first.words == second.words == words.load().words
    assert len(list(cache.iterdir())) == 1


@pytest.mark.parametrize("damage", [lambda b: b"", lambda b: b[:999], lambda b: b[:-9000] + b"\0" * 99 + b[-8901:]])
def test_a_damaged_cache_is_fetched_again(server, cache, damage):
    emb, path = words.load(), next(cache.iterdir())
    path.write_bytes(damage(path.read_bytes()))
    with pytest.warns(Note, match="damaged"):
        assert np.array_equal(words.load().vectors, emb.vectors)
    words.load()
    assert server.requests == 2


def test_a_cache_that_cannot_be_written_still_gives_vectors(server, cache):
    cache.write_text("a file where the folder should be, which stops root too")
    with pytest.warns(Note, match="Set FAIRDROP_CACHE"):
        assert words.load().source == "google-news"


def test_version_1_of_the_cache_stays_readable(server, cache):
    cache.mkdir()
    np.savez(cache / "google-news-50000.v1.npz", words=np.array(["a", "b"]), vectors=np.eye(2, dtype="float32"))
    assert words.load().words == ("a", "b") and server.requests == 0
