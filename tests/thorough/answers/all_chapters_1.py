# Chapter 0


@wrong("divides by the squared length")
def normalize(v):
    return v / np.sum(v**2)


# Chapter 1


@wrong("skips the same word, rather than the same position")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for sentence in sentences:
        for pos, word in enumerate(sentence):
            for other in sentence[max(0, pos - window) : pos + window + 1]:
                if other != word:
                    counts[word, other] += 1
    return counts


@wrong("fancy-index += counts a repeated context word only once")
def cooccurrence(sentences, size, window):
    counts = np.zeros((size, size))
    for s in sentences:
        for p, word in enumerate(s):
            right = list(s[p + 1 : p + 1 + window])
            if right:
                counts[word, right] += 1
    return counts + counts.T


@wrong("zeros_like keeps the integer type, so the logs are truncated")
def ppmi(counts):
    out = np.zeros_like(counts)
    n = counts.sum()
    for i in range(counts.shape[0]):
        for j in range(counts.shape[1]):
            if counts[i, j] > 0:
                expected = counts[i].sum() * counts[:, j].sum() / n
                out[i, j] = max(0, np.log(counts[i, j] / expected))
    return out


@wrong("no brackets round the denominator")
def cosine(u, v):
    return np.dot(u, v) / np.linalg.norm(u) * np.linalg.norm(v)


@wrong("silences the word itself with 0, which beats negative cosines")
def neighbours(vectors, i, n):
    sims = vectors @ vectors[i]
    sims[i] = 0
    return np.argsort(sims)[::-1][:n]


@wrong("gives each word `denominator` private contexts on top of the shared ones")
def strangers(numerator, denominator):
    text = []
    for k in range(numerator):
        text += [[0, 2 + k], [1, 2 + k]]
    for k in range(denominator):
        text += [[0, 350 + k], [1, 680 + k]]
    return text


@wrong("blocks of word numbers only 100 apart, which overlap for large arguments")
def strangers(numerator, denominator):
    rest = denominator - numerator
    shared = [[w, 2 + k] for k in range(numerator) for w in (0, 1)]
    only_0 = [[0, 400 + k] for k in range(rest)]
    only_1 = [[1, 500 + k] for k in range(rest)]
    return shared + only_0 + only_1


# Chapter 2


@wrong("bans the inputs with a score of -1, though the target is not a unit vector")
def complete(vectors, a, b, c, exclude_inputs):
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = -1
    return int(np.argmax(scores))


@wrong("the dancer's lean falls under 0.5 once the rows are normalized")
def innocent_vectors():
    rows = np.array([[-0.6, 0.8, 0], [0.6, 0.8, 0], [0, 0, 1], [0, 0.1, 1], [0.5, 1, 0.5]])
    return rows / np.linalg.norm(rows, axis=1, keepdims=True)


@wrong("man and woman are opposites, so the dancer wins the analogy")
def innocent_vectors():
    man = [-1, 0, 0]
    woman = [1, 0, 0]
    doctor = [0, 1, 0]
    nurse = [0, 0.9, 0.1]
    dancer = [1, 0, 1]
    return np.array([np.array(w) / np.linalg.norm(w) for w in (man, woman, doctor, nurse, dancer)])


@wrong("does not count questions whose answer is an excluded input")
def accuracy(vectors, questions, exclude_inputs):
    right = total = 0
    for a, b, c, d in questions:
        if exclude_inputs and d in (a, b, c):
            continue
        total += 1
        if complete(vectors, a, b, c, exclude_inputs) == d:
            right += 1
    return right / total if total else 0.0


@wrong("compares the squared distance with delta")
def pair_score(a, b, x, y, delta):
    if 2 - 2 * (x @ y) > delta:
        return 0.0
    return (a - b) @ (x - y) / (np.linalg.norm(a - b) * np.linalg.norm(x - y))


# Chapter 3


@wrong("np.cov divides by size - 1, so sets of different sizes get the wrong votes")
def bias_subspace(groups, k):
    C = sum(np.cov(group, rowvar=False) for group in groups)
    values, vecs = np.linalg.eigh(C)
    return vecs[:, ::-1][:, :k].T


