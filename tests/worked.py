"""The chapters' own solutions, and the means to put another in the place of one."""

import ast
import functools
import linecache
import re

import chapter_files

from fairdrop.exercises import exercise

_CODE = [
    [cell.source for cell in chapter_files.code_cells(chapter_files.read(path))] for path in chapter_files.solutions()
]
_EXERCISE = re.compile(r"@exercise\n(def (\w+).*# END SOLUTION)", re.DOTALL)
SOURCES = {found[2]: found[1] for cells in _CODE for cell in cells if (found := _EXERCISE.search(cell))}


@functools.cache
def _definitions_before(name):
    """The imports and functions that a learner has at hand on reaching this exercise."""
    cells = next(cells for cells in _CODE if any(SOURCES[name] in cell for cell in cells))
    statements = [statement for cell in cells for statement in ast.parse(cell).body]
    kept = [one for one in statements if isinstance(one, ast.Import | ast.ImportFrom | ast.FunctionDef)]
    place = [getattr(one, "name", None) for one in kept].index(name)
    return compile(ast.Module(kept[:place], []), "<chapter>", "exec")


def in_notebook(name, source):
    """The function that `source` defines, as if it had been typed in the cell of exercise `name`."""
    namespace = {"exercise": exercise}
    exec(_definitions_before(name), namespace)
    linecache.cache["its cell"] = (0, None, source.splitlines(keepends=True), "its cell")  # as IPython does
    exec(compile(source, "its cell", "exec"), namespace)
    return namespace[name]


def written(name, *edits):
    """The chapter's solution, with each (old, new) of `edits` applied to its body."""
    head, body = SOURCES[name].split("# BEGIN SOLUTION")
    for old, new in edits:
        assert old in body
        body = body.replace(old, new)
    return in_notebook(name, head + body)
