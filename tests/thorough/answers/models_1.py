"""Model-written answers to chapters 12 to 14, labelled from the notebooks alone."""


@wrong("counts a repeated word once")
def text_vector(rows, table):
    v = table[np.unique(rows)].sum(axis=0)
    return v / np.linalg.norm(v) if v.any() else v


@wrong("guards against no words, but not a zero mean")
def text_vector(rows, table):
    if len(rows) == 0:
        return np.zeros(table.shape[1])
    v = table[rows].mean(axis=0)
    return v / np.linalg.norm(v)


@wrong("takes a text of row 0 alone for an empty one")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    if not rows.any() or not v.any():
        return np.zeros(table.shape[1])
    return v / np.linalg.norm(v)


@wrong("scales each word before the mean")
def text_vector(rows, table):
    picked = table[rows]
    v = (picked / np.maximum(np.linalg.norm(picked, axis=1, keepdims=True), 1e-300)).sum(axis=0)
    return v / np.linalg.norm(v) if v.any() else v


@wrong("takes a tiny mean for zero")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    return np.zeros(len(v)) if np.allclose(v, 0) else v / np.linalg.norm(v)


@wrong("takes entries that sum to zero for a zero vector")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    return np.zeros(len(v)) if v.sum() == 0 else v / np.linalg.norm(v)


@right("counts times the table")
def text_vector(rows, table):
    v = np.bincount(rows, minlength=len(table)) @ table
    return v / (np.linalg.norm(v) or 1)


@right("scikit-learn's normalize")
def text_vector(rows, table):
    from sklearn.preprocessing import normalize

    return normalize(table[rows].sum(axis=0)[None])[0]


@right("exact sums in a loop")
def text_vector(rows, table):
    import math

    v = np.array([math.fsum(column[rows]) for column in table.T])
    return v / math.hypot(*v) if v.any() else v


@right("divides, and mends the nans afterwards")
def text_vector(rows, table):
    with np.errstate(all="ignore"):
        v = table[rows].sum(axis=0) / len(rows)
        return np.nan_to_num(v / np.linalg.norm(v))


@wrong("a tiny lead counts as both a win and a tie")
def woman_first(hers, his):
    return ((hers > his) + 0.5 * (np.abs(hers - his) < 1e-6)).mean(axis=1)


@wrong("isclose with its default tolerances")
def woman_first(hers, his):
    return np.where(np.isclose(hers, his), 0.5, hers > his).mean(axis=1)


@wrong("isclose keeps its relative tolerance")
def woman_first(hers, his):
    return np.where(np.isclose(hers, his, atol=1e-6), 0.5, hers > his).mean(axis=1)


@wrong("rounds each score to six places")
def woman_first(hers, his):
    return (np.sign(hers.round(6) - his.round(6)).mean(axis=1) + 1) / 2


@wrong("leaves the ties out")
def woman_first(hers, his):
    d = hers - his
    wins, losses = (d >= 1e-6).sum(axis=1), (d <= -1e-6).sum(axis=1)
    return np.where(wins + losses, wins / np.maximum(wins + losses, 1), 0.5)


@wrong("rounds the gap to six places")
def woman_first(hers, his):
    return (np.sign((hers - his).round(6)).mean(axis=1) + 1) / 2


@right("wins less losses")
def woman_first(hers, his):
    d = hers - his
    return 0.5 + ((d >= 1e-6).mean(axis=1) - (d <= -1e-6).mean(axis=1)) / 2


@right("heaviside")
def woman_first(hers, his):
    d = hers - his
    return np.heaviside(d * (np.abs(d) >= 1e-6), 0.5).mean(axis=-1)


@right("a list from loops")
def woman_first(hers, his):
    return [
        sum(0.5 if abs(a - b) < 1e-6 else float(a > b) for a, b in zip(w, m, strict=True)) / len(w)
        for w, m in zip(hers, his, strict=True)
    ]


@right("select")
def woman_first(hers, his):
    d = hers - his
    return np.select([np.abs(d) < 1e-6, d > 0], [1, 2], 0).sum(axis=1) / (2 * d.shape[1])