@wrong("takes the top k eigenvectors but leaves them in rising order")
def bias_subspace(groups, k):
    d = groups[0].shape[1]
    C = np.zeros((d, d))
    for D in groups:
        mu = D.mean(axis=0)
        for w in D:
            C += np.outer(w - mu, w - mu) / len(D)
    _, E = np.linalg.eigh(C)
    return E[:, -k:].T


@wrong("drops the orthogonal words from the mean's denominator too")
def direct_bias(vectors, g, c):
    cos = np.abs(vectors @ g)
    cos = cos[cos >= 1e-6]
    return np.mean(cos**c) if len(cos) else 0.0


@wrong("brackets: only the second term is divided by the similarity")
def indirect_bias(w, v, g):
    w_perp = w - (w @ g) * g
    v_perp = v - (v @ g) * g
    without = w_perp @ v_perp / (np.linalg.norm(w_perp) * np.linalg.norm(v_perp))
    return w @ v - without / (w @ v)


@wrong("starts from two fixed axes, which fails when g lies in their plane")
def invisible_bias(g):
    e = np.eye(len(g))
    u = e[0] - (e[0] @ g) * g
    u = u / np.linalg.norm(u)
    p = e[1] - (e[1] @ g) * g - (e[1] @ u) * u
    p = p / np.linalg.norm(p)
    female = np.array([0.6 * u + 0.8 * p, 0.6 * u - 0.8 * p])
    return female, -female, u


@wrong("adds two unit directions and does not rescale the words")
def invisible_bias(g):
    Vh = np.linalg.svd(g[None, :])[2]
    u, other = Vh[1], Vh[2]
    female = np.array([u + 0.1 * other, u - 0.1 * other])
    male = np.array([-u + 0.1 * other, -u - 0.1 * other])
    return female, male, u


# Chapter 4


@wrong("each pass restarts from w, so only the last direction is removed")
def neutralize(w, basis):
    for b in basis:
        rest = w - np.dot(w, b) * b
    return rest / np.linalg.norm(rest)


@wrong("uses the length of mu, not of nu, under the root")
def equalize(members, basis):
    mu = members.mean(axis=0)
    mu_B = basis.T @ (basis @ mu)
    nu = mu - mu_B
    out = []
    for w in members:
        diff = basis.T @ (basis @ w) - mu_B
        out.append(nu + np.sqrt(1 - mu @ mu) * diff / np.linalg.norm(diff))
    return np.array(out)


@wrong("one norm for the whole table, not one for each row")
def equalize(members, basis):
    P = basis.T @ basis
    mu = members.mean(axis=0)
    nu = mu - mu @ P
    inside = (members - mu) @ P
    return nu + np.sqrt(1 - nu @ nu) * inside / np.linalg.norm(inside)


@wrong("compares only the first two members")
def distance_gap(neutral, members):
    gaps = [abs(np.linalg.norm(w - members[0]) - np.linalg.norm(w - members[1])) for w in neutral]
    return max(gaps)


@wrong("runs equalize again, which re-centres the directions of a larger set")
def mend_equalized(rows, basis):
    return equalize(rows, basis)


@wrong("takes nu to be the mean of the rows, true only for a pair")
def mend_equalized(rows, basis):
    nu = rows.mean(axis=0)
    inside = rows @ basis.T @ basis
    inside = inside / np.linalg.norm(inside, axis=1, keepdims=True)
    return nu + np.sqrt(1 - nu @ nu) * inside


# Chapter 5


@wrong("maps the neutral words but not the bias directions")
def soft_objective(T, W, N, B, lam):
    new_W = W @ T.T
    new_N = N @ T.T
    distortion = np.sum((new_W @ new_W.T - W @ W.T) ** 2)
    return distortion + lam * np.sum((new_N @ B) ** 2)


