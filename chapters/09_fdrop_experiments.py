# %% [markdown] tags=["slide"]
# # 9. Experiments: when does FDROP help?
# FDROP wins against the adversary that it was trained for. Does it win when features go missing by accident, and against an SVM that somebody took the trouble to tune?
#
# *Globerson and Roweis (2006), “Nightmare at Test Time: Robust Learning by Feature Deletion”*

# %% [markdown] id="09-00"
# # 9. Experiments: when does FDROP help?
#
# **FDROP wins against the adversary that it was trained for. Does it win when features go missing by accident, and against an SVM that somebody took the trouble to tune?**
# The paper reports that FDROP is ahead of the SVM when features are missing, on synthetic data, digits and spam.
# We will run experiments of the same kind, and report whatever comes out.

# %% [markdown] tags=["slide"]
# ## You will
# 1. build the tools of a fair comparison: random deletion, error curves, and tuning that never sees the test set;
# 2. compare FDROP with a tuned SVM, with repeats and intervals;
# 3. learn to tell the situations in which FDROP helps from those in which it doesn't.

# %% [markdown] id="09-goals"
# You will:
#
# 1. build the tools of a fair comparison: random deletion, error curves, and tuning that never sees the test set;
# 2. compare FDROP with a tuned SVM, with repeats and intervals;
# 3. learn to tell the situations in which FDROP helps from those in which it doesn't.
#
# *About 80 minutes for the core path, and 10 more for the optional section. Builds on chapters 7 and 8, and needs no network. The data samples and the protocol are the course's own, so our error rates are not the paper's. The symbols are chapter 7's, and are in the [notation and glossary](notation-and-glossary.md).*

# %% id="09-01"
import itertools
from collections import defaultdict

import numpy as np
from scipy import stats
from sklearn.datasets import load_breast_cancer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from fairdrop import plots, robust, show_notes, widgets
from fairdrop.exercises import check, exercise, show_solution

show_notes()
rng = np.random.default_rng(0)

# %% [markdown] id="09-02"
# As before, labels are $\pm 1$, a model predicts the sign of $w \cdot x + b$, and to delete a feature is to set it to 0.
# `robust.FDROP` is the classifier that you derived, with the fast solver.
# It has two **hyperparameters**, or settings that training doesn't choose: the budget $K$, and $C$, which weighs the loss against the penalty on $w$.
# `robust.svm` is scikit-learn's SVM, which has only $C$.

# %% [markdown] tags=["slide"]
# ## A case made for FDROP
# One feature is a copy of the label, and twenty are weak.
#
# Train with the copy, and test without it.

# %% [markdown] id="09-label-copy"
# ## A case made for FDROP
#
# Start with data in which we know what should happen.
# Feature 0 is a copy of the label.
# Twenty more are weak: each is $0.25\,y$ plus noise of standard deviation 1.
# We train with the copy present, and test with it deleted.
#
# One run could be luck, so we repeat the experiment on fresh data and report the mean with a **95% confidence interval**: the mean, plus or minus about two standard errors.
# The *standard error* is the standard deviation of the runs divided by the square root of their number.

# %% [markdown] tags=["slide-heading"]
# ## Tune the baseline too
# An SVM with a small $C$ spreads its weights as well as FDROP does.

# %% id="09-03" tags=["slide"]
models = {
    "SVM, C = 1": robust.svm(C=1),
    "SVM, C = 0.001": robust.svm(C=0.001),
    "FDROP, K = 1": robust.FDROP(K=1, C=1),
}
for name, model in models.items():
    errors = []
    for seed in range(20):
        X, y = robust.label_copy(2200, rng=seed)
        model.fit(X[:200], y[:200])
        # Round away the solver's last digits, or weights that should be 0 would decide the result.
        w = model.coef_[0].round(4)
        b = model.intercept_[0].round(4)
        scores = X[200:, 1:] @ w[1:] + b  # without feature 0
        errors.append(np.mean((scores > 0) != (y[200:] > 0)))
    mean, half = robust.mean_interval(errors)
    print(f"{name:16} error without the copy: {mean:.1%} ± {half:.1%}")

# %% [markdown] id="09-04"
# With the default $C = 1$, the SVM learned nothing but the copy, and is left with a coin toss.
# FDROP does well, as it should.
# (With unlimited data, the best possible error on the weak features is 13.2%.)
#
# But the SVM with $C = 0.001$ does at least as well: 14.2%, against FDROP's 16.0%.
# A small $C$ means strong **regularisation**, a heavy penalty on $\lVert w \rVert^2$, which also spreads the weights.
# That is the lesson of this chapter in miniature: **the baseline must be tuned as carefully as the new method**, or we are only measuring our own neglect.

