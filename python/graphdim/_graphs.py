"""The exact graphs, and the statistics of Brito, Quiroz and Yukich (2013) on them."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots
from ._arrays import points_of
from ._clouds import Reading
from ._errors import OptionError
from ._results import Result, frame_of
from ._run import Progress, Run, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class NeighborGraph(Result):
    """For each row, its k nearest from near to far. Equal distances go by index."""

    neighbors: NDArray[np.int64]
    distances: NDArray[np.float64]

    @property
    def k(self) -> int:
        return self.neighbors.shape[-1]

    def nearest(self, k: int) -> NeighborGraph:
        """The graph of the first k neighbours, without a copy."""
        if not 1 <= k <= self.k:
            raise OptionError(f"k is {k}, but the graph has 1 to {self.k} neighbours")
        return _graph(self.neighbors[..., :k], self.distances[..., :k])

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each edge."""
        rows, ranks = np.divmod(np.arange(self.neighbors.size), self.k)
        edges = {"neighbor": self.neighbors.ravel(), "distance": self.distances.ravel()}
        return frame_of({"row": rows, "rank": ranks + 1, **edges})

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the sorted distances to the k-th neighbour."""
        ax = _plots.axes(ax, "Points", f"Distance to neighbour {self.k}")
        ax.plot(np.sort(self.distances[..., -1], axis=None), **style)
        return ax


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class SpanningTree(Result):
    """Pairs of rows, the lower first, by rising length."""

    edges: NDArray[np.int64]
    lengths: NDArray[np.float64]

    @property
    def length(self) -> float:
        return float(self.lengths.sum())

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each edge."""
        return frame_of(
            {"from": self.edges[:, 0], "to": self.edges[:, 1], "length": self.lengths}
        )

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the sorted lengths of the edges."""
        ax = _plots.axes(ax, "Edges", "Length")
        ax.plot(self.lengths, **style)
        return ax


def _graph(
    neighbors: NDArray[np.int64], distances: NDArray[np.float64]
) -> NeighborGraph:
    rows, k = np.atleast_2d(neighbors).shape
    sentence = f"The exact neighbours of {rows:,} points, {k} for each."
    return NeighborGraph(sentence=sentence, neighbors=neighbors, distances=distances)


def knn_graph(
    X: Any,
    k: int,
    *,
    layer: str | None = None,
    obsm: str | None = None,
    threads: int | None = 0,
    progress: Progress = None,
) -> NeighborGraph:
    """The exact k nearest Euclidean neighbours of each row, without the row itself.

    Duplicates stay, at distance 0.
    """
    points = Reading(layer, obsm).cloud(X).core.points
    with Run(threads, 0, progress) as run:
        return _graph(*_core.knn_graph(points, whole("k", k), run))


def knn_query(
    X: Any, queries: Any, k: int, *, threads: int | None = 0, progress: Progress = None
) -> NeighborGraph:
    """For each query, its exact k nearest rows of X."""
    points, asked = (Reading().cloud(each).core.points for each in (X, queries))
    with Run(threads, 0, progress) as run:
        return _graph(*_core.knn_query(points, asked, whole("k", k), run))


def minimum_spanning_tree(
    X: Any,
    *,
    layer: str | None = None,
    obsm: str | None = None,
    threads: int | None = 0,
    progress: Progress = None,
) -> SpanningTree:
    """The exact Euclidean minimum spanning tree. Duplicates join by edges of length 0."""
    points = Reading(layer, obsm).cloud(X).core.points
    with Run(threads, 0, progress) as run:
        edges, lengths, size = _core.minimum_spanning_tree(points, run)
    sentence = (
        f"The minimum spanning tree of {size:,} points has length {lengths.sum():.6g}."
    )
    return SpanningTree(sentence=sentence, edges=edges, lengths=lengths)


def _indices(graph: Any) -> _core.Points:
    return points_of(graph.neighbors if isinstance(graph, NeighborGraph) else graph)


def mean_reach(
    graph: Any, j: int = 2, *, directed: bool = False, threads: int | None = 0
) -> float:
    """The mean number of other points within j steps of a point.

    Like the other statistics, it takes a `NeighborGraph` or an array of neighbour indices.
    """
    with Run(threads, 0, None) as run:
        return _core.mean_reach(_indices(graph), whole("j", j), directed, run)


def mutual_neighbors(graph: Any) -> float:
    """The neighbours that pairs of points share, for each point (the paper's U)."""
    return _core.mutual_neighbors(_indices(graph), Run(0, 0, False))


def in_degrees(graph: Any) -> NDArray[np.int64]:
    """For each point, the number of points that have it as a neighbour."""
    return _core.in_degrees(_indices(graph), Run(0, 0, False))


def mean_squared_degree(tree: SpanningTree) -> float:
    """The mean of the squared number of edges at a point (the paper's Mn)."""
    return _core.mean_squared_degree(tree.edges)


def degree_distribution(tree: SpanningTree) -> NDArray[np.int64]:
    """Entry g is the number of points with g edges."""
    return _core.degree_distribution(tree.edges)
