# %% [markdown] tags=["slide"]
# # 7. The deletion game
# Your classifier is 95% right in the lab. How many of its inputs must go missing before it is no better than a coin?
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="07-00"
# # 7. The deletion game
#
# **Your classifier is 95% right in the lab. How many of its inputs must go missing before it is no better than a coin?**
# Most learning methods assume that the data in use will look like the data in training.
# Globerson and Roweis titled their paper *Nightmare at Test Time* after one way in which that fails: features that were there in training are gone.

# %% [markdown] tags=["slide"]
# ## You will
# 1. build a support vector machine from its loss function, and see what it leans on;
# 2. play the adversary, and find the most harmful deletion, slowly and then quickly;
# 3. write the loss that a classifier should minimise if it expects the attack.

# %% [markdown] id="07-goals"
# You will:
#
# 1. build a support vector machine from its loss function, and see what it leans on;
# 2. play the adversary, and find the most harmful deletion, slowly and then quickly;
# 3. write the loss that a classifier should minimise if it expects the attack.
#
# *About 75 minutes. This chapter starts the second track. It needs [the primer on convexity](A_convexity.ipynb), but no earlier chapter and no network. The course knows this paper from a summary, so each formula is derived and tested here, not quoted.*
#
# **Symbols.**
# If you come from the first track, start afresh: $w$ is now a classifier's weights and not a word, and $b$, $C$ and $s$ have new meanings too.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="07-01"
import itertools
import math

import cvxpy as cp
import numpy as np

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()

# %% [markdown] tags=["slide"]
# ## Features vanish
# - Spammers drop the word that gave them away.
# - Pixels die.
# - Sensors run out of battery.
#
# A deleted feature reads 0, and nobody tells the classifier.

# %% [markdown] id="07-02"
# ## Why features vanish
#
# - A spam filter learns that one word gives spam away, and so spammers stop using it.
# - A camera has dead pixels, or something blocks part of the view.
# - One sensor in a network runs out of battery.
#
# In each case, a feature that had a value now reads 0.
# That is what **deleting** a feature will mean.
# The classifier isn't told: it can't distinguish a deleted pixel from blank paper.
# And when we train it, we don't know which features will go.

# %% [markdown] tags=["slide"]
# ## The hinge loss
# A linear classifier predicts the sign of $w \cdot x + b$, for features $x$.
# $$[\, 1 - y\,(w \cdot x + b) \,]_+$$
# $[u]_+$ is $\max(0, u)$, and the label $y$ is $\pm 1$. The loss is 0 only when the margin $y\,(w \cdot x + b)$ reaches 1.

# %% [markdown] id="07-the-classifier"
# ## The classifier
#
# An example is a vector $x$ of $d$ features, with a label $y$ that is $+1$ or $-1$.
# A **linear classifier** has a weight $w_j$ for each feature and an intercept $b$.
# It computes the score $w \cdot x + b$ and predicts its sign.
# (In the other paper, $w$ was a word.)
#
# Multiplying the score by the true label gives the **margin**, $y\,(w \cdot x + b)$.
# It is positive when the prediction is right, and larger when it is right by more.
#
# We would like to minimise the number of mistakes, the **0–1 loss**, but that count is a staircase, with no slope to follow.
# The **hinge loss** replaces it:
#
# $$\text{hinge} = \big[\, 1 - y\,(w \cdot x + b) \,\big]_+ , \qquad\text{where } [u]_+ = \max(0, u).$$
#
# It is convex, being the maximum of two lines.
# It is 0 only when the margin reaches 1.
# And it is at least 1 for every mistake, so it is an **upper bound** on the 0–1 loss, a ceiling over it.

# %% id="07-03" tags=["slide"]
margins = np.linspace(-2, 3, 501)
plots.lines(
    margins,
    {"hinge loss": np.maximum(0, 1 - margins), "0–1 loss: 1 if wrong": margins <= 0},
    title="The hinge loss is a convex upper bound on the count of mistakes",
    xlabel="margin",
    ylabel="loss",
)

