"""A network with one hidden layer, trained and certified against deletion."""

import time
import warnings
from collections.abc import Iterator
from typing import Any, Self

import numpy as np
import scipy.sparse as sp
from numpy.typing import ArrayLike
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.utils import check_random_state, column_or_1d, gen_batches
from sklearn.utils.multiclass import check_classification_targets
from sklearn.utils.validation import check_is_fitted, validate_data

from .._inputs import InputError, number, whole_number
from ._network_bounds import exact_margin, interval_bound, linear_bound
from ._network_training import BATCH, Network, train
from ._sparse import Matrix, gaps_as_zeros, non_zeros
from .fdrop import CollapseWarning, NotConvergedWarning, fitting


def _columns_in_use(rows: sp.csr_array) -> np.ndarray:
    """The columns that hold a non-zero. The first column is always among them, so that there is one."""
    return np.union1d(rows.indices, [0])


def _column_sizes(rows: sp.csr_array) -> np.ndarray:
    """Each column's largest size. A rarely filled column, as at an image's edge, gets at least the median size."""
    n, d = rows.shape
    sizes = abs(rows).max(axis=0).toarray().ravel()
    is_rare = np.bincount(rows.indices, minlength=d) < min(30, n / 2)
    return np.where(is_rare, np.maximum(sizes, np.median(sizes) or 1), sizes)


