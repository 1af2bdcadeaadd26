# %% [markdown] tags=["slide"]
# # 6. Is the bias gone?
# After hard debiasing, every neutral word has a direct bias of exactly 0. If I hand you the new vector of *nurse*, can you still tell which way it used to lean?
#
# Later work, which tests *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="06-00"
# # 6. Is the bias gone?
#
# **After hard debiasing, every neutral word has a direct bias of exactly 0. If I hand you the new vector of *nurse*, can you still tell which way it used to lean?**
# If you can, then so might any model that is built on these vectors.
# This chapter goes past the 2016 paper, to the work that tested it.

# %% [markdown] tags=["slide"]
# ## You will
# 1. measure bias without choosing a direction;
# 2. recover the old leans from debiased vectors, and then write a stronger eraser;
# 3. put every method on one scorecard, and learn what no scorecard can show.

# %% [markdown] id="06-goals"
# You will:
#
# 1. measure bias without choosing a direction;
# 2. recover the old leans from debiased vectors, and then write a stronger eraser;
# 3. put every method on one scorecard, and learn what no scorecard can show.
#
# *About 95 minutes for the core path, and 65 more for the optional sections. Builds on chapters 3 and 4, and on Jensen's inequality from [the primer](A_convexity.ipynb). One optional section uses MiniLM, a 91 MB download.*
#
# **Symbols.**
# Several letters change here.
# $d$ is an effect size, $B$ is a list of words, $s$ is a word's association, and $X$ holds words as its rows.
# $T$, $W$ and $\Sigma$ lose their meanings from chapter 5, and get new ones where they appear.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="06-01"
import itertools

import numpy as np
from sklearn.cluster import KMeans
from sklearn.svm import LinearSVC

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] id="06-02"
# First we redo chapter 4.
# `gendered` holds the words that *should* differ by gender, and any capitalised names.
# The clustering and probe tests leave them out.

# %% id="06-03"
lists = words.gender_lists()
she = "she"
he = "he"


def prepare(emb):
    """The usable defining pairs, the words that no test may use, and the hard-debiased embedding."""
    pairs = emb.known_sets(lists.definitional)
    keep = [word for word in lists.specific if word in emb]
    equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
    hard = words.hard_debias(emb, words.bias_subspace(emb, pairs), keep, equalize)
    return pairs, lists.gendered(emb.words), hard


pairs, gendered, hard = prepare(emb)
jobs = [word for word in lists.professions if word in emb and word not in gendered]

# %% [markdown] tags=["slide"]
# ## WEAT needs no direction
# The Word Embedding Association Test (Caliskan et al. 2017) compares lists of words.
# $$s(w) = \text{mean}_{a \in A} \cos(w, a) - \text{mean}_{b \in B} \cos(w, b)$$
# $A$ lists male words, and $B$ female words. Do career words have a larger association $s$ than family words?

# %% [markdown] id="06-04"
# ## A test that needs no direction: WEAT
#
# Direct bias looks only along $g$, and we removed $g$, so it is bound to report success.
# The **Word Embedding Association Test** (Caliskan, Bryson and Narayanan, 2017) is borrowed from a psychologists' test of implicit attitudes.
# It takes two sets of *target* words, $T_1$ and $T_2$, and two sets of *attribute* words, $A$ and $B$, and asks whether $T_1$ goes with $A$ and $T_2$ with $B$.
# We ask whether career words go with male words, and family words with female ones.
#
# Each target word gets an **association**, which is positive if it is nearer to $A$:
#
# $$s(w) = \text{mean}_{a \in A} \cos(w, a) - \text{mean}_{b \in B} \cos(w, b).$$

# %% id="06-05"
published = words.weat_lists()
career_test = published["6: Male names/Female names, Career/Family"]
maths_test = published["7: Math/Arts, Male terms/Female terms"]
career = emb.known(career_test.A)
family = emb.known(career_test.B)
male = emb.known(maths_test.A)  # the career test has first names, which many vocabularies lack
female = emb.known(maths_test.B)

weat_words = [career, family, male, female]
for name, group in zip(["T1", "T2", "A", "B"], weat_words, strict=True):
    print(f"{name}:", ", ".join(group))
if not all(weat_words):
    raise ValueError("These vectors lack a whole list. Edit the four lists to hold your own words.")


def associations(emb, targets, A, B):
    """s(w) for each target word."""
    with_A = emb[targets] @ emb[A].T
    with_B = emb[targets] @ emb[B].T
    return (with_A.mean(axis=1) - with_B.mean(axis=1)).astype(float)


# %% [markdown] tags=["slide"]
# ## The effect size
# $$d = \frac{\text{mean}_{T_1}\, s - \text{mean}_{T_2}\, s}{\text{sd}_{T_1 \cup T_2}\, s}$$
# $T_1$ holds the career words, and $T_2$ the family words. $d$ has no units, so it can stay large when every $s$ is tiny.

# %% [markdown] id="06-06"
# The **effect size** is the gap between the two target sets, in units of how much the associations vary:
#
# $$d = \frac{\text{mean}_{T_1}\, s - \text{mean}_{T_2}\, s}{\text{sd}_{T_1 \cup T_2}\, s}.$$
#
# The standard deviation is over all the target words together, and divides by one less than their number.
# With sets of equal size, $d$ lies between −2 and 2.
# (It is a form of **Cohen's $d$**, and has nothing to do with the number of dimensions.)
#
# By hand: if $T_1$ has associations 3 and 1, and $T_2$ has 0 and 0, the gap is 2.
# All four have mean 1 and squared deviations 4, 0, 1 and 1, so the standard deviation is $\sqrt{6/3}$, and $d = \sqrt 2$.

# %% [markdown] id="06-06-task" tags=["slide-notes"]
# **Exercise.**
# Write `effect_size`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# The numerator keeps the two sets apart, and the denominator pools them.
# The sets may differ in size.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.concatenate` joins arrays, and `np.std` has a setting called `ddof`.
#
# </details>