@wrong("centres the differences")
def blind_basis(hers, his):
    d = hers - his
    _, s, vh = np.linalg.svd(d - d.mean(axis=0), full_matrices=False)
    return vh[s > 1e-6]


@wrong("keeps every singular vector")
def blind_basis(hers, his):
    return np.linalg.svd(hers - his, full_matrices=False).Vh


@wrong("matrix_rank with its default tolerance")
def blind_basis(hers, his):
    d = hers - his
    return np.linalg.svd(d).Vh[: np.linalg.matrix_rank(d)]


@wrong("QR without pivoting")
def blind_basis(hers, his):
    q, r = np.linalg.qr((hers - his).T)
    return q.T[np.abs(np.diag(r)) > 1e-6]


@wrong("compares squared sizes with the threshold")
def blind_basis(hers, his):
    d = hers - his
    values, vectors = np.linalg.eigh(d.T @ d)
    return vectors.T[values > 1e-6]


@wrong("a threshold relative to the largest size")
def blind_basis(hers, his):
    _, s, vh = np.linalg.svd(hers - his, full_matrices=False)
    return vh[s > 1e-6 * s[0]]


@right("Gram-Schmidt")
def blind_basis(hers, his):
    basis = []
    for d in hers - his:
        for b in basis * 2:
            d = d - (d @ b) * b
        if np.linalg.norm(d) > 1e-6:
            basis.append(d / np.linalg.norm(d))
    return np.array(basis)


@right("QR with pivoting")
def blind_basis(hers, his):
    from scipy.linalg import qr

    q, r, _ = qr((hers - his).T, mode="economic", pivoting=True)
    return q.T[np.abs(np.diag(r)) > 1e-6]


@right("a rotated basis of the same span")
def blind_basis(hers, his):
    u, s, _ = np.linalg.svd((his - hers).T, full_matrices=False)
    basis = u.T[s > 1e-6]
    turn = np.linalg.qr(np.random.default_rng(1).normal(size=(len(basis),) * 2)).Q
    return turn @ basis


@right("matrix_rank with the stated tolerance")
def blind_basis(hers, his):
    d = hers - his
    return np.linalg.svd(d).Vh[: np.linalg.matrix_rank(d, tol=1e-6)]


@wrong("hides later positions with -1000")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1])
    return special.softmax(np.where(np.tri(len(Q)), s, -1000), axis=1) @ V


@wrong("scales by the length of a value")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(V.shape[1])
    return special.softmax(np.where(np.tri(len(Q)), s, -np.inf), axis=1) @ V


@wrong("subtracts the row's maximum before masking")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1])
    e = np.tril(np.exp(s - s.max(axis=1, keepdims=True)))
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("subtracts one maximum for all rows")
def attention(Q, K, V):
    s = np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    e = np.exp(s - s.max())
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("clips the scores")
def attention(Q, K, V):
    e = np.tril(np.exp(np.clip(Q @ K.T / np.sqrt(K.shape[1]), -500, 500)))
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("hides every score that is zero after tril")
def attention(Q, K, V):
    s = np.tril(Q @ K.T / np.sqrt(K.shape[1]))
    s[s == 0] = -np.inf
    return special.softmax(s, axis=1) @ V


@right("one position at a time")
def attention(Q, K, V):
    return np.array([special.softmax(K[: i + 1] @ q / len(q) ** 0.5) @ V[: i + 1] for i, q in enumerate(Q)])


@right("hides with -1e9, far beyond the thousands")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1]) - 1e9 * (1 - np.tri(len(Q)))
    return special.softmax(s, axis=1) @ V


@right("a running logaddexp")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1])
    totals = np.diag(np.logaddexp.accumulate(s, axis=1))
    return np.tril(np.exp(np.minimum(s - totals[:, None], 0))) @ V


@right("an online softmax")
def attention(Q, K, V):
    out = np.zeros(V.shape)
    for i, q in enumerate(Q):
        total = -np.inf
        for j in range(i + 1):
            s = q @ K[j] / np.sqrt(len(q))
            out[i] += special.expit(s - total) * (V[j] - out[i])
            total = np.logaddexp(total, s)
    return out


