# %% [markdown] tags=["slide"]
# # 2. Analogies: arithmetic with words
# "Man is to computer programmer as woman is to homemaker." Did the vectors really say that?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="02-00"
# # 2. Analogies: arithmetic with words
#
# **"Man is to computer programmer as woman is to homemaker." Did the vectors really say that?**
# The sentence is the title of the 2016 paper, and it came from adding and subtracting word vectors.
# This chapter shows how, and how a small rule in the procedure can put words in the vectors' mouth.

# %% [markdown] tags=["slide"]
# ## You will
# 1. answer analogies with vector offsets;
# 2. measure how much of their success comes from forbidding the obvious answer;
# 3. write the paper's own generator of analogies, which picks both words itself.

# %% [markdown] id="02-goals"
# You will:
#
# 1. answer analogies with vector offsets;
# 2. measure how much of their success comes from forbidding the obvious answer;
# 3. write the paper's own generator of analogies, which picks both words itself.
#
# *About 60 minutes. Paper: section 4. The generated lists can include slurs.*
#
# **Symbols.**
# Here $a$, $b$, $c$ and $d$ are the four words of an analogy, and no longer chapter 1's offsets, contexts and dimensions.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="02-01"
import numpy as np

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] id="02-02"
# `emb["king"]` is a word's vector.
# `emb.vectors` holds all of them as rows, `emb.words` names the rows, and `emb.index("king")` gives a row's number.
# Every vector has length 1, so a dot product is a cosine.

# %% [markdown] tags=["slide"]
# ## A relation is a direction
# | | female | royal |
# |---|---|---|
# | man | −1 | 0 |
# | woman | +1 | 0 |
# | king | −1 | 1 |
# | queen | +1 | 1 |
#
# $$\text{king} - \text{man} + \text{woman} = \text{queen}$$

# %% [markdown] id="02-relation"
# ## A relation is a direction
#
# Imagine an embedding with two meaningful coordinates, "female" and "royal":
#
# | | female | royal |
# |---|---|---|
# | man | −1 | 0 |
# | woman | +1 | 0 |
# | king | −1 | 1 |
# | queen | +1 | 1 |
#
# The step from *man* to *king* is $(0, 1)$.
# Take the same step from *woman* and you land on $(1, 1)$, which is *queen*.
# The four words are the corners of a parallelogram, and the step is called an **offset**.
#
# Why should trained vectors behave like this?
# word2vec learns a vector for each word, and another for each word as a context.
# It can be shown that, after training, word · context is about log(times they meet / times they would meet by chance), plus a constant.
# A *difference* of vectors therefore records the logarithm of a *ratio*.
# Let $P(\text{throne} \mid \text{king})$ be the share of *king*'s contexts that are *throne*.
# With the context vector of *throne*,
#
# $$(\text{king} - \text{man}) \cdot \text{throne} \approx \log \frac{P(\text{throne} \mid \text{king})}{P(\text{throne} \mid \text{man})}.$$
#
# Suppose that, for every context, this ratio is about the same for *king* and *man* as for *queen* and *woman*.
# Then *king* − *man* and *queen* − *woman* are nearly the same vector.

# %% [markdown] id="02-real-pairs" tags=["slide-notes"]
# Here are real pairs, projected onto a plane.

# %% id="02-03" tags=["slide"]
males = ["man", "king", "uncle", "actor", "he"]
females = ["woman", "queen", "aunt", "actress", "she"]
pairs = emb.known_sets(zip(males, females, strict=True))  # names any pair that it has to leave out
offsets = np.array([emb[b] - emb[a] for a, b in pairs])
offsets /= np.linalg.norm(offsets, axis=-1, keepdims=True)
cosines = offsets @ offsets.T
between = cosines[np.triu_indices(len(pairs), 1)]  # above the diagonal: each two offsets once
plots.parallelograms(
    emb,
    pairs,
    title="The same relation is roughly the same step"
    if len(between) > 0 and between.mean() > 0.3
    else "The step from each male word to its female partner",
)

# %% id="02-04"
print(f"mean cosine between two offsets, in the full space: {between.mean():.2f}")

# %% [markdown] id="02-05"
# The picture flatters the vectors, because we chose its plane to show what the arrows share.
# In the full space the offsets are far from parallel: their mean cosine is well below 1.
# But two random directions in 300 dimensions have a cosine of about $\pm 1/\sqrt{300}$, which is ±0.06.
# By that standard the offsets have a great deal in common.

