import copy
import itertools
import json
import pathlib
import re
import shutil
import subprocess
import sys
import urllib.parse

import nbformat
import pytest
from chapter_files import read
from homework import FIRST_RELEASE, blank, code, contents, markdown, save
from hypothesis import given
from hypothesis import strategies as st

from fairdrop_course import cli
from fairdrop_course.folder.copies import copy_new_chapters
from fairdrop_course.folder.merging import BLANK, fingerprint, merge
from fairdrop_course.folder.update import is_behind, update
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

    said = [line for line in update(folder) if "is yours" in line]
    updated = read(folder / OLD)
    found = texts(updated)
    assert found[:2] == ["My name", opening.source] and updated.cells[found.index(exercise.source) + 1] == mine
    assert found[found.index(imports.source) - 2] == next(c.source for c in blank("07").cells if c.id == imports.id)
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
    copy_new_chapters(folder)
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


def test_a_kill_while_a_chapter_is_added_leaves_no_part_of_it(folder):
    program = """
import os, pathlib, sys
from fairdrop_course.folder.update import update
sys.setprofile(lambda frame, event, called: event == "c_call" and called.__name__ == "write" and os._exit(9))
list(update(pathlib.Path(sys.argv[1])))
"""
    before = sorted(folder.glob("*.ipynb"))
    assert subprocess.run([sys.executable, "-B", "-c", program, folder]).returncode == 9
    assert sorted(folder.glob("*.ipynb")) == before
    assert "left alone" not in "".join(update(folder))
    assert (folder / chapters()[0].path.name).read_bytes() == chapters()[0].path.read_bytes()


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
    mine = [text for text in texts(notebook) if "# mine" in text]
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


def run(cells):
    variables = {}
    exec("\n".join(source(cell) for cell in cells if cell["cell_type"] == "code"), variables)
    return variables


def of_type(kind, notebook):
    return [source(cell) for cell in notebook["cells"] if cell["cell_type"] == kind]


@pytest.mark.parametrize(
    ("old", "new", "theirs", "b", "fits"),
    [
        # Their cell comes after the first, and uses a name that has gone, or that now means something else.
        ("a = 1", ["c = 5", "b = 2"], "mine = a + 1", 2, False),
        ("a = {}\na['x'] = 1", ["a = {}\na['y'] = 1", "b = 2"], "mine = a['x']", 2, False),
        ("a = {}\ndef put(): a['x'] = 1\nput()", ["a = {}\ndef put(): a['x'] = 1", "b = 2"], "a['x']", 2, False),
        ("a = {}\ndef put(d): d['x'] = 1\nput(a)", ["a = {}", "b = 2"], "mine = a['x']", 2, False),
        ("a = [[]]\nfor x in a: x.append(1)", ["a = [[]]", "b = 2"], "mine = a[0][0]", 2, False),
        ("a = 'x'\nc = {a: 1}", ["a = 'y'\nc = {a: 1}", "b = 2"], "mine = c['x']", 2, False),
        # It sets a name that the new chapter uses.
        ("a = 1", ["def f(): return 3", "b = f()"], "f = 7", 3, False),
        # It is safe where it is, and its setting still counts.
        ("a = 1", ["a = 1", "b = a + 5"], "a = a + 1", 7, True),
        ("jobs = [1]", ["jobs = [1, 2]", "b = len(jobs)"], "jobs = [1, 2, 3]", 3, True),
        ("for x in [1]: x", ["for x in [2]: x", "b = 2"], "for x in [3]: print(x)", 2, True),
    ],
)
def test_a_learners_cell_is_switched_off_only_if_it_no_longer_fits(old, new, theirs, b, fits):
    notebook = released(old, "b = 2").notebook
    notebook["cells"].insert(1, code(theirs))
    cells = merge(notebook, released(*new)).cells
    kept = [(source(cell), cell["cell_type"]) for cell in cells if cell["cell_type"] != "markdown"]
    assert kept == [(new[0], "code"), (theirs, "code" if fits else "raw"), (new[1], "code")]
    assert run(cells)["b"] == b


@pytest.mark.parametrize(
    ("theirs", "b"),
    [
        ("jobs = [1, 2, 3]\nn = len(jobs)", 3),
        ("jobs = [1, 2, 3]\nn = len(jobs)\nprint('old code')", 2),
        ("jobs = [1, 2, 3]\nn = {'all': len(jobs)}", 2),
        ("jobs = [1, 2, 3]", 2),  # which would leave n behind
    ],
)
def test_an_edited_copy_of_a_corrected_cell_runs_only_if_just_its_settings_differ(theirs, b):
    notebook = released("jobs = [1]", "b = n").notebook
    notebook["cells"][0]["source"] = theirs
    merged = merge(notebook, released("jobs = [1, 2]\nn = len(jobs)", "b = n"))
    variables = run(merged.cells)
    assert variables["b"] == len(variables["jobs"]) == b and source(merged.cells[2]) == theirs


def test_an_edited_cell_that_the_course_has_dropped_is_old_code():
    notebook = released("a = 1", "b = a", "a = 2 * a").notebook
    notebook["cells"][2]["source"] += "  # mine"
    merged = merge(notebook, released("a = 1", "b = a + 1"))
    assert of_type("raw", vars(merged)) == ["a = 2 * a  # mine"] and run(merged.cells)["a"] == 1


def test_a_cell_that_needs_a_cell_that_is_switched_off_is_switched_off_too():
    notebook = released("a = 1").notebook
    notebook["cells"] += [code("mine = a"), code("more = mine"), code("apart = 3")]
    merged = merge(notebook, released("c = 1"))
    assert of_type("raw", vars(merged)) == ["mine = a", "more = mine"] and run(merged.cells)["apart"] == 3


