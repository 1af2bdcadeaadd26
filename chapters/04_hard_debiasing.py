# %% [markdown] tags=["slide"]
# # 4. Hard debiasing
# Can we make *nurse* equally close to *she* and *he*, and still keep *queen* different from *king*?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="04-00"
# # 4. Hard debiasing
#
# **Can we make *nurse* equally close to *she* and *he*, and still keep *queen* different from *king*?**
# Chapter 3 found a direction $g$ along which neutral words lean.
# Deleting that direction from every word would end the lean, but it would also erase the main difference between *mother* and *father*.
# The paper's main algorithm, **hard debiasing**, is more careful, and it comes with a guarantee.
# It is **post-processing**: it changes trained vectors, with no retraining.

# %% [markdown] tags=["slide"]
# ## You will
# 1. write the algorithm's two steps, *neutralize* and *equalize*;
# 2. prove what they guarantee, and test the proof on real vectors;
# 3. see what changes in the analogies, and whether the vectors are still useful.

# %% [markdown] id="04-goals"
# You will:
#
# 1. write the algorithm's two steps, *neutralize* and *equalize*;
# 2. prove what they guarantee, and test the proof on real vectors;
# 3. see what changes in the analogies, and whether the vectors are still useful.
#
# *About 70 minutes. Paper: sections 6, 7 and 8.*
#
# **Symbols.**
# The only new one is the subscript $B$, for a vector's part inside the bias subspace.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="04-01"
import numpy as np
from sklearn.model_selection import cross_val_predict
from sklearn.svm import LinearSVC

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] id="04-02"
# ## What to remove
#
# We begin where chapter 3 ended, with the **bias subspace** $B$ found from ten defining pairs.
# `basis` holds its $k$ directions $b_1, \dots, b_k$ as orthonormal rows.
# We use $k = 1$, so the one row is the gender direction $g$, with *she* on the positive side, but your code should work for any $k$.

# %% id="04-03"
lists = words.gender_lists()
pairs = emb.known_sets(lists.definitional)
sub = words.bias_subspace(emb, pairs, k=1)
basis = sub.basis
basis.shape

# %% [markdown] tags=["slide"]
# ## Neutralize
# Remove the word's part $w_B$ inside the bias subspace $B$, which for us is the gender direction $g$. Stretch back to length 1.
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}$$

# %% [markdown] id="04-04"
# ## Step 1: neutralize
#
# Any vector $w$ splits into a part *inside* the subspace and a part *outside* it, that is, orthogonal to it.
# The inside part is the **projection**, now as a vector,
#
# $$w_B = \sum_{j=1}^{k} (w \cdot b_j)\, b_j .$$
#
# In code the $b_j$ are the rows of `basis`, so `basis @ w` gives the $k$ numbers $w \cdot b_j$.
#
# To **neutralize** a word, slide it straight to the nearest point that has no inside part, which is $w - w_B$.
# Later papers call this **projecting out**, or **ablating**, the subspace.
# It shortens the vector, so stretch it back to length 1, because we treat dot products as cosines:
#
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}.$$
#
# By hand, with $g = (1, 0, 0)$: the word $(0.6, 0.48, 0.64)$ becomes $(0, 0.48, 0.64)$, which has length 0.8, and then $(0, 0.6, 0.8)$.

# %% [markdown] id="04-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `neutralize`.
# Before you look at the result below: will *nurse* stay close to *hospital*?
#
# <details><summary>Hint 1: a nudge</summary>
#
# Find the part inside, take it away, and only then measure the length.
# Don't use `-=`, which would alter the caller's vector.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A vector `@` a matrix adds up the rows, with that vector as their weights.
# `np.linalg.norm` gives a length.
#
# </details>


# %% id="04-05" tags=["slide"]
@exercise
def neutralize(w, basis):
    """Remove from the unit vector `w` its part in the span of the orthonormal rows of `basis`.

    Return a unit vector.
    """
    # BEGIN SOLUTION
    rest = w - basis.T @ (basis @ w)
    return rest / np.linalg.norm(rest)
    # END SOLUTION


check(neutralize)

# %% [markdown] tags=["slide-heading"]
# ## Closer, but not yet equal
# *Nurse* should be equally near *she* and *he*. Before → after neutralizing it:

