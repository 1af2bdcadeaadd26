"""Prove, on an answer of our own, that this system can confine an answer and still grade it."""

import functools
import json
import tempfile
from pathlib import Path

from ..manifest import chapters
from . import confinement
from .jobs import Work
from .pool import grade_notebooks

# Chapter 0's exercise. It passes only if it can't read its own notebook or make a socket, and can use scikit-learn.
_ANSWER = """
import socket, unittest
from sklearn.neighbors import NearestNeighbors

one = NearestNeighbors(n_neighbors=1, algorithm="brute").fit([[0.0]]).kneighbors([[1.0]])[0].item()
def normalize(v):
    unittest.TestCase().assertRaises(PermissionError, open, {notebook!r})
    unittest.TestCase().assertRaises(PermissionError, socket.socket)
    return one * v / (v @ v) ** 0.5
"""


@functools.cache
def obstacle() -> str | None:
    """Why this system can't grade under confinement, if it can't."""
    if lacking := confinement.what_is_lacking():
        return lacking
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "proof.ipynb")
        cell = {"cell_type": "code", "source": _ANSWER.format(notebook=str(path))}
        path.write_text(json.dumps({"cells": [cell]}), encoding="utf-8")
        with grade_notebooks([Work(path, chapters()[0], [], patience=10)], is_confined=True) as graded:
            verdict = next(graded)["normalize"]
    return None if verdict.earns_mark else f"our own right answer failed under it. {verdict.message}"