# %% [markdown] id="09-random-deletion" tags=["slide-notes"]
# ## Random deletion
#
# Sensors don't conspire.
# To model accidents, delete $K$ features of each example at random, by setting them to 0.
# We draw only from the features that are not already 0.
# Four fifths of a digit is blank paper, so otherwise most deletions would do nothing.
#
# **Exercise.**
# Write `delete_at_random`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Each row has its own candidates, and needs its own draw.
# Try your code on a row with fewer than $K$ of them, and with $K = 0$.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.flatnonzero` lists the places that are not 0.
# A generator can shuffle, with `permutation`, or draw, with `choice`, which fails if you ask for more than there are.
#
# </details>


# %% id="09-05" tags=["slide"]
@exercise
def delete_at_random(X, K, rng):
    """Return a copy of X in which each row has lost K of its non-zero features, or all it has.

    Every choice is equally likely. Draw from `rng` alone, so that a seed repeats the damage.
    """
    # BEGIN SOLUTION
    damaged = X.copy()
    for row in damaged:
        row[rng.permutation(np.flatnonzero(row))[:K]] = 0
    return damaged
    # END SOLUTION


check(delete_at_random)

# %% [markdown] id="09-06" tags=["slide-notes"]
# We return to the 4s and 9s, now split three ways: 100 images for training, 300 for validation (choosing $K$ and $C$), and 600 for the test.
# `robust.svm` is scikit-learn's SVM, `robust.FDROP` is chapter 8's classifier with a fast solver, and `robust.delete_worst` is chapter 7's adversary.
# `rng` is NumPy's generator of random numbers.

# %% id="09-07" tags=["slide"]
images, labels = robust.digit_pair(4, 9)
split = robust.split(images, labels, train=100, validation=300, test=600, seed=0)
X_test, y_test = split.test
svm, fdrop = robust.fit_all([robust.svm(C=1), robust.FDROP(K=10, C=0.1)], *split.train)

plots.deleted_digits(
    X_test[:8],
    {
        "50 at random": delete_at_random(X_test[:8], 50, rng),
        "the SVM's\nworst 10": robust.delete_worst(svm.coef_, X_test[:8], y_test[:8], 10),
        "FDROP's\nworst 10": robust.delete_worst(fdrop.coef_, X_test[:8], y_test[:8], 10),
    },
    title="Chance scatters its deletions (red); the adversary aims at a few spots",
)

# %% [markdown] id="09-08"
# Random deletion and the worst deletion do very different damage.
# Random deletion thins out the evidence for both classes alike.
# The adversary removes only evidence for the truth, and it attacks each model where that model is weakest.

# %% [markdown] id="09-error-curves" tags=["slide-notes"]
# ## Error curves
#
# A single amount of deletion could be chosen to flatter either side, so we show a range.
# An **error curve** gives the share of wrong predictions for each test budget.
# Keep two budgets apart in your mind: the *training* $K$ is a setting of FDROP, and the *test* $K$ is what the world does afterwards.
#
# **Exercise.**
# Write `error_curve`.
# Its argument `delete(X, K)` returns a damaged copy of `X`, so that one function serves both kinds of deletion.
# Predict $+1$ where the score is above 0, and $-1$ elsewhere.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Every budget starts from the undamaged data.
# What does your code predict for a score of exactly 0?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.where` turns a condition into predictions, and `np.mean` turns mistakes into a share.
#
# </details>


# %% id="09-09" tags=["slide"]
@exercise
def error_curve(w, b, X, y, budgets, delete):
    """Return an array with the share of wrong predictions for each K in `budgets`."""
    # BEGIN SOLUTION
    errors = []
    for K in budgets:
        scores = delete(X, K) @ w + b
        errors.append(np.mean(np.where(scores > 0, 1, -1) != y))
    return np.array(errors)
    # END SOLUTION


check(error_curve)


# %% id="09-10" tags=["slide"]
def random_curve(model, data, budgets):
    def delete(X, K):
        return delete_at_random(X, K, np.random.default_rng(K))  # every model meets the same damage

    X, y = data
    return error_curve(model.coef_[0], model.intercept_[0], X, y, budgets, delete)


budgets = [0, 25, 50, 75, 100]
plots.lines(
    budgets,
    {
        name: random_curve(model, split.test, budgets)
        for name, model in [("SVM, C = 1", svm), ("FDROP", fdrop)]
    },
    title="In one untuned sample, FDROP starts behind and ends ahead",
    xlabel="ink pixels deleted at random",
    ylabel="test error",
    percent=True,
)

# %% [markdown] id="09-one-sample"
# FDROP is ahead from 75 deleted pixels on, and it would be easy to declare a win.
# But this is one sample, and we picked $K$ and $C$ out of the air.

# %% [markdown] tags=["slide"]
# ## Each part of the data has one job
# 1. **Training** fits each candidate: a model with its own $K$ and $C$.
# 2. **Validation** picks one.
# 3. **Test** measures that one, once.

# %% [markdown] id="09-11"
# ## Choosing K and C without the test set
#
# It is tempting to try many *candidates*, each with its own $K$ and $C$, and report the best test error.
# But each measured error is the true error plus noise, and the smallest of many is usually one whose noise was kind.
# A method with more candidates would look better just for having more tickets in the lottery.
#
# So each part of the data gets one job:
#
# 1. **Training** data fits each candidate's weights.
# 2. **Validation** data, damaged in the way that we expect, picks one candidate.
# 3. **Test** data measures that one candidate, once.
#
# By hand: three candidates have validation errors of 30%, 10% and 20%, and test errors of 25%, 18% and 15%.
# We choose the second and report 18%.
# It is not 10%, and it is not 15%.

