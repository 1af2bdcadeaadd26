# %% [markdown] tags=["slide"]
# # 10. Beyond the basic game
# Change one rule of the deletion game. Does the derivation survive?

# %% [markdown] tags=["slide"]
# ## You will
# 1. extend FDROP to ten classes, and to the log loss;
# 2. find the exact step that fails for a shared deletion, for feature selection and for kernels;
# 3. use the adversary to select features, and compare FDROP with dropout.

# %% [markdown] id="10-00"
# # 10. Beyond the basic game
#
# **Change one rule of the deletion game. Does the derivation survive?**
# Chapter 8 rested on three facts: the margin is a sum over features, each example has its own adversary, and the loss never rises when the margin does.
# The paper's last sections try several changes, and leave two as open problems.
# Each is a test of how well we understood the argument.
#
# You will:
#
# 1. extend FDROP to ten classes, and to the log loss;
# 2. find the exact step that fails for a shared deletion, for feature selection and for kernels;
# 3. use the adversary to select features, and compare FDROP with dropout.
#
# *About 75 minutes. Builds on chapters 7 to 9, and needs no network. The formulas here are derived for this course, not quoted from the paper.*

# %% id="10-01"
import itertools
import math
import time

import cvxpy as cp
import numpy as np
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import SVC

from fairdrop import plots, robust, show_notes
from fairdrop.exercises import check, exercise

show_notes()
rng = np.random.default_rng(0)

# %% [markdown] id="10-02"
# Recall the adversary.
# Feature $j$ adds a contribution $t_j$ to an example's margin, and the worst deletion of at most $K$ features does the **damage** $s(t)$: the sum of the $K$ largest positive contributions.


# %% id="10-03"
def damage(t, K):
    return np.sort(np.maximum(t, 0))[::-1][:K].sum()


# %% [markdown] tags=["slide"]
# ## Many classes
# The lead over a rival $r$ is again a sum over features, with $t = (w_y - w_r) \circ x$.
# $$\max_{r \ne y}\ [\, 1 - \text{lead}_r + s(t) \,]_+$$
# One water line for each example and rival.

# %% [markdown] id="10-04"
# ## Many classes
#
# Give each class $c$ its own weights $w_c$ and intercept $b_c$, and predict the class with the highest score $w_c \cdot x + b_c$.
# An example of class $y$ is safe if it beats every **rival** $r$.
# Its lead over that rival is
#
# $$(w_y - w_r) \cdot x + b_y - b_r .$$
#
# This is again a sum over features, with contributions $t = (w_y - w_r) \circ x$, where $\circ$ multiplies entry by entry.
# The adversary must choose a deletion and hope for some rival to win.
# Two maxima can be taken in either order, so it may as well pick the rival first, and then make the best deletion *for that rival*.
# We ask for a lead of 1 even then:
#
# $$\text{loss} = \max_{r \ne y}\ \Big[\, 1 - (w_y - w_r) \cdot x - (b_y - b_r) + s\big((w_y - w_r) \circ x\big) \Big]_+ .$$
#
# By hand, with $x = (1, 1, 1)$, $K = 1$, no intercepts, and $w_y = (2, 1, 0)$:
#
# | rival's weights | contributions | lead | damage | loss |
# |---|---|---|---|---|
# | (0, 1, 1) | (2, 0, −1) | 1 | 2 | 2 |
# | (1, −1, 0) | (1, 2, 0) | 3 | 2 | 0 |
#
# The loss is 2.
# Notice that the adversary deletes a different feature for each rival.
#
# **Exercise.**
# Write `multiclass_loss`, using `damage`.
#
# <details><summary>Hint</summary>
#
# Loop over the rows of `W` other than `label`.
# For each, compute `t`; the lead is `t.sum()` plus the difference of the intercepts.
# Return the largest loss, or 0 if that is larger.
#
# </details>


# %% id="10-05" tags=["slide"]
@exercise
def multiclass_loss(W, b, x, label, K):
    """Return the loss of one example. W has a row for each class, and `label` is the true class's row."""
    # BEGIN SOLUTION
    losses = [0]
    for rival in range(len(W)):
        if rival != label:
            t = (W[label] - W[rival]) * x
            losses.append(1 - t.sum() - (b[label] - b[rival]) + damage(t, K))
    return max(losses)
    # END SOLUTION


check(multiclass_loss)

# %% [markdown] id="10-06"
# The objective is $\tfrac12 \sum_c (\lVert w_c \rVert^2 + b_c^2)$ plus $C$ times the total loss.
# Chapter 8 goes through unchanged, with a water line $z$ and a vector $v$ for each example *and rival*.
# All classes are trained jointly.
# That differs from ten separate "one against the rest" models, whose scores were never trained to be compared under a common deletion.
#
# `robust.FDROP` does this whenever it sees more than two labels.
# We train on 500 digits, and check its objective with your function.

