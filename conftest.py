"""Settings for every test and doctest. The tests never touch the user's own cache."""

import os

import pytest
import wheels

pytest_plugins = ["notebook_runs"]

os.environ["FAIRDROP_CACHE"] = str(wheels.CACHE / "vectors")
os.environ["FAIRDROP_VECTORS"] = "no vectors may be loaded by default here"
os.environ["FAIRDROP_GOOGLE_NEWS_URL"] = "no test may fetch the real file"
os.environ["FAIRDROP_STRICT"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test processes already fill the cores


@pytest.fixture(autouse=True)
def start_in_an_empty_folder(tmp_path_factory, monkeypatch):
    """Widgets keep their lists in the current folder, and examples write files there."""
    monkeypatch.chdir(tmp_path_factory.mktemp("work"))