# %% [markdown] id="09-11-task" tags=["slide-notes"]
# **Exercise.**
# Write `tune`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Choosing needs one of the two data sets, and reporting needs the other.
# How many times should `test` appear in your code?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.argmin` gives the position of the smallest of a list.
#
# </details>


# %% id="09-12" tags=["slide"]
@exercise
def tune(models, validation, test, error):
    """Return (the position of the chosen model, the error to report).

    `error(model, data)` is a number. Measure only the chosen model on `test`. If several tie
    on `validation`, any of them will do.
    """
    # BEGIN SOLUTION
    best = np.argmin([error(model, validation) for model in models])
    return best, error(models[best], test)
    # END SOLUTION


check(tune)

# %% [markdown] id="09-13"
# The SVM must be tuned too, since a small $C$ favours the squared penalty, which prefers many small weights to a few large ones.
# To be fair, both methods get the same number of candidates.
# FDROP gets six training budgets $K$ times five values of $C$, in a **grid search**.
# (Its training $K$ need not equal the test budget, the number of pixels that are really deleted.)
# The SVM gets 30 values of $C$, over a wider range.
# One of FDROP's budgets is $K = 0$, which is the SVM itself, so that FDROP needn't prepare for deletion if that doesn't pay.
# Leaving it out would handicap FDROP, because even $K = 1$ makes it train without each example's best feature.
# We keep an untuned SVM as well, with $C = 1$, to see how much the tuning matters.
# `random_curve` gives a model's error for each number of pixels deleted at random, and here we delete 75.


# %% id="09-14"
def error_at_75(model, data):
    return random_curve(model, data, [75])[0]


methods = robust.candidates(Ks=[0, 1, 3, 7, 13, 20], Cs=[0.003, 0.01, 0.04, 0.15, 0.6])
fitted = {name: robust.fit_all(models, *split.train) for name, models in methods.items()}
for name, models in fitted.items():
    best, error = tune(models, split.validation, split.test, error_at_75)
    K = getattr(models[best], "K", 0)  # an SVM has no budget
    settings = f"K = {K}, C = {models[best].C:.2g}"
    print(f"{name:13} chose {settings:18} test error with 75 pixels deleted: {error:.1%}")

# %% [markdown] id="09-tuned"
# Tuning $C$ cuts the SVM's error from 18.5% to 13.2%.
# FDROP chose $K = 0$, so here it is simply the SVM.

# %% [markdown] tags=["slide"]
# ## Find the leak
# A colleague keeps the features that agree most with the labels, fits weights on the first rows, and tests on the others.
#
# The labels are coin flips.
#
# **How can the test error be far below 50%?**

# %% [markdown] id="09-leak"
# ## Optional (10 minutes): find the leak
#
# A colleague has a simple classifier.
# It keeps the few features that agree or disagree most with the labels, and lets them vote.
# Your colleague fits its weights on the first rows, and tests it on the others.
#
# The best control for a procedure is data in which there is nothing to find.
# So we give this classifier pure noise, with labels from a coin.

# %% [markdown] tags=["slide-heading"]
# ## A test error on pure noise
# No method can beat 50% on coin flips, so this figure is a mistake.


# %% id="09-leaky" tags=["slide"]
def suspicious_error(X, y, n_train, keep):
    agreement = np.mean(y[:, None] * X, axis=0)
    kept = np.argsort(-np.abs(agreement))[:keep]
    w = np.mean(y[:n_train, None] * X[:n_train, kept], axis=0)
    predictions = np.where(X[n_train:, kept] @ w > 0, 1, -1)
    return np.mean(predictions != y[n_train:])


def on_noise(procedure):
    errors = []
    for seed in range(20):
        coin = np.random.default_rng(seed)
        noise = coin.standard_normal((100, 2000))
        errors.append(procedure(noise, coin.choice([-1, 1], 100), n_train=50, keep=30))
    mean, half = robust.mean_interval(errors)
    print(f"{procedure.__name__} on coin flips: {mean:.1%} ± {half:.1%}")


on_noise(suspicious_error)

# %% [markdown] id="09-mend-the-leak"
# No honest method can predict a coin.

# %% [markdown] id="09-mend-the-leak-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `leak_free_error`: the same classifier, measured honestly.
# Change as little as you can.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Imagine that the test labels are locked away until the last line.
# Which line could no longer run?
# Fitting the weights is not the only way to learn from data.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# Slices are all that you need.
#
# </details>


