"""The estimators of scikit-dimension and DADApy, at their defaults except where stated."""

from collections.abc import Callable
from typing import Any

import numpy as np
from dadapy import Data
from set_aside import Points
from skdim import id as skdim


def fitted(estimator: Any) -> Callable[[Points], float]:
    return lambda points: estimator().fit(points).dimension_


def danco(points: Points) -> float:
    """From its table, which ends at 5,000 rows and dimension 100."""
    highest = min(points.shape[1], 100)
    return skdim.DANCo(ver="DANCoFit", D=highest).fit(points[:5000]).dimension_


def mind(points: Points) -> float:
    """Without the default cap at dimension 10."""
    return skdim.MiND_ML(D=points.shape[1]).fit(points).dimension_


def ess(points: Points) -> float:
    """The mean over 20 neighbourhoods: all of them take minutes a sample."""
    nearest = [np.argsort(((points - p) ** 2).sum(1))[1:101] for p in points[:20]]
    return float(np.mean([skdim.ESS().fit_once(points[i]).dimension_ for i in nearest]))


PEERS: dict[str, Callable[[Points], float]] = {
    "DANCo": danco,
    "TwoNN": fitted(skdim.TwoNN),
    "MiND": mind,
    "MLE": fitted(skdim.MLE),
    "TLE": fitted(skdim.TLE),
    "MOM": fitted(skdim.MOM),
    "MADA": lambda points: skdim.MADA().fit(points[:5000]).dimension_,
    "CorrInt": lambda points: skdim.CorrInt().fit(points[:5000]).dimension_,
    "PCA": fitted(skdim.lPCA),
    "ESS": ess,
    "FisherS": lambda points: skdim.FisherS().fit(points[:500]).dimension_,
    "DADApy-2NN": lambda points: Data(points, maxk=2).compute_id_2NN()[0],
    "DADApy-Gride": lambda points: Data(points).return_id_scaling_gride(8)[0][-1],
    "DADApy-ABIDE": lambda points: Data(points).return_ids_kstar_binomial()[0][-1],
}