# %% id="10-07" tags=["slide"]
images, digit = robust.digits()
ten = robust.split(images, digit, train=500, validation=500, test=1000, seed=0)
joint = robust.FDROP(K=10, C=0.1).fit(*ten.train)

W, b = joint.coef_, joint.intercept_
total = sum(multiclass_loss(W, b, x, label, K=10) for x, label in zip(*ten.train, strict=True))
yours = (np.sum(W**2) + b @ b) / 2 + 0.1 * total
print(f"the solver's objective {joint.objective_:.3f}, and yours {yours:.3f}")
plots.weight_maps(
    {str(c): w for c, w in enumerate(W)},
    title="Each class's weights trace its digit, and mark where it has no ink",
    legend="ink counts against (−) or for (+)",
)

# %% [markdown] id="10-08"
# Orange pixels count for a digit and purple ones against it.
# The 0 is the easiest to read: a ring of orange, around a purple centre where ink would argue for some other digit.
#
# For a fair comparison we tune the multiclass SVM, which is $K = 0$, separately for each test budget.
# FDROP keeps the one setting that we guessed.
# An image counts as wrong if *any* rival can win.


# %% id="10-09" tags=["slide"]
def attacked_error(model, data, K):
    return np.mean(robust.worst_margins(model.coef_, model.intercept_, *data, K) <= 0)


candidates = [robust.FDROP(K=0, C=C) for C in [0.0003, 0.001, 0.003, 0.01, 0.03, 0.1]]
svms = robust.fit_all(candidates, *ten.train)


def tuned_error(K):
    best = min(svms, key=lambda model: attacked_error(model, ten.validation, K))
    return attacked_error(best, ten.test, K)


budgets = [0, 3, 6, 10, 15]
errors = {
    "SVM, tuned": np.array([tuned_error(K) for K in budgets]),
    "FDROP, K = 10": np.array([attacked_error(joint, ten.test, K) for K in budgets]),
}
plots.lines(
    budgets,
    errors,
    bands={name: 1.96 * np.sqrt(p * (1 - p) / 1000) for name, p in errors.items()},
    title="With ten classes, FDROP leads near the budget that it trained for",
    xlabel="worst pixels deleted (one split; bands are 95% intervals for 1,000 test images)",
    ylabel="test error",
    colour_as=["SVM", "FDROP"],
    percent=True,
)

# %% [markdown] tags=["slide"]
# ## One deletion for all examples
# $$\max_{\alpha}\ \sum_i [\, 1 - m_i + \sum_j \alpha_j t_{ij} \,]_+$$
# $m_i$ is the margin of example $i$. This *maximises* a convex function, so it is no linear program. It takes an integer program.

# %% [markdown] id="10-10"
# The two start level.
# FDROP is well ahead at six and ten deletions, and at fifteen, beyond its training budget, its lead is gone.
#
# ## One deletion for all examples
#
# A dead sensor is dead for every example.
# So suppose that the adversary must choose a single $\alpha$.
# With $m_i$ the margin of example $i$ and $t_{ij}$ its contributions, the adversary now solves
#
# $$\max_{\alpha \in \{0,1\}^d,\ \sum_j \alpha_j \le K}\ \ \sum_i \Big[\, 1 - m_i + \sum_j \alpha_j t_{ij} \Big]_+ .$$
#
# This adversary is weaker, since FDROP's could always choose the same set for everyone.
# So **FDROP's objective is an upper bound** on this one.
# The learner's problem is still convex, being a maximum of convex functions of $w$.
#
# And yet it is harder.
# With one example, we could move the maximum inside the bracket, where the objective is linear.
# With a sum of brackets we can't.
# We are *maximising* a convex function, and then no linear program, and no dual, comes for free.
#
# We can try to force one.
# Write each $[u]_+$ as the maximum of $\beta u$ over $\beta \in \{0, 1\}$.
# That creates products $\alpha_j \beta_i$.
# The standard trick names each product $\gamma_{ij}$, and requires $\gamma_{ij} \le \alpha_j$ and $\gamma_{ij} \le \beta_i$, which is exact for 0s and 1s when no $t_{ij}$ is negative.
# Then let all three range from 0 to 1, which gives a linear program:
#
# $$\max\ \sum_i \beta_i (1 - m_i) + \sum_{i,j} t_{ij}\, \gamma_{ij} \qquad\text{subject to}\qquad \gamma_{ij} \le \alpha_j, \quad \gamma_{ij} \le \beta_i, \quad \sum_j \alpha_j \le K .$$
#
# Here is a case that breaks it.
# There are three features, all with weight 1, and three examples, each holding a different two of them.
# Every margin is 2, so an example suffers, by 1, only if it loses *both* its features.
# Let $K = 2$.

