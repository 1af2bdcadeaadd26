"""What a page needs to check a chapter's exercises, read from its notebook. `site/python/in_page` does the checking."""

import ast
import functools
import re
import sys
from collections.abc import Iterator
from typing import Any

from fairdrop_course.grader.needs import needed_for
from fairdrop_course.manifest import Chapter
from fairdrop_course.reading import EXERCISE, source
from fairdrop_course.statements import statements_of

IN_THE_PAGE = ("numpy", "fairdrop.exercises", *sys.stdlib_module_names)


def _exercise_in(text: str) -> str | None:
    found = EXERCISE.search(text)
    return found[1] if found else None


def steps(chapter: Chapter) -> Iterator[dict[str, Any]]:
    """The cells of code down to the last exercise. An exercise has its starting text, and any other its source."""
    cells = [cell for cell in chapter.notebook["cells"] if cell["cell_type"] == "code"]
    while cells and not _exercise_in(source(cells[-1])):
        cells.pop()
    for cell in cells:
        if name := _exercise_in(source(cell)):
            start = re.sub(rf"\n+check\({name}\)\s*\Z", "", source(cell))
            yield {"exercise": name, "cell": cell["id"], "start": start}
        else:
            yield {"source": source(cell)}


def _imported(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            yield from (alias.name for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            yield from (f"{part.module}.{alias.name}" for alias in part.names)


def _library(module: str) -> str:
    parts = module.split(".")
    return ".".join(parts[:2]) if parts[0] == "fairdrop" else parts[0]


@functools.cache
def lacking(chapter: Chapter) -> dict[str, list[str]]:
    """For each exercise, the libraries that its solution needs and the page doesn't have."""
    history = []
    lacks = {}
    for step in steps(chapter):
        name = step.get("exercise")
        history += statements_of([("code", f"{step['start']}\n{chapter.solutions[name]}" if name else step["source"])])
        if name:
            modules = {module for one in needed_for([name], history) for module in _imported(one.node)}
            lacks[name] = sorted(set(map(_library, modules)).difference(IN_THE_PAGE))
    return lacks
