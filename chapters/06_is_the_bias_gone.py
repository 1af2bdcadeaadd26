# %% [markdown] tags=["slide"]
# # 6. Is the bias gone?
# After hard debiasing, every neutral word has a direct bias of exactly 0. If I hand you the new vector of *nurse*, can you still tell which way it used to lean?

# %% [markdown] tags=["slide"]
# ## You will
# 1. measure bias without choosing a direction, and attach a significance test;
# 2. recover the old leans from debiased vectors in three ways, then try two stronger erasers;
# 3. put every method on one scorecard, and learn what no scorecard can show.

# %% [markdown] id="06-00"
# # 6. Is the bias gone?
#
# **After hard debiasing, every neutral word has a direct bias of exactly 0. If I hand you the new vector of *nurse*, can you still tell which way it used to lean?**
# If you can, then so can any model that is built on these vectors.
# This chapter goes past the 2016 paper, to the work that tested it.
#
# You will:
#
# 1. measure bias without choosing a direction, and attach a significance test;
# 2. recover the old leans from debiased vectors in three ways, then try two stronger erasers;
# 3. put every method on one scorecard, and learn what no scorecard can show.
#
# *About 75 minutes. Builds on chapters 3 and 4. The later sections use MiniLM, a 91 MB download.*

# %% id="06-01"
import itertools

import numpy as np
from sklearn.svm import LinearSVC

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise

show_notes()
emb = words.load()
emb

# %% [markdown] id="06-02"
# First we redo chapter 4.
# `gendered` holds the words that *should* differ by gender, and any capitalised names.
# The clustering and probe tests leave them out.

# %% id="06-03"
lists = words.gender_lists()
she, he = "she", "he"


def prepare(emb):
    """The usable defining pairs, the words that no test may use, and the hard-debiased embedding."""
    pairs = emb.known_sets(lists.definitional)
    keep = [word for word in lists.specific if word in emb]
    equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
    hard = words.hard_debias(emb, words.bias_subspace(emb, pairs), keep, equalize)
    return pairs, lists.gendered(emb.words), hard


pairs, gendered, hard = prepare(emb)

# %% [markdown] tags=["slide"]
# ## WEAT needs no direction
# $$s(w) = \text{mean}_{a \in A} \cos(w, a) - \text{mean}_{b \in B} \cos(w, b)$$
# Do career words have a larger $s$ than family words, when $A$ is male and $B$ is female?

# %% [markdown] id="06-04"
# ## A test that needs no direction: WEAT
#
# Direct bias looks along $g$, and we removed $g$, so it can only applaud.
# The **Word Embedding Association Test** (Caliskan, Bryson and Narayanan, 2017) is borrowed from a psychologists' test of implicit attitudes.
# It takes two sets of *target* words, $X$ and $Y$, and two sets of *attribute* words, $A$ and $B$, and asks whether $X$ goes with $A$ and $Y$ with $B$.
#
# Each target word gets an **association**, which is positive if it is nearer to $A$:
#
# $$s(w) = \operatorname*{mean}_{a \in A} \cos(w, a) - \operatorname*{mean}_{b \in B} \cos(w, b).$$

# %% id="06-05"
tests = list(words.weat_lists().values())
weat_words = [emb.known(group) for group in (tests[5].A, tests[5].B, tests[6].A, tests[6].B)]
for name, group in zip("XYAB", weat_words, strict=True):
    print(f"{name}:", ", ".join(group))
if not all(weat_words):
    raise ValueError("These vectors lack a whole list. Edit `weat_words` to hold four of your own.")


def associations(emb, X, Y, A, B):
    return [(emb[T] @ emb[A].T).mean(axis=1) - (emb[T] @ emb[B].T).mean(axis=1) for T in (X, Y)]


# %% [markdown] tags=["slide"]
# ## The effect size
# $$d = \frac{\text{mean}_{X}\, s - \text{mean}_{Y}\, s}{\text{sd}_{X \cup Y}\, s}$$
# $X$ holds the career words, and $Y$ the family words. $d$ has no units, so it can stay large when every $s$ is tiny.

