"""Model-labelled answers for the primer and chapters 7 to 10, written from the tasks alone."""


@wrong("caps each road at the stock, not each bakery's total")
def cheapest_plan(cost, stock, orders):
    X = cp.Variable(cost.shape, nonneg=True)
    limits = [stock[:, None] >= X, cp.sum(X, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, X))), limits).solve()
    return X.value


@wrong("rounds to whole kilos")
def cheapest_plan(cost, stock, orders):
    X = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(X, axis=1) <= stock, cp.sum(X, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, X))), limits).solve()
    return X.value.round()


@wrong("a matrix product in the cost")
def cheapest_plan(cost, stock, orders):
    X = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(X, axis=1) <= stock, cp.sum(X, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cost.T @ X)), limits).solve()
    return X.value


@right("the unknowns are shares of each order")
def cheapest_plan(cost, stock, orders):
    S = cp.Variable(cost.shape, nonneg=True)
    limits = [S @ orders <= stock, cp.sum(S, axis=0) == 1]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost * orders, S))), limits).solve()
    return S.value * orders


@right("solves with SCS")
def cheapest_plan(cost, stock, orders):
    X = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(X, axis=1) <= stock, cp.sum(X, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.trace(cost.T @ X)), limits).solve(solver=cp.SCS)
    return X.value


@wrong("returns any positive semidefinite input untouched")
def nearest_correlations(A):
    if np.linalg.eigvalsh(A)[0] >= 0:
        return A
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.sum_squares(X - A)), [cp.diag(X) == 1]).solve()
    return X.value


@wrong("clips the input to [-1, 1] first")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.sum_squares(X - np.clip(A, -1, 1))), [cp.diag(X) == 1]).solve()
    return X.value


@wrong("cp.norm of a matrix, which is the spectral norm")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.norm(X - A)), [cp.diag(X) == 1]).solve()
    return X.value


@right("fits only the upper triangle, by its length")
def nearest_correlations(A):
    X = cp.Variable(A.shape, symmetric=True)
    upper = np.triu(np.ones(A.shape))
    distance = cp.norm(cp.multiply(upper, X - A), "fro")
    cp.Problem(cp.Minimize(distance), [X >> 0, cp.diag(X) == 1]).solve()
    return X.value


@wrong("fills an array of the labels' type")
def hinge_loss(w, b, X, y):
    losses = np.zeros_like(y)
    for i in range(len(y)):
        losses[i] = max(0, 1 - y[i] * (X[i] @ w + b))
    return losses


@wrong("two strict cases that miss a margin of exactly 0")
def hinge_loss(w, b, X, y):
    m = y * (X @ w + b)
    return np.select([m < 0, (m > 0) & (m < 1)], [1 - m, 1 - m], 0)


@wrong("np.vectorize takes its type from a first loss of 0")
def hinge_loss(w, b, X, y):
    return np.vectorize(lambda m: max(0, 1 - m))(y * (X @ w + b))


@right("the mean of u and its size")
def hinge_loss(w, b, X, y):
    u = 1 - y * (np.c_[X, np.ones(len(X))] @ np.append(w, b))
    return (u + np.abs(u)) / 2


@wrong("combinations of the distinct values")
def damage_by_brute_force(t, K):
    return max(sum(c) for k in range(K + 1) for c in itertools.combinations(set(t), k))


@wrong("sizes stop one short of all the entries")
def damage_by_brute_force(t, K):
    return max(sum(c) for k in range(min(K + 1, len(t))) for c in itertools.combinations(t, k))


@wrong("tries only runs of neighbours")
def damage_by_brute_force(t, K):
    return max(sum(t[i : i + k]) for i in range(len(t)) for k in range(K + 1))


@right("recursion: take the first entry or leave it")
def damage_by_brute_force(t, K):
    def best(j, left):
        if j == len(t) or left == 0:
            return 0
        return max(best(j + 1, left), t[j] + best(j + 1, left - 1))

    return best(0, K)


@wrong("finds places with list.index, so repeats collapse")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    for value in sorted(t, reverse=True)[:K]:
        if value > 0:
            alpha[list(t).index(value)] = 1
    return alpha


@wrong("slices from len(t) - K, which wraps for a large K")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    alpha[np.argsort(t)[len(t) - K :]] = 1
    return alpha * (t > 0)


@wrong("zeroes the caller's t while picking")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    for _ in range(K):
        j = np.argmax(t)
        if t[j] > 0:
            alpha[j] = 1
            t[j] = 0
    return alpha


