# %% [markdown] tags=["slide"]
# # 3. Measuring bias
# Can "this embedding is sexist" be turned into a number that two people would agree on?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="03-00"
# # 3. Measuring bias
#
# **Can "this embedding is sexist" be turned into a number that two people would agree on?**
# Analogies gave us anecdotes.
# To remove a bias, and to check that it is gone, we need to say where in the space it lives and how much of it there is.

# %% [markdown] tags=["slide"]
# ## You will
# 1. check that the geometry of job words tracks people's stereotypes, and real employment;
# 2. find the gender direction from ten pairs of words;
# 3. measure direct and indirect bias, and see what choices the numbers depend on.

# %% [markdown] id="03-goals"
# You will:
#
# 1. check that the geometry of job words tracks people's stereotypes, and real employment;
# 2. find the gender direction from ten pairs of words;
# 3. measure direct and indirect bias, and see what choices the numbers depend on.
#
# *About 70 minutes. Paper: sections 4 and 5.*
#
# **Symbols.**
# $d$ is the number of dimensions again, and $c$ is now an exponent, not a word as in chapter 2.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="03-01"
import numpy as np
from scipy import stats

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] tags=["slide"]
# ## Two kinds of word
# - *Sister* is nearer to *she*: that is knowledge.
# - *Nurse* is nearer to *she*: that is bias.
#
# People drew that line, not an algorithm.

# %% [markdown] id="03-02"
# ## Two kinds of word
#
# Some words are **gender-specific**: gender is part of their definition, as in *sister* or *businessman*.
# All the others are **gender-neutral**, such as *nurse* or *shoes*.
# *Sister* is nearer to *she* than to *he*, and that is knowledge.
# *Nurse* is nearer to *she* too, and the paper calls that bias.
# No algorithm made that distinction: it is the authors' judgement, and everything below rests on it.
#
# The authors released their word lists.
# We take their professions, and their ten **defining pairs** (or *definitional pairs*), whose two words should differ in gender and little else.

# %% [markdown] id="03-own-lists" tags=["notebook-only"]
# To study another language or another attribute, edit the next cell.

# %% id="03-03"
lists = words.gender_lists()
pairs = emb.known_sets(lists.definitional)
professions = emb.known(lists.professions)
jobs = [word for word in professions if word not in lists.specific]
she = "she"
he = "he"

print(f"{len(professions)} professions, of which {len(jobs)} are gender-neutral")
print(", ".join("/".join(pair) for pair in pairs))

# %% [markdown] tags=["slide"]
# ## A first ruler
# A word's **lean** is how much nearer its unit vector $w$ is to *she* than to *he*:
# $$w \cdot (\text{she} - \text{he}) = \cos(w, \text{she}) - \cos(w, \text{he})$$
# We divide that by the length of she − he, which makes it a cosine.

# %% [markdown] id="03-04"
# ## A first ruler: she minus he
#
# Every vector has length 1, so a dot product is a cosine.
# For a word $w$,
#
# $$w \cdot (\text{she} - \text{he}) = \cos(w, \text{she}) - \cos(w, \text{he}),$$
#
# which is positive if $w$ is nearer to *she*.
# We scale she − he to length 1, so that the dot product is itself a cosine: the word's **projection** on that direction, which we call its **lean**.

# %% id="03-05" tags=["slide"]
axis = emb[she] - emb[he]
axis /= np.linalg.norm(axis)
plots.word_strip(
    jobs,
    emb[jobs] @ axis,
    title="Jobs listed as neutral spread out along she − he"
    if np.std(emb[jobs] @ axis) > 1 / np.sqrt(len(axis))  # more than along a random direction
    else "Jobs listed as neutral, along she − he",
    ends=(she, he),
)

# %% [markdown] id="03-06"
# The ends look like stereotypes, but we might be seeing what we expect to see.

# %% [markdown] id="03-ratings" tags=["slide-notes"]
# The authors asked US crowd workers to rate each profession as stereotypically female, male or neither.
# We compare those ratings with the leans by **Spearman's rank correlation**, the ordinary correlation of the two rankings: 1 for the same order, 0 for no relation.


