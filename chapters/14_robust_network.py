# %% [markdown] tags=["slide"]
# # 14. A network against deletion
# Globerson and Roweis (2006) made *linear* classifiers survive the deletion of features.
#
# Can a neural network do it too, and prove it?

# %% [markdown] id="14-opening"
# # 14. A network against deletion
#
# **Can a neural network survive deletion, and prove that it does?**
# FDROP's adversary is a sort, because a linear score is a sum with one term for each feature.
# Globerson and Roweis left non-linear classifiers open, and chapter 10 showed why: the damage of one deletion then depends on what else is deleted.
# We will trap a network's worst margin between a lower and an upper bound, and then pay for the exact answer, to see which bound told the truth.
#
# You will:
#
# 1. bound the worst margin from below, with one sort for each hidden unit, and from above, with a greedy attack;
# 2. compare two ways to train a network against deletion, adversarial training and certified training, with a tuned linear FDROP;
# 3. write a second lower bound, and settle the images that are left with an integer program.
#
# *About 105 minutes. Builds on chapters 7 and 9, and borrows one idea from chapter 10.*
#
# **Symbols.**
# $h$ is the index of a hidden unit.
# $W$ has a row $w_h$ for each unit, $b$ holds their intercepts, and $v$ their weights in the score.
# $c$ is the score's intercept, and $K$ the adversary's budget.
# $z_h$ is a unit's input, and $l_h$ and $u_h$ are the lowest and highest values that deletions can give it.
# The [notation and glossary](notation-and-glossary.md) has them all.
#
# This chapter needs no download.

# %% id="14-setup"
import itertools

import cvxpy as cp
import numpy as np

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()

# %% [markdown] tags=["slide"]
# ## One hidden layer
# $$f(x) = \sum_h v_h\, \text{relu}(w_h \cdot x + b_h) + c, \qquad \text{relu}(z) = \max(z, 0)$$
# Each hidden unit is a linear score, cut off at 0.
#
# The task: is this handwritten digit odd or even?

# %% [markdown] id="14-network"
# ## One hidden layer
#
# Is a handwritten digit odd or even?
# No single picture describes 1, 3, 5, 7 and 9 together, so a linear classifier does poorly.
# A **network** first computes several linear scores, its **hidden units**, and cuts each off at 0 with a **relu** (rectified linear unit).
# Then it takes a weighted sum of the units' outputs:
#
# $$f(x) = \sum_h v_h\, \text{relu}(w_h \cdot x + b_h) + c, \qquad \text{relu}(z) = \max(z, 0).$$
#
# One unit can look for sevens, and stay silent on everything else.
# As before, the label $y$ is $+1$ or $-1$, the margin is $y f(x)$, and to delete a feature is to set it to 0.
# We pass a network around as the tuple `net = (W, b, v, c)`.


# %% id="14-first-fit"
def margin(net, x, y):
    W, b, v, c = net
    return y * (v @ np.maximum(W @ x + b, 0) + c)


images, digits = robust.digits()
labels = np.where(digits % 2 == 1, 1, -1)  # odd is +1
splits = [robust.split(images, labels, 3000, 500, 1500, seed) for seed in range(4)]
X_test, y_test = splits[0].test

linear = robust.svm(C=0.03).fit(*splits[0].train)
plain = robust.FDROPNetwork(K=0, hidden=32, random_state=0).fit(*splits[0].train)
print(f"linear SVM     {linear.score(X_test, y_test):.1%}")
print(f"plain network  {plain.score(X_test, y_test):.1%}")

# %% [markdown] id="14-first-verdict"
# The network is far more accurate than the SVM, so we would like to keep it, and still know what $K$ deletions can do to it.

# %% [markdown] tags=["slide"]
# ## A lower bound: give the adversary too much
# Let it delete a *different* K pixels for each hidden unit.
#
# Each unit is linear before its relu, so a sort finds its worst deletion. The margin left is the **interval bound**.
#
# If that bound is positive, the image is **certified**: no real deletion can flip it.

