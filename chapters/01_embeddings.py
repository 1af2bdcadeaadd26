# %% [markdown] tags=["slide"]
# # 1. Embeddings: where word vectors come from
# How could a program that has never seen a horse learn that a carriage is like a chaise?
#
# Background to *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="01-00"
# # 1. Embeddings: where word vectors come from
#
# **How could a program that has never seen a horse learn that a carriage is like a chaise?**
# It has nothing but text.
# You will build such a program, and see why it can't help learning the prejudices of its text along with the vocabulary.

# %% [markdown] tags=["slide"]
# ## You will
# 1. turn six novels into word vectors by counting, reweighting and compressing;
# 2. train word2vec and GloVe on the same novels, and measure how close they come to your counts;
# 3. compare words by cosine, in your vectors and in pretrained ones.

# %% [markdown] id="01-goals"
# You will:
#
# 1. turn six novels into word vectors by counting, reweighting and compressing;
# 2. train word2vec and GloVe on the same novels, and measure how close they come to your counts;
# 3. compare words by cosine, in your vectors and in pretrained ones.
#
# *About 70 minutes. Training takes about half a minute and needs no network. Terms are in the [notation and glossary](notation-and-glossary.md).*

# %% id="01-01"
from concurrent.futures import ThreadPoolExecutor

import numpy as np
from gensim.models import Word2Vec
from sklearn.isotonic import IsotonicRegression
from sklearn.utils.extmath import randomized_svd

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()

# %% [markdown] tags=["slide"]
# ## What is a *blick*?
# - She ordered the *blick* for ten o'clock.
# - He handed her into the *blick*.
# - The *blick* drove up to the door.
#
# **Words in similar contexts have similar meanings.**

# %% [markdown] id="01-02"
# ## Meaning from company
#
# Suppose you read these lines: "She ordered the *blick* for ten o'clock."
# "He handed her into the *blick*."
# "The *blick* drove up to the door."
# You have never met the word, yet you know it is a vehicle, because you have seen *carriage* in the same places.
#
# That is the **distributional hypothesis**: words that occur in similar contexts have similar meanings.
# It turns a question about meaning, which a computer can't observe, into a question about neighbouring words, which it can count.
#
# Our **corpus**, the text to learn from, is Jane Austen's six novels, in lower case and without punctuation.
# We keep the words that occur at least ten times, because a word seen twice has too little company to judge it by.
# Each word gets a number, its place in `vocab`.

# %% id="01-03"
sentences = words.austen_sentences()
vocab = words.vocabulary(sentences, min_count=10)
index = {word: i for i, word in enumerate(vocab)}
numbered = [[index[word] for word in sentence if word in index] for sentence in sentences]

print(f"{sum(map(len, sentences)):,} words of text, {len(vocab):,} in the vocabulary")
print(" ".join(sentences[9001]))

# %% [markdown] tags=["slide"]
# ## Step 1: count
# In "she loved him", count how often two words stand within a **window** of 1 place:
#
# | | she | loved | him |
# |---|---|---|---|
# | **she** | 0 | 1 | 0 |
# | **loved** | 1 | 0 | 1 |
# | **him** | 0 | 1 | 0 |
#
# *She* and *him* never meet, and their rows are the same.

# %% [markdown] id="01-04"
# ## Step 1: count
#
# The **context** of a word is the words at most `window` places to its left or right, in the same sentence.
# The **co-occurrence count** $n_{ij}$ is how often word $j$ stands in the context of word $i$.
#
# Work one by hand.
# Take the sentence "she loved him", with a window of 1.
# *She* sees *loved*; *loved* sees *she* and *him*; *him* sees *loved*.
#
# | | she | loved | him |
# |---|---|---|---|
# | **she** | 0 | 1 | 0 |
# | **loved** | 1 | 0 | 1 |
# | **him** | 0 | 1 | 0 |
#
# This table, the **co-occurrence matrix**, is symmetric, because nearness is mutual.
# Each row is already a word vector, with one coordinate for each possible context.
# Notice that *she* and *him* never meet, and yet they have identical rows.
# That is the kind of similarity we are after: not "appears next to", but "appears in the same company as".
# Steps 2 and 3 (PPMI and the SVD, which the five-hour route skips) reweight such rows and shorten them, but the idea is already here.