# %% id="04-06" tags=["slide"]
if emb.has("nurse", "hospital", "doctor", "she", "he"):
    nurse = neutralize(emb["nurse"], basis)
    for other in ["hospital", "doctor", "she", "he"]:
        before = emb.cosine("nurse", other)
        after = nurse @ emb[other]
        print(f"cosine of nurse with {other:9}{before:6.3f} → {after:.3f}")

# %% [markdown] id="04-07"
# *Nurse* keeps its medical meaning, since we removed one direction out of hundreds.
# Its cosines with *she* and *he* are now much closer, but they are **not quite equal**.
# The neutralized *nurse* is orthogonal to $g$, so the cause must be that *she* and *he* also differ a little outside the subspace.
# We have to move *she* and *he* too.

# %% [markdown] tags=["slide"]
# ## Equalize
# Move the words of a set, such as {*grandmother*, *grandfather*}, so that they:
#
# - share one part outside $B$, $\nu = \mu - \mu_B$, where $\mu$ is their mean;
# - stay apart inside $B$;
# - have length 1.
#
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}$$

# %% [markdown] id="04-equalize"
# ## Step 2: equalize
#
# An **equalize set** $E$ (the paper's *equality set*) is a group of words that should differ only in gender, such as {*grandmother*, *grandfather*}.
# We want every neutral word to be equally near all its members.
#
# 1. **Give them the same outside part.**
#    A dot product with a neutralized word depends only on the outside part, so the members must agree there.
#    The natural choice is the outside part of their mean $\mu$:
# $$\nu = \mu - \mu_B .$$
# 2. **Keep them apart inside.**
#    Otherwise a grandmother would be a grandfather.
#    Each member keeps the direction in which it differs from the set's mean within the subspace, which is the unit vector
# $$\frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}.$$
# 3. **Make the length 1.**
#    The two parts are orthogonal, so their squared lengths add.
#    The outside part has squared length $\lVert \nu \rVert^2$, so the inside part must have length $\sqrt{1 - \lVert \nu \rVert^2}$.
#
# Together:
#
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}.$$
#
# By hand, with $g = (1, 0, 0)$ and the pair $(0.6, 0.8, 0)$ and $(-0.28, 0, 0.96)$.
# The mean is $\mu = (0.16, 0.4, 0.48)$, so $\nu = (0, 0.4, 0.48)$ and $\lVert\nu\rVert^2 = 0.39$.
# Along $g$ the words are 0.44 above and below their mean, so their directions are $+g$ and $-g$.
# The inside part gets length $\sqrt{1 - 0.39} = 0.78$, and the results are $(\pm 0.78, 0.4, 0.48)$.

# %% [markdown] id="04-07-task" tags=["slide-notes"]
# **Exercise.**
# Write `equalize`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Name each symbol of the formula as you compute it.
# $\mu$, $\mu_B$ and $\nu$ belong to the whole set, while each member has a direction of its own.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# With words as rows, multiplying by `basis.T` and then by `basis` projects them all at once.
# `np.linalg.norm` gives one length for each row if you pass `axis` and `keepdims`.
#
# </details>


# %% id="04-08" tags=["slide"]
@exercise
def equalize(members, basis):
    """`members` has a unit vector in each of its two or more rows. Return the equalized rows."""
    # BEGIN SOLUTION
    mu = members.mean(axis=0)
    mu_B = mu @ basis.T @ basis
    nu = mu - mu_B
    offsets = members @ basis.T @ basis - mu_B
    directions = offsets / np.linalg.norm(offsets, axis=1, keepdims=True)
    return nu + np.sqrt(1 - nu @ nu) * directions
    # END SOLUTION


check(equalize)

# %% [markdown] id="04-09" tags=["slide-notes"]
# ### Why subtract $\mu_B$?
#
# It looks as if $w_B / \lVert w_B \rVert$ would do.
# But both words of a pair may lean female: in the picture below, *a* starts at 0.96 along $g$ and *b* at 0.28.
# Without the subtraction both would get the direction $+g$, and since they also share $\nu$, they would become the *same vector*.
# Subtracting $\mu_B$ asks which word is the more female *of the two*: their mean is 0.62, so *a* gets $+g$ and *b* gets $-g$.

