@wrong("every bakery must send all its stock")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(plan, axis=1) == stock, cp.sum(plan, axis=0) >= orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value


@wrong("the stock limits each road, not each bakery")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [plan <= stock[:, None], cp.sum(plan, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value


@wrong("whole kilos only")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape, nonneg=True)
    limits = [cp.sum(plan, axis=1) <= stock, cp.sum(plan, axis=0) == orders]
    cp.Problem(cp.Minimize(cp.sum(cp.multiply(cost, plan))), limits).solve()
    return plan.value.round()


@wrong("the cheapest road first")
def cheapest_plan(cost, stock, orders):
    plan = np.zeros(cost.shape)
    for i, j in sorted(np.ndindex(cost.shape), key=lambda road: cost[road]):
        plan[i, j] = min(stock[i] - plan[i].sum(), orders[j] - plan[:, j].sum())
    return plan


@right("scipy's linprog")
def cheapest_plan(cost, stock, orders):
    from scipy.optimize import linprog

    n, m = cost.shape
    rows = np.kron(np.eye(n), np.ones(m))
    columns = np.kron(np.ones(n), np.eye(m))
    return linprog(cost.ravel(), rows, stock, columns, orders).x.reshape(n, m)


@right("a constraint for each row and column, solved by SCS")
def cheapest_plan(cost, stock, orders):
    plan = cp.Variable(cost.shape)
    limits = [plan >= 0]
    limits += [cp.sum(plan[i]) <= kilos for i, kilos in enumerate(stock)]
    limits += [cp.sum(plan[:, j]) == kilos for j, kilos in enumerate(orders)]
    cp.Problem(cp.Minimize(cp.trace(cost.T @ plan)), limits).solve(cp.SCS)
    return plan.value


@wrong("clips the eigenvalues and rescales")
def nearest_correlations(A):
    values, vectors = np.linalg.eigh(A)
    X = vectors * np.maximum(values, 0) @ vectors.T
    return X / np.sqrt(np.outer(np.diag(X), np.diag(X)))


@wrong("keeps the diagonal of A")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.sum_squares(X - A)), [cp.diag(X) == np.diag(A)]).solve()
    return X.value


@wrong("the spectral norm")
def nearest_correlations(A):
    X = cp.Variable(A.shape, PSD=True)
    cp.Problem(cp.Minimize(cp.norm(X - A)), [cp.diag(X) == 1]).solve()
    return X.value


@wrong("no negative entry, in place of no negative eigenvalue")
def nearest_correlations(A):
    X = cp.Variable(A.shape, symmetric=True)
    cp.Problem(cp.Minimize(cp.sum_squares(X - A)), [X >= 0, cp.diag(X) == 1]).solve()
    return X.value


@right("Higham's alternating projections")
def nearest_correlations(A):
    X = np.array(A, dtype=float)
    correction = np.zeros_like(X)
    for _ in range(1000):
        shifted = X - correction
        values, vectors = np.linalg.eigh(shifted)
        X = vectors * np.maximum(values, 0) @ vectors.T
        correction = X - shifted
        np.fill_diagonal(X, 1)
    return X


@right("the Frobenius norm, with the cone as a constraint")
def nearest_correlations(A):
    X = cp.Variable(A.shape, symmetric=True)
    limits = [X >> 0] + [X[i, i] == 1 for i in range(len(A))]
    cp.Problem(cp.Minimize(cp.norm(X - A, "fro")), limits).solve()
    return X.value


@wrong("the label doesn't multiply the intercept")
def hinge_loss(w, b, X, y):
    return np.maximum(0, 1 - (y * (X @ w) + b))


@wrong("charges only for mistakes")
def hinge_loss(w, b, X, y):
    margins = y * (X @ w + b)
    return np.where(margins <= 0, 1 - margins, 0)


