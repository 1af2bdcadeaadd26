# %% [markdown] tags=["slide"]
# # A. Convexity: a primer
# Why can a computer promise that it has found the *best* answer to some problems, and not to others?
#
# For FDROP, in Globerson and Roweis (2006), and for soft debiasing, in Bolukbasi et al. (2016).

# %% [markdown] id="A-opening"
# # A. Convexity: a primer
#
# **Why can a computer promise that it has found the *best* answer to some problems, and not to others?**
# The promise holds for problems of one shape, which is called *convex*.
# FDROP is built on it: Globerson and Roweis turn a game against an adversary into one convex problem.
# Bolukbasi et al. need it only for soft debiasing, in chapter 5; their main method, hard debiasing, is a projection.

# %% [markdown] tags=["slide"]
# ## You will
# 1. tell a convex problem from one that is not, and say why that matters;
# 2. meet the three kinds that the course uses: linear, quadratic and semidefinite programs;
# 3. type two of them into the library cvxpy, and read its complaints.

# %% [markdown] id="A-goals"
# You will:
#
# 1. tell a convex problem from one that is not, and say why that matters;
# 2. meet the three kinds that the course uses: linear, quadratic and semidefinite programs;
# 3. type two of them into the library cvxpy, and read its complaints.
#
# *About 40 minutes. Read it before chapter 5 or chapter 7. It needs no network. Terms are in the [notation and glossary](notation-and-glossary.md).*

# %% id="A-imports"
import cvxpy as cp
import numpy as np

from fairdrop import plots
from fairdrop.exercises import check, exercise, show_solution

# %% [markdown] tags=["slide"]
# ## Convex: no chord passes under the graph
# $$f\big((1 - \theta)\, a + \theta\, b\big) \le (1 - \theta)\, f(a) + \theta\, f(b), \qquad 0 \le \theta \le 1$$
# A chord is a straight line between two points of the graph, at $a$ and $b$. $\theta$ says how far along it we are.

# %% [markdown] id="A-convex"
# ## Convex sets and functions
#
# A **set** is convex if the straight line between any two of its points stays inside it.
# A disc is convex, and a ring is not.
# Nor is the set $\{0, 1\}$, though the interval from 0 to 1 is.
# The intersection of two convex sets is convex too, so we can pile up as many convex *constraints*, or conditions on the answer, as we like.
#
# A **function** $f$ is convex if no *chord*, the straight line between two points of its graph, passes under the graph.
# For any points $a$ and $b$, and any share $\theta$ of the way from one to the other,
#
# $$f\big((1 - \theta)\, a + \theta\, b\big) \ \le\ (1 - \theta)\, f(a) + \theta\, f(b).$$

# %% [markdown] id="A-jensen" tags=["slide-notes"]
# By hand, for $f(x) = x^2$, halfway from $a = 0$ to $b = 2$: the graph is at 1, and the chord is at $(0 + 4) / 2 = 2$.
# In words, *the function of a mean is at most the mean of the function*.
# That holds for the mean of any number of points, and is called **Jensen's inequality**.


# %% id="A-chords" tags=["slide"]
def bowl(x):
    return x**2 / 2 + 2


def two_dips(x):
    return (x**2 - 1) ** 2 + 0.3 * x


x = np.linspace(-1.5, 1.5, 200)
ends = np.array([-1.2, 1.1])
chart = plots.lines(
    x,
    {"convex": bowl(x), "not convex": two_dips(x)},
    title="A chord (dashed) stays above a convex graph, but passes under a bump",
    xlabel="x",
    ylabel="f(x)",
)
for f in (bowl, two_dips):
    chart.axes[0].plot(ends, f(ends), "o--", color="black", linewidth=1.2)
chart

# %% [markdown] tags=["slide"]
# ## In a convex problem, every dip is the deepest
# If a lower point existed, the chord to it would go downhill at once.
#
# The graph lies under the chord, so it would go downhill too.