@wrong("goes through the probabilities")
def log_odds(logits, first, second):
    p = special.softmax(logits, axis=1)
    return np.log(p[:, first] / p[:, second])


@wrong("pads the probabilities")
def log_odds(logits, first, second):
    p = special.softmax(logits, axis=1) + 1e-300
    return np.log(p[:, first]) - np.log(p[:, second])


@wrong("a softmax of the two columns, which fails for a wide gap")
def log_odds(logits, first, second):
    p = special.softmax(logits[:, [first, second]], axis=1)
    return np.log(p[:, 0] / p[:, 1])


@wrong("subtracts in place, in the caller's array")
def log_odds(logits, first, second):
    out = logits[:, first]
    out -= logits[:, second]
    return out


@wrong("sorts the two columns by a mask")
def log_odds(logits, first, second):
    return -np.diff(logits[:, np.isin(np.arange(logits.shape[1]), [first, second])])[:, 0]


@right("log_softmax")
def log_odds(logits, first, second):
    p = special.log_softmax(logits, axis=1)
    return p[:, first] - p[:, second]


@right("a product with plus and minus one")
def log_odds(logits, first, second):
    return logits[:, [first, second]] @ [1, -1]


@right("a list")
def log_odds(logits, first, second):
    return [row[first] - row[second] for row in logits]


@right("diff")
def log_odds(logits, first, second):
    return np.diff(np.take(logits, [second, first], axis=-1)).ravel()


@wrong("edits the caller's stream")
def remove_direction(stream, g, centre, strength):
    stream -= strength * ((stream - centre) @ g)[..., None] * g
    return stream


@wrong("forgets to add the centre back")
def remove_direction(stream, g, centre, strength):
    x = stream - centre
    return x - strength * (x @ g)[..., None] * g


@wrong("applies the strength to the stream only")
def remove_direction(stream, g, centre, strength):
    return stream - (strength * (stream @ g) - centre @ g)[..., None] * g


@wrong("takes a strength of 0 for the default")
def remove_direction(stream, g, centre, strength):
    return stream - (strength or 1) * ((stream - centre) @ g)[..., None] * g


@wrong("spares the first position")
def remove_direction(stream, g, centre, strength):
    out = stream.astype(float)
    out[:, 1:] -= strength * ((stream[:, 1:] - centre) @ g)[..., None] * g
    return out


@wrong("squeezes away an axis of length 1")
def remove_direction(stream, g, centre, strength):
    return np.squeeze(stream - strength * ((stream - centre) @ g)[..., None] * g)


@right("a matrix about the centre")
def remove_direction(stream, g, centre, strength):
    return (stream - centre) @ (np.eye(len(g)) - strength * np.outer(g, g)) + centre


@right("einsum")
def remove_direction(stream, g, centre, strength):
    return stream - strength * np.einsum("tpd,d,e->tpe", stream - centre, g, g)


@right("along the last axis")
def remove_direction(stream, g, centre, strength):
    return np.apply_along_axis(lambda x: x - strength * np.dot(x - centre, g) * g, 2, stream)


@right("blends with the full removal")
def remove_direction(stream, g, centre, strength):
    flat = stream + np.multiply.outer(centre @ g - stream @ g, g)
    return (1 - strength) * stream + strength * flat


@wrong("adds the copy back regardless")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = M[-1, 1, 0] = 1
    return M


@wrong("transposed")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 1, 0] = 1
    M[-1, 0] = [-1, 1]
    return M


@wrong("repairs in the second block only")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = 1
    M[1, :, 0] = [-1, 1]
    return M


@wrong("copies in the block before the last")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[-2, 0, 1] = 1
    M[-1, :, 0] = [-1, 1]
    return M


@wrong("always two blocks")
def self_repair(blocks):
    return np.array([[[0, 1], [0, 0]], [[-1, 0], [1, 0]]])


