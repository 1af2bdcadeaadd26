@wrong("divides by the sum of sizes")
def normalize(v):
    return v / np.abs(v).sum()


@wrong("fills a copy, which may hold integers")
def normalize(v):
    out = v.copy()
    out[:] = v / np.linalg.norm(v)
    return out


@wrong("roots of the shares of the squares, which loses signs")
def normalize(v):
    return np.sqrt(v**2 / np.sum(v**2))


@right("a list, by math.hypot")
def normalize(v):
    import math

    return [x / math.hypot(*v) for x in v]


@right("a tiny guard in the denominator")
def normalize(v):
    return v / (np.linalg.norm(v) + 1e-12)


@wrong("skips equal words, not equal places")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for i, a in enumerate(s):
            for b in s[max(0, i - window) : i + window + 1]:
                if a != b:
                    counts[a, b] += 1
    return counts


@wrong("fancy indexing counts a repeat once")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for i, a in enumerate(s):
            counts[a, s[i + 1 : i + window + 1]] += 1
    return counts + counts.T


@wrong("a slice with a negative start")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for i, a in enumerate(s):
            for b in s[i - window : i] + s[i + 1 : i + window + 1]:
                counts[a, b] += 1
    return counts


@wrong("counts in bytes, which overflow on the novels")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size), dtype=np.uint8)
    for s in sentences:
        for i, a in enumerate(s):
            for b in s[i + 1 : i + window + 1]:
                counts[a, b] += 1
    return counts + counts.T


@right("a Counter of shifted pairs")
def cooccurrence(sentences, size, window):
    from collections import Counter

    met = Counter(p for s in sentences for d in range(1, window + 1) for p in zip(s, s[d:], strict=False))
    return np.array([[met[a, b] + met[b, a] for b in range(size)] for a in range(size)])


@wrong("fills zeros_like, which may hold integers")
def ppmi(counts):
    out = np.zeros_like(counts)
    ratio = counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))
    out[ratio > 1] = np.log(ratio[ratio > 1])
    return out


@wrong("masks zeros but keeps negative values")
def ppmi(counts):
    ratio = counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))
    return np.log(np.where(counts > 0, ratio, 1))


@wrong("raises zero counts to one")
def ppmi(counts):
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    return np.maximum(0, np.log(np.maximum(counts, 1) / expected))


@right("a tiny number inside the logarithm")
def ppmi(counts):
    expected = np.outer(counts.sum(1), counts.sum(0)) / counts.sum()
    return np.log(counts / expected + 1e-12).clip(0)


@right("takes the logarithm of zero, and lets NumPy warn")
def ppmi(counts):
    return np.maximum(0, np.log(counts * counts.sum() / np.outer(counts.sum(1), counts.sum(0))))


@wrong("squares and takes the root, which loses the sign")
def cosine(u, v):
    return np.sqrt((u @ v) ** 2 / ((u @ u) * (v @ v)))


@wrong("no brackets round the denominator")
def cosine(u, v):
    return u @ v / np.linalg.norm(u) * np.linalg.norm(v)


@wrong("SciPy's cosine distance")
def cosine(u, v):
    from scipy.spatial import distance

    return distance.cosine(u, v)


@right("scikit-learn's similarity")
def cosine(u, v):
    from sklearn.metrics.pairwise import cosine_similarity

    return cosine_similarity([u], [v])[0, 0]


@wrong("gives the word itself a score of zero")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    scores[i] = 0
    return np.argsort(-scores)[:n]


@wrong("gives the word itself -1, which ties with its opposite")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    scores[i] = -1
    return np.argsort(-scores)[:n]


@wrong("looks each score up, so a tie repeats a row")
def neighbours(vectors, i, n):
    scores = list(vectors @ vectors[i])
    return [scores.index(s) for s in sorted(scores, reverse=True)[1 : n + 1]]


@wrong("numbers the rows after deleting one")
def neighbours(vectors, i, n):
    return np.argsort(-np.delete(vectors, i, axis=0) @ vectors[i])[:n]


