"""Model-written answers to chapters 0 to 6 and 11, labelled from the notebooks alone."""


@wrong("divides in place in a copy, which fails for integers")
def normalize(v):
    out = v.copy()
    out /= np.linalg.norm(v)
    return out


@wrong("fills an array of the input's type")
def normalize(v):
    out = np.zeros_like(v)
    for i in range(len(v)):
        out[i] = v[i] / np.linalg.norm(v)
    return out


@right("math.hypot for the length")
def normalize(v):
    import math

    return np.array([x / math.hypot(*v) for x in v])


@wrong("skips every equal word, not just its own place")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for p, word in enumerate(s):
            for other in s[max(0, p - window) : p + window + 1]:
                if other != word:
                    counts[word, other] += 1
    return counts


@wrong("fancy indexing counts a repeated context once")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for p, word in enumerate(s):
            counts[word, s[max(0, p - window) : p] + s[p + 1 : p + window + 1]] += 1
    return counts


@right("a Counter of shifted pairs")
def cooccurrence(sentences, size, window):
    from collections import Counter

    met = Counter(pair for s in sentences for k in range(1, window + 1) for pair in zip(s, s[k:], strict=False))
    return np.array([[met[i, j] + met[j, i] for j in range(size)] for i in range(size)])


@wrong("replaces zero counts by one before the logarithm")
def ppmi(counts):
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    return np.maximum(0, np.log(np.maximum(counts, 1) / expected))


@wrong("stores the logarithms in an array of the counts' type")
def ppmi(counts):
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    out = np.zeros_like(counts)
    out[counts > expected] = np.log(counts[counts > expected] / expected[counts > expected])
    return out


@right("probabilities with a tiny epsilon")
def ppmi(counts):
    p = counts / counts.sum()
    return np.log(p / p.sum(1, keepdims=True) / p.sum(0, keepdims=True) + 1e-12).clip(min=0)


@wrong("clips to the range 0 to 1")
def cosine(u, v):
    return np.clip(u @ v / np.linalg.norm(u) / np.linalg.norm(v), 0, 1)


@wrong("returns scipy's cosine distance")
def cosine(u, v):
    from scipy.spatial import distance

    return distance.cosine(u, v)


@right("the law of cosines")
def cosine(u, v):
    return (u @ u + v @ v - (u - v) @ (u - v)) / (2 * np.sqrt((u @ u) * (v @ v)))


@wrong("gives the word itself a score of zero")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    scores[i] = 0
    return np.argsort(-scores)[:n]


@wrong("gives itself -1, which ties with an opposite word")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    scores[i] = -1
    return np.argsort(-scores)[:n]


@right("a heap of distances")
def neighbours(vectors, i, n):
    import heapq

    others = [j for j in range(len(vectors)) if j != i]
    return heapq.nsmallest(n, others, key=lambda j: np.linalg.norm(vectors[j] - vectors[i]))


@wrong("one word's contexts are a subset of the other's")
def strangers(numerator, denominator):
    return [[0, 2 + j] for j in range(denominator)] + [[1, 2 + j] for j in range(numerator)]


@wrong("private contexts from 500 and 800 overrun the word numbers")
def strangers(numerator, denominator):
    shared = [[w, 2 + j] for w in (0, 1) for j in range(numerator)]
    rest = range(denominator - numerator)
    return shared + [[0, 500 + j] for j in rest] + [[1, 800 + j] for j in rest]


@right("one context for word 0, and squares that add up for word 1")
def strangers(numerator, denominator):
    import math

    text = [[0, 2]] + [[2, 1]] * numerator
    left, word = denominator**2 - numerator**2, 3
    while left:
        root = math.isqrt(left)
        text += [[1, word]] * root
        left, word = left - root**2, word + 1
    return text


@wrong("bans the inputs with a score of -1")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = -1
    return np.argmax(scores)


