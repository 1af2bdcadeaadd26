import numpy as np
from pytest import approx

from fairdrop import words


def test_the_novels_are_whole():
    sentences = words.austen_sentences()
    assert round(sum(map(len, sentences)), -3) == 729_000
    assert len(words.vocabulary(sentences)) == 3900
    assert any(" ".join(sentence).endswith("must be in want of a wife") for sentence in sentences)


def test_glove_recovers_log_counts_of_low_rank():
    factors = 0.6 * np.random.default_rng(0).standard_normal((30, 2))
    log_counts = 5 + factors @ factors.T
    model = words.train_glove(np.exp(log_counts), dimensions=4, epochs=300)
    fitted = model.word @ model.context.T + model.word_bias[:, None] + model.context_bias
    assert fitted == approx(log_counts, abs=0.15)
    assert model.losses[-1] < model.losses[0] / 1000