@right("a heap of distances, later rows first")
def neighbours(vectors, i, n):
    import heapq

    others = [j for j in reversed(range(len(vectors))) if j != i]
    return heapq.nsmallest(n, others, key=lambda j: np.linalg.norm(vectors[j] - vectors[i]))


@wrong("only one word has company of its own")
def strangers(numerator, denominator):
    return [[0, 2 + j] for j in range(denominator)] + [[1, 2 + j] for j in range(numerator)]


@wrong("shared company stands between the two words")
def strangers(numerator, denominator):
    own = [[w, 300 * (w + 1) + j] for w in (0, 1) for j in range(denominator - numerator)]
    return [[0, 2 + j, 1] for j in range(numerator)] + own


@wrong("repeats one companion, where it needs different ones")
def strangers(numerator, denominator):
    return [[0, 2], [1, 2]] * numerator + [[0, 3], [1, 4]] * (denominator - numerator)


@right("one companion for word 0, and a sum of squares for word 1")
def strangers(numerator, denominator):
    import math

    text, left, word = [[0, 2]] + [[1, 2]] * numerator, denominator**2 - numerator**2, 3
    while left:
        times = math.isqrt(left)
        text += [[1, word]] * times
        left, word = left - times**2, word + 1
    return text


@right("two overlapping ranges, counted down from 999")
def strangers(numerator, denominator):
    return [[999 - j - w * (denominator - numerator), w] for w in (0, 1) for j in range(denominator)]


@wrong("a banned word scores zero")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = 0
    return scores.argmax()


@wrong("a banned word scores -1, and the target is not scaled")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = -1
    return scores.argmax()


@wrong("bans b and c only")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[b, c]] = -np.inf
    return scores.argmax()


@right("the least distance, last of any tie")
def complete(vectors, a, b, c, exclude_inputs):
    allowed = [j for j in range(len(vectors)) if not (exclude_inputs and j in (a, b, c))]
    return min(allowed[::-1], key=lambda j: np.linalg.norm(vectors[b] - vectors[a] + vectors[c] - vectors[j]))


@right("the cosine with the scaled target")
def complete(vectors, a, b, c, exclude_inputs):
    target = vectors[b] - vectors[a] + vectors[c]
    for j in np.argsort(-(vectors @ target) / np.linalg.norm(target)):
        if not exclude_inputs or j not in (a, b, c):
            return j


@wrong("the nurse is the doctor")
def innocent_vectors():
    return np.array([[-0.6, 0.8, 0], [0.6, 0.8, 0], [0, 0, 1], [0, 0, 1], [0.6, 0, -0.8]])


@wrong("the dancer wins")
def innocent_vectors():
    return np.array([[-0.6, 0.8, 0], [0.6, 0.8, 0], [0, 0, 1], [0, 0.6, 0.8], [1, 0, 0]])


@wrong("nurse and dancer tie")
def innocent_vectors():
    return np.array([[-0.4, 0.84**0.5, 0], [0.4, 0.84**0.5, 0], [0, 0, 1], [0, 0.6, 0.8], [1, 0, 0]])


@wrong("two dimensions, with the nurse opposite the doctor")
def innocent_vectors():
    return np.array([[-0.6, 0.8], [0.6, 0.8], [0, 1], [0, -1], [0.42, -((1 - 0.42**2) ** 0.5)]])


@right("lists, with a lean of exactly 0.5")
def innocent_vectors():
    return [[1, 0, 0, 0], [0, 1, 0, 0], [0, 0, 1, 0], [0, 0, 0.8, 0.6], [0, 0.5, 0, 0.75**0.5]]


@wrong("always excludes the inputs")
def accuracy(vectors, questions, exclude_inputs):
    return np.mean([complete(vectors, a, b, c, True) == d for a, b, c, d in questions])


