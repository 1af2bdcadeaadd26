# %% [markdown] tags=["slide"]
# # 11. Capstone
# One paper deletes a feature to protect people. The other trains a classifier to survive deletion. What happens when they meet?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="11-00"
# # 11. Capstone
#
# **One paper deletes a feature to protect people. The other trains a classifier to survive deletion. What happens when they meet?**
# Neither paper discusses the other, and the comparison in this chapter is the course's own.
# After it, you will run an audit of your own, and we will check the published numbers.

# %% [markdown] tags=["slide"]
# ## You will
# 1. show that neutralizing is feature deletion, and build a probe that survives it;
# 2. audit vectors and word lists of your choice, and write a conclusion;
# 3. if you like, compare the papers' figures with today's, and explain each difference.

# %% [markdown] id="11-goals"
# You will:
#
# 1. show that neutralizing is feature deletion, and build a probe that survives it;
# 2. audit vectors and word lists of your choice, and write a conclusion;
# 3. if you like, compare the papers' figures with today's, and explain each difference.
#
# *About 75 minutes for the core path, and 10 more for the optional section; then as long as you like for your audit. Builds on chapters 4, 6 and 8.*
#
# **Symbols.**
# The two tracks meet here.
# $w$ is a classifier's weights, and a word is $x$.
# $K$ is the adversary's budget, and $k$ the number of bias directions.
# $H$ is new: a reflection.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="11-01"
import numpy as np
from IPython.display import Markdown
from scipy import stats
from sklearn.metrics import f1_score
from sklearn.model_selection import cross_val_predict
from sklearn.svm import LinearSVC

from fairdrop import plots, robust, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] id="11-02"
# We take up chapter 6's data: the 2,500 neutral words that lean most towards *she*, labelled $+1$, and the 2,500 that lean most towards *he*, labelled $-1$.
# A **probe** is a classifier that tries to recover those labels from the vectors.
# We train on a fifth of the words and test on the rest.

# %% id="11-03"
lists = words.gender_lists()
sub = words.bias_subspace(emb, lists.definitional, k=1)
g = sub.basis[0]

gendered = lists.gendered(emb.words)
groups = words.leaning_words(emb, [("she", "he")], n=2500, exclude=gendered)
X = emb[groups[0] + groups[1]].astype(float)
y = np.repeat([1, -1], len(groups[0]))
X.shape

# %% [markdown] tags=["slide"]
# ## Debiasing is deletion
# Reflect the words, so that the gender direction $g$ becomes $e_0 = (1, 0, \dots, 0)$:
# $$H = I - 2\, \frac{u u^\top}{u \cdot u}, \qquad u = g - e_0$$
# In these *turned* coordinates, neutralizing sets one feature to 0.

# %% [markdown] id="11-04"
# ## Debiasing is deletion
#
# FDROP's adversary sets a *coordinate* to zero.
# Neutralizing removes a *direction*, $g$, which is no coordinate in particular.
# But the coordinates of an embedding are arbitrary: turn all the words together, and every dot product stays the same.
# So let's turn them until $g$ is coordinate 0, that is, until it lies along $e_0 = (1, 0, \dots, 0)$.
#
# The simplest such map is a **Householder reflection**.
# Two unit vectors are mirror images of each other in the plane that lies halfway between them, and that mirror is perpendicular to their difference, $u = g - e_0$.
# To reflect a vector, subtract its part along $u$ twice: once to reach the mirror, and once more to come out on the other side.
# As a matrix,
#
# $$H = I - 2\, \frac{u u^\top}{u \cdot u}.$$
#
# $H$ preserves lengths and dot products, and it sends $g$ to $e_0$.
# Its transpose undoes it.
#
# By hand, for $g = (0, 1)$: $u = (-1, 1)$ and $u \cdot u = 2$, so $H = \begin{pmatrix} 0 & 1 \\ 1 & 0 \end{pmatrix}$.
# It exchanges the two axes.

# %% [markdown] id="11-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `align`.
# You may assume that $g \ne e_0$.
#
# <details><summary>Hint 1: a nudge</summary>
#
# $u u^\top$ is a matrix, and $u \cdot u$ is a number.
# Test your answer by multiplying $g$ by it.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.eye` gives both $I$ and, in its first row, $e_0$.
# `np.outer` makes $u u^\top$.
#
# </details>