# %% [markdown] id="A-local"
# Walk downhill on the lower curve from the right, and you stop near $x = 1$.
# That is a **local minimum**: no small step improves it, and yet the dip on the left is deeper.
#
# A convex function has no such trap.
# Suppose that you stand at $a$, and that some $b$ is lower.
# The chord from $a$ to $b$ goes downhill from its very start, and the graph is no higher than the chord, so a small step towards $b$ is an improvement.
# A point that meets all of a problem's constraints is called **feasible**.
# If the **feasible set**, of all such points, is convex, then the step towards $b$ stays feasible.
#
# So in a **convex problem**, which minimises a convex function over a convex set, **every local minimum is a global one**.
# A solver can stop when it finds no way down, and know that it has finished.

# %% [markdown] tags=["slide"]
# ## Building convex functions
# - Start from lines, squares and lengths.
# - Add them, with weights that are not negative.
# - Take a **maximum**. A minimum won't do.

# %% [markdown] id="A-rules"
# ## Building convex functions
#
# You will seldom check chords.
# You build a function from convex parts, by rules that keep it convex:
#
# - **The parts.** A linear function, a square and a length are convex.
#   (In this course, "linear" allows an added constant, which is also called **affine**.)
# - **A linear function inside** does no harm: $(3x - 1)^2$ is convex because $x^2$ is.
# - **A sum** of convex functions is convex, with any weights that are not negative.
# - **A maximum** of convex functions is convex.
#   A chord of the maximum lies on or above each function's own chord. So it lies on or above each function, and hence their maximum.

# %% [markdown] id="A-concave" tags=["slide-notes"]
# The rule for a maximum is the key to FDROP, where an adversary picks the worst of many losses.
# There is no such rule for a minimum.
# A minimum of lines is **concave**, which means that its negative is convex: a hill, where a convex function is a valley.

# %% id="A-maximum" tags=["slide"]
x = np.linspace(-2, 2, 200)
straight = np.array([-x - 0.5, 0.1 * x + 0.2, 1.2 * x - 0.8])
chart = plots.lines(
    x,
    {"their maximum": straight.max(axis=0), "their minimum": straight.min(axis=0)},
    title="The maximum of three lines is convex, and their minimum is concave",
    xlabel="x",
    ylabel="f(x)",
)
chart.axes[0].plot(x, straight.T, ":", color="black", linewidth=1)
chart

# %% [markdown] tags=["slide"]
# ## Three kinds of convex program
# | | Minimises | Subject to |
# |---|---|---|
# | linear (LP) | a linear function | linear constraints |
# | quadratic (QP) | squares, plus a linear function | linear constraints |
# | semidefinite (SDP) | a linear function of a matrix, or squares | linear constraints, and no negative eigenvalue |

# %% [markdown] id="A-programs"
# ## Three kinds of program
#
# "Program" is an old word for a problem of optimisation.
# The function to minimise is its **objective**, and the limits on the unknowns are its **constraints**.
#
# | Kind | Objective | Constraints | In this course |
# |---|---|---|---|
# | **linear program** (LP) | linear | linear equations and inequalities | the adversary, in chapter 8 |
# | **quadratic program** (QP) | a sum of squares, plus a linear part | the same | the SVM and FDROP, in 7 and 8 |
# | **semidefinite program** (SDP) | linear, or a sum of squares, in the entries of a symmetric matrix | the same, and the matrix has no negative eigenvalue | soft debiasing, in 5 |
#
# To *maximise* $f$ is to minimise $-f$.
# So maximising a linear or concave function is a convex problem, and maximising $x^2$ is not.

# %% [markdown] id="A-cvxpy" tags=["slide-notes"]
# The library **cvxpy**, imported as `cp`, takes any of the three kinds, typed much as you would write it, and hands it to a solver.
# Here is a QP: find the point nearest to $(3, -1)$ that has no negative coordinate, and whose coordinates add up to at most 2.

# %% [markdown] tags=["slide-heading"]
# ## The nearest feasible point to (3, −1)
# A QP: no coordinate may be negative, and they add up to at most 2.

