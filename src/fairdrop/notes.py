"""Warnings that are written for the learner, and a plain way to show them."""

import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

__all__ = ["Note", "show_notes"]

_show_other_warning = warnings.showwarning


class Note(UserWarning):
    """Something the learner should know about a result, such as a word that was left out."""


def note(message: str) -> None:
    warnings.warn(message, Note, stacklevel=3)


@contextmanager
def each_note_once(prefix: str = "") -> Iterator[None]:
    """Hold back the warnings of a block, and then give each different one once, with `prefix` before a note."""
    caught: list[warnings.WarningMessage] | None = None
    try:
        with warnings.catch_warnings(record=True, action="always", category=Note) as caught:
            yield
    finally:
        for warning in {str(warning.message): warning for warning in caught or ()}.values():
            message = Note(f"{prefix}{warning.message}") if warning.category is Note else warning.message
            warnings.warn(message, stacklevel=4)


def listing(items: Sequence[str], most: int = 20) -> str:
    """Join `items` with commas, cutting a very long list short."""
    shown = ", ".join(items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def show_notes() -> None:
    """Print each `Note` as a line of text, every time, without a file name. Other warnings are unchanged.

    Example:
        >>> from fairdrop import show_notes, words
        >>> show_notes()
        >>> words.Embedding(["nurse"], [[1, 0]]).known(["Nurse"])
        Note: Read 'Nurse' as 'nurse'.
        ['nurse']
    """

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, Note):
            print(f"Note: {message}")
        else:
            _show_other_warning(message, category, *where, **more)

    warnings.showwarning = show
    warnings.simplefilter("always", Note)
