"""scikit-dimension's estimators, and a neighbour transformer, as scikit-learn classes.

Code for scikit-dimension needs only another import:

    import graphdim.sklearn as skdim

    skdim.id.TwoNN().fit(X).dimension_
"""

from . import datasets, id
from ._base import asPointwise
from ._neighbors import KNeighborsTransformer
from .id import *

__all__ = ["KNeighborsTransformer", "asPointwise", "datasets", "id"]
__all__ += id.__all__
