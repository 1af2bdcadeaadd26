"""A learner can skip any optional section."""

import subprocess
import sys

from chapter_files import read
from test_teaching import each_chapter, sections


@each_chapter
def test_the_core_path_needs_no_optional_section_and_those_need_no_other(path):
    cells = list(sections(read(path).cells))
    for kept in {optional for _, optional in cells}:
        code = [cell.source for cell, optional in cells if cell.cell_type == "code" and optional in (None, kept)]
        undefined_names = [sys.executable, "-m", "ruff", "check", "--isolated", "--select", "F821", "-"]
        ruff = subprocess.run(undefined_names, input="\n".join(code), capture_output=True, encoding="utf-8")
        assert ruff.returncode == 0, f"{kept}\n{ruff.stdout}"
