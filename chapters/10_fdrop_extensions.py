# %% [markdown] tags=["slide"]
# # 10. Beyond the basic game
# Change one rule of the deletion game. Does the derivation survive?
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="10-00"
# # 10. Beyond the basic game
#
# **Change one rule of the deletion game. Does the derivation survive?**
# Chapter 8 rested on three facts: the margin is a sum over features, each example has its own adversary, and the loss never rises when the margin does.
# The paper's last sections try several changes, and leave two as open problems.
# Each is a test of how well we understood the argument.

# %% [markdown] tags=["slide"]
# ## You will
# 1. extend FDROP to ten classes, and to the log loss;
# 2. find the exact step that fails for a shared deletion, for feature selection and for kernels;
# 3. train against an adversary that has no dual, by cutting planes.

# %% [markdown] id="10-goals"
# You will:
#
# 1. extend FDROP to ten classes, and to the log loss;
# 2. find the exact step that fails for a shared deletion, for feature selection and for kernels;
# 3. train against an adversary that has no dual, by cutting planes.
#
# *About 70 minutes for the core path, and 85 more for the optional sections, which are independent of one another. Builds on chapters 7 to 9, and needs no network. The formulas here are derived for this course, not quoted from the paper.*
#
# **Symbols.**
# The label $y$ is a class's number in the first section, and $\pm 1$ after that.
# $m$ is a margin.
# $\beta$, $\gamma$, $M$ and $H$ don't mean what they did in the first track.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="10-01"
import itertools
import math
import time

import cvxpy as cp
import numpy as np
from sklearn.metrics import balanced_accuracy_score
from sklearn.svm import SVC

from fairdrop import plots, robust, show_notes
from fairdrop.exercises import check, exercise, show_solution

show_notes()
rng = np.random.default_rng(0)

# %% [markdown] id="10-02"
# Recall the adversary.
# Feature $j$ adds a contribution $t_j$ to an example's margin, and the worst deletion of at most $K$ features does the **damage** $s(t)$: the sum of the $K$ largest positive contributions.


# %% id="10-03"
def damage(t, K):
    largest_first = np.sort(np.maximum(t, 0))[::-1]
    return largest_first[:K].sum()


# %% [markdown] tags=["slide"]
# ## Many classes
# The true class $y$ leads a rival $r$ by a sum of contributions, $t = (w_y - w_r) \circ x$. The adversary takes the damage $s(t)$ from that lead.
# $$\max_{r \ne y}\ [\, 1 - \text{lead}_r + s(t) \,]_+$$
# One water line for each example and rival.

# %% [markdown] id="10-04"
# ## Many classes
#
# Give each class $c$ its own weights $w_c$ and intercept $b_c$, and predict the class with the highest score $w_c \cdot x + b_c$.
# An example of class $y$ is safe if that class outscores every other class, or **rival**, $r$.
# Its lead over a rival is
#
# $$(w_y - w_r) \cdot x + b_y - b_r .$$
#
# This is again a sum over features, with contributions $t = (w_y - w_r) \circ x$, where $\circ$ multiplies entry by entry.
# The adversary maximises over both deletions and rivals.
# The order doesn't matter, so it can pick the rival first, and then make the best deletion *for that rival*.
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
# The example's loss is the larger, 2.
# Notice that the adversary deletes a different feature for each rival.

# %% [markdown] id="10-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `multiclass_loss`, using `damage`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Work out one row of the table for each rival.
# The true class is not its own rival, and a loss is never negative.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A loop over `range` and the built-in `max` are enough.
# The sum of a rival's contributions is most of the lead.
#
# </details>


# %% id="10-05" tags=["slide"]
@exercise
def multiclass_loss(W, b, x, label, K):
    """Return the loss of one example.

    W has a row for each class, b has an intercept for each, and `label` is the true class's row.
    """
    # BEGIN SOLUTION
    losses = [0]
    for rival in range(len(W)):
        if rival != label:
            t = (W[label] - W[rival]) * x
            lead = t.sum() + b[label] - b[rival]
            losses.append(1 - lead + damage(t, K))
    return max(losses)
    # END SOLUTION


check(multiclass_loss)

# %% [markdown] id="10-06"
# The objective is $\tfrac12 \sum_c (\lVert w_c \rVert^2 + b_c^2)$ plus $C$ times the total loss.
# Chapter 8's derivation still works, with a water line $z$ and a vector $v$ for each example *and rival*.
# For the maximum over rivals, an example's loss becomes a slack variable $\xi \ge 0$, with one constraint for each rival: $\xi \ge 1 - \text{lead} + K z + \sum_j v_j$.
# All classes are trained jointly, unlike in **one-vs-rest**, which trains a separate model for each class and never compares their scores under one deletion.

# %% [markdown] id="10-ten-digits" tags=["slide-notes"]
# `robust.FDROP` trains jointly whenever it sees more than two labels.
# We train on 500 digits, and check its objective with your function.

# %% id="10-07" tags=["slide"]
images, digit = robust.digits()
ten = robust.split(images, digit, train=500, validation=500, test=1000, seed=0)
joint = robust.FDROP(K=10, C=0.1).fit(*ten.train)

W = joint.coef_
b = joint.intercept_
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

# %% [markdown] id="10-ten-compared" tags=["slide-notes"]
# For a fair comparison we tune the multiclass SVM, which is $K = 0$, separately for each test budget.
# FDROP keeps our guess, $K = 10$ and $C = 0.1$.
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