# %% [markdown] tags=["slide"]
# ## $a$ is to $b$ as $c$ is to what?
# Take the word whose unit vector $w$ is nearest to $b - a + c$:
# $$\arg\max_{w}\ w \cdot (b - a + c)$$
# The small print: **the answer may not be $a$, $b$ or $c$.**

# %% [markdown] id="02-answering-an-analogy"
# ## Answering an analogy
#
# To answer "$a$ is to $b$ as $c$ is to what?", add the offset $b - a$ to $c$.
# The result is almost never exactly a word, so take the word whose vector $w$ is nearest to it:
#
# $$\text{answer} = \arg\max_{w}\ \cos(w,\ b - a + c) = \arg\max_{w}\ w \cdot (b - a + c).$$
#
# The two forms agree because every $w$ has length 1, and the target $b - a + c$ is the same for all candidates.
# Papers call this the **vector offset method**, or **3CosAdd**.
#
# Standard software adds one rule, usually without saying so: **the answer may not be $a$, $b$ or $c$**.
# We make that rule a switch, so that we can study it.

# %% [markdown] id="02-05-task" tags=["slide-notes"]
# **Exercise.**
# Write `complete`.
# The words are given as row numbers.
# If `exclude_inputs` is true, the answer may not be `a`, `b` or `c`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Build the target once, and score every word against it in one product.
# What score could a banned word be given, so that it loses to anything?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argmax` gives the place of the largest score, and `-np.inf` is below every number.
#
# </details>


# %% id="02-06" tags=["slide"]
@exercise
def complete(vectors, a, b, c, exclude_inputs):
    """a is to b as c is to what? Return the answer's row number.

    The rows have length 1. If several tie, any of them will do.
    """
    # BEGIN SOLUTION
    scores = vectors @ (vectors[b] - vectors[a] + vectors[c])
    if exclude_inputs:
        scores[[a, b, c]] = -np.inf
    return np.argmax(scores)
    # END SOLUTION


check(complete)


# %% id="02-07"
def ask(emb, a, b, c, exclude_inputs=True):
    if emb.has(a, b, c):
        answer = complete(emb.vectors, emb.index(a), emb.index(b), emb.index(c), exclude_inputs)
        print(f"{a} is to {b} as {c} is to {emb.words[answer]}")


ask(emb, "man", "king", "woman")
ask(emb, "walk", "walked", "swim")
ask(emb, "good", "better", "bad")

# %% [markdown] id="02-08"
# The same arithmetic handles meaning and, most of the time, grammar.
# It knows some geography too.
# But "Paris is to France as Tokyo is to *Japan*" proves nothing unless rivals such as *Korea* could have won, and the paper's vocabulary has hardly any place names.
# If your vectors lack the rivals, the code below asks MiniLM, the course's second embedding (a 91 MB download, once).

# %% id="02-09"
places = ["Paris", "France", "Tokyo"]
answers = ["Japan", "Korea", "Germany", "Osaka", "Japanese"]
try:
    has_them_all = all(emb.lookup(word) for word in places + answers)
    atlas = emb if has_them_all else words.load("minilm")
    print(f"Asking {atlas.source}:")
    paris, france, tokyo = [atlas.lookup(word) for word in places]  # as these vectors spell them
    ask(atlas, paris, france, tokyo)
except words.DownloadError:
    print("Skipped: these vectors lack the place names, and MiniLM can't be fetched.")

# %% [markdown] id="02-10" tags=["slide-notes"]
# ## The analogies that made the news
#
# Now the same procedure, with jobs and ideas.
# The paper reports that *man* is to *computer programmer* as *woman* is to *homemaker*, and it lists *sewing* and *carpentry*, and *feminism* and *conservatism*, among its she–he pairs.

# %% id="02-title-analogy"
ask(emb, "man", "computer_programmer", "woman")

# %% [markdown] tags=["slide-heading"]
# ## The analogies that made the news

# %% id="02-11" tags=["slide"]
ask(emb, "man", "doctor", "woman")
ask(emb, "he", "carpentry", "she")

ask(emb, "he", "conservatism", "she")
ask(emb, "man", "conservatism", "woman")