@pytest.mark.parametrize("owner", ["the course", "the learner"])
def test_an_answer_keeps_the_helper_that_it_needs(owner):
    task = f"def normalize(v):\n    {BLANK}"
    helper = "from math import sqrt\nTWO = [4]\nTWO[0] = sqrt(TWO[0])\ndef half(v): return v / TWO[0]\nshown = a"
    notebook = released("a = 1", helper if owner == "the course" else "", task).notebook
    notebook["cells"][1]["source"] = helper
    notebook["cells"][2]["source"] = task.replace(BLANK, "return half(v)")
    variables = run(merge(notebook, released("other = 1", "", task)).cells)
    assert variables["normalize"](4) == 2 and not {"a", "shown"} & set(variables)


def linked_notebooks(path):
    """Where the note above each cell that is switched off leads."""
    cells = read(path).cells
    notes = [note for note, cell in itertools.pairwise(cells) if cell.cell_type == "raw"]
    return {path.parent / urllib.parse.unquote(re.search(r"]\((\S+?)\)", note.source)[1]) for note in notes}


def test_the_saved_notebook_runs_where_it_lies_with_the_folders_vectors_and_files(tmp_path, monkeypatch):
    for name in ("vectors.txt.gz", "neutral.txt"):
        shutil.copy(LAST_SECTION.parent / name, tmp_path)
    shutil.copytree(LAST_SECTION.parent / ".fairdrop", tmp_path / ".fairdrop")
    (tmp_path / "helpers.py").write_text("EXTRA = 100", encoding="utf-8")
    notebook = read(FIRST_RELEASE / OLD)
    mine = "import helpers\nprint(gone, len(words.load()), words.read_words('neutral.txt')[0], helpers.EXTRA)"
    dropped = code("from fairdrop import words\ngone = 1", id="dropped")
    notebook.cells = [notebook.cells[0], dropped, code(mine)]
    notebook.metadata.fairdrop = {"chapter": OLD.partition(".")[0], "cells": {"dropped": fingerprint(dropped.source)}}
    path = tmp_path / "my copy (2).ipynb"
    nbformat.write(notebook, path)
    list(update(tmp_path))

    [saved] = linked_notebooks(path)
    assert of_type("raw", read(path)) == [mine] and read(saved).cells[1:] == notebook.cells
    monkeypatch.delenv("FAIRDROP_VECTORS", raising=False)
    program = "\n".join(of_type("code", read(saved)))
    done = subprocess.run([sys.executable, "-c", program], cwd=saved.parent, capture_output=True, encoding="utf-8")
    assert done.stdout.split() == ["1", "5", "nurse", "100"], done.stderr


LAST_SECTION = FIRST_RELEASE.with_name("0.3.0") / "updated"
MEASURING = "03_measuring_bias.ipynb"


@pytest.fixture
def with_last_section(tmp_path):
    shutil.copytree(LAST_SECTION, tmp_path, dirs_exist_ok=True, copy_function=shutil.copyfile)
    return tmp_path / MEASURING


def migrated(path):
    """The notebook after an update, which must lose nothing, run no old code, and leave nothing for a second."""
    old = read(path)
    assert is_behind(path.parent)
    list(update(path.parent))
    new = read(path)
    nbformat.validate(new)
    [saved] = linked_notebooks(path)
    assert read(saved).cells[1:] == old.cells
    mine = [sorted(text for text in texts(one) if text.endswith("# mine")) for one in (old, new)]
    assert mine[0] == mine[1]
    assert not set(texts(old)[texts(old).index(heading(old)) :]) & set(of_type("code", new))
    assert not any("last section" in text for text in texts(new))
    before = contents(path.parent)
    assert not is_behind(path.parent) and len(list(update(path.parent))) == 1 and contents(path.parent) == before
    return new


def heading(notebook):
    return next(text for text in texts(notebook) if text.startswith(("## Your cells from", "# From the earlier")))


def test_a_last_section_goes_and_its_cells_return_to_their_places(with_last_section):
    new = migrated(with_last_section)
    assert new.cells[-1].id == blank("03").cells[-1].id
    places = {cell.id: place for place, cell in enumerate(new.cells)}
    for cell in read(LAST_SECTION / "before-update" / "03_measuring_bias.1.ipynb").cells:
        if cell.source.endswith("# mine") and cell.id in places:
            assert texts(new).index(cell.source) - places[cell.id] in (0, 2)
    assert sum("@exercise" in text and "# mine" in text for text in of_type("code", new)) == 3


def test_without_the_backup_the_copied_code_is_kept_in_case_it_was_edited(with_last_section):
    copied = next(text for text in texts(read(with_last_section)) if text.startswith("# From the earlier"))
    shutil.rmtree(with_last_section.parent / "before-update")
    assert of_type("raw", migrated(with_last_section))[-1] == copied


@pytest.mark.parametrize("deleted", [None, -9, -2], ids=["nothing", "the heading", "a moved cell"])
@pytest.mark.parametrize("edit", ["\n# a remark", "\nemb = words.load('minilm')"])
def test_what_the_learner_did_in_the_last_section_is_kept(with_last_section, edit, deleted):
    notebook = read(with_last_section)
    edited = [notebook.cells[-8], notebook.cells[-1]]
    for cell in edited:
        cell.source += edit
    if deleted:
        del notebook.cells[deleted]
    added = [code("print(rated)"), markdown("What I found")]
    notebook.cells += added
    nbformat.write(notebook, with_last_section)
    assert {cell.source for cell in edited + added} <= set(texts(migrated(with_last_section)))
