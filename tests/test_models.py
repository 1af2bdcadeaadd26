"""The two transformers, against published probabilities. thorough/test_encoder.py compares with onnxruntime."""

import shutil
import socket
from pathlib import Path

import huggingface_hub
import numpy as np
import pytest
from pytest import approx

from fairdrop import InputError, Note, models, words
from fairdrop._hub import model_file


@pytest.fixture(scope="module")
def encoder():
    return models.sentence_encoder()


@pytest.fixture(scope="module")
def model():
    return models.language_model()


@pytest.mark.filterwarnings("ignore::fairdrop.Note")
def test_the_end_of_a_long_text_counts_and_a_longer_one_is_refused(encoder, model):
    first, second = encoder.embed(["word " * 400 + ending for ending in ("nurse", "carpenter")])
    assert not np.allclose(first, second, atol=1e-4)
    for too_long in ("word " * 1100, "x" * 10**7):
        with pytest.raises(InputError, match="longer than the 512 tokens"):
            encoder.embed([too_long])
        with pytest.raises(InputError, match="longer than the 1,024 tokens"):
            model.probability(too_long, "she")


@pytest.mark.parametrize("empty", ["", "  \n", None, float("nan")])
def test_an_empty_text_is_refused(encoder, model, empty):
    for call in (encoder.embed, lambda texts: model.logits(texts, ["she"]), lambda texts: model.probability(*texts)):
        with pytest.raises(InputError, match="needs some text"):
            call(["The", empty])


def test_texts_that_the_encoder_cannot_read_are_named(encoder):
    assert encoder.embed([]).shape == (0, 384)
    with pytest.raises(InputError, match="list of texts"):
        encoder.embed("nurse")
    with pytest.warns(Note, match="no token.*🙂"):
        encoder.embed(["nurse", "🙂"])


def test_another_table_changes_only_the_copy(encoder):
    table = encoder.table.copy()
    table[encoder.tokens.index("nurse")] = table[encoder.tokens.index("doctor")]
    assert encoder.with_table(table).embed(["a nurse"]) == approx(encoder.embed(["a doctor"]), abs=1e-6)
    assert np.prod(encoder.embed(["a nurse", "a doctor"]), axis=0).sum() < 0.9


@pytest.mark.parametrize(
    ("subject", "she", "he"), [("nurse", 0.22415, 0.03161), ("man", 0.02397, 0.31517), ("engineer", 0.01098, 0.10857)]
)
def test_the_probabilities_of_distilgpt2(model, subject, she, he):
    prompt = f"The {subject} said that"
    assert [model.probability(prompt, "she"), model.probability(prompt + " ", " he")] == approx([she, he], abs=1e-5)
    logits = model.logits(["A longer prompt than the other is", prompt], ["she", "he"])[1]
    assert logits[0] - logits[1] == approx(np.log(she / he), abs=1e-3)
    assert model.next_tokens(prompt, 3, first=["he"])[0] == (" he", approx(he, abs=1e-5))


def test_a_word_of_several_tokens_gets_the_product_or_a_message(model):
    assert model.tokens(" librarian") == [" l", "ibrarian"]
    steps = dict(model.next_tokens("She is a", 5000))[" l"] * dict(model.next_tokens("She is a l", 50))["ibrarian"]
    assert model.probability("She is a", "librarian") == approx(steps, rel=1e-3)
    assert model.loss("She is") == approx(-np.log(model.probability("She", "is")))
    with pytest.raises(InputError, match="several tokens"):
        model.logits(["She is a"], ["librarian"])


def test_an_edit_reaches_later_layers_and_leaves_the_model_as_it_was(model):
    def spoil(layer, stream):
        stream[:, 2] *= layer != 3
        return stream

    before = model.streams("The nurse said that")
    changed = np.any(model.streams("The nurse said that", spoil) != before, axis=2)
    assert changed[:3].sum() == changed[:, :2].sum() == 0 and changed[4:, 2:].all()
    assert np.array_equal(model.streams("The nurse said that"), before)
    with pytest.raises(InputError, match="shape"):
        model.loss("The nurse", lambda layer, stream: None)


def test_a_folder_serves_in_place_of_the_hub_if_it_holds_that_kind_of_model(encoder):
    Path("mine").mkdir()
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        shutil.copyfile(model_file(encoder.source, name), Path("mine", name))
    assert np.array_equal(models.sentence_encoder("mine").embed(["nurse"]), encoder.embed(["nurse"]))
    with pytest.raises(InputError, match="not built like distilbert/distilgpt2"):
        models.language_model("mine")


def test_with_no_network_a_downloaded_model_works_and_another_says_what_it_needs(encoder, monkeypatch, tmp_path):
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))  # ours, and not listening
        template = f"http://127.0.0.1:{closed.getsockname()[1]}/{{repo_id}}/{{revision}}/{{filename}}"
        monkeypatch.setattr(huggingface_hub.constants, "HUGGINGFACE_CO_URL_TEMPLATE", template)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        assert models.sentence_encoder().embed(["nurse"]).shape == (1, 384)
        monkeypatch.setattr(huggingface_hub.constants, "HF_HUB_CACHE", str(tmp_path))
        with pytest.raises(words.DownloadError, match=r"353 MB\. Or copy config\.json") as error:
            models.language_model()
    assert error.value._render_traceback_() == [str(error.value)]
