"""A widget with no kernel: pictures that the build drew at each setting, and controls that choose among them.

`solutions/frames/CELL-ID.zip` holds the pictures and `index.json`. That lists the `axes`, one for each control, and
the `frames`, with the last axis changing fastest. `web/player.js` plays them, in the decks and on the site.
"""

import base64
import hashlib
import html
import json
import zipfile
from collections.abc import Callable
from pathlib import Path
from typing import Any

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


def player(cell_id: str, picture: str, address: Callable[[str, bytes], str] = embedded) -> str | None:
    """The HTML of a cell's widget, or None if no frames were drawn from the widget that saved this `picture`.

    `address` takes the name and contents of a frame's file, and says where the page will find it.
    """
    path = course_folder("solutions") / "frames" / f"{cell_id}.zip"
    if not path.exists():
        return None
    with zipfile.ZipFile(path) as archive:
        index = json.loads(archive.read("index.json"))
        if index.pop("picture") != digest(base64.b64decode(picture)):  # other vectors, or other words
            return None
        index["files"] = {name: address(name, archive.read(name)) for name in archive.namelist() if ".webp" in name}

    start = 0
    for axis in index["axes"]:
        start = start * len(axis["stops"]) + axis["start"]
    frame = index["frames"][start]
    width, height = index["size"]
    data = json.dumps(index, ensure_ascii=False).replace("<", r"\u003c")
    return (
        f'<figure class="player"><div class="controls">{"".join(map(_control, index["axes"]))}</div>'
        f'<img src="{index["files"][frame["file"]]}" alt="{html.escape(frame["alt"])}" width="{width}" '
        f'height="{height}"><figcaption></figcaption><script type="application/json">{data}</script></figure>'
    )