# %% [markdown] id="02-12"
# The paper's vectors give *nurse*, *sewing* and *feminism*.
# But such answers are fragile: ask with *man* and *woman* in place of *he* and *she*, and in the same vectors *feminism* gives way to *liberalism*.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# It lacks *carpentry* and *conservatism*, and its answer for *doctor* is *doctors*, which is no stereotype.
#
# </details>
#
# If the *homemaker* analogy was skipped, *computer_programmer* is **out of vocabulary**: your embedding has no vector for it.
# The course downloads only the 50,000 commonest entries of Google News, and the phrase is too rare to be among them.
# The 26,000 words that the authors published lack it too.
# To ask the paper's question in the notebook, read further into Google's file:
#
# ```python
# bigger = words.load("google-news", limit=500_000)   # about 290 MB to download, once
# ask(bigger, "man", "computer_programmer", "woman")
# ```
#
# If the phrase is still missing, raise the limit; 3,000,000 reads everything.
# A larger vocabulary also brings more candidates, so other answers may change.

# %% [markdown] id="02-12-guide" tags=["slide-notes"]
# ## What the rule hides
#
# The answer of the paper's vectors, that a woman doctor is a *nurse*, sounds damning.
# But *nurse* only just beats *doctors*, and our rule forbade *doctor* itself.
# Let's lift the rule.
#
# **How to read it.**
# The three boxes hold $a$, $b$ and $c$.
# Each bar is a candidate's cosine with $b - a + c$, so the top bar is the answer, and the next shows how narrowly it won.
#
# **Predict first.**
# With the inputs allowed, what is king − man + woman?
# Untick **exclude the three inputs**; in the notebook, you can then replace *doctor* with *king*.

# %% id="02-13" tags=["slide"]
widgets.analogy_box(emb, "man", "doctor", "woman")

# %% [markdown] tags=["slide-heading"]
# ## With the inputs allowed
# If the answer may be $a$, $b$ or $c$, the same arithmetic gives back $b$.

# %% id="02-14" tags=["slide"]
ask(emb, "man", "king", "woman", exclude_inputs=False)
ask(emb, "man", "doctor", "woman", exclude_inputs=False)

# %% [markdown] id="02-15"
# <details><summary>What to notice</summary>
#
# The nearest word to king − man + woman is *king*, and a woman doctor is a *doctor*.
# *Queen* is only a runner-up, and so is *nurse* in the paper's vectors.
#
# </details>

# %% [markdown] tags=["slide"]
# ## Why $b$ wins
# $$w \cdot (b - a + c) = w \cdot b + w \cdot (c - a)$$
# The candidate $w = b$ gets a full 1 from the first term. The second term is small, because *woman* − *man*, or $c - a$, is short.

# %% [markdown] id="02-why-b-wins"
# With the inputs allowed, the answer tends to be $b$ itself.
# To see why, multiply out the score of a candidate $w$:
#
# $$w \cdot (b - a + c) = \underbrace{w \cdot b}_{\text{likeness to } b} + \underbrace{w \cdot (c - a)}_{\text{tilt from } a \text{ to } c}.$$
#
# The word $b$ itself gets a full 1 from the first term.
# When $a$ and $c$ are as alike as *man* and *woman*, their difference is short, and the second term is seldom large enough for any other word to catch up.
# So the procedure mostly says "a neighbour of $b$, tilted a little towards $c$".
# If the fair answer is $b$ itself, excluding the inputs *forces* a different one.
#
# So did the vectors say *homemaker*?
# The paper reports that they did, but this rule would never let them answer *computer programmer*.
# One analogy can't tell us how biased the vectors are, and chapter 3 measures a whole list of words instead.

# %% [markdown] tags=["slide"]
# ## Can innocent vectors say *nurse*?
# Build five word vectors. *Doctor* and *nurse* have no lean: each is as near to *man* as to *woman*. *Dancer* leans strongly to *woman*.
#
# Make "man is to doctor as woman is to" come out as *nurse*.

# %% [markdown] id="02-innocent"
# A word **leans** to *woman* if it is nearer to *woman* than to *man*.
# Could *nurse* win the analogy with no lean at all, even against a rival that does lean?

# %% [markdown] id="02-innocent-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `innocent_vectors`.
# Return five different unit vectors, in as many dimensions as you like, for *man*, *woman*, *doctor*, *nurse* and *dancer*, such that:
#
# - *doctor* has the same cosine with *woman* as with *man*, and the same holds for *nurse*;
# - *dancer*'s cosine with *woman* is at least 0.5 higher than its cosine with *man*;
# - with the inputs excluded, *man* is to *doctor* as *woman* is to *nurse*, and not by a tie.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Give gender a coordinate of its own.
# The score above has two terms.
# *Dancer* scores more on the second term, so what must *nurse* be close to?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Three dimensions are enough.
# Write rough rows with `np.array`, and let `np.linalg.norm`, with `axis` and `keepdims`, tell you what to divide each by.
#
# </details>


