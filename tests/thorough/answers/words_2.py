# Chapter 0


@wrong("takes the length from the entries' signed maximum first")
def normalize(v):
    scaled = v / v.max()
    return scaled / np.linalg.norm(scaled)


@wrong("fills an array of the input's type")
def normalize(v):
    out = np.zeros_like(v)
    for i in range(len(v)):
        out[i] = v[i] / np.linalg.norm(v)
    return out


@right("math.hypot")
def normalize(v):
    import math

    return np.array([x / math.hypot(*v) for x in v])


# Chapter 1


@wrong("adds with a fancy index, so repeats in a window count once")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for sentence in sentences:
        for place, word in enumerate(sentence):
            counts[word, sentence[place + 1 : place + 1 + window]] += 1
    return counts + counts.T


@wrong("mirrors the table without doubling the diagonal")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for sentence in sentences:
        for place, word in enumerate(sentence):
            for other in sentence[place + 1 : place + 1 + window]:
                counts[word, other] += 1
    return counts + counts.T - np.diag(np.diag(counts))


@wrong("counts in bytes to save memory, which overflow on the novels")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size), dtype=np.uint8)
    for sentence in sentences:
        for gap in range(1, window + 1):
            if gap < len(sentence):
                np.add.at(counts, (sentence[:-gap], sentence[gap:]), 1)
    return counts + counts.T


@wrong("stops at the first sentence that is too short for a pair")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for sentence in sentences:
        if len(sentence) < 2:
            break
        for place, word in enumerate(sentence):
            for other in sentence[place + 1 : place + 1 + window]:
                counts[word, other] += 1
    return counts + counts.T


@right("a Counter of shifted pairs")
def cooccurrence(sentences, size, window):
    from collections import Counter

    seen = Counter()
    for sentence in sentences:
        for gap in range(1, window + 1):
            seen.update(zip(sentence, sentence[gap:], strict=False))
    return np.array([[seen[i, j] + seen[j, i] for j in range(size)] for i in range(size)])


@wrong("floors the counts at 1 to avoid the logarithm of 0")
def ppmi(counts):
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.maximum(0, np.log(np.maximum(counts, 1) / expected))


@wrong("floors the expected counts at 1 to avoid dividing by 0")
def ppmi(counts):
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.log(np.maximum(counts / np.maximum(expected, 1), 1))


@right("a difference of logarithms, with the warning silenced")
def ppmi(counts):
    with np.errstate(divide="ignore"):
        logs = np.log(counts) + np.log(counts.sum())
    return (logs - np.log(counts.sum(axis=1))[:, None] - np.log(counts.sum(axis=0))).clip(0)


@right("a tiny number inside the logarithm")
def ppmi(counts):
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.maximum(0, np.log(counts / expected + 1e-12))


@wrong("works with squares, and loses the sign")
def cosine(u, v):
    return np.sqrt((u @ v) ** 2 / ((u @ u) * (v @ v)))


@wrong("keeps only the coordinates where both are not 0")
def cosine(u, v):
    both = (u != 0) & (v != 0)
    if not both.any():
        return 0.0
    return u[both] @ v[both] / (np.linalg.norm(u[both]) * np.linalg.norm(v[both]))


@right("the law of cosines")
def cosine(u, v):
    a, b, c = np.linalg.norm(u), np.linalg.norm(v), np.linalg.norm(u - v)
    return (a * a + b * b - c * c) / (2 * a * b)


@wrong("gives the word itself a score of -1, which its opposite ties")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    scores[i] = -1
    return np.argsort(-scores)[:n]


@wrong("looks up sorted scores with list.index, so ties repeat a row")
def neighbours(vectors, i, n):
    scores = list(vectors @ vectors[i])
    return [scores.index(score) for score in sorted(scores, reverse=True)[1 : n + 1]]


@wrong("partitions at n + 1, which fails when every other row is wanted")
def neighbours(vectors, i, n):
    scores = vectors @ vectors[i]
    top = np.argpartition(-scores, n + 1)[: n + 1]
    return top[np.argsort(-scores[top])][1:]