@wrong("stores the losses in an array like the labels")
def hinge_loss(w, b, X, y):
    losses = np.zeros_like(y)
    for i in range(len(y)):
        losses[i] = max(0, 1 - y[i] * (X[i] @ w + b))
    return losses


@wrong("clipped at 1 as well")
def hinge_loss(w, b, X, y):
    return np.clip(1 - y * (X @ w + b), 0, 1)


@right("a list")
def hinge_loss(w, b, X, y):
    return [max(0, 1 - label * (np.dot(w, x) + b)) for x, label in zip(X, y, strict=True)]


@right("by an absolute value")
def hinge_loss(w, b, X, y):
    shortfall = 1 - y * (X @ w + b)
    return (shortfall + np.abs(shortfall)) / 2


@wrong("exactly K entries")
def damage_by_brute_force(t, K):
    return max(sum(chosen) for chosen in itertools.combinations(t, min(K, len(t))))


@wrong("never tries the empty choice")
def damage_by_brute_force(t, K):
    sums = [sum(chosen) for size in range(1, K + 1) for chosen in itertools.combinations(t, size)]
    return max(sums, default=0)


@wrong("never tries all the entries")
def damage_by_brute_force(t, K):
    sizes = range(min(K + 1, len(t)))
    return max(sum(chosen) for size in sizes for chosen in itertools.combinations(t, size))


@wrong("a set drops repeated entries")
def damage_by_brute_force(t, K):
    return max(sum(chosen) for size in range(K + 1) for chosen in itertools.combinations(set(t), size))


@right("recursion")
def damage_by_brute_force(t, K):
    if K == 0 or len(t) == 0:
        return 0
    return max(damage_by_brute_force(t[1:], K), t[0] + damage_by_brute_force(t[1:], K - 1))


@right("every vector of 0s and 1s")
def damage_by_brute_force(t, K):
    return max(np.dot(alpha, t) for alpha in itertools.product([0, 1], repeat=len(t)) if sum(alpha) <= K)


@wrong("a slice from -0")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    alpha[np.argsort(t)[-K:]] = 1
    return alpha * (t > 0)


@wrong("a threshold deletes all that tie")
def worst_deletion(t, K):
    if K == 0:
        return np.zeros(len(t))
    return ((t >= np.sort(t)[-K:][0]) & (t > 0)).astype(int)


@wrong("deletes contributions of 0")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    alpha[np.argsort(-t)[:K]] = 1
    return alpha * (t >= 0)


@wrong("a slice from len(t) - K wraps round")
def worst_deletion(t, K):
    alpha = np.zeros(len(t))
    alpha[np.argsort(t)[len(t) - K :]] = 1
    return alpha * (t > 0)


@right("ranks, as booleans, with the last of a tie first")
def worst_deletion(t, K):
    ranks = np.argsort(np.argsort(t, kind="stable"))
    return (ranks >= len(t) - K) & (t > 0)


@right("a heap and a list")
def worst_deletion(t, K):
    import heapq

    largest = heapq.nlargest(K, range(len(t)), key=lambda j: t[j])
    return [int(j in largest and t[j] > 0) for j in range(len(t))]


@wrong("a margin of exactly 0 survives")
def breaking_point(t, margin):
    for K in range(len(t) + 1):
        if margin - worst_deletion(t, K) @ t < 0:
            return K
    return np.inf


@wrong("never deletes every feature")
def breaking_point(t, margin):
    for K in range(len(t)):
        if margin - worst_deletion(t, K) @ t <= 0:
            return K
    return np.inf


@wrong("judges by the sum of all the contributions whether it can break")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    if t.sum() < margin:
        return np.inf
    return np.argmax(np.cumsum(np.sort(t)[::-1]) >= margin) + 1


@wrong("a binary search in sums that fall again")
def breaking_point(t, margin):
    if margin <= 0:
        return 0
    K = np.searchsorted(np.cumsum(np.sort(t)[::-1]), margin) + 1
    return K if len(t) >= K else np.inf