# %% [markdown] id="14-floor"
# ## A lower bound on the worst margin
#
# The real adversary must delete the same pixels for all the units.
# Give it more power than that: let it choose a *different* $K$ pixels for each unit.
# The stronger adversary can copy whatever the real one does, so the margin that it leaves is a **lower bound**, a floor under the true worst margin.
#
# The stronger adversary's best move is also easier to find, because each unit is now a separate problem.
# Unit $h$ adds $y\, v_h\, \text{relu}(w_h \cdot x + b_h)$ to the margin, and relu never falls as its input rises.
#
# | If | the unit | so the adversary | by deleting the $K$ |
# |---|---|---|---|
# | $y\, v_h > 0$ | votes for the label | pushes its input down | largest positive $w_{hj}\, x_j$ |
# | $y\, v_h < 0$ | votes against it | pushes its input up | most negative $w_{hj}\, x_j$ |
#
# Both rows are chapter 7's sort, and again the adversary may leave some of its budget unused.
# The two sorts find the ends of the interval in which a unit's input must lie, so the result is called the **interval bound**.
#
# By hand: let $f(x) = \text{relu}(2 x_0) + \text{relu}(x_1) - 0.5$, with $x = (1, 1)$, $y = 1$ and $K = 1$.
# The real adversary's best move is to delete $x_0$, which leaves $0.5$.
# The stronger adversary deletes $x_0$ for the first unit and $x_1$ for the second, which leaves $-0.5$.
# So the bound can be too low, but it is never too high.
# If it is above 0, the example is **certified**: no deletion of $K$ features makes it wrong.
# The share of examples that are certified is the **certified accuracy**.

# %% [markdown] id="14-floor-task" tags=["slide-notes"]
# **Exercise.**
# Write `certified_margin`, which returns the interval bound.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Multiply a unit's terms by the sign of $y\, v_h$, and the two rows of the table become one.
# Remember that sign when you take the damage off the unit's input.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `W * x` has every unit's terms, a row for each.
# `np.sort` takes an `axis`.
# Take care with a slice from the end when $K = 0$.
#
# </details>


# %% id="14-certified-margin" tags=["slide"]
@exercise
def certified_margin(net, x, y, K):
    """Return the margin of one example, if each hidden unit suffers its own worst K deletions."""
    # BEGIN SOLUTION
    W, b, v, c = net
    signs = np.sign(y * v)
    helpful = np.maximum(signs[:, None] * W * x, 0)
    largest_first = np.sort(helpful, axis=1)[:, ::-1]
    damages = largest_first[:, :K].sum(axis=1)
    return margin((W, b - signs * damages, v, c), x, y)
    # END SOLUTION


check(certified_margin)

# %% [markdown] tags=["slide"]
# ## An upper bound: attack
# Delete the pixel that lowers the margin most. Repeat K times.
#
# The worst K deletions are at least as harmful as these:
# $$\text{interval bound} \;\le\; \text{true worst margin} \;\le\; \text{margin after the attack}$$

# %% [markdown] id="14-ceiling"
# ## An upper bound: the greedy attack
#
# The margin after any real deletion is an **upper bound**, a ceiling over the worst margin, since the worst deletion is at least as harmful.
# A harmful deletion can be found **greedily**.
# Try deleting each feature, keep the deletion that lowers the margin most, and repeat from there.

# %% [markdown] id="14-ceiling-task" tags=["slide-notes"]
# **Exercise.**
# Write `greedy_attack`.
# Make at most $K$ deletions, and stop as soon as none lowers the margin.
# If several are equally good, take the feature with the lowest number.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each round starts from the example as the last round left it, so its trials must be made afresh.
# Deleting a feature that is already 0 changes nothing.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# You have `margin` from above.
# An array's `copy` gives you something to try a deletion on, and `np.argmin` returns the first of equals.
#
# </details>


# %% id="14-greedy-attack" tags=["slide"]
@exercise
def greedy_attack(net, x, y, K):
    """Return a copy of the example x, with the greedy attack's deletions set to 0."""
    # BEGIN SOLUTION
    damaged = x.copy()
    for _ in range(K):
        trials = damaged * (1 - np.eye(len(x)))  # row j lacks feature j
        margins = [margin(net, trial, y) for trial in trials]
        if min(margins) >= margin(net, damaged, y):
            break
        damaged = trials[np.argmin(margins)]
    return damaged
    # END SOLUTION


check(greedy_attack)

# %% [markdown] id="14-sandwich" tags=["slide-notes"]
# Here are both bounds for five images, with $K = 5$.
# (Deleting a blank pixel changes nothing, so for speed we pass on only the inked pixels.)

# %% [markdown] tags=["slide-heading"]
# ## The true worst margin lies between the two bounds
# The plain network's margins on five images, with five pixels deleted:


# %% id="14-two-bounds" tags=["slide"]
def only_ink(net, x):
    W, b, v, c = net
    return (W[:, x != 0], b, v, c), x[x != 0]


print("image    intact  interval    attack")
for number, (image, y) in enumerate(zip(X_test[:5], y_test[:5], strict=True)):
    net, x = only_ink(plain.network_, image)
    attacked = margin(net, greedy_attack(net, x, y, 5), y)
    row = [margin(net, x, y), certified_margin(net, x, y, 5), attacked]
    print(f"{number:5}" + "".join(f"{value:10.2f}" for value in row))

