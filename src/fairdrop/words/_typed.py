"""Read and measure word lists as they are typed into a box, in a widget or on the website."""

from collections.abc import Callable, Sequence

from .._inputs import InputError
from ..notes import each_note_once, note
from ._loading.wordfiles import parse_word_sets, parse_words
from .bias import Subspace, bias_subspace, direct_bias, note_reversed_sets
from .embedding import Embedding


def typed_sets(emb: Embedding, text: str) -> list[tuple[str, ...]]:
    return emb.known_sets(parse_word_sets(text))


def typed_words(emb: Embedding, text: str) -> list[str]:
    """The known words of a typed list. Spaces join a phrase if the vocabulary has it, else they separate."""
    entries = []
    for entry in parse_words(text):
        if len(entry.split()) > 1 and emb.lookup(entry) is None:
            note(f"{entry!r} is not a phrase in these vectors, so it is read as separate words.")
            entries += entry.split()
        else:
            entries.append(entry)
    return emb.known(entries)


def read_box(heading: str, read: Callable[[str], list], text: str) -> list:
    """`read(text)`, whose notes and errors name the box."""
    try:
        with each_note_once(prefix=f"{heading}: "):
            return read(text)
    except InputError as error:
        raise InputError(f"{heading}: {error}") from None


def axis_ends(emb: Embedding, sub: Subspace) -> tuple[str, str]:
    """Words for the low and the high end of g. They come from the first set that runs along g, as most sets do."""
    g = sub.basis[0]
    typical = max(sub.sets, key=lambda members: emb[members[0]] @ g > (emb[members] @ g).mean())
    leans = emb[typical] @ g
    return typical[leans.argmin()], typical[leans.argmax()]


def measure_lists(
    emb: Embedding, defining: Sequence[Sequence[str]], neutral: Sequence[str], k: int, c: float
) -> tuple[Subspace, str]:
    """The subspace, and a title that gives the direct bias."""
    most = len(bias_subspace(emb, defining).explained)
    if k > most:
        note(f"The largest k for these defining sets is {most}, so the picture is for k = {most}.")
    sub = bias_subspace(emb, defining, min(k, most))
    if not neutral:
        raise InputError("The list of neutral words has no word that these vectors know.")
    note_reversed_sets(emb, sub.sets)
    return sub, f"Direct bias of the listed words: {direct_bias(emb, neutral, sub, c):.3f} (n = {len(neutral)})"