# %% [markdown] id="10-10"
# With nothing deleted, both errors are about 15%.
# At ten deletions FDROP's is 40% and the SVM's 48%, but at fifteen, beyond FDROP's training budget, the lead is gone.

# %% [markdown] tags=["slide"]
# ## One deletion for all examples
# $$\max_{\alpha}\ \sum_i [\, 1 - m_i + \sum_j \alpha_j t_{ij} \,]_+$$
# Every example $i$, with margin $m_i$, loses the same features $\alpha$. This *maximises* a convex function, so it is no linear program. It takes an **integer program**, with whole-number unknowns.

# %% [markdown] id="10-shared"
# ## One deletion for all examples
#
# A dead sensor is dead for every example.
# So suppose that the adversary must choose one **shared deletion** $\alpha$ for all examples.
# With $m_i$ the margin of example $i$ and $t_{ij}$ its contributions, the adversary now solves
#
# $$\max_{\alpha \in \{0,1\}^d,\ \sum_j \alpha_j \le K}\ \ \sum_i \Big[\, 1 - m_i + \sum_j \alpha_j t_{ij} \Big]_+ .$$
#
# The shared adversary is weaker than FDROP's, which is free to copy it.
# So FDROP's objective is an **upper bound** on the shared game's.
# The learner's problem is still convex, being a maximum of convex functions of $w$.
#
# And yet the adversary's problem is harder.
# With one example, maximising the hinge meant maximising the linear sum inside it.
# A sum of hinges has no such shortcut: we are *maximising* a convex function, which is no linear program, so chapter 8's dual is lost.
#
# By hand: take $w = (1, 1, 1)$, $K = 2$, and the positive examples $(0, 1, 1)$, $(1, 0, 1)$ and $(1, 1, 0)$.
# Every margin is 2, so an example's loss is 1 if *both* its features go, and otherwise 0.
# FDROP's adversary takes both features from each example, for a total loss of 3.
# Any one shared pair wipes out exactly one example, for a total of 1.
# No feature does any harm alone, so there is nothing to sort: what a deletion is worth depends on what else goes.
#
# The worst shared set can still be found by an **integer program**, a linear program with whole-number unknowns.
# The optional section below builds one; for now, `robust.worst_shared_deletion` finds that set for any one model.

# %% [markdown] tags=["slide"]
# ## Training with no dual
# - Training against *some* of the possible sets of deleted features gives a lower bound on the optimum.
# - Attacking *any* model gives an upper bound.
#
# **How do you make them meet?**

# %% [markdown] id="10-cutting-planes"
# ### Training with no dual
#
# There are too many deletion sets to train against them all, and no dual to replace them.
# We have two tools:
#
# - `train(sets)` returns the best model against only the sets in a list, and its objective against them.
#   A list is weaker than the real adversary, so that value is a **lower bound**, a floor under the true optimum.
#   With an empty list, nothing is deleted.
# - `attack(model)` finds the worst set of all against one model, and returns it with the model's true objective.
#   The optimum is at least as good as this model, so that value is an upper bound.
#
# By hand, with three models and these objectives:
#
# | | nothing deleted | set 1 | set 2 |
# |---|---|---|---|
# | model P | 1 | 9 | 2 |
# | model Q | 2 | 3 | 7 |
# | model R | 4 | 5 | 5 |
#
# With an empty list, `train` picks P, and the lower bound is 1.
# `attack` answers P with set 1, and the upper bound is 9.
# The best model is R, whose worst objective is 5.
# How would you get there, and how would you *know* that you had, if you couldn't see the table?

# %% [markdown] id="10-cutting-planes-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `cutting_planes`.
# Both tools are slow, so stop as soon as you can prove that your model is within `gap` of the best.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each attack reveals a set that the learner had overlooked.
# What happens in the table if the learner remembers only the latest one?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A `while` loop and a list, empty at first, are enough.
# A solver is never quite exact, so don't wait for the two bounds to be *equal*.
#
# </details>


# %% id="10-cutting-planes-exercise" tags=["slide"]
@exercise
def cutting_planes(train, attack, gap):
    """Return a model, as `train` gave it, whose true objective is at most the best plus `gap`.

    `train(sets)` returns (model, lower bound); `attack(model)` returns (set, upper bound).
    """
    # BEGIN SOLUTION
    sets = []
    while True:
        model, lower = train(sets)
        worst, upper = attack(model)
        if upper - lower <= gap:  # the optimum lies between them
            return model
        sets.append(worst)  # a new set, or the bounds would have met
    # END SOLUTION


check(cutting_planes)

# %% [markdown] id="10-planes-on-data" tags=["slide-notes"]
# The method is called **cutting planes**, or constraint generation: each new set is a constraint that cuts away models that looked better than they are.
# There are finitely many sets, so the loop must end, with luck long before it has seen them all.
# We try your function on chapter 8's synthetic data, with 21 features and $K = 2$, which makes 232 possible sets.
# Here a model is one array: the weights, then the intercept.

# %% id="10-13" tags=["slide"]
X, y = robust.label_copy(60, rng=0)
C = 0.1
history = {}  # for the picture: the model and the lower bound, for each length of the list


