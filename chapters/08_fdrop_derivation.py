# %% [markdown] tags=["slide"]
# # 8. Deriving FDROP
# How do you minimise a loss that has an opponent inside it?
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="08-00"
# # 8. Deriving FDROP
#
# **How do you minimise a loss that has an opponent inside it?**
# Every change to the weights changes what the adversary deletes, and it has about $10^{22}$ deletions to choose from for each image.
# The paper's central idea removes the opponent from the problem altogether, and leaves something that a standard solver can handle.

# %% [markdown] tags=["slide"]
# ## You will
# 1. rewrite the adversary's maximum as a minimum, checking each step with numbers;
# 2. write FDROP as a quadratic program, and watch its weights spread;
# 3. see why that program is slow and, if you like, write the step that makes it fast.

# %% [markdown] id="08-goals"
# You will:
#
# 1. rewrite the adversary's maximum as a minimum, checking each step with numbers;
# 2. write FDROP as a quadratic program, and watch its weights spread;
# 3. see why that program is slow and, if you like, write the step that makes it fast.
#
# *About 85 minutes for the core path, and 55 more for the optional sections. Builds on chapter 7 and [the primer](A_convexity.ipynb). No knowledge of duality is assumed, and no network is needed.*
#
# **Symbols.**
# They are chapter 7's, and the [notation and glossary](notation-and-glossary.md) has them all.
# Don't confuse $\alpha$, the deletion, with the last section's $a$.

# %% id="08-01"
import time

import cvxpy as cp
import numpy as np

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()
rng = np.random.default_rng(0)

# %% [markdown] tags=["slide"]
# ## An opponent inside the loss
# $$\min_{w, b}\ \frac12 (\lVert w \rVert^2 + b^2) + C \sum_i [\, 1 - y_i (w \cdot x_i + b) + s_i \,]_+$$
# The damage $s_i$ is the most that $K$ deletions can take from example $i$'s margin.
#
# **Relax, dualise, merge.**

# %% [markdown] id="08-02"
# ## Where we are
#
# Example $i$ has features $x_i$ and a label $y_i = \pm 1$.
# Feature $j$ contributes $t_{ij} = y_i w_j x_{ij}$ to its margin.
# The adversary deletes at most $K$ features, marked by $\alpha_{ij} = 1$, and the most that it can take from the margin is the **damage** $s_i$.
# FDROP is the SVM with each example's margin lowered by its damage:
#
# $$\min_{w,\, b}\ \tfrac12 \big(\lVert w \rVert^2 + b^2\big) + C \sum_i \big[\, 1 - y_i (w \cdot x_i + b) + s_i \,\big]_+ , \qquad s_i = \max_{\alpha_i \in \{0,1\}^d,\ \sum_j \alpha_{ij} \le K}\ \sum_j \alpha_{ij}\, t_{ij} .$$
#
# The problem is already convex.
# Each deletion gives a function that is linear in $w$, and a maximum of linear functions is convex.
# What we lack is a *short* way to write it.
# A solver would treat the maximum $s_i$ as an unknown, with a constraint $s_i \ge \sum_j \alpha_{ij} t_{ij}$ for every possible deletion.
# The plan has three steps.
#
# 1. **Relax** the adversary's yes-or-no choices to fractions, which gives a linear program.
# 2. **Dualise** that program, which turns its maximum into a minimum.
# 3. **Merge** that minimum with the learner's.
#
# For steps 1 and 2 we fix the weights and one example, and drop the index $i$.
# Our running case has eight contributions and $K = 3$.
# Chapter 7 showed that sorting gives the damage, so we have a known answer to test each step against.


# %% id="08-03"
def damage(t, K):
    largest_first = np.sort(np.maximum(t, 0))[::-1]
    return largest_first[:K].sum()


t = np.array([0.5, -1.0, 3.0, 1.0, 0.2, 2.2, -0.4, 1.6])
print(f"damage with K = 3: {damage(t, 3):.1f}")

# %% [markdown] tags=["slide"]
# ## Step 1: allow fractions
# Feature $j$ contributes $t_j$ to the margin, and we delete a share $\alpha_j$ of it.
# $$\max_{\alpha}\ \sum_j \alpha_j t_j, \qquad 0 \le \alpha_j \le 1, \qquad \sum_j \alpha_j \le K$$
# The adversary gains nothing: some best solution is all 0s and 1s.

# %% [markdown] id="08-04"
# ## Step 1: let the adversary delete fractions
#
# Allow each $\alpha_j$ to be anywhere from 0 to 1:
#
# $$\max_{\alpha}\ \sum_j \alpha_j t_j \qquad\text{subject to}\qquad 0 \le \alpha_j \le 1, \qquad \sum_j \alpha_j \le K .$$
#
# A linear objective with linear constraints is a **linear program** (LP).
# We have given the adversary more options, so the damage might rise.
# Does it?

