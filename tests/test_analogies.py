import itertools
import tracemalloc

import numpy as np
import pytest
from pytest import approx

from fairdrop import Note, words
from fairdrop.words import analogies


def random_embedding(seed, n=90, d=5):
    return words.Embedding([f"w{i}" for i in range(n)], np.random.default_rng(seed).standard_normal((n, d)))


def brute_force(emb, n, delta):
    axis, scored, picked = emb["w0"] - emb["w1"], [], []
    for x, y in itertools.permutations(emb.words, 2):
        if (distance := np.linalg.norm(offset := emb[x] - emb[y])) <= delta:
            scored.append((axis @ offset / np.linalg.norm(axis) / distance, x, y))
    for score, x, y in sorted(scored, reverse=True):
        if score > 0 and all(x != a and y != b for a, b, _ in picked):
            picked.append((x, y, score))
    return picked[:n]


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize("batch", [100, 2_000_000])
def test_generator_equals_brute_force(monkeypatch, seed, batch):
    monkeypatch.setattr(analogies, "_BLOCK_ROWS", 16)
    monkeypatch.setattr(analogies, "_PAIRS_AT_ONCE", batch)
    emb = random_embedding(seed)
    for n, delta in [(10, 1.0), (200, 0.6), (8, 2.0), (8, 0.01)]:  # smaller and larger than the remembered search
        found, expected = words.generate_analogies(emb, ("w0", "w1"), n, delta), brute_force(emb, n, delta)
        assert [pair[:2] for pair in found] == [pair[:2] for pair in expected]
        assert [pair[2] for pair in found] == approx([pair[2] for pair in expected], abs=1e-4)


def test_memory_stays_far_below_the_gram_matrix(paper):
    fresh = words.Embedding(paper.words, paper.vectors)
    tracemalloc.start()
    words.generate_analogies(fresh)
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    assert peak < 300e6


def test_a_large_vocabulary_is_cut_with_a_note(monkeypatch):
    monkeypatch.setattr(analogies, "MAX_ANALOGY_WORDS", 20)
    with pytest.warns(Note, match="first 20 of 90"):
        found = words.generate_analogies(random_embedding(0), ("w0", "w80"))
    assert found and all(int(word[1:]) < 20 for pair in found for word in pair[:2])


@pytest.mark.parametrize(
    ("options", "name"), [({"seed": ("he", "he")}, "seed"), ({"delta": 0}, "delta"), ({"n": 0}, "n must")]
)
def test_bad_arguments(toy, options, name):
    with pytest.raises(ValueError, match=name):
        words.generate_analogies(toy, **options)


@pytest.mark.parametrize("exclude", [True, False])
def test_accuracy_counts_what_analogy_answers(exclude):
    emb = random_embedding(1)
    asked = [emb.words[i : i + 3] for i in range(40)]
    questions = [(*abc, words.analogy(emb, *abc, 2, exclude)[i % 4 == 0][0]) for i, abc in enumerate(asked)]
    score = words.analogy_accuracy(emb, [*questions, ("w0", "w1", "w2", "absent")], exclude)
    assert (score.value, score.used, score.skipped) == (0.75, 40, 1)
