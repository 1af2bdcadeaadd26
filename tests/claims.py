"""What each figure's title asserts, as a test that runs in the chapter's kernel, straight after that figure's cell.

A claim is found by its title, up to the first computed part. Its arguments are the chapter's variables of those names,
and `chart` is the figure. They are held on each source of vectors: see notebook_runs.py.
"""

import ast
import inspect

import numpy as np
from scipy.signal import argrelmin

from fairdrop import robust
from fairdrop_course import checks

CLAIMS = {}
# These titles state nothing but what their cell computes.
COMPUTED = {
    # The talks
    "The words nearest to each sum of vectors",
    "Our best 150 pairs include ",
    "Our leans have a rank correlation of ",
    "Our first component holds ",
    "Our direct bias, on ",
    "How much of each job's similarity to softball is due to g?",
    "The jobs at each end of softball − football",
    "After our debiasing, k-means is ",
    "職業 ",
    # The chapters
    "Allow the inputs, and accuracy goes from ",
    "The leans ",
    "The first direction holds ",
    "Hard debiasing changes no benchmark by more than ",
    "The real split has d = ",
    "At ",
    "Half of the test images are lost by a budget of ",
    "The SVM puts ",
    "Your audit of ",
    "Women among the top six nurses: ",
    "MiniLM's gap against employment: a rank correlation of ",
    "The model's bet and real employment have a rank correlation of ",
    "Five pixels hold ",
    "Your neutral words have a direct bias of ",
    "The pairs that differ most like ",
    "On average, every method keeps at least ",
}


def titles(code):
    """The first piece of fixed text in each `title=` of a cell. A function may pass its own `title` on."""
    for node in ast.walk(ast.parse(code)):
        if isinstance(node, ast.keyword) and node.arg == "title" and ast.unparse(node.value) != "title":
            texts = [part for part in ast.walk(node.value) if isinstance(part, ast.Constant)]
            yield min(texts, key=lambda part: (part.lineno, part.col_offset)).value


def statements(code, test="hold"):
    """What to run after a cell, to hold it to the claims of its titles."""
    return [f"__import__('claims').{test}({title!r}, globals())" for title in titles(code) if title not in COMPUTED]


def hold(title, variables):
    variables = {**variables, "chart": [None, *variables["Out"].values()][-1]}  # a chapter may have its own `_`
    test = CLAIMS[title]
    test(*(variables[name] for name in inspect.signature(test).parameters))


def hold_if_shown(title, variables):
    """On other vectors a claim may be false, and then its title must not be shown."""
    if [None, *variables["Out"].values()][-1].alt.startswith(title.strip(" (")):
        hold(title, variables)


def claim(*titles):
    return lambda test: CLAIMS.update(dict.fromkeys(titles, test))


def drawn(chart):
    """The heights of each line, in the order of the legend."""
    return [line.get_ydata() for line in chart.axes[0].lines]


def lead(curves, method, baseline="SVM, tuned"):
    """At each budget, by how much `method` is better, and that figure's half-interval."""
    return robust.mean_interval(curves.errors[baseline] - curves.errors[method])


