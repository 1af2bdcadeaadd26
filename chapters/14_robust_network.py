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
# Globerson and Roweis left the non-linear case open, and chapter 10 showed why: what a deletion costs then depends on what else is deleted.
# We will not find the worst deletion here either.
# We will trap it between two bounds, and train a network until they nearly meet.
#
# You will:
#
# 1. put a floor under a network's worst margin, with one sort for each hidden unit;
# 2. put a ceiling over it with a greedy attack, and build a network that fools the attack;
# 3. train on the floor, and compare the result with a tuned linear FDROP.
#
# *About 80 minutes. Builds on chapters 7 and 9.*
#
# **Symbols.**
# $h$ is the index of a hidden unit.
# $W$ has a row $w_h$ for each unit, $b$ holds their intercepts, and $v$ their weights in the score.
# $c$ is the score's intercept, and $K$ the adversary's budget.
# The [notation and glossary](notation-and-glossary.md) has them all.
#
# This chapter needs no download.

# %% id="14-setup"
import numpy as np

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()

# %% [markdown] tags=["slide"]
# ## One hidden layer
# $$f(x) = \sum_h v_h\, \text{relu}(w_h \cdot x + b_h) + c, \qquad \text{relu}(u) = \max(u, 0)$$
# Each hidden unit is a linear score, cut off at 0.
#
# The task: is this handwritten digit odd or even?

# %% [markdown] id="14-network"
# ## One hidden layer
#
# Is a handwritten digit odd or even?
# No single picture describes 1, 3, 5, 7 and 9 together, so a linear classifier does poorly.
# A **network** first computes several linear scores, its **hidden units**, and cuts each off at 0.
# Then it takes a weighted sum of those:
#
# $$f(x) = \sum_h v_h\, \text{relu}(w_h \cdot x + b_h) + c, \qquad \text{relu}(u) = \max(u, 0).$$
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

# %% [markdown] tags=["slide"]
# ## A floor: give the adversary too much
# Let it delete a *different* K pixels for each hidden unit.
#
# Each unit is linear before its cut, so its worst deletion is a sort.
#
# If the margin is still positive, the image is **certified**: no real deletion can flip it.

# %% [markdown] id="14-floor"
# The network is far better, so we would like to keep it, and still know what $K$ deletions can do.
#
# ## A floor under the margin
#
# The real adversary must delete the same pixels for all the units.
# Give it more power than that: let it choose a *different* $K$ pixels for each unit.
# Whatever the real adversary does, this one can copy, so the margin that it leaves is a **floor** under the true worst margin.
#
# And the stronger adversary is easier to compute, because each unit is now a separate problem.
# Unit $h$ adds $y\, v_h\, \text{relu}(w_h \cdot x + b_h)$ to the margin, and relu never falls as its input rises.
#
# | If | the unit | so the adversary | by deleting the $K$ |
# |---|---|---|---|
# | $y\, v_h > 0$ | speaks for the label | pushes its input down | largest positive $w_{hj}\, x_j$ |
# | $y\, v_h < 0$ | speaks against it | pushes its input up | most negative $w_{hj}\, x_j$ |
#
# Each is chapter 7's sort, and again the adversary may leave some of its budget unused.
#
# By hand: let $f(x) = \text{relu}(2 x_0) + \text{relu}(x_1) - 0.5$, with $x = (1, 1)$, $y = 1$ and $K = 1$.
# The real adversary's best move is to delete $x_0$, which leaves $0.5$.
# Ours deletes $x_0$ for the first unit and $x_1$ for the second, which leaves $-0.5$.
# So the floor can be too low, but it is never too high.
# If it is above 0, the example is **certified**: no deletion of $K$ features makes it wrong.
#
# **Exercise.**
# Write `certified_margin`, which returns that floor.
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
# ## A ceiling: attack
# Delete the pixel that lowers the margin most. Repeat K times.
#
# That is one real deletion, so the worst is at least as bad:
# $$\text{certificate} \;\le\; \text{true worst margin} \;\le\; \text{attack}$$

# %% [markdown] id="14-ceiling"
# ## A ceiling over it
#
# Any real deletion gives a **ceiling**: the worst one is at least as bad.
# A good one is found **greedily**.
# Try deleting each feature, keep the deletion that lowers the margin most, and repeat from there.
#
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

