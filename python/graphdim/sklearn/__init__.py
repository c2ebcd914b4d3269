"""scikit-dimension's estimators, and a neighbour transformer, as scikit-learn classes.

Code for scikit-dimension needs only another import:

    import graphdim.sklearn as skdim

    skdim.id.TwoNN().fit(X).dimension_
"""

from . import datasets, id
from ._base import asPointwise
from ._neighbors import KNeighborsTransformer
from .id import (
    ESS,
    GRIDE,
    KNN,
    MADA,
    MLE,
    MOM,
    PH,
    TLE,
    CorrInt,
    DANCo,
    FisherS,
    GraphDim,
    MiND_ML,
    TwoNN,
    lPCA,
)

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
    "KNeighborsTransformer",
    "MiND_ML",
    "TwoNN",
    "asPointwise",
    "datasets",
    "id",
    "lPCA",
]