# %% [markdown] id="08-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `relaxed_lp` with cvxpy, and find out.
# A problem with constraints is written `cp.Problem(cp.Maximize(expression), [constraint, ...])`, where a constraint is a comparison such as `alpha <= 1`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# The LP has one vector of unknowns and three constraints.
# The task is to return the best $\alpha$, and not the damage.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `cp.Variable` makes the unknowns, `cp.sum` adds them up, and `value` holds them once the problem is solved.
#
# </details>


# %% id="08-05" tags=["slide"]
@exercise
def relaxed_lp(t, K):
    """Return an α that solves the linear program, as an array."""
    # BEGIN SOLUTION
    alpha = cp.Variable(len(t))
    constraints = [alpha >= 0, alpha <= 1, cp.sum(alpha) <= K]
    cp.Problem(cp.Maximize(t @ alpha), constraints).solve()
    return alpha.value
    # END SOLUTION


check(relaxed_lp)

# %% id="08-06"
alpha = relaxed_lp(t, 3)
print("t:", t)
print("α:", np.abs(alpha).round(3), f"  damage {alpha @ t:.3f}")

# %% [markdown] id="08-07"
# The adversary was offered fractions and didn't use them.
# To see why, take any **feasible** $\alpha$, one that meets the constraints, and suppose that it has fractions.
#
# - **If two entries are fractional,** lower the $\alpha_j$ that has the smaller $t_j$ and raise the other equally, until one of them reaches 0 or 1.
#   The budget used is unchanged, and the damage doesn't fall.
#   Repeat until at most one fraction is left.
# - **If one is left,** the budget used is not a whole number.
#   Since $K$ is whole, there is room to round that entry up.
#   Do so if its $t_j$ is positive, and otherwise round it down.
#   Again the damage doesn't fall.
#
# So some best solution has only 0s and 1s, and the LP's value is exactly $s$.
# We say that this **LP relaxation** is **tight**.
# The argument needed a whole-number budget and a *linear* objective.

# %% [markdown] tags=["slide"]
# ## Step 2: a water line gives an upper bound
# Flood the contributions $t_j$ up to a water line $z$, and let $v_j$ be what sticks out.
#
# If $t_j \le z + v_j$, with $z$ and $v$ not negative, then
# $$\sum_j \alpha_j t_j \le z \sum_j \alpha_j + \sum_j \alpha_j v_j \le K z + \sum_j v_j$$

# %% [markdown] id="08-water-line"
# ## Step 2: turn the maximum into a minimum
#
# Suppose that you want to convince someone that the damage can't exceed some figure, without sorting.
# Draw the contributions as bars, and flood the picture up to a **water line** $z \ge 0$.
# Let $v_j \ge 0$ be at least as large as the part of bar $j$ that sticks out, so that
#
# $$t_j \le z + v_j \quad\text{for every } j .$$
#
# Then for *any* feasible $\alpha$,
#
# $$\sum_j \alpha_j t_j \ \le\ \sum_j \alpha_j (z + v_j) \ =\ z \sum_j \alpha_j + \sum_j \alpha_j v_j \ \le\ K z + \sum_j v_j .$$
#
# The first inequality holds because no $\alpha_j$ is negative.
# The second uses $\sum_j \alpha_j \le K$ with $z \ge 0$, and $\alpha_j \le 1$ with $v_j \ge 0$.
# In words: each of $K$ deletions gets at most $z$ from under the water, and together they get at most everything above it.
#
# So every water line gives an **upper bound**, a ceiling over the damage.
# For a given $z$, the smallest feasible $v_j$ is $[t_j - z]_+$, and the bound is
#
# $$\text{cost}(z) = K z + \sum_j [\, t_j - z \,]_+ .$$
#
# By hand, for our $t$ and $K = 3$.
# At $z = 2$, two bars stick out, by 1 and 0.2, so the cost is $6 + 1.2 = 7.2$.
# That is indeed above the damage of 6.8.

# %% [markdown] id="08-07-task" tags=["slide-notes"]
# **Exercise.**
# Write `water_cost`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# A bar that is under water sticks out by nothing, and not by a negative amount.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.maximum` makes all the $v_j$ at once.
#
# </details>


# %% id="08-08" tags=["slide"]
@exercise
def water_cost(t, K, z):
    """Return the upper bound on the damage that the water line z gives."""
    # BEGIN SOLUTION
    return K * z + np.maximum(t - z, 0).sum()
    # END SOLUTION


check(water_cost)

# %% id="08-09"
for z in [0, 0.5, 1, 1.3, 1.6, 2, 3]:
    print(f"z = {z:<4} cost {water_cost(t, 3, z):.1f}")

# %% [markdown] id="08-10" tags=["slide-notes"]
# **How to read it.**
# On the left, the bars are the contributions, sorted, and the red parts above the water are the $v_j$.
# On the right, the curve is the cost for every water line, the dot is yours, and the dashed line is the true damage.
#
# **Predict first.**
# How many bars stick out of the water when the cost is lowest?
# Where is the best line for $K = 7$?

# %% id="08-11" tags=["slide"]
widgets.water_line(t)