# %% [markdown] id="14-sandwich"
# For $K = 2$ we can afford the truth, by trying every pair of pixels that have ink.
# It must lie between your two functions.
# (Pixels without ink don't matter, so we hand over only the others, which is quicker.)

# %% [markdown] tags=["slide-heading"]
# ## With two pixels deleted, brute force lies between the bounds
# The margins of six images:


# %% id="14-brute-force" tags=["slide"]
def only_ink(net, x):
    W, b, v, c = net
    return (W[:, x != 0], b, v, c), x[x != 0]


def worst_of_two(net, x, y):
    """The true worst margin, over every deletion of up to two features."""
    W, b, v, c = net
    terms = np.vstack([(W * x).T, np.zeros((2, len(W)))])  # the two last rows delete nothing
    first, second = np.triu_indices(len(terms), 1)
    inputs = W @ x + b - terms[first] - terms[second]
    return np.min(y * (np.maximum(inputs, 0) @ v + c))


print("image   intact    floor    truth   attack")
for number, (image, y) in enumerate(zip(X_test[:6], y_test[:6], strict=True)):
    net, x = only_ink(plain.network_, image)
    attacked = margin(net, greedy_attack(net, x, y, 2), y)
    row = [margin(net, x, y), certified_margin(net, x, y, 2), worst_of_two(net, x, y), attacked]
    print(f"{number:5}" + "".join(f"{value:9.2f}" for value in row))

# %% [markdown] tags=["slide"]
# ## Fool the attack
# Build a network that survives the greedy attack, although some deletion of up to $K$ features breaks it.

# %% [markdown] id="14-trap"
# On these images the attack finds the truth, or comes very near it, and the floor is well below.
# It is tempting to drop the floor, and call a network robust if the attack fails.
# Before you do, try this.
#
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
print(f"attack {margin(trap, greedy_attack(trap, ones, 1, 2), 1):+.2f}")
print(f"truth  {worst_of_two(trap, ones, 1):+.2f}")
print(f"floor  {certified_margin(trap, ones, 1, 2):+.2f}")

# %% [markdown] tags=["slide"]
# ## Train on the floor
# FDROP minimised the loss of the worst margin. We minimise the loss of its floor:
# $$\sum_i \log\big(1 + e^{-\text{floor}_i}\big)$$
# The network learns to be right, and to be *easy to certify*.

# %% [markdown] id="14-training"
# The attack is fooled, and the floor is not.
# Surviving an attack shows only that this attack failed.
# That is no idle worry: Athalye et al. (2018) took nine published defences for images, each tested by attacks, and broke six completely with better ones.
#
# ## Train on the floor
#
# FDROP minimised the loss of the worst margin.
# We do the same with the floor, and chapter 10's log loss: $\sum_i \log(1 + e^{-\text{floor}_i})$, plus a small penalty on the squared weights, whose size is `alpha`.
# A high floor means a high true margin, so this can't be gamed.
# And any slack between the floor and the truth counts as loss, so training favours weights that leave little.
#
# The problem is no longer convex, so no duality gap can prove that we have the best weights.
# We take small steps downhill instead, on 64 images at a time.
# Each step sorts to find every unit's deletions, and then follows the gradient as if they were fixed.
# The budget rises from 0 to $K$ during the first 40% of the steps, so that the network learns the task before the adversary is at full strength.
# The code is in `fairdrop/robust/_network_training.py`.
#
# This is a small case of **interval bound propagation** (Gowal et al. 2018), which Chiang et al. (2020) extended to attacks on a few pixels.
#
# We compare five methods, on four splits, against five deletions.
# One is a network trained on the *attack's* damaged images, which is the obvious alternative.
# The baselines are tuned, as in chapter 9, by their accuracy under attack on the validation images.
# So from here on, the plain network has the best of three penalties, and is not quite the one above.
# The two robust networks get one try each.
# For a linear model the sort is exact, so its attack and its certificate agree.
#
# **Predict first.**
# The plain network starts far ahead of linear FDROP.
# Will it still be ahead under attack?
# And in what can be certified?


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
        "trained on the attack": [network(K=5, adversary="attack")],
        "trained on the floor": [network(K=5)],
    }