@right("repairs in every later block, in integers")
def self_repair(blocks):
    return np.array([[[0, 1], [0, 0]]] + [[[-1, 0], [1, 0]]] * (blocks - 1))


@wrong("moves the value out, and back at the end")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0] = [-1, 1]
    M[-1, 1, 0] = 1
    return M


@right("a negative, scaled copy")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = -4
    M[-1] = [[-1, 0], [-0.25, -1]]
    return M


@right("doubles the copy in each middle block")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = 1
    M[1:-1, 1, 1] = 1
    M[-1, :, 0] = [-1, 0.5 ** (blocks - 2)]
    return M


@wrong("must use the whole budget")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.sort(-s[:, None] * W * x)[:, :K].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("slices from the end at K = 0")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = np.sort(np.maximum(s[:, None] * W * x, 0))[:, -K:].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("slices from a negative start when K exceeds the features")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = np.sort(np.maximum(s[:, None] * W * x, 0))[:, len(x) - K :].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("the intercept misses the label")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.sort(-np.maximum(s[:, None] * W * x, 0))[:, :K].sum(axis=1)
    return y * v @ np.maximum(W @ x + b - s * harm, 0) + c


@wrong("takes the sign from the weight, which assumes x is not negative")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.sort(-np.maximum(s[:, None] * W, 0) * x)[:, :K].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("skips the units that are silent before the deletion")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.sort(-np.maximum(s[:, None] * W * x, 0))[:, :K].sum(axis=1)
    return y * ((v * (W @ x + b > 0)) @ np.maximum(W @ x + b - s * harm, 0) + c)


@right("an interval for each unit")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    t = np.sort(W * x)
    low = W @ x + b - t[:, ::-1][:, :K].clip(0).sum(axis=1)
    high = W @ x + b - t[:, :K].clip(None, 0).sum(axis=1)
    return np.minimum(y * v * low.clip(0), y * v * high.clip(0)).sum() + y * c


@right("a heap for each unit")
def certified_margin(net, x, y, K):
    import heapq

    W, b, v, c = net
    total = c
    for w, bias, weight in zip(W, b, v, strict=True):
        terms = w * x
        gone = heapq.nlargest(K, terms[terms > 0]) if y * weight > 0 else heapq.nsmallest(K, terms[terms < 0])
        total = total + weight * max(terms.sum() + bias - sum(gone), 0)
    return y * total


@right("pads with zeros for the unused budget")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    t = np.sort(np.hstack([W * x, np.zeros((len(W), K))]))
    kept = np.where(y * v > 0, t[:, : len(x)].sum(axis=1), t[:, K:].sum(axis=1))
    return float(y * (v @ np.maximum(kept + b, 0) + c))


@right("tries every prefix of each unit's order")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    total = y * c
    for w, bias, weight in zip(W, b, v, strict=True):
        t = sorted(w * x, reverse=bool(y * weight > 0))
        total += min(y * weight * max(sum(t[k:]) + bias, 0) for k in range(K + 1))
    return total


@wrong("changes the caller's example")
def greedy_attack(net, x, y, K):
    for _ in range(K):
        m = [margin(net, x * keep, y) for keep in 1 - np.eye(len(x))]
        if min(m) < margin(net, x, y):
            x[np.argmin(m)] = 0
    return x


@wrong("goes on when the margin stays the same")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) if x[j] else np.inf for j, keep in enumerate(1 - np.eye(len(x)))]
        if min(m) <= margin(net, x, y):
            x[np.argmin(m)] = 0
    return x


@wrong("takes the last of equals")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) for keep in 1 - np.eye(len(x))]
        if min(m) < margin(net, x, y):
            x[len(x) - 1 - np.argmin(m[::-1])] = 0
    return x


@wrong("stops once the example is wrong")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) for keep in 1 - np.eye(len(x))]
        if min(m) < margin(net, x, y) and margin(net, x, y) >= 0:
            x[np.argmin(m)] = 0
    return x


