"""Warnings that are written for the learner, and a plain way to show them."""

import warnings
from collections.abc import Sequence
from typing import Any

__all__ = ["Note", "show_notes"]

_show_other_warning = warnings.showwarning


class Note(UserWarning):
    """Something the learner should know about a result, such as a word that was left out."""


def note(message: str) -> None:
    warnings.warn(message, Note, stacklevel=3)


def listing(items: Sequence[str], most: int = 20) -> str:
    """Join `items` with commas, cutting a very long list short."""
    shown = ", ".join(items[:most])
    return shown if len(items) <= most else f"{shown} and {len(items) - most:,} more"


def show_notes() -> None:
    """Print each `Note` as a line of text, every time, without a file name. Other warnings are unchanged."""

    def show(message: Warning | str, category: type[Warning], *where: Any, **more: Any) -> None:
        if issubclass(category, Note):
            print(f"Note: {message}")
        else:
            _show_other_warning(message, category, *where, **more)

    warnings.showwarning = show
    warnings.simplefilter("always", Note)