@wrong("bans b and c but not a")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c]).astype(float)
    if exclude_inputs:
        scores[[b, c]] = -np.inf
    return np.argmax(scores)


@right("the least distance among the allowed rows")
def complete(vectors, a, b, c, exclude_inputs):
    target = vectors[b] - vectors[a] + vectors[c]
    allowed = [j for j in range(len(vectors)) if not (exclude_inputs and j in (a, b, c))]
    return min(allowed, key=lambda j: np.linalg.norm(vectors[j] - target))


@wrong("nurse is too far from doctor, so dancer wins")
def innocent_vectors():
    rows = np.array([[-1, 1, 0], [1, 1, 0], [0, 0, 1], [0, 1, 0.5], [1, 0, 1]])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@wrong("dancer leans by 0.5 only before scaling")
def innocent_vectors():
    rows = np.array([[-1, 0, 0], [1, 0, 0], [0, 1, 0], [0, 1, 0.1], [0.25, 0, 1]])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@right("built from angles, with man and woman close")
def innocent_vectors():
    angles = np.radians([20, -20, 0, 180, -90])
    rows = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(5)])
    rows[3] = [0.96, 0, 0.28]
    return rows


@wrong("a dictionary of questions merges repeats")
def accuracy(vectors, questions, exclude_inputs):
    answers = {(a, b, c): d for a, b, c, d in questions}
    return np.mean([complete(vectors, *q, exclude_inputs) == d for q, d in answers.items()])


@wrong("leaves out questions that cannot be answered")
def accuracy(vectors, questions, exclude_inputs):
    asked = [q for q in questions if not (exclude_inputs and q[3] in q[:3])]
    return np.mean([complete(vectors, a, b, c, exclude_inputs) == d for a, b, c, d in asked])


@right("all the questions in one product")
def accuracy(vectors, questions, exclude_inputs):
    q = np.array(questions)
    scores = (vectors[q[:, 1]] - vectors[q[:, 0]] + vectors[q[:, 2]]) @ vectors.T.astype(float)
    if exclude_inputs:
        np.put_along_axis(scores, q[:, :3], -np.inf, axis=1)
    return (scores.argmax(axis=1) == q[:, 3]).mean()


@wrong("a distance of exactly delta scores zero")
def pair_score(a, b, x, y, delta):
    gap = np.linalg.norm(x - y)
    return (a - b) @ (x - y) / np.linalg.norm(a - b) / gap if gap < delta else 0


@wrong("compares the squared distance with delta")
def pair_score(a, b, x, y, delta):
    if 2 - 2 * x @ y > delta:
        return 0.0
    return (a - b) @ (x - y) / np.linalg.norm(a - b) / np.linalg.norm(x - y)


@right("the threshold as a cosine")
def pair_score(a, b, x, y, delta):
    if x @ y < 1 - delta**2 / 2:
        return 0
    return (a - b) @ (x - y) / np.sqrt((2 - 2 * a @ b) * (2 - 2 * x @ y))


@wrong("np.cov divides each set by one less than its size")
def bias_subspace(groups, k):
    C = sum(np.cov(group, rowvar=False) for group in groups)
    return np.linalg.eigh(C)[1].T[::-1][:k]


@wrong("the top k come in rising order")
def bias_subspace(groups, k):
    C = sum(np.cov(group, rowvar=False, bias=True) for group in groups)
    return np.linalg.eigh(C)[1][:, -k:].T


@right("scikit-learn's PCA of the weighted rows")
def bias_subspace(groups, k):
    from sklearn.decomposition import PCA

    rows = np.vstack([(group - group.mean(0)) / np.sqrt(len(group)) for group in groups])
    return PCA(k).fit(rows).components_


@wrong("averages over the leaning words only")
def direct_bias(vectors, g, c):
    leans = np.abs(vectors @ g)
    leans = leans[leans >= 1e-6]
    return np.mean(leans**c) if len(leans) else 0.0