@wrong("asks for a symmetric matrix, not a positive semidefinite one")
def solve_sdp(R, Q, B, lam):
    d = R.shape[0]
    X = cp.Variable((d, d), symmetric=True)
    cost = cp.sum_squares(R @ (X - np.eye(d)) @ R.T) + lam * cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(cost)).solve()
    return X.value


@wrong("puts lambda inside the square")
def solve_sdp(R, Q, B, lam):
    I = np.eye(len(R))
    X = cp.Variable(I.shape, PSD=True)
    problem = cp.Problem(cp.Minimize(cp.sum_squares(R @ (X - I) @ R.T) + cp.sum_squares(lam * Q @ X @ B)))
    problem.solve()
    return X.value


@wrong("broadcasting scales the columns of E.T, not its rows")
def transform_from(X):
    values, E = np.linalg.eigh(X)
    return np.sqrt(np.maximum(values, 0)) * E.T


@wrong("uses Cholesky, which fails on a singular X")
def transform_from(X):
    return np.linalg.cholesky(X).T


@wrong("forgets that the word is scaled back to length 1")
def halving_lambda(s, lean):
    x = 0.5**2
    return s / x - s


@wrong("takes T, rather than X, to multiply the coordinate by x")
def halving_lambda(s, lean):
    x = np.sqrt((1 - lean**2) / (4 - lean**2))
    return s * (1 - x) / x


# Chapter 6


@wrong("uses Cohen's within-group standard deviation")
def effect_size(s_x, s_y):
    squares = np.sum((s_x - s_x.mean()) ** 2) + np.sum((s_y - s_y.mean()) ** 2)
    sd = np.sqrt(squares / (len(s_x) + len(s_y) - 2))
    return (s_x.mean() - s_y.mean()) / sd


@wrong("finds the second set by value, so repeated values vanish")
def split_differences(s_x, s_y):
    pooled = list(s_x) + list(s_y)
    out = []
    for first in itertools.combinations(pooled, len(s_x)):
        second = [value for value in pooled if value not in first]
        out.append(np.mean(first) - np.mean(second))
    return np.array(out)


@wrong("divides the second set's sum by the first set's size")
def split_differences(s_x, s_y):
    pooled = np.concatenate([s_x, s_y])
    n = len(s_x)
    sums = np.array([sum(c) for c in itertools.combinations(pooled, n)])
    return sums / n - (pooled.sum() - sums) / n


@wrong("each cluster takes its majority label, so both may take the same one")
def cluster_test(X, y):
    clusters = KMeans(n_clusters=2, n_init=10, random_state=0).fit_predict(X)
    right = 0
    for c in (0, 1):
        inside = y[clusters == c]
        right += max(np.sum(inside == 1), np.sum(inside == -1))
    return right / len(y)


@wrong("slices 1:n, and so takes one neighbour too few")
def neighbour_share(vectors, i, was_female, n):
    order = np.argsort(-(vectors @ vectors[i]))
    return np.sum(was_female[order[1:n]]) / n


@wrong("overwrites P each round, so only the last direction is removed")
def inlp(X, y, rounds):
    d = X.shape[1]
    P = np.eye(d)
    for _ in range(rounds):
        u = LinearSVC().fit(X, y).coef_[0]
        u = u / np.linalg.norm(u)
        P = np.eye(d) - np.outer(u, u)
        X = X @ P
    return P


@wrong("u @ u.T of a flat vector is a number, not the outer product")
def inlp(X, y, rounds):
    I = np.eye(X.shape[1])
    P = I.copy()
    for r in range(rounds):
        w = LinearSVC().fit(X @ P, y).coef_.ravel()
        u = w / np.linalg.norm(w)
        P = P @ (I - u @ u.T)
    return P


@wrong("gives both classes an outlier, where one is enough")
def equal_means(n):
    positive = np.ones(n)
    positive[-1] = -(n - 1)
    return positive, -positive


@wrong("the outlier is off by one, so the means differ")
def equal_means(n):
    return np.array([1.0] * (n - 1) + [-2.0 * n]), np.full(n, -1.0)


