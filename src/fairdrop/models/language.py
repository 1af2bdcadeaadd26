"""distilgpt2, a GPT-style model that gives the probability of the next token."""

import os
from collections.abc import Callable, Iterable, Iterator, Sequence

import numpy as np
from scipy.special import log_softmax

from .._inputs import InputError, whole_number
from .files import Tokenizer, batches, load
from .layers import layer_norm, linear, multi_head_attention, tanh_gelu

DISTILGPT2 = "distilbert/distilgpt2"
_NEEDS = {
    "model_type": "gpt2",
    "activation_function": "gelu_new",
    "scale_attn_weights": True,
    "scale_attn_by_inverse_layer_idx": False,
}

Edit = Callable[[int, np.ndarray], np.ndarray]


class LanguageModel:
    """What `language_model` returns.

    Most methods take an `edit`: a function of (layer, stream) that returns the stream to go on with. The stream has
    the shape (texts, positions, dimensions). Layer 0 holds the embeddings, and layer n is what block n leaves.

    Attributes:
        source: where it came from.
    """

    def __init__(self, source: str) -> None:
        self.source = source
        self._config, description, self._weights = load(source, DISTILGPT2, 353, _NEEDS)
        self._tokenizer = Tokenizer(description, self._config["n_positions"])
        if self._tokenizer.marks:
            raise InputError(
                f"{source} is not built like {DISTILGPT2}. The post_processor of its tokenizer.json adds a token to "
                "every text. Set that to null."
            )
        is_tied = self._config.get("tie_word_embeddings", True)  # then the input table scores the output too
        self._output_table = self._weights["wte.weight" if is_tied else "lm_head.weight"]
        self._output(np.zeros((1, 1), dtype=int), None)  # a missing tensor shows now

    def __repr__(self) -> str:
        return f"A language model of {self.blocks} blocks, from {self.source}"

    @property
    def blocks(self) -> int:
        """How many there are. The layers run from 0 to this."""
        return self._config["n_layer"]

    def tokens(self, text: str) -> list[str]:
        """The pieces in which the model reads `text`. A space belongs to the word after it."""
        return [self._tokenizer.decode(token) for token in self._tokenizer.encode(text)]

    def streams(self, text: str, edit: Edit | None = None) -> np.ndarray:
        """The stream of one text at every layer, as (layers, positions, dimensions)."""
        return np.concatenate(list(self._forward(np.array([self._tokenizer.encode(text)]), edit)))

    def logits(self, prompts: Iterable[str], words: Sequence[str], edit: Edit | None = None) -> np.ndarray:
        """The score of each of `words` as the next word, with a row for each prompt. Each must be one token."""
        rows = self._output_table[[self._only_token(word) for word in words]]
        encoded = self._tokenizer.encode_all(prompts if isinstance(prompts, str) else map(_trimmed, prompts))
        scores = np.empty((len(encoded), len(rows)))
        for places, tokens in batches(encoded):
            scores[places] = self._output(tokens, edit)[:, -1] @ rows.T
        return scores

    def probability(self, prompt: str, word: str, edit: Edit | None = None) -> float:
        """The probability that a space and `word` come next. For several tokens, it is the product of theirs."""
        self._tokenizer.encode(word)  # an empty one is an error
        start = len(self._tokenizer.encode(_trimmed(prompt)))
        tokens = self._tokenizer.encode(f"{_trimmed(prompt)} {word.strip()}")
        return float(np.exp(self._log_probabilities(tokens, start, edit).sum()))

    def next_tokens(
        self, prompt: str, n: int = 10, edit: Edit | None = None, first: Sequence[str] = ()
    ) -> list[tuple[str, float]]:
        """`n` next tokens, as (token, probability): the words `first`, and then the likeliest others."""
        tokens = np.array([self._tokenizer.encode(_trimmed(prompt))])
        chances = np.exp(self._over_the_vocabulary(self._output(tokens, edit)[0, -1]))
        best = np.argsort(-chances, kind="stable")[: whole_number("n", n, 1)]
        shown = list(dict.fromkeys([*map(self._only_token, first), *best]))[:n]
        return [(self._tokenizer.decode(token), float(chances[token])) for token in shown]

    def loss(self, text: str, edit: Edit | None = None) -> float:
        """The cross-entropy: the mean of -log(probability) over the tokens of `text`, after the first."""
        tokens = self._tokenizer.encode(text)
        if len(tokens) < 2:
            raise InputError(f"{text!r} is a single token, so there is nothing to predict.")
        return float(-self._log_probabilities(tokens, 1, edit).mean())

    def _only_token(self, word: str) -> int:
        tokens = self._tokenizer.encode(f" {word.strip()}")
        if len(tokens) > 1:
            pieces = self.tokens(f" {word.strip()}")
            raise InputError(f"{word!r} is several tokens, {pieces}, so it has no one logit. Use `probability`.")
        return tokens[0]

    def _log_probabilities(self, tokens: list[int], start: int, edit: Edit | None) -> np.ndarray:
        """Of each token from `start` on, given those before it."""
        outputs = self._output(np.array([tokens[:-1]]), edit)[0, start - 1 :]
        return self._over_the_vocabulary(outputs)[np.arange(len(outputs)), tokens[start:]]

    def _over_the_vocabulary(self, outputs: np.ndarray) -> np.ndarray:
        return log_softmax(outputs @ self._output_table.T, axis=-1)

    def _output(self, tokens: np.ndarray, edit: Edit | None) -> np.ndarray:
        *_, last = self._forward(tokens, edit)
        return self._norm(last, "ln_f")

    def _forward(self, tokens: np.ndarray, edit: Edit | None) -> Iterator[np.ndarray]:
        """From (texts, positions) tokens to the stream at each layer, which is (texts, positions, dimensions)."""
        looked_up = self._weights["wte.weight"][tokens]  # (texts, positions, dimensions)
        places = self._weights["wpe.weight"][: tokens.shape[1]]  # (positions, dimensions)
        stream = looked_up + places
        for layer in range(self.blocks + 1):
            if layer > 0:
                stream = self._block(stream, f"h.{layer - 1}")
            if edit is not None:
                stream = _checked(edit(layer, stream), stream.shape)
            yield stream

    def _block(self, stream: np.ndarray, name: str) -> np.ndarray:
        """Add attention, and then a feed-forward layer. Each reads a normalised copy of the stream."""
        x = self._norm(stream, f"{name}.ln_1")
        Q, K, V = np.split(self._linear(x, f"{name}.attn.c_attn"), 3, axis=-1)  # each has the stream's shape
        gathered = multi_head_attention(Q, K, V, self._config["n_head"], is_causal=True)
        stream = stream + self._linear(gathered, f"{name}.attn.c_proj")

        x = self._norm(stream, f"{name}.ln_2")
        hidden = tanh_gelu(self._linear(x, f"{name}.mlp.c_fc"))  # (texts, positions, 4 × dimensions)
        return stream + self._linear(hidden, f"{name}.mlp.c_proj")

    def _linear(self, x: np.ndarray, name: str) -> np.ndarray:
        return linear(x, self._weights[f"{name}.weight"], self._weights[f"{name}.bias"])

    def _norm(self, x: np.ndarray, name: str) -> np.ndarray:
        scale = self._weights[f"{name}.weight"]
        shift = self._weights[f"{name}.bias"]
        return layer_norm(x, scale, shift, self._config["layer_norm_epsilon"])


def _trimmed(prompt: str) -> str:
    """The space before the next word is part of that word's token, so a prompt must not end in one."""
    return prompt.rstrip(" ") if isinstance(prompt, str) else prompt


def _checked(edited: np.ndarray, shape: tuple[int, ...]) -> np.ndarray:
    if np.shape(edited) != shape:
        raise InputError(f"An edit must return a stream of the shape that it got, {shape}; got {np.shape(edited)}.")
    return np.asarray(edited, dtype=np.float32)


def language_model(source: str | os.PathLike[str] = DISTILGPT2) -> LanguageModel:
    """Load distilgpt2. The first time, that downloads 353 MB.

    Explained in chapter 13, “Inside: the residual stream”.

    Parameters:
        source: the name of a GPT-2 model on huggingface.co, or a folder with its config.json, tokenizer.json and
            model.safetensors.

    Returns:
        A `LanguageModel`. It reads up to 1,024 tokens; a longer or empty text is an error.

    Example:
        >>> from fairdrop import models
        >>> print(f"{models.language_model().probability('The nurse said that', 'she'):.3f}")
        0.224
    """
    return LanguageModel(str(source))