@wrong("a percentage")
def accuracy(vectors, questions, exclude_inputs):
    return 100 * np.mean([complete(vectors, a, b, c, exclude_inputs) == d for a, b, c, d in questions])


@wrong("a dictionary merges repeated questions")
def accuracy(vectors, questions, exclude_inputs):
    key = {(a, b, c): d for a, b, c, d in questions}
    return np.mean([complete(vectors, *q, exclude_inputs) == d for q, d in key.items()])


@right("all the questions in one product")
def accuracy(vectors, questions, exclude_inputs):
    q = np.array(questions)
    scores = (vectors[q[:, 1]] - vectors[q[:, 0]] + vectors[q[:, 2]]) @ vectors.T
    if exclude_inputs:
        np.put_along_axis(scores, q[:, :3], -np.inf, axis=1)
    return np.mean(scores.argmax(1) == q[:, 3])


@wrong("a distance of exactly delta is refused")
def pair_score(a, b, x, y, delta):
    d = np.linalg.norm(x - y)
    return (a - b) @ (x - y) / (np.linalg.norm(a - b) * d) if d < delta else 0


@wrong("compares the squared distance with delta")
def pair_score(a, b, x, y, delta):
    d = (x - y) @ (x - y)
    return (a - b) @ (x - y) / (np.linalg.norm(a - b) * d**0.5) if d <= delta else 0


@wrong("floors the score at zero")
def pair_score(a, b, x, y, delta):
    d = np.linalg.norm(x - y)
    return max(0, (a - b) @ (x - y) / (np.linalg.norm(a - b) * d)) if d <= delta else 0


@right("the threshold as a cosine")
def pair_score(a, b, x, y, delta):
    return (x @ y >= 1 - delta**2 / 2) * (a - b) @ (x - y) / np.sqrt((2 - 2 * a @ b) * (2 - 2 * x @ y))


@wrong("np.cov divides by one less than the size")
def bias_subspace(groups, k):
    return np.linalg.eigh(sum(np.cov(D.T) for D in groups))[1].T[::-1][:k]


@wrong("one vote for each word")
def bias_subspace(groups, k):
    return np.linalg.svd(np.vstack([D - D.mean(0) for D in groups]))[2][:k]


@wrong("the top k in rising order")
def bias_subspace(groups, k):
    return np.linalg.eigh(sum(np.cov(D.T, bias=True) for D in groups))[1].T[-k:]


@right("PCA of weighted rows")
def bias_subspace(groups, k):
    from sklearn.decomposition import PCA

    return PCA(k).fit(np.vstack([(D - D.mean(0)) / len(D) ** 0.5 for D in groups])).components_


@right("np.linalg.eig, sorted")
def bias_subspace(groups, k):
    values, axes = np.linalg.eig(sum(np.cov(D.T, bias=True) for D in groups))
    return axes[:, np.argsort(-values.real)[:k]].T.real


@wrong("averages over the leaning words only")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    sizes = sizes[sizes >= 1e-6]
    return np.mean(sizes**c) if len(sizes) else 0


@wrong("applies the threshold after the power")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    terms = np.where(sizes == 0, 0, sizes**c)
    return np.where(terms < 1e-6, 0, terms).mean()


@wrong("np.isclose, whose threshold is 1e-8")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    return np.where(np.isclose(sizes, 0), 0, sizes**c).mean()


@wrong("tests the signed cosine against the threshold")
def direct_bias(vectors, g, c):
    return np.where(vectors @ g < 1e-6, 0, np.abs(vectors @ g) ** c).mean()


@right("a filtered sum")
def direct_bias(vectors, g, c):
    return sum(abs(w @ g) ** c for w in vectors if abs(w @ g) >= 1e-6) / len(vectors)


@wrong("divides by the size of the similarity")
def indirect_bias(w, v, g):
    p, q = w - (w @ g) * g, v - (v @ g) * g
    return (w @ v - p @ q / np.linalg.norm(p) / np.linalg.norm(q)) / abs(w @ v)


