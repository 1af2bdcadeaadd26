import copy
import json
import pathlib
import shutil

import nbformat
import pytest
from chapter_files import read
from homework import FIRST_RELEASE, blank, code, contents, markdown, save
from hypothesis import given
from hypothesis import strategies as st

from fairdrop_course import cli
from fairdrop_course.folder.copies import copy_new_chapters
from fairdrop_course.folder.merging import BLANK, fingerprint, merge
from fairdrop_course.folder.update import update
from fairdrop_course.grader.progress import report
from fairdrop_course.manifest import chapters
from fairdrop_course.reading import chapter_of, source

OLD = "07_deletion_game.ipynb"


@pytest.fixture
def folder(tmp_path):
    for path in FIRST_RELEASE.glob("*.ipynb"):
        shutil.copy(path, tmp_path)
    return tmp_path


def texts(notebook):
    return [source(cell) for cell in notebook["cells"]]


def as_colab_saves(notebook):
    notebook.nbformat_minor = 0
    for number, cell in enumerate(notebook.cells):
        del cell["id"]
        cell.metadata.id = f"colab{number}"


@pytest.mark.parametrize("editor", [lambda notebook: None, as_colab_saves])
def test_the_first_releases_folder_becomes_todays_with_its_answers(folder, editor):
    notebook = read(folder / OLD)
    editor(notebook)
    (folder / OLD).write_text(json.dumps(notebook))
    old = (folder / OLD).read_bytes()
    said = "\n".join(update(folder))
    assert "before-update/07_deletion_game.1.ipynb" in said and "A_convexity.ipynb: added" in said
    assert (folder / "before-update" / "07_deletion_game.1.ipynb").read_bytes() == old

    updated = json.loads((folder / OLD).read_bytes())
    assert nbformat.validator.isvalid(updated)
    for cell, ours in zip(read(folder / OLD).cells, blank("07").cells, strict=True):
        assert cell.id == ours.id and cell.source.startswith(ours.source.partition(BLANK)[0])
    assert "07_deletion_game: 4 of 6 correct" in report(folder)

    before = contents(folder)
    assert len(list(update(folder))) == 1 and contents(folder) == before


def test_added_and_edited_cells_stay_where_they_were(folder):
    notebook = read(folder / OLD)
    opening, imports = notebook.cells[:2]
    exercise = next(cell for cell in notebook.cells if "def worst_deletion" in cell.source)
    for cell in (opening, imports, exercise):
        cell.source += "\n# 私の"
    mine = code("print(1)", outputs=[nbformat.v4.new_output("stream", text="1\n")])
    notebook.cells.insert(notebook.cells.index(exercise) + 1, mine)
    notebook.cells.insert(0, markdown("My name"))
    nbformat.write(notebook, folder / OLD)

    said = [line for line in update(folder) if "Compare the two" in line]
    updated = read(folder / OLD)
    found = texts(updated)
    assert found[:2] == ["My name", opening.source] and updated.cells[found.index(exercise.source) + 1] == mine
    assert found[found.index(imports.source) - 2] == next(c.source for c in blank("07").cells if c.cell_type == "code")
    assert "reworded" in found[found.index(exercise.source) - 1]
    assert [int(line.split()[1]) - 1 for line in said] == [found.index(c.source) for c in (opening, imports, exercise)]
    assert len(list(update(folder))) == 1


def test_a_current_folder_is_left_alone_whatever_was_done_to_it(tmp_path):
    copy_new_chapters(tmp_path)
    notebook = read(tmp_path / "11_capstone.ipynb")
    notebook.cells[1].source = "my lists"
    del notebook.cells[0]
    notebook.cells.reverse()
    nbformat.write(notebook, tmp_path / "11_capstone.ipynb")
    (tmp_path / OLD).rename(tmp_path / "renamed.ipynb")
    before = contents(tmp_path)
    assert len(list(update(tmp_path))) == 1 and contents(tmp_path) == before


def test_what_is_no_copy_of_ours_to_update_is_named_and_left(tmp_path):
    copy_new_chapters(tmp_path)
    newer = read(FIRST_RELEASE / OLD)
    newer.metadata.fairdrop = {"version": "0.100.0"}
    nbformat.write(newer, tmp_path / OLD)
    save(tmp_path / "scratch.ipynb", [code("def ppmi(counts): ...\ndef cosine(u, v): ...")])
    (tmp_path / "02_analogies.ipynb").write_text("{")
    before = contents(tmp_path)
    assert sum("left alone" in line for line in update(tmp_path)) == 3 and contents(tmp_path) == before


@pytest.mark.parametrize("step", range(4))
def test_an_interruption_loses_nothing_and_the_next_run_finishes(folder, monkeypatch, step):
    old = {path.name: path.read_bytes() for path in folder.iterdir()}
    rename = pathlib.Path.replace
    steps = iter(range(99))

    def interrupted(path, target):
        if next(steps) == step:
            raise KeyboardInterrupt
        return rename(path, target)

    monkeypatch.setattr(pathlib.Path, "replace", interrupted)
    assert cli.main(["update", str(folder)]) == 130
    assert set(old.values()) <= {content for content, _ in contents(folder).values()}
    assert all(read(folder / name).cells for name in old)
    assert cli.main(["update", str(folder)]) == 0
    assert sorted(path.read_bytes() for path in (folder / "before-update").iterdir()) == sorted(old.values())


