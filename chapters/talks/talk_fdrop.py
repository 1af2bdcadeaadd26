# %% [markdown] id="title" tags=["slide"]
# # FDROP: Nightmare at Test Time
# Globerson and Roweis (2006), *Nightmare at Test Time: Robust Learning by Feature Deletion*
#
# **Why read it?** It trains a classifier against an adversary, and solves that game exactly, by one convex program. The trick that does it, duality, serves for many other worst cases.
#
# Results marked **Paper** come from Yuta Tsuboi's summary, at a reading group on ICML 2006 (29 July 2006). Every chart and error rate is **ours**, computed for this talk.

# %% [markdown] id="title-notes" tags=["notes"]
# **0:00–0:45**
# The paper asks how to train a classifier whose best features may be missing when it is used.
# Training against a worst case is now called adversarial training, and for neural networks it is usually done approximately.
# Here it is exact, and the derivation fits on three slides.
#
# We will play the adversary, derive the program, and test when it helps.
# We derived the formulas afresh from Tsuboi's summary, so the paper's notation may differ.

# %% [markdown] id="how-to" tags=["skip"]
# *For the presenter; this cell is not in the deck.*
# Edit any text, write the exercise, and save.
# Then `fairdrop slides FOLDER --from NOTEBOOK --run` makes your deck.
# A cell that starts with a time holds the speaker's notes for the slide above it.
# Chapters [7](07_deletion_game.ipynb) to [10](10_fdrop_extensions.ipynb) derive everything here.

# %% id="set-up" tags=["skip"]
import numpy as np

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()
images, labels = robust.digit_pair(4, 9)
X = images[:100]
y = labels[:100]
mails = robust.spam()

# %% [markdown] id="vanish" tags=["slide"]
# ## The nightmare: features vanish at test time
# - Spammers stop using the word that gave them away.
# - Pixels of a camera die.
# - Sensors run out of battery.
#
# A deleted feature reads 0, and nobody tells the classifier.
#
# The title's **nightmare** is the worst case: the features that vanish are the very features on which the classifier relies most.

# %% [markdown] id="vanish-notes" tags=["notes"]
# **0:45–1:45**
# We usually assume that the test data looks like the training data, and here it does not.
# Ask the room for an example from their own work.
#
# Ordinary training has no reason to put weight on a redundant feature: if one feature predicts the label perfectly, it uses that feature and ignores the others.
# We don't know which features will go, so the paper plans for the worst case.
# If someone asks why we don't just fill in the missing values, promise a slide on that after the experiments.

# %% [markdown] id="svm" tags=["slide"]
# ## The support vector machine (SVM)
# An example has features $x$ and a label $y = \pm 1$. With weights $w$ and intercept $b$, its **margin** is $y\,(w \cdot x + b)$, which is positive if the prediction is right.
#
# The **hinge loss** is the amount by which the margin falls short of 1. The SVM solves
# $$\min_{w, b}\ \frac12 (\lVert w \rVert^2 + b^2) + C \sum_i [\, 1 - y_i (w \cdot x_i + b) \,]_+$$
# Here $[u]_+ = \max(0, u)$, and $C$ weighs the losses against the size of the weights.

# %% [markdown] id="svm-notes" tags=["notes"]
# **1:45–2:45**
# The one thing to remember is that the margin is a sum, with one term for each feature.
# Deleting a feature removes its term from the sum.
#
# The intercept can't be deleted.
# Penalising it with the weights is our choice, which follows the library LIBLINEAR.

# %% [markdown] id="players" tags=["slide"]
# ## A game of two players
# The **learner** picks $w$. The **adversary** sees $w$, and deletes up to $K$ features from each example. FDROP is the learner's best strategy. Here $K = 1$.

# %% id="players-figure"
y_toy = np.resize([1, -1], 30)
centres = np.where(y_toy[:, None] > 0, [3.0, 1.0], [-1.2, -1.0])
X_toy = centres + 0.3 * np.random.default_rng(0).standard_normal((30, 2))
toy_models = {"SVM": robust.svm(C=1), "FDROP": robust.FDROP(K=1, C=1)}
boundaries = {}
for name, model in toy_models.items():
    model.fit(X_toy, y_toy)
    boundaries[name] = (model.coef_[0], model.intercept_[0])
plots.game(
    X_toy, y_toy, boundaries, title="One deletion defeats the SVM on a whole class, but not FDROP"
)