# %% [markdown] tags=["slide-heading"]
# ## The relaxation is not tight

# %% id="10-11" tags=["slide"]
X, y, w = 1 - np.eye(3), np.ones(3), np.ones(3)
t, margins = y[:, None] * w * X, y * (X @ w)

alpha, beta, gamma = (cp.Variable(shape, bounds=[0, 1]) for shape in [3, 3, (3, 3)])
limits = [cp.sum(alpha) <= 2, gamma <= alpha[None, :], gamma <= beta[:, None]]
total_loss = (1 - margins) @ beta + cp.sum(cp.multiply(t, gamma))
relaxed = cp.Problem(cp.Maximize(total_loss), limits).solve(cp.CLARABEL)

print(f"one shared set, by trying them all: {robust.worst_shared_deletion(w, 0, X, y, K=2)[1]:.2f}")
print(f"the LP relaxation:                  {relaxed:.2f}, with α = {alpha.value.round(2)}")
print(f"a set for each example (FDROP):     {robust.worst_case_hinge(w, 0, X, y, K=2).sum():.2f}")

# %% [markdown] id="10-12"
# Any two features wipe out exactly one example, so the truth is 1.
# The LP deletes two thirds of every feature, and claims two thirds of every example, for $-2 + 6 \times \tfrac23 = 2$, which no real deletion can do.
# The relaxation is **not tight**.
#
# ### Keep the whole numbers
#
# So don't relax.
# A linear program in which some unknowns must be whole numbers is an **integer program**.
# No method is known that solves all of them quickly.
# But a solver doesn't try every set: it fixes a few $\alpha_j$, relaxes the rest to get a ceiling, and drops that whole branch if the ceiling is below the best set found so far.
#
# We can do without the $\gamma$s, and allow contributions of either sign.
# Give each example an unknown $\ell_i$ for its loss, which the adversary pushes up against two limits:
#
# $$\ell_i \le u_i + M_i\,(1 - \beta_i), \qquad \ell_i \le M_i\, \beta_i, \qquad\text{where}\quad u_i = 1 - m_i + \sum_j \alpha_j t_{ij} .$$
#
# $M_i$ is any number that $\lvert u_i \rvert$ can't exceed, so it switches a limit off.
# With $\beta_i = 1$ only $\ell_i \le u_i$ is left, and with $\beta_i = 0$ only $\ell_i \le 0$.
# The adversary takes the better of the two, which is $[u_i]_+$.
#
# Here it is on real digits: which five dead pixels would hurt an SVM most, over its 100 training images?
# There are $2 \times 10^{12}$ sets to choose from.


# %% id="10-integer-program"
def worst_shared_set(t, margins, K):
    n, d = t.shape
    alpha = cp.Variable(d, boolean=True)
    beta = cp.Variable(n, boolean=True)
    loss = cp.Variable(n)
    u = 1 - margins + t @ alpha
    M = np.abs(1 - margins) + [damage(np.abs(row), K) for row in t]
    limits = [
        cp.sum(alpha) <= K,
        loss <= u + cp.multiply(M, 1 - beta),
        loss <= cp.multiply(M, beta),
    ]
    problem = cp.Problem(cp.Maximize(cp.sum(loss)), limits)
    problem.solve(cp.SCIPY, scipy_options={"time_limit": 60})
    return np.flatnonzero(alpha.value > 0.5), problem.value


X, y = robust.digit_pair(4, 9)
seen = X[:100], y[:100]
unseen = X[100:], y[100:]
svm, fdrop = robust.fit_all([robust.svm(C=0.1), robust.FDROP(K=5, C=0.1)], *seen)
t = y[:100, None] * svm.coef_ * X[:100]
dead, total = worst_shared_set(t, y[:100] * svm.decision_function(X[:100]), K=5)
print(f"pixels {dead}, for a total loss of {total:.1f}")

# %% [markdown] id="10-shared-on-digits"
# `robust.worst_shared_deletion` solves the same program, and tells you how far off it may be if its time runs out.
# We compare it with the obvious shortcut, which is to add up each pixel's contributions and sort, and with FDROP's own adversary.
# The sets are chosen on the training images, and then the same pixels are killed in 900 others.

# %% [markdown] tags=["slide-heading"]
# ## Five dead pixels, on real digits


# %% id="10-shared-table" tags=["slide"]
def without(pixels):
    return [X_part * ~np.isin(np.arange(784), pixels) for X_part, _ in (seen, unseen)]