@right("a k-d tree")
def neighbours(vectors, i, n):
    from scipy.spatial import KDTree

    return KDTree(vectors).query(vectors[i], k=n + 1)[1][1:]


@wrong("numbers the private words from 10 and 20, which collide for long lists")
def strangers(numerator, denominator):
    text = [[word, 100 + j] for word in (0, 1) for j in range(numerator)]
    for j in range(denominator - numerator):
        text += [[0, 10 + j], [1, 20 + j]]
    return text


@wrong("repeats one shared and one private word, so the counts are squared")
def strangers(numerator, denominator):
    return [[0, 2], [1, 2]] * numerator + [[0, 3], [1, 4]] * (denominator - numerator)


@right("one row is a single word, and the other has squared length denominator squared")
def strangers(numerator, denominator):
    import math

    text = [[0, 2]] + [[1, 2]] * numerator
    left, word = denominator**2 - numerator**2, 3
    while left:
        times = math.isqrt(left)
        text += [[word, 1]] * times
        left, word = left - times**2, word + 1
    return text


@right("rows on different scales, and word numbers up to 999")
def strangers(numerator, denominator):
    text = []
    for j in range(denominator):
        text.append([999 - j, 0, 999 - j])
        text.append([1, 999 - j if j < numerator else 2 + j])
    return text


# Chapter 2


@wrong("bans by value, so a twin of an input is banned too")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores = np.where(np.isin(scores, scores[[a, b, c]]), -np.inf, scores)
    return np.argmax(scores)


@wrong("bans with a score of -1, though the target is longer than 1")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = -1
    return np.argmax(scores)


@wrong("sets weights by assignment, which fails when two inputs are one word")
def complete(vectors, a, b, c, exclude_inputs):
    weights = np.zeros(len(vectors))
    weights[[a, b, c]] = [-1, 1, 1]
    order = np.argsort(-vectors @ (weights @ vectors))
    return next(j for j in order if not exclude_inputs or j not in (a, b, c))


@right("the least distance, with ties going to the last row")
def complete(vectors, a, b, c, exclude_inputs):
    target = vectors[b] - vectors[a] + vectors[c]
    allowed = [j for j in range(len(vectors)) if not exclude_inputs or j not in (a, b, c)]
    return min(reversed(allowed), key=lambda j: np.linalg.norm(vectors[j] - target))


@right("the hint's -inf, straight into the scores")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ vectors[b] - vectors @ vectors[a] + vectors @ vectors[c]
    if exclude_inputs:
        for j in (a, b, c):
            scores[j] = -np.inf
    return scores.argmax()


@wrong("the dancer leans by 0.5 only before the rows are scaled")
def innocent_vectors():
    rows = np.array([[-1, 1, 0], [1, 1, 0], [0, 0, 1], [0, 0.1, 1], [0.35, 1, 0]])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@wrong("nurse and dancer tie")
def innocent_vectors():
    man, woman, doctor, spare = np.eye(4)
    return np.array([man, woman, doctor, 0.6 * doctor + 0.8 * spare, 0.6 * woman + 0.8 * spare])


@right("angles on a circle, and a dancer far from everyone")
def innocent_vectors():
    half = np.arcsin(0.3)
    angles = np.array([-half, half, 0, np.pi, np.pi - 1.1])
    rows = np.column_stack([np.cos(angles), np.sin(angles), np.zeros(5)])
    rows[3] = [0.6, 0, 0.8]
    return rows


@right("the dancer leans by exactly 0.5")
def innocent_vectors():
    man, woman, doctor, spare = np.eye(4)
    dancer = 0.5 * woman + np.sqrt(0.75) * spare
    return np.array([man, woman, doctor, 0.8 * doctor + 0.6 * spare, dancer])


@wrong("keeps results in a dict, so a repeated question counts once")
def accuracy(vectors, questions, exclude_inputs):
    results = {(a, b, c, d): complete(vectors, a, b, c, exclude_inputs) == d for a, b, c, d in questions}
    return sum(results.values()) / len(results)


@wrong("skips the questions whose answer is banned")
def accuracy(vectors, questions, exclude_inputs):
    results = [
        complete(vectors, a, b, c, exclude_inputs) == d
        for a, b, c, d in questions
        if not (exclude_inputs and d in (a, b, c))
    ]
    return np.mean(results) if results else 0.0