# %% [markdown] id="08-12"
# <details><summary>What to notice</summary>
#
# The cost is lowest when the water is anywhere from the $K$-th largest bar down to the next, and there it touches the dashed line.
# For $K = 7$ there are only six positive bars, so the water drains to $z = 0$.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The damage is the lowest upper bound
# $$s = \min_{z, v}\ K z + \sum_j v_j$$
# $$z + v_j \ge t_j, \qquad v_j \ge 0, \qquad z \ge 0$$
# A maximum has become a minimum: the **dual** of the adversary's linear program.

# %% [markdown] id="08-dual"
# Where is the cost lowest?
# Raise the water by a small amount $\varepsilon$.
# The term $Kz$ grows by $K\varepsilon$, and every bar that sticks out saves $\varepsilon$.
# So raising pays while more than $K$ bars stick out, and stops paying after that.
# Put the line at the height of the $K$-th largest bar, and the cost is
#
# $$K z + \sum_{K \text{ largest}} (t_j - z) = \sum_{K \text{ largest}} t_j = s .$$
#
# If fewer than $K$ bars are positive, $z = 0$ gives their sum, which is again $s$.
# So **the damage is the lowest upper bound**:
#
# $$s = \min_{z,\, v}\ K z + \sum_j v_j \qquad\text{subject to}\qquad z + v_j \ge t_j, \qquad v_j \ge 0, \qquad z \ge 0 .$$
#
# This is the **dual** of the adversary's LP, which is called the **primal**.
# That every feasible $(z, v)$ gives an upper bound is **weak duality**, and that the lowest bound equals the damage is **strong duality**.
#
# $z$ and the $v_j$ are the **dual variables**, or **Lagrange multipliers**, of the primal's constraints $\sum_j \alpha_j \le K$ and $\alpha_j \le 1$.
# Each says how fast the damage would grow if its constraint were loosened.
# One more deletion would add roughly $z$.
# Any water line between the $K$-th bar and the next is best: here, from $z = 1$ to 1.6, since a fourth deletion would gain 1, and giving up the third would lose 1.6.

# %% [markdown] id="08-12-task" tags=["slide-notes"]
# **Exercise.**
# Write `dual_lp` with cvxpy, just as displayed.
#
# <details><summary>Hint 1: a nudge</summary>
#
# There are two variables, of different shapes.
# Two of the three constraints can be part of their declarations.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `cp.Variable` with no shape is a single number, and it takes `nonneg`.
# A number plus a vector broadcasts, as in NumPy.
#
# </details>


# %% id="08-13" tags=["slide"]
@exercise
def dual_lp(t, K):
    """Return an optimal (z, v): a number and an array."""
    # BEGIN SOLUTION
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(K * z + cp.sum(v)), [z + v >= t]).solve()
    return z.value, v.value
    # END SOLUTION


check(dual_lp)

# %% id="08-14"
agree = 0
for _ in range(50):
    trial = rng.standard_normal(12)
    K = rng.integers(1, 12)
    z, v = dual_lp(trial, K)
    by_lp = relaxed_lp(trial, K) @ trial
    by_dual = K * z + v.sum()
    agree += np.allclose([by_lp, by_dual], damage(trial, K), atol=1e-4)
print(f"sorting, the LP and its dual agree in {agree} of 50 trials")

# %% [markdown] id="08-15"
# The paper has the adversary delete *exactly* $K$ features.
# Then $z$ may be negative too.
# The two versions agree on any example with $K$ features that are already 0, since the adversary can waste its budget on those.
# Digits and mails have hundreds of zeros.

# %% [markdown] tags=["slide"]
# ## Step 3: one minimum, which is FDROP
# $$\min\ \frac12 (\lVert w \rVert^2 + b^2) + C \sum_i [\, 1 - y_i (w \cdot x_i + b) + K z_i + \sum_j v_{ij} ]_+$$
# $$z_i + v_{ij} \ge y_i w_j x_{ij}, \qquad v_{ij} \ge 0, \qquad z_i \ge 0$$
# A quadratic program in $w$, $b$, $z$ and $v$.