# %% id="06-07" tags=["slide"]
@exercise
def effect_size(s_x, s_y):
    """Return d. `s_x` holds the associations of the first target set, and `s_y` of the second."""
    # BEGIN SOLUTION
    return (s_x.mean() - s_y.mean()) / np.std(np.concatenate([s_x, s_y]), ddof=1)
    # END SOLUTION


check(effect_size)

# %% [markdown] tags=["slide-heading"]
# ## Career and family, before and after debiasing
# The gap is the career words' mean association with male, minus the family words'. $d$ is the effect size.

# %% id="06-12" tags=["slide"]
for name, vectors in [("original", emb), ("hard-debiased", hard)]:
    s_career = associations(vectors, career, male, female)
    s_family = associations(vectors, family, male, female)
    gap = s_career.mean() - s_family.mean()
    print(f"{name:14} gap {gap:7.4f}   d {effect_size(s_career, s_family):5.2f}")

# %% [markdown] id="06-read-the-gap"
# In the original Google News vectors, career goes clearly with male.
# After debiasing the gap is tiny, because most of the attribute words are in equalized pairs.
# What is left comes from *him* and *hers*, which were not equalized.
# But $d$ has no units: when all the associations shrink, so does its denominator, and $d$ can stay sizeable, or even grow.
# We need tests that use many more words, and no gendered ones.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# This test finds nothing, even before debiasing.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Could the gap be luck?
# Split the 16 target words into two eights in every possible way.
#
# The p-value is the share of splits whose gap is at least the real one.

# %% [markdown] id="06-08"
# ## Optional (15 minutes): could the gap be luck?
#
# With eight words on each side, a gap could be luck.
# A **permutation test** asks how much luck it would take.
# The **null hypothesis** is that "career" and "family" have nothing to do with the associations.
# If so, any other way of splitting the 16 words into two eights would be as likely to show a gap.
# So try all $\binom{16}{8} = 12{,}870$ of them.
# The **p-value** is the share whose gap is at least as large as the real one.
#
# By hand: the four values 3, 1, 0, 0 split into two pairs in six ways, with gaps 2, 1, 1, −1, −1 and −2.
# One of the six reaches 2, so $p = 1/6$.

# %% [markdown] id="06-08-task" tags=["slide-notes"]
# **Exercise.**
# Write `split_differences`.
# The sets may differ in size.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Choose *places* and not values, since a value may occur twice.
# Once the first set is chosen, the second is whatever is left.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `itertools.combinations` yields every choice of so many items, and `np.delete` drops some places from an array.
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
        first = s[list(chosen)]
        second = np.delete(s, chosen)
        gaps.append(first.mean() - second.mean())
    return np.array(gaps)
    # END SOLUTION


check(split_differences)

# %% id="06-10" tags=["slide"]
s_x = associations(emb, career, male, female)
s_y = associations(emb, family, male, female)
differences = split_differences(s_x, s_y)
observed = s_x.mean() - s_y.mean()
extreme = np.sum(differences >= observed - 1e-9)  # the real split counts, despite rounding
plots.permutations(
    differences,
    observed,
    title=f"The real split has d = {effect_size(s_x, s_y):.2f}, and p = {extreme} / {len(differences):,}",
    xlabel="gap in mean association between the two sets",
)

# %% [markdown] id="06-11"
# That p-value is *one-sided*, since we predicted the direction.
# The two-sided p-value also counts large gaps the other way.
# `words.weat` gives both, and samples the splits when there are too many to try.

# %% id="06-p-values"
for name, vectors in [("original", emb), ("hard-debiased", hard)]:
    result = words.weat(vectors, career, family, male, female)
    print(f"{name:14} one-sided p {result.p_value:.3f}   two-sided p {result.p_two_sided:.3f}")

# %% [markdown] id="06-p-caution"
# A p-value above 0.05, from 16 words, doesn't show that an effect is absent.
# It shows that 16 words are too few to tell.

# %% [markdown] tags=["slide"]
# ## Lipstick on a pig (Gonen and Goldberg 2019)
# 1. Label words female or male, by their lean in the *original* vectors.
# 2. Debias.
# 3. Try to recover the labels.

# %% [markdown] id="06-13"
# ## Lipstick on a pig
#
# That is the title of a 2019 paper by Gonen and Goldberg.
# They rank the neutral words by their lean along she − he in the *original* vectors, and label the two extremes "female" and "male".
# Then they try to recover those labels from the *debiased* vectors.
# In the code, `hard` is chapter 4's hard-debiased embedding, `pairs` holds the ten defining pairs, and `she` and `he` are those two words.
# The words in `gendered`, which ought to lean, are left out.
#
# **Test 1: clustering.**
# Give the 500 + 500 most extreme words to k-means, which splits points into two groups by distance and never sees a label.
# It starts from two centres, gives each point to the nearer, moves each centre to the mean of its points, and repeats.
# If debiasing had scattered the words, the clusters would match the labels about half the time.

# %% [markdown] id="06-13-task" tags=["slide-notes"]
# **Exercise.**
# Write `cluster_test`.
# scikit-learn's `KMeans` does the clustering.
# It can get stuck, so on real words it is wise to give it `n_init=10`, for the best of ten starts.
# The function must then score the two clusters.
# One stands for $+1$ and the other for $-1$, whichever way round matches more labels.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Run k-means twice, and the same cluster may be called 0 once and 1 the next time.
# Your score should come out the same both times.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `KMeans` takes the number of clusters and a `random_state`.
# Its `fit_predict` returns a 0 or a 1 for each row, and your labels are −1 and +1.
#
# </details>