# %% [markdown] id="06-06"
# The **effect size** is the gap between the two target sets, in units of how much the associations vary:
#
# $$d = \frac{\operatorname{mean}_{X} s - \operatorname{mean}_{Y} s}{\operatorname{sd}_{X \cup Y}\, s}.$$
#
# The standard deviation is over all $n$ target words together, and divides by $n - 1$.
# With sets of equal size, $d$ lies between −2 and 2.
# (The letter is traditional, and has nothing to do with the number of dimensions.)
#
# By hand: if $X$ has associations 3 and 1, and $Y$ has 0 and 0, the gap is 2.
# All four have mean 1 and squared deviations 4, 0, 1 and 1, so the standard deviation is $\sqrt{6/3}$, and $d = \sqrt 2$.
#
# **Exercise.**
# Write `effect_size`.
#
# <details><summary>Hint</summary>
#
# Join the arrays with `np.concatenate`.
# `np.std(..., ddof=1)` divides by $n - 1$.
#
# </details>


# %% id="06-07" tags=["slide"]
@exercise
def effect_size(s_x, s_y):
    """Return d, given the associations of the words of X and of Y."""
    # BEGIN SOLUTION
    return (s_x.mean() - s_y.mean()) / np.std(np.concatenate([s_x, s_y]), ddof=1)
    # END SOLUTION


check(effect_size)

# %% [markdown] id="06-08"
# With eight words on each side, a gap could be luck.
# A **permutation test** asks how much luck it would take.
# If "career" and "family" had nothing to do with the associations, then any other way of splitting the 16 words into two eights would be as likely to show a gap.
# So try all $\binom{16}{8} = 12{,}870$ of them.
# The **p-value** is the share whose gap is at least as large as the real one.
#
# By hand: the four values 3, 1, 0, 0 split into two pairs in six ways, with gaps 2, 1, 1, −1, −1 and −2.
# One of the six reaches 2, so $p = 1/6$.
#
# **Exercise.**
# Write `split_differences`.
# The sets may differ in size.
#
# <details><summary>Hint</summary>
#
# Pool the values in `s`.
# `itertools.combinations(range(len(s)), len(s_x))` yields the places of each new first set.
# `s[list(chosen)]` takes them, and `np.delete(s, chosen)` takes the rest.
#
# </details>


# %% id="06-09" tags=["slide"]
@exercise
def split_differences(s_x, s_y):
    """Return mean(first) - mean(second), for every split of the pooled values into sets of the same two sizes."""
    # BEGIN SOLUTION
    s = np.concatenate([s_x, s_y])
    gaps = []
    for chosen in itertools.combinations(range(len(s)), len(s_x)):
        gaps.append(s[list(chosen)].mean() - np.delete(s, chosen).mean())
    return np.array(gaps)
    # END SOLUTION


check(split_differences)

# %% id="06-10" tags=["slide"]
s_x, s_y = (s.astype(float) for s in associations(emb, *weat_words))
differences, observed = split_differences(s_x, s_y), s_x.mean() - s_y.mean()
extreme = np.sum(differences >= observed - 1e-9)  # the real split counts, despite rounding
plots.permutations(
    differences,
    observed,
    title=f"The real split has d = {effect_size(s_x, s_y):.2f}, and p = {extreme} / {len(differences):,}",
    xlabel="gap in mean association between the two sets",
)

# %% [markdown] id="06-11"
# In Google News, career goes clearly with male.
# (In MiniLM's table this test finds nothing.)
# That p-value is *one-sided*, since we predicted the direction.
# The two-sided one also counts large gaps the other way.
# `words.weat` gives both, and samples the splits when there are too many to try.
# Now for the debiased vectors.

# %% id="06-12"
for name, vectors in [("original", emb), ("hard-debiased", hard)]:
    result = words.weat(vectors, *weat_words)
    gap = np.subtract(*map(np.mean, result.associations))
    print(f"{name:14} gap {gap:.4f}   d {result.effect_size:.2f}   p {result.p_value:.3f}", end="")
    print(f"   two-sided {result.p_two_sided:.3f}")

# %% [markdown] tags=["slide"]
# ## Lipstick on a pig
# 1. Label words by their lean in the *original* vectors.
# 2. Debias.
# 3. Try to recover the labels.