# %% [markdown] id="players-notes" tags=["notes"]
# **2:45–3:45**
# With two features, deleting one slides a point onto an axis, along its grey line.
# The adversary chooses for each example separately, and knows its label.
#
# On the left, the SVM relies on feature 1, and the red crosses land on the wrong side of its boundary.
# On the right, FDROP has chosen weights with which either feature is enough.

# %% [markdown] id="digit" tags=["slide"]
# ## Live: delete $K$ pixels from a digit
# An SVM tells 4 from 9. The adversary deletes the SVM's best evidence.

# %% id="digit-widget"
svm = robust.svm(C=0.1).fit(X, y)
widgets.delete_pixels(svm.coef_[0], svm.intercept_[0], images[100:102], labels[100:102])

# %% [markdown] id="digit-notes" tags=["notes"]
# **3:45–5:00**
# The SVM was trained on 100 images, and these two images are new to it.
# The curve on the right is the margin after the worst $K$ deletions.
# Put $K$ at 0, and raise it until the margin crosses 0, while the room watches the digit.
#
# Ask whether anyone would misread the digit now.
# The information is still in the image, and the SVM has not learned to use it.

# %% [markdown] id="worst-case" tags=["slide"]
# ## The worst-case hinge loss
# Feature $j$ **contributes** $t_j = y\, w_j x_j$ to the margin. Let $\alpha_j = 1$ if it is deleted.
#
# The **damage** $s$ is the most margin that the adversary can take:
# $$s = \max_{\alpha}\ \sum_j \alpha_j t_j, \qquad \alpha_j \in \{0, 1\}, \qquad \sum_j \alpha_j \le K$$
# FDROP is the SVM with each example's hinge loss taken after that damage:
# $$[\, 1 - y\,(w \cdot x + b) + s \,]_+$$

# %% [markdown] id="worst-case-notes" tags=["notes"]
# **5:00–6:15**
# Read the last formula aloud: an example must lose $K$ features, and still have a margin of 1.
# With $K = 0$ the damage is 0, and we have the SVM again.
#
# The paper's adversary deletes exactly $K$ features, and ours at most $K$.
# The two agree on any example that has $K$ features equal to 0.
#
# Trying every set of pixels is hopeless, so can the room find a quicker way?

# %% [markdown] id="task" tags=["slide"]
# ## Your turn, for five minutes: be the adversary
# The features contribute $t = (0.5,\ {-2},\ 3,\ 1)$ to the margin. You may delete up to $K$ of them.
#
# 1. **By hand.** Which do you delete if $K = 2$? And if $K = 4$? How much margin goes?
# 2. **In NumPy.** Write `worst_deletion(t, K)`, without trying every set. Return an array like `t`, with 1 for each deleted feature and 0 for the others.
#
# To check your code, use the exercise `worst_deletion` in chapter 7 of the fairdrop course.

# %% [markdown] id="task-notes" tags=["notes"]
# **6:15–11:15**
# Let people work in pairs, and anyone without a laptop can do the first part and state the rule.
# After two minutes, give a hint: does deleting one feature change what another contributes?
# The usual slip is to delete a negative contribution, which helps the classifier.
# Take answers in the last minute, before you show the next slide.

# %% [markdown] id="answer" tags=["slide"]
# ## The worst deletion
# <details open><summary>The rule</summary>
#
# Delete the $K$ largest contributions, but only those that are positive.
# With $K = 2$ the damage is 3 + 1 = 4, and with $K = 4$ it is 4.5.
#
# </details>


# %% id="exercise"
@exercise
def worst_deletion(t, K):
    """Return α: an array like t, with 1 for each feature that is deleted and 0 for the others.

    Only positive contributions are deleted. Among equal ones, any choice will do.
    """
    # BEGIN SOLUTION
    alpha = np.zeros(len(t))
    largest = np.argsort(-t)[:K]
    alpha[largest] = t[largest] > 0
    return alpha
    # END SOLUTION


check(worst_deletion)

# %% [markdown] id="answer-notes" tags=["notes"]
# **11:15–12:00**
# So the adversary's problem is easy for given weights.
# The learner's problem is harder, because the worst deletion changes whenever the weights do.
#
# This slide shows the cell above as you saved it, so write your answer there before the talk.
# `show_solution(worst_deletion)` prints the course's answer.