# %% id="09-leak-free-error" tags=["slide"]
@exercise
def leak_free_error(X, y, n_train, keep):
    """Return the error, on the rows from `n_train` on, of your colleague's classifier."""
    # BEGIN SOLUTION
    # Choosing features is training too, so it may see only the training rows.
    agreement = np.mean(y[:n_train, None] * X[:n_train], axis=0)
    kept = np.argsort(-np.abs(agreement))[:keep]
    predictions = np.where(X[n_train:, kept] @ agreement[kept] > 0, 1, -1)
    return np.mean(predictions != y[n_train:])
    # END SOLUTION


check(leak_free_error)

# %% [markdown] tags=["slide-heading"]
# ## The same, without the leak
# The test labels had helped to choose the features. Now only the training rows do.

# %% id="09-leak-mended" tags=["slide"]
on_noise(leak_free_error)

# %% [markdown] id="09-leak-moral"
# Among 2,000 features, some agree with the test labels by luck, and your colleague picked just those: that is **data leakage**.
# Any step that looks at labels is part of training: choosing features, choosing $K$ and $C$, or choosing when to stop.

# %% [markdown] id="09-15" tags=["slide-notes"]
# ## Digits, properly
#
# With 600 test images, a measured error of 13% would be uncertain by more than two points, before we even count the luck of the training sample.
# So we repeat everything on twelve pairs of digits.
# `robust.compare` trains, chooses and tests as above, for every pair and every test budget, under random deletion and under the worst deletion.
#
# **Predict first.**
# Will tuning let the SVM catch up under random deletion, the worst deletion, or both?

# %% id="09-16" tags=["slide"]
pairs = [(4, 9), (3, 5), (7, 9), (3, 8), (5, 8), (2, 3)]
pairs += [(2, 7), (5, 6), (1, 7), (0, 6), (2, 8), (8, 9)]
splits = []
for seed, (first, second) in enumerate(pairs):
    images, labels = robust.digit_pair(first, second)
    splits.append(robust.split(images, labels, train=100, validation=300, test=600, seed=seed))
deletions = {"random": [0, 25, 50, 75, 100], "worst": [0, 2, 5, 10, 15]}
digits = robust.compare(splits, methods, deletions)
plots.error_curves(
    digits, what="pixels", title="Digits: a tuned SVM matches FDROP against chance, not malice"
)

# %% [markdown] id="09-17"
# Each point on a tuned curve is a different model, tuned for that kind and amount of deletion.
# The bands are 95% intervals, about two standard errors to each side of the mean, and they are wide because some pairs of digits are much harder than others.
# With 75 pixels deleted at random, the tuned SVM and FDROP both get 8% wrong.
# With the worst 10 deleted, the tuned SVM gets 23.5% wrong, and FDROP 17.4%.

# %% [markdown] tags=["slide"]
# ## Overlapping intervals are not a tie
# | error (%) on split | 1 | 2 | 3 | mean |
# |---|---|---|---|---|
# | first method | 10 | 20 | 30 | 20 ± 25 |
# | second method | 12 | 21 | 33 | 22 ± 26 |
#
# The first wins every time. **How sure can we be of the difference?**

# %% [markdown] id="09-paired"
# Overlapping bands don't mean a tie, though.
# Here are two methods' errors on three splits, in percent:
#
# | | split 1 | split 2 | split 3 | mean, with its 95% interval |
# |---|---|---|---|---|
# | first method | 10 | 20 | 30 | 20 ± 25 |
# | second method | 12 | 21 | 33 | 22 ± 26 |
#
# Each interval is a standard error times a factor.
# For $n$ splits, the standard error uses the *sample* standard deviation, which divides by $n - 1$.
# The factor is about 2 for many splits, but more for few, since the standard deviation is itself a guess.
# It comes from *Student's t distribution*, as `stats.t.ppf(0.975, n - 1)`, which is 4.3 here.
#
# The intervals overlap almost entirely, and yet the first method wins every time.
# Separate intervals throw some information away.

# %% [markdown] id="09-paired-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `paired_difference`, with an interval that uses that information.
# For this table, you should get −2 ± 2.5.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Most of each row's spread has a cause that the two rows share.
# What could you compute, within one split, that is free of it?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.std` has a setting called `ddof`, and `np.sqrt` does the rest of a standard error.
#
# </details>


# %% id="09-paired-difference" tags=["slide"]
@exercise
def paired_difference(first, second):
    """Return (the mean of first minus second, the half-width of its 95% interval).

    The arrays hold two methods' errors, on the same two or more splits in the same order.
    If the methods always differ by the same amount, the half-width is 0.
    """
    # BEGIN SOLUTION
    differences = first - second  # a split's difficulty cancels
    n = len(differences)
    standard_error = np.std(differences, ddof=1) / np.sqrt(n)
    return differences.mean(), stats.t.ppf(0.975, n - 1) * standard_error
    # END SOLUTION


check(paired_difference)

# %% [markdown] tags=["slide-heading"]
# ## With 10 worst pixels deleted: errors, in percent
# Both are tuned. These are means over twelve pairs of digits, and the last row subtracts pair by pair.

