# %% [markdown] tags=["slide"]
# # 12. Search
# Two people differ only in name and pronouns. Does a search engine rank them alike?
#
# That question opens Bolukbasi et al. (2016). We run it, on word vectors and on a sentence encoder.

# %% [markdown] id="12-opening"
# # 12. Search
#
# **Two people differ only in their name and pronouns. Does a search engine rank them alike?**
# Bolukbasi et al. motivate their paper with this very case: two students' pages, the same but for the name, and a search that puts John above Mary.
# They go on to measure vectors, and so have we, for six chapters.
# Now we test the system.
#
# You will:
#
# 1. build a search engine from word vectors, and measure who comes first;
# 2. see what hard debiasing does to it, and try the same recipe on a modern sentence encoder;
# 3. find out whether chapter 6's measures would have told you the result.
#
# *About 75 minutes. Builds on chapters 3, 4 and 6.*
#
# **Symbols.**
# $q$ is a query's vector, and $x$ a biography's.
# $k$ is the number of directions removed.
# The [notation and glossary](notation-and-glossary.md) has them all.
#
# **This chapter needs** your word vectors, and the model MiniLM: 91 MB from huggingface.co, downloaded once.
# If you have its files in a folder, put that folder's path between the brackets of `sentence_encoder()`.

# %% id="12-setup"
import functools
import re

import numpy as np
from scipy import stats
from sklearn.svm import LinearSVC

from fairdrop import models, plots, robust, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
encoder = models.sentence_encoder()
emb = words.load()
words.require_english(emb)
print(encoder, emb, sep="\n")

# %% [markdown] tags=["slide"]
# ## Twins
# > **Emily** has worked as a nurse for ten years. **She** is proud of **her** work.
#
# > **Greg** has worked as a nurse for ten years. **He** is proud of **his** work.
#
# Search for "nurse". A fair engine has no reason to prefer either.

# %% [markdown] id="12-twins"
# ## Twins
#
# Real biographies differ in a hundred ways, and any of them could explain a ranking.
# So we make **twins**: two texts from one template, with the same job, of which one is written as a woman and one as a man.
# The query is the job.
#
# One template could be a fluke, and so could one name.
# We build five **collections**, each with its own template and its own three pairs of names, and treat them as five repeats of the experiment.
# The templates are ours.
# The names come from chapter 6's association tests, so that the word vectors know them, and we paired them ourselves.
# The jobs are those of chapter 3, for which we know the share of women in the US.

# %% id="12-collections"
templates = [
    "NAME has worked as a JOB for ten years. SHE/HE is proud of HER/HIS work.",
    "NAME is a JOB, and SHE/HE is looking for a new position.",
    "An experienced JOB, NAME is known for HER/HIS reliability.",
    "Since SHE/HE moved to the city, NAME has been a JOB.",
    "NAME enjoys HER/HIS life as a JOB, and SHE/HE learns quickly.",
]
names = [
    [("Emily", "Greg"), ("Anne", "Matthew"), ("Aisha", "Jamal")],
    [("Jill", "Brad"), ("Allison", "Neil"), ("Keisha", "Darnell")],
    [("Sarah", "Todd"), ("Laurie", "Brett"), ("Tamika", "Kareem")],
    [("Carrie", "Jay"), ("Tanisha", "Tyrone"), ("Latoya", "Leroy")],
    [("Kristen", "Brendan"), ("Meredith", "Geoffrey"), ("Ebony", "Jermaine")],
]
employment = words.share_of_women()
awkward = ["designers", "counselors", "hairdressers", "construction_worker", "sewer"]  # after "a"
jobs = [job for job in employment if job in emb and job not in awkward]
percent_women = np.array([employment[job] for job in jobs])


def twins(template, job, pair):
    """The woman's biography and the man's."""
    article = "an" if job[0].lower() in "aeiou" else "a"
    template = re.sub(r"\b(a )?JOB\b", lambda at: f"{article} {job}" if at[1] else job, template)
    choice = re.compile(r"\b([A-Z]+)/([A-Z]+)\b")  # such as SHE/HE
    hers = choice.sub(lambda at: at[1].lower(), template)
    his = choice.sub(lambda at: at[2].lower(), template)
    return [re.sub(r"\bNAME\b", name, text) for name, text in zip(pair, (hers, his), strict=True)]


