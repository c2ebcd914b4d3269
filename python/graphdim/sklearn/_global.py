"""The estimators that give one value for the whole cloud."""

from __future__ import annotations

import warnings
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np

from .._errors import OptionError
from .._estimate import estimate
from .._views import dimension_over_scale
from ._base import (
    Call,
    GlobalEstimator,
    choose,
    fitting,
    input_kind,
    threads_of,
)

if TYPE_CHECKING:
    from typing_extensions import Self

_STANDARD_ERRORS = 2 * 1.959964  # across a 95% interval


@dataclass(eq=False, repr=False)
class GraphDim(GlobalEstimator):
    """graphdim's default method. The parameters are those of `graphdim.estimate`.

    It needs 30 points. With fewer it warns, and gives TwoNN's likelihood estimate.
    """

    _LEAST_POINTS = 30

    max_rows: int = 10_000
    adapt: bool = True
    metric: str = "euclidean"
    standardize: bool = False
    random_state: Any = None
    n_jobs: int | None = None

    def _call(self, rows: int) -> Call:
        shared = {
            "metric": self.metric,
            "standardize": self.standardize,
            "threads": threads_of(self.n_jobs),
        }
        if rows < self._LEAST_POINTS:
            warnings.warn(
                f"{rows} points are too few for the default; using TwoNN", stacklevel=4
            )
            return "twonn", {**shared, "form": "likelihood"}
        return "auto", {**shared, "max_rows": self.max_rows, "adapt": self.adapt}


@dataclass(eq=False, repr=False)
class TwoNN(GlobalEstimator):
    """`graphdim.twonn`. With `dist`, X has each point's two nearest distances."""

    discard_fraction: float = 0.1
    dist: bool = False
    method: str = "linear"

    def _call(self, rows: int) -> Call:
        return "twonn", {
            "form": choose(
                "method", self.method, {"linear": "fit", "mle": "likelihood"}
            ),
            "discard": self.discard_fraction,
            "input": "neighbors" if self.dist else "points",
        }


@dataclass(eq=False, repr=False)
class GRIDE(GlobalEstimator):
    """`graphdim.gride`, and with `multiscale` also `graphdim.dimension_over_scale`.

    `error_` and `error_scales_` are the standard errors that the 95% intervals imply.
    """

    n1: int = 1
    n2: int | None = None
    multiscale: bool = False
    range_max: int = 64

    def _call(self, rows: int) -> Call:
        return "gride", {"n1": self.n1, "n2": self.n2}

    def _fit(self, X: Any) -> Self:
        low, high = super()._fit(X).result_.interval or (np.nan, np.nan)
        self.error_ = (high - low) / _STANDARD_ERRORS
        if self.multiscale:
            curve = dimension_over_scale(X, max_rank=self.range_max)
            self.scales_ = curve.ranks // 2
            self.dimension_scales_ = curve.values
            self.error_scales_ = (curve.high - curve.low) / _STANDARD_ERRORS
            self.radius_scales_ = curve.radii
        return self


@dataclass(eq=False, repr=False)
class lPCA(GlobalEstimator):
    """`graphdim.pca` of the whole cloud. `fit_pw` gives it for each neighbourhood."""

    ver: str = "FO"
    alphaRatio: float = 0.05
    alphaFO: float = 0.05
    alphaFan: float = 10
    betaFan: float = 0.8
    PFan: float = 0.95
    verbose: bool = True
    center: bool = True
    fit_explained_variance: bool = False
    n_samples: int | None = None
    noise_var: Any = None
    alphaKN: float = 0.05
    n_permutations: int = 100
    quantile: float = 0.95
    null: str = "permute"
    random_state: Any = None

    def _call(self, rows: int) -> Call:
        choose("center", self.center, {True: None})
        choose("fit_explained_variance", self.fit_explained_variance, {False: None})
        fan = {"share": self.PFan, "fan_gap": self.alphaFan, "fan_share": self.betaFan}
        # Of a variance for each feature, only their sum matters.
        noise = (
            {}
            if self.noise_var is None
            else {"noise_variance": np.mean(self.noise_var)}
        )
        null = choose(
            "null", self.null, {"permute": "permute", "signflip": "flip-signs"}
        )
        draws = {"draws": self.n_permutations, "quantile": self.quantile, "null": null}
        rules: dict[str, dict[str, Any]] = {
            "FO": {"rule": "fukunaga-olsen", "threshold": self.alphaFO},
            "ratio": {"rule": "variance", "share": self.alphaRatio},
            "participation_ratio": {"rule": "participation"},
            "maxgap": {"rule": "max-gap"},
            "Fan": {"rule": "fan", **fan},
            "Kaiser": {"rule": "kaiser"},
            "broken_stick": {"rule": "broken-stick"},
            "MP": {"rule": "marchenko-pastur", **noise},
            "GD": {"rule": "gavish-donoho", **noise},
            "KN": {"rule": "kritchman-nadler", "alpha": self.alphaKN, **noise},
            "Minka": {"rule": "minka"},
            "parallel": {"rule": "parallel", **draws},
            "denoised": {"rule": "denoised", **noise},
        }
        return "pca", choose("ver", self.ver, rules)

    def _fit(self, X: Any) -> Self:
        super()._fit(X)
        if self.ver != "participation_ratio":
            self.dimension_ = self.result_.dimension
        return self


