"""How a text's tokens become one vector. sentence-transformers keeps that in files beside the model."""

from typing import Any, NamedTuple

import numpy as np

from .._hub import MINILM, optional_file, read_json
from .._inputs import InputError
from .files import require

# From (texts, positions, dimensions) to (texts, dimensions).
POOLINGS = {
    "mean": lambda stream: np.mean(stream, axis=1),
    "max": lambda stream: np.max(stream, axis=1),
    "cls": lambda stream: stream[:, 0],
}


class Pooling(NamedTuple):
    mode: str = "mean"  # a key of POOLINGS
    trained_length: int | None = None  # sentence-transformers cuts a text short after this many tokens


def _settings(source: str, name: str, kind: type = dict) -> Any:
    path = optional_file(source, name)
    return read_json(path, kind) if path else kind()


def read_pooling(source: str) -> Pooling:
    """A model without these files takes the mean, as it does in sentence-transformers."""
    folder = "1_Pooling"
    for module in _settings(source, "modules.json", list):
        kind = module["type"].rpartition(".")[2]
        if kind not in ("Transformer", "Pooling", "Normalize"):
            raise InputError(f"{source} is not built like {MINILM}. Its modules.json adds a {kind} module.")
        folder = module["path"] if kind == "Pooling" else folder

    pooling = _settings(source, f"{folder}/config.json")
    # An older file has a switch for each mode, such as "pooling_mode_cls_token".
    switched_on = [name.split("_")[2] for name, is_on in pooling.items() if name.startswith("pooling_mode_") and is_on]
    mode = "+".join(np.atleast_1d(pooling.get("pooling_mode") or switched_on or "mean"))
    if mode not in POOLINGS:
        raise InputError(f"The pooling_mode of {source} is {mode}, and only {', '.join(POOLINGS)} are supported.")

    file = "config_sentence_transformers.json"
    require(source, MINILM, file, _settings(source, file), {"default_prompt_name": None, "truncate_dim": None})
    reading = _settings(source, "sentence_bert_config.json")
    require(source, MINILM, "sentence_bert_config.json", reading, {"do_lower_case": False})
    return Pooling(mode, reading.get("max_seq_length"))
