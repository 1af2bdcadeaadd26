"""The tests of Gonen and Goldberg 2019: can the old lean of a word still be told from its new vector?

`groups` is always two or more lists of words, one for each side.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import partial

import numpy as np

from .._inputs import InputError, number, whole_number
from ..notes import listing, note
from .bias import note_reversed_sets
from .embedding import Embedding, matching, word_list
from .evaluation import Score, proportion

Groups = Sequence[Sequence[str]]

_COSINES_AT_ONCE = 8_000_000  # about 100 MB, with their ranks


def leaning_words(
    emb: Embedding, sets: Iterable[Sequence[str]] = (("she", "he"),), n: int = 500, exclude: Iterable[str] = ()
) -> list[list[str]]:
    """Find the words that lean most to each side. With the default `sets`, these are the two ends of she - he.

    Explained in chapter 6, “Lipstick on a pig”.

    Parameters:
        emb: the vectors, before any debiasing.
        sets: defining sets of one size. Their first words make one side, their second words the next, and so on.
        n: how many words each side gets.
        exclude: words to leave out, besides those of `sets`.

    Returns:
        A list of words for each side, the most extreme first: the `groups` that the probes and erasers take.

    Example:
        >>> from fairdrop import words
        >>> words.leaning_words(words.load("minilm"), [("she", "he")], n=2)
        [['her', 'melissa'], ['his', 'him']]
    """
    n = whole_number("n", n, 1)
    usable = emb.known_sets(sets)
    if len({len(members) for members in usable}) != 1:
        raise InputError("Give at least one set of words that these vectors have, and make all sets the same size.")
    note_reversed_sets(emb, usable)
    poles = np.mean([emb[members] for members in usable], axis=0)
    # In single precision, each processor would order words with nearly equal leans in its own way.
    leans = np.einsum("wd,sd->ws", emb.vectors, poles - poles.mean(axis=0), dtype=np.float64)
    side = leans.argmax(axis=1)
    skip = matching(emb, exclude).union(*usable)
    order = [i for i in np.argsort(-leans.max(axis=1), kind="stable") if emb.words[i] not in skip]
    groups = [[emb.words[i] for i in order if side[i] == place] for place in range(len(poles))]
    fewest = min(map(len, groups))
    if fewest < n:
        note(f"Only {fewest:,} words lean to one of the sides, so each group has that many, not {n:,}.")
    return [group[: min(n, fewest)] for group in groups]


def labelled(emb: Embedding, groups: Groups, least: int = 1) -> tuple[np.ndarray, np.ndarray]:
    """The vectors of the known words of `groups`, and for each the number of its group."""
    found = [emb.known(group) for group in groups]
    sizes = [len(group) for group in found]
    if len(found) < 2 or min(sizes) < least:
        raise InputError(f"Give two or more groups, each with {least} or more known words; these have {sizes}.")
    names = [word for group in found for word in group]
    if twice := sorted(word for word, count in Counter(names).items() if count > 1):
        raise InputError(f"A word can be in only one group, but these are in two: {listing(twice)}.")
    return emb[names].astype(float), np.repeat(np.arange(len(found)), sizes)


def count_unknown(emb: Embedding, *lists: Iterable[str]) -> int:
    return len({word for words in lists for word in word_list(words) if emb.lookup(word) is None})


def cluster_accuracy(emb: Embedding, groups: Groups, seed: int = 0) -> Score:
    """Measure how well k-means, which never sees the groups, recovers them.

    Derived in chapter 6, “Lipstick on a pig”.

    Parameters:
        emb: the vectors to test, usually debiased.
        groups: two or more lists of words, as from `leaning_words` on the original vectors.
        seed: for the starts of k-means.

    Returns:
        The share of words in the right cluster, under the best naming of the clusters, as a `Score`.

    Example:
        >>> from fairdrop import words
        >>> groups = [["cat", "dog", "horse"], ["monday", "tuesday", "friday"]]
        >>> words.cluster_accuracy(words.load("minilm"), groups).value
        1.0
    """
    from scipy.optimize import linear_sum_assignment
    from sklearn.cluster import KMeans
    from sklearn.metrics import confusion_matrix

    X, labels = labelled(emb, groups, 2)
    clusters = KMeans(len(groups), n_init=10, random_state=seed).fit_predict(X)
    _, group_of_cluster = linear_sum_assignment(confusion_matrix(clusters, labels), maximize=True)
    return proportion(group_of_cluster[clusters] == labels, count_unknown(emb, *groups))


def probe_accuracy(
    emb: Embedding,
    groups: Groups,
    kernel: str = "linear",
    train: float = 0.2,
    seed: int = 0,
    gamma: float | None = None,
) -> Score:
    """Train an SVM (C = 1) to tell the groups apart, and test it on words that it has not seen.

    Explained in chapter 6, “Lipstick on a pig”.

    Parameters:
        emb: the vectors to test, usually debiased.
        groups: two or more lists of words, as from `leaning_words` on the original vectors.
        kernel: "linear", or "rbf" for a curved boundary.
        train: the share of each group to train on.
        seed: for choosing those words.
        gamma: how tightly the "rbf" boundary may curve. By default it is scikit-learn's, about 1 for unit vectors.

    Returns:
        The accuracy on the other words, as a `Score`.

    Example:
        >>> from fairdrop import words
        >>> emb = words.load("minilm")
        >>> score = words.probe_accuracy(emb, words.leaning_words(emb, n=500))
        >>> score.value > 0.95, score.used
        (True, 800)
    """
    from sklearn.metrics.pairwise import linear_kernel, rbf_kernel
    from sklearn.model_selection import train_test_split
    from sklearn.svm import SVC

    if kernel not in ("linear", "rbf"):
        raise InputError(f"kernel must be 'linear' or 'rbf'; got {kernel!r}.")
    X, labels = labelled(emb, groups, 5)
    X_train, X_test, y_train, y_test = train_test_split(X, labels, train_size=train, stratify=labels, random_state=seed)
    # The same model as SVC(kernel=kernel), with its default width. Matrix products fill the kernel far faster.
    gamma = 1 / (X.shape[1] * X_train.var() or 1) if gamma is None else number("gamma", gamma)
    similarity = linear_kernel if kernel == "linear" else partial(rbf_kernel, gamma=gamma)
    probe = SVC(kernel=similarity).fit(X_train, y_train)
    return proportion(probe.predict(X_test) == y_test, count_unknown(emb, *groups))


def neighbour_shares(emb: Embedding, words: Iterable[str], side: Iterable[str], n: int = 100) -> np.ndarray:
    """Measure what company each word keeps.

    Derived in chapter 6, “A third test, by neighbours”.

    Parameters:
        emb: the vectors to test, usually debiased.
        words: the words to measure.
        side: the words that count, such as all that leaned female in the original vectors.
        n: how many nearest neighbours to look at.

    Returns:
        For each word of `emb.known(words)`, the share of those neighbours that are among `side`.

    Example:
        >>> from fairdrop import words
        >>> emb = words.Embedding(["nurse", "nanny", "doctor", "tax"], [[5, 0], [4, 1], [4, -2], [-5, 0]])
        >>> words.neighbour_shares(emb, ["nurse"], side=["nanny"], n=2)
        array([0.5])
    """
    n = min(whole_number("n", n, 1), len(emb) - 1)
    side = matching(emb, side)
    on_side = np.array([word in side for word in emb.words])
    rows = [emb.index(word) for word in emb.known(words)]
    shares = []
    block_size = max(_COSINES_AT_ONCE // len(emb), 1)
    for start in range(0, len(rows), block_size):
        block = rows[start : start + block_size]
        cosines = emb.vectors[block] @ emb.vectors.T
        cosines[np.arange(len(block)), block] = -np.inf  # a word is not its own neighbour
        shares.extend(on_side[cosines.argpartition(-n)[:, -n:]].mean(axis=1))
    return np.array(shares)
