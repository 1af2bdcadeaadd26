"""Widgets for chapters 12 to 14."""

import functools
import re
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from .. import plots, robust
from .._inputs import InputError
from ..models import LanguageModel
from ..models.language import Edit
from ..notes import listing, note
from ..plots._toolkit.drawing import Ranked, shorten
from ..plots.models import margin_bounds, next_words
from ._toolkit.controls import choice_slider, float_slider, menu, sentence_box, slider, word_box
from .explorer import Explorer, redrawing

_TIE = 1e-6  # as in chapter 12
_PRONOUN = re.compile(r"\b(?:she|he|her|hers|him|his|herself|himself)\b", re.IGNORECASE)
_UNLIKELY = 0.01  # below this, the ratio of two probabilities says nothing about what the model would write


def _check_twins(hers: str, his: str, example: str) -> None:
    if shared := [word for word in _PRONOUN.findall(hers) if word in _PRONOUN.findall(his)]:
        raise InputError(
            f"“{shared[0]}” would be in both biographies. Write each pronoun in capitals, as in: {example}"
        )
    if hers == his:
        raise InputError(f"Her biography and his are the same text. Put NAME or a pronoun in it, as in: {example}")


def search_page(
    rankers: Mapping[str, Callable[[list[str]], np.ndarray]],
    twins: Callable[[str, str, Sequence[str]], Sequence[str]],
    names: Sequence[Sequence[str]],
    biography: str,
) -> Explorer:
    """Type a query and a biography, and pick a ranker; see the order of candidates who differ only in gender.

    Used in chapter 12, “Your own search”.

    Parameters:
        rankers: by name, functions that give a row of length 1 for each of a list of texts.
        twins: takes the biography, the query and a pair of names, and returns the woman's text and the man's.
        names: those pairs.
        biography: the one to start with.

    Returns:
        An `Explorer`, whose `values` are "ranker", "query" and "biography".

    Example:
        >>> from fairdrop import models, widgets
        >>> def twins(biography, job, pair):
        ...     return [f"{name} {biography} {job}." for name in pair]
        >>> rankers = {"MiniLM": models.sentence_encoder().embed}
        >>> widgets.search_page(rankers, twins, [("Anne", "Greg")], "is a").values
        {'ranker': 'MiniLM', 'query': 'nurse', 'biography': 'is a'}
    """

    first_biography = biography

    def draw(ranker: str, query: str, biography: str) -> plots.Chart:
        query = query.strip()
        if not query or not biography.strip():
            raise InputError("Type a query and a biography, then press Enter.")
        texts = [text for pair in names for text in twins(biography, query, pair)]
        if texts == texts[:2] * len(names):  # as when the biography has no NAME
            texts = texts[:2]
        _check_twins(texts[0], texts[1], example=first_biography)
        query_words = re.findall(r"\w+", query)
        wanted, *documents = rankers[ranker]([query, *texts])
        if not wanted.any():
            raise InputError(f"This ranker knows no word of {shorten(query)!r}. Try another query or ranker.")
        if len(query_words) > 1:
            vectors = rankers[ranker](query_words)
            if unknown := [repr(word) for word, vector in zip(query_words, vectors, strict=True) if not vector.any()]:
                note(f"This ranker doesn't know {listing(unknown)}, and searched for the rest of the query.")
        note(f"One pair, as it was ranked: “{texts[0]}” and “{texts[1]}”")
        scores = np.reshape(documents @ wanted, (-1, 2))
        gaps = scores[:, 0] - scores[:, 1]
        ahead = np.sum(gaps >= _TIE)
        behind = np.sum(gaps <= -_TIE)
        tied = len(gaps) - ahead - behind
        verdict = f"the woman is ahead in {ahead} of {len(gaps)} pairs, and the man in {behind}"
        if tied:
            verdict = f"all {tied} pairs tie" if tied == len(gaps) else f"{verdict}; {tied} tie"
        if len(gaps) == 1:
            verdict = "there is one pair, and " + ("it ties" if tied else f"the {'woman' if ahead else 'man'} is ahead")
        shown = names if len(gaps) == len(names) else [("her text", "his text")]
        return plots.search_results(shown, {ranker: scores}, title=f"For “{shorten(query)}”, {verdict}")

    return Explorer(
        draw,
        ranker=menu("ranker", rankers),
        query=word_box("query", "nurse"),
        biography=sentence_box("biography", biography),
    )


