import numpy as np
import pytest
from pytest import approx
from sklearn.linear_model import LogisticRegression

from fairdrop import Note, plots, words
from fairdrop.words.probes import labelled


def three_groups(sizes=(150, 90, 60), d=12):
    rng = np.random.default_rng(0)
    labels = np.repeat(range(3), sizes)
    vectors = rng.standard_normal((len(labels), d)) * rng.uniform(0.5, 1.5, d) + rng.standard_normal((3, d))[labels]
    emb = words.Embedding(map(str, range(len(labels))), vectors)
    return emb, [[word for word in emb.words if labels[int(word)] == side] for side in range(3)]


@pytest.mark.parametrize("case", ["paper", "three groups", "fewer words than dimensions"])
def test_after_leace_the_class_means_coincide(case, paper, groups):
    emb, sides = three_groups() if case == "three groups" else (paper, groups)
    sides = [side[:60] for side in sides] if case.startswith("fewer") else sides
    X, labels = labelled(words.leace(emb, sides), sides)
    assert np.ptp([X[labels == side].mean(axis=0) for side in range(len(sides))], axis=0).max() < 1e-6
    assert np.abs(LogisticRegression(tol=1e-8).fit(X, labels).coef_).max() < 0.01
    assert np.mean(np.sum(X * labelled(emb, sides)[0], axis=1)) > 0.6  # and the words are still themselves


def test_leace_is_the_papers_formula_up_to_the_correction_for_length(paper, groups):
    X, labels = labelled(paper, groups)
    values, axes = np.linalg.eigh(np.cov(X, rowvar=False))
    W = (axes / np.sqrt(values)) @ axes.T
    column = W @ (X - X.mean(axis=0)).T @ labels[:, None]
    r = X - (X - X.mean(axis=0)) @ (np.linalg.inv(W) @ column @ np.linalg.pinv(column) @ W).T
    erased, _ = labelled(words.leace(paper, groups), groups)
    assert np.abs(erased - r / np.linalg.norm(r, axis=1)[:, None]).max() < 1e-3


def test_inlp_removes_one_direction_a_round_and_defeats_a_linear_probe(paper, groups):
    erased = words.inlp(paper, [group[0::2] for group in groups], rounds=8)
    assert np.linalg.matrix_rank(erased.vectors[:2000], tol=1e-3) == 292
    held_out = [group[1::2] for group in groups]
    assert words.probe_accuracy(erased, held_out).value < 0.65 < words.probe_accuracy(erased, held_out, "rbf").value


def test_bad_groups(toy):
    with pytest.raises(ValueError, match="in two: she"):
        words.leace(toy, [["she", "woman"], ["he", "she"]])
    with pytest.raises(ValueError, match="two or more groups"):
        words.inlp(toy, [["she"]])
    with pytest.raises(ValueError, match="same size"):
        words.leaning_words(toy, [("she", "he"), ("woman", "man", "tree")])
    with pytest.raises(ValueError, match="Too little"):
        words.leace(words.Embedding(["a", "b"], [[1, 0], [-1, 0]]), [["a"], ["b"]])


def test_scorecard(paper, hard, lists, groups):
    tests = list(words.weat_lists().values())
    career, held_out = (tests[5].A, tests[5].B, tests[6].A, tests[6].B), [group[:600] for group in groups]
    card = words.scorecard({"original": paper, "hard": hard}, lists.definitional, lists.professions, held_out, career)
    assert len(card.scores) == 7
    assert card.scores["direct bias"]["original"].value == approx(0.080507, abs=1e-6)
    assert card.scores["WEAT effect size"]["hard"].value == approx(0.684035, abs=1e-5)
    assert card.scores["linear probe"]["hard"].used == 720  # only words that the probe did not train on
    for row in card.scores.values():
        assert all(score.low <= score.value <= score.high and score.low < score.high for score in row.values())
        assert row["random direction"].value == approx(row["original"].value, abs=0.02)


def test_scorecard_on_three_groups_in_another_language():
    emb, sides = three_groups()
    with pytest.warns(Note, match="No score") as notes:
        card = words.scorecard({"mine": emb}, list(zip(*sides, strict=False))[:9], sides[0][9:], sides, k=2)
    assert len(notes) == 2 and card.unbiased["linear probe"] == 0.5
    assert card.scores["clustering"]["mine"].value > 0.8 and np.isnan(card.scores["word similarity"]["mine"].value)
    assert plots.scorecard(card, title="t").png()


def test_swapping_words_in_the_text_swaps_their_vectors():
    sentences = words.austen_sentences()[:4000]
    swapped = [[{"she": "he", "he": "she"}.get(word, word) for word in sentence] for sentence in sentences]
    vocab = words.vocabulary(sentences)
    others = [word for word in vocab if word not in ("she", "he")]
    leans = [
        e[others] @ (e["she"] - e["he"])
        for text in (sentences, swapped)
        for e in [words.count_embedding(text, vocab, 20)]
    ]
    assert np.corrcoef(leans)[0, 1] < -0.95
