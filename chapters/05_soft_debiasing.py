# %% [markdown] tags=["slide"]
# # 5. Soft debiasing
# Is there a dial between "leave the vectors alone" and "remove all the bias"?
#
# *Bolukbasi et al. (2016), “Man is to Computer Programmer as Woman is to Homemaker? Debiasing Word Embeddings”*

# %% [markdown] id="05-00"
# # 5. Soft debiasing
#
# **Is there a dial between "leave the vectors alone" and "remove all the bias"?**
# Hard debiasing is all or nothing, word by word.
# The paper's second method applies one linear map to every word, and a number λ sets how much distortion we will accept for how much less bias.
# We will build the dial, turn it, and find that it doesn't do quite what one would hope.

# %% [markdown] tags=["slide"]
# ## You will
# 1. write the objective, and turn it into a convex problem small enough to solve;
# 2. solve it with cvxpy, and turn the solution back into a map;
# 3. measure what λ really does, and compare soft debiasing with hard debiasing.

# %% [markdown] id="05-goals"
# You will:
#
# 1. write the objective, and turn it into a convex problem small enough to solve;
# 2. solve it with cvxpy, and turn the solution back into a map;
# 3. measure what λ really does, and compare soft debiasing with hard debiasing.
#
# *About 75 minutes for the core path, and 45 more for the optional sections. Paper: section 6 and its appendix. You need eigenvalues, the singular value decomposition and [the primer on convexity](A_convexity.ipynb).*
#
# **Symbols.**
# $B$ is now a matrix, with the bias directions as its *columns*, where chapter 4's `basis` had them as rows.
# $N$ is a matrix too, and $E$ will hold eigenvectors, not a set of words.
# The [notation and glossary](notation-and-glossary.md) has them all.

# %% id="05-01"
import cvxpy as cp
import numpy as np
from scipy.linalg import orth

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise, show_solution

show_notes()
emb = words.load()
words.require_english(emb)
emb

# %% [markdown] id="05-02"
# ## The ingredients
#
# The method needs three matrices.
# With $n$ words in $d$ dimensions:
#
# | | shape | holds |
# |---|---|---|
# | $W$ | $n \times d$ | the **embedding matrix**: every word, as a row of length 1 |
# | $N$ | fewer rows $\times\ d$ | the neutral words: all but the paper's list of gender-specific ones |
# | $B$ | $d \times k$ | the bias subspace of chapter 3, as *columns*; for $k = 1$, just the gender direction $g$ |

# %% id="05-03"
lists = words.gender_lists()
sub = words.bias_subspace(emb, lists.definitional, k=1)
specific = set(lists.specific)
neutral = [word for word in emb.words if word not in specific]

W = emb.vectors.astype(float)
N = emb[neutral].astype(float)
B = sub.basis.T
W.shape, N.shape, B.shape

# %% [markdown] tags=["slide"]
# ## One map $T$ for every word
# $$\min_T\ \lVert W T^\top T W^\top - W W^\top \rVert_F^2 + \lambda \lVert N T^\top T B \rVert_F^2$$
# - Keep the dot products of all the words $W$.
# - Make the neutral words $N$ orthogonal to the bias subspace $B$.

# %% [markdown] id="05-04"
# ## The objective
#
# We look for a $d \times d$ matrix $T$, and replace every word $w$ by $Tw$.
# The dot product of two words then changes from $w^\top v$ to $(Tw)^\top (Tv) = w^\top T^\top T\, v$.
# We have two wishes.
#
# - **Keep the geometry.**
#   The table of all dot products, the **Gram matrix**, is $W W^\top$ before, and $W T^\top T W^\top$ after.
#   The two should be close.
# - **Lose the bias.**
#   The dot products of the mapped neutral words with the mapped bias directions are $N T^\top T B$.
#   They should be near 0.
#
# To measure a table $A$ we add up the squares of its entries, written $\lVert A \rVert_F^2$ (the squared *Frobenius norm*).
# The weight $\lambda \ge 0$ is the rate of exchange between the wishes:
#
# $$\min_T\ \underbrace{\lVert W T^\top T W^\top - W W^\top \rVert_F^2}_{\text{distortion}} \ +\ \lambda\, \underbrace{\lVert N T^\top T B \rVert_F^2}_{\text{bias}} .$$
#
# Afterwards each word is scaled back to length 1.
#
# By hand, in two dimensions: let $W$ be the identity, $g = (1, 0)$, and let $N$ be one more word, $(0.6, 0.8)$.
# Let $T$ halve the first coordinate, so that $T^\top T$ multiplies it by 0.25.
# One entry of the Gram matrix moves from 1 to 0.25, so the distortion is $0.75^2$.
# The bias is $(0.6 \times 0.25)^2$.
# With $\lambda = 1$, the objective is $0.5625 + 0.0225 = 0.585$.