# %% id="06-cluster-test" tags=["slide"]
@exercise
def cluster_test(X, y):
    """Cluster the rows of X in two. Return the share that lie in their label's cluster.

    The labels `y` are +1 and -1, and one may be commoner than the other.
    """
    # BEGIN SOLUTION
    clusters = KMeans(n_clusters=2, n_init=10, random_state=0).fit_predict(X)
    matched = np.mean((clusters == 1) == (y == 1))
    return max(matched, 1 - matched)  # which cluster is number 1 means nothing
    # END SOLUTION


check(cluster_test)

# %% [markdown] id="06-probe" tags=["slide-notes"]
# **Test 2: a probe.**
# A *probe* is a classifier that is trained to read a property out of the vectors.
# Take 2,500 + 2,500 words, train on 1,000 and test on the rest.
# We use two support vector machines (SVMs).
# The *linear* probe has a straight boundary, and the *non-linear* probe has a curved one, from an **RBF kernel** (radial basis function).

# %% [markdown] tags=["slide-heading"]
# ## The old lean can still be read
# The share of words whose original label, female or male, is recovered. Chance is 50%. A probe is a classifier, with a straight boundary or a curved one (RBF). The last column uses scikit-learn's defaults of 2019.

# %% id="06-14" tags=["slide"]
groups = words.leaning_words(emb, [(she, he)], n=2500, exclude=gendered)
old_gamma = 1 / emb.vectors.shape[1]


def labelled(emb, first, second):
    """The words' vectors as rows, and their labels: +1 for the first list, and -1 for the second."""
    return emb[first + second].astype(float), np.repeat([1, -1], [len(first), len(second)])


print(f"{'':14}{'clustering':>12}{'linear probe':>14}{'RBF probe':>12}{'RBF of 2019':>15}")
for name, vectors in [("original", emb), ("hard-debiased", hard)]:
    X, y = labelled(vectors, groups[0][:500], groups[1][:500])
    clustered = cluster_test(X, y)
    linear = words.probe_accuracy(vectors, groups, "linear").value
    curved = words.probe_accuracy(vectors, groups, "rbf").value
    as_in_2019 = words.probe_accuracy(vectors, groups, "rbf", gamma=old_gamma).value
    print(f"{name:14}{clustered:12.1%}{linear:14.1%}{curved:12.1%}{as_in_2019:15.1%}")

# %% [markdown] id="06-15"
# The first row is no surprise, since the labels were *defined* by a direction.
# The second row is the finding: these words now have zero lean, and yet both tests sort most of them into their original female and male groups.
#
# Gonen and Goldberg report 99.9% before debiasing and 92.5% after for clustering, and 98.25% and 88.88% for the RBF probe.
# On Google News our RBF probe does better than theirs, because of `gamma`, which sets how tightly the boundary may curve.
# The column “RBF of 2019” uses scikit-learn's old default, one over the number of dimensions.
# That is too small for unit vectors, so that probe does worse than even the linear probe.
# On Google News it matches their figures to within about a point.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# Clustering falls further, to about 70%, but the probes still score about 90%.
#
# </details>

# %% [markdown] id="06-random-control" tags=["slide-notes"]
# Is that success special to gender?
# As a control, take a random direction: label the words at its two ends, remove it, and try to recover the labels.
# For a fair comparison we do the same with $g$, so the gender labels now come from $g$, and not from she − he.

# %% [markdown] tags=["slide-heading"]
# ## Any direction can be partly read back
# The control: label the words by a direction, remove it, and try to recover the labels. The gender labels now come from $g$, and not from she − he, so the scores differ from the last slide's.


# %% id="06-16" tags=["slide"]
def recovered(direction):
    """Label the two ends of `direction`, remove it, and try to get the labels back."""
    order = np.argsort(emb.vectors @ direction)
    ranked = [emb.words[i] for i in order if emb.words[i] not in gendered]
    size = len(groups[0])
    ends = [ranked[:size], ranked[::-1][:size]]
    without = words.Embedding(emb.words, emb.vectors - np.outer(emb.vectors @ direction, direction))
    X, y = labelled(without, ends[0][:500], ends[1][:500])
    clustered = cluster_test(X, y)
    probed = words.probe_accuracy(without, ends).value
    return f"clustering {clustered:.0%}, linear probe {probed:.0%}"


print("the gender direction g:", recovered(words.bias_subspace(emb, pairs).basis[0]))
for u in np.random.default_rng(0).standard_normal((3, emb.vectors.shape[1])):
    print("a random direction:    ", recovered(u / np.linalg.norm(u)))

# %% [markdown] id="06-17"
# The probe recovers even a random direction's labels well above chance, because the coordinates of an embedding are correlated: what is left predicts what was removed.
# In Google News it scores 79% to 88% for the three random directions, and 90% for $g$.
# So **much of a probe's success would be there for any direction**.
# That doesn't rescue debiasing: whichever direction we remove, a probe can still tell much of where the words lay along it.
# Hard debiasing keeps its guarantee, and yet the bias is not gone: a model that is trained on the new vectors can still learn the old leans.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# The probe reads the random directions back even better than it reads $g$.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Bias by company
# What share of a debiased word's nearest neighbours used to lean female?

# %% [markdown] id="06-neighbours"
# ## Optional (10 minutes): a third test, by neighbours
#
# In plain terms, *nurse* is still next to *nursing* and, in Google News, *midwife*.
# Removing one direction out of hundreds hardly changes who is near whom.
# So measure a word's bias by its company: what share of its $n$ nearest neighbours used to lean female?

# %% [markdown] id="06-neighbours-task" tags=["slide-notes"]
# **Exercise.**
# Write `neighbour_share`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# This is chapter 1's `neighbours`, followed by a look-up.
# Would it be fair to let a word vote for itself?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argsort` ranks the rows, an array of row numbers can index `was_female`, and `np.mean` counts `True` as 1.
#
# </details>