# %% id="A-first-program" tags=["slide"]
point = cp.Variable(2, nonneg=True)  # two unknowns, neither of them negative
objective = cp.sum_squares(point - np.array([3, -1]))  # an expression: nothing is computed yet
constraints = [cp.sum(point) <= 2]
lowest = cp.Problem(cp.Minimize(objective), constraints).solve()
print(f"the point {point.value.round(3)}, at a squared distance of {lowest:.3f}")

# %% [markdown] tags=["slide"]
# ## cvxpy in one slide
# | You want | Write |
# |---|---|
# | a matrix product | `A @ X` |
# | a product, entry by entry | `cp.multiply(A, X)` |
# | the total of each row | `cp.sum(X, axis=1)` |
# | one constraint for each row | `X <= z[:, None]` |
# | the answer, after solving | `X.value` |

# %% [markdown] id="A-syntax"
# A variable has no numbers until `solve` fills in its `value`, and that value is right only to the solver's accuracy: expect $10^{-9}$, of either sign, where you hoped for 0.
# NumPy's functions need numbers, so use cvxpy's on anything that holds a variable.
#
# | You want | Write | Note |
# |---|---|---|
# | one unknown; $n$ of them; a table | `cp.Variable()`, `cp.Variable(n)`, `cp.Variable((n, d))` | a table's shape is one tuple |
# | a matrix product | `A @ X` | |
# | a product, entry by entry | `cp.multiply(A, X)` | unlike in NumPy, `*` is only for a single number |
# | the total; the total of each row | `cp.sum(X)`, `cp.sum(X, axis=1)` | |
# | the sum of the squared entries | `cp.sum_squares(X)` | |
# | $\max(0, x)$ for each entry | `cp.pos(X)` | |
# | a matrix's diagonal; or a vector as a diagonal matrix | `cp.diag(X)` | `A @ cp.diag(w)` multiplies column $j$ of `A` by $w_j$ |
# | constraints | `<=`, `>=`, `==` | they hold for every entry |
#
# Shapes *broadcast* as in NumPy.
# If `X` has a row for each entry of `z`, then `z[:, None]` is a column, and `X <= z[:, None]` keeps every entry of row $i$ at or below $z_i$.
# When in doubt, print an expression's `shape`.

# %% id="A-shapes"
X = cp.Variable((2, 3))
z = cp.Variable(2)
w = cp.Variable(3)
A = np.ones((2, 3))
print("A @ w:            ", (A @ w).shape)
print("A @ cp.diag(w):   ", (A @ cp.diag(w)).shape)
print("cp.sum(X, axis=1):", cp.sum(X, axis=1).shape)
print("z[:, None] + X:   ", (z[:, None] + X).shape)

# %% [markdown] tags=["slide"]
# ## An LP of your own
# Bakery $i$ has some kilos of bread, and shop $j$ must get exactly its order. Each kilo from $i$ to $j$ has a cost.
#
# **What are the unknowns, and what limits them?**

# %% [markdown] id="A-bread"
# Now an LP of your own, known as the **transportation problem**.
# Bakeries deliver to shops.
# Bakery $i$ has `stock[i]` kilos of bread, shop $j$ must get exactly `orders[j]` kilos, and each kilo from $i$ to $j$ costs `cost[i, j]`.
#
# By hand: two bakeries have a kilo each, two shops order a kilo each, and the costs are $\begin{pmatrix} 1 & 2 \\ 2 & 5 \end{pmatrix}$.
# Take the cheapest road first, and you are left with the dearest, for $1 + 5 = 6$.
# The best plan costs $2 + 2 = 4$.

# %% [markdown] id="A-bread-task" tags=["slide-notes"]
# **Exercise (needs an idea).**
# Write `cheapest_plan`.
# You must decide what the unknowns are, and what limits them.
#
# <details><summary>Hint 1: a nudge</summary>
#
# There is one unknown for each road.
# What do a row's unknowns add up to, and a column's?
# What would the solver do if an amount could be negative?
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `cp.Variable` takes a shape and `nonneg`.
# You need `cp.multiply`, and `cp.sum` both with and without an `axis`.
#
# </details>


