"""What the estimators share: scikit-learn's conventions, and scikit-dimension's methods."""

from __future__ import annotations

import numbers
import warnings
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray
from sklearn.base import BaseEstimator, clone
from sklearn.utils import check_random_state
from sklearn.utils.metaestimators import available_if
from sklearn.utils.validation import check_is_fitted, validate_data

from .. import _core
from .._arrays import is_instance, numbers_of
from .._errors import OptionError
from .._estimate import estimate, plan_of
from .._graphs import knn_graph
from .._results import Estimate, outcome_of
from .._run import Run
from .._stack import estimate_stack

if TYPE_CHECKING:
    from typing_extensions import Self

Call = tuple[str, dict[str, Any]]
"""A method's name and its keywords."""

Choice = TypeVar("Choice")

_NUMBERS_IN_A_BATCH = 2**23  # of the patches that are gathered at one time


def choose(name: str, value: Any, choices: Mapping[Any, Choice]) -> Choice:
    if value not in choices:
        known = ", ".join(map(repr, choices))
        raise OptionError(f"{name} is one of {known} in graphdim, not {value!r}")
    return choices[value]


def input_kind(is_distance_matrix: bool) -> str:
    return "distances" if is_distance_matrix else "points"


def threads_of(n_jobs: int | None) -> int:
    """None is every core, as results do not depend on the count."""
    if n_jobs is not None and n_jobs < -1:
        import joblib

        return max(1, joblib.cpu_count() + 1 + n_jobs)
    return max(0, n_jobs or 0)


def seed_of(random_state: Any) -> int:
    """None is seed 0, so that a fit can be repeated."""
    if random_state is None or isinstance(random_state, numbers.Integral):
        return int(random_state or 0)
    if isinstance(random_state, np.random.Generator):
        return int(random_state.integers(2**31))
    return int(check_random_state(random_state).randint(2**31))


def fitting(name: str, count: int, most: int) -> int:
    """As in scikit-dimension, a count of neighbours shrinks to what the sample has."""
    if count > most:
        warnings.warn(
            f"{name}={count} is too many for this sample; using {most}", stacklevel=4
        )
    return min(count, most)


def validated(estimator: BaseEstimator, X: Any, **checks: Any) -> Any:
    if is_instance(X, "torch", "Tensor"):
        X = numbers_of(X)
    return validate_data(estimator, X, accept_sparse="csr", **checks)


class Estimator(BaseEstimator):
    """After `fit`, `dimension_` is the estimate and `result_` is graphdim's whole result."""

    dimension_: Any
    result_: Estimate
    dimension_pw_: NDArray[np.float64]

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _validated(self, X: Any) -> Any:
        for name in [name for name in vars(self) if name.endswith("_")]:
            delattr(self, name)
        return validated(self, X, ensure_min_samples=2)

    def _seed(self) -> int:
        return seed_of(getattr(self, "random_state", None))

    def _keep(self, result: Estimate) -> Self:
        self.result_ = result
        self.dimension_ = result.value
        self.is_fitted_ = True
        return self

    def _smooth(self, neighbors: NDArray[np.int64]) -> None:
        around = np.column_stack([self.dimension_pw_, self.dimension_pw_[neighbors]])
        self.dimension_pw_smooth_ = around.mean(axis=1)

    def _on_patches(
        self, X: Any, neighbors: Any, call: Call, threads: int
    ) -> NDArray[np.float64]:
        """The method's value on the neighbours of each point."""
        method, options = call
        options = {**options, "threads": threads, "seed": self._seed()}
        step = 1 + _NUMBERS_IN_A_BATCH // (neighbors.shape[1] * X.shape[1])
        batches = (
            estimate_stack(
                [X[rows] for rows in neighbors[first : first + step]], method, **options
            )
            for first in range(0, len(neighbors), step)
        )
        return np.concatenate([batch.values for batch in batches])

    # These are no transformers in scikit-learn's sense, as `fit_transform` gives one
    # number. So `transform`, by which it knows one, is there only after `fit`.
    @available_if(lambda self: hasattr(self, "dimension_"))
    def transform(self, X: Any = None) -> Any:
        """`dimension_`. Given X, it is repeated for each row, as scikit-learn requires."""
        if X is None:
            return self.dimension_
        rows = validated(self, X, reset=False).shape[0]
        return np.tile(self.dimension_, (rows, 1))

    def transform_pw(self, X: Any = None) -> Any:
        """`dimension_pw_`, and with it `dimension_pw_smooth_` if that was asked for."""
        check_is_fitted(self, "dimension_pw_")
        if hasattr(self, "dimension_pw_smooth_"):
            return self.dimension_pw_, self.dimension_pw_smooth_
        return self.dimension_pw_