def train(sets):
    model = cp.Variable(X.shape[1] + 1)
    total_losses = []
    for deleted in [[], *sets]:  # deleting nothing is always open to the adversary
        damaged = X.copy()
        damaged[:, list(deleted)] = 0
        margins = cp.multiply(y, damaged @ model[:-1] + model[-1])
        total_losses.append(cp.sum(cp.pos(1 - margins)))
    worst_total = cp.max(cp.hstack(total_losses))  # hstack makes a vector of a list
    cost = cp.sum_squares(model) / 2 + C * worst_total
    lower = cp.Problem(cp.Minimize(cost)).solve(cp.CLARABEL)
    history[len(sets)] = (model.value, lower)
    return model.value, lower


def attack(model):
    worst, total_loss = robust.worst_shared_deletion(model[:-1], model[-1], X, y, K=2)
    return worst, model @ model / 2 + C * total_loss


best_model = cutting_planes(train, attack, gap=1e-4)

floors = [lower for _, lower in history.values()]
ceilings = [attack(model)[1] for model, _ in history.values()]
upper = robust.FDROP(K=2, C=C).fit(X, y).objective_
plots.lines(
    list(history),
    {
        "upper bound, from attack": ceilings,
        "lower bound, from train": floors,
        "FDROP's objective": np.full(len(floors), upper),
    },
    title=f"{max(history)} of the 232 sets are enough; FDROP's objective bounds the optimum",
    xlabel="deletion sets in the list",
    ylabel="objective",
    colour_as=[None, None, "FDROP"],
)

# %% [markdown] id="10-14"
# The bounds meet after seven sets, at about 3.1, while FDROP's objective is 4.7.
# On real images, every round would need a slow search of its own, while FDROP's whole fit takes milliseconds.
# So FDROP gives a quick upper bound on the shared game: safe, but sometimes loose.

# %% [markdown] tags=["slide"]
# ## Forcing a linear program
# $\beta_i$ switches on the hinge of example $i$, and $\gamma_{ij}$ stands for the product $\alpha_j \beta_i$:
# $$\gamma_{ij} \le \alpha_j, \qquad \gamma_{ij} \le \beta_i$$
# That is exact for 0s and 1s. For fractions, $\gamma_{ij}$ can exceed the product.

# %% [markdown] id="10-gamma"
# ## Optional (30 minutes): finding the worst shared set
#
# ### Try to force a linear program
#
# Chapter 8's recipe was to make the objective linear and then allow fractions.
# Two tricks make the shared adversary's objective linear.
#
# **A switch for each hinge.**
# $[u]_+$ is the larger of $0 \times u$ and $1 \times u$.
# So give the adversary a switch $\beta_i$, 0 or 1, for each example, and let it maximise
#
# $$\sum_i \beta_i \Big( 1 - m_i + \sum_j \alpha_j t_{ij} \Big).$$
#
# It will switch on just the examples whose loss is positive.
# The brackets are gone, but now two unknowns are multiplied, in $\alpha_j \beta_i$.
#
# **A name for each product**, which is called **linearisation**.
# Put a new unknown $\gamma_{ij}$ in place of $\alpha_j \beta_i$, and require only $\gamma_{ij} \le \alpha_j$ and $\gamma_{ij} \le \beta_i$.
# If no $t_{ij}$ is negative, the adversary wants each $\gamma_{ij}$ large, and raises it to the smaller of the two.
#
# | $\alpha_j$ | $\beta_i$ | the product | the largest feasible $\gamma_{ij}$ |
# |---|---|---|---|
# | 0 | 0 | 0 | 0 |
# | 0 | 1 | 0 | 0 |
# | 1 | 0 | 0 | 0 |
# | 1 | 1 | 1 | 1 |
# | 2/3 | 2/3 | 4/9 | 2/3 |
#
# For 0s and 1s the trick is exact.
# For fractions it overstates the product, as the last row shows, but let's try the LP relaxation anyway:
#
# $$\max\ \sum_i \beta_i (1 - m_i) + \sum_{i,j} t_{ij}\, \gamma_{ij} \qquad\text{subject to}\qquad \gamma_{ij} \le \alpha_j, \quad \gamma_{ij} \le \beta_i, \quad \sum_j \alpha_j \le K, \quad 0 \le \alpha, \beta, \gamma \le 1 .$$

# %% [markdown] id="10-relaxation-tried" tags=["slide-notes"]
# We try it on the three examples above, which each hold two of three features.
# With $K = 2$, the truth is a total loss of 1.

# %% [markdown] tags=["slide-heading"]
# ## The relaxation is not tight
# The largest total loss of three examples, when 2 of their 3 features are deleted:

# %% id="10-11" tags=["slide"]
X = 1 - np.eye(3)
y = np.ones(3)
w = np.ones(3)
t = y[:, None] * w * X
margins = y * (X @ w)

alpha = cp.Variable(3, bounds=[0, 1])
beta = cp.Variable(3, bounds=[0, 1])
gamma = cp.Variable((3, 3), bounds=[0, 1])
limits = [cp.sum(alpha) <= 2, gamma <= alpha[None, :], gamma <= beta[:, None]]
total_loss = (1 - margins) @ beta + cp.sum(cp.multiply(t, gamma))
relaxed = cp.Problem(cp.Maximize(total_loss), limits).solve(cp.CLARABEL)

print(f"one shared set, by trying them all: {robust.worst_shared_deletion(w, 0, X, y, K=2)[1]:.2f}")
print(f"the LP relaxation:                  {relaxed:.2f}, with α = {alpha.value.round(2)}")
print(f"a set for each example (FDROP):     {robust.worst_case_hinge(w, 0, X, y, K=2).sum():.2f}")