# %% [markdown] id="08-merge"
# ## Step 3: a minimum inside a minimum
#
# Put the dual in place of each $s_i$, with a separate $z_i$ and $v_i$ for each example.
# The objective is now a minimum over $w$ of something that contains a minimum over $z$ and $v$.
#
# The objective never falls when an $s_i$ rises, because $C > 0$ and $[\,\cdot\,]_+$ is non-decreasing.
# So the learner *wants* each bound to be low, and we can hand it $z$ and $v$ as more variables.
# It can't cheat, since every feasible choice is an upper bound.
# And it loses nothing, since it can pick the bound that equals the damage.
# The two minima become one:
#
# $$\boxed{\begin{aligned} \min_{w,\, b,\, z,\, v}\quad & \tfrac12 \big(\lVert w \rVert^2 + b^2\big) + C \sum_i \Big[\, 1 - y_i (w \cdot x_i + b) + K z_i + \sum_j v_{ij} \Big]_+ \\ \text{subject to}\quad & z_i + v_{ij} \ge y_i w_j x_{ij}, \qquad v_{ij} \ge 0, \qquad z_i \ge 0 . \end{aligned}}$$
#
# This is **FDROP**, and the adversary has gone.
# We could not have done this with $\alpha$: given control of it, the learner would just delete nothing.
# Also, $\alpha_{ij} t_{ij}$ would then multiply two unknowns, $\alpha$ and $w$, which is not convex, whereas the new constraints are linear in $w$, $z$ and $v$ together.
#
# Each $[\,u\,]_+$ can be replaced by a new unknown, a **slack variable** $\xi$, with $\xi \ge u$ and $\xi \ge 0$, which cvxpy does for you.
# Minimising then pushes $\xi$ down to $[\,u\,]_+$.
# That leaves a convex quadratic objective with linear constraints: a **quadratic program** (QP), like the SVM itself.

# %% [markdown] id="08-15-task" tags=["slide-notes"]
# **Exercise.**
# Write `fdrop_qp`.
# For comparison, the SVM's losses were `cp.pos(1 - cp.multiply(y, X @ w + b))`, and its penalty was `(cp.sum_squares(w) + b**2) / 2`.
# `w` is a cvxpy variable, so `*` won't multiply it into a table: `A @ cp.diag(w)` multiplies column $j$ of `A` by $w_j$.
# Solve with `solver=cp.CLARABEL`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Write down every variable's shape first: each example has its own $z_i$ and its own row of $v$.
# All the constraints on $z_i + v_{ij}$ fit in one comparison of two $n \times d$ tables.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# You need three pieces from the primer: `cp.sum` along an axis, `[:, None]` to make a column, and `cp.diag` to multiply each column by its weight.
#
# </details>


# %% id="08-16" tags=["slide"]
@exercise
def fdrop_qp(X, y, K, C):
    """Return the optimal (w, b): an array and a number."""
    # BEGIN SOLUTION
    n, d = X.shape
    w = cp.Variable(d)
    b = cp.Variable()
    z = cp.Variable(n, nonneg=True)
    v = cp.Variable((n, d), nonneg=True)
    losses = cp.pos(1 - cp.multiply(y, X @ w + b) + K * z + cp.sum(v, axis=1))
    cost = (cp.sum_squares(w) + b**2) / 2 + C * cp.sum(losses)
    contributions = (y[:, None] * X) @ cp.diag(w)
    covers = z[:, None] + v >= contributions
    cp.Problem(cp.Minimize(cost), [covers]).solve(solver=cp.CLARABEL)
    return w.value, b.value
    # END SOLUTION


check(fdrop_qp)

# %% [markdown] tags=["slide"]
# ## A test with a known answer
# Twenty features are weak, and feature 0 is a copy of the label.
#
# **Where will each model put its weight?**

# %% [markdown] id="08-17"
# ## Does it solve the original problem?
#
# The QP never sorts and never deletes.
# So let's score its answer with the *original* objective, adversary and all, and try to beat it by nudging the weights at random.
# In a convex problem, a point that no small step improves is the best of all.
# Nudges are only a spot check; the three steps are the proof.
#
# The data has 20 weak features, and one, feature 0, that is a copy of the label.
# We also try $K = 0$.
# Then $Kz$ is 0, so the water can rise above every bar, $v$ is 0, and we should get the plain SVM.


# %% id="08-18"
def minimax_objective(w, b, X, y, K, C):
    damages = np.array([damage(t, K) for t in y[:, None] * w * X])
    return (w @ w + b**2) / 2 + C * np.maximum(0, 1 - y * (X @ w + b) + damages).sum()


X, y = robust.label_copy(100, rng=0)
w, b = fdrop_qp(X, y, K=1, C=1)
best = minimax_objective(w, b, X, y, K=1, C=1)
nudges = 0.01 * rng.standard_normal((300, len(w)))
better = [minimax_objective(w + nudge, b, X, y, K=1, C=1) < best for nudge in nudges]
print(f"objective {best:.2f}; nudges that beat it: {sum(better)} of {len(nudges)}")

w_svm, _ = fdrop_qp(X, y, K=0, C=1)
theirs = robust.svm(C=1).fit(X, y).coef_[0]
print("K = 0 equals scikit-learn's SVM:", np.allclose(w_svm, theirs, atol=1e-3))

# %% id="08-19" tags=["slide"]
plots.weight_bars(
    {"SVM (K = 0)": w_svm, "FDROP (K = 1)": w},
    title="The SVM bets everything on the copy of the label; FDROP keeps a reserve",
    xlabel="feature (0 is the copy of the label)",
    colour_as=["SVM", "FDROP"],
)

# %% [markdown] id="08-20"
# The SVM needs nothing but feature 0.
# FDROP still uses it, but it assumes that the largest contribution will be lost, and so it learns the weak features as well.
# The weight on the copy even doubles, to hold the margin when the adversary deletes a weak feature instead.