@wrong("an example that starts at 0 needs a deletion")
def breaking_point(t, margin):
    if margin < 0:
        return 0
    enough = np.flatnonzero(np.cumsum(np.sort(t)[::-1]) >= margin)
    return enough[0] + 1 if len(enough) else np.inf


@right("pops from a list, and returns a float")
def breaking_point(t, margin):
    left = sorted(t)
    while margin > 0 and left:
        margin = margin - left.pop()
    return float(len(t) - len(left)) if margin <= 0 else math.inf


@right("counts the budgets that fall short")
def breaking_point(t, margin):
    damages = np.cumsum([0, *np.sort(t[t > 0])[::-1]])
    return np.where(damages[-1] >= margin, np.sum(damages < margin), np.inf)


@wrong("the damage goes outside the bracket")
def worst_case_hinge(w, b, X, y, K):
    return hinge_loss(w, b, X, y) + [worst_deletion(t, K) @ t for t in y[:, None] * w * X]


@wrong("no label in the contributions")
def worst_case_hinge(w, b, X, y, K):
    alphas = np.array([worst_deletion(t, K) for t in w * X])
    return hinge_loss(w, b, X * (1 - alphas), y)


@wrong("deletes negative contributions too")
def worst_case_hinge(w, b, X, y, K):
    damages = -np.sort(-y[:, None] * w * X, axis=1)[:, :K].sum(axis=1)
    return np.maximum(0, 1 - y * (X @ w + b) + damages)


@wrong("deletes in the caller's X")
def worst_case_hinge(w, b, X, y, K):
    for x, label in zip(X, y, strict=True):
        x[worst_deletion(label * w * x, K) == 1] = 0
    return hinge_loss(w, b, X, y)


@right("the plain hinge of the damaged rows")
def worst_case_hinge(w, b, X, y, K):
    return hinge_loss(w, b, attack(w, X, y, K), y)


@right("brute force, in a list")
def worst_case_hinge(w, b, X, y, K):
    rows = zip(X, y, strict=True)
    return [max(0, 1 - label * (x @ w + b) + damage_by_brute_force(label * w * x, K)) for x, label in rows]


@wrong("must spend the whole budget")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t))
    cp.Problem(cp.Maximize(t @ alpha), [alpha >= 0, alpha <= 1, cp.sum(alpha) == K]).solve()
    return alpha.value


@wrong("no upper limit of 1")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Maximize(t @ alpha), [cp.sum(alpha) <= K]).solve()
    return alpha.value


@wrong("no lower limit of 0")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t))
    cp.Problem(cp.Maximize(t @ alpha), [alpha <= 1, cp.sum(alpha) <= K]).solve()
    return alpha.value


@wrong("rounds the fractions that a tie leaves")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), bounds=[0, 1])
    cp.Problem(cp.Maximize(t @ alpha), [cp.sum(alpha) <= K]).solve(cp.CLARABEL)
    return alpha.value.round()


@right("scipy's linprog")
def relaxed_lp(t, K):
    from scipy.optimize import linprog

    return linprog(-t, np.ones((1, len(t))), [K], bounds=(0, 1)).x


@right("norms for the limits, solved by SCS")
def relaxed_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(-t @ alpha), [cp.norm_inf(alpha) <= 1, cp.norm1(alpha) <= K]).solve(cp.SCS)
    return alpha.value


@wrong("only the K largest bars stick out")
def water_cost(t, K, z):
    return K * z + np.maximum(np.sort(t)[::-1][:K] - z, 0).sum()


@wrong("counts the whole of a bar that sticks out")
def water_cost(t, K, z):
    return K * z + t[t > z].sum()


@wrong("cuts at 0 after adding up")
def water_cost(t, K, z):
    return K * z + max(0, np.sum(t - z))