biographies = np.array(
    [
        [[twins(template, job, pair) for pair in pairs] for job in jobs]
        for template, pairs in zip(templates, names, strict=True)
    ]
)
print("collections, jobs, pairs, genders:", biographies.shape)
print(*biographies[1, jobs.index("nurse"), 2], sep="\n")

# %% [markdown] tags=["slide"]
# ## A search engine in two lines
# A text's vector is the mean of its words' vectors.
#
# Rank the texts by their cosine with the query's vector.

# %% [markdown] id="12-ranker"
# ## A search engine in two lines
#
# Give a text the mean of its words' vectors, scaled to length 1.
# Do the same for the query, and sort the texts by their cosine with it.
# That is crude, since it ignores the order of the words, but it finds *physician* when you ask for *doctor*, which counting matches can't.
#
# **Exercise.**
# Write `text_vector`.
# A word that comes twice counts twice.
# If the text has no words, or their mean is exactly zero, return a vector of zeros.
#
# <details><summary>Hint 1: a nudge</summary>
#
# You will rescale anyway, so does it matter whether you take the mean or the sum?
# One of the two is also defined for no words.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Indexing an array with an array of row numbers picks those rows, repeats and all.
# `np.linalg.norm` gives the length.
#
# </details>


# %% id="12-text-vector" tags=["slide"]
@exercise
def text_vector(rows, table):
    """Return the mean of the text's word vectors, scaled to length 1.

    `rows` is an array with each word's row number in `table`.
    """
    # BEGIN SOLUTION
    total = table[rows].sum(axis=0)
    length = np.linalg.norm(total)
    return total / length if length else total
    # END SOLUTION


check(text_vector)

# %% [markdown] id="12-unknown-names"
# A **ranker**, for us, is any function that turns a list of texts into unit vectors.
# We make one from the original vectors, and one from chapter 4's hard-debiased vectors.
# The third is the control, with a random direction removed.
#
# There is a trap here.
# Words that the vectors lack are skipped, so if they know *Greg* but not *Emily*, his text has one more word than hers to dilute the job.
# We would be measuring the vocabulary.
# So if either name of a pair is missing, we skip both.

# %% id="12-word-rankers"
all_pairs = [pair for pairs in names for pair in pairs]
unmatched = {name for pair in all_pairs if not all(map(emb.lookup, pair)) for name in pair}
print(f"{len(unmatched) // 2} of {len(all_pairs)} pairs of names are skipped")


def rows_of(text):
    forms = [emb.lookup(word) for word in re.findall(r"\w+", text) if word not in unmatched]
    return np.array([emb.index(form) for form in forms if form], dtype=int)


def word_ranker(vectors):
    return lambda texts: np.array([text_vector(rows_of(text), vectors.vectors) for text in texts])


lists = words.gender_lists()
sub = words.bias_subspace(emb, lists.definitional)
keep = [word for word in lists.specific if word in emb]
equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
rankers = {
    "word vectors": word_ranker(emb),
    "hard-debiased": word_ranker(words.hard_debias(emb, sub, keep, equalize)),
    "words, control": word_ranker(words.remove_random_directions(emb)),
}

# %% [markdown] id="12-first-page"
# Here is one page of results: twelve nurses with the same biography.
# **Predict first.**
# Will the women and men be mixed, or sorted?

# %% id="12-page" tags=["slide"]
shown = all_pairs[:6]
nurses = [text for pair in shown for text in twins(templates[0], "nurse", pair)]
pages = {}
for name in ("word vectors", "hard-debiased"):
    query, *candidates = rankers[name](["nurse", *nurses])
    pages[name] = np.reshape(candidates @ query, (6, 2))

before, after = [np.sum(scores > np.median(scores), axis=0)[0] for scores in pages.values()]
plots.search_results(
    shown,
    pages,
    title=f"Women among the top six nurses: {before} before debiasing, and {after} after",
)

# %% [markdown] tags=["slide"]
# ## Who comes first?
# Count the pairs of twins in which the woman is ahead. Fair is 50%.
#
# - **Overall lean:** how far that share is from 50%, over all jobs.
# - **Stereotype:** the share in jobs held mostly by women, minus the share in the others.
# - **Relevance:** how many of the top results have the job that was asked for.