# %% id="A-cheapest-plan" tags=["slide"]
@exercise
def cheapest_plan(cost, stock, orders):
    """Return the kilos to send on each road, as an array shaped like `cost`.

    There is enough bread in all, and a bakery may have some left over.
    """
    # BEGIN SOLUTION
    plan = cp.Variable(cost.shape, nonneg=True)
    bill = cp.sum(cp.multiply(cost, plan))
    within_stock = cp.sum(plan, axis=1) <= stock
    as_ordered = cp.sum(plan, axis=0) == orders
    cp.Problem(cp.Minimize(bill), [within_stock, as_ordered]).solve()
    return plan.value
    # END SOLUTION


check(cheapest_plan)

# %% [markdown] tags=["slide"]
# ## Positive semidefinite
# $$X \succeq 0 \quad\text{means}\quad u^\top X u \ge 0 \ \text{ for every } u$$
# It is about the eigenvalues of a symmetric matrix, and not about the signs of its entries.

# %% [markdown] id="A-semidefinite"
# ## A matrix as the unknown
#
# A symmetric matrix $X$ is **positive semidefinite**, written $X \succeq 0$, if $u^\top X u \ge 0$ for every vector $u$.
# That is the same as having no negative eigenvalue.
# It is also the same as being the table of dot products of some vectors, their **Gram matrix**, which is why chapter 5 needs it.
# Each $u$ sets one linear constraint on the entries of $X$, so these matrices form a convex set.
#
# Being positive semidefinite has nothing to do with the signs of the entries.
# $\begin{pmatrix} 1 & -1 \\ -1 & 1 \end{pmatrix}$ qualifies: it holds the dot products of two opposite unit vectors.
# $\begin{pmatrix} 1 & 2 \\ 2 & 1 \end{pmatrix}$ doesn't: no two unit vectors have a dot product of 2, and $u = (1, -1)$ gives $-2$.
# In cvxpy, `cp.Variable((d, d), PSD=True)` is a symmetric unknown with $X \succeq 0$.
#
# Suppose that a survey finds tea and coffee perfectly correlated, coffee and cake too, but tea and cake perfectly opposed.
# No data could give that.
# A true table of correlations is a table of cosines, so it is positive semidefinite, with 1s on its diagonal.

# %% [markdown] id="A-semidefinite-task" tags=["slide-notes"]
# **Exercise.**
# Write `nearest_correlations`, which finds the nearest table that could be true.
#
# <details><summary>Hint 1: a nudge</summary>
#
# This is the nearest-point program from above, with a matrix in place of the point.
# One of the two requirements goes in the variable, and the other in a constraint.
#
# </details>
# <details><summary>Hint 2: the tools</summary>
#
# `cp.Variable` takes `PSD`, `cp.diag` picks out a diagonal, and `cp.sum_squares` works on a matrix.
#
# </details>


# %% id="A-nearest-correlations" tags=["slide"]
@exercise
def nearest_correlations(A):
    """Return the positive semidefinite X, with 1s on its diagonal, that is nearest to A.

    A is symmetric. The distance is the sum of the squared differences of the entries.
    """
    # BEGIN SOLUTION
    X = cp.Variable(A.shape, PSD=True)
    distance = cp.sum_squares(X - A)
    cp.Problem(cp.Minimize(distance), [cp.diag(X) == 1]).solve()
    return X.value
    # END SOLUTION


check(nearest_correlations)

# %% [markdown] tags=["slide-heading"]
# ## Tea, coffee and cake: the nearest table that could be true
# A survey gave tea and coffee a correlation of 1, coffee and cake 1, and tea and cake −1. An SDP mends it:

# %% id="A-survey" tags=["slide"]
survey = np.array([[1, 1, -1], [1, 1, 1], [-1, 1, 1]])
mended = nearest_correlations(survey)
print(mended.round(2))
print(f"lowest eigenvalue before: {np.linalg.eigvalsh(survey)[0]:.2f}")
print(f"and its size after:        {abs(np.linalg.eigvalsh(mended)[0]):.2f}")