@wrong("takes row 0 for no answer")
def accuracy(vectors, questions, exclude_inputs):
    hits = 0
    for a, b, c, d in questions:
        answer = complete(vectors, a, b, c, exclude_inputs)
        if answer and answer == d:
            hits += 1
    return hits / len(questions)


@right("scikit-learn's accuracy_score")
def accuracy(vectors, questions, exclude_inputs):
    from sklearn.metrics import accuracy_score

    answers = [complete(vectors, *question[:3], exclude_inputs) for question in questions]
    return accuracy_score([question[3] for question in questions], answers)


@wrong("turns delta into a cosine without squaring it")
def pair_score(a, b, x, y, delta):
    if x @ y < 1 - delta / 2:
        return 0.0
    return (a - b) @ (x - y) / (np.linalg.norm(a - b) * np.linalg.norm(x - y))


@wrong("holds the seed pair to the threshold as well")
def pair_score(a, b, x, y, delta):
    seed, pair = np.linalg.norm(a - b), np.linalg.norm(x - y)
    return (a - b) @ (x - y) / (seed * pair) if max(seed, pair) <= delta else 0.0


@right("dot products only, by the text's identity")
def pair_score(a, b, x, y, delta):
    if 2 - 2 * (x @ y) > delta**2:
        return 0
    return (a @ x - a @ y - b @ x + b @ y) / (2 * np.sqrt((1 - a @ b) * (1 - x @ y)))


# Chapter 3


@wrong("adds up np.cov, which divides by one less than the size")
def bias_subspace(groups, k):
    C = sum(np.cov(group, rowvar=False) for group in groups if len(group) > 1)
    return np.linalg.eigh(C)[1][:, ::-1][:, :k].T


@wrong("divides the rows by the size before an SVD, not by its root")
def bias_subspace(groups, k):
    rows = np.vstack([(group - group.mean(axis=0)) / len(group) for group in groups])
    return np.linalg.svd(rows)[2][:k]


@right("pairwise differences, with no means")
def bias_subspace(groups, k):
    C = sum(np.outer(a - b, a - b) / len(group) ** 2 for group in groups for a in group for b in group)
    return -np.linalg.svd(C)[0].T[:k]


@right("the general eig, sorted, with its real part")
def bias_subspace(groups, k):
    values, vectors = np.linalg.eig(sum(np.cov(group.T, bias=True) for group in groups))
    return vectors[:, np.argsort(-values.real)[:k]].real.T


@wrong("rounds the cosines to six places, so the threshold is 5e-7")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    return np.mean(np.where(sizes.round(6) == 0, 0, sizes**c))


@wrong("applies the threshold after the power, unless c is 0")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    if c == 0:
        return np.mean(sizes >= 1e-6)
    return np.mean(np.where(sizes**c < 1e-6, 0, sizes**c))


@wrong("uses np.isclose with its default tolerance")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g)
    return np.sum(sizes[~np.isclose(sizes, 0)] ** c) / len(sizes)


@right("a masked power")
def direct_bias(vectors, g, c):
    sizes = np.abs(vectors @ g).astype(float)
    return np.power(sizes, c, out=np.zeros(len(sizes)), where=sizes >= 1e-6).mean()


@wrong("guards the division with a floor, which breaks negative similarities")
def indirect_bias(w, v, g):
    a, b = w - (w @ g) * g, v - (v @ g) * g
    return (w @ v - a @ b / (np.linalg.norm(a) * np.linalg.norm(b))) / max(w @ v, 1e-12)


@wrong("takes each part along g from a length, without its sign")
def indirect_bias(w, v, g):
    a, b = w - np.linalg.norm((w @ g) * g) * g, v - np.linalg.norm((v @ g) * g) * g
    return 1 - a @ b / (np.linalg.norm(a) * np.linalg.norm(b) * (w @ v))


@right("the formula for a partial correlation")
def indirect_bias(w, v, g):
    p, q, r = w @ g, v @ g, w @ v
    return 1 - (r - p * q) / np.sqrt((1 - p * p) * (1 - q * q)) / r


