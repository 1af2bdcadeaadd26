"""Is an embedding still useful? Word similarity and analogy benchmarks, on the files that gensim installs."""

import os
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np

from .._inputs import InputError
from ..notes import note
from ._loading.wordfiles import parse_rows, read_list
from .analogies import MAX_ANALOGY_WORDS
from .embedding import Embedding

_SIMILARITY_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}
# A rating such as 7,5 at the end of a row, where its comma can't be the one between two columns.
_DECIMAL_COMMA = re.compile(r"""^((?:[^,\n]*[;\t ]|.*,")"?-?\d+),(\d+"?[;\t ]*)$""", re.MULTILINE)

Benchmark = str | os.PathLike[str] | Iterable[Sequence[str | float]]


@dataclass(frozen=True)
class Score:
    """The result of a benchmark or a probe.

    Attributes:
        value: the result, or NaN if the vectors have too few of the words.
        low, high: the ends of its 95% interval, or NaN if there are too few words for one.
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

    Used in chapter 2, “How often are analogies right?”.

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

    Derived in chapter 2, “How often are analogies right?”.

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


def _rating(cell: str | float) -> float:
    try:
        return float(cell)
    except (ValueError, TypeError):
        return np.nan


def rated_pairs(benchmark: Benchmark) -> list[tuple[str, str, float]]:
    """(word, word, rating) for each row of a benchmark. A first row with no rating is a heading."""
    table: list[Sequence[str | float]]
    if not isinstance(benchmark, str | os.PathLike):
        table = [list(row) for row in getattr(benchmark, "values", benchmark)]  # a data frame's rows are its values
    elif benchmark in _SIMILARITY_FILES:
        table = [line.split("\t") for line in _gensim_lines(_SIMILARITY_FILES[str(benchmark)]) if line[0] != "#"]
    elif Path(benchmark).expanduser().is_file():
        table = list(read_list(benchmark, lambda text: parse_rows(_DECIMAL_COMMA.sub(r"\1.\2", text))))
    else:
        raise InputError(f"benchmark must be 'wordsim353' or 'simlex999', a file, or rows; got {str(benchmark)!r}.")
    if table and len(table[0]) == 3 and np.isnan(_rating(table[0][2])):
        note(f"Took the benchmark's first row, {table.pop(0)!r}, for a heading, since it has no rating.")
    if odd := [row for row in table if len(row) != 3 or not np.isfinite(_rating(row[2]))]:
        raise InputError(
            f"A benchmark's rows must be two words and a rating such as 7.5, with no other columns; got {odd[0]!r}."
        )
    if len({_rating(row[2]) for row in table}) < 2:
        raise InputError("The benchmark needs at least two different ratings.")
    return [(str(first), str(second), _rating(rating)) for first, second, rating in table]


def similarity_score(emb: Embedding, benchmark: Benchmark = "wordsim353") -> Score:
    """Measure how well cosines follow people's ratings of how alike two words are.

    Explained in chapter 4, “Are the vectors still useful?”.

    Parameters:
        emb: the vectors.
        benchmark: "wordsim353" or "simlex999", which are English; or your own, as a file or as rows. Each row is two
            words and a rating, which is higher for words that are more alike. It takes ten known pairs to get a score.

    Returns:
        Spearman's correlation, as a `Score`.

    Example:
        >>> from fairdrop import words
        >>> print(words.similarity_score(words.load("minilm")))
        0.776 (95% interval 0.721 to 0.821; 329 used, 24 skipped)
    """
    from scipy.stats import spearmanr

    table = rated_pairs(benchmark)
    rows = _rows(emb, [item[:2] for item in table], len(emb))
    known = (rows >= 0).all(axis=1)
    count = int(known.sum())
    if count < 10:
        return _too_few(len(table), benchmark if isinstance(benchmark, str) else "the similarity benchmark")
    cosines = np.sum(emb.vectors[rows[known, 0]] * emb.vectors[rows[known, 1]], axis=1)
    ratings = np.array([item[2] for item in table])[known]
    rho = float(spearmanr(cosines, ratings).statistic)
    # Fisher's transformation, with the variance that Bonett and Wright 2000 give for rank correlations.
    error = np.sqrt((1 + rho**2 / 2) / (count - 3))
    with np.errstate(divide="ignore"):  # a perfect score has an interval of no width
        low, high = np.tanh(np.arctanh(rho) + np.array([-1.96, 1.96]) * error)
    return Score(rho, float(low), float(high), count, len(table) - count)
