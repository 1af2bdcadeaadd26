"""Keep a learner's own code running when the course's code around it changes.

Their cell may use a variable that the new chapter lacks or makes differently. Or it may set a name that the new
chapter goes on to use for something else. Such a cell moves to the end of the notebook, where it can disturb nothing,
under the code that stood above it in the earlier chapter.
"""

import ast
import copy
import re
from collections.abc import Iterable, Iterator

from fairdrop.exercises.names import names_needed

from ..grader.needs import needed_by
from ..manifest import Chapter
from ..reading import Cell, defines, source
from ..statements import Statement, names_changed, statements_of

_MOVED = "*Your cell that stood here no longer fits the chapter's code. It is now in the last section.*"
_LAST_SECTION = """## Your cells from an earlier version

The chapter's code has changed since you wrote or edited the cells below.
They now run after the chapter, under a copy of its earlier code, and so they no longer affect the chapter.
To make a change count again, repeat it in the chapter's new cell.
You may then delete this section, which makes Run All faster."""
_ONLY_SHOWS = re.compile(r"(plots\.|widgets\.|check\(|show_solution\()")
_CARRIED = "# From the earlier version of this chapter, for your code to use.\n"


class Code:
    """A notebook's cells as statements."""

    def __init__(self, cells: list[Cell]) -> None:
        self.cells = cells
        sources = [("code", source(cell) if cell["cell_type"] == "code" else "") for cell in cells]
        self.statements = [one for one in statements_of(sources) if one.code]
        self._count_hidden_changes()

    def _count_hidden_changes(self) -> None:
        """`report("hard")` may fill in a dictionary that it doesn't name, and `fill(table)` one that it does."""
        functions = {name: one for one in self.statements if one.is_definition for name in one.binds}
        for statement in (one for one in self.statements if not one.is_definition):
            if isinstance(statement.node, ast.For) and statement.changes:  # perhaps an item of what it loops over
                statement.changes |= {part.id for part in ast.walk(statement.node.iter) if isinstance(part, ast.Name)}
            reached = names_needed(statement.reads, lambda name: functions[name].reads if name in functions else set())
            for function in (functions[name] for name in reached if name in functions):
                changed = names_changed(function.node) if function.node else set()
                statement.changes |= changed & function.reads
                if changed - function.reads and isinstance(statement.node, ast.Expr | ast.For):  # perhaps an argument
                    statement.changes |= statement.reads - functions.keys()

    def of(self, cell: Cell) -> list[Statement]:
        return [one for one in self.statements if self.cells[one.cell - 1] is cell]

    def binding(self, name: str, before: Statement) -> Statement | None:
        """The statement that last gave `name` a value."""
        above = self.statements[: self.statements.index(before)]
        return next((one for one in reversed(above) if name in one.binds), None)

    def is_read_later(self, name: str, after: Statement, readers: set[Statement]) -> bool:
        """Whether one of `readers` would see the value that `name` has at this point."""
        place = self.statements.index(after)
        functions_above = [one for one in self.statements[:place] if one.is_definition]
        for one in [*functions_above, *self.statements[place + 1 :]]:
            if one in readers and name in one.reads:
                return True
            if name in one.binds and one not in functions_above and isinstance(one.node, ast.Assign | ast.FunctionDef):
                return False
        return False

    def needs(self, statements: Iterable[Statement]) -> set[Statement]:
        return {needed for one in statements for needed in needed_by(one, self.statements, [])}


def _kind_of_setting(statement: Statement) -> str | None:
    """For `jobs = ["nurse"]` or `emb = words.load("minilm")`, which a learner edits to change the chapter."""
    if not isinstance(statement.node, ast.Assign):
        return None
    value = statement.node.value
    if isinstance(value, ast.Call):
        return ast.unparse(value.func) if ast.unparse(value.func).startswith("words.") else None
    is_written_out = not statement.reads and isinstance(value, ast.List | ast.Tuple | ast.Constant)
    return type(value).__name__ if is_written_out else None


def _is_exercise(statement: Statement, chapter: Chapter) -> bool:
    return statement.is_definition and not statement.binds.isdisjoint(chapter.exercises)