@wrong("caps K at the number of bars")
def water_cost(t, K, z):
    return min(K, len(t)) * z + np.maximum(t - z, 0).sum()


@right("raises every bar to the water line")
def water_cost(t, K, z):
    return (K - len(t)) * z + sum(max(bar, z) for bar in t)


@right("cvxpy's pos on numbers")
def water_cost(t, K, z):
    return (K * z + cp.sum(cp.pos(t - z))).value


@wrong("the water line may be negative")
def dual_lp(t, K):
    z = cp.Variable()
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(K * z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value


@wrong("v may be negative")
def dual_lp(t, K):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t))
    cp.Problem(cp.Minimize(K * z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value


@wrong("no K in the objective")
def dual_lp(t, K):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value


@wrong("the K-th largest bar, which wraps round at K = 0")
def dual_lp(t, K):
    z = max(0, np.sort(t)[-K]) if len(t) >= K else 0
    return z, np.maximum(t - z, 0)


@right("the lowest of the best water lines, by sorting")
def dual_lp(t, K):
    z = max(0, np.sort(t)[::-1][K]) if len(t) > K else 0
    return z, [max(0, bar - z) for bar in t]


@right("the prices of the adversary's limits")
def dual_lp(t, K):
    alpha = cp.Variable(len(t), nonneg=True)
    limits = [cp.sum(alpha) <= K, alpha <= 1]
    cp.Problem(cp.Maximize(t @ alpha), limits).solve()
    return limits[0].dual_value, limits[1].dual_value


@wrong("one water line for all the examples")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b = cp.Variable(d), cp.Variable()
    z, v = cp.Variable(nonneg=True), cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z + v >= (y[:, None] * X) @ cp.diag(w)]).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("the water lines may be negative")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b = cp.Variable(d), cp.Variable()
    z, v = cp.Variable(n), cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)]).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("no penalty on the intercept")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b = cp.Variable(d), cp.Variable()
    z, v = cp.Variable(n, nonneg=True), cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = cp.sum_squares(w) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)]).solve(cp.CLARABEL)
    return w.value, b.value


@wrong("no label in the constraint")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b = cp.Variable(d), cp.Variable()
    z, v = cp.Variable(n, nonneg=True), cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    cp.Problem(cp.Minimize(cost), [z[:, None] + v >= X @ cp.diag(w)]).solve(cp.CLARABEL)
    return w.value, b.value


@right("no v, and an example at a time")
def fdrop_qp(X, y, K, C):
    w, b = cp.Variable(X.shape[1]), cp.Variable()
    cost = (cp.sum_squares(w) + b**2) / 2
    for x, label in zip(X, y, strict=True):
        z = cp.Variable(nonneg=True)
        ceiling = K * z + cp.sum(cp.pos(cp.multiply(label * x, w) - z))
        cost += C * cp.pos(1 - label * (x @ w + b) + ceiling)
    cp.Problem(cp.Minimize(cost)).solve(cp.CLARABEL)
    return list(w.value), float(b.value)


@right("slack variables, and the default solver")
def fdrop_qp(X, y, K, C):
    n, d = X.shape
    w, b, slack = cp.Variable(d), cp.Variable(), cp.Variable(n, nonneg=True)
    z, v = cp.Variable(n, nonneg=True), cp.Variable((n, d), nonneg=True)
    limits = [
        z[:, None] + v >= (y[:, None] * X) @ cp.diag(w),
        cp.multiply(y, X @ w + b) - K * z - cp.sum(v, axis=1) >= 1 - slack,
    ]
    cp.Problem(cp.Minimize((cp.sum_squares(w) + b**2) / 2 + C * cp.sum(slack)), limits).solve()
    return w.value, b.value


@wrong("the price multiplies v too")
def priced_dual(t, prices, budget):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [z + v >= t / prices]).solve()
    return z.value, v.value


@wrong("divides by the price")
def priced_dual(t, prices, budget):
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [z / prices + v >= t]).solve()
    return z.value, v.value


