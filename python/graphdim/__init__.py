"""The intrinsic dimension of a point cloud.

    import graphdim as gd

    gd.estimate(X)                      # .dimension, .interval, .verdict, .notes
    gd.estimate(X, "mle", k=20)         # any of gd.methods(), or gd.mle(X, k=20)
    gd.estimate_stack(H, axis=1).plot() # a cloud for each layer
    gd.estimate_groups(adata, "cell_type", obsm="X_pca")
    gd.local_dimensions(X).values
    gd.dimension_over_scale(X)
    gd.spectrum(X).signal_rank          # how many principal components to keep
    gd.compare(A, B)                    # .overlap, .imbalance
    gd.knn_graph(X, 10)
    gd.NeighborIndex(X).query(Q, 10)

`help(gd.estimate)` lists the kinds of input and the keywords that all calls share.
`graphdim.sklearn` has scikit-dimension's classes, and a neighbour transformer.
"""

from . import _core, _estimate
from ._compare import Comparison, ComparisonMatrix, compare, compare_stack
from ._errors import DataError, Error, FailureWarning, OptionError, UnsupportedInput
from ._estimate import (
    Method,
    classify,
    discrete_methods,
    estimate,
    estimate_all,
    estimate_each,
    estimate_groups,
    methods,
)
from ._estimates import Estimates
from ._graphs import (
    NeighborGraph,
    SpanningTree,
    degree_distribution,
    in_degrees,
    knn_graph,
    knn_query,
    mean_reach,
    mean_squared_degree,
    minimum_spanning_tree,
    mutual_neighbors,
)
from ._index import NeighborIndex, NeighborLists
from ._local import LocalEstimate, abide_neighborhoods, local_dimensions
from ._report import Report, html_report
from ._results import Estimate, Failure, Interval, LinearRank, Note, Part
from ._simulation import (
    Calibration,
    Manifold,
    add_redundant_coordinates,
    builtin_calibration,
    calibrate,
    find_manifold,
    load_calibration,
    manifold_catalog,
    measure,
    paper_manifolds,
    sample,
    save_calibration,
    standard_manifolds,
)
from ._spectrum import Spectrum, spectrum
from ._stack import estimate_stack
from ._views import (
    DelayCurve,
    Plateau,
    ScaleCurve,
    delay_embedding,
    dimension_over_delays,
    dimension_over_scale,
    suggest_lag,
)

__version__ = _core.version

# Each method in the library's list is a function too. Type checkers need the names.
abide: _estimate.MethodFunction
bid: _estimate.MethodFunction
corrint: _estimate.MethodFunction
costa_hero: _estimate.MethodFunction
danco: _estimate.MethodFunction
ess: _estimate.MethodFunction
farahmand: _estimate.MethodFunction
fishers: _estimate.MethodFunction
gride: _estimate.MethodFunction
i3d: _estimate.MethodFunction
l2n2: _estimate.MethodFunction
levina_bickel: _estimate.MethodFunction
mind: _estimate.MethodFunction
mle: _estimate.MethodFunction
mom: _estimate.MethodFunction
mst_degree_classifier: _estimate.MethodFunction
mutual_neighbors_classifier: _estimate.MethodFunction
pca: _estimate.MethodFunction
ph: _estimate.MethodFunction
reach_classifier: _estimate.MethodFunction
sricharan: _estimate.MethodFunction
tle: _estimate.MethodFunction
twonn: _estimate.MethodFunction
globals().update(
    {
        each.function: _estimate.function_of(each)
        for each in methods()[1:] + discrete_methods()
    }
)

__all__ = [
    "Calibration",
    "Comparison",
    "ComparisonMatrix",
    "DataError",
    "DelayCurve",
    "Error",
    "Estimate",
    "Estimates",
    "Failure",
    "FailureWarning",
    "Interval",
    "LinearRank",
    "LocalEstimate",
    "Manifold",
    "Method",
    "NeighborGraph",
    "NeighborIndex",
    "NeighborLists",
    "Note",
    "OptionError",
    "Part",
    "Plateau",
    "Report",
    "ScaleCurve",
    "SpanningTree",
    "Spectrum",
    "UnsupportedInput",
    "abide",
    "abide_neighborhoods",
    "add_redundant_coordinates",
    "bid",
    "builtin_calibration",
    "calibrate",
    "classify",
    "compare",
    "compare_stack",
    "corrint",
    "costa_hero",
    "danco",
    "degree_distribution",
    "delay_embedding",
    "dimension_over_delays",
    "dimension_over_scale",
    "discrete_methods",
    "ess",
    "estimate",
    "estimate_all",
    "estimate_each",
    "estimate_groups",
    "estimate_stack",
    "farahmand",
    "find_manifold",
    "fishers",
    "gride",
    "html_report",
    "i3d",
    "in_degrees",
    "knn_graph",
    "knn_query",
    "l2n2",
    "levina_bickel",
    "load_calibration",
    "local_dimensions",
    "manifold_catalog",
    "mean_reach",
    "mean_squared_degree",
    "measure",
    "methods",
    "mind",
    "minimum_spanning_tree",
    "mle",
    "mom",
    "mst_degree_classifier",
    "mutual_neighbors",
    "mutual_neighbors_classifier",
    "paper_manifolds",
    "pca",
    "ph",
    "reach_classifier",
    "sample",
    "save_calibration",
    "spectrum",
    "sricharan",
    "standard_manifolds",
    "suggest_lag",
    "tle",
    "twonn",
]