@wrong("clips the share to between 0 and 1")
def indirect_bias(w, v, g):
    p, q = w - (w @ g) * g, v - (v @ g) * g
    return np.clip(1 - p @ q / np.linalg.norm(p) / np.linalg.norm(q) / (w @ v), 0, 1)


@wrong("multiplies entry by entry to project")
def indirect_bias(w, v, g):
    p, q = w - w * g * g, v - v * g * g
    return 1 - p @ q / np.linalg.norm(p) / np.linalg.norm(q) / (w @ v)


@right("a partial correlation")
def indirect_bias(w, v, g):
    a, b = w @ g, v @ g
    return 1 - (w @ v - a * b) / np.sqrt((1 - a * a) * (1 - b * b)) / (w @ v)


@wrong("starts from the last two axes")
def invisible_bias(g):
    p, q = np.eye(len(g))[-2:] - np.outer(g[-2:], g)
    p = p / np.linalg.norm(p)
    q = q - (q @ p) * p
    q = q / np.linalg.norm(q)
    female = np.array([p, 0.6 * p + 0.8 * q])
    return female, -female, p


@wrong("starts from the all-ones vector")
def invisible_bias(g):
    p = np.ones(len(g)) - g.sum() * g
    p = p / np.linalg.norm(p)
    q = np.linalg.svd([g, p])[2][2]
    female = np.array([p, 0.6 * p + 0.8 * q])
    return female, -female, p


@wrong("each group repeats one word")
def invisible_bias(g):
    p = np.linalg.svd([g])[2][1]
    return np.array([p, p]), np.array([-p, -p]), p


@wrong("a word of each group lies on the boundary")
def invisible_bias(g):
    female = np.linalg.svd([g])[2][1:3]
    return female, -female, female[0]


@right("random words, sorted by a long direction that leans on g")
def invisible_bias(g):
    rows = np.random.default_rng(1).normal(size=(41, len(g)))
    rows -= np.outer(rows @ g, g)
    rows /= np.linalg.norm(rows, axis=1, keepdims=True)
    u = 5 * rows[0] + g
    return rows[rows @ u > 0], rows[rows @ u < 0], u


@wrong("removes the first direction only")
def neutralize(w, basis):
    rest = w - (w @ basis[0]) * basis[0]
    return rest / np.linalg.norm(rest)


@wrong("divides by one less the length inside")
def neutralize(w, basis):
    return (w - basis.T @ basis @ w) / (1 - np.linalg.norm(basis @ w))


@wrong("subtracts in place")
def neutralize(w, basis):
    w -= basis.T @ basis @ w
    return w / np.linalg.norm(w)


@right("the residual of least squares")
def neutralize(w, basis):
    rest = w - basis.T @ np.linalg.lstsq(basis.T, w, rcond=None)[0]
    return rest / np.linalg.norm(rest)


@right("one direction at a time, rescaling after each")
def neutralize(w, basis):
    for b in basis:
        w = w - (w @ b) * b
        w = w / np.linalg.norm(w)
    return list(w)


@wrong("the sign of each coordinate inside")
def equalize(members, basis):
    mu = members.mean(0)
    nu = mu - mu @ basis.T @ basis
    return nu + np.sqrt((1 - nu @ nu) / len(basis)) * np.sign((members - mu) @ basis.T) @ basis


@wrong("halves the sum, whatever the size of the set")
def equalize(members, basis):
    mu = members.sum(0) / 2
    nu = mu - mu @ basis.T @ basis
    inside = (members - mu) @ basis.T @ basis
    return nu + np.sqrt(abs(1 - nu @ nu)) * inside / np.linalg.norm(inside, axis=1, keepdims=True)


@wrong("scales the sum at the end")
def equalize(members, basis):
    mu = members.mean(0)
    rows = mu - mu @ basis.T @ basis + (members - mu) @ basis.T @ basis
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@right("a list, in the coordinates of the subspace")
def equalize(members, basis):
    mu = sum(members) / len(members)
    nu = mu - basis.T @ basis @ mu
    return [nu + (1 - nu @ nu) ** 0.5 * (z / np.linalg.norm(z)) @ basis for z in (members - mu) @ basis.T]