# %% [markdown] id="10-12"
# The LP sets every $\alpha_j$, $\beta_i$ and $\gamma_{ij}$ to $\tfrac23$.
# Each $1 - m_i$ is $-1$, and six of the $t_{ij}$ are 1, so its objective is $-3 \times \tfrac23 + 6 \times \tfrac23 = 2$: twice what any real deletion can do.
# This relaxation is **not tight**.

# %% [markdown] tags=["slide"]
# ## Keep the whole numbers
# **Big-M** constraints let a switch $\beta$, 0 or 1, make the loss $\ell$ a hinge of $u$:
# $$\ell \le u + M (1 - \beta), \qquad \ell \le M \beta$$
# **Branch and bound** then searches the sets, and skips any group of them whose upper bound is too low.

# %% [markdown] id="10-whole-numbers"
# ### Keep the whole numbers
#
# So don't relax.
# If only some unknowns of a linear program must be whole numbers, it is a **mixed-integer linear program** (MILP).
# No method is known that solves every MILP quickly.
# But a solver doesn't try every set: it uses **branch and bound**.
# It fixes a few $\alpha_j$, which makes a *branch*, and relaxes the rest to get an upper bound for every set in that branch.
# Suppose that one set is known to cause a loss of 20, and the branch "keep feature 1" has a bound of 18.
# Then the solver can skip every set that keeps feature 1.
#
# We can do without the $\gamma$s, and allow contributions of either sign.
# Give each example an unknown $\ell_i$ for its loss, which the adversary pushes up against two **big-M constraints**:
#
# $$\ell_i \le u_i + M_i\,(1 - \beta_i), \qquad \ell_i \le M_i\, \beta_i, \qquad\text{where}\quad u_i = 1 - m_i + \sum_j \alpha_j t_{ij} .$$
#
# $M_i$ is any number that $\lvert u_i \rvert$ can't exceed, so a constraint with $M_i$ added to it has no effect.
# With $\beta_i = 1$ only $\ell_i \le u_i$ is left, and with $\beta_i = 0$ only $\ell_i \le 0$.
# The adversary takes the better of the two, which is $[u_i]_+$.
# By hand, with $u_i = -2$ and $M_i = 10$.
# For $\beta_i = 1$ the constraints are $\ell_i \le -2$ and $\ell_i \le 10$, and for $\beta_i = 0$ they are $\ell_i \le 8$ and $\ell_i \le 0$.
# So the adversary's best is 0, which is $[-2]_+$.
#
# Here is the program on real digits: which five dead pixels would hurt an SVM most, over its 100 training images?
# There are $2 \times 10^{12}$ sets to choose from.


# %% id="10-integer-program"
def worst_shared_set(t, margins, K):
    n, d = t.shape
    alpha = cp.Variable(d, boolean=True)
    beta = cp.Variable(n, boolean=True)
    loss = cp.Variable(n)
    u = 1 - margins + t @ alpha
    M = np.abs(1 - margins) + [damage(np.abs(row), K) for row in t]
    constraints = [
        cp.sum(alpha) <= K,
        loss <= u + cp.multiply(M, 1 - beta),
        loss <= cp.multiply(M, beta),
    ]
    problem = cp.Problem(cp.Maximize(cp.sum(loss)), constraints)
    problem.solve(cp.SCIPY, scipy_options={"time_limit": 60})
    return np.flatnonzero(alpha.value > 0.5), problem.value


X, y = robust.digit_pair(4, 9)
seen = X[:100], y[:100]
unseen = X[100:], y[100:]
svm, fdrop = robust.fit_all([robust.svm(C=0.1), robust.FDROP(K=5, C=0.1)], *seen)
t = y[:100, None] * svm.coef_ * X[:100]
dead, total = worst_shared_set(t, y[:100] * svm.decision_function(X[:100]), K=5)
print(f"pixels {dead}, for a total loss of {total:.1f}")

# %% [markdown] id="10-shared-on-digits" tags=["slide-notes"]
# `robust.worst_shared_deletion` solves the same program, and tells you how far off it may be if its time runs out.
# We compare it with the obvious shortcut, which adds up each pixel's contributions over the images and deletes the five largest totals.
# We also try FDROP's own adversary, with a set for each image.
# The shared sets are chosen on the training images, and then the same pixels are deleted from 900 test images.

# %% [markdown] tags=["slide-heading"]
# ## Five dead pixels, on real digits
# “Shared” kills the same five in every image, chosen on the training set.


# %% id="10-shared-table" tags=["slide"]
def without(pixels):
    """The training images and the new ones, with these pixels dead in all."""
    alive = np.ones(784)
    alive[list(pixels)] = 0
    return X[:100] * alive, X[100:] * alive


outcomes = {}
print(f"{'':34}training loss   test error")
for name, model in [("SVM", svm), ("FDROP", fdrop)]:
    w = model.coef_[0]
    b = model.intercept_[0]
    summed = np.sum(y[:100, None] * w * X[:100], axis=0)
    worst_set, _ = robust.worst_shared_deletion(w, b, X[:100], y[:100], K=5)
    attacks = {
        "nothing deleted": without([]),
        "shared, by sorting": without(np.argsort(-summed)[:5]),
        "shared, integer program": without(worst_set),
        "a set for each image": [robust.delete_worst(w, *part, K=5) for part in (seen, unseen)],
    }
    for kind, (X_seen, X_unseen) in attacks.items():
        loss = robust.worst_case_hinge(w, b, X_seen, y[:100], K=0).sum()
        error = 1 - model.score(X_unseen, y[100:])
        outcomes[name, kind] = loss, error
        print(f"{name:7}{kind:27}{loss:13.1f}{error:13.1%}")

