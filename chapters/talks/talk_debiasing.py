# %% [markdown] id="title" tags=["slide"]
# # Debiasing word embeddings
# Bolukbasi, Chang, Zou, Saligrama and Kalai (2016), *Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings*
#
# Word vectors learn gender stereotypes from text. Can we measure the stereotypes, and remove them?
#
# Results marked **Paper** are the paper's, for word2vec on Google News. Other vectors give other numbers. Every chart is **ours**, drawn from:

# %% [markdown] id="title-notes" tags=["notes"]
# **0:00–0:30**
# The paper makes three claims: word vectors hold gender stereotypes, much of that bias lies along one direction, and removing the direction leaves the vectors useful.
# We will check each claim, and everyone will write one step of the algorithm.
# Warn the room that the examples are stereotypes, and that the paper treats gender as binary.

# %% [markdown] id="how-to" tags=["skip"]
# *For the presenter; this cell is not in the deck.*
# Edit any text, write the exercise, and save.
# Then `fairdrop slides FOLDER --from NOTEBOOK --run` makes your deck, on your vectors.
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
source = emb.source if len(emb.source) < 20 else f"{emb.source[:18]}…"
drawn_from = f" [{source}]"  # ends the title of each chart
emb

# %% id="vectors"
print(emb.source)

# %% [markdown] id="embedding" tags=["slide"]
# ## A word embedding gives each word a vector
# The **distributional hypothesis**: words that occur in similar contexts have similar meanings. So give them similar vectors.
#
# - **By counting** which words occur together. Compress the counts by a singular value decomposition, or fit their logarithms (**GloVe**).
# - **By prediction**, as in word2vec. **CBOW** predicts a word from the words around it, and **skip-gram** predicts those words from it.
#
# The paper studies word2vec, trained on Google News, in 300 dimensions.

# %% [markdown] id="embedding-notes" tags=["notes"]
# **0:30–2:00**
# Ask what a *blick* is, if "she ordered the blick for ten o'clock" and "the blick drove up to the door".
# Everyone guesses a vehicle, from the context alone, and an embedding has no other evidence.
#
# The counts are first compared with chance, or common words such as *the* would drown the rest.
# Counting and prediction are close relatives: Levy and Goldberg (2014) showed that word2vec's skip-gram implicitly factorises a matrix made from the counts.
# Either way, whatever is regular in the text ends up in the vectors, whether it is grammar or prejudice.

# %% [markdown] id="cosines" tags=["slide"]
# ## Cosines and analogies
# The cosine of two words' vectors measures how similar the words are.
#
# "*Man* is to *king* as *woman* is to what?" Leaving out those three words, take the word nearest to king − man + woman.

# %% id="cosines-figure"
answers = {
    f"{word} − man + woman": words.analogy(emb, "man", word, "woman")[:4]
    for word in ["king", "doctor"]
    if emb.has("man", word, "woman")
}
plots.rankings(answers, title="The words nearest to each sum of vectors" + drawn_from)

# %% [markdown] id="cosines-notes" tags=["notes"]
# **2:00–3:00**
# Every vector has length 1, so a cosine is a dot product.
# A cosine of 1 means the same direction, and 0 means no relation.
# Read the list for *king* first, and see whether the step from *man* to *woman* carries over.
# Then read the list for *doctor*, where the same arithmetic is applied to a job.
#
# Point out the small print: the three input words may not be the answer, so *doctor* could never have won.

# %% [markdown] id="harm" tags=["slide"]
# ## The paper's title, and why it matters
# **Paper:** computer programmer − man + woman ≈ **homemaker**
#
# Search engines, and filters of job applications, are built on such vectors.
#
# 1. A recruiter searches for a programmer.
# 2. Mary's page and John's page differ only in the name.
# 3. If *John* is nearer to *programmer*, John's page comes first.
#
# Mary is seen less because *other* programmers are men. The system repeats the stereotype, and so strengthens it.

# %% [markdown] id="harm-notes" tags=["notes"]
# **3:00–4:15**
# The analogy is the paper's result, on the full Google News vectors, and we only quote it.
# The search is a thought experiment, after one in the paper.
# Nobody wrote a rule about gender, and nobody who uses the search can see why Mary came second.
# If fewer women are then hired, tomorrow's text is more biased than today's.
#
# One analogy is an anecdote, so the paper goes on to measure.

# %% [markdown] id="jobs" tags=["slide"]
# ## Do neutral jobs lean towards *she* or *he*?
# A word's **lean** is its cosine with she − he. **Paper:** the jobs' leans have a rank correlation of 0.51 with people's ratings of stereotype.

