"""Compare what a cell shows now with what is stored, allowing only for another processor's rounding."""

import base64
import io
import math
import re

import numpy as np
from PIL import Image
from scipy import ndimage

DECIMAL = re.compile(r"(?<![\w.])[-+−]?\d[\d,]*\.\d+")  # as in nbval_sanitize.cfg


def text_of(outputs):
    """What a cell printed, and the text of what it displayed. For a figure, that is its title and description."""
    parts = []
    for output in outputs:
        data = output.get("data", {})
        parts.append(output.get("text") or data.get("text/markdown") or data.get("text/plain", ""))
    return "\n".join(parts)


def pictures(outputs):
    return [output for output in outputs if "image/png" in output.get("data", {})]


def verdicts(outputs):
    """The last column of chapter 11's table, by the first."""
    rows = [row.split("|") for row in text_of(outputs).splitlines() if "|" in row]
    return {row[1].strip(): row[4].strip() for row in rows}


def _close(stored, fresh):
    """A last digit may round the other way, and FDROP's objective is certified only to one part in 1,000."""
    last_digit = 10.0 ** -len(stored.partition(".")[2])
    a, b = (float(number.replace(",", "").replace("−", "-")) for number in (stored, fresh))
    return math.isclose(a, b, rel_tol=1e-3, abs_tol=1.01 * last_digit)


def same_decimals(stored, fresh):
    before, now = DECIMAL.findall(stored), DECIMAL.findall(fresh)
    return len(before) == len(now) and all(map(_close, before, now))


def without_numbers(text):
    return " ".join(re.sub(r"[\d.,]+", "", text).split())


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