# %% [markdown] id="10-shared-remarks"
# The training loss is what the adversary maximises.
# Against the SVM, sorting reaches 15.9 and the integer program 20.0, since sorting wastes damage on images with margin to spare.
# A set for each image does twice that harm, 41.9.
#
# On new images, five shared pixels cost either model only a few points.
# FDROP prepared for a far stronger adversary, and pays for it: its error is 11.0% with nothing deleted, against the SVM's 8.0%, and it stays behind under both shared deletions.
# Each error is uncertain by about two points, so the test errors can't rank sorting against the integer program.
# (This is one sample, with neither model tuned.)

# %% [markdown] tags=["slide"]
# ## Feature selection
# Replace the adversary by a friend, who keeps the $K$ best features. The maximum of the loss becomes a minimum.
#
# **Is it still convex?**

# %% [markdown] id="10-choosing"
# ## Choosing features to keep
#
# Turn the adversary into a friend, who keeps the $K$ features that make the loss *smallest*.
# That is **feature selection**.
# It looks like the same problem with max changed to min, but a minimum of convex functions need not be convex.

# %% [markdown] id="10-keep-one" tags=["slide-notes"]
# Take the positive example $x = (1, 1)$, and keep one feature.
# Walk in a straight line from the weights $(1, 0)$ to $(0, 1)$.
# At each end the loss is 0, but halfway, either feature gives a margin of only 0.5, and a loss of 0.5.

# %% id="10-15" tags=["slide"]
step = np.linspace(0, 1, 101)  # w = (1 - step, step), for the one example x = (1, 1), y = +1
keep_first = np.maximum(0, 1 - (1 - step))
keep_second = np.maximum(0, 1 - step)
plots.lines(
    step,
    {
        "an adversary picks the feature: convex": np.maximum(keep_first, keep_second),
        "a friend picks the feature: concave": np.minimum(keep_first, keep_second),
    },
    title="The maximum of two convex losses is convex; their minimum is not",
    xlabel="position on the line from w = (1, 0) to w = (0, 1)",
    ylabel="hinge loss",
)

# %% [markdown] id="10-16"
# Along this line the friend's loss is **concave**, a hill between two solutions.
# Every subset of features can have its own local minimum, where a search gets stuck.

# %% [markdown] tags=["slide"]
# ## Let the adversary choose the features
# Train FDROP, which is convex, and keep the features that it deletes most often.

# %% [markdown] id="10-most-deleted"
# ## Optional (25 minutes): let the adversary choose the features
#
# Feature selection is not convex, and the paper suggests a way round.
# The adversary goes for the features that matter, so train FDROP, which is convex, and *keep the features that it deletes most often*.

# %% [markdown] id="10-most-deleted-task" tags=["slide-notes"]
# **Exercise.**
# Write `deletion_counts`.
# From each example, the adversary deletes the $K$ largest contributions $y\, w_j x_j$, but only those that are positive.
#
# <details><summary>Hint 1: a nudge</summary>
#
# This is chapter 7's `worst_deletion`, once for each example, added up.
# An example with few positive contributions leaves some of the budget unused.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argsort` finds the largest contributions, and a comparison with 0 counts as 1 or 0 when you add it.
#
# </details>


# %% id="10-17" tags=["slide"]
@exercise
def deletion_counts(w, X, y, K):
    """Return, for each feature, the number of examples from which the adversary deletes it.

    Among equal contributions, any choice will do.
    """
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
# A classical ranking: how much does one feature lower $H$, the entropy of the labels?

# %% [markdown] id="10-18"
# We will compare that ranking with a classical one, by **information gain**.
# The *entropy* of the labels, $H = -\sum_c p_c \log_2 p_c$, where $p_c$ is the share of class $c$, measures our uncertainty in bits: 1 for an even split, and 0 for a single class.
# Split the examples by whether a feature is present.
# The gain, also called **mutual information**, is how much uncertainty that removes:
#
# $$\text{gain} = H(\text{all}) - P(\text{present})\, H(\text{present}) - P(\text{absent})\, H(\text{absent}).$$
#
# By hand, with labels $(+, +, -, -)$.
# A feature present in the first two examples leaves two pure groups, and gains 1 bit.
# One present in the first and third leaves two even splits, and gains nothing.

# %% [markdown] id="10-18-task" tags=["slide-notes"]
# **Exercise.**
# Write `information_gain`, using `entropy`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# There are two groups of examples, and each has a share and an entropy.
# The labels need not be evenly split, and a group may be empty.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A boolean array picks entries out of another, `~` negates it, and its `np.mean` is a share.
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
    left = 0
    for group in (present, ~present):
        left += np.mean(group) * entropy(y[group])
    return entropy(y) - left
    # END SOLUTION


check(information_gain)


# %% id="10-20" tags=["slide"]
def best_first(score):
    rounded = score.round(9)  # so that ties fall the same way on any computer
    return np.argsort(-rounded, kind="stable")


images, labels = robust.digit_pair(4, 9)
X = images[:300]
y = labels[:300]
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
# The blue squares are each ranking's 30 best pixels, and both rankings choose clumps of neighbours.
# Information gain's clumps are a little tighter: it judges each feature alone, so it keeps near-copies of a good one.

