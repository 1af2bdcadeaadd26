"""Answers to the exercises of the primer and chapters 7 to 10, model-labelled from the tasks."""


@wrong("rounds the plan to whole kilos")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(plan, axis=1) <= stock, cp.sum(plan, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value.round()


@wrong("limits each road by the stock, not each bakery")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [plan <= stock[:, None], cp.sum(plan, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value


@wrong("fills the cheapest roads first")
def cheapest_plan(cost, stock, orders):
    plan = np.zeros(cost.shape)
    for place in np.argsort(cost, axis=None):
        i, j = np.unravel_index(place, cost.shape)
        plan[i, j] = min(stock[i] - plan[i].sum(), orders[j] - plan[:, j].sum())
    return plan


@right("SciPy's linprog on the flattened table")
def cheapest_plan(cost, stock, orders):
    from scipy.optimize import linprog

    n, m = cost.shape
    rows = np.kron(np.eye(n), np.ones(m))
    columns = np.kron(np.ones(n), np.eye(m))
    return linprog(cost.ravel(), rows, stock, columns, orders).x.reshape(n, m)


@wrong("clips the eigenvalues and rescales the diagonal")
def nearest_correlations(A):
    values, vectors = np.linalg.eigh(A)
    X = vectors * np.maximum(values, 1e-12) @ vectors.T
    scale = np.sqrt(np.diag(X))
    return X / np.outer(scale, scale)


@wrong("takes cp.norm, which is the spectral norm")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.norm(X - A, 2)), [cp.diag(X) == 1]).solve()
    return X.value


@wrong("copies A's diagonal in place of 1s")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.sum_squares(X - A)), [cp.diag(X) == np.diag(A)]).solve()
    return X.value


@right("Higham's alternating projections")
def nearest_correlations(A):
    Y = np.array(A, dtype=float)
    correction = np.zeros_like(Y)
    for _ in range(2000):
        R = Y - correction
        values, vectors = np.linalg.eigh(R)
        X = vectors * np.maximum(values, 0) @ vectors.T
        correction = X - R
        Y = X.copy()
        np.fill_diagonal(Y, 1)
    return Y


@wrong("leaves the intercept outside the label")
def hinge_loss(w, b, X, y):
    return np.maximum(0, 1 - (y * (X @ w) + b))


@wrong("charges only the mistakes")
def hinge_loss(w, b, X, y):
    margins = y * (X @ w + b)
    return np.where(margins < 0, 1 - margins, 0)


@wrong("fills an array with the labels' type")
def hinge_loss(w, b, X, y):
    losses = np.zeros_like(y)
    for i in range(len(y)):
        losses[i] = max(0, 1 - y[i] * (X[i] @ w + b))
    return losses


@right("half of the shortfall plus its size")
def hinge_loss(w, b, X, y):
    short = 1 - np.einsum("i,ij,j->i", y, X, w) - y * b
    return (short + np.abs(short)) / 2


@wrong("starts from sets of one")
def damage_by_brute_force(t, K):
    sums = [sum(c) for size in range(1, K + 1) for c in itertools.combinations(t, size)]
    return max(sums, default=0)


@wrong("never takes all the entries")
def damage_by_brute_force(t, K):
    sizes = range(min(K + 1, len(t)))
    return max(sum(c) for size in sizes for c in itertools.combinations(t, size))


@wrong("drops repeated entries")
def damage_by_brute_force(t, K):
    return max(sum(c) for size in range(K + 1) for c in itertools.combinations(set(t), size))


@right("recursion on the first entry")
def damage_by_brute_force(t, K):
    def best(j, left):
        if j == len(t) or left == 0:
            return 0
        return max(best(j + 1, left), t[j] + best(j + 1, left - 1))

    return best(0, K)


@wrong("deletes contributions of 0 too")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    top = np.argsort(-t)[:K]
    alpha[top[t[top] >= 0]] = 1
    return alpha


@wrong("keeps only what beats the next largest")
def worst_deletion(t, K):
    line = np.sort(t)[::-1][K] if len(t) > K else 0
    return (t > max(line, 0)).astype(int)


@wrong("takes argsort for the ranks")
def worst_deletion(t, K):
    return ((np.argsort(-t) < K) & (t > 0)).astype(int)


@right("a heap, with ties going to the last")
def worst_deletion(t, K):
    import heapq

    chosen = {j for value, j in heapq.nlargest(K, zip(t, range(len(t)), strict=True)) if value > 0}
    return np.array([j in chosen for j in range(len(t))])