# %% id="jobs-figure"
axis = emb["she"] - emb["he"]
axis /= np.linalg.norm(axis)
rated = [job for job in professions if job in lists.stereotype]
ratings = [lists.stereotype[job] for job in rated]
correlation = stats.spearmanr(ratings, emb[rated] @ axis).statistic
plots.word_strip(
    jobs,
    emb[jobs] @ axis,
    title=f"Our leans have a rank correlation of {correlation:.2f} with the ratings" + drawn_from,
)

# %% [markdown] id="jobs-notes" tags=["notes"]
# **4:15–5:30**
# That *sister* is nearer to *she* than to *he* is knowledge, because the word is gender-specific.
# That a job is nearer to one of them is what the paper calls bias.
# The authors drew that line, and released their lists of words, in which a few words such as *sportsman* pass as neutral.
# The strip at the bottom has a tick for every neutral job, and the bars name the two ends.
# Give the room a few seconds to read them.
#
# Even random vectors would have two ends, so the authors asked US crowd workers to rate each job's stereotype.
# A rank correlation of 1 would mean that leans and ratings are in the same order, and 0 that they are unrelated.
# The correlation includes jobs such as *actress*, which is female by definition: the crowd told that apart from stereotype, and vectors can't.

# %% [markdown] id="analogies" tags=["slide"]
# ## Which analogies do the vectors generate?
# "*She* is to $x$ as *he* is to $y$": find similar words $x$ and $y$ whose difference has a large cosine with she − he. That cosine is the score.
#
# **Paper:** crowd workers judged 29 of the best 150 pairs stereotyped, and 72 appropriate.

# %% id="analogies-figure"
generated = words.generate_analogies(emb, seed=("she", "he"), n=150)
scores = {f"{x} : {y}": score for x, y, score in generated}
reported = ["nurse : surgeon", "sewing : carpentry", "hairdresser : barber"]
reported += ["diva : superstar", "volleyball : football"]
found = [(pair, score) for pair, score in scores.items() if pair in reported]
panels = {"our best pairs": list(scores.items())[:5]}
if found:
    panels["stereotypes that the paper reports"] = found
plots.rankings(
    panels,
    title=f"Our best 150 pairs include {len(found)} of 5 stereotypes from the paper" + drawn_from,
    xlabel="score",
)

# %% [markdown] id="analogies-notes" tags=["notes"]
# **5:30–6:45**
# Here the vectors choose both words, so nobody has planted *doctor* in the question.
# "Similar" means a distance of at most 1, which is a cosine of at least 0.5.
# Without that limit, any very female word could pair with any very male word.
#
# In the paper, the best pairs are definitions, and stereotypes such as *nurse* : *surgeon* come further down the same list.
# We look for five of the paper's stereotypes, and the chart's title says how many we found.
# Other vectors may lack those words, or hold them too far apart, so finding none does not show that there is no bias.
# The full list can contain slurs, so look at it before you show more of it.

# %% [markdown] id="direction" tags=["slide"]
# ## Pairs of words define a gender direction, $g$
# Centre each pair, such as *she*/*he* or *mother*/*father*, on its own mean. The first principal component of the centred words is $g$.
#
# **Paper:** with ten pairs, the first component holds about 60% of the variance.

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
    title=f"Our first component holds {sub.explained[0]:.0%} of the variance" + drawn_from,
    xlabel="share of the variance",
    form=".0%",
    colour_as=[None, "random"],
)

# %% [markdown] id="direction-notes" tags=["notes"]
# **6:45–8:00**
# One pair is a noisy ruler: *man* is also a verb and an exclamation.
# So the paper looks for what ten pairs have in common.
# Centring *mother* and *father* on their mean removes "parent", and leaves how the two words differ.
# The first principal component is the line along which the centred words lie furthest from 0.
# Don't run an ordinary PCA on the ten differences: it subtracts their mean, which is the very direction that we want.
#
# Even random differences have a largest component, and the grey bars show how large.
# The gap between components 1 and 2 is the paper's reason for using one direction.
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
    title=f"Our direct bias, on {len(professions)} jobs, is {direct:.3f}" + drawn_from,
    xlabel="direct bias, with c = 1 (the line covers 95% of random directions)",
    form=".3f",
)

# %% [markdown] id="direct-notes" tags=["notes"]
# **8:00–9:00**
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
explorer = widgets.bias_explorer(emb, name="talk")
explorer.preset.options = explorer.preset.options[:-1]  # the last choice needs Japanese vectors
explorer