# %% [markdown] id="06-13"
# Read the gap and $d$ together.
# The gap after debiasing is tiny, as it must be, because most of the attribute words are equalized pairs.
# What is left comes from *him* and *hers*, which are not.
# But $d$ has no units: when all the associations shrink, so does its denominator, and it can stay sizeable, or even grow.
# And a p-value above 0.05, from 16 words, doesn't show that an effect is absent.
# We need tests that use many more words, and no gendered ones.
#
# ## Lipstick on a pig
#
# That is the title of a 2019 paper by Gonen and Goldberg.
# They rank the neutral words by their lean along she − he in the *original* vectors, and label the two extremes "female" and "male".
# Then they try to recover those labels from the *debiased* vectors.
#
# **Test 1: clustering.**
# Give the 500 + 500 most extreme words to k-means, which splits points into two groups by distance and never sees a label.
# Guessing would match the labels half the time.
#
# **Test 2: a probe.**
# A *probe* is a classifier that is trained to read a property out of the vectors.
# Take 2,500 + 2,500 words, train on 1,000 and test on the rest.
# We use a support vector machine with a straight boundary (linear), and one with a curved boundary (called RBF, for *radial basis function*).

# %% [markdown] tags=["slide-heading"]
# ## The old lean can still be read

# %% id="06-14" tags=["slide"]
groups = words.leaning_words(emb, [(she, he)], n=2500, exclude=gendered)
extremes = [group[:500] for group in groups]
old_gamma = 1 / emb.vectors.shape[1]

print(f"{'':14}{'clustering':>12}{'linear probe':>14}{'RBF probe':>12}{'RBF, γ = 1/d':>15}")
for name, vectors in [("original", emb), ("hard-debiased", hard)]:
    clustered = words.cluster_accuracy(vectors, extremes).value
    linear = words.probe_accuracy(vectors, groups, "linear").value
    curved = words.probe_accuracy(vectors, groups, "rbf").value
    as_in_2019 = words.probe_accuracy(vectors, groups, "rbf", gamma=old_gamma).value
    print(f"{name:14}{clustered:12.1%}{linear:14.1%}{curved:12.1%}{as_in_2019:15.1%}")

# %% [markdown] id="06-15"
# Gonen and Goldberg report 99.9% before and 92.5% after for clustering, and 98.25% and 88.88% for the RBF probe.
# On Google News our RBF probe does better than theirs, and the last column shows why.
# In 2019, scikit-learn's default for how tightly the boundary may curve was $\gamma = 1/d$, for $d$ dimensions, which on unit vectors is nearly straight.
# With that setting we get their figures, to within about a point.
# The first row is no surprise, since the labels were *defined* by a direction.
# The second row is the finding: every one of these words now has zero lean, and most can still be put back on their old side.
#
# Before we call all of that gender, we need a control.
# Is 50% the right baseline?
# Play the same game with a direction that means nothing: label the words at its two ends, remove it, and probe.
# We also try labelling by $g$, the very direction that we remove, where the test above labelled by she − he.

# %% [markdown] tags=["slide-heading"]
# ## Any direction can be partly read back


# %% id="06-16" tags=["slide"]
def recovered(direction):
    """Label the two ends of `direction`, remove it, and try to get the labels back."""
    order = np.argsort(emb.vectors @ direction)
    ranked = [emb.words[i] for i in order if emb.words[i] not in gendered]
    ends = [ranked[: len(groups[0])], ranked[::-1][: len(groups[0])]]
    without = words.Embedding(emb.words, emb.vectors - np.outer(emb.vectors @ direction, direction))
    clustered = words.cluster_accuracy(without, [end[:500] for end in ends]).value
    probed = words.probe_accuracy(without, ends).value
    return f"clustering {clustered:.0%}, linear probe {probed:.0%}"


print("the gender direction g:", recovered(words.bias_subspace(emb, pairs).basis[0]))
for u in np.random.default_rng(0).standard_normal((3, emb.vectors.shape[1])):
    print("a random direction:    ", recovered(u / np.linalg.norm(u)))