# %% [markdown] id="10-rankings-tested" tags=["slide-notes"]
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
    train, validation, test = [(X[:, kept], y) for X, y in split]  # only the kept columns
    models = robust.fit_all([robust.FDROP(K=0, C=C) for C in (0.03, 0.3, 3)], *train)
    best = max(models, key=lambda model: balanced_accuracy(model, *validation))
    return balanced_accuracy(best, *test)


mails = robust.spam()
sizes = [5, 10, 20, 40, 80]
tasks = {"digits, 4 against 9": robust.digit_pair(4, 9), "spam": (mails.X, mails.y)}
results = {}
for task, (X, y) in tasks.items():
    results[task] = {}
    for seed in range(6):
        split = robust.split(X, y, train=400, validation=200, test=400, seed=seed)
        for name, score in rankings(*split.train).items():
            curve = [accuracy_with(best_first(score)[:n], split) for n in sizes]
            results[task].setdefault(name, []).append(curve)

plots.repeated_curves(
    sizes,
    results,
    title="Most-deleted matches information gain on digits, and starts behind it on spam",
    xlabel="features kept",
    ylabel="balanced test accuracy",
    colour_as=["FDROP", None, "random"],
    log_x=True,
)

# %% id="10-23"
spam_scores = rankings(*split.train)  # the last split of the spam
for name in ["FDROP's most deleted", "information gain"]:
    top_ten = best_first(spam_scores[name])[:10]
    print(f"{name:>20}:", " ".join(mails.words[top_ten]))

# %% [markdown] id="10-24"
# The paper found the two rankings about equally good.
# We agree on digits, and on spam when 80 words are kept.
# With fewer, information gain is ahead, and clearly so at five or ten, though we did not tune the FDROP behind the ranking.
# The two lists of words show why information gain leads.
# The adversary favours *common* words, since it can delete a word only from mails that contain it.
# Note that a useful word may mark real mail, not spam: *re* and *wrote* come from replies.

# %% [markdown] tags=["slide"]
# ## Other losses
# We need a loss that is convex and non-increasing in the margin $m$.
# $$\log(1 + e^{-m})$$
# The log loss is both, so FDROP's constraints stay the same.

# %% [markdown] id="10-other-losses"
# ## Open problem 1: other losses
#
# The paper uses the hinge loss, and leaves others for future work.
# We needed only two things from the hinge.
# It is **non-increasing** in the margin, so the adversary maximises the damage, and the learner wants the lowest upper bound on the damage.
# And it is **convex**.
# The *log loss* of logistic regression, $\log(1 + e^{-m})$, is both.
#
# So the same constraints serve, and one line changes: `cp.logistic(u)` is $\log(1 + e^u)$.
# The problem is no longer a quadratic program.
# It is still smooth and convex, with linear constraints, and the solvers of 2006 could already handle that.

# %% id="10-25"
X, y = robust.label_copy(60, rng=0)
n, d = X.shape
K = 1
w = cp.Variable(d)
b = cp.Variable()
z = cp.Variable(n, nonneg=True)
v = cp.Variable((n, d), nonneg=True)
worst_margin = cp.multiply(y, X @ w + b) - K * z - cp.sum(v, axis=1)
losses = cp.logistic(-worst_margin)  # for the hinge, this was cp.pos(1 - worst_margin)
covers = z[:, None] + v >= (y[:, None] * X) @ cp.diag(w)
penalty = (cp.sum_squares(w) + b**2) / 2
value = cp.Problem(cp.Minimize(penalty + cp.sum(losses)), [covers]).solve(cp.CLARABEL)

fast = robust.FDROP(K=1, C=1, loss="log", tol=1e-6).fit(X, y)
print(f"cvxpy {value:.3f}, the package's solver {fast.objective_:.3f}")

# %% [markdown] id="10-26"
# The two solvers agree, so the first open problem needed no new idea.

# %% [markdown] tags=["slide"]
# ## Dropout, the random cousin
# FDROP trains against the *worst* deletion, and dropout against the *average* one.

# %% [markdown] id="10-dropout"
# ## Optional (10 minutes): dropout, the random cousin
#
# FDROP minimises the loss under the *worst* deletion.
# **Dropout** minimises the *average* loss when each feature is deleted at random, with some probability.
# `robust.DropoutSVM` does it in the simplest way, by training an SVM on ten randomly damaged copies of the data.

# %% [markdown] id="10-dropout-compared" tags=["slide-notes"]
# We compare it with the SVM, and with FDROP under both losses.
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
splits = []
for seed, (first, second) in enumerate(pairs):
    X, y = robust.digit_pair(first, second)
    splits.append(robust.split(X, y, train=100, validation=300, test=600, seed=seed))
results = robust.compare(splits, methods, {"random": [0, 50, 100], "worst": [0, 5, 10, 15]})
plots.error_curves(
    results, what="pixels", title="Under attack, either loss serves; dropout is no substitute"
)

# %% id="10-28"
print("points of error above (+) or below (−) the tuned SVM")
for kind, curves in results.items():
    print(f"{kind} deletion of {curves.budgets[-1]} pixels")
    for name in ["FDROP, tuned", "log-loss FDROP", "dropout"]:
        difference = curves.errors[name] - curves.errors["SVM, tuned"]
        mean, half = robust.mean_interval(100 * difference[:, -1])
        print(f"  {name:15}{mean:+5.1f} ± {half:.1f}")