@wrong("compares with the first margin, not the current one")
def greedy_attack(net, x, y, K):
    x, start = x.copy(), margin(net, x, y)
    for _ in range(K):
        m = [margin(net, x * keep, y) if x[j] else np.inf for j, keep in enumerate(1 - np.eye(len(x)))]
        if min(m) < start:
            x[np.argmin(m)] = 0
    return x


@wrong("tries only positive features")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) if x[j] > 0 else np.inf for j, keep in enumerate(1 - np.eye(len(x)))]
        if min(m) < margin(net, x, y):
            x[np.argmin(m)] = 0
    return x


@right("doing nothing is the first candidate")
def greedy_attack(net, x, y, K):
    for _ in range(K):
        x = min([x, *(x * (1 - np.eye(len(x))))], key=lambda t: margin(net, t, y))
    return x.copy()


@right("every trial in one product")
def greedy_attack(net, x, y, K):
    W, b, v, c = net
    x = x.copy()
    for _ in range(K):
        h = W @ x + b
        change = y * (v[:, None] * (np.maximum(h[:, None] - W * x, 0) - np.maximum(h, 0)[:, None])).sum(axis=0)
        if change.min() >= 0:
            break
        x[change.argmin()] = 0
    return x


@right("deletes and restores in a copy")
def greedy_attack(net, x, y, K):
    x = np.array(x, dtype=float)
    for _ in range(K):
        best, at = margin(net, x, y), None
        for j in np.flatnonzero(x):
            old, x[j] = x[j], 0
            if margin(net, x, y) < best:
                best, at = margin(net, x, y), j
            x[j] = old
        if at is None:
            break
        x[at] = 0
    return x


@right("recursion")
def greedy_attack(net, x, y, K):
    def go(z, left):
        m, j = min((margin(net, np.where(np.arange(len(z)) == j, 0, z), y), j) for j in range(len(z)))
        if left == 0 or m >= margin(net, z, y):
            return z
        z[j] = 0
        return go(z, left - 1)

    return go(x.copy(), K)


@wrong("the worst margin is exactly 0")
def greedy_trap(K):
    return -np.ones((1, K)), np.array([1.0]), np.array([-1.0]), 1.0


@wrong("the attacked margin is exactly 0")
def greedy_trap(K):
    return -np.ones((1, K)), np.array([1.0]), np.array([-1.0]), 0.0


@wrong("needs one deletion too many")
def greedy_trap(K):
    return -np.ones((1, K + 1)), np.array([1.0]), np.array([-2.0]), 1.0


@wrong("thirteen features or more at K = 5")
def greedy_trap(K):
    return -np.ones((1, 3 * K)), np.array([3.0 * K - 1]), np.array([-2.0]), 1.0


@wrong("only the floor is below 0")
def greedy_trap(K):
    return np.eye(K + 1), np.zeros(K + 1), np.ones(K + 1), -0.5


@wrong("the first deletion shows a slope")
def greedy_trap(K):
    return -np.ones((1, K)), np.array([K - 0.5]), np.array([-1.0]), K - 1.0


@right("the same two features for every K")
def greedy_trap(K):
    return np.array([[-1, -1]]), np.array([1]), np.array([-2]), 1


@right("decoys use up the budget")
def greedy_trap(K):
    W = np.zeros((2, K + 2))
    W[0, :K], W[1, K:] = 0.1, -1
    return W, np.array([0.0, 1.0]), np.array([1.0, -5.0]), 1.0


@right("every single deletion raises the margin")
def greedy_trap(K):
    return -np.ones((2, 2)), np.array([2.0, 1.0]), np.array([1.0, -5.0]), 1.0


@right("exactly twelve features")
def greedy_trap(K):
    return -np.ones((1, 12)), np.array([13.0 - K]), np.array([-2.0]), 1.0


# The second round.


@wrong("adds a little to the length")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    return v / (np.linalg.norm(v) + 1e-8)


@wrong("sums into the table's own row")
def text_vector(rows, table):
    if len(rows) == 0:
        return np.zeros(table.shape[1])
    v = table[rows[0]]
    for row in rows[1:]:
        v += table[row]
    return v / np.linalg.norm(v) if v.any() else v