outcomes = {}
print(f"{'':34}training loss   test error")
for name, model in [("SVM", svm), ("FDROP", fdrop)]:
    w = model.coef_[0]
    b = model.intercept_[0]
    summed = np.sum(y[:100, None] * w * X[:100], axis=0)
    attacks = {
        "nothing deleted": without([]),
        "shared, by sorting": without(np.argsort(-summed)[:5]),
        "shared, integer program": without(robust.worst_shared_deletion(w, b, *seen, K=5)[0]),
        "a set for each image": [robust.delete_worst(w, *part, K=5) for part in (seen, unseen)],
    }
    for attack, (X_seen, X_unseen) in attacks.items():
        loss = robust.worst_case_hinge(w, b, X_seen, y[:100], K=0).sum()
        error = 1 - model.score(X_unseen, y[100:])
        outcomes[name, attack] = loss, error
        print(f"{name:7}{attack:27}{loss:13.1f}{error:13.1%}")

# %% [markdown] tags=["slide"]
# ## Cutting planes
# 1. Train against the sets found so far: a floor.
# 2. Find the worst set for that model: a ceiling.
# 3. Add it, until the two meet.

# %% [markdown] id="10-cutting-planes"
# The training loss is what the adversary maximises.
# There sorting misses the worst set, since it wastes damage on images with margin to spare, and a set for each image does twice the harm of the worst shared one.
#
# On new images, five shared pixels cost either model only a few points.
# Against them FDROP is *behind* the SVM: it has paid for insurance against a far stronger adversary.
# (This is one sample, with neither model tuned, and each error is good to about two points.)
#
# ### The learner's reply
#
# With an exact adversary in hand, we can train against it, by **cutting planes**:
#
# 1. Train against only the deletion sets found so far.
#    The adversary is restricted, so the value is a *floor* under the optimum.
# 2. Find the worst set against that model.
#    The model's true objective is a *ceiling*.
# 3. If the two meet, stop.
#    Otherwise add that set to the list, and repeat.
#
# There are finitely many sets, so it must end.
# We try it on chapter 8's synthetic data, with 21 features and $K = 3$, which makes 1,562 possible sets.

# %% id="10-13" tags=["slide"]
X, y = robust.label_copy(60, rng=0)
shared = robust.fit_shared(X, y, K=3, C=0.1)
upper = robust.FDROP(K=3, C=0.1).fit(X, y).objective_
steps = np.arange(1, len(shared.sets) + 1)
plots.lines(
    steps,
    {
        "ceiling": shared.ceilings,
        "floor": shared.floors,
        "FDROP's objective": np.full(len(steps), upper),
    },
    title=f"{len(steps)} of the 1,562 sets are enough; FDROP's objective bounds the optimum",
    xlabel="deletion sets in the list",
    ylabel="objective",
    colour_as=[None, None, "FDROP"],
)

# %% [markdown] tags=["slide"]
# ## Feature selection
# A friend keeps the $K$ best features. The maximum becomes a minimum.
#
# **Is it still convex?**

# %% [markdown] id="10-14"
# The floor and the ceiling meet after a handful of sets, well under FDROP's objective: planning for a separate deletion in every example is safe here, but cautious.
# On the digits, every round would need an integer program of its own, while FDROP's whole fit takes milliseconds.
# So FDROP is a quick ceiling on the shared game, and as the digits showed, it can be a loose one.
#
# ## Choosing features to keep
#
# Turn the adversary into a friend, who keeps the $K$ features that make the loss *smallest*.
# That is **feature selection**.
# It looks like the same problem with max changed to min, but a minimum of convex functions is not convex.
#
# Take two equally good features, of which we may keep one.
# Walk in a straight line from the weights $(1, 0)$ to $(0, 1)$.
# Each end is perfect, and halfway, the one feature that we keep has only half the weight that it needs.

# %% id="10-15" tags=["slide"]
step = np.linspace(0, 1, 101)  # w = (1 - step, step), for the one example x = (1, 1), y = +1
keep_first, keep_second = np.maximum(0, 1 - (1 - step)), np.maximum(0, 1 - step)
plots.lines(
    step,
    {
        "an adversary picks the feature: a valley": np.maximum(keep_first, keep_second),
        "a friend picks the feature: a hill": np.minimum(keep_first, keep_second),
    },
    title="The maximum of two convex losses is convex; their minimum is not",
    xlabel="position on the line from w = (1, 0) to w = (0, 1)",
    ylabel="hinge loss",
)