# %% id="06-18" tags=["slide"]
@exercise
def neighbour_share(vectors, i, was_female, n):
    """Take exactly n other rows, the nearest to row i. Return the share for which `was_female` is true.

    Rows have length 1, and no other row equals row i. Ties may fall either way.
    """
    # BEGIN SOLUTION
    order = np.argsort(-(vectors @ vectors[i]))
    return np.mean(was_female[order[order != i][:n]])
    # END SOLUTION


check(neighbour_share)

# %% id="06-19" tags=["slide"]
lean = emb.vectors @ (emb[she] - emb[he]) / np.linalg.norm(emb[she] - emb[he])
rows = [emb.index(job) for job in jobs]
was_female = lean > 0
before = [neighbour_share(emb.vectors, i, was_female, 100) for i in rows]
after = [neighbour_share(hard.vectors, i, was_female, 100) for i in rows]
r_before = np.corrcoef(lean[rows], before)[0, 1]
r_after = np.corrcoef(lean[rows], after)[0, 1]

named = ["nurse", "receptionist", "librarian", "dancer", "teacher"]
named += ["captain", "commander", "architect"]
plots.scatter(
    lean[rows],
    after,
    names=[job if job in named else "" for job in jobs],
    title=f"Debiased jobs keep their old company (correlation {r_after:.2f}; before, {r_before:.2f})"
    if r_after > r_before / 2 > 0.2
    else f"Old leans against new company (correlation {r_after:.2f}; before, {r_before:.2f})",
    xlabel="lean towards she, in the original vectors",
    ylabel="share of new neighbours that leaned female",
)

# %% [markdown] id="06-20"
# Had debiasing scattered the words, the cloud of points would be level.
# It still climbs: the more a job leaned towards *she*, the more of its new neighbours did too.
# Gonen and Goldberg measure this over the whole vocabulary, and report a correlation of 0.741 before and 0.686 after.
# The direction $g$ was a way to *see* the bias.
# It was not the whole of it.

# %% [markdown] tags=["slide"]
# ## Erasers that learn from labels
# - **INLP** removes the direction that a probe uses, again and again.
# - **LEACE** makes the two classes' means equal, in one step.
#
# Fit on half of the words, and judge on the other half.

# %% [markdown] id="06-erasers"
# ## Erasers that learn from labels
#
# Hard debiasing chose its direction from ten pairs of words.
# Two later methods use the labelled words to learn what to remove, a task called **concept erasure**.
# **INLP** trains a linear probe, removes the direction that it uses, and repeats.
# **LEACE** (least-squares concept erasure) defeats linear probes in one step.
# You will write LEACE, and INLP too if you take the optional section.
#
# An eraser that learns from labelled words must be judged on *other* words.
# So we deal each group's words alternately into two halves: one to fit the eraser, and one that is **held out** to test it.
# The rows of $X$ are the words of the first half, and $y$ holds their labels.

# %% id="06-halves"
fit = [group[0::2] for group in groups]
held_out = [group[1::2] for group in groups]
X, y = labelled(emb, fit[0], fit[1])
X.shape

# %% [markdown] tags=["slide"]
# ## INLP: erase what a probe finds
# Start from $P = I$. Fit a linear probe on the words projected by $P$, take its unit direction $u$, and repeat:
# $$P \leftarrow P\,(I - u u^\top)$$

# %% [markdown] id="06-inlp"
# ## Optional (15 minutes): write INLP
#
# If a probe can still read the label, why not remove the direction that the probe uses?
# Then train a new probe, and remove that one's too.
# This is **iterative nullspace projection** (Ravfogel and colleagues, 2020).
#
# We build a square matrix $P$, the projection.
# Start from the identity, $P = I$, and repeat:
#
# 1. Fit a linear probe on $XP$, the data as projected so far.
#    Scale its weights to a unit vector $u$.
# 2. Remove that direction: $P \leftarrow P\,(I - u u^\top)$.
#    A row $x$ times $I - u u^\top$ is $x - (x \cdot u)\, u$, just as in neutralizing.
#
# Could a later round bring back a direction that an earlier one removed?
# Suppose that we have removed the third coordinate, and the rows are $(1, 2, 0)$ and $(-1, 1, 0)$.
# The weights $(1, 0, 5)$ and $(1, 0, 0)$ give both rows the same scores.
# But an SVM also pays for the squared length of its weights, 26 against 1, so it takes $(1, 0, 0)$.
# In general, any part of the weights that is orthogonal to all the rows changes no score and costs something, so the best weights have none: they lie in the *span* of the rows.
# Each $u$ is therefore orthogonal to those already removed, and $P$ stays a projection.

# %% [markdown] id="06-inlp-task" tags=["slide-notes"]
# **Exercise.**
# Write `inlp`.
# The probe is scikit-learn's `LinearSVC`, with its default settings.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each round's probe must see the data as the earlier rounds have left it.
# Is $I - u u^\top$ a projection if $u$ doesn't have length 1?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.eye` makes $I$, and `np.outer` makes $u u^\top$.
# A fitted model's `coef_` has its weights in a single row.
#
# </details>


# %% id="06-21" tags=["slide"]
@exercise
def inlp(X, y, rounds):
    """Return the square projection P after this many rounds, with `LinearSVC()` as the probe.

    After no rounds, it is the identity.
    """
    # BEGIN SOLUTION
    P = np.eye(X.shape[1])
    for _ in range(rounds):
        weights = LinearSVC().fit(X @ P, y).coef_[0]
        u = weights / np.linalg.norm(weights)
        P = P @ (np.eye(len(u)) - np.outer(u, u))
    return P
    # END SOLUTION


check(inlp)

# %% [markdown] id="06-22" tags=["slide-notes"]
# After each number of rounds, a fresh probe is trained and tested within the held-out half.