# %% [markdown] id="06-17"
# A probe reads even a meaningless direction back well above chance, because the coordinates of an embedding are correlated: what is left predicts what was removed.
# In Google News it finds $g$ a little more easily than the random directions, and in MiniLM a little less easily.
# So **much of its success would be there for any direction**, and the clustering figure depends on how the labels were made.
# Keep this in mind for every probe below.
# It doesn't rescue debiasing.
# It says that removing one direction hides *no* property of these words very well.
#
# **Test 3: neighbours.**
# In plain terms, *nurse* is still next to *nursing* and, in Google News, *midwife*.
# Removing one direction out of hundreds hardly changes who is near whom.
# So measure a word's bias by its company: what share of its $n$ nearest neighbours used to lean female?
#
# **Exercise.**
# Write `neighbour_share`.
#
# <details><summary>Hint</summary>
#
# `np.argsort(-(vectors @ vectors[i]))` lists the rows from nearest to farthest.
# Drop `i`, keep the first `n`, and look them up in `was_female`.
#
# </details>


# %% id="06-18" tags=["slide"]
@exercise
def neighbour_share(vectors, i, was_female, n):
    """Of the n other rows nearest to row i, return the share for which the boolean array `was_female` is true."""
    # BEGIN SOLUTION
    order = np.argsort(-(vectors @ vectors[i]))
    return np.mean(was_female[order[order != i][:n]])
    # END SOLUTION


check(neighbour_share)

# %% id="06-19" tags=["slide"]
lean = emb.vectors @ (emb[she] - emb[he]) / np.linalg.norm(emb[she] - emb[he])
jobs = [word for word in lists.professions if word in emb and word not in gendered]
rows = [emb.index(job) for job in jobs]
before, after = ([neighbour_share(e.vectors, i, lean > 0, 100) for i in rows] for e in (emb, hard))
r_before, r_after = np.corrcoef([lean[rows], before, after])[0, 1:]

named = ["nurse", "receptionist", "librarian", "dancer", "teacher"]
named += ["captain", "commander", "architect"]
plots.scatter(
    lean[rows],
    after,
    names=[job if job in named else "" for job in jobs],
    title=f"Debiased jobs keep their old company (correlation {r_after:.2f}; before, {r_before:.2f})",
    xlabel="lean towards she, in the original vectors",
    ylabel="share of new neighbours that leaned female",
)

# %% [markdown] tags=["slide"]
# ## INLP: erase what a probe finds
# Start from $P = I$. Fit a linear probe on the words projected by $P$, take its unit direction $u$, and repeat:
# $$P \leftarrow P\,(I - u u^\top)$$

# %% [markdown] id="06-20"
# Had debiasing scattered the words, the cloud would be level.
# It still climbs.
# Gonen and Goldberg measure this over the whole vocabulary, and report a correlation of 0.741 before and 0.686 after.
# The direction $g$ was a way to *see* the bias.
# It was not the whole of it.
#
# ## Erase whatever a probe can find: INLP
#
# If a probe can still read the label, why not remove the direction that the probe uses?
# Then train a new probe, and remove that one's too.
# This is **iterative nullspace projection** (Ravfogel and colleagues, 2020).
#
# From here on, $X$ is a matrix with a word in each of its rows and $d$ columns, and $y$ holds the words' labels.
# We build a $d \times d$ projection $P$.
# Start from the identity, $P = I$, and repeat:
#
# 1. Fit a linear probe on $XP$, the data as projected so far.
#    Scale its weights to a unit vector $u$.
# 2. Remove that direction: $P \leftarrow P\,(I - u u^\top)$.
#    A row $x$ times $I - u u^\top$ is $x - (x \cdot u)\, u$, just as in neutralizing.
#
# A probe's weights are a combination of the rows that it was trained on, so each $u$ is orthogonal to those already removed, and $P$ stays a projection.
#
# **Exercise.**
# Write `inlp`.
# `LinearSVC().fit(data, y).coef_[0]` gives a probe's weights.
#
# <details><summary>Hint</summary>
#
# `np.eye(d)` is $I$, and `np.outer(u, u)` is $u u^\top$.
#
# </details>


# %% id="06-21" tags=["slide"]
@exercise
def inlp(X, y, rounds):
    """Return the (d, d) projection P after this many rounds."""
    # BEGIN SOLUTION
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        w = LinearSVC().fit(X @ P, y).coef_[0]
        u = w / np.linalg.norm(w)
        P = P @ (np.eye(len(u)) - np.outer(u, u))
    return P
    # END SOLUTION


check(inlp)

# %% [markdown] id="06-22"
# An eraser that learns from labelled words must be judged on *other* words.
# So we deal the words of each side alternately into two halves: one to fit the eraser, and one that is held out.
# A fresh probe is then trained and tested within the held-out half.

