"""Find the few statements of a notebook that one exercise needs, without running any."""

import ast
import builtins
import re
import sys

from ..statements import Statement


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
