"""What a page needs to check a chapter's exercises, read from its notebook. `site/python/in_page` does the checking."""

import ast
import builtins
import functools
import re
import sys
from collections.abc import Iterator
from typing import Any

from fairdrop.exercises.names import names_needed
from fairdrop_course.manifest import Chapter
from fairdrop_course.reading import EXERCISE, source
from fairdrop_course.statements import Statement, statements_of

IN_THE_PAGE = ("numpy", "fairdrop.exercises", *sys.stdlib_module_names)


def _exercise_in(text: str) -> str | None:
    found = EXERCISE.search(text)
    return found[1] if found else None


def _is_constant(statement: Statement) -> bool:
    """An assignment that needs no data, such as a small example or a seeded generator."""
    return isinstance(statement.node, ast.Assign) and statement.reads <= {"np", *dir(builtins)}


def steps(chapter: Chapter) -> Iterator[dict[str, Any]]:
    """In order: each exercise with its starting text, and each statement that gives names a value.

    A statement has its source only if the page may run it. The rest load data, train or draw.
    """
    constants: set[str] = set()
    for cell in chapter.notebook["cells"]:
        if cell["cell_type"] != "code":
            continue
        if name := _exercise_in(source(cell)):
            start = re.sub(rf"\n+check\({name}\)\s*\Z", "", source(cell))
            yield {"exercise": name, "cell": cell["id"], "start": start}
            continue
        for statement in statements_of([("code", source(cell))]):
            names = statement.binds | (statement.changes & constants)
            is_constant = _is_constant(statement) and not statement.changes
            constants = constants | names if is_constant else constants - names
            may_run = is_constant or statement.is_import or statement.is_definition
            if names:
                yield {"names": sorted(names), "source": statement.text if may_run else ""}


def _imported(node: ast.AST) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Import):
            yield from (alias.name for alias in part.names)
        elif isinstance(part, ast.ImportFrom):
            yield from (f"{part.module}.{alias.name}" for alias in part.names)


def _library(module: str) -> str:
    parts = module.split(".")
    return ".".join(parts[:2]) if parts[0] == "fairdrop" else parts[0]


def _libraries_needed(name: str, latest: dict[str, Statement]) -> set[str]:
    needed = names_needed([name], lambda read: latest[read].reads if read in latest else set())
    return {_library(module) for read in needed & set(latest) for module in _imported(latest[read].node)}


@functools.cache
def lacking(chapter: Chapter) -> dict[str, list[str]]:
    """For each exercise, the libraries that its solution needs and the page doesn't have."""
    latest: dict[str, Statement] = {}
    lacks = {}
    for step in steps(chapter):
        name = step.get("exercise")
        text = f"{step['start']}\n{chapter.solutions[name]}" if name else step["source"]
        latest |= {bound: one for one in statements_of([("code", text)]) for bound in one.binds}
        if name:
            lacks[name] = sorted(_libraries_needed(name, latest).difference(IN_THE_PAGE))
    return lacks
