# %% [markdown] id="title" tags=["slide"]
# # Debiasing word embeddings
# Bolukbasi, Chang, Zou, Saligrama and Kalai (2016), *Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings*
#
# Word vectors learn gender stereotypes from text. Can we measure the stereotypes, and remove them?
#
# Results marked **Paper** are quoted from the paper. Every chart is **ours**, computed for this talk.

# %% [markdown] id="title-notes" tags=["notes"]
# **0:00–0:30**
# The paper makes three claims: word vectors hold gender stereotypes, much of that bias lies along one direction, and removing the direction leaves the vectors useful.
# We will check each claim, and everyone will write one step of the algorithm.
# Warn the room that the examples are stereotypes, and that the paper treats gender as binary.

# %% [markdown] id="how-to" tags=["skip"]
# *For the presenter; this cell is not in the deck.*
# Choose **Run ▸ Run All Cells**, edit any text, and save.
# Then `fairdrop slides FOLDER --from` this notebook makes your deck.
# A cell that starts with a time holds the speaker's notes for the slide above it.
# Chapters [1](01_embeddings.ipynb) to [6](06_is_the_bias_gone.ipynb) derive everything here.

# %% id="set-up" tags=["skip"]
import numpy as np
from scipy import stats

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)

lists = words.gender_lists()
pairs = emb.known_sets(lists.definitional)
professions = [word for word in lists.professions if word in emb]
jobs = [word for word in professions if word not in lists.specific]
emb

# %% [markdown] id="embedding" tags=["slide"]
# ## A word embedding gives each word a vector
# Words that occur in similar contexts get similar vectors. There are two ways to find the vectors.
#
# - **By counting.** Count how often each two words occur together, compare the counts with chance, and compress the matrix by a singular value decomposition.
# - **By prediction.** Train each word's vector to predict the words around it, as word2vec does.
#
# The paper studies word2vec, trained on Google News, in 300 dimensions.

# %% [markdown] id="embedding-notes" tags=["notes"]
# **0:30–1:45**
# Ask what a *blick* is, if "she ordered the blick for ten o'clock" and "the blick drove up to the door".
# Everyone guesses a vehicle, from the context alone, and an embedding has no other evidence.
#
# The two ways are close relatives: Levy and Goldberg (2014) showed that word2vec's skip-gram implicitly factorises a matrix made from the counts.
# Either way, whatever is regular in the text ends up in the vectors, whether it is grammar or prejudice.

# %% [markdown] id="cosines" tags=["slide"]
# ## Cosines and analogies
# The cosine of two words' vectors measures how similar the words are.
#
# "*Man* is to *king* as *woman* is to what?" Take the word nearest to king − man + woman, leaving out those three words.

# %% id="cosines-figure"
answers = {
    f"{word} − man + woman": words.analogy(emb, "man", word, "woman")[:4]
    for word in ["king", "doctor"]
    if emb.has("man", word, "woman")
}
plots.rankings(answers, title="The words nearest to each sum of vectors")

# %% [markdown] id="cosines-notes" tags=["notes"]
# **1:45–3:00**
# Every vector has length 1, so a cosine is a dot product.
# A cosine of 1 means the same direction, and 0 means no relation.
# Read the left list first: the step from *man* to *woman* carries over to another word.
# Then read the right list, where the same arithmetic is applied to a job.
# The paper's title comes from this sum, with *computer programmer*.
#
# Point out the small print: the three input words may not be the answer, so *doctor* could never have won.
# One analogy is an anecdote, and the paper goes on to measure.

# %% [markdown] id="jobs" tags=["slide"]
# ## Neutral jobs lean towards *she* or *he*
# A word's **lean** is its cosine with she − he.

# %% id="jobs-figure"
axis = emb["she"] - emb["he"]
axis /= np.linalg.norm(axis)
plots.word_strip(jobs, emb[jobs] @ axis, title="The jobs that lean furthest to each side")

# %% [markdown] id="jobs-notes" tags=["notes"]
# **3:00–4:00**
# That *sister* is nearer to *she* than to *he* is knowledge, because the word is gender-specific.
# That a job is nearer to one of them is what the paper calls bias.
# The authors drew that line, and released their lists of words, in which a few words such as *sportsman* pass as neutral.
#
# The strip at the bottom has a tick for every job, and the bars name the two ends.
# Give the room a few seconds to read them.

