"""The dimension and the shape of the cloud at each of its rows, or at other points."""

from __future__ import annotations

import dataclasses
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots, _storage
from ._arrays import numbers_of
from ._clouds import Cloud, Reading, is_anndata, require_same_order, split_options
from ._errors import DataError
from ._graphs import NeighborGraph
from ._results import Part, frame_of, notes_of
from ._run import Progress, Run
from ._views import Readings

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class LocalEstimate(Readings):
    """The dimension at each row or query, in the order given. Copies of a row agree."""

    dimensions: NDArray[np.int64]
    """The nearest integers to `values`."""
    neighbors_used: NDArray[np.int64]
    k: int
    """The neighbourhood size. A row may have used another."""
    median: float
    index: Any = None
    """The rows' names, from a data frame or an AnnData."""
    eigenvalues: NDArray[np.float64] | None = None
    """For each row, the variances along its neighbourhood's principal axes."""
    tangents: NDArray[np.float64] | None = None
    """Of shape (rows, axes, columns): the first `dimensions[row]` axes, and then zeros."""
    normals: NDArray[np.float64] | None = None
    """For each row, the axis of least variance."""
    parts: tuple[Part, ...] = ()
    """The default method's parts, the largest first. A cloud that is not mixed has one."""
    part_of_row: NDArray[np.int64] | None = None
    """For each row, a place in `parts`."""

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each point, under the data's own index."""
        columns = {
            "dimension": self.dimensions,
            **self._columns(),
            "k": self.neighbors_used,
        }
        if self.part_of_row is not None:
            columns["part"] = self.part_of_row
        return frame_of(columns, self.index)

    def plot(self, ax: Axes | None = None, *, at: Any = None, **style: Any) -> Axes:
        """Draws a histogram, or colours the points `at` two coordinates, such as a UMAP."""
        return _plots.local(self, ax, None if at is None else numbers_of(at), style)


def _read_queries(queries: Any, cloud: Cloud, reading: Reading) -> Cloud:
    if getattr(queries, "ndim", None) == 1 and cloud.core.points.columns > 1:
        queries = numbers_of(queries)[None]
    if not is_anndata(queries):
        reading = Reading(indices=reading.indices)
    asked = reading.cloud(queries)
    if cloud.names and asked.names:
        names = cloud.names.columns, asked.names.columns
        require_same_order(*names, "the queries' columns")
    return asked


def _run_here(X: Any, queries: Any, run: Run, options: dict[str, Any]) -> LocalEstimate:
    reading, rest = split_options(options)
    cloud = reading.cloud(X)
    asked = None if queries is None else _read_queries(queries, cloud, reading)
    with run:
        fields = _core.local_dimensions(
            cloud.core, asked.core if asked else None, rest, run
        )
    rows = len(fields["values"])
    if (names := (asked or cloud).names) and len(names.rows) == rows:
        fields["index"] = names.rows
    if "tangents" in fields:
        axes = fields["tangents"].shape[1] // fields["columns"]
        fields["tangents"] = fields["tangents"].reshape(rows, axes, fields["columns"])
    fields["parts"] = tuple(map(Part._make, fields["parts"]))
    fields["notes"] = notes_of(fields)
    return LocalEstimate(**fields)


def _end_to_end(arrays: list[NDArray[Any]]) -> NDArray[Any]:
    """Blocks may differ in their number of eigenvalues or tangents."""
    widest = np.max([array.shape for array in arrays], axis=0)
    return np.concatenate(
        [
            np.pad(array, [(0, 0), *((0, n) for n in (widest - array.shape)[1:])])
            for array in arrays
        ]
    )


def _joined(blocks: list[LocalEstimate]) -> LocalEstimate:
    arrays: dict[str, Any] = {
        name: _end_to_end([getattr(block, name) for block in blocks])
        for name, value in vars(blocks[0]).items()
        if isinstance(value, np.ndarray)
    }
    median, k = float(np.median(arrays["values"])), max(block.k for block in blocks)
    return dataclasses.replace(
        blocks[0],
        sentence=_core.local_sentence(median, k),
        notes=tuple(dict.fromkeys(note for block in blocks for note in block.notes)),
        points=len(arrays["values"]),
        median=median,
        k=k,
        **arrays,
    )


def _run_on_dask(
    X: Any, queries: Any, run: Run, options: dict[str, Any]
) -> LocalEstimate:
    """One task for each block of queries, so that only results come back from the workers."""
    import dask

    threads, seed = run.threads or 1, run.seed  # Dask already runs a task on each core

    def read_block(reference: Any, block: Any, first: int) -> LocalEstimate:
        try:
            return _run_here(reference, block, Run(threads, seed, False), options)
        except DataError as cause:
            raise DataError(f"in the block from query {first} on: {cause}") from None

    if _storage.is_dask(X):
        reference = X.rechunk(-1).to_delayed().item()
    else:
        reference = dask.delayed(X, pure=False, traverse=False)
    sizes = queries.chunks[0]
    blocks = zip(queries.rechunk({1: -1}).to_delayed().ravel(), sizes, np.cumsum(sizes))
    task = dask.delayed(read_block, pure=False)
    tasks = [task(reference, block, end - size) for block, size, end in blocks if size]
    return _joined(list(dask.compute(*tasks)))


def local_dimensions(
    X: Any,
    queries: Any = None,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> LocalEstimate:
    """The dimension at each row of X, or at each query from its neighbours in X.

    Parameters
    ----------
    X
        The cloud. It may instead be the `NeighborGraph` of some queries.
    queries
        Other points, of which none affects another. A Dask array is worked on by Dask's
        scheduler, and so on a cluster's workers.
    estimator
        "auto", "mle", "mom", "tle", "ess", "pca" or "fsa". At queries "auto" is "mle".
    method
        In its place, any of `methods()`, applied to each neighbourhood. Its own options
        are further keywords; one that `local_dimensions` has too is `**{"mle.k": 10}`.
    k, radius
        A neighbourhood is the k nearest, or the points within the radius. With neither,
        "auto" chooses one for each point.
    smooth
        Gives each row the median of itself and its 16 nearest. By default only "auto" does.
    eigenvalues, tangents, normals, parts
        Each, if true, fills the result's attribute of its name.
    **options
        The other keywords are those of `estimate`.
    """
    run = Run(threads, seed, progress)
    table = X if queries is None else queries
    if isinstance(table, NeighborGraph):
        distances = np.atleast_2d(table.distances)
        return _run_here(distances, None, run, {"input": "neighbors", **options})
    if (
        _storage.is_dask(queries)
        and queries.ndim == 2
        and _storage.shape_of(queries)[0]
    ):
        return _run_on_dask(X, queries, run, options)
    return _run_here(X, queries, run, options)


def abide_neighborhoods(
    X: Any,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> LocalEstimate:
    """The neighbourhoods on which `abide` ends. It takes that method's keywords.

    `neighbors_used` is each row's k, `radii` its radius, and `values` the binomial
    estimate from that neighbourhood alone.
    """
    reading, rest = split_options(options)
    cloud = reading.cloud(X)
    with Run(threads, seed, progress) as run:
        fields = _core.abide_neighborhoods(cloud.core, rest, run)
    if cloud.names and len(cloud.names.rows) == len(fields["values"]):
        fields["index"] = cloud.names.rows
    fields["notes"] = notes_of(fields)
    return LocalEstimate(**fields)
