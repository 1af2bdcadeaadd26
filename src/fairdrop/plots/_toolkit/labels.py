"""Put names beside points so that they cover neither each other, nor the named points, nor a line.

All positions are in pixels, and a box is (left, bottom, right, top).
"""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from matplotlib.axes import Axes

# The places that a name may take: twelve directions from its point, at each of five distances, nearest first.
_ANGLES = np.radians([0, 180, 90, 270, 35, 145, 325, 215, 65, 115, 295, 245])
_RADII = np.repeat([6, 14, 24, 38, 56], len(_ANGLES))
_DIRECTIONS = np.tile(np.column_stack([np.cos(_ANGLES), np.sin(_ANGLES)]), (5, 1))
_CORNERS = _DIRECTIONS / np.abs(_DIRECTIONS).max(axis=1, keepdims=True)


class Labels(NamedTuple):
    """Names that wait for their places until the figure's layout is known."""

    ax: Axes
    points: np.ndarray  # in the units of the data
    names: Sequence[str]
    backed: bool  # whether they stand on white, to be read over other points


def _along_lines(ax: Axes) -> np.ndarray:
    """Pixels strung along every line of the panel."""
    paths = [line.get_transform().transform_path(line.get_path()) for line in ax.lines]
    return np.vstack([np.empty((0, 2)), *(path.interpolated(100 // len(path) + 1).vertices for path in paths)])


def _overlap(low: np.ndarray, high: np.ndarray, boxes: np.ndarray) -> np.ndarray:
    """For each place, given by two corners, the area that it shares with `boxes`."""
    shared = np.minimum(high[:, None], boxes[:, 2:]) - np.maximum(low[:, None], boxes[:, :2])
    return np.maximum(shared, 0).prod(axis=2).sum(axis=1)


def _touches(centres: np.ndarray, reach: np.ndarray, pixels: np.ndarray) -> np.ndarray:
    """For each place, whether any of `pixels` is within `reach` of its centre."""
    return (np.abs(pixels - centres[:, None]) < reach).all(axis=2).any(axis=1)


def place_labels(labels: Labels) -> None:
    """Give each name, the most crowded first, the nearest free place, with a line to its point if that is far."""
    ax = labels.ax
    to_data = ax.transData.inverted()
    frame = ax.bbox.extents
    lines = _along_lines(ax)
    pixels = ax.transData.transform(np.reshape(labels.points, (-1, 2)))
    taken = np.hstack([pixels - 4, pixels + 4])
    backing = {"color": "white", "alpha": 0.8, "pad": 0, "linewidth": 0} if labels.backed else None
    crowding = (np.abs(pixels[:, None] - pixels) < [70, 20]).all(axis=2).sum(axis=1)
    for i in np.argsort(-crowding, kind="stable"):
        text = ax.text(0, 0, labels.names[i], size=10.5, ha="center", va="center", zorder=5, bbox=backing)
        half = np.array(text.get_window_extent().size) / 2 + [2, 0.5]
        centres = pixels[i] + _DIRECTIONS * _RADII[:, None] + _CORNERS * half
        low = centres - half
        high = centres + half

        covered = _overlap(low, high, taken)
        outside = (np.maximum(frame[:2] - low, 0) + np.maximum(high - frame[2:], 0)).sum(axis=1)
        misread = _touches(centres, half + 7, np.delete(pixels, i, axis=0))  # as another point's name
        crossed = _touches(centres, half, lines)
        best = np.argmin(covered + 20 * outside + 0.25 * misread + 0.2 * crossed + 0.01 * _RADII)

        text.set_position(tuple(to_data.transform(centres[best])))
        taken = np.vstack([taken, [*low[best], *high[best]]])
        if _RADII[best] > 6:
            ends = to_data.transform([pixels[i], np.clip(pixels[i], low[best], high[best])])
            ax.plot(*ends.T, color="#808080", linewidth=0.7, scalex=False, scaley=False, zorder=1)