@right("ordinal ranks from scipy, with ties to the last")
def worst_deletion(t, K):
    from scipy.stats import rankdata

    return ((rankdata(t, method="ordinal") > len(t) - K) & (t > 0)).astype(np.uint8)


@wrong("searchsorted on a running sum that falls again")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    k = np.searchsorted(np.cumsum(np.sort(t)[::-1]), margin)
    return k + 1 if k < len(t) else np.inf


@wrong("gives up when all the positives only just reach the margin")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    if t[t > 0].sum() <= margin:
        return np.inf
    return next(K for K in range(len(t) + 1) if worst_deletion(t, K) @ t >= margin)


@wrong("asks for a positive contribution before asking if it is broken")
def breaking_point(t, margin):
    if not (t > 0).any():
        return np.inf
    return next((K for K in range(len(t) + 1) if worst_deletion(t, K) @ t >= margin), np.inf)


@right("pops a heap and counts in floats")
def breaking_point(t, margin):
    import heapq

    heap = sorted(-value for value in t if value > 0)
    count = 0.0
    while margin > 0 and heap:
        margin = margin + heapq.heappop(heap)
        count += 1
    return count if margin <= 0 else math.inf


@wrong("does not attack examples that are already wrong")
def worst_case_hinge(w, b, X, y, K):
    m = y * (X @ w + b)
    s = np.array([worst_deletion(t, K) @ t for t in y[:, None] * w * X])
    return np.maximum(0, 1 - m + np.where(m > 0, s, 0))


@wrong("keeps contributions in an array of X's type")
def worst_case_hinge(w, b, X, y, K):
    T = np.zeros_like(X)
    for i in range(len(X)):
        T[i] = y[i] * w * X[i]
    s = np.array([worst_deletion(t, K) @ t for t in T])
    return np.maximum(0, 1 - y * (X @ w + b) + s)


@wrong("cuts the sum of the top K at 0, not each entry")
def worst_case_hinge(w, b, X, y, K):
    s = -np.sort(-y[:, None] * w * X, axis=1)[:, :K].sum(axis=1)
    return np.maximum(0, 1 - y * (X @ w + b) + np.maximum(s, 0))


@right("the lowest of the water lines at each bar")
def worst_case_hinge(w, b, X, y, K):
    T = np.maximum(y[:, None] * w * X, 0)
    s = [min(K * z + np.maximum(t - z, 0).sum() for z in [0, *t]) for t in T]
    return np.maximum(0, 1 - y * (X @ w + b) + s)


@wrong("weights in an array of x's type")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    m = np.argmax((np.arange(1, len(order) + 1) - K) / np.cumsum(1 / np.abs(x[order]))) + 1
    w = np.zeros_like(x)
    w[order[:m]] = 1 / x[order[:m]] / np.sum(1 / np.abs(x[order[:m]]))
    return w


@wrong("tries only K + 1 features and all of them")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    m = max([K + 1, len(order)], key=lambda m: (m - K) / np.sum(1 / np.abs(x[order[:m]])))
    w = np.zeros(len(x))
    w[order[:m]] = 1 / x[order[:m]]
    return w / np.abs(w).sum()


@wrong("never tries a single feature")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    m = max(range(2, len(order) + 1), key=lambda m: (m - K) / np.sum(1 / np.abs(x[order[:m]])))
    w = np.zeros(len(x))
    w[order[:m]] = 1 / x[order[:m]]
    return w / np.abs(w).sum()


@wrong("drops weak features in one pass, not until none is left")
def safest_weights(x, K):
    level = (np.count_nonzero(x) - K) / np.sum(1 / np.abs(x[x != 0]))
    keep = np.abs(x) >= level - 1e-12
    w = np.zeros(len(x))
    w[keep] = 1 / x[keep]
    return w / np.abs(w).sum()


@wrong("keys features by size, so equal sizes collapse")
def safest_weights(x, K):
    place = {abs(value): j for j, value in enumerate(x) if value != 0}
    order = [place[size] for size in sorted(place, reverse=True)]
    m = np.argmax((np.arange(1, len(order) + 1) - K) / np.cumsum(1 / np.abs(x[order]))) + 1
    w = np.zeros(len(x))
    w[order[:m]] = 1 / x[order[:m]]
    return w / np.abs(w).sum()