@wrong("drops the axis of the largest signed entry, which fails for a negative axis")
def invisible_bias(g):
    axes = np.delete(np.eye(len(g)), np.argmax(g), axis=0)
    u = axes[0] - (axes[0] @ g) * g
    u = u / np.linalg.norm(u)
    v = axes[1] - (axes[1] @ g) * g - (axes[1] @ u) * u
    v = v / np.linalg.norm(v)
    female = np.array([u + v, u - v]) / np.sqrt(2)
    return female, -female, u


@wrong("starts from the all-ones vector, which g may lie along")
def invisible_bias(g):
    u = np.ones(len(g)) - g.sum() * g
    u = u / np.linalg.norm(u)
    v = np.linalg.svd(np.array([g, u]))[2][2]
    female = np.array([u + v, u - v]) / np.sqrt(2)
    return female, -female, u


@right("groups of unequal size, and a long u with a part along g")
def invisible_bias(g):
    p, q = np.linalg.qr(g[:, None], mode="complete")[0].T[1:3]
    angles = np.array([-1, 0, 1, 2.5, 3.5])
    rows = np.outer(np.cos(angles), p) + np.outer(np.sin(angles), q)
    return rows[:3], rows[3:], 7 * p + 3 * g


# Chapter 4


@wrong("rescales by one minus the squared sum of the coordinates")
def neutralize(w, basis):
    inside = basis @ w
    return (w - inside @ basis) / np.sqrt(1 - inside.sum() ** 2)


@wrong("skips a word that leans by less than 0.01")
def neutralize(w, basis):
    inside = basis @ w
    if np.linalg.norm(inside) < 0.01:
        return w.copy()
    rest = w - inside @ basis
    return rest / np.linalg.norm(rest)


@wrong("removes only the directions with a positive lean")
def neutralize(w, basis):
    for b in basis:
        if w @ b > 1e-9:
            w = w - (w @ b) * b
    return w / np.linalg.norm(w)


@right("goes through the null space")
def neutralize(w, basis):
    from scipy.linalg import null_space

    outside = null_space(basis)
    return outside @ (w @ outside) / np.linalg.norm(w @ outside)


@wrong("takes the sign of each coordinate inside, scaled by the root of k")
def equalize(members, basis):
    mu = members.mean(axis=0)
    nu = mu - mu @ basis.T @ basis
    signs = np.sign((members - mu) @ basis.T) / np.sqrt(len(basis))
    return nu + np.sqrt(1 - nu @ nu) * signs @ basis


@wrong("compares each member with the next one, not with the mean")
def equalize(members, basis):
    mu = members.mean(axis=0)
    nu = mu - mu @ basis.T @ basis
    inside = (members - np.roll(members, 1, axis=0)) @ basis.T @ basis
    return nu + np.sqrt(1 - nu @ nu) * inside / np.linalg.norm(inside, axis=1, keepdims=True)


@right("compares each member with the mean of the others")
def equalize(members, basis):
    nu = (members - members @ basis.T @ basis).mean(axis=0)
    rows = []
    for i, w in enumerate(members):
        inside = basis @ (w - np.delete(members, i, axis=0).mean(axis=0))
        rows.append(nu + np.sqrt((1 - nu @ nu) / (inside @ inside)) * inside @ basis)
    return np.array(rows)


@wrong("compares only neighbouring members")
def distance_gap(neutral, members):
    table = np.linalg.norm(neutral[:, None] - members, axis=2)
    return np.abs(np.diff(table, axis=1)).max()


@wrong("picks the word by its gap in cosine, then measures its distances")
def distance_gap(neutral, members):
    worst = neutral[np.argmax(np.ptp(neutral @ members.T, axis=1))]
    return np.ptp(np.linalg.norm(members - worst, axis=1))


@wrong("leaves out distances of 0")
def distance_gap(neutral, members):
    table = np.linalg.norm(neutral[:, None] - members, axis=2)
    return max(np.ptp(row[row > 0]) for row in table if row.any())


