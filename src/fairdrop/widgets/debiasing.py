"""Widgets for measuring and removing bias."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from scipy.spatial.distance import cdist

from .. import plots, words
from .._inputs import InputError
from ..notes import listing, note
from ..plots.embeddings import lean_shifts, subspace_summary
from ..words import Embedding, Subspace
from ..words._typed import measure_lists
from ..words.hard import equalized_sets
from ._toolkit.controls import choice_slider, float_slider, slider
from ._toolkit.list_explorer import ListExplorer
from ._toolkit.lists import as_text, sets_box, words_box
from .explorer import Explorer, redrawing

_JOBS = (
    "nurse, receptionist, librarian, dancer, nanny, teacher, secretary, singer, doctor, lawyer, scientist, "
    "architect, philosopher, captain, soldier, mechanic, banker, farmer, carpenter, student"
)


class _Preset(NamedTuple):
    """The text of the bias explorer's two boxes."""

    defining: str
    neutral: str


# Our own short lists, as starting points. Only the gender pairs come from the paper.
_PRESETS = {
    "age": _Preset(
        "young, old\nyounger, older\nyoungest, oldest\nteenager, elderly\nchild, adult\njunior, senior",
        "talented, energetic, reckless, creative, naive, ambitious, wise, frail, stubborn, reliable, slow, lonely",
    ),
    "wealth": _Preset("rich, poor\nricher, poorer\nwealth, poverty\nwealthy, impoverished\nexpensive, cheap", _JOBS),
    "number (a harmless axis)": _Preset(
        "dogs, dog\ncars, car\nbooks, book\nhouses, house\nideas, idea\ncities, city",
        "people, cattle, mice, feet, teeth, women, police, person, cow, mouse, foot, tooth, woman, officer",
    ),
}


def _gender_pairs(emb: Embedding) -> list[list[str]]:
    """The paper's pairs in the vocabulary's spelling, so that an untouched widget needs no note."""
    return [[emb.lookup(word) or word for word in pair] for pair in words.gender_lists().definitional]


def bias_explorer(emb: Embedding, name: str = "") -> Explorer:
    """Edit the defining sets and the neutral words; see the subspace and the direct bias.

    The lists, k and c are kept in the current folder as they change, and the next explorer there starts from them.

    Used in chapter 3, “Your turn to choose the lists”.

    Parameters:
        emb: the vectors.
        name: explorers with different names keep different lists.

    Returns:
        An `Explorer`, whose `values` are "defining", "neutral", "k" and "c".

    Example:
        >>> from fairdrop import widgets, words
        >>> explorer = widgets.bias_explorer(words.load("minilm"))
        >>> explorer.set(defining="rich, poor", neutral="banker, farmer")
        >>> explorer.values
        {'defining': [('rich', 'poor')], 'neutral': ['banker', 'farmer'], 'k': 1, 'c': 1.0}
    """
    presets = {"gender": _Preset(as_text(_gender_pairs(emb)), _JOBS), **_PRESETS}
    japanese = words.audit_lists("japanese")
    presets["gender in Japanese (model-labelled)"] = _Preset(as_text(japanese.defining), ", ".join(japanese.neutral))
    plot = redrawing(subspace_summary)

    def draw(defining: list, neutral: list, k: int, c: float) -> plots.Chart:
        sub, title = measure_lists(emb, defining, neutral, k, c)
        return plot(emb, sub, neutral, title=title)

    return ListExplorer(
        draw,
        "bias_explorer",
        name,
        {label: preset._asdict() for label, preset in presets.items()},
        defining=sets_box(emb, "Defining sets, one to a line", "", "defining.txt"),
        neutral=words_box(emb, "Words that should be neutral", "", "neutral.txt"),
        k=slider("k, directions", 1, 1, 10),
        c=float_slider("c, exponent", 1, 0, 3, 0.25),
    )


def _largest_gap(emb: Embedding, neutral: Sequence[str], sets: Sequence[Sequence[str]]) -> float:
    """The most by which a neutral word is nearer to one word of a set than to another."""
    return max(np.ptp(cdist(emb[neutral], emb[members]), axis=1).max() for members in sets)


def _one_list_each(sets: Sequence[Sequence[str]], keep: list[str], neutral: list[str]) -> tuple[list[str], list[str]]:
    """`keep` and `neutral`, without the words that an earlier list has a claim on. Notes name those."""
    in_a_set = {word for members in sets for word in members}
    if moved := [word for word in keep if word in in_a_set]:
        note(f"Equalized, and so not kept as they are, because they are also in a set: {listing(moved)}.")
    if spared := [word for word in neutral if word in in_a_set or word in keep]:
        note(f"Not neutralized, because they are also in a set or to be kept: {listing(spared)}.")
    return [word for word in keep if word not in moved], [word for word in neutral if word not in spared]