# %% id="11-05" tags=["slide"]
@exercise
def align(g):
    """Return the (d, d) reflection H that sends the unit vector g to (1, 0, ..., 0)."""
    # BEGIN SOLUTION
    identity = np.eye(len(g))
    u = g - identity[0]
    return identity - 2 * np.outer(u, u) / (u @ u)
    # END SOLUTION


check(align)

# %% [markdown] id="11-06" tags=["slide-notes"]
# With words as rows, the turned vectors are `X @ H.T`, and their first column is each word's cosine with $g$.
# Chapter 4 neutralized a word by removing its part along $g$, and scaling the rest back to length 1.
# In the new coordinates, that is: set feature 0 to zero, and rescale.
#
# **Exercise.**
# Write `delete_first`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Deleting keeps the column, and fills it with zeros.
# Each row then has a length of its own.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# An array's `copy` protects the caller's.
# `np.linalg.norm` takes `axis` and `keepdims`.
#
# </details>


# %% id="11-07" tags=["slide"]
@exercise
def delete_first(X):
    """Return a copy of X, whose rows have length 1, with column 0 deleted (set to 0).

    Each row is then scaled back to length 1.
    """
    # BEGIN SOLUTION
    rest = X.copy()
    rest[:, 0] = 0
    return rest / np.linalg.norm(rest, axis=1, keepdims=True)
    # END SOLUTION


check(delete_first)

# %% id="11-08"
H = align(g)
debiased = words.hard_debias(emb, sub)[groups[0] + groups[1]]
same = np.allclose(delete_first(X @ H.T) @ H, debiased, atol=1e-5)
print("turn, delete, turn back equals neutralize:", same)

# %% [markdown] tags=["slide"]
# ## The same move, with different heroes
# | | Debiasing | FDROP |
# |---|---|---|
# | who deletes | we do | an adversary |
# | the hope | the model can't use it | the model can do without it |
# | redundancy is | the problem | the solution |

# %% [markdown] id="11-09"
# So the two papers describe the same move, and they disagree only about who the hero is.
#
# | | Bolukbasi et al. | Globerson and Roweis |
# |---|---|---|
# | who deletes | we do | an adversary |
# | what is deleted | one chosen direction, from every neutral word | the worst $K$ features, example by example |
# | the hope | that a later model can no longer use it | that the model can do without it |
# | redundant features are | the problem | the solution |
#
# As an operation on one vector, neutralizing differs from deletion only by the rescaling.
# Rescaling multiplies $w \cdot x$ by a positive number close to 1, so with no intercept it would change no prediction.

# %% [markdown] tags=["slide"]
# ## A probe that survives
# Train a classifier to tell which way a word leans. Then debias its inputs.
#
# An SVM will have relied on $g$. FDROP with $K = 1$ expects to lose its best feature.

# %% [markdown] id="11-surviving"
# ## A probe that survives
#
# Suppose that a model is trained on the original vectors, and that someone later debiases its inputs.
# An SVM will have relied on $g$, the best single feature, and should suffer.
# FDROP with $K = 1$ has been trained to expect the deletion of its best feature.

# %% [markdown] id="11-09-task" tags=["slide-notes"]
# **Exercise.**
# Write `surviving_probe`.
# Train `robust.FDROP` with $K = 1$ and $C = 1$ in the turned coordinates, and return its weights in the *original* ones.
# A weight vector turns back just as a word does.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Turn, train, and turn back.
# Your weights should score a word $x$ just as the fitted weights score $Hx$.
# Does the intercept need turning?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `robust.FDROP` takes `K` and `C`.
# Once it is fitted, it has `coef_` and `intercept_`, each with a single row or entry.
#
# </details>


# %% id="11-10" tags=["slide"]
@exercise
def surviving_probe(X, y, H):
    """Return (w, b), for the original coordinates, of FDROP trained in the turned ones.

    H is a reflection, as `align` returns.
    """
    # BEGIN SOLUTION
    model = robust.FDROP(K=1, C=1).fit(X @ H.T, y)
    return H.T @ model.coef_[0], model.intercept_[0]
    # END SOLUTION


check(surviving_probe)

# %% [markdown] id="11-11" tags=["slide-notes"]
# **Predict first.**
# What share of its squared weight will each probe put on $g$?
# An even spread over 300 directions would put 0.3% on each.


# %% id="11-12" tags=["slide"]
def both_probes(train):
    svm = robust.svm(C=1).fit(X[train], y[train])
    return {
        "SVM": (svm.coef_[0], svm.intercept_[0]),
        "FDROP, K = 1": surviving_probe(X[train], y[train], H),
    }