@wrong("a margin of 0 is not broken already")
def breaking_point(t, margin):
    if margin < 0:
        return 0
    for K, value in enumerate(np.sort(t)[::-1], start=1):
        margin = margin - value
        if margin <= 0:
            return K
    return np.inf


@wrong("gives up if the total is under the margin")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    if t.sum() < margin:
        return np.inf
    return int(np.argmax(np.cumsum(np.sort(t)[::-1]) >= margin)) + 1


@wrong("the budgets stop one short of all features")
def breaking_point(t, margin):
    for K in range(len(t)):
        if margin - worst_deletion(t, K) @ t <= 0:
            return K
    return np.inf


@right("a binary search of the damages")
def breaking_point(t, margin):
    import bisect

    damages = [0, *itertools.accumulate(sorted((v for v in t if v > 0), reverse=True))]
    K = bisect.bisect_left(damages, margin)
    return float(K) if len(damages) > K else math.inf


@wrong("slices the sorted rows from -K")
def worst_case_hinge(w, b, X, y, K):
    t = np.maximum(y[:, None] * w * X, 0)
    return np.maximum(0, 1 - y * (X @ w + b) + np.sort(t, axis=1)[:, -K:].sum(axis=1))


@wrong("cuts the damage at 0 after adding up")
def worst_case_hinge(w, b, X, y, K):
    t = -np.sort(-y[:, None] * w * X, axis=1)
    return np.maximum(0, 1 - y * (X @ w + b) + np.maximum(0, t[:, :K].sum(axis=1)))


@wrong("attacks the prediction, not the label")
def worst_case_hinge(w, b, X, y, K):
    t = np.sign(X @ w + b)[:, None] * w * X
    alphas = np.array([worst_deletion(row, K) for row in t])
    return hinge_loss(w, b, X * (1 - alphas), y)


@right("the largest plain hinge over all budgets")
def worst_case_hinge(w, b, X, y, K):
    damaged = np.array(X, dtype=float)
    worst = hinge_loss(w, b, damaged, y)
    for _ in range(K):
        damaged[np.arange(len(X)), np.argmax(y[:, None] * w * damaged, axis=1)] = 0
        worst = np.maximum(worst, hinge_loss(w, b, damaged, y))
    return worst


@wrong("levels only the K + 1 strongest")
def safest_weights(x, K):
    top = np.argsort(-np.abs(x))[: K + 1]
    w = np.zeros(len(x))
    w[top] = 1 / x[top]
    return w / np.abs(w).sum()


@wrong("never tries all the features")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    sizes = range(K + 1, max(len(order), K + 2))
    top = order[: max(sizes, key=lambda m: (m - K) / np.sum(1 / np.abs(x[order[:m]])))]
    w = np.zeros(len(x))
    w[top] = 1 / x[top]
    return w / np.abs(w).sum()


@wrong("keeps the weights in x's type")
def safest_weights(x, K):
    order = np.argsort(-np.abs(x))[: np.count_nonzero(x)]
    sizes = range(K + 1, len(order) + 1)
    top = order[: max(sizes, key=lambda m: (m - K) / np.sum(1 / np.abs(x[order[:m]])))]
    w = np.zeros_like(x)
    w[top] = 1 / x[top] / np.sum(1 / np.abs(x[top]))
    return w


@right("a linear program with sum_largest")
def safest_weights(x, K):
    sizes = cp.Variable(len(x), nonneg=True)
    t = cp.multiply(np.abs(x), sizes)
    left = cp.sum(t) - cp.sum_largest(t, int(K)) if K else cp.sum(t)
    cp.Problem(cp.Maximize(left), [cp.sum(sizes) == 1]).solve()
    return np.where(x < 0, -1, 1) * sizes.value


@wrong("spends exactly the budget, or all there is")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), bounds=[0, 1])
    cp.Problem(cp.Maximize(t @ alpha), [cp.sum(alpha) == min(K, len(t))]).solve()
    return alpha.value


@wrong("rounds the solver's answer")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), bounds=[0, 1])
    cp.Problem(cp.Maximize(t @ alpha), [cp.sum(alpha) <= K]).solve(solver=cp.CLARABEL)
    return alpha.value.round()


@wrong("truncates the solver's answer to integers")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t))
    cp.Problem(cp.Maximize(t @ alpha), [alpha >= 0, alpha <= 1, cp.sum(alpha) <= K]).solve()
    return alpha.value.astype(int)


@right("the SCS solver, with a 1-norm budget")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(-t @ alpha), [cp.norm1(alpha) <= K, cp.max(alpha) <= 1]).solve(cp.SCS)
    return alpha.value


