"""Word lists that were exported as JSON, or pasted from Python. Nothing in them is run."""

import ast
import json
import re
from contextlib import suppress

from ..._inputs import InputError

_START = re.compile(r"""\s*(?:\w+ *= *)?(?=[\[{]|\(\s*['"(\[])""")  # perhaps with a variable's name before it
_COMMENT_LINE = re.compile(r"^[ \t]*#.*", re.MULTILINE)
_FORM = 'Write a list of words, or of lists of words, such as [["she", "he"], ["her", "his"]].'


def looks_like_code(text: str) -> bool:
    return _START.match(_COMMENT_LINE.sub("", text)) is not None


def _value(node: ast.expr) -> object:
    if isinstance(node, ast.Set):  # in the order of the text, which a set would forget
        return [ast.literal_eval(member) for member in node.elts]
    return ast.literal_eval(node)


def _parse(text: str) -> object:
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    if no_comma := re.search(r"""\w['"]\s+['"]\w""", text):  # Python would join the two words into one
        line = text.count("\n", 0, no_comma.start()) + 1
        raise InputError(f"A comma is missing between two words at line {line}. {_FORM}")
    try:
        statements = ast.parse(re.sub(r"(?m)^[ \t]+", "", text)).body
        values = [_value(line.value) for line in statements if isinstance(line, ast.Expr | ast.Assign)]
    except SyntaxError as error:
        raise InputError(f"This starts like JSON or Python, but at line {error.lineno}: {error.msg}. {_FORM}") from None
    except (ValueError, TypeError, RecursionError, MemoryError):
        raise InputError(f"This code is not a list of words. {_FORM}") from None
    # A comma after a line wraps its value in a tuple of one.
    values = [value[0] if isinstance(value, tuple) and len(value) == 1 else value for value in values]
    is_one_set = len(values) == 1 and isinstance(values[0], tuple) and all(isinstance(x, str) for x in values[0])
    return values if len(values) != 1 or is_one_set else values[0]


def _as_rows(content: list | tuple) -> list[list]:
    """A table exported as records has an object for each row, whose keys may come in any order."""
    columns = dict.fromkeys(key for row in content if isinstance(row, dict) for key in row)
    rows = ([row.get(key) for key in columns] if isinstance(row, dict) else row for row in content)
    return [list(row) if isinstance(row, list | tuple) else [row] for row in rows]


def literal_rows(text: str) -> list[list[str]]:
    """The words of each member of a list. Several lists, one after another, are each a row."""
    content = _parse(_COMMENT_LINE.sub("", text))
    if isinstance(content, list | tuple):
        rows = _as_rows(content)
        if all(isinstance(word, str | None) for row in rows for word in row):
            return [[word.strip() for word in row if word and word.strip()] for row in rows]
    raise InputError(f"This is not a list of words. {_FORM}")