# %% [markdown] id="analogies" tags=["slide"]
# ## The vectors generate stereotyped analogies
# "*She* is to $x$ as *he* is to $y$": find similar words $x$ and $y$ whose difference has a large cosine with she − he. That cosine is the score.
#
# **Paper:** crowd workers judged 29 of the best 150 pairs stereotyped, and 72 appropriate.

# %% id="analogies-figure"
generated = words.generate_analogies(emb, seed=("she", "he"), n=150)
scores = {f"{x} : {y}": score for x, y, score in generated}
reported = ["nurse : surgeon", "sewing : carpentry", "hairdresser : barber"]
reported += ["diva : superstar", "volleyball : football"]
found = [(pair, score) for pair, score in scores.items() if pair in reported]
plots.rankings(
    {"our best pairs": list(scores.items())[:5], "stereotypes that the paper reports": found},
    title=f"Our best 150 pairs include {len(found)} of {len(reported)} examples from the paper",
    xlabel="score",
)

# %% [markdown] id="analogies-notes" tags=["notes"]
# **4:00–5:15**
# Here the vectors choose both words, so nobody has planted *doctor* in the question.
# "Similar" means a distance of at most 1, which is a cosine of at least 0.5.
# Without that limit, any very female word could pair with any very male word.
#
# The best pairs are definitions, as they should be, and the stereotypes come further down the same list.
# The full list can contain slurs, so look at it before you show more of it.

# %% [markdown] id="crowd" tags=["slide"]
# ## Do the leans match people's stereotypes?
# **Paper:** the leans have a rank correlation of 0.51 with people's ratings.

# %% id="crowd-figure"
rated = [job for job in professions if job in lists.stereotype]
ratings = [lists.stereotype[job] for job in rated]
correlation = stats.spearmanr(ratings, emb[rated] @ axis).statistic
named = ["nurse", "homemaker", "receptionist", "dancer", "actress", "maestro", "plumber"]
plots.scatter(
    ratings,
    emb[rated] @ axis,
    names=[job if job in named else "" for job in rated],
    title=f"Our rank correlation, on {len(rated)} jobs, is {correlation:.2f}",
    xlabel="the crowd's stereotype rating: −1 male, +1 female",
    ylabel="lean towards she",
)

# %% [markdown] id="crowd-notes" tags=["notes"]
# **5:15–6:00**
# We might be seeing in the vectors what we expect to see, so the authors asked US crowd workers.
# Each point is a job, with the ratings that the authors released.
# A rank correlation of 1 would mean the same order, and 0 no relation.
# *Actress* is female by definition, which the crowd scored apart from stereotype, and the vectors make no such distinction.

# %% [markdown] id="direction" tags=["slide"]
# ## Ten pairs of words give a gender direction, $g$
# Centre each pair, such as *she*/*he* or *mother*/*father*, on its own mean. The first principal component of the centred words is $g$.
#
# **Paper:** the first component holds about 60% of the variance.

# %% id="direction-figure"
sub = words.bias_subspace(emb, pairs, k=1)
g = sub.basis[0]

rng = np.random.default_rng(0)
noise = rng.standard_normal((200, len(pairs), len(g)))
variances = np.linalg.svd(noise, compute_uv=False) ** 2
by_chance = np.mean(variances / variances.sum(axis=1, keepdims=True), axis=0)
plots.bars(
    ["component 1", "component 2", "component 3"],
    {"gender pairs": sub.explained[:3], "random vectors": by_chance[:3]},
    title=f"Our first component holds {sub.explained[0]:.0%} of the variance",
    xlabel="share of the variance",
    form=".0%",
    colour_as=[None, "random"],
)

# %% [markdown] id="direction-notes" tags=["notes"]
# **6:00–7:30**
# One pair is a noisy ruler: *man* is also a verb and an exclamation.
# So the paper looks for what ten pairs have in common.
# Centring *mother* and *father* on their mean removes "parent", and leaves how the two words differ.
# The first principal component is the direction in which those differences vary most.
#
# Even random differences have a largest component, and the grey bars show how large.
# The gap between the first two bars is the paper's reason for using one direction.
# The top $k$ components would give a bias subspace of $k$ dimensions.

# %% [markdown] id="direct" tags=["slide"]
# ## Direct bias: how far neutral words lie along $g$
# $$\text{DirectBias}_c = \frac{1}{|N|} \sum_{w \in N} |\cos(w, g)|^c$$
# $N$ lists words that should be neutral. **Paper:** 0.08 for 327 jobs, with $c = 1$.