# %% [markdown] tags=["slide"]
# ## Fool the attack
# Build a network that survives the greedy attack, although some deletion of up to $K$ features breaks it.

# %% [markdown] id="14-trap"
# The two bounds are far apart.
# It is tempting to ignore the lower bound, and to call a network robust whenever the attack fails.
# Before you do, try this.

# %% [markdown] id="14-trap-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `greedy_trap`, which builds a network that survives the attack and is not robust.
# The example is all ones, its label is $+1$, and $K$ is from 2 to 5.
# After `greedy_attack` with that budget, the margin must be above 0.
# Yet some deletion of up to $K$ features must take it below 0.
# Use any number of units, and at most 12 features.
#
# <details><summary>Hint 1: a nudge</summary>
#
# The attack looks only one step ahead.
# What does it do if no single deletion changes anything?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# One unit is enough.
# A relu is flat while its input is below 0, and deleting a feature with a negative weight *raises* that input.
#
# </details>


# %% id="14-greedy-trap" tags=["slide"]
@exercise
def greedy_trap(K):
    """Return a network (W, b, v, c): three arrays and a number."""
    # BEGIN SOLUTION
    # An alarm, which stays silent until both features are gone, and then overrules c.
    W = -np.ones((1, 2))
    b = np.array([1])
    v = np.array([-2])
    return W, b, v, 1
    # END SOLUTION


check(greedy_trap)

# %% id="14-trap-tried"
trap = greedy_trap(2)
ones = np.ones(trap[0].shape[1])
print(f"greedy attack   {margin(trap, greedy_attack(trap, ones, 1, 2), 1):+.2f}")
print(f"interval bound  {certified_margin(trap, ones, 1, 2):+.2f}")

# %% [markdown] id="14-trap-verdict"
# The attack leaves a positive margin, although two deletions can break this network.
# The interval bound is not fooled.
# Surviving an attack shows only that this attack failed.
# That is no idle worry: Athalye et al. (2018) took nine published defences for images, each tested by attacks, and broke six completely with better attacks.

# %% [markdown] tags=["slide"]
# ## Two ways to train
# FDROP minimised the loss of the worst margin. For a network, put a bound in its place:
# $$\sum_i \log\big(1 + e^{-m_i}\big)$$
# - **Adversarial training:** $m_i$ is image $i$'s margin after the greedy attack.
# - **Certified training:** $m_i$ is its interval bound.

# %% [markdown] id="14-training"
# ## Two ways to train
#
# FDROP minimised the loss of each example's worst margin.
# We can't compute a network's worst margin quickly, so we put one of our two bounds in its place, and call that $m_i$.
# We minimise the log loss, $\sum_i \log(1 + e^{-m_i})$, plus a small number `alpha` times a penalty on the squared weights (**weight decay**).
#
# - **Adversarial training** (Madry et al. 2018) takes the upper bound: it attacks each image, and trains on the damaged copy.
#   The risk is a network that learns to fool this attack, as your trap does.
# - **Certified training** takes the lower bound.
#   A high lower bound means a high true margin, so there is nothing to fool.
#   With the interval bound, this is a small case of **interval bound propagation** (Gowal et al. 2018), which Chiang et al. (2020) extended to attacks on a few pixels.
#
# Neither problem is convex, so we can't prove that we have found the best weights, as we could for FDROP.
# We use **stochastic gradient descent**: small steps downhill, on 64 images at a time.
# Each step finds the deletions, and then follows the gradient as if they were fixed.
# The budget rises from 0 to $K$ during the first 40% of the steps, so that the network learns the task before the adversary is at full strength.
# The code is in `fairdrop/robust/_network_training.py`.

# %% [markdown] id="14-training-predict" tags=["slide-notes"]
# We compare five methods, on four splits of the data, with $K = 5$.
# The SVM, linear FDROP and the plain network are tuned, as in chapter 9, by their accuracy under attack on the validation images.
# So from here on, the plain network has the best of three values of `alpha`.
# Adversarial and certified training are not tuned.
# For a linear model the sort is exact, so its two bounds agree.
#
# **Predict first.**
# On **clean** images, with nothing deleted, the plain network is far ahead of linear FDROP.
# Will it still be ahead under attack?
# And in the share of images that the interval bound certifies?