@wrong("z may be negative")
def priced_dual(t, prices, budget):
    z = cp.Variable()
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [prices * z + v >= t]).solve()
    return z.value, v.value


@wrong("never tries a rate of 0")
def priced_dual(t, prices, budget):
    rates = np.maximum(t / prices, 0)
    z = min(rates, key=lambda z: budget * z + np.maximum(t - prices * z, 0).sum())
    return z, np.maximum(t - prices * z, 0)


@right("tries every corner")
def priced_dual(t, prices, budget):
    rates = [0, *np.maximum(t / prices, 0)]
    z = min(rates, key=lambda z: budget * z + np.maximum(t - prices * z, 0).sum())
    return z, np.maximum(t - prices * z, 0)


@right("scipy's linprog")
def priced_dual(t, prices, budget):
    from scipy.optimize import linprog

    best = linprog([budget, *np.ones(len(t))], -np.column_stack([prices, np.eye(len(t))]), -t).x
    return best[0], best[1:]


@wrong("no intercept in the curvature")
def ascent_step(a, w, b, x, y, C):
    new = np.clip(a + (1 - y * (w @ x + b)) / (x @ x), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("w and b take the step from before the clip")
def ascent_step(a, w, b, x, y, C):
    step = (1 - y * (w @ x + b)) / (x @ x + 1)
    return np.clip(a + step, 0, C), w + step * y * x, b + step * y


@wrong("the hinge for a slope, so a never falls")
def ascent_step(a, w, b, x, y, C):
    new = np.clip(a + max(0, 1 - y * (w @ x + b)) / (x @ x + 1), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("skips an example that has lost all its features")
def ascent_step(a, w, b, x, y, C):
    if not x.any():
        return a, w, b
    new = np.clip(a + (1 - y * (w @ x + b)) / (x @ x + 1), 0, C)
    return new, w + (new - a) * y * x, b + (new - a) * y


@right("takes the example out, and puts it back")
def ascent_step(a, w, b, x, y, C):
    x = np.append(x, 1)
    others = np.append(w, b) - a * y * x
    a = min(C, max(0, (1 - y * others @ x) / (x @ x)))
    model = others + a * y * x
    return [a, model[:-1], model[-1]]


@right("a numerical search")
def ascent_step(a, w, b, x, y, C):
    from scipy.optimize import minimize_scalar

    def minus_floor(new):
        return (np.sum((w + (new - a) * y * x) ** 2) + (b + (new - a) * y) ** 2) / 2 - new

    new = minimize_scalar(minus_floor, bounds=(0, C), method="bounded", options={"xatol": 1e-10}).x
    return new, w + (new - a) * y * x, b + (new - a) * y


@wrong("draws with replacement")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        row[places if len(places) <= K else rng.choice(places, K)] = 0
    return X


@wrong("only positive features")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        row[rng.permutation(np.flatnonzero(row > 0))[:K]] = 0
    return X


@wrong("one order for all the rows")
def delete_at_random(X, K, rng):
    X = X.copy()
    order = rng.permutation(X.shape[1])
    for row in X:
        row[order[row[order] != 0][:K]] = 0
    return X


@wrong("NumPy's global generator")
def delete_at_random(X, K, rng):
    from numpy.random import permutation

    X = X.copy()
    for row in X:
        row[permutation(np.flatnonzero(row))[:K]] = 0  # noqa: NPY002
    return X


@wrong("a run of neighbours from a random start")
def delete_at_random(X, K, rng):
    X = X.copy()
    for row in X:
        places = np.flatnonzero(row)
        row[np.roll(places, rng.integers(max(1, len(places))))[:K]] = 0
    return X


@right("ranks random keys")
def delete_at_random(X, K, rng):
    keys = np.where(X != 0, rng.random(X.shape), np.inf)
    return np.where(keys.argsort(axis=1).argsort(axis=1) < K, 0, X)


@right("Python's generator, seeded from rng")
def delete_at_random(X, K, rng):
    import random

    draws = random.Random(int(rng.integers(2**32)))
    rows = X.tolist()
    for row in rows:
        places = [j for j, value in enumerate(row) if value]
        for j in draws.sample(places, min(K, len(places))):
            row[j] = 0
    return np.array(rows)


@wrong("the damage piles up")
def error_curve(w, b, X, y, budgets, delete):
    errors = []
    for K in budgets:
        X = delete(X, K)
        errors.append(np.mean(np.where(X @ w + b > 0, 1, -1) != y))
    return np.array(errors)


@wrong("a score of 0 is always a mistake")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean(np.sign(delete(X, K) @ w + b) != y) for K in budgets])


