"""What is typed into a widget outlives it. thorough/test_browser_lists.py tries the same with real keys."""

import json
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from fairdrop import InputError, widgets, words
from fairdrop.widgets._toolkit import history

KEPT = Path(".fairdrop/bias_explorer.json")


@pytest.fixture(autouse=True)
def no_pixels(monkeypatch):
    """Drawing is most of a widget's time, and is not what is tested here."""
    monkeypatch.setattr("fairdrop.plots.Chart.png", lambda chart: chart.alt.encode())


@pytest.fixture
def explorer(paper):
    return widgets.bias_explorer(paper)


def text(explorer, box="neutral"):
    return explorer.controls[box].value


def type_in(box, letters):
    for letter in letters:
        box.set_state({"value": box.value[:-1] if letter == "\b" else box.value + letter})


def press(owner, *labels):
    for label in labels:
        owner.buttons[label].click()


def test_a_new_widget_starts_from_the_lists_and_sliders_of_the_last(paper, explorer):
    assert not KEPT.parent.exists()
    explorer.set(neutral='# mine\n看護師, nurse, "unclosed', k=3, c=0.5)
    again = widgets.bias_explorer(paper)
    assert (text(again), again.controls["k"].value, again.controls["c"].value) == (text(explorer), 3, 0.5)
    assert "where you left off" in again.status.value

    widgets.hard_debiasing(paper).set(keep="uncle", k=2)
    values = widgets.hard_debiasing(paper).values
    assert (values["keep"], values["k"]) == (["uncle"], 2)


def test_another_name_or_folder_starts_clean(paper, explorer, tmp_path, monkeypatch):
    start = text(explorer)
    explorer.set(neutral="nurse")
    assert text(widgets.bias_explorer(paper, name="audit")) == start
    monkeypatch.chdir(tmp_path)
    assert text(widgets.bias_explorer(paper)) == start
    explorer.set(neutral="captain")
    assert not KEPT.exists()  # it still writes to the folder that it began in
    with pytest.raises(InputError, match="file's name"):
        widgets.bias_explorer(paper, name="../mine")


def test_undo_goes_back_through_edits_loads_presets_and_reset_even_in_a_new_widget(paper, explorer):
    Path("neutral.txt").write_text("captain")
    start = text(explorer)
    explorer.set(neutral="nurse")
    press(explorer.controls["neutral"], "Load", "Load")
    press(explorer, "Reset")
    assert text(explorer) == start
    explorer.preset.value = "age"

    again = widgets.bias_explorer(paper)
    assert again.preset.value == "age"
    for expected in [start, "captain", "nurse"]:
        press(again, "Undo")
        assert (again.preset.value, text(again)) == ("gender", expected)
    assert again.buttons["Undo"].disabled
    press(again, "Redo")
    assert text(again) == "captain"


def test_a_run_of_keystrokes_is_one_step_and_what_was_rubbed_out_comes_back(explorer):
    explorer.set(neutral="nurse")
    type_in(explorer.controls["neutral"], ", poet\b\b\b\bchef")
    for expected in ["nurse, ", "nurse, poet", "nurse"]:
        press(explorer, "Undo")
        assert text(explorer) == expected


def test_letters_that_arrive_after_a_rerun_reach_the_new_widget(paper, explorer):
    explorer.set(neutral="nur")
    again = widgets.bias_explorer(paper)
    type_in(explorer.controls["neutral"], "se")
    assert text(again) == "nurse"


@settings(max_examples=25)
@given(st.lists(st.sampled_from(["edit", "Undo", "Redo", "Reset", "age", "gender", "rerun", "other"]), max_size=10))
def test_whatever_is_done_every_typed_list_can_be_reached(tmp_path_factory, paper, actions):
    with pytest.MonkeyPatch.context() as patch:
        patch.chdir(tmp_path_factory.mktemp("folder"))
        explorer = widgets.bias_explorer(paper)
        other = widgets.bias_explorer(paper)  # as in a second notebook
        typed = set()
        for number, action in enumerate(actions):
            if action in ("edit", "other"):
                typed.add(f"nurse # {number}")
                (explorer if action == "edit" else other).set(neutral=f"nurse # {number}")
            elif action == "rerun":
                explorer = widgets.bias_explorer(paper)
            elif action in explorer.buttons:
                press(explorer, action)
            else:
                explorer.preset.value = action
        explorer = widgets.bias_explorer(paper)
        reached = {text(explorer)}
        for label in ("Redo", "Undo"):
            while not explorer.buttons[label].disabled:
                press(explorer, label)
                reached.add(text(explorer))
        assert typed <= reached