# %% id="04-10" tags=["slide"]
one_sided = np.array([[0.96, 0.28, 0], [0.28, 0.96, 0]])
equalized = equalize(one_sided, np.array([[1.0, 0, 0]]))
plots.equalize_geometry(
    one_sided,
    equalized,
    ["a", "b"],
    title="Equalize makes mirror images, even of a pair that starts on one side",
)

# %% id="04-11"
equalize_sets = emb.known_sets(lists.equalize)  # the paper's list
g = basis[0]
one_side = [(a, b) for a, b in equalize_sets if np.sign(emb[a] @ g) == np.sign(emb[b] @ g)]
print(f"\n{len(one_side)} of {len(equalize_sets)} real pairs start on one side")
for a, b in one_side:
    print(f"  {a} {emb[a] @ g:+.2f}, {b} {emb[b] @ g:+.2f}")

# %% [markdown] id="04-12"
# Any printed notes appear because the paper's list of pairs was made for three million words, and our vocabulary is smaller.
# In the paper's vectors eight pairs start on one side, even *male* and *female*.
# And *husbands* leans more female than *wives*, and *ex_boyfriend* more than *ex_girlfriend*, presumably because it is women who are said to have them.
# Equalize faithfully puts *husbands* and *ex_boyfriend* on the female side.
# The algorithm knows geometry, not English.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# None of its pairs starts on one side.
#
# </details>

# %% [markdown] tags=["slide"]
# ## The guarantee
# For a neutralized word $w$, and any member $e$ of an equalized set,
# $$w \cdot e = w \cdot \nu$$
# All the members share $\nu$, so $w$ is equally far from them all.

# %% [markdown] id="04-the-guarantee"
# ## The guarantee
#
# Take any neutralized word $w$, and any member $e$ of an equalized set.
# We built $e$ as $\nu$ plus a vector inside the subspace, and $w$ is orthogonal to the subspace, so
#
# $$w \cdot e = w \cdot \nu .$$
#
# The right side doesn't depend on which member we took.
# And for unit vectors $\lVert w - e \rVert^2 = 2 - 2\, w \cdot e$, so equal cosines mean equal distances.
# This is the **equal-distance property**: *every neutral word is equally far from all the members of every equalize set.*
# (No word may be in two sets, or equalizing one set would spoil the other.)
#
# To measure it, call a neutral word's **gap** its distance to the farthest member of a set, minus its distance to the nearest.
# The property says that the largest gap, over all neutral words, is 0.

# %% [markdown] id="04-12-task" tags=["slide-notes"]
# A proof deserves a test.
#
# **Exercise.**
# Write `distance_gap`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Make a table of distances, with a row for each neutral word and a column for each member.
# A gap belongs to one row.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Two loops will do, with `np.linalg.norm`.
# `np.ptp` gives the largest entry minus the smallest.
#
# </details>


# %% id="04-13" tags=["slide"]
@exercise
def distance_gap(neutral, members):
    """Return the largest gap of any row of `neutral`, in distance to the rows of `members`.

    Distances are Euclidean, and all rows have length 1.
    """
    # BEGIN SOLUTION
    distances = np.linalg.norm(neutral[:, None, :] - members, axis=2)
    return np.max(distances.max(axis=1) - distances.min(axis=1))
    # END SOLUTION


check(distance_gap)

# %% [markdown] tags=["slide-heading"]
# ## It takes both steps
# A job's gap is how much nearer it is to one of *grandmother* and *grandfather* than to the other.

# %% id="04-14" tags=["slide"]
jobs = [word for word in lists.professions if word in emb and word not in lists.specific]
if emb.has("grandmother", "grandfather"):
    grandparents = emb["grandmother", "grandfather"]
    neutralized = np.array([neutralize(w, basis) for w in emb[jobs]])
    equalized = equalize(grandparents, basis)
    print(f"largest gap over {len(jobs)} jobs")
    print(f"  original:                  {distance_gap(emb[jobs], grandparents):.4f}")
    print(f"  neutralized only:          {distance_gap(neutralized, grandparents):.4f}")
    print(f"  equalized only:            {distance_gap(emb[jobs], equalized):.4f}")
    print(f"  neutralized and equalized: {distance_gap(neutralized, equalized):.4f}")

# %% [markdown] id="04-15"
# It takes both steps: equalizing alone even widens the gap.
# The guarantee has a price, which the paper points out: one can *grandfather* a regulation but not *grandmother* it, and equalizing averages that sense into both words.