@wrong("a score of 0 is never a mistake")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean(y * (delete(X, K) @ w + b) < 0) for K in budgets])


@wrong("a score of 0 predicts +1")
def error_curve(w, b, X, y, budgets, delete):
    return np.array([np.mean(np.where(delete(X, K) @ w + b >= 0, 1, -1) != y) for K in budgets])


@right("scikit-learn's zero_one_loss, in a list")
def error_curve(w, b, X, y, budgets, delete):
    from sklearn.metrics import zero_one_loss

    return [zero_one_loss(y > 0, delete(X, K) @ w + b > 0) for K in budgets]


@right("skips the deletion at K = 0, and stacks the copies")
def error_curve(w, b, X, y, budgets, delete):
    copies = np.stack([delete(X.copy(), K) if K else X for K in budgets])
    return 1 - np.mean((copies @ w + b > 0) == (y == 1), axis=1)


@wrong("reports the validation error")
def tune(models, validation, test, error):
    errors = [error(model, validation) for model in models]
    return np.argmin(errors), min(errors)


@wrong("measures every model on the test data")
def tune(models, validation, test, error):
    errors = np.array([[error(model, validation), error(model, test)] for model in models])
    best = errors[:, 0].argmin()
    return best, errors[best, 1]


@wrong("breaks ties on the test data")
def tune(models, validation, test, error):
    errors = np.array([error(model, validation) for model in models])
    tied = {i: error(models[i], test) for i in np.flatnonzero(errors == errors.min())}
    return min(tied.items(), key=lambda item: item[1])


@wrong("tests each model that leads so far")
def tune(models, validation, test, error):
    lowest = np.inf
    for i, model in enumerate(models):
        if error(model, validation) < lowest:
            lowest = error(model, validation)
            result = i, error(model, test)
    return result


@right("the last of a tie")
def tune(models, validation, test, error):
    best = min(reversed(range(len(models))), key=lambda i: error(models[i], validation))
    return best, error(models[best], test)


@right("a knockout, returned as a list")
def tune(models, validation, test, error):
    best = 0
    for i in range(1, len(models)):
        if error(models[i], validation) < error(models[best], validation):
            best = i
    return [best, error(models[best], test)]


@wrong("chooses the features on the test rows")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[n_train:] @ X[n_train:]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@wrong("drops the absolute value")
def leak_free_error(X, y, n_train, keep):
    w = y[:n_train] @ X[:n_train]
    kept = np.argsort(-w)[:keep]
    return np.mean(np.where(X[n_train:, kept] @ w[kept] > 0, 1, -1) != y[n_train:])


@wrong("keeps every feature")
def leak_free_error(X, y, n_train, keep):
    w = y[:n_train] @ X[:n_train]
    return np.mean(np.where(X[n_train:] @ w > 0, 1, -1) != y[n_train:])


@wrong("one test row helps to choose the features")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[: n_train + 1] @ X[: n_train + 1]))[:keep]
    w = y[:n_train] @ X[:n_train, kept]
    return np.mean(np.where(X[n_train:, kept] @ w > 0, 1, -1) != y[n_train:])