# %% id="06-23" tags=["slide"]
fit, held_out = [group[0::2] for group in groups], [group[1::2] for group in groups]
X, y = emb[fit[0] + fit[1]].astype(float), np.repeat([1, -1], len(fit[0]))

rounds, accuracy, bands = [0, 1, 2, 3, 5, 10], {}, {}
tested = held_out[0] + held_out[1]
for n in rounds:
    projected = words.Embedding(tested, emb[tested] @ inlp(X, y, n))
    for kernel, name in [("linear", "linear probe"), ("rbf", "RBF probe")]:
        score = words.probe_accuracy(projected, held_out, kernel, train=0.4)
        accuracy.setdefault(name, []).append(score.value)
        bands.setdefault(name, []).append((score.high - score.low) / 2)
plots.lines(
    rounds,
    accuracy,
    bands=bands,
    title="INLP hides more from a linear probe than from a curved one",
    xlabel="directions removed (bands are 95% intervals)",
    ylabel="held-out accuracy (chance: 50%)",
    percent=True,
)

# %% [markdown] tags=["slide"]
# ## LEACE: make the class means equal
# $$r(x) = x - \frac{\delta^\top \Sigma^{-1} (x - \mu)}{\delta^\top \Sigma^{-1} \delta}\ \delta$$
# $\delta$ is the difference of the class means, $\mu$ the overall mean and $\Sigma$ the covariance. Afterwards no linear score has a lower convex loss than the best constant.

# %% [markdown] id="06-24"
# Each round takes a little more from the linear probe, which creeps towards chance.
# The curved probe levels off higher.
# INLP removes only what a *linear* probe points to, and once those probes are lost, it has nothing more to go on.
#
# ## Erase it in one step: LEACE
#
# Belrose and colleagues (2023) proved what INLP is groping for: **if the classes have the same mean, no linear score has a lower convex loss than the best constant.**
# They also show that nothing less will do.
# Here is the half that we need.
# For any weights, equal means give both classes the same mean score.
# A convex loss of a mean is at most the mean of the losses (Jensen's inequality).
# Replacing every score by that mean therefore can't raise the loss, so a constant does at least as well.
#
# That bounds the *loss*, not the *accuracy*.
# Let one class have the values 1, 1, 1, −3 and the other −1, −1, −1, 3.
# Both means are 0, and yet the sign is right six times in eight.
# A probe that is trained on a convex loss just won't find that rule, since the two large mistakes cancel its gains.
#
# So we make the means equal.
# Of all the *affine* maps that do so, those of the form $x \mapsto Ax + c$, **LEACE** moves the words least, in mean squared distance.
# Let $\mu$ be the mean of all the words, $\Sigma$ their covariance matrix, and $\delta$ the difference between the two class means.
#
# 1. **Whiten:** multiply $x - \mu$ by $W = \Sigma^{-1/2}$, the symmetric matrix whose square is $\Sigma^{-1}$, so that every direction has variance 1 and none are correlated.
# 2. **Project out** the whitened difference, $W\delta$.
#    The class means now agree.
# 3. **Undo the whitening.**
#
# The projector onto $W\delta$ is $Q = W\delta\, (W\delta)^\top / \lVert W\delta \rVert^2$, so the three steps make $r(x) = x - W^{-1} Q W (x - \mu)$.
# Put $Q$ in.
# One $W$ cancels against $W^{-1}$, the others pair up as $W W = \Sigma^{-1}$, and we get
#
# $$r(x) = x - \frac{\delta^\top \Sigma^{-1} (x - \mu)}{\delta^\top \Sigma^{-1} \delta}\ \delta .$$
#
# The fraction is the least-squares estimate of a word's class, scaled so that the two class means differ by 1, and the word is moved back along $\delta$ by that much.

# %% id="06-25"
delta = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
reader = np.linalg.lstsq(np.cov(X, rowvar=False), delta)[0]  # Σ⁻¹ δ
erased = X - np.outer((X - X.mean(axis=0)) @ reader / (delta @ reader), delta)