# %% [markdown] id="01-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `cooccurrence`.
# Plain loops are fine; they take a few seconds on the novels.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Nearness is mutual.
# If you count every meeting in both directions, do you ever need to look left?
# A word that occurs twice can meet itself.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.zeros` makes the table, and `enumerate` gives each word with its place.
# A slice that runs past the end of a list just stops there, but a negative start counts from the end.
#
# </details>


# %% id="01-05" tags=["slide"]
@exercise
def cooccurrence(sentences, size, window):
    """Return the (size, size) array of counts. Each sentence is a list of word numbers below `size`."""
    # BEGIN SOLUTION
    counts = np.zeros((size, size))
    for sentence in sentences:
        for p, i in enumerate(sentence):
            for j in sentence[p + 1 : p + 1 + window]:
                counts[i, j] += 1
    return counts + counts.T
    # END SOLUTION


check(cooccurrence)

# %% id="01-06" tags=["slide"]
counts = cooccurrence(numbered, len(vocab), window=5)

rows = ["carriage", "horses", "letter", "note", "dance", "ball"]
columns = ["the", "and", "to", "drove", "door", "read", "written", "partner", "night"]
corner = np.ix_([index[word] for word in rows], [index[word] for word in columns])
plots.heatmap(
    counts[corner],
    rows,
    columns,
    title="Raw counts are dominated by common words",
    xlabel="context",
    ylabel="word",
)

# %% [markdown] id="01-07"
# A row of raw counts is a poor word vector: the informative counts are on the right, where *letter* meets *read*, and they are dwarfed by *the*, *and* and *to*, which go with everything.

# %% [markdown] tags=["slide"]
# ## Step 2: ask what is surprising
# $$\text{PMI}_{ij} = \log \frac{\text{observed}}{\text{expected}} = \log \frac{n_{ij}\, n}{n_i\, n_j}$$
# $n_{ij}$ is a count, $n_i$ and $n_j$ are its row and column totals, and $n$ is the grand total. PMI is **pointwise mutual information**, and PPMI sets its negative values to 0.

# %% [markdown] id="01-surprise"
# ## Step 2: ask what is surprising
#
# A count matters when it is larger than chance would make it.
# Let $n_i = \sum_j n_{ij}$ be the total of row $i$, let $n_j$ be the total of column $j$, and let $n$ be the grand total.
# A share $n_j / n$ of all contexts are word $j$.
# So if word $i$ picked its $n_i$ contexts blindly, we would expect it to pick $j$ about $n_i n_j / n$ times.
# **Pointwise mutual information** compares what happened with that expectation:
#
# $$\text{PMI}_{ij} = \log \frac{\text{observed}}{\text{expected}} = \log \frac{n_{ij}\, n}{n_i\, n_j}.$$
#
# The logarithm makes "as often as chance" 0, and keeps one huge ratio from swamping the rest.
#
# Negative values are unreliable.
# To be sure that two rare words *avoid* each other you would need an enormous text, and a count of zero gives $-\infty$.
# So we keep only the **positive** part: $\text{PPMI}_{ij} = \max(0, \text{PMI}_{ij})$.
#
# By hand: in the table $\begin{pmatrix}3 & 1\\ 1 & 3\end{pmatrix}$ every row and column totals 4, and $n = 8$, so every expected count is 2.
# The diagonal gets $\log(3/2) \approx 0.41$.
# The other two entries get $\log(1/2) < 0$, which becomes 0.

# %% [markdown] id="01-07-task" tags=["slide-notes"]
# **Exercise.**
# Write `ppmi`, with the natural logarithm.
# Most counts are 0, and NumPy warns if you take the logarithm of 0, so try to avoid that.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Make the whole table of expected counts first.
# Then ask which *ratio* has a logarithm of 0, and what you could do to the smaller ratios before taking it.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# An array's `sum` takes an `axis`.
# `np.outer` multiplies every entry of one vector by every entry of another, and `np.maximum` sets a lower bound.
#
# </details>