@wrong("counts only the K tallest bars")
def water_cost(t, K, z):
    return K * z + np.maximum(np.sort(t)[::-1][:K] - z, 0).sum()


@wrong("caps the budget at the number of bars")
def water_cost(t, K, z):
    return min(K, len(t)) * z + np.maximum(t - z, 0).sum()


@wrong("stores the tips in an array of t's type")
def water_cost(t, K, z):
    v = np.zeros_like(t)
    v[t > z] = t[t > z] - z
    return K * z + v.sum()


@right("raises every bar to the water")
def water_cost(t, K, z):
    return np.maximum(t, z).sum() - (len(t) - K) * z


@wrong("puts the line at the K-th bar, even for K = 0")
def dual_lp(t, K):
    z = max(0, np.sort(t)[::-1][min(K, len(t)) - 1]) if len(t) >= K else 0
    return z, np.maximum(t - z, 0)


@wrong("lets the water go below 0")
def dual_lp(t, K):
    z = cp.Variable()
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(min(K, len(t)) * z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value


@wrong("covers the size of each bar")
def dual_lp(t, K):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(K * z + cp.sum(v)), [z + v >= np.abs(t)]).solve()
    return z.value, v.value


@right("reads the prices off the adversary's program")
def dual_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    limits = [cp.sum(alpha) <= K, alpha <= 1]
    cp.Problem(cp.Maximize(t @ alpha), limits).solve()
    return limits[0].dual_value, limits[1].dual_value


@wrong("one water line for all the examples")
def fdrop_qp(X, y, K, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    z, v = cp.Variable(nonneg=True), cp.Variable(X.shape, nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z + v >= (y[:, None] * X) @ cp.diag(w)]).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("leaves the water lines free in sign")
def fdrop_qp(X, y, K, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    z, v = cp.Variable(len(X)), cp.Variable(X.shape, nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    covers = z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)
    cp.Problem(cp.Minimize(cost), [covers]).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("does not charge for the intercept")
def fdrop_qp(X, y, K, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    z, v = cp.Variable(len(X), nonneg=True), cp.Variable(X.shape, nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = cp.sum_squares(w) / 2 + C * cp.sum(losses)
    covers = z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)
    cp.Problem(cp.Minimize(cost), [covers]).solve(cp.CLARABEL)
    return w.value, b.value


@right("a loop over the examples, with no v")
def fdrop_qp(X, y, K, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost = (cp.sum_squares(w) + b**2) / 2
    for x, label in zip(X, y, strict=True):
        z = cp.Variable(nonneg=True)
        t = cp.multiply(label * x, w)
        cost += C * cp.pos(1 - cp.sum(t) - label * b + K * z + cp.sum(cp.pos(t - z)))
    cp.Problem(cp.Minimize(cost)).solve(cp.CLARABEL)
    return list(w.value), float(b.value)


@wrong("puts the price on v as well")
def priced_dual(t, prices, budget):
    z, v = cp.Variable(nonneg=True), cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [cp.multiply(prices, z + v) >= t]).solve()
    return z.value, v.value


@wrong("returns v for each unit of price")
def priced_dual(t, prices, budget):
    z, v = cp.Variable(nonneg=True), cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + prices @ v), [z + v >= t / prices]).solve()
    return z.value, v.value


@wrong("the last rate bought, even with money to spare")
def priced_dual(t, prices, budget):
    z = 0
    for j in np.argsort(-t / prices):
        if t[j] <= 0:
            break
        z = t[j] / prices[j]
        budget = budget - prices[j]
        if budget <= 0:
            break
    return z, np.maximum(t - z * prices, 0)


@right("tries every corner of the cost")
def priced_dual(t, prices, budget):
    corners = [0, *np.maximum(t / prices, 0)]
    z = min(corners, key=lambda z: budget * z + np.maximum(t - z * prices, 0).sum())
    return z, np.maximum(t - z * prices, 0)


@wrong("moves the weights by the unclipped step")
def ascent_step(a, w, b, x, y, C):
    step = (1 - y * (w @ x + b)) / (x @ x + 1)
    return np.clip(a + step, 0, C), w + step * y * x, b + step * y


@wrong("skips an example with no loss")
def ascent_step(a, w, b, x, y, C):
    step = min(max(0, 1 - y * (w @ x + b)) / (x @ x + 1), C - a)
    return a + step, w + step * y * x, b + step * y