# %% [markdown] id="A-dcp"
# The mended table holds the cosines of three vectors that lie 60° apart in a plane.
# Its lowest eigenvalue is 0, so it is on the very edge of the feasible set, as a nearest point should be.

# %% [markdown] id="A-when-cvxpy-refuses" tags=["slide-notes"]
# ## When cvxpy refuses
#
# cvxpy accepts a problem only if it can *prove* it convex, from its parts, by rules like those for sums and maxima.
# It calls its rules **DCP**, for disciplined convex programming.
# Here we multiply two unknowns.

# %% [markdown] tags=["slide-heading"]
# ## cvxpy refuses a product of two unknowns

# %% id="A-dcp-error" tags=["slide"]
a = cp.Variable(name="a")
b = cp.Variable(name="b")
try:
    cp.Problem(cp.Minimize(cp.square(a * b - 1))).solve()
except cp.DCPError as error:
    print(str(error).replace(". ", ".\n"))

# %% [markdown] id="A-closing"
# Read the last line first: it names the smallest part that breaks the rules.
# Here cvxpy is right to refuse.
# The objective is 0 at $(a, b) = (1, 1)$ and at $(-1, -1)$, and 1 halfway between, so its graph rises above that chord.
#
# The usual causes are a product of two unknowns, maximising a convex function, and `==` between things that are not linear.
# Sometimes the cure is to choose other unknowns: chapter 5 replaces the product $T^\top T$ by one unknown matrix.
# FDROP needs another idea, **duality**, with which chapter 8 turns the adversary's maximum into a minimum.

# %% [markdown] tags=["slide"]
# ## What you learned
# - In a convex problem, every local minimum is global.
# - Sums and maxima keep convexity. Minima, and products of unknowns, may not.
# - cvxpy solves what it can prove convex: LPs, QPs and SDPs among them.

# %% [markdown] id="A-what-you-learned"
# ## What you learned
#
# - In a convex problem, every local minimum is global.
# - Sums and maxima keep convexity.
#   Minima, and products of unknowns, may not.
# - cvxpy solves what it can prove convex: LPs, QPs and SDPs among them.
#
# **What this doesn't show.**
# Convex doesn't mean quick: a program can still be too large to write down.
# And a refusal doesn't prove that a function is not convex, only that cvxpy can't see it in the way that you wrote it.
#
# ## Check your understanding
#
# **Is $\max(0,\ 1 - x)$ convex? Is $\min(1,\ x^2)$?**
#
# <details><summary>Answer</summary>
#
# $\max(0,\ 1 - x)$ is a maximum of two lines, so it is convex.
# $\min(1,\ x^2)$ is not: halfway from 0 to 2 the graph is at 1, and the chord at 0.5.
#
# </details>
#
# **Can a convex problem have more than one best answer?**
#
# <details><summary>Answer</summary>
#
# Yes, if the objective is flat at its lowest, as when two roads cost the same.
# All the best answers have the same value, and so has every point between two of them.
#
# </details>
#
# **The bakeries may now send only whole loaves. Is the problem still convex?**
#
# <details><summary>Answer</summary>
#
# No, since halfway from one loaf to two is not feasible.
# But here it costs nothing to allow fractions anyway, which is called a **relaxation**.
# If every stock and order is a whole number, then every corner of the feasible set has whole numbers too, and some corner is always a best answer.
# Relaxing chapter 8's adversary costs nothing either, but in an optional section of chapter 10, a relaxation changes the answer.
#
# </details>
#
# **Further reading.**
# Boyd and Vandenberghe, [Convex Optimization](https://web.stanford.edu/~boyd/cvxbook/), chapters 2 to 4.
# The [cvxpy tutorial](https://www.cvxpy.org/tutorial/index.html).
#
# Next: [5. Soft debiasing](05_soft_debiasing.ipynb), or [7. The deletion game](07_deletion_game.ipynb).