# %% id="01-08" tags=["slide"]
@exercise
def ppmi(counts):
    """Return the positive pointwise mutual information of each entry of `counts`.

    The table need not be symmetric, or square. No row or column is all zeros.
    """
    # BEGIN SOLUTION
    expected = np.outer(counts.sum(axis=1), counts.sum(axis=0)) / counts.sum()
    return np.log(np.maximum(counts / expected, 1))
    # END SOLUTION


check(ppmi)

# %% id="01-09" tags=["slide"]
surprise = ppmi(counts)
plots.heatmap(
    surprise[corner],
    rows,
    columns,
    title="PPMI turns down the common words and brings out the topics",
    xlabel="context",
    ylabel="word",
    form=".1f",
)

# %% [markdown] id="01-10"
# Now the rows come in pairs: travel, correspondence and dancing each light up their own columns.
# PMI has its own weakness, though: it overrates rare meetings.
# The 3.2 for *horses* and *drove* rests on a count of one.

# %% [markdown] tags=["slide"]
# ## Step 3: compress
# Take the singular value decomposition (SVD) of the PPMI matrix, and keep the top 100 singular values.
# $$w_i \cdot c_j \approx \text{PPMI}_{ij}$$
# Each word gets a short vector $w_i$, and each context a $c_j$. The $w_i$ are the embedding.

# %% [markdown] id="01-compress"
# ## Step 3: compress
#
# A row still has 3,900 numbers, most of them zero, and some zeros are only bad luck: one word happened to meet *read* while its synonym met *wrote*.
# We would like contexts that go together to be merged.
#
# The **singular value decomposition** (SVD) does that.
# It writes the PPMI matrix as $U \Sigma V^\top$, where the columns of $U$ and of $V$ are orthonormal and $\Sigma$ is diagonal, with the *singular values* in falling order.
# The **truncated SVD** keeps only the first $d$ columns of each, and is the best approximation of rank $d$, in squared error.
# With only $d$ numbers for a word, it must keep to patterns that many words share.
# Split $\Sigma$ evenly between the two sides:
#
# $$\text{PPMI} \approx \underbrace{U_d\, \Sigma_d^{1/2}}_{\text{a row } w_i \text{ for each word}}\ \big(\underbrace{V_d\, \Sigma_d^{1/2}}_{\text{a row } c_j \text{ for each context}}\big)^{\top}, \qquad\text{that is,}\qquad w_i \cdot c_j \approx \text{PPMI}_{ij}.$$
#
# The short vectors $w_i$ are our **word embedding**, and the rows of its **embedding matrix**.
# We take $d = 100$.
# `words.Embedding` pairs the words with their rows and scales each row to length 1.

# %% id="01-11"
U, singular_values, _ = randomized_svd(surprise, n_components=100, random_state=0)
svd = words.Embedding(vocab, U * np.sqrt(singular_values), source="Austen, by SVD")
svd

# %% [markdown] tags=["slide"]
# ## Compare by cosine
# $$\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert\, \lVert v \rVert}$$
# For unit vectors, a cosine is a dot product.

# %% [markdown] id="01-12"
# ## Comparing words
#
# A vector's length says more about how common a word is than about what it means, so we compare directions.
# The **cosine similarity** of $u$ and $v$ is the cosine of the angle between them:
#
# $$\cos(u, v) = \frac{u \cdot v}{\lVert u \rVert\, \lVert v \rVert}.$$
#
# It is 1 for the same direction, 0 for a right angle and −1 for opposite directions.
# For $(3, 4)$ and $(4, 3)$ it is $24 / 25 = 0.96$.
# The course scales every word vector to length 1, so the denominator is 1, and **a cosine is just a dot product**.

# %% [markdown] id="01-12-task" tags=["slide-notes"]
# **Exercise.**
# Write `cosine`, for vectors that need not have length 1.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Doubling either vector must leave the answer unchanged.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `@` gives a dot product, and `np.linalg.norm` a length.
#
# </details>