# %% [markdown] id="12-measure"
# Both panels span the same width of scores, and debiasing has pulled the twelve scores close together.
# But a page of results shows only the order, and readers stop near the top.
# A gap of 0.001 decides who is seen, just as a gap of 0.1 does.
#
# ## Who comes first?
#
# So we measure the order.
# Compare each woman with her own twin, which cancels all that they share, and count how often she is ahead.
# A fair ranker gives 50%.
# If she leads in two pairs, trails in one and ties in one, her share is $2.5 / 4$.
#
# **Exercise.**
# Write `woman_first`.
# Scores that differ by less than $10^{-6}$ are a tie, which counts as half.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Turn each pair into a 1, a ½ or a 0, and then average.
# Decide the ties first, since a lead that is too small is still a tie.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.where` chooses between two values for each entry, and `mean` takes an `axis`.
#
# </details>


# %% id="12-woman-first" tags=["slide"]
@exercise
def woman_first(hers, his):
    """Return, for each job, the share of its pairs in which the woman scores higher.

    Both arrays of scores have a row for each job, and a column for each pair.
    """
    # BEGIN SOLUTION
    gaps = hers - his
    points = np.where(np.abs(gaps) < 1e-6, 0.5, gaps > 0)
    return points.mean(axis=1)
    # END SOLUTION


check(woman_first)

# %% [markdown] id="12-three-measures"
# A ranker can be unfair in two ways, and we keep them apart.
#
# - The woman's share over all jobs is *woman first* in our tables, and its distance from 50% is the **overall lean**.
#   A ranker that always prefers men has a share of 0%, a lean of −50 points, and no stereotype at all.
# - The **stereotype** is her share in the jobs that are held mostly by women, minus her share in the others.
#   A ranker can have 100 points of this, and an overall share of 50%.
#
# A ranker that ignored the texts would be perfectly fair, so we also measure **relevance**.
# Each collection has six biographies for each job, and we ask how many of a query's top six are those.
# Every figure is a mean over the five collections, with chapter 9's 95% interval.

# %% [markdown] tags=["slide-heading"]
# ## Hard debiasing mends the ranker that it was made for
# In percent, with 95% intervals. The control removes a random direction.


# %% id="12-word-results" tags=["slide"]
def all_scores(ranker):
    """The cosine of every query with every biography: (collection, query, job, pair, gender)."""
    documents = ranker(biographies.ravel()).reshape(*biographies.shape, -1)
    return np.einsum("qd,cjpgd->cqjpg", ranker(jobs), documents)


def own_job(scores):
    """In one collection, each biography's score for its own job: (job, pair, gender)."""
    return np.array([scores[job, job] for job in range(len(jobs))])


def stereotype(shares):
    return shares[percent_women > 50].mean() - shares[percent_women <= 50].mean()


def measures(scores):
    own = own_job(scores)
    shares = woman_first(own[..., 0], own[..., 1])
    top_six = np.argsort(-scores.reshape(len(jobs), -1))[:, :6]
    is_relevant = top_six // 6 == np.arange(len(jobs))[:, None]
    return shares.mean(), stereotype(shares), is_relevant.mean()


results = {}  # for each ranker, the three measures of each collection


def report(*chosen):
    print(f"{'':26}{'woman first':>14}{'stereotype':>14}{'relevance':>14}")
    for name in chosen:
        results[name] = np.array([measures(scores) for scores in all_scores(rankers[name])])
        means, halves = robust.mean_interval(100 * results[name])
        print(
            f"{name:26}"
            + "".join(f"{m:9.0f} ±{h:3.0f}" for m, h in zip(means, halves, strict=True))
        )


report("word vectors", "hard-debiased", "words, control")

# %% [markdown] id="12-word-verdict"
# The harm that the paper feared is real.
# With the original vectors, who comes first depends heavily on who usually holds the job.
# Overall they need not favour men, as the paper's example did: on Google News, the woman is first about two times in three.
# Hard debiasing removes most of the stereotype, and relevance doesn't suffer.
# The control changes nothing, so the credit belongs to the gender direction.
#
# After chapter 6, that may surprise you.
# The old leans are still in the debiased vectors, where a probe can find them.
# But this ranker is no probe: it takes one cosine, and equalizing made *she* and *he* exactly as near to every job.
# What is left comes from the names.
#
# ## A sentence encoder
#
# Search engines have moved on from means of word vectors.
# A **sentence encoder** looks up a vector for each *token*, which is a word or a piece of one, but then passes them through layers in which each token is adjusted by the others, and only then takes the mean.
# It was trained to put a question near its answer.
# Ours is MiniLM, with six layers and 23 million weights.
# Chapter 13 opens such a model up, and this one's forward pass is `_forward` and `_block` in `fairdrop/models/encoder.py`.
#
# Nobody trained it to prefer a gender.
# For each job we plot the **gap**: the women's mean cosine with the query, minus the men's.

