# %% [markdown] tags=["slide"]
# # 0. Start here
# What happens to a model when you take away the thing it relies on?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="00-00"
# # 0. Start here
#
# **What happens to a model when you take away the thing it relies on?**
# Two papers ask this from opposite sides.
#
# - Bolukbasi, Chang, Zou, Saligrama and Kalai (2016) find gender in the vectors of words such as *nurse*, and they *remove* it on purpose.
# - Globerson and Roweis (2006) expect someone else to remove a classifier's best features, and they train the classifier to *survive*.
#
# In this short chapter you will see one result from each paper, learn how the exercises work, and pick a track.
# You need Python, NumPy, some linear algebra and a little machine learning.
# You don't need to have read either paper.

# %% [markdown] id="00-running-cells" tags=["notebook-only"]
# Run each cell with **Shift+Enter**, or the whole chapter with **Run ▸ Run All Cells**.
# Running an exercise's cell checks your answer.

# %% id="00-01"
import numpy as np

from fairdrop import plots, robust, show_notes, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()  # print the package's remarks as plain lines

emb = words.load()
emb

# %% [markdown] id="00-02"
# ## Which vectors do you have?
#
# An **embedding** gives each word a vector of a few hundred numbers, so that words with similar uses get similar vectors.
# Stacked as rows, the vectors form the **embedding matrix**.
# In every chapter on word vectors, the embedding is called `emb`: `emb["she"]` is one word's vector, `emb.vectors` is the matrix, and `emb.words` names its rows.
# A list of words in the brackets gives a row for each, and `emb.has` asks whether words are there.
# The output of the code above says which embedding is loaded.
#
# | It says | You have | Your numbers will |
# |---|---|---|
# | `google-news` | the vectors of the 2016 paper, trained on news articles | be close to the paper's |
# | `minilm` | the embedding matrix of a small, recent language model, which stands in when Google News can't be reached | differ, sometimes in instructive ways |
# | a file name | the vectors in that file; one that ends in `bolukbasi.bin` holds the paper's | depend on the file |
#
# The text says "the paper reports" when it quotes a published figure.
# Numbers for the loaded vectors are printed or drawn by the code.
# Where MiniLM gives another finding, a fold beside the text says so.
# Some figures' titles state a finding in words.
# We checked those on Google News and MiniLM only, so with other vectors, trust the picture over the title.
# If an example needs a word that your vectors lack, the code says so and moves on.
# The website and the finished chapters in `solutions/` show results for *the paper's vectors*: a file with the 26,000 words of Google News that the paper used.

# %% [markdown] tags=["slide"]
# ## A note on the data
# - The course's word vectors were learned from real text. They hold its stereotypes, and some of its slurs.
# - A number describes how words were used, never what people are like.
# - The 2016 paper treats gender as two poles, which leaves many people out.

# %% [markdown] id="00-data-note"
# > **A note on the data.**
# > These vectors were learned from real text, and they hold its stereotypes and some of its slurs.
# > You will meet both, because they are the subject.
# > A number here describes how words were used in some text, never what people are like.
# > The 2016 paper also treats gender as two poles, which leaves many people out.
# > Chapter 3 comes back to that.

# %% [markdown] tags=["slide"]
# ## Compare vectors by direction
# $$\text{normalize}(v) = \frac{v}{\lVert v \rVert}$$
# $(3, 4)$ has length 5, and becomes $(0.6, 0.8)$.

# %% [markdown] id="00-03"
# ## How exercises work
#
# An exercise is a short function whose body you write.
# Later chapters compare vectors by direction alone, so they scale each vector $v$ to length 1:
#
# $$\text{normalize}(v) = \frac{v}{\lVert v \rVert}, \qquad \lVert v \rVert = \sqrt{v_1^2 + \dots + v_d^2}.$$
#
# For example, $(3, 4)$ has length 5 and becomes $(0.6, 0.8)$.

# %% [markdown] id="00-03-task" tags=["slide-notes"]
# **Exercise.**
# Write the body of `normalize`, in one line, and check your answer.
# Then try a wrong answer on purpose, such as `return v / v.sum()`, to see what the check says, and put your own answer back.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Every entry is divided by the same number.
# Which?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.linalg.norm` gives a vector's length.
#
# </details>


# %% id="00-04" tags=["slide"]
@exercise
def normalize(v):
    """Return the vector of length 1 that points the same way as `v`, which is not all zeros."""
    # BEGIN SOLUTION
    return v / np.linalg.norm(v)
    # END SOLUTION


