"""Whatever holds numbers in memory, as the core's `Points`.

No package is imported to recognise its types: if the caller has one of them, its
package is loaded already.
"""

import sys
from typing import Any

import numpy as np
from numpy.typing import NDArray

from . import _core
from ._errors import DataError, UnsupportedInput

_READ_AS_THEY_ARE = frozenset("?bBhHiIlLqQefd")


def is_instance(value: Any, module: str, name: str) -> bool:
    return isinstance(value, getattr(sys.modules.get(module), name, ()))


def is_sparse(X: Any) -> bool:
    return hasattr(X, "tocsr")


def _from_torch(tensor: Any) -> tuple[NDArray[Any], bool]:
    torch = sys.modules["torch"]
    tensor = tensor.detach().cpu().resolve_conj().resolve_neg()
    if tensor.dtype == torch.bfloat16:
        return tensor.view(torch.int16).numpy(), True
    if tensor.is_floating_point() and tensor.element_size() == 1:
        tensor = tensor.float()
    return tensor.numpy(), False


def _as_array(X: Any) -> NDArray[Any]:
    if isinstance(X, np.ma.MaskedArray) and np.ma.is_masked(X):
        return np.ma.filled(X.astype(np.float64), np.nan)
    if hasattr(X, "__cuda_array_interface__") and hasattr(X, "get"):
        return X.get()
    if isinstance(X, (list, tuple)) and X and is_instance(X[0], "torch", "Tensor"):
        X = [numbers_of(row) for row in X]
    try:
        return np.asarray(X)
    except ValueError as cause:
        raise DataError(
            "the rows differ in length; for clouds of unequal size, call estimate_stack"
        ) from cause


def _readable(X: Any) -> tuple[NDArray[Any], bool]:
    """An array that the core can read, and whether its integers hold bfloat16."""
    if is_instance(X, "torch", "Tensor"):
        array, is_bfloat16 = _from_torch(X)
        if is_bfloat16:
            return array, True
    else:
        array = X if type(X) is np.ndarray else _as_array(X)
    dtype = array.dtype
    if dtype.char in _READ_AS_THEY_ARE:
        if dtype.isnative and array.flags.aligned:
            return array, False
        return array.astype(dtype.newbyteorder("=")), False
    if dtype.name == "bfloat16":
        return array.view(np.int16), True
    if dtype.kind in "cSUmM" or dtype.names:
        raise UnsupportedInput(
            f"the points hold {dtype}, where real numbers are needed"
        )
    try:
        return array.astype(np.float64), False
    except (TypeError, ValueError) as cause:
        raise DataError(f"the points are not an array of numbers: {cause}") from cause


def numbers_of(X: Any) -> NDArray[Any]:
    """Dense numbers as an array that NumPy can compute with."""
    array, is_bfloat16 = _readable(X)
    return (array.astype(np.int32) << 16).view(np.float32) if is_bfloat16 else array


def series_of(values: Any) -> NDArray[np.float64]:
    series = numbers_of(values)
    if sum(length > 1 for length in series.shape) > 1:
        raise UnsupportedInput(
            f"a series has one axis, but this has shape {series.shape}"
        )
    return np.ascontiguousarray(series.ravel(), dtype=np.float64)


def require_matrix(shape: tuple[int, ...]) -> None:
    if len(shape) > 2:
        raise UnsupportedInput(
            f"the array has shape {tuple(shape)}, but points have two axes: call "
            "estimate_stack(X, axis=...) for a cloud at each index of an axis, or pass "
            "X.reshape(len(X), -1) for one cloud"
        )
    if not shape:
        raise DataError("the points are one value, where an array of rows is needed")


def _sparse_points(
    offsets: Any, indices: Any, values: Any, columns: int
) -> _core.Points:
    values = numbers_of(values)
    if values.dtype not in (np.float32, np.float64, np.int32, np.int64):
        values = values.astype(np.float32 if values.itemsize <= 2 else np.float64)
    index = np.result_type(offsets, indices, np.int32)
    return _core.sparse_points(
        np.ascontiguousarray(offsets, index),
        np.ascontiguousarray(indices, index),
        np.ascontiguousarray(values),
        columns,
    )


def points_of(X: Any) -> _core.Points:
    """Dense or sparse rows. An array of one axis is one column."""
    if is_sparse(X):
        require_matrix(X.shape)
        rows = (X if X.ndim == 2 else X.reshape(-1, 1)).tocsr()
        return _sparse_points(rows.indptr, rows.indices, rows.data, rows.shape[1])
    if is_instance(X, "torch", "Tensor") and "sparse" in str(X.layout):
        require_matrix(X.shape)
        rows = X.detach().cpu().to_sparse_csr()
        offsets, indices = rows.crow_indices().numpy(), rows.col_indices().numpy()
        return _sparse_points(offsets, indices, rows.values(), rows.shape[1])
    array, is_bfloat16 = _readable(X)
    if array.ndim != 2:
        require_matrix(array.shape)
        array = array[:, None]
    return _core.dense_points(array, is_bfloat16)
