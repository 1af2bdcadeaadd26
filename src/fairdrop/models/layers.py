"""The parts of a transformer, which chapter 13 explains. A stream has the shape (texts, positions, dimensions)."""

import numpy as np
from scipy.special import ndtr, softmax


def linear(x: np.ndarray, W: np.ndarray, b: np.ndarray) -> np.ndarray:
    """x W + b at every position: (texts, positions, inputs) becomes (texts, positions, outputs)."""
    texts, positions, inputs = x.shape
    rows = x.reshape(texts * positions, inputs)  # one large product is far faster than a small one for each text
    return (rows @ W + b).reshape(texts, positions, -1)


def gelu(x: np.ndarray) -> np.ndarray:
    """A smooth max(x, 0): x Φ(x), where Φ is the normal distribution function."""
    return x * ndtr(x)


def tanh_gelu(x: np.ndarray) -> np.ndarray:
    """The approximation to `gelu` that GPT-2 was trained with."""
    return 0.5 * x * (1 + np.tanh((2 / np.pi) ** 0.5 * (x + 0.044715 * x * x * x)))


def layer_norm(x: np.ndarray, scale: np.ndarray, shift: np.ndarray, epsilon: float) -> np.ndarray:
    """Give each position's vector a mean of 0 and a variance of 1, and then a learned scale and shift."""
    mean = x.mean(axis=-1, keepdims=True)
    variance = x.var(axis=-1, keepdims=True)
    return scale * (x - mean) / np.sqrt(variance + epsilon) + shift


def attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray, is_causal: bool) -> np.ndarray:
    """softmax(Q Kᵀ / √d) V. Q, K, V and the result are all (texts, heads, positions, d)."""
    *_, positions, d = Q.shape
    scores = Q @ K.mT / d**0.5  # (texts, heads, positions, positions), with a row for each query
    if is_causal:
        scores = np.where(np.tri(positions), scores, -np.inf)  # the causal mask: no query sees a later key
    return softmax(scores, axis=-1) @ V


def multi_head_attention(Q: np.ndarray, K: np.ndarray, V: np.ndarray, heads: int, is_causal: bool) -> np.ndarray:
    """Each head attends with its own share of the dimensions. Q, K, V and the result have the stream's shape."""
    texts, positions, dimensions = Q.shape

    def split(x: np.ndarray) -> np.ndarray:
        return x.reshape(texts, positions, heads, dimensions // heads).swapaxes(1, 2)

    outputs = attention(split(Q), split(K), split(V), is_causal)  # (texts, heads, positions, d)
    return outputs.swapaxes(1, 2).reshape(texts, positions, dimensions)