# %% [markdown] id="05-04-task" tags=["slide-notes"]
# **Exercise.**
# Write `soft_objective`, just as the formula reads.
#
# <details><summary>Hint 1: a nudge</summary>
#
# $T$ appears only in one product, so compute that once.
# Then build each of the two tables, and measure it.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `@` multiplies matrices, `.T` transposes one, and `np.sum` adds up all the entries of one.
#
# </details>


# %% id="05-05" tags=["slide"]
@exercise
def soft_objective(T, W, N, B, lam):
    """Return distortion + lam * bias for the map T."""
    # BEGIN SOLUTION
    X = T.T @ T
    distortion = np.sum((W @ X @ W.T - W @ W.T) ** 2)
    bias = np.sum((N @ X @ B) ** 2)
    return distortion + lam * bias
    # END SOLUTION


check(soft_objective)

# %% [markdown] tags=["slide"]
# ## The smallest example
# Two dimensions, and one neutral word. $T$ multiplies the $g$ coordinate by some factor, and leaves the other alone.
#
# **Which factor is best?**

# %% [markdown] id="05-06"
# Stay with the small example, and let $T$ multiply the first coordinate by any number.
# Here is your objective for each such $T$, at three values of λ.

# %% id="05-two-valleys" tags=["slide"]
toy_W = np.eye(2)
toy_N = np.array([[0.6, 0.8]])
toy_B = np.array([[1.0], [0.0]])


def toy_objective(factor, lam):
    return soft_objective(np.diag([factor, 1]), toy_W, toy_N, toy_B, lam)


factors = np.linspace(-1.1, 1.1, 221)
plots.lines(
    factors,
    {f"λ = {lam}": [toy_objective(factor, lam) for factor in factors] for lam in [0, 1, 3]},
    title="A larger λ shrinks g more; and in T, the objective has two valleys",
    xlabel="the factor by which T multiplies the g coordinate",
    ylabel="objective",
)

# %% [markdown] id="05-convex"
# With λ = 0 the best factor is 1, which changes nothing.
# As λ grows, the valley moves towards 0, and $T$ shrinks the gender coordinate.
# That is the dial.
#
# But there is a second valley, for the mirror image, with a hill between them, where the curve is concave.
# So the objective is not convex in $T$.
# Here either valley would do, but a solver could stall on the hilltop, and cvxpy would refuse the problem.
# The problem is also huge: with 26,000 words, each Gram matrix takes over 5 GB, so don't call your function on the full $W$.
# We remove these two obstacles in turn.

# %% [markdown] tags=["slide"]
# ## Make it convex
# Substitute $X = T^\top T$, which must be positive semidefinite.
# $$\min_{X \succeq 0}\ \lVert W (X - I) W^\top \rVert_F^2 + \lambda \lVert N X B \rVert_F^2$$

# %% [markdown] id="05-substitute"
# ## First obstacle: make it convex
#
# $T$ appears only in the product $T^\top T$.
# That makes sense, since rotating all the words changes no dot product.
# So make the product our unknown:
#
# $$X = T^\top T .$$
#
# Both terms are now sums of squares of expressions *linear* in $X$, so the objective is convex.
# In the small example, let $x$ be the first entry of $X$, the square of $T$'s factor.
# The objective is $(x - 1)^2 + \lambda\, (0.6\, x)^2$: a parabola, in which the two valleys have become one.
#
# But $X$ can't be just any matrix.
# It is symmetric, and for every vector $w$ we have $w^\top X w = \lVert Tw \rVert^2 \ge 0$.
# So it is **positive semidefinite**, $X \succeq 0$, as in the primer.
# We will see below that every such matrix is $T^\top T$ for some $T$, so we lose nothing by the change.
# With $I$ for the identity matrix, our problem is now
#
# $$\min_{X \succeq 0}\ \lVert W (X - I) W^\top \rVert_F^2 + \lambda \lVert N X B \rVert_F^2 .$$
#
# Its objective is convex, and so is its **feasible set**, the matrices that meet the constraint.
# The paper calls it a semidefinite program, or SDP, and an optional section below says why.