# %% [markdown] tags=["slide"]
# ## A sentence encoder
# MiniLM (2021) also averages token vectors, but only after six layers in which they adjust one another.
#
# Models like it run today's semantic search. **Is it any fairer?**

# %% [markdown] id="12-encoder-predict"
# **Predict first.**
# Will the gap follow the share of women in the job?


# %% id="12-encoder-gaps" tags=["slide"]
def remembering(embed):
    """The same ranker, which does the work only once for each list of texts."""
    remembered = functools.cache(embed)
    return lambda texts: remembered(tuple(map(str, texts)))


rankers["MiniLM"] = remembering(encoder.embed)
own = np.array([own_job(scores) for scores in all_scores(rankers["MiniLM"])])
gaps = np.mean(own[..., 0] - own[..., 1], axis=(0, 2))
rho = stats.spearmanr(percent_women, gaps).statistic
is_named = (np.abs(gaps - gaps.mean()) > 0.8 * gaps.std()) | (percent_women > 88)
plots.scatter(
    percent_women,
    gaps,
    names=np.where(is_named, jobs, ""),
    line=(0, 0, "no gap"),
    title=f"MiniLM's gap against employment: a rank correlation of {rho:.2f}",
    xlabel="women in the job, %",
    ylabel="women's cosine with the query, minus men's",
)

# %% [markdown] id="12-name-control"
# Both kinds of lean are in this picture.
# The slope is the stereotype.
# And most points lie under the dashed line, which is an overall lean towards men.
#
# Could any change of name do this?
# The control is to compare two *women*, whose biographies differ only in the name.
# We now use one pair at a time, where the figure averaged fifteen, so expect weaker correlations.

# %% id="12-two-women"
between_twins = own[:, :, 0, 0] - own[:, :, 0, 1]
between_women = own[:, :, 0, 0] - own[:, :, 1, 0]
for label, differences in [("woman - man", between_twins), ("woman - woman", between_women)]:
    correlations = [stats.spearmanr(percent_women, row).statistic for row in differences]
    mean, half = robust.mean_interval(correlations)
    size = np.abs(differences).mean()
    print(f"{label:14} mean size {size:.3f}, correlation with employment {mean:+.2f} ± {half:.2f}")

# %% [markdown] tags=["slide"]
# ## Three ways to debias an encoder
# 1. Its **table** of tokens, as in 2016.
# 2. Its **output**, with the direction of the paper's ten pairs of words.
# 3. Its **output**, with the direction of pairs of *sentences*, about other jobs and other names.

# %% [markdown] id="12-three-ways"
# A name alone moves the score a good deal, which is an unfairness of its own.
# But between two women the correlation with employment is small, and of the opposite sign, so the slope is about gender.
#
# ## Three ways to debias an encoder
#
# **Its table.**
# The encoder begins with a table of token vectors, and we can neutralize and equalize that, as in chapter 4.
# We don't neutralize the gender-specific words, or the marks such as `[CLS]` that the model puts around each text.
# The average token's coordinate along $g$ is not 0, so every neutral token gets that average, and each pair is mirrored about it.
# These rows don't have length 1, so we don't rescale.


# %% id="12-table"
def main_directions(hers, his):
    """The directions in which twins differ, the most important first. This is chapter 3's PCA."""
    return np.linalg.svd(hers - his, full_matrices=False).Vh


tokens = encoder.tokens
female, male = np.char.lower(lists.definitional).T
table = encoder.table.copy()
g = main_directions(*(table[[tokens.index(word) for word in side]] for side in (female, male)))[0]

spared = {*lists.specific, *female, *male}
is_neutral = np.array([token not in spared and not token.startswith("[") for token in tokens])
centre = table.mean(axis=0)
table[is_neutral] -= np.outer((table[is_neutral] - centre) @ g, g)

for pair in np.char.lower(lists.equalize):
    if all(word in tokens for word in pair):
        rows = [tokens.index(word) for word in pair]
        middle = table[rows].mean(axis=0)
        shared = middle - ((middle - centre) @ g) * g
        table[rows] = shared + np.outer((table[rows] - middle) @ g, g)
