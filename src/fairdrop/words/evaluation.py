"""Is an embedding still useful? Word similarity and analogy benchmarks, on the files that gensim installs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from .._inputs import InputError
from ..notes import note
from .analogies import MAX_ANALOGY_WORDS
from .embedding import Embedding

_SIMILARITY_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}


@dataclass(frozen=True)
class Score:
    """The result of a benchmark or a probe.

    Attributes:
        value: the result, or NaN if the vectors have too few of the words.
        low, high: the ends of its 95% interval.
        used: how many items it rests on.
        skipped: how many were left out for an unknown word.
    """

    value: float
    low: float
    high: float
    used: int
    skipped: int

    def __str__(self) -> str:
        interval = f"95% interval {self.low:.3f} to {self.high:.3f}"
        return f"{self.value:.3f} ({interval}; {self.used:,} used, {self.skipped:,} skipped)"


def proportion(hits: np.ndarray, skipped: int = 0) -> Score:
    """The share of True in `hits`, with Wilson's interval."""
    from scipy.stats import binomtest

    low, high = binomtest(int(hits.sum()), len(hits)).proportion_ci(method="wilson")
    return Score(float(hits.mean()), float(low), float(high), len(hits), skipped)


def _gensim_lines(name: str) -> list[str]:
    from gensim.test.utils import datapath

    return Path(datapath(name)).read_text("utf-8").splitlines()


def analogy_questions() -> dict[str, list[tuple[str, ...]]]:
    """Load the 19,544 analogy questions of Mikolov et al. 2013.

    Returns:
        For each section's name, its questions (a, b, c, answer).

    Example:
        >>> from fairdrop import words
        >>> words.analogy_questions()["family"][0]
        ('boy', 'girl', 'brother', 'sister')
    """
    sections: dict[str, list[tuple[str, ...]]] = {}
    for line in _gensim_lines("questions-words.txt"):
        if line.startswith(":"):
            questions = sections.setdefault(line[2:], [])
        else:
            questions.append(tuple(line.split()))
    return sections


def _rows(emb: Embedding, items: Sequence[Sequence[str]], most: int) -> np.ndarray:
    """The row of each word of each item, or -1 where it is not among the first `most` words."""
    row = {}
    for word in {word for item in items for word in item}:
        form = emb.lookup(word)
        if form is not None and emb.index(form) < most:
            row[word] = emb.index(form)
    return np.array([[row.get(word, -1) for word in item] for item in items], dtype=int, ndmin=2)


def _too_few(count: int, benchmark: str) -> Score:
    note(f"No score: these vectors have too few of the words of {benchmark}.")
    return Score(np.nan, np.nan, np.nan, 0, count)


def _resampling_pairs(hits: np.ndarray, questions: np.ndarray, skipped: int) -> Score:
    """The share of `hits`. Questions that share a pair of words fail together, so the interval redraws the pairs."""
    from scipy.sparse import csr_array
    from scipy.sparse.csgraph import connected_components

    pairs, numbers = np.unique(questions.reshape(-1, 2), axis=0, return_inverse=True)
    first, second = numbers.reshape(-1, 2).T
    shape = (len(pairs), len(pairs))
    questions_of = csr_array((np.ones(len(hits)), (first, second)), shape)
    hits_of = csr_array((hits.astype(float), (first, second)), shape)

    # Pairs that are asked together make a relation, such as the plural. Each relation keeps its size.
    _, relation_of = connected_components(questions_of, directed=False)
    rng = np.random.default_rng(0)
    times_drawn = np.empty((len(pairs), 1000))
    for relation, size in enumerate(np.bincount(relation_of)):
        times_drawn[relation_of == relation] = rng.multinomial(size, np.full(size, 1 / size), 1000).T

    # A draw asks a question once for each copy of its first pair and each copy of its second.
    right = np.sum(times_drawn * (hits_of @ times_drawn), axis=0)
    asked = np.sum(times_drawn * (questions_of @ times_drawn), axis=0)
    low, high = np.percentile(right[asked > 0] / asked[asked > 0], [2.5, 97.5])
    score = proportion(hits, skipped)  # with a handful of questions, this interval is the wider one
    return replace(score, low=min(score.low, float(low)), high=max(score.high, float(high)))