rng = np.random.default_rng(0)
probes = both_probes(rng.permutation(len(X))[: len(X) // 5])
svm_share, fdrop_share = [(w @ g) ** 2 / (w @ w) for w, _ in probes.values()]
plots.weight_bars(
    {name: (H @ w)[:21] for name, (w, _) in probes.items()},
    title=f"The SVM puts {svm_share:.0%} of its squared weight on g, and FDROP {fdrop_share:.0%}",
    xlabel=f"the first 21 of the {len(g)} turned coordinates (0 is g)",
    colour_as=["SVM", "FDROP"],
)

# %% [markdown] id="11-13"
# The SVM relies mostly on $g$.
# FDROP expects to lose its largest contribution, so it gives $g$ a far smaller share, and makes up the rest from hundreds of other coordinates.

# %% [markdown] id="11-debias-inputs" tags=["slide-notes"]
# Now debias the test words, and leave the probes as they are.
# We repeat with eight random training sets.
# Chapter 9 taught us to give the SVM a fair chance, so there is a third contestant: an SVM whose $C$ is chosen on *debiased* validation words.


# %% id="11-14" tags=["slide"]
def accuracy(probe, vectors, rows):
    w, b = probe
    return np.mean(np.sign(vectors[rows] @ w + b) == y[rows])


runs = {}
for _ in range(8):
    fifth = len(X) // 5
    train, validation, test = np.split(rng.permutation(len(X)), [fifth, 2 * fifth])
    svms = [robust.svm(C).fit(X[train], y[train]) for C in (0.003, 0.01, 0.03, 0.1, 0.3, 1)]
    candidates = [(svm.coef_[0], svm.intercept_[0]) for svm in svms]
    tuned = max(candidates, key=lambda probe: accuracy(probe, debiased, validation))
    untuned, fdrop = both_probes(train).values()
    for name, probe in {"SVM, C = 1": untuned, "SVM, tuned": tuned, "FDROP, K = 1": fdrop}.items():
        before = accuracy(probe, X, test)
        after = accuracy(probe, debiased, test)
        runs.setdefault(name, []).append([before, after])

lead_before, lead_after = np.subtract(runs["FDROP, K = 1"], runs["SVM, C = 1"]).mean(axis=0)
plots.bars(
    ["original words", "debiased words"],
    {name: robust.mean_interval(values)[0] for name, values in runs.items()},
    bands={name: robust.mean_interval(values)[1] for name, values in runs.items()},
    title="FDROP starts behind the plain SVM, and ends ahead of it after debiasing"
    if lead_before < 0 < lead_after
    else "Each probe's accuracy, before and after debiasing",
    xlabel="test accuracy, with 95% intervals (chance is 50%)",
    colour_as=["SVM, C = 1", "SVM", "FDROP"],
    form=".1%",
)

# %% [markdown] id="11-15"
# <details><summary>What to notice</summary>
#
# The SVM is nearly perfect until $g$ is removed, and then it drops.
# FDROP gives up a few points at the start, and keeps more of its accuracy.
# It ends four to six points ahead of the untuned SVM.
# Tuning the SVM closes most of that gap on the paper's vectors, but it needs debiased words to tune on.
# None of the three falls anywhere near chance.
#
# </details>
# <details><summary>If your vectors are MiniLM</summary>
#
# Tuning closes less than half of the gap.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Redundancy cuts both ways
# What makes robust learning possible makes debiasing by deletion fail.
#
# Deleting the column "gender" doesn't stop a model from using gender.

# %% [markdown] id="11-redundancy"
# FDROP still recovers the original label of most debiased words, although it was trained on no debiased word.
# It only had to assume that its best feature might go, and it found the same information spread thinly over the other coordinates.
# That is chapter 6's finding seen from the other side: **the redundancy that makes robust learning possible is what makes debiasing by deletion fail.**
#
# The moral reaches beyond word vectors.
# Deleting the column "gender" from a table of job applicants doesn't stop a model from using gender, if other columns predict it.
# Such columns are **proxies** for the **protected attribute**, and trusting the deletion is called **fairness through unawareness**.
# Methods that spread a model's weight, as FDROP does, make use of just those proxies.

# %% [markdown] tags=["slide"]
# ## Would deleting more columns help?
# Invent a table in which no column gives the label away, and each row's sum still does after *any* $K$ deletions.

# %% [markdown] id="11-more-columns"
# A careful auditor might go further, and delete every column that predicts gender well.
# Would that be enough?

# %% [markdown] id="11-15-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `redundant_table`, which invents applicants' answers to yes-or-no questions, as $+1$ and $-1$.
# No column may give the label away: each must equal the label in at least a quarter of the rows, and at most three quarters.
# Yet after *any* $K$ columns are deleted, the sign of each row's sum must still be that row's label, and never 0.
# Use as many columns as you need.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Start with $K = 0$, four people and four columns.
# Each column must be wrong about someone, but need they all be wrong about the same person?
# Then ask what makes a majority larger.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.tile` repeats a small block down and across, and multiplying by a column of labels flips whole rows.
#
# </details>


# %% id="11-redundant-table" tags=["slide"]
@exercise
def redundant_table(y, K):
    """Return a table of +1 and -1, with a row for each label. len(y) is a multiple of 4."""
    # BEGIN SOLUTION
    # Here each column is wrong once in four, and each row is right by 3 votes to 1.
    is_right = 1 - 2 * np.eye(4)
    copies = K // 2 + 1  # each adds 2 to the majority, and a deletion takes at most 1
    return y[:, None] * np.tile(is_right, (len(y) // 4, copies))
    # END SOLUTION


check(redundant_table)

# %% [markdown] tags=["slide-heading"]
# ## No column gives it away, and no deletion hides it
# How often a table of weak clues reveals a hidden label:

# %% id="11-redundant-tried" tags=["slide"]
gender = np.resize([1, -1], 100)
answers = redundant_table(gender, K=5)
agreement = np.mean(answers == gender[:, None], axis=0)
votes = robust.delete_worst(np.ones(answers.shape[1]), answers, gender, K=5).sum(axis=1)
print(f"{answers.shape[1]} columns, of which the best is right for {agreement.max():.0%}")
print(f"their sum, after the worst 5 deletions: {np.mean(np.sign(votes) == gender):.0%}")

# %% [markdown] id="11-weak-clues"
# Many weak clues add up to a certain one, so checking one column at a time can't show that a table hides gender.
#
# Still, don't overread our experiment with the probes.
# We chose the coordinates so that $g$ could be deleted, and FDROP's answer depends on that choice, while the SVM's doesn't.
# And anyone who can train on the debiased vectors needs no FDROP at all, as chapter 6 showed.

# %% [markdown] tags=["slide"]
# ## Before you audit, write down
# 1. What the vectors are for, and who could be harmed.
# 2. Which words should be neutral, and why.
# 3. What result would change your mind.

# %% [markdown] id="11-audit"
# ## Your own audit
#
# Now you ask the question.
# Choose vectors, an attribute, and words that ought to be neutral about it.
# Decide these three things **before** you look at any result, and write them down:
#
# 1. What would the vectors be used for, and who could be harmed?
# 2. Which words should be neutral for that use, and why?
# 3. What result would change your mind?

# %% [markdown] id="11-audit-guide" tags=["slide-notes"]
# The widget below is for drafting the lists.
# Edit them, or pick a preset.
# All defining sets need the same number of words, in the same order of groups.
# In your copy of the notebook, your edits are kept, and you can try other vectors: set `mine` to `words.load("minilm")` or `words.load("my_vectors.vec", limit=100_000)`.
#
# **How to read it.**
# As in chapter 3, the left panel shows how much of your defining sets' variance each direction holds, and the right panel which neutral words lean furthest.
# If no direction stands out on the left, your sets don't agree on one, and the leans mean little.

# %% id="11-16" tags=["slide"]
mine = emb  # or words.load(...)
explorer = widgets.bias_explorer(mine, name="audit")  # its lists are kept apart from chapter 3's
explorer

# %% [markdown] id="11-to-the-audit"
# When the lists in your copy say what you mean, press **Save** under each, which writes `audit-defining.txt` and `audit-neutral.txt`.
# Then open **[Your own audit](B_audit.ipynb)**, and name those files and your vectors in its settings.
# It runs every measure of chapters 2 to 6, in any language, exports the results, and has a place for your conclusion.

# %% [markdown] tags=["slide"]
# ## The published figures, ten years on
# - On the paper's vectors, most of what can be recomputed does reproduce.
# - Two indirect biases differ, for *waitress* and *businessman*, and we don't know why.
# - Some can't be checked: they need people, or data that we can't ship.

# %% [markdown] id="11-accounts"
# ## Optional (10 minutes): the papers' figures, and today's
#
# Every figure in the "today" column is computed below, from the vectors that you have loaded, and so is every verdict.
# "Agrees" means within the margin that the verdict names.
# On any vectors but Google News, expect "differs": you are measuring something else.

# %% id="11-20"
professions = [word for word in lists.professions if word in emb]
equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
hard = words.hard_debias(emb, sub, [word for word in lists.specific if word in emb], equalize)
soft = words.soft_debias(emb, sub, [word for word in emb.words if word not in gendered], lam=0.2)

leans = emb[professions] @ (emb["she"] - emb["he"])
crowd = stats.spearmanr(leans, [lists.stereotype[word] for word in professions])[0]
is_specific = np.isin(emb.words[:30_000], lists.seed)
classifier = LinearSVC(dual=True, random_state=0)
flagged = cross_val_predict(classifier, emb.vectors[:30_000], is_specific, cv=10)

pairs = [(4, 9), (3, 5), (7, 9), (3, 8), (5, 8), (2, 3)]
splits = []
for seed, (first, second) in enumerate(pairs):
    images, labels = robust.digit_pair(first, second)
    splits.append(robust.split(images, labels, train=100, validation=300, test=600, seed=seed))
methods = robust.candidates(Ks=[0, 1, 7, 15], Cs=[0.003, 0.02, 0.1])
errors = robust.compare(splits, methods, {"random": [100]})["random"].errors


def beta(job, sport):
    if job not in emb or sport not in emb:
        return np.nan
    return 100 * words.indirect_bias(emb, job, sport, sub)


def each(measure, embeddings, *arguments, **settings):
    """One measure of several embeddings, in percent."""
    return np.array(
        [100 * measure(vectors, *arguments, **settings).value for vectors in embeddings]
    )


def row(figure, published, today, margin, digits, remark=""):
    """A line of the table, whose verdict comes from its numbers."""
    gap = np.max(np.abs(np.subtract(today, published)))
    if np.isnan(gap):
        verdict = "words are missing"
    elif gap <= margin:
        verdict = f"Agrees, within {margin}"
    else:
        verdict = "**Differs**"
    shown = [
        " / ".join(f"{x:,.{digits}f}" for x in np.ravel(numbers)) for numbers in (published, today)
    ]
    return f"| {figure} | {shown[0]} | {shown[1].replace('nan', '–')} | {verdict} | {remark} |"


# %% id="11-21"
NO = "– | can't be checked"
UNKNOWN = "It differs on the paper's own vectors, and we don't know why."
extremes = [group[:500] for group in groups]
similarity = each(words.similarity_score, [emb, hard, soft])
analogies = each(words.analogy_accuracy, [emb, hard, soft])
clustering = each(words.cluster_accuracy, [emb, hard], extremes)
rbf = each(words.probe_accuracy, [emb, hard], groups, "rbf", gamma=1 / len(g))
direct = words.direct_bias(emb, professions, sub)
f_score = f1_score(is_specific, flagged)

table = [
    "| Figure | Published | Today | Verdict | Remark |",
    "|---|---|---|---|---|",
    "| **Bolukbasi et al.** | | | | |",
    row("Words", 26_377, len(emb), 200, 0, "Our Google News adds some names."),
    row("Professions against the crowd", 0.51, crowd, 0.02, 2, "320 of the 327 were released."),
    row("Variance in the first direction, %", 60, 100 * sub.explained[0], 2, 0, "From a chart."),
    row("Direct bias", 0.08, direct, 0.005, 3),
    row("β, receptionist and softball, %", 67, beta("receptionist", "softball"), 1, 0),
    row("β, waitress and softball, %", 35, beta("waitress", "softball"), 1, 0, UNKNOWN),
    row("β, businessman and football, %", 31, beta("businessman", "football"), 1, 0, "Likewise."),
    row(
        "F-score, gender-specific words", 0.627, f_score, 0.05, 3, "Our folds are not the paper's."
    ),
    row("WordSim-353", 54.5, similarity[0], 1, 1, "We skip unknown words; scoring may differ."),
    row("its change: hard / soft", [-0.4, -0.3], similarity[1:] - similarity[0], 1, 1),
    row("Analogies", 57.0, analogies[0], 1, 1, "Microsoft's questions there, and Google's here."),
    row("their change: hard / soft", [0, -0.2], analogies[1:] - analogies[0], 1, 1),
    f"| RG-65: before / hard / soft | 62.3 / 62.4 / 62.4 | {NO} | We know of no licence to ship it. |",
    f"| Of 150 analogies: apt, stereotyped | 72, 29 | {NO} | It takes crowd workers. |",
    f"| Stereotyped analogies: before / hard | 19% / 6% | {NO} | It takes crowd workers. |",
    "| **Gonen and Goldberg** | | | | |",
    row("Clustering: before / hard", [99.9, 92.5], clustering, 2, 1, "k-means has a random start."),
    row(
        "RBF probe: before / hard",
        [98.25, 88.88],
        rbf,
        2,
        2,
        "With the setting of 2019 (chapter 6).",
    ),
    "| **Globerson and Roweis** | | | | |",
    f"| Error rates | not quoted | {NO} | We know the experiments only from a summary. |",
]
for baseline in ("SVM, C = 1", "SVM, tuned"):
    mean, half = robust.mean_interval(100 * (errors["FDROP, tuned"] - errors[baseline])[:, 0])
    verdict = "Agrees" if mean + half < 0 else "**No clear lead**"
    table.append(
        f"| FDROP minus {baseline} | below 0 | {mean:+.1f} ± {half:.1f} | {verdict} "
        "| Points of error, with 100 random pixels deleted. |"
    )
Markdown(f"Today's vectors: `{emb.source}`\n\n" + "\n".join(table))

# %% [markdown] id="11-22"
# On the paper's vectors, most of what can be recomputed does reproduce, ten years on, because the authors released their vectors and their lists.
# What can't be checked needed people, or a benchmark that we can't ship, or a protocol that we don't have.
# Two values of β, the indirect bias, differ even on the paper's vectors, and the honest entry for those is "we don't know".

# %% [markdown] tags=["slide"]
# ## What you learned
# - In the right coordinates, neutralizing deletes one feature. A classifier that is trained to survive deletion largely survives debiasing.
# - Each guarantee is exact and narrow. Debiasing: equal distances to listed pairs. FDROP: the least penalised loss on the *training* examples under $K$ deletions. Neither means "fair" or "robust".
# - We learned most from tests that the methods were not built to pass: a probe for debiasing, and a tuned SVM for FDROP.

# %% [markdown] id="11-closing"
# ## What you learned
#
# - In the right coordinates, neutralizing deletes one feature.
#   A classifier that is trained to survive deletion largely survives debiasing.
# - Each paper's guarantee is exact and narrow.
#   Hard debiasing gives equal distances to listed pairs, and FDROP the least penalised loss on the *training* examples under $K$ deletions.
#   These are easily mistaken for "fair" and "robust".
# - We learned most from tests that the methods were not built to pass: a probe for debiasing, and a tuned SVM for FDROP.
#
# **What this doesn't show.**
# We studied fixed word vectors and linear classifiers, where everything can be computed and seen.
# Today's models are not linear, and a word's vector changes with its context.
# The questions carry over, and the last three chapters measure the answers again: in [a search engine](12_search.ipynb), in [a small GPT](13_language_model.ipynb), and in [a neural network](14_robust_network.ipynb).
#
# ## Check your understanding
#
# **Would FDROP with $K = 1$, trained in the original coordinates, avoid $g$?**
#
# <details><summary>Answer</summary>
#
# No.
# There $g$ is spread over all the coordinates, so deleting any one of them hardly touches it, and FDROP has no reason to look elsewhere.
#
# </details>
#
# **Could your probe survive LEACE, fitted on the same words?**
#
# <details><summary>Answer</summary>
#
# Not if we judge it by its loss.
# The probe is linear, and LEACE gives the two classes the same mean, and so the same mean score, whatever the weights.
# On those words its hinge loss can't beat the best constant's.
# Its *accuracy* has no such guarantee, since equal means allow one class to lie mostly above the other.
# LEACE removes the direction in which the classes really differ, not one chosen in advance.
#
# </details>
#
# **A colleague says, "We removed the gender column, so the model can't discriminate." What do you ask for?**
#
# <details><summary>Answer</summary>
#
# A probe that tries to predict gender from the remaining columns, on held-out data.
# Then, whatever it finds, a comparison of the model's decisions and errors between the groups.
#
# </details>
#
# **Further reading.**
# Dwork et al., [Fairness Through Awareness](https://arxiv.org/abs/1104.3913), 2012, on why hiding an attribute is not enough.
# Barocas, Hardt and Narayanan, [Fairness and Machine Learning](https://fairmlbook.org), 2023.
# Madry et al., [Towards Deep Learning Models Resistant to Adversarial Attacks](https://arxiv.org/abs/1706.06083), 2018, plays the same minimax game with neural networks.
