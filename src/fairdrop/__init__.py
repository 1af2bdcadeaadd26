"""Helpers for a course on debiasing word embeddings (`words`) and on feature deletion (`robust`)."""

from ._inputs import InputError
from .notes import Note, show_notes

__version__ = "0.2.0"
__all__ = ["InputError", "Note", "show_notes"]
