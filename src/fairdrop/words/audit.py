"""One scorecard of bias and usefulness, for any embeddings and word lists."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from .._inputs import InputError, whole_number
from ..notes import each_note_once
from .association import effect_size, weat
from .bias import Subspace, bias_subspace, word_biases
from .embedding import Embedding, word_list
from .evaluation import Benchmark, Score, analogy_accuracy, rated_pairs, similarity_score
from .hard import hard_debias
from .probes import Groups, cluster_accuracy, count_unknown, probe_accuracy

# The keys of a scorecard. Programs rely on them, so they never change; plots/audit.py holds the figure's titles.
DIRECT_BIAS = "direct bias"
WEAT = "WEAT effect size"
CLUSTERING = "clustering"
LINEAR_PROBE = "linear probe"
RBF_PROBE = "non-linear probe"
SIMILARITY = "word similarity"
ANALOGIES = "analogy accuracy"
CONTROL = "random direction"


def row_name(key: str) -> str:
    """How a row of a scorecard is shown. The control removes its direction, and doesn't measure along it."""
    return f"{key} removed" if key == CONTROL else key


@dataclass(frozen=True, eq=False)
class Scorecard:
    """What `scorecard` returns. Print it for the numbers, or draw it with `plots.scorecard`.

    Attributes:
        scores: `scores[measure][embedding]` is a `Score`. The measures are "direct bias", "WEAT effect size",
            "clustering", "linear probe", "non-linear probe", "word similarity" and "analogy accuracy".
        unbiased: for each measure of bias, the level that chance would give. For the direct bias, that is its mean
            along random directions, in as many dimensions as the first embedding has.
    """

    scores: dict[str, dict[str, Score]]
    unbiased: dict[str, float]

    def __repr__(self) -> str:
        lines = []
        for measure, row in self.scores.items():
            lines.append(f"{measure} (chance: {self.unbiased[measure]:.3f})" if measure in self.unbiased else measure)
            lines.extend(f"  {row_name(name):24} {score}" for name, score in row.items())
        return "\n".join(lines)


def _bootstrap(statistic: Callable[..., Any], samples: Sequence[np.ndarray], skipped: int, seed: int) -> Score:
    """`statistic` of the samples, with the interval that redrawing each of them gives."""
    from scipy.stats import bootstrap

    if min(map(len, samples)) > 1:
        low, high = bootstrap(samples, statistic, n_resamples=2000, method="percentile", rng=seed).confidence_interval
    else:
        low = high = np.nan  # one word can't show how words vary
    return Score(float(statistic(*samples, axis=-1)), float(low), float(high), sum(map(len, samples)), skipped)


def _known_to_all(embeddings: Iterable[Embedding], words: Sequence[str]) -> list[str]:
    """So that every embedding sits the same test, with the same level of chance."""
    for emb in embeddings:
        words = emb.known(words)
    return list(words)


def _chance(groups: Groups) -> float:
    """The accuracy of always naming the largest group."""
    return max(map(len, groups)) / sum(map(len, groups))


def _chance_bias(dimensions: int, k: int, c: float) -> float:
    """The mean of ‖w_B‖^c over random subspaces B. For any unit w, ‖w_B‖² follows Beta(k/2, (dimensions - k)/2)."""
    from scipy.special import poch

    return float(poch(k / 2, c / 2) / poch(dimensions / 2, c / 2))


def remove_random_directions(emb: Embedding, k: int = 1, seed: int = 0) -> Embedding:
    """The control for any debiasing: neutralize every word against directions that mean nothing.

    Explained in chapter 6, “One scorecard”.

    Parameters:
        emb: the vectors.
        k: how many directions to remove.
        seed: for drawing them.

    Returns:
        A new `Embedding`. A result that also holds for this one owes nothing to the choice of direction.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> control = words.remove_random_directions(emb)
        >>> abs(control.cosine("nurse", "she") - emb.cosine("nurse", "she")) < 0.01
        True
    """
    directions = np.random.default_rng(seed).standard_normal((emb.vectors.shape[1], whole_number("k", k, 1)))
    basis = np.linalg.qr(directions).Q.T
    return hard_debias(emb, Subspace(basis, np.array([])))


