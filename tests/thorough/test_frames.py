"""The frames that the build draws of a widget."""

import io
import json
import zipfile

import numpy as np
from build_notebooks import build
from PIL import Image

from fairdrop import widgets


def test_each_frame_is_the_real_widgets_picture_at_that_setting(tmp_path):
    for folder in ("chapters", "solutions", "notebooks"):
        (tmp_path / folder).mkdir()
    source = tmp_path / "chapters" / "20_tiny.py"
    source.write_text('# %% id="water"\nfrom fairdrop import widgets\n\nwidgets.water_line([3, 1, -2, 2, 1])\n')
    build(source)
    archive = zipfile.ZipFile(tmp_path / "solutions" / "frames" / "water.zip")
    index = json.loads(archive.read("index.json"))
    levels, budgets = (axis["stops"] for axis in index["axes"])
    assert len(levels) == 21 and budgets == list("012345")  # only the long slider is thinned

    real = widgets.water_line([3, 1, -2, 2, 1])
    real.set(z=float(levels[7]), K=5)

    def distance(frame):
        pictures = [Image.open(io.BytesIO(file)) for file in (archive.read(frame["file"]), real.picture.value)]
        return np.abs(np.subtract(*(np.asarray(picture.convert("RGB"), float) for picture in pictures))).mean()

    assert np.argmin([distance(frame) for frame in index["frames"]]) == 7 * 6 + 5
    assert distance(index["frames"][7 * 6 + 5]) < 0.3  # out of 255: no flat area has changed its colour
