"""For each exercise, slips that a learner might make: (text of the solution, replaced by, words of the message)."""

MISTAKES = {
    "normalize": [
        ("np.linalg.norm(v)", "v.sum()", "not the sum"),
        ("np.linalg.norm(v)", "np.sum(v**2)", "squared length"),
        ("np.linalg.norm(v)", "len(v)", "counts the entries"),
    ],
    "cooccurrence": [
        ("counts + counts.T", "counts", "one side only"),
        ("counts + counts.T", "counts.T", "left only"),
        ("counts + counts.T", "counts + counts.T + np.diag(np.bincount(sum(sentences, [])))", "own neighbour"),
        (
            "[p + 1 : p + 1 + window]",
            "[max(p - window, 0) : p] + sentence[p + 1 : p + window]",
            "one place short",
            "counts + counts.T",
            "counts",
        ),
    ],
    "ppmi": [
        ("np.maximum(counts / expected, 1)", "counts / expected", "make it positive"),
        (" / counts.sum()", "", "grand total is missing"),
        ("np.log(", "np.log2(", "base 2"),
    ],
    "cosine": [
        (" / (np.linalg.norm(u) * np.linalg.norm(v))", "", "dot product"),
        ("(np.linalg.norm(u) * np.linalg.norm(v))", "np.linalg.norm(u) * np.linalg.norm(v)", "brackets"),
    ],
    "neighbours": [("[order != i]", "", "word itself"), ("-(vectors @", "(vectors @", "farthest")],
    "complete": [
        ("vectors[b] - vectors[a]", "vectors[a] - vectors[b]", "backwards"),
        ("if exclude_inputs", "if False", "can still win"),
        ("if exclude_inputs", "if True", "always rule out"),
    ],
    "accuracy": [("np.mean", "sum", "number of right"), ("c, exclude_inputs)", "c, True)", "Pass it on")],
    "pair_score": [
        ("distance > delta", "False", "must score 0"),
        (" / (np.linalg.norm(a - b) * distance)", "", "dot product"),
        ("@ (x - y)", "@ (y - x)", "sign is reversed"),
    ],
    "bias_subspace": [
        ("C = 0", "C = np.cov([g[0] - g[1] for g in groups], rowvar=False); groups = []", "ordinary PCA"),
        ("group.mean(axis=0)", "np.vstack(groups).mean(axis=0)", "one mean", " / len(group)", ""),
        (" / len(group)", "", "Large groups"),
        ("[::-1]", "", "least variance"),
    ],
    "direct_bias": [
        ("cosines**c", "(vectors @ g) ** c", "cancel"),
        ("np.where(cosines > 1e-6, cosines**c, 0)", "cosines**c", "c = 0"),
        ("np.mean", "np.sum", "Take the mean"),
    ],
    "indirect_bias": [
        (" / (np.linalg.norm(w_rest) * np.linalg.norm(v_rest))", "", "shorter than 1"),
        ("without) / (w @ v)", "without)", "make it a share"),
    ],
    "neutralize": [
        (" / np.linalg.norm(rest)", "", "length is below 1"),
        ("w - basis.T", "basis.T", "part inside"),
        ("basis.T @ (basis @ w)", "basis[0] * (basis[0] @ w)", "first direction"),
    ],
    "equalize": [
        ("norm(offsets,", "norm(members - mu,", "too short"),
        ("basis - mu_B", "basis", "Subtract μ_B"),
        (", axis=1, keepdims=True", "", "whole matrix"),
    ],
    "distance_gap": [
        ("np.max(", "np.mean(", "take the largest"),
        ("distances.max(axis=1) - distances.min(axis=1)", "distances.max() - distances.min()", "own gap"),
    ],
    "soft_objective": [
        ("distortion + lam * bias", "distortion**0.5 + lam * bias**0.5", "squared"),
        ("T.T @ T", "T @ T.T", "You used T Tᵀ"),
        ("N @ X @ B", "N @ T.T @ B", "map B as well"),
    ],
    "solve_sdp": [
        (", PSD=True", "", "PSD=True"),
        ("lam * bias", "bias", "λ is missing"),
        ("R @ (X - np.eye(d)) @ R.T", "R.T @ (X - np.eye(d)) @ R", "wrong way round"),
    ],
    "transform_from": [
        ("return np.diag", "return E @ np.diag", "Transpose", " @ E.T", ""),
        ("np.maximum(eigenvalues, 0)", "eigenvalues", "Clip at 0"),
        ("return np.diag", "return np.sqrt(X)  # np.diag", "each entry"),
    ],
    "effect_size": [(", ddof=1", "", "ddof=1"), (" / np.std(np.concatenate([s_x, s_y]), ddof=1)", "", "Divide it")],
    "split_differences": [(".mean()", ".sum()", "Use means"), ("np.delete(s, chosen)", "s_y", "Y never changes")],
    "neighbour_share": [("[order != i]", "", "own neighbour"), ("np.mean", "np.sum", "That is a count")],
    "inlp": [("fit(X @ P, y)", "fit(X, y)", "same direction"), (" / np.linalg.norm(w)", "", "not a projection")],
    "multiclass_loss": [
        ("rival != label", "True", "own rival"),
        ("max(losses)", "sum(np.maximum(losses, 0))", "add up"),
        ("damage(t, K)", "damage(W[label] * x, K)", "depends on the rival"),
    ],
    "deletion_counts": [
        ("y[:, None] * w", "w", "labels are missing"),
        ("+= t[largest] > 0", "+= np.maximum(t[largest], 0)", "deletions themselves"),
    ],
    "information_gain": [("entropy(y) - left", "left", "that is left"), ("np.mean(group)", "0.5", "count equally")],
    "align": [("2 * ", "", "half way"), ("g - identity[0]", "g", "sends g to -g")],
    "delete_first": [
        (" / np.linalg.norm(rest, axis=1, keepdims=True)", "", "shorter than 1"),
        (", axis=1, keepdims=True", "", "whole matrix"),
    ],
    "surviving_probe": [
        ("X @ H.T", "X", "old coordinates", "H.T @ model", "model"),
        ("H.T @ model", "model", "Turn them back"),
        ("K=1", "K=0", "plain SVM"),
    ],
    "hinge_loss": [
        ("np.maximum(0, ", "(", "negative loss"),
        ("y * ", "", "labels are missing"),
        (" + b", "", "intercept is missing"),
    ],
    "damage_by_brute_force": [("range(K + 1)", "[K]", "exactly K"), ("range(K + 1)", "[0, *range(K)]", "K - 1")],
    "worst_deletion": [
        ("t[largest] > 0", "1", "negative contributions"),
        ("argsort(-t)", "argsort(-abs(t))", "ignore the sign", "t[largest] > 0", "1"),
        ("argsort(-t)[:K]", "argsort(t)[-K:]", "K = 0"),
    ],
    "worst_case_hinge": [("y[:, None] * w", "w", "with the y"), (" + damage)", ") + damage", "add first")],
    "relaxed_lp": [
        ("alpha <= 1, ", "", "more than once"),
        ("<= K", "== K", "spent in full"),
        (", cp.sum(alpha) <= K", "", "budget is missing"),
    ],
    "water_cost": [("np.maximum(t - z, 0)", "(t - z)", "under the water"), ("K * z", "z", "paid for once")],
    "dual_lp": [
        ("cp.Variable(nonneg=True)", "cp.Variable()", "below 0"),
        ("z + v >= t", "v >= t", "stays at 0"),
    ],
    "fdrop_qp": [
        (" + K * z + cp.sum(v, axis=1)", "", "plain SVM"),
        (" + b**2", "", "not penalised"),
        ("(y[:, None] * X)", "X", "lacks the labels"),
        ("cp.Variable(n, nonneg=True)", "cp.Variable(n)", "may be negative"),
    ],
    "delete_at_random": [
        ("np.flatnonzero(row)", "len(row)", "already 0"),
        ("rng.permutation(np.flatnonzero(row))[:K]", "rng.choice(np.flatnonzero(row), K)", "drawn twice"),
        ("rng.permutation", "np.random.default_rng(5).permutation", "same features"),
    ],
    "error_curve": [
        ("!= y", "== y", "accuracy"),
        ("delete(X, K) @", "(X := delete(X, K)) @", "pile up"),
        (" + b", "", "intercept"),
    ],
    "tune": [("model, validation)", "model, test)", "honest"), ("[best], test)", "[best], validation)", "flattered")],
}
