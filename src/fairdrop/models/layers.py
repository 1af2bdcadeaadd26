"""The parts of a transformer. A stream has the shape (texts, positions, dimensions)."""

import numpy as np

Weights = dict[str, np.ndarray]

# GELU is x Φ(x), where Φ is the normal distribution function. That is ½ x (1 + tanh(x p(x²))) for some polynomial p.
GPT_GELU = (0.044715 * (2 / np.pi) ** 0.5, (2 / np.pi) ** 0.5)  # the rough p that GPT-2 was trained with
# Our own fit, which is within 1e-7 of the true GELU, and several times faster than SciPy's Φ.
EXACT_GELU = (1.86961159e-9, -1.36358568e-7, 4.01759025e-6, -5.56104813e-5, -3.17985988e-5, 0.0363322317, 0.797885209)


def gelu(x: np.ndarray, polynomial: tuple[float, ...]) -> np.ndarray:
    """A smooth max(x, 0). It overwrites `x`, in blocks that fit the processor's cache."""
    for block in np.array_split(x.reshape(-1), 1 + x.size // 50_000):
        squares = np.minimum(block * block, 49)  # beyond ±7, the tanh is ±1
        gate = np.full_like(block, polynomial[0])
        for coefficient in polynomial[1:]:
            gate *= squares
            gate += coefficient
        gate *= block
        block *= 0.5 + 0.5 * np.tanh(gate)
    return x


def affine(x: np.ndarray, matrix: np.ndarray, bias: np.ndarray) -> np.ndarray:
    """x @ matrix + bias at every position, as one product."""
    rows = x.reshape(-1, x.shape[-1]) @ matrix
    rows += bias
    return rows.reshape(*x.shape[:-1], -1)


def layer_norm(x: np.ndarray, weights: Weights, name: str, epsilon: float) -> np.ndarray:
    """Give each position's vector a mean of 0 and a variance of 1, and then a learned scale and shift."""
    normed = x - x.mean(axis=-1, keepdims=True)
    variance = np.vecdot(normed, normed)[..., None] / x.shape[-1]
    normed /= np.sqrt(variance + epsilon)
    normed *= weights[f"{name}.weight"]
    normed += weights[f"{name}.bias"]
    return normed


def attend(queries: np.ndarray, keys: np.ndarray, values: np.ndarray, heads: int, is_causal: bool) -> np.ndarray:
    """Each position takes a weighted mean of the values, in each head's share of the dimensions."""
    texts, positions, _ = queries.shape
    Q, K, V = (x.reshape(texts, positions, heads, -1).swapaxes(1, 2) for x in (queries, keys, values))
    scores = K @ (Q / Q.shape[-1] ** 0.5).swapaxes(2, 3)  # a column for each query, since NumPy sums those faster
    if is_causal:
        scores[..., np.tri(positions, k=-1, dtype=bool)] = -np.inf  # no query sees a later key
    scores -= scores.max(axis=2, keepdims=True)  # the softmax is the same, and can't overflow
    shares = np.exp(scores, out=scores)
    outputs = shares.swapaxes(2, 3) @ V / shares.sum(axis=2)[..., None]
    return outputs.swapaxes(1, 2).reshape(queries.shape)