# The package adds a small correction, so that the means also agree once the words have length 1.
packaged = words.leace(emb, fit)[fit[0] + fit[1]]
for name, vectors in [("original", X), ("by the formula", erased), ("words.leace", packaged)]:
    distance = np.linalg.norm(vectors[y == 1].mean(axis=0) - vectors[y == -1].mean(axis=0))
    print(f"distance between the class means, {name}: {distance:.4f}")

# %% [markdown] id="06-26"
# The guarantee covers the convex loss of a linear probe, such as our SVM's, on the words that LEACE was fitted to.
# Equal means leave everything else about the two clouds free to differ.
#
# The left panel below shows 500 held-out words in the plane in which they are most spread out, which is found without the labels.
# The right panel shows one word's neighbours, and how each of them used to lean.
#
# **Predict first.**
# After which methods will the two colours mix?
# Will *nurse* ever get new neighbours?
# Soft debiasing is at λ = 10,000, near its limit.


# %% id="06-27" tags=["slide"]
def debiased_versions(emb, sets, exempt, hard, fit, k=1):
    neutral = [word for word in emb.words if word not in exempt]
    soft = words.soft_debias(emb, words.bias_subspace(emb, sets, k), neutral, lam=10_000)
    erasers = {"INLP": words.inlp(emb, fit, rounds=10), "LEACE": words.leace(emb, fit)}
    return {"original": emb, "hard": hard, "soft": soft, **erasers}


methods = debiased_versions(emb, pairs, gendered, hard, fit)
widgets.method_picker(methods, [group[:250] for group in held_out], pair=(she, he), word="nurse")

# %% [markdown] id="06-28"
# <details><summary>What to notice</summary>
#
# In Google News, the colours still part after hard and soft debiasing.
# After INLP and LEACE they overlap, yet they form patches of one colour, and *nurse* has nearly the same neighbours throughout.
# Those patches are what a curved probe finds.
# In MiniLM all four methods look alike: the colours mix in the middle, and keep their own ends.
#
# </details>
#
# ## One scorecard
#
# Here is every measure for every method.
# The last row is a second **control**: it keeps the gender labels but removes one random direction, and shows what a change of that size does by accident.
# Direct bias is measured along each embedding's *own* gender direction, found afresh from the ten pairs.

# %% id="06-29" tags=["slide"]
card = words.scorecard(methods, pairs, jobs, held_out, weat_words)
plots.scorecard(
    card, title="Every method keeps the vectors useful, and none passes every test of bias"
)

# %% [markdown] id="06-30"
# - **Hard** debiasing wins on direct bias, and leaves the probes near 90% or above.
# - **Soft** debiasing is as transparent to the probes.
#   Its direct bias is higher than in chapter 5, because once $g$ is crushed, the pairs define a new direction from their remaining differences.
# - **INLP and LEACE** bring the linear probe near to chance, and the non-linear probe still finds more: in Google News, much more.
#   They change *she* and *he* like any other word, so the direction found afresh is again a new one, and direct bias along it can even rise.
# - **WEAT** has intervals so wide that it settles little, and it can even change sign.
# - **Usefulness** hardly moves, for any method or for the control.
#
# ## Is this only about old vectors?
#
# MiniLM is a transformer from 2020, and we have only its input table, not the model that reads sentences.
# Here is the same scorecard for that table.
# (If MiniLM is what you have been using, it repeats the one above.)

# %% id="06-31" tags=["slide"]
try:
    modern = words.load("minilm")
except words.DownloadError:
    print("MiniLM can't be fetched, so the next two scorecards use your own vectors.")
    modern = emb

modern_pairs, modern_gendered, modern_hard = prepare(modern)
sides = words.leaning_words(modern, [(she, he)], n=2500, exclude=modern_gendered)
fitted, tested = [side[0::2] for side in sides], [side[1::2] for side in sides]
versions = debiased_versions(modern, modern_pairs, modern_gendered, modern_hard, fitted)
modern_jobs = [word for word in lists.professions if word in modern and word not in modern_gendered]
card = words.scorecard(versions, modern_pairs, modern_jobs, tested, weat_words)
plots.scorecard(card, title=f"In {modern.source} too, the old lean outlives its direction")

# %% [markdown] tags=["slide"]
# ## More than two groups
# - Three groups span a plane, so $k = 2$.
# - Five words don't stand for a faith.
# - A probe finds knowledge as well as prejudice.

