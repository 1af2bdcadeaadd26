# %% [markdown] tags=["slide"]
# # 5. Soft debiasing
# Is there a dial between "leave the vectors alone" and "remove all the bias"?

# %% [markdown] tags=["slide"]
# ## You will
# 1. write the objective, and turn it into a convex problem small enough to solve;
# 2. solve it with cvxpy, then by a formula, and check one against the other;
# 3. measure what λ really does, and compare soft with hard.

# %% [markdown] id="05-00"
# # 5. Soft debiasing
#
# **Is there a dial between "leave the vectors alone" and "remove all the bias"?**
# Hard debiasing is all or nothing, word by word.
# The paper's second method applies one linear map to every word, and a number λ sets how much distortion we will accept for how much less bias.
# We will build the dial, turn it, and find that it doesn't do quite what one would hope.
#
# You will:
#
# 1. write the objective, and turn it into a convex problem small enough to solve;
# 2. solve it with cvxpy, then by a formula, and check one against the other;
# 3. measure what λ really does, and compare soft with hard.
#
# *About 70 minutes. Paper: section 6 and its appendix. You need eigenvalues and the singular value decomposition.*

# %% id="05-01"
import cvxpy as cp
import numpy as np

from fairdrop import plots, show_notes, widgets, words
from fairdrop.exercises import check, exercise

show_notes()
emb = words.load()
emb

# %% [markdown] id="05-02"
# The ingredients are three matrices.
# With $n$ words in $d$ dimensions:
#
# | | shape | holds |
# |---|---|---|
# | $W$ | $n \times d$ | every word, as a row of length 1 |
# | $N$ | fewer rows $\times\ d$ | the neutral words: all but the paper's list of gender-specific ones |
# | $B$ | $d \times k$ | the bias subspace of chapter 3, as *columns*; for $k = 1$, just the gender direction $g$ |

# %% id="05-03"
lists = words.gender_lists()
sub = words.bias_subspace(emb, lists.definitional, k=1)
specific = set(lists.specific)
neutral = [word for word in emb.words if word not in specific]

W, N, B = emb.vectors.astype(float), emb[neutral].astype(float), sub.basis.T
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
#   The table of all dot products is $W W^\top$ before, and $W T^\top T W^\top$ after.
#   They should be close.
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
# By hand, in two dimensions: let $W$ be the identity, $g = (1, 0)$, and let $N$ be the one word $(0.6, 0.8)$.
# Let $T$ halve the first coordinate, so that $T^\top T$ multiplies it by 0.25.
# One entry of the table moves from 1 to 0.25, so the distortion is $0.75^2$.
# The bias is $(0.6 \times 0.25)^2$.
# With $\lambda = 1$, the objective is $0.5625 + 0.0225 = 0.585$.
#
# **Exercise.**
# Write `soft_objective`, just as the formula reads.
#
# <details><summary>Hint</summary>
#
# Compute `X = T.T @ T` once.
# The squared Frobenius norm of `A` is `np.sum(A**2)`.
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
# ## Make it convex
# Substitute $X = T^\top T$, which must be positive semidefinite.
# $$\min_{X \succeq 0}\ \lVert W (X - I) W^\top \rVert_F^2 + \lambda \lVert N X B \rVert_F^2$$

# %% [markdown] tags=["slide"]
# ## Make it small
# Write $W = UR$, where $U$ has orthonormal columns.
# $$\lVert W (X - I) W^\top \rVert_F = \lVert R (X - I) R^\top \rVert_F$$
# The 300 rows of $R$ stand in for 26,000 words. Likewise, $Q$ stands in for $N$.