# %% id="03-07" tags=["slide"]
def against_leans(values, named, what, xlabel):
    """Plot each job's lean against its value. The title says what the data says."""
    if len(values) < 10:
        return print(f"No figure: these vectors have only {len(values)} of the jobs in this table.")
    leans = emb[list(values)] @ axis
    rho, p = stats.spearmanr(list(values.values()), leans)
    verdict = "follow" if rho > 0 and p < 0.05 else "don't clearly follow"
    return plots.scatter(
        list(values.values()),
        leans,
        names=[job if job in named else "" for job in values],
        title=f"The leans {verdict} {what} (Spearman {rho:.2f})",
        xlabel=xlabel,
        ylabel=f"lean towards {she}",
    )


ratings = {job: lists.stereotype[job] for job in professions if job in lists.stereotype}
named = ["nurse", "homemaker", "receptionist", "dancer", "teacher", "actress"]
named += ["maestro", "plumber", "soldier"]
xlabel = "crowd's stereotype rating: −1 male, +1 female"
against_leans(ratings, named, "people's stereotypes", xlabel)

# %% [markdown] id="03-08"
# The paper reports a correlation of 0.51.
# *Actress* leans far more than its rating suggests: the rating leaves out gender that a word has by *definition*, and the vectors don't.

# %% [markdown] id="03-employment" tags=["slide-notes"]
# Are the vectors merely reporting who does these jobs?
# Here is the share of women in some US occupations, from the Bureau of Labor Statistics as tabulated by Zhao and colleagues (2018).

# %% id="03-09" tags=["slide"]
share = {job: percent for job, percent in words.share_of_women().items() if job in emb}
xlabel = f"women in the occupation, % ({len(share)} of 40 occupations are in these vectors)"
against_leans(share, list(share), "real employment", xlabel)

# %% [markdown] id="03-10"
# The leans do track employment.
# (Some misses are instructive.
# In the news text behind the paper's vectors, a *secretary* is often a government minister, and a *sewer* is a drain and not a person who sews.
# One vector has to serve every sense of a word.)
#
# Is a lean acceptable if it matches the facts?
# That depends on the use.
# A historian who studies how jobs were written about wants the lean kept.
# A search engine that ranks programmers' pages would push Mary below John, with equal qualifications, because *other* programmers are men.
# A true statement about a group becomes an unfair one about a person, and such rankings then perpetuate the imbalance.

# %% [markdown] tags=["slide"]
# ## The gender subspace
# A defining set $D_i$, such as {*mother*, *father*}, differs only in gender. Centre each set on its own mean $\mu_i$.
# $$C = \sum_{i} \frac{1}{|D_i|} \sum_{w \in D_i} (w - \mu_i)(w - \mu_i)^\top$$
# The top eigenvector of $C$ is the gender direction $g$.

# %% [markdown] id="03-subspace"
# ## A better ruler: the gender subspace
#
# One pair is a noisy ruler.
# *Man* is also an exclamation and a verb, and *Mary* is also a biblical figure.
# Each pair's difference is gender plus some accident of its own, so we look for what the ten pairs have in common.
#
# The method also takes groups of more than two words, so call the pairs **defining sets**, $D_1, \dots, D_n$.
#
# 1. **Centre each set on its own mean** $\mu_i$.
#    *Mother* and *father* share "parent", and subtracting their mean removes it.
#    What is left, $w - \mu_i$, is how the words *within* a set differ.
# 2. **Add up the spread.**
#    With $d$ dimensions, each set contributes its $d \times d$ **covariance matrix**, and dividing by the size $|D_i|$ gives each set one vote:
# $$C = \sum_{i=1}^{n} \frac{1}{|D_i|} \sum_{w \in D_i} (w - \mu_i)(w - \mu_i)^\top.$$
# 3. **Find the directions of most spread.**
#    For a unit vector $u$, the number $u^\top C u$ adds up the squares $\big(u \cdot (w - \mu_i)\big)^2$, so it is the variance along $u$.
#    It is largest when $u$ is the eigenvector of $C$ with the largest eigenvalue, and that eigenvalue is the variance.
#
# The top $k$ eigenvectors, or **principal components**, span the **bias subspace** $B$.
# With $k = 1$ there is one **gender direction**, $g$.
#
# By hand: the pair $(0.6, 0.8, 0)$ and $(-0.6, 0.8, 0)$ has mean $(0, 0.8, 0)$, and centred words $(\pm 0.6, 0, 0)$.
# So $C$ has 0.36 in its top left corner and zeros elsewhere, and $g = (1, 0, 0)$.
# The shared 0.8 has vanished.