# %% [markdown] id="07-04"
# By hand, with $w = (2, 1)$ and $b = 0$:
#
# | $x$ | $y$ | score | margin | hinge |
# |---|---|---|---|---|
# | (1, 1) | +1 | 3 | 3 | 0: safely right |
# | (0.25, 0) | +1 | 0.5 | 0.5 | 0.5: right, but too close |
# | (1, −1) | −1 | 1 | −1 | 2: wrong |

# %% [markdown] id="07-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `hinge_loss`, for many examples at once.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Go along the table's columns: scores, then margins, then losses.
# Each is an array with one entry for each example.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `@` scores all the rows at once.
# `np.maximum` works entry by entry, and `np.max` doesn't.
#
# </details>


# %% id="07-05" tags=["slide"]
@exercise
def hinge_loss(w, b, X, y):
    """Return an array with the hinge loss of each row of X."""
    # BEGIN SOLUTION
    return np.maximum(0, 1 - y * (X @ w + b))
    # END SOLUTION


check(hinge_loss)

# %% [markdown] tags=["slide"]
# ## The support vector machine
# The SVM keeps the weights small, and the hinge losses too. $C$ sets the balance.
# $$\min_{w, b}\ \frac12 (\lVert w \rVert^2 + b^2) + C \sum_{i} [\, 1 - y_i (w \cdot x_i + b) \,]_+$$

# %% [markdown] id="07-06"
# We could get large margins just by scaling up the weights, so we add a penalty for their size, which is called **regularisation**.
# That gives the **support vector machine** (SVM).
# For examples $i = 1, \dots, n$:
#
# $$\min_{w,\, b}\ \tfrac12 \big(\lVert w \rVert^2 + b^2\big) + C \sum_{i=1}^{n} \big[\, 1 - y_i (w \cdot x_i + b) \,\big]_+ .$$
#
# A large $C$ insists on fitting the training data, and a small $C$ prefers small weights.
# Many books leave $b^2$ out; we include it, as scikit-learn's `LinearSVC` does, so that we can compare answers exactly.
#
# Squares and hinges are convex, and so is their sum, so we can hand this to cvxpy, as in the primer.
# `cp.pos` is $[\,\cdot\,]_+$.
# We ask for the solver Clarabel, an accurate one that comes with cvxpy.


# %% id="07-07"
def fit_svm(X, y, C):
    w = cp.Variable(X.shape[1])
    b = cp.Variable()
    losses = cp.pos(1 - cp.multiply(y, X @ w + b))
    penalty = (cp.sum_squares(w) + b**2) / 2
    cp.Problem(cp.Minimize(penalty + C * cp.sum(losses))).solve(solver=cp.CLARABEL)
    return w.value, b.value


# %% [markdown] id="07-08" tags=["slide-notes"]
# Our running example tells a handwritten 4 ($y = -1$) from a 9 ($y = +1$).
# Each image has $28 \times 28 = 784$ pixels, from 0 for paper to 1 for ink.
# We train on 100 images and test on 900 others.

# %% id="07-09"
images, labels = robust.digit_pair(4, 9)
X = images[:100]
y = labels[:100]
X_test = images[100:]
y_test = labels[100:]

w, b = fit_svm(X, y, C=0.1)
print(f"objective: {(w @ w + b**2) / 2 + 0.1 * hinge_loss(w, b, X, y).sum():.4f}")
print(f"test error: {np.mean(np.sign(X_test @ w + b) != y_test):.1%}")
largest_40 = np.sort(w**2)[-40:]
print(f"the 40 largest of the 784 weights hold {largest_40.sum() / (w @ w):.0%} of ‖w‖²")

# %% id="07-10" tags=["slide"]
plots.weight_maps(
    {
        "the mean 4": -X[y == -1].mean(axis=0),
        "the mean 9": X[y == 1].mean(axis=0),
        "the SVM's weights": w,
    },
    title="The SVM's largest weights ask whether the top of the digit is closed",
    legend="ink votes for 4 (−) or 9 (+)",
)

# %% [markdown] id="07-11"
# The weights make sense: ink at the top centre closes the loop of a 9.
# But that is a small patch.
# The SVM was asked only to separate the training images with small weights, and not to keep other evidence in reserve.

