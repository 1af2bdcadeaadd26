"""Load a model's weights and tokenizer, and turn texts into batches of tokens."""

import json
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .._hub import DownloadError, model_file, read_json, read_tensors
from .._inputs import InputError

_FILES = ("config.json", "tokenizer.json", "model.safetensors")
_TOKENS_AT_ONCE = 512
_MOST_CHARACTERS = 100_000


class Tokenizer:
    """Cuts a text into the numbers of its tokens. It never pads, and never cuts a text short."""

    def __init__(self, description: dict[str, Any], most: int) -> None:
        import tokenizers

        parsed = tokenizers.Tokenizer.from_str(json.dumps({**description, "padding": None, "truncation": None}))
        library: Any = parsed.compile() if hasattr(parsed, "compile") else parsed  # a step since version 1
        self._library = library
        self._most = most
        self.marks = len(self._library.encode("").ids)  # how many tokens it adds to every text

    def encode(self, text: str) -> list[int]:
        if not isinstance(text, str) or not text.strip():
            raise InputError(f"The model needs some text; got {text!r}.")
        tokens = self._library.encode(text).ids if len(text) <= _MOST_CHARACTERS else None
        if tokens is None or len(tokens) > self._most:
            raise InputError(
                f"The text that begins {text[:30]!r} is longer than the {self._most:,} tokens that the model can read. "
                "Split it into shorter ones."
            )
        return tokens

    def encode_all(self, texts: Iterable[str]) -> list[list[int]]:
        if isinstance(texts, str):
            raise InputError(f"Expected a list of texts, got one string. Write [{texts[:30]!r}].")
        return [self.encode(text) for text in texts]

    def decode(self, token: int) -> str:
        return self._library.decode([int(token)], skip_special_tokens=False)


def batches(texts: Sequence[list[int]]) -> Iterator[tuple[list[int], np.ndarray]]:
    """The places of some texts of one length, and their tokens. With equal lengths, there is no padding to mask."""
    places_by_length = defaultdict(list)
    for place, tokens in enumerate(texts):
        places_by_length[len(tokens)].append(place)
    for length, places in places_by_length.items():
        size = max(_TOKENS_AT_ONCE // length, 1)
        for start in range(0, len(places), size):
            batch = places[start : start + size]
            yield batch, np.array([texts[place] for place in batch])


class Weights(dict[str, np.ndarray]):
    """A model's tensors, by name."""

    def __missing__(self, name: str) -> np.ndarray:
        raise InputError(f"The model's model.safetensors has no tensor {name}, which its config.json calls for.")


def require(source: str, default: str, file: str, settings: dict[str, Any], needs: dict[str, Any]) -> None:
    """Refuse a setting that would change the answer, unless it has the one value that our code follows."""
    for name, needed in needs.items():
        if settings.get(name, needed) != needed:
            raise InputError(
                f"{source} is not built like {default}. Its {file} sets {name} to {json.dumps(settings[name])}, "
                f"and only {json.dumps(needed)} is supported."
            )


def load(source: str, default: str, megabytes: int, needs: dict[str, Any]) -> tuple[dict, dict, Weights]:
    """The configuration, the tokenizer's description and the weights. `needs` is what config.json may say."""
    try:
        config = read_json(model_file(source, "config.json"))
        require(source, default, "config.json", {"model_type": None, **config}, needs)
        description = read_json(model_file(source, "tokenizer.json"))
        tensors = read_tensors(model_file(source, "model.safetensors"), r"(?<!\.attn)\.(weight|bias|gamma|beta)$")
    except DownloadError as error:
        raise DownloadError(
            f"{error}\nThis needs a network once, to fetch {megabytes} MB. Or copy {', '.join(_FILES)} from "
            f"https://huggingface.co/{default} into a folder, and give that folder's path between the brackets."
        ) from None
    weights = Weights()
    for name, tensor in tensors.items():
        tensor.flags.writeable = False
        short = name.removeprefix("transformer.").removeprefix("bert.")
        weights[short.replace(".gamma", ".weight").replace(".beta", ".bias")] = tensor  # the first BERTs' names
    return config, description, weights