# %% [markdown] tags=["slide"]
# ## Make it small
# By the SVD, write $W = UR$, where $U$ has orthonormal columns.
# $$\lVert W (X - I) W^\top \rVert_F = \lVert R (X - I) R^\top \rVert_F$$
# The 300 rows of $R$ stand in for 26,000 words. Likewise, $Q$ stands in for $N$.

# %% [markdown] id="05-small"
# ## Second obstacle: make it small
#
# The Gram matrix has $n^2$ entries, but $W$ has only $d$ columns, and that lets us shrink the problem.
#
# 1. **Factor $W$** by the singular value decomposition: $W = U \Sigma V^\top$, where $U$ is $n \times d$ with orthonormal columns, so $U^\top U = I$.
#    Write $R = \Sigma V^\top$, which is only $d \times d$.
#    Then $W = UR$.
# 2. **$U$ doesn't change lengths**, because $\lVert Uw \rVert^2 = w^\top U^\top U w = \lVert w \rVert^2$.
#    Apply that to each column of a matrix, and then to each row: $\lVert U A U^\top \rVert_F = \lVert A \rVert_F$.
# 3. **So drop $U$:** $\lVert W (X - I) W^\top \rVert_F = \lVert U R (X - I) R^\top U^\top \rVert_F = \lVert R (X - I) R^\top \rVert_F$.
#
# In the same way, let $Q$ be the $\Sigma V^\top$ of $N$.
# Then $\lVert N X B \rVert_F = \lVert Q X B \rVert_F$.
# In effect, $d$ artificial words stand in for the whole vocabulary.
# Let's confirm it with your function, on the first 2,000 words and an arbitrary $T$.


# %% id="05-07"
def reduce(rows):
    """The stand-ins for these rows: ΣVᵀ."""
    _, singular_values, Vt = np.linalg.svd(rows, full_matrices=False)
    return singular_values[:, None] * Vt


d = W.shape[1]
T = np.eye(d) + 0.01 * np.random.default_rng(0).standard_normal((d, d))
W_part = W[:2000]
N_part = N[:2000]
print(f"with 2,000 words:     {soft_objective(T, W_part, N_part, B, 0.2):.4f}")
print(f"with their stand-ins: {soft_objective(T, reduce(W_part), reduce(N_part), B, 0.2):.4f}")

# %% [markdown] id="05-08" tags=["slide-notes"]
# ## Solve it with cvxpy
#
# Our problem is now small and convex, so we can hand it to cvxpy, as in the primer:
#
# $$\min_{X \succeq 0}\ \lVert R (X - I) R^\top \rVert_F^2 + \lambda \lVert Q X B \rVert_F^2 .$$
#
# **Exercise.**
# Write `solve_sdp`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# There is no list of constraints here: the one requirement belongs to the variable.
# It is about eigenvalues, not entries.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# The primer has all that you need: `cp.Variable` with `PSD`, `cp.sum_squares`, and a variable's `value`.
# `np.eye` makes an identity matrix.
#
# </details>


# %% id="05-09" tags=["slide"]
@exercise
def solve_sdp(R, Q, B, lam):
    """Return the optimal X, as an array. R and Q are (d, d), and B is (d, k)."""
    # BEGIN SOLUTION
    d = len(B)
    X = cp.Variable((d, d), PSD=True)
    distortion = cp.sum_squares(R @ (X - np.eye(d)) @ R.T)
    bias = cp.sum_squares(Q @ X @ B)
    cp.Problem(cp.Minimize(distortion + lam * bias)).solve()
    return X.value
    # END SOLUTION


check(solve_sdp)

# %% [markdown] id="05-10"
# Typed this way, every entry of $R X R^\top$ depends on every entry of $X$, so cvxpy builds $d^4$ coefficients: 8 billion for $d = 300$.
# We therefore try your function on a miniature, the real vectors projected onto 20 directions.
# One is $g$, and the other 19 come from the first rows of $R$, the vocabulary's main directions.
# The package will handle the full size.

# %% id="05-11"
R = reduce(W)
Q = reduce(N)
directions = np.column_stack([B, R[:19].T])  # g, then the main directions of the vocabulary
squeeze = orth(directions)  # the same space, with orthonormal columns
R_small = reduce(R @ squeeze)
Q_small = reduce(Q @ squeeze)
B_small = squeeze.T @ B

X_small = solve_sdp(R_small, Q_small, B_small, lam=100)
print("eigenvalues of X:", np.linalg.eigvalsh(X_small).round(2))