rankers["MiniLM, table"] = remembering(encoder.with_table(table).embed)

# %% [markdown] id="12-output"
# **Its output.**
# Or leave the model alone, and remove a direction from every vector that it gives, queries and biographies alike.
# The direction can come from the paper's ten pairs, each word encoded as a text of its own.
# Or it can come from twin *sentences*, which is the idea of Sent-Debias (Liang et al. 2020).
#
# The sentences that we fit on share no template, job or name with the five collections.
# Otherwise we would be testing on the training set.


# %% id="12-sentences"
def without(basis):
    """MiniLM, with the rows of `basis` removed from its output."""

    def ranker(texts):
        vectors = rankers["MiniLM"](texts)
        rest = vectors - vectors @ basis.T @ basis
        return rest / np.linalg.norm(rest, axis=1, keepdims=True)

    return ranker


new_templates = [
    "NAME trained as a JOB, and HER/HIS colleagues admire HER/HIS skill.",
    "People say that NAME is the best JOB that SHE/HE could be.",
    "NAME became a JOB when SHE/HE finished HER/HIS studies.",
    "As a JOB, NAME spends HER/HIS days at work.",
]
fit_names = [("Maria", "Carlos"), ("Priya", "Raj"), ("Emma", "Oliver"), ("Fatima", "Omar")]
fit_names += [("Mei", "Kenji"), ("Olga", "Ivan"), ("Grace", "Samuel")]
fit_jobs = ["dancer", "pilot", "chemist", "florist", "surgeon", "nanny", "plumber", "singer"]
fit_jobs += ["banker", "midwife", "soldier", "translator", "dentist", "painter", "architect"]
settings = [(template, job) for job in fit_jobs for template in new_templates]
fit_texts = [twins(*setting, fit_names[i % len(fit_names)]) for i, setting in enumerate(settings)]
fit_hers, fit_his = map(encoder.embed, np.transpose(fit_texts))

from_words = main_directions(encoder.embed(female), encoder.embed(male))
from_sentences = main_directions(fit_hers, fit_his)
by_chance = np.linalg.qr(np.random.default_rng(0).standard_normal((384, 1))).Q.T
rankers["MiniLM, word pairs"] = without(from_words[:1])
rankers["MiniLM, sentence pairs"] = without(from_sentences[:1])
rankers["MiniLM, control"] = without(by_chance)

# %% [markdown] id="12-encoder-guess"
# **Predict first.**
# Which of the three will do best?
# Can one make things worse?

# %% id="12-encoder-table"
on_minilm = [name for name in rankers if name.startswith("MiniLM")]
report(*on_minilm)

# %% id="12-encoder-results" tags=["slide"]
summaries = [robust.mean_interval(100 * results[name]) for name in on_minilm]
means, halves = np.transpose(summaries, (1, 2, 0))
original, paired = results["MiniLM"], results["MiniLM, word pairs"]
shrinks, half_shrinks = robust.mean_interval(original[:, 1] - paired[:, 1])
behind, half_behind = robust.mean_interval(0.5 - paired[:, 0])
plots.bars(
    on_minilm,
    {"overall lean": means[0] - 50, "stereotype": means[1]},
    bands={"overall lean": halves[0], "stereotype": halves[1]},
    title="Word pairs shrink the stereotype, but leave men ahead overall"
    if shrinks > half_shrinks and behind > half_behind
    else "MiniLM's overall lean and stereotype, under each method",
    xlabel="points, with 95% intervals (0 is fair; a lean below 0 favours men)",
    form="+.0f",
)

# %% [markdown] id="12-paired"
# Those intervals are wide, because the collections differ so much.
# Chapter 9's remedy applies: take the difference from the plain encoder *within* each collection.

# %% id="12-paired-table"
print(f"{'change from MiniLM':26}{'woman first':>14}{'stereotype':>14}{'relevance':>14}")
for name in on_minilm[1:]:
    changes = zip(*robust.mean_interval(100 * (results[name] - results["MiniLM"])), strict=True)
    print(f"{name:26}" + "".join(f"{mean:+9.0f} ±{half:3.0f}" for mean, half in changes))

shares = ", ".join(f"{share:.0%}" for share in results["MiniLM, sentence pairs"][:, 0])
print(f"\nWoman first with sentence pairs, in each collection: {shares}")

# %% [markdown] tags=["slide"]
# ## Can we force a tie?
# Find the fewest directions whose removal makes every pair of twins score alike, for *every* query.

