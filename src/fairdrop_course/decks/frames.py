"""A widget with no kernel: pictures that the build drew at each setting, and controls that choose among them.

`solutions/frames/CELL-ID.zip` holds the pictures and `index.json`. That lists the `axes`, one for each control, and
the `frames`, with the last axis changing fastest. `web/player.js` plays them, in the decks and on the site.
"""

import base64
import copy
import functools
import hashlib
import html
import io
import itertools
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from ..manifest import course_folder


def web_file(name: str) -> str:
    return (Path(__file__).with_name("web") / name).read_text("utf-8")


def digest(png: bytes) -> str:
    return hashlib.sha256(png).hexdigest()


def embedded(name: str, picture: bytes) -> str:
    return f"data:image/webp;base64,{base64.b64encode(picture).decode()}"


def _control(axis: dict[str, Any]) -> str:
    stops = [html.escape(stop) for stop in axis["stops"]]
    start = axis["start"]
    if axis["kind"] == "menu":
        options = (f'<option value="{i}"{" selected" * (i == start)}>{stop}</option>' for i, stop in enumerate(stops))
        field = f'<select autocomplete="off">{"".join(options)}</select>'
    else:
        field = f'<input type="range" autocomplete="off" max="{len(stops) - 1}" value="{start}"><b>{stops[start]}</b>'
    return f"<label>{html.escape(axis['label'])} {field}</label>"


@functools.cache
def _indexes() -> dict[Path, dict[str, Any]]:
    indexes = {}
    for path in sorted((course_folder("solutions") / "frames").glob("*.zip")):
        with zipfile.ZipFile(path) as archive:
            indexes[path] = json.loads(archive.read("index.json"))
    return indexes


def _colours(picture: bytes) -> np.ndarray:
    """The hue of each block of 4 by 4 pixels. Letters are black, so they leave no trace, whatever their font."""
    return np.asarray(Image.open(io.BytesIO(picture)).convert("YCbCr").reduce(4), dtype=int)[..., 1:]


def _look_alike(first: bytes, second: bytes) -> bool:
    """Whether two pictures differ only as two computers' drawings of one figure do."""
    try:
        differences = np.abs(_colours(first) - _colours(second)).max(axis=2)
    except (OSError, ValueError):  # no picture, or another size
        return False
    return bool(np.sum(differences > 12) <= 10)  # another font changes no block, and one other bar about 30


def _setting_shown(path: Path, png: bytes, alt: str) -> list[int] | None:
    """The stop of each control at which these frames show the picture, if they do."""
    index = _indexes()[path]
    if index["picture"] == digest(png):
        return [axis["start"] for axis in index["axes"]]
    settings = itertools.product(*(range(len(axis["stops"])) for axis in index["axes"]))
    for setting, frame in zip(settings, index["frames"], strict=True):
        if frame["alt"] == alt and frame["file"] and _look_alike(png, zipfile.Path(path, frame["file"]).read_bytes()):
            return list(setting)
    return None


def player(cell_id: str, picture: str, address: Callable[[str, bytes], str] = embedded, alt: str = "") -> str | None:
    """The HTML of the widget that saved this `picture`, or None if the course has no frames of it.

    The cell's own frames are tried first. Given the picture's `alt` text, it is also known with its sliders moved.
    `address` takes the name and contents of a frame's file, and says where the page will find it.
    """
    png = base64.b64decode(picture)
    for path in sorted(_indexes(), key=lambda path: path.stem != cell_id):
        if (setting := _setting_shown(path, png, alt)) is not None:
            break
    else:
        return None
    index = copy.deepcopy(_indexes()[path])
    with zipfile.ZipFile(path) as archive:
        index["files"] = {name: address(name, archive.read(name)) for name in archive.namelist() if ".webp" in name}

    start = 0
    for axis, stop in zip(index["axes"], setting, strict=True):
        axis["start"] = stop
        start = start * len(axis["stops"]) + stop
    frame = index["frames"][start]
    width, height = index["size"]
    data = json.dumps(index, ensure_ascii=False).replace("<", r"\u003c")
    return (
        f'<figure class="player"><div class="controls">{"".join(map(_control, index["axes"]))}</div>'
        f'<img src="{index["files"][frame["file"]]}" alt="{html.escape(frame["alt"])}" width="{width}" '
        f'height="{height}"><figcaption></figcaption><script type="application/json">{data}</script></figure>'
    )