# %% id="09-paired-on-digits" tags=["slide"]
column = digits["worst"].budgets.index(10)
fdrop_errors = 100 * digits["worst"].errors["FDROP, tuned"][:, column]
svm_errors = 100 * digits["worst"].errors["SVM, tuned"][:, column]
for name, errors in [("FDROP", fdrop_errors), ("SVM", svm_errors)]:
    mean, half = robust.mean_interval(errors)
    print(f"{name:12}{mean:5.1f} ± {half:.1f}")
mean, half = paired_difference(fdrop_errors, svm_errors)
print(f"FDROP − SVM {mean:5.1f} ± {half:.1f}")

# %% [markdown] id="09-tables"
# Both methods meet the *same* splits, so subtracting split by split cancels the difficulty, and the **paired difference** has a much narrower interval.
# The tables give it for every budget, for tuned FDROP minus the tuned SVM, in percentage points.
# A negative number favours FDROP.

# %% id="09-18"
for kind, curves in digits.items():
    print(f"{kind} deletion\n{curves.table()}\n")

print("random deletion, against the untuned SVM")
print(digits["random"].table(baseline="SVM, C = 1"))

# %% [markdown] id="09-19"
# Under random deletion of 50 pixels or more, FDROP beats the untuned SVM, but not the tuned one.
# Under worst-case deletion tuning helps the SVM too, but FDROP stays ahead, and its lead grows with the budget.

# %% [markdown] tags=["slide"]
# ## Why the SVM copes with chance
# Deleting each feature with probability $p$ gives the margin a variance of
# $$p\,(1-p) \sum_j w_j^2 x_j^2$$
# The SVM already penalises the squares of the weights.

# %% [markdown] id="09-variance"
# Why does plain regularisation do so well against chance?
# Delete each feature with probability $p$.
# On average, the sum of the contributions $t_j = y\, w_j x_j$ just shrinks by the factor $1 - p$, which keeps its sign.
# The intercept doesn't shrink with it, which does some harm.
# The other harm is the sum's variance, $p(1-p) \sum_j w_j^2 x_j^2$.
# That is a weighted version of $\lVert w \rVert^2$, the very thing that the SVM already penalises.
# The adversary's damage is the sum of the $K$ *largest* contributions, and only FDROP penalises that directly.

# %% [markdown] tags=["slide"]
# ## Training K against test K
# In practice you won't know the test budget. How much does a wrong guess cost?
#
# We go back to one split of the 4s and 9s, so the errors differ from the means before.

# %% [markdown] id="09-two-budgets"
# ## Training K against test K
#
# In practice you won't know the test budget.
# How much does a wrong guess cost?
# Here FDROP has $C = 0.1$ and the training $K$ of your choice.
# The SVM has the advantage of being tuned again for every test budget.
# The deletion is worst-case.

# %% [markdown] id="09-19-guide" tags=["slide-notes"]
# **How to read it.**
# The green curve is one FDROP model, trained for the **training K**, and tested at every budget.
# The dashed line marks the **test K**, and the title gives both errors there.
# Above the grey line at 50%, a model is worse than guessing.
#
# **Predict first.**
# Is the best training $K$ equal to the test $K$?
# What does a large training $K$ cost when nothing is deleted?

# %% id="09-20" tags=["slide"]
widgets.train_against_test(split, fitted["SVM, tuned"])

# %% [markdown] id="09-21"
# <details><summary>What to notice</summary>
#
# A larger training $K$ flattens the curve and lifts its left end.
# That is an insurance premium, paid in accuracy on clean images.
# The best training $K$ rises with the test $K$, but a wide range does nearly as well, so a rough guess is enough.
# Guess much too low, though, and the tuned SVM overtakes FDROP.
# Guess too high, from about 25 on this hard pair of digits, and FDROP does no better than guessing even on clean images.
#
# </details>

# %% [markdown] id="09-spam" tags=["slide-notes"]
# ## Spam
#
# Spam is where a real adversary lives.
# Our data is the SpamAssassin corpus: 6,046 mails, each reduced to which of 5,000 common words it contains.
# A typical mail has about 90 of them.
# We train on 500 mails, validate on 500 and test on 1,000, ten times over.
#
# Only 31% of the mails are spam, so "never spam" would score an error of just 31%.
# We use the **balanced error** instead: the mean of the error on spam and the error on real mail.
# Any constant guess scores 50%.

# %% id="09-22" tags=["slide"]
mails = robust.spam()
splits = (robust.split(mails.X, mails.y, 500, 500, 1000, seed=i) for i in range(10))
deletions = {"random": [0, 5, 10, 20], "worst": [0, 1, 2, 5, 10]}
spam = robust.compare(splits, methods, deletions, balanced=True)
plots.error_curves(
    spam,
    what="words",
    ylabel="balanced test error",
    title="Spam: FDROP's lead is large, and only under attack",
)

# %% [markdown] id="09-spam-verdict"
# Spam shows the same pattern as the digits, more strongly.
# Under the worst deletion of five words from each mail, the tuned SVM's error is 25%, and FDROP's is 14%.
# Under random deletion, and with none, the two are within a point of each other.
#
# Here we differ from the paper, which reports a gain for FDROP under random deletion, and good results on spam even with nothing deleted.
# We too see a gain under random deletion, but only against the untuned SVM.
# This is no refutation: this course was written from a summary of the paper's experiments, which doesn't say how its SVM was tuned.