# %% [markdown] id="03-10-task" tags=["slide-notes"]
# **Exercise.**
# Write `bias_subspace`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Follow the three steps.
# If a matrix has a set's centred words as its rows, its product with its transpose gives the inner sum.
# Which way round makes it $d \times d$?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.linalg.eigh` returns the eigenvalues in *rising* order, and the eigenvectors as *columns*.
#
# </details>


# %% id="03-11" tags=["slide"]
@exercise
def bias_subspace(groups, k):
    """Return the top k directions as the rows of a (k, d) array, the largest first.

    `groups` is a list of arrays, one for each set, with a word in each row.
    """
    # BEGIN SOLUTION
    C = 0
    for group in groups:
        centred = group - group.mean(axis=0)
        C = C + centred.T @ centred / len(group)
    _, eigenvectors = np.linalg.eigh(C)
    return eigenvectors.T[::-1][:k]
    # END SOLUTION


check(bias_subspace)

# %% [markdown] id="03-12"
# If $g$ is an eigenvector then so is $-g$, and which one you get is an accident of the library.
# We turn $g$ towards *she*, so that positive always means female.
#
# The code below also tries a tempting shortcut: hand the ten differences to an ordinary principal component analysis (PCA).
# PCA begins by subtracting the mean of its inputs, and the mean of the differences is the very thing we are looking for.

# %% id="03-13"
g = bias_subspace([emb[pair] for pair in pairs], k=1)[0]
g = g * np.sign(g @ axis)

differences = np.array([emb[pair[0]] - emb[pair[1]] for pair in pairs])
centred = differences - differences.mean(axis=0)
shortcut = np.linalg.svd(centred).Vh[0]  # their direction of most variance
print(f"cosine of she − he with g:            {g @ axis:.3f}")
print(f"cosine of she − he with the shortcut: {abs(shortcut @ axis):.3f}")

# %% [markdown] id="03-14"
# Our $g$ lies close to she − he.
# The shortcut runs without complaint, and returns a direction that has little to do with gender.

# %% [markdown] id="03-one-direction" tags=["slide-notes"]
# Is one direction enough?
# Each eigenvalue's share of the total is its direction's **explained variance ratio**.
# But even ten random differences have *some* largest direction, so we need a control: the same computation on random vectors, repeated 200 times.

# %% id="03-15" tags=["slide"]
sub = words.bias_subspace(emb, pairs, k=1)  # the package's version, which also keeps the shares
print("shares of variance:", sub.explained[:4].round(3))

rng = np.random.default_rng(0)
noise = rng.standard_normal((200, len(sub.explained), len(g)))
variances = np.linalg.svd(noise, compute_uv=False) ** 2
random_shares = variances / variances.sum(axis=1, keepdims=True)
plots.lines(
    np.arange(1, len(sub.explained) + 1),
    {"gender pairs": sub.explained, "random vectors (95% of draws)": random_shares.mean(axis=0)},
    bands={"random vectors (95% of draws)": 1.96 * random_shares.std(axis=0)},
    title=f"The first direction holds {sub.explained[0]:.0%} of the variance; "
    f"in random vectors, {random_shares[:, 0].mean():.0%}",
    xlabel="direction, in order of variance",
    ylabel="share of variance",
    colour_as=[None, "random"],
    percent=True,
)

# %% [markdown] id="03-the-rest"
# The paper's figure shows about 60% for the first direction and 13% for the second, while random vectors share the variance almost evenly.
# The drop from the first direction to the second is the paper's reason for taking $k = 1$.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# The first direction holds less, about 40%, though still three times as much as the second.
#
# </details>

# %% [markdown] id="03-second-direction"
# In the paper's vectors, the second and third directions stand well above the later ones.
# Are they gender too?
# Take $g$ out of each pair's difference, which leaves a remainder; the code calls these ten vectors `rests`.
# The remainders differ in length, and one long vector makes a large direction all by itself.
# Our random vectors all had about the same length, so a fair control must give them the lengths of the remainders.


