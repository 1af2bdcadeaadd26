"""`fairdrop slides --run`, with real kernels."""

import json
import re
import shutil

import nbformat
import pytest
from chapter_files import ROOT, read
from homework import code, contents, markdown, save

from fairdrop import Note, widgets
from fairdrop._inputs import InputError
from fairdrop.words._loading.choice import Choice, remember
from fairdrop_course.decks.pages import deck, write_decks

OWN_WIDGET = """
import ipywidgets as ipw
from fairdrop import InputError, plots, widgets
from helper import SIZE

def draw(height, name, colour):
    print("drawing")
    if name == "none":
        raise InputError("Choose a name.")
    chart = plots.Chart(f"{name} {height:g} {open('data/unit.txt').read()}", "Nothing.", SIZE, fit_labels=False)
    return chart

plots.translate({"Choose a name.": "Wähle.", "name": "Name"})
open("data/unit.txt", "a").write("g")
open("helper.py", "w").write("")
mine = widgets.Explorer(
    draw,
    height=ipw.FloatSlider(0.33, max=1, step=0.5),
    name=ipw.RadioButtons(options=["none", "cat"], description="name"),
    colour=ipw.ColorPicker(),
)
display(mine)
print("done")
"""


def players(page):
    return [json.loads(index) for index in re.findall('<script type="application/json">(.*?)</script>', page)]


def test_a_released_talk_is_live_on_the_folders_vectors_and_lists_and_no_file_changes(minilm, tmp_path, monkeypatch):
    folder = tmp_path / "私の talk"
    shutil.copytree(ROOT / "tests" / "released" / "0.3.0" / "talks", folder)
    remember(folder, Choice("minilm"))
    monkeypatch.delenv("FAIRDROP_VECTORS", raising=False)
    with monkeypatch.context() as patch:
        patch.chdir(folder)
        explorer = widgets.bias_explorer(minilm, name="talk")
        explorer.set(neutral="pilot, nurse, chef", k=2)
    before = contents(folder)

    with pytest.warns(Note) as caught:
        (path,) = write_decks(tmp_path / "decks", [folder / "talk_debiasing.ipynb"], run=True)
    assert ["def neutralize" in str(warning.message) for warning in caught] == [True]  # which is unwritten
    assert contents(folder) == before
    page = path.read_text("utf-8")
    lists, soft = players(page)
    assert f'alt="{explorer._alt}"' in page and lists["frames"][0]["typed"][1] == "pilot, nurse, chef"
    assert len(lists["axes"]) == 3 and len(soft["files"]) == 12 and "plots." not in page


def test_a_presenters_own_widget_is_live_and_the_files_that_its_cell_writes_are_copies(tmp_path, capsys):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "unit.txt").write_text("k", encoding="utf-8")
    (tmp_path / "helper.py").write_text("SIZE = (2, 1)", encoding="utf-8")
    path = save(tmp_path / "mine.ipynb", [markdown("Title"), code(OWN_WIDGET)])
    before = contents(tmp_path)
    (index,) = players(deck(path, run=True))
    assert contents(tmp_path) == before and "8/8" in capsys.readouterr().err
    assert [(axis["label"], axis["stops"], axis["start"]) for axis in index["axes"]] == [
        ("", ["0", "0.33", "0.5", "1"], 1),
        ("Name", ["none", "cat"], 0),
    ]
    assert [frame["alt"] for frame in index["frames"][2:4]] == ["Wähle.", "cat 0.33 kg. Nothing."]


@pytest.mark.parametrize(("source", "why"), [("{}['nurse']", "KeyError"), ("import os; os._exit(1)", "kernel")])
def test_a_cell_that_fails_is_named_and_the_earlier_deck_stays(tmp_path, source, why):
    path = save(tmp_path / "mine.ipynb", [markdown("Title")])
    write_decks(tmp_path, [path])
    notebook = read(path)
    stale = nbformat.v4.new_output("error", ename="OldError", evalue="", traceback=[])
    save(path, [*notebook.cells, code(source), code("later()", outputs=[stale])])
    before = contents(tmp_path)
    with pytest.raises(InputError, match="cell 2") as stop:
        write_decks(tmp_path, [path], run=True)
    assert source in str(stop.value) and why in str(stop.value) and contents(tmp_path) == before
