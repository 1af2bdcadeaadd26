"""The build from chapters/, tried on a tiny chapter of its own."""

import build_notebooks
import pytest
from build_notebooks import build
from chapter_files import parse, read

import fairdrop
from fairdrop_course.folder.merging import fingerprint

CHAPTER = """\
# %% [markdown] tags=["slide"]
# ## On the slide

# %% [markdown] id="opening"
# In the prose.

# %% [markdown] tags=["slide-heading"]
# ## Over the output

# %% id="draw" tags=["slide"]
import random

print(random.random())


# %% id="exercise"
def twice(x):
    # BEGIN SOLUTION
    return 2 * x
    # END SOLUTION
"""


@pytest.fixture
def source(tmp_path):
    for folder in ("chapters", "solutions", "notebooks"):
        (tmp_path / folder).mkdir()
    (tmp_path / "chapters" / "20_tiny.py").write_text(CHAPTER)
    return tmp_path / "chapters" / "20_tiny.py"


def built(source, folder):
    return read(source.parents[1] / folder / "20_tiny.ipynb")


def test_slides_reach_the_deck_and_not_the_reader(source):
    build(source)
    opening, draw, _ = built(source, "solutions").cells
    assert (opening.source, opening.metadata.slideshow.slides) == ("In the prose.", ["## On the slide"])
    assert draw.metadata.slideshow == {"slide_type": "slide", "heading": "## Over the output"}
    learner = built(source, "notebooks")
    cells = {cell.id: fingerprint(cell.source) for cell in learner.cells}
    assert learner.metadata.fairdrop == {"chapter": "20_tiny", "version": fairdrop.__version__, "cells": cells}
    assert "slide" not in str(learner) and "2 * x" not in str(learner)


def test_prose_runs_nothing_ids_survive_an_insertion_and_code_runs_again(source, monkeypatch):
    build(source)
    before = built(source, "solutions").cells
    source.write_text('# %% [markdown] id="new"\n# A new cell.\n\n' + CHAPTER.replace("In the prose", "Reworded"))
    with monkeypatch.context() as patch:
        patch.setattr(build_notebooks, "run", lambda *_: pytest.fail("A change to prose ran the chapter."))
        build(source)
    assert built(source, "solutions").cells[2:] == before[1:]
    assert [cell.id for cell in built(source, "notebooks").cells] == ["new", "opening", "draw", "exercise"]
    assert built(source, "notebooks").cells[1].source == "Reworded."

    source.write_text(CHAPTER.replace("random.random()", "'changed'"))
    build(source)
    assert built(source, "solutions").cells[1].outputs[0].text == "changed\n"


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        (' id="exercise"', "", "an id of its own"),
        ('id="exercise"', 'id="draw"', "an id of its own"),
        ('id="exercise"', 'id="my exercise"', "an id of its own"),
        ('id="exercise"', "id=7", "an id of its own"),
        ('["slide-heading"]', '["heading"]', "can't have the tag 'heading'"),
        ('["slide-heading"]', '["slide"]', "a slide goes before prose"),
        ('id="draw" tags=["slide"]', 'id="draw"', "before code tagged slide"),
        ("    # END SOLUTION\n", "", "no partner"),
        ("    # END SOLUTION\n", '    # END SOLUTION\n\n# %% [markdown] tags=["slide"]\n# Last\n', "prose after it"),
    ],
)
def test_a_mistake_in_a_chapter_is_named(source, old, new, message):
    source.write_text(CHAPTER.replace(old, new))
    with pytest.raises(ValueError, match=rf"20_tiny\.py, in the cell that begins .*{message}"):
        parse(source)
