"""Each graphdim call with the peers' calls that compute the same thing."""

import contextlib
import io
from collections.abc import Callable
from typing import Any

import dadapy
import numpy as np
from skdim import id as skdim

Peer = Callable[[np.ndarray], Any]


def scikit(name: str, fit: dict[str, Any] | None = None, **options: Any) -> Peer:
    estimator = getattr(skdim, name)
    return lambda points: estimator(**options).fit(points, **(fit or {})).dimension_


def scikit_pointwise(name: str) -> Peer:
    return lambda points: getattr(skdim, name)().fit(points).dimension_pw_


def local_pca(points: np.ndarray) -> np.ndarray:
    return skdim.lPCA().fit_pw(points).dimension_pw_


def dada(method: str, pick: Any, maxk: int | None = None, **options: Any) -> Peer:
    """`pick` indexes the first thing that the method returns."""

    def call(points: np.ndarray) -> np.ndarray:
        with contextlib.redirect_stdout(io.StringIO()):
            found = getattr(dadapy.Data(points, maxk=maxk), method)(**options)
        return np.atleast_1d(found[0])[pick]

    return call


EVERY = slice(None)

# The default of each method. DADApy is told to search no farther than it needs.
DEFAULTS: dict[str, dict[str, Peer]] = {
    "twonn": {"skdim": scikit("TwoNN"), "DADApy": dada("compute_id_2NN", 0, maxk=2)},
    "mle": {"skdim": scikit("MLE")},
    "gride": {
        "skdim": scikit("GRIDE"),
        "DADApy": dada("return_id_scaling_gride", 0, maxk=2, range_max=2),
    },
    "abide": {"DADApy": dada("return_ids_kstar_binomial", -1)},
    "pca": {"skdim": scikit("lPCA")},
    "danco": {"skdim": scikit("DANCo")},
    "ess": {"skdim": scikit("ESS")},
    "tle": {"skdim": scikit("TLE")},
    "mind": {"skdim": scikit("MiND_ML")},
    "mom": {"skdim": scikit("MOM")},
    "corrint": {"skdim": scikit("CorrInt")},
    "fishers": {"skdim": scikit("FisherS")},
    "ph": {"skdim": scikit("PH")},
    "scales": {
        "skdim": lambda x: skdim.GRIDE(multiscale=True).fit(x).dimension_scales_,
        "DADApy": dada("return_id_scaling_gride", EVERY),
    },
    "scales by=thinning": {"DADApy": dada("return_id_scaling_2NN", EVERY, maxk=2)},
    "local estimator=pca": {"skdim": local_pca},
}

OPTIONS: dict[str, dict[str, Peer]] = {
    "twonn form=likelihood": {"skdim": scikit("TwoNN", method="mle")},
    "twonn form=likelihood discard=0": {
        "DADApy": dada("compute_id_2NN", 0, algorithm="ml")
    },
    "twonn form=bayes": {"DADApy": dada("compute_id_2NN_wprior", 0)},
    "mle k=7 pool=median unbiased=true": {
        "skdim": scikit("MLE", {"n_neighbors": 7, "comb": "median"}, unbiased=True)
    },
    "gride n1=3 n2=11": {"skdim": scikit("GRIDE", n1=3, n2=11)},
    "abide alpha=0.01 k=200": {
        "DADApy": dada("return_ids_kstar_binomial", -1, maxk=200, alpha=0.01)
    },
    "pca rule=variance": {"skdim": scikit("lPCA", ver="ratio", alphaRatio=0.95)},
    "pca rule=participation": {"skdim": scikit("lPCA", ver="participation_ratio")},
    "pca rule=max-gap": {"skdim": scikit("lPCA", ver="maxgap")},
    "pca rule=fan": {"skdim": scikit("lPCA", ver="Fan")},
    "pca rule=kaiser": {"skdim": scikit("lPCA", ver="Kaiser")},
    "pca rule=broken-stick": {"skdim": scikit("lPCA", ver="broken_stick")},
    "ess k=12 form=projection": {"skdim": scikit("ESS", {"n_neighbors": 12}, ver="b")},
    "ess k=12 form=volume": {"skdim": scikit("ESS", {"n_neighbors": 12}, d=2)},
    "mind integer=true": {"skdim": scikit("MiND_ML", ver="MLi")},
    "corrint k1=3 k2=40": {"skdim": scikit("CorrInt", k1=3, k2=40)},
    "fishers condition=50": {"skdim": scikit("FisherS", conditional_number=50)},
    "local estimator=mle": {"skdim": scikit_pointwise("MLE")},
    "local estimator=mom": {"skdim": scikit_pointwise("MOM")},
    "local estimator=tle": {"skdim": scikit_pointwise("TLE")},
}