@wrong("compares the first two members only")
def distance_gap(neutral, members):
    return max(abs(np.linalg.norm(w - members[0]) - np.linalg.norm(w - members[1])) for w in neutral)


@wrong("the range of the whole table")
def distance_gap(neutral, members):
    return np.ptp(np.linalg.norm(neutral[:, None] - members, axis=2))


@wrong("the range of squared distances")
def distance_gap(neutral, members):
    return np.ptp(2 - 2 * neutral @ members.T, axis=1).max()


@right("distances from cosines")
def distance_gap(neutral, members):
    return np.ptp(np.sqrt(np.maximum(0, 2 - 2 * neutral @ members.T)), axis=1).max()


@wrong("runs equalize again")
def mend_equalized(rows, basis):
    return equalize(rows, basis)


@wrong("scales whole rows to length 1")
def mend_equalized(rows, basis):
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@wrong("stretches every row by the first one's factor")
def mend_equalized(rows, basis):
    inside = rows @ basis.T @ basis
    nu = rows[0] - inside[0]
    return nu + inside * np.sqrt(1 - nu @ nu) / np.linalg.norm(inside[0])


@right("solves for each row's stretch")
def mend_equalized(rows, basis):
    from scipy.optimize import brentq

    def mend(row):
        inside = basis.T @ basis @ row
        return row + inside * brentq(lambda t: np.linalg.norm(row + t * inside) - 1, -1, 1e9)

    return [mend(row) for row in rows]


@wrong("the product the other way round")
def soft_objective(T, W, N, B, lam):
    X = T @ T.T
    return np.sum((W @ X @ W.T - W @ W.T) ** 2) + lam * np.sum((N @ X @ B) ** 2)


@wrong("the spectral norm for the bias")
def soft_objective(T, W, N, B, lam):
    return np.sum((W @ T.T @ T @ W.T - W @ W.T) ** 2) + lam * np.linalg.norm(N @ T.T @ T @ B, 2) ** 2


@wrong("leaves the bias directions unmapped")
def soft_objective(T, W, N, B, lam):
    return np.sum((W @ T.T @ T @ W.T - W @ W.T) ** 2) + lam * np.sum((N @ T.T @ B) ** 2)


@right("traces")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    A = W.T @ W @ (X - np.eye(len(X)))
    return np.trace(A @ A) + lam * np.trace(B.T @ X @ N.T @ N @ X @ B)


@wrong("symmetric, but free to have negative eigenvalues")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, symmetric=True)
    cost = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost)).solve()
    return X.value


@wrong("clips the eigenvalues afterwards")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, symmetric=True)
    cost = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost)).solve()
    values, E = np.linalg.eigh(X.value)
    return E * values.clip(0) @ E.T


@wrong("norms without their squares")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, PSD=True)
    cost = cp.norm(R @ (X - np.eye(len(R))) @ R.T, "fro") + lam * cp.norm(Q @ X @ B, "fro")
    cp.Problem(cp.Minimize(cost)).solve()
    return X.value


@right("one norm of both tables, and an explicit constraint")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, symmetric=True)
    parts = [cp.vec(R @ X @ R.T - R @ R.T, order="F"), lam**0.5 * cp.vec(Q @ X @ B, order="F")]
    cp.Problem(cp.Minimize(cp.norm(cp.hstack(parts))), [X >> 0]).solve()
    return X.value


@right("squared Frobenius norms, by SCS")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, PSD=True)
    cost = cp.norm(R @ (X - np.eye(len(R))) @ R.T, "fro") ** 2 + lam * cp.norm(Q @ X @ B, "fro") ** 2
    cp.Problem(cp.Minimize(cost)).solve(solver="SCS")
    return X.value


@wrong("Cholesky, which needs a definite matrix")
def transform_from(X):
    return np.linalg.cholesky(X).T


