"""The estimators that pool a value at each point."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .._estimate import estimate
from .._graphs import knn_graph
from .._run import Run
from ._base import (
    Call,
    LocalEstimator,
    choose,
    input_kind,
)

if TYPE_CHECKING:
    from typing_extensions import Self


@dataclass(eq=False, repr=False)
class MLE(LocalEstimator):
    """`graphdim.mle`. With noise, or without `neighborhood_based`, it has no `dimension_pw_`."""

    _comb = "mle"
    _reads_only_distances = True

    dnoise: str | None = None
    sigma: float = 0
    n: int | None = None
    integral_approximation: str = "Haro"
    unbiased: bool = False
    neighborhood_based: bool = True
    K: int = 5

    def _noise(self) -> float:
        return choose("dnoise", self.dnoise, {None: 0, "dnoiseGaussH": self.sigma})

    def _call(self, k: int, pool: str) -> Call:
        choose("integral_approximation", self.integral_approximation, {"Haro": None})
        return "mle", {
            "k": k,
            "pool": pool,
            "unbiased": self.unbiased,
            "noise": self._noise(),
            "shortest_pairs": not self.neighborhood_based,
        }

    def _has_local_estimator(self) -> bool:
        return self.neighborhood_based and not self._noise()

    def _fit(self, X: Any, call: Call, run: Run) -> None:
        super()._fit(X, call, run)
        if self.unbiased and self._has_local_estimator():
            self.dimension_pw_ *= (self.n_neighbors_ - 2) / (self.n_neighbors_ - 1)


class MOM(LocalEstimator):
    """`graphdim.mom`."""

    _neighbors = 100
    _shrinks_by_itself = True
    _reads_only_distances = True

    def _call(self, k: int, pool: str) -> Call:
        return "mom", {"k": k, "pool": pool}


@dataclass(eq=False, repr=False)
class TLE(LocalEstimator):
    """`graphdim.tle`, whose cut-off is relative: `epsilon` has no effect."""

    epsilon: float = 1e-4

    def _call(self, k: int, pool: str) -> Call:
        return "tle", {"k": k, "pool": pool}


@dataclass(eq=False, repr=False)
class MADA(LocalEstimator):
    """`graphdim.farahmand`, which caps each point at the number of columns."""

    _reads_only_distances = True

    DM: bool = False

    def _call(self, k: int, pool: str) -> Call:
        choose("comb", pool, {"mean": None})
        return "fsa", {"k": k, "input": input_kind(self.DM)}


@dataclass(eq=False, repr=False)
class ESS(LocalEstimator):
    """`graphdim.ess`."""

    _neighbors = 100
    _shrinks_by_itself = True

    ver: str = "a"
    d: int = 1
    random_state: Any = None

    def _form(self) -> str:
        forms = {("a", 1): "area", ("b", 1): "projection", ("a", 2): "volume"}
        return choose("(ver, d)", (self.ver, self.d), forms)

    def _call(self, k: int, pool: str) -> Call:
        return "ess", {"k": k, "pool": pool, "form": self._form()}

    def _has_local_estimator(self) -> bool:
        return self._form() == "area"

    def _fit(self, X: Any, call: Call, run: Run) -> None:
        super()._fit(X, call, run)
        if not self._has_local_estimator():
            neighbors = knn_graph(X, self.n_neighbors_, threads=run.threads).neighbors
            self.dimension_pw_ = self._on_patches(
                X, neighbors, self._call(0, "mean"), run.threads
            )

    def fit_once(self, X: Any, y: Any = None) -> Self:
        """Takes all of X as one neighbourhood. `essval_` is its skewness."""
        self._keep(
            estimate(
                self._validated(X), "ess", k=0, form=self._form(), seed=self._seed()
            )
        )
        self.essval_ = self.result_.statistic
        return self
