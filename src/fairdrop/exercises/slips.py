"""Find the one slip in a learner's function, by making small edits to a copy of it until one passes the check.

So a slip is named only with proof. The message quotes the place and the kind of slip, and leaves the mending to them.
"""

import ast
import contextlib
import copy
import inspect
import itertools
import textwrap
import time
from collections.abc import Callable, Iterator

from .definition import Solution

Edits = Iterator[tuple[str, list[str]]]  # a message, and the expressions to try in place of the learner's

_SECONDS = 3  # for the whole search. Running out costs only the hint.
_SLOW_CALLS = ("Variable", "fit")  # with a solver in it, a function can't be run for so many edits
_REDUCTIONS = {"sum", "mean", "std", "norm", "max", "min", "softmax", "logsumexp", "sort", "argsort", "argmax"}
_OPPOSITES = [("max", "min"), ("argmax", "argmin"), ("maximum", "minimum"), ("Maximize", "Minimize"), ("sum", "mean")]
_AT_EQUALITY = {ast.Lt: "<=", ast.LtE: "<", ast.Gt: ">=", ast.GtE: ">"}
_REVERSED = {ast.Lt: ">", ast.LtE: ">=", ast.Gt: "<", ast.GtE: "<="}


def _text(node: ast.AST) -> str:
    return f"({ast.unparse(node)})"


def _call_slips(call: ast.Call) -> Edits:
    function = ast.unparse(call.func)
    name = function.rpartition(".")[2]
    positional = [ast.unparse(argument) for argument in call.args]
    named = {keyword.arg: ast.unparse(keyword.value) for keyword in call.keywords}

    def written(callee: str = function, arguments: list[str] = positional, **changes: object) -> str:
        keywords = [f"{key}={value}" for key, value in (named | changes).items()]
        return f"{callee}({', '.join([*arguments, *keywords])})"

    if name in _REDUCTIONS:
        along_each = [written(axis=0), written(axis=1), written(axis=0, keepdims=True), written(axis=1, keepdims=True)]
        if "axis" in named:
            yield (
                "drops the axis that it runs along, so its result lines up with the wrong one",
                [written(keepdims=True)],
            )
            yield "runs along the wrong axis", along_each
        else:
            yield "needs an `axis`, to say whether it works on each row or on each column", along_each
    if function in ("np.max", "np.min"):
        yield "finds one extreme of one array. It doesn't compare two, entry by entry", [written(f"{function}imum")]
    if name == "norm" and positional:
        spectral = "is a matrix's largest singular value, and not the Frobenius norm of all its entries"
        yield spectral, [f"{function}({positional[0]}, 'fro')"]
    if name in ("std", "var"):
        yield "divides by the wrong count. Look at `ddof`", [written(ddof=0), written(ddof=1)]
    if name == "where" and len(positional) == 3:
        masks = [[*positional[:2], "-float('inf')"], [positional[0], "-float('inf')", positional[2]]]
        yield "masks with a value that still counts. Only −∞ can never win", [written(arguments=one) for one in masks]
    if name in ("abs", "sqrt") and positional:
        yield f"takes `{name}` where the formula has none", positional[:1]
    if name == "argsort":
        yield "sorts from the smallest to the largest, and the other order is needed", [f"{_text(call)}[..., ::-1]"]
    for pair in _OPPOSITES:
        for one, other in (pair, pair[::-1]):
            if name == one:
                yield f"takes the {one} where the {other} is needed", [written(function.removesuffix(one) + other)]


def _operator_slips(node: ast.BinOp) -> Edits:
    left = _text(node.left)
    right = _text(node.right)
    if isinstance(node.op, ast.Mult):
        yield "multiplies entry by entry, where a dot product or a matrix product is needed", [f"{left} @ {right}"]
        yield "is a matrix product in cvxpy. Entry by entry, it takes `cp.multiply`", [f"cp.multiply({left}, {right})"]
        yield "multiplies where it should divide", [f"{left} / {right}"]
    if isinstance(node.op, ast.MatMult):
        turned = [f"{left}.T @ {right}", f"{left} @ {right}.T", f"{right} @ {left}"]
        yield "has its rows and columns the wrong way round. Look at the order, and at `.T`", turned
        yield "is a matrix product, where a product entry by entry is needed", [f"{left} * {right}"]
    if isinstance(node.op, ast.Add | ast.Sub):
        signs = [f"{left} + {right}", f"{left} - {right}", f"{right} - {left}"]
        yield "has a wrong sign", signs
    if isinstance(node.op, ast.Div):
        yield "is upside down", [f"{right} / {left}"]
    if isinstance(node.op, ast.Pow):
        yield "has a power that the formula doesn't", [left]