def best_under_attack(models, split):
    fitted = robust.fit_all(models, *split.train)
    return max(fitted, key=lambda model: accuracies(model, *split.validation, 5)[0])


chosen = {}  # each method's model for each split
results = {}  # and its accuracy: clean, attacked, certified
for seed, split in enumerate(splits):
    for name, models in contestants(seed).items():
        model = best_under_attack(models, split)
        chosen.setdefault(name, []).append(model)
        row = [model.score(*split.test), *accuracies(model, *split.test, 5)]
        results.setdefault(name, []).append(row)

means, halves = robust.mean_interval(np.transpose(list(results.values()), (1, 2, 0)))
kinds = ["clean", "after the attack", "certified"]
plots.bars(
    list(results),
    dict(zip(kinds, means, strict=True)),
    bands=dict(zip(kinds, halves, strict=True)),
    title="Only the network trained on the floor certifies more than linear FDROP",
    xlabel="test accuracy, with 95% intervals; the attack and the certificate have K = 5",
    colour_as=["random", None, "FDROP"],
    form=".1%",
)

# %% [markdown] id="14-paired"
# Here are the paired differences, and one more control.
# Small weights make every deletion small, so perhaps a heavy penalty alone would buy the certificate.

# %% id="14-differences"
ours = np.array(results["trained on the floor"])
print(f"{'the floor, minus':22}" + "".join(f"{kind:>18}" for kind in kinds))
for name in ("linear FDROP", "plain network", "trained on the attack"):
    points = zip(*robust.mean_interval(100 * (ours - results[name])), strict=True)
    print(f"{name:22}" + "".join(f"{mean:+12.1f} ± {half:3.1f}" for mean, half in points))

print("\nplain networks with a heavy penalty, on the first split:")
for alpha in (0.03, 0.1, 0.3):
    heavy = robust.FDROPNetwork(K=0, alpha=alpha, random_state=0).fit(*splits[0].train)
    clean = heavy.score(X_test, y_test)
    _, certified = accuracies(heavy, X_test, y_test, 5)
    print(f"  alpha = {alpha:<5} clean {clean:.1%}, certified {certified:.1%}")

# %% [markdown] id="14-verdict"
# Under attack, the plain network's lead over linear FDROP shrinks to a few points, and it certifies far less.
# Trained on the floor, the network is as accurate on clean images as the plain one, and what it can *prove* is about ten points above linear FDROP.
# None of the three heavy penalties comes near that.
#
# The network trained on the attack does as well against the attack, or a little better, and it certifies far less.
# Its true accuracy under deletion lies somewhere between its two bars.
# It may well be near the top, but we can't know.
#
# ## How wide is the gap?
#
# Now vary the budget, for the networks that we have, without training again.

# %% id="14-against-k" tags=["slide"]
networks = ["plain network", "trained on the attack", "trained on the floor"]
budgets = [0, 2, 5, 8, 12]
panels = {}
for name in networks:
    curves = np.array(
        [
            [accuracies(model, X[:500], y[:500], K) for K in budgets]
            for model, (_, _, (X, y)) in zip(chosen[name], splits, strict=True)
        ]
    )
    panels[name] = {"after the attack": curves[..., 0], "certified": curves[..., 1]}
plots.repeated_curves(
    budgets,
    panels,
    title="The truth lies between the curves, and training on the floor narrows the gap",
    xlabel="pixels deleted, K",
    ylabel="test accuracy",
    colour_as=[None, "FDROP"],
)

# %% [markdown] id="14-undecided"
# An image between the curves is **undecided**: the attack failed, and so did the certificate.
# Which bound is to blame?
# For $K = 2$, brute force can tell us.

# %% [markdown] tags=["slide-heading"]
# ## Two deletions: brute force settles the undecided images
# Undecided: the attack failed, and so did the certificate.

# %% id="14-settled" tags=["slide"]
print(f"{'of 1,500 images':22}{'undecided':>10}{'really safe':>13}{'attack missed':>15}")
for name in networks:
    model = chosen[name][0]
    survives = model.predict(model.attack(X_test, y_test, 2)) == y_test
    undecided = np.flatnonzero(survives & (model.certified_margins(X_test, y_test, 2) <= 0))
    truths = [worst_of_two(*only_ink(model.network_, X_test[i]), y_test[i]) for i in undecided]
    safe = sum(truth > 0 for truth in truths)
    print(f"{name:22}{len(undecided):10}{safe:13}{len(undecided) - safe:15}")