# %% [markdown] id="10-16"
# A hill between two solutions means that a local search can get stuck, and there can be a dip for every subset.
#
# The paper suggests a way round.
# The adversary goes for the features that matter, so train FDROP, which is convex, and *keep the features that it deletes most often*.
#
# **Exercise.**
# Write `deletion_counts`.
# From each example, the adversary deletes the $K$ largest contributions $y\, w_j x_j$, but only those that are positive.
#
# <details><summary>Hint</summary>
#
# For each row `t` of `y[:, None] * w * X`, take `largest = np.argsort(-t)[:K]`, and add 1 to the counts at those of its places where `t` is positive.
#
# </details>


# %% id="10-17" tags=["slide"]
@exercise
def deletion_counts(w, X, y, K):
    """Return, for each feature, the number of examples from which the adversary deletes it."""
    # BEGIN SOLUTION
    counts = np.zeros(X.shape[1])
    for t in y[:, None] * w * X:
        largest = np.argsort(-t)[:K]
        counts[largest] += t[largest] > 0
    return counts
    # END SOLUTION


check(deletion_counts)

# %% [markdown] tags=["slide"]
# ## Information gain
# $$H(\text{all}) - P(\text{present})\, H(\text{present}) - P(\text{absent})\, H(\text{absent})$$
# $H$ is the entropy of the labels.

# %% [markdown] id="10-18"
# The classical yardstick is **information gain**.
# The *entropy* of the labels, $H = -\sum_c p_c \log_2 p_c$, where $p_c$ is the share of class $c$, measures our uncertainty in bits: 1 for an even split, and 0 for a single class.
# Split the examples by whether a feature is present.
# The gain is how much uncertainty that removes:
#
# $$\text{gain} = H(\text{all}) - P(\text{present})\, H(\text{present}) - P(\text{absent})\, H(\text{absent}).$$
#
# By hand, with labels $(+, +, -, -)$.
# A feature present in the first two examples leaves two pure groups, and gains 1 bit.
# One present in the first and third leaves two even splits, and gains nothing.
#
# **Exercise.**
# Write `information_gain`, using `entropy`.
#
# <details><summary>Hint</summary>
#
# `y[present]` and `y[~present]` are the two groups' labels, and `np.mean(present)` is the first group's share.
#
# </details>


# %% id="10-19" tags=["slide"]
def entropy(y):
    shares = np.unique(y, return_counts=True)[1] / len(y)
    return -np.sum(shares * np.log2(shares))


@exercise
def information_gain(present, y):
    """Return the gain, in bits, of one feature. `present` is a boolean array with an entry for each example."""
    # BEGIN SOLUTION
    left = sum(np.mean(group) * entropy(y[group]) for group in (present, ~present))
    return entropy(y) - left
    # END SOLUTION


check(information_gain)


# %% id="10-20" tags=["slide"]
def best_first(score):
    rounded = score.round(9)  # so that ties fall the same way on any computer
    return np.argsort(-rounded, kind="stable")


X, y = (part[:300] for part in robust.digit_pair(4, 9))
scores = {
    "most deleted": deletion_counts(robust.FDROP(K=5, C=0.1).fit(X, y).coef_[0], X, y, K=5),
    "information gain": np.array([information_gain(pixel > 0.5, y) for pixel in X.T]),
    "random": rng.random(784) * X.any(axis=0),
}
plots.chosen_pixels(
    X.mean(axis=0),
    {name: best_first(score)[:30] for name, score in scores.items()},
    title="Both rankings pick the top of the loop and the left corner",
)

# %% [markdown] id="10-21"
# Now the test.
# Rank the features on training data, keep the best few, train an SVM on those alone with $C$ chosen on validation data, and measure it on test data.
# We do that for digits and for spam, six times each, with the package's faster versions of your two functions.
# The random choice draws from the features that occur in the training data.


# %% id="10-22" tags=["slide"]
def rankings(X, y):
    model = robust.FDROP(K=5, C=0.1).fit(X, y)
    return {
        "FDROP's most deleted": robust.deletion_counts(model.coef_, X, y, K=5),
        "information gain": robust.information_gain(X > 0.5, y),
        "random": rng.random(X.shape[1]) * (X.sum(axis=0) > 0),
    }


def balanced_accuracy(model, X, y):
    return balanced_accuracy_score(y, model.predict(X))


def accuracy_with(kept, split):
    train, validation, test = ((X[:, kept], y) for X, y in split)
    models = robust.fit_all([robust.FDROP(K=0, C=C) for C in (0.03, 0.3, 3)], *train)
    best = max(models, key=lambda model: balanced_accuracy(model, *validation))
    return balanced_accuracy(best, *test)