# %% id="14-contest" tags=["slide"]
def accuracies(model, X, y, K):
    """The accuracy under attack, and the share that is certified."""
    if not isinstance(model, robust.FDROPNetwork):
        exact = 1 - robust.error_rates([model], X, y, [K])[0, 0]
        return exact, exact
    return model.score(model.attack(X, y, K), y), np.mean(model.certified_margins(X, y, K) > 0)


def contestants(seed):
    def network(**settings):
        return robust.FDROPNetwork(hidden=32, random_state=seed, **settings)

    return {
        "SVM": [robust.svm(C) for C in (0.0003, 0.001, 0.003, 0.01)],
        "linear FDROP": [robust.FDROP(K, C) for K in (5, 7) for C in (0.03, 0.2, 1)],
        "plain network": [network(K=0, alpha=alpha) for alpha in (0.001, 0.01, 0.03)],
        "adversarial training": [network(K=5, adversary="attack")],
        "certified training": [network(K=5)],
    }


def best_of_each(candidates, split):
    """Each method's best model under attack. We fit all in one call, which uses two cores."""
    fitted = iter(robust.fit_all(itertools.chain(*candidates.values()), *split.train))
    for name, models in candidates.items():
        tried = [next(fitted) for _ in models]
        yield name, max(tried, key=lambda model: accuracies(model, *split.validation, 5)[0])


chosen = {}  # each method's model for each split
results = {}  # and its accuracy: clean, attacked, certified
for seed, split in enumerate(splits):
    for name, model in best_of_each(contestants(seed), split):
        chosen.setdefault(name, []).append(model)
        row = [model.score(*split.test), *accuracies(model, *split.test, 5)]
        results.setdefault(name, []).append(row)

means, halves = robust.mean_interval(np.transpose(list(results.values()), (1, 2, 0)))
kinds = ["clean", "after the attack", "certified by the interval bound"]
plots.bars(
    list(results),
    dict(zip(kinds, means, strict=True)),
    bands=dict(zip(kinds, halves, strict=True)),
    title="By the interval bound, only certified training beats linear FDROP",
    xlabel="test accuracy, with 95% intervals; the attack and the bound have K = 5",
    colour_as=["random", None, "FDROP"],
    form=".1%",
)

# %% [markdown] id="14-paired"
# Under attack, the plain network's lead over linear FDROP shrinks from nine points to two: 80% of the images survive, against 78%.
# So a network whose only defence is a tuned weight decay is about as robust as a linear model that trained against deletion.
# But the interval bound certifies only about 65% for that network, and all 78% for FDROP.
#
# After either adversarial or certified training, about 90% of the images survive the attack, against 78% for linear FDROP.
# But the interval bound certifies 88% after certified training, and only 57% after adversarial training: a lead of 30 points.
#
# Small weights make every deletion less harmful, so as a control, we try heavy weight decay alone.

# %% id="14-differences"
print("plain networks with a heavy penalty, on the first split:")
penalised = [robust.FDROPNetwork(K=0, alpha=alpha, random_state=0) for alpha in (0.03, 0.1, 0.3)]
for heavy in robust.fit_all(penalised, *splits[0].train):
    clean = heavy.score(X_test, y_test)
    certified = np.mean(heavy.certified_margins(X_test, y_test, 5) > 0)
    print(f"  alpha = {heavy.alpha:<5} clean {clean:.1%}, certified {certified:.1%}")

# %% [markdown] id="14-verdict"
# Weight decay certifies about 72% at best, far short of 88%.
#
# It would be easy to stop here, and report that certified training is 30 points more robust than adversarial training.
# But an image that is not certified has not been broken either.
# Is the adversarially trained network fragile, or is the interval bound **loose**, far below the true margin?

# %% [markdown] tags=["slide"]
# ## A second lower bound: replace each relu by a line
# The interval bound let every unit lose different pixels.
#
# Replace each relu by a line that can only lower the margin. The network becomes **linear**, so one sort finds the worst deletion that all units share.

# %% [markdown] id="14-linear"
# ## A second lower bound: replace each relu by a line
#
# The interval bound gives away a lot: each of 32 units loses its own five pixels.
# We allowed that only because, with relus, the margin is not a sum over pixels.
# So this time we keep the real adversary, and replace the relus by lines, which is called a **linear relaxation**.

# %% [markdown] id="14-unstable" tags=["slide-notes"]
# The interval bound's two sorts tell us that a unit's input $z$ stays between a lowest value $l$ and a highest value $u$.
# If $l \ge 0$ the unit is always on, and its relu *is* the line $z$.
# Otherwise, if $u \le 0$, it is always off, and its relu is the line 0.
# That leaves the **unstable** units, with $l < 0 < u$, for which no line is exact.
# The picture shows one, with $l = -1$ and $u = 3$.