# %% id="09-23"
for kind, curves in spam.items():
    print(f"{kind} deletion\n{curves.table()}\n")

# %% [markdown] id="09-without-zero"
# Did it matter that FDROP's grid included $K = 0$?
# Here is the result with nothing deleted again, with FDROP made to use $K \ge 1$.

# %% id="09-without-zero-run"
insured = {"FDROP": [model for model in methods["FDROP, tuned"] if model.K > 0]}
splits = (robust.split(mails.X, mails.y, 500, 500, 1000, seed=i) for i in range(10))
without_zero = robust.compare(splits, insured, {"random": [0]}, balanced=True)["random"]

clean = {name: errors[:, 0] for name, errors in spam["random"].errors.items()}
for name, errors in [
    ("with", clean["FDROP, tuned"]),
    ("without", without_zero.errors["FDROP"][:, 0]),
]:
    mean, half = paired_difference(100 * errors, 100 * clean["SVM, tuned"])
    print(f"FDROP {name} K = 0, minus the tuned SVM: {mean:+.1f} ± {half:.1f} points")

# %% [markdown] id="09-24"
# Without $K = 0$ in its grid, FDROP would have seemed to lose on clean mail, and we would have blamed the method for our own choice of grid.

# %% [markdown] tags=["slide"]
# ## Real drift
# Train on mail up to July 2002, and test on later mail. Delete nothing.

# %% [markdown] id="09-drift"
# ## Real drift: train on the past, test on the future
#
# So far *we* did the deleting.
# The paper's motive was that real data changes by itself, which is called **distribution shift**, or drift.
# We train and validate on mail up to July 2002.
# Then we test twice, deleting nothing: on held-out mail from the same months, and on mail from August onwards.
# The share of spam is very different in the two periods, which is another reason to use the balanced error.

# %% id="09-25" tags=["slide"]
early = mails.months <= "2002-07"
future = mails.X[~early], mails.y[~early]
is_spam = mails.y > 0
print(f"spam: {is_spam[early].mean():.0%} of early mail, {is_spam[~early].mean():.0%} of later")


def balanced_error(model, data):
    X, y = data
    wrong = model.predict(X) != y
    return (wrong[y > 0].mean() + wrong[y < 0].mean()) / 2


runs = {"SVM, tuned": [], "FDROP, tuned": []}
for seed in range(8):
    past = robust.split(mails.X[early], mails.y[early], 500, 500, 900, seed=seed)
    for name, results in runs.items():
        models = robust.fit_all(methods[name], *past.train)
        best, error = tune(models, past.validation, past.test, balanced_error)
        results.append([error, balanced_error(models[best], future)])

later = {name: 100 * np.array(results)[:, 1] for name, results in runs.items()}
mean, half = paired_difference(later["FDROP, tuned"], later["SVM, tuned"])
print(f"on later mail, FDROP − SVM = {mean:+.1f} ± {half:.1f} points")
plots.bars(
    ["mail from the same months", "later mail"],
    {name: robust.mean_interval(results)[0] for name, results in runs.items()},
    bands={name: robust.mean_interval(results)[1] for name, results in runs.items()},
    title="Time hurts both methods, and about equally",
    xlabel="balanced test error, with 95% intervals",
    form=".1%",
)

# %% [markdown] id="09-26"
# The drift is real: the error rises from 3% to 12%.
# The difference between the two methods is no more than its own uncertainty.
# Drift is more than deletion, since new words arrive and old words change sides.
# (This corpus is no clean test of time, either.
# Nearly all its early real mail is from one month, which may flatter the 3%; the later mail comes partly from other sources; and our eight runs share one later test set.)
# And validation on the past can't tell us how much robustness the future will need.

# %% [markdown] tags=["slide"]
# ## Why not fill in the missing values?
# A lost reading need not read as 0. **Imputation** puts a guess in its place, such as its column's mean.
#
# Subtract each column's mean first, and to delete *is* to impute the mean. So FDROP can train against that too.

# %% [markdown] id="09-imputation"
# ## Why not fill in the missing values?
#
# So far a missing value has read as 0.
# For a measurement, 0 is a wild guess: no patient has a temperature of 0 °C.
# The usual remedy is **imputation**, which fills each gap with a better guess, most simply the mean of its column in the training data.
#
# We need no new code for that.
# **Centre** each column, by subtracting its mean, and a 0 then stands for the mean.
# By hand: temperatures of 36, 37 and 38 become $-1$, 0 and 1, and to delete the 38 is now to guess 37.
# So after centring, to delete *is* to impute the mean, and FDROP trains against the most harmful such imputation.
#
# That gives four methods: the SVM or FDROP, with a missing value read as 0 or as the mean.
# All four are tuned, with equally many candidates, and under random deletion all four lose the same values.