# %% [markdown] tags=["slide"]
# ## A wrong Equalize that passes the test
# Divide by $\lVert w - \mu \rVert$ in place of $\lVert w_B - \mu_B \rVert$. A pair still comes out as mirror images, with a gap of 0.
#
# **What is wrong with it? Can its output be mended?**

# %% [markdown] id="04-wrong-equalize"
# ### A wrong Equalize that passes the test
#
# A gap of 0 doesn't prove that an implementation is right.
# `faulty_equalize` has a slip that is easy to make, and hard to see.

# %% [markdown] tags=["slide-heading"]
# ## The wrong Equalize, on a pair in three dimensions
# The pair's two new vectors are mirror images, and the gap is 0. Do they have length 1?


# %% id="04-faulty" tags=["slide"]
def faulty_equalize(members, basis):
    mu = members.mean(axis=0)
    nu = mu - mu @ basis.T @ basis
    offsets = members - mu
    lengths = np.linalg.norm(offsets, axis=1, keepdims=True)
    return nu + np.sqrt(1 - nu @ nu) * (offsets @ basis.T @ basis) / lengths


pair = np.array([[0.6, 0.8, 0], [-0.28, 0, 0.96]])
faulty = faulty_equalize(pair, np.array([[1.0, 0, 0]]))
neutral_word = np.array([[0, 0.6, 0.8]])
print(faulty.round(2))
print(f"gap for a neutral word: {distance_gap(neutral_word, faulty):.4f}")

# %% [markdown] id="04-mend"
# The two rows are mirror images, and the gap is 0.
# But by hand this pair gave ±0.78 along $g$, not ±0.45.

# %% [markdown] id="04-mend-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Someone has published vectors that went through `faulty_equalize`, and has lost the originals.
# Write `mend_equalized`, which takes one set's faulty vectors, and returns what the right Equalize would have made of the originals.
# The set may have more than two members, and the subspace more than one direction.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Compare the output with the three steps of Equalize.
# Which of $\nu$, the direction inside and the length inside survived the slip?
# Change only what didn't.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# You need only what `equalize` used: the projection through `basis`, `np.linalg.norm` along an axis, and `np.sqrt`.
#
# </details>


# %% id="04-mend-equalized" tags=["slide"]
@exercise
def mend_equalized(rows, basis):
    """`rows` is what `faulty_equalize` returned for one set. Return the right rows."""
    # BEGIN SOLUTION
    # The slip leaves ν and each direction right. Only the inside part is too short.
    inside = rows @ basis.T @ basis
    nu = rows[0] - inside[0]
    directions = inside / np.linalg.norm(inside, axis=1, keepdims=True)
    return nu + np.sqrt(1 - nu @ nu) * directions
    # END SOLUTION


check(mend_equalized)

# %% [markdown] id="04-which-words"
# The faulty rows were shorter than 1, so every dot product with them understated a cosine, and `distance_gap` couldn't see it.
# Equalize promises a shared outside part, separate inside parts and length 1, and each promise needs its own test.

# %% [markdown] tags=["slide"]
# ## Which words should be left alone?
# - Leave a neutral word alone, such as *nurse*, and it keeps its bias.
# - Neutralize a gender-specific word, such as *actress*, and it loses meaning.
#
# The paper lists 218 words to keep as they are, and trains a classifier to find more.

# %% [markdown] id="04-words-to-keep"
# ## Which words should be left alone?
#
# We must not neutralize *actress* or *beard*.
# There are far fewer gender-specific words than neutral ones, so the paper lists the specific words, to be *kept* as they are, and neutralizes everything else.
# The authors picked 218 of their 26,000 words with the help of dictionary definitions.
# To extend the list to all three million words of Google News, they trained a linear classifier on it, a support vector machine (SVM).
#
# How good is such a classifier?
# Accuracy would mislead, since a classifier that flags no word is 99% right.
# The **F-score** (F1) is the harmonic mean of *precision* (the share of flagged words that are on the list) and *recall* (the share of the list that is flagged).
# We estimate it by ten-fold cross-validation: train on nine tenths of the words, test on the other tenth, and rotate.

# %% id="04-16"
common = emb.words[:30_000]
seed_words = lists.seed
is_specific = np.isin(common, seed_words)
if is_specific.sum() < 10:
    print("Skipped: these vectors have too few of the 218 words. Edit `seed_words` to be your own.")