# %% [markdown] id="08-spread" tags=["slide-notes"]
# ## Watch the weights spread
#
# Now the digits, 100 images of 4s and 9s.
# Each position of the sliders is a new fit of `robust.FDROP`, which solves the same problem as your QP by a faster method.
#
# **How to read it.**
# The two maps show a weight for each pixel: orange ink votes for 9, purple for 4, and darker is larger.
# The curves on the right add up the squared weights, largest first.
# A curve that rises more slowly means that the weight is spread over more pixels.
#
# **Predict first.**
# What happens to the largest weights as $K$ grows?
# And what should FDROP do when $K$ is so large that every useful pixel can go?

# %% id="08-21" tags=["slide"]
images, labels = robust.digit_pair(4, 9)
widgets.refit(images[:100], labels[:100])

# %% [markdown] id="08-22"
# <details><summary>What to notice</summary>
#
# The peaks flatten into plateaus, because a contribution that stands above the others is the first to be deleted.
# By $K = 30$ the trend reverses, because the adversary can delete most of the useful ink: most weights are near 0, and the rest all vote for one digit.
# With $C = 0.1$, somewhere between $K = 50$ and 60, they collapse to exactly 0: whatever FDROP trusts, the adversary removes the evidence for the truth and leaves the evidence against.
# That useless answer really is optimal, and `robust.FDROP` warns you when all its weights are 0.
#
# </details>

# %% [markdown] id="08-counting" tags=["slide-notes"]
# ## Counting variables
#
# With $n$ examples of $d$ features, the SVM has $d$ weights, an intercept and $n$ slack variables.
# FDROP adds $n$ water lines and $nd$ variables $v_{ij}$.
# One saving is free: where $x_{ij} = 0$ the constraint reads $z_i + v_{ij} \ge 0$, which always holds, so only the non-zero features need a $v_{ij}$.

# %% [markdown] tags=["slide-heading"]
# ## The price, in variables
# The unknowns in each quadratic program. Only non-zero features need a $v_{ij}$.

# %% id="08-23" tags=["slide"]
print(f"{'':18}{'SVM':>8}{'FDROP':>13}{'non-zeros only':>17}")
tables = {"100 digits": images[:100], "1,000 digits": images, "6,046 mails": robust.spam().X}
for name, data in tables.items():
    n, d = data.shape
    svm = d + 1 + n  # the weights, the intercept and the slack variables
    full = svm + n + n * d  # and every z and v
    sparse = svm + n + (data != 0).sum()
    print(f"{name:18}{svm:8,}{full:13,}{sparse:17,}")

# %% [markdown] id="08-too-many"
# Even a hundred digits need over ten thousand variables, and a general solver works on all of them at once.
# The package's `robust.FDROP` gets the same answer a hundred times as fast or more, by working on one example at a time.
# The second optional section shows how.

# %% [markdown] tags=["slide"]
# ## Features with prices
# Deleting feature $j$ costs $p_j$, and the adversary has a budget to spend:
# $$\max_{\alpha}\ \sum_j \alpha_j t_j, \qquad 0 \le \alpha_j \le 1, \qquad \sum_j p_j \alpha_j \le \text{budget}$$
# **What is the dual now?**

# %% [markdown] id="08-prices"
# ## Optional (15 minutes): features with prices
#
# You understand a derivation when you can change it.
# A spammer can easily drop the word *cheap*, but hardly the name of the product.
# So let deleting feature $j$ have a price $p_j > 0$, and give the adversary a budget to spend, on fractions too:
#
# $$\max_{\alpha}\ \sum_j \alpha_j t_j \qquad\text{subject to}\qquad 0 \le \alpha_j \le 1, \qquad \sum_j p_j \alpha_j \le \text{budget} .$$
#
# By hand, for $t = (6, 4)$, prices $(3, 1)$ and a budget of 2.
# The second feature is the better buy: it does 4 of damage for each unit spent, and the first does 2.
# The adversary takes the second, and a third of the first, for a damage of $4 + 2 = 6$.

# %% [markdown] id="08-prices-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `priced_dual`.
# Repeat the argument of step 2, and find what $z \ge 0$ and $v \ge 0$ must satisfy for $\text{budget} \times z + \sum_j v_j$ to be an upper bound on the damage.
# Return the $z$ and $v$ of the lowest such bound.
#
# <details><summary>Hint 1: a nudge</summary>
#
# In step 2, $z$ came to be multiplied by $\sum_j \alpha_j$, which the budget limits.
# Which sum does the budget limit now?
# Work backwards from there to what must cover $t_j$.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# The cvxpy calls are those of your `dual_lp`.
#
# </details>


