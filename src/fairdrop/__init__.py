"""Helpers for a course on debiasing word embeddings (`words`) and on feature deletion (`robust`)."""

from .notes import Note, show_notes

__all__ = ["Note", "show_notes"]
