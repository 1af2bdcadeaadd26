"""Alter a function mechanically, in one place at a time."""

import ast
import copy

_COMPARISONS = {
    ast.Lt: [ast.LtE, ast.Gt],
    ast.LtE: [ast.Lt, ast.GtE, ast.Eq],
    ast.Gt: [ast.GtE, ast.Lt, ast.NotEq],
    ast.GtE: [ast.Gt, ast.LtE, ast.Eq],
    ast.Eq: [ast.NotEq, ast.LtE, ast.GtE],
    ast.NotEq: [ast.Eq, ast.Lt, ast.Gt],
}
_OPERATORS = {ast.Add: ast.Sub, ast.Sub: ast.Add, ast.Mult: ast.Div, ast.Div: ast.Mult, ast.FloorDiv: ast.Mod}
_OPPOSITES = [("max", "min"), ("maximum", "minimum"), ("argmax", "argmin"), ("mean", "sum"), ("Maximize", "Minimize")]
_OTHER_NAME = {**dict(_OPPOSITES), **{second: first for first, second in _OPPOSITES}, "zeros": "ones", "ones": "zeros"}
_DROPPABLE = {"abs", "clip", "maximum", "minimum", "max", "pos", "sqrt", "log", "where", "permutation", "copy"}


def _but(node, **fields):
    changed = copy.copy(node)
    vars(changed).update(fields)
    return changed


def _without_each(items):
    return [items[:i] + items[i + 1 :] for i in range(len(items))]


def _alterations(node):
    match node:
        case ast.Compare(ops=[op]):
            return [_but(node, ops=[other()]) for other in _COMPARISONS.get(type(op), [])]
        case ast.BinOp(op=op) if type(op) in _OPERATORS:  # the other sign, or a dropped term or normalisation
            return [_but(node, op=_OPERATORS[type(op)]()), node.left, node.right]
        case ast.AugAssign(op=op):
            return [_but(node, op=_OPERATORS[type(op)]()), ast.Assign([node.target], node.value, lineno=0)]
        case ast.UnaryOp(operand=operand) | ast.Attribute(attr="T", value=operand):
            return [operand]
        case ast.Constant(value=bool(value)):
            return [ast.Constant(not value)]
        case ast.Constant(value=int(value)):  # axes and powers among them
            return [ast.Constant(value + 1), ast.parse(str(value - 1), mode="eval").body]
        case ast.Constant(value=float(value)):
            return [ast.Constant(value * 2), ast.Constant(value / 2)]
        case ast.Attribute(attr=name) if name in _OTHER_NAME:
            return [_but(node, attr=_OTHER_NAME[name])]
        case ast.Name(id=name) if name in ("max", "min"):
            return [ast.Name(_OTHER_NAME[name])]
        case ast.Call(func=called):
            fewer_settings = [_but(node, keywords=kept) for kept in _without_each(node.keywords)]
            is_droppable = getattr(called, "attr", getattr(called, "id", None)) in _DROPPABLE
            return fewer_settings + ((node.args or [called.value]) if is_droppable else [])
        case ast.List(elts=items):  # constraints among them
            return [_but(node, elts=kept) for kept in _without_each(items)]
        case ast.Slice():
            ends = [end for end in ("lower", "upper") if getattr(node, end)]
            moved = [
                _but(node, **{end: ast.BinOp(getattr(node, end), op(), ast.Constant(1))})
                for end in ends
                for op in (ast.Add, ast.Sub)
            ]
            swapped = [_but(node, lower=node.upper, upper=node.lower)] if ends else []
            return moved + swapped + ([ast.Slice()] if ends or node.step else [])
    return []


def _altered(node):
    """Copies of the tree, each with one alteration."""
    yield from _alterations(node)
    for field, value in ast.iter_fields(node):
        if isinstance(value, ast.AST):
            yield from (_but(node, **{field: new}) for new in _altered(value))
        elif isinstance(value, list):
            for i, item in enumerate(value):
                if isinstance(item, ast.AST):
                    yield from (_but(node, **{field: [*value[:i], new, *value[i + 1 :]]}) for new in _altered(item))


def mutants(source):
    """The source of each mutant, under the line in which it differs."""
    tree = ast.parse(source)
    original = ast.unparse(tree).splitlines()
    found = {}
    for mutant in map(ast.unparse, _altered(tree)):
        for before, after in zip(original, mutant.splitlines(), strict=True):
            if before != after:
                found[after.strip()] = mutant
    return found