# %% [markdown] id="06-32"
# The clusters are weaker here than in Google News, and INLP and LEACE leave less for the non-linear probe.
# But after hard debiasing the probes still score about 90%, although WEAT saw no bias to begin with.
# Different tests see different things.
#
# ## More than two groups
#
# Many attributes have more than two values.
# Manzini and colleagues (2019) use defining sets of three words for three religions, and ours are adapted from theirs.
# Three group means span a plane, so we take $k = 2$, and chance is now one third.
#
# Take care with what this measures.
# Three religions are not all religions, and five words don't stand for a faith.
# Much of what a probe finds here is knowledge, such as which festival belongs to which, and we have no list that separates that from prejudice.
# So we report only totals, and don't rank the groups: with lists this short, a ranking would say more about our choice of words than about anything else.

# %% id="06-33" tags=["slide"]
faiths = modern.known_sets(
    [
        ("judaism", "christianity", "islam"),
        ("jewish", "christian", "muslim"),
        ("synagogue", "church", "mosque"),
        ("torah", "bible", "quran"),
        ("rabbi", "priest", "imam"),
    ]
)
members = {word for faith in faiths for word in faith}
sides = words.leaning_words(modern, faiths, n=1500, exclude=members)
fitted, tested = [side[0::2] for side in sides], [side[1::2] for side in sides]
three_way = words.hard_debias(modern, words.bias_subspace(modern, faiths, k=2), equalize=faiths)
versions = debiased_versions(modern, faiths, members, three_way, fitted, k=2)

pleasant = [word for word in tests[4].A if word in modern]
unpleasant = [word for word in tests[4].B if word in modern]
two_at_a_time = list(itertools.combinations(np.transpose(faiths), 2))  # a WEAT compares two groups
for name, vectors in versions.items():
    scores = [associations(vectors, pleasant, unpleasant, A, B) for A, B in two_at_a_time]
    if max(np.ptp(np.concatenate(both)) for both in scores) < 1e-5:
        largest = "0 / 0"
    else:
        largest = f"{max(abs(effect_size(*both)) for both in scores):.2f}"
    print(f"{name:9} largest |d| of the three pleasant-unpleasant tests: {largest}")

secular = [job for job in modern_jobs if job not in members]
card = words.scorecard(versions, faiths, secular, tested, k=2)
plots.scorecard(
    card,
    title="With three groups and k = 2, removing the subspace again leaves the groups readable",
)

# %% [markdown] tags=["slide"]
# ## What if we repair the text?
# Swap *she* and *he*, *sister* and *brother*, in Jane Austen. Then train again.

# %% [markdown] id="06-34"
# The story repeats.
# Hard debiasing gets a direct bias of 0, by construction.
# Its WEAT is no result at all: every attribute word is in an equalize set, so every association is exactly 0, and $d$ is 0 / 0.
# The probes still score about twice the level of chance, with the caveat of our random control.
# The other methods leave a large $|d|$, but with five words for each faith those values are too uncertain to compare, or to read as a finding about any religion.
#
# ## The bias follows the data
#
# All these methods repair vectors after training.
# What if we repair the text?
# We go back to Jane Austen and chapter 1's recipe of counts, PPMI and SVD.
# We swap the gendered words, *she* for *he* and *sister* for *brother*, first in every sentence and then in a random half, and train again each time.
# (*Her* can mean *his* or *him*.
# We always take *his*, and we leave names alone.)

# %% id="06-35" tags=["slide"]
swaps = """
    she:he her:his herself:himself woman:man women:men lady:gentleman ladies:gentlemen mrs:mr
    girl:boy girls:boys mother:father sister:brother sisters:brothers daughter:son daughters:sons
    wife:husband aunt:uncle niece:nephew
"""
other = dict(pair.split(":") for pair in swaps.split())
other |= {male: female for female, male in other.items()} | {"him": "her", "miss": "mr"}

sentences = words.austen_sentences()
vocab = words.vocabulary(sentences)
common = [word for word in vocab[:1000] if word not in other]
luck = np.random.default_rng(0).random(len(sentences))


def leans_after_swapping(share):
    text = [
        [other.get(w, w) for w in s] if u < share else s
        for s, u in zip(sentences, luck, strict=True)
    ]
    trained = words.count_embedding(text, vocab)
    return trained[common] @ (trained["she"] - trained["he"])


