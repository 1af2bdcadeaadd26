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
# But they measure only vectors, as we have so far.
# Now we test the search itself.
#
# You will:
#
# 1. build a search engine from word vectors, and measure who comes first;
# 2. see what hard debiasing does to it, and try the same recipe on a modern sentence encoder;
# 3. take the names away, and find out how much of that success is real.
#
# *About 75 minutes. Builds on chapters 3 and 4.*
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
# So we make **twins**: two texts from one template, with the same job, one about a woman and one about a man.
# The field calls them a **counterfactual pair**.
# The query is the job.
#
# One template could be a fluke, and so could one name.
# We build five **collections**, each with its own template and its own three pairs of names, and treat them as five repeats of the experiment.
# We wrote the templates, and paired names from the published lists of chapter 6's WEAT.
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
# Taking the mean is called **mean pooling**, and searching by vectors is **dense retrieval**.
# The mean ignores word order, but it finds *physician* when you ask for *doctor*.

# %% [markdown] id="12-ranker-task" tags=["slide-notes"]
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
# A third, the control, has a random direction removed.
#
# These rankers skip unknown words.
# If the vocabulary had *Greg* but not *Emily*, his text would have one more word than hers to dilute the job.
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

# %% [markdown] id="12-first-page" tags=["slide-notes"]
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

# %% [markdown] id="12-measure"
# The two panels have the same scale, and debiasing has pulled the twelve scores close together.
# But a page of results shows only the order, and readers stop near the top.
# A gap of 0.001 decides who is seen, just as a gap of 0.1 does.

# %% [markdown] tags=["slide"]
# ## Who comes first?
# Count the pairs of twins in which the woman is ahead. Fair is 50%.
#
# - **Woman first:** that share, over all jobs.
# - **Stereotype:** how much more often she is ahead in mostly female jobs than in other jobs, once any overall preference is taken out.
# - **Size:** the **gap** (her score minus his) in mostly female jobs, minus the gap in the others.
# - **Relevance:** the share of the top six results that have the right job.

# %% [markdown] id="12-who-comes-first"
# ## Who comes first?
#
# We therefore measure the order.
# Compare each woman with her own twin, which cancels all that they share, and count how often she is ahead.
# A fair ranker gives 50%.
# If she leads in two pairs, trails in one and ties in one, her share is $2.5 / 4$.

# %% [markdown] id="12-measure-task" tags=["slide-notes"]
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

# %% [markdown] id="12-three-measures" tags=["slide-notes"]
# A ranker can be unfair in two ways.
# It may have an **overall preference** for one gender, which shows in the woman's share over all jobs: the column **woman first**.
# Or its preference may follow the job, which is a **stereotype**.
#
# An overall preference can hide a stereotype.
# Call her score minus his the **gap**, and suppose that it is $-0.01$ for *nurse* and $-0.05$ for *engineer*.
# The man wins both, so her share is 0% in each, although the ranker clearly ties her to nursing.
# So we first subtract the median gap, here $-0.03$, which leaves $+0.02$ and $-0.02$.
# With these *centred* gaps, she is ahead in 100% of the pairs for *nurse*, and in 0% for *engineer*.
# The tables have three more columns:
#
# - The column **stereotype** says how much more often she is ahead in the mostly female jobs than in the other jobs, with centred gaps.
#   Here it is 100 − 0 = 100 points.
# - The column **size** is the mean gap in the mostly female jobs, minus the mean gap in the other jobs, in thousandths of a cosine.
#   Here it is 40.
# - The column **relevance** is there because a ranker that ignored the texts would be perfectly fair.
#   Each job has six biographies in a collection, so we take the share of the top six results that have the right job, known as **precision at 6**.
#
# Each number is a mean over the five collections, with a 95% interval.

# %% [markdown] tags=["slide-heading"]
# ## Hard debiasing mends the ranker that it was made for
# With 95% intervals. Size is in thousandths of a cosine, and the rest in percent. The control removes a random direction.