@wrong("undoes the sort with the same permutation, not its inverse")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))
    ranked = x[order][: np.count_nonzero(x)]
    m = np.argmax((np.arange(1, len(ranked) + 1) - K) / np.cumsum(1 / np.abs(ranked))) + 1
    w = np.zeros(len(x))
    w[:m] = 1 / ranked[:m]
    return w[order] / np.abs(w).sum()


@wrong("looks at no more than 2K + 1 features")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: min(np.count_nonzero(x), 2 * K + 1)]
    m = np.argmax((np.arange(1, len(order) + 1) - K) / np.cumsum(1 / np.abs(x[order]))) + 1
    w = np.zeros(len(x))
    w[order[:m]] = 1 / x[order[:m]]
    return w / np.abs(w).sum()


@right("tries every threshold, so equal features go in together")
def safest_weights(x, K):
    candidates = []
    for size in np.unique(np.abs(x[x != 0])):
        w = np.array([1 / value if abs(value) >= size else 0.0 for value in x])
        candidates.append(w / np.abs(w).sum())
    return max(candidates, key=lambda w: w @ x - worst_deletion(w * x, K) @ (w * x))


@right("an LP with a constraint for every deletion")
def safest_weights(x, K):
    u = cp.Variable(len(x), nonneg=True)
    t = cp.multiply(np.abs(x), u)
    kept = [cp.sum(t[list(c)]) for c in itertools.combinations(range(len(x)), len(x) - K)]
    cp.Problem(cp.Maximize(cp.min(cp.hstack(kept))), [cp.sum(u) == 1]).solve()
    return np.sign(x) * u.value


@right("drops the weakest while it is under the margin")
def safest_weights(x, K):
    kept = sorted(np.flatnonzero(x), key=lambda j: abs(x[j]))
    while len(kept) > K + 1 and abs(x[kept[0]]) * np.sum(1 / np.abs(x[kept])) < len(kept) - K:
        kept.pop(0)
    w = np.zeros(len(x))
    w[kept] = 1 / x[kept]
    return w / np.linalg.norm(w, 1)


@right("the least weight that leaves a margin of 1, rescaled")
def safest_weights(x, K):
    w = cp.Variable(len(x))
    z = cp.Variable(nonneg=True)
    t = cp.multiply(x, w)
    cp.Problem(cp.Minimize(cp.norm1(w)), [cp.sum(t) - K * z - cp.sum(cp.pos(t - z)) >= 1]).solve()
    return w.value / np.abs(w.value).sum()


@wrong("rounds the answer, which breaks the budget in a tie")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), bounds=[0, 1])
    cp.Problem(cp.Maximize(t @ alpha), [cp.sum(alpha) <= K]).solve()
    return alpha.value.round()


@wrong("limits sizes, so a deletion can be negative")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t))
    cp.Problem(cp.Maximize(t @ alpha), [cp.abs(alpha) <= 1, cp.norm1(alpha) <= K]).solve()
    return alpha.value


@right("spends spare budget on zeros, with a simplex solver")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), bounds=[0, 1])
    spend = cp.sum(alpha) == min(K, np.sum(t >= 0))
    cp.Problem(cp.Maximize(t @ alpha), [spend]).solve(solver=cp.SCIPY)
    return alpha.value


@wrong("charges for no more deletions than there are bars")
def water_cost(t, K, z):
    return min(K, len(t)) * z + np.maximum(t - z, 0).sum()


@wrong("counts only the K tallest bars")
def water_cost(t, K, z):
    return K * z + np.maximum(np.sort(t)[::-1][:K] - z, 0).sum()


@wrong("fills v in an array of t's type")
def water_cost(t, K, z):
    v = np.zeros_like(t)
    v[t > z] = t[t > z] - z
    return K * z + v.sum()


@right("raises every bar to the line, and subtracts the water")
def water_cost(t, K, z):
    return np.maximum(t, z).sum() + (K - len(t)) * z


@wrong("the line at the K-th bar, which wraps for K = 0")
def dual_lp(t, K):
    z = max(np.sort(t)[::-1][K - 1], 0) if len(t) >= K else 0
    return z, np.maximum(t - z, 0)


@wrong("a free z, cut at 0 afterwards without mending v")
def dual_lp(t, K):
    z = cp.Variable()
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(min(K, len(t)) * z + cp.sum(v)), [z + v >= t]).solve()
    return max(z.value, 0), v.value


@right("reads the prices of the adversary's own limits")
def dual_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    limits = [cp.sum(alpha) <= K, alpha <= 1]
    cp.Problem(cp.Maximize(t @ alpha), limits).solve()
    return limits[0].dual_value, limits[1].dual_value