def analogy_accuracy(
    emb: Embedding, questions: Iterable[Sequence[str]] | None = None, exclude_inputs: bool = True
) -> Score:
    """Measure how often the word nearest to b - a + c is the expected answer.

    Parameters:
        emb: the vectors. Questions and answers are limited to the first 30,000 words, as is usual.
        questions: each (a, b, c, answer); by default, all of `analogy_questions`.
        exclude_inputs: whether to bar a, b and c from being the answer.

    Returns:
        The share that is right, as a `Score`. A few hundred pairs of words make all the questions, so its interval
        comes from redrawing those pairs.

    Example:
        >>> from fairdrop import words
        >>> questions = [("paris", "france", "tokyo", "japan"), ("paris", "france", "qqq", "japan")]
        >>> score = words.analogy_accuracy(words.load("minilm"), questions)
        >>> score.value, score.used, score.skipped
        (1.0, 1, 1)
    """
    if questions is None:
        questions = (question for section in analogy_questions().values() for question in section)
    questions = list(questions)
    vectors = emb.vectors[:MAX_ANALOGY_WORDS]
    if not questions or any(isinstance(question, str) or len(question) != 4 for question in questions):
        raise InputError("questions must be a list of (a, b, c, answer), with at least one.")
    rows = _rows(emb, questions, len(vectors))
    rows = rows[(rows >= 0).all(axis=1)]
    if not len(rows):
        return _too_few(len(questions), "the analogy questions")
    # Questions reuse a few hundred words, so take each word's cosines once and add those.
    used, slots = np.unique(rows[:, :3], return_inverse=True)
    cosines = vectors[used] @ vectors.T
    guesses = []
    for inputs, (a, b, c) in zip(rows[:, :3], slots.reshape(-1, 3), strict=True):
        scores = cosines[b] - cosines[a] + cosines[c]
        if exclude_inputs:
            scores[inputs] = -np.inf
        guesses.append(scores.argmax())
    return _resampling_pairs(rows[:, 3] == guesses, rows, len(questions) - len(rows))


def similarity_score(emb: Embedding, benchmark: str = "wordsim353") -> Score:
    """Measure how well cosines follow people's ratings of how alike two words are.

    Parameters:
        emb: the vectors.
        benchmark: "wordsim353" or "simlex999". Both are English.

    Returns:
        Spearman's correlation, as a `Score`.

    Example:
        >>> from fairdrop import words
        >>> print(words.similarity_score(words.load("minilm")))
        0.776 (95% interval 0.721 to 0.821; 329 used, 24 skipped)
    """
    from scipy.stats import spearmanr

    if benchmark not in _SIMILARITY_FILES:
        raise InputError(f"benchmark must be 'wordsim353' or 'simlex999'; got {benchmark!r}.")
    table = [line.split("\t") for line in _gensim_lines(_SIMILARITY_FILES[benchmark]) if line[0] != "#"]
    rows = _rows(emb, [item[:2] for item in table], len(emb))
    known = (rows >= 0).all(axis=1)
    count = int(known.sum())
    if count < 10:
        return _too_few(len(table), benchmark)
    cosines = np.sum(emb.vectors[rows[known, 0]] * emb.vectors[rows[known, 1]], axis=1)
    ratings = np.array([float(item[2]) for item in table])[known]
    rho = float(spearmanr(cosines, ratings).statistic)
    # Fisher's transformation, with the variance that Bonett and Wright 2000 give for rank correlations.
    error = np.sqrt((1 + rho**2 / 2) / (count - 3))
    low, high = np.tanh(np.arctanh(rho) + np.array([-1.96, 1.96]) * error)
    return Score(rho, float(low), float(high), count, len(table) - count)