# %% id="01-13" tags=["slide"]
@exercise
def cosine(u, v):
    """Return the cosine of the angle between two vectors, neither of which is all zeros."""
    # BEGIN SOLUTION
    return u @ v / (np.linalg.norm(u) * np.linalg.norm(v))
    # END SOLUTION


check(cosine)

# %% [markdown] id="01-14"
# With unit vectors as rows, one matrix product, `vectors @ vectors[i]`, gives the cosine of word $i$ with every word at once.

# %% [markdown] id="01-14-task" tags=["slide-notes"]
# **Exercise.**
# Write `neighbours`, which finds the **nearest neighbours** of word `i`: the words most like it.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Score every row against row `i`, and rank them.
# Which row always wins, and is no neighbour?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argsort` gives the places that would sort an array, smallest first.
#
# </details>


# %% id="01-15" tags=["slide"]
@exercise
def neighbours(vectors, i, n):
    """Return the row numbers of the `n` other rows nearest to row `i`, nearest first.

    Rows have length 1, and no other row equals row `i`. Ties may come in any order.
    """
    # BEGIN SOLUTION
    order = np.argsort(-(vectors @ vectors[i]))
    return order[order != i][:n]
    # END SOLUTION


check(neighbours)

# %% [markdown] tags=["slide-heading"]
# ## Neighbours, found by counting

# %% id="01-16" tags=["slide"]
for word in ["carriage", "letter", "morning", "handsome"]:
    print(f"{word:>9}:", ", ".join(vocab[j] for j in neighbours(svd.vectors, index[word], 6)))

# %% [markdown] id="01-17"
# Counting alone has put *chaise*, a light carriage, among the neighbours of *carriage*.
# Notice that "similar" is loose: a neighbour may be a synonym, an opposite, or just part of the same scene.
# All three kinds share the word's contexts.

# %% [markdown] tags=["slide"]
# ## Similar without ever meeting
# Write a tiny text in which two words never share a sentence, and yet their rows of counts have a cosine of exactly 2/3.

# %% [markdown] id="01-never-meeting"
# ## Similar without ever meeting
#
# If you understand what a cosine of two rows measures, you can write a text that gives it any value from 0 to 1.

# %% [markdown] id="01-17-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `strangers`, which invents a text.
# Words 0 and 1 must never share a sentence.
# Yet with a window of 1, their rows of raw counts must have a cosine of exactly `numerator / denominator`.
# You may use as many sentences as you like, and any word numbers up to 999.
# Try a cosine of 1/1 on paper, then 0/1, then 1/2.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Suppose that both rows hold only 0s and 1s.
# What does their dot product count?
# What does a row's squared length count?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Lists and `range` are enough, and a sentence needs only two words.
# Your own `cooccurrence` and `cosine` will tell you how near you are.
#
# </details>


# %% id="01-strangers" tags=["slide"]
@exercise
def strangers(numerator, denominator):
    """Return a list of sentences, each a list of word numbers.

    The arguments are whole numbers, with 0 <= numerator <= denominator and 1 <= denominator <= 300.
    """
    # BEGIN SOLUTION
    # Each word meets `denominator` others once, and `numerator` of those meet both.
    sentences = []
    for i in range(denominator):
        company = 2 + i
        is_shared = i < numerator
        sentences.append([0, company])
        sentences.append([1, company if is_shared else company + denominator])
    return sentences
    # END SOLUTION


check(strangers)

# %% [markdown] id="01-word2vec"
# So the cosine measures how much company two words share, and it never asks whether they met.
# That is how *nurse* can come out nearer to *receptionist* than to *carpenter*, in a text with no sentence about any two of them.

# %% [markdown] tags=["slide"]
# ## word2vec predicts instead of counting
# - **CBOW** guesses a window's middle word from the words around it, its context.
# - **Skip-gram** guesses the context from the middle word.
# - Both learn to tell each real word–context pair from $m$ random, fake ones.

