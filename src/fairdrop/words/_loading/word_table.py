"""The word vectors inside a transformer: its input table, cut to whole words and centred.

Both steps matter. GPT-2's token "nurse" would be the middle of a word, and the word itself is "Ġnurse". And all rows
share one large mean, which makes nearly every word seem to lean the same way.
"""

import re
import unicodedata

import numpy as np

from ..._hub import model_file, read_json, read_tensors
from ..._inputs import InputError
from ...notes import note
from ..embedding import Embedding

_TABLE = r"(^|\.)(word_embeddings|wte|embed_tokens|embed_in|tok_embeddings|shared)\.weight$"
_SPACELESS_SCRIPTS = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")

# GPT's tokens spell bytes. A printable byte stands for itself, and the others take the letters from U+0100 on.
_PRINTABLE = [*range(33, 127), *range(161, 173), *range(174, 256)]
_UNPRINTABLE = sorted(set(range(256)) - set(_PRINTABLE))
_BYTE_OF_LETTER = dict(enumerate(_UNPRINTABLE, 256))


def _token_rows(model: str) -> dict[str, int]:
    path = model_file(model, "tokenizer.json", "vocab.txt", "vocab.json")
    if path.name == "vocab.txt":
        vocabulary = path.read_text("utf-8", errors="replace").split("\n")
    elif path.name == "vocab.json":
        return read_json(path)
    else:
        vocabulary = read_json(path).get("model", {}).get("vocab", {})
        if isinstance(vocabulary, dict):
            return vocabulary
        vocabulary = [token for token, _score in vocabulary]
    return {token: row for row, token in enumerate(vocabulary)}


def _as_text(token: str, mark: str) -> str:
    """What a token stands for, with a space in front if it begins a word."""
    if mark == "##":
        return token.removeprefix("##") if token.startswith("##") else f" {token}"
    if mark == "▁":
        return token.replace("▁", " ")
    return token.translate(_BYTE_OF_LETTER).encode("latin-1", errors="replace").decode(errors="replace")


def _word_rows(token_rows: dict[str, int], model: str) -> dict[str, int]:
    """The row of each token that is all letters and begins a word, in the order of the table."""
    counts = {mark: sum(token.startswith(mark) for token in token_rows) for mark in ("##", "Ġ", "▁")}
    mark = max(counts, key=counts.__getitem__)
    if counts[mark] <= len(token_rows) / 100:
        raise InputError(f"The tokens of {model} don't show where words begin, by ##, Ġ or ▁, so it has no word table.")
    rows: dict[str, int] = {}
    for token, row in sorted(token_rows.items(), key=lambda item: item[1]):
        text = _as_text(token, mark)
        word = text.removeprefix(" ")
        if not word[:1].isalpha() or any(unicodedata.category(letter)[0] not in "LM" for letter in word):
            continue
        # Japanese, Chinese and Thai put no space before a word, so there any token may be one.
        is_spaceless = all(unicodedata.name(letter, "").startswith(_SPACELESS_SCRIPTS) for letter in word)
        if text != word or is_spaceless:
            rows.setdefault(word, row)
    return rows


def _input_table(model: str) -> np.ndarray:
    path = model_file(model, "model.safetensors", "model.safetensors.index.json")
    if path.suffix == ".json":  # the weights are in shards, and only the one with the table is fetched
        shards = [shard for name, shard in read_json(path).get("weight_map", {}).items() if re.search(_TABLE, name)]
        tables = read_tensors(model_file(model, shards[0]), _TABLE) if shards else {}
    else:
        tables = read_tensors(path, _TABLE)
    if not tables:
        raise InputError(f"{model} has no table of tokens as BERT, GPT and Llama do. Is it a model of text?")
    return next(iter(tables.values()))


def word_table(model: str, limit: int | None = None) -> Embedding:
    """The first `limit` words of a model on the hub or in a folder."""
    token_rows = _token_rows(model)
    rows = _word_rows(token_rows, model)  # before the large download, in case the model is unsuitable
    table = _input_table(model)
    if len(rows) < 2 or table.ndim != 2 or max(rows.values()) >= len(table):
        raise InputError(f"The tokenizer of {model} doesn't fit its table, whose shape is {table.shape}.")
    vectors = table[list(rows.values())]
    vectors -= vectors.mean(axis=0, dtype=np.float64)
    note(
        f"Of {len(token_rows):,} tokens in the input table of {model}, kept the {len(rows):,} that are all letters and "
        "can begin a word, and subtracted their mean. A word of several tokens is missing, and context plays no part."
    )
    return Embedding(list(rows)[:limit], vectors[:limit], f"hf:{model}")
