"""An index that is built once and asked many times."""

from __future__ import annotations

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from . import _core
from ._arrays import numbers_of
from ._clouds import Reading, is_anndata, require_same_order, split_options
from ._graphs import NeighborGraph
from ._results import Result, frame_of
from ._run import Progress, Run, whole

if TYPE_CHECKING:
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class NeighborLists(Result):
    """For each query, an array of the rows within the radius, from near to far.

    For one point, the members are that point's arrays.
    """

    neighbors: Any
    distances: Any

    def _lists(self) -> tuple[Any, Any]:
        if isinstance(self.neighbors, list):
            return self.neighbors, self.distances
        return [self.neighbors], [self.distances]

    def __eq__(self, other: object) -> bool:
        return isinstance(other, NeighborLists) and all(
            len(ours) == len(theirs) and all(map(np.array_equal, ours, theirs))
            for ours, theirs in zip(self._lists(), other._lists())
        )

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each pair."""
        neighbors, distances = self._lists()
        lengths = np.fromiter(map(len, neighbors), np.int64)
        return frame_of(
            {
                "row": np.repeat(np.arange(len(lengths)), lengths),
                "neighbor": np.concatenate([np.empty(0, np.int64), *neighbors]),
                "distance": np.concatenate([np.empty(0), *distances]),
            }
        )


class NeighborIndex:
    """The rows of X, copied and indexed for exact searches from any number of threads.

    Neighbours are row numbers of X, duplicates included, ordered by distance and then by
    row. The keywords are `metric`, `period` and `standardize`, as for `estimate`, and
    `layer` or `obsm` for an AnnData. The cosine is the chord distance sqrt(2 - 2 cos).

    Queries are an array of rows, or one point as an array of one axis. The result for one
    point has one axis too.
    """

    def __init__(
        self,
        X: Any,
        *,
        threads: int | None = 0,
        progress: Progress = None,
        **options: Any,
    ) -> None:
        self._reading, rest = split_options(options)
        cloud = self._reading.cloud(X)
        self._column_names = cloud.names and cloud.names.columns
        self._threads = threads
        with Run(threads, 0, progress) as run:
            self._index = _core.make_index(cloud.core.points, rest, run)
        self.columns = self._index.columns

    def __len__(self) -> int:
        return self._index.size

    def __repr__(self) -> str:
        return f"An index of {len(self):,} points in {self.columns:,} columns."

    def _one_point(self, queries: Any) -> Any:
        """None for several. In one column, an array of one axis is several."""
        is_list = isinstance(queries, (list, tuple)) and len(queries) > 0
        ndim = np.ndim(queries[0]) + 1 if is_list else getattr(queries, "ndim", None)
        if ndim != 1 or self.columns == 1:
            return None
        return np.ascontiguousarray(numbers_of(queries), np.float64)

    def _points(self, queries: Any) -> _core.Points:
        cloud = (self._reading if is_anndata(queries) else Reading()).cloud(queries)
        names = cloud.names and cloud.names.columns
        require_same_order(self._column_names, names, "the queries' columns")
        return cloud.core.points

    def _run(self, threads: int | None, progress: Progress) -> Run:
        return Run(self._threads if threads is None else threads, 0, progress)

    def query(
        self,
        queries: Any,
        k: int,
        *,
        threads: int | None = None,
        progress: Progress = None,
    ) -> NeighborGraph:
        """The k nearest rows to each query. `threads` is by default the index's own."""
        if (point := self._one_point(queries)) is not None:
            neighbors, distances = self._index.query_one(point, whole("k", k))
        else:
            with self._run(threads, progress) as run:
                points = self._points(queries)
                neighbors, distances = self._index.query(points, whole("k", k), run)
        sentence = f"The exact neighbours of each query, {k} for each."
        return NeighborGraph(
            sentence=sentence, neighbors=neighbors, distances=distances
        )

    def within(
        self,
        queries: Any,
        radius: float,
        *,
        threads: int | None = None,
        progress: Progress = None,
    ) -> NeighborLists:
        """The rows at most `radius` from each query."""
        radius = float(radius)
        lists: Any
        if (point := self._one_point(queries)) is not None:
            lists = arrays = self._index.within_one(point, radius)
        else:
            with self._run(threads, progress) as run:
                offsets, arrays = self._index.within(self._points(queries), radius, run)
            lists = [[each[a:b] for a, b in pairwise(offsets)] for each in arrays]
        sentence = f"The exact neighbours within {radius:g}: {len(arrays[0]):,} in all."
        return NeighborLists(sentence=sentence, neighbors=lists[0], distances=lists[1])
