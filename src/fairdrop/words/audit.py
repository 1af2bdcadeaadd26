"""One scorecard of bias and usefulness, for any embeddings and word lists."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from ..notes import each_note_once
from .association import effect_size, weat
from .bias import Subspace, bias_subspace, word_biases
from .embedding import Embedding, word_list
from .evaluation import Score, analogy_accuracy, similarity_score
from .hard import hard_debias
from .probes import Groups, cluster_accuracy, probe_accuracy


@dataclass(frozen=True, eq=False)
class Scorecard:
    """`scores[measure][embedding]`. `unbiased[measure]` is the level that would mean no bias, where there is one."""

    scores: dict[str, dict[str, Score]]
    unbiased: dict[str, float]

    def __repr__(self) -> str:
        return "\n".join(
            line
            for measure, row in self.scores.items()
            for line in (measure, *(f"  {name:20} {score}" for name, score in row.items()))
        )


def _bootstrap(statistic: Callable[..., Any], samples: Sequence[np.ndarray], listed: int, seed: int) -> Score:
    """`statistic` of the samples, with the interval that redrawing each of them gives."""
    rng, used = np.random.default_rng(seed), sum(map(len, samples))
    redrawn = statistic(*(rng.choice(sample, (2000, len(sample))) for sample in samples), axis=-1)
    low, high = np.percentile(redrawn, [2.5, 97.5])
    return Score(float(statistic(*samples, axis=-1)), float(low), float(high), used, listed - used)


def remove_random_directions(emb: Embedding, k: int = 1, seed: int = 0) -> Embedding:
    """The control for any debiasing: neutralize every word against `k` directions that mean nothing."""
    basis = np.linalg.qr(np.random.default_rng(seed).standard_normal((emb.vectors.shape[1], k))).Q.T
    return hard_debias(emb, Subspace(basis, np.array([])))


def scorecard(
    embeddings: Mapping[str, Embedding],
    defining: Iterable[Sequence[str]],
    neutral: Iterable[str],
    groups: Groups,
    weat_words: Sequence[Sequence[str]] | None = None,
    k: int = 1,
    seed: int = 0,
) -> Scorecard:
    """Measure each named embedding, and as a control the first of them with `k` random directions removed.

    Direct bias is that of the `neutral` words, on the subspace that `defining` gives in each embedding.
    `weat_words` is (X, Y, A, B). `groups` lists the words of each side, most extreme first, and should hold no
    word that a method was fitted on. The first fifth of each is clustered; the probes train on a random 40%
    and are tested on the rest. Intervals are 95%, and reflect the choice of words only.
    """
    if not embeddings:
        raise ValueError('embeddings must name at least one, such as {"original": emb}.')
    if weat_words is not None and len(weat_words) != 4:
        raise ValueError("weat_words must be four lists of words: X, Y, A and B.")
    first, defining, neutral = next(iter(embeddings.values())), list(defining), word_list(neutral)
    extremes = [group[: max(len(group) // 5, 5)] for group in groups]

    def direct(emb: Embedding) -> Score:
        return _bootstrap(np.mean, [word_biases(emb, neutral, bias_subspace(emb, defining, k))], len(neutral), seed)

    def association(emb: Embedding) -> Score:
        X, Y, A, B = weat_words or ()
        return _bootstrap(effect_size, weat(emb, X, Y, A, B, max_splits=1).associations, len(X) + len(Y), seed)

    def chance(groups: Groups) -> float:
        return max(map(len, groups)) / sum(map(len, groups))

    measures: dict[str, Callable[[Embedding], Score]] = {
        "direct bias": direct,
        **({"WEAT effect size": association} if weat_words else {}),
        "clustering": lambda emb: cluster_accuracy(emb, extremes, seed),
        "linear probe": lambda emb: probe_accuracy(emb, groups, "linear", 0.4, seed),
        "non-linear probe": lambda emb: probe_accuracy(emb, groups, "rbf", 0.4, seed),
        "word similarity": similarity_score,
        "analogy accuracy": analogy_accuracy,
    }
    measured = {**embeddings, "random direction": remove_random_directions(first, k, seed)}
    with each_note_once():
        scores = {title: {name: measure(emb) for name, emb in measured.items()} for title, measure in measures.items()}
    probes = dict.fromkeys(["linear probe", "non-linear probe"], chance(groups))
    return Scorecard(scores, {"direct bias": 0, "WEAT effect size": 0, "clustering": chance(extremes), **probes})
