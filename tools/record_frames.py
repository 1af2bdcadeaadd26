"""Draw a widget at every setting of its sliders and menus. This runs in the chapter's kernel, after its last cell.

`fairdrop_course/decks/frames.py` describes the result, and plays it.
"""

import io
import itertools
import json
import math
import textwrap
import zipfile
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as ipw
import numpy as np
from PIL import Image

from fairdrop.plots.phrases import translated
from fairdrop.widgets import Explorer
from fairdrop.widgets._toolkit.list_explorer import ListExplorer
from fairdrop_course.decks.frames import digest

# A frame takes about 8 kB, and a deck should stay under 4 MB.
FRAMES_FOR_A_WIDGET = 200
FRAMES_FOR_A_CHAPTER = 330
FEWEST_STOPS = 3
SHORT = 10  # a slider with up to this many stops keeps them all


class Axis(NamedTuple):
    name: str
    label: str
    kind: str  # "slider" or "menu"
    stops: dict[str, Any]  # each value, by the text that shows it
    start: Any


def axis(name: str, control: ipw.Widget) -> Axis:
    if isinstance(control, ipw.Checkbox):
        stops = {"yes": True, "no": False}
    elif isinstance(control, ipw.Dropdown):
        stops = {option: option for option in control.options}
    elif isinstance(control, ipw.SelectionSlider):
        stops = dict(control.options)
    else:
        values = np.arange(control.min, control.max + control.step / 2, control.step).round(9)
        stops = {f"{value:g}": value for value in values.tolist()}
    kind = "menu" if isinstance(control, ipw.Checkbox | ipw.Dropdown) else "slider"
    return Axis(name, control.description, kind, stops, control.value)


def start_of(axis: Axis) -> int:
    return [value == axis.start for value in axis.stops.values()].index(True)


def described(axis: Axis) -> dict[str, Any]:
    stops = [translated(stop) for stop in axis.stops]
    return {"label": translated(axis.label), "kind": axis.kind, "stops": stops, "start": start_of(axis)}


def thinned(axes: list[Axis], most: int) -> list[Axis]:
    """Skip stops of the long sliders, from the last, which matters least, until there are about `most` frames.

    The stops stay evenly spaced, and include the start and the lowest, which is often the telling case of 0.
    """
    axes = list(axes)
    for i, one in reversed(list(enumerate(axes))):
        others = math.prod(len(other.stops) for other in axes if other is not one)
        if one.kind == "slider" and len(one.stops) > SHORT:
            wanted = len(one.stops) / max(FEWEST_STOPS, most // others)
            possible = [stride for stride in range(1, len(one.stops)) if start_of(one) % stride == 0]
            stride = next((stride for stride in possible if stride >= wanted), possible[-1])
            axes[i] = one._replace(stops=dict(list(one.stops.items())[::stride]))
    return axes


def move(explorer: Explorer, values: dict[str, Any]) -> None:
    if "preset" in values:
        explorer.preset.value = values.pop("preset")
        explorer._switch_preset()  # a kernel would do so only once this cell has ended
    explorer.set(**values)


def presets(explorer: Explorer) -> list[Axis]:
    """The menu of lists, without those that these vectors can't draw, such as another language's."""
    if not isinstance(explorer, ListExplorer):
        return []
    menu = axis("preset", explorer.preset)
    for preset in list(menu.stops):
        move(explorer, {"preset": preset})
        if explorer.problem:
            del menu.stops[preset]
    move(explorer, {"preset": menu.start})
    return [menu] if len(menu.stops) > 1 else []


def small(png: bytes) -> bytes:
    """Flat areas keep their colours. The soft edges of lines and letters get 16 levels, which halves the size."""
    pixels = np.asarray(Image.open(io.BytesIO(png)))
    colours = pixels @ [65536, 256, 1]
    corner = colours[:-3, :-3]
    flat = corner[(corner == colours[3:, :-3]) & (corner == colours[:-3, 3:]) & (corner == colours[1:-2, 1:-2])]
    rounded = 17 * np.round(pixels / 17).astype(np.uint8)
    picture = Image.fromarray(np.where(np.isin(colours, flat)[..., None], pixels, rounded))
    file = io.BytesIO()
    picture.save(file, "webp", lossless=True, quality=100, method=5)
    return file.getvalue()


def record(explorer: Explorer, path: Path, most: int) -> None:
    explorer._is_displayed = False  # or each frame would replace the cell's stored picture
    first_picture = digest(explorer.picture.value)
    typed = {name: box for name, box in explorer.controls.items() if isinstance(box, ipw.Text | ipw.Textarea)}
    axes = [axis(name, control) for name, control in explorer.controls.items() if name not in typed]
    axes = thinned([*presets(explorer), *axes], most)

    files: dict[bytes, str] = {}  # the name of each different picture
    frames = []
    for values in itertools.product(*(one.stops.values() for one in axes)):
        move(explorer, {one.name: value for one, value in zip(axes, values, strict=True)})
        file = None if explorer.problem else files.setdefault(small(explorer.picture.value), f"{len(files)}.webp")
        texts = (box.value.replace("\n", "; ") for box in typed.values())
        frames.append(
            {
                "file": file,
                "alt": explorer.problem or explorer._alt,
                "message": explorer.problem or " ".join(explorer.notes),
                "typed": [textwrap.shorten(text, 70, placeholder=" …") for text in texts],
            }
        )
    index = {
        "picture": first_picture,
        "size": Image.open(io.BytesIO(explorer.picture.value)).size,
        "axes": [described(one) for one in axes],
        "frames": frames,
    }
    with zipfile.ZipFile(path, "w") as archive:  # a bare ZipInfo has no date, so the same frames give the same file
        archive.writestr(zipfile.ZipInfo("index.json"), json.dumps(index, ensure_ascii=False), zipfile.ZIP_DEFLATED)
        for picture, name in files.items():
            archive.writestr(zipfile.ZipInfo(name), picture)


def record_all(results: dict[int, Any], cell_ids: list[str], folder: str) -> None:
    """`results` has each code cell's value, by its number from 1, as IPython's `Out` does."""
    explorers = {cell_ids[number - 1]: result for number, result in results.items() if isinstance(result, Explorer)}
    for cell_id, explorer in explorers.items():
        most = min(FRAMES_FOR_A_WIDGET, FRAMES_FOR_A_CHAPTER // len(explorers))
        record(explorer, Path(folder, f"{cell_id}.zip"), most)