# %% [markdown] id="relax" tags=["slide"]
# ## Step 1 of 3: relax
# The learner *minimises* a loss that has the adversary's *maximum* inside it. A standard solver needs one minimum.
#
# First let the adversary delete fractions of features. The damage becomes a **linear program**:
# $$s = \max_{\alpha}\ \sum_j \alpha_j t_j, \qquad 0 \le \alpha_j \le 1, \qquad \sum_j \alpha_j \le K$$
# The adversary gains nothing, because every vertex of this feasible set is all 0s and 1s.

# %% [markdown] id="relax-notes" tags=["notes"]
# **12:00–13:15**
# Give the plan first: relax, dualise, merge.
#
# A linear objective is largest at a vertex of the feasible set, and for a whole number $K$ the vertices are the real deletions.
# In plain words, half of the best feature and half of a worse feature never beat the whole of the best feature.
# We relax because a linear program has a dual.

# %% [markdown] id="dualise" tags=["slide"]
# ## Step 2 of 3: dualise
# Draw a **water line** at a height $z \ge 0$. Let $v_j \ge 0$ cover the part of the contribution $t_j$ above it. No deletion of $K$ features can then take more than $K z + \sum_j v_j$.
#
# By the duality of linear programs, the lowest such **upper bound** is the damage itself:
# $$s = \min_{z, v}\ K z + \sum_j v_j, \qquad z + v_j \ge t_j, \qquad v_j \ge 0, \qquad z \ge 0$$
# The maximum has become a minimum.

# %% [markdown] id="dualise-notes" tags=["notes"]
# **13:15–14:45**
# This is the paper's central step, so go slowly.
# The picture of a water line is ours.
#
# Each deleted feature has at most $z$ under water, and at most $K$ features are deleted, which gives $K z$.
# Above the water, the adversary can at best take everything, which gives the sum of the $v_j$.
# So every water line gives an upper bound, and the next slide shows that the best line gives the exact damage.

# %% [markdown] id="water" tags=["slide"]
# ## Live: find the lowest upper bound
# Move the water line $z$ until the bound $K z + \sum_j v_j$ meets the worst deletion.

# %% id="water-widget"
widgets.water_line([3.0, 2.2, 1.6, 0.6, -1.0])

# %% [markdown] id="water-notes" tags=["notes"]
# **14:45–16:00**
# On the left are five contributions, with their parts above the water in red.
# On the right is the upper bound for each water line, and the dashed line is the true damage.
# Move the water line until the red dot reaches the dashed line, and ask how many bars then stick out, and why.
# Try another $K$ to test the room's rule.
#
# <details><summary>Answer</summary>
#
# Raising the line costs $K$, and saves 1 for each bar that sticks out.
# So the bound is lowest when $K$ bars stick out: anywhere between the $K$-th largest contribution and the next, but never below 0.
# With $K = 0$ the water covers every bar, and with $K = 5$ the line rests at 0.
#
# </details>

# %% [markdown] id="merge" tags=["slide"]
# ## Step 3 of 3: merge the two minima
# Give each example $i$ its own $z_i$ and $v_{ij}$, and minimise over everything at once:
# $$\min_{w, b, z, v}\ \frac12 (\lVert w \rVert^2 + b^2) + C \sum_i [\, 1 - y_i (w \cdot x_i + b) + K z_i + \sum_j v_{ij} \,]_+$$
# $$z_i + v_{ij} \ge y_i w_j x_{ij}, \qquad v_{ij} \ge 0, \qquad z_i \ge 0$$
# This is **FDROP**: a convex quadratic program, which solves the game exactly.
#
# **The price:** with $n$ examples and $d$ features it has $O(nd)$ variables, where the SVM has $O(n + d)$.

# %% [markdown] id="merge-notes" tags=["notes"]
# **16:00–17:15**
# The hinge loss never falls when the damage grows, so the learner wants each upper bound as low as possible.
# That is why the inner minimum can join the outer minimum.
#
# The adversary has now gone from the problem.
# The constraints are linear in $w$, $z$ and $v$, and one more variable for each hinge makes the objective quadratic.
#
# There is one $v_{ij}$ for every feature of every example, so a general solver soon becomes slow.
# A feature that is 0 needs no $v_{ij}$, which helps on sparse data.
# The next slide uses the course's own solver, which visits one example at a time and reaches the same optimum.

# %% [markdown] id="weights" tags=["slide"]
# ## Live: what does $K$ do to the weights?
# Each image shows the weights: orange votes for 9, and purple for 4.

# %% id="weights-widget"
widgets.refit(X, y)