def test_an_earlier_backup_is_never_written_over(folder):
    (folder / "before-update").mkdir()
    (folder / "before-update" / "07_deletion_game.1.ipynb").write_text("earlier")
    (folder / "notation-and-glossary.md").write_text("my notes")
    assert "07_deletion_game.2.ipynb" in "".join(update(folder))
    assert {b"earlier", b"my notes"} <= {path.read_bytes() for path in (folder / "before-update").iterdir()}


def later_release(chapter, changed, dropped):
    notebook = copy.deepcopy(chapter.notebook)
    notebook["cells"] = [cell for place, cell in enumerate(notebook["cells"]) if place not in dropped]
    for place, cell in enumerate(notebook["cells"]):
        cell["source"] = "# corrected\n" * (place in changed) + source(cell)
    notebook["metadata"]["fairdrop"]["cells"] = {cell["id"]: fingerprint(source(cell)) for cell in notebook["cells"]}
    later = copy.copy(chapter)
    vars(later)["notebook"] = notebook
    return later


places = st.sets(st.integers(0, 9))


@given(changed=places, dropped=places, edited=places, deleted=places, pasted=places)
def test_any_edits_survive_any_later_release_and_a_second_merge_does_nothing(changed, dropped, edited, deleted, pasted):
    notebook = copy.deepcopy(chapters()[0].notebook)
    later = later_release(chapter_of(notebook), changed, dropped)
    cells = []
    for place, cell in enumerate(notebook["cells"]):
        cell["source"] = source(cell) + f"\n# mine {place}" * (place in edited)
        cells += [cell] * (place not in deleted) + [{**cell, "source": f"# mine, pasted {place}"}] * (place in pasted)
    notebook["cells"] = cells

    merged = merge(notebook, later)
    found = [source(cell) for cell in merged.cells]
    moved = list(map(source, merged.moved))
    mine = sorted((text for text in texts(notebook) if "# mine" in text), key=moved.__contains__)  # those come last
    assert [text for text in found if "# mine" in text and "reworded" not in text] == mine
    for correction in (text for text in texts(later.notebook) if text.startswith("# corrected")):
        assert correction in found or any("reworded" in text for text in found)
    assert len({cell["id"] for cell in merged.cells}) == len(found)
    assert not merge({"cells": merged.cells, "metadata": later.notebook["metadata"]}, later).counts


def released(*sources):
    """A release of chapter 0 that has these cells of code."""
    chapter = copy.copy(chapters()[0])
    cells = [{**code(text), "id": f"cell-{place}"} for place, text in enumerate(sources)]
    about = {"cells": {cell["id"]: fingerprint(cell["source"]) for cell in cells}}
    vars(chapter)["notebook"] = {"cells": cells, "metadata": {"fairdrop": about}}
    return chapter


@pytest.mark.parametrize(
    ("old", "new", "theirs", "expected", "moves"),
    [
        # Their cell comes after the first, and uses a name that has gone, or that now means something else.
        (["a = 1", "b = 2"], ["c = 5", "b = 2"], "mine = a + 1", {"mine": 2}, 1),
        (["a = {}\na['x'] = 1", "b = 2"], ["a = {}\na['y'] = 1", "b = 2"], "mine = a['x']", {"mine": 1}, 1),
        (["a = {}\ndef put(): a['x'] = 1\nput()", "b = 2"], ["a = {}", "b = 2"], "mine = a['x']", {"mine": 1}, 1),
        (["a = {}\ndef put(d): d['x'] = 1\nput(a)", "b = 2"], ["a = {}", "b = 2"], "mine = a['x']", {"mine": 1}, 1),
        (["a = [[]]\nfor x in a: x.append(1)", "b = 2"], ["a = [[]]", "b = 2"], "mine = a[0][0]", {"mine": 1}, 1),
        # It sets a name that the new chapter uses.
        (["a = 1", "b = 2"], ["def f(): return 3", "b = f()"], "f = 7", {"b": 3, "f": 7}, 1),
        # It is safe where it is, and its setting still counts.
        (["a = 1", "b = 2"], ["a = 1", "b = a + 5"], "a = a + 1", {"b": 7}, 0),
        (["jobs = [1]", "b = 2"], ["jobs = [1, 2]", "b = len(jobs)"], "jobs = [1, 2, 3]", {"b": 3}, 0),
    ],
)
def test_a_learners_cell_moves_only_if_it_no_longer_fits(old, new, theirs, expected, moves):
    notebook = released(*old).notebook
    notebook["cells"].insert(1, code(theirs))
    merged = merge(notebook, released(*new))
    variables = {}
    exec("\n".join(source(cell) for cell in merged.cells if cell["cell_type"] == "code"), variables)
    assert {name: variables[name] for name in expected} == expected and len(merged.moved) == moves


def test_an_answer_keeps_a_helper_that_the_chapter_has_dropped():
    task = f"def normalize(v):\n    {BLANK}"
    notebook = released("def half(v): return v / 2", task).notebook
    notebook["cells"][1]["source"] = task.replace(BLANK, "return half(v)")
    variables = {}
    exec("\n".join(map(source, merge(notebook, released("other = 1", task)).cells)), variables)
    assert variables["normalize"](4) == 2