# %% id="14-chord" tags=["slide"]
z = np.linspace(-1, 3, 81)
plots.lines(
    z,
    {
        "the lines z and 0": np.minimum(z, 0),
        "relu(z)": np.maximum(z, 0),
        "its chord, ¾ (z + 1)": 0.75 * (z + 1),
    },
    title="A relu lies under its chord, and over the lines z and 0",
    xlabel="the unit's input, z",
    ylabel="the unit's output",
    colour_as=["random", "SVM", None],
)

# %% [markdown] tags=["slide"]
# ## Which line, for an unstable unit?
# *Unstable*: deletions can move its input $z$ from $l < 0$ to $u > 0$.
#
# | If it votes | we may only make its output | so use |
# |---|---|---|
# | against the label | larger | the chord, $\frac{u}{u - l}(z - l)$ |
# | for the label | smaller | $z$ if $u > -l$, and otherwise 0 |

# %% [markdown] id="14-which-line"
# For a lower bound on the margin, we may overrate a unit that votes against the label, and underrate a unit that votes for it.
#
# | An unstable unit with | is replaced by | because |
# |---|---|---|
# | $y\, v_h < 0$ | the chord, $\dfrac{u}{u - l}\,(z - l)$ | the chord is never below the relu |
# | $y\, v_h > 0$ | $z$ if $u > -l$, and otherwise 0 | neither line is ever above the relu, and we take the line that is exact over more of the interval |
#
# Every unit is now a line, $a_h z_h + d_h$, with a slope $a_h$ and an offset $d_h$.
# A sum of lines is a line, so the margin is at least
#
# $$\sum_j t_j + y \Big(\sum_h v_h\, (a_h b_h + d_h) + c\Big), \qquad t_j = y\, x_j \sum_h v_h\, a_h\, w_{hj} .$$
#
# That is chapter 7's linear margin, with a contribution $t_j$ from each feature.
# Take away the $K$ largest positive contributions, and what is left is the **linear bound**.
# The method is known as CROWN (Zhang et al. 2018).
#
# By hand, take $f(x) = \text{relu}(2 x_0) + \text{relu}(x_1) - 0.5$ again, with $x = (1, 1)$, $y = 1$ and $K = 1$.
# Both units have $l = 0$, so both are always on, and $t = (2, 1)$.
# The bound is $3 - 0.5 - 2 = 0.5$, which is the true worst margin, where the interval bound gave $-0.5$.


# %% id="14-input-ranges"
def input_ranges(net, x, K):
    """The lowest and the highest input that K deletions can give each unit."""
    W, b, _, _ = net
    smallest_first = np.sort(W * x, axis=1)
    most_gained = -np.minimum(smallest_first[:, :K], 0).sum(axis=1)
    most_lost = np.maximum(smallest_first[:, ::-1][:, :K], 0).sum(axis=1)
    return W @ x + b - most_lost, W @ x + b + most_gained


# %% [markdown] id="14-linear-task" tags=["slide-notes"]
# **Exercise.**
# Write `linear_bound`.
# `input_ranges`, above, gives you every unit's $l$ and $u$.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Work in two stages: first a slope and an offset for each unit, and then the contributions and their sort.
# Only a chord has an offset.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A loop over the units, with an `if` for each kind of line, is fine.
# A vector with one number for each unit, times `W` with `@`, has one number for each feature.
#
# </details>


# %% id="14-linear-bound" tags=["slide"]
@exercise
def linear_bound(net, x, y, K):
    """Return one example's worst margin, once each relu has been replaced by its line."""
    # BEGIN SOLUTION
    W, b, v, c = net
    low, high = input_ranges(net, x, K)
    slopes = np.where(high > -low, 1.0, 0.0)  # right for the stable units too
    is_chord = (y * v < 0) & (low < 0) & (high > 0)
    slopes[is_chord] = high[is_chord] / (high - low)[is_chord]
    offsets = np.where(is_chord, -slopes * low, 0)
    t = y * x * ((v * slopes) @ W)
    damage = np.sort(np.maximum(t, 0))[::-1][:K].sum()
    return t.sum() + y * (v @ (slopes * b + offsets) + c) - damage
    # END SOLUTION


check(linear_bound)

# %% [markdown] id="14-linear-predict" tags=["slide-notes"]
# The package computes the same bound for many images at once, with `bound="linear"`.
# We certify the same networks again, with no new training.
#
# **Predict first.**
# Which network will gain most from the new bound?
# Can one lose?