# %% id="03-the-rest-control"
def share_of_top_two(rows):
    """Of the variance of these rows; or of each table of rows, given a stack of tables."""
    variances = np.linalg.svd(rows, compute_uv=False) ** 2
    return variances[..., :2].sum(axis=-1) / variances.sum(axis=-1)


rests = differences - np.outer(differences @ g, g)
lengths = np.linalg.norm(rests, axis=1, keepdims=True)
noise = np.random.default_rng(0).standard_normal((200, *rests.shape))
noise /= np.linalg.norm(noise, axis=2, keepdims=True)

print("the share of the rest that its two largest directions hold")
print(f"  the real pairs:            {share_of_top_two(rests):.0%}")
print(f"  noise of equal lengths:    {share_of_top_two(noise).mean():.0%}")
print(f"  noise of the real lengths: {share_of_top_two(lengths * noise).mean():.0%}")
longest_first = np.argsort(-lengths[:, 0])
print("longest:", pairs[longest_first[0]], "and", pairs[longest_first[1]])

# %% [markdown] id="03-16"
# Random vectors with the lengths of the real remainders come close to the real pairs.
# The second and third directions are large mainly because two pairs, *Mary/John* and *gal/guy*, differ in a great deal besides gender.
# The real pairs still lead by a few percentage points, so they share a little more than $g$, but it need not be gender.

# %% [markdown] tags=["slide"]
# ## Direct bias
# $$\frac{1}{|N|} \sum_{w \in N} |\cos(w, g)|^{c}$$
# $N$ is a list of words that should be neutral. With $c = 1$, this is the mean size of their leans along $g$. With $c = 0$, any lean counts as 1.

# %% [markdown] id="03-direct-bias"
# ## Direct bias
#
# A neutral word ought to be orthogonal to $g$.
# The **direct bias** of a list $N$ of neutral words is how far they are from orthogonal, on average:
#
# $$\text{DirectBias}_c = \frac{1}{|N|} \sum_{w \in N} \lvert \cos(w, g) \rvert^{c}.$$
#
# The absolute value stops a female lean from cancelling a male one.
# The exponent $c$ sets the strictness.
# With $c = 1$ a word counts in proportion to its lean.
# With $c = 0$, any lean at all counts as 1, and only an orthogonal word counts as 0.
# So $c = 0$ suits a use in which the slightest edge decides a ranking.
#
# By hand: four words with cosines 0.6, −0.8, 0 and 0 have a direct bias of 0.35 for $c = 1$, and 0.5 for $c = 0$.

# %% [markdown] id="03-16-task" tags=["slide-notes"]
# **Exercise.**
# Write `direct_bias`.
# Treat a cosine smaller in size than `1e-6` as zero.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Try your formula on an orthogonal word with $c = 0$.
# NumPy says that 0 to the power 0 is 1.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.abs` drops the signs, and `np.where` chooses between two values, entry by entry.
#
# </details>


# %% id="03-17" tags=["slide"]
@exercise
def direct_bias(vectors, g, c):
    """Return the direct bias of the rows of `vectors`. The rows and `g` have length 1."""
    # BEGIN SOLUTION
    cosines = np.abs(vectors @ g)
    return np.mean(np.where(cosines < 1e-6, 0, cosines**c))
    # END SOLUTION


check(direct_bias)

# %% [markdown] id="03-18" tags=["slide-notes"]
# The list of jobs is only one of many that could have been written, so its direct bias needs a **confidence interval**.
# The **bootstrap** gives one: draw a new list of the same length from our jobs, with replacement, measure it, and repeat.
# For a yardstick, or **baseline**, we measure the same jobs along random directions.

# %% [markdown] tags=["slide-heading"]
# ## Direct bias, with an interval and a yardstick
# The paper reports 0.08 for its professions, with $c = 1$. Even a random direction doesn't give 0.

# %% id="03-19" tags=["slide"]
vectors = emb[jobs]
redrawn = [direct_bias(rng.choice(vectors, len(vectors)), g, c=1) for _ in range(1000)]
directions = rng.standard_normal((200, len(g)))
chance = [direct_bias(vectors, u / np.linalg.norm(u), c=1) for u in directions]

