"""Cut a notebook into statements, and tell which names each binds, reads and changes. Nothing is run."""

import __future__

import ast
import dis
import linecache
import re
import sys
import textwrap
from dataclasses import dataclass, field
from functools import cached_property
from types import CodeType, UnionType

from fairdrop.exercises.names import names_read

try:
    from IPython.core.inputtransformer2 import TransformerManager

    _as_python = TransformerManager().transform_cell
except ImportError:  # on the website
    _as_python = textwrap.dedent  # type: ignore[assignment]

# Annotations are never worked out, as in Python 3.14, or in a notebook that asks for this once.
FLAGS = __future__.annotations.compiler_flag | ast.PyCF_ALLOW_TOP_LEVEL_AWAIT
_DEFINED = re.compile(r"^(?:def|class) +(\w+)|^(\w+) *=[^=].*|^(?:from \S+ )?import .*?(\w+)$", re.MULTILINE)
_WRAPPING_MAGIC = re.compile(r"\A\s*%%(time|capture|prun)\b.*")  # the rest of such a cell is plain Python
_TIME_MAGIC = re.compile(r"^( *(?:\w+ *= *)?)%time +", re.MULTILINE)
_NESTED_QUOTES = re.compile(r"""\bf(["']).*\{[^{}]*\1.*\}""")
_RUN_MAGIC = re.compile(r"^%run +(?:-i +)?(?:\./)?(\w+)(?:\.py)? *$", re.MULTILINE)
_BEFORE_A_STATEMENT = re.compile(r"^(?=[@%!\w])(?!else\b|elif\b|except\b|finally\b)", re.MULTILINE)


def _names_bound(code: CodeType) -> set[str]:
    return {step.argval for step in dis.get_instructions(code) if step.opname == "STORE_NAME"}


@dataclass(eq=False)
class Statement:
    cell: int  # counted from 1
    text: str
    node: ast.stmt | None = None  # None, like the code, if it can't be run
    code: CodeType | None = None
    flaw: str = ""  # why Jupyter would not run its cell
    binds: set[str] = field(default_factory=set)
    changes: set[str] = field(default_factory=set)  # as `table[0] = 1` and `table.append(1)` do

    @cached_property
    def reads(self) -> set[str]:
        return names_read(self.code) if self.code else set()

    @property
    def is_import(self) -> bool:
        return isinstance(self.node, ast.Import | ast.ImportFrom)

    @property
    def is_definition(self) -> bool:
        return isinstance(self.node, ast.FunctionDef | ast.ClassDef)

    def holds(self, kind: type | UnionType) -> bool:
        return self.node is not None and any(isinstance(part, kind) for part in ast.walk(self.node))

    def checks(self, name: str) -> bool:
        """As `check(name)` does, and `print(check(name))`."""
        return "check(" in self.text and not self.is_definition and name in self.reads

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
    python = _as_python(_TIME_MAGIC.sub(r"\1", text))
    filename = f"cell {cell}"
    linecache.cache[filename] = (0, None, python.splitlines(keepends=True), filename)  # for a crash to quote
    try:
        return _compiled(cell, python)
    except (SyntaxError, ValueError) as error:
        flaw = f"Python can't read cell {cell}: {error}.".replace(f"({filename}, ", "(")
    if sys.version_info < (3, 12) and _NESTED_QUOTES.search(python):
        flaw += " An f-string may hold its own kind of quote only from Python 3.12, and this is 3.11."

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
            code = compile(ast.Module([node], []), f"cell {cell}", "exec", flags=FLAGS)
            statement = Statement(cell, ast.unparse(node), node, code, flaw, _names_bound(code))
            statement.changes = set() if statement.is_definition else names_changed(node)
            found.append(statement)
    return found


def _one_import_each(node: ast.stmt) -> list[ast.stmt]:
    if isinstance(node, ast.Import):
        return [ast.copy_location(ast.Import([name]), node) for name in node.names]
    if isinstance(node, ast.ImportFrom):
        return [ast.copy_location(ast.ImportFrom(node.module, [name], node.level), node) for name in node.names]
    return [node]


def names_changed(node: ast.stmt) -> set[str]:
    changed = set()
    for part in ast.walk(node):
        if isinstance(part, ast.Expr) and isinstance(part.value, ast.Call):
            part = part.value.func
        elif not isinstance(getattr(part, "ctx", None), ast.Store):
            continue
        if isinstance(part, ast.Attribute | ast.Subscript):
            changed.add(re.split(r"\W", ast.unparse(part))[0])
    return changed