# %% [markdown] id="10-29"
# <details><summary>What to notice</summary>
#
# Under random deletion all four are close.
# Under attack the two FDROPs are ahead together, and dropout stays so near the SVM that its line hides the SVM's.
# Wager and colleagues show that dropout acts roughly like regularisation of the squared weights, each with its own scale.
# That may be why it adds nothing here: a tuned SVM has such a penalty already.
# Dropout has other uses in deep networks, which we did not test.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Kernels
#
# A kernel lets the score use products of features, such as
# $$3\,(x_0 + x_1 - x_0 x_1) + x_2 + 0.5\, x_3$$
# What a deletion costs now depends on what else is deleted. There is nothing to sort.

# %% [markdown] id="10-kernels"
# ## Open problem 2: kernels
#
# No straight line separates $(1, 1)$ and $(-1, -1)$ from $(1, -1)$ and $(-1, 1)$.
# But add the product of the two features as a third: it is $+1$ for the first pair, and $-1$ for the second.
# So a linear classifier on products of features has a curved boundary.
#
# With 784 pixels there are 300,000 products, and the **kernel trick** uses them without writing them down.
# For two examples $x = (p, q)$ and $x' = (p', q')$,
#
# $$(x \cdot x')^2 = p^2 p'^2 + 2\, p q\, p' q' + q^2 q'^2 .$$
#
# The right side is the dot product of $(p^2, \sqrt2\, pq, q^2)$ with the same products of $x'$.
# The left side gets it without forming them.
# By hand, for $(1, 2)$ and $(3, 1)$: the left side is $5^2$, and the right is $9 + 12 + 4$.
# Such a shortcut, $\kappa(x, x')$, is a **kernel**.
#
# An SVM needs only dot products, because its best weights are a combination of its training examples: the **representer theorem**.
# (Any part orthogonal to them all would change no training score, and add to the penalty.)
# So its score is a sum of dot products with those examples, with some weight $a_i$ for each, and we can put the kernel in their place:
#
# $$f(x) = \sum_i a_i y_i\, \kappa(x_i, x) + b .$$
#
# For FDROP, two steps fail, one for each player.
#
# **The learner's step.**
# FDROP's loss depends on the scores of *damaged* examples, so its best weights are a combination of damaged examples.
# Train on the one example $(2, 1)$ with $K = 1$: the SVM's weights are a multiple of $(2, 1)$, but FDROP wants equal contributions, and so a multiple of $(1, 2)$.
# The problem is still convex, but $f$ may need a term for every deletion of every example.
# Even without a kernel, part of FDROP's $w$ lies outside the *span* of the training images, the set of all their combinations:

# %% id="10-outside-the-span"
images, labels = robust.digit_pair(4, 9)
X = images[:100]
y = labels[:100]
for name, model in [("SVM", robust.svm(C=0.1)), ("FDROP", robust.FDROP(K=10, C=0.1))]:
    w = model.fit(X, y).coef_[0]
    nearest = X.T @ np.linalg.lstsq(X.T, w)[0]  # the combination of the images that is nearest to w
    print(
        f"{name:6}{np.sum((w - nearest) ** 2) / (w @ w):4.0%} of its squared weight lies outside the span"
    )

# %% [markdown] id="10-kernel-adversary"
# **The adversary's step.**
# Chapter 7 began from this: *deleting feature $j$ removes a fixed amount $t_j$ from the margin*.
# With a kernel, what a deletion costs depends on what else has been deleted.
# There are no contributions to sort, so no linear program, and no dual.
#
# Here is a score with one product in it, for four features that are all 1.
# Its first term is 3 as long as feature 0 *or* feature 1 is left.


# %% id="10-30"
def score(x):
    return 3 * (x[0] + x[1] - x[0] * x[1]) + x[2] + 0.5 * x[3]


def drop(deleted):
    damaged = np.ones(4)
    damaged[list(deleted)] = 0
    return score(np.ones(4)) - score(damaged)


singles = np.array([drop([j]) for j in range(4)])
by_sorting = np.argsort(-singles)[:2].tolist()
best = list(max(itertools.combinations(range(4), 2), key=drop))
print("damage of each feature alone:", singles)
print(f"sorting deletes {by_sorting}, for a damage of {drop(by_sorting)}")
print(f"brute force deletes {best}, for a damage of {drop(best)}")

# %% [markdown] id="10-31"
# Sorting picks exactly the wrong pair.
# Only a search is exact, so the second open problem is a real one.

# %% [markdown] id="10-kernel-optional" tags=["slide-notes"]
# ## Optional (20 minutes): a lower bound on a kernel's margin
#
# Brute force would be exact, but how long would it take?
# We time a kernel SVM on every two-pixel deletion of one digit, and scale up by the number of sets.
# Only its pixels with ink matter, so $K = 10$ gives fewer sets than chapter 7's $10^{22}$.

# %% [markdown] tags=["slide-heading"]
# ## The price of brute force
# Trying every set of $K$ ink pixels against a kernel SVM:

# %% id="10-32" tags=["slide", "timing"]
X, y = robust.digit_pair(4, 9)
rho = 0.015
kernel_svm = SVC(kernel="rbf", gamma=rho).fit(X[:100], y[:100])
image = X[100]
ink = np.flatnonzero(image)
sets = np.array(list(itertools.combinations(ink, 2)))
damaged = np.tile(image, (len(sets), 1))
np.put_along_axis(damaged, sets, 0, axis=1)  # each row loses one set