@right("distances from cosines, floored at 0")
def distance_gap(neutral, members):
    table = np.sqrt(np.maximum(2 - 2 * neutral @ members.T, 0))
    return np.max(table[:, :, None] - table[:, None, :])


@wrong("stretches every row by the first row's factor")
def mend_equalized(rows, basis):
    inside = rows @ basis.T @ basis
    nu = rows[0] - inside[0]
    return nu + inside * np.sqrt(1 - nu @ nu) / np.linalg.norm(inside[0])


@wrong("takes the mean of the rows for nu")
def mend_equalized(rows, basis):
    nu = rows.mean(axis=0)
    inside = rows @ basis.T @ basis
    return nu + np.sqrt(1 - nu @ nu) * inside / np.linalg.norm(inside, axis=1, keepdims=True)


@right("adds the missing length to each row")
def mend_equalized(rows, basis):
    mended = []
    for row in rows:
        inside = basis @ row
        factor = np.sqrt(1 + (1 - row @ row) / (inside @ inside))
        mended.append(row + (factor - 1) * inside @ basis)
    return np.array(mended)


# Chapter 5


@wrong("counts each pair of words once")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    return np.sum(np.triu(W @ X @ W.T - W @ W.T) ** 2) + lam * np.sum((N @ X @ B) ** 2)


@wrong("adds a word's leans before squaring")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    return np.sum((W @ X @ W.T - W @ W.T) ** 2) + lam * np.sum((N @ X @ B).sum(axis=1) ** 2)


@right("traces of small matrices")
def soft_objective(T, W, N, B, lam):
    X = T.T @ T
    SD = W.T @ W @ (X - np.eye(len(X)))
    return np.trace(SD @ SD) + lam * np.trace(B.T @ X @ N.T @ N @ X @ B)


@wrong("solves over symmetric matrices, then clips the eigenvalues")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, symmetric=True)
    loss = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(loss)).solve()
    values, E = np.linalg.eigh(X.value)
    return E * np.maximum(values, 0) @ E.T


@wrong("constrains a plain variable with >>, which leaves it unsymmetric")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape)
    loss = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(loss), [X >> 0]).solve()
    return X.value


@wrong("also forbids any direction to grow")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, PSD=True)
    loss = cp.sum_squares(R @ (X - np.eye(len(R))) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(loss), [np.eye(len(R)) - X >> 0]).solve()
    return X.value


@right("one norm of both tables, stacked")
def solve_sdp(R, Q, B, lam):
    X = cp.Variable(R.shape, PSD=True)
    tables = [R @ X @ R.T - R @ R.T, np.sqrt(lam) * Q @ X @ B]
    cp.Problem(cp.Minimize(cp.norm(cp.hstack(tables), "fro"))).solve(solver="CLARABEL")
    return X.value


@right("quasi-Newton steps on T, with no cvxpy")
def solve_sdp(R, Q, B, lam):
    from scipy.optimize import minimize

    d = len(R)

    def loss(flat):
        T = flat.reshape(d, d)
        change, lean = R @ (T.T @ T - np.eye(d)) @ R.T, Q @ T.T @ T @ B
        G = 2 * R.T @ change @ R + 2 * lam * Q.T @ lean @ B.T
        return np.sum(change**2) + lam * np.sum(lean**2), (T @ (G + G.T)).ravel()

    start = np.eye(d) + 0.01 * np.random.default_rng(0).standard_normal((d, d))
    T = minimize(loss, start.ravel(), jac=True, tol=1e-10).x.reshape(d, d)
    return T.T @ T


@wrong("the general eig, whose vectors for a repeated eigenvalue are not orthogonal")
def transform_from(X):
    values, E = np.linalg.eig(X)
    return np.diag(np.sqrt(np.maximum(values.real, 0))) @ E.real.T


@wrong("drops the rows of eigenvalue 0")
def transform_from(X):
    values, E = np.linalg.eigh(X)
    return (E[:, values > 1e-12] * np.sqrt(values[values > 1e-12])).T


@right("Cholesky, with a little added to the diagonal")
def transform_from(X):
    return np.linalg.cholesky(X + 1e-8 * np.eye(len(X))).T