mails, sizes = robust.spam(), [5, 10, 20, 40, 80]
results = {"digits, 4 against 9": {}, "spam": {}}
for runs, data in zip(results.values(), [robust.digit_pair(4, 9), (mails.X, mails.y)], strict=True):
    for seed in range(6):
        split = robust.split(*data, train=400, validation=200, test=400, seed=seed)
        for name, score in rankings(*split.train).items():
            curve = [accuracy_with(best_first(score)[:n], split) for n in sizes]
            runs.setdefault(name, []).append(curve)

plots.repeated_curves(
    sizes,
    results,
    title="The most-deleted features match information gain on digits, and trail it on spam",
    xlabel="features kept",
    ylabel="balanced test accuracy",
    colour_as=["FDROP", None, "random"],
    log_x=True,
)

# %% id="10-23"
for name, score in list(rankings(*split.train).items())[:2]:  # the last split of the spam
    print(f"{name:>20}:", *mails.words[best_first(score)[:10]])

# %% [markdown] tags=["slide"]
# ## Other losses
# We need a loss that is convex and non-increasing in the margin $m$.
# $$\log(1 + e^{-m})$$
# The log loss is both, so one line changes.

# %% [markdown] id="10-24"
# The authors found the two about equally good.
# We agree on digits, and on spam when 80 words are kept.
# With fewer, information gain is ahead, and clearly so at five or ten, though we did not tune the FDROP behind the ranking.
# The two lists show why.
# The adversary favours *common* words, since it can delete a word only from mails that contain it.
# Note that a useful word may mark real mail, not spam: *re* and *wrote* come from replies.
#
# ## Open problem 1: other losses
#
# The paper uses the hinge loss, and leaves others for future work.
# Look back at what we needed from the hinge.
# We needed it to be **non-increasing** in the margin, so that the adversary maximises the damage and the learner wants the lowest ceiling on it.
# And we needed it to be **convex**.
# The *log loss* of logistic regression, $\log(1 + e^{-m})$, is both.
#
# So the same constraints serve, and one line changes.
# The problem is no longer a quadratic program.
# It is still smooth and convex, with linear constraints, and the solvers of 2006 could already handle that.
# Today cvxpy passes it on as an *exponential-cone* program.

# %% id="10-25"
X, y = robust.label_copy(60, rng=0)
n, d, K = *X.shape, 1
w, b = cp.Variable(d), cp.Variable()
z, v = cp.Variable(n, nonneg=True), cp.Variable((n, d), nonneg=True)
worst_margin = cp.multiply(y, X @ w + b) - K * z - cp.sum(v, axis=1)
losses = cp.logistic(-worst_margin)  # for the hinge, this was cp.pos(1 - worst_margin)
covers = z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)
penalty = (cp.sum_squares(w) + b**2) / 2
value = cp.Problem(cp.Minimize(penalty + cp.sum(losses)), [covers]).solve(cp.CLARABEL)

fast = robust.FDROP(K=1, C=1, loss="log", tol=1e-6).fit(X, y)
print(f"cvxpy {value:.3f}, the package's dual solver {fast.objective_:.3f}")

# %% [markdown] id="10-26"
# We will compare the two losses in a moment, along with one more contestant.
#
# ## Dropout, the random cousin
#
# FDROP minimises the loss under the *worst* deletion.
# **Dropout** minimises the *average* loss when each feature is deleted at random, with some probability.
# `robust.DropoutSVM` does it in the simplest way, by training an SVM on ten randomly damaged copies of the data.
#
# Each of the four methods gets twelve candidates, tuned as in chapter 9, on six pairs of digits.
#
# **Predict first.**
# Will each method win under the kind of deletion that it trained for?

# %% id="10-27" tags=["slide"]
methods = {
    "SVM, tuned": [robust.svm(C) for C in np.geomspace(0.001, 1, 12)],
    "FDROP, tuned": [robust.FDROP(K=K, C=C) for K in (0, 2, 7, 15) for C in (0.01, 0.05, 0.25)],
    "log-loss FDROP": [
        robust.FDROP(K=K, C=C, loss="log") for K in (0, 2, 7, 15) for C in (0.02, 0.1, 0.5)
    ],
    "dropout": [
        robust.DropoutSVM(rate, C, copies=10)
        for rate in (0, 0.25, 0.5, 0.75)
        for C in (0.002, 0.015, 0.1)
    ],
}
pairs = [(4, 9), (3, 5), (7, 9), (3, 8), (5, 8), (2, 3)]
tasks = (robust.digit_pair(*pair) for pair in pairs)
splits = (robust.split(*task, 100, 300, 600, seed=i) for i, task in enumerate(tasks))
results = robust.compare(splits, methods, {"random": [0, 50, 100], "worst": [0, 5, 10, 15]})
plots.error_curves(
    results, what="pixels", title="Under attack, either loss serves; dropout is no substitute"
)