# %% id="direct-figure"
directions = rng.standard_normal((200, len(g)))
directions /= np.linalg.norm(directions, axis=1, keepdims=True)
along_random = np.abs(emb[professions] @ directions.T).mean(axis=0)
direct = words.direct_bias(emb, professions, sub)
plots.bars(
    ["along g", "along a random direction"],
    {"direct bias": [direct, along_random.mean()]},
    bands={"direct bias": [0, 1.96 * along_random.std()]},
    title=f"Our direct bias, on {len(professions)} jobs, is {direct:.3f}",
    xlabel="direct bias, with c = 1 (the line covers 95% of random directions)",
    form=".3f",
)

# %% [markdown] id="direct-notes" tags=["notes"]
# **7:30–8:30**
# A neutral word ought to be orthogonal to $g$, and direct bias is the mean size of the failure.
# The absolute value stops a female lean from cancelling a male lean.
# The exponent $c$ sets the strictness: with $c = 0$, any lean at all counts as 1.
#
# The second bar is our yardstick, a mean over 200 directions, since a word has a small cosine with almost anything.
# What makes the leans a bias is less their size than their agreement with the stereotypes.

# %% [markdown] id="explorer" tags=["slide"]
# ## Live: the direct bias depends on our choices
# Change the pairs that define the direction, the number $k$ of directions, or $c$.

# %% id="explorer-widget"
widgets.bias_explorer(emb, name="talk")

# %% [markdown] id="explorer-notes" tags=["notes"]
# **8:30–10:00**
# The left panel shows each principal component's share of the variance, and the right panel shows the words that lean furthest.
# This list has only twenty jobs, many of them strongly stereotyped.
#
# Ask: can raising $k$ ever lower the direct bias?
# Then raise it.
# Next choose *wealth* in the menu, and ask whether that direction means what we hoped.
# In JupyterLab, you can also type the words that the room suggests.
#
# <details><summary>Answer</summary>
#
# No: a projection on a larger subspace is at least as long.
# So figures for different $k$, or different $c$, can't be compared.
#
# </details>

# %% [markdown] id="indirect" tags=["slide"]
# ## Indirect bias: similarity that is due to $g$
# $\beta(w, v) = 1 - \cos(w_\perp, v_\perp) / \cos(w, v)$ is the share of two words' cosine that goes when $g$ is taken out of both, leaving $w_\perp$ and $v_\perp$.

# %% id="indirect-figure"
published = {"pitcher": -0.01, "bookkeeper": 0.20, "waitress": 0.35, "receptionist": 0.67}
shown = [job for job in published if emb.has(job, "softball")]
plots.bars(
    shown,
    {
        "paper": [published[job] for job in shown],
        "ours": [words.indirect_bias(emb, job, "softball", sub) for job in shown],
    },
    title="How much of each job's similarity to softball is due to gender?",
    xlabel="indirect bias β",
    form=".0%",
    colour_as=["random", None],
)

# %% [markdown] id="indirect-notes" tags=["notes"]
# **10:00–11:15**
# Suppose that we deleted *she*, *he* and every other gendered word.
# Gender would still act, because two neutral words can be similar for no better reason than that both lean female.
# To measure that, take $g$ out of both words, and see what share of their cosine is lost.
#
# *Pitcher* is near *softball* for a good reason, and *receptionist* is not.
# On the paper's own vectors, our figure for *waitress* differs a little from the paper's, and we don't know why.
# β divides by the cosine, so it is unstable for words that are nearly unrelated.

# %% [markdown] id="hard" tags=["slide"]
# ## Hard debiasing has two steps
# The **bias subspace** $B$ is the line along $g$, and $w_B$ is the part of $w$ in it.
#
# **Neutralize** each word that should have no gender, such as *nurse*:
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}$$
# **Equalize** each pair such as *king*/*queen*, with mean $\mu$ and $\nu = \mu - \mu_B$:
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}$$
# Afterwards, every neutral word is equally near to both words of each pair.

# %% [markdown] id="hard-notes" tags=["notes"]
# **11:15–12:45**
# Neutralize takes away the gender part, and stretches what is left back to length 1, because cosines assume that length.
#
# That is not enough: *babysitter* could still be nearer to *grandmother* than to *grandfather*, since those two words differ in more than $g$.
# So Equalize gives both words the same part $\nu$ outside the subspace, and opposite parts inside it.
# The square root makes the length 1.
# A neutral word has no part inside the subspace, so its dot product with either word is its dot product with $\nu$.
#
# Which words are neutral?
# The paper lists 218 gender-specific words, trains a classifier to find more, and neutralizes all the rest.