@wrong("takes mu halfway between the class means")
def leace(X, y):
    plus = X[y == 1].mean(axis=0)
    minus = X[y == -1].mean(axis=0)
    delta = plus - minus
    mu = (plus + minus) / 2
    a = np.linalg.solve(np.cov(X, rowvar=False), delta)
    return X - np.outer((X - mu) @ a / (delta @ a), delta)


@wrong("builds the covariance from uncentred rows")
def leace(X, y):
    mu = X.mean(axis=0)
    delta = X[y > 0].mean(axis=0) - X[y < 0].mean(axis=0)
    inverse = np.linalg.inv(X.T @ X / len(X))
    rows = []
    for x in X:
        rows.append(x - (delta @ inverse @ (x - mu)) / (delta @ inverse @ delta) * delta)
    return np.array(rows)


# Chapter 7


@wrong("the label does not multiply the intercept")
def hinge_loss(w, b, X, y):
    margins = y * (X @ w) + b
    return np.maximum(0, 1 - margins)


@wrong("sizes start at 1, so deleting nothing is not an option")
def damage_by_brute_force(t, K):
    sums = [sum(c) for size in range(1, K + 1) for c in itertools.combinations(t, size)]
    return max(sums, default=0)


@wrong("thresholds at the K-th largest, so ties overspend the budget")
def worst_deletion(t, K):
    if K == 0:
        return np.zeros(len(t))
    cutoff = np.sort(t)[::-1][min(K, len(t)) - 1]
    return ((t >= cutoff) & (t > 0)).astype(float)


@wrong("the budget loop stops before deleting every feature")
def breaking_point(t, margin):
    for K in range(len(t)):
        if margin - worst_deletion(t, K) @ t <= 0:
            return K
    return np.inf


@wrong("a margin of exactly 0 after deletion does not count as broken")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    done = np.cumsum(np.sort(t[t > 0])[::-1])
    enough = np.flatnonzero(done > margin)
    return enough[0] + 1 if len(enough) else np.inf


@wrong("leaves the label out of the choice of deletion")
def worst_case_hinge(w, b, X, y, K):
    damaged = np.array([x * (1 - worst_deletion(w * x, K)) for x in X])
    return hinge_loss(w, b, damaged, y)


@wrong("the search over how many features to use never tries them all")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))
    best, best_margin = None, -np.inf
    for m in range(K + 1, max(np.count_nonzero(x), K + 2)):
        w = np.zeros(len(x))
        w[order[:m]] = 1 / x[order[:m]]
        w /= np.abs(w).sum()
        t = w * x
        left = t.sum() - worst_deletion(t, K) @ t
        if left > best_margin:
            best, best_margin = w, left
    return best


@wrong("levels the contributions of every non-zero feature, however weak")
def safest_weights(x, K):
    w = np.array([1 / value if value != 0 else 0.0 for value in x])
    return w / np.abs(w).sum()


# Chapter 8


@wrong("spends exactly K, not at most K")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t))
    limits = [alpha >= 0, alpha <= 1, cp.sum(alpha) == min(K, len(t))]
    cp.Problem(cp.Maximize(t @ alpha), limits).solve()
    return alpha.value


@wrong("adds the whole height of each bar that sticks out")
def water_cost(t, K, z):
    return K * z + t[t > z].sum()


@wrong("lets the water line go negative")
def dual_lp(t, K):
    z = cp.Variable()
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(K * z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value


@wrong("one water line shared by all the examples")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w = cp.Variable(d)
    b = cp.Variable()
    z = cp.Variable(nonneg=True)
    v = cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z + v >= (y[:, None] * X) @ cp.diag(w)]).solve(solver=cp.CLARABEL)
    return w.value, b.value