start = time.perf_counter()
margins = y[100] * kernel_svm.decision_function(damaged)
each = (time.perf_counter() - start) / len(sets)
length = {"seconds": 1, "hours": 3600, "years": 365 * 24 * 3600}
for K, unit in {2: "seconds", 3: "seconds", 5: "hours", 10: "years"}.items():
    count = math.comb(len(ink), K)
    total = count * each / length[unit]
    print(f"K = {K:<2} {count:9.1e} sets, about {total:,.1f} {unit} for one image")

# %% [markdown] id="10-brute-force-remark"
# Training would need that search for every image, in every round of cutting planes.

# %% [markdown] id="10-kernel-bound" tags=["slide-notes"]
# But we needn't *find* the worst deletion to be safe from it.
# If a lower bound on an image's worst margin is above 0, the image is **certified**: no deletion within the budget can break it.
#
# This SVM has the **radial basis function** (RBF) kernel, $\kappa(x_i, x) = e^{-\rho \lVert x_i - x \rVert^2}$, which is 1 for equal images and fades with their distance, at a rate $\rho$.
# The squared distance in it *is* a sum over features.
# So for one term of the score, a sort finds the worst deletion.
# That deletion moves $x$ away from $x_i$ if the term helps the true label, and towards $x_i$ if the term hurts it.
# Now give the adversary more power than it really has, a separate deletion for each term.
# The real worst margin can't be lower than the result.
#
# By hand: let $x = (1, 1)$ and $K = 1$, with two helpful terms of weight 1, from the examples $(1, 0)$ and $(0, 1)$.
# Deleting the first feature moves $x$ to $(0, 1)$, at squared distances of 2 and 0 from them, so the real score is $e^{-2\rho} + 1$.
# The lower bound lets each term suffer its own worst deletion, and gets $2 e^{-2\rho}$.

# %% [markdown] tags=["slide-heading"]
# ## A lower bound on the worst margin
# Let each term of the kernel SVM's score suffer its own worst deletion. The real margin can't be lower.


# %% id="10-kernel-floor" tags=["slide"]
def margin_floor(x, label, K):
    bound = label * kernel_svm.intercept_[0]
    coefficients = label * kernel_svm.dual_coef_[0]  # positive for the terms that help
    for a, support in zip(coefficients, kernel_svm.support_vectors_, strict=True):
        squares = (support - x) ** 2
        changes = support**2 - squares  # what deleting each pixel adds to the squared distance
        worst_change = damage(changes, K) if a > 0 else -damage(-changes, K)
        bound += a * np.exp(-rho * (squares.sum() + worst_change))
    return bound


floor = margin_floor(image, y[100], K=2)
print(f"one image, K = 2: worst margin {margins.min():.2f}, lower bound {floor:.2f}")
for K in (0, 2, 5):
    safe = [margin_floor(x, label, K) > 0 for x, label in zip(X[100:300], y[100:300], strict=True)]
    print(f"K = {K}: {np.mean(safe):.0%} of 200 test images are certified: certain to be right")

# %% [markdown] id="10-33"
# For the timed image the lower bound is 0.71, below the true worst margin of 1.01, as it must be.
# It takes one sort for each term, whatever $K$ is.
# It is loose, because no one deletion is the worst for all the terms.
# But an image that it certifies is safe from every deletion, and a model can be *trained* to make such a bound high, which is the **certified training** of [chapter 14](14_robust_network.ipynb).
# A *greedy* search, which deletes the most harmful pixel, one at a time, gives an *upper* bound on the worst margin: it can prove that an image breaks, but never that it is safe.
# And **additive kernels**, which are themselves a sum over features, $\kappa(x, x') = \sum_j \kappa_j(x_j, x'_j)$, keep the contributions, so for them the sort is still exact.

# %% [markdown] tags=["slide"]
# ## Which changes survive?
# | Change | Convex? | Adversary a linear program? |
# |---|---|---|
# | many classes | yes | yes |
# | log loss | yes | yes |
# | one deletion for all | yes | no: an integer program |
# | kernels | yes, but huge | no: nothing to sort |
# | selecting features | no | |

# %% [markdown] id="10-closing"
# ## What you learned
#
# | Change | Convex for the learner? | Does the adversary reduce to an LP? |
# |---|---|---|
# | many classes | yes | yes, one for each rival |
# | log loss | yes | yes, the same one |
# | one deletion for all | yes | no: it maximises a sum of hinges, which takes an integer program |
# | kernels | yes, but with a term for each *damaged* example | no: the margin is not a sum over features |
# | selecting features | no | there is no adversary |
#
# **What this doesn't show.**
# Our experiments are small, with coarse grids.
# That our derivation fails doesn't prove that every method must.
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
# **In cutting planes, can the lower bound fall from one round to the next? Can the upper bound rise?**
#
# <details><summary>Answer</summary>
#
# The lower bound can't, since a longer list only makes the learner's task harder.
# The upper bound can: a new model may have a worse weakness than the last, in a set that is not yet on the list.
#
# </details>
#
# **Further reading.**
# Crammer and Singer, *On the Algorithmic Implementation of Multiclass Kernel-based Vector Machines*, JMLR, 2001.
# Teo, Globerson, Roweis and Smola, *Convex Learning with Invariances*, NeurIPS 2007, extends the game to other changes than deletion.
# Wager, Wang and Liang, [Dropout Training as Adaptive Regularization](https://arxiv.org/abs/1307.1493), 2013.
#
# Next: [11. Capstone](11_capstone.ipynb).