check(normalize)

# %% [markdown] id="00-05"
# `check` tries your function on up to a hundred small cases, with zeros, ties and negative numbers among them.
# If any fail, it shows you the smallest failing case, and names your mistake if it is a common one.
# Your function must leave its arguments unchanged, and must accept arrays of integers.
#
# Each exercise has two hints: a nudge, and then the library calls that you need.
# Most exercises turn a formula into code.
# Those marked **Exercise (needs an idea)** have no formula to copy, so reach for paper first.

# %% [markdown] id="00-stand-ins" tags=["notebook-only"]
# If you are stuck, or want to compare, run `show_solution(normalize)` in a new cell.
#
# `@exercise` lets you skip ahead: while the body is still `raise NotImplementedError`, the course's own version stands in and tells you so.
# Once you have written anything, the chapter runs on *your* code, right or wrong.

# %% [markdown] tags=["slide"]
# ## Bolukbasi et al.: bias in word vectors
# Each word has a vector. Subtract *he* from *she*. The difference is a direction.
# A word's **lean** is how far it points along that direction.
#
# **Which jobs will lie at its two ends?**

# %% [markdown] id="00-first-paper"
# ## The first paper in one picture
#
# Subtract the vector of *he* from the vector of *she*.
# The difference is a direction, and how far a word points along it is the word's **projection**, which we call its **lean**.
# Nobody told the training program anything about jobs or gender.
# Before you look at the picture, guess: which jobs will be at the two ends?

# %% id="00-06" tags=["slide"]
lists = words.gender_lists()
jobs = [job for job in lists.professions if job in emb and job not in lists.specific]
axis = normalize(emb["she"] - emb["he"])
leans = emb[jobs] @ axis

plots.word_strip(
    jobs,
    leans,
    title="Jobs that the paper lists as neutral still lean to she or he"
    if np.std(leans) > 1 / np.sqrt(len(axis))  # more than along a random direction
    else "Jobs that the paper lists as neutral, along the axis from he to she",
)

# %% [markdown] id="00-07"
# We left out words such as *actress*, whose definition includes a gender.
# The lean that remains is mostly stereotype, and any search engine or résumé filter built on these vectors inherits it.
# (A few gendered words, such as *sportsman*, slipped past the authors' list, and some leans are noise.)
# The paper measures this lean and removes it.
# You will do both, and then test whether it is really gone.

# %% [markdown] tags=["slide"]
# ## Globerson and Roweis: deleted features
# Two classifiers tell a handwritten 4 from a 9: a standard support vector machine (SVM), and the paper's FDROP. An adversary erases the pixels that each relies on most.
#
# **How many pixels does it take to fool them?**

# %% [markdown] id="00-second-paper"
# ## The second paper in one picture
#
# Now train two linear classifiers to tell a handwritten 4 from a 9, on 100 images.
# One is a standard support vector machine (SVM).
# The other is FDROP, the method of the second paper, which we tell to expect the loss of `K` pixels.
# (`C` sets how closely a model fits its training images.)
# Then an **adversary**, an opponent who knows each model, erases from 900 new images the pixels that the model relies on most.

# %% id="00-08" tags=["slide"]
X, y = robust.digit_pair(4, 9)
svm = robust.svm(C=0.1).fit(X[:100], y[:100])
fdrop = robust.FDROP(K=10, C=0.1).fit(X[:100], y[:100])

budgets = range(16)
errors = robust.error_rates([svm, fdrop], X[100:], y[100:], budgets)
plots.lines(
    budgets,
    {"SVM": errors[0], "FDROP": errors[1]},
    title="Erase a few well-chosen pixels, and the SVM's error soars",
    xlabel="pixels erased, of about 145 that have ink",
    ylabel="test error",
    percent=True,
)

# %% [markdown] id="00-09"
# With nothing erased, FDROP gets 14% of the images wrong and the SVM 8%; with ten pixels erased, FDROP gets 37% wrong and the SVM 66%.
# FDROP was trained against this very adversary (**adversarial training**), so it learned not to depend on any few pixels.
# (With enough pixels erased, both do worse than a coin toss, because the adversary erases only the ink that points to the right answer.)
# Be a little suspicious, though: this is one sample, and we didn't tune the SVM.
# Chapter 9 runs the fair contest.