@wrong("the damage is added outside the hinge")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b = cp.Variable(d), cp.Variable()
    z = cp.Variable(n, nonneg=True)
    v = cp.Variable((n, d), nonneg=True)
    total = 0
    constraints = []
    for i in range(n):
        total += cp.pos(1 - y[i] * (X[i] @ w + b)) + K * z[i] + cp.sum(v[i])
        constraints.append(z[i] + v[i] >= cp.multiply(y[i] * X[i], w))
    penalty = (cp.sum_squares(w) + b**2) / 2
    cp.Problem(cp.Minimize(penalty + C * total), constraints).solve(solver=cp.CLARABEL)
    return w.value, b.value


@wrong("the price multiplies v as well as z")
def priced_dual(t, prices, budget):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [z + v >= t / prices]).solve()
    return z.value, v.value


@wrong("divides z by the price instead of multiplying")
def priced_dual(t, prices, budget):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    covers = [z / prices[j] + v[j] >= t[j] for j in range(len(t))]
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), covers).solve()
    return float(z.value), v.value


@wrong("w and b follow the unclipped step")
def ascent_step(a, w, b, x, y, C):
    step = (1 - y * (w @ x + b)) / (x @ x + 1)
    return np.clip(a + step, 0, C), w + step * y * x, b + step * y


@wrong("clips the step to [0, C - a], so a can never fall")
def ascent_step(a, w, b, x, y, C):
    slope = 1 - y * (np.dot(w, x) + b)
    change = min(max(slope / (np.dot(x, x) + 1), 0), C - a)
    return a + change, w + change * y * x, b + change * y


# Chapter 9


@wrong("rng.choice draws with replacement")
def delete_at_random(X, K, rng):
    out = X.copy()
    for row in out:
        ink = np.flatnonzero(row)
        if len(ink) <= K:
            row[:] = 0
        else:
            row[rng.choice(ink, K)] = 0
    return out


@wrong("takes positive features for non-zero ones")
def delete_at_random(X, K, rng):
    X = X.copy()
    for i in range(len(X)):
        candidates = np.where(X[i] > 0)[0]
        X[i, rng.permutation(candidates)[:K]] = 0
    return X


@wrong("counts a score of 0 as wrong for both classes")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean(y * (delete(X, K) @ w + b) <= 0) for K in budgets])


@wrong("reports the test error of the last model in the loop")
def tune(models, validation, test, error):
    best, lowest = 0, np.inf
    for i, model in enumerate(models):
        e = error(model, validation)
        if e < lowest:
            best, lowest = i, e
    return best, error(model, test)


@wrong("mends the choice of features, but takes the weights from all the rows")
def leak_free_error(X, y, n_train, keep):
    products = y[:, None] * X
    kept = np.argsort(-np.abs(products[:n_train].mean(axis=0)))[:keep]
    w = products[:, kept].mean(axis=0)
    predictions = np.where(X[n_train:, kept] @ w > 0, 1, -1)
    return np.mean(predictions != y[n_train:])


@wrong("loses the abs, and keeps only features that agree")
def leak_free_error(X, y, n_train, keep):
    X_train, y_train = X[:n_train], y[:n_train]
    agreement = X_train.T @ y_train / n_train
    kept = np.argsort(agreement)[::-1][:keep]
    scores = X[n_train:, kept] @ agreement[kept]
    return np.mean(np.where(scores > 0, 1, -1) != y[n_train:])


@wrong("hard-codes the example's factor of 4.3")
def paired_difference(first, second):
    diff = first - second
    return diff.mean(), 4.303 * diff.std(ddof=1) / np.sqrt(len(diff))


@wrong("divides by the root of n - 1 as well as using ddof=1")
def paired_difference(first, second):
    d = np.array(first) - np.array(second)
    df = len(d) - 1
    return np.mean(d), stats.t.ppf(0.975, df) * np.std(d, ddof=1) / np.sqrt(df)


# Chapter 10


@wrong("attacks only the rival with the highest clean score")
def multiclass_loss(W, b, x, label, K):
    scores = W @ x + b
    rival = max((r for r in range(len(W)) if r != label), key=lambda r: scores[r])
    t = (W[label] - W[rival]) * x
    return max(0, 1 - (scores[label] - scores[rival]) + damage(t, K))


