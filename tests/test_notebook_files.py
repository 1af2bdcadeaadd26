"""The built notebooks. After editing chapters/, run `python tools/build_notebooks.py`."""

import json
import re

import nbformat
import pytest
from build_notebooks import unused_frames
from chapter_files import ROOT, SOLUTION, copy_outputs, for_learners, manifest, number, parse, read, solutions, sources
from talk_files import talks

from fairdrop_course.decks.frames import player
from fairdrop_course.manifest import GLOSSARY, MANIFEST, chapters

each_chapter = pytest.mark.parametrize("path", solutions(), ids=number)
each_chapter_and_talk = pytest.mark.parametrize("path", solutions() + talks(), ids=lambda path: path.stem)


@pytest.mark.parametrize("folder", ["solutions", "notebooks"])
def test_each_folder_holds_the_same_chapters(folder):
    assert sorted(path.stem for path in (ROOT / folder).glob("*.ipynb")) == [path.stem for path in sources() + talks()]
    assert (ROOT / folder / GLOSSARY).read_bytes() == (ROOT / "chapters" / GLOSSARY).read_bytes()


@each_chapter
def test_the_build_is_current(path):
    expected = parse(ROOT / "chapters" / f"{path.stem}.py")
    assert copy_outputs(read(path), expected), "The code has changed since the chapter was run."
    nbformat.validate(expected)
    assert read(path) == expected
    assert read(ROOT / "notebooks" / path.name) == for_learners(expected)


def test_the_manifest_is_current_and_the_readme_follows_its_order():
    assert MANIFEST.read_text("utf-8") == manifest()
    listed = re.findall(r"\(solutions/(\w+)\.ipynb\)", (ROOT / "README.md").read_text("utf-8"))
    assert listed == [chapter.name for chapter in sorted(chapters(), key=lambda chapter: chapter.group == "Further")]


def test_each_widget_has_frames_and_no_frame_is_unused_or_stored_twice():
    cells = [cell for path in solutions() + talks() for cell in read(path).cells if cell.cell_type == "code"]
    widgets = [cell for cell in cells if re.search(r"\bwidgets\.\w+\(", cell.source)]
    assert widgets and [cell.id for cell in widgets if not player(cell.outputs[-1])] == []
    assert unused_frames(ROOT / "solutions") == set()
    stored = [path.read_bytes() for path in (ROOT / "solutions" / "frames").iterdir()]
    assert len(set(stored)) == len(stored)


@each_chapter_and_talk
def test_no_solution_leaks(path):
    learner = read(ROOT / "notebooks" / path.name)
    bodies = [match[2] for cell in read(path).cells for match in SOLUTION.finditer(cell.source)]
    text = "\n".join(cell.source for cell in learner.cells)
    assert bodies or path.stem == "B_audit"
    assert not any(body.strip() in text for body in bodies)
    assert text.count("    raise NotImplementedError") == text.count("@exercise\n") == len(bodies)
    assert not any(cell.get("outputs") for cell in learner.cells)


@each_chapter_and_talk
def test_stored_outputs_are_clean_and_need_no_kernel(path):
    notebook = read(path)
    assert "widgets" not in notebook.metadata
    for output in (output for cell in notebook.cells for output in cell.get("outputs", [])):
        assert output.output_type != "error" and output.get("name") != "stderr"
        assert set(output.get("data", [])) <= {"text/plain", "text/markdown", "image/png"}
        if "image/png" in output.get("data", []):
            assert len(output.metadata["image/png"]["alt"]) > 30
        else:
            assert not re.search(r"/(root|home|tmp|Users)/", json.dumps(output))


@each_chapter
def test_a_chapter_ends_with_questions_and_has_working_links(path):
    prose = "\n".join(cell.source for cell in read(path).cells if cell.cell_type == "markdown")
    assert prose.partition("## Check your understanding")[2].count("<summary>Answer</summary>") >= 2
    assert all((path.parent / link).exists() for link in re.findall(r"\]\(([\w-]+\.(?:ipynb|md))[#)]", prose))