@right("sets the other weights to 0")
def leak_free_error(X, y, n_train, keep):
    w = y[:n_train] @ X[:n_train]
    w[np.argsort(-np.abs(w))[keep:]] = 0
    return 1 - np.mean((X[n_train:] @ w > 0) == (y[n_train:] > 0))


@right("hands the colleague only the features chosen in training")
def leak_free_error(X, y, n_train, keep):
    kept = np.argsort(-np.abs(y[:n_train] @ X[:n_train]))[:keep]
    return suspicious_error(X[:, kept], y, n_train, keep)


@wrong("divides the variance by n")
def paired_difference(first, second):
    n = len(first)
    return np.mean(first - second), stats.t.ppf(0.975, n - 1) * np.std(first - second) / np.sqrt(n)


@wrong("the factor for three splits, always")
def paired_difference(first, second):
    return np.mean(first - second), stats.t.ppf(0.975, 2) * stats.sem(first - second)


@wrong("the spread of the absolute differences")
def paired_difference(first, second):
    return np.mean(first - second), stats.t.ppf(0.975, len(first) - 1) * stats.sem(np.abs(first - second))


@wrong("scipy's interval, which is nan with no spread")
def paired_difference(first, second):
    mean = np.mean(first - second)
    _, high = stats.t.interval(0.95, len(first) - 1, mean, stats.sem(first - second))
    return mean, high - mean


@right("from the covariance")
def paired_difference(first, second):
    n = len(first)
    table = np.cov(first, second)
    variance = max(0, table[0, 0] + table[1, 1] - 2 * table[0, 1])
    return first.mean() - second.mean(), stats.t.isf(0.025, n - 1) * np.sqrt(variance / n)


@right("the statistics module")
def paired_difference(first, second):
    import statistics

    gaps = [float(a - b) for a, b in zip(first, second, strict=True)]
    return [statistics.mean(gaps), stats.t.ppf(0.975, len(gaps) - 1) * statistics.stdev(gaps) / len(gaps) ** 0.5]


@wrong("the true class is its own rival")
def multiclass_loss(W, b, x, label, K):
    t = (W[label] - W) * x
    return max(1 - t[r].sum() - b[label] + b[r] + damage(t[r], K) for r in range(len(W)))


@wrong("attacks only for the rival that scores highest")
def multiclass_loss(W, b, x, label, K):
    r = max((r for r in range(len(W)) if r != label), key=lambda r: W[r] @ x + b[r])
    t = (W[label] - W[r]) * x
    return max(0, 1 - t.sum() - b[label] + b[r] + damage(t, K))


@wrong("adds up the rivals' losses")
def multiclass_loss(W, b, x, label, K):
    t = (W[label] - W) * x
    return sum(max(0, 1 - t[r].sum() - b[label] + b[r] + damage(t[r], K)) for r in range(len(W)) if r != label)


@wrong("the intercepts change places")
def multiclass_loss(W, b, x, label, K):
    t = (W[label] - W) * x
    return max(max(0, 1 - t[r].sum() + b[label] - b[r] + damage(t[r], K)) for r in range(len(W)) if r != label)


@right("every deletion, then every rival")
def multiclass_loss(W, b, x, label, K):
    loss = 0
    for size in range(K + 1):
        for deleted in itertools.combinations(range(len(x)), size):
            scores = np.delete(W * x, deleted, axis=1).sum(axis=1) + b
            loss = max(loss, 1 + np.delete(scores, label).max() - scores[label])
    return loss


@right("the true class stands in for the cut at 0")
def multiclass_loss(W, b, x, label, K):
    t = (W[label] - W) * x
    damages = np.array([damage(row, K) for row in t])
    return np.max((np.arange(len(W)) != label) - t.sum(axis=1) - b[label] + b + damages)