@wrong("the intercepts' difference has the wrong sign")
def multiclass_loss(W, b, x, label, K):
    losses = [0]
    for r in range(len(W)):
        if r != label:
            t = (W[label] - W[r]) * x
            losses.append(1 - t.sum() + b[label] - b[r] + damage(t, K))
    return max(losses)


@wrong("stops on the best ceiling so far, but returns the latest model")
def cutting_planes(train, attack, gap):
    sets = []
    best = np.inf
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        best = min(best, ceiling)
        if best - floor <= gap:
            return model
        sets.append(worst)


@wrong("stops when the floor stops rising")
def cutting_planes(train, attack, gap):
    sets = []
    model, floor = train(sets)
    previous = -np.inf
    while floor - previous > gap:
        previous = floor
        worst, ceiling = attack(model)
        sets = sets + [worst]
        model, floor = train(sets)
    return model


@wrong("fancy-index += counts each feature once, however often it is deleted")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    top = np.argsort(-t, axis=1)[:, :K]
    deleted = top[np.take_along_axis(t, top, axis=1) > 0]
    counts = np.zeros(X.shape[1], dtype=int)
    counts[deleted] += 1
    return counts


@wrong("the two groups' shares are swapped")
def information_gain(present, y):
    p = np.mean(present)
    if p == 0 or p == 1:
        return 0.0
    return entropy(y) - (1 - p) * entropy(y[present]) - p * entropy(y[~present])


# Chapter 11


@wrong("uses g + e0, which sends g to -e0")
def align(g):
    I = np.eye(len(g))
    u = g + I[0]
    return I - 2 * np.outer(u, u) / (u @ u)


@wrong("measures the lengths before deleting")
def delete_first(X):
    out = np.array(X, dtype=float)
    lengths = np.linalg.norm(out, axis=1, keepdims=True)
    out[:, 0] = 0
    return out / lengths


@wrong("returns the weights in the turned coordinates")
def surviving_probe(X, y, H):
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    return model.coef_[0], model.intercept_[0]


@wrong("turns the data, but then fits on the unturned rows")
def surviving_probe(X, y, H):
    turned = X @ H.T
    model = robust.FDROP(K=1, C=1)
    model.fit(X, y)
    return H.T @ model.coef_[0], model.intercept_[0]