# %% [markdown] tags=["slide"]
# ## Two players
# - **The learner** chooses $w$ and $b$.
# - **The adversary** sees them, and deletes up to $K$ features from each example.
#
# **FDROP**, the paper's classifier, is an SVM trained to expect this.

# %% [markdown] id="07-the-two-players"
# ## The two players
#
# The paper turns that worry into a game.
#
# - **The learner** moves first: it chooses $w$ and $b$, and wants a small loss.
# - **The adversary** moves second: it sees those weights, and each example with its label.
#   From each example *separately* it deletes at most $K$ features, to make the loss as large as it can.
#   It can't delete the intercept, which is not a feature.
#
# The number $K$ is the adversary's **budget**, and such rules for an adversary are a **threat model**.
# Real failures are seldom this malicious.
# But a model that survives the worst $K$ deletions survives any $K$ deletions, so we needn't know *which* features will fail.

# %% [markdown] id="07-smallest-game" tags=["slide-notes"]
# Here is the game with two features and $K = 1$.
# Either feature would separate the classes, but feature 1 does it by a wider gap.
# Deleting a feature slides a point onto an axis: without feature 1, the point $(3, 1)$ lands at $(0, 1)$.
# The right-hand model is FDROP, the paper's classifier, which is trained to expect the deletion.

# %% id="07-12" tags=["slide"]
rng = np.random.default_rng(0)
y_toy = np.resize([1, -1], 30)
centres = np.where(y_toy[:, None] > 0, [3.0, 1.0], [-1.2, -1.0])
X_toy = centres + 0.3 * rng.standard_normal((30, 2))

toy = robust.FDROP(K=1, C=1).fit(X_toy, y_toy)
plots.game(
    X_toy,
    y_toy,
    {"SVM": fit_svm(X_toy, y_toy, C=1), "FDROP": (toy.coef_[0], toy.intercept_[0])},
    title="One deletion pushes a whole class across the SVM's boundary, but not FDROP's",
)

# %% [markdown] id="07-13"
# The solid line is the **decision boundary**, where the score is 0, and the dotted lines mark a margin of 1.
# The SVM relies on feature 1, so the adversary deletes it.
# The SVM's intercept is negative, and for the class $y = +1$ (orange), feature 2 alone is too weak to outweigh it.
# FDROP tilts the boundary until each feature can carry the decision alone.

# %% [markdown] tags=["slide"]
# ## The damage
# Feature $j$ contributes $t_j = y\, w_j x_j$ to the margin, and $\alpha_j = 1$ deletes it. The damage is the most that can go:
# $$s = \max_{\alpha}\ \sum_j \alpha_j t_j, \qquad \alpha_j \in \{0, 1\}, \qquad \sum_j \alpha_j \le K$$
# What is $s$ for $t = (0.5, -2, 3, 1)$ and $K = 2$?

# %% [markdown] id="07-best-move"
# ## The adversary's best move
#
# Fix one example.
# Its margin is a sum, with one term for each feature:
#
# $$y\,(w \cdot x + b) = y\,b + \sum_{j=1}^{d} t_j, \qquad t_j = y\, w_j\, x_j .$$
#
# Call $t_j$ the **contribution** of feature $j$.
# It is positive if the feature argues for the true label.
# Deleting the feature sets $x_j = 0$, which removes exactly $t_j$ from the margin and affects no other term.
#
# Describe a deletion by a vector $\alpha$, with $\alpha_j = 1$ if feature $j$ goes and 0 if it stays.
# A lower margin gives an equal or higher hinge loss, so the adversary removes as much margin as it can.
# The most that it can remove is the **damage**:
#
# $$s = \max_{\alpha \in \{0, 1\}^d,\ \ \sum_j \alpha_j \le K}\ \ \sum_{j} \alpha_j t_j .$$
#
# By hand, with $t = (0.5, -2, 3, 1)$.
# For $K = 2$, delete the 3 and the 1, and $s = 4$.
# For $K = 4$, delete the 0.5 as well, but leave the $-2$, which is already doing the adversary's work.
# So $s = 4.5$.
#
# We start with a method that is obviously right: try everything.