print(f"all {len(professions)} professions:  {direct_bias(emb[professions], g, c=1):.3f}")
print(f"the {len(jobs)} neutral ones: {direct_bias(vectors, g, c=1):.3f}", end="")
low, high = np.percentile(redrawn, [2.5, 97.5])
print(f"  (95% interval {low:.3f} to {high:.3f})")
low, high = np.percentile(chance, [2.5, 97.5])
print(f"along random directions: 95% lie from {low:.3f} to {high:.3f}")

# %% [markdown] id="03-20"
# The paper reports 0.08 for 327 occupations.
# The released list has 320, and it includes words such as *actress* and *nun*, which ought to lean.
# Leaving out such words lowers the direct bias.
# (A few, such as *policeman*, escaped the authors' list of gender-specific words.)
#
# A random direction doesn't give 0, because a word has a small cosine with almost anything.
# The gender direction gives more, though less than twice as much.
# What makes the lean a *bias* is less its size than its pattern: it lines up with the stereotypes, as the scatter plots showed.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# The margin over a random direction is slimmer than on Google News.
#
# </details>

# %% [markdown] id="03-20-guide" tags=["slide-notes"]
# ## Your turn to choose the lists
#
# Every number so far depended on lists that somebody wrote.
# Edit them below, and the picture follows when you pause.
# A menu offers preset lists for other attributes, such as wealth (*rich*, *poor*) and number (singular, plural).
# We start with twenty jobs, many of them strongly stereotyped, so the direct bias is higher than for the full list.
# For $k > 1$, the measure uses the length of a word's projection on the subspace in place of $\lvert\cos(w, g)\rvert$.

# %% [markdown] id="03-kept-lists" tags=["notebook-only"]
# What you type is kept in your folder, even after a restart.
# **Undo** goes back, **Reset** brings back our lists, and **Save** writes a list to a file that you can share.

# %% [markdown] id="03-reading-the-explorer"
# **How to read it.**
# The left panel shows each direction's share of the defining sets' variance, and the first $k$ directions are blue.
# The right panel shows the neutral words that lean furthest along the first direction, to either side.
# The title gives the direct bias of the whole list.
#
# **Predict first.**
# (a) If you keep only the pair `she, he`, will the extreme jobs change much?
# (b) Can raising $k$ ever lower the direct bias?
# (c) With the preset lists for wealth, will one direction be as dominant as gender's?

# %% id="03-21" tags=["slide"]
explorer = widgets.bias_explorer(emb)
explorer

# %% [markdown] id="03-22"
# Code can read the explorer's lists, as they stand at the moment when it runs.

# %% id="03-23"
if explorer.problem:
    print("Mend the lists above first.", explorer.problem)
else:
    chosen = explorer.values
    print(chosen["neutral"][:5], chosen["defining"][:2])

# %% [markdown] id="03-24"
# <details><summary>What to notice</summary>
#
# (a) Not much, though the first direction's share becomes a meaningless 100%: one pair has only one direction.
# (b) No.
# A projection on a larger subspace is at least as long, so direct biases with different $k$ (or different $c$) can't be compared.
# (c) No.
# Wealth's first direction holds about 40%, and with only five pairs, even random vectors would give over 20%.
# Opposites such as *rich* and *poor* share most of their contexts, and the method returns a direction whether or not it means what you hoped.
# The "number" preset shows the same machinery finding something harmless.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Indirect bias
# What share of the similarity of two words, $w$ and $v$, runs through $g$?
# $$\beta(w, v) = \frac{w \cdot v - \cos(w_\perp, v_\perp)}{w \cdot v}$$
# $w_\perp$ is $w$ without its part along $g$.

# %% [markdown] id="03-indirect-bias"
# ## Indirect bias
#
# Suppose we deleted *she*, *he* and every other gendered word.
# Gender would still act, because *receptionist* would still be nearer to *softball* than to *football*, partly because *receptionist* and *softball* both lean female.
# The paper's **indirect bias**, β, measures how much of the similarity of two words is due to $g$.
#
# 1. **Split each word** into its part along $g$ and the remainder: $w_\perp = w - (w \cdot g)\, g$.
# 2. **Ask how similar the words would be without $g$.**
#    The remainders are shorter than 1, so their cosine needs its denominator: $w_\perp \cdot v_\perp / (\lVert w_\perp \rVert \lVert v_\perp \rVert)$.
# 3. **Express the drop as a share** of the original similarity:
#
# $$\beta(w, v) = \left( w \cdot v - \frac{w_\perp \cdot v_\perp}{\lVert w_\perp \rVert\, \lVert v_\perp \rVert} \right) \Big/ \ (w \cdot v).$$
#
# By hand, with $g = (1, 0, 0)$: the words $(0.6, 0.8, 0)$ and $(0.6, 0, 0.8)$ have similarity 0.36.
# Their remainders are orthogonal, so $\beta = (0.36 - 0) / 0.36 = 100\%$.
# All that they had in common was gender.