def test_the_history_is_bounded_but_keeps_each_presets_last_lists(explorer, monkeypatch):
    monkeypatch.setattr(history, "MOST_STEPS", 3)
    explorer.set(neutral="nurse")
    explorer.preset.value = "age"
    for word in ["wise", "slow", "frail", "naive", "lonely"]:
        explorer.set(neutral=word)
    assert len(json.loads(KEPT.read_text())["steps"]) == 4
    explorer.preset.value = "gender"
    assert text(explorer) == "nurse"


@pytest.mark.parametrize("content", ['{"format": 1, "steps": [{"neutral": "mine', '{"format": 2}', "[]", ""])
def test_a_file_that_cannot_be_read_is_set_aside(paper, content):
    KEPT.parent.mkdir()
    KEPT.write_text(content)
    explorer = widgets.bias_explorer(paper)
    assert "could not be read" in explorer.status.value and not explorer.problem
    explorer.set(neutral="nurse")
    assert [path.read_text() for path in KEPT.parent.glob("*unreadable*")] == [content]


def test_a_folder_that_cannot_be_written_is_named_and_undo_still_works(paper):
    KEPT.parent.write_text("a file where the folder should be, which stops root too")
    explorer = widgets.bias_explorer(paper)
    for word in ("nurse", "captain"):
        explorer.set(neutral=word)
    assert "be kept in this folder" in explorer.status.value
    press(explorer, "Undo")
    assert explorer.values["neutral"] == ["nurse"]


def test_a_saved_list_is_loaded_again_and_read_from_python(paper, explorer):
    box = explorer.controls["defining"]
    for typed in ["she he", "# mine\nqueen、king\nshe he"]:
        box.value = typed
        assert not box.status.value
        press(box, "Save")
        assert "Saved defining.txt" in box.status.value
    assert explorer.values["defining"] == words.read_word_sets("defining.txt") == [("queen", "king"), ("she", "he")]

    other = widgets.bias_explorer(paper, name="other").controls["defining"]
    other.file.value = "defining.txt"
    press(other, "Load")
    assert other.value == box.value
    for name in ["absent.txt", "", "."]:
        other.file.value = name
        press(other, "Load")
        assert "⚠" in other.status.value and other.value == box.value


def test_save_asks_before_it_replaces_another_list(explorer):
    Path("defining.txt").write_text("aunt, uncle")
    box = explorer.controls["defining"]
    press(box, "Load")
    explorer.preset.value = "age"
    press(box, "Save")
    assert "already holds" in box.status.value and Path("defining.txt").read_text() == "aunt, uncle"
    press(box, "Replace")
    assert Path("defining.txt").read_text().startswith("young, old")


def test_save_never_replaces_a_file_that_is_no_list(explorer):
    Path("defining.txt").write_text('{"cells": []}')
    press(explorer.controls["defining"], "Save", "Replace")
    assert Path("defining.txt").read_text() == '{"cells": []}'


def test_save_refuses_what_load_would(explorer):
    explorer.set(neutral='nurse, "captain')
    box = explorer.controls["neutral"]
    press(box, "Save")
    assert "unclosed quote" in box.status.value and not Path("neutral.txt").exists()


@pytest.mark.parametrize("name", ["helpers.py", "notation-and-glossary.md", "Makefile"])
def test_replace_leaves_code_and_documents_alone(explorer, name):
    Path(name).write_text("import numpy")
    box = explorer.controls["neutral"]
    box.file.value = name
    press(box, "Save", "Replace")
    assert Path(name).read_text() == "import numpy" and "Not saved" in box.status.value


def test_replace_keeps_the_old_text_the_permissions_and_a_link(explorer, link):
    Path("real.txt").write_text("my notes")
    Path("real.txt").chmod(0o640)
    mode = Path("real.txt").stat().st_mode
    link("neutral.txt", "real.txt")
    box = explorer.controls["neutral"]
    press(box, "Save", "Replace")
    assert Path("neutral.txt").is_symlink() and Path("real.txt").read_text() == box.value
    assert Path("real.txt").stat().st_mode == mode
    assert Path("neutral.replaced-1.txt").read_text() == "my notes"


def test_widgets_with_different_names_save_to_different_files(explorer, paper):
    for one in (explorer, widgets.bias_explorer(paper, name="audit")):
        press(one.controls["neutral"], "Save")
    assert sorted(path.name for path in Path().glob("*.txt")) == ["audit-neutral.txt", "neutral.txt"]


def test_a_mistake_that_was_left_in_a_list_shows_no_empty_picture(paper):
    widgets.bias_explorer(paper).set(neutral='"nurse')
    again = widgets.bias_explorer(paper)
    assert again.problem and again.picture.layout.display == "none"
    again.set(neutral="nurse")
    assert again.picture.layout.display is None