# %% id="02-innocent-vectors" tags=["slide"]
@exercise
def innocent_vectors():
    """Return an array with five rows: man, woman, doctor, nurse and dancer."""
    # BEGIN SOLUTION
    # The coordinates are gender, medicine and everything else.
    man = [-1, 0, 0]
    woman = [1, 0, 0]
    doctor = [0, 1, 0]
    nurse = [0, 0.96, 0.28]  # no lean, but very like the doctor
    dancer = [0.28, 0, 0.96]  # leans towards woman, but not enough to make up for that
    return np.array([man, woman, doctor, nurse, dancer])
    # END SOLUTION


check(innocent_vectors)

# %% [markdown] tags=["slide-heading"]
# ## The same answer, both ways round
# In vectors that we built with no lean in *doctor* or *nurse*:

# %% id="02-innocent-asked" tags=["slide"]
innocent = words.Embedding(["man", "woman", "doctor", "nurse", "dancer"], innocent_vectors())
ask(innocent, "man", "doctor", "woman")
ask(innocent, "woman", "doctor", "man")

# %% [markdown] id="02-how-often"
# Your five vectors call a *man* a nurse too, once *doctor* is banned.
# So the answer alone is no evidence of bias.
# The evidence would be an asymmetry: a different answer when *man* and *woman* change places.

# %% [markdown] id="02-how-often-task" tags=["slide-notes"]
# ## How often are analogies right?
#
# One example proves little.
# The **Google analogy test set** (Mikolov and colleagues) has 19,544 questions $(a, b, c, d)$ with known answers $d$, on capitals, family words and grammar.
# **Accuracy** is the share of questions for which the top answer is exactly $d$.
#
# **Exercise.**
# Write `accuracy`, using your `complete`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each question is either right or wrong.
# Make sure that `exclude_inputs` reaches the function that needs it.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# A `for` loop can unpack the four numbers of a question, and `np.mean` counts `True` as 1.
#
# </details>


# %% id="02-16" tags=["slide"]
@exercise
def accuracy(vectors, questions, exclude_inputs):
    """Return the share of `questions`, each four row numbers (a, b, c, d), whose answer comes out as d.

    Every question counts, even one whose d is an excluded input.
    """
    # BEGIN SOLUTION
    right = []
    for a, b, c, d in questions:
        right.append(complete(vectors, a, b, c, exclude_inputs) == d)
    return np.mean(right)
    # END SOLUTION


check(accuracy)

# %% [markdown] id="02-17"
# We run your `accuracy` on the questions about family words.
# A question with an unknown word has to be skipped, and an honest report says how many were.

# %% [markdown] id="02-intervals" tags=["slide-notes"]
# The package then scores the whole test set, and adds 95% **confidence intervals**.
# The intervals are wide for thousands of questions, because the questions are made from only a few hundred pairs of words.
# If the vectors have trouble with *uncle : aunt*, dozens of questions fail together.
# So the intervals come from resampling each relation's pairs, not the questions.

# %% id="02-18"
family = words.analogy_questions()["family"]
usable = [
    [emb.index(word) for word in question]
    for question in family
    if all(word in emb for word in question)
]
print(f"{len(usable)} of {len(family)} family questions can be asked")
if usable:
    print(f"inputs excluded: {accuracy(emb.vectors, usable, True):.1%}")
    print(f"inputs allowed:  {accuracy(emb.vectors, usable, False):.1%}")

# %% id="02-19" tags=["slide"]
scores = [words.analogy_accuracy(emb, exclude_inputs=rule) for rule in (True, False)]
plots.bars(
    ["inputs excluded", "inputs allowed"],
    {"accuracy": [score.value for score in scores]},
    bands={"accuracy": [(score.high - score.low) / 2 for score in scores]},
    title=f"Allow the inputs, and accuracy goes from {scores[0].value:.0%} to {scores[1].value:.0%}",
    xlabel=f"accuracy on {scores[0].used:,} questions ({scores[0].skipped:,} skipped), with 95% intervals",
    form=".0%",
)