# %% id="14-both-bounds" tags=["slide"]
def share_certified(model, X, y, K, bound):
    return np.mean(model.certified_margins(X, y, K, bound) > 0)


networks = ["plain network", "adversarial training", "certified training"]
by_bound = {"after the attack": [], "linear bound": [], "interval bound": []}
for name in networks:
    _, attacked, by_interval = np.transpose(results[name])
    fitted = zip(chosen[name], splits, strict=True)
    by_line = [share_certified(model, *split.test, 5, "linear") for model, split in fitted]
    for rows, row in zip(by_bound.values(), [attacked, by_line, by_interval], strict=True):
        rows.append(row)

summary = {kind: robust.mean_interval(np.transpose(rows)) for kind, rows in by_bound.items()}
plots.bars(
    networks,
    {kind: mean for kind, (mean, _) in summary.items()},
    bands={kind: half for kind, (_, half) in summary.items()},
    title="The linear bound removes nearly all of certified training's lead",
    xlabel="test images that survive the attack, or are certified, at K = 5, with 95% intervals",
    colour_as=[None, None, "FDROP"],
    form=".1%",
)

# %% [markdown] id="14-linear-verdict"
# The adversarially trained network was robust all along: the linear bound certifies 86% of its images, where the interval bound managed 57%.
# The linear bound is not always the **tighter** (nearer to the truth): after certified training, the interval bound certifies slightly more.
# Both are true lower bounds, so for each image we may take the larger.

# %% [markdown] tags=["slide"]
# ## The exact worst margin: an integer program
# One unknown of 0 or 1 for each pixel (is it deleted?), and one for each unit (is it on?).
#
# Once those are fixed, the margin is linear. A solver searches the choices by **branch and bound**, skipping any that a bound rules out.

# %% [markdown] id="14-exact"
# ## The exact worst margin
#
# A few images are still **undecided**: neither lower bound is positive, and yet the attack fails.
# Trying every deletion would take hundreds of millions of trials for each.
# It is far quicker to solve an **integer program** (in full, a mixed-integer linear program, or MILP), in which some unknowns must be whole numbers (Tjeng et al. 2019).
# The solver uses **branch and bound**: it splits the choices into cases, and drops each case that a bound rules out.
# We switch each relu on and off with **big-M** constraints, as an optional section of [chapter 10](10_fdrop_extensions.ipynb) does for a hinge.
#
# Let $\alpha_j$ be 1 if pixel $j$ is deleted, and 0 if not.
# A unit's input is then linear in the unknowns: $z_h = b_h + \sum_j (1 - \alpha_j)\, w_{hj}\, x_j$.
# Give each unstable unit an unknown $r$ for its output, and a switch $\beta$ that is 0 or 1:
#
# $$r \ge 0, \qquad r \ge z, \qquad r \le z - l\,(1 - \beta), \qquad r \le u\, \beta .$$
#
# By hand, take $l = -1$ and $u = 3$.
#
# - If $\beta = 1$, the second and third constraints give $r = z$, and the first then requires $z \ge 0$.
#   The fourth says $r \le 3$, which is no restriction, since $z$ never exceeds 3.
# - If $\beta = 0$, the first and fourth constraints give $r = 0$, and the second then requires $z \le 0$.
#   The third says $0 \le z + 1$, which is no restriction, since $z$ is never below $-1$.
#
# Either way, $r = \text{relu}(z)$.
# The numbers $u$ and $-l$ are the "big M": each is large enough to switch its constraint off.
# For a stable unit the same constraints work, once we widen its interval to reach 0.

# %% [markdown] tags=["slide-heading"]
# ## The exact margin lies between the bounds, and near the attack
# The adversarially trained network's margins on five images, with five pixels deleted:


# %% id="14-integer-program" tags=["slide"]
def exact_margin(net, x, y, K):
    W, b, v, c = net
    low, high = input_ranges(net, x, K)
    is_deleted = cp.Variable(len(x), boolean=True)
    is_on = cp.Variable(len(v), boolean=True)
    outputs = cp.Variable(len(v), nonneg=True)
    inputs = b + (W * x) @ (1 - is_deleted)
    constraints = [
        cp.sum(is_deleted) <= K,
        outputs >= inputs,
        outputs <= inputs - cp.multiply(np.minimum(low, 0), 1 - is_on),
        outputs <= cp.multiply(np.maximum(high, 0), is_on),
    ]
    return cp.Problem(cp.Minimize(y * (v @ outputs + c)), constraints).solve(cp.SCIPY)


