"""A widget with no kernel: pictures that were drawn at each setting, and controls that choose among them.

A store, such as `solutions/frames/`, is a folder of files that are named by their contents. Each widget has an index
there. That lists the `axes`, one for each control, and the `frames`, with the last axis changing fastest.
`web/player.js` plays them, in the decks and on the site.

The run that draws the frames writes their index's name in the metadata of the widget's picture. Nothing else ties
frames to a widget, so a cell that is run again in Jupyter has none.
"""

import base64
import hashlib
import html
import json
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any

from PIL import Image

from ..manifest import course_folder

FRAMES = "frames"  # the key in an output's metadata


def web_file(name: str) -> str:
    return (Path(__file__).with_name("web") / name).read_text("utf-8")


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()[:16]


def index_of(output: dict[str, Any], store: Path) -> dict[str, Any] | None:
    """None, unless the output names frames that are in this store."""
    name = str(output.get("metadata", {}).get(FRAMES))
    path = store / f"{name}.json"
    return json.loads(path.read_bytes()) if re.fullmatch("[0-9a-f]{16}", name) and path.is_file() else None


def pictures_in(index: dict[str, Any]) -> list[str]:
    """The names of their files. A setting at which the widget gives only a message has none."""
    return [frame["file"] for frame in index["frames"] if frame["file"]]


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


def player(
    output: dict[str, Any], address: Callable[[str, bytes], str] = embedded, store: Path | None = None
) -> str | None:
    """The HTML of the widget that left this output, or None if it has no frames in `store`, by default the course's.

    `address` takes the name and contents of a frame's file, and says where the page will find it.
    """
    store = store or course_folder("solutions") / "frames"
    index = index_of(output, store)
    if not (index and (pictures := pictures_in(index))):
        return None
    index["files"] = {name: address(name, (store / name).read_bytes()) for name in pictures}

    start = 0
    for axis in index["axes"]:
        start = start * len(axis["stops"]) + axis["start"]
    frame = index["frames"][start]
    file = frame["file"] or pictures[0]  # which player.js then hides
    with Image.open(store / file) as picture:
        width, height = picture.size
    data = json.dumps(index, ensure_ascii=False).replace("<", r"\u003c")
    return (
        f'<figure class="player"><div class="controls">{"".join(map(_control, index["axes"]))}</div>'
        f'<img src="{index["files"][file]}" alt="{html.escape(frame["alt"])}" width="{width}" '
        f'height="{height}"><figcaption></figcaption><script type="application/json">{data}</script></figure>'
    )