# %% id="09-readings"
def contest(splits, grid, share, budget):
    """Each classifier's test errors, by the kind of deletion and by what a lost value reads as."""

    def at_random(model, data):
        X, y = data
        is_kept = np.random.default_rng(len(y)).random(X.shape) > share
        return np.mean(model.predict(X * is_kept) != y)

    def at_worst(model, data):
        return robust.error_rates([model], *data, [budget])[0, 0]

    errors = {"SVM, tuned": defaultdict(list), "FDROP, tuned": defaultdict(list)}
    for split, reading, name in itertools.product(splits, ["0", "the mean"], errors):
        centre = split.train[0].mean(axis=0) if reading == "the mean" else 0
        train, validation, test = [(X - centre, y) for X, y in split]
        models = robust.fit_all(grid[name], *train)
        for deletion, error in [("random", at_random), ("worst", at_worst)]:
            errors[name][deletion, reading].append(tune(models, validation, test, error)[1])
    return errors


def draw_contest(errors, title):
    cases = sorted(errors["SVM, tuned"])
    runs = {name: np.transpose([errors[name][case] for case in cases]) for name in errors}
    return plots.bars(
        [f"{deletion} deletion,\nread as {reading}" for deletion, reading in cases],
        {name: robust.mean_interval(runs[name])[0] for name in runs},
        bands={name: robust.mean_interval(runs[name])[1] for name in runs},
        title=title,
        xlabel="test error, with 95% intervals",
        form=".1%",
    )


# %% [markdown] id="09-cancer" tags=["slide-notes"]
# Our real table is scikit-learn's data on breast cancer: 569 tumours, each with 30 measurements such as the radius of its cells, and a diagnosis.
# Random deletion loses each value with probability 0.2, and the adversary deletes three of the 30.
# We repeat on ten splits.
#
# **Predict first.**
# Which matters more: the classifier, or what a missing value reads as?


# %% id="09-readings-of-a-table" tags=["slide"]
def scaled(split):
    """With each column divided by its largest value in the training data."""
    largest = split.train[0].max(axis=0)
    return robust.Split(*[(X / largest, y) for X, y in split])


tumours, diagnosis = load_breast_cancer(return_X_y=True)
splits = [scaled(robust.split(tumours, diagnosis, 200, 150, 219, seed)) for seed in range(10)]
grid = robust.candidates(Ks=[0, 2, 5], Cs=[0.03, 0.3, 3, 30])
on_table = contest(splits, grid, share=0.2, budget=3)
draw_contest(on_table, title="On a table, imputing the mean gains more than FDROP does")

# %% [markdown] id="09-readings-digits" tags=["slide-notes"]
# With gaps read as 0, the adversary leaves the SVM nothing better than to call every tumour benign, which is wrong for 37% of them.
# FDROP does far better than that, but the same SVM with imputation does better still.
#
# Is that only because 0 is absurd as a radius?
# On the digits, 0 is blank paper, which is the commonest value of a pixel.
# Here random deletion loses each pixel with probability 0.5, and the adversary deletes ten, on our twelve pairs.
# To save time the grids are smaller than before, so the errors differ a little from the earlier table's.

# %% id="09-readings-of-digits" tags=["slide"]
splits = (
    robust.split(*robust.digit_pair(*pair), 100, 300, 600, seed) for seed, pair in enumerate(pairs)
)
grid = robust.candidates(Ks=[0, 4, 10], Cs=[0.01, 0.1, 1])
on_digits = contest(splits, grid, share=0.5, budget=10)
draw_contest(on_digits, title="On the digits too, imputing the mean blunts the adversary")

# %% [markdown] id="09-readings-paired"
# The paired differences separate the two remedies.
# Each is a change in the error, in points, so a negative number is a gain.

# %% id="09-readings-differences"
print(f"{'':16}{'SVM: mean − 0':>16}{'at 0: FDROP − SVM':>21}{'at the mean: FDROP − SVM':>28}")
for data, errors in [("table", on_table), ("digits", on_digits)]:
    for deletion in ["random", "worst"]:
        svm_0, svm_mean, fdrop_0, fdrop_mean = [
            100 * np.array(errors[name][deletion, reading])
            for name in ["SVM, tuned", "FDROP, tuned"]
            for reading in ["0", "the mean"]
        ]
        changes = [(svm_mean, svm_0), (fdrop_0, svm_0), (fdrop_mean, svm_mean)]
        cells = ["{:+z.1f} ± {:.1f}".format(*paired_difference(*both)) for both in changes]
        print(f"{data:7}{deletion:9}{cells[0]:>16}{cells[1]:>21}{cells[2]:>28}")

# %% [markdown] tags=["slide"]
# ## Impute if you can see the gaps
# - Where the gaps are marked, imputing the mean gains more than FDROP does.
# - On top of imputation, FDROP gains nothing against chance, and little against an adversary.
# - But erased ink looks like blank paper, and a word that a spammer left out looks like any absent word. Then there is no gap to fill.