# %% [markdown] id="task" tags=["slide"]
# ## Your turn, for five minutes: neutralize a word
# 1. **By hand.** Let $g = (1, 0, 0)$ and *nurse* $= (0.6, 0.8, 0)$. Remove the part along $g$, and rescale to length 1.
# 2. Let *she* $= (0.6, 0, 0.8)$ and *he* $= ({-0.6}, 0, 0.8)$. Find the cosine of *nurse* with each, before and after.
# 3. **In NumPy.** Write `neutralize(w, basis)`. The rows of `basis` are orthonormal, and span the bias subspace.
#
# To check your code, use the exercise `neutralize` in chapter 4 of the fairdrop course.

# %% [markdown] id="task-notes" tags=["notes"]
# **12:45–17:45**
# Let people work in pairs, and anyone without a laptop can do the first two parts.
# After two minutes, give a hint: `basis @ w` holds the coordinates of `w` in the subspace.
# The usual slip is to forget the rescaling.
# Take answers in the last minute, before you show the next slide.

# %% [markdown] id="answer" tags=["slide"]
# ## Neutralize: subtract the projection, and rescale
# <details open><summary>By hand</summary>
#
# *Nurse* becomes (0, 1, 0).
# Its cosines with *she* and *he* were 0.36 and −0.36, and now both are 0.
#
# </details>


# %% id="exercise"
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

# %% [markdown] id="answer-notes" tags=["notes"]
# **17:45–18:15**
# Match each line to the formula: one line removes the projection, and one restores the length.
# The same code serves a subspace of any number of directions.
#
# This slide shows the cell above as you saved it, so write your answer there before the talk.
# `show_solution(neutralize)` prints the course's answer.

# %% [markdown] id="stages" tags=["slide"]
# ## The two steps, on real words
# Neutral words (green) move to 0 along $g$, and pairs become symmetric.

# %% id="stages-figure"
keep = [word for word in lists.specific if word in emb]
equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
hard = words.hard_debias(emb, sub, keep, equalize)
stages = {
    "original": emb,
    "neutralized": words.hard_debias(emb, sub, keep),
    "and equalized": hard,
}
plots.debiasing_stages(
    stages,
    sub,
    emb.known_sets([("woman", "man"), ("queen", "king")]),
    emb.known(["nurse", "captain", "architect"]),
    title="Pairs and neutral words, at each stage of hard debiasing",
)

# %% [markdown] id="stages-notes" tags=["notes"]
# **18:15–19:00**
# The horizontal axis is $g$, and the vertical axis is one of the many other directions.
# Follow *nurse* from the first panel to the second.
# Then follow *king* and *queen* from the second panel to the third: they still differ, but only along $g$.

# %% [markdown] id="soft" tags=["slide"]
# ## Soft debiasing trades distortion against bias
# Apply one linear map $T$ to every word, and choose it by
# $$\min_T\ \lVert W T^\top T W^\top - W W^\top \rVert_F^2 + \lambda\, \lVert N T^\top T g \rVert_F^2$$
#
# - The rows of $W$ are all the words. The first term keeps their dot products as they were.
# - The rows of $N$ are the neutral words. The second term pushes them towards being orthogonal to $g$.
#
# In $X = T^\top T$ this is convex: a semidefinite program. **Paper:** $\lambda = 0.2$.

# %% [markdown] id="soft-notes" tags=["notes"]
# **19:00–20:00**
# Equalizing has a price: one can *grandfather* a regulation, and that sense gets averaged into *grandmother*.
# Soft debiasing offers a dial, λ, in place of all or nothing.
# The norm is the Frobenius norm, so each term is a sum of squares.
#
# The first term has an entry for every two words, but a singular value decomposition of $W$ shrinks the problem to 300 by 300.

# %% [markdown] id="lambda" tags=["slide"]
# ## Live: soft debiasing, as λ grows
# λ is the weight on bias. Try the paper's 0.2, and then a large value.

# %% id="lambda-widget"
# What λ does depends on the number of words. The paper has about 26,000, all in lower case.
common = [word for word in emb.words if word.islower()][:26_000]
neutral = sorted(set(common) - set(keep))
problem = words.SoftProblem(words.Embedding(common, emb[common]), sub, neutral)
widgets.soft_debiasing(emb, sub, problem, ["queen", "nurse", "architect", "captain", "king"])