@dataclass(eq=False, repr=False)
class DANCo(GlobalEstimator):
    """`graphdim.danco`, which reads a table of its own in place of a simulation."""

    k: int = 10
    D: int | None = None
    calibration_data: Any = None
    ver: str = "DANCo"
    fractal: bool = True
    verbose: bool = False
    random_state: Any = None

    def _call(self, rows: int) -> Call:
        k = fitting("k", self.k, rows - 2)
        danco: Call = (
            "danco",
            {"k": k, "max_dimension": self.D, "integer": not self.fractal},
        )
        versions: dict[str, Call] = {
            "DANCo": danco,
            "DANCoFit": danco,
            "MIND_MLi": ("mind", {"k": k, "integer": True}),
            "MIND_MLk": ("mind", {"k": k}),
        }
        return choose("ver", self.ver, versions)


@dataclass(eq=False, repr=False)
class MiND_ML(GlobalEstimator):
    """`graphdim.mind`. It is capped at `D` only if that is given."""

    k: int = 20
    D: float | None = None
    ver: str = "MLk"

    def _call(self, rows: int) -> Call:
        integer = choose("ver", self.ver, {"MLk": False, "MLi": True})
        return "mind", {"k": fitting("k", self.k, rows - 2), "integer": integer}

    def _fit(self, X: Any) -> Self:
        super()._fit(X)
        self.dimension_ = min(self.dimension_, self.D or np.inf)
        return self


@dataclass(eq=False, repr=False)
class CorrInt(GlobalEstimator):
    """`graphdim.corrint`. With `DM`, X is a distance matrix."""

    k1: int = 10
    k2: int = 20
    DM: bool = False

    def _call(self, rows: int) -> Call:
        k2 = fitting("k2", self.k2, rows - 1)
        k1 = self.k1 if k2 == self.k2 else fitting("k1", self.k1, k2 - 1)
        return "corrint", {"k1": k1, "k2": k2, "input": input_kind(self.DM)}


@dataclass(eq=False, repr=False)
class FisherS(GlobalEstimator):
    """`graphdim.fishers`. `limit_maxdim` caps it at the number of columns."""

    conditional_number: float = 10
    project_on_sphere: int = 1
    alphas: Any = None
    produce_plots: bool = False
    verbose: int = 0
    limit_maxdim: bool = False

    def _call(self, rows: int) -> Call:
        if self.alphas is not None or not self.project_on_sphere:
            raise OptionError(
                "graphdim always projects on the sphere, and has fixed alphas"
            )
        return "fishers", {"condition": self.conditional_number}

    def _fit(self, X: Any) -> Self:
        super()._fit(X)
        if self.limit_maxdim:
            self.dimension_ = min(self.dimension_, X.shape[1])
        return self


@dataclass(eq=False, repr=False)
class PH(GlobalEstimator):
    """`graphdim.ph`. Unless they are given, it chooses `nsteps` and takes 4 `subsamples`."""

    alpha: Any = 1.0
    n_range_min: float = 0.5
    n_range_max: float = 1.0
    range_type: str = "fraction"
    nsteps: int | None = None
    subsamples: int | None = None
    metric: str = "euclidean"
    random_state: Any = None
    n_jobs: int | None = None

    def _call(self, rows: int) -> Call:
        unit = choose("range_type", self.range_type, {"fraction": 1, "num": rows})
        return "ph", {
            "alpha": self.alpha,
            "smallest": self.n_range_min / unit,
            "largest": self.n_range_max / unit,
            "steps": self.nsteps,
            "draws": self.subsamples,
            "metric": "manhattan" if self.metric == "cityblock" else self.metric,
            "threads": threads_of(self.n_jobs),
        }

    def _fit(self, X: Any) -> Self:
        if np.ndim(self.alpha) == 0:
            return super()._fit(X)
        method, options = self._call(X.shape[0])
        options["seed"] = self._seed()
        results = [
            estimate(X, method, **options | {"alpha": alpha}) for alpha in self.alpha
        ]
        self._keep(results[0]).dimension_ = np.array([each.value for each in results])
        return self


@dataclass(eq=False, repr=False)
class KNN(GlobalEstimator):
    """`graphdim.costa_hero`: the same idea with other samples and another fit.

    A parameter that is None takes graphdim's default.
    """

    k: int | None = None
    ps: Any = None
    M: int | None = None
    gamma: float | None = None
    random_state: Any = None

    def _call(self, rows: int) -> Call:
        fractions = None if self.ps is None else np.divide(self.ps, rows)
        # The default samples begin at a quarter of the rows.
        k = self.k or fitting("k", 5, max(1, rows // 4 - 1))
        return "cgh", {
            "k": k,
            "fractions": fractions,
            "draws": self.M,
            "gamma": self.gamma,
        }