# %% [markdown] id="07-13-task" tags=["slide-notes"]
# **Exercise.**
# Write `damage_by_brute_force`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# "At most $K$" includes none at all.
# What should happen if $K$ is more than there are entries?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `itertools.combinations` yields every choice of a given size, and nothing if the size is too large.
#
# </details>


# %% id="07-14" tags=["slide"]
@exercise
def damage_by_brute_force(t, K):
    """Return the largest sum of at most K entries of t. K may be 0, or more than len(t)."""
    # BEGIN SOLUTION
    sums = []
    for size in range(K + 1):
        for chosen in itertools.combinations(t, size):
            sums.append(sum(chosen))
    return max(sums)
    # END SOLUTION


check(damage_by_brute_force)

# %% id="07-15"
ways = sum(math.comb(784, size) for size in range(11))
print(f"ways to delete at most 10 of 784 pixels: {ways:.1e}")

# %% [markdown] tags=["slide"]
# ## A sort replaces a search
# Delete the $K$ largest contributions, or all the positive ones if there are fewer.

# %% [markdown] id="07-16"
# Brute force is hopeless for an image.
# But you didn't try every subset when you worked the example by hand.
# You took the largest contributions first, and that is always right:
#
# 1. **A best deletion can spare every feature whose $t_j \le 0$.**
#    Putting such a feature back doesn't lower the damage, and it stays within the budget.
# 2. **It deletes positive contributions until they or the budget run out**, because each one adds to the damage.
# 3. **It never deletes a smaller contribution while keeping a larger**, because swapping the two would add to the damage at the same cost.
#
# So the adversary deletes the $K$ largest contributions, or all the positive ones if there are fewer.
# One sort finds them.

# %% [markdown] id="07-16-task" tags=["slide-notes"]
# **Exercise.**
# Write `worst_deletion`, which returns $\alpha$.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Find the *places* of the largest entries, and then ask which of them are worth deleting.
# Try your code with $K = 0$, and with two entries that tie.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argsort` gives the places from smallest to largest.
# Beware that a slice from `-0` takes everything.
#
# </details>


# %% id="07-17" tags=["slide"]
@exercise
def worst_deletion(t, K):
    """Return α: an array like t, with 1 for each feature that is deleted and 0 for the others.

    Only positive contributions are deleted. Among equal ones, any choice will do.
    """
    # BEGIN SOLUTION
    alpha = np.zeros(len(t))
    largest = np.argsort(-t)[:K]
    alpha[largest] = t[largest] > 0
    return alpha
    # END SOLUTION


check(worst_deletion)

# %% [markdown] id="07-18"
# Two methods for one quantity make a good test.
# Do they agree on random problems?

# %% id="07-19"
trials = [(rng.standard_normal(8), rng.integers(0, 9)) for _ in range(500)]
agree = [np.isclose(worst_deletion(t, K) @ t, damage_by_brute_force(t, K)) for t, K in trials]
print(f"sorting equals brute force in {sum(agree)} of {len(agree)} trials")

# %% [markdown] id="07-20" tags=["slide-notes"]
# ## Attack a digit
#
# Now turn the adversary on our SVM.
# The model stays fixed, and only the test image changes.
#
# **How to read it.**
# On the left is one test image, with its $K$ worst pixels in red.
# On the right is that image's margin for every budget, with a dot at your $K$.
# Where the curve is below 0, the SVM is wrong.
#
# **Predict first.**
# A digit has about 145 pixels with ink.
# How many must go before the SVM changes its mind?
# Would *you* still read it?
# Try several images: images 0, 2, 4 and so on show a 4, and the others a 9.

# %% id="07-21" tags=["slide"]
widgets.delete_pixels(w, b, X_test, y_test)

# %% [markdown] id="07-22"
# <details><summary>What to notice</summary>
#
# The first image holds out until about $K = 19$, but ten pixels break most images, and the digit is still easy to read.
# The curve is steepest at the start, because the largest contributions go first.
# The adversary picks different pixels for each image, and only ever pixels with ink: blank paper contributes 0, however large its weight.
#
# </details>