@wrong("one water line for all the examples")
def fdrop_qp(X, y, K, C):
    w, b, z = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(nonneg=True)
    s = K * z + cp.sum(cp.pos((y[:, None] * X) @ cp.diag(w) - z), axis=1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + s))
    cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + C * loss)).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("covers only the positive features, as if they were the non-zeros")
def fdrop_qp(X, y, K, C):
    w, b, z = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(X), nonneg=True)
    s = K * z + cp.sum(cp.pos((y[:, None] * X * (X > 0)) @ cp.diag(w) - z[:, None]), axis=1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + s))
    cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + C * loss)).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("halves the weights' penalty but not the intercept's")
def fdrop_qp(X, y, K, C):
    w, b, z = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(X), nonneg=True)
    s = K * z + cp.sum(cp.pos((y[:, None] * X) @ cp.diag(w) - z[:, None]), axis=1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + s))
    cp.Problem(cp.Minimize(cp.sum_squares(w) / 2 + b**2 + C * loss)).solve(cp.CLARABEL)
    return w.value, b.value


@right("no v, and the objective divided by C")
def fdrop_qp(X, y, K, C):
    w, b, z = cp.Variable(X.shape[1]), cp.Variable(), cp.Variable(len(X), nonneg=True)
    s = K * z + cp.sum(cp.pos((y[:, None] * X) @ cp.diag(w) - z[:, None]), axis=1)
    loss = cp.sum(cp.pos(1 - cp.multiply(y, X @ w + b) + s))
    cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / (2 * C) + loss)).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("returns v for each unit of money")
def priced_dual(t, prices, budget):
    z, v = cp.Variable(nonneg=True), cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + prices @ v), [z + v >= t / prices]).solve()
    return z.value, v.value


@wrong("the rate of the last buy, even with money left over")
def priced_dual(t, prices, budget):
    z = 0
    for j in np.argsort(-t / prices):
        if t[j] > 0 and budget >= 0:
            z = t[j] / prices[j]
            budget = budget - prices[j]
    return z, np.maximum(t - z * prices, 0)


@wrong("ignores features that cost more than the budget")
def priced_dual(t, prices, budget):
    z, v = cp.Variable(nonneg=True), cp.Variable(len(t), nonneg=True)
    covers = [z * prices + v >= t * (prices <= budget)]
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), covers).solve()
    return z.value, v.value


@right("tries every rate as the line")
def priced_dual(t, prices, budget):
    rates = [*np.maximum(t / prices, 0), 0]
    z = min(rates, key=lambda z: budget * z + np.maximum(t - z * prices, 0).sum())
    return z, np.maximum(t - z * prices, 0)


