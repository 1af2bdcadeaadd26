import os
import shutil
import warnings

import loopback
import numpy as np
import pytest
import wheels
from hypothesis import settings

from fairdrop import Note, robust, words
from fairdrop.words._loading import cache

PRIVILEGE_NOT_HELD = 1314  # Windows's error

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=60, database=None)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def paper():
    return words.load(wheels.paper_subset())


@pytest.fixture(scope="session")
def minilm():
    return words.load("minilm")


@pytest.fixture(scope="session")
def default_cache(tmp_path_factory, minilm):
    """A cache folder as it is after the default download, and after MiniLM's."""
    folder = tmp_path_factory.mktemp("cache")
    shutil.copy(cache.vectors_path("minilm"), folder)
    with loopback.serving(loopback.google_news_head()) as address, pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRDROP_GOOGLE_NEWS_URL", address)
        patch.setenv("FAIRDROP_CACHE", str(folder))
        patch.setenv("no_proxy", "127.0.0.1")
        words.load("google-news")
    return folder


@pytest.fixture(scope="session")
def default(default_cache):
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("FAIRDROP_CACHE", str(default_cache))
        return words.load("google-news")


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


@pytest.fixture
def link():
    """`link(path, target)` makes a symbolic link. Windows allows that only to some users."""

    def make(path, target):
        try:
            os.symlink(target, path)
        except OSError as error:
            if getattr(error, "winerror", None) != PRIVILEGE_NOT_HELD:
                raise
            pytest.skip("This user may not make symbolic links.")

    return make