# %% id="07-23" tags=["slide"]
def attack(w, X, y, K):
    """Each row of X after its own worst deletion."""
    alphas = np.array([worst_deletion(t, K) for t in y[:, None] * w * X])
    return X * (1 - alphas)


rows = {}
for K in [0, 5, 10, 20]:
    damaged = attack(w, X_test, y_test, K)
    error = np.mean(np.sign(damaged @ w + b) != y_test)
    rows[f"K = {K}\nerror {error:.0%}"] = damaged[:8]
plots.deleted_digits(
    X_test[:8], rows, title="A few red pixels, and the SVM's test error passes 50%"
)

# %% [markdown] id="07-24"
# Ten of the 784 pixels are enough to make this classifier worse than a coin.
# An error above 50% is possible because the adversary knows the label.
# It removes only the evidence *for* the truth, and leaves all the evidence against.

# %% [markdown] tags=["slide"]
# ## How many pixels does it take?
# Given an example's contributions and its margin, find the smallest budget that brings the margin to 0 or below.

# %% [markdown] id="07-how-many-pixels"
# ## How many pixels does it take?
#
# Turn the question round.
# Instead of fixing the budget and asking for the damage, ask for the smallest budget that *breaks* an example, by bringing its margin to 0 or below.

# %% [markdown] id="07-24-task" tags=["slide-notes"]
# **Exercise.**
# Write `breaking_point`.
# Some examples are broken already.
# And some can't be broken at all: how is that possible?
# For those, return `np.inf`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each further unit of budget takes the next largest contribution, as long as that is positive.
# The margin also holds the intercept, which no one can delete.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.sort` and `np.cumsum` give the damage for every budget at once.
# Or loop over the budgets, with your `worst_deletion`.
#
# </details>


# %% id="07-breaking-point" tags=["slide"]
@exercise
def breaking_point(t, margin):
    """Return the least K that brings `margin` to 0 or below; np.inf if none does.

    `t` holds the example's contributions, and `margin` includes the intercept's part.
    """
    # BEGIN SOLUTION
    for K in range(len(t) + 1):
        damage = worst_deletion(t, K) @ t
        if margin - damage <= 0:
            return K
    return np.inf  # the intercept alone holds the margin up
    # END SOLUTION


check(breaking_point)

# %% id="07-survival" tags=["slide"]
contributions = y_test[:, None] * w * X_test
test_margins = y_test * (X_test @ w + b)
needed = np.array([breaking_point(t, m) for t, m in zip(contributions, test_margins, strict=True)])

budgets = np.arange(31)
plots.lines(
    budgets,
    {"SVM": [np.mean(needed > K) for K in budgets]},
    title=f"Half of the test images are lost by a budget of {np.median(needed):.0f} pixels",
    xlabel="budget K",
    ylabel="test images that are still right",
    percent=True,
)

# %% [markdown] id="07-worst-case"
# That answers the chapter's opening question: deleting 8 of the 784 pixels makes this classifier no better than a coin.

# %% [markdown] tags=["slide"]
# ## The worst-case hinge loss
# $$h_i = [\, 1 - y_i (w \cdot x_i + b) + s_i \,]_+$$
# Example $i$ must suffer its damage $s_i$, and still have a margin of 1.
#
# FDROP is the SVM with this loss in place of the hinge.

# %% [markdown] id="07-worst-case-hinge"
# ## The worst-case hinge loss
#
# Now look from the learner's side.
# The attack lowers the margin of example $i$ by its damage $s_i$, so the loss that the learner will really suffer is the **worst-case hinge loss**:
#
# $$h_i = \big[\, 1 - y_i (w \cdot x_i + b) + s_i \,\big]_+ .$$
#
# Compare it with the plain hinge.
# An example used to need a margin of 1.
# Now it needs $1 + s_i$: enough to lose its $K$ best features and still have 1 left.
# The damage goes *inside* the bracket, so a large margin can absorb it.
#
# By hand, with $w = (2, 1)$, $b = 0$, $K = 1$ and $y = +1$.
# For $x = (1, 1)$, the contributions are 2 and 1, so $h = [1 - 3 + 2]_+ = 0$.
# For $x = (0.25, 0)$ the only contribution is 0.5, so $h = [1 - 0.5 + 0.5]_+ = 1$.

