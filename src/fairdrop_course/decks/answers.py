"""Find the exercises in a notebook's Python, and take out their answers for `--no-answers`."""

import ast
import copy
import re
import textwrap

from fairdrop.exercises.names import names_needed

from ..statements import Statement, statements_of

_CELL_MAGIC = re.compile(r"\A%%(?:writefile +(?:-a +)?(?P<module>\w+)\.py)?.*")
_CONTINUED_MAGIC = re.compile(r"[%!].*\\\n")
_SOLUTION_MARK = re.compile(r"\n *# (BEGIN|END) SOLUTION")
_HIDDEN = "...  # part of an answer"


def _statements(code: str) -> list[Statement]:
    """Their line numbers are those of `code.strip()`. A file that the cell writes counts as its code."""
    magic = _CELL_MAGIC.match(code.strip())
    statements = statements_of([("code", _CELL_MAGIC.sub("#", code.strip()))])
    for statement in statements:
        if magic and magic["module"] and not statement.is_import:
            statement.binds.add(magic["module"])
        if isinstance(statement.node, ast.Import):
            statement.reads.add(statement.node.names[0].name)
    return statements


def _is_marked(node: ast.stmt | None) -> bool:
    decorators = node.decorator_list if isinstance(node, ast.FunctionDef) else []
    return any(ast.unparse(decorator).rpartition(".")[2] == "exercise" for decorator in decorators)


def _last_line(node: ast.stmt, lines: list[str]) -> int:
    """Counted from 1. Indented comments below a statement belong to it."""
    last = node.end_lineno or node.lineno
    for number, line in enumerate(lines[last:], last + 1):
        if re.match(r"\s+#", line):
            last = number
        elif line.strip():
            break
    return last


def exercise_in(code: str) -> tuple[str, str, str] | None:
    """The name, the docstring and the rest of the first function that is marked `@exercise`."""
    function = next((one.node for one in _statements(code) if _is_marked(one.node)), None)
    if not isinstance(function, ast.FunctionDef):
        return None
    lines = code.strip().split("\n")
    numbers = set(range(function.lineno, _last_line(function, lines) + 1))
    if task := ast.get_docstring(function):
        docstring = function.body[0]
        numbers -= set(range(docstring.lineno, (docstring.end_lineno or 0) + 1)) - {function.lineno}
    rest = "\n".join(lines[number - 1] for number in sorted(numbers))
    return function.name, task or "", _SOLUTION_MARK.sub("", rest)


def is_unwritten(code: str) -> bool:
    """Whether an exercise in it holds nothing but its task and `raise NotImplementedError`."""
    return any(one.is_blank for one in _statements(code) if _is_marked(one.node))


class Answers:
    """A notebook's exercises, and every name that they need, since a helper may hold the answer.

    `texts` are the sources of its cells, and `exercises` the names of those that need no `@exercise` to be known.
    """

    def __init__(self, texts: list[str], exercises: list[str]) -> None:
        self._statements = [statement for text in texts for statement in _statements(text)]
        self._libraries = {name for one in self._statements if one.is_import for name in one.binds}
        marked = [name for one in self._statements if _is_marked(one.node) for name in one.binds]
        unreadable = re.findall(r"@exercise\s+def (\w+)", "\n".join(texts))  # a slip must not give an answer away
        self._exercises = {*exercises, *marked, *unreadable}
        self._names = names_needed(self._exercises, self._read_by)

    def _made_by(self, statement: Statement) -> set[str]:
        return statement.binds | (statement.changes - self._libraries)

    def _read_by(self, name: str) -> set[str]:
        definitions = [one for one in self._statements if name in self._made_by(one)]
        if any(one.text.startswith(("def ", "class ")) and not one.code for one in definitions):
            return {name for one in self._statements for name in one.binds}  # it might read any of them
        return {read for one in definitions for read in one.reads}

    def _stub(self, node: ast.stmt) -> str:
        """An exercise keeps its signature and its task. Nothing is kept of a helper."""
        if not (isinstance(node, ast.FunctionDef) and node.name in self._exercises):
            return _HIDDEN
        stub = copy.copy(node)
        task = node.body[:1] if ast.get_docstring(node) else []
        stub.body = [*task, ast.Expr(ast.Constant(...))]
        return ast.unparse(stub)

    def removed_from(self, code: str) -> str:
        """Code that Python can't read goes whole, if it defines any of the names."""
        code = textwrap.dedent(code).strip()
        secret = [one for one in _statements(code) if not one.is_import and self._made_by(one) & self._names]
        loses_lines = _CONTINUED_MAGIC.search(code)  # which IPython joins, so that the numbers below it are wrong
        if any(one.flaw or loses_lines for one in secret):
            return _HIDDEN
        lines = code.split("\n")
        kept: dict[int, str] = dict(enumerate(lines, 1))
        for node in (one.node for one in secret if one.node):
            first = min(part.lineno for part in [node, *getattr(node, "decorator_list", [])])
            for number in range(first, _last_line(node, lines) + 1):
                kept.pop(number, None)
            kept[first] = self._stub(node)
        return "\n".join(kept[number] for number in sorted(kept))
