"""A learner can skip any optional section, and all that the route skips."""

import json
import re
import subprocess
import sys

from chapter_files import read
from test_route import LEGS, cells_of, code, each_leg, on_route
from test_teaching import each_chapter, prose, sections


def undefined_names(program):
    command = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "--output-format", "json", "-"]
    ruff = subprocess.run(command, input=program, stdout=subprocess.PIPE, encoding="utf-8")
    return {finding["message"].split("`")[1] for finding in json.loads(ruff.stdout)}


@each_chapter
def test_the_core_path_needs_no_optional_section_and_those_need_no_other(path):
    cells = list(sections(read(path).cells))
    for kept in {optional for _, optional in cells}:
        assert not undefined_names(code(cell for cell, optional in cells if optional in (None, kept))), kept


@each_leg
def test_the_routes_prose_names_whatever_its_code_takes_from_a_skipped_cell(leg):
    imports = re.findall(r"^(?:import|from) .*", code(cells_of(leg.chapter)), re.MULTILINE)
    undefined = undefined_names("\n".join([*imports, code(on_route(leg))]))
    assert undefined <= set(re.findall(r"`(\w+)`", prose(on_route(LEGS[0]) + on_route(leg))))