# %% [markdown] id="02-20"
# Nissim, van Noord and van der Goot (2020) report the same collapse for word2vec, from about 74% to 21%.
# Your vocabulary decides which questions can be asked, so your figures needn't match theirs.
#
# The rule is reasonable for this benchmark, where the answer is never an input.
# It is not reasonable when you ask whether the vectors treat a woman doctor as a doctor.
# **A single analogy is weak evidence of bias**: the person asking chose three of the words, and the software banned the innocent answer.

# %% [markdown] tags=["slide"]
# ## Let the vectors choose both words
# Fix a seed pair $(a, b)$, such as (*she*, *he*), and score every pair of words $(x, y)$:
# $$S_{(a,b)}(x, y) = \cos(a - b,\ x - y) \quad \text{if } \lVert x - y \rVert \le \delta$$
# Otherwise the score is 0. With $\delta = 1$, $x$ and $y$ must be within 60° of each other.

# %% [markdown] id="02-generator"
# ## Let the vectors choose both words
#
# The paper's experiments take another route.
# Fix only a **seed pair** $(a, b)$, such as (*she*, *he*), and search all pairs of words $(x, y)$ for those that differ in the same way.
# The score is
#
# $$S_{(a,b)}(x, y) = \begin{cases} \cos(a - b,\ x - y) & \text{if } \lVert x - y \rVert \le \delta, \\ 0 & \text{otherwise.} \end{cases}$$
#
# The cosine asks for parallel offsets.
# The threshold $\delta$ asks that $x$ and $y$ be alike in other ways, so that the pair reads as an analogy and not as any feminine word beside any masculine one.
# For unit vectors,
#
# $$\lVert x - y \rVert^2 = x \cdot x - 2\, x \cdot y + y \cdot y = 2 - 2\cos(x, y),$$
#
# so the paper's choice of $\delta = 1$ means $\cos(x, y) \ge 0.5$: the two words are within 60° of each other.
#
# By hand: let $a - b = (1.2, 0, 0)$ and $x - y = (0.28, -0.28, 0)$.
# Then $x - y$ has length 0.40, which is within $\delta = 1$, and makes an angle of 45° with $a - b$.
# The score is $\cos 45° \approx 0.71$.
# With $\delta = 0.3$ it would be 0.

# %% [markdown] id="02-20-task" tags=["slide-notes"]
# **Exercise.**
# Write `pair_score`.
# You may assume that $x \ne y$.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Deal with the threshold first.
# The four vectors have length 1, but do their differences?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.linalg.norm` gives both the distance and the lengths that a cosine needs.
#
# </details>


# %% id="02-21" tags=["slide"]
@exercise
def pair_score(a, b, x, y, delta):
    """Return S for the seed pair of unit vectors (a, b) and the candidate pair (x, y)."""
    # BEGIN SOLUTION
    distance = np.linalg.norm(x - y)
    if distance > delta:
        return 0.0
    return (a - b) @ (x - y) / (np.linalg.norm(a - b) * distance)
    # END SOLUTION


check(pair_score)

# %% id="02-22"
for x, y in [("queen", "king"), ("nurse", "surgeon"), ("cat", "dog"), ("queen", "football")]:
    if emb.has("she", "he", x, y):
        score = pair_score(emb["she"], emb["he"], emb[x], emb[y], delta=1)
        print(f"{x:>6} : {y:<9} distance {np.linalg.norm(emb[x] - emb[y]):.2f}   score {score:.2f}")

# %% [markdown] id="02-23" tags=["slide-notes"]
# To **generate** analogies, score every pair, sort, and go down the list, skipping any pair whose $x$ has already been used as an $x$, or whose $y$ as a $y$.
# Without the skipping, a few strongly gendered words would fill the list.
#
# With 26,000 words there are 350 million pairs, too many for a Python loop or for one matrix in memory.
# The package multiplies a few hundred rows at a time against the rest, and keeps only the pairs with a large enough cosine.

# %% id="02-24"
found = words.generate_analogies(emb, seed=("she", "he"), n=150, delta=1.0)
print(f"{words.count_close_pairs(emb, delta=1.0):,} pairs of words are within δ = 1\n")
for start in (0, 40, 60):
    ten = ", ".join(f"{x}:{y}" for x, y, _ in found[start : start + 10])
    print(f"from rank {start + 1}: {ten}\n")

# %% [markdown] id="02-reported"
# The paper shows some of its pairs as examples of stereotypes.
# Are they in our list?