def _misfits(old: Code, new: Code, chapter: Chapter, cells: list[Cell]) -> Iterator[Cell]:
    """Those of the learner's `cells` that could fail in `new`, or make the course's code fail."""
    old_texts = {one.text for one in old.statements}
    course_texts = {one.text for one in Code(chapter.notebook["cells"]).statements}
    courses = {one for one in new.statements if one.text in course_texts or _is_exercise(one, chapter)}

    def rests_on(code: Code, statement: Statement) -> set[str]:
        return {one.text for one in code.needs([statement]) if not _is_exercise(one, chapter)}

    def overrides_new_code(statement: Statement, name: str) -> bool:
        overridden = new.binding(name, statement)
        if overridden is None or overridden not in courses or overridden.text in old_texts:
            return False
        kind = _kind_of_setting(statement)
        is_same_setting = kind is not None and kind == _kind_of_setting(overridden)
        return not is_same_setting and new.is_read_later(name, statement, courses)

    def fits(statement: Statement, was: Statement) -> bool:
        overrides = any(overrides_new_code(statement, name) for name in statement.binds | statement.changes)
        return statement in courses or (not overrides and rests_on(new, statement) == rests_on(old, was))

    return (cell for cell in cells if not all(map(fits, new.of(cell), old.of(cell))))


def _code_cell(statements: list[Statement]) -> Cell:
    text = _CARRIED + "\n".join(one.text for one in statements)
    return {"cell_type": "code", "metadata": {}, "source": text, "outputs": [], "execution_count": None}


def note(text: str) -> Cell:
    return {"cell_type": "markdown", "metadata": {}, "source": text}


def _with_what_answers_lack(cells: list[Cell], old: Code, answers: list[Cell]) -> list[Cell]:
    """An answer can't move, so a name that it uses and the chapter no longer has is defined again above it."""
    for answer in answers:
        bound = {name for one in Code(cells).statements for name in one.binds}
        needed = old.needs(one for one in old.of(answer) if one.is_definition)
        if lacking := [one for one in old.statements if one in needed and one.binds and not one.binds & bound]:
            place = next(place for place, cell in enumerate(cells) if cell is answer)
            cells = [*cells[:place], _code_cell(lacking), *cells[place:]]
    return cells


def _last_section(old: Code, moved: list[Cell], chapter: Chapter) -> Iterator[Cell]:
    """All the earlier code above each cell, since Python has more ways to change a variable than we can trace."""
    yield note(_LAST_SECTION)
    waiting: list[Statement] = []
    for cell in old.cells:
        if any(cell is one for one in moved):
            yield from [_code_cell(waiting)] * bool(waiting)
            yield cell
            waiting = []
        else:
            waiting += [one for one in old.of(cell) if not (_is_exercise(one, chapter) or _ONLY_SHOWS.match(one.text))]


def keep_running(
    before: list[Cell], merged: list[Cell], learners: list[Cell], chapter: Chapter
) -> tuple[list[Cell], list[Cell]]:
    """The cells to write, and those of them that had to move.

    `before` and `merged` share their cell objects. `learners` are the cells that the learner wrote or edited.
    """
    old = Code(before)
    ours = {cell["id"]: cell for cell in chapter.notebook["cells"]}
    code = [cell for cell in learners if cell["cell_type"] == "code"]
    answers = [cell for cell in code if any(defines(source(cell), name) for name in chapter.exercises)]
    staying = [cell for cell in code if not any(cell is answer for answer in answers)]
    moved: list[Cell] = []
    while misfit := next(_misfits(old, Code(merged), chapter, staying), None):  # each move may strand another cell
        place = next(place for place, cell in enumerate(merged) if cell is misfit)
        id_ = misfit.pop("id", None)
        is_only_copy = id_ in ours and not any(cell.get("id") == id_ for cell in merged)
        restored = [copy.deepcopy(ours[id_])] if is_only_copy else []
        merged = [*merged[:place], *restored, note(_MOVED), *merged[place + 1 :]]
        staying = [cell for cell in staying if cell is not misfit]
        moved.append(misfit)
    merged = _with_what_answers_lack(merged, old, answers)
    return ([*merged, *_last_section(old, moved, chapter)] if moved else merged), moved