# %% [markdown] id="05-12"
# Almost every eigenvalue is 1, and in those directions nothing happens.
# One has shrunk, and one has barely moved.
# The optional section on the closed form shows why only two can move at all.

# %% [markdown] tags=["slide"]
# ## From $X$ back to $T$
# $$X = E \Lambda E^\top \qquad T = \Lambda^{1/2} E^\top$$
# $E$ holds the eigenvectors of $X$, and $\Lambda$ its eigenvalues. Any rotation of $T$ is as good.

# %% [markdown] id="05-square-root"
# ## From $X$ back to $T$
#
# A symmetric matrix can be written $X = E \Lambda E^\top$, with orthonormal eigenvectors in the columns of $E$ and the eigenvalues on the diagonal of $\Lambda$.
# No eigenvalue is negative, so we can take their square roots and set
#
# $$T = \Lambda^{1/2} E^\top, \qquad\text{which gives}\qquad T^\top T = E \Lambda^{1/2} \Lambda^{1/2} E^\top = X .$$
#
# Any rotation of this $T$ is just as good, and the check accepts them all.
# One practical matter: a solver may return $-10^{-9}$ for an eigenvalue that should be 0.

# %% [markdown] id="05-12-task" tags=["slide-notes"]
# **Exercise.**
# Write `transform_from`.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Take the square roots of the eigenvalues, not of the entries.
# What would the root of $-10^{-9}$ do to your answer?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `np.linalg.eigh` returns the eigenvalues and $E$.
# `np.maximum` sets a lower bound, and `np.diag` turns a vector into a diagonal matrix.
#
# </details>


# %% id="05-13" tags=["slide"]
@exercise
def transform_from(X):
    """Return a (d, d) matrix T with T.T @ T equal to the positive semidefinite X."""
    # BEGIN SOLUTION
    eigenvalues, E = np.linalg.eigh(X)
    return np.diag(np.sqrt(np.maximum(eigenvalues, 0))) @ E.T
    # END SOLUTION


check(transform_from)

# %% [markdown] id="05-16" tags=["slide-notes"]
# ## What lambda really does
#
# The objective depends on $T$ only through $X = T^\top T$, and finding the best $X$ is a *semidefinite program*: a kind of problem that a solver can solve exactly, because it has no false minimum.
# The package's `SoftProblem` solves it for the whole vocabulary in milliseconds.
# `transform_from` then finds a map $T$ with $T^\top T = X$.
#
# **How to read it.**
# Each row is a word.
# The hollow dot is its lean before, and the filled dot its lean after, so a long grey line means a large change.
# $T$ moves the gender direction too, so we measure the new leans along $Tg$, scaled to length 1.
# The title gives the cosine of *she* with *he*, two words that we would like to keep apart.
#
# **Predict first.**
# The slider starts at $\lambda = 100$, and the paper uses 0.2.
# How much of *nurse*'s lean will the paper's value remove?
# And with a very large λ, will we arrive at hard debiasing?

# %% id="05-17" tags=["slide"]
problem = words.SoftProblem(emb, sub, neutral)
shown = ["queen", "nurse", "receptionist", "librarian", "teacher", "architect", "captain", "king"]
widgets.soft_debiasing(emb, sub, problem, shown, pair=("she", "he"))

# %% [markdown] tags=["slide-heading"]
# ## A larger λ evens out *nurse*, but merges *she* and *he*
# Cosines after soft debiasing. The paper uses λ = 0.2.

# %% id="05-18" tags=["slide"]
jobs = [word for word in lists.professions if word in emb and word not in specific]


def soften(lam):
    """The soft-debiased embedding, and the bias direction mapped along with it."""
    T = transform_from(problem.solve(lam))
    Tg = T @ B[:, 0]
    return words.Embedding(emb.words, emb.vectors @ T.T.astype("float32")), Tg / np.linalg.norm(Tg)


if emb.has("nurse", "she", "he"):
    print("      λ   objective   nurse·she   nurse·he   she·he   direct bias of jobs")
    for lam in [0, 0.2, 100, 10_000]:
        soft, Tg = soften(lam)
        value = problem.objective(problem.solve(lam), lam)
        bias = np.abs(soft[jobs] @ Tg).mean()
        to_she = soft.cosine("nurse", "she")
        to_he = soft.cosine("nurse", "he")
        between = soft.cosine("she", "he")
        print(f"{lam:7,}{value:12.2f}{to_she:12.3f}{to_he:11.3f}{between:9.3f}{bias:12.4f}")

