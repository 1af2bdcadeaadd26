"""The five-hour route: it fits its time, its signposts lead along it, and it explains what it takes from elsewhere."""

import itertools
import re

import pytest
import route
from chapter_files import ROOT, blanked, parse, read
from test_teaching import prose, sections

from fairdrop_course import manifest
from fairdrop_course.reading import EXERCISE

LEGS = list(route.legs().values())
each_leg = pytest.mark.parametrize("leg", LEGS, ids=lambda leg: leg.chapter)
LINK = re.compile(r"\]\((\w+)\.ipynb(?:#([^)]+))?\)")
FORMULA = re.compile(r"\$\$.*?\$\$", re.DOTALL)
HINT = re.compile(r"<details><summary>Hint.*?</details>", re.DOTALL)


def cells_of(chapter):
    return read(ROOT / "solutions" / f"{chapter}.ipynb").cells


def on_route(leg):
    """The chapter's first cell, its stretches and its signposts."""
    cells = cells_of(leg.chapter)
    ids = {cell.id for stretch in leg.stretches(cells) for cell in stretch} | {cells[0].id}
    return [cell for cell in cells if cell.id in ids or cell.id.startswith("route-")]


def code(cells):
    return "\n".join(cell.source for cell in cells if cell.cell_type == "code")


def minutes_needed(leg):
    """At 150 words or 10 lines of code a minute, plus 1 for a formula, 5 for an exercise and 15 for the QP."""
    cells = on_route(leg)
    text, formulas = FORMULA.subn("", HINT.sub("", prose(cells)))
    lines = [line for line in blanked(code(cells)).splitlines() if line.strip()]
    writing = sum(15 if name == "fdrop_qp" else 5 for name in leg.write)
    return len(text.split()) / 150 + len(lines) / 10 + formulas + writing


def test_the_route_fits_five_hours_with_a_fifth_to_spare():
    needed = {leg.chapter: minutes_needed(leg) for leg in LEGS}
    assert sum(leg.minutes for leg in LEGS) == 300
    assert sum(needed.values()) <= 0.8 * 300, needed
    assert [leg.chapter for leg in LEGS if needed[leg.chapter] > leg.minutes] == [], needed
    assert abs(sum(leg.minutes for leg in LEGS if leg.paper == "fdrop") - 150) <= 15  # half for each paper


def test_following_the_signposts_reads_the_route_and_nothing_else():
    walked = []
    chapter, anchor = LEGS[0].chapter, ""
    for _ in range(sum(len(leg.read) + 1 for leg in LEGS) - 1):  # once for each signpost
        cells = cells_of(chapter)
        headings = [cell.source.partition("\n")[0].lstrip("# ").replace(" ", "-") for cell in cells]
        assert anchor.isascii()  # JupyterLab scrolls to no other
        for cell in cells[headings.index(anchor) if anchor else 0 :]:
            walked.append(cell.id)
            if cell.id.startswith(("route-into-", "route-after-")):
                break
        chapter, anchor = next(link for link in LINK.findall(cell.source) if link[0] != LEGS[0].chapter)
    assert walked == [cell.id for leg in LEGS for cell in on_route(leg)]
    assert chapter == LEGS[1].chapter  # for whoever took the second paper first


@each_leg
def test_chapter_0_links_to_each_stretch_and_none_is_optional(leg):
    tables = prose(on_route(LEGS[0]))
    assert leg == LEGS[0] or all(link in tables for link in [leg.link(), *leg.section_links()])
    optional = {cell.id for cell, heading in sections(cells_of(leg.chapter)) if heading}
    assert not optional & {cell.id for cell in on_route(leg)}


def test_each_exercise_that_the_route_passes_says_whether_to_write_it():
    asked = list(LEGS[0].write)
    for leg in LEGS[1:]:
        for task, cell in itertools.pairwise(on_route(leg)):
            for name in EXERCISE.findall(cell.source):
                assert (route.ON_THE_ROUTE in task.source) != (route.OFF_THE_ROUTE in task.source), name
                asked += [name] if route.ON_THE_ROUTE in task.source else []
    assert asked == manifest.route()


@pytest.mark.parametrize("stretch", ['["07-02", "07-gone"]', '["07-04", "07-24"]'])
def test_the_build_names_a_stretch_that_has_lost_a_cell_or_starts_at_no_heading(stretch, tmp_path, monkeypatch):
    source = ROOT / "chapters" / "07_deletion_game.py"
    (tmp_path / source.name).write_bytes(source.read_bytes())
    (tmp_path / "route.toml").write_text(f"[a.{source.stem}]\nminutes = 1\nwrite = []\nread = [{stretch}]", "utf-8")
    monkeypatch.setattr(route, "CHAPTERS", tmp_path)
    with pytest.raises(ValueError, match=r"route\.toml: 07-0\d to "):
        parse(source)