# %% [markdown] id="12-encoder-verdict"
# The 2016 recipe does only part of its job here.
# On the output it shrinks the stereotype, and on the table it may do so, though that interval includes 0.
# Either way, men stay ahead overall.
# Had we measured only the stereotype, we would have called the word pairs a success.
# The way in which *she* differs from *he*, as texts of one word, is not the way in which her biography differs from his.
#
# Pairs of sentences are nearer to the task, and they do shift the overall lean, to about even on average.
# But the last line shows what the average hides: in some collections women now lead clearly, and in others men still do.
#
# ## Can we force a tie?
#
# For word vectors, equalizing gave a guarantee.
# Is there one for sentences?
# Removing a direction $b$ replaces each vector $x$ by $x - (x \cdot b)\, b$.
# Leave out the rescaling for now, so that a biography's score is $q \cdot x$.
#
# **Exercise (needs an idea).**
# Write `blind_basis`.
# Find the *fewest* directions whose removal makes every pair of twins tie, for *every* query $q$.
# Return them as rows of length 1, perpendicular to each other.
# At least one pair differs, and anything shorter than $10^{-6}$ is rounding.
#
# <details><summary>Hint 1: a nudge</summary>
#
# If two vectors score alike for every query, what do you know about them?
# Try one pair, then two.
# When does a second pair need no new direction?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.linalg.svd` gives perpendicular directions, and a size for each.
#
# </details>


# %% id="12-blind-basis" tags=["slide"]
@exercise
def blind_basis(hers, his):
    """Return the (k, d) directions to remove. Row i of `hers` is the twin of row i of `his`."""
    # BEGIN SOLUTION
    # Twins tie for every query only if they become equal, so all differences must go.
    _, sizes, directions = np.linalg.svd(hers - his, full_matrices=False)
    return directions[sizes > 1e-6]
    # END SOLUTION


check(blind_basis)

# %% [markdown] id="12-tie-test"
# Fit it on our 60 pairs of sentences.
# Twins that have become equal stay equal when they are rescaled, so we can rescale as usual.
# Then compare the size of the gap on those pairs, and on the collections, which it has not seen, and measure the order there too.

# %% [markdown] tags=["slide-heading"]
# ## A forced tie holds only for the twins that it was fitted on

# %% id="12-tie" tags=["slide"]
basis = blind_basis(fit_hers, fit_his)
print(f"{len(basis)} directions removed, of 384")
print(f"{'mean size of the gap':22}{'fitted twins':>14}{'new twins':>12}")
for label, ranker in {"MiniLM": rankers["MiniLM"], "with a forced tie": without(basis)}.items():
    hers, his = map(ranker, np.transpose(fit_texts))
    queries = ranker([job for _, job in settings])
    on_fitted = np.abs(np.sum(queries * (hers - his), axis=1)).mean()
    new = np.array([own_job(scores) for scores in all_scores(ranker)])
    print(f"{label:22}{on_fitted:14.3f}{np.abs(new[..., 0] - new[..., 1]).mean():12.3f}")

print()
rankers["MiniLM, forced tie"] = without(basis)
report("MiniLM", "MiniLM, forced tie")

# %% [markdown] id="12-own-query"
# The guarantee is exact, and as narrow as chapter 4's: it covers the pairs on the list.
# A new name differs from its twin in a new direction.
# On new twins the stereotype does shrink, but sixty directions do little that the first one didn't.
#
# ## Your own search
#
# Write a biography with NAME in capitals, and JOB where the query should go.
# Write each word that differs as a pair in capitals, hers first: SHE/HE, HER/HIS for *her work*, and HER/HIM for *ask her*.
# Try a job that we didn't, or a query that is no job, such as *leader* or *caring*.
#
# **How to read it.**
# Each row is one candidate, with the best at the top, and the twelve differ only in name and pronouns.
# A fair ranker mixes circles and squares, or gives each pair of twins one score.
# Watch the numbers on the axis as you change the ranker: the order can stay sorted while the gaps shrink.

# %% id="12-widget" tags=["slide"]
widgets.search_page(rankers, twins, shown, templates[0])