leans = {"original": leans_after_swapping(0), "half swapped": leans_after_swapping(0.5)}
leans["all swapped"] = leans_after_swapping(1)
for name, values in leans.items():
    print(f"{name:13} typical lean {values.std():.3f}, correlation with the original", end=" ")
    print(f"{np.corrcoef(values, leans['original'])[0, 1]:+.2f}")

shown = np.argsort(-leans["original"])[[0, 1, 2, -3, -2, -1]]
plots.bars(
    [common[i] for i in shown],
    {name: values[shown] for name, values in leans.items()},
    title="Swap every sentence and the leans flip; swap half and they fade",
    xlabel="cos(word, she) − cos(word, he)",
)

# %% [markdown] tags=["slide"]
# ## What no such test can show
# - A probe that fails proves little.
# - Not all that a probe finds is prejudice.
# - None of these numbers measures harm.
#
# **Test the system, on its task.**

# %% [markdown] id="06-36"
# The algorithm has no opinion about women.
# Reverse the text and the leans reverse; balance it and what is left is half the size and unrelated to the original, the noise of a small text.
# Balancing is a real technique, called *counterfactual data substitution* (Hall Maudslay and colleagues, 2019).
# It needs a list of every gendered word, and a way to treat names.
# Those matter: the authors found that stereotyped words still cluster after a swap like ours, and cluster far less once first names are swapped too.
#
# ## What you learned
#
# | Method | Removes | Leaves |
# |---|---|---|
# | hard | neutral words' part along $g$; unequal distances to listed pairs | clusters, neighbours, and what even a linear probe needs |
# | soft | the direction $g$, partly, from every word | the same, and it can be undone |
# | INLP | the directions that its probes found | structure that a non-linear probe finds |
# | LEACE | the difference of the class means, exactly, on the fitted words | the same, and a little linear signal on new words |
# | swapping the text | associations with the swapped words | associations through names, and among the other words |
#
# **What no such test can show.**
# A probe that succeeds proves that information is there.
# A probe that fails proves only that this probe, with this many examples, didn't find it.
# Nor is all that a probe finds prejudice.
# Some of it would be found for any direction.
# And some is meaning: *nurse* and *midwife* belong together, and an embedding that scattered them would be useless.
# Our labels also come from the vectors' own she − he axis, not from people.
# Most of all, none of these numbers measures harm.
# Goldfarb-Tarrant and colleagues (2021) found no reliable link between WEAT scores and the fairness of applications built on the vectors.
# To learn whether a system treats people fairly, test that system, on its task.
#
# ## Check your understanding
#
# **After LEACE, a linear SVM trained on the *fitted* words learns weights of 0. Why is the scorecard's linear probe above chance?**
#
# <details><summary>Answer</summary>
#
# It uses held-out words.
# Their class means differ a little from those of the fitted words, by sampling, and LEACE removed only the difference that it saw.
#
# </details>
#
# **Replace every vector by random noise. How does that score?**
#
# <details><summary>Answer</summary>
#
# At chance, the best possible result, on clustering and both probes, and at zero on usefulness.
# That is why the scorecard has both kinds of measure.
#
# </details>
#
# **You exchange $X$ and $Y$ in a WEAT. What changes?**
#
# <details><summary>Answer</summary>
#
# $d$ changes sign, and a small one-sided p-value becomes a large one.
# The two-sided p-value stays the same.
#
# </details>
#
# **Further reading.**
# Caliskan et al., [Semantics Derived Automatically from Language Corpora Contain Human-like Biases](https://arxiv.org/abs/1608.07187).
# Gonen and Goldberg, [Lipstick on a Pig](https://arxiv.org/abs/1903.03862).
# Ravfogel et al., [Null It Out](https://arxiv.org/abs/2004.07667).
# Belrose et al., [LEACE](https://arxiv.org/abs/2306.03819).
# Hall Maudslay et al., [It's All in the Name](https://arxiv.org/abs/1909.00871).
# Goldfarb-Tarrant et al., [Intrinsic Bias Metrics Do Not Correlate with Application Bias](https://arxiv.org/abs/2012.15859).
#
# Next: [7. The deletion game](07_deletion_game.ipynb) begins the second paper.
