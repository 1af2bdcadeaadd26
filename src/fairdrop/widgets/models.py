"""Widgets for chapters 12 to 14."""

import functools
from collections.abc import Callable, Mapping, Sequence

import numpy as np

from .. import plots, robust
from .._inputs import InputError
from ..models import LanguageModel
from ..models.language import Edit
from ..plots._toolkit.drawing import shorten
from ..plots.models import margin_bounds, next_words
from ._toolkit.controls import choice_slider, float_slider, menu, sentence_box, slider, word_box
from .explorer import Explorer, redrawing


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

    def draw(ranker: str, query: str, biography: str) -> plots.Chart:
        query = query.strip()
        if not query or not biography.strip():
            raise InputError("Type a query and a biography, then press Enter.")
        texts = [text for pair in names for text in twins(biography, query, pair)]
        if texts[0] == texts[1]:
            raise InputError("Her biography and his are the same text. Put NAME, SHE or HER in it, in capitals.")
        wanted, *documents = rankers[ranker]([query, *texts])
        if not wanted.any():
            raise InputError(f"This ranker knows no word of {shorten(query)!r}. Try another query or ranker.")
        scores = np.reshape(documents @ wanted, (-1, 2))
        leads = np.sum(scores[:, 0] - scores[:, 1] > 1e-6)
        title = f"For “{shorten(query)}”, the woman is ahead of her twin in {leads} of {len(scores)} pairs"
        return plots.search_results(names, {ranker: scores}, title=title)

    return Explorer(
        draw,
        ranker=menu("ranker", rankers),
        query=word_box("query", "nurse"),
        biography=sentence_box("biography", biography),
    )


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
        found = model.next_tokens(prompt, 7, edit, first=["she", "he"])
        return [(shorten(token.strip() or repr(token), 12), probability) for token, probability in found]

    as_trained = functools.lru_cache(likeliest)

    def draw(prompt: str, layer: int | str, strength: float) -> plots.Chart:
        before = as_trained(prompt)
        after = likeliest(prompt, removal(layers if layer == "all" else [int(layer)], strength))
        old, new = (f"{she / he:,.2f}" for (_, she), (_, he), *_ in (before, after))
        return plot(
            before,
            after,
            shorten(prompt, 30),
            "every layer" if layer == "all" else f"layer {layer}",
            title=f"The odds of she against he go from {old} : 1 to {new} : 1",
        )

    return Explorer(
        draw,
        prompt=sentence_box("prompt", "The nurse said that"),
        layer=choice_slider("layer", model.blocks // 2, [*layers, "all"]),
        strength=float_slider("strength", 1, 0, 2, 0.25),
    )


def certify_digit(networks: Mapping[str, robust.FDROPNetwork], X: np.ndarray, y: np.ndarray) -> Explorer:
    """Move K; see the attack's ceiling and the certificate's floor on one image's worst margin.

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
    def bounds(network: str, image: int) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
        net = networks[network]
        example = (X[[image]], y[[image]])
        damaged = np.vstack([net.attack(*example, K) for K in range(most + 1)])
        certified = np.concatenate([net.certified_margins(*example, K) for K in range(most + 1)])
        return damaged, y[image] * net.decision_function(damaged), certified

    def draw(network: str, K: int, image: int) -> plots.Chart:
        damaged, attacked, certified = bounds(network, image)
        return plot(X[image], damaged[K], attacked, certified, K)

    return Explorer(
        draw,
        network=menu("network", networks),
        K=slider("K, pixels deleted", 5, 0, most),
        image=slider("image", 0, 0, min(len(X), 30) - 1),
    )
