"""Which vectors each notebook runs on under nbval. The tests never touch the user's own cache."""

import os

import pytest
import wheels

os.environ["FAIRDROP_CACHE"] = str(wheels.CACHE / "vectors")
os.environ["FAIRDROP_STRICT"] = "1"
os.environ.setdefault("OMP_NUM_THREADS", "1")  # the test processes already fill the cores

NEED_NO_VECTORS = ("07", "08", "09", "10")


@pytest.hookimpl(tryfirst=True)
def pytest_runtest_setup(item):
    """solutions/ runs on the paper's subset, against its stored outputs. notebooks/ runs on MiniLM."""
    if item.path.suffix != ".ipynb" or item.path.name.startswith(NEED_NO_VECTORS):
        os.environ["FAIRDROP_VECTORS"] = "no vectors may be loaded by default here"
    elif item.path.parent.name == "solutions":
        os.environ["FAIRDROP_VECTORS"] = str(wheels.paper_subset())
    else:
        os.environ["FAIRDROP_VECTORS"] = "minilm"