# %% [markdown] id="weights-notes" tags=["notes"]
# **17:15–18:30**
# FDROP is trained again for each $K$.
# Start at $K = 0$, where FDROP is the SVM, and raise $K$ to 10.
# A large weight is now a target, so FDROP shares the work among many pixels.
# The title and the curves show that: the lower a curve lies, the less the largest weights hold.
# A larger $C$ allows larger weights, which can exceed the SVM's, so compare the shares and not the sizes.
#
# Ask what will happen at a very large $K$, and then try it.
#
# <details><summary>Answer</summary>
#
# Beyond about $K = 15$ the weights fade, and gather on fewer pixels again, so that by $K = 40$ FDROP's 50 largest weights hold more than the SVM's.
# The weights that remain nearly all vote for 4.
# By $K = 55$ they are all 0.
# If the adversary can delete all the evidence, no weights are worth their penalty.
#
# </details>

# %% [markdown] id="experiments" tags=["slide"]
# ## The experiments
# **Paper:** FDROP is ahead of the SVM when features are missing, on synthetic data, and on digits and spam with features deleted at random.
#
# **Ours**, on the next three slides, uses other samples and our own protocol:
#
# - We delete features at random, and also in the worst way.
# - Each point of a tuned curve is its own model: the best of six on validation data, under that same deletion.
# - We repeat on several splits of the data, and show 95% intervals.

# %% [markdown] id="experiments-notes" tags=["notes"]
# **18:30–19:30**
# Say plainly that none of the error rates to come is the paper's.
# If you have the paper, this is the place to show its own plots.
#
# Tuning matters, because a small $C$ also spreads an SVM's weights.
# So we show the SVM twice, untuned and tuned, and the tuned SVM gets as many tries as FDROP.
# Both tuned methods know how many features will go, so a curve does not show one model wearing out.
# Ask the room to predict whether FDROP beats the tuned SVM under random deletion.

# %% [markdown] id="digits" tags=["slide"]
# ## Our result on handwritten digits
# Eight pairs of digits, with 100 training images for each pair. Each point of a tuned curve is a model tuned for that deletion. Lower is better.

# %% id="digits-figure"
methods = robust.candidates(Ks=[0, 3, 10], Cs=[0.02, 0.1])
digit_pairs = [(4, 9), (3, 5), (7, 9), (3, 8), (5, 8), (2, 3), (2, 7), (5, 6)]
splits = [
    robust.split(*robust.digit_pair(*pair), train=100, validation=300, test=600, seed=seed)
    for seed, pair in enumerate(digit_pairs)
]
digits = robust.compare(splits, methods, {"random": [0, 50, 100], "worst": [0, 5, 10, 15]})
plots.error_curves(
    digits,
    what="pixels",
    title="FDROP ties with a tuned SVM under random deletion, and wins under the worst deletion",
)

# %% [markdown] id="digits-notes" tags=["notes"]
# **19:30–20:15**
# Read the left panel first: FDROP beats the untuned SVM once many pixels are gone, but so does the tuned SVM.
# On the right, an adversary chooses the pixels, and FDROP is ahead of both.
# The two panels have different scales: a few chosen pixels do more harm than a hundred random pixels.
#
# The bands overlap because some pairs of digits are harder than others.
# The title's verdict rests on the differences within each pair, which the next slide shows.

# %% [markdown] id="paired" tags=["slide"]
# ## The same digits, compared pair by pair
# Some pairs of digits are harder for both methods. So subtract the two errors within each pair, and then average the eight differences.

# %% id="paired-figure"
leads = {}
for kind, curves in digits.items():
    differences = 100 * (curves.errors["SVM, tuned"] - curves.errors["FDROP, tuned"])
    for budget, of_each_pair in zip(curves.budgets, differences.T, strict=True):
        if budget > 0:
            leads[f"{kind} deletion of {budget} pixels"] = robust.mean_interval(of_each_pair)
plots.bars(
    list(leads),
    {"FDROP": [mean for mean, _ in leads.values()]},
    bands={"FDROP": [half_width for _, half_width in leads.values()]},
    title="FDROP's lead is clear only under the worst deletion",
    xlabel="tuned SVM's error − FDROP's, in percentage points, with 95% intervals",
    form=".1f",
)

# %% [markdown] id="paired-notes" tags=["notes"]
# **20:15–21:00**
# A bar to the right means that FDROP makes fewer errors than the tuned SVM.
# Subtracting takes out the difficulty of each pair, so these intervals are narrower than the bands on the last slide.
# Under the worst deletion every interval lies clear of 0, and under random deletion every interval includes 0.

