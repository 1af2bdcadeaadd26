"""The frames that the build draws of a widget."""

import io

import numpy as np
import pytest
from build_notebooks import build, unused_frames
from chapter_files import read
from PIL import Image

from fairdrop import widgets
from fairdrop_course.decks.frames import index_of


@pytest.mark.weekly
def test_each_frame_is_the_real_widgets_picture_at_that_setting(tmp_path):
    for folder in ("chapters", "solutions", "notebooks"):
        (tmp_path / folder).mkdir()
    source = tmp_path / "chapters" / "20_tiny.py"
    source.write_text('# %% id="water"\nfrom fairdrop import widgets\n\nwidgets.water_line([3, 1, -2, 2, 1])\n')
    build(source)
    store = tmp_path / "solutions" / "frames"
    index = index_of(read(tmp_path / "solutions" / "20_tiny.ipynb").cells[0].outputs[0], store)
    levels, budgets = (axis["stops"] for axis in index["axes"])
    assert len(levels) == 21 and budgets == list("012345")  # only the long slider is thinned

    real = widgets.water_line([3, 1, -2, 2, 1])
    real.set(z=float(levels[7]), K=5)

    def distance(frame):
        pictures = [Image.open(store / frame["file"]), Image.open(io.BytesIO(real.picture.value))]
        return np.abs(np.subtract(*(np.asarray(picture.convert("RGB"), float) for picture in pictures))).mean()

    assert np.argmin([distance(frame) for frame in index["frames"]]) == 7 * 6 + 5
    assert distance(index["frames"][7 * 6 + 5]) < 0.3  # out of 255: no flat area has changed its colour


def test_a_build_draws_a_missing_frame_again_and_two_equal_widgets_share_their_files(tmp_path):
    for folder in ("chapters", "solutions", "notebooks"):
        (tmp_path / folder).mkdir()
    source = tmp_path / "chapters" / "20_tiny.py"
    imports = "import ipywidgets\nfrom fairdrop import plots, widgets\n"
    widget = "widgets.Explorer(lambda on: plots.Chart(str(on), 'Empty.', (1, 1), False), on=ipywidgets.Checkbox())\n"
    source.write_text(f'# %% id="a"\n{imports}{widget}\n# %% id="b"\n{widget}', encoding="utf-8")
    build(source)
    store = tmp_path / "solutions" / "frames"
    files = set(store.iterdir())
    assert sorted(file.suffix for file in files) == [".json", ".webp", ".webp"]
    next(store.glob("*.webp")).rename(store / "stray.webp")
    build(source)
    assert unused_frames(tmp_path / "solutions") == set(store.iterdir()) - files == {store / "stray.webp"}
    assert all(file.exists() for file in files)
