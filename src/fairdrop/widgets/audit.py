"""A widget for what each debiasing method leaves behind."""

import functools
from collections.abc import Mapping, Sequence

import numpy as np

from .. import plots, words
from ..plots.audit import clusters_and_neighbours
from ..words import Embedding
from ..words.embedding import unit
from ..words.probes import Groups, labelled
from ._toolkit.controls import menu, typed_word, word_box
from .explorer import Explorer


def method_picker(
    methods: Mapping[str, Embedding], groups: Groups, pair: Sequence[str] = ("she", "he"), word: str = "nurse"
) -> Explorer:
    """Pick an embedding; see two groups of words in it, and one word's neighbours.

    Used in chapter 6, “What each method leaves”.

    Parameters:
        methods: the embeddings, by name, with the original first.
        groups: two lists of words, as from `words.leaning_words`.
        pair: the words that the two groups lean to.
        word: the one to start with.

    Returns:
        An `Explorer`, whose `values` are "method" and "word".

    Example:
        >>> from fairdrop import widgets, words
        >>> emb = words.load("minilm")
        >>> groups = words.leaning_words(emb, n=50)
        >>> widgets.method_picker({"original": emb, "INLP": words.inlp(emb, groups)}, groups).values
        {'method': 'INLP', 'word': 'nurse'}
    """
    original = next(iter(methods.values()))

    @functools.cache
    def view(method: str) -> tuple[np.ndarray, np.ndarray, float]:
        """The groups' words in the plane of their two main directions, which are in the first, and the accuracy."""
        X, labels = labelled(methods[method], groups)
        X -= X.mean(axis=0)
        points = X @ np.linalg.eigh(X.T @ X).eigenvectors[:, [-1, -2]]
        points *= np.where(points[labels == 0].mean(axis=0) < 0, -1, 1)  # the first group always to the right
        return points, labels == 0, words.cluster_accuracy(methods[method], groups).value

    def draw(method: str, word: str) -> plots.Chart:
        points, in_first_group, accuracy = view(method)
        word = typed_word(methods[method], word)
        axis = unit(original[pair[0]] - original[pair[1]])
        near = [(other, float(original[other] @ axis)) for other, _ in methods[method].nearest(word, 10)]
        title = f"{method}: k-means sorts {accuracy:.0%} of these words into their original groups"
        return clusters_and_neighbours(points, in_first_group, pair, word, near, title=title)

    picker = menu("method", methods)
    picker.index = min(1, len(methods) - 1)
    return Explorer(draw, method=picker, word=word_box("word", word))