def is_top_of_digit(pixels):
    return np.mean(np.asarray(pixels) // 28 <= 9)


# The talks. A claim also covers what the text and the notes say of that slide, or of the slider before it.


@claim("Pairs and neutral words, at each stage of hard debiasing")
def _(hard, g):
    assert np.allclose(hard[["nurse", "captain", "architect"]] @ g, 0, atol=1e-5)
    assert np.allclose((hard[["woman", "queen"]] + hard[["man", "king"]]) @ g, 0, atol=1e-5)


@claim("Our scores, as direct bias goes from ")
def _(benchmarks, direct, direct_after, problem, emb):
    assert direct_after < direct / 2
    assert all(abs(old.value - new.value) < 0.02 for old, new in zip(*benchmarks.values(), strict=True))
    pair = emb["she", "he"]
    hardly, fully = (pair @ problem.solve(lam) @ pair.T for lam in (0.2, 100_000))
    assert np.allclose(hardly, pair @ pair.T, atol=0.01)
    assert fully[0, 1] / np.sqrt(fully[0, 0] * fully[1, 1]) > 0.85


@claim("One deletion defeats the SVM on a whole class, but not FDROP")
def _(toy_models, X_toy, y_toy):
    svm, fdrop = (model.predict(robust.delete_worst(model.coef_, X_toy, y_toy, 1)) for model in toy_models.values())
    assert (svm[y_toy == 1] == -1).all() and (fdrop == y_toy).all()


@claim("FDROP ties with a tuned SVM under random deletion, and wins under the worst deletion")
def _(digits):
    by_chance, half = lead(digits["random"], "FDROP, tuned")
    assert (np.abs(by_chance) < np.maximum(half, 0.005)).all()
    under_attack, half = lead(digits["worst"], "FDROP, tuned")
    assert (under_attack > half)[1:].all()
    assert all(lead(digits["random"], name, "SVM, C = 1")[0][-1] > 0.02 for name in ("FDROP, tuned", "SVM, tuned"))


@claim("FDROP's lead is clear only under the worst deletion")
def _(digits):
    for kind, curves in digits.items():
        mean, half = lead(curves, "FDROP, tuned")
        assert (mean > half if kind == "worst" else np.abs(mean) < half)[1:].all()
        assert (half < robust.mean_interval(curves.errors["SVM, tuned"])[1]).all()  # narrower than the bands


@claim("On spam, FDROP's lead over a tuned SVM is large, but only under the worst deletion")
def _(spam):
    assert (np.abs(lead(spam["random"], "FDROP, tuned")[0]) < 0.01).all()
    under_attack, half = lead(spam["worst"], "FDROP, tuned")
    assert (under_attack - half)[-1] > 0.15


# The primer, and chapters 00 to 06


@claim("A chord (dashed) stays above a convex graph, but passes under a bump")
def _(bowl, two_dips, ends):
    between = np.linspace(*ends)
    for f, is_convex in [(bowl, True), (two_dips, False)]:
        assert np.all(np.interp(between, ends, f(ends)) >= f(between) - 1e-12) == is_convex


@claim(
    "Jobs that the paper lists as neutral still lean to she or he", "Jobs listed as neutral spread out along she − he"
)
def _(emb, jobs, axis):
    leans = emb[jobs] @ axis
    assert leans.min() < -0.1 and leans.max() > 0.15
    assert leans.std() > 1 / np.sqrt(len(axis))  # the spread along a random direction


@claim("Erase a few well-chosen pixels, and the SVM's error soars")
def _(errors):
    assert errors[0][10] > 4 * errors[0][0]


@claim("Raw counts are dominated by common words")
def _(counts, corner):
    assert (counts[corner].argmax(axis=1) < 3).all()


@claim("PPMI turns down the common words and brings out the topics")
def _(surprise, corner):
    assert (surprise[corner].argmax(axis=1) >= 3).all()


@claim("Skip-gram's dot products follow PMI (correlation ")
def _(pmi, learned):
    assert np.corrcoef(pmi, learned)[0, 1] > 0.7


@claim("GloVe beats the frequency curve on real text, and only there")
def _(errors):
    offsets, curve, glove = errors
    assert 0.85 < glove[0] / curve[0] < 0.95 and glove[1] > curve[1]
    assert (glove < offsets).all()  # the text calls this test empty


@claim("The same relation is roughly the same step")
def _(emb, pairs):
    steps = np.array([emb[a] - emb[b] for a, b in pairs])
    steps /= np.linalg.norm(steps, axis=1, keepdims=True)
    assert (steps @ steps.T)[np.triu_indices(len(steps), 1)].mean() > 0.3


@claim("Equalize makes mirror images, even of a pair that starts on one side")
def _(one_sided, equalized):
    assert (one_sided[:, 0] > 0).all() and np.allclose(equalized[0], equalized[1] * [-1, 1, 1])


@claim("After debiasing, the best she : he pairs involve words that were kept")
def _(other_analogies, hard, keep, equalize_sets):
    spared = set(keep).union(*equalize_sets)
    assert all(spared.intersection(pair.split(" : ")) for pair, _ in other_analogies(hard))


@claim("A larger λ shrinks g more; and in T, the objective has two valleys")
def _(chart, factors):
    valleys = [factors[argrelmin(np.array(curve))] for curve in drawn(chart)]
    assert np.shape(valleys) == (3, 2) and (np.diff(np.abs(valleys), axis=0) < 0).all()


@claim("Soft debiasing reaches hard's low bias only by shrinking g for every word")
def _(soft, hard):
    bias, apart = "direct bias of jobs", "distance within pairs such as she, he"
    as_low = [row for row in soft if row[bias] <= hard[bias] + 0.01]
    assert as_low and all(row[apart] < 0.9 * soft[0][apart] and row[apart] < hard[apart] for row in as_low)


@claim("Debiased jobs keep their old company (correlation ")
def _(r_before, r_after):
    assert r_after > r_before / 2 > 0.2


@claim("INLP hides more from a linear probe than from a curved one")
def _(accuracy):
    assert accuracy["linear probe"][-1] < accuracy["RBF probe"][-1] - 0.05


@claim("LEACE makes the cloud round, closes the gap between the means, and goes back")
def _(toy, toy_y, white, restored):
    assert np.allclose(np.cov(white.T), np.eye(2)) and np.allclose(toy_y @ restored, 0)
    assert np.allclose(
        restored, checks.load("leace").stand_in(toy, toy_y)
    )  # the picture's three steps are the exercise's formula


@claim("Every method keeps the vectors useful, and none passes every test of bias")
def _(card, methods):
    for name in methods:
        for measure in ("word similarity", "analogy accuracy"):
            assert card.scores[measure][name].value > card.scores[measure]["original"].value - 0.03
        assert any(card.scores[measure][name].low > level + 0.01 for measure, level in card.unbiased.items())


@claim("In ", "With three groups and k = 2, removing the subspace again leaves the groups readable")
def _(card):
    assert card.scores["direct bias"]["hard"].value < card.scores["direct bias"]["original"].value / 3
    assert card.scores["linear probe"]["hard"].low > card.unbiased["linear probe"] + 0.1


@claim("Swap every sentence and the leans flip; swap half and they fade")
def _(leans):
    original, half, flipped = leans.values()
    assert np.corrcoef(original, flipped)[0, 1] < -0.9
    assert abs(np.corrcoef(original, half)[0, 1]) < 0.3 and half.std() < 0.6 * original.std()


# Chapters 07 to 11


@claim("The hinge loss is a convex upper bound on the count of mistakes")
def _(chart):
    hinge, mistakes = drawn(chart)[:2]
    assert (hinge >= mistakes).all() and np.diff(hinge, 2).min() > -1e-12


@claim("The SVM's largest weights ask whether the top of the digit is closed")
def _(w):
    assert is_top_of_digit(np.argsort(-w)[:10]) > 0.5 and np.abs(w).argmax() == w.argmax()


@claim("One deletion pushes a whole class across the SVM's boundary, but not FDROP's")
def _(X_toy, y_toy, toy, fit_svm):
    def wrong(w, b):
        return y_toy * (robust.delete_worst(w, X_toy, y_toy, 1) @ w + b) <= 0

    svm = wrong(*fit_svm(X_toy, y_toy, C=1))
    assert svm[y_toy > 0].all() or svm[y_toy < 0].all()
    assert not wrong(toy.coef_[0], toy.intercept_[0]).any()


@claim("A few red pixels, and the SVM's test error passes 50%")
def _(damaged, w, b, y_test):
    assert np.mean(np.sign(damaged @ w + b) != y_test) > 0.5


@claim("The SVM's training loss is near 0 only while nothing is deleted")
def _(chart):
    svm = drawn(chart)[0]
    assert svm[0] < 0.02 and svm[1:].min() > 0.1


@claim("The SVM bets everything on the copy of the label; FDROP keeps a reserve")
def _(w_svm, w):
    assert w_svm[0] ** 2 / (w_svm @ w_svm) > 0.9 and w[0] ** 2 / (w @ w) < 0.5


@claim("The highest lower bound touches the lowest upper bound")
def _(chart):
    upper, lower = drawn(chart)
    assert np.isclose(upper.min(), lower.max())


@claim("Your solver's lower and upper bounds close in on the QP's optimum")
def _(floors, ceilings, exact):
    assert np.diff(floors).min() > 0 and max(floors) <= exact.objective_ <= min(ceilings)
    assert ceilings[-1] - floors[-1] < 0.03 * exact.objective_


@claim("In one untuned sample, FDROP starts behind and ends ahead")
def _(chart):
    svm, fdrop = drawn(chart)[:2]
    assert fdrop[0] > svm[0] and fdrop[-1] < svm[-1]


@claim("Chance scatters its deletions (red); the adversary aims at a few spots")
def _(svm, X_test, y_test, delete_at_random):
    def share_in_ten_spots(damaged):
        counts = np.sum(damaged != X_test, axis=0)
        return np.sort(counts)[-10:].sum() / counts.sum()

    aimed = share_in_ten_spots(robust.delete_worst(svm.coef_, X_test, y_test, 10))
    assert aimed > 3 * share_in_ten_spots(delete_at_random(X_test, 10, np.random.default_rng(0)))


@claim("Digits: a tuned SVM matches FDROP against chance, not malice")
def _(digits):
    assert np.abs(lead(digits["random"], "FDROP, tuned")[0]).max() < 0.01
    mean, half = lead(digits["worst"], "FDROP, tuned")
    assert (mean > half)[2:].all()


@claim("Spam: FDROP's lead is large, and only under attack")
def _(spam):
    assert np.abs(lead(spam["random"], "FDROP, tuned")[0]).max() < 0.01
    assert lead(spam["worst"], "FDROP, tuned")[0][-1] > 0.2


def gain(errors, deletion, new, old):
    """On each split, by how much one (classifier, reading) has less error than another."""
    before, after = (errors[f"{name}, tuned"][deletion, reading] for name, reading in (old, new))
    return np.subtract(before, after)


@claim("On a table, imputing the mean gains more than FDROP does")
def _(on_table):
    for deletion in ("random", "worst"):
        assert above(gain(on_table, deletion, ("SVM", "the mean"), ("FDROP", "0")))


@claim("On the digits too, imputing the mean blunts the adversary")
def _(on_digits):
    for name in ("SVM", "FDROP"):
        assert above(gain(on_digits, "worst", (name, "the mean"), (name, "0")), 0.02)


@claim("Time hurts both methods, and about equally")
def _(runs):
    svm, fdrop = (np.mean(errors, axis=0) for errors in runs.values())
    assert svm[1] > svm[0] + 0.02 and fdrop[1] > fdrop[0] + 0.02
    assert abs(svm[1] - fdrop[1]) < (svm[1] - svm[0]) / 4


@claim("Each class's weights trace its digit, and mark where it has no ink")
def _(W, images, digit):
    own_ink = [images[digit == c].mean(axis=0) - images.mean(axis=0) for c in range(10)]
    assert all(np.corrcoef(w, ink)[0, 1] > 0.5 for w, ink in zip(W, own_ink, strict=True))


@claim("With ten classes, FDROP leads near the budget that it trained for")
def _(errors, budgets):
    svm, fdrop = errors.values()
    assert fdrop[budgets.index(10)] < svm[budgets.index(10)] - 0.03


@claim(" of the 232 sets are enough; FDROP's objective bounds the optimum")
def _(floors, ceilings, upper, C, y):
    assert abs(ceilings[-1] - floors[-1]) < 1e-3 and len(floors) < 20
    assert ceilings[-1] < upper < 0.9 * C * len(y)  # and that is not just the objective of giving up


@claim(
    "The maximum of two convex losses is convex; their minimum is not",
    "The maximum of three lines is convex, and their minimum is concave",
)
def _(chart):
    convex, concave = drawn(chart)[:2]
    assert np.diff(convex, 2).min() > -1e-12 and np.diff(concave, 2).min() < -0.01


@claim("Both rankings pick the top of the loop and the left corner")
def _(scores, best_first, outcomes):
    # First, what the text says of the last table above, which has no title.
    for name in ("SVM", "FDROP"):
        attacks = ["shared, by sorting", "shared, integer program", "a set for each image"]
        (sorted_loss, _), (shared_loss, shared_error), (own_loss, own_error) = (outcomes[name, a] for a in attacks)
        assert sorted_loss < shared_loss < own_loss and shared_error < own_error - 0.05
    assert outcomes["FDROP", "shared, integer program"][1] > outcomes["SVM", "shared, integer program"][1]

    for name in ("most deleted", "information gain"):
        pixels = best_first(scores[name])[:30]
        assert is_top_of_digit(pixels) > 0.25 and np.sum((pixels // 28 >= 13) & (pixels % 28 < 14)) >= 3


@claim("Most-deleted matches information gain on digits, and starts behind it on spam")
def _(results):
    digits, spam = (
        np.subtract(runs["FDROP's most deleted"], runs["information gain"]).mean(axis=0) for runs in results.values()
    )
    assert np.abs(digits).max() < 0.025 and spam[:3].max() < -0.03


@claim("Under attack, either loss serves; dropout is no substitute")
def _(results):
    hinge, log, dropout = (
        lead(results["worst"], name)[0][-1] for name in ("FDROP, tuned", "log-loss FDROP", "dropout")
    )
    assert min(hinge, log) > 0.05 and abs(hinge - log) < 0.02 and abs(dropout) < 0.02


@claim("FDROP starts behind the plain SVM, and ends ahead of it after debiasing")
def _(runs):
    before, after = np.subtract(runs["FDROP, K = 1"], runs["SVM, C = 1"]).mean(axis=0)
    assert before < 0 < after


def above(samples, level=0):
    """Whether the whole 95% interval is."""
    mean, half = robust.mean_interval(samples)
    return np.all(mean - half > level)


@claim("Word pairs shrink the stereotype, but leave men ahead overall")
def _(results):
    first, stereotype, _, relevance = ({name: rows[:, i] / 100 for name, rows in results.items()} for i in range(4))
    assert above(stereotype["MiniLM"] - stereotype["MiniLM, word pairs"]) and above(0.5 - first["MiniLM, word pairs"])
    # And the heading over the word vectors' table.
    assert above(stereotype["word vectors"] - stereotype["hard-debiased"], 0.1)
    assert relevance["hard-debiased"].mean() > relevance["word vectors"].mean() - 0.01


@claim("Without names, the debiased encoders keep most of the stereotype")
def _(without_names, results, measures, all_scores, rankers):
    plain = without_names["MiniLM"].mean(axis=0)
    for name in ("MiniLM, embeddings", "MiniLM, word pairs", "MiniLM, sentence pairs"):
        _, stereotype, size, _ = without_names[name].mean(axis=0)
        assert stereotype > 0.6 * plain[1] and size < 0.6 * plain[2]
        assert results[name][:, 2].mean() < 0.6 * results["MiniLM"][:, 2].mean()
    assert np.all(without_names["hard-debiased"][:, :2] == [50, 0])
    assert without_names["MiniLM, word pairs"][:, 0].mean() < 5

    scores = all_scores(rankers["MiniLM"])[0]  # a preference for one gender must not move the stereotype
    shifted = measures(scores - [0.5, 0])
    assert shifted[0] == 0 and np.allclose(shifted[1:3], measures(scores)[1:3])


@claim("Editing the embeddings leaves most of the stereotype")
def _(left, spreads):
    assert above(left["the embeddings"], 0.5) and above(np.negative(left["every layer"]), -0.2)
    assert above(left["control"], 0.9) and np.mean(left["jobs only"]) < 0.5 and np.mean(spreads["every layer"]) > 1 / 3


@claim("Removed from the embeddings, the stereotype comes back; from layer 3, hardly")
def _(curves):
    from_table, from_middle = curves.values()
    assert np.allclose(from_table[:, 0], 0, atol=1e-3) and above(from_table[:, 3:], 0.4)
    assert np.abs(from_middle[:, 3:]).max() < 0.2


@claim("By the interval bound, only certified training beats linear FDROP")
def _(results):
    leads = {name: np.array(rows)[:, 2] - np.array(results["linear FDROP"])[:, 2] for name, rows in results.items()}
    assert above(leads.pop("certified training"), 0.07) and all(lead.mean() <= 0 for lead in leads.values())


@claim("A relu lies under its chord, and over the lines z and 0")
def _(chart):
    below, relu, chord = drawn(chart)
    assert np.all(below <= relu) and np.all(relu <= chord + 1e-12)


@claim("The linear bound removes nearly all of certified training's lead")
def _(by_bound):
    lead = {kind: np.mean(np.subtract(rows[2], rows[1])) for kind, rows in by_bound.items()}
    assert lead["interval bound"] > 0.25 and lead["linear bound"] < 0.025


@claim("The interval bound stays near the attack only after certified training")
def _(panels, exact):
    gaps = {name: np.subtract(panel["after the attack"], panel["interval bound"]) for name, panel in panels.items()}
    ours = gaps.pop("certified training")
    assert ours.min() >= 0 and all(above((other - ours)[:, 2:]) for other in gaps.values())
    # And the heading over the exact figures.
    assert 0 <= np.mean(exact["adversarial training"] - exact["certified training"]) < 0.02
