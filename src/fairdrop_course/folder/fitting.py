"""Tell which of a learner's cells no longer fit the chapter, and what their answers need. Nothing is run.

A cell no longer fits if it uses a variable that the new chapter lacks or makes differently, or if it sets one that the
new chapter needs. Their edited copy of a corrected cell fits only if it differs from that in nothing but settings.
"""

import ast
import functools
from collections.abc import Iterator
from typing import NamedTuple

from fairdrop.exercises.names import names_needed

from ..manifest import Chapter
from ..reading import Cell, source
from ..statements import Statement, names_changed, statements_of


class Variable(NamedTuple):
    binding: Statement
    recipe: set[str]  # the text of every statement that went into its value


class Step(NamedTuple):
    """A statement, and the variables that Run All has made on reaching it."""

    cell: Cell
    statement: Statement
    variables: dict[str, Variable]

    @property
    def reads(self) -> set[str]:
        """The variables that it uses, by itself or through the notebook's functions."""
        bindings = {name: variable.binding for name, variable in self.variables.items()}
        functions = {name: binding.reads for name, binding in bindings.items() if binding.is_definition}
        node = self.statement.node
        own = _names_in(node.target) if isinstance(node, ast.For) else set()
        return names_needed(self.statement.reads - own, lambda name: functions.get(name, set())) & bindings.keys()

    @property
    def inputs(self) -> set[str]:
        return {text for name in self.reads for text in self.variables[name].recipe}

    @property
    def alters(self) -> set[str]:
        """`report("hard")` may fill in a dictionary that it doesn't name, and `fill(table)` one that it does."""
        bindings = {name: self.variables[name].binding for name in self.reads}
        altered = set(self.statement.changes)
        node = self.statement.node
        if isinstance(node, ast.For) and altered:  # perhaps an item of what it loops over
            altered |= _names_in(node.iter)
        for function in bindings.values():
            if function.node and function.is_definition and not self.statement.is_definition:
                changed = names_changed(function.node)
                altered |= changed & function.reads
                if changed - function.reads and isinstance(node, ast.Expr | ast.For):  # perhaps an argument
                    altered |= self.statement.reads
        return altered & {name for name, one in bindings.items() if not one.is_import and not one.is_definition}


def _names_in(node: ast.expr) -> set[str]:
    return {part.id for part in ast.walk(node) if isinstance(part, ast.Name)}


@functools.cache
def _parsed(text: str) -> list[Statement]:
    return [one for one in statements_of([("code", text)]) if one.code]


def statements(cell: Cell) -> list[Statement]:
    return _parsed(source(cell)) if cell["cell_type"] == "code" else []


def trace(cells: list[Cell], chapter: Chapter) -> list[Step]:
    steps = []
    variables: dict[str, Variable] = {}
    for cell in cells:
        for statement in statements(cell):
            steps.append(step := Step(cell, statement, dict(variables)))
            is_exercise = not statement.binds.isdisjoint(chapter.exercises)  # which is the same, however it is worded
            recipe = set() if is_exercise else step.inputs | {statement.text}
            variables |= {name: Variable(variables[name].binding, recipe) for name in step.alters}
            variables |= dict.fromkeys(statement.binds, Variable(statement, recipe))
    return steps


def _kind_of_setting(statement: Statement) -> type | None:
    """For `jobs = ["nurse"]` or `emb = words.load("minilm")`, which a learner edits to change the chapter."""
    value = statement.node.value if isinstance(statement.node, ast.Assign) else None
    is_setting = statement.reads <= {"words"} and isinstance(value, ast.Call | ast.List | ast.Tuple | ast.Constant)
    return type(value) if is_setting else None


def without_settings(cell: Cell) -> list[str]:
    return [one.text for one in statements(cell) if not one.is_import and not _kind_of_setting(one)]


def misfits(old: list[Step], cells: list[Cell], chapter: Chapter) -> Iterator[Cell]:
    """Those of `cells` that could fail where they now stand, or make the course's code fail."""
    courses = trace(chapter.notebook["cells"], chapter)
    course_texts = {step.statement.text for step in courses}
    new_texts = course_texts - {step.statement.text for step in old}
    inputs_before = {(id(step.cell), step.statement): step.inputs for step in old}
    shared = {
        name for step in courses for name in step.reads if step.variables[name].binding not in statements(step.cell)
    }

    for step in trace(cells, chapter):
        if step.statement.text in course_texts:
            continue
        names_set = (step.statement.binds | step.alters) & shared & step.variables.keys()
        overridden = [step.variables[name].binding for name in names_set]
        kind = _kind_of_setting(step.statement)
        clashes = any(one.text in new_texts and (not kind or kind != _kind_of_setting(one)) for one in overridden)
        if clashes or step.inputs != inputs_before.get((id(step.cell), step.statement)):
            yield step.cell


def lacking(answer: Cell, old: list[Step], new: list[Step]) -> list[str]:
    """The old statements that an answer's cell needs, and whose variables the chapter would no longer have."""
    needed = {text for step in old if step.cell is answer for text in step.inputs}
    there = {name for step in new if step.cell is answer for name in step.variables}
    made = [(step.statement.text, step.statement.binds | step.alters) for step in old if step.cell is not answer]
    return [text for text, names in made if text in needed and names - there]