# %% [markdown] id="14-on-a-digit"
# On these networks, and at this budget, the fault is the floor's.
# So a low certificate doesn't show that a network is fragile, any more than a failed attack shows that it is robust.
# But we needed brute force to learn that, and for five pixels it would take hundreds of millions of trials for each image.
#
# ## One digit
#
# **How to read it.**
# The left panel shows the pixels that the attack deletes.
# On the right, the true worst margin is somewhere in the grey band.
# The image is certified while the whole band is above 0, and broken once all of it is below.
# Move $K$ until the verdict changes, and then switch to the plain network and watch the band widen.

# %% id="14-widget" tags=["slide"]
widgets.certify_digit({name: chosen[name][0] for name in reversed(networks)}, X_test, y_test)

# %% [markdown] id="14-weights"
# ## What the units learned
#
# In chapter 8, FDROP spread its weight, so that no pixel was worth deleting.
# Do the hidden units do the same?
# We draw the five that matter most in our first plain network (above), and in one trained on the floor (below).
# Each is labelled with the answer that it votes for.
# We also measure how much of a unit's input its five largest terms hold, on the test images.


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
for label, model in {"plain": plain, "floor": chosen["trained on the floor"][0]}.items():
    W, _, v, _ = model.network_
    concentration[label] = np.mean([share_in_top_five(W[unit]) for unit in main_units(model)])
    for unit in main_units(model):
        maps[f"{label} net\nunit {unit}: {'odd' if v[unit] > 0 else 'even'}"] = W[unit]
plots.weight_maps(
    maps,
    title=f"Five pixels hold {concentration['plain']:.0%} of a plain unit's input, "
    f"and {concentration['floor']:.0%} after training on the floor",
    legend="weight",
)

# %% [markdown] tags=["slide"]
# ## What you learned
# - One sort for each hidden unit puts a floor under a network's worst margin.
# - A failed attack proves nothing. A positive floor proves the image safe.
# - Trained on the floor, a network certifies about ten points more than linear FDROP.

# %% [markdown] id="14-closing"
# The lower row has broad patches of nearly equal weight, where the upper has peaks.
# It is FDROP's answer, once for each unit.
#
# ## What you learned
#
# - When the worst case is too hard to find, give the adversary more power until it is easy.
#   The result is a floor, and a positive floor is a proof.
# - An attack gives a ceiling.
#   It can show that a model is fragile, and never that it is robust.
# - A floor is loose for a network that was not trained on it.
#   Training on it makes the network both robust and easy to certify.
#
# **What this doesn't show.**
# We used one hidden layer, and small digits.
# With more layers, each passes a range of values to the next, and the floor gets looser at every step.
# A certificate covers one image and one kind of damage: it says nothing of six deletions, or of pixels that are added.
# And the certified accuracy is measured on test images, so it is an estimate like any other.
#
# ## Check your understanding
#
# **For which networks is the floor exact?**
#
# <details><summary>Answer</summary>
#
# It is exact whenever one deletion is the worst for all the units at once.
# That is always so with a single hidden unit, and with $K = 0$.
#
# </details>
#
# **Network A survives the attack on 95% of images and is certified on 40%. For B the figures are 88% and 86%. Which is more robust?**
#
# <details><summary>Answer</summary>
#
# You can't tell.
# A's true figure is anywhere from 40% to 95%, and B's from 86% to 88%.
# If someone will really search for the worst deletion, B is the one that you can make a promise about.
#
# </details>
#
# **Further reading.**
# Gowal et al., [On the Effectiveness of Interval Bound Propagation for Training Verifiably Robust Models](https://arxiv.org/abs/1810.12715), 2018.
# Chiang et al., [Certified Defenses for Adversarial Patches](https://arxiv.org/abs/2003.06693), 2020.
# Athalye, Carlini and Wagner, [Obfuscated Gradients Give a False Sense of Security](https://arxiv.org/abs/1802.00420), 2018.