@wrong("stops when the floor stops rising")
def cutting_planes(train, attack, gap):
    sets, last = [], -np.inf
    while True:
        model, floor = train(sets)
        if floor - last <= gap:
            return model
        sets.append(attack(model)[0])
        last = floor


@wrong("stops by the best ceiling, but returns the latest model")
def cutting_planes(train, attack, gap):
    sets, lowest = [], np.inf
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        lowest = min(lowest, ceiling)
        if lowest - floor <= gap:
            return model
        sets.append(worst)


@wrong("a relative gap")
def cutting_planes(train, attack, gap):
    sets = []
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap * ceiling:
            return model
        sets.append(worst)


@wrong("ignores the gap, and waits for a set to repeat")
def cutting_planes(train, attack, gap):
    sets = []
    while True:
        model, _ = train(sets)
        worst, _ = attack(model)
        if any(np.array_equal(worst, known) for known in sets):
            return model
        sets.append(worst)


@wrong("remembers only the latest set")
def cutting_planes(train, attack, gap):
    sets = []
    while True:
        model, floor = train(sets)
        worst, ceiling = attack(model)
        if ceiling - floor <= gap:
            return model
        sets = [worst]


@right("keeps the best model, and skips the last attack if it can")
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
        sets.append(worst)


@right("recursion, with the newest set first in a tuple")
def cutting_planes(train, attack, gap):
    def improve(sets):
        model, floor = train(sets)
        worst, ceiling = attack(model)
        return model if ceiling <= floor + gap else improve((worst, *sets))

    return improve(())


@wrong("counts contributions of 0")
def deletion_counts(w, X, y, K):
    counts = np.zeros(len(w))
    for t in y[:, None] * w * X:
        largest = np.argsort(-t)[:K]
        counts[largest] += t[largest] >= 0
    return counts


@wrong("a slice from -0")
def deletion_counts(w, X, y, K):
    counts = np.zeros(len(w))
    for t in y[:, None] * w * X:
        largest = np.argsort(t)[-K:]
        counts[largest] += t[largest] > 0
    return counts


@wrong("bincount with no minlength")
def deletion_counts(w, X, y, K):
    return np.bincount([j for t in y[:, None] * w * X for j in np.argsort(-t)[:K] if t[j] > 0])


@wrong("a threshold deletes all that tie")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    larger = np.sum(t[:, None, :] > t[:, :, None], axis=2)
    return np.sum((larger < K) & (t > 0), axis=0)


@right("a Counter, with the last of a tie first")
def deletion_counts(w, X, y, K):
    from collections import Counter

    counts = Counter(j for t in y[:, None] * w * X for j in np.argsort(t, kind="stable")[::-1][:K] if t[j] > 0)
    return [counts[j] for j in range(len(w))]


@right("ranks, with ties broken at random")
def deletion_counts(w, X, y, K):
    t = y[:, None] * w * X
    order = np.lexsort([np.random.default_rng(1).random(t.shape), -t])
    return np.sum((order.argsort(axis=1) < K) & (t > 0), axis=0)


@wrong("starts from 1 bit")
def information_gain(present, y):
    return 1 - sum(group.mean() * entropy(y[group]) for group in (present, ~present))


@wrong("the groups count equally")
def information_gain(present, y):
    return entropy(y) - (entropy(y[present]) + entropy(y[~present])) / 2


@wrong("the shares change places")
def information_gain(present, y):
    share = present.mean()
    return entropy(y) - (1 - share) * entropy(y[present]) - share * entropy(y[~present])


@wrong("nats")
def information_gain(present, y):
    from sklearn.metrics import mutual_info_score

    return mutual_info_score(present, y)


@right("scikit-learn's mutual information")
def information_gain(present, y):
    from sklearn.metrics import mutual_info_score

    return mutual_info_score(present, y) / np.log(2)


@right("by the joint entropy")
def information_gain(present, y):
    return entropy(y) + entropy(present) - entropy(2 * y + present)