class FDROPNetwork(ClassifierMixin, BaseEstimator):
    """A network for two classes, trained against the deletion of up to `K` features from each example.

    Its score is v · relu(W x + b) + c. Letting each hidden unit lose its own worst K features gives a lower bound on
    the margin, and training minimises that bound's log loss. This is interval bound propagation (Gowal et al. 2018).
    The problem is not convex, so the weights are not certified to be the best, but the bound holds for any weights.

    Training divides each column by its largest size, and the weights then take that back, so units don't matter.
    NaN is a feature that is already deleted, and reads as 0.

    Derived in chapter 14, “Two ways to train”.

    Parameters:
        K: the adversary's budget. With 0, this is a plain network.
        hidden: the number of hidden units.
        random_state: for the first weights and the order of the examples.
        alpha: the weight of the penalty ½ (‖W‖² + ‖v‖²), beside the mean loss.
        epochs: the passes over the examples. A small table gets more, so that there are at least ten steps for each.
        learning_rate: Adam's largest step.
        adversary: "bound" for certified training, or "attack" for adversarial training on what `attack` leaves.

    Attributes:
        classes_: the two labels, sorted.
        network_: the tuple (W, b, v, c), with a row of W for each hidden unit.

    Warns:
        CollapseWarning: if it gives every training example the same label.

    Example:
        No line separates these classes. Each feature comes twice, so the network can spare any one.

        >>> from fairdrop import robust
        >>> X = [[1, 1, 1, 1], [-1, -1, -1, -1], [1, 1, -1, -1], [-1, -1, 1, 1]]
        >>> y = ["same", "same", "different", "different"]
        >>> net = robust.FDROPNetwork(K=1, random_state=0).fit(X, y)
        >>> net.certified_margins(X, y, K=1) > 0
        array([ True,  True,  True,  True])
    """

    def __init__(
        self,
        K: int = 1,
        hidden: int = 32,
        random_state: int | None = None,
        alpha: float = 1e-4,
        epochs: int = 20,
        learning_rate: float = 0.01,
        adversary: str = "bound",
    ) -> None:
        self.K = K
        self.hidden = hidden
        self.random_state = random_state
        self.alpha = alpha
        self.epochs = epochs
        self.learning_rate = learning_rate
        self.adversary = adversary

    def fit(self, X: Matrix, y: ArrayLike) -> Self:
        """Train on an array, a sparse matrix or a data frame. If that fails, the model is left unfitted."""
        with fitting(self):
            hidden = whole_number("hidden", self.hidden, 1)
            alpha = number("alpha", self.alpha, zero=True)
            rate = number("learning_rate", self.learning_rate)
            if self.adversary not in ("bound", "attack"):
                raise InputError(f"adversary must be 'bound' or 'attack'; got {self.adversary!r}.")
            X, y = validate_data(self, X, y, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False)
            X = gaps_as_zeros(X)
            check_classification_targets(y)
            self.classes_ = np.unique(y)
            if len(self.classes_) < 2:
                raise InputError(f"y has only one class, {self.classes_.tolist()[0]!r}. A classifier needs two.")
            if len(self.classes_) > 2:
                raise InputError(f"Only binary classification is supported; y has {len(self.classes_)} classes.")

            rng = check_random_state(self.random_state)
            rows = non_zeros(X)
            used = _columns_in_use(rows)  # a column of zeros teaches nothing, and gets weights of 0
            scaled = rows[:, used]
            sizes = _column_sizes(scaled)
            scaled.data /= sizes[scaled.indices]  # 0 stays 0, so a deletion means what it did

            n, d = scaled.shape
            W = rng.normal(0, d**-0.5, (hidden, d)) * np.isin(used, rows.indices)
            net = Network(W, np.zeros(hidden), rng.normal(0, hidden**-0.5, hidden), np.zeros(()))
            steps = whole_number("epochs", self.epochs, 1) * max(-(-n // BATCH), 10)
            order: list[np.ndarray] = []
            while len(order) < steps:
                order += np.array_split(rng.permutation(n), -(-n // BATCH))
            train(net, scaled, self._signs(y), order, self._budget(self.K), self.adversary, alpha, rate)
            if not all(np.isfinite(part).all() for part in net):
                raise InputError("The training overflowed. Lower learning_rate.")

            W = np.zeros((hidden, X.shape[1]), order="F")  # so that a sparse X @ W.T needs no copy of it
            W[:, used] = net.W / sizes
            self.network_ = (W, net.b, net.v, float(net.c))
        if len(np.unique(self._scores(X) > 0)) == 1:
            remedy = (
                "a smaller K, " * (self.K > 0) + "more epochs, a smaller alpha, or more examples of the rarer class"
            )
            message = f"With K = {self.K}, the network gives every training example the same label. Try {remedy}."
            warnings.warn(message, CollapseWarning, stacklevel=2)
        return self

    def decision_function(self, X: Matrix) -> np.ndarray:
        """The score of each row: positive for `classes_[1]`."""
        return self._scores(self._checked(X))

    def _checked(self, X: Matrix) -> Matrix:
        check_is_fitted(self)
        X = validate_data(self, X, accept_sparse="csr", dtype=np.float64, ensure_all_finite=False, reset=False)
        return gaps_as_zeros(X)

    def _scores(self, X: Matrix) -> np.ndarray:
        W, b, v, c = self.network_
        return np.maximum(X @ W.T + b, 0) @ v + c

    def predict(self, X: Matrix) -> np.ndarray:
        """The label, out of `classes_`, of each row of `X`."""
        is_second = self.decision_function(X) > 0
        return self.classes_[is_second.astype(int)]

    def certified_margins(
        self, X: Matrix, y: ArrayLike, K: int, bound: str = "interval", time_limit: float = 60.0
    ) -> np.ndarray:
        """A lower bound on each example's margin after any `K` deletions. Above 0, no deletion can make it wrong.

        Parameters:
            bound: "interval", which training uses; "linear", which is often higher, but not always; or "exact", the
                worst margin itself, less its rounding error, by branch and bound for each example.
            time_limit: the seconds that "exact" may take in all.

        Warns:
            NotConvergedWarning: if the time runs out. The examples that are left get the best lower bound found.
        """
        if bound not in ("interval", "linear", "exact"):
            raise InputError(f"bound must be 'interval', 'linear' or 'exact'; got {bound!r}.")
        if bound == "exact":
            return self._exact_margins(X, y, K, number("time_limit", time_limit))
        method = interval_bound if bound == "interval" else linear_bound
        batches = self._batches(*self._examples(X, y))
        return np.concatenate([method(net, rows, signs, self._budget(K)) for net, rows, signs, _ in batches])

    def _exact_margins(self, X: Matrix, y: ArrayLike, K: int, time_limit: float) -> np.ndarray:
        deadline = time.perf_counter() + time_limit
        rows, signs = self._examples(X, y)
        lower = np.maximum(self.certified_margins(X, y, K, "interval"), self.certified_margins(X, y, K, "linear"))
        upper = signs * self._scores(self.attack(X, y, K))
        is_open = ~np.isclose(lower, upper, rtol=1e-12, atol=0)
        is_decided = (lower > 0) | (upper <= 0)
        for i in sorted(np.flatnonzero(is_open), key=is_decided.__getitem__):  # first where the sign is in doubt
            if (seconds := deadline - time.perf_counter()) <= 0:
                break
            net, example, _, _ = next(self._batches(rows[[i]], signs[[i]]))
            proved, is_exact = exact_margin(net, example[0], signs[i], self._budget(K), seconds)
            lower[i] = max(lower[i], proved)
            is_open[i] = not is_exact
        if is_open.any():
            message = (
                f"After {time_limit:g} s, {is_open.sum():,} of the {len(lower):,} margins are lower bounds, and not "
                "exact. Raise time_limit, or give fewer examples."
            )
            warnings.warn(message, NotConvergedWarning, stacklevel=3)
        return lower

    def attack(self, X: Matrix, y: ArrayLike, K: int) -> Matrix:
        """`X` with up to `K` features deleted from each row, each time the most harmful. It is sparse if `X` is."""
        from ._solvers.network import greedy_deletion

        damaged = []
        for net, rows, signs, used in self._batches(*self._examples(X, y)):
            is_kept = np.ones((len(rows), rows.shape[1] + 1), dtype=bool)
            np.put_along_axis(is_kept, greedy_deletion(net.W, net.b, net.v, rows, signs, self._budget(K)), False, 1)
            left = non_zeros(rows * is_kept[:, :-1])
            damaged.append(sp.csr_array((left.data, used[left.indices], left.indptr), (len(rows), self.n_features_in_)))
        stacked = sp.vstack(damaged, format="csr")
        return stacked if sp.issparse(X) else stacked.toarray()

    def _examples(self, X: Matrix, y: ArrayLike) -> tuple[sp.csr_array, np.ndarray]:
        rows = non_zeros(self._checked(X))
        signs = self._signs(column_or_1d(y))
        if len(signs) != rows.shape[0]:
            raise InputError(f"X has {rows.shape[0]:,} rows, and y has {len(signs):,} labels.")
        return rows, signs

    def _batches(
        self, rows: sp.csr_array, signs: np.ndarray
    ) -> Iterator[tuple[Network, np.ndarray, np.ndarray, np.ndarray]]:
        """The network and some examples, both cut to the columns that those use; their signs; and those columns."""
        W, b, v, c = map(np.asarray, self.network_)
        for batch in gen_batches(len(signs), BATCH):
            some = rows[batch]
            used = _columns_in_use(some)
            yield Network(np.ascontiguousarray(W[:, used]), b, v, c), some[:, used].toarray(), signs[batch], used

    def _signs(self, y: ArrayLike) -> np.ndarray:
        labels = np.asarray(y)
        if strange := set(labels.tolist()) - set(self.classes_.tolist()):
            raise InputError(f"y holds {strange.pop()!r}, but the model was fitted on {self.classes_.tolist()}.")
        return np.where(labels == self.classes_[1], 1.0, -1.0)

    def _budget(self, K: int) -> int:
        return min(whole_number("K", K), self.n_features_in_)

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        tags.input_tags.allow_nan = True
        tags.classifier_tags.multi_class = False
        tags.classifier_tags.poor_score = self.K != 0  # as for FDROP
        return tags