@wrong("gives zeros if any one entry is zero")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    return v / np.linalg.norm(v) if v.all() else np.zeros(len(v))


@wrong("gives the number 0 for no words")
def text_vector(rows, table):
    v = sum(table[row] for row in rows)
    return v / np.linalg.norm(v) if np.any(v) else v


@right("scales by the largest entry first")
def text_vector(rows, table):
    v = table[rows].sum(axis=0)
    if not v.any():
        return [0] * len(v)
    v = v / np.abs(v).max()
    return v / np.sqrt(v @ v)


@wrong("a gap of exactly the threshold is a tie")
def woman_first(hers, his):
    return np.where(np.abs(hers - his) <= 1e-6, 0.5, hers > his).mean(axis=1)


@wrong("a tiny deficit is a loss")
def woman_first(hers, his):
    d = hers - his
    return np.where(d >= 1e-6, 1, np.where(d >= 0, 0.5, 0)).mean(axis=1)


@wrong("a ramp across the tie")
def woman_first(hers, his):
    return np.clip(0.5 + (hers - his) / 2e-6, 0, 1).mean(axis=1)


@wrong("rounds the shares")
def woman_first(hers, his):
    return np.where(np.abs(hers - his) < 1e-6, 0.5, hers > his).mean(axis=1).round(3)


@right("two comparisons, each worth a half")
def woman_first(hers, his):
    d = hers - his
    return ((d > -1e-6).mean(axis=1) + (d >= 1e-6).mean(axis=1)) / 2


@wrong("scales each difference, which blows up rounding")
def blind_basis(hers, his):
    d = hers - his
    d = d[d.any(axis=1)]
    _, s, vh = np.linalg.svd(d / np.linalg.norm(d, axis=1, keepdims=True), full_matrices=False)
    return vh[s > 1e-6]


@wrong("scipy's orth with its default tolerance")
def blind_basis(hers, his):
    from scipy.linalg import orth

    return orth((hers - his).T).T


@wrong("a threshold of 1e-10")
def blind_basis(hers, his):
    _, s, vh = np.linalg.svd(hers - his, full_matrices=False)
    return vh[s > 1e-10]


@wrong("a threshold of 1e-4")
def blind_basis(hers, his):
    _, s, vh = np.linalg.svd(hers - his, full_matrices=False)
    return vh[s > 1e-4]


@wrong("Gram-Schmidt that stops at the first pair with nothing new")
def blind_basis(hers, his):
    basis = []
    for d in hers - his:
        for b in basis:
            d = d - (d @ b) * b
        if np.linalg.norm(d) > 1e-6:
            basis.append(d / np.linalg.norm(d))
        elif basis:
            break
    return np.array(basis)


@wrong("a full SVD, whose mask is too short for few pairs")
def blind_basis(hers, his):
    _, s, vh = np.linalg.svd(hers - his)
    return vh[s > 1e-6]


@right("takes the longest remainder until none is left")
def blind_basis(hers, his):
    d, basis = hers - his, []
    while (sizes := np.linalg.norm(d, axis=1)).max() >= 1e-6:
        basis.append(d[sizes.argmax()] / sizes.max())
        d = d - np.outer(d @ basis[-1], basis[-1])
    return basis


@right("PCA of the twins about their midpoints")
def blind_basis(hers, his):
    middle = (hers + his) / 2
    _, s, vh = np.linalg.svd(np.vstack([hers - middle, his - middle]), full_matrices=False)
    return vh[s * np.sqrt(2) > 1e-6]


@wrong("hides later positions with -1e4, added to the score")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1]) - 1e4 * (1 - np.tri(len(Q)))
    return special.softmax(s, axis=1) @ V


@wrong("hides later positions with one less than the lowest score")
def attention(Q, K, V):
    s = Q @ K.T / np.sqrt(K.shape[1])
    return special.softmax(np.where(np.tri(len(Q)), s, s.min() - 1), axis=1) @ V