else:
    svm = LinearSVC(C=1, dual=True, random_state=0)
    scores = cross_val_predict(svm, emb[common], is_specific, cv=10, method="decision_function")
    flagged = scores > 0
    hits = np.sum(flagged & is_specific)
    precision = hits / max(flagged.sum(), 1)
    recall = hits / is_specific.sum()
    f_score = 2 * hits / (flagged.sum() + is_specific.sum())
    print(f"precision {precision:.2f}, recall {recall:.2f}, F-score {f_score:.2f}")

    alarms = [common[i] for i in np.argsort(-scores) if not is_specific[i]]
    misses = [common[i] for i in np.argsort(scores) if is_specific[i]]
    print("\nflagged, but not on the list:", *alarms[:10])
    print("on the list, but missed:", *misses[:10])

# %% [markdown] id="04-17"
# The paper reports an F-score of 0.627.
# Many **false positives** (flagged, but not on the list) are gendered words that the list overlooked.
# Some **false negatives** (on the list, but missed) are gendered only in a rare sense.
# The boundary is a judgement, and either mistake has a cost: a neutral word that is kept stays biased, and a specific word that is neutralized loses meaning.
# From here on we use the list of 1,441 words that the authors released.
# (Second-hand summaries of the paper say that its classifier flagged more, 6,449.)
# The 1,441 are drawn from all three million, so only some are in our vocabulary.

# %% [markdown] id="04-whole-algorithm" tags=["slide-notes"]
# ## The whole algorithm
#
# Gender-specific words such as *actress* are **kept**, which means that they are not neutralized, and the authors' list says which words those are.
# Neutralize every other word, and then equalize the pairs in `equalize_sets`.
# The authors wrote that list too, and it is longer than the ten defining pairs.
# Equalizing moves a kept word too, if it is in such a pair, as *king* and *queen* are.
# Below, `equalize` is the formula of step 2, and we check the result against the package.

# %% id="04-18"
keep = {word for word in lists.specific if word in emb}
vectors = np.array(
    [emb[word] if word in keep else neutralize(emb[word], basis) for word in emb.words]
)
for members in equalize_sets:
    rows = [emb.index(word) for word in members]
    vectors[rows] = equalize(emb[members], basis)
hard = words.Embedding(emb.words, vectors, source=emb.source)

packaged = words.hard_debias(emb, sub, keep=keep, equalize=equalize_sets)
same = np.allclose(hard.vectors, packaged.vectors, atol=1e-5)
print(f"{len(keep)} words kept; same as the package: {same}")

# %% [markdown] id="04-kept-lists" tags=["notebook-only"]
# Edit a list below, and the picture follows; your edits are kept, and **Reset** brings back our lists.

# %% [markdown] id="04-19"
# **How to read it.**
# The three panels below show the words at first, after Neutralize and after Equalize, with $g$ across.
# The upward axis is one of the hundreds of directions at right angles to $g$, picked to spread the words out, so height has no meaning of its own.
# Think of the vertical line at 0 as a mirror.
# Green words are neutral, grey ones are kept, and the joined ones form an equalize set.
# The title gives the largest gap at each stage.
#
# **Predict first.**
# (a) What happens to the gap in the title if you move *nurse* into the kept words?
# (b) *Pregnant* is being neutralized.
# Should it be?
# (c) What does equalizing `nurse, captain` do?

# %% id="04-20" tags=["slide"]
widgets.hard_debiasing(emb, pairs)

# %% [markdown] id="04-21"
# <details><summary>What to notice</summary>
#
# Neutralizing moves the green words onto the mirror.
# Equalizing puts each pair at one height, as mirror images.
# (a) The gap stays 0, because the guarantee covers only the neutralized words, while *nurse* keeps its whole lean.
# (b) People disagree, and the algorithm can't settle it: a medical search engine and a hiring tool may need different answers.
# (c) It makes them a gender pair, identical except along $g$.
# A careless list writes a stereotype *into* the vectors.
#
# </details>

# %% [markdown] id="04-did-it-work" tags=["slide-notes"]
# ## Did it work?
#
# First, some cosines and the direct bias of chapter 3, the mean of $\lvert\cos(w, g)\rvert$.
# We measure it on all the professions, and on the gender-neutral ones, `jobs`.