# %% id="08-priced-dual" tags=["slide"]
@exercise
def priced_dual(t, prices, budget):
    """Return an optimal (z, v): a number and an array."""
    # BEGIN SOLUTION
    # z is now the going rate for one unit of money. If t_j ≤ p_j z + v_j, then
    #     Σ α_j t_j  ≤  z Σ p_j α_j + Σ α_j v_j  ≤  budget z + Σ v_j.
    z = cp.Variable(nonneg=True)
    v = cp.Variable(len(t), nonneg=True)
    cp.Problem(cp.Minimize(budget * z + cp.sum(v)), [prices * z + v >= t]).solve()
    return z.value, v.value
    # END SOLUTION


check(priced_dual)

# %% id="08-priced-example"
z, v = priced_dual(np.array([6.0, 4.0]), prices=np.array([3.0, 1.0]), budget=2)
print(f"z = {z:.2f}, v = {np.abs(v).round(2)}, and the upper bound is {2 * z + v.sum():.2f}")

# %% [markdown] id="08-prices-remark"
# The bound equals the damage that we found by hand, and $z = 2$ is the damage that the adversary's last unit of money bought.
# Step 3 goes through as before.
# Step 1 doesn't: an adversary who can't delete a third of a feature gets only 4 here.
# So with prices, FDROP guards against a somewhat stronger adversary than the real one.

# %% [markdown] tags=["slide"]
# ## A second dual: bounds on the objective
# The smallest case is $\frac12 w^2 + [1 - 2w]_+$.
#
# - Any $w$ gives an **upper bound** on its minimum.
# - Put $a\,(1 - 2w)$ for the hinge, with $0 \le a \le 1$. The minimum is then $a - 2a^2$, at $w = 2a$: a **lower bound**.

# %% [markdown] id="08-24"
# ## Optional (40 minutes): the second dual, and why the package is fast
#
# The first dual got rid of the adversary.
# The second gets rid of the *weights*, and leaves a problem in which each example can be improved by itself.
# We worked this part out for the course, and don't know whether the paper has such a dual.
#
# ### The smallest case
#
# Take one example, $x = 2$ with $y = +1$, no intercept, no adversary, and $C = 1$.
# The objective is $\tfrac12 w^2 + [1 - 2w]_+$, and it is lowest at $w = \tfrac12$, where it is $\tfrac18$.
#
# Pick any number $a$ from 0 to $C$, and put $a\,(1 - 2w)$ in place of the hinge.
# That is never more than the hinge, whatever the sign of $1 - 2w$.
# So the lowest value of $\tfrac12 w^2 + a\,(1 - 2w)$ is a **lower bound**, a floor under the optimum.
# And it is easy to find, since there is no corner any more: the slope is zero at $w = 2a$, where the value is $a - 2a^2$.

# %% [markdown] id="08-bounds-meet" tags=["slide-notes"]
# Every $a$ gives a lower bound on the optimum, and the objective at any $w$ is an upper bound.
# The highest lower bound is $\tfrac18$, at $a = \tfrac14$, where $w = 2a = \tfrac12$: the optimum and its weight.
# **Raising the lower bound as far as it goes has solved the problem.**

# %% id="08-floor-and-ceiling" tags=["slide"]
a = np.linspace(0, 0.5, 101)
w_of_a = 2 * a
plots.lines(
    a,
    {
        "upper bound: the objective at w = 2a": w_of_a**2 / 2 + np.maximum(0, 1 - 2 * w_of_a),
        "lower bound: a − 2a²": a - 2 * a**2,
    },
    title="The highest lower bound touches the lowest upper bound",
    xlabel="a",
    ylabel="value",
)

# %% [markdown] tags=["slide"]
# ## An SVM of damaged examples
# $$w = \sum_i a_i y_i\, x_i \circ (1 - \alpha_i), \qquad 0 \le a_i \le C$$
# Each example gets a weight $a_i$, and loses the fractions $\alpha_i$ of its features (∘ multiplies entry by entry). **Dual ascent** raises the lower bound, one example at a time.

# %% [markdown] id="08-second-dual"
# ### The whole problem
#
# Now the same steps, with many examples and the adversary.
#
# 1. **Replace each hinge** by $a_i$ times what is inside it, with $0 \le a_i \le C$.
#    **Replace each worst deletion** by any feasible one, $\alpha_i$, fractions included.
#    Neither can raise the objective.
#    With $\tilde x_i = x_i \circ (1 - \alpha_i)$ for the damaged example, where $\circ$ multiplies entry by entry, we have the **Lagrangian**,
# $$\tfrac12 \big(\lVert w \rVert^2 + b^2\big) + \sum_i a_i \big(1 - y_i (w \cdot \tilde x_i + b)\big).$$
# 2. **Minimise over $w$ and $b$**, by setting the slopes to zero:
# $$w = \sum_i a_i y_i \tilde x_i, \qquad b = \sum_i a_i y_i .$$
# 3. **Substitute.**
#    The Lagrangian's sum over examples becomes $\sum_i a_i - \lVert w \rVert^2 - b^2$, which leaves
# $$\text{lower bound} = \sum_i a_i - \tfrac12 \big(\lVert w \rVert^2 + b^2\big).$$
#
# Here $w$ and $b$ are no longer free: they are shorthand for the two sums.
# The **dual problem** is to choose the $a_i$ and $\alpha_i$ that make this bound, the **dual objective**, highest.
# The highest bound equals the optimum, as in the picture.
# That is strong duality again, here by the *minimax theorem*, which we quote and don't prove.
#
# The formula for $w$ says what FDROP is: an SVM whose weights are a sum of *damaged* training examples.
# And no constraint links two examples.
# So we can visit one example, raise the lower bound by changing only its variables, and move on.
# This is **dual coordinate ascent**, or dual ascent for short.