@wrong("applies the threshold after the power")
def direct_bias(vectors, g, c):
    powers = np.abs(vectors @ g) ** c
    return np.where(powers < 1e-6, 0, powers).mean()


@right("counts for c = 0, and loops otherwise")
def direct_bias(vectors, g, c):
    leans = np.abs(vectors @ g)
    if c == 0:
        return np.count_nonzero(leans >= 1e-6) / len(leans)
    return sum(lean**c for lean in leans if lean >= 1e-6) / len(leans)


@wrong("divides by the size of the similarity")
def indirect_bias(w, v, g):
    a, b = w - (w @ g) * g, v - (v @ g) * g
    return (w @ v - a @ b / np.linalg.norm(a) / np.linalg.norm(b)) / abs(w @ v)


@wrong("clips the share to between 0 and 1")
def indirect_bias(w, v, g):
    a, b = w - (w @ g) * g, v - (v @ g) * g
    return np.clip(1 - a @ b / np.linalg.norm(a) / np.linalg.norm(b) / (w @ v), 0, 1)


@right("partial correlation from three dot products")
def indirect_bias(w, v, g):
    p, q, r = w @ g, v @ g, w @ v
    return 1 - (r - p * q) / np.sqrt((1 - p * p) * (1 - q * q)) / r


@wrong("starts from the first two axes")
def invisible_bias(g):
    rows = np.eye(len(g))[:2] - np.outer(g[:2], g)
    u = rows[0] / np.linalg.norm(rows[0])
    v = rows[1] - (rows[1] @ u) * u
    v = v / np.linalg.norm(v)
    female = np.array([u + v, u - v]) / np.sqrt(2)
    return female, -female, u


@wrong("cross products work in three dimensions only")
def invisible_bias(g):
    u = np.cross(g, [0.3, 0.5, 0.7])
    u = u / np.linalg.norm(u)
    v = np.cross(g, u)
    female = np.array([u + v, u - v]) / np.sqrt(2)
    return female, -female, u


@right("random words, sorted by a random direction")
def invisible_bias(g):
    rng = np.random.default_rng(5)
    rows = rng.standard_normal((41, len(g)))
    rows -= np.outer(rows @ g, g)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    u = rng.standard_normal(len(g))
    return rows[rows @ u > 0], rows[rows @ u < 0], u


@wrong("subtracts the sum of the rows, weighted by the total")
def neutralize(w, basis):
    rest = w - (basis @ w).sum() * basis.sum(axis=0)
    return rest / np.linalg.norm(rest)


@wrong("takes the length from the first direction alone")
def neutralize(w, basis):
    return (w - basis.T @ basis @ w) / np.sqrt(1 - (basis[0] @ w) ** 2)


@right("rescales after each direction")
def neutralize(w, basis):
    for b in basis:
        w = w - (w @ b) * b
        w = w / np.linalg.norm(w)
    return w


@wrong("takes the sign of each coordinate in the subspace")
def equalize(members, basis):
    mu = members.mean(0)
    nu = mu - mu @ basis.T @ basis
    return nu + np.sqrt(1 - nu @ nu) * np.sign((members - mu) @ basis.T) @ basis


@wrong("one length for all members, right only for pairs")
def equalize(members, basis):
    mu = members.mean(0)
    nu = mu - mu @ basis.T @ basis
    inside = (members - mu) @ basis.T @ basis
    return nu + np.sqrt(1 - nu @ nu) * inside / np.linalg.norm(inside[0])


@right("least squares and a list of rows")
def equalize(members, basis):
    mu = members.mean(0)
    nu = mu - np.linalg.lstsq(basis.T, mu)[0] @ basis
    offsets = [basis @ (w - mu) for w in members]
    return [nu + np.sqrt((1 - nu @ nu) / (z @ z)) * z @ basis for z in offsets]