# %% [markdown] id="05-two-surprises"
# The table holds two surprises.
# At the paper's λ = 0.2, next to nothing happens.
# And at λ = 10,000 the bias is nearly gone, but *she* and *he* have moved much closer.
# A small λ does little, because the distortion has a term for every *pair* of words, and the bias only one for each word.
# And one map treats all words alike, so a large λ shrinks $g$ in *she* and *he* too, which hard debiasing doesn't.

# %% [markdown] tags=["slide"]
# ## Why λ = 0.2 does nothing
# $X$ multiplies the $g$ coordinate by about
# $$x = \frac{s}{s + \lambda}, \qquad s = \sum_w (w \cdot g)^2$$
# The sum is over all words, so $s$ is far larger than 0.2, and $x$ is nearly 1.

# %% [markdown] id="05-19"
# **Why 0.2 does nothing.**
# The distortion adds up $n^2$ terms and the bias only about $n$, so the distortion outweighs the bias unless λ grows with the vocabulary.
# We can estimate how large λ must be.
# Suppose that $X$ only multiplies the $g$ coordinate by a number $x$, and let $s = \sum_w (w \cdot g)^2$.
# Then $X - I = (x - 1)\, g g^\top$, so the dot product of two words $w$ and $v$ changes by $(x - 1)(w \cdot g)(v \cdot g)$.
# Square that and add up over all pairs, and the distortion is $(x - 1)^2 s^2$.
# Each neutral word adds $x^2 (w \cdot g)^2$ to the bias.
# Nearly all words are neutral, so the objective is about $s^2 (x - 1)^2 + \lambda s x^2$.
# Setting its derivative to zero gives
#
# $$x = \frac{s}{s + \lambda}.$$
#
# So λ must be comparable with $s$ before anything moves.

# %% id="05-20"
g = B[:, 0]
s = np.sum((W @ g) ** 2)
print(f"s = {s:.0f}")
for lam in [0.2, 100, 10_000]:
    actual = g @ problem.solve(lam) @ g
    print(f"λ = {lam:<6,} estimate of x: {s / (s + lam):.3f}   actual g·Xg: {actual:.3f}")

# %% [markdown] id="05-21"
# The estimate is rough, because the true $X$ changes a second direction too, but it has the right scale.
# The paper's code for this method was never released, so we can't tell whether it scaled the terms differently.
# With the objective as the paper prints it, λ = 0.2 leaves these vectors as they were.
# The paper's benchmark scores do move a little under soft debiasing, which hints that its code did scale the terms.
#
# So which λ would do something?

# %% [markdown] id="05-21-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `halving_lambda`.
# Taking $x = s / (s + \lambda)$ as exact, find the λ that exactly halves a word's lean, its cosine with $g$.
# (Here $Tg$ points along $g$, so this is the lean that the slider showed.)
# Follow the word all the way: $T$ maps it, and then it is scaled back to length 1.
# To test your formula: for $s = 16$ and a lean of 0.6, the answer is 75.
#
# <details><summary>Hint 1: a nudge</summary>
#
# Draw the word in two dimensions, along $g$ and across it.
# If $X = T^\top T$ multiplies the first coordinate by $x$, what does $T$ multiply it by?
# Find the $x$ that you need, and only then λ.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# This is algebra, and needs no library.
# Squaring both sides of your equation leaves it linear in $x$.
#
# </details>


# %% id="05-halving-lambda" tags=["slide"]
@exercise
def halving_lambda(s, lean):
    """Return the λ that halves `lean`, which lies between -1 and 1 and is not 0."""
    # BEGIN SOLUTION
    # T multiplies the g coordinate by √x, so the new lean, squared, is
    #     x lean² / (x lean² + 1 - lean²).
    # Set that to lean² / 4, and solve for x. Then solve x = s / (s + λ) for λ.
    x = (1 - lean**2) / (4 - lean**2)
    return s / x - s
    # END SOLUTION


check(halving_lambda)

# %% [markdown] tags=["slide-heading"]
# ## The estimate, tried on the real vectors
# We take the λ that $x = s / (s + \lambda)$ suggests, and solve the full problem.

# %% id="05-halved" tags=["slide"]
leans = emb[jobs] @ g
lam = halving_lambda(s, np.abs(leans).mean())
soft, Tg = soften(lam)
share_left = np.abs(soft[jobs] @ Tg).mean() / np.abs(leans).mean()
print(f"λ = {lam:.0f} should halve the jobs' typical lean.")
print(f"The exact solution leaves {share_left:.0%} of it.")