# %% [markdown] id="explorer-notes" tags=["notes"]
# **9:00–10:30**
# The left panel shows each principal component's share of the variance, and the right panel shows the words that lean furthest along the first component.
# This list has only twenty jobs, many of them strongly stereotyped, so its direct bias is not the last slide's.
#
# Ask: can raising $k$ ever lower the direct bias?
# Then raise it, and read the title: the bars on the right don't depend on $k$ or $c$.
# A larger $c$ makes the number smaller, and $c = 0$ makes it 1.
#
# Next choose *wealth* in the menu, and ask whether that direction means what we hoped.
# Five pairs give at most five directions, so there the picture stops changing at $k = 5$.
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
    title="How much of each job's similarity to softball is due to g?" + drawn_from,
    xlabel="indirect bias β",
    form=".0%",
    colour_as=["random", None],
)

# %% [markdown] id="indirect-notes" tags=["notes"]
# **10:30–11:45**
# Suppose that we deleted *she*, *he* and every other gendered word.
# Gender would still act, because two neutral words can be similar for no better reason than that both lean female.
# To measure that, take $g$ out of both words, and see what share of their cosine is lost.
#
# In the paper, *pitcher* is near *softball* for a good reason, and *receptionist* mostly because both words lean female.
# On the paper's own vectors, our figure for *waitress* differs a little from the paper's, and we don't know why.
# β divides by the cosine, so it is unstable for words that are nearly unrelated.
# Above 100%, as for *receptionist* on MiniLM, the cosine changes its sign when $g$ is taken out.

# %% [markdown] id="hard" tags=["slide"]
# ## Hard debiasing, step 1: neutralize
# The **bias subspace** $B$ is the line along $g$, and $w_B$ is the part of a word's vector $w$ that lies in it.
#
# **Neutralize** each word that should have no gender, such as *nurse*:
# $$w \leftarrow \frac{w - w_B}{\lVert w - w_B \rVert}$$
# Gender-specific words, such as *king* and *queen*, are left for step 2.

# %% [markdown] id="hard-notes" tags=["notes"]
# **11:45–12:45**
# Read the formula from the top: take away the gender part, and then stretch what is left back to length 1, because cosines assume that length.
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
# ## Hard debiasing, step 2: equalize
# Make the two words of each pair mirror images, which differ only along $g$. Every neutral word (green) is then equally near to both.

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
    title="Pairs and neutral words, at each stage of hard debiasing" + drawn_from,
)

# %% [markdown] id="stages-notes" tags=["notes"]
# **18:15–19:30**
# The horizontal axis is $g$, and the vertical axis is one of the many other directions.
# Follow a green word from the first panel to the second: that is the step which the room has just written.
#
# It is not enough: *babysitter* could still be nearer to *grandmother* than to *grandfather*, since those two words differ in more than $g$.
# So follow a pair from the second panel to the third, where its words get the same part outside the subspace, and opposite parts inside it.
# A neutral word has no part inside the subspace, so its dot product with both words is the same.
#
# If someone asks for the formula, let $\mu$ be the pair's mean and $\nu = \mu - \mu_B$ the shared part.
# The square root makes the length 1.
# $$w \leftarrow \nu + \sqrt{1 - \lVert \nu \rVert^2}\ \frac{w_B - \mu_B}{\lVert w_B - \mu_B \rVert}$$

# %% [markdown] id="softball" tags=["slide"]
# ## Softball and football, before and after
# **Paper:** after hard debiasing, *receptionist* and *waitress* leave the softball end, and *infielder* and *major leaguer* join it.

# %% id="softball-figure"
versions = {"original": emb, "hard-debiased": hard}
ends = {}
if emb.has("softball", "football"):
    for name, version in versions.items():
        job_vectors = words.Embedding(professions, version[professions])
        towards_softball = version["softball"] - version["football"]
        ends[f"{name}: the softball end"] = job_vectors.closest_to(towards_softball, 4)
        ends[f"{name}: the football end"] = job_vectors.closest_to(-towards_softball, 4)
plots.rankings(ends, title="The jobs at each end of softball − football" + drawn_from)

# %% [markdown] id="softball-notes" tags=["notes"]
# **19:30–20:30**
# The jobs are ranked along softball − football, and neither of those words has a gender by definition.
# So this is a test of indirect bias.
# The top row is before hard debiasing, and the bottom row is after it.
# Ask the room which jobs have anything to do with the sport.
#
# In the paper, *footballer* stays at its end, as it should, so debiasing keeps real meaning.
# But *bookkeeper* stays at the softball end too, a first sign that $g$ is not the whole of the bias.
# The paper's list of jobs also had *pitcher*, which the released list lacks.
# On other vectors, such as MiniLM, the ends may show no stereotype, and may show a stray word of that list, such as *confesses*.