# %% id="10-28"
print("points of error above (+) or below (−) the tuned SVM")
for kind, curves in results.items():
    print(f"{kind} deletion of {curves.budgets[-1]} pixels")
    for name in list(methods)[1:]:
        difference = curves.errors[name] - curves.errors["SVM, tuned"]
        mean, half = robust.mean_interval(100 * difference[:, -1])
        print(f"  {name:15}{mean:+5.1f} ± {half:.1f}")

# %% [markdown] tags=["slide"]
# ## Kernels
#
# A kernel allows scores with products, such as
# $$3\,(x_0 + x_1 - x_0 x_1) + x_2 + 0.5\, x_3$$
# What a deletion costs now depends on what else is deleted. There is nothing to sort.

# %% [markdown] id="10-29"
# <details><summary>What to notice</summary>
#
# Under random deletion all four are close.
# Under attack the two FDROPs are ahead together, and dropout stays so near the SVM that its line hides the SVM's.
# Wager and colleagues show that dropout acts roughly like a penalty on the squared weights, each with its own scale, which may be why: tuning $C$ already provides one.
#
# </details>
#
# ## Open problem 2: kernels
#
# An SVM becomes non-linear by way of a **kernel** $k$, a measure of similarity between examples.
# Its score is $f(x) = \sum_i a_i y_i\, k(x_i, x) + b$.
# Two steps fail, one for each player.
#
# **The learner's step.**
# That form of $f$, with one term for each training example, is enough for an SVM, because its best weights are a combination of its examples.
# FDROP's are a combination of *damaged* examples, as chapter 8 showed.
# So the problem is still convex, but it may need a term for every deletion of every example, and we don't know in advance which.
# This shows even with the plain dot product as the kernel: here is how much of each model no combination of the training images can express.

# %% id="10-outside-the-span"
X, y = (part[:100] for part in robust.digit_pair(4, 9))
for name, model in [("SVM", robust.svm(C=0.1)), ("FDROP", robust.FDROP(K=10, C=0.1))]:
    w = model.fit(X, y).coef_[0]
    nearest = X.T @ np.linalg.lstsq(X.T, w)[0]  # the combination of the images that is nearest to w
    print(f"{name:6}{np.sum((w - nearest) ** 2) / (w @ w):4.0%} of its squared weight")

# %% [markdown] id="10-kernel-adversary"
# **The adversary's step** is the very first one, from chapter 7: *deleting feature $j$ removes a fixed amount $t_j$ from the margin*.
# With a kernel, what a deletion costs depends on what else has been deleted.
# There are no contributions to sort, so no linear program, and no dual.
#
# Here is a score that a polynomial kernel of degree 2 can express.
# Its first term is "feature 0 or feature 1", so each of the two covers for the other.


# %% id="10-30"
def score(x):
    return 3 * (x[0] + x[1] - x[0] * x[1]) + x[2] + 0.5 * x[3]


def drop(deleted):
    return score(np.ones(4)) - score(~np.isin(range(4), deleted) * 1.0)


singles = np.array([drop([j]) for j in range(4)])
by_sorting = np.argsort(-singles)[:2].tolist()
best = list(max(itertools.combinations(range(4), 2), key=drop))
print("damage of each feature alone:", singles)
print(f"sorting deletes {by_sorting}, for a damage of {drop(by_sorting)}")
print(f"brute force deletes {best}, for a damage of {drop(best)}")

# %% [markdown] id="10-31"
# Sorting picks exactly the wrong pair.
# Brute force would be exact, so let's price it.
# We time a kernel SVM on every two-pixel deletion of one digit, and scale up by the number of sets.
# Only its pixels with ink matter, so there are fewer sets than $10^{22}$.

# %% [markdown] tags=["slide-heading"]
# ## The price of brute force

# %% id="10-32" tags=["slide", "timing"]
X, y = robust.digit_pair(4, 9)
gamma = 0.015
kernel_svm = SVC(kernel="rbf", gamma=gamma).fit(X[:100], y[:100])
image = X[100]
ink = np.flatnonzero(image)
sets = np.array(list(itertools.combinations(ink, 2)))
damaged = np.tile(image, (len(sets), 1))
np.put_along_axis(damaged, sets, 0, axis=1)

start = time.perf_counter()
margins = y[100] * kernel_svm.decision_function(damaged)
each = (time.perf_counter() - start) / len(sets)
length = {"seconds": 1, "hours": 3600, "years": 365 * 24 * 3600}
for K, unit in {2: "seconds", 3: "seconds", 5: "hours", 10: "years"}.items():
    count = math.comb(len(ink), K)
    total = count * each / length[unit]
    print(f"K = {K:<2} {count:9.1e} sets, about {total:,.1f} {unit} for one image")