@wrong("skips an example with every feature deleted")
def ascent_step(a, w, b, x, y, C):
    if not x.any():
        return a, w, b
    new = np.clip(a + (1 - y * (w @ x + b)) / (x @ x + 1), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("steps by the hinge loss, so a never falls")
def ascent_step(a, w, b, x, y, C):
    new = np.clip(a + max(0, 1 - y * (w @ x + b)) / (x @ x + 1), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("skips an example that is at the upper bound")
def ascent_step(a, w, b, x, y, C):
    if a >= C:
        return a, w, b
    new = np.clip(a + (1 - y * (w @ x + b)) / (x @ x + 1), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@right("a bounded numerical search along the floor")
def ascent_step(a, w, b, x, y, C):
    from scipy.optimize import minimize_scalar

    def minus_floor(new):
        return (np.sum((w + (new - a) * y * x) ** 2) + (b + (new - a) * y) ** 2) / 2 - new

    new = minimize_scalar(minus_floor, bounds=(0, C), method="bounded").x
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("deletes K neighbours from a random start")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        if len(places):
            row[np.roll(places, rng.integers(len(places)))[:K]] = 0
    return X


@wrong("one random order of the columns for every row")
def delete_at_random(X, K, rng):
    X = X.copy()
    order = rng.permutation(X.shape[1])
    for row in X:
        row[order[row[order] != 0][:K]] = 0
    return X


@wrong("random keys scaled by the features, which favours large ones")
def delete_at_random(X, K, rng):
    X = X.copy()
    np.put_along_axis(X, np.argsort(-rng.random(X.shape) * np.abs(X), axis=1)[:, :K], 0, axis=1)
    return X


@wrong("uses places.any() to skip empty rows, and so misses column 0")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        if places.any():
            row[rng.permutation(places)[:K]] = 0
    return X


@right("selection sampling, one feature at a time")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        left = K
        for seen, j in enumerate(places):
            if rng.random() * (len(places) - seen) < left:
                row[j] = 0
                left -= 1
    return X


@right("a child generator for each row")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row, child in zip(X, rng.spawn(len(X)), strict=True):
        row[child.permutation(np.flatnonzero(row))[:K]] = 0
    return X


@wrong("sorts the budgets")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in sorted(budgets)])


@wrong("collects errors in a dict, so a repeated budget is lost")
def error_curve(w, b, X, y, budgets, delete):
    errors = {K: np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in budgets}
    return np.array(list(errors.values()))


@wrong("averages the errors of the two classes")
def error_curve(w, b, X, y, budgets, delete):
    missed = [np.mean((delete(X, K) @ w + b <= 0)[y > 0]) for K in budgets]
    false = [np.mean((delete(X, K) @ w + b > 0)[y < 0]) for K in budgets]
    return (np.array(missed) + false) / 2


@right("skips the deletion for K = 0, and uses scikit-learn's loss")
def error_curve(w, b, X, y, budgets, delete):
    from sklearn.metrics import zero_one_loss

    tables = [delete(X, K) if K else X for K in budgets]
    return np.array([zero_one_loss(y, 2 * (table @ w > -b) - 1) for table in tables])


@wrong("breaks ties on the test data")
def tune(models, validation, test, error):
    errors = np.array([error(model, validation) for model in models])
    tied = np.flatnonzero(errors == errors.min())
    results = [error(models[i], test) for i in tied]
    return tied[np.argmin(results)], min(results)


@wrong("treats a best error of 0 as not set")
def tune(models, validation, test, error):
    best = lowest = None
    for i, model in enumerate(models):
        e = error(model, validation)
        if not lowest or e < lowest:
            best, lowest = i, e
    return best, error(models[best], test)


@wrong("starts from an error of 1, though an error is any number")
def tune(models, validation, test, error):
    best, lowest = 0, 1
    for i, model in enumerate(models):
        e = error(model, validation)
        if e < lowest:
            best, lowest = i, e
    return best, error(models[best], test)


@right("takes the middle one of those that tie")
def tune(models, validation, test, error):
    lowest = min(error(model, validation) for model in models)
    tied = [i for i, model in enumerate(models) if error(model, validation) == lowest]
    best = tied[len(tied) // 2]
    return best, error(models[best], test)


@wrong("splits in half, whatever n_train is, to choose features")
def leak_free_error(X, y, n_train, keep):
    half = len(X) // 2
    kept = np.argsort(-np.abs(y[:half] @ X[:half]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@wrong("chooses features with one test row too")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[: n_train + 1] @ X[: n_train + 1]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@wrong("counts a score of 0 as a mistake for both classes")
def leak_free_error(X, y, n_train, keep):
    agreement = y[:n_train] @ X[:n_train] / n_train
    kept = np.argsort(-np.abs(agreement))[:keep]
    return np.mean(np.sign(X[n_train:, kept] @ agreement[kept]) != y[n_train:])


@right("zeroes the other weights, and uses sums")
def leak_free_error(X, y, n_train, keep):
    w = y[:n_train] @ X[:n_train]
    w[np.argsort(-np.abs(w))[keep:]] = 0
    return 1 - np.mean((X[n_train:] @ w > 0) == (y[n_train:] > 0))


@wrong("switches to 1.96 from 30 splits on")
def paired_difference(first, second):
    d = first - second
    factor = stats.t.ppf(0.975, len(d) - 1) if len(d) < 30 else 1.96
    return d.mean(), factor * stats.sem(d)


@wrong("goes through the correlation, undefined for a constant method")
def paired_difference(first, second):
    d = first - second
    if np.allclose(d, d[0]):
        return d.mean(), 0.0
    s1, s2 = first.std(ddof=1), second.std(ddof=1)
    variance = s1**2 + s2**2 - 2 * np.corrcoef(first, second)[0, 1] * s1 * s2
    return d.mean(), stats.t.ppf(0.975, len(d) - 1) * np.sqrt(variance / len(d))


@wrong("recovers the standard error from t, which fails for a mean of 0")
def paired_difference(first, second):
    mean = np.mean(first - second)
    error = mean / stats.ttest_rel(first, second).statistic
    return mean, stats.t.ppf(0.975, len(first) - 1) * error


@right("the jackknife")
def paired_difference(first, second):
    d = first - second
    n = len(d)
    means = np.array([np.delete(d, i).mean() for i in range(n)])
    return means.mean(), stats.t.isf(0.025, n - 1) * np.sqrt((n - 1) * means.var())


@wrong("skips any rival whose weights equal the true class's")
def multiclass_loss(W, b, x, label, K):
    losses = [0]
    for w, c in zip(W, b, strict=True):
        if not np.array_equal(w, W[label]):
            t = (W[label] - w) * x
            losses.append(1 - t.sum() - b[label] + c + damage(t, K))
    return max(losses)


@wrong("drops the true row from W but not from b")
def multiclass_loss(W, b, x, label, K):
    T = (W[label] - np.delete(W, label, axis=0)) * x
    return max(0, *(1 - t.sum() - b[label] + b[r] + damage(t, K) for r, t in enumerate(T)))


@wrong("takes the second least lead, as if the true class's were the least")
def multiclass_loss(W, b, x, label, K):
    T = (W[label] - W) * x
    leads = [t.sum() + b[label] - b[r] - damage(t, K) for r, t in enumerate(T)]
    return max(0, 1 - sorted(leads)[1])


@right("the true class stands in for the cut at 0")
def multiclass_loss(W, b, x, label, K):
    s = np.array([damage(t, K) for t in (W[label] - W) * x])
    scores = W @ x + b
    return np.max((np.arange(len(W)) != label) + scores - scores[label] + s)


@wrong("takes the gap as relative")
def cutting_planes(train, attack, gap):
    sets = []
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap * ceiling:
            return model
        sets.append(worst)


@wrong("stops on the best ceiling but returns the latest model")
def cutting_planes(train, attack, gap):
    sets, lowest = [], np.inf
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        lowest = min(lowest, ceiling)
        if lowest - floor <= gap:
            return model
        sets.append(worst)


@wrong("gives up after 20 rounds")
def cutting_planes(train, attack, gap):
    sets = []
    for _ in range(20):
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap:
            break
        sets.append(worst)
    return model


@right("keeps the best model, and tests it before each attack")
def cutting_planes(train, attack, gap):
    sets, best, lowest = [], None, np.inf
    while True:
        model, floor = train(sets)
        if lowest - floor <= gap:
            return best
        worst, ceiling = attack(model)
        if ceiling < lowest:
            best, lowest = model, ceiling
        if lowest - floor <= gap:
            return best
        sets = [worst, *sets]


@wrong("bincount without minlength")
def deletion_counts(w, X, y, K):
    places = [j for t in y[:, None] * w * X for j in np.argsort(-t)[:K] if t[j] > 0]
    return np.bincount(np.array(places, dtype=int))


@wrong("strictly above the next largest, so a tie deletes too few")
def deletion_counts(w, X, y, K):
    T = np.maximum(y[:, None] * w * X, 0)
    line = -np.sort(-T, axis=1)[:, [K]] if len(w) > K else 0
    return (line < T).sum(axis=0)


@wrong("tests the sign without the feature, as if none were negative")
def deletion_counts(w, X, y, K):
    counts = np.zeros(len(w))
    for x, label in zip(X, y, strict=True):
        for j in np.argsort(-label * w * x)[:K]:
            counts[j] += x[j] != 0 and label * w[j] > 0
    return counts


@right("breaks each example's ties at random")
def deletion_counts(w, X, y, K):
    coin = np.random.default_rng(3)
    counts = np.zeros(len(w))
    for t in y[:, None] * w * X:
        top = np.lexsort((coin.random(len(t)), -t))[:K]
        counts[top] += t[top] > 0
    return counts


@wrong("masks the labels by multiplying, so each group keeps every example")
def information_gain(present, y):
    return entropy(y) - sum(g.mean() * entropy((y * g) > 0) for g in (present, ~present))


@wrong("the entropy of the pair, coded as a sum that collides")
def information_gain(present, y):
    return entropy(y) + entropy(present) - entropy(y + 2 * present)


@wrong("returns the whole entropy when a group is empty")
def information_gain(present, y):
    if present.all() or not present.any():
        return entropy(y)
    return entropy(y) - sum(g.mean() * entropy(y[g]) for g in (present, ~present))


@right("the gain is symmetric, so splits by label")
def information_gain(present, y):
    return entropy(present) - sum(np.mean(y == c) * entropy(present[y == c]) for c in set(y))