# %% [markdown] id="lambda-notes" tags=["notes"]
# **20:00–21:15**
# A hollow dot is a word's cosine with the gender direction before the map, and a filled dot is the cosine after it.
# Ask: will a very large λ give the same result as hard debiasing?
# Then drag the slider from one end to the other, and read the title.
#
# <details><summary>Answer</summary>
#
# No: one linear map can't tell *nurse* from *she*, so it shrinks $g$ in all words, and *she* and *he* nearly merge.
# At λ = 0.2, next to nothing moves.
# Both findings are ours.
# The paper's code for this method was not released, so its scaling may differ from ours.
#
# </details>

# %% [markdown] id="results" tags=["slide"]
# ## Results: less bias, at little cost on benchmarks
# **Paper:** with hard debiasing, stereotyped analogies fall from 19% to 6%. Scores on three tests of word similarity and analogy go from 62.3, 54.5 and 57.0 to 62.4, 54.1 and 57.0.

# %% id="results-figure"
versions = {"original": emb, "hard-debiased": hard}
benchmarks = {
    name: [words.similarity_score(version), words.analogy_accuracy(version)]
    for name, version in versions.items()
}
direct_after = words.direct_bias(hard, professions, sub)
plots.bars(
    ["WordSim-353 (rank correlation)", "Google analogies (accuracy)"],
    {name: [score.value for score in both] for name, both in benchmarks.items()},
    bands={name: [(s.high - s.low) / 2 for s in both] for name, both in benchmarks.items()},
    title=f"Our benchmarks, as the jobs' direct bias goes from {direct:.3f} to {direct_after:.3f}",
    xlabel="score, with its 95% interval",
    form=".3f",
    colour_as=["original", "hard"],
)

# %% [markdown] id="results-notes" tags=["notes"]
# **21:15–22:30**
# The 19% and the 6% are the crowd's judgements of the best 150 analogies, so we can only quote them.
# The paper's benchmarks are two tests of word similarity, RG and WS, and the MSR analogies.
# Our benchmarks and scoring differ, so compare before with after, and not our level with the paper's.
#
# The direct bias of a neutralized word is 0 by construction.
# What is left comes from jobs such as *actress*, which are kept as gender-specific.
# So that fall shows that the code works, and not yet that the bias is gone.

# %% [markdown] id="later" tags=["slide"]
# ## Later work: the bias is hidden, not gone
# **Gonen and Goldberg (2019)** took the 500 words that leaned most to each side. After hard debiasing, k-means still sorted 92.5% of them into those two groups.

# %% id="later-figure"
groups = words.leaning_words(emb, n=500, exclude=lists.gendered(emb.words))
clustered = [words.cluster_accuracy(version, groups) for version in versions.values()]
plots.bars(
    list(versions),
    {"accuracy": [score.value for score in clustered]},
    bands={"accuracy": [(score.high - score.low) / 2 for score in clustered]},
    title=f"On our debiased vectors, k-means recovers the group of {clustered[1].value:.0%} of the words",
    xlabel="words sorted into their original group, with 95% intervals (chance: 50%)",
    form=".1%",
)

# %% [markdown] id="later-notes" tags=["notes"]
# **22:30–23:45**
# Their paper is called *Lipstick on a Pig*.
# The neutralized words have nothing left along $g$, but words that leaned the same way are still near each other in the other directions.
# A measure that looks only along $g$ can't see that.
#
# Later methods learn what to erase from labelled words: INLP (Ravfogel et al. 2020) and LEACE (Belrose et al. 2023).
# They defeat linear classifiers, and non-linear classifiers can still find the groups.

# %% [markdown] id="questions" tags=["slide"]
# ## Questions to discuss
# The paper finds a gender direction, measures bias along it, and removes it.
#
# 1. The method removes exactly what the measure measures. What independent test would convince you?
# 2. Who should decide which words are neutral? Is *beard*? Is *pregnant*?
# 3. If most nurses are women, is the lean of *nurse* a bias or a fact? Does the answer depend on the application?
# 4. What does one axis miss, for non-binary people, or in another language?

# %% [markdown] id="questions-notes" tags=["notes"]
# **23:45–25:00**
# Sum up in one sentence, read the questions, and leave this slide up for the discussion.
#
# For the first question, steer towards a test of an application, such as who comes first in a search of CVs.
# For the third, contrast a historian, who wants the lean kept, with a recruiter, for whom a fact about a group becomes a judgement of a person.
# For the fourth, note that 0 on the axis means "no lean", and not "non-binary".