class GlobalEstimator(Estimator):
    """One estimate of the whole cloud."""

    def _call(self, rows: int) -> Call:
        raise NotImplementedError

    def _fit(self, X: Any) -> Self:
        method, options = self._call(X.shape[0])
        return self._keep(estimate(X, method, seed=self._seed(), **options))

    def fit(self, X: Any, y: Any = None) -> Self:
        """Estimates the dimension of the rows of X."""
        return self._fit(self._validated(X))

    def fit_transform(self, X: Any, y: Any = None) -> Any:
        """`dimension_` after `fit`."""
        return self.fit(X).dimension_

    def fit_pw(
        self,
        X: Any,
        precomputed_knn: Any = None,
        smooth: bool = False,
        n_neighbors: int = 100,
        n_jobs: int | None = None,
    ) -> Self:
        """Sets `dimension_pw_` to the estimate on each point's neighbours."""
        X, threads = validated(self, X), threads_of(n_jobs)
        if precomputed_knn is None:
            precomputed_knn = knn_graph(X, n_neighbors, threads=threads).neighbors
        neighbors = np.asarray(precomputed_knn)
        self.dimension_pw_ = self._on_patches(
            X, neighbors, self._call(neighbors.shape[1]), threads
        )
        self.__dict__.pop("dimension_pw_smooth_", None)
        if smooth:
            self._smooth(neighbors)
        return self

    def fit_transform_pw(self, X: Any, *args: Any, **options: Any) -> Any:
        """`transform_pw` after `fit_pw`."""
        return self.fit_pw(X, *args, **options).transform_pw()


class LocalEstimator(Estimator):
    """An estimate at each point, in `dimension_pw_`, pooled into `dimension_`."""

    _neighbors = 20
    _comb = "mean"
    _reads_only_distances = False
    _shrinks_by_itself = False  # the library fits its default k to the distinct points

    def _call(self, k: int, pool: str) -> Call:
        raise NotImplementedError

    def _has_local_estimator(self) -> bool:
        """Whether `local_dimensions` gives the values that the method pools."""
        return True

    def _fit(self, X: Any, call: Call, run: Run) -> None:
        method, options = call
        if not self._has_local_estimator():
            self._keep(
                estimate(X, method, threads=run.threads, seed=run.seed, **options)
            )
            return
        reading, plan = plan_of(method, options)
        local = {"estimator": method, "k": options["k"], "smooth": False}
        with run:
            pooled, self.dimension_pw_ = _core.pooled_and_local(
                reading.cloud(X).core, plan, local, run
            )
        self._keep(outcome_of(pooled).get())

    def fit(
        self,
        X: Any,
        y: Any = None,
        precomputed_knn_arrays: tuple[Any, Any] | None = None,
        smooth: bool = False,
        n_neighbors: int | None = None,
        comb: str | None = None,
        n_jobs: int | None = None,
    ) -> Self:
        """Estimates the dimension at each row, from its `n_neighbors` nearest.

        `comb` pools them by "mean", "median" or the harmonic mean, "mle".
        `precomputed_knn_arrays` is (distances, indices). With `smooth`,
        `dimension_pw_smooth_` is the mean over each point and its neighbours.
        """
        X, run = self._validated(X), Run(threads_of(n_jobs), self._seed(), None)
        distances, neighbors = precomputed_knn_arrays or (None, None)
        wanted = (
            n_neighbors or self._neighbors if distances is None else distances.shape[1]
        )
        self.n_neighbors_ = k = fitting("n_neighbors", wanted, X.shape[0] - 1)
        self.comb_ = comb or self._comb
        pools = {"mle": "harmonic", "mean": "mean", "median": "median"}
        method, options = self._call(k, choose("comb", self.comb_, pools))
        if self._shrinks_by_itself and n_neighbors is None and distances is None:
            options["k"] = None
        if distances is not None and self._reads_only_distances:
            table = {"input": "neighbors", "indices": neighbors}
            self._fit(distances, (method, options | table), run)
        else:
            self._fit(X, (method, options), run)
        if smooth:
            check_is_fitted(
                self,
                "dimension_pw_",
                msg="With these options %(name)s has no value for each point.",
            )
            self._smooth(
                knn_graph(X, k, threads=run.threads).neighbors
                if neighbors is None
                else neighbors
            )
        return self

    def fit_transform(self, X: Any, y: Any = None, *args: Any, **options: Any) -> Any:
        """`dimension_` after `fit`."""
        return self.fit(X, y, *args, **options).dimension_

    def fit_transform_pw(self, X: Any, *args: Any, **options: Any) -> Any:
        """`transform_pw` after `fit`."""
        return self.fit(X, None, *args, **options).transform_pw()


def asPointwise(
    data: Any,
    class_instance: GlobalEstimator,
    precomputed_knn: Any = None,
    n_neighbors: int = 100,
    n_jobs: int | None = None,
) -> NDArray[np.float64]:
    """A global estimator's value on the neighbours of each point."""
    fitted = clone(class_instance).fit_pw(
        data, precomputed_knn, n_neighbors=n_neighbors, n_jobs=n_jobs
    )
    return fitted.dimension_pw_