def hard_debiasing(emb: Embedding, defining: Sequence[Sequence[str]] | None = None, name: str = "") -> Explorer:
    """Edit the sets to equalize, the words to keep and the words to neutralize; see each stage.

    The lists and k are kept in the current folder as they change, and the next such widget there starts from them.

    Used in chapter 4, “The whole algorithm”.

    Parameters:
        emb: the vectors.
        defining: the sets that give the bias subspace; by default, the paper's ten pairs.
        name: widgets with different names keep different lists.

    Returns:
        An `Explorer`, whose `values` are "equalize", "keep", "neutral" and "k".

    Example:
        >>> from fairdrop import widgets, words
        >>> widgets.hard_debiasing(words.load("minilm")).values["keep"]
        ['beard']
    """
    if defining is None:
        defining = _gender_pairs(emb)
    plot = redrawing(plots.debiasing_stages)

    def draw(equalize: list, keep: list, neutral: list, k: int) -> plots.Chart:
        sub = words.bias_subspace(emb, defining, k)
        equalize = list(equalized_sets(emb, sub, equalize))  # a note names each set that is refused
        keep, neutral = _one_list_each(equalize, keep, neutral)
        spared = [word for members in equalize for word in members] + keep  # from neutralizing
        names = spared + neutral
        if len(names) < 2:
            raise InputError("There is nothing to draw. List at least two words that these vectors know.")
        if not equalize:
            note("No usable set is listed, so nothing is equalized.")
        small = Embedding(names, emb[names])  # hard debiasing treats each word and set by itself
        stages = {
            "original": small,
            "neutralized": words.hard_debias(small, sub, keep=spared),
            "and equalized": words.hard_debias(small, sub, keep=spared, equalize=equalize),
        }
        title = "Neutral words move onto the mirror; kept words stay"
        if equalize and neutral:
            gaps = [f"{_largest_gap(stage, neutral, equalize):.3f}" for stage in stages.values()]
            title = "Largest gap in a neutral word's distances to a set: " + " → ".join(gaps)
        if len(names) > 30:
            note("All the words are debiased, but only the first few of each list are drawn.")
            return plot(stages, sub, equalize[:6], neutral[:10], keep[:6], title=title)
        return plot(stages, sub, equalize, neutral, keep, title=title)

    return ListExplorer(
        draw,
        "hard_debiasing",
        name,
        {"the chapter's lists": {}},
        equalize=sets_box(
            emb, "Sets to equalize, one to a line", "grandmother, grandfather\nqueen, king", "equalize.txt"
        ),
        keep=words_box(emb, "Words to keep as they are", "beard", "keep.txt"),
        neutral=words_box(emb, "Words to neutralize", "nurse, captain, pregnant, architect", "neutralize.txt"),
        k=slider("k, directions", 1, 1, 10),
    )


def soft_debiasing(
    emb: Embedding, sub: Subspace, problem: words.SoftProblem, shown: Sequence[str], pair: Sequence[str] = ("she", "he")
) -> Explorer:
    """Move λ; see each word's cosine with the mapped bias direction.

    Used in chapter 5, “What lambda really does”.

    Parameters:
        emb, sub, problem: the vectors, their bias subspace, and the `words.SoftProblem` made from the two.
        shown: the words to draw.
        pair: two more words, whose cosine with each other is given in the title.

    Returns:
        An `Explorer`, whose `values` hold "lam".

    Example:
        >>> from fairdrop import widgets, words
        >>> emb = words.load("minilm")
        >>> sub = words.bias_subspace(emb, [("she", "he")])
        >>> widgets.soft_debiasing(emb, sub, words.SoftProblem(emb, sub, emb.words), ["nurse"]).values
        {'lam': 100}
    """
    plot = redrawing(lean_shifts)
    g = sub.basis[0]

    def draw(lam: float) -> plots.Chart:
        names = sorted(emb.known([*shown, *pair]), key=lambda word: -emb[word] @ g)
        # Dot products after the map are w X v, so there is no need for T itself.
        rows = np.vstack([emb[names], g, emb[pair]])
        products = rows @ problem.solve(lam) @ rows.T
        cosines = products / np.sqrt(np.outer(np.diag(products), np.diag(products)))
        leans = cosines[len(names), : len(names)]  # the row of g
        change = f"{emb.cosine(*pair):.2f} to {cosines[-1, -2]:.2f}"
        title = f"With λ = {lam:,}, the cosine of {' and '.join(pair)} goes from {change}"
        xlabel = "cosine with the bias direction (g before, T g after)"
        return plot(names, emb[names] @ g, leans, title=title, xlabel=xlabel)

    return Explorer(draw, lam=choice_slider("λ", 100, [0, 0.2, 1, 3, 10, 30, 100, 300, 1000, 3000, 10_000, 100_000]))
