"""Settings for every test and doctest. The tests never touch the user's own cache."""

import os

import pytest
import wheels

os.environ["FAIRDROP_CACHE"] = str(wheels.CACHE / "vectors")
os.environ["FAIRDROP_VECTORS"] = "no vectors may be loaded by default here"
os.environ["FAIRDROP_STRICT"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test processes already fill the cores


@pytest.fixture(autouse=True)
def doctests_write_in_a_scratch_folder(request):
    if isinstance(request.node, pytest.DoctestItem):
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