# %% [markdown] id="01-predicting"
# ## Predicting instead of counting: word2vec
#
# The full Google News vectors cover three million words, and a table of counts for so many would not fit in memory.
# **word2vec** (Mikolov and colleagues, 2013) never builds one.
# It gives each word $i$ two short vectors, at random to begin with: $w_i$ for the word itself, and $c_i$ for when it is another word's context.
# Then it slides a window over the text, and nudges the vectors to win a guessing game.
# There are two games:
#
# - **CBOW** (continuous bag of words) averages the vectors of the context and guesses the word in the middle.
# - **Skip-gram** takes the word in the middle and guesses each word of its context.
#
# Scoring every word of the vocabulary for every guess would be slow, so both use **negative sampling**.
# For each real pair of word and context, draw $m$ fake contexts at random, and learn only to tell real from fake.
# Skip-gram gives the pair of word $i$ and context $j$ a probability $\sigma(w_i \cdot c_j)$ of being real, where $\sigma(x) = 1 / (1 + e^{-x})$ is the **logistic function**, or sigmoid.
# It maximises an **objective**, a sum to which each real pair adds $\log \sigma(w_i \cdot c_j)$ and each fake one $\log(1 - \sigma(w_i \cdot c_j))$.
# The trained $w_i$ are the embedding.
# We use $m = 5$, and train both models with the library gensim, for a few **epochs**, or passes over the text.


# %% id="01-18"
def train(skip_gram, epochs):
    settings = dict(vector_size=100, window=5, min_count=10, negative=5, workers=1, seed=0)
    return Word2Vec(sentences, sg=skip_gram, epochs=epochs, **settings)


with ThreadPoolExecutor() as pool:  # one model on each core
    cbow_job = pool.submit(train, skip_gram=False, epochs=10)
    skipgram_job = pool.submit(train, skip_gram=True, epochs=5)
cbow = cbow_job.result()
skipgram = skipgram_job.result()

# %% [markdown] tags=["slide"]
# ## Skip-gram is counting in disguise
# Skip-gram maximises a sum. One pair's real and fake terms, with $x = w_i \cdot c_j$, are
# $$n_{ij} \log \sigma(x) + m \frac{n_i n_j}{n} \log(1 - \sigma(x))$$
# $\sigma$ is the logistic function. The total is largest at
# $$x = \text{PMI}_{ij} - \log m$$

# %% [markdown] id="01-19"
# ## Skip-gram is counting in disguise
#
# Levy and Goldberg (2014) asked what value of $x = w_i \cdot c_j$ skip-gram is aiming for.
#
# 1. **Collect every term about one pair.**
#    The pair $(i, j)$ turns up as real $n_{ij}$ times.
#    Word $i$ also draws $m\, n_i$ fake contexts, of which a share $n_j / n$ are $j$.
#    So the pair's part of the objective is
# $$n_{ij} \log \sigma(x) + m \frac{n_i n_j}{n} \log\big(1 - \sigma(x)\big).$$
# 2. **Suppose that each pair could choose its own $x$**, as it could if the vectors had enough dimensions.
#    Then we can set the derivative to zero.
#    Since $\sigma' = \sigma(1 - \sigma)$, this gives
# $$n_{ij}\big(1 - \sigma(x)\big) = m \frac{n_i n_j}{n}\, \sigma(x).$$
# 3. **Solve for $x$**, using $\sigma(x) / (1 - \sigma(x)) = e^x$:
# $$w_i \cdot c_j = \log \frac{n_{ij}\, n}{n_i\, n_j} - \log m = \text{PMI}_{ij} - \log m.$$
#
# So skip-gram should be factorising the PMI matrix, shifted down by $\log 5 \approx 1.6$, without ever seeing it.
# Let's test that, on the pairs seen at least 20 times, whose PMI is not mostly noise.

# %% id="01-20" tags=["slide"]
i, j = np.nonzero(counts >= 20)
totals = counts.sum(axis=1)
pmi = np.log(counts[i, j] * counts.sum() / (totals[i] * totals[j]))

places = [skipgram.wv.key_to_index[word] for word in vocab]
word_vectors = skipgram.wv.vectors[places]
context_vectors = skipgram.syn1neg[places]  # gensim's name for c
learned = np.sum(word_vectors[i] * context_vectors[j], axis=1)