print("image  interval    linear     exact    attack")
for number, (image, y) in enumerate(zip(X_test[:5], y_test[:5], strict=True)):
    net, x = only_ink(chosen["adversarial training"][0].network_, image)
    row = [bound(net, x, y, 5) for bound in (certified_margin, linear_bound, exact_margin)]
    row.append(margin(net, greedy_attack(net, x, y, 5), y))
    print(f"{number:5}" + "".join(f"{value:10.2f}" for value in row))

# %% [markdown] id="14-exact-notice"
# On four of these five images, the greedy attack found the true worst margin.

# %% [markdown] id="14-undecided" tags=["slide-notes"]
# Now we can find each network's true accuracy under the worst deletion, which is called its **robust accuracy**.
# Only the undecided images need the exact margin, which the package gives with `bound="exact"`.
# It runs a branch and bound of its own, which drops a case only if the linear bound rules it out.
# That is faster than a general solver, and safer: a solver's tolerances can lose the worst deletion when the features differ widely in size.
# We settle all the test images, the same 1,500 of each split as in the charts above.

# %% [markdown] tags=["slide-heading"]
# ## Settled exactly, certified training's lead is gone
# 6,000 test images, K = 5. Undecided: no lower bound is positive, and yet the attack fails. Missed: undecided, but breakable.


# %% id="14-settled" tags=["slide"]
def settle(model, X, y):
    """The robust accuracy, the number of undecided images, and how many of those can be broken."""
    lower = np.maximum(*(model.certified_margins(X, y, 5, b) for b in ("interval", "linear")))
    undecided = (lower <= 0) & (model.predict(model.attack(X, y, 5)) == y)
    if undecided.any():
        lower[undecided] = model.certified_margins(X[undecided], y[undecided], 5, "exact")
    return np.mean(lower > 0), undecided.sum(), np.sum(lower[undecided] <= 0)


samples = [split.test for split in splits]
exact = {}
print(f"{'':22}{'robust accuracy':>16}{'undecided':>11}{'attack missed':>15}")
for name in networks:
    settled = [settle(model, *sample) for model, sample in zip(chosen[name], samples, strict=True)]
    exact[name], undecided, missed = np.transpose(settled)
    print(f"{name:22}{exact[name].mean():16.1%}{undecided.sum():11.0f}{missed.sum():15.0f}")

lead, half = robust.mean_interval(exact["certified training"] - exact["adversarial training"])
print(f"\ncertified minus adversarial training: {100 * lead:+.1f} ± {100 * half:.1f} points")

# %% [markdown] id="14-exact-verdict"
# Certified training's lead of 30 points is gone.
# Adversarial training is ahead, by about one point.
# The plain network's 80% is confirmed too, so it really does match linear FDROP's 78%.
# Certified training buys a *cheap* certificate: the interval bound alone proves nearly all of its robust accuracy.
# The last column counts images that survived the greedy attack and can be broken all the same.
# They are under 1% of the images, so each robust accuracy is just below the accuracy after the attack.

# %% [markdown] id="14-vary-budget" tags=["slide-notes"]
# ## How wide is the gap?
#
# Now vary the budget, for the networks that we have, without training again.
# The robust accuracy lies under the attack's curve, and over the curves of both lower bounds.

# %% id="14-against-k" tags=["slide"]
budgets = [0, 2, 5, 8, 12]
panels = {name: {kind: [] for kind in by_bound} for name in networks}
for name in networks:
    for model, (_, _, (X, y)) in zip(chosen[name], splits, strict=True):
        attacked, by_interval = np.transpose(
            [accuracies(model, X[:300], y[:300], K) for K in budgets]
        )
        by_line = [share_certified(model, X[:300], y[:300], K, "linear") for K in budgets]
        for rows, row in zip(panels[name].values(), [attacked, by_line, by_interval], strict=True):
            rows.append(row)
plots.repeated_curves(
    budgets,
    panels,
    title="The interval bound stays near the attack only after certified training",
    xlabel="pixels deleted, K",
    ylabel="test accuracy",
    colour_as=[None, None, "FDROP"],
)

# %% [markdown] id="14-on-a-digit" tags=["slide-notes"]
# ## One digit
#
# **How to read it.**
# The left panel shows the pixels that the attack deletes.
# On the right, the true worst margin is somewhere in the grey band, which runs from the higher of the two lower bounds up to the attack.
# The image is certified while the whole band is above 0, and broken once all of it is below.
# Move $K$ until the verdict changes, and then switch to adversarial training and watch the interval bound fall away.

# %% id="14-widget" tags=["slide"]
widgets.certify_digit({name: chosen[name][0] for name in reversed(networks)}, X_test, y_test)