# %% [markdown] id="spam" tags=["slide"]
# ## Our result on spam
# Each feature is a word. Five splits, with 500 training mails in each.

# %% id="spam-figure"
splits = [
    robust.split(mails.X, mails.y, train=500, validation=500, test=1000, seed=seed)
    for seed in range(5)
]
deletions = {"random": [0, 10, 20], "worst": [0, 2, 5, 10]}
spam = robust.compare(splits, methods, deletions, balanced=True)
plots.error_curves(
    spam,
    what="words",
    ylabel="balanced test error",
    title="On spam, FDROP's lead over a tuned SVM is large, but only under the worst deletion",
)

# %% [markdown] id="spam-notes" tags=["notes"]
# **21:00–21:45**
# The balanced error is the mean of the error on spam and the error on other mail.
# Here we differ from the paper, which reports a gain under random deletion, and good results on spam even with nothing deleted.
# Our data and protocol are not the paper's, so this does not refute it.
# Our lesson is that FDROP helps against an adversary's deletions, and that a tuned SVM is enough for accidental deletions.

# %% [markdown] id="imputation" tags=["slide"]
# ## Why not just fill in the missing values?
# **If you know which values are missing, fill them in first.** Let a gap read as its column's mean, and not as 0: this is **imputation**.
#
# **Ours:** on a medical table and on the digits, imputation gains more than FDROP does. FDROP on top of it adds a little, and only under the worst deletion.
#
# **But you may not know.** Erased ink looks like blank paper, and a word that a spammer avoids looks like any other absent word. Nothing marks a gap to fill, and that is where FDROP is needed.

# %% [markdown] id="imputation-notes" tags=["notes"]
# **21:45–22:45**
# Chapter 9 of the course measures this, under "Why not fill in the missing values?".
# On scikit-learn's breast cancer table, with a fifth of the values lost at random, the mean cuts a tuned SVM's error from about 14% to about 4%.
# A radius of 0 describes an extreme tumour, whereas the mean radius is little evidence either way.
#
# The two ideas combine.
# Centre each column, and 0 is the mean, so that to delete is to impute, and FDROP trains against the worst such imputation.

# %% [markdown] id="beyond" tags=["slide"]
# ## Other games, and what was left open
# **One deletion for all examples,** as when a sensor breaks. The learner's problem is still convex. But the adversary's is no linear program, so our three steps fail.
#
# **Many classes.** The three steps still work.
#
# **Feature selection.** Keep the features that the adversary deletes most. **Paper:** about as good as information gain.
#
# **Paper:** other losses, and kernels, are left open.

# %% [markdown] id="beyond-notes" tags=["notes"]
# **22:45–23:45**
# Spend the minute on the shared deletion, and keep the rest for questions.
# Each shared deletion gives a loss that is convex in $w$, and the largest of several convex losses is convex.
# But the adversary now maximises a sum of hinges, so its problem is no longer linear, and it has no exact dual to merge.
# FDROP's adversary is stronger, so FDROP's objective is an upper bound for that game.
#
# **Many classes.** The true class's lead over each rival is again a sum over features, so there is a water line for each example and rival.
#
# **Feature selection.** Choosing the best $K$ features to *keep* means taking the smallest of several convex losses, and that minimum is not convex.
# Counting the adversary's deletions avoids that problem.
# Information gain is the usual ranking: how much one feature tells about the label.
#
# **Left open.** We find that any convex, decreasing loss keeps the problem convex.
# With a kernel, the margin is no longer a sum over features.
# Dropout is a later relative of FDROP, which trains against random deletions.

# %% [markdown] id="questions" tags=["slide"]
# ## Questions to discuss
# FDROP trains against the worst deletion of $K$ features, and duality makes that one convex program.
#
# 1. Where do features go missing by malice, and where by accident?
# 2. The adversary knows the weights and the true label. Is that too pessimistic?
# 3. How would you choose $K$, before you know what will be deleted?
# 4. A spammer can also *add* innocent words. Which step of the derivation would change?

# %% [markdown] id="questions-notes" tags=["notes"]
# **23:45–25:00**
# Sum up in one sentence, read the questions, and leave this slide up for the discussion.
#
# For the second question, a guarantee against a strong adversary also holds against a weak one, but may cost accuracy on undamaged data.
# For the third, validation data helps only if we can imitate the deletions.
# For the fourth, adding a word also changes the margin by one term, so the three steps survive, but the program is no longer sparse.