plots.scatter(
    pmi,
    learned,
    title=f"Skip-gram's dot products follow PMI (correlation {np.corrcoef(pmi, learned)[0, 1]:.2f})",
    xlabel="PMI, from your counts",
    ylabel="word · context, from skip-gram",
    line=(1, -np.log(5), "theory: PMI − log 5"),
)

# %% [markdown] id="01-21"
# The dashed line is the theory, with nothing fitted.
# The cloud follows it only loosely: 100 dimensions can't give every pair its own $x$, and training stopped after five epochs.
# Also, gensim's word2vec skips some common words, favours nearer contexts, and draws rare words as fakes a little more often than we assumed.

# %% [markdown] tags=["slide"]
# ## GloVe counts, then fits
# $$\sum_{i,j} f(n_{ij})\, (w_i \cdot c_j + b_i + b'_j - \log n_{ij})^2$$
# GloVe minimises this sum. The offsets $b_i$ and $b'_j$ absorb how common each word is. The weight $f$ trusts large counts.

# %% [markdown] id="01-glove"
# ## GloVe: the hybrid
#
# **GloVe** (Pennington, Socher and Manning, 2014) counts first, like the SVD, and then fits by gradient steps, like word2vec.
# It minimises
#
# $$\sum_{i,j:\ n_{ij} > 0} f(n_{ij})\, \big(w_i \cdot c_j + b_i + b'_j - \log n_{ij}\big)^2, \qquad f(n_{ij}) = \min(1,\ n_{ij} / 100)^{3/4}.$$
#
# The offsets $b_i$ and $b'_j$ are learned too; papers call them **bias terms**, with no link to social bias.
# They can absorb how common each word is, just as $\log n_i$ and $\log n_j$ do in PMI, which leaves the dot product to explain the surprise.
# The weight $f$ trusts a large count more than a small one, and the zeros are skipped.

# %% [markdown] tags=["slide"]
# ## A test for GloVe
# - Hide a tenth of the word pairs, and predict their log counts.
# - Two baselines know only how common each word is: the **offsets alone**, and a **frequency curve**.
# - The control shuffles the novels' words, which leaves nothing else to learn.

# %% [markdown] id="01-held-out-pairs"
# `words.train_glove` takes the gradient steps.
# How can we tell that GloVe has learned anything?
# A falling loss proves little, because 800,000 parameters can fit noise too.
# So we hide a tenth of the pairs as **held-out** data, and predict their log counts afterwards.
# GloVe gets two **baselines**, simple rivals that know how common each word is and nothing else:
#
# - **offsets alone**: $b_i + b'_j$, fitted with no vectors;
# - **a frequency curve**: the rising curve that best predicts the log count from the product of the two words' frequencies.
#
# And the test itself gets a **control**.
# We repeat it on the novels with all their words shuffled, where there is nothing to learn but frequency.
# If GloVe beats a baseline even there, beating that baseline shows nothing.

# %% id="01-22"
rng = np.random.default_rng(0)
hidden = np.triu(rng.random(counts.shape) < 0.1)
hidden |= hidden.T  # the table is symmetric, so (j, i) would give (i, j) away

text = np.array([i for sentence in numbered for i in sentence])
log_frequency = np.log(np.bincount(text))
sentence_ends = np.cumsum([len(sentence) for sentence in numbered])
shuffled = [part.tolist() for part in np.split(rng.permutation(text), sentence_ends)]
shuffled_counts = cooccurrence(shuffled, len(vocab), window=5)

with ThreadPoolExecutor() as pool:
    visible = (table * ~hidden for table in [counts, shuffled_counts])
    glove, glove_shuffled = pool.map(words.train_glove, visible)


# %% id="01-glove-test" tags=["slide"]
def entries(table, chosen):
    """The rows, columns, log counts and weights f of the chosen counts that are not 0."""
    i, j = np.nonzero(table * chosen)
    return i, j, np.log(table[i, j]), np.minimum(1, table[i, j] / 100) ** 0.75