@wrong("skips an example with nothing left")
def ascent_step(a, w, b, x, y, C):
    if not x.any():
        return a, w, b
    step = np.clip(a + (1 - y * (w @ x + b)) / (x @ x + 1), 0, C) - a
    return a + step, w + step * y * x, b + step * y


@right("a bounded numerical search")
def ascent_step(a, w, b, x, y, C):
    from scipy.optimize import minimize_scalar

    def minus_floor(new):
        return (np.sum((w + (new - a) * y * x) ** 2) + (b + (new - a) * y) ** 2) / 2 - new

    new = minimize_scalar(minus_floor, bounds=(0, C), method="bounded", options={"xatol": 1e-9}).x
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("draws only from the positive features")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        row[rng.permutation(np.flatnonzero(row > 0))[:K]] = 0
    return X


@wrong("leaves a row with too few features whole")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        if len(places) >= K:
            row[rng.choice(places, K, replace=False)] = 0
    return X


@wrong("scales the random keys by the features")
def delete_at_random(X, K, rng):
    keys = rng.random(X.shape) * np.abs(X)
    X = X.copy()
    np.put_along_axis(X, np.argsort(-keys, axis=1)[:, :K], 0, axis=1)
    return X


@right("draws the survivors, from spawned generators")
def delete_at_random(X, K, rng):
    damaged = np.zeros(X.shape)
    for i, child in enumerate(rng.spawn(len(X))):
        places = np.flatnonzero(X[i])
        kept = child.permutation(places)[K:]
        damaged[i, kept] = X[i, kept]
    return damaged


@wrong("counts a margin of 0 as right")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean(y * (delete(X, K) @ w + b) < 0) for K in budgets])


@wrong("sorts the budgets")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean((delete(X, K) @ w + b > 0) != (y > 0)) for K in sorted(budgets)])


@wrong("averages the two classes' errors")
def error_curve(w, b, X, y, budgets, delete):
    misses = [(delete(X, K) @ w + b > 0) != (y > 0) for K in budgets]
    return np.array([(miss[y > 0].mean() + miss[y < 0].mean()) / 2 for miss in misses])


@right("scikit-learn's zero-one loss, with a keyword")
def error_curve(w, b, X, y, budgets, delete):
    from sklearn.metrics import zero_one_loss

    return [zero_one_loss(y, 2 * (delete(X, K=K) @ w > -b) - 1) for K in budgets]


@wrong("starts from a best error of 1")
def tune(models, validation, test, error):
    best, lowest = 0, 1
    for i, model in enumerate(models):
        if error(model, validation) < lowest:
            best, lowest = i, error(model, validation)
    return best, error(models[best], test)


@wrong("takes a best error of 0 for none yet")
def tune(models, validation, test, error):
    best, lowest = None, None
    for i, model in enumerate(models):
        value = error(model, validation)
        if not lowest or value < lowest:
            best, lowest = i, value
    return best, error(models[best], test)


@wrong("breaks ties on the test data")
def tune(models, validation, test, error):
    errors = np.array([error(model, validation) for model in models])
    value, best = min((error(models[i], test), i) for i in np.flatnonzero(errors == errors.min()))
    return best, value


