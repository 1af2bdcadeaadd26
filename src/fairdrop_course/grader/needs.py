"""Find the few statements of a notebook that one exercise needs, without running any."""

import ast
from collections.abc import Collection, Iterable, Sequence

from ..statements import Statement

History = list[Statement]  # in the order of their running, so one may come twice
_FUNCTION = ast.FunctionDef | ast.Lambda  # which looks its names up later, when it is called


def histories(name: str, statements: list[Statement], run_order: Sequence[int]) -> list[History]:
    """What may have run before the last check of `name`: as the cells were run, and as Run All would run them.

    `run_order` has the cells that show an execution count, by their counts. A count records only a cell's last run,
    so any of these cells may have been run earlier too. A blank exercise never hides an answer.
    """
    runnable = [one for one in statements if one.code and not (name in one.binds and one.is_blank)]
    were_run = [one for one in runnable if one.cell in run_order]
    as_run = _until_last_check(name, sorted(were_run, key=lambda one: run_order.index(one.cell)))
    from_the_top = _until_last_check(name, runnable)
    return [history for history in (as_run and were_run + as_run, from_the_top) if history]


def _until_last_check(name: str, statements: History) -> History:
    """With no check after it, an answer is taken as it stands at the end of its cell. Empty, if there is no answer."""
    bindings = [place for place, one in enumerate(statements) if name in one.binds]
    if not bindings:
        return []
    if checks := [place for place, one in enumerate(statements) if place > bindings[0] and one.checks(name)]:
        return statements[: checks[-1]]
    last = max(bindings, key=lambda place: (statements[place].is_definition, place))
    return statements[:last] + [one for one in statements[last:] if one.cell == statements[last].cell]


def needed_for(names: Iterable[str], history: History, given: Collection[str] = ()) -> History:
    """What to run, so that `names` mean what they do after `history`. The `given` names need nothing."""
    needed = set()
    asked = {(name, len(history)) for name in names}  # each name, and the place at which it is looked up
    waiting = list(asked)
    while waiting:
        name, place = waiting.pop()
        for source in [] if name in given else _sources(name, history[:place]):
            needed.add(source)
            places = (source, place) if history[source].holds(_FUNCTION) else (source,)
            new = {(read, at) for read in history[source].reads for at in places} - asked
            asked.update(new)
            waiting.extend(new)
    return [history[place] for place in sorted(needed)]


def _sources(name: str, history: History) -> list[int]:
    """The places of the last plain assignment to `name`, and of all that alters it afterwards.

    A module needs only its imports. A name that nothing binds may come from an `import *`, even if it is a builtin.
    """
    found: list[int] = []
    for place, one in enumerate(history):
        if name in one.binds and (one.is_definition or isinstance(one.node, ast.Assign)):
            found = [place]
        elif name in one.binds or (name in one.changes and found and not history[found[-1]].holds(ast.alias)):
            found.append(place)
    return found or [place for place, one in enumerate(history) if one.is_import and one.text.endswith("*")]
