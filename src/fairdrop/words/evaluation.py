"""Is an embedding still useful? Word similarity and analogy benchmarks, on the files that gensim installs."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from ..notes import note
from .analogies import MAX_ANALOGY_WORDS
from .embedding import Embedding

_SIMILARITY_FILES = {"wordsim353": "wordsim353.tsv", "simlex999": "simlex999.txt"}


@dataclass(frozen=True)
class Score:
    """A benchmark result with its 95% interval. An item with an unknown word is skipped."""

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
    """The 19,544 questions (a, b, c, answer) of Mikolov et al. 2013, by section."""
    sections: dict[str, list[tuple[str, ...]]] = {}
    for line in _gensim_lines("questions-words.txt"):
        if line.startswith(":"):
            questions = sections.setdefault(line[2:], [])
        else:
            questions.append(tuple(line.split()))
    return sections


def _rows(emb: Embedding, items: Sequence[Sequence[str]], most: int) -> np.ndarray:
    """The row of each word of each item, or -1 where it is not among the first `most` words."""
    forms = {word: emb.lookup(word) for word in {word for item in items for word in item}}
    row = {word: -1 if form is None or emb.index(form) >= most else emb.index(form) for word, form in forms.items()}
    return np.array([[row[word] for word in item] for item in items], dtype=int, ndmin=2)


def _too_few(count: int, benchmark: str) -> Score:
    note(f"No score: these vectors have too few of the words of {benchmark}.")
    return Score(np.nan, np.nan, np.nan, 0, count)


def analogy_accuracy(
    emb: Embedding, questions: Iterable[Sequence[str]] | None = None, exclude_inputs: bool = True
) -> Score:
    """The share of `questions` (by default Google's) whose answer is the word nearest to b - a + c.

    Questions and answers are limited to the first 30,000 words, as is usual.
    """
    if questions is None:
        questions = (question for section in analogy_questions().values() for question in section)
    questions, vectors = list(questions), emb.vectors[:MAX_ANALOGY_WORDS]
    if not questions or any(isinstance(question, str) or len(question) != 4 for question in questions):
        raise ValueError("questions must be a list of (a, b, c, answer), with at least one.")
    rows = _rows(emb, questions, len(vectors))
    rows = rows[(rows >= 0).all(axis=1)]
    if not len(rows):
        return _too_few(len(questions), "the analogy questions")
    # Questions reuse a few hundred words, so take each word's cosines once and add those.
    used, slots = np.unique(rows[:, :3], return_inverse=True)
    cosines, guesses = vectors[used] @ vectors.T, []
    for inputs, (a, b, c) in zip(rows[:, :3], slots.reshape(-1, 3), strict=True):
        scores = cosines[b] - cosines[a] + cosines[c]
        if exclude_inputs:
            scores[inputs] = -np.inf
        guesses.append(scores.argmax())
    return proportion(rows[:, 3] == guesses, len(questions) - len(rows))


def similarity_score(emb: Embedding, benchmark: str = "wordsim353") -> Score:
    """Spearman's correlation of cosines with people's ratings, on "wordsim353" or "simlex999"."""
    from scipy.stats import spearmanr

    if benchmark not in _SIMILARITY_FILES:
        raise ValueError(f"benchmark must be 'wordsim353' or 'simlex999'; got {benchmark!r}.")
    table = [line.split("\t") for line in _gensim_lines(_SIMILARITY_FILES[benchmark]) if line[0] != "#"]
    rows = _rows(emb, [item[:2] for item in table], len(emb))
    known = (rows >= 0).all(axis=1)
    if (count := int(known.sum())) < 10:
        return _too_few(len(table), benchmark)
    cosines = np.sum(emb.vectors[rows[known, 0]] * emb.vectors[rows[known, 1]], axis=1)
    rho = float(spearmanr(cosines, np.array([float(item[2]) for item in table])[known]).statistic)
    # Fisher's transformation, with the variance that Bonett and Wright 2000 give for rank correlations.
    low, high = np.tanh(np.arctanh(rho) + np.array([-1.96, 1.96]) * np.sqrt((1 + rho**2 / 2) / (count - 3)))
    return Score(rho, float(low), float(high), count, len(table) - count)
