"""Arrays that are not in memory: HDF5, zarr, Dask, and AnnData's backed matrices.

The library chooses the rows. This fetches them.
"""

import math
import mmap
import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._arrays import is_instance, is_sparse, points_of

# A backed sparse matrix has no chunks, but each slice of it has a fixed cost.
_SPARSE_BLOCK_ROWS = 256


def is_dask(X: Any) -> bool:
    return is_instance(X, "dask.array", "Array")


def is_stored(X: Any) -> bool:
    if isinstance(X, np.ndarray) or is_sparse(X):
        return False
    can_slice = all(hasattr(X, name) for name in ("shape", "dtype", "__getitem__"))
    return can_slice and (hasattr(X, "chunks") or not hasattr(X, "__array__"))


def is_mapped(X: Any) -> bool:
    while isinstance(X, np.ndarray):
        X = X.base
    return isinstance(X, mmap.mmap)


def block_rows_of(X: Any) -> int:
    if not hasattr(X, "chunks"):
        return _SPARSE_BLOCK_ROWS
    return int(np.max(X.chunks[0])) if X.chunks else 1


def shape_of(X: Any) -> tuple[int, ...]:
    if any(math.isnan(length) for length in X.shape):  # Dask, after a mask
        X.compute_chunk_sizes()
    return tuple(X.shape)


def load(X: Any) -> Any:
    return X.compute() if is_dask(X) else X[:]


def fetch(X: Any, rows: NDArray[np.int64]) -> _core.Points:
    """The given rows, which rise. Each block that holds some is read once."""
    if len(rows) == X.shape[0]:
        return points_of(load(X))
    if is_dask(X):
        return points_of(X[rows].compute())
    starts = np.flatnonzero(np.diff(rows // block_rows_of(X))) + 1
    pieces = [
        X[int(part[0]) : int(part[-1]) + 1][part - part[0]]
        for part in np.split(rows, starts)
    ]
    join = (
        sys.modules["scipy.sparse"].vstack if is_sparse(pieces[0]) else np.concatenate
    )
    return points_of(join(pieces))


class StoredSlice:
    """One index along an axis of a stored array, which is read only when it is needed."""

    def __init__(self, array: Any, axis: int, index: int) -> None:
        self._array, self._axis, self._index = array, axis, index
        rows, *columns = (n for i, n in enumerate(array.shape) if i != axis)
        self.shape = (rows, math.prod(columns))
        self.dtype = array.dtype
        chunks = getattr(array, "chunks", None)
        self.chunks = chunks and (chunks[1 if axis == 0 else 0],)

    def __getitem__(self, rows: slice) -> NDArray[Any]:
        where: list[Any] = [rows] + [slice(None)] * (len(self._array.shape) - 2)
        where.insert(self._axis, self._index)
        return np.asarray(self._array[tuple(where)]).reshape(-1, self.shape[1])