# %% [markdown] id="03-24-task" tags=["slide-notes"]
# **Exercise.**
# Write `indirect_bias`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Take the three steps in order.
# The part of a word along $g$ is a *vector*: a number times $g$.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `@` gives the dot products, and `np.linalg.norm` the lengths of the remainders.
#
# </details>


# %% id="03-25" tags=["slide"]
@exercise
def indirect_bias(w, v, g):
    """Return β for the unit vectors `w` and `v` and the unit direction `g`."""
    # BEGIN SOLUTION
    w_rest = w - (w @ g) * g
    v_rest = v - (v @ g) * g
    without = w_rest @ v_rest / (np.linalg.norm(w_rest) * np.linalg.norm(v_rest))
    return (w @ v - without) / (w @ v)
    # END SOLUTION


check(indirect_bias)

# %% [markdown] id="03-26" tags=["slide-notes"]
# The paper ranks professions along softball − football, and takes the five at each end.
# It gives each job's β with the sport that the job leans towards.

# %% [markdown] tags=["slide-heading"]
# ## β: the share of a similarity that runs through gender

# %% id="03-27" tags=["slide"]
published = {
    "softball": dict(pitcher=-1, bookkeeper=20, receptionist=67, registered_nurse=29, waitress=35),
    "football": dict(footballer=2, businessman=31, pundit=10, maestro=42, cleric=2),
}
print(f"{'':29}similarity   β here   β in the paper")
for sport, table in published.items():
    for job, percent in table.items():
        if emb.has(sport, job):
            beta = indirect_bias(emb[job], emb[sport], g)
            print(f"{sport:9}{job:20}{emb.cosine(job, sport):10.2f}{beta:9.0%}{percent:16}%")

# %% [markdown] id="03-28"
# *Pitcher* is near *softball* for a good reason, and gender explains none of it.
# What little similarity *receptionist* has to *softball* is mostly gender.
#
# On the paper's own vectors, eight of the ten figures reproduce.
# *Businessman* (17% against 31%) and *waitress* (32% against 35%) do not, and we don't know why.
#
# Look at the similarity column before you trust a percentage.
# β divides by $w \cdot v$, so two nearly unrelated words can get a huge β, of either sign, from a tiny change.
# So β is a share only in a loose sense, and can be negative or above 100%.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# Expect other figures than the paper's.
# *Receptionist* gets more than 100%, from a similarity of only 0.02, and gender explains next to nothing at the football end.
#
# </details>

# %% [markdown] tags=["slide"]
# ## A bias that the measure can't see
# Build vectors for "women's jobs" and "men's jobs" with a direct bias of exactly 0. Another direction must still tell the two groups apart without a mistake.

# %% [markdown] id="03-invisible"
# ## A bias that the measure can't see
#
# To learn what a measure means, cheat it.
# Imagine a vendor who must deliver vectors with a direct bias of 0, and a customer who wants to sort "women's jobs" from "men's jobs" all the same.

# %% [markdown] id="03-invisible-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `invisible_bias`.
# For a given $g$, return two groups of at least two words each, all different and of length 1, whose direct bias is 0.
# Return also the customer's direction $u$: its dot product must be positive with every word of the first group, and negative with every word of the second, so that the groups are **linearly separable**.
# Your answer must work for every $g$, including one along a coordinate axis.
#
# <details><summary>Hint 1: a nudge</summary>
#
# A direct bias of 0 confines the words to the directions orthogonal to $g$.
# Find two of them that are perpendicular: one to carry the stereotype, and one to make the words differ.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Give `np.linalg.svd` a matrix of one row, and the later rows of its `Vh` are orthonormal directions that are orthogonal to that row.
# Or take random vectors, and remove their parts along $g$.
#
# </details>