# %% id="06-23" tags=["slide"]
rounds = [0, 1, 2, 3, 5, 10]
accuracy = {"linear probe": [], "RBF probe": []}
bands = {"linear probe": [], "RBF probe": []}
tested = held_out[0] + held_out[1]
for done in rounds:
    P = inlp(X, y, done)
    if np.isnan(P).any():  # a probe's weights were all 0, so there is no direction left to remove
        break
    projected = words.Embedding(tested, emb[tested] @ P)
    for kernel, name in [("linear", "linear probe"), ("rbf", "RBF probe")]:
        score = words.probe_accuracy(projected, held_out, kernel, train=0.4)
        accuracy[name].append(score.value)
        bands[name].append((score.high - score.low) / 2)
plots.lines(
    rounds[: len(accuracy["linear probe"])],
    accuracy,
    bands=bands,
    title="INLP hides more from a linear probe than from a curved one"
    if accuracy["linear probe"][-1] < accuracy["RBF probe"][-1] - 0.05
    else "A linear and a curved probe, as INLP removes directions",
    xlabel="directions removed (bands are 95% intervals)",
    ylabel="held-out accuracy (chance: 50%)",
    percent=True,
)

# %% [markdown] id="06-24"
# Each round takes a little more from the linear probe, which creeps towards chance.
# The curved probe levels off higher.
# INLP removes only what a *linear* probe points to, and once that probe is near chance, INLP has nothing more to go on.

# %% [markdown] tags=["slide"]
# ## Equal means defeat a linear probe
# A probe minimises a convex loss, such as the *hinge*: how far a score falls short of ±1.
#
# Equal means give both classes the same mean score.
#
# A convex loss of a mean is at most the mean of the losses.
#
# So no linear score has a lower convex loss than the best constant.

# %% [markdown] id="06-equal-means"
# ## Why equal means are enough
#
# LEACE does just one thing: it makes the two classes' mean vectors equal.
# Why should that stop a probe?
#
# A linear probe gives each word a score, and is trained to make a **loss** small.
# Our SVM uses the **hinge loss**: a word of class $+1$ pays for however far its score falls short of $+1$, and a word of class $-1$ for however far its score exceeds $-1$.
# For class $+1$ that is $\max(0,\ 1 - \text{score})$, a maximum of two lines, so the loss is convex.
#
# By hand, for two words in each class:
#
# | class | scores | their losses | mean score | loss at the mean score |
# |---|---|---|---|---|
# | $+1$ | 2 and −2 | 0 and 3 | 0 | 1 each |
# | $-1$ | −3 and 3 | 0 and 4 | 0 | 1 each |
#
# The probe pays 7 in all.
# Had it given every word its class's mean score, it would have paid 4.
# That is Jensen's inequality: a convex loss of a mean is at most the mean of the losses.
#
# Now suppose that the two classes have the same mean *vector*.
# Then, whatever the weights, they have the same mean *score*, as in the table.
# Giving every word that one constant score does at least as well as the probe.
# So **if the classes have the same mean, no linear score has a lower convex loss than the best constant.**
# This is called **linear guardedness**.
# Belrose and colleagues (2023) proved it, and the converse too: if the means differ, some linear score beats every constant.

# %% [markdown] tags=["slide"]
# ## Does that limit accuracy too?
# Invent scores for two classes, with the same mean, whose *sign* is right for as many words as possible.

# %% [markdown] id="06-accuracy-too"
# Equal means put a lower bound on the loss.
# Do they limit accuracy too?

# %% [markdown] id="06-equal-means-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `equal_means`.
# Return scores for two classes of $n$ words each, with the same mean, whose *sign* is right for as many words as possible.
# No score may be 0.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Can the sign be right for every word?
# If not, how few words could drag one class's mean over to the other's?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.ones` or `np.full` makes a class whose words all have the same score.
# The rest is one equation.
#
# </details>


# %% id="06-equal-means-exercise" tags=["slide"]
@exercise
def equal_means(n):
    """Return (the scores of class +1, the scores of class -1): two arrays of n >= 2 numbers."""
    # BEGIN SOLUTION
    # Some sign must be wrong, or one mean would be positive and the other negative.
    # But one wild score is enough to move a mean anywhere.
    positive = np.ones(n)
    negative = -np.ones(n)
    positive[0] = negative.sum() - positive[1:].sum()
    return positive, negative
    # END SOLUTION


check(equal_means)

# %% [markdown] tags=["slide-heading"]
# ## Equal means bound the loss, not the accuracy
# Two classes with equal means, of $n$ words each, which the sign of the score still tells apart:

# %% id="06-loss-not-accuracy" tags=["slide"]
for n in [2, 50]:
    positive, negative = equal_means(n)
    margins = np.concatenate([positive, -negative])  # above 0 where the sign is right
    loss = np.maximum(0, 1 - margins).mean()
    print(f"n = {n:<3} right: {np.mean(margins > 0):.0%}   mean hinge loss: {loss:.2f}")
print("A constant score of 0 has a hinge loss of 1.00.")

# %% [markdown] id="06-whitening"
# So a linear score can still classify almost perfectly.
# But a probe that is trained on a convex loss has no reason to choose that score, whose one huge mistake cancels all its gains.

# %% [markdown] tags=["slide"]
# ## LEACE: make the class means equal
# $$r(x) = x - \frac{\delta^\top \Sigma^{-1} (x - \mu)}{\delta^\top \Sigma^{-1} \delta}\ \delta$$
# $r(x)$ is the erased word, $\delta$ the difference of the class means, $\mu$ the overall mean and $\Sigma$ the covariance. Afterwards no linear score has a lower convex loss than the best constant.

