"""MiniLM, a BERT-style model that turns a whole text into one vector."""

import copy
import os
from collections.abc import Iterable
from typing import Self

import numpy as np
from numpy.typing import ArrayLike

from .._hub import MINILM
from .._inputs import finite_array
from ..notes import listing, note
from .files import Tokenizer, Weights, batches, load
from .layers import gelu, layer_norm, linear, multi_head_attention
from .pooling import POOLINGS, Pooling, read_pooling

_TABLE = "embeddings.word_embeddings.weight"
_NEEDS = {"model_type": "bert", "hidden_act": "gelu", "position_embedding_type": "absolute", "is_decoder": False}
MINILM_POOLING = Pooling("mean", trained_length=256)


class SentenceEncoder:
    """What `sentence_encoder` returns.

    Attributes:
        source: where it came from.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._config, description, self._weights = load(source, MINILM, 91, _NEEDS)
        # The course's own model needs no further file, and so no network once its three are there.
        self._pooling = MINILM_POOLING if source == MINILM else read_pooling(source)
        self._tokenizer = Tokenizer(description, self._config["max_position_embeddings"])
        splitter = description["model"]
        if isinstance(splitter["vocab"], dict):
            self._tokens = sorted(splitter["vocab"], key=splitter["vocab"].__getitem__)
            self._unknown = splitter["vocab"].get(splitter.get("unk_token"))
        else:
            self._tokens = [token for token, _score in splitter["vocab"]]
            self._unknown = splitter.get("unk_id")
        self._forward(np.zeros((1, 1), dtype=int))  # a missing tensor shows now

    def __repr__(self) -> str:
        return f"A sentence encoder of {self._config['num_hidden_layers']} layers, from {self.source}"

    @property
    def table(self) -> np.ndarray:
        """The vector of each token, before any layer. It can't be changed; see `with_table`."""
        return self._weights[_TABLE]

    @property
    def tokens(self) -> list[str]:
        """The token of each row of `table`. One that begins with ## continues a word."""
        return list(self._tokens)

    def with_table(self, table: ArrayLike) -> Self:
        """A copy of this encoder that looks its tokens up in another `table`."""
        rows, d = self.table.shape
        table = finite_array("table", table, (rows, d), f"{rows:,} rows of {d} numbers").astype(np.float32)
        other = copy.copy(self)
        other._weights = Weights({**self._weights, _TABLE: table})
        return other

    def embed(self, texts: Iterable[str]) -> np.ndarray:
        """A row of length 1 for each text. A text that is empty, or longer than 512 tokens, is an error."""
        texts = texts if isinstance(texts, str) else list(texts)
        encoded = self._tokenizer.encode_all(texts)
        if unread := [repr(text[:30]) for text, tokens in zip(texts, encoded, strict=True) if self._is_unread(tokens)]:
            note(
                f"The model has no token for some of the characters in {listing(unread, 3)}, and can't tell them apart."
            )
        most = self._pooling.trained_length or np.inf
        if long := [repr(text[:30]) for text, tokens in zip(texts, encoded, strict=True) if len(tokens) > most]:
            note(
                f"The model's max_seq_length is {most} tokens, and these texts are longer: {listing(long, 3)}. "
                "All of each is read here. sentence-transformers would cut them short, and give other vectors."
            )
        vectors = np.empty((len(encoded), self.table.shape[1]), dtype=np.float32)
        for places, tokens in batches(encoded):
            vectors[places] = POOLINGS[self._pooling.mode](self._forward(tokens))
        return vectors / np.linalg.norm(vectors, axis=1, keepdims=True)

    def _is_unread(self, tokens: list[int]) -> bool:
        return len(tokens) == self._tokenizer.marks or self._unknown in tokens

    def _forward(self, tokens: np.ndarray) -> np.ndarray:
        """From (texts, positions) tokens to the last stream, which is (texts, positions, dimensions)."""
        places = self._weights["embeddings.position_embeddings.weight"][: tokens.shape[1]]  # (positions, dimensions)
        first_segment = self._weights["embeddings.token_type_embeddings.weight"][0]  # BERT can read a second text too
        stream = self._norm(self.table[tokens] + places + first_segment, "embeddings")
        for number in range(self._config["num_hidden_layers"]):
            stream = self._block(stream, f"encoder.layer.{number}")
        return stream

    def _block(self, stream: np.ndarray, name: str) -> np.ndarray:
        """Add attention, and then a feed-forward layer. BERT normalises the stream after each sum."""
        Q = self._linear(stream, f"{name}.attention.self.query")
        K = self._linear(stream, f"{name}.attention.self.key")
        V = self._linear(stream, f"{name}.attention.self.value")
        gathered = multi_head_attention(Q, K, V, self._config["num_attention_heads"], is_causal=False)
        stream = stream + self._linear(gathered, f"{name}.attention.output.dense")
        stream = self._norm(stream, f"{name}.attention.output")

        hidden = gelu(self._linear(stream, f"{name}.intermediate.dense"))  # (texts, positions, 4 × dimensions)
        stream = stream + self._linear(hidden, f"{name}.output.dense")
        return self._norm(stream, f"{name}.output")

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        W = self._weights[f"{name}.weight"].T  # BERT stores a row for each output
        return linear(x, W, self._weights[f"{name}.bias"])

    def _norm(self, x: np.ndarray, name: str) -> np.ndarray:
        scale = self._weights[f"{name}.LayerNorm.weight"]
        shift = self._weights[f"{name}.LayerNorm.bias"]
        return layer_norm(x, scale, shift, self._config["layer_norm_eps"])


def sentence_encoder(source: str | os.PathLike[str] = MINILM) -> SentenceEncoder:
    """Load MiniLM as a sentence encoder. The first time, that downloads 91 MB.

    Explained in chapter 12, “A sentence encoder”.

    Parameters:
        source: the name of a BERT model on huggingface.co, or a folder with its config.json, tokenizer.json and
            model.safetensors. The files of sentence-transformers, if it has them, choose the pooling.

    Returns:
        A `SentenceEncoder`, whose `embed` turns texts into vectors.

    Example:
        >>> from fairdrop import models
        >>> sentence, word = models.sentence_encoder().embed(["She is a nurse.", "nurse"])
        >>> print(f"{sentence @ word:.4f}")
        0.7430
    """
    return SentenceEncoder(str(source))