# %% [markdown] id="08-second-dual-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `ascent_step`.
# Hold everything else fixed, and move one example's $a$ to the feasible value that makes the lower bound highest.
# $w$ and $b$ already include this example's part, and they must follow the change.
# To test your formula: from $a = w = b = 0$, with $x = (2)$, $y = 1$ and $C = 1$, the new $a$ is 0.2.
# (It is not the $\tfrac14$ of the smallest case, which had no intercept.)
#
# <details><summary>Hint 1: a nudge</summary>
#
# Add some amount to $a$.
# What does that add to $w$, and to $b$?
# Put the new $a$, $w$ and $b$ into the lower bound, and you have a concave parabola in that amount.
# If its peak is outside $0 \le a \le C$, where is the best feasible point?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.clip` keeps a number between two limits.
# The rest is dot products.
#
# </details>


# %% id="08-ascent-step" tags=["slide"]
@exercise
def ascent_step(a, w, b, x, y, C):
    """Return the new (a, w, b), for one example: its damaged features x, and its label y."""
    # BEGIN SOLUTION
    # Adding e to a adds e y x to w and e y to b. So the lower bound gains
    #     e (1 - margin) - e² (x·x + 1) / 2,   which peaks where its slope is 0.
    margin = y * (w @ x + b)
    peak = a + (1 - margin) / (x @ x + 1)
    new_a = np.clip(peak, 0, C)
    change = new_a - a
    return new_a, w + change * y * x, b + change * y
    # END SOLUTION


check(ascent_step)

# %% [markdown] id="08-ascent-step-remark"
# An example whose margin is under 1 gets more say in $w$, and one with margin to spare gets less.

# %% [markdown] id="08-own-solver" tags=["slide-notes"]
# The other half of a visit improves the example's deletion.
# We do that in the simplest way: move $\tilde x_i$ some of the way towards the worst deletion for the present $w$.
# Going all the way would add a vector, `shift`, to $w$, and going a `share` of the way, from 0 to 1, adds `share * shift`.
# Only $\lVert w \rVert^2$ changes in the lower bound, so the best share is the one that makes $w$ shortest.
# By hand: for $w = (1, 1)$ and a shift of $(-2, 0)$, the best share is $\tfrac12$, which gives $w = (0, 1)$.
# With your step, that makes a whole FDROP solver, with no cvxpy in it.


# %% id="08-dual-ascent" tags=["slide"]
def after_worst_deletion(w, x, label, K):
    t = label * w * x
    largest = np.argsort(-t, kind="stable")[:K]
    worst = x.copy()
    worst[largest[t[largest] > 0]] = 0
    return worst


def dual_ascent(X, y, K, C, passes):
    """Return the lower bounds (floors) and upper bounds (ceilings), one for each pass."""
    a = np.zeros(len(X))
    damaged = X.copy()
    w = np.zeros(X.shape[1])
    b = 0.0
    floors = []
    ceilings = []
    for _ in range(passes):
        for i in rng.permutation(len(X)):
            towards = after_worst_deletion(w, X[i], y[i], K) - damaged[i]
            shift = a[i] * y[i] * towards  # what going all the way would add to w
            share = 1  # if the move costs nothing, go all the way
            if shift.any():
                share = np.clip(-(w @ shift) / (shift @ shift), 0, 1)
            damaged[i] += share * towards
            w = w + share * shift
            a[i], w, b = ascent_step(a[i], w, b, damaged[i], y[i], C)
        floors.append(a.sum() - (w @ w + b**2) / 2)
        ceilings.append(minimax_objective(w, b, X, y, K, C))
    return floors, ceilings


X = images[:100].astype(float)
y = labels[:100]
floors, ceilings = dual_ascent(X, y, K=10, C=0.1, passes=40)
exact = robust.FDROP(K=10, C=0.1, solver="cvxpy").fit(X, y)  # your QP, on the non-zeros only
plots.lines(
    np.arange(1, 41),
    {
        "upper bound": ceilings,
        "lower bound": floors,
        "the QP's optimum": np.full(40, exact.objective_),
    },
    title="Your solver's lower and upper bounds close in on the QP's optimum",
    xlabel="passes over the 100 digits",
    ylabel="objective",
    colour_as=[None, None, "FDROP"],
)

# %% [markdown] id="08-gap"
# The lower bound only ever rises.
# The upper bound, which is the **primal objective** at the present $w$ and $b$, may wobble.
# The distance between them is the **duality gap**.
# Our model is within that gap of the optimum, and we know so *without knowing the optimum*.