def hidden_errors(table, model):
    """Fit the two rivals to the visible pairs. Then score them, and GloVe, on the hidden ones."""
    i, j, target, weight = entries(table, ~hidden)
    curve = IsotonicRegression(out_of_bounds="clip")
    curve.fit(log_frequency[i] + log_frequency[j], target, weight)
    offset = np.zeros(len(vocab))
    for _ in range(20):  # a word and its contexts each take half of the error that is left
        left = target - offset[i] - offset[j]
        offset += np.bincount(i, weight * left) / np.bincount(i, weight) / 2

    i, j, target, weight = entries(table, np.triu(hidden))
    products = np.sum(model.word[i] * model.context[j], axis=1)
    guesses = [
        offset[i] + offset[j],
        curve.predict(log_frequency[i] + log_frequency[j]),
        products + model.word_bias[i] + model.context_bias[j],
    ]
    return [np.average((guess - target) ** 2, weights=weight) for guess in guesses]


on_novels = hidden_errors(counts, glove)
on_shuffled = hidden_errors(shuffled_counts, glove_shuffled)
errors = np.column_stack([on_novels, on_shuffled])  # a row for each way of guessing
plots.bars(
    ["the novels", "their words, shuffled"],
    {"offsets alone": errors[0], "frequency curve": errors[1], "GloVe": errors[2]},
    title="GloVe beats the frequency curve on real text, and only there",
    xlabel="weighted squared error on the hidden pairs (one run; lower is better)",
    colour_as=["random", "original", None],
)

# %% [markdown] id="01-23"
# GloVe's error is far below that of the offsets alone, but that is so even on the shuffled words, where there is nothing to learn.
# The reason is that only pairs that met are scored, so a log count can't fall below 0, however rare the words.
# A sum of two offsets can't level off at that lower bound, and GloVe's vectors can.
# So the control shows that this baseline is too weak.
#
# The frequency curve can level off, and on the shuffled words nothing beats it.
# On the novels GloVe beats the curve, with an error of 0.33 against 0.37, and that gain is knowledge of which words go together.

# %% [markdown] id="01-23-guide" tags=["slide-notes"]
# ## Four methods, one text
#
# We compare four embeddings of the novels, each with 100 numbers for a word.
# CBOW and skip-gram learned by guessing, and the other two start from the table of counts:
#
# - **PPMI and SVD** (`svd`): positive pointwise mutual information scores each count by how far it exceeds chance, and the singular value decomposition then shortens each row.
# - **GloVe** (`glove`) fits word and context vectors whose dot products predict the logarithms of the counts.
#   Since the counts are symmetric, a word's two vectors estimate the same thing, and it is usual to add them.
#
# **How to read it.**
# Each panel lists one method's six nearest words, and a bar's length is that word's cosine with the chosen word.
#
# **Predict first.**
# Will the four agree about the neighbours of *carriage*?
# In the notebook, you can type another word, such as *gay* or *want*, and press Enter.

# %% id="01-24" tags=["slide"]
austen = {
    "PPMI and SVD": svd,
    "GloVe": words.Embedding(vocab, glove.word + glove.context),
    "CBOW": words.Embedding.from_gensim(cbow.wv),
    "skip-gram": words.Embedding.from_gensim(skipgram.wv),
}
widgets.neighbours(austen, "carriage")

# %% [markdown] id="01-25"
# <details><summary>What to notice</summary>
#
# The lists share few words, since 730,000 words is a tiny text, but they come from the same world of horses, doors and servants.
# Among them is *chaise*, a light carriage, which answers the chapter's opening question.
# *Gay* is rarer, so its lists are noisier.
# They run to words for temperament, such as *happy*, *cheerful* and its opposite *grave*, because *gay* meant merry in 1815.
# Don't compare the cosines themselves across panels: each method has its own scale.
#
# </details>

# %% [markdown] id="01-pretrained" tags=["slide-notes"]
# ## Pretrained vectors
#
# The vectors that Bolukbasi and colleagues studied are word2vec, trained by Google on about 100 billion words of news, with 300 dimensions.
# `cosine` below is the cosine similarity of two vectors.
# This is the only part of the chapter that needs a download.
# If the download fails, the code says so and carries on with Austen.
#
# <details><summary>If your vectors are MiniLM</summary>
#
# Its embedding matrix was learned inside a larger network, which began by guessing hidden words from their context.
#
# </details>

