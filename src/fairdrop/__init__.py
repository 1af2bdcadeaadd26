"""What the course's chapters import. Each function's docstring names the chapter that derives or uses it.

words      the 2016 paper: measuring and removing bias in word embeddings
robust     the 2006 paper: learning against feature deletion
models     two small transformers
plots      the chapters' figures
widgets    their sliders and word lists
exercises  `exercise`, `check` and `show_solution`
"""

from ._inputs import InputError
from .notes import Note, show_notes

__version__ = "0.4.0"
__all__ = ["InputError", "Note", "show_notes"]