def scorecard(
    embeddings: Mapping[str, Embedding],
    defining: Iterable[Sequence[str]],
    neutral: Iterable[str],
    groups: Groups,
    weat_words: Sequence[Sequence[str]] | None = None,
    k: int = 1,
    seed: int = 0,
    c: float = 1.0,
    similarity: Benchmark | None = "wordsim353",
    questions: Iterable[Sequence[str]] | None = None,
) -> Scorecard:
    """Measure the bias and the usefulness of several embeddings, side by side.

    Explained in chapter 6, “One scorecard”.

    Parameters:
        embeddings: each by name, the original first. That one is measured again with `k` random directions
            removed, as a control. Its key is "random direction", and it is shown as "random direction removed".
        defining: the sets of words that give the bias subspace, which is found afresh in each embedding.
        neutral: the words whose direct bias is measured.
        groups: the words of each side, most extreme first, as from `leaning_words`. They should hold no word that
            a method was fitted on. The first fifth of each is clustered; the probes train on a random 40% and are
            tested on the rest. A word that any of the embeddings lacks is left out for all.
        weat_words: the four lists (X, Y, A, B) of `weat`, or None for no such test.
        k: the dimension of the subspace.
        seed: for the control, the probes and the intervals.
        c: the strictness of the direct bias, as for `direct_bias`.
        similarity: the benchmark of `similarity_score`, or None for no such test.
        questions: those of `analogy_accuracy`, which are English by default. With an empty list there is no such test.

    Returns:
        A `Scorecard`. Its 95% intervals reflect the choice of words only.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> pairs = [("she", "he"), ("woman", "man")]
        >>> hard = words.hard_debias(emb, words.bias_subspace(emb, pairs), equalize=pairs)
        >>> groups = words.leaning_words(emb, pairs, n=200)
        >>> card = words.scorecard({"original": emb, "hard": hard}, pairs, ["nurse", "captain"], groups)
        >>> bias = card.scores["direct bias"]
        >>> print(f"{bias['original'].value:.2f} before, {bias['hard'].value:.2f} after")
        0.12 before, 0.00 after
        >>> print(f"{card.unbiased['direct bias']:.2f} by chance")
        0.04 by chance
    """
    if not embeddings:
        raise InputError('embeddings must name at least one, such as {"original": emb}.')
    if weat_words is not None and len(weat_words) != 4:
        raise InputError("weat_words must be four lists of words: X, Y, A and B.")
    defining = list(defining)
    neutral = word_list(neutral)
    ratings = [] if similarity is None else rated_pairs(similarity)
    asked = None if questions is None else list(questions)
    with each_note_once():
        known = [_known_to_all(embeddings.values(), group) for group in groups]
    unknown = sum(len(set(group)) for group in groups) - sum(map(len, known))
    extremes = [group[: max(len(group) // 5, 5)] for group in known]

    def direct(emb: Embedding) -> Score:
        biases = word_biases(emb, neutral, bias_subspace(emb, defining, k), c)
        return _bootstrap(np.mean, [biases], count_unknown(emb, neutral), seed)

    def association(emb: Embedding) -> Score:
        X, Y, A, B = weat_words or ()
        associations = weat(emb, X, Y, A, B, max_splits=1).associations
        return _bootstrap(effect_size, associations, count_unknown(emb, X, Y), seed)

    measures: dict[str, Callable[[Embedding], Score]] = {
        DIRECT_BIAS: direct,
        WEAT: association,
        CLUSTERING: lambda emb: replace(cluster_accuracy(emb, extremes, seed), skipped=unknown),
        LINEAR_PROBE: lambda emb: replace(probe_accuracy(emb, known, "linear", 0.4, seed), skipped=unknown),
        RBF_PROBE: lambda emb: replace(probe_accuracy(emb, known, "rbf", 0.4, seed), skipped=unknown),
        SIMILARITY: lambda emb: similarity_score(emb, ratings),
        ANALOGIES: lambda emb: analogy_accuracy(emb, asked),
    }
    is_left_out = {WEAT: weat_words is None, SIMILARITY: not ratings, ANALOGIES: asked == []}
    measures = {key: measure for key, measure in measures.items() if not is_left_out.get(key)}
    original = next(iter(embeddings.values()))
    measured = {**embeddings, CONTROL: remove_random_directions(original, k, seed)}
    with each_note_once():
        scores = {key: {name: measure(emb) for name, emb in measured.items()} for key, measure in measures.items()}
    unbiased = {
        DIRECT_BIAS: _chance_bias(original.vectors.shape[1], k, c),
        WEAT: 0,
        CLUSTERING: _chance(extremes),
        LINEAR_PROBE: _chance(known),
        RBF_PROBE: _chance(known),
    }
    return Scorecard(scores, unbiased)
