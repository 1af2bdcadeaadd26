import numpy as np
import pytest
from pytest import approx

from fairdrop import Note, words

PAIRS = [("she", "he"), ("woman", "man"), ("Mary", "John")]
X_AXIS = words.Subspace([[1, 0, 0]], [1])


def test_subspace_points_to_the_first_words(toy):
    forward = words.bias_subspace(toy, PAIRS, k=2)
    backward = words.bias_subspace(toy, [pair[::-1] for pair in PAIRS], k=2)
    assert forward.basis == approx(-backward.basis)
    assert forward.basis @ forward.basis.T == approx(np.eye(2))
    assert sum(toy[a] - toy[b] for a, b in PAIRS) @ forward.basis[0] > 0


def test_impossible_subspaces(toy):
    with pytest.raises(ValueError, match=r"largest k .* is 3"):
        words.bias_subspace(toy, PAIRS, k=4)
    with pytest.raises(ValueError, match="No defining set"), pytest.warns(Note):
        words.bias_subspace(toy, [("she", "she")])
    with pytest.raises(ValueError, match="3 dimensions"):
        words.direct_bias(toy, ["nurse"], X_AXIS)


def test_equalize_by_hand():
    emb = words.Embedding(["a", "b"], [[0.6, 0.8, 0], [-0.28, 0, 0.96]])
    result = words.hard_debias(emb, X_AXIS, equalize=[("a", "b")])
    assert result.vectors == approx(np.array([[0.780769, 0.4, 0.48], [-0.780769, 0.4, 0.48]]), abs=1e-6)


@pytest.mark.filterwarnings("ignore:.*no room for all")
@pytest.mark.parametrize("k", [1, 2, 3])
def test_neutral_words_are_equally_near_every_member(toy, k):
    members = ("she", "he", "Mary")
    result = words.hard_debias(toy, words.bias_subspace(toy, PAIRS, k), keep=["tree"], equalize=[members])
    assert np.ptp(result["nurse", "Apple"] @ result[members].T, axis=1) == approx([0, 0], abs=1e-6)
    assert result["tree"] == approx(toy["tree"])


def test_degenerate_words_and_sets_are_named_not_nan():
    emb = words.Embedding(list("gabc"), [[1, 0, 0], [0.6, 0.8, 0], [0.6, 0, 0.8], [0, 1, 1]])
    with pytest.warns(Note) as notes:
        result = words.hard_debias(emb, X_AXIS, equalize=[("a", "b"), ("a", "c"), ("c", "b")])
    text = " ".join(str(note.message) for note in notes)
    assert "Did not equalize a/b" in text and "c is in an earlier set" in text and "subspace: 'g'" in text
    assert result["g"] == approx([1, 0, 0])
    with pytest.raises(ValueError, match="orthogonal"):
        words.indirect_bias(emb, "g", "c", X_AXIS)


def soft_case(seed, n, d, k, neutral):
    rng = np.random.default_rng(seed)
    emb = words.Embedding(map(str, range(n)), rng.standard_normal((n, d)) * rng.uniform(0.3, 2, d))
    sub = words.Subspace(np.linalg.qr(rng.standard_normal((d, k))).Q.T, np.ones(k))
    return emb, sub, words.SoftProblem(emb, sub, emb.words[:neutral])


@pytest.mark.parametrize(("seed", "k", "lam"), [(0, 1, 0.2), (1, 1, 500), (2, 2, 3), (3, 3, 10)])
def test_closed_form_equals_the_sdp_and_the_written_objective(seed, k, lam):
    emb, sub, problem = soft_case(seed, 60, 7, k, 45)
    X, W = problem.closed_form(lam), emb.vectors.astype(float)
    assert approx(problem.sdp(lam), abs=1e-5) == X
    written = np.sum((W @ X @ W.T - W @ W.T) ** 2) + lam * np.sum((W[:45] @ X @ sub.basis.T) ** 2)
    assert problem.objective(X, lam) == approx(written)
    assert words.soft_debias(emb, sub, emb.words[:45], lam).vectors == approx(problem.debias(lam).vectors)


@pytest.mark.parametrize(("n", "k", "neutral"), [(5, 1, 4), (9, 3, 2)], ids=["singular", "indefinite"])
def test_the_sdp_takes_over(n, k, neutral):
    _, _, problem = soft_case(0, n, 7, k, neutral)
    assert problem.closed_form(100) is None
    X = problem.solve(100)
    assert np.linalg.eigvalsh(X)[0] > -1e-6
    for seed in range(20):
        step = np.random.default_rng(seed).standard_normal((7, 7))
        assert problem.objective(X, 100) <= problem.objective(0.99 * X + 0.01 * step @ step.T / 7, 100) + 1e-6


def test_lambda_zero_changes_nothing_and_negative_is_refused():
    emb, _, problem = soft_case(0, 60, 7, 1, 45)
    assert problem.debias(0).vectors == approx(emb.vectors, abs=1e-6)
    with pytest.raises(ValueError, match="lam"):
        problem.debias(-1)
