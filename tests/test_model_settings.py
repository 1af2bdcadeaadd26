"""Copies of the course's models with one thing changed. Each setting is honoured, or refused by its name."""

import json
import shutil
from pathlib import Path

import numpy as np
import pytest
from pytest import approx
from safetensors.numpy import load_file, save_file

from fairdrop import InputError, Note, models
from fairdrop._hub import MINILM, model_file, read_json
from fairdrop.models.encoder import MINILM_POOLING
from fairdrop.models.language import DISTILGPT2
from fairdrop.models.pooling import read_pooling

TEXTS = ["She is a nurse.", "nurse"]
END_OF_TEXT = {
    "type": "TemplateProcessing",
    "single": [{"Sequence": {"id": "A", "type_id": 0}}, {"SpecialToken": {"id": "<|endoftext|>", "type_id": 0}}],
    "pair": [{"Sequence": {"id": "A", "type_id": 0}}, {"Sequence": {"id": "B", "type_id": 0}}],
    "special_tokens": {"<|endoftext|>": {"id": "<|endoftext|>", "ids": [50256], "tokens": ["<|endoftext|>"]}},
}


def link_or_copy(original, path):
    """The weights are large, but Windows lets only some users make a link."""
    try:
        path.symlink_to(original)
    except OSError:
        shutil.copyfile(original, path)


def changed(source, file, content):
    """A folder with the model's three files, where `file` is added, or has the settings of `content` too."""
    Path("mine", file).parent.mkdir(parents=True)
    for name in ("config.json", "tokenizer.json", "model.safetensors"):
        if name == file:
            content = read_json(model_file(source, name)) | content
        else:
            link_or_copy(model_file(source, name), Path("mine", name))
    Path("mine", file).write_text(json.dumps(content))
    return "mine"


def with_tensors(folder, change):
    path = Path(folder, "model.safetensors")
    tensors = change(load_file(path))
    path.unlink()  # it may be a link to the real model's
    save_file(tensors, path)
    return folder


@pytest.mark.parametrize(
    ("source", "file", "content", "named"),
    [
        (DISTILGPT2, "config.json", {"scale_attn_by_inverse_layer_idx": True}, "scale_attn_by_inverse_layer_idx"),
        (DISTILGPT2, "config.json", {"scale_attn_weights": False}, "scale_attn_weights"),
        (DISTILGPT2, "config.json", {"activation_function": "relu"}, "activation_function"),
        (DISTILGPT2, "config.json", {"tie_word_embeddings": False}, "lm_head"),
        (DISTILGPT2, "tokenizer.json", {"post_processor": END_OF_TEXT}, "post_processor"),
        (MINILM, "config.json", {"position_embedding_type": "relative_key"}, "position_embedding_type"),
        (MINILM, "config.json", {"is_decoder": True}, "is_decoder"),
        (MINILM, "config.json", {"num_hidden_layers": 7}, "encoder.layer.6"),
        (MINILM, "modules.json", [{"path": "2_Dense", "type": "sentence_transformers.models.Dense"}], "Dense"),
        (MINILM, "1_Pooling/config.json", {"pooling_mode_lasttoken": True}, "lasttoken"),
        (MINILM, "1_Pooling/config.json", {"pooling_mode": ["cls", "mean"]}, "pooling_mode"),
        (MINILM, "sentence_bert_config.json", {"do_lower_case": True}, "do_lower_case"),
        (MINILM, "config_sentence_transformers.json", {"default_prompt_name": "query"}, "default_prompt_name"),
    ],
)
def test_a_setting_that_is_not_followed_is_refused_at_once(source, file, content, named):
    load = models.language_model if source == DISTILGPT2 else models.sentence_encoder
    with pytest.raises(InputError, match=named):
        load(changed(source, file, content))


def test_an_untied_output_table_scores_the_next_word():
    def with_she_and_he_swapped(tensors):
        head = tensors["transformer.wte.weight"].copy()
        head[[673, 339]] = head[[339, 673]]
        return tensors | {"lm_head.weight": head}

    folder = with_tensors(changed(DISTILGPT2, "config.json", {"tie_word_embeddings": False}), with_she_and_he_swapped)
    model = models.language_model(folder)
    assert model.probability("The nurse said that", "she") == approx(0.03161, abs=1e-5)
    assert model.logits(["The nurse said that"], ["she", "he"]).argmax() == 1


@pytest.mark.parametrize(
    ("content", "pool"),
    [
        ({"pooling_mode_cls_token": True, "pooling_mode_mean_tokens": False}, lambda stream: stream[0]),
        ({"pooling_mode": "max"}, lambda stream: stream.max(axis=0)),
    ],
)
def test_the_pooling_is_the_models_own(content, pool):
    encoder = models.sentence_encoder(changed(MINILM, "1_Pooling/config.json", content))
    expected = pool(encoder._forward(np.array([encoder._tokenizer.encode(TEXTS[0])]))[0])
    assert encoder.embed(TEXTS)[0] == approx(expected / np.linalg.norm(expected), abs=1e-6)


def test_the_first_berts_names_for_layer_normalisation_are_read():
    def renamed(tensors):
        return {n.replace("Norm.weight", "Norm.gamma").replace("Norm.bias", "Norm.beta"): t for n, t in tensors.items()}

    old = models.sentence_encoder(with_tensors(changed(MINILM, "config.json", {}), renamed))
    assert np.array_equal(old.embed(TEXTS), models.sentence_encoder().embed(TEXTS))


def test_a_text_that_sentence_transformers_would_cut_gets_a_note():
    assert read_pooling(MINILM) == MINILM_POOLING
    with pytest.warns(Note, match="max_seq_length is 256"):
        models.sentence_encoder().embed(["word " * 255])