# %% [markdown] id="07-worst-case-task" tags=["slide-notes"]
# **Exercise.**
# Write `worst_case_hinge`, using your `worst_deletion`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each example has its own contributions, with its own label in them, and so its own damage.
# Take the maximum with 0 last.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Indexing `y` with `[:, None]` makes it a column, which multiplies each row by its label.
# A dot product of $\alpha$ with $t$ adds up what was deleted.
#
# </details>


# %% id="07-25" tags=["slide"]
@exercise
def worst_case_hinge(w, b, X, y, K):
    """Return an array with the worst-case hinge loss of each row of X."""
    # BEGIN SOLUTION
    contributions = y[:, None] * w * X
    damage = np.array([worst_deletion(t, K) @ t for t in contributions])
    return np.maximum(0, 1 - y * (X @ w + b) + damage)
    # END SOLUTION


check(worst_case_hinge)

# %% id="07-26" tags=["slide"]
fdrop = robust.FDROP(K=10, C=0.1).fit(X, y)
w_fdrop = fdrop.coef_[0]
b_fdrop = fdrop.intercept_[0]
budgets = np.arange(0, 21, 2)
svm_losses = [worst_case_hinge(w, b, X, y, K).mean() for K in budgets]
fdrop_losses = [worst_case_hinge(w_fdrop, b_fdrop, X, y, K).mean() for K in budgets]
plots.lines(
    budgets,
    {"SVM": svm_losses, "FDROP, trained for K = 10": fdrop_losses},
    title="The SVM's training loss is near 0 only while nothing is deleted",
    xlabel="budget K",
    ylabel="mean worst-case hinge loss",
    colour_as=["SVM", "FDROP"],
)

# %% [markdown] id="07-safest"
# At $K = 0$ the SVM looks perfect.
# The weakness was there in the training data all along, but the plain hinge loss doesn't measure it.
# FDROP is trained on the worst-case hinge loss instead, which is why its curve rises so much more slowly.

# %% [markdown] tags=["slide"]
# ## What would you do about it?
# One example, $x = (2, 1, 1)$, and $K = 1$. You have one unit of weight to share out.
#
# After the deletion, weights of $(1, 0, 0)$ leave a margin of 0, and equal weights leave 0.67. Can you get 0.8?

# %% [markdown] id="07-defence"
# ## What would you do about it?
#
# Take the learner's seat, in the smallest game.
# There is one example $x$, with $y = +1$, and no intercept.
# You have one unit of weight to share out, $\sum_j \lvert w_j \rvert = 1$, and you want the largest margin *after* the worst deletion.
#
# By hand, for $x = (2, 1, 1)$ and $K = 1$.
# Put all the weight on the first feature, and its deletion leaves a margin of 0.
# Equal weights contribute $(2/3, 1/3, 1/3)$, and leave $2/3$.
# But 0.8 is possible.

# %% [markdown] id="07-safest-task"
# **Exercise (needs an idea).**
# Write `safest_weights`.
# To test your idea: for $x = (4, 2, 1)$ and $K = 1$, the best margin is $4/3$.
#
# <details><summary>Hint 1: a nudge</summary>
#
# If one contribution stands above all the others, who gets the benefit of its extra height?
# Once you know how the contributions should compare, ask whether a weak feature is worth the weight that it needs.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argsort` of `np.abs` ranks the features.
# There are few candidates, so you can score each with your `worst_deletion`, and keep the best.
#
# </details>