# %% [markdown] id="08-stopping" tags=["slide-notes"]
# The package stops when the gap is 0.1% of the objective, a fraction that `tol` sets.
# It needs fewer passes than your solver, for two reasons.
# It finds each example's best deletion exactly, by a water line, and it uses **momentum**: it carries on a little in the direction of the last pass.
# The code is `_sweep` and `_extrapolate`, in `fairdrop/robust/_solvers/two_class.py`.

# %% [markdown] tags=["slide-heading"]
# ## The duality gap certifies the answer
# The solver stops when its lower and upper bounds are within the fraction `tol` of each other.

# %% id="08-25" tags=["slide"]
print(f"the QP's optimum: {exact.objective_:.4f}")
for tol in [1e-1, 1e-2, 1e-3, 1e-4]:
    fast = robust.FDROP(K=10, C=0.1, tol=tol).fit(X, y)
    ceiling = fast.objective_
    print(f"tol {tol:<7} lower bound {ceiling * (1 - fast.gap_):.4f}, upper bound {ceiling:.4f}")

# %% [markdown] id="08-between-the-bounds"
# The exact optimum always lies between the two bounds, and a smaller `tol` brings them closer.


# %% id="08-26" tags=["slide", "timing"]
def seconds(model, n, runs):
    """The time of the quickest of several fits to n images."""
    durations = []
    for _ in range(runs):
        start = time.perf_counter()
        model.fit(images[:n], labels[:n])
        durations.append(time.perf_counter() - start)
    return min(durations)


sizes = [12, 24, 50, 100, 200]
qp = robust.FDROP(K=10, C=0.1, solver="cvxpy")
times = {
    "QP, by Clarabel": [seconds(qp, n, runs=1) for n in sizes],
    "FDROP, by dual ascent": [seconds(robust.FDROP(K=10, C=0.1), n, runs=3) for n in sizes],
    "SVM, for comparison": [seconds(robust.svm(C=0.1), n, runs=3) for n in sizes],
}
speed_up = times["QP, by Clarabel"][-1] / times["FDROP, by dual ascent"][-1]
plots.lines(
    sizes,
    times,
    title=f"At {sizes[-1]} examples, working on one at a time is {speed_up:.0f} times as fast",
    xlabel="training images",
    ylabel="seconds on this machine",
    colour_as=[None, "FDROP", "SVM"],
    log_x=True,
    log_y=True,
)

# %% [markdown] id="08-27"
# Both axes are logarithmic, so a steeper line means faster growth, and dual ascent's lead widens with the data.
# The comparison is not quite even, since Clarabel delivers about eight digits of the objective, and we ask the dual solver for three.
# Three digits are plenty for a classifier, and the speed is what allows the slider for $K$ and the next chapter's thousand fits.

# %% [markdown] tags=["slide"]
# ## What you learned
# - The adversary's choice relaxes to a linear program without loss.
# - Its dual is a water line: the damage is the least value of $Kz + \sum_j v_j$.
# - A minimum inside a minimum is one minimum, so FDROP is a quadratic program, with $O(nd)$ variables.

# %% [markdown] id="08-closing"
# ## What you learned
#
# - The adversary's choice relaxes to a linear program without loss.
# - Its dual is a water line: the damage is the least value of $Kz + \sum_j v_j$.
# - A minimum inside a minimum is one minimum, so FDROP is a quadratic program, with $O(nd)$ variables.
#
# **What this doesn't show.**
# We have proved that FDROP minimises the worst-case loss on its *training* data.
# Whether it makes fewer mistakes on new data is a question for experiments.
#
# ## Check your understanding
#
# **Which step fails if the budget is 2.5?**
#
# <details><summary>Answer</summary>
#
# Step 1.
# The relaxed adversary would delete two features and half of a third, which the real one can't do.
# The LP and its dual would still agree with each other.
#
# </details>
#
# **At the QP's optimum, must $K z_i + \sum_j v_{ij}$ equal the damage for every example?**
#
# <details><summary>Answer</summary>
#
# Only for those with a positive loss, or on the point of having one.
# An example with margin to spare has zero loss under a looser upper bound too, so nothing pushes its bound down.
#
# </details>
#
# **Why not handle the intercept by adding a constant feature, as is often done?**
#
# <details><summary>Answer</summary>
#
# The adversary could delete it.
# That is a different game, and usually not the one you mean.
#
# </details>
#
# **Further reading.**
# Boyd and Vandenberghe, [Convex Optimization](https://web.stanford.edu/~boyd/cvxbook/), chapter 5, on duality.
# Bertsimas and Sim, *The Price of Robustness*, Operations Research, 2004, uses the same dual for budgets of uncertainty.
# Hsieh et al., *A Dual Coordinate Descent Method for Large-scale Linear SVM*, ICML 2008, is the plain SVM's version of our solver.
#
# Next: [9. Experiments](09_fdrop_experiments.ipynb).
