import warnings

import numpy as np
import pytest
import wheels
from hypothesis import settings

from fairdrop import Note, robust, words

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def paper():
    return words.load(wheels.paper_subset())


@pytest.fixture(scope="session")
def minilm():
    return words.load("minilm")


@pytest.fixture(scope="session")
def lists():
    return words.gender_lists()


@pytest.fixture(scope="session")
def sub(paper, lists):
    return words.bias_subspace(paper, lists.definitional)


@pytest.fixture(scope="session")
def hard(paper, sub, lists):
    with warnings.catch_warnings(action="ignore", category=Note):
        return words.hard_debias(paper, sub, keep=lists.specific, equalize=lists.equalize)


@pytest.fixture(scope="session")
def gendered(paper, lists):
    return lists.gendered(paper.words)


@pytest.fixture(scope="session")
def groups(paper, gendered):
    return words.leaning_words(paper, n=2500, exclude=gendered)


@pytest.fixture(scope="session")
def hundred_digits():
    X, y = robust.digit_pair(4, 9)
    return X[:100], y[:100]


@pytest.fixture
def toy():
    names = ["she", "he", "woman", "man", "nurse", "registered_nurse", "Mary", "John", "Apple", "APPLE", "tree"]
    return words.Embedding(names, np.random.default_rng(0).standard_normal((len(names), 6)))