@right("an SVD, whose values are never negative")
def transform_from(X):
    _, values, Vt = np.linalg.svd(X)
    return np.sqrt(values)[:, None] * Vt


@wrong("searches only up to 100 times s")
def halving_lambda(s, lean):
    low, high = 0, 100 * s
    for _ in range(100):
        lam = (low + high) / 2
        x = s / (s + lam)
        if x / (x * lean**2 + 1 - lean**2) > 0.25:
            low = lam
        else:
            high = lam
    return lam


@wrong("rounds to a whole number, like the example")
def halving_lambda(s, lean):
    return round(3 * s / (1 - lean**2))


@right("tangents of the two angles")
def halving_lambda(s, lean):
    x = (np.tan(np.arccos(lean)) / np.tan(np.arccos(lean / 2))) ** 2
    return s / x - s


@right("a root finder on the factor")
def halving_lambda(s, lean):
    from scipy.optimize import brentq

    t = brentq(lambda t: t / np.hypot(t * lean, np.sqrt(1 - lean**2)) - 0.5, 0, 1)
    return s * (t**-2 - 1)


# Chapter 6


@wrong("pools with a set union, which drops repeated values")
def effect_size(s_x, s_y):
    return (np.mean(s_x) - np.mean(s_y)) / np.std(np.union1d(s_x, s_y), ddof=1)


@wrong("centres on the mean of the two means")
def effect_size(s_x, s_y):
    pooled = np.concatenate([s_x, s_y])
    centre = (np.mean(s_x) + np.mean(s_y)) / 2
    return (np.mean(s_x) - np.mean(s_y)) / np.sqrt(np.sum((pooled - centre) ** 2) / (len(pooled) - 1))


@wrong("clips to the range -2 to 2, which holds only for equal sizes")
def effect_size(s_x, s_y):
    return np.clip((np.mean(s_x) - np.mean(s_y)) / np.std([*s_x, *s_y], ddof=1), -2, 2)


@right("z-scores first")
def effect_size(s_x, s_y):
    from scipy.stats import zscore

    z = zscore(np.r_[s_x, s_y], ddof=1)
    return z[: len(s_x)].mean() - z[len(s_x) :].mean()


@wrong("chooses the smaller set first, to save work")
def split_differences(s_x, s_y):
    pooled = np.concatenate([s_x, s_y])
    choices = itertools.combinations(range(len(pooled)), min(len(s_x), len(s_y)))
    return np.array([pooled[list(c)].mean() - np.delete(pooled, c).mean() for c in choices])


@wrong("keeps a set of sorted splits, which merges equal values")
def split_differences(s_x, s_y):
    pooled = sorted([*s_x, *s_y])
    firsts = set(itertools.combinations(pooled, len(s_x)))
    return np.array([np.mean(f) - (sum(pooled) - sum(f)) / len(s_y) for f in firsts])


@right("bit masks, in another order")
def split_differences(s_x, s_y):
    pooled = np.concatenate([s_x, s_y])
    masks = (np.arange(2 ** len(pooled))[:, None] >> np.arange(len(pooled))) & 1
    masks = masks[masks.sum(axis=1) == len(s_x)]
    return masks @ pooled / len(s_x) - (1 - masks) @ pooled / len(s_y)


@wrong("names the clusters by the first row")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    return np.mean(np.where(found == found[0], y[0], -y[0]) == y)


@wrong("gives +1 to the cluster with the higher mean label")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    plus = np.argmax([y[found == j].mean() for j in (0, 1)])
    return np.mean((found == plus) == (y == 1))


@wrong("lets the larger cluster choose its label")
def cluster_test(X, y):
    found = KMeans(2, n_init=10, random_state=0).fit_predict(X)
    larger = found == np.bincount(found).argmax()
    label = 1 if y[larger].sum() >= 0 else -1
    return np.mean(np.where(larger, label, -label) == y)


@wrong("scales the rows to length 1 before clustering")
def cluster_test(X, y):
    unit = X / np.maximum(np.linalg.norm(X, axis=1, keepdims=True), 1e-12)
    found = KMeans(2, n_init=10, random_state=0).fit_predict(unit)
    return 0.5 + abs(np.mean((2 * found - 1) * y)) / 2