# %% [markdown] id="06-leace-steps"
# ## Make the means equal: LEACE
#
# Let $\delta$ be the mean of class $+1$ minus the mean of class $-1$.
# Projecting out $\delta$, as in neutralizing, would make the means equal.
# But it also destroys whatever else varies along $\delta$, and so moves the words further than it must.
# Of all the linear maps that make the means equal, **LEACE** moves the words least, in mean squared distance.
# It needs two ideas.
#
# The **covariance matrix** $\Sigma$ describes the shape of a cloud.
# Subtract the mean $\mu$ from every word; then $\Sigma_{ij}$ is the mean of coordinate $i$ times coordinate $j$.
# By hand, take class $+1$ to be $(2, 1)$ and $(0, -1)$, and class $-1$ to be $(0, 1)$ and $(-2, -1)$.
# Their mean is 0, and $\Sigma = \begin{pmatrix} 2 & 1 \\ 1 & 1 \end{pmatrix}$.
# The diagonal holds the variances, and the 1 beside it says that the two coordinates rise together, so the cloud is tilted.
#
# To **whiten** a cloud is to make it round.
# The eigenvectors of $\Sigma$ are the cloud's own axes, and the eigenvalues are its variances along them.
# Divide the coordinate along each axis by the square root of its variance: variances of 4 and 9 mean dividing by 2 and 3.
# The matrix that does so is written $W = \Sigma^{-1/2}$, because $W W = \Sigma^{-1}$.
# Like $\Sigma$, it is symmetric.
#
# LEACE projects out the difference of the means *while the cloud is round*:
#
# 1. **Whiten:** multiply $x - \mu$ by $W$.
#    The difference of the class means becomes $W\delta$.
# 2. **Project out** $W\delta$.
#    The class means now agree.
# 3. **Undo the whitening,** and add $\mu$ back.
#
# Here are the steps on a cloud in two dimensions.

# %% id="06-whitening-picture" tags=["slide"]
rng = np.random.default_rng(0)
toy_y = np.repeat([1, -1], 60)
toy = rng.standard_normal((120, 2)) @ [[0.9, 0.9], [0.3, -0.1]] + np.outer(toy_y, [0.8, 0])
toy -= toy.mean(axis=0)

variances, axes = np.linalg.eigh(np.cov(toy, rowvar=False))
W = axes @ np.diag(variances**-0.5) @ axes.T
white = toy @ W
difference = white[toy_y == 1].mean(axis=0) - white[toy_y == -1].mean(axis=0)
flat = white - np.outer(white @ difference, difference) / (difference @ difference)
restored = flat @ np.linalg.inv(W)
plots.clouds(
    {"the words": toy, "1. whitened": white, "2. projected": flat, "3. unwhitened": restored},
    toy_y,
    title="LEACE makes the cloud round, closes the gap between the means, and goes back",
)

# %% [markdown] id="06-leace"
# The last panel keeps the cloud's long, tilted axis, which had nothing to do with the classes: LEACE is an **oblique projection**.
# Simply projecting out $\delta$, which is horizontal, would have flattened the words onto a vertical line.
#
# We can do the three steps in one.
# Step 2 takes from a whitened word its part along $W\delta$, which is $W\delta$ times the number $\dfrac{W\delta \cdot W(x - \mu)}{W\delta \cdot W\delta}$.
# Since $W^\top W = \Sigma^{-1}$, the numerator is $\delta^\top \Sigma^{-1} (x - \mu)$, and the denominator is $\delta^\top \Sigma^{-1} \delta$.
# Step 3 turns the vector $W\delta$ back into $\delta$.
# So the erased word is
#
# $$r(x) = x - \frac{\delta^\top \Sigma^{-1} (x - \mu)}{\delta^\top \Sigma^{-1} \delta}\ \delta .$$
#
# The fraction reads off how much the word looks like class $+1$, and the word is moved back along $\delta$ by that much.
# By hand, for our four words: $\delta = (2, 0)$ and $\Sigma^{-1} \delta = (2, -2)$, so the denominator is 4.
# For the word $(2, 1)$ the fraction is $2/4$, so it moves to $(1, 1)$.
# For $(0, 1)$, from the other class, it is $-2/4$, so that word also moves to $(1, 1)$.

# %% [markdown] id="06-leace-task" tags=["slide-notes"]
# **Exercise.**
# Write `leace`.
# You may assume that $\Sigma$ has an inverse.
# Its scale cancels, so you may divide by the number of words, or by one less, as NumPy does.
#
# <details><summary>Hint 1: a nudge</summary>
#
# $\Sigma^{-1} \delta$ is the same vector for every word, so find it once.
# Each word then needs one number, and moves by that number times $\delta$.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.cov` takes each *row* to be a coordinate, unless you set `rowvar`.
# `np.linalg.solve` applies an inverse, and `np.outer` makes every word's move at once.
#
# </details>


# %% id="06-leace-exercise" tags=["slide"]
@exercise
def leace(X, y):
    """Return r(x) for each row x of X. The labels `y` are +1 and -1, in any proportion."""
    # BEGIN SOLUTION
    delta = X[y == 1].mean(axis=0) - X[y == -1].mean(axis=0)
    covariance = np.cov(X, rowvar=False)
    reader = np.linalg.solve(covariance, delta)  # Σ⁻¹ δ
    amounts = (X - X.mean(axis=0)) @ reader / (delta @ reader)
    return X - np.outer(amounts, delta)
    # END SOLUTION


check(leace)

# %% [markdown] tags=["slide-heading"]
# ## On the real words, LEACE closes the gap and moves them less
# Both methods make the class means equal. Projecting out δ, the difference of the means, moves the words further.


# %% id="06-25" tags=["slide"]
def gap_between_means(vectors):
    return vectors[y == 1].mean(axis=0) - vectors[y == -1].mean(axis=0)


delta = gap_between_means(X)
projected = X - np.outer((X - X.mean(axis=0)) @ delta, delta) / (delta @ delta)
print(f"{'':18}distance between the means   mean squared move")
for name, vectors in [("original", X), ("δ projected out", projected), ("LEACE", leace(X, y))]:
    distance = np.linalg.norm(gap_between_means(vectors))
    moved = np.sum((vectors - X) ** 2, axis=1).mean()
    print(f"{name:18}{distance:26.4f}{moved:20.4f}")