def _comparison_slips(left: str, operator: type, right: str) -> Edits:
    if operator in _REVERSED:
        yield "decides wrongly when its two sides are equal", [f"{left} {_AT_EQUALITY[operator]} {right}"]
        yield "compares the wrong way round", [f"{left} {_REVERSED[operator]} {right}"]
    if operator is ast.Gt and right == "(0)":
        yield "leaves out the negative values, which count too", [f"{left} != 0"]
    if operator is ast.Eq:
        yield "demands equality, where one side may be smaller", [f"{left} <= {right}", f"{left} >= {right}"]


def _particular_slips(node: ast.expr) -> Edits:
    match node:
        case ast.Call():
            yield from _call_slips(node)
        case ast.BinOp():
            yield from _operator_slips(node)
        case ast.Compare(left=left, ops=[operator], comparators=[right]):
            yield from _comparison_slips(_text(left), type(operator), _text(right))
        case ast.Subscript(slice=ast.Slice() as last) | ast.Subscript(slice=ast.Tuple(elts=[_, ast.Slice() as last])):
            if isinstance(last.lower, ast.UnaryOp) and last.upper is None:
                count = ast.unparse(last.lower.operand)
                from_the_end = f"{_text(node.value)}[..., ::-1][..., :{count}][..., ::-1]"
                yield f"is the whole array when {count} is 0, because −0 is 0", [from_the_end]
        case ast.UnaryOp(op=ast.USub(), operand=operand):
            yield "has a wrong sign", [_text(operand)]


def _general_slips(node: ast.expr) -> Edits:
    if not isinstance(node, ast.Name | ast.Call | ast.BinOp | ast.Subscript):
        return
    text = _text(node)
    yield "is off by one", [f"{text} + 1", f"{text} - 1"]
    yield "has a wrong sign", [f"-{text}"]
    yield "can be negative, and only its size should count", [f"abs({text})"]
    yield "needs to be squared", [f"{text} ** 2"]
    yield "needs a square root", [f"{text} ** 0.5"]
    yield "can be negative, and must be cut off at 0", [f"({text} > 0) * {text}"]
    yield "has its rows and columns the wrong way round", [f"{text}.T", f"{text}[:, None]"]


def _definition(function: Solution) -> ast.FunctionDef | None:
    """None if there is no source to read, or if an edit could make the function loop for ever."""
    try:
        lines, first_line = inspect.getsourcelines(function)
        tree = ast.increment_lineno(ast.parse(textwrap.dedent("".join(lines))), first_line - 1)
    except (OSError, TypeError, SyntaxError):
        return None
    definition = tree.body[0]
    may_loop = any(isinstance(node, ast.While) for node in ast.walk(tree)) or "count(" in ast.unparse(tree)
    if may_loop or not isinstance(definition, ast.FunctionDef):
        return None
    definition.decorator_list = []
    return definition


def _edited(function: Solution, definition: ast.FunctionDef, node: ast.expr, replacement: str) -> Solution:
    """Or `function` itself, if the edit makes no function."""
    made: dict[str, Solution] = {}
    with contextlib.suppress(Exception):
        new = ast.parse(replacement, mode="eval").body
        edited = copy.deepcopy(definition, {id(node): new})  # the memo makes `new` the copy of `node`
        exec(compile(ast.Module([edited], []), "<edited>", "exec"), function.__globals__, made)
    return made.get(definition.name, function)


def find_slip(function: Solution, is_right: Callable[[Solution], bool]) -> str | None:
    definition = _definition(function)
    if definition is None:
        return None
    parts = [node for statement in definition.body for node in ast.walk(statement)]
    expressions = [node for node in parts if isinstance(node, ast.expr)]
    read = [node for node in expressions if isinstance(getattr(node, "ctx", ast.Load()), ast.Load)]
    callees = [node.func for node in read if isinstance(node, ast.Call)]
    modules = [node.value for node in read if isinstance(node, ast.Attribute) and ast.unparse(node.value) == "np"]
    read = [node for node in reversed(read) if node not in callees + modules]  # the innermost first

    candidates = [(node, *edit) for node in read for edit in _particular_slips(node)]
    if not any(name.startswith(_SLOW_CALLS) for name in function.__code__.co_names):
        # Only the sign of such a value matters, so an edit could pass for a reason that its message doesn't give.
        signs = [node.left for node in read if isinstance(node, ast.Compare) and _text(node).endswith(" 0)")]
        candidates += [(node, *edit) for node in read if node not in signs for edit in _general_slips(node)]
    deadline = time.monotonic() + _SECONDS
    for node, message, replacements in itertools.takewhile(lambda _: time.monotonic() < deadline, candidates):
        if any(is_right(_edited(function, definition, node, replacement)) for replacement in replacements):
            return (
                f"On line {node.lineno} of its cell, `{ast.unparse(node)[:80]}` {message}. With that mended, it passes."
            )
    return None
