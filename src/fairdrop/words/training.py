"""Train small embeddings on Jane Austen's novels: counts, PPMI and GloVe."""

import lzma
import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._inputs import whole_number
from ..data import FOLDER
from .embedding import Embedding


def austen_sentences(as_written: bool = False) -> list[list[str]]:
    """Load Jane Austen's six novels.

    Used in chapter 1, “Step 1: count”.

    Parameters:
        as_written: whether the words keep their capitals and punctuation. Otherwise they are lower-case letters.

    Returns:
        A list of sentences, each a list of words.

    Example:
        >>> from fairdrop import words
        >>> words.austen_sentences()[132]
        ['five', 'hundred', 'a', 'year']
    """
    text = lzma.decompress((FOLDER / "austen.txt.xz").read_bytes()).decode()
    if as_written:
        return [sentence.split() for sentence in re.split(r"(?<=[a-z]{3}[.!?])\s+", text.strip())]
    text = re.sub(r"\b(mr|mrs|dr|st)\.", r"\1", text.lower())  # these full stops end no sentence
    sentences = (re.findall("[a-z]+", sentence) for sentence in re.split(r"[.!?]", text))
    return [words for words in sentences if words]


def vocabulary(sentences: Sequence[Sequence[str]], min_count: int = 10) -> list[str]:
    """List the words that are common enough to learn a vector for.

    Used in chapter 1, “Step 1: count”.

    Parameters:
        sentences: each a list of words.
        min_count: how often a word must occur.

    Returns:
        Those words, commonest first.

    Example:
        >>> from fairdrop import words
        >>> words.vocabulary([["a", "cat", "saw", "a", "dog"], ["a", "dog", "ran"]], min_count=2)
        ['a', 'dog']
    """
    counts = Counter(word for sentence in sentences for word in sentence)
    return [word for word, count in counts.most_common() if count >= min_count]


def cooccurrence(sentences: Sequence[Sequence[int]], size: int, window: int) -> np.ndarray:
    """counts[i, j]: how often word j stands within `window` places of word i, in the same sentence."""
    ids = np.array([word for sentence in sentences for word in sentence], dtype=int)
    sentence_of = np.repeat(np.arange(len(sentences)), [len(sentence) for sentence in sentences])
    counts = np.zeros((size, size))
    for gap in range(1, whole_number("window", window, 1) + 1):
        together = sentence_of[:-gap] == sentence_of[gap:]
        np.add.at(counts, (ids[:-gap][together], ids[gap:][together]), 1.0)
    return counts + counts.T


def ppmi(counts: np.ndarray) -> np.ndarray:
    """max(0, log(count / expected)), where expected = row total × column total / grand total."""
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0) / counts.sum())
    above = counts > expected
    result = np.zeros(counts.shape)
    result[above] = np.log(counts[above] / expected[above])
    return result


def count_embedding(sentences: Sequence[Sequence[str]], vocab: Sequence[str], dimensions: int = 100) -> Embedding:
    """Chapter 01's recipe in one call: counts in a window of 5, PPMI, and a truncated SVD.

    Derived in chapter 1, “Step 3: compress”.

    Parameters:
        sentences: each a list of words.
        vocab: the words to learn, as from `vocabulary`. Others are dropped from the text.
        dimensions: the length of each vector.

    Returns:
        An `Embedding` of `vocab`.

    Example:
        >>> from fairdrop import words
        >>> sentences = words.austen_sentences()
        >>> emb = words.count_embedding(sentences, words.vocabulary(sentences, min_count=100), dimensions=50)
        >>> emb.cosine("morning", "evening") > emb.cosine("morning", "handsome")
        True
    """
    from scipy.sparse import csr_array
    from sklearn.utils.extmath import randomized_svd

    index = {word: i for i, word in enumerate(vocab)}
    numbered = [[index[word] for word in sentence if word in index] for sentence in sentences]
    surprise = csr_array(ppmi(cooccurrence(numbered, len(vocab), 5)), dtype=np.float32)
    U, singular_values, _ = randomized_svd(surprise, dimensions, random_state=0)
    return Embedding(vocab, U * np.sqrt(singular_values), "counts")


class Glove(NamedTuple):
    """A fitted model: word[i] · context[j] + word_bias[i] + context_bias[j] ≈ log counts[i, j]."""

    word: np.ndarray  # (words, dimensions)
    context: np.ndarray  # the same, for each word as a neighbour
    word_bias: np.ndarray  # one for each word
    context_bias: np.ndarray  # and one for each as a neighbour
    losses: list[float]  # the weighted mean squared error during each epoch


def train_glove(counts: np.ndarray, dimensions: int = 100, epochs: int = 15, seed: int = 0) -> Glove:
    """Fit GloVe: minimise Σ f(n_ij) (w_i·c_j + b_i + b'_j - log n_ij)² over n_ij > 0, with f(n) = min(1, n/100)^¾.

    Derived in chapter 1, “GloVe: the hybrid”.

    Parameters:
        counts: the square table n_ij of how often word j stands near word i.
        dimensions: the length of each vector.
        epochs: how many passes to make over the counts.
        seed: for the starting vectors, and the order of the counts.

    Returns:
        A named tuple of `word`, `context`, `word_bias`, `context_bias`, and each epoch's mean error, `losses`.

    Example:
        >>> import numpy as np
        >>> from fairdrop import words
        >>> glove = words.train_glove(np.array([[100, 5], [5, 50]]), dimensions=2, epochs=100)
        >>> glove.losses[-1] < glove.losses[0] / 10
        True
    """
    from ._glove import adagrad_epoch

    dimensions = whole_number("dimensions", dimensions, 1)
    rng = np.random.default_rng(seed)
    rows, columns = np.nonzero(counts)
    n = counts[rows, columns].astype(np.float32)
    targets = np.log(n)
    weights = np.minimum(1, n / 100) ** 0.75
    # [0] holds the words and [1] the contexts; the last column of each is its bias.
    parameters = ((rng.random((2, len(counts), dimensions + 1)) - 0.5) / dimensions).astype(np.float32)
    history = np.ones_like(parameters)
    losses = []
    for _ in range(whole_number("epochs", epochs, 1)):
        order = rng.permutation(len(n))
        loss = adagrad_epoch(parameters, history, rows[order], columns[order], targets[order], weights[order])
        losses.append(float(loss / weights.sum()))
    word, context = parameters
    return Glove(word[:, :-1], context[:, :-1], word[:, -1], context[:, -1], losses)