# %% [markdown] tags=["slide"]
# ## The five-hour route
# | Chapters | The paper |
# |---|---|
# | 1 to 6 | measuring and removing bias in word vectors |
# | A, and 7 to 9 | learning against feature deletion |
#
# About two and a half hours for each. Chapter 0 lists the sections and exercises, and signposts in the chapters show the way.

# %% [markdown] id="00-route"
# ## The five-hour route
#
# The route takes the main sections and exercises of each paper, in about two and a half hours for each, counting this chapter.
# The two halves are independent, so start with either.
# Open each chapter at its top.
# From there, signposts say which exercises to write and where to skip to, so you needn't come back to these tables.
#
# **Bolukbasi et al.: bias in word vectors**
#
# <!-- route: debiasing -->
#
# **Globerson and Roweis: learning against deletion**
#
# <!-- route: fdrop -->

# %% [markdown] tags=["slide"]
# ## Further
# | Chapters | Topic |
# |---|---|
# | 6 and 10 | what later work found, and the open problems |
# | 11 | where the two papers meet, and your own audit |
# | 12 to 14 | both ideas, in a search engine, a GPT and a neural network |

# %% [markdown] id="00-the-map"
# ## The whole course
#
# A chapter's core path, which is everything but the sections headed **Optional**, takes 60 to 105 minutes and needs no other chapter to have been run.
# Keep the [notation and glossary](notation-and-glossary.md) at hand: some letters change meaning between chapters.
#
# **The two papers**
#
# | Chapter | You will write |
# |---|---|
# | [1. Embeddings](01_embeddings.ipynb) | word vectors, from six novels |
# | [2. Analogies](02_analogies.ipynb) | king − man + woman, and a test of what it hides |
# | [3. Measuring bias](03_measuring_bias.ipynb) | the gender subspace, and two measures |
# | [4. Hard debiasing](04_hard_debiasing.ipynb) | neutralize and equalize |
# | [A. Convexity](A_convexity.ipynb), a 40-minute primer for chapters 5 and 7 | two small programs for a solver |
# | [5. Soft debiasing](05_soft_debiasing.ipynb) | a semidefinite program |
# | [7. The deletion game](07_deletion_game.ipynb), after [the primer](A_convexity.ipynb) | the adversary |
# | [8. Deriving FDROP](08_fdrop_derivation.ipynb) | the classifier, by way of duality |
# | [9. Experiments](09_fdrop_experiments.ipynb) | a fair comparison on digits and spam |
#
# **Further**
#
# | Chapter | You will write |
# |---|---|
# | [6. Is the bias gone?](06_is_the_bias_gone.ipynb) | tests that see through debiasing |
# | [10. Extensions](10_fdrop_extensions.ipynb) | ten classes, and cutting planes |
# | [11. Capstone](11_capstone.ipynb) | a probe that survives debiasing |
# | [Your own audit](B_audit.ipynb) | word lists, for any vectors in any language |
# | [12. Search](12_search.ipynb), after 4 | a search engine, and a test of who comes first |
# | [13. A language model](13_language_model.ipynb), after 11 | attention, and an edit inside a small GPT |
# | [14. A network against deletion](14_robust_network.ipynb), after 9 | an attack on a neural network, and a certificate |

# %% [markdown] id="00-your-folder" tags=["notebook-only"]
# Starting the course again never overwrites your notebooks.
# To get a fresh copy of a chapter, rename your own and run `fairdrop lab` again.
# In a terminal, `fairdrop progress` tells you which exercises are done, and `fairdrop update` gets the course's corrections and keeps your work.

# %% [markdown] id="00-questions"
# ## Check your understanding
#
# **In a notebook, you skip an exercise, and the figures below it still appear. Whose code drew them? And if you write a wrong answer?**
#
# <details><summary>Answer</summary>
#
# The course's version, with a notice that says so.
# A wrong answer is never replaced: it flows into every later cell.
# If a figure looks strange, look for a ✗ above it.
#
# </details>
#
# **Does the first picture show that women are better suited to the jobs at the top?**
#
# <details><summary>Answer</summary>
#
# No.
# It shows that in the training text, those job words appeared in contexts more like *she*'s than *he*'s.
# That reflects who held the jobs, who was written about, and how.
#
# </details>
#
# **The papers.**
# Bolukbasi et al., [Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings](https://arxiv.org/abs/1607.06520), NeurIPS 2016.
# Globerson and Roweis, [Nightmare at Test Time: Robust Learning by Feature Deletion](https://doi.org/10.1145/1143844.1143889), ICML 2006.