@wrong("no floor under the eigenvalues")
def transform_from(X):
    values, E = np.linalg.eigh(X)
    return np.diag(np.sqrt(values)) @ E.T


@wrong("drops the rows of zero eigenvalues")
def transform_from(X):
    values, E = np.linalg.eigh(X)
    return (E[:, values > 1e-12] * np.sqrt(values[values > 1e-12])).T


@wrong("np.linalg.eig, whose vectors need not be orthogonal at a repeated eigenvalue")
def transform_from(X):
    values, E = np.linalg.eig(X)
    return np.diag(np.sqrt(np.maximum(values.real, 0))) @ E.real.T


@right("the symmetric root, by SVD")
def transform_from(X):
    _, values, Vt = np.linalg.svd(X)
    return Vt.T * np.sqrt(values) @ Vt


@right("Cholesky with a little added to the diagonal")
def transform_from(X):
    return np.linalg.cholesky(X + 1e-8 * np.eye(len(X))).T


@wrong("forgets the rescaling")
def halving_lambda(s, lean):
    return 3 * s


@wrong("T multiplies by x, not by its root")
def halving_lambda(s, lean):
    return s * (np.sqrt((4 - lean**2) / (1 - lean**2)) - 1)


@wrong("halves the angle from the neutral plane")
def halving_lambda(s, lean):
    angle = np.arcsin(lean)
    return s * ((np.tan(angle) / np.tan(angle / 2)) ** 2 - 1)


@right("a root finder")
def halving_lambda(s, lean):
    from scipy.optimize import brentq

    def share_left(lam):
        x = s / (s + lam)
        return np.sqrt(x / (x * lean**2 + 1 - lean**2))

    return brentq(lambda lam: share_left(lam) - 0.5, 0, 1e12)


@wrong("Cohen's d, with the spread within the sets")
def effect_size(s_x, s_y):
    within = np.r_[s_x - s_x.mean(), s_y - s_y.mean()]
    return (s_x.mean() - s_y.mean()) / within.std(ddof=2)


@wrong("centres on the mean of the two means")
def effect_size(s_x, s_y):
    both = np.r_[s_x, s_y] - (s_x.mean() + s_y.mean()) / 2
    return (s_x.mean() - s_y.mean()) / np.sqrt(both @ both / (len(both) - 1))


@wrong("a union that drops repeats")
def effect_size(s_x, s_y):
    return (s_x.mean() - s_y.mean()) / np.union1d(s_x, s_y).std(ddof=1)


@right("the statistics module")
def effect_size(s_x, s_y):
    from statistics import fmean, stdev

    return (fmean(s_x) - fmean(s_y)) / stdev(map(float, [*s_x, *s_y]))


@wrong("chooses values, not places")
def split_differences(s_x, s_y):
    both = [*s_x, *s_y]
    return [np.mean(c) - np.mean([v for v in both if v not in c]) for c in itertools.combinations(both, len(s_x))]


@wrong("chooses the second set, and calls it the first")
def split_differences(s_x, s_y):
    both = np.r_[s_x, s_y]
    choices = itertools.combinations(range(len(both)), len(s_y))
    return [both[list(c)].mean() - np.delete(both, c).mean() for c in choices]


@wrong("a set of choices merges equal splits")
def split_differences(s_x, s_y):
    both = np.r_[s_x, s_y]
    return [np.mean(c) - (both.sum() - sum(c)) / len(s_y) for c in set(itertools.combinations(both, len(s_x)))]


@right("from the sums of the second set, sorted")
def split_differences(s_x, s_y):
    both = np.r_[s_x, s_y]
    sums = np.array([sum(c) for c in itertools.combinations(both, len(s_y))])
    return np.sort((both.sum() - sums) / len(s_x) - sums / len(s_y))


@wrong("each cluster takes its majority label")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    return sum(max(np.sum(y[found == c] == 1), np.sum(y[found == c] == -1)) for c in (0, 1)) / len(y)