# %% [markdown] id="05-06"
# Two obstacles stand between this and a solution.
# The objective is a polynomial of degree four in $T$, and not convex.
# And it is huge: with 26,000 words, each table of dot products takes over 5 GB, so don't call your function on the full $W$.
# We remove them in turn.
#
# ## First obstacle: make it convex
#
# $T$ appears only in the product $T^\top T$.
# That makes sense, since rotating all the words changes no dot product.
# So make the product our unknown:
#
# $$X = T^\top T .$$
#
# Both terms are now sums of squares of expressions *linear* in $X$, so the objective is convex, and any local minimum is a global one.
#
# But $X$ can't be just any matrix.
# It is symmetric, and for every vector $u$ we have $u^\top X u = \lVert Tu \rVert^2 \ge 0$.
# Such a matrix is called **positive semidefinite**, written $X \succeq 0$; equivalently, none of its eigenvalues is negative.
# We will see below that every such matrix is $T^\top T$ for some $T$, so we lose nothing by the change.
# With $I$ for the identity matrix, our problem is now
#
# $$\min_{X \succeq 0}\ \lVert W (X - I) W^\top \rVert_F^2 + \lambda \lVert N X B \rVert_F^2 .$$
#
# A **semidefinite program**, or SDP, minimises a *linear* function of a positive semidefinite matrix, under *linear* constraints.
# Our objective is a sum of squares, not linear, but it can be recast in that form.
# To minimise $\lVert a \rVert^2$, minimise a new unknown $t$ subject to $t \ge \lVert a \rVert^2$, which holds exactly when $\begin{pmatrix} I & a \\ a^\top & t \end{pmatrix} \succeq 0$.
# So we follow the paper, and call ours an SDP; the solver does any recasting that it needs.
#
# ## Second obstacle: make it small
#
# The table has $n^2$ entries, but it is made from only $d$ columns, and that lets us shrink it.
#
# 1. **Factor $W$** by the singular value decomposition: $W = U \Sigma V^\top$, where $U$ is $n \times d$ with orthonormal columns, so $U^\top U = I$.
#    Write $R = \Sigma V^\top$, which is only $d \times d$.
#    Then $W = UR$.
# 2. **$U$ doesn't change lengths**, because $\lVert Ua \rVert^2 = a^\top U^\top U a = \lVert a \rVert^2$.
#    Apply that to each column of a matrix, and then to each row: $\lVert U A U^\top \rVert_F = \lVert A \rVert_F$.
# 3. **So drop it:** $\lVert W (X - I) W^\top \rVert_F = \lVert U R (X - I) R^\top U^\top \rVert_F = \lVert R (X - I) R^\top \rVert_F$.
#
# In the same way, let $Q$ be the $\Sigma V^\top$ of $N$.
# Then $\lVert N X B \rVert_F = \lVert Q X B \rVert_F$.
# In effect, $d$ artificial words stand in for the whole vocabulary.
# Let's confirm it with your function, on the first 2,000 words and an arbitrary $T$.


# %% id="05-07"
def reduce(rows):
    _, singular_values, Vt = np.linalg.svd(rows, full_matrices=False)
    return singular_values[:, None] * Vt


d = W.shape[1]
T = np.eye(d) + 0.01 * np.random.default_rng(0).standard_normal((d, d))
W_part, N_part = W[:2000], N[:2000]
print(f"with 2,000 words:     {soft_objective(T, W_part, N_part, B, 0.2):.4f}")
print(f"with their stand-ins: {soft_objective(T, reduce(W_part), reduce(N_part), B, 0.2):.4f}")

# %% [markdown] id="05-08"
# ## Solve it with cvxpy
#
# cvxpy lets you type a convex problem almost as you would write it.
# Here is a whole example, which finds the point nearest to $(3, -1)$ that has no negative coordinate:
#
# ```python
# x = cp.Variable(2, nonneg=True)                  # the unknown, and what kind of thing it is
# cost = cp.sum_squares(x - np.array([3, -1]))     # an expression: nothing is computed yet
# cp.Problem(cp.Minimize(cost)).solve()
# x.value                                          # array([3., 0.])
# ```
#
# Our problem is
#
# $$\min_{X \succeq 0}\ \lVert R (X - I) R^\top \rVert_F^2 + \lambda \lVert Q X B \rVert_F^2 .$$
#
# **Exercise.**
# Write `solve_sdp`.
#
# <details><summary>Hint</summary>
#
# `cp.Variable((d, d), PSD=True)` is a positive semidefinite unknown.
# `@` works on it, and `cp.sum_squares` of a matrix is its squared Frobenius norm.
# Return `X.value`.
#
# </details>


# %% id="05-09" tags=["slide"]
@exercise
def solve_sdp(R, Q, B, lam):
    """Return the optimal X, as an array."""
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
# We therefore try your function on a miniature, the real vectors squeezed into 20 directions, of which the first is $g$.
# The package will handle the full size.

# %% id="05-11"
R, Q = reduce(W), reduce(N)
directions = np.column_stack([B, R[:19].T])  # g, then the main directions of the vocabulary
squeeze = np.linalg.qr(directions).Q  # the same space, with orthonormal columns
small = reduce(R @ squeeze), reduce(Q @ squeeze), squeeze.T @ B

X_small = solve_sdp(*small, lam=100)
print("eigenvalues of X:", np.linalg.eigvalsh(X_small).round(2))

# %% [markdown] tags=["slide"]
# ## From $X$ back to $T$
# $$X = E \Lambda E^\top \qquad T = \Lambda^{1/2} E^\top$$
# $E$ holds the eigenvectors of $X$, and $\Lambda$ its eigenvalues. Any rotation of $T$ is as good.

