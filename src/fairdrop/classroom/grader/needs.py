"""Find the few statements of a notebook that one exercise needs, without running any."""

import ast
import builtins
import dis
import linecache
import re
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from types import CodeType

from IPython.core.inputtransformer2 import TransformerManager

_DEFINED = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=[^=].*|^(?:from \S+ )?import .*?(\w+)$", re.MULTILINE)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # the rest of such a cell is plain Python
_RUN_MAGIC = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$", re.MULTILINE)
_BEFORE_A_STATEMENT = re.compile(r"^(?=[@%!\w])(?!else\b|elif\b|except\b|finally\b)", re.MULTILINE)


@dataclass(eq=False)
class Statement:
    cell: int  # counted from 1
    text: str
    node: ast.stmt | None = None  # None, like the code, if it can't be run
    code: CodeType | None = None
    flaw: str = ""  # why Jupyter would not run its cell
    binds: set[str] = field(default_factory=set)
    reads: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # as `table[0] = 1` and `table.append(1)` do

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    @property
    def is_blank(self) -> bool:
        """An exercise as it was handed out."""
        if not isinstance(self.node, ast.FunctionDef):
            return False
        body = self.node.body[1:] if ast.get_docstring(self.node) else self.node.body
        return [ast.unparse(line) for line in body] == ["raise NotImplementedError"]


def statements_of(cells: list[tuple[str, str]]) -> list[Statement]:
    """From the type and the source of each cell."""
    found = []
    for number, (kind, text) in enumerate(cells, 1):
        if kind == "code":
            found.extend(_code_cell(number, text))
        else:
            flaw = f"Cell {number} is a {kind.title()} cell, which never runs. Change its type to Code."
            found.extend(_unrunnable(number, text, flaw))
    return found


def _unrunnable(cell: int, text: str, flaw: str) -> list[Statement]:
    return [Statement(cell, line[0], flaw=flaw, binds={"".join(line.groups(""))}) for line in _DEFINED.finditer(text)]


def _code_cell(cell: int, text: str) -> list[Statement]:
    text = _RUN_MAGIC.sub(r"from \1 import *", _WRAPPING_MAGIC.sub("", text))
    python = TransformerManager().transform_cell(text)
    filename = f"cell {cell}"
    linecache.cache[filename] = (0, None, python.splitlines(keepends=True), filename)  # for a crash to quote
    try:
        return _compiled(cell, python)
    except (SyntaxError, ValueError) as error:
        flaw = f"Python can't read cell {cell}: {error}.".replace(f"({filename}, ", "(")

    # One slip must not cost what the rest of its cell defines.
    found = []
    lines_above = 0
    for piece in _BEFORE_A_STATEMENT.split(python):
        try:
            found += _compiled(cell, "\n" * lines_above + piece, flaw)
        except (SyntaxError, ValueError):
            found += _unrunnable(cell, piece, flaw)
        lines_above += piece.count("\n")
    return found


def _compiled(cell: int, python: str, flaw: str = "") -> list[Statement]:
    found = []
    for whole in ast.parse(python, f"cell {cell}").body:
        for node in _one_import_each(whole):
            code = compile(ast.Module([node], []), f"cell {cell}", "exec", flags=ast.PyCF_ALLOW_TOP_LEVEL_AWAIT)
            statement = Statement(cell, ast.unparse(node), node, code, flaw)
            statement.binds = set(_names(code, "STORE_NAME"))
            statement.reads = set(_names(code, "LOAD_NAME", "LOAD_GLOBAL"))
            statement.changes = set() if statement.is_definition else set(_changed(node))
            if isinstance(node, ast.ClassDef):
                statement.binds = {node.name}  # and not its attributes
            found.append(statement)
    return found


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node) for name in node.names]
    return [node]


def _names(code: CodeType, *operations: str) -> Iterator[str]:
    """The compiler has already told the notebook's names from a function's own."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner, *operations)


def _changed(node: ast.stmt) -> Iterator[str]:
    for part in ast.walk(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            part = part.value.func
        elif not isinstance(getattr(part, "ctx", None), ast.Store):
            continue
        if isinstance(part, ast.Attribute | ast.Subscript):
            yield re.split(r"\W", ast.unparse(part))[0]


def answer_to(name: str, statements: list[Statement]) -> Statement | None:
    """The definition that counts. As far as there is a choice: the last that is written, a `def`, and checked."""
    bindings = []
    checked = set()
    for one in statements:
        if name in one.binds:
            bindings.append(one)
        elif one.text == f"check({name})":
            checked.update([earlier for earlier in bindings if earlier.code][-1:])

    def merit(one: Statement) -> tuple[bool, ...]:
        is_def = one.text.startswith(("def ", "@"))
        is_answer = is_def or one.is_import or re.match(rf"{name} = [A-Za-z_]", one.text) is not None
        return is_answer and not one.is_blank, is_def, one.code is not None, one in checked

    return max(reversed(bindings), key=merit, default=None)


def needed_by(answer: Statement, statements: list[Statement], exercises: list[str]) -> list[Statement]:
    """What to run, in order, so that the names in `answer` mean what they do when its cell has just run."""
    end_of_cell = sum(one.cell <= answer.cell for one in statements)
    needed = {answer}
    waiting = [answer]
    while waiting:
        reader = waiting.pop()
        place = end_of_cell if reader.is_definition else statements.index(reader)  # a function looks when it is called
        for name in reader.reads:
            other_answer = answer_to(name, statements) if name in exercises and reader.is_definition else None
            sources = [other_answer] if other_answer else _sources(name, statements, place)
            waiting.extend(set(sources) - needed)
            needed.update(sources)
    return sorted(needed, key=lambda one: (one is answer, not one.is_import, statements.index(one)))


def _sources(name: str, statements: list[Statement], place: int) -> list[Statement]:
    """What gives `name` its value at `place`. If nothing above does, the learner may have run a cell below."""
    above = [one for one in statements[:place] if one.code]
    if found := _building(name, above):
        return found
    stars = [one for one in statements if one.is_import and one.text.endswith("*")]
    if hasattr(builtins, name):  # `from numpy import *` replaces some
        return [star for star in stars if star in above and star.text.split()[1] in sys.modules]
    binding = [one for one in statements if name in one.binds]
    below = next((one for one in binding if one.code), None)
    if below is None:
        return stars + binding  # which can't run, and will say why
    if stars and not (below.is_definition or below.is_import):  # more likely theirs than a variable further down
        return stars
    return _building(name, [one for one in statements if one.code and one.cell <= below.cell])


def _building(name: str, statements: list[Statement]) -> list[Statement]:
    """The last plain assignment to `name`, and all that alters it afterwards. A module needs only its imports."""
    found: list[Statement] = []
    for one in statements:
        if name in one.binds and (one.is_definition or isinstance(one.node, ast.Assign)):
            found = [one]
        elif name in one.binds or (name in one.changes and found and not _imports(found[-1])):
            found.append(one)
    return found


def _imports(statement: Statement) -> bool:
    return statement.node is not None and any(isinstance(part, ast.alias) for part in ast.walk(statement.node))