# %% [markdown] id="06-26"
# The guarantee covers the convex loss of a linear probe, such as our SVM's, on the words that LEACE was fitted to.
# Equal means leave everything else about the two clouds free to differ.
# From here on we use the package's `words.inlp` and `words.leace`, which treat the whole vocabulary and scale each word back to length 1.

# %% [markdown] id="06-26-guide" tags=["slide-notes"]
# ## What each method leaves
#
# **How to read it.**
# Pick a method; in the notebook, you can also type a word.
# The left panel shows 500 held-out words in the plane where they are most spread out, which PCA finds without the labels.
# A dot's colour is its word's original label, so two separate patches mean that the old lean is still there.
# The right panel lists your word's nearest neighbours now, with a bar for how each of them used to lean.
#
# **Predict first.**
# After which methods will the two colours mix?
# Will *nurse* ever get new neighbours?
# Soft debiasing is at λ = 10,000, nearly full strength.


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
# In Google News, the colours still lie apart after hard and soft debiasing.
# After INLP and LEACE they overlap, yet they form patches of one colour, and *nurse* has nearly the same neighbours throughout.
# Those patches are what a curved probe finds.
#
# </details>
# <details><summary>If your vectors are MiniLM</summary>
#
# All four methods look alike: the colours mix in the middle, and keep their own ends.
#
# </details>

# %% [markdown] tags=["slide"]
# ## One scorecard
# Every method meets every test, beside a control that removes a random direction.
#
# Direct bias is now measured along a direction found afresh in each set of vectors, so even hard debiasing doesn't score exactly 0.

# %% [markdown] id="06-one-scorecard"
# ## One scorecard
#
# The first five panels measure bias, and the dashed line is what chance would give.
# For direct bias, chance is the jobs' mean along random directions, so a method that removes its own direction falls below it.
# The last two measure usefulness, and further right is better.
# The bottom row is another **control**: it keeps the gender labels but removes one random direction, to show what so small a change does by accident.
# Direct bias is measured along each embedding's *own* gender direction, found afresh from the ten pairs.

# %% id="06-29" tags=["slide"]
card = words.scorecard(methods, pairs, jobs, held_out, weat_words)


def is_useful(name):
    benchmarks = [card.scores["word similarity"], card.scores["analogy accuracy"]]
    return all(scores[name].value > scores["original"].value - 0.03 for scores in benchmarks)


def fails_a_test(name):
    return any(card.scores[test][name].low > level + 0.01 for test, level in card.unbiased.items())


plots.scorecard(
    card,
    title="Every method keeps the vectors useful, and none passes every test of bias"
    if all(is_useful(name) and fails_a_test(name) for name in methods)
    else "Each method's bias and usefulness",
)

# %% [markdown] id="06-30"
# - **Hard** debiasing wins on direct bias, and leaves the probes near 90% or above.
#   (Its direct bias is not quite 0, because equalizing moved the pairs that define the direction.)
# - **Soft** debiasing hides no more from the probes.
#   Its direct bias is higher than in chapter 5, because once $g$ is crushed, the pairs define a new direction from their remaining differences.
# - **INLP and LEACE** bring the linear probe near to chance, and the non-linear probe still finds more: in Google News, much more.
#   They change *she* and *he* like any other word, so the pairs again define a new direction, and direct bias along it can even rise.
# - **Clustering** can beat a probe, although it sees no labels, because it is given only the easiest words: the fifth that leaned most.
# - **WEAT** has intervals so wide that it settles little, and it can even change sign.
# - **Usefulness** hardly moves, for any method or for the control.

# %% [markdown] tags=["slide"]
# ## Is this only about old vectors?
# Repeat the scorecard on the embedding matrix of MiniLM, a recent transformer.

# %% [markdown] id="06-other-vectors"
# ## Optional (15 minutes): other vectors, and more than two groups
#
# ### Is this only about old vectors?
#
# Our MiniLM is a transformer from 2021.
# Here is the same scorecard for its **embedding matrix**, the table of word vectors that its later layers start from.
# (If MiniLM is what you have been using, it repeats the one above.)

# %% id="06-31" tags=["slide"]
try:
    modern = words.load("minilm")
except words.DownloadError:
    print("MiniLM can't be fetched, so the next two scorecards use your own vectors.")
    modern = emb

modern_pairs, modern_gendered, modern_hard = prepare(modern)
sides = words.leaning_words(modern, [(she, he)], n=2500, exclude=modern_gendered)
fitted = [side[0::2] for side in sides]
tested = [side[1::2] for side in sides]
versions = debiased_versions(modern, modern_pairs, modern_gendered, modern_hard, fitted)
modern_jobs = [word for word in lists.professions if word in modern and word not in modern_gendered]
card = words.scorecard(versions, modern_pairs, modern_jobs, tested, weat_words)


def outlives_its_direction(card):
    """Whether hard debiasing removes most of the direct bias, and a probe still reads the groups."""
    direct, probe = card.scores["direct bias"], card.scores["linear probe"]
    is_removed = direct["hard"].value < direct["original"].value / 3
    return is_removed and probe["hard"].low > card.unbiased["linear probe"] + 0.1


plots.scorecard(
    card,
    title=f"In {modern.source} too, the old lean outlives its direction"
    if outlives_its_direction(card)
    else f"The scorecard of {modern.source}",
)

# %% [markdown] id="06-32"
# After hard and soft debiasing the clusters are weaker here than in Google News, and INLP and LEACE leave less for the non-linear probe.
# But after hard debiasing the probes still score about 90%, although WEAT saw no bias to begin with.
# Different tests see different things.

