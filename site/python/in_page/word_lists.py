"""What chapter 3's bias explorer computes, for the page to draw."""

import functools
import warnings
from typing import Any

import numpy as np

from fairdrop import InputError, Note
from fairdrop.words import Embedding
from fairdrop.words._typed import axis_ends, measure_lists, read_box, typed_sets, typed_words

Box = dict[str, str]  # its heading and its text


@functools.cache
def _vectors() -> Embedding:
    with np.load("minilm.npz") as stored:
        return Embedding(stored["words"].tobytes().decode().split("\n"), stored["vectors"], "minilm")


def prepare() -> int:
    """Read the vectors, so that this doesn't count against the lists' time."""
    return len(_vectors())


def measure(defining: Box, neutral: Box, k: int, c: float) -> dict[str, Any]:
    """The notes, with either a result or the problem that prevents one."""
    with warnings.catch_warnings(record=True, action="always", category=Note) as caught:
        try:
            outcome: dict[str, Any] = {"result": _result(_vectors(), defining, neutral, k, c)}
        except InputError as error:
            outcome = {"problem": str(error)}
    notes = [str(warning.message) for warning in caught or () if issubclass(warning.category, Note)]
    return {**outcome, "notes": list(dict.fromkeys(notes))}


def _result(emb: Embedding, defining: Box, neutral: Box, k: int, c: float) -> dict[str, Any]:
    sets = read_box(defining["heading"], functools.partial(typed_sets, emb), defining["text"])
    words = read_box(neutral["heading"], functools.partial(typed_words, emb), neutral["text"])
    sub, title = measure_lists(emb, sets, words, k, c)
    leans = sub.coordinates(emb[words])[:, 0].tolist()
    return {
        "title": title,
        "k": len(sub.basis),
        "share": float(sub.explained[:k].sum()),
        "ends": axis_ends(emb, sub),
        "leans": sorted(zip(words, leans, strict=True), key=lambda pair: -pair[1]),
    }