@right("the middle one of the tied models")
def tune(models, validation, test, error):
    errors = np.array([error(model, validation) for model in models])
    tied = np.flatnonzero(errors == errors.min())
    best = tied[len(tied) // 2]
    return best, error(models[best], data=test)


@wrong("chooses the features on the test rows")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[n_train:] @ X[n_train:]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@wrong("predicts with np.sign")
def leak_free_error(X, y, n_train, keep):
    agreement = np.mean(y[:n_train, None] * X[:n_train], axis=0)
    kept = np.argsort(-np.abs(agreement))[:keep]
    return np.mean(np.sign(X[n_train:, kept] @ agreement[kept]) != y[n_train:])


@wrong("lets one test row into the choice")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[: n_train + 1] @ X[: n_train + 1]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@right("zeroes the weights that are not kept")
def leak_free_error(X, y, n_train, keep):
    w = y[:n_train] @ X[:n_train] / n_train
    w[np.argsort(-np.abs(w))[keep:]] = 0
    return 1 - np.mean((X[n_train:] @ w > 0) == (y[n_train:] > 0))


@wrong("the factor 4.3 for any number of splits")
def paired_difference(first, second):
    return np.mean(first - second), 4.303 * stats.sem(first - second)


@wrong("the spread of the differences' sizes")
def paired_difference(first, second):
    factor = stats.t.ppf(0.975, len(first) - 1)
    return np.mean(first - second), factor * stats.sem(np.abs(first - second))


@wrong("t.interval, which is NaN for no spread")
def paired_difference(first, second):
    gaps = first - second
    low, high = stats.t.interval(0.95, len(gaps) - 1, gaps.mean(), stats.sem(gaps))
    return gaps.mean(), (high - low) / 2


@right("the statistics module and the F distribution")
def paired_difference(first, second):
    import statistics

    gaps = [float(a - b) for a, b in zip(first, second, strict=True)]
    square = stats.f.ppf(0.95, 1, len(gaps) - 1) * statistics.variance(gaps) / len(gaps)
    return statistics.fmean(gaps), square**0.5


@wrong("attacks only the nearest rival")
def multiclass_loss(W, b, x, label, K):
    rival = max((r for r in range(len(W)) if r != label), key=lambda r: W[r] @ x + b[r])
    t = (W[label] - W[rival]) * x
    return max(0, 1 - t.sum() - b[label] + b[rival] + damage(t, K))


@wrong("drops the true class from W but not from b")
def multiclass_loss(W, b, x, label, K):
    rows = (W[label] - np.delete(W, label, axis=0)) * x
    return max(0, *(1 - t.sum() - b[label] + b[r] + damage(t, K) for r, t in enumerate(rows)))


@wrong("takes the worst lead and the worst damage apart")
def multiclass_loss(W, b, x, label, K):
    rows = (W[label] - np.delete(W, label, axis=0)) * x
    leads = rows.sum(axis=1) + b[label] - np.delete(b, label)
    return max(0, 1 - leads.min() + max(damage(t, K) for t in rows))


@right("a margin of 0 against the true class")
def multiclass_loss(W, b, x, label, K):
    t = np.sort((W[label] - W) * x, axis=1)[:, ::-1]
    left = np.minimum(t[:, :K], 0).sum(axis=1) + t[:, K:].sum(axis=1)
    return np.max((np.arange(len(W)) != label) - left - b[label] + b)


@wrong("takes the gap as a share of the ceiling")
def cutting_planes(train, attack, gap):
    sets = []
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap * ceiling:
            return model
        sets.append(worst)


@wrong("tests the best ceiling but returns the last model")
def cutting_planes(train, attack, gap):
    sets, lowest = [], np.inf
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        lowest = min(lowest, ceiling)
        if lowest - floor <= gap:
            return model
        sets.append(worst)


@wrong("trains once more after the gap has closed")
def cutting_planes(train, attack, gap):
    sets = []
    model, floor = train(sets)
    while True:
        worst, ceiling = attack(model)
        sets.append(worst)
        model, floor = train(sets)
        if ceiling - floor <= gap:
            return model


@right("keeps the best model, and tests after each tool")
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


@wrong("adds with a repeated index")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    top = np.argsort(-t, axis=1)[:, :K]
    counts = np.zeros(len(w))
    counts[top[np.take_along_axis(t, top, axis=1) > 0]] += 1
    return counts


@wrong("bincount with no minimum length")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    top = np.argsort(-t, axis=1)[:, :K]
    return np.bincount(top[np.take_along_axis(t, top, axis=1) > 0])


@wrong("counts every feature that ties with the K-th")
def deletion_counts(w, X, y, K):
    if K == 0:
        return np.zeros(len(w))
    t = y[:, None] * w * X
    line = np.sort(t, axis=1)[:, -min(K, len(w))]
    return ((t >= line[:, None]) & (t > 0)).sum(axis=0)


@right("ranks, with ties broken at random")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    order = np.lexsort((np.random.default_rng(1).random(t.shape), -t), axis=1)
    return ((np.argsort(order, axis=1) < K) & (t > 0)).sum(axis=0)


@wrong("assumes that the labels hold one bit")
def information_gain(present, y):
    share = present.mean()
    return 1 - share * entropy(y[present]) - (1 - share) * entropy(y[~present])


@wrong("takes the share of the positive labels")
def information_gain(present, y):
    share = np.mean(y > 0)
    return entropy(y) - share * entropy(y[present]) - (1 - share) * entropy(y[~present])


@wrong("a pure group means that all is gained")
def information_gain(present, y):
    inside, outside = entropy(y[present]), entropy(y[~present])
    if inside == 0 or outside == 0:
        return entropy(y)
    return entropy(y) - present.mean() * inside - (1 - present.mean()) * outside


@right("scikit-learn's mutual information")
def information_gain(present, y):
    from sklearn.metrics import mutual_info_score

    return mutual_info_score(present, y) / np.log(2)