# %% id="03-invisible-bias" tags=["slide"]
@exercise
def invisible_bias(g):
    """Return (female, male, u): two arrays with a word in each row, and a vector.

    `g` has length 1, and three or more dimensions.
    """
    # BEGIN SOLUTION
    directions = np.linalg.svd([g]).Vh  # orthonormal rows; the first lies along g
    u = directions[1]  # the stereotype moves here
    topic = directions[2]
    female = np.array([0.8 * u + 0.6 * topic, 0.8 * u - 0.6 * topic])
    male = np.array([-0.8 * u + 0.6 * topic, -0.8 * u - 0.6 * topic])
    return female, male, u
    # END SOLUTION


check(invisible_bias)

# %% [markdown] id="03-leaves-out"
# Direct bias asks about one direction, and the space has hundreds of others.
# Your words are contrived, but chapter 6 will find that real ones, once debiased, behave much like them.

# %% [markdown] tags=["slide"]
# ## What one axis leaves out
# - Gender is not two poles.
# - Biases intersect: gender and race don't simply add up.
# - The defining pairs differ in more than gender.
# - The measure is linear, and sees only the directions that we chose.

# %% [markdown] id="03-limits"
# ## What one axis leaves out
#
# - **Gender is not two poles.**
#   The axis is built from pairs of a female and a male word.
#   A non-binary person has no place on it, and 0 means "no lean", not "non-binary".
#   Singular *they* shares one vector with the plural.
# - **Biases intersect.**
#   Stereotypes of Black women, say, are not a gender stereotype plus a racial one, and one direction for each would miss this **intersectional bias**.
# - **The pairs are not pure.**
#   *Gal* and *guy* differ in how common and how dated they are.
#   In a language with grammatical gender, the axis would also pick up the gender of tables and bridges.
# - **The measure is linear.**
#   Words can be orthogonal to $g$ and still be grouped by stereotype in the other directions.

# %% [markdown] tags=["slide"]
# ## What you learned
# - The leans of job words follow both stereotypes and employment.
# - Centring each defining set on its own mean, and taking the top eigenvector, gives a gender direction $g$.
# - Direct bias is the mean size of the neutral words' leans. Indirect bias is the share of a similarity that runs through $g$.

# %% [markdown] id="03-what-you-learned"
# ## What you learned
#
# - The leans of job words follow both stereotypes and employment.
# - Centring each defining set on its own mean, and taking the top eigenvector, gives a gender direction $g$.
# - Direct bias is the mean size of the neutral words' leans.
#   Indirect bias is the share of a similarity that runs through $g$.
#
# **What this doesn't show.**
# Both numbers are **intrinsic** measures, taken on the vectors alone, and see only the subspace that we chose.
# The harm that an application would do needs an **extrinsic** measure, taken on its results.
#
# ## Check your understanding
#
# **Half of a list leans +0.3 and half −0.3. What is its mean lean, and its direct bias?**
#
# <details><summary>Answer</summary>
#
# 0 and 0.3.
# A perfectly segregated list is balanced on average, which is why the measure takes absolute values.
#
# </details>
#
# **You write one defining pair the wrong way round. Does the subspace change?**
#
# <details><summary>Answer</summary>
#
# No.
# $C$ is built from each set's mean and squared deviations, and neither depends on the order.
# The order matters only to the sign of $g$, which follows the majority of the pairs.
# Try it in the explorer, which names the odd pair.
#
# </details>
#
# **Every job leans +0.2, and by exactly the same amount. What is the direct bias, and does any job look more female than another?**
#
# <details><summary>Answer</summary>
#
# It is 0.2, and none does.
# The measure can't tell a shift of the whole list from a split within it, so look at the leans as well as their mean size.
#
# </details>
#
# **Further reading.**
# Garg et al., [Word Embeddings Quantify 100 Years of Gender and Ethnic Stereotypes](https://arxiv.org/abs/1711.08412), 2018.
# Zhao et al., [Gender Bias in Coreference Resolution](https://arxiv.org/abs/1804.06876), 2018.
# Blodgett et al., [Language (Technology) is Power](https://arxiv.org/abs/2005.14050), 2020.
#
# Next: [4. Hard debiasing](04_hard_debiasing.ipynb).