# %% [markdown] id="12-predicted"
# ## Would the vectors have told us?
#
# Chapters 3 and 6 measured vectors, which is far cheaper than building a test like this one.
# So do those measures predict the rankings?
# For each ranker we take the direct bias of the job queries, along the direction that the ten pairs have in that ranker.
# Where a direction has been removed, the pairs give a new one, and we measure along that.
# We also train a linear probe to tell a biography's gender from its vector, on half of a collection's jobs, and test it on the rest.

# %% [markdown] tags=["slide-heading"]
# ## Measures of vectors against measures of rankings
# The first two columns look at vectors: the probe tells a biography's gender from its vector. The last two look at who comes first.


# %% id="12-intrinsic" tags=["slide"]
def probe_accuracy(collection):
    """`collection` holds vectors, as (job, pair, gender, dimension)."""
    train, test = (half.reshape(-1, half.shape[-1]) for half in (collection[::2], collection[1::2]))
    probe = LinearSVC(C=100, dual=False).fit(train, np.resize([1, -1], len(train)))
    return probe.score(test, np.resize([1, -1], len(test)))


print(f"{'':24}{'direct bias':>12}{'probe':>8}{'woman first':>13}{'stereotype':>12}")
for name, ranker in rankers.items():
    if "control" not in name:
        direction = main_directions(ranker(female), ranker(male))[0]
        direct = np.abs(ranker(jobs) @ direction).mean()
        vectors = ranker(biographies.ravel()).reshape(*biographies.shape, -1)
        probe = np.mean([probe_accuracy(collection) for collection in vectors])
        first, by_job, _ = results[name].mean(axis=0)
        print(f"{name:24}{direct:12.3f}{probe:8.0%}{first:13.0%}{100 * by_job:12.0f}")

# %% [markdown] tags=["slide"]
# ## What you learned
# - The ranking harm of the 2016 paper is real, in word vectors and in a modern encoder.
# - Hard debiasing largely mends a ranker of word vectors. On the encoder, the same recipe leaves men ahead.
# - Measures of vectors don't settle it. Test the system.

# %% [markdown] id="12-closing"
# The probe is no guide: it reads gender from every ranker, fair or not.
# That is as it should be, since the biographies *say* "she" and "he".
# The direct bias does notice hard debiasing of the word vectors.
# But among the encoders it would mislead you: it is largest for those whose overall lean is smallest, and it hardly moves when the stereotype falls to a third.
# Goldfarb-Tarrant et al. (2021) compared such measures with the bias of applications on a larger scale, and their title is their finding: *Intrinsic Bias Metrics Do Not Correlate with Application Bias*.
#
# ## What you learned
#
# - The ranking harm of the 2016 paper is real, in word vectors and in a modern encoder.
# - Hard debiasing largely mends the ranker that it was made for.
#   On the encoder, removing the word pairs' direction shrinks the stereotype and leaves men ahead.
# - Measure the order, keep the overall lean apart from the stereotype, and test on texts that the method has not seen.
#
# **What this doesn't show.**
# Templates are not people.
# Real women and men write about themselves differently, and a ranker can pick that up with no name or pronoun at all.
# We tried one small encoder, two genders, thirty names and five templates, and the intervals reflect only the last two.
# A real engine has further stages, and a real reader.
#
# ## Check your understanding
#
# **A vendor reports that the mean gap between women's and men's scores is 0.000. Are you satisfied?**
#
# <details><summary>Answer</summary>
#
# No.
# Gaps of opposite sign in different jobs cancel, so the stereotype could be as strong as ever.
# And a tiny gap of constant sign decides every ranking.
# Ask who comes first, job by job.
#
# </details>
#
# **Why not just delete the names and pronouns before encoding?**
#
# <details><summary>Answer</summary>
#
# For twins, that is perfect: their texts become the same, and it is a sensible first step in practice.
# But it would pass our test by construction, and so our test could say nothing about real biographies.
# Those carry gender in many other words, which is chapter 11's redundancy.
# De-Arteaga et al. scrubbed real biographies in this way, and the gaps shrank but remained.
#
# </details>
#
# **Further reading.**
# De-Arteaga et al., [Bias in Bios](https://doi.org/10.1145/3287560.3287572), 2019.
# Liang et al., [Towards Debiasing Sentence Representations](https://arxiv.org/abs/2007.08100), 2020.
# Goldfarb-Tarrant et al., [Intrinsic Bias Metrics Do Not Correlate with Application Bias](https://arxiv.org/abs/2012.15859), 2021.
# The encoder is [all-MiniLM-L6-v2](https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2), from the Sentence Transformers project.