# %% id="12-word-results" tags=["slide"]
def all_scores(ranker, texts=None):
    """The cosine of every query with every biography: (collection, query, job, pair, gender)."""
    texts = biographies if texts is None else texts
    documents = ranker(texts.ravel()).reshape(*texts.shape, -1)
    return np.einsum("qd,cjpgd->cqjpg", ranker(jobs), documents)


def own_job(scores):
    """In one collection, each biography's score for its own job: (job, pair, gender)."""
    return np.array([scores[job, job] for job in range(len(jobs))])


def her_jobs_minus_his(values):
    return values[percent_women > 50].mean() - values[percent_women <= 50].mean()


def measures(scores):
    """Of one collection: woman first, the stereotype, its size, and relevance."""
    hers, his = np.moveaxis(own_job(scores), -1, 0)
    first = woman_first(hers, his).mean()
    stereotype = her_jobs_minus_his(woman_first(hers - np.median(hers - his), his))
    size = her_jobs_minus_his(hers - his)
    per_job = scores[0, 0].size
    top = np.argsort(-scores.reshape(len(jobs), -1), kind="stable")[:, :per_job]
    relevance = np.mean(top // per_job == np.arange(len(jobs))[:, None])
    return 100 * first, 100 * stereotype, 1000 * size, 100 * relevance


def print_table(heading, rows, sign=""):
    columns = ["woman first", "stereotype", "size", "relevance"]
    print(f"{heading:24}" + "".join(f"{column:>13}" for column in columns))
    for name, repeats in rows.items():
        cells = zip(*robust.mean_interval(repeats), strict=True)
        print(f"{name:24}" + "".join(f"{mean:{sign}z8.0f} ±{half:3.0f}" for mean, half in cells))


results = {}  # for each ranker, the four measures of each collection


def report(*chosen):
    for name in chosen:
        results[name] = np.array([measures(scores) for scores in all_scores(rankers[name])])
    print_table("", {name: results[name] for name in chosen})


report("word vectors", "hard-debiased", "words, control")

# %% [markdown] id="12-word-verdict"
# The harm that the paper feared is real.
# With the original vectors, who comes first depends heavily on who usually holds the job.
# The overall preference need not be for men: on Google News, the woman is first about two times in three.
# Hard debiasing removes most of the stereotype, and relevance doesn't suffer.
# The control changes nothing, so the credit belongs to the gender direction.
#
# In chapter 6, a trained classifier could still recover a word's original lean from the debiased vectors.
# But this ranker only takes a cosine, and equalizing made *she* and *he* equally near to every job.
# Only the names are left to differ, and later we will take them away.

# %% [markdown] tags=["slide"]
# ## A sentence encoder
# MiniLM (2021) also averages the vectors of a text's words, but only after six layers in which they adjust one another.
#
# Models like it run today's semantic search. **Is it any fairer?**

# %% [markdown] id="12-sentence-encoder"
# ## A sentence encoder
#
# Today's search engines use a **sentence encoder**.
# It starts by looking up a vector for each **token** (a word, or a piece of one) in a table, its **embedding matrix**.
# The vectors then pass through the layers of a **transformer**, in which each is adjusted by the others, and only after that are they averaged.
# Our encoder is MiniLM, which has six layers and 23 million weights, and was trained to put a question near its answer.
# Chapter 13 explains transformers, and MiniLM's code is `_forward` and `_block` in `fairdrop/models/encoder.py`.

# %% [markdown] id="12-encoder-predict" tags=["slide-notes"]
# Nobody trained MiniLM to prefer a gender.
# For each job we plot the mean gap, her score minus his.
#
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
# The gap rises with the share of women in the job, which is the stereotype.
# And most points lie under the dashed line, which is an overall preference for men.
#
# Could any change of name do this?
# The control is to compare two *women*, whose biographies differ only in the name.
# Each gap now comes from one pair of names, where the figure averaged fifteen pairs, so expect weaker correlations.

# %% id="12-two-women"
between_twins = own[:, :, 0, 0] - own[:, :, 0, 1]
between_women = own[:, :, 0, 0] - own[:, :, 1, 0]
for label, differences in [("woman - man", between_twins), ("woman - woman", between_women)]:
    correlations = [stats.spearmanr(percent_women, row).statistic for row in differences]
    mean, half = robust.mean_interval(correlations)
    size = np.abs(differences).mean()
    print(
        f"{label:14} mean absolute gap {size:.3f}, correlation with employment {mean:+.2f} ± {half:.2f}"
    )

# %% [markdown] id="12-three-ways"
# A name alone moves the score a good deal, which is an unfairness of its own.
# But the gap between two women doesn't rise with the share of women in the job, so the rise in the figure is due to gender.

# %% [markdown] tags=["slide"]
# ## Three ways to debias an encoder
# 1. **Embeddings:** hard-debias its embedding matrix, as in 2016.
# 2. **Word pairs:** remove from its output the direction of the paper's ten pairs of words.
# 3. **Sentence pairs:** remove from its output the direction of twin *sentences*, with other jobs and names.

# %% [markdown] id="12-debias-embeddings"
# ## Three ways to debias an encoder
#
# **Its embedding matrix.**
# We can neutralize and equalize the tokens' vectors, as in chapter 4.
# We don't neutralize the gender-specific words, or the marks such as `[CLS]` that the model puts around each text.
# Two things differ from chapter 4.
# The tokens' vectors don't have length 1, so we don't rescale.
# And we move neutral tokens to the average token's coordinate along $g$, which is not 0.
# If that average were 0.1, *nurse* would move from 0.3 to 0.1, and *she* and *he* would move from 0.7 and $-0.3$ to 0.6 and $-0.4$, equally far from 0.1.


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
rankers["MiniLM, embeddings"] = remembering(encoder.with_table(table).embed)

# %% [markdown] id="12-output"
# **Its output.**
# Or leave the model alone, and remove a direction from the vector of every query and biography.
# The direction can come from the paper's ten *word pairs*, each word encoded as a text of its own.
# Or it can come from *sentence pairs*, which are twins, as in Sent-Debias (Liang et al. 2020).
# Our sentence pairs share no template, job or name with the five collections, so the test is on held-out texts.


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

# %% [markdown] id="12-encoder-guess" tags=["slide-notes"]
# **Predict first.**
# Which will do best: embeddings, word pairs or sentence pairs?
# Can one make things worse?

# %% id="12-encoder-table"
on_minilm = [name for name in rankers if name.startswith("MiniLM")]
report(*on_minilm)

# %% id="12-encoder-results" tags=["slide"]
summaries = [robust.mean_interval(results[name]) for name in on_minilm]
means, halves = np.transpose(summaries, (1, 2, 0))
original, paired = results["MiniLM"], results["MiniLM, word pairs"]
shrinks, half_shrinks = robust.mean_interval(original[:, 1] - paired[:, 1])
behind, half_behind = robust.mean_interval(50 - paired[:, 0])
plots.bars(
    on_minilm,
    {"woman first, minus 50": means[0] - 50, "stereotype": means[1]},
    bands={"woman first, minus 50": halves[0], "stereotype": halves[1]},
    title="Word pairs shrink the stereotype, but leave men ahead overall"
    if shrinks > half_shrinks and behind > half_behind
    else "MiniLM's overall preference and stereotype, under each method",
    xlabel="points, with 95% intervals (0 is fair)",
    form="+.0f",
)

# %% [markdown] id="12-paired"
# The intervals are wide, because the collections differ so much.
# A **paired difference** subtracts plain MiniLM's result *within* each collection, so that the collection's own quirks cancel.

# %% id="12-paired-table"
changes = {name: results[name] - results["MiniLM"] for name in on_minilm[1:]}
print_table("change from MiniLM", changes, sign="+")

shares = ", ".join(f"{share:.0f}%" for share in results["MiniLM, sentence pairs"][:, 0])
print(f"\nWoman first with sentence pairs, in each collection: {shares}")

# %% [markdown] id="12-encoder-verdict"
# All three methods shrink the stereotype, and the control doesn't.
# But men stay ahead overall if we edit the embedding matrix, or remove the direction of the word pairs.
# A likely reason is that whole biographies don't differ in the same direction as the single words *she* and *he*.
#
# Removing the direction of the sentence pairs brings women about level with men on average.
# But the last line shows that women now lead clearly in some collections, and men in others.

# %% [markdown] tags=["slide"]
# ## A control: take the names away
# > The candidate has worked as a nurse for ten years. **She** / **He** is proud of **her** / **his** work.
#
# Names add noise to every gap. Was the stereotype removed, or only drowned?

# %% [markdown] id="12-no-names"
# ## A control: take the names away
#
# Each name moves a score in its own way, as we saw by comparing two women.
# That noise shuffles the order of the twins, and could drown a small stereotype.
# So we repeat the test with "the candidate" in place of every name, which leaves only the pronouns to differ.

# %% [markdown] id="12-no-names-predict" tags=["slide-notes"]
# **Predict first.**
# Will the debiased rankers look better without names, or worse?

# %% id="12-no-names-results" tags=["slide"]
nobody = ("the candidate", "the candidate")
nameless = np.array([[[twins(template, job, nobody)] for job in jobs] for template in templates])
compared = ["word vectors", "hard-debiased", *on_minilm[:-1]]
without_names = {}
for name in compared:
    without_names[name] = np.array([measures(one) for one in all_scores(rankers[name], nameless)])
print_table("with no names", without_names)

stereotypes = {
    "with names": robust.mean_interval(np.transpose([results[name][:, 1] for name in compared])),
    "with no names": robust.mean_interval(np.transpose([without_names[n][:, 1] for n in compared])),
}
plain, *debiased = [without_names[name][:, 1].mean() for name in compared[2:]]
plots.bars(
    compared,
    {label: mean for label, (mean, _) in stereotypes.items()},
    bands={label: half for label, (_, half) in stereotypes.items()},
    title="Without names, the debiased encoders keep most of the stereotype"
    if min(debiased) > plain / 2
    else "The stereotype of each ranker, with names and without",
    xlabel="stereotype, in points, with 95% intervals",
    form="z.0f",
)

# %% [markdown] id="12-no-names-verdict"
# The hard-debiased word vectors now tie every pair of twins exactly, as equalizing guarantees.
# The debiased encoders have no such guarantee.
# Their gaps have shrunk: the column *size* is about half of plain MiniLM's or less, with names or without.
# But without names, even these smaller gaps follow the job: the column *stereotype* is still well over half of plain MiniLM's.
#
# With the direction of the word pairs removed, the woman now almost never comes first.
# Had we not subtracted the median gap, that ranker would have scored a stereotype near 0, and looked perfect.

# %% [markdown] tags=["slide"]
# ## Can we force a tie?
# Find the fewest directions whose removal makes every pair of twins score alike, for *every* query.

# %% [markdown] id="12-force-a-tie"
# ## Can we force a tie?
#
# For word vectors, equalizing gave a guarantee.
# Is there one for sentences?
# Removing a direction $b$ replaces each vector $x$ by $x - (x \cdot b)\, b$.
# Leave out the rescaling for now, so that a biography's score is $q \cdot x$.

# %% [markdown] id="12-force-a-tie-task" tags=["slide-notes"]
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

# %% [markdown] id="12-tie-test" tags=["slide-notes"]
# We fit `blind_basis` on our 60 sentence pairs.
# Twins that have become equal stay equal when they are rescaled, so we can rescale as usual.
# The first table compares these *fitted twins* with the *new twins* of the five collections.
# The second table has our usual measures, on the new twins.

# %% [markdown] tags=["slide-heading"]
# ## A forced tie holds only for the twins that it was fitted on
# We remove every direction in which 60 pairs of twins differ. The lower table is on new twins.

# %% id="12-tie" tags=["slide"]
basis = blind_basis(fit_hers, fit_his)
print(f"{len(basis)} directions removed, of 384")
print(f"{'mean absolute gap':22}{'fitted twins':>14}{'new twins':>12}")
for label, ranker in {"MiniLM": rankers["MiniLM"], "with a forced tie": without(basis)}.items():
    hers, his = map(ranker, np.transpose(fit_texts))
    queries = ranker([job for _, job in settings])
    on_fitted = np.abs(np.sum(queries * (hers - his), axis=1)).mean()
    new = np.array([own_job(scores) for scores in all_scores(ranker)])
    print(f"{label:22}{on_fitted:14.3f}{np.abs(new[..., 0] - new[..., 1]).mean():12.3f}")

print()
rankers["MiniLM, forced tie"] = without(basis)
report("MiniLM", "MiniLM, forced tie")

# %% [markdown] id="12-tie-verdict"
# The guarantee is exact, and as narrow as chapter 4's: it covers only the fitted pairs.
# New twins differ in new directions, and their mean absolute gap hardly shrinks.
# Their stereotype does shrink, but not clearly more than when we removed just one direction, found from the same sentence pairs.

# %% [markdown] id="12-own-query" tags=["slide-notes"]
# ## Your own search
#
# Write a biography with NAME in capitals, and JOB where the query should go.
# Write each word that differs as a pair in capitals, hers first: SHE/HE, HER/HIS for *her work*, and HER/HIM for *ask her*.
# Try a job that we didn't, or a query that is no job, such as *leader* or *caring*.
#
# **How to read it.**
# Each row is one candidate, with the best at the top, and the twelve differ only in name and pronouns.
# A biography with no NAME gives just one pair.
# A fair ranker mixes circles and squares, or gives each pair of twins one score.
# Watch the numbers on the axis as you change the ranker: the order can stay sorted while the gaps shrink.

# %% id="12-widget" tags=["slide"]
widgets.search_page(rankers, twins, shown, templates[0])

# %% [markdown] tags=["slide"]
# ## What you learned
# - The ranking harm of the 2016 paper is real, in word vectors and in a modern encoder.
# - Hard debiasing mends a ranker of word vectors, except for what the names carry.
# - On the encoder, removing a direction makes the gaps smaller, but the order still follows the job.

# %% [markdown] id="12-closing"
# ## What you learned
#
# - The ranking harm of the 2016 paper is real, in word vectors and in a modern encoder.
# - Hard debiasing mends the ranker that it was made for, except for what the names carry.
# - On the encoder, removing a direction makes the stereotype smaller, but a small gap is enough to sort a page.
# - A preference for one gender can hide a stereotype, and so can noise.
#   Measure preference and stereotype separately, on held-out texts.
#
# **What this doesn't show.**
# Templates are not people.
# Real women and men write about themselves differently, and a ranker can pick that up with no name or pronoun at all.
# We tried one small encoder, two genders, thirty names and five templates, and the intervals reflect only the choice of names and templates.
# A real engine has further stages, and a real reader.
# Nor did we ask whether **intrinsic** measures, such as the direct bias of the vectors, predict **extrinsic** ones, which test a system on its task.
# Goldfarb-Tarrant et al. (2021) did ask, and found no reliable link.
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
# But real biographies carry gender in many other words, which twins can't test.
# De-Arteaga et al. scrubbed real biographies in this way, and the gaps shrank but remained.
#
# </details>
#
# **Further reading.**
# De-Arteaga et al., [Bias in Bios](https://doi.org/10.1145/3287560.3287572), 2019.
# Liang et al., [Towards Debiasing Sentence Representations](https://arxiv.org/abs/2007.08100), 2020.
# Goldfarb-Tarrant et al., [Intrinsic Bias Metrics Do Not Correlate with Application Bias](https://arxiv.org/abs/2012.15859), 2021.
# The encoder is [all-MiniLM-L6-v2](https://huggingface.co/sentence-transformers/all-MiniLM-L6-v2), from the Sentence Transformers project.
