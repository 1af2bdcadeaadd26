"""Widgets for the chapters on embeddings and analogies."""

from collections.abc import Mapping

import ipywidgets as ipw

from .. import plots, words
from .._inputs import InputError
from ..notes import note
from ..words import Embedding
from ._toolkit.controls import float_slider, slider, typed_word, word_box
from .explorer import Explorer, redrawing


def neighbours(models: Mapping[str, Embedding], word: str = "carriage") -> Explorer:
    """Type a word; see its nearest words in each embedding.

    Used in chapter 1, “Four methods, one text”.

    Parameters:
        models: the embeddings, by the title of their panel.
        word: the one to start with.

    Returns:
        An `Explorer`, whose `values` hold "word".

    Example:
        >>> from fairdrop import widgets, words
        >>> widgets.neighbours({"MiniLM": words.load("minilm")}, "nurse").values
        {'word': 'nurse'}
    """

    def draw(word: str) -> plots.Chart:
        having = {name: emb for name, emb in models.items() if emb.lookup(word)}
        if not having:
            typed_word(max(models.values(), key=len), word)  # raises, with near spellings
        if lacking := [name for name in models if name not in having]:
            note(f"{word.strip()!r} is not in: {', '.join(lacking)}.")
        found = {name: emb.nearest(typed_word(emb, word), 6) for name, emb in having.items()}
        return plots.rankings(found, title=f"The nearest words to “{word.strip()}”")

    return Explorer(draw, word=word_box("word", word))


def analogy_box(emb: Embedding, a: str = "man", b: str = "doctor", c: str = "woman") -> Explorer:
    """Type three words; see the answers to "a is to b as c is to what?", with or without the three inputs.

    Used in chapter 2, “What the rule hides”.

    Parameters:
        emb: the vectors.
        a, b, c: the words to start with.

    Returns:
        An `Explorer`, whose `values` are "a", "b", "c" and "exclude_inputs".

    Example:
        >>> from fairdrop import widgets, words
        >>> box = widgets.analogy_box(words.load("minilm"))
        >>> box.set(b="docter")
        >>> print(box.problem)
        'docter' is not in these vectors. Did you mean 'doctor'...
    """
    plot = redrawing(plots.rankings)

    def draw(a: str, b: str, c: str, exclude_inputs: bool) -> plots.Chart:
        a, b, c = (typed_word(emb, word) for word in (a, b, c))
        answers = words.analogy(emb, a, b, c, 6, exclude_inputs)
        if not answers:
            raise InputError("These vectors have no other words.")
        marked = [(f"{word} (an input)" if word in (a, b, c) else word, cosine) for word, cosine in answers]
        title = f"{a} is to {b} as {c} is to {answers[0][0]}"
        return plot({"": marked}, title=title, xlabel=f"cosine with {b} − {a} + {c}")

    switch = ipw.Checkbox(True, description="exclude the three inputs", indent=False)
    return Explorer(draw, a=word_box("", a), b=word_box("is to", b), c=word_box("as", c), exclude_inputs=switch)


def analogy_generator(emb: Embedding, seed: tuple[str, str] = ("she", "he")) -> Explorer:
    """Type a seed pair and choose δ; see the paper's generated analogies, twelve ranks at a time.

    Used in chapter 2, “Let the vectors choose both words”.

    Parameters:
        emb: the vectors.
        seed: the pair to start with.

    Returns:
        An `Explorer`, whose `values` are "a", "b", "delta" and "first".

    Example:
        >>> from fairdrop import widgets, words
        >>> widgets.analogy_generator(words.load("minilm", limit=3000)).values
        {'a': 'she', 'b': 'he', 'delta': 1.0, 'first': 1}
    """
    widest = 1.1
    plot = redrawing(plots.rankings)
    words.count_close_pairs(emb, widest)  # the one slow search; every move of a control then reuses it

    def draw(a: str, b: str, delta: float, first: int) -> plots.Chart:
        a = typed_word(emb, a)
        b = typed_word(emb, b)
        found = words.generate_analogies(emb, (a, b), first + 11, delta)
        if len(found) < first:
            raise InputError(f"Only {len(found)} pairs pass δ = {delta:g}. Raise δ, or start from a lower rank.")
        ranked = [(f"{x} : {y}", score) for x, y, score in found[first - 1 :]]
        title = f"Pairs like {a} : {b}, ranks {first} to {len(found)}, with δ = {delta:g}"
        return plot({"": ranked}, title=title, xlabel=f"score: the cosine of x − y with {a} − {b}")

    return Explorer(
        draw,
        a=word_box("seed a", seed[0]),
        b=word_box("seed b", seed[1]),
        delta=float_slider("δ", 1.0, 0.3, widest, 0.05),
        first=slider("from rank", 1, 1, 139),
    )