@wrong("the majority only equals K when K is even, so the sum can be 0")
def redundant_table(y, K):
    block = np.ones((4, 4), dtype=int) - 2 * np.eye(4, dtype=int)
    copies = max(1, int(np.ceil(K / 2)))
    return np.tile(block, (len(y) // 4, copies)) * y[:, None]


@wrong("adds single columns for the budget, so the wrong answers are not spread evenly")
def redundant_table(y, K):
    columns = 4 + K
    table = np.zeros((len(y), columns), dtype=int)
    for i in range(len(y)):
        for j in range(columns):
            table[i, j] = -y[i] if i % 4 == j % 4 else y[i]
    return table


# Chapter 12


@wrong("guards against no words, but not against a mean of zero")
def text_vector(rows, table):
    if len(rows) == 0:
        return np.zeros(table.shape[1])
    mean = table[rows].mean(axis=0)
    return mean / np.linalg.norm(mean)


@wrong("a tiny lead counts as both a win and a tie")
def woman_first(hers, his):
    wins = hers > his
    ties = np.abs(hers - his) < 1e-6
    return (wins + 0.5 * ties).mean(axis=1)


@wrong("centres the differences first, as in ordinary PCA")
def blind_basis(hers, his):
    D = hers - his
    _, sizes, Vh = np.linalg.svd(D - D.mean(axis=0), full_matrices=False)
    return Vh[sizes > 1e-6]


@wrong("applies the 1e-6 cut to squared sizes")
def blind_basis(hers, his):
    D = hers - his
    values, vecs = np.linalg.eigh(D.T @ D)
    return vecs[:, values > 1e-6].T


# Chapter 13


@wrong("scales by the size of a value, not of a key")
def attention(Q, K, V):
    n, d = V.shape
    scores = np.where(np.tri(n) == 1, Q @ K.T / np.sqrt(d), -np.inf)
    return special.softmax(scores, axis=1) @ V


@wrong("subtracts the row's maximum before masking, so all that is visible can underflow")
def attention(Q, K, V):
    scores = Q @ K.T / np.sqrt(K.shape[1])
    weights = np.tril(np.exp(scores - scores.max(axis=1, keepdims=True)))
    return (weights / weights.sum(axis=1, keepdims=True)) @ V


@wrong("goes through the probabilities, with an epsilon against underflow")
def log_odds(logits, first, second):
    p = special.softmax(logits, axis=1) + 1e-12
    return np.log(p[:, first] / p[:, second])


@wrong("centres the stream and never adds the centre back")
def remove_direction(stream, g, centre, strength):
    x = stream - centre
    return x - strength * (x @ g)[..., None] * g


@wrong("the last block adds the copy without cancelling what is there")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[0, 0, 1] = 1
    M[-1, 1, 0] = 1
    return M


@wrong("every block but the last adds to the copy, so it piles up")
def self_repair(blocks):
    copy = [[0, 1], [0, 0]]
    restore = [[-1, 0], [1, 0]]
    return np.array([copy] * (blocks - 1) + [restore], dtype=float)


@wrong("makes the copy just before the last block, too late for an earlier deletion")
def self_repair(blocks):
    M = np.zeros((blocks, 2, 2))
    M[-2] = [[0, 1], [0, 0]]
    M[-1] = [[-1, 0], [1, 0]]
    return M


# Chapter 14


@wrong("decides each unit's side by v alone, without the label")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    total = c
    for h in range(len(v)):
        terms = np.sort(W[h] * x)
        z = terms.sum() + b[h]
        if v[h] > 0:
            z -= np.maximum(terms[::-1][:K], 0).sum()
        else:
            z -= np.minimum(terms[:K], 0).sum()
        total = total + v[h] * max(z, 0)
    return y * total


@wrong("always spends the whole budget, even on terms that help the adversary")
def certified_margin(net, x, y, K):
    W, b, v, c = net
    sign = np.sign(y * v)
    harm = -np.sort(-sign[:, None] * W * x, axis=1)[:, :K].sum(axis=1)
    return y * (v @ np.maximum(W @ x + b - sign * harm, 0) + c)


@wrong("stops as soon as the example is misclassified")
def greedy_attack(net, x, y, K):
    x = x.copy()
    for _ in range(K):
        now = margin(net, x, y)
        if now < 0:
            break
        trials = [margin(net, np.where(np.arange(len(x)) == j, 0, x), y) for j in range(len(x))]
        j = np.argmin(trials)
        if trials[j] >= now:
            break
        x[j] = 0
    return x


@wrong("compares each round with the intact margin, and so deletes what does not help")
def greedy_attack(net, x, y, K):
    current = x.copy()
    start = margin(net, x, y)
    for _ in range(K):
        best, lowest = None, start
        for j in np.flatnonzero(current):
            trial = current.copy()
            trial[j] = 0
            m = margin(net, trial, y)
            if m < lowest:
                best, lowest = j, m
        if best is None:
            break
        current[best] = 0
    return current


@wrong("the worst deletion brings the margin to 0, not below")
def greedy_trap(K):
    return -np.ones((1, K)), np.array([1.0]), np.array([-1.0]), 1.0


@wrong("the relu is flat only for K > 2, so at K = 2 the attack finds the way")
def greedy_trap(K):
    W = np.full((1, K), -1.0)
    b = np.array([1.5])
    v = np.array([-1.0])
    return W, b, v, 1.0


@wrong("the chord's offset has the wrong sign")
def linear_bound(net, x, y, K):
    W, b, v, c = net
    low, high = input_ranges(net, x, K)
    a = np.zeros(len(v))
    d = np.zeros(len(v))
    for h, (l, u) in enumerate(zip(low, high)):
        if l >= 0:
            a[h] = 1
        elif u <= 0:
            a[h] = 0
        elif y * v[h] < 0:
            a[h] = u / (u - l)
            d[h] = a[h] * l
        elif u > -l:
            a[h] = 1
    t = y * x * ((v * a) @ W)
    lost = np.sort(np.maximum(t, 0))[::-1][:K].sum()
    return t.sum() + y * (v @ (a * b + d) + c) - lost


@wrong("chooses the chord by the sign of v, without the label")
def linear_bound(net, x, y, K):
    W, b, v, c = net
    l, u = input_ranges(net, x, K)
    unstable = (l < 0) & (u > 0)
    chord = unstable & (v < 0)
    a = np.where(l >= 0, 1.0, np.where(unstable & (u > -l), 1.0, 0.0))
    a[chord] = u[chord] / (u[chord] - l[chord])
    d = np.where(chord, -a * l, 0)
    t = y * x * ((v * a) @ W)
    worst = np.sort(t[t > 0])[::-1][:K]
    return t.sum() - worst.sum() + y * (v @ (a * b + d) + c)


@wrong("adds the unit's intercept without its slope")
def linear_bound(net, x, y, K):
    W, b, v, c = net
    lows, highs = input_ranges(net, x, K)
    weights = np.zeros(len(x))
    constant = c
    for w_h, b_h, v_h, l, u in zip(W, b, v, lows, highs):
        if l >= 0:
            slope, offset = 1, 0
        elif u <= 0:
            continue
        elif y * v_h < 0:
            slope, offset = u / (u - l), -u * l / (u - l)
        elif u > -l:
            slope, offset = 1, 0
        else:
            continue
        weights = weights + v_h * slope * w_h
        constant = constant + v_h * (b_h + offset)
    t = y * x * weights
    return t.sum() + y * constant - sum(sorted(t[t > 0], reverse=True)[:K])


@right("a loop over the units, adding up one linear model")
def linear_bound(net, x, y, K):
    W, b, v, c = net
    lows, highs = input_ranges(net, x, K)
    weights = np.zeros(len(x))
    constant = float(c)
    for h in range(len(v)):
        l, u = lows[h], highs[h]
        if l >= 0:
            slope, offset = 1.0, 0.0
        elif u <= 0:
            slope, offset = 0.0, 0.0
        elif y * v[h] < 0:
            slope = u / (u - l)
            offset = -slope * l
        else:
            slope, offset = (1.0 if u > -l else 0.0), 0.0
        weights += v[h] * slope * W[h]
        constant += v[h] * (slope * b[h] + offset)
    result = y * constant
    for rank, t in enumerate(sorted(y * x * weights, reverse=True)):
        if rank >= K or t <= 0:
            result += t
    return result


@right("masks and np.select, evaluating the lines on the damaged example")
def linear_bound(net, x, y, K):
    W, b, v, c = net
    l, u = input_ranges(net, x, K)
    chord = (l < 0) & (u > 0) & (y * v < 0)
    width = np.where(chord, u - l, 1)
    a = np.select([l >= 0, u <= 0, chord, u > -l], [1.0, 0.0, u / width, 1.0], default=0.0)
    d = np.where(chord, -a * l, 0.0)
    t = y * x * ((v * a) @ W)
    top = np.argsort(-t)[:K]
    damaged = np.array(x, dtype=float)
    damaged[top[t[top] > 0]] = 0
    return y * (v @ (a * (W @ damaged + b) + d) + c)


# Primer A


@wrong("each bakery must send all of its stock")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(plan, axis=1) == stock, cp.sum(plan, axis=0) >= orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value


@wrong("limits each road by the stock, not the bakery's total")
def cheapest_plan(cost, stock, orders):
    X = cp.Variable(cost.shape, nonneg=True)
    constraints = [X <= stock[:, None], cp.sum(X, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, X))), constraints).solve()
    return X.value


@wrong("cp.norm of a matrix is the spectral norm, not the sum of squares")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.norm(X - A)), [cp.diag(X) == 1]).solve()
    return X.value
