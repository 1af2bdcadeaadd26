"""Draw a widget at every setting of its sliders and menus. This runs in a notebook's kernel, after its last cell."""

import functools
import io
import itertools
import json
import math
import textwrap
from pathlib import Path
from typing import Any, NamedTuple

import ipywidgets as ipw
import numpy as np
from PIL import Image
from tqdm import tqdm

from fairdrop.plots.phrases import translated
from fairdrop.widgets import Explorer
from fairdrop.widgets._toolkit.list_explorer import ListExplorer

from .frames import digest

FEWEST_STOPS = 3
SHORT = 10  # a slider with up to this many stops keeps them all
_SIXTEEN_LEVELS = [17 * round(level / 17) for level in range(256)]


class Axis(NamedTuple):
    name: str
    label: str
    kind: str  # "slider" or "menu"
    stops: dict[str, Any]  # each value, by the text that shows it
    start: Any  # one of the values

    @property
    def start_index(self) -> int:
        return list(self.stops.values()).index(self.start)

    def described(self) -> dict[str, Any]:
        stops = [translated(stop) for stop in self.stops]
        return {"label": translated(self.label), "kind": self.kind, "stops": stops, "start": self.start_index}


def _axis(name: str, control: ipw.Widget) -> Axis | None:
    """None for a control that a deck can't offer, such as a box to type in."""
    kind = "slider" if isinstance(control, ipw.SelectionSlider | ipw.IntSlider | ipw.FloatSlider) else "menu"
    if isinstance(control.value, bool):
        stops = {"yes": True, "no": False}
    elif isinstance(getattr(control, "index", None), int):  # it selects one option
        stops = dict(zip(control._options_labels, control._options_values, strict=True))
    elif kind == "slider":
        values = np.arange(control.min, control.max + control.step / 2, control.step).round(9).tolist()
        stops = {f"{value:g}": value for value in sorted([*values, control.value])}
        stops[f"{control.value:g}"] = control.value
    else:
        return None
    return Axis(name, control.description, kind, stops, control.value)


def _thinned(axes: list[Axis], most: int) -> list[Axis]:
    """Skip stops of the long sliders, from the last, which matters least, until there are about `most` frames.

    The start stays, and so does the lowest stop, which is often the telling case of 0. If it can, a stride meets both.
    """
    axes = list(axes)
    for i, one in reversed(list(enumerate(axes))):
        others = math.prod(len(other.stops) for other in axes if other is not one)
        if one.kind == "slider" and len(one.stops) > SHORT:
            least = math.ceil(len(one.stops) / max(FEWEST_STOPS, most // others))
            stride = next((stride for stride in range(least, 2 * least) if one.start_index % stride == 0), least)
            kept = (stop for n, stop in enumerate(one.stops.items()) if n % stride == 0 or n == one.start_index)
            axes[i] = one._replace(stops=dict(kept))
    return axes


def _move(explorer: Explorer, values: dict[str, Any]) -> None:
    if isinstance(explorer, ListExplorer) and "preset" in values:
        explorer.preset.value = values.pop("preset")
        explorer._switch_preset()  # a kernel would do so only once this cell has ended
    explorer.set(**values)


def _presets(explorer: Explorer) -> list[Axis]:
    """The menu of lists, without those that these vectors can't draw, such as another language's."""
    if not isinstance(explorer, ListExplorer) or not (menu := _axis("preset", explorer.preset)):
        return []
    for preset in list(menu.stops):
        _move(explorer, {"preset": preset})
        if explorer.problem and preset != menu.start:
            del menu.stops[preset]
    _move(explorer, {"preset": menu.start})
    return [menu] if len(menu.stops) > 1 else []


@functools.cache  # several settings may give one picture
def _store_picture(png: bytes, store: Path) -> str:
    """Flat areas keep their colours. The soft edges of lines and letters get 16 levels, which halves the size."""
    picture = Image.open(io.BytesIO(png)).convert("RGB")
    colours = np.asarray(picture.convert("RGBX")).view(np.uint32)[..., 0]  # one number for each pixel
    corner = colours[:-3, :-3]
    is_flat = (corner == colours[3:, :-3]) & (corner == colours[:-3, 3:]) & (corner == colours[1:-2, 1:-2])
    keeps_colour = np.isin(colours, corner[is_flat], kind="table")
    picture = Image.composite(picture, picture.point(_SIXTEEN_LEVELS * 3), Image.fromarray(keeps_colour))
    path = store / f"{digest(picture.tobytes())}.webp"  # by its pixels, so that a new encoder renames nothing
    if not path.exists():
        picture.save(path, lossless=True, method=2, quality=25)  # more effort saves 4% of the size, in twice the time
    return path.name


def record(widget_id: str, store: Path, most: int, title: str) -> str:
    """Put about `most` frames in `store`, and return the name of their index. `title` heads the progress bar."""
    explorer = ipw.widget_serialization["from_json"](f"IPY_MODEL_{widget_id}", None)
    explorer._is_displayed = False  # or each frame would replace the cell's stored picture
    typed = [box for box in explorer.controls.values() if isinstance(box, ipw.Text | ipw.Textarea)]
    axes = [axis for name, control in explorer.controls.items() if (axis := _axis(name, control))]
    axes = _thinned([*_presets(explorer), *axes], most)

    frames = []
    for values in tqdm(list(itertools.product(*(one.stops.values() for one in axes))), title, unit="frame"):
        _move(explorer, {one.name: value for one, value in zip(axes, values, strict=True)})
        texts = (box.value.replace("\n", "; ") for box in typed)
        frames.append(
            {
                "file": None if explorer.problem else _store_picture(bytes(explorer.picture.value), store),
                "alt": explorer.problem or explorer._alt,
                "message": explorer.problem or " ".join(explorer.notes),
                "typed": [textwrap.shorten(text, 70, placeholder=" …") for text in texts],
            }
        )
    index = json.dumps({"axes": [one.described() for one in axes], "frames": frames}, ensure_ascii=False).encode()
    (store / f"{digest(index)}.json").write_bytes(index)
    return digest(index)
