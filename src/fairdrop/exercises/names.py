"""Which names a piece of code needs. The checks, the grader and the decks all ask here."""

import dis
from collections.abc import Callable, Iterable, Iterator
from types import CodeType


def _names(code: CodeType, operations: set[str]) -> Iterator[str]:
    """The compiler has already told the notebook's names from a function's own."""
    yield from (step.argval for step in dis.get_instructions(code) if step.opname in operations)
    for inner in code.co_consts:
        if isinstance(inner, CodeType):
            yield from _names(inner, operations)


def names_read(code: CodeType) -> set[str]:
    return set(_names(code, {"LOAD_NAME", "LOAD_GLOBAL"}))


def names_bound(code: CodeType) -> set[str]:
    return set(_names(code, {"STORE_NAME"}))


def names_needed(names: Iterable[str], read_by: Callable[[str], set[str]]) -> set[str]:
    """`names`, the names that their definitions read, the names that those read, and so on."""
    needed = set(names)
    waiting = list(needed)
    while waiting:
        new = read_by(waiting.pop()) - needed
        needed.update(new)
        waiting.extend(new)
    return needed