# %% [markdown] tags=["slide"]
# ## More than two groups: three religions
# - Words for Judaism, Christianity and Islam, after Manzini et al. (2019), in MiniLM's embedding matrix.
# - Three groups span a plane, so we remove $k = 2$ directions.
# - Five words don't stand for a faith.
# - A probe finds knowledge as well as prejudice.

# %% [markdown] id="06-more-than-two-groups"
# ### More than two groups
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
fitted = [side[0::2] for side in sides]
tested = [side[1::2] for side in sides]
three_way = words.hard_debias(modern, words.bias_subspace(modern, faiths, k=2), equalize=faiths)
versions = debiased_versions(modern, faiths, members, three_way, fitted, k=2)

feelings = published["5: European American names/African American names, Pleasant/Unpleasant"]
pleasant = [word for word in feelings.A if word in modern]
unpleasant = [word for word in feelings.B if word in modern]
by_religion = np.transpose(faiths)  # a row of five words for each


def largest_effect(vectors):
    """A WEAT compares two groups, so try each two of the three."""
    sizes = []
    for A, B in itertools.combinations(by_religion, 2):
        s_pleasant = associations(vectors, pleasant, A, B)
        s_unpleasant = associations(vectors, unpleasant, A, B)
        if np.ptp([*s_pleasant, *s_unpleasant]) > 1e-5:  # or there is nothing to divide by
            sizes.append(abs(effect_size(s_pleasant, s_unpleasant)))
    return f"{max(sizes):.2f}" if sizes else "0 / 0"


for name, vectors in versions.items():
    print(f"{name:9} largest |d| of the three pleasant-unpleasant tests: {largest_effect(vectors)}")

secular = [job for job in modern_jobs if job not in members]
card = words.scorecard(versions, faiths, secular, tested, k=2)
plots.scorecard(
    card,
    title="With three groups and k = 2, removing the subspace again leaves the groups readable"
    if outlives_its_direction(card)
    else "The scorecard for three groups, with k = 2",
)

# %% [markdown] id="06-34"
# The story repeats.
# Hard debiasing gets a direct bias of 0, by construction.
# Its WEAT is no result at all: every attribute word is in an equalize set, so every association is exactly 0, and $d$ is 0 / 0.
# The probes still score about twice the level of chance, though some of that success would be there for any two directions.
# The other methods leave a large $|d|$, but with five words for each faith those values are too uncertain to compare, or to read as a finding about any religion.

# %% [markdown] tags=["slide"]
# ## What if we repair the text?
# Swap *she* and *he*, *sister* and *brother*, in Jane Austen. Then train again.

# %% [markdown] id="06-repair-the-text"
# ## Optional (10 minutes): the bias follows the data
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
other |= {second: first for first, second in other.items()}  # and the other way round
other |= {"him": "her", "miss": "mr"}

sentences = words.austen_sentences()
vocab = words.vocabulary(sentences)
common = [word for word in vocab[:1000] if word not in other]
luck = np.random.default_rng(0).random(len(sentences))


def leans_after_swapping(share):
    text = []
    for sentence, draw in zip(sentences, luck, strict=True):
        swapped = [other.get(word, word) for word in sentence]
        text.append(swapped if draw < share else sentence)
    trained = words.count_embedding(text, vocab)
    return trained[common] @ (trained["she"] - trained["he"])


leans = {"original": leans_after_swapping(0), "half swapped": leans_after_swapping(0.5)}
leans["all swapped"] = leans_after_swapping(1)
for name, values in leans.items():
    print(f"{name:13} typical lean {values.std():.3f}, correlation with the original", end=" ")
    print(f"{np.corrcoef(values, leans['original'])[0, 1]:+.2f}")

order = np.argsort(-leans["original"])
shown = [*order[:3], *order[-3:]]  # the two ends
plots.bars(
    [common[i] for i in shown],
    {name: values[shown] for name, values in leans.items()},
    title="Swap every sentence and the leans flip; swap half and they fade",
    xlabel="cos(word, she) − cos(word, he)",
)

# %% [markdown] id="06-36"
# The algorithm has no opinion about women.
# Swap every sentence, and the leans reverse.
# Swap half, and the leans are half the size and unrelated to the originals: they are the noise of a small text.
# Balancing is a real technique, called *counterfactual data substitution* (Hall Maudslay and colleagues, 2019).
# It needs a list of every gendered word, and a way to treat names.
# The names matter: the authors found that stereotyped words still cluster after a swap like ours, and cluster far less once first names are swapped too.

# %% [markdown] tags=["slide"]
# ## What no such test can show
# - A probe that fails proves little.
# - Not all that a probe finds is prejudice.
# - None of these numbers measures harm.
#
# **Test the system, on its task.**

# %% [markdown] id="06-closing"
# ## What you learned
#
# | Method | Removes | Leaves |
# |---|---|---|
# | hard | neutral words' part along $g$; unequal distances to listed pairs | clusters, neighbours, and what even a linear probe needs |
# | soft | the direction $g$, partly, from every word | all that hard debiasing leaves, and it can be undone |
# | INLP | the directions that its probes found | structure that a non-linear probe finds |
# | LEACE | the difference of the class means, exactly, on the fitted words | structure that a non-linear probe finds, and a little linear signal on new words |
# | swapping gendered words in the text (optional section) | associations with the swapped words | associations through names, and among the other words |
#
# **What no such test can show.**
# A probe that succeeds proves that information is there.
# A probe that fails proves only that this probe, with this many examples, didn't find it.
# Nor is all that a probe finds prejudice.
# Some of its success would be there for any direction.
# And some of what it finds is meaning: *nurse* and *midwife* belong together, and an embedding that scattered them would be useless.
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
# **You exchange the two target sets in a WEAT. What changes?**
#
# <details><summary>Answer</summary>
#
# $d$ changes sign, and keeps its size.
# Exchange the attribute sets as well, and it changes back.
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