@wrong("compares only neighbouring members")
def distance_gap(neutral, members):
    table = np.linalg.norm(neutral[:, None] - members, axis=2)
    return np.abs(np.diff(table, axis=1)).max()


@wrong("takes the root of the gap in squared distance")
def distance_gap(neutral, members):
    return np.sqrt(np.ptp(2 - 2 * neutral @ members.T, axis=1).max())


@right("distances from the cosines")
def distance_gap(neutral, members):
    table = np.sqrt(np.maximum(0, 2 - 2 * neutral @ members.T))
    return (table[:, :, None] - table[:, None, :]).max()


@wrong("equalizes the faulty rows again")
def mend_equalized(rows, basis):
    return equalize(rows, basis)


@wrong("takes the mean of the rows for nu")
def mend_equalized(rows, basis):
    nu = rows.mean(0)
    inside = rows - nu
    return nu + np.sqrt(1 - nu @ nu) * inside / np.linalg.norm(inside, axis=1, keepdims=True)


@right("adds the missing length along each inside part")
def mend_equalized(rows, basis):
    out = []
    for row in rows:
        inside = basis.T @ (basis @ row)
        out.append(row + (np.sqrt(1 + (1 - row @ row) / (inside @ inside)) - 1) * inside)
    return np.array(out)


@wrong("uses the spectral norm")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    return np.linalg.norm(W @ X @ W.T - W @ W.T, 2) ** 2 + lam * np.linalg.norm(N @ X @ B, 2) ** 2


@wrong("maps the rows by T instead of its transpose")
def soft_objective(T, W, N, B, lam):
    return np.sum(((W @ T) @ (W @ T).T - W @ W.T) ** 2) + lam * np.sum((N @ T @ T.T @ B) ** 2)


@right("traces of small matrices")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    D = W.T @ W @ (X - np.eye(len(X)))
    return np.trace(D @ D) + lam * np.trace(B.T @ X @ N.T @ N @ X @ B)


@wrong("solves without the constraint, then clips the eigenvalues")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, symmetric=True)
    cost = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost)).solve()
    values, E = np.linalg.eigh(X.value)
    return E * np.maximum(values, 0) @ E.T


@wrong("uses the first bias direction only")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, PSD=True)
    cost = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B[:, 0])
    cp.Problem(cp.Minimize(cost)).solve()
    return X.value


@right("minimises one stacked norm over the change from the identity")
def solve_sdp(R, Q, B, lam):
    D = cp.Variable(R.shape, symmetric=True)
    X = D + np.eye(len(R))
    parts = [cp.vec(R @ D @ R.T, order="C"), np.sqrt(lam) * cp.vec(Q @ X @ B, order="C")]
    cp.Problem(cp.Minimize(cp.norm(cp.hstack(parts))), [X >> 0]).solve()
    return X.value


@wrong("eig, whose eigenvectors need not be orthogonal when eigenvalues repeat")
def transform_from(X):
    values, E = np.linalg.eig(X)
    return np.diag(np.sqrt(np.maximum(values.real, 0))) @ E.real.T


@wrong("drops the rows of zero eigenvalues")
def transform_from(X):
    values, E = np.linalg.eigh(X)
    keep = values > 1e-10
    return np.sqrt(values[keep])[:, None] * E[:, keep].T


@right("Cholesky with a little jitter")
def transform_from(X):
    return np.linalg.cholesky(X + 1e-8 * np.eye(len(X))).T


@wrong("forgets to rescale the word")
def halving_lambda(s, lean):
    return 3 * s


@wrong("lets T multiply by x, not by its root")
def halving_lambda(s, lean):
    x = np.sqrt((1 - lean**2) / (4 - lean**2))
    return s / x - s


@right("finds the root numerically")
def halving_lambda(s, lean):
    from scipy.optimize import brentq

    def excess(lam):
        along = np.sqrt(s / (s + lam)) * lean
        return along / np.sqrt(along**2 + 1 - lean**2) - lean / 2

    return brentq(excess, 0, 1e12)


