"""What every chapter promises a student: hints, a puzzle, help with its widgets, and a core path that stands alone."""

import itertools
import re

import pytest
from chapter_files import ROOT, SOLUTION, lessons, number, read
from site_exercises import lacking

from fairdrop_course.manifest import chapters_numbered
from fairdrop_course.reading import EXERCISE

each_chapter = pytest.mark.parametrize("path", lessons(), ids=number)
after_the_start = pytest.mark.parametrize("path", lessons()[1:], ids=number)
FOLD = re.compile(r"<details><summary>(.*?)</summary>(.*?)</details>", re.DOTALL)
OPTIONAL = re.compile(r"^## Optional \((\d+) minutes\)", re.MULTILINE)


def prose(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "markdown")


def sections(cells):
    """Each cell, with the heading of the optional section that it ends in, or None on the core path."""
    heading = ""
    for cell in cells:
        heading = [heading, *re.findall("^## .*", prose([cell]), re.MULTILINE)][-1]
        yield cell, heading if OPTIONAL.match(heading) else None


@each_chapter
def test_each_exercise_has_two_hints_that_are_not_the_code_and_a_passed_check(path):
    for before, cell in itertools.pairwise(read(path).cells):
        if "@exercise\n" in cell.source:
            assert re.search(r"\*\*Exercise( \(needs an idea\))?\.\*\*", before.source)
            hints = dict(FOLD.findall(before.source)[-2:])
            assert list(hints) == ["Hint 1: a nudge", "Hint 2: the tools"]
            expressions = re.findall(r"(?:return|=) (.{16,})", SOLUTION.search(cell.source)[2])
            assert [code for code in expressions if code in "".join(hints.values())] == []
            assert cell.outputs[0].text.startswith("✓")


@after_the_start
def test_a_chapter_has_an_exercise_that_needs_an_idea(path):
    assert "**Exercise (needs an idea).**" in prose(read(path).cells)


@each_chapter
def test_each_widget_comes_with_how_to_read_it(path):
    for before, cell in itertools.pairwise(read(path).cells):
        if cell.cell_type == "code" and re.search(r"\bwidgets\.\w+\(", cell.source):
            assert "**How to read it.**" in before.source, cell.id


@after_the_start
def test_asides_on_minilm_are_folded_away(path):
    main_line = prose(cell for cell, optional in sections(read(path).cells) if not optional)
    assert re.findall(r".*\b(?:[Ii]n|[Oo]n|[Ww]ith) MiniLM.*", FOLD.sub("", main_line)) == []


@after_the_start
def test_the_chapter_and_its_guides_agree_on_the_minutes_and_the_exercises(path):
    text = prose(read(path).cells)
    core, more = re.search(r"\*About (\d+) minutes(?: for the core path, and (\d+) more)?", text).groups("")
    optional = [int(minutes) for minutes in OPTIONAL.findall(text)]
    assert sum(optional) == int(more or 0)

    guide = (ROOT / "lessons" / f"{path.stem}.md").read_text("utf-8")
    core_plan, _, optional_plan = guide.partition("| Optional section |")
    minutes = re.compile(r"^\| (\d+) \|", re.MULTILINE)
    assert sum(map(int, minutes.findall(core_plan))) == int(core) and f"\n{core} minutes " in core_plan
    assert list(map(int, minutes.findall(optional_plan))) == optional

    named = re.findall(r"`(\w+)`", guide.partition("## Timed plan")[2].partition("\n## ")[0])
    assert sorted(named) == sorted(EXERCISE.findall("\n".join(cell.source for cell in read(path).cells)))

    row = re.search(rf"\({path.stem}\.md\) \|(.*)", (ROOT / "lessons" / "README.md").read_text("utf-8"))[1]
    assert [column.strip() for column in row.split("|")[1:3]] == [core, more]


@each_chapter
def test_what_the_site_shows_tells_no_one_to_run_or_edit_a_cell(path):
    on_the_site = [cell for cell in read(path).cells if "notebook-only" not in cell.metadata.get("tags", [])]
    orders = r".*(?:\b(?:[Rr]un|[Ee]dit) (?:\w+ ){1,2}cell|in a new cell|Run All|Shift\+Enter).*"
    assert re.findall(orders, prose(on_the_site)) == []


@each_chapter
def test_an_exercise_that_the_site_can_check_is_set_and_hinted_without_other_libraries(path):
    (chapter,) = chapters_numbered([number(path)])
    in_the_page = {name for name, libraries in lacking(chapter).items() if not libraries}
    for task, cell in itertools.pairwise(read(path).cells):
        if in_the_page & set(EXERCISE.findall(cell.source)):
            assert re.findall(r"`(?:scipy|stats|sklearn|cp|pd)\.\w+", task.source) == [], task.id