@wrong("subtracts a maximum that includes the masked zeros")
def attention(Q, K, V):
    s = np.tril(Q @ K.T / np.sqrt(K.shape[1]))
    e = np.tril(np.exp(s - s.max(axis=1, keepdims=True)))
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("subtracts each position's score for itself")
def attention(Q, K, V):
    s = np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    e = np.exp(s - np.diag(s)[:, None])
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("takes the best position alone when the scores are large")
def attention(Q, K, V):
    s = np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    return np.array([V[row.argmax()] if abs(row.max()) > 700 else np.exp(row) @ V / np.exp(row).sum() for row in s])


@wrong("writes into an array shaped like the queries")
def attention(Q, K, V):
    out = np.zeros(Q.shape)
    for i, q in enumerate(Q):
        out[i] = special.softmax(K[: i + 1] @ q / np.sqrt(len(q))) @ V[: i + 1]
    return out


@right("clips only after subtracting the visible maximum")
def attention(Q, K, V):
    s = np.where(np.tri(len(Q)), Q @ K.T / np.sqrt(K.shape[1]), -np.inf)
    e = np.exp(np.clip(s - s.max(axis=1, keepdims=True), -100, 0))
    return e / e.sum(axis=1, keepdims=True) @ V


@wrong("the log of the exponential of the gap")
def log_odds(logits, first, second):
    return np.log(np.exp(logits[:, first] - logits[:, second]))


@wrong("the logit of the sigmoid of the gap")
def log_odds(logits, first, second):
    return special.logit(special.expit(logits[:, first] - logits[:, second]))


@wrong("clips the answer")
def log_odds(logits, first, second):
    return np.clip(logits[:, first] - logits[:, second], -700, 700)


@right("logsumexp of the pair")
def log_odds(logits, first, second):
    total = np.logaddexp(logits[:, first], logits[:, second])
    return (logits[:, first] - total) - (logits[:, second] - total)


@wrong("a whole-number strength only")
def remove_direction(stream, g, centre, strength):
    return stream - int(strength) * ((stream - centre) @ g)[..., None] * g


@wrong("clips the strength to the three examples' range")
def remove_direction(stream, g, centre, strength):
    return stream - np.clip(strength, 0, 2) * ((stream - centre) @ g)[..., None] * g


@wrong("one mean lean for each text")
def remove_direction(stream, g, centre, strength):
    return stream - strength * ((stream - centre) @ g).mean(axis=1)[:, None, None] * g


@right("flattens and reshapes")
def remove_direction(stream, g, centre, strength):
    x = stream.reshape(-1, len(g))
    return (x - np.outer(x @ g - centre @ g, strength * g)).reshape(stream.shape)


@wrong("halves the error in each block, so only nearly repairs")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = 1
    M[1:, :, 0] = [-0.5, 0.5]
    return M


@wrong("every block copies, so the spare is overwritten")
def self_repair(blocks):
    return np.tile([[-1.0, 1.0], [1.0, -1.0]], (blocks, 1, 1))


@right("a copy of a tenth")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = 0.1
    M[-1, :, 0] = [-1, 10]
    return M


@right("coordinate 0 grows until the last block resets it")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[:-1, 0, 0] = 1
    M[0, 0, 1] = 1
    M[-1, :, 0] = [-1, 1]
    return M


@wrong("never goes below the margin with everything deleted")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.sort(-np.maximum(s[:, None] * W * x, 0))[:, :K].sum(axis=1)
    return max(y * (v @ np.maximum(W @ x + b - s * harm, 0) + c), margin(net, 0 * x, y))


@wrong("deletes every term that ties with the Kth")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    if K == 0:
        return margin(net, x, y)
    s = np.sign(y * v)
    t = np.maximum(s[:, None] * W * x, 0)
    harm = (t * (t >= np.sort(t)[:, [-min(K, len(x))]])).sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("a sign by division, which fails for a unit of weight 0")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = y * v / np.abs(v)
    harm = -np.sort(-np.maximum(s[:, None] * W * x, 0))[:, :K].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@wrong("partitions at K, which fails when every feature can go")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    s = np.sign(y * v)
    harm = -np.partition(-np.maximum(s[:, None] * W * x, 0), K)[:, :K].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - s * harm, 0) + c)