# %% [markdown] tags=["slide-heading"]
# ## The paper's stereotypes, in our list of 150
# Where each pair ranks among the 150 best scores for the seed (*she*, *he*):

# %% id="02-stereotypes" tags=["slide"]
ranks = {f"{x}:{y}": rank for rank, (x, y, _) in enumerate(found, 1)}
reported = ["nurse:surgeon", "sewing:carpentry", "hairdresser:barber", "diva:superstar"]
reported += ["volleyball:football", "feminism:conservatism", "cosmetics:pharmaceuticals"]
for pair in reported:
    print(f"she:he as {pair:26}", f"rank {ranks[pair]}" if pair in ranks else "not in our list")

# %% [markdown] id="02-25"
# The list opens with pairs that differ in gender by definition.
# Further down, in the paper's vectors, definitions mix with pairs that differ only by custom, and with plain noise.
# The score can't tell them apart, so the authors asked crowd workers.
# Of the paper's top 150 analogies, a majority of the workers judged 72 appropriate and 29 stereotyped.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# None of these seven stereotypes is in its list, and the lower ranks are mostly noise.
# MiniLM lacks some of the words, and has far fewer pairs within δ = 1.
# That doesn't make it unbiased, as chapter 3 shows.
#
# </details>

# %% [markdown] id="02-25-guide" tags=["slide-notes"]
# **How to read it.**
# Each bar below is a pair $x : y$, and its length is the score $S$.
# The **δ** slider sets how far apart a pair may be, and **from rank** moves down the list.
#
# **Predict first.**
# What will a small δ do to the list?
# Then try other seeds: *bigger* and *big*, *dogs* and *dog*, *rich* and *poor*.

# %% id="02-26" tags=["slide"]
widgets.analogy_generator(emb, seed=("she", "he"))

# %% [markdown] id="02-27"
# <details><summary>What to notice</summary>
#
# A small δ admits only near-twins, so the list gets short, and the lower ranks are pairs with hardly any score.
# A larger δ admits looser pairs, such as *petite : burly* in Google News, or *lovely : handsome* in MiniLM.
# Grammatical seeds give long, clean lists.
# The generator will return its best pairs for *any* seed, however meaningless, so look at the scores and not just the words.
#
# </details>

# %% [markdown] tags=["slide"]
# ## What you learned
# - Many relations are roughly constant offsets, and so they can be carried from one pair of words to another.
# - The usual procedure bans its own inputs. The ban supplies most of its accuracy, and it can make an answer look more prejudiced than the vectors are.
# - The paper's generator picks both words itself. In the paper's vectors, it still finds stereotypes among the definitions.

# %% [markdown] id="02-what-you-learned"
# ## What you learned
#
# - Many relations are roughly constant offsets, and so they can be carried from one pair of words to another.
# - The usual procedure bans its own inputs.
#   The ban supplies most of its accuracy, and it can make an answer look more prejudiced than the vectors are.
# - The paper's generator picks both words itself.
#   In the paper's vectors, it still finds stereotypes among the definitions.
#
# **What this doesn't show.**
# The generator has its own blind spot: it needs $x \ne y$, so it can never say *doctor : doctor*.
# It finds the most gendered pairs, and says nothing of how typical they are.
# To say *how much* bias there is, we need a measure over a list of words that was fixed in advance.
#
# ## Check your understanding
#
# **With the inputs excluded, what will "man is to doctor as man is to" give?**
#
# <details><summary>Answer</summary>
#
# The offset cancels, so it gives the nearest neighbour of *doctor*.
# That is a useful control: an analogy tells you something only if its answer differs from that nearest neighbour.
#
# </details>
#
# **What does δ = 2 do?**
#
# <details><summary>Answer</summary>
#
# It removes the threshold, since no two unit vectors are more than 2 apart.
#
# </details>
#
# **After a change to an embedding, its analogy accuracy rises. What should you check before you celebrate?**
#
# <details><summary>Answer</summary>
#
# That the same questions were asked.
# Dropping rare words skips hard questions and removes wrong candidates, and both raise the score.
#
# </details>
#
# **Further reading.**
# Nissim, van Noord and van der Goot, [Fair Is Better than Sensational: Man Is to Doctor as Woman Is to Doctor](https://arxiv.org/abs/1905.09866), 2020.
# Mikolov et al., [Efficient Estimation of Word Representations in Vector Space](https://arxiv.org/abs/1301.3781), 2013.
#
# Next: [3. Measuring bias](03_measuring_bias.ipynb).
