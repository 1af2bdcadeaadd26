"""Compare what a cell shows now with what is stored, allowing only for another processor's rounding."""

import base64
import io
import math
import re

import numpy as np
from PIL import Image
from scipy import ndimage

NUMBER = re.compile(r"(?<![\w.])[-+−]?\d[\d,]*\.\d+")  # a whole number must match exactly, like a word


def text_of(cell):
    """What it printed, and the text of what it displayed. For a figure, that is its title and description."""
    parts = []
    for output in cell.outputs:
        data = output.get("data", {})
        parts.append(output.get("text") or data.get("text/markdown") or data["text/plain"])
    return "\n".join(parts)


def _close(stored, fresh):
    """A last digit may round the other way, and FDROP's objective is certified only to one part in 1,000."""
    last_digit = 10.0 ** -len(stored.partition(".")[2])
    a, b = (float(number.replace(",", "").replace("−", "-")) for number in (stored, fresh))
    return math.isclose(a, b, rel_tol=1e-3, abs_tol=1.01 * last_digit)


def same_text(stored, fresh):
    same_words = NUMBER.sub("#", stored).split() == NUMBER.sub("#", fresh).split()
    return same_words and all(map(_close, NUMBER.findall(stored), NUMBER.findall(fresh)))


def same_but_for_numbers(stored, fresh):
    return re.sub(r"[\d.,]+", "", stored).split() == re.sub(r"[\d.,]+", "", fresh).split()


def _pixels(png):
    return np.asarray(Image.open(io.BytesIO(base64.b64decode(png))).convert("RGB"), dtype=np.int16)


def _strays(a, b):
    """How many pixels of `a` have a colour that nothing within two pixels of their place in `b` accounts for."""
    darkest = ndimage.minimum_filter(b, (5, 5, 1))
    lightest = ndimage.maximum_filter(b, (5, 5, 1))
    return int(((a < darkest - 24) | (a > lightest + 24)).any(axis=2).sum())


def same_picture(stored, fresh):
    """Two base64 PNGs. A line may shift by a hair, and a digit or two may change."""
    a, b = _pixels(stored), _pixels(fresh)
    return a.shape == b.shape and _strays(a, b) + _strays(b, a) < 300


def changes(stored, fresh):
    """What differs between two runs of a code cell. One tagged "timing" may show other numbers and pictures."""
    is_timing = "timing" in stored.metadata.get("tags", [])
    old, new = text_of(stored), text_of(fresh)
    if not (same_but_for_numbers if is_timing else same_text)(old, new):
        yield f"Cell {stored.id} showed\n{old}\nand now shows\n{new}"
    for old, new in zip(stored.outputs, fresh.outputs, strict=False):
        if is_timing or "image/png" not in old.get("data", {}):
            continue
        comparable = old.metadata.drawn_with == new.get("metadata", {}).get("drawn_with")
        if comparable and not same_picture(old.data["image/png"], new.data["image/png"]):
            yield f"The picture of cell {stored.id} has changed."