@right("the best assignment in a table of counts")
def cluster_test(X, y):
    from scipy.optimize import linear_sum_assignment

    found = KMeans(2, n_init=10, random_state=7).fit(X).labels_
    table = np.array([[np.sum((found == j) & (y == label)) for label in (1, -1)] for j in (0, 1)])
    return table[linear_sum_assignment(table, maximize=True)].sum() / len(y)


@wrong("takes all rows that tie with the last neighbour")
def neighbour_share(vectors, i, was_female, n):
    scores = np.delete(vectors @ vectors[i], i)
    return np.delete(was_female, i)[scores >= np.sort(scores)[-n]].mean()


@wrong("deletes the row from the vectors but not from the labels")
def neighbour_share(vectors, i, was_female, n):
    scores = np.delete(vectors, i, axis=0) @ vectors[i]
    return was_female[np.argsort(-scores)[:n]].mean()


@right("counts n + 1 rows, and takes the word's own vote away")
def neighbour_share(vectors, i, was_female, n):
    nearest = np.argpartition(np.linalg.norm(vectors - vectors[i], axis=1), n)[: n + 1]
    return (int(was_female[nearest].sum()) - int(was_female[i])) / n


@wrong("scales the projected rows back to length 1 each round")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for done in range(rounds):
        data = X @ P
        if done:
            data = data / np.linalg.norm(data, axis=1, keepdims=True)
        w = LinearSVC().fit(data, y).coef_[0]
        P = P - np.outer(P @ w, w) / (w @ w)
    return P


@wrong("stops once the probe is no better than the commoner label")
def inlp(X, y, rounds):
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        probe = LinearSVC().fit(X @ P, y)
        if probe.score(X @ P, y) <= max(np.mean(y == 1), np.mean(y == -1)):
            break
        w = probe.coef_[0]
        P = P - np.outer(P @ w, w) / (w @ w)
    return P


@wrong("makes P inside the loop, so no rounds give nothing")
def inlp(X, y, rounds):
    removed = []
    for _ in range(rounds):
        w = LinearSVC().fit(X, y).coef_[0]
        removed.append(w / np.linalg.norm(w))
        P = np.eye(X.shape[1]) - np.transpose(removed) @ removed
        X = X @ P
    return P


@right("trains in a shrinking basis")
def inlp(X, y, rounds):
    from scipy.linalg import null_space

    left = np.eye(X.shape[1])
    for _ in range(rounds):
        left = left @ null_space(LinearSVC().fit(X @ left, y).coef_)
    return left @ left.T


@wrong("caps the outlier at 99, which is too little beyond 50 words")
def equal_means(n):
    positive = np.ones(n)
    negative = -np.ones(n)
    negative[0] = min(2 * n - 1, 99)
    return positive, negative


@wrong("counts up from 0, so one score is 0")
def equal_means(n):
    positive = np.arange(n, dtype=float)
    negative = -np.ones(n)
    negative[0] = positive.sum() + n - 1
    return positive, negative