# %% id="07-safest-weights"
@exercise
def safest_weights(x, K):
    """Return weights whose sizes add up to 1, and that leave the most margin after K deletions.

    A feature may be negative or 0, but more than K of them are not 0.
    """
    # BEGIN SOLUTION
    # Extra height goes to the adversary, so the features in use should contribute equally.
    # A large feature does that with less weight. It remains to try each number of them.
    largest_first = np.argsort(-np.abs(x))
    candidates = []
    for size in range(K + 1, np.count_nonzero(x) + 1):
        used = largest_first[:size]
        w = np.zeros(len(x))
        w[used] = 1 / x[used]
        candidates.append(w / np.abs(w).sum())
    return max(candidates, key=lambda w: w @ x - worst_deletion(w * x, K) @ (w * x))
    # END SOLUTION


check(safest_weights)

# %% [markdown] tags=["slide-heading"]
# ## The safest contributions are equal
# For $x = (2, 1, 1)$, weights of 0.2, 0.4 and 0.4 leave 0.8. Here is a larger example, as $K$ grows:

# %% id="07-safest-tried" tags=["slide"]
x = np.array([6.0, 5.0, 4.0, 3.0, 1.0])
print("features:              ", x)
for K in range(5):
    t = safest_weights(x, K) * x
    print(f"contributions for K = {K}:", t.round(2))

# %% [markdown] id="07-27"
# At $K = 0$, the largest feature gets all the weight.
# Under attack the features in use contribute equally, and a larger budget brings in weaker ones.
# You will see such plateaus again, in FDROP's weights.
#
# When many examples share the weights, no rule of thumb will do.
# But we can leave the work to the optimiser: put $h_i$ in the objective, in place of the plain hinge.
#
# $$\min_{w,\, b}\ \tfrac12 \big(\lVert w \rVert^2 + b^2\big) + C \sum_{i=1}^{n} h_i(w, b) .$$
#
# This is **FDROP**.
# It is a **minimax** problem: a minimum over the weights, with a maximum over deletions hidden in each $s_i$.
# Planning for the worst case like this is **robust optimisation**, and the next chapter solves the problem.

# %% [markdown] tags=["slide"]
# ## What you learned
# - A linear model's margin is a sum of contributions, and a deletion removes terms from the sum.
# - The worst deletion takes the $K$ largest positive contributions, so a sort replaces a search.
# - The worst-case hinge loss asks for a margin large enough to survive that deletion, and FDROP minimises it.

# %% [markdown] id="07-closing"
# ## What you learned
#
# - A linear model's margin is a sum of contributions, and a deletion removes terms from the sum.
# - The worst deletion takes the $K$ largest positive contributions, so a sort replaces a search.
# - The worst-case hinge loss asks for a margin large enough to survive that deletion, and FDROP minimises it.
#
# **What this doesn't show.**
# We used one training set and one value of $C$.
# A smaller $C$ also spreads an SVM's weights, and chapter 9 gives it that chance.
# Our adversary can only erase; one that could *add* ink, or add innocent words to spam, would be playing a different game.
#
# ## Check your understanding
#
# **Does the adversary delete the features with the largest weights?**
#
# <details><summary>Answer</summary>
#
# Not necessarily.
# It ranks by $y\, w_j x_j$.
# A large weight is worth nothing to it if the feature is 0 in this example, or argues for the wrong label.
#
# </details>
#
# **Can you beat the adversary by multiplying $w$ and $b$ by 100?**
#
# <details><summary>Answer</summary>
#
# No.
# The margin and the damage grow by the same factor, so every prediction stays the same, before and after the attack.
# What helps is spreading the margin over more features.
#
# </details>
#
# **You standardise the pixels to mean 0 before training. What does deleting one mean now?**
#
# <details><summary>Answer</summary>
#
# Replacing it by its average, not by blank paper.
# "Deleted" always means 0, so the way you encode the features is part of your threat model.
#
# </details>
#
# **Further reading.**
# Globerson and Roweis, [Nightmare at Test Time](https://doi.org/10.1145/1143844.1143889), 2006.
# Cortes and Vapnik, *Support-Vector Networks*, Machine Learning, 1995.
# Biggio and Roli, [Wild Patterns](https://arxiv.org/abs/1712.03141), 2018, is a history of attacks on classifiers.
#
# Next: [8. Deriving FDROP](08_fdrop_derivation.ipynb).