# %% [markdown] tags=["slide-heading"]
# ## Cosines, before → after hard debiasing
# Direct bias is the mean size of a list's leans along $g$.

# %% id="04-22" tags=["slide"]
compared = [("nurse", "she"), ("nurse", "he")]
compared += [("babysitter", "grandmother"), ("babysitter", "grandfather")]
compared += [("king", "queen"), ("softball", "receptionist")]
for a, b in compared:
    if emb.has(a, b):
        print(f"{a + ', ' + b:31}{emb.cosine(a, b):.3f} → {hard.cosine(a, b):.3f}")

professions = [word for word in lists.professions if word in emb]
for name, group in [("all professions", professions), ("neutral ones", jobs)]:
    before = words.direct_bias(emb, group, sub)
    after = words.direct_bias(hard, group, sub)
    print(f"direct bias, {name:18}{before:.3f} → {after:.3f}")

# %% [markdown] id="04-23"
# The direct bias of the neutral jobs is exactly 0.
# That is no discovery, since we set it to 0 by construction.
# The direct bias that remains for all professions comes from kept words, such as *actress*.

# %% [markdown] id="04-analogies" tags=["slide-notes"]
# The paper's **analogy generator** is a more interesting test.
# It searches all pairs of similar words $x : y$, scores each by the cosine of $x - y$ with she − he, and lists the best.
# Every equalized pair, *she* and *he* included, now differs along $g$ and nothing else, so those pairs tie at the top with a perfect score.
# We leave the equalized pairs out, and compare the best remaining pairs before and after debiasing.


# %% id="04-24" tags=["slide"]
def other_analogies(emb):
    found = words.generate_analogies(emb, seed=("she", "he"), n=150)
    treated = [set(members) for members in equalize_sets]
    others = [(f"{x} : {y}", score) for x, y, score in found if {x, y} not in treated]
    return others[:14]


best_pairs = {"original": other_analogies(emb), "hard-debiased": other_analogies(hard)}
not_neutralized = set(keep).union(*equalize_sets)
plots.rankings(
    best_pairs,
    title="After debiasing, the best she : he pairs involve words that were kept"
    if all(not_neutralized & set(pair.split(" : ")) for pair, _ in best_pairs["hard-debiased"])
    else "The best she : he pairs, before and after debiasing",
    xlabel="score",
)

# %% [markdown] id="04-25"
# A pair of two neutralized words now scores exactly 0, so a stereotype such as *volleyball : football*, which the paper's vectors gave before, is gone.
# There is a new artefact, though: a kept word beside its neutralized near-twin now looks like a gender pair.
# In the paper's vectors *mustache : beard* does, because *beard* is kept and *mustache* is not.
# The paper's crowd workers judged 19% of the top 150 analogies stereotyped before debiasing, and 6% after, with about as many appropriate ones as before.
# We can't recompute that: it takes people.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# Its best pairs had hardly any stereotypes to lose, but the artefact appears, as in *racehorse : colt*.
#
# </details>

# %% [markdown] id="04-sports" tags=["slide-notes"]
# Next, indirect bias.
# Which professions lie at the two ends of softball − football?

# %% [markdown] tags=["slide-heading"]
# ## The ends of softball − football
# The five jobs nearest each end. In the paper's vectors, fewer are there because of gender after debiasing.

# %% id="04-26" tags=["slide"]
if emb.has("softball", "football"):
    # The paper's table has pitcher, though its released list doesn't.
    candidates = [word for word in ["pitcher", *professions] if word in emb]
    for name, vectors in [("original", emb), ("debiased", hard)]:
        order = np.argsort(vectors[candidates] @ (vectors["softball"] - vectors["football"]))
        print(f"{name}, softball end:", ", ".join(candidates[i] for i in order[::-1][:5]))
        print(f"{name}, football end:", ", ".join(candidates[i] for i in order[:5]), "\n")

# %% [markdown] id="04-27"
# After debiasing, the paper's softball end is *pitcher, infielder, major leaguer, bookkeeper, investigator*, and its football end is *footballer, cleric, vice chancellor, lecturer, midfielder*.
# On Google News we get the same football end.
# Our softball end there depends on the vocabulary: *patrolman* joins it if your copy has that word.
# At that end of the paper's vectors, *receptionist* and *waitress* make way for people who play the game, but *bookkeeper* stays.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# It has no *bookkeeper*, and this axis is mostly noise, before and after.
#
# </details>