# %% [markdown] tags=["slide-heading"]
# ## Pretrained vectors: meaning and stereotype have one cause
# Words that share contexts end up close, whatever the reason that they share them.

# %% id="01-26" tags=["slide"]
try:
    emb = words.load()
except words.DownloadError as error:
    print(error)
    emb = svd
print(emb)

pairs = [("dog", "cat"), ("dog", "programming"), ("good", "bad"), ("nurse", "she"), ("nurse", "he")]
for a, b in pairs:
    if emb.has(a, b):
        print(f"cos({a}, {b}) = {cosine(emb[a], emb[b]):.2f}")

# %% [markdown] id="01-27"
# In the pretrained vectors, *dog* is far nearer to *cat* than to *programming*, as you would hope.
# *Good* is near *bad*, because opposites fit the same sentences.
# And *nurse* is nearer to *she* than to *he*.
# (If you had to carry on with Austen, your figures will differ: the novels seldom mention dogs or nurses.)
#
# All three facts have one cause: words with the same company get similar vectors.
# The training has no way to tell "these words go together by definition" from "these words went together in this text".

# %% [markdown] id="01-27-guide" tags=["slide-notes"]
# Now compare two centuries, starting with *post*.
# In the notebook, try *ball* and *fortune* too.
#
# **How to read it.**
# The left panel has the word's neighbours in Austen, and the right panel its neighbours in the pretrained vectors.
# Compare the words, and not the lengths of the bars.

# %% id="01-28" tags=["slide"]
widgets.neighbours({"Austen, PPMI and SVD": svd, "pretrained": emb}, "post")

# %% [markdown] tags=["slide"]
# ## What you learned
# - A word vector is a compressed record of the company that a word keeps.
# - The SVD of PPMI, skip-gram and GloVe all make dot products approximate something like PMI. You measured it for skip-gram.
# - With unit vectors, similarity is a dot product.

# %% [markdown] id="01-29"
# ## What you learned
#
# - A word vector is a compressed record of the company that a word keeps.
# - The SVD of PPMI, skip-gram and GloVe all make dot products approximate something like PMI.
#   You measured it for skip-gram.
# - With unit vectors, similarity is a dot product.
#
# **What this doesn't show.**
# We judged neighbours by eye, from one small text and one random seed; the next chapters use benchmarks.
# These embeddings are also **static**: each word gets a single vector, so all the senses of *ball* share one point.
# Today's language models begin from such an embedding matrix, and then adjust each word's vector to its sentence, which gives **contextual embeddings**.
#
# ## Check your understanding
#
# **Two words always occur side by side. Must their vectors be close?**
#
# <details><summary>Answer</summary>
#
# No.
# In the text "hong kong", each word's only company is the other, so their rows have a cosine of 0.
# In real text a wider window gives them the same surroundings, and only that brings them close.
#
# </details>
#
# **You paste the novels end to end twice. What happens to the counts, and to PPMI?**
#
# <details><summary>Answer</summary>
#
# For the same vocabulary every count doubles, and so does every expected count $n_i n_j / n$.
# PPMI is unchanged.
# More of the same text can't wash out an association, including an unfair one.
#
# </details>
#
# **Where would the cloud in the skip-gram figure move with 15 fake contexts instead of 5?**
#
# <details><summary>Answer</summary>
#
# Down, by about $\log 15 - \log 5 \approx 1.1$.
# With more fakes about, any given pair is less likely to be real.
#
# </details>
#
# **Further reading.**
# Mikolov et al., [Distributed Representations of Words and Phrases and their Compositionality](https://arxiv.org/abs/1310.4546), 2013.
# Levy and Goldberg, *Neural Word Embedding as Implicit Matrix Factorization*, NeurIPS 2014.
# Pennington, Socher and Manning, [GloVe: Global Vectors for Word Representation](https://aclanthology.org/D14-1162/), 2014.
#
# Next: [2. Analogies](02_analogies.ipynb).