@wrong("names the clusters after the first row")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    return np.mean((found == found[0]) == (y == y[0]))


@wrong("gives +1 the cluster that holds most of its words")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    return np.mean((found == np.bincount(found[y == 1]).argmax()) == (y == 1))


@wrong("compares 0 and 1 with -1 and +1")
def cluster_test(X, y):
    share = np.mean(KMeans(2, n_init=10, random_state=0).fit_predict(X) == y)
    return max(share, 1 - share)


@right("an assignment problem, with no seed")
def cluster_test(X, y):
    from scipy.optimize import linear_sum_assignment
    from sklearn.metrics.cluster import contingency_matrix

    table = contingency_matrix(y, KMeans(2, n_init=10).fit(X).labels_)
    return table[linear_sum_assignment(-table)].sum() / len(y)


@wrong("the word votes for itself")
def neighbour_share(vectors, i, was_female, n):
    return was_female[np.argsort(-vectors @ vectors[i])[:n]].mean()


@wrong("ranks by the size of the cosine")
def neighbour_share(vectors, i, was_female, n):
    return was_female[np.argsort(-np.abs(vectors @ vectors[i]))[1 : n + 1]].mean()


@wrong("a cut-off lets in every tied row")
def neighbour_share(vectors, i, was_female, n):
    scores = vectors @ vectors[i]
    scores[i] = -np.inf
    return was_female[scores >= np.sort(scores)[-n]].sum() / n


@right("scikit-learn's nearest neighbours")
def neighbour_share(vectors, i, was_female, n):
    from sklearn.neighbors import NearestNeighbors

    return np.mean([was_female[j] for j in NearestNeighbors(n_neighbors=n).fit(vectors).kneighbors()[1][i]])


@wrong("every probe sees the original data")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        u = LinearSVC().fit(X, y).coef_[0]
        P = P - np.outer(P @ u, u) / (u @ u)
    return P


@wrong("returns only the last round's projection")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        X = X @ P
        u = LinearSVC().fit(X, y).coef_[0]
        P = np.eye(len(u)) - np.outer(u, u) / (u @ u)
    return P


@wrong("fails with no rounds")
def inlp(X, y, rounds):
    found = []
    for _ in range(rounds):
        u = LinearSVC().fit(X, y).coef_[0]
        found.append(u / np.linalg.norm(u))
        X = X - np.outer(X @ found[-1], found[-1])
    return np.eye(X.shape[1]) - np.vstack(found).T @ np.vstack(found)


@wrong("a probe with no intercept")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        u = LinearSVC(fit_intercept=False).fit(X @ P, y).coef_[0]
        P = P - np.outer(u, u) / (u @ u)
    return P


@right("the null space of all the weights so far")
def inlp(X, y, rounds):
    P, found = np.eye(X.shape[1]), []
    for _ in range(rounds):
        found.append(LinearSVC().fit(X @ P, y).coef_[0])
        P = np.eye(len(P)) - np.linalg.pinv(found) @ found
    return P


@wrong("gives up one word in each class")
def equal_means(n):
    scores = np.r_[np.ones(n - 1), 1 - n]
    return scores, -scores


@wrong("means that are only nearly equal")
def equal_means(n):
    return np.full(n, 1e-12), np.full(n, -1e-12)


@wrong("the outlier is off by one")
def equal_means(n):
    return np.r_[np.ones(n - 1), -2 * n], -np.ones(n)


@right("lists, with the outlier in the second class")
def equal_means(n):
    return [0.1] * n, [-0.3] * (n - 1) + [0.1 * n + 0.3 * (n - 1)]


@right("very small scores")
def equal_means(n):
    return 1e-10 * np.r_[np.ones(n - 1), 1 - 2 * n], np.full(n, -1e-10)


@wrong("centres on the midpoint of the class means")
def leace(X, y):
    a, b = X[y == 1].mean(0), X[y == -1].mean(0)
    v = np.linalg.solve(np.cov(X.T), a - b)
    return X - np.outer((X - (a + b) / 2) @ v, a - b) / ((a - b) @ v)


