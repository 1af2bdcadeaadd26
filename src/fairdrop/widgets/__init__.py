"""Controls wired to one computation and one plot. Each function returns an `Explorer` with its own state."""

from .audit import method_picker
from .debiasing import bias_explorer, hard_debiasing, soft_debiasing
from .deletion import delete_pixels, refit, train_against_test, water_line
from .embeddings import analogy_box, analogy_generator, neighbours
from .explorer import Explorer
from .models import certify_digit, layer_removal, search_page

__all__ = [
    "Explorer",
    "analogy_box",
    "analogy_generator",
    "bias_explorer",
    "certify_digit",
    "delete_pixels",
    "hard_debiasing",
    "layer_removal",
    "method_picker",
    "neighbours",
    "refit",
    "search_page",
    "soft_debiasing",
    "train_against_test",
    "water_line",
]
