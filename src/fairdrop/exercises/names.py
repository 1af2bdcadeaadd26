"""Which names a piece of code needs. The checks, the grader and the decks all ask here."""

import dis
from collections.abc import Callable, Iterable
from types import CodeType


def names_read(code: CodeType) -> set[str]:
    """The compiler has already told the notebook's names from a function's own."""
    own = {step.argval for step in dis.get_instructions(code) if step.opname in ("LOAD_NAME", "LOAD_GLOBAL")}
    return own.union(*(names_read(inner) for inner in code.co_consts if isinstance(inner, CodeType)))


def names_needed(names: Iterable[str], read_by: Callable[[str], set[str]]) -> set[str]:
    """`names`, the names that their definitions read, the names that those read, and so on."""
    needed = set(names)
    waiting = list(needed)
    while waiting:
        new = read_by(waiting.pop()) - needed
        needed.update(new)
        waiting.extend(new)
    return needed