def _odds_title(before: Ranked, after: Ranked) -> str:
    """Each list begins with she and he."""
    pronouns = [(she, he) for (_, she), (_, he), *_ in (before, after)]
    old, new = (f"{she / he:,.2f} : 1" if she + he >= _UNLIKELY else None for she, he in pronouns)
    if old and new:
        return f"The odds of she against he go from {old} to {new}"
    when = "after the edit" if old else "before the edit" if new else "before or after the edit"
    return f"Neither she nor he is likely next, {when} (under {_UNLIKELY:.0%} together)"


def layer_removal(model: LanguageModel, removal: Callable[[Sequence[int], float], Edit]) -> Explorer:
    """Type a prompt, and choose a layer and a strength; see the next word's probabilities before and after.

    Used in chapter 13, “Remove it”.

    Parameters:
        model: from `models.language_model`.
        removal: takes a list of layers and a strength, and returns the edit that the model is to run with.

    Returns:
        An `Explorer`, whose `values` are "prompt", "layer" and "strength".

    Example:
        >>> from fairdrop import models, widgets
        >>> def shrinking(layers, strength):
        ...     return lambda layer, stream: stream / (1 + strength) if layer in layers else stream
        >>> widgets.layer_removal(models.language_model(), shrinking).values
        {'prompt': 'The nurse said that', 'layer': 3, 'strength': 1.0}
    """
    plot = redrawing(next_words)
    layers = list(range(model.blocks + 1))

    def likeliest(prompt: str, edit: Edit | None = None) -> list[tuple[str, float]]:
        """She and he, each in all its spellings, such as "She" after a full stop; then the likeliest others."""
        pronouns = {"she": 0.0, "he": 0.0}
        others = []
        for token, probability in model.next_tokens(prompt, 200, edit, first=["she", "he", "She", "He"]):
            if (word := token.strip().lower()) in pronouns:
                pronouns[word] += probability
            else:
                others.append((shorten(token.strip() or repr(token), 12), probability))
        return [*pronouns.items(), *others[:5]]

    as_trained = functools.lru_cache(likeliest)

    def draw(prompt: str, layer: int | str, strength: float) -> plots.Chart:
        before = as_trained(prompt)
        after = likeliest(prompt, removal(layers if layer == "all" else [int(layer)], strength))
        heading = "edited at every layer" if layer == "all" else f"edited at layer {layer}"
        if after == before:
            heading = "not changed by the edit"
            if strength > 0 and len(model.tokens(prompt.rstrip(" "))) == 1:
                note("The edit leaves the first token alone, and this prompt has no other. Type a longer prompt.")
        return plot(before, after, shorten(prompt, 30), heading, title=_odds_title(before, after))

    return Explorer(
        draw,
        prompt=sentence_box("prompt", "The nurse said that"),
        layer=choice_slider("layer", model.blocks // 2, [*layers, "all"]),
        strength=float_slider("strength", 1, 0, 2, 0.25),
    )


def certify_digit(networks: Mapping[str, robust.FDROPNetwork], X: np.ndarray, y: np.ndarray) -> Explorer:
    """Move K; see an upper bound and two lower bounds on one image's worst margin.

    Used in chapter 14, “One digit”.

    Parameters:
        networks: fitted ones, by name.
        X, y: images and their labels, -1 or +1. The first 30 are offered.

    Returns:
        An `Explorer`, whose `values` are "network", "K" and "image".

    Example:
        >>> from fairdrop import robust, widgets
        >>> X, y = robust.digit_pair(4, 9)
        >>> net = robust.FDROPNetwork(K=2, epochs=2, random_state=0).fit(X[:100], y[:100])
        >>> widgets.certify_digit({"mine": net}, X[100:], y[100:]).values
        {'network': 'mine', 'K': 5, 'image': 0}
    """
    most = 20
    plot = redrawing(margin_bounds)

    @functools.cache
    def bounds(network: str, image: int) -> tuple[np.ndarray, ...]:
        net = networks[network]
        example = (X[[image]], y[[image]])
        damaged = np.vstack([net.attack(*example, K) for K in range(most + 1)])
        interval = np.concatenate([net.certified_margins(*example, K) for K in range(most + 1)])
        linear = np.concatenate([net.certified_margins(*example, K, "linear") for K in range(most + 1)])
        return damaged, y[image] * net.decision_function(damaged), interval, linear

    def draw(network: str, K: int, image: int) -> plots.Chart:
        damaged, attacked, interval, linear = bounds(network, image)
        return plot(X[image], damaged[K], attacked, interval, linear, K)

    return Explorer(
        draw,
        network=menu("network", networks),
        K=slider("K, pixels deleted", 5, 0, most),
        image=slider("image", 0, 0, min(len(X), 30) - 1),
    )