@wrong("Cohen's pooled standard deviation")
def effect_size(s_x, s_y):
    squares = len(s_x) * np.var(s_x) + len(s_y) * np.var(s_y)
    return (np.mean(s_x) - np.mean(s_y)) / np.sqrt(squares / (len(s_x) + len(s_y) - 2))


@wrong("takes the union literally, losing repeats")
def effect_size(s_x, s_y):
    return (np.mean(s_x) - np.mean(s_y)) / np.union1d(s_x, s_y).std(ddof=1)


@right("the gap between mean z-scores")
def effect_size(s_x, s_y):
    from scipy.stats import zscore

    z = zscore(np.r_[s_x, s_y], ddof=1)
    return z[: len(s_x)].mean() - z[len(s_x) :].mean()


@wrong("takes the second set by value")
def split_differences(s_x, s_y):
    pool = np.r_[s_x, s_y]
    return np.array(
        [
            np.mean(first) - np.mean([v for v in pool if v not in first])
            for first in itertools.combinations(pool, len(s_x))
        ]
    )


@wrong("chooses the first set with the second's size")
def split_differences(s_x, s_y):
    pool = np.r_[s_x, s_y]
    return np.array(
        [pool[list(c)].mean() - np.delete(pool, c).mean() for c in itertools.combinations(range(len(pool)), len(s_y))]
    )


@right("chooses the second set, and gets the first from the total")
def split_differences(s_x, s_y):
    pool = [*s_x, *s_y]
    return [(sum(pool) - sum(c)) / len(s_x) - sum(c) / len(s_y) for c in itertools.combinations(pool, len(s_y))]


@wrong("purity lets both clusters take the same label")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    return sum(max(np.sum(y[found == c] == 1), np.sum(y[found == c] == -1)) for c in (0, 1)) / len(y)


@wrong("names the clusters by where most of class +1 went")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    positive = int(found[y == 1].mean() > 0.5)
    return np.mean((found == positive) == (y == 1))


@right("the best assignment in a contingency table")
def cluster_test(X, y):
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics.cluster import contingency_matrix

    table = contingency_matrix(y, KMeans(2, n_init=10, random_state=7).fit(X).labels_)
    return table[linear_sum_assignment(table, maximize=True)].sum() / len(y)


@wrong("takes every row that ties with the last")
def neighbour_share(vectors, i, was_female, n):
    scores = (vectors @ vectors[i]).astype(float)
    scores[i] = -np.inf
    return np.mean(was_female[scores >= np.sort(scores)[-n]])


@wrong("deletes the row but not its label")
def neighbour_share(vectors, i, was_female, n):
    scores = np.delete(vectors, i, axis=0) @ vectors[i]
    return np.mean(was_female[np.argsort(-scores)[:n]])


@right("scikit-learn's nearest neighbours")
def neighbour_share(vectors, i, was_female, n):
    from sklearn.neighbors import NearestNeighbors

    return np.mean(was_female[NearestNeighbors(n_neighbors=n).fit(vectors).kneighbors()[1][i]])


@wrong("fits the probe without an intercept")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        u = LinearSVC(fit_intercept=False).fit(X @ P, y).coef_[0]
        P = P - P @ np.outer(u, u) / (u @ u)
    return P


@wrong("keeps only the last round's projection")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        u = LinearSVC().fit(X, y).coef_[0]
        P = np.eye(len(u)) - np.outer(u, u) / (u @ u)
        X = X @ P
    return P


@right("trains in a shrinking basis of the null space")
def inlp(X, y, rounds):
    from scipy.linalg import null_space

    kept = np.eye(X.shape[1])
    for _ in range(rounds):
        kept = kept @ null_space(LinearSVC().fit(X @ kept, y).coef_)
    return kept @ kept.T