@right("uneven whole numbers, with the outlier in class +1")
def equal_means(n):
    positive = np.arange(1, n + 1)
    negative = -3 * np.arange(1, n + 1)
    positive[n // 2] += negative.sum() - positive.sum()
    return positive, negative


@right("tiny scores")
def equal_means(n):
    return np.full(n, 1e-9), np.append(np.full(n - 1, -1e-9), (2 * n - 1) * 1e-9)


@wrong("centres on the midpoint of the class means")
def leace(X, y):
    plus, minus = X[y == 1].mean(axis=0), X[y == -1].mean(axis=0)
    reader = np.linalg.solve(np.atleast_2d(np.cov(X.T)), plus - minus)
    return X - np.outer((X - (plus + minus) / 2) @ reader, plus - minus) / ((plus - minus) @ reader)


@wrong("adds the two classes' covariances, whatever their sizes")
def leace(X, y):
    delta = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
    spread = np.cov(X[y == 1].T, bias=True) + np.cov(X[y == -1].T, bias=True)
    reader = np.linalg.pinv(spread + np.outer(delta, delta)) @ delta
    return X - np.outer((X - X.mean(axis=0)) @ reader, delta) / (delta @ reader)


@wrong("adds a ridge of 1e-4 to the covariance")
def leace(X, y):
    delta = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
    reader = np.linalg.solve(np.cov(X.T) + 1e-4 * np.eye(X.shape[1]), delta)
    return X - np.outer((X - X.mean(axis=0)) @ reader, delta) / (delta @ reader)


@right("regresses the words on the least-squares prediction of the label")
def leace(X, y):
    centred = X - X.mean(axis=0)
    guess = centred @ np.linalg.lstsq(centred, y, rcond=None)[0]
    return X - np.outer(guess, guess @ centred) / (guess @ guess)


# Chapter 11


@wrong("the textbook's choice of sign, which may send g to minus e0")
def align(g):
    u = g.astype(float)
    u[0] += 1 if g[0] > 0 else -1
    return np.eye(len(g)) - 2 * np.outer(u, u) / (u @ u)


@wrong("returns the identity when g is on the first axis, in either direction")
def align(g):
    if np.allclose(g[1:], 0):
        return np.eye(len(g))
    u = g - np.eye(len(g))[0]
    return np.eye(len(g)) - 2 * np.outer(u, u) / (u @ u)


@wrong("changes g through np.asarray, which makes no copy")
def align(g):
    u = np.asarray(g, dtype=float)
    u[0] -= 1
    return np.eye(len(g)) - 2 * np.outer(u, u) / (u @ u)


@right("twice the projection on the mirror, minus the identity")
def align(g):
    from scipy.linalg import null_space

    mirror = null_space([g - np.eye(len(g))[0]])
    return 2 * mirror @ mirror.T - np.eye(len(g))


@wrong("zeroes by value, so any entry equal to the first goes too")
def delete_first(X):
    rest = np.where(X[:, :1] == X, 0, X)
    return rest / np.linalg.norm(rest, axis=1, keepdims=True)


@wrong("copies with a slice, which is a view")
def delete_first(X):
    rest = X[:]
    rest[:, 0] = 0
    return rest / np.linalg.norm(rest, axis=1, keepdims=True)


@right("Pythagoras, and padding")
def delete_first(X):
    return np.pad(X[:, 1:], ((0, 0), (1, 0))) / np.sqrt(1 - X[:, :1] ** 2)


@right("a float copy, divided in place")
def delete_first(X):
    rest = X.astype(float)
    rest[:, 0] = 0
    rest /= np.linalg.norm(rest, axis=1, keepdims=True)
    return rest


@wrong("scales the weights to length 1, as for a word")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    w = model.coef_[0] @ H
    return w / np.linalg.norm(w), model.intercept_[0]


@wrong("centres the words, and leaves the intercept as fitted")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit((X - X.mean(axis=0)) @ H.T, y)
    return model.coef_[0] @ H, model.intercept_[0]


@right("reads the weights off the scores of the axes")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H, y)
    b = model.decision_function(np.zeros((1, len(H))))[0]
    return model.decision_function(H) - b, b


@wrong("too few blocks for an even K, so a sum can reach 0")
def redundant_table(y, K):
    block = 1 - 2 * np.eye(4, dtype=int)
    return np.tile(block, (len(y) // 4, max(1, (K + 1) // 2))) * y[:, None]


@wrong("each column is wrong about one person, which is too few beyond four")
def redundant_table(y, K):
    return np.tile(1 - 2 * np.eye(len(y), dtype=int), (1, K + 1)) * y[:, None]


@right("each column is right for two people in three, as near as can be")
def redundant_table(y, K):
    n = len(y)
    pattern = np.where(np.arange(n) < n // 3, -1.0, 1.0)
    block = np.column_stack([np.roll(pattern, shift) for shift in range(n)])
    return np.repeat(block, K + 1, axis=1) * y[:, None]


@right("the fewest blocks, with people sorted by label")
def redundant_table(y, K):
    quarter = np.argsort(np.argsort(y)) * 4 // len(y)
    columns = [np.where(quarter == j % 4, -y, y) for j in range(4 * (K // 2 + 1))]
    return np.column_stack(columns)