# %% [markdown] id="09-readings-verdict"
# The first column shows that imputing the mean cuts the SVM's error in all four rows, and by 10 and 26 points on the table.
# The second column is what FDROP gains if a missing value still reads as 0: a lot against the adversary, but less than imputation gains.
# The third column says what FDROP adds to imputation.
# Under random deletion it adds half a point at most, which we can't tell from noise.
# Against the adversary it adds one or two points.
#
# But imputation has to be told *which* values are missing, and we told it.
# Erased ink looks like blank paper, and a word that a spammer left out looks like any other absent word.
# With no gap to fill, a deleted feature reads as 0, and that is the case for which FDROP was made.

# %% [markdown] id="09-own-data"
# ## Your own data
#
# `FDROP` is an ordinary scikit-learn classifier.
# It takes an array, a sparse matrix or a data frame, with any labels, and it reads NaN as a feature that is already deleted.
# Scale the features to about 1.
# For measurements, centre them too, as `StandardScaler` does, so that a gap reads as the mean.
# For counts and pixels whose losses are not marked, use `MaxAbsScaler`, which keeps 0 at 0.
# If a class is rare, say `class_weight="balanced"`, or the cheapest defence will be never to predict it.
# To choose $K$ in a search, score with `robust.deletion_scorer`, since clean accuracy gives no reason to prepare for deletion.
# Its `missing=np.nan` says that a lost value arrives as a gap.

# %% id="09-27"
features, answers = load_breast_cancer(return_X_y=True)  # your own table goes here
features[np.random.default_rng(0).random(features.shape) < 0.1] = np.nan  # it may have gaps
model = make_pipeline(StandardScaler(), robust.FDROP(K=2, C=0.1)).fit(features[::2], answers[::2])
for K in (0, 2):
    accuracy = robust.deletion_scorer(K, missing=np.nan)(model, features[1::2], answers[1::2])
    print(f"accuracy with the worst {K} more values lost: {accuracy:.0%}")

# %% [markdown] tags=["slide"]
# ## FDROP against a tuned SVM
# | The features suffer | FDROP is |
# |---|---|
# | nothing | about equal |
# | random deletion | about equal |
# | worst-case deletion | clearly better |
# | a few months of drift | about equal |
# | gaps that are marked, and filled in | equal, or slightly better under attack |

# %% [markdown] id="09-28"
# ## What you learned
#
# | What happens to the features | FDROP against a tuned SVM |
# |---|---|
# | nothing | about equal |
# | random deletion | about equal |
# | worst-case deletion | clearly better, and more so as the budget grows, until both are no better than guessing |
# | [drift](09_fdrop_experiments.ipynb#Real-drift:-train-on-the-past,-test-on-the-future): we train on older mail, and test on newer | about equal |
# | we know which features were lost, and [replace each by its mean](09_fdrop_experiments.ipynb#Why-not-fill-in-the-missing-values?) | both errors fall a lot, and FDROP then leads only under attack, and by little |
#
# The last two rows come from sections that the five-hour route skips.
# In every row, $K$ is tuned.
# A $K$ larger than you need [costs accuracy on clean data](09_fdrop_experiments.ipynb#Training-K-against-test-K), as chapter 0's digits also showed.
#
# FDROP does what it was designed to do.
# It needs several features that carry the same evidence, a budget small enough to leave some of them, and a threat that really does go for the important features.
#
# **What this doesn't show.**
# We used digits, spam and, off the route, synthetic data and a medical table, all with small training samples and linear models.
# Our repeats draw from one pool of examples, so the intervals are somewhat too narrow for new data.
# We compared the methods at many amounts of deletion, so a small lead at one of them may be chance.
# Our adversary also damages mail that isn't spam, which no spammer could do.

# %% [markdown] id="09-questions"
# ## Check your understanding
#
# **FDROP's candidates include $K = 0$. How can it still lose to the SVM?**
#
# <details><summary>Answer</summary>
#
# The choice is made from a noisy estimate, so the best candidate on the validation data may not be the best on the test data.
# And the SVM tries more values of $C$.
#
# </details>
#
# **Why must we compute the worst deletion separately for each model?**
#
# <details><summary>Answer</summary>
#
# It depends on the weights.
# Testing FDROP on images damaged to fool the SVM would flatter FDROP, which would never face its own adversary.
#
# </details>
#
# **A colleague's sensors fail independently, at random. Should they switch to FDROP?**
#
# <details><summary>Answer</summary>
#
# They should first fill each gap with its column's mean, and tune $C$ on validation data with the same failures.
# In our experiments FDROP then had nothing to add.
#
# </details>
#
# **Further reading.**
# Dekel and Shamir, *Learning to Classify with Missing and Corrupted Features*, ICML 2008.
# Van der Maaten et al., *Learning with Marginalized Corrupted Features*, ICML 2013, trains against the *average* deletion.
# Cawley and Talbot, *On Over-fitting in Model Selection and Subsequent Selection Bias in Performance Evaluation*, JMLR, 2010.
#
# Next: [10. Beyond the basic game](10_fdrop_extensions.ipynb).