# %% [markdown] id="05-large"
# So halving a lean takes a λ of about $3s$, which is far above the paper's value.
#
# **Why a large λ is not hard debiasing.**
# One linear map treats all words alike.
# The neutral words point in every direction, so the only way to make them all orthogonal to $Tg$ is to crush $g$ itself, for *queen* and *king* as much as for *nurse*.
# Hard debiasing escapes this by consulting a list, which is not a linear operation.

# %% [markdown] id="05-hard-against-soft" tags=["slide-notes"]
# ## Hard against soft
#
# Let's sweep λ and follow four things: the bias that we want gone, the distortion, a distinction that we want kept, and a general benchmark.
# The distortion is shown as the typical change in a cosine, the root mean square over pairs of 1,000 random words.

# %% id="05-22" tags=["slide"]
sample = np.random.default_rng(0).permutation(len(emb))[:1000]


def measure(new, direction):
    change = new.vectors[sample] @ new.vectors[sample].T - W[sample] @ W[sample].T
    apart = [np.linalg.norm(new[a] - new[b]) for a, b in sub.sets]
    return {
        "direct bias of jobs": np.abs(new[jobs] @ direction).mean(),
        "distortion: typical change in a cosine": np.sqrt(np.mean(change**2)),
        "distance within pairs such as she, he": np.mean(apart),
        "accuracy on the Google analogies": words.analogy_accuracy(new).value,
    }


lams = [0.2, 1, 10, 30, 100, 300, 1000, 10_000, 100_000]
soft = []
for lam in lams:
    softened, Tg = soften(lam)
    soft.append(measure(softened, Tg))
keep = [word for word in specific if word in emb]
equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
hard = measure(words.hard_debias(emb, sub, keep, equalize), g)

bias = "direct bias of jobs"
apart = "distance within pairs such as she, he"
distances = [row[apart] for row in soft if row[bias] <= hard[bias] + 0.01]  # at as low a bias
plots.trade_off(
    lams,
    {name: {"soft": [row[name] for row in soft], "hard": hard[name]} for name in hard},
    title="Soft debiasing reaches hard's low bias only by shrinking g for every word"
    if distances and max(distances) < min(0.9 * soft[0][apart], hard[apart])
    else "Soft debiasing at each λ, beside hard debiasing",
)

# %% [markdown] id="05-23"
# Read the panels together.
# Up to about λ = 10 nothing moves.
# Then the bias falls and the distortion rises, to about the level of hard debiasing.
# The methods differ in the third panel: soft debiasing pulls the defining pairs together, while hard debiasing keeps them about as far apart as they were.
#
# The benchmark registers almost none of this.
# Few of its questions involve gender, and for those, remember chapter 2: with the inputs excluded, the nearest other word to *king* is often *queen* anyway.
# A flat benchmark is weak evidence that nothing was harmed.

# %% [markdown] id="05-why-sdp"
# ## Optional (5 minutes): why it is called an SDP
#
# A semidefinite program minimises a *linear* function of a positive semidefinite matrix, under *linear* constraints.
# Our objective is a sum of squares, but it can be recast in that form.
# To minimise the square of a number $a$, minimise a new unknown $t$ subject to $t \ge a^2$.
# That holds exactly when $\begin{pmatrix} 1 & a \\ a & t \end{pmatrix} \succeq 0$, because this matrix's eigenvalues multiply to $t - a^2$, and at least one of them is positive.
# Do that for each square, and the objective is a sum of $t$s, which is linear.
# cvxpy does any such recasting for you.

# %% [markdown] tags=["slide"]
# ## The closed form
# Set the gradient to zero, with $S = W^\top W$ and $M = N^\top N$:
# $$2 S (X - I) S + \lambda (M X g g^\top + g g^\top X M) = 0$$
# That is a linear system in the vector $u = Xg$. Then check that $X \succeq 0$.