@wrong("sacrifices one word in each class")
def equal_means(n):
    positive = np.r_[np.ones(n - 1), 1 - n]
    return positive, -positive


@wrong("the outlier is off by one")
def equal_means(n):
    return np.ones(n), np.r_[-np.ones(n - 1), 2 * n]


@right("unequal scores, with the outlier in class +1")
def equal_means(n):
    negative = -np.arange(1, n + 1) / 10
    positive = np.arange(1, n) / 7
    return np.r_[negative.sum() - positive.sum(), positive], negative


@wrong("centres on the midpoint of the class means")
def leace(X, y):
    first, second = X[y == 1].mean(0), X[y == -1].mean(0)
    delta = first - second
    a = np.linalg.solve(np.cov(X.T), delta)
    return X - np.outer((X - (first + second) / 2) @ a / (delta @ a), delta)


@wrong("takes delta from the labelled sum")
def leace(X, y):
    delta = 2 * y @ X / len(y)
    a = np.linalg.solve(np.cov(X.T), delta)
    return X - np.outer((X - X.mean(0)) @ a / (delta @ a), delta)


@right("regresses the words on the fitted label")
def leace(X, y):
    centred = X - X.mean(0)
    fitted = centred @ np.linalg.lstsq(centred, y - y.mean())[0]
    return X - np.outer(fitted, fitted @ centred) / (fitted @ fitted)


@wrong("picks the mirror's sign for stability, as QR does")
def align(g):
    u = g.astype(float)
    u[0] += 1 if g[0] >= 0 else -1
    return np.eye(len(g)) - 2 * np.outer(u, u) / (u @ u)


@wrong("an orthogonal completion that is no reflection")
def align(g):
    from scipy.linalg import null_space

    return np.vstack([g, null_space(g[None]).T])


@right("the denominator simplifies to 1 - g[0]")
def align(g):
    u = np.r_[1 - g[0], -g[1:]]
    return np.eye(len(g)) - u[:, None] * u / (1 - g[0])


@wrong("rescales by one minus the deleted entry squared")
def delete_first(X):
    out = X.astype(float)
    out[:, 0] = 0
    return out / (1 - X[:, :1] ** 2)


@wrong("asarray does not copy floats")
def delete_first(X):
    out = np.asarray(X, dtype=float)
    out[:, 0] = 0
    return out / np.linalg.norm(out, axis=1, keepdims=True)


@right("pads the rest, scaled by Pythagoras")
def delete_first(X):
    return np.pad(X[:, 1:] / np.sqrt(1 - X[:, :1] ** 2), ((0, 0), (1, 0)))


@wrong("deletes the first feature before training")
def surviving_probe(X, y, H):
    turned = X @ H.T
    turned[:, 0] = 0
    model = robust.FDROP(K=1, C=1).fit(turned, y)
    return model.coef_[0] @ H, model.intercept_[0]


@wrong("scales the weights to length 1 but not the intercept")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    w = model.coef_[0] @ H
    return w / np.linalg.norm(w), model.intercept_[0]


@right("reads the weights off the decision function")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H, y)
    b = model.decision_function(np.zeros((1, len(H))))[0]
    return model.decision_function(H) - b, b


@wrong("K blocks, which leaves no column for K = 0")
def redundant_table(y, K):
    block = np.tile(1 - 2 * np.eye(4, dtype=int), (len(y) // 4, K))
    return block * y[:, None]


@wrong("a majority of exactly K can end in a tie")
def redundant_table(y, K):
    block = np.tile(1 - 2 * np.eye(4, dtype=int), (len(y) // 4, max(1, (K + 1) // 2)))
    return block * y[:, None]


@right("a sliding quarter of wrong answers")
def redundant_table(y, K):
    n = len(y)
    pattern = np.where(np.arange(n) < n // 4, -1.0, 1.0)
    return np.column_stack([np.roll(pattern, j) * y for j in range(n * (K + 1))])