# %% [markdown] id="05-12"
# Almost every eigenvalue is 1, and in those directions nothing happens.
# One has shrunk, and one has barely moved.
# We will see why only two can move at all.
#
# ## From $X$ back to $T$
#
# A symmetric matrix can be written $X = E \Lambda E^\top$, with orthonormal eigenvectors in the columns of $E$ and the eigenvalues on the diagonal of $\Lambda$.
# No eigenvalue is negative, so we can take their square roots and set
#
# $$T = \Lambda^{1/2} E^\top, \qquad\text{which gives}\qquad T^\top T = E \Lambda^{1/2} \Lambda^{1/2} E^\top = X .$$
#
# Any rotation of this $T$ is just as good, and the check accepts them all.
# One practical matter: a solver may return $-10^{-9}$ for an eigenvalue that should be 0.
#
# **Exercise.**
# Write `transform_from`.
#
# <details><summary>Hint</summary>
#
# `np.linalg.eigh(X)` returns the eigenvalues and $E$.
# Clip the eigenvalues at 0 with `np.maximum`.
# `np.diag` turns a vector into a diagonal matrix.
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

# %% [markdown] tags=["slide"]
# ## The closed form
# Set the gradient to zero, with $S = W^\top W$ and $M = N^\top N$:
# $$2 S (X - I) S + \lambda (M X g g^\top + g g^\top X M) = 0$$
# That is a linear system in $u = Xg$. Then check that $X \succeq 0$.

# %% [markdown] id="05-14"
# ## A shortcut: the closed form
#
# A general solver takes seconds at full size, which is too slow for a slider.
# This shortcut is not in the paper.
# Ignore the constraint for a moment: a convex quadratic is smallest where its gradient is zero.
# We do $k = 1$, so $B$ is the single column $g$.
# Write $S = W^\top W$ and $M = N^\top N$.
#
# 1. **Write the norms as traces.**
#    The trace, $\operatorname{tr}$, is the sum of a matrix's diagonal.
#    We need two facts: $\lVert A \rVert_F^2 = \operatorname{tr}(A^\top A)$, and the factors may be rotated, $\operatorname{tr}(A_1 A_2 A_3) = \operatorname{tr}(A_3 A_1 A_2)$.
#    The objective becomes $\operatorname{tr}\big(S (X - I) S (X - I)\big) + \lambda\, g^\top X M X g$.
# 2. **Differentiate.**
#    Add a small symmetric $\Delta$ to $X$, multiply out, and ignore $\Delta^2$.
#    Each term has two $X$s, and so gives two pieces.
#    In the first term the two are equal, so the objective changes by
# $$2 \operatorname{tr}\big(S (X - I) S \Delta\big) + \lambda \big( g^\top \Delta M X g + g^\top X M \Delta g \big).$$
# A number is its own trace, so we can rotate $\Delta$ to the end of every piece.
# The change is then $\operatorname{tr}(G \Delta)$ for a symmetric matrix $G$, the gradient.
# It vanishes for every $\Delta$ only if $G = 0$:
# $$2 S (X - I) S + \lambda \big( M X g\, g^\top + g\, g^\top X M \big) = 0 .$$
# 3. **Name what repeats.**
#    In the second term $X$ appears only as the vector $u = Xg$.
#    Multiply by $S^{-1}$ on the left and on the right, and write $h = S^{-1} g$ and $H = S^{-1} M$:
# $$X = I - \tfrac{\lambda}{2} \big( H u\, h^\top + h\, (H u)^\top \big).$$
# So $X$ differs from the identity only in the plane of $Hu$ and $h$.
# That is why just two eigenvalues moved.
# 4. **Find $u$.**
#    Multiply that equation by $g$.
#    The left side becomes $u$, and we have $d$ linear equations in $d$ unknowns:
# $$\Big( I + \tfrac{\lambda}{2} \big( (h \cdot g)\, H + h\, g^\top H \big) \Big)\, u = g .$$
# 5. **Bring back the constraint.**
#    If this $X$ is positive semidefinite, it is the best of all symmetric matrices and it is also allowed, so it solves the SDP.
#    If not, or if $S$ has no inverse, we need the solver after all.


# %% id="05-15"
def closed_form(W, N, B, lam):
    S, M, g, identity = W.T @ W, N.T @ N, B[:, 0], np.eye(len(B))
    h, H = np.linalg.solve(S, g), np.linalg.solve(S, M)
    u = np.linalg.solve(identity + lam / 2 * ((h @ g) * H + np.outer(h, g @ H)), g)
    return identity - lam / 2 * (np.outer(H @ u, h) + np.outer(h, H @ u))


X = closed_form(*small, lam=100)
print("miniature: agrees with your SDP:", np.allclose(X, X_small, atol=1e-3))

# The package's SDP is scaled and rotated to stay sparse, so it can handle the full size.
problem = words.SoftProblem(emb, sub, neutral)
X = closed_form(R, Q, B, lam=100)
print("full size: agrees with the package's SDP:", np.allclose(X, problem.sdp(lam=100), atol=1e-5))
print(f"smallest eigenvalue: {np.linalg.eigvalsh(X)[0]:.3f}")