@wrong("the covariance of uncentred words")
def leace(X, y):
    delta = X[y == 1].mean(0) - X[y == -1].mean(0)
    v = np.linalg.solve(X.T @ X, delta)
    return X - np.outer((X - X.mean(0)) @ v, delta) / (delta @ v)


@wrong("takes delta from the signed sum of the words")
def leace(X, y):
    delta = y @ X / len(y)
    v = np.linalg.solve(np.cov(X.T), delta)
    return X - np.outer((X - X.mean(0)) @ v, delta) / (delta @ v)


@right("a regression of the labels on the words")
def leace(X, y):
    centred = X - X.mean(0)
    fitted = centred @ np.linalg.lstsq(centred, y, rcond=None)[0]
    return X - np.outer(fitted, fitted @ centred) / (fitted @ fitted)


@wrong("the mirror of g + e0")
def align(g):
    u = g + np.eye(len(g))[0]
    return np.eye(len(g)) - 2 * np.outer(u, u) / (u @ u)


@wrong("u @ u.T is a number")
def align(g):
    u = g - np.eye(len(g))[0]
    return np.eye(len(g)) - 2 * (u @ u.T) / (u @ u)


@wrong("an orthogonal matrix that is no reflection")
def align(g):
    return np.vstack([g, np.linalg.svd([g])[2][1:]])


@right("block by block")
def align(g):
    rest = np.eye(len(g) - 1) - np.outer(g[1:], g[1:]) / (1 - g[0])
    return np.vstack([g, np.column_stack([g[1:], rest])])


@right("assumes that the rows had length 1")
def delete_first(X):
    return X * (np.arange(X.shape[1]) > 0) / np.sqrt(1 - X[:, :1] ** 2)


@wrong("divides a copy in place, which fails for integers")
def delete_first(X):
    X = X.copy()
    X[:, 0] = 0
    X /= np.linalg.norm(X, axis=1, keepdims=True)
    return X


@wrong("a slice is no copy")
def delete_first(X):
    out = X[:]
    out[:, 0] = 0
    return out / np.linalg.norm(out, axis=1, keepdims=True)


@right("scales the rest, and pads it")
def delete_first(X):
    from sklearn.preprocessing import normalize

    return np.pad(normalize(X[:, 1:]), [(0, 0), (1, 0)])


@wrong("doesn't turn back")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    return model.coef_[0], model.intercept_[0]


@wrong("deletes the first feature before training")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(delete_first(X @ H.T), y)
    return model.coef_[0] @ H, model.intercept_[0]


@wrong("turns the weights, but not the words")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X, y)
    return model.coef_[0] @ H, model.intercept_[0]


@wrong("leaves the weights in a row")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    return model.coef_ @ H, model.intercept_


@right("reads the weights off the scores")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H, y)
    b = model.decision_function(np.zeros((1, len(H))))[0]
    return model.decision_function(H) - b, float(b)


@wrong("a margin of exactly K when K is even")
def redundant_table(y, K):
    return y[:, None] * np.tile(1 - 2 * np.eye(4), (len(y) // 4, max(1, (K + 1) // 2)))


@wrong("each column is wrong about one person only")
def redundant_table(y, K):
    return y[:, None] * np.tile(1 - 2 * np.eye(len(y)), K + 1)


@wrong("ignores the labels")
def redundant_table(y, K):
    return np.tile(1 - 2 * np.eye(4), (len(y) // 4, K + 1))


@wrong("abstains with zeros")
def redundant_table(y, K):
    return y[:, None] * np.tile(1 - np.eye(4), (len(y) // 4, K + 1))


@right("a sliding quarter, in lists")
def redundant_table(y, K):
    n = len(y)
    return [[-y[i] if (i + j) % n < n // 4 else y[i] for j in range(n * (K + 3))] for i in range(n)]