# %% [markdown] id="14-weights" tags=["slide-notes"]
# ## What the units learned
#
# In chapter 8, FDROP spread its weight, so that no pixel was worth deleting.
# Do the hidden units do the same?
# We draw the weights of the five most influential units in our first plain network (top row), and after certified training (bottom row).
# Each unit is labelled with the answer that it votes for.
# The title gives the share of $\sum_j |w_{hj}\, x_j|$ that the five largest terms hold, on the test images.


# %% id="14-units" tags=["slide"]
def main_units(model):
    W, b, v, _ = model.network_
    influence = np.abs(v) * np.maximum(X_test @ W.T + b, 0).std(axis=0)
    return np.argsort(-influence)[:5]


def share_in_top_five(w):
    sizes = np.sort(np.abs(w * X_test), axis=1)
    return np.mean(sizes[:, -5:].sum(axis=1) / sizes.sum(axis=1))


maps = {}
concentration = {}
for label, model in {"plain": plain, "certified": chosen["certified training"][0]}.items():
    W, _, v, _ = model.network_
    concentration[label] = np.mean([share_in_top_five(W[unit]) for unit in main_units(model)])
    for unit in main_units(model):
        maps[f"{label}\nunit {unit}: {'odd' if v[unit] > 0 else 'even'}"] = W[unit]
plots.weight_maps(
    maps,
    title=f"Five pixels hold {concentration['plain']:.0%} of a plain unit's input, "
    f"and {concentration['certified']:.0%} after certified training",
    legend="weight",
)

# %% [markdown] id="14-weights-verdict"
# The lower row has broad patches of nearly equal weight, where the upper row has peaks.
# Each unit has spread its weight, as FDROP did.

# %% [markdown] tags=["slide"]
# ## What you learned
# - A positive lower bound proves an image safe. A failed attack proves nothing, and nor does a negative lower bound.
# - With five pixels deleted, both ways of training keep about 90% of digits right, and linear FDROP 78%.
# - There, certified training is no more robust than adversarial training. It buys a cheap certificate.

# %% [markdown] id="14-closing"
# ## What you learned
#
# - When the worst case is too hard to find, change the problem in the adversary's favour until it is easy.
#   The result is a lower bound, and a positive lower bound is a proof.
# - An attack gives an upper bound.
#   It can show that a model is fragile, and never that it is robust.
# - A low certified accuracy may be the bound's fault.
#   Before you rank two models by a bound, try a tighter one, or the exact answer.
# - Whichever five pixels are deleted, adversarial and certified training both get about 90% of digits right, against 78% for linear FDROP.
#   At that budget, certified training buys a cheap certificate, and no more robustness.
#
# **What this doesn't show.**
# We used one hidden layer, and small digits.
# With more layers, both lower bounds get looser at every step, and the integer program soon becomes too slow, which is when a cheap certificate matters.
# A certificate covers one image and one kind of damage: it says nothing of six deletions, or of pixels that are added.
# And the robust accuracy is measured on test images, so it is an estimate like any other.
#
# ## Check your understanding
#
# **For which networks is the interval bound exact? And the linear bound?**
#
# <details><summary>Answer</summary>
#
# The interval bound is exact whenever one deletion is the worst for all the units at once, as with a single hidden unit.
# The linear bound is exact whenever no unit is unstable.
# With $K = 0$, both are.
#
# </details>
#
# **Network A survives the attack on 95% of images and is certified on 40%. For B the figures are 88% and 86%. Which is more robust?**
#
# <details><summary>Answer</summary>
#
# You can't tell.
# A's robust accuracy is anywhere from 40% to 95%, and B's from 86% to 88%.
# Until a tighter bound narrows A's range, B is the network that you can make a promise about.
#
# </details>
#
# **Further reading.**
# Gowal et al., [On the Effectiveness of Interval Bound Propagation for Training Verifiably Robust Models](https://arxiv.org/abs/1810.12715), 2018.
# Madry et al., [Towards Deep Learning Models Resistant to Adversarial Attacks](https://arxiv.org/abs/1706.06083), 2018.
# Zhang et al., [Efficient Neural Network Robustness Certification with General Activation Functions](https://arxiv.org/abs/1811.00866), 2018.
# Tjeng, Xiao and Tedrake, [Evaluating Robustness of Neural Networks with Mixed Integer Programming](https://arxiv.org/abs/1711.07356), 2019.
# Chiang et al., [Certified Defenses for Adversarial Patches](https://arxiv.org/abs/2003.06693), 2020.
# Athalye, Carlini and Wagner, [Obfuscated Gradients Give a False Sense of Security](https://arxiv.org/abs/1802.00420), 2018.