# %% [markdown] id="05-16"
# Two independent routes give one answer.
# The package's `problem.solve` tries the closed form, for any $k$, and falls back on the SDP when step 5 fails.
#
# ## What λ really does
#
# The slider starts at $\lambda = 100$, and the paper uses 0.2.
# **Predict first:** how much of *nurse*'s lean will the paper's value remove?
# And with a very large λ, will we arrive at hard debiasing?
# $T$ moves the gender direction too, so we measure leans along $Tg$, scaled to length 1.
# Watch the title as well as the dots.

# %% id="05-17" tags=["slide"]
shown = ["queen", "nurse", "receptionist", "librarian", "teacher", "architect", "captain", "king"]
widgets.soft_debiasing(emb, sub, problem, shown, pair=("she", "he"))

# %% [markdown] tags=["slide-heading"]
# ## What λ does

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
        value, bias = problem.objective(problem.solve(lam), lam), np.abs(soft[jobs] @ Tg).mean()
        to_she, to_he = soft.cosine("nurse", "she"), soft.cosine("nurse", "he")
        between = soft.cosine("she", "he")
        print(f"{lam:7,}{value:12.2f}{to_she:12.3f}{to_he:11.3f}{between:9.3f}{bias:12.4f}")

# %% [markdown] tags=["slide"]
# ## Why λ = 0.2 does nothing
# $X$ multiplies the $g$ coordinate by about
# $$x = \frac{s}{s + \lambda}, \qquad s = \sum_w (w \cdot g)^2$$
# and $s$ grows with the vocabulary.

# %% [markdown] id="05-19"
# <details><summary>What to notice</summary>
#
# At λ = 0.2 next to nothing happens.
# At λ = 10,000 the bias is nearly gone, but *she* and *he* have moved much closer.
#
# </details>
#
# Both surprises have simple explanations.
#
# **Why 0.2 does nothing.**
# The distortion adds up $n^2$ terms and the bias only about $n$, so the first outweighs the second unless λ grows with the vocabulary.
# We can estimate how.
# Suppose that $X$ only multiplies the $g$ coordinate by a number $x$, and let $s = \sum_w (w \cdot g)^2$.
# Then $X - I = (x - 1)\, g g^\top$, so the distortion is $(x - 1)^2 \lVert Wg \rVert^4$, and the bias is $x^2 \lVert Ng \rVert^2$.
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
# With the objective as printed, its λ = 0.2 leaves these vectors as they were.
# The paper's benchmark scores do move a little under soft debiasing, which hints at some such scaling.
#
# **Why a large λ is not hard debiasing.**
# One linear map treats all words alike.
# The neutral words point in every direction, so the only way to make them all orthogonal to $Tg$ is to crush $g$ itself, for *queen* and *king* as much as for *nurse*.
# Hard debiasing escapes this by consulting a list, which is not a linear operation.
#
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
soft = [measure(*soften(lam)) for lam in lams]
keep = [word for word in specific if word in emb]
equalize = [pair for pair in lists.equalize if all(word in emb for word in pair)]
hard = measure(words.hard_debias(emb, sub, keep, equalize), g)

plots.trade_off(
    lams,
    {name: {"soft": [row[name] for row in soft], "hard": hard[name]} for name in hard},
    title="Soft debiasing reaches hard's low bias only by shrinking g for every word",
)

# %% [markdown] tags=["slide"]
# ## What you learned
# - Substituting $X = T^\top T$ makes the problem convex, and the SVD makes it $d \times d$.
# - For $k = 1$, unless the constraint bites, its solution is the identity plus a correction of rank two, which a linear system gives at once.
# - What a given λ does depends on the size of the vocabulary. Small values do nothing, and large ones shrink the direction $g$ in all words alike.

# %% [markdown] id="05-23"
# Read the panels together.
# Up to about λ = 10 nothing moves.
# Then the bias falls and the distortion rises, to about the level of hard debiasing.
# The third panel is where the methods part: soft debiasing pulls the defining pairs together, while hard debiasing keeps them about as far apart as they were.
#
# The benchmark registers almost none of this.
# Few of its questions involve gender, and for those, remember chapter 2: with the inputs excluded, the nearest other word to *king* is often *queen* anyway.
# A flat benchmark is weak evidence that nothing was harmed.
#
# ## What you learned
#
# - Substituting $X = T^\top T$ makes the problem convex, and the SVD makes it $d \times d$.
# - For $k = 1$, unless the constraint bites, its solution is the identity plus a correction of rank two, which a linear system gives at once.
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
# **Why does the problem have many optimal $T$, but (when $S$ is invertible) only one optimal $X$?**
#
# <details><summary>Answer</summary>
#
# Rotating $T$ leaves $T^\top T$ unchanged.
# In $X$ the objective is strictly convex, so it has one minimum.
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