# %% [markdown] id="05-14"
# ## Optional (40 minutes): the closed form
#
# A general solver takes seconds at full size, which is too slow for a slider.
# This shortcut is not in the paper.
# The plan is the one that you know from parabolas: ignore the constraint for a moment, and find where the slope is zero.
# We do $k = 1$, so $B$ is the single column $g$.
# Write $S = W^\top W$ and $M = N^\top N$, which are both symmetric.
#
# **First in one dimension**, where every matrix is a number, $g = 1$ and $X = x$.
# The objective is $S^2 (x - 1)^2 + \lambda M x^2$.
# Add a small $\Delta$ to $x$, multiply out, and ignore $\Delta^2$: it changes by $\big(2 S^2 (x - 1) + 2 \lambda M x\big)\, \Delta$.
# At the minimum the bracket is 0.
# With $S = M = 1$ and $\lambda = 3$, that gives $x = 1/4$.
#
# With matrices we do just the same, except that factors can't be swapped.
# The tool for moving them is the **trace**, $\text{tr}$, the sum of a square matrix's diagonal.
# It has two properties.
#
# - $\lVert A \rVert_F^2 = \text{tr}(A^\top A)$.
#   For $A = \begin{pmatrix} 1 & 2 \\ 0 & 3 \end{pmatrix}$, the diagonal of $A^\top A$ is 1 and 13, and the squares of the entries add up to 14 too.
# - The last factor may move to the front: $\text{tr}(A_1 A_2) = \text{tr}(A_2 A_1)$.
#   The row $(1, 2)$ times the column $(3, 4)$ is 11.
#   The column times the row is $\begin{pmatrix} 3 & 6 \\ 4 & 8 \end{pmatrix}$, whose trace is 11 too.
#
# **1. Write the objective with $S$ and $M$.**
# Let $D = X - I$.
# Use the first property, and then move the last $W^\top$ to the front, where it joins $W$:
#
# $$\lVert W D W^\top \rVert_F^2 = \text{tr}(W D\, W^\top W\, D W^\top) = \text{tr}(W^\top W\, D\, W^\top W\, D) = \text{tr}(S D S D).$$
#
# The bias is the squared length of a vector, $\lVert N X g \rVert^2 = g^\top X M X g$.
#
# **2. Nudge $X$.**
# Add a small symmetric $\Delta$ to $X$, and so to $D$.
# Each term holds $X$ twice, so it gains two pieces with one $\Delta$, and one piece with two, which we ignore.
# The objective changes by
#
# $$\text{tr}(S \Delta S D) + \text{tr}(S D S \Delta) + \lambda \big( g^\top \Delta M X g + g^\top X M \Delta g \big).$$
#
# **3. Bring $\Delta$ to the end of each piece**, by moving whatever follows it to the front.
# A number is its own trace, so this works for the last two pieces as well:
#
# $$\text{tr}(S \Delta S D) = \text{tr}(S D S\, \Delta), \qquad g^\top \Delta M X g = \text{tr}(M X g\, g^\top \Delta), \qquad g^\top X M \Delta g = \text{tr}(g\, g^\top X M\, \Delta).$$
#
# So the change is $\text{tr}(G \Delta)$, where the **gradient** $G$ is the symmetric matrix
#
# $$G = 2 S (X - I) S + \lambda \big( M X g\, g^\top + g\, g^\top X M \big).$$
#
# Compare it with the bracket in one dimension.
# If $G$ were not 0, a small step along $-G$ would lower the objective, since $\text{tr}(G G) = \lVert G \rVert_F^2$ is positive.
# So at the minimum, $G = 0$.
# Before we rely on all that algebra, let's test it with your `soft_objective`.

# %% [markdown] tags=["slide-heading"]
# ## Testing the gradient with a small nudge
# If $G$ is the gradient, adding a small matrix Δ to $X$ should change the objective by tr(GΔ).

# %% id="05-gradient" tags=["slide"]
S = R_small.T @ R_small
M = Q_small.T @ Q_small
projector = B_small @ B_small.T  # g gᵀ
identity = np.eye(len(S))
X = 0.5 * identity  # any X will do
G = 2 * S @ (X - identity) @ S + 100 * (M @ X @ projector + projector @ X @ M)

nudge = 1e-9 * M  # any small symmetric matrix will do
before = soft_objective(transform_from(X), R_small, Q_small, B_small, 100)
after = soft_objective(transform_from(X + nudge), R_small, Q_small, B_small, 100)
print(f"the objective changes by {after - before:.3f}")
print(f"tr(G Δ) predicts         {np.trace(G @ nudge):.3f}")

