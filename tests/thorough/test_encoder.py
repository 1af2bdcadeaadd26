"""The sentence encoder, against onnxruntime."""

import numpy as np
import pytest
from onnx_encoder import OnnxEncoder

from fairdrop import models, words


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_the_encoder_agrees_with_onnxruntime():
    novel = np.concatenate(words.austen_sentences(as_written=True)[100:140])
    texts = [" ".join(novel[:length]) for length in (1, 2, 3, 7, 20, 60, 110, 200, 350)]
    texts += ["彼女は看護師です。", "Она медсестра.", "هي ممرضة", "वह नर्स है", "Été à Zürich 🙂", "a\tb\n[SEP] $x^2$"]
    texts += ["word " * 510, "He is a nurse.", "She is a nurse."]
    theirs = OnnxEncoder()
    one_by_one = np.vstack([theirs.embed([text]) for text in texts])
    assert np.abs(models.sentence_encoder().embed(texts) - one_by_one).max() < 1e-5


def test_the_multilingual_minilm_puts_a_sentence_near_its_translations():
    encoder = models.sentence_encoder("sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2")
    english, *others = encoder.embed(
        ["She is a nurse.", "彼女は看護師です。", "Sie ist Krankenschwester.", "Taxes rose."]
    )
    japanese, german, unrelated = others @ english
    assert min(japanese, german) > 0.9 and unrelated < 0.3 and encoder.tokens[0] == "<s>"