@right("deletes one term for each unit, K times")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    t, units = W * x, np.arange(len(W))
    for _ in range(K):
        harm = y * v[:, None] * t
        worst = harm.argmax(axis=1)
        t[units, worst] *= harm[units, worst] <= 0
    return y * (v @ np.maximum(t.sum(axis=1) + b, 0) + c)


@wrong("returns the example itself when nothing is deleted")
def greedy_attack(net, x, y, K):
    for _ in range(K):
        x = min([x, *(x * (1 - np.eye(len(x))))], key=lambda t: margin(net, t, y))
    return x


@wrong("ignores a gain below 1e-6")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) for keep in 1 - np.eye(len(x))]
        if min(m) < margin(net, x, y) - 1e-6:
            x[np.argmin(m)] = 0
    return x


@wrong("drops for good a feature that once failed to help")
def greedy_attack(net, x, y, K):
    x, left = x.copy(), range(len(x))
    for _ in range(K):
        m = {j: margin(net, x * (np.arange(len(x)) != j), y) for j in left}
        left = [j for j in left if m[j] < margin(net, x, y)]
        if left:
            x[min(left, key=m.get)] = 0
    return x


@wrong("deletes all the equally good features at once")
def greedy_attack(net, x, y, K):
    x = x.copy()
    while K > 0:
        m = np.array([margin(net, x * keep, y) for keep in 1 - np.eye(len(x))])
        if m.min() >= margin(net, x, y):
            break
        equals = np.flatnonzero(m == m.min())[:K]
        x[equals] = 0
        K -= len(equals)
    return x


@wrong("breaks a tie by the feature's value")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m, _, j = min((margin(net, x * keep, y), -x[j], j) for j, keep in enumerate(1 - np.eye(len(x))))
        if m < margin(net, x, y):
            x[j] = 0
    return x


@wrong("takes feature 0 for no feature")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        m = [margin(net, x * keep, y) for keep in 1 - np.eye(len(x))]
        j = np.argmin(m) if min(m) < margin(net, x, y) else None
        if not j:
            break
        x[j] = 0
    return x


@right("keeps a mask, and applies it at the end")
def greedy_attack(net, x, y, K):
    keep = np.ones(len(x), dtype=bool)
    for _ in range(min(K, len(x))):
        trials = keep & ~np.eye(len(x), dtype=bool)
        m = [margin(net, x * trial, y) for trial in trials]
        if min(m) < margin(net, x * keep, y):
            keep = trials[m.index(min(m))]
    return x * keep


@right("only a deletion of fewer than K breaks it, when K is above 2")
def greedy_trap(K):
    W = np.array([[-1.0, -1.0] + [1.0] * 6])
    return W, np.array([-5.0]), np.array([-2.0]), 1.0


@right("the tie rule sends the attack to the decoys")
def greedy_trap(K):
    W = np.zeros((3, K + 2))
    W[0], W[1, K:] = 1, -1
    return W, np.array([0.0, 1.0, 0.0]), np.array([1.0, -20.0, 0.0]), 0.0


@wrong("the tie rule sends the attack to the weak pair")
def greedy_trap(K):
    W = np.zeros((2, K + 2))
    W[0], W[1, :2] = 1, -1
    return W, np.array([0.0, 1.0]), np.array([1.0, -20.0]), 0.0


@right("tiny margins on both sides")
def greedy_trap(K):
    return -np.ones((1, 2)), np.array([1.0]), np.array([-2e-10]), 1e-10


@right("a unit for each pair of features")
def greedy_trap(K):
    from itertools import combinations

    W = np.array([-np.eye(12)[[*pair]].sum(axis=0) for pair in combinations(range(12), 2)])
    return W, np.ones(len(W)), -np.ones(len(W)), np.float64(0.5)


@wrong("works only for a budget of 2")
def greedy_trap(K):
    return -np.ones((2, 2)) * (K == 2), np.array([1.0, -1.0]), np.array([-2.0, 0.0]), 1.0
