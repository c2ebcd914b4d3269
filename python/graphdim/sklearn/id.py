"""scikit-dimension's estimators. Each maps its parameters to one of graphdim's methods.

A choice that graphdim lacks raises a ValueError. Parameters that only steer output or
scikit-dimension's own numerics are accepted, and have no effect.

The classes are dataclasses for their `__init__` alone: scikit-learn prints and clones them.
"""

from ._global import (
    GRIDE,
    KNN,
    PH,
    CorrInt,
    DANCo,
    FisherS,
    GraphDim,
    MiND_ML,
    TwoNN,
    lPCA,
)
from ._pointwise import ESS, MADA, MLE, MOM, TLE

__all__ = [
    "ESS",
    "GRIDE",
    "KNN",
    "MADA",
    "MLE",
    "MOM",
    "PH",
    "TLE",
    "CorrInt",
    "DANCo",
    "FisherS",
    "GraphDim",
    "MiND_ML",
    "TwoNN",
    "lPCA",
]