# %% [markdown] id="lambda" tags=["slide"]
# ## Live: soft debiasing, a dial in place of a cut
# One linear map $T$ moves every word. It minimises the change in all dot products, plus λ times the neutral words' bias. **Paper:** λ = 0.2.

# %% id="lambda-widget"
# What λ does depends on the number of words. The paper has about 26,000, all in lower case.
common = [word for word in emb.words if word.islower()][:26_000]
neutral = sorted(set(common) - set(keep))
problem = words.SoftProblem(words.Embedding(common, emb[common]), sub, neutral)
widgets.soft_debiasing(emb, sub, problem, ["queen", "nurse", "architect", "captain", "king"])

# %% [markdown] id="lambda-notes" tags=["notes"]
# **20:30–21:45**
# Equalizing has a price: one can *grandfather* a regulation, and that sense gets averaged into *grandmother*.
# Soft debiasing offers a dial, λ, in place of all or nothing.
#
# A hollow dot is a word's cosine with the gender direction before the map, and a filled dot is the cosine after it.
# Ask: will a very large λ give the same result as hard debiasing?
# Then drag the slider from one end to the other, and read the title.
#
# <details><summary>Answer</summary>
#
# No: one linear map can't tell *nurse* from *she*, so it shrinks $g$ in all words.
# On Google News and on MiniLM, *she* and *he* then nearly merge, and at λ = 0.2 next to nothing moves.
# Both findings are ours.
# The paper's code for this method was not released, so its scaling may differ from ours.
#
# </details>
#
# If someone asks for the objective, the rows of $W$ are all the words, and the rows of $N$ are the neutral words.
# $$\min_T\ \lVert W T^\top T W^\top - W W^\top \rVert_F^2 + \lambda\, \lVert N T^\top T g \rVert_F^2$$
# Each term is a sum of squares.
# The first keeps the dot products as they were, and the second pushes the mapped neutral words towards being orthogonal to the mapped direction, $T g$.
# In $X = T^\top T$ this is a semidefinite program, which a singular value decomposition of $W$ shrinks to 300 by 300 for the paper's vectors.

# %% [markdown] id="results" tags=["slide"]
# ## Are the debiased vectors still useful?
# **Paper:** with hard debiasing, stereotyped analogies fall from 19% to 6%. Scores on three tests of word similarity and analogy go from 62.3, 54.5 and 57.0 to 62.4, 54.1 and 57.0.

# %% id="results-figure"
benchmarks = {
    name: [words.similarity_score(version), words.analogy_accuracy(version)]
    for name, version in versions.items()
}
direct_after = words.direct_bias(hard, professions, sub)
plots.bars(
    ["WordSim-353 (rank correlation)", "Google analogies (accuracy)"],
    {name: [score.value for score in both] for name, both in benchmarks.items()},
    bands={name: [(s.high - s.low) / 2 for s in both] for name, both in benchmarks.items()},
    title=f"Our scores, as direct bias goes from {direct:.3f} to {direct_after:.3f}" + drawn_from,
    xlabel="score, with its 95% interval",
    form=".3f",
    colour_as=["original", "hard"],
)

# %% [markdown] id="results-notes" tags=["notes"]
# **21:45–22:45**
# The 19% and the 6% are the crowd's judgements of the best 150 analogies, so we can only quote them.
# The paper's benchmarks are two tests of word similarity, RG and WS, and the MSR analogies.
# Our benchmarks and scoring differ, so compare before with after, and not our level with the paper's.
#
# The direct bias of a neutralized word is 0 by construction.
# What is left comes from jobs such as *actress*, which are kept as gender-specific.
# So that fall shows that the code works, and not yet that the bias is gone.

# %% [markdown] id="later" tags=["slide"]
# ## Later work: is the bias gone, or only hidden?
# **Gonen and Goldberg (2019)** took the 500 words that leaned most to each side. After hard debiasing, k-means still sorted 92.5% of them into those two groups.

# %% id="later-figure"
groups = words.leaning_words(emb, n=500, exclude=lists.gendered(emb.words))
clustered = [words.cluster_accuracy(version, groups) for version in versions.values()]
plots.bars(
    list(versions),
    {"accuracy": [score.value for score in clustered]},
    bands={"accuracy": [(score.high - score.low) / 2 for score in clustered]},
    title=f"After our debiasing, k-means is {clustered[1].value:.0%} accurate" + drawn_from,
    xlabel="words sorted into their original group, with 95% intervals (chance: 50%)",
    form=".1%",
)

# %% [markdown] id="later-notes" tags=["notes"]
# **22:45–23:45**
# Their paper is called *Lipstick on a Pig*.
# The neutralized words have nothing left along $g$, but Gonen and Goldberg found that words which leaned the same way are still near each other in the other directions.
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