# %% [markdown] id="04-still-useful" tags=["slide-notes"]
# ## Are the vectors still useful?
#
# We could remove all bias by setting every vector to the same value, so we must check the cost.
# Two benchmarks compare cosines with people's ratings of how related (WordSim-353) or how similar (SimLex-999) two words are, by rank correlation.
# The third is Google's set of analogy questions with known answers, such as *man* : *king* = *woman* : *queen*, and its score is the share answered rightly.
# The intervals say how much each score depends on the benchmark's choice of words.


# %% id="04-28" tags=["slide"]
def benchmarks(emb):
    similarity = [words.similarity_score(emb, name) for name in ("wordsim353", "simlex999")]
    return [*similarity, words.analogy_accuracy(emb)]


results = {"original": benchmarks(emb), "hard-debiased": benchmarks(hard)}
changes = [0]
for old, new in zip(results["original"], results["hard-debiased"], strict=True):
    if old.used:
        changes.append(abs(new.value - old.value))
largest = np.ceil(1000 * max(changes)) / 1000  # rounded up
names = ["WordSim-353", "SimLex-999", "Google analogies"]
plots.bars(
    [
        f"{name}\n{s.used:,} used, {s.skipped:,} skipped"
        for name, s in zip(names, results["original"], strict=True)
    ],
    {name: [s.value for s in scores] for name, scores in results.items()},
    bands={name: [(s.high - s.low) / 2 for s in scores] for name, scores in results.items()},
    title=f"Hard debiasing changes no benchmark by more than {largest:.3f}",
    xlabel="rank correlation, or accuracy, with 95% intervals",
    form=".3f",
    colour_as=["original", "hard"],
)

# %% [markdown] id="04-29"
# The paper also finds that the scores hardly change, on a scale of 0 to 100: 62.3, 54.5 and 57.0 on its three benchmarks before, and 62.4, 54.1 and 57.0 after.
# Its benchmarks and scoring differ from ours, so compare before with after, not its scores with yours.

# %% [markdown] tags=["slide"]
# ## What you learned
# - Neutralize removes a word's part in the bias subspace. Equalize makes the two members of a pair mirror images.
# - Together they make every neutral word equally far from the members of each set.
# - Scores on standard benchmarks hardly change.

# %% [markdown] id="04-what-you-learned"
# ## What you learned
#
# - Neutralize removes a word's part in the bias subspace.
#   Equalize makes the two members of a pair mirror images.
# - Together they make every neutral word equally far from the members of each set.
# - Scores on standard benchmarks hardly change.
#
# **What this doesn't show.**
# The guarantee covers the listed sets and no others: *gal* and *guy* help to define $g$, yet they are not in the paper's equalize list.
# The benchmarks ask little about gender, so they would miss damage there.
# Above all, almost every test of bias on this page looked along the direction that we had just removed.
# The exception was softball − football, and in the paper's vectors *bookkeeper* stayed at its softball end.
# *Nurse* and *receptionist* may well still be neighbours, for the same old reasons.
#
# ## Check your understanding
#
# **After hard debiasing, is *nurse* equally far from *actress* and *actor*?**
#
# <details><summary>Answer</summary>
#
# Not in general.
# They are not an equalize set, so they still differ outside the subspace, and that changes their cosines with *nurse*.
#
# </details>
#
# **With $k = 1$, what happens if you equalize a set of three words?**
#
# <details><summary>Answer</summary>
#
# There are only two directions, $+g$ and $-g$, so two of the three become the same vector.
# A larger set needs a larger subspace.
#
# </details>
#
# **Which vector can't be neutralized?**
#
# <details><summary>Answer</summary>
#
# One that lies wholly in the subspace: nothing is left to scale back to length 1.
# The package leaves such a word unchanged and names it.
#
# </details>
#
# **Further reading.**
# Gonen and Goldberg, [Lipstick on a Pig](https://arxiv.org/abs/1903.03862), 2019.
# Ethayarajh, Duvenaud and Hirst, [Understanding Undesirable Word Embedding Associations](https://arxiv.org/abs/1908.06361), 2019.
#
# Next: [5. Soft debiasing](05_soft_debiasing.ipynb), by way of [the primer on convexity](A_convexity.ipynb) if that is new to you.
