"""The course's colours. Each means one thing throughout, and all stay distinct under common colour blindness."""

import itertools
from collections.abc import Iterable, Sequence

import numpy as np

from ..._inputs import InputError
from ...robust.experiments import TUNED_FDROP, TUNED_SVM, UNTUNED_SVM
from ...words.audit import CONTROL

FIRST = "#D97A00"  # one side: she, or +1
SECOND = "#5E3C99"  # the other: he, or -1
BASELINE = "#4D4D4D"
METHOD = "#009E73"  # what a paper proposes
OTHER = "#0072B2"
FAINT = "#ABABAB"
DELETED = "#D7191C"
DIVERGING = "PuOr_r"
_BROWN = "#8C510A"
_OLIVE = "#B8A000"
_SPARE = (OTHER, _BROWN, _OLIVE, "#56B4E9", "#000000")

_BY_KEY = {
    "original": BASELINE,
    "hard": METHOD,
    "soft": OTHER,
    "INLP": _BROWN,
    "LEACE": _OLIVE,
    "SVM": BASELINE,
    "FDROP": METHOD,
    "random": FAINT,
    # The keys of the package's own results.
    UNTUNED_SVM: FAINT,
    TUNED_SVM: BASELINE,
    TUNED_FDROP: METHOD,
    CONTROL: FAINT,
}

ColourKeys = Sequence[str | None] | None


def series_colours(series: Iterable[str], colour_as: ColourKeys = None) -> list[str]:
    """A colour for each series: that of its key, or else a spare one.

    `colour_as` has a key, or None, for each series. Without it, each series' name is tried as a key.
    """
    keys: list[str | None] = list(series)
    if colour_as is not None:
        if len(colour_as) != len(keys) or not set(colour_as) <= {*_BY_KEY, None}:
            choices = ", ".join(map(repr, _BY_KEY))
            raise InputError(f"colour_as needs an entry for each of {len(keys)} series: None, or one of {choices}.")
        keys = list(colour_as)
    chosen: list[str | None] = []
    for key in keys:
        colour = _BY_KEY.get(key or "")
        chosen.append(None if colour in chosen else colour)  # two series never share a key's colour
    spare = itertools.cycle(colour for colour in _SPARE if colour not in chosen)
    return [colour or next(spare) for colour in chosen]


def side_colours(values: np.ndarray) -> list[str]:
    return [FIRST if value > 0 else SECOND for value in values]