# %% [markdown] id="10-kernel-bound"
# And training would need that for every image, in every round of cutting planes.
# But we needn't *find* the worst deletion to be safe from it.
# It is enough to have a **floor** under the worst margin.
#
# This SVM's kernel is $k(x_i, x) = e^{-\gamma \lVert x_i - x \rVert^2}$, and the squared distance in it *is* a sum over features.
# So for one term of the score, a sort finds the worst deletion: away from $x_i$ if that term helps, and towards it if it hurts.
# Now give the adversary more power than it really has, a separate deletion for each term.
# The real margin can't be lower than that.

# %% [markdown] tags=["slide-heading"]
# ## A floor under the worst margin


# %% id="10-kernel-floor" tags=["slide"]
def margin_floor(x, label, K):
    floor = label * kernel_svm.intercept_[0]
    coefficients = label * kernel_svm.dual_coef_[0]  # positive for the terms that help
    for a, support in zip(coefficients, kernel_svm.support_vectors_, strict=True):
        squares = (support - x) ** 2
        changes = support**2 - squares  # what deleting each pixel adds to the squared distance
        worst_change = damage(changes, K) if a > 0 else -damage(-changes, K)
        floor += a * np.exp(-gamma * (squares.sum() + worst_change))
    return floor


floor = margin_floor(image, y[100], K=2)
print(f"that image, K = 2: worst margin {margins.min():.2f}, floor {floor:.2f}")
for K in (0, 2, 5):
    safe = [margin_floor(x, label, K) > 0 for x, label in zip(X[100:300], y[100:300], strict=True)]
    print(f"K = {K}: {np.mean(safe):.0%} of 200 test images are certain to be right")

# %% [markdown] tags=["slide"]
# ## Which changes survive?
# | Change | Convex? | Adversary an LP? |
# |---|---|---|
# | many classes | yes | yes |
# | log loss | yes | yes |
# | one deletion for all | yes | no: an integer program |
# | kernels | yes, but huge | no: only a bound |
# | selecting features | no | |

# %% [markdown] id="10-33"
# The floor is below the truth, as it must be, and it takes a few sorts in place of years.
# It is loose, because no one deletion is the worst for all the terms.
# But an image that it certifies is safe from every deletion, and a model can be *trained* to make such a floor high.
# A greedy search bounds the truth from the other side: it finds *some* attack, and so certifies nothing.
# And kernels that are themselves a sum over features, $k(x, x') = \sum_j k_j(x_j, x'_j)$, keep the contributions, so for them the sort is still exact.
#
# ## What you learned
#
# | Change | Convex for the learner? | Does the adversary reduce to an LP? |
# |---|---|---|
# | many classes | yes | yes, one for each rival |
# | log loss | yes | yes, the same one |
# | one deletion for all | yes | no: it maximises a sum of hinges, which takes an integer program |
# | kernels | yes, but with a term for each *damaged* example | no: the margin is not a sum over features, though a sort gives a bound |
# | selecting features | no | there is no adversary |
#
# **What this doesn't show.**
# Our experiments are small, with coarse grids.
# One relaxation that fails doesn't prove that every method must, and dropout has other uses in deep networks, which we did not test.
#
# ## Check your understanding
#
# **Would the derivation work for the squared loss, $(1 - m)^2$?**
#
# <details><summary>Answer</summary>
#
# Not as it stands.
# That loss rises again for margins above 1, so the adversary might prefer to *raise* the margin.
# The squared hinge, $[1 - m]_+^2$, is non-increasing, and works.
#
# </details>
#
# **When does the shared adversary do as much harm as FDROP's?**
#
# <details><summary>Answer</summary>
#
# When one set is the worst for every example: for instance, when there is only one example, or when the same $K$ features always contribute most.
#
# </details>
#
# **Two features are exact copies of each other, and both are informative. What does information gain do?**
#
# <details><summary>Answer</summary>
#
# It gives both the same high score and keeps both, though the second adds nothing.
# It judges each feature alone, which is why its pixels come in a clump.
#
# </details>
#
# **Further reading.**
# Crammer and Singer, *On the Algorithmic Implementation of Multiclass Kernel-based Vector Machines*, JMLR, 2001.
# Teo, Globerson, Roweis and Smola, *Convex Learning with Invariances*, NeurIPS 2007, extends the game to other changes than deletion.
# Wager, Wang and Liang, [Dropout Training as Adaptive Regularization](https://arxiv.org/abs/1307.1493), 2013.
#
# Next: [11. Capstone](11_capstone.ipynb).