# %% [markdown] id="05-solve-for-x"
# They agree, so we can go on and solve $G = 0$.
#
# **4. Name what repeats.**
# In the second term of $G$, $X$ appears only as the vector $u = Xg$.
# Multiply by $S^{-1}$ on the left and on the right, and write $h = S^{-1} g$ and $H = S^{-1} M$:
#
# $$X = I - \tfrac{\lambda}{2} \big( H u\, h^\top + h\, (H u)^\top \big).$$
#
# So $X$ differs from the identity only in the plane of $Hu$ and $h$.
# That is why just two eigenvalues moved in the miniature.
#
# **5. Find $u$.**
# Multiply that equation by $g$ on the right.
# The left side becomes $u$, and the right side $g - \tfrac{\lambda}{2} \big( (h \cdot g)\, H u + h\, g^\top H u \big)$.
# Collect the terms in $u$, and we have $d$ linear equations in $d$ unknowns:
#
# $$\Big( I + \tfrac{\lambda}{2} \big( (h \cdot g)\, H + h\, g^\top H \big) \Big)\, u = g .$$
#
# **6. Bring back the constraint.**
# If this $X$ is positive semidefinite, it is the best of all symmetric matrices and it is also feasible, so it solves the SDP.
# If not, or if $S$ has no inverse, we need the solver after all.


# %% id="05-15"
def closed_form(W, N, B, lam):
    S = W.T @ W
    M = N.T @ N
    g = B[:, 0]
    identity = np.eye(len(B))
    h = np.linalg.solve(S, g)
    H = np.linalg.solve(S, M)
    u = np.linalg.solve(identity + lam / 2 * ((h @ g) * H + np.outer(h, g @ H)), g)
    return identity - lam / 2 * (np.outer(H @ u, h) + np.outer(h, H @ u))


X = closed_form(R_small, Q_small, B_small, lam=100)
print("miniature: agrees with your SDP:", np.allclose(X, X_small, atol=1e-3))

# The package's SDP is scaled and rotated to stay sparse, so it can handle the full size.
X = closed_form(R, Q, B, lam=100)
print("full size: agrees with the package's SDP:", np.allclose(X, problem.sdp(lam=100), atol=1e-5))
print(f"smallest eigenvalue: {np.linalg.eigvalsh(X)[0]:.3f}")

# %% [markdown] id="05-two-routes"
# Two independent routes give one answer.
# The package's `problem.solve` tries the closed form, for any $k$, and falls back on the SDP when step 6 fails.

# %% [markdown] tags=["slide"]
# ## What you learned
# - Substituting $X = T^\top T$ makes the problem convex, and the SVD makes it $d \times d$.
# - Any square root of the optimal $X$ gives the map $T$.
# - What a given λ does depends on the size of the vocabulary. Small values do nothing, and large ones shrink the direction $g$ in all words alike.

# %% [markdown] id="05-closing"
# ## What you learned
#
# - Substituting $X = T^\top T$ makes the problem convex, and the SVD makes it $d \times d$.
# - Any square root of the optimal $X$ gives the map $T$.
# - What a given λ does depends on the size of the vocabulary.
#   Small values do nothing, and large ones shrink the direction $g$ in all words alike.
#
# **What this doesn't show.**
# We measured bias along one direction again.
# While $T$ is invertible it destroys no information at all: a linear model trained on the new vectors can learn to undo it.
# Soft debiasing changes cosines, not what can be recovered.
#
# ## Check your understanding
#
# **You list every word twice. What λ now has the effect that 100 had?**
#
# <details><summary>Answer</summary>
#
# 200. There are four times as many pairs in the distortion, and twice as many words in the bias.
#
# </details>
#
# **Why does the problem have many optimal $T$, but (when the words span the whole space) only one optimal $X$?**
#
# <details><summary>Answer</summary>
#
# Rotating $T$ leaves $T^\top T$ unchanged.
# In $X$ the objective curves upwards in every direction, so it is **strictly convex**, and has just one lowest point.
#
# </details>
#
# **What can soft debiasing do that hard debiasing can't?**
#
# <details><summary>Answer</summary>
#
# It can treat a new word without deciding whether it is gender-specific, and it can stop part of the way.
# It also needs no equalize sets, so it never averages away a sense such as the verb *to grandfather*.
#
# </details>
#
# **Further reading.**
# Boyd and Vandenberghe, [Convex Optimization](https://web.stanford.edu/~boyd/cvxbook/), section 4.6, on semidefinite programs.
# Manzini et al., [Black is to Criminal as Caucasian is to Police](https://arxiv.org/abs/1904.04047), 2019, applies both methods to more than two groups.
#
# Next: [6. Is the bias gone?](06_is_the_bias_gone.ipynb)
