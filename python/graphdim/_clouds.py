"""The caller's data with all that it knows of itself: names, labels, where it is kept."""

from collections.abc import Hashable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any

import numpy as np

from . import _core, _storage
from ._arrays import is_instance, points_of, require_matrix
from ._errors import DataError, OptionError
from ._run import plain


@dataclass
class Names:
    """What a table calls its rows and the columns that are in use."""

    rows: Any = None
    columns: Sequence[Any] | None = None
    places: Sequence[int] | None = None  # of those columns among all
    left_out: list[Hashable] = field(default_factory=list)  # they hold no numbers
    saved_indexes: list[Hashable] = field(default_factory=list)

    def notes(self) -> list[str]:
        kinds = {
            "that hold no numbers": self.left_out,
            "of a saved index": self.saved_indexes,
        }
        return [
            f"Left out the columns {kind}: {', '.join(map(repr, columns))}."
            for kind, columns in kinds.items()
            if columns
        ]

    def restate(self, column: int | None, row: int | None) -> tuple[str, int | None]:
        if column is not None:
            place = column if self.places is None else self.places[column]
            if self.columns is None:
                return f"Column {place} (counted from 0)", place
            return f"Column {plain(self.columns[column])!r}", place
        if self.rows is None or self.rows[row] == row:
            return f"Row {row} (counted from 0)", None
        return f"Row {plain(self.rows[row])!r}", None


@dataclass
class Cloud:
    core: _core.Cloud
    names: Names | None = None
    labels: Mapping[str, Hashable] | None = None  # the core knows each by its text


def is_frame(X: Any) -> bool:
    return is_instance(X, "pandas", "DataFrame")


def is_anndata(X: Any) -> bool:
    return is_instance(X, "anndata", "AnnData")


def require_same_order(first: Any, second: Any, subject: str) -> None:
    """Of two pandas indexes, either of which may be None. Other names are no clue."""
    if first is None or second is None or first.equals(second):
        return
    if set(first) == set(second):
        raise DataError(
            f"{subject} have the same names in another order; reorder them, or pass "
            "arrays to pair them by position"
        )


def _entry(table: Any, key: Hashable, where: str) -> Any:
    if key not in table:
        known = ", ".join(map(repr, list(table)[:20])) or "none"
        raise OptionError(f"there is no {key!r} in {where}; there are: {known}")
    return table[key]


def _holds_numbers(column: Any) -> bool:
    """Numbers that one stray word has turned into text are not left out in silence."""
    import pandas as pd

    if not pd.api.types.is_string_dtype(column.dtype):
        return False
    is_number = pd.to_numeric(column, errors="coerce").notna()
    is_word = ~is_number & column.notna()
    if is_number.sum() <= is_word.sum():
        return False
    if is_word.any():
        raise DataError(
            f"column {column.name!r} holds numbers, but also {column[is_word].iloc[0]!r}; "
            "correct it, or drop the column"
        )
    return True


def _is_saved_index(name: Hashable, dtype: Any) -> bool:
    """What `read_csv` makes of the index that `to_csv` wrote. It would be the one dimension."""
    return (
        dtype.kind in "iu" and isinstance(name, str) and name.startswith("Unnamed: 0")
    )


def _from_frame(frame: Any, label_column: Hashable) -> tuple[Any, Names]:
    import pandas as pd

    places, left_out, saved_indexes = [], [], []
    for place, (name, dtype) in enumerate(frame.dtypes.items()):
        if label_column is not None and name == label_column:
            continue
        if _is_saved_index(name, dtype):
            saved_indexes.append(name)
        elif dtype.kind in "biufc" or _holds_numbers(frame.iloc[:, place]):
            places.append(place)
        else:
            left_out.append(name)
    if not places:
        raise DataError("the data frame has no column of numbers")
    used = frame if len(places) == frame.shape[1] else frame.iloc[:, places]
    names = Names(frame.index, used.columns, places, left_out, saved_indexes)
    types = set(used.dtypes)
    if all(isinstance(each, pd.SparseDtype) and each.fill_value == 0 for each in types):
        return used.sparse.to_coo(), names
    if all(isinstance(each, np.dtype) and each.kind in "iufc" for each in types):
        return used.to_numpy(), names
    return used.astype("Float64").to_numpy(np.float64, na_value=np.nan), names


def _from_anndata(cells: Any, layer: str | None, obsm: str | None) -> tuple[Any, Names]:
    if layer is not None and obsm is not None:
        raise OptionError("give layer or obsm, not both")
    if obsm is not None:
        X = _entry(cells.obsm, obsm, "obsm")
        return _from_frame(X, None) if is_frame(X) else (X, Names(cells.obs_names))
    X = cells.X if layer is None else _entry(cells.layers, layer, "layers")
    if X is None:
        raise DataError("the AnnData has no X; name a layer or an obsm key")
    return X, Names(cells.obs_names, cells.var_names)


def _core_cloud(name: str, X: Any, may_sample: bool) -> _core.Cloud:
    if not _storage.is_stored(X):
        cloud = _core.Cloud(name, points_of(X))
        if may_sample and _storage.is_mapped(X):
            cloud.mark_as_mapped()
        return cloud
    shape = _storage.shape_of(X)
    require_matrix(shape)
    if not may_sample or len(shape) == 1:
        return _core.Cloud(name, points_of(_storage.load(X)))
    cloud = _core.Cloud(name, points_of(np.empty((0, 1))))
    fetch = partial(_storage.fetch, X)
    cloud.keep_in_storage(shape[0], shape[1], _storage.block_rows_of(X), fetch)
    return cloud


def _set_labels(cloud: Cloud, labels: Any) -> None:
    values = labels.tolist() if hasattr(labels, "tolist") else list(labels)
    rows = cloud.core.points.rows
    may_be_condensed = (
        cloud.core.points.columns == 1
    )  # then only the library can count the points
    if not values or (len(values) != rows and not may_be_condensed):
        raise DataError(f"there are {len(values)} labels for {rows} rows")
    texts = list(map(str, values))
    cloud.labels = dict(zip(texts, values))
    cloud.core.set_labels(texts)


@dataclass
class Reading:
    """The keywords that say how to read the caller's data."""

    layer: str | None = None
    obsm: str | None = None
    labels: Any = None
    indices: Any = None

    def cloud(self, X: Any, name: str = "", may_sample: bool = False) -> Cloud:
        """With `may_sample`, stored rows stay where they are until a plan asks for them."""
        labels, names = self.labels, None
        label_column = labels if isinstance(labels, (str, int)) else None
        if is_anndata(X):
            if label_column is not None:
                labels = _entry(X.obs, label_column, "obs")
            X, names = _from_anndata(X, self.layer, self.obsm)
        elif self.layer is not None or self.obsm is not None:
            raise OptionError("layer and obsm are for an AnnData")
        elif is_frame(X):
            if label_column is not None:
                labels = _entry(X, label_column, "the data frame")
            X, names = _from_frame(X, label_column)
        elif label_column is not None:
            raise OptionError(
                "only a data frame or an AnnData has a column to group by"
            )
        elif is_instance(X, "xarray", "DataArray"):
            X = X.data

        cloud = Cloud(_core_cloud(name, X, may_sample), names)
        if names is not None:
            cloud.core.restate_by(names.restate)
            for text in names.notes():
                cloud.core.add_note("columns-left-out", text)
        if labels is not None:
            _set_labels(cloud, labels)
        if self.indices is not None:
            cloud.core.set_indices(points_of(self.indices))
        return cloud


def split_options(
    options: Mapping[str, Any], labels: Any = None
) -> tuple[Reading, dict[str, Any]]:
    """Separates the keywords on reading from those that go to the library."""
    rest = {name: plain(value) for name, value in options.items() if name != "indices"}
    reading = Reading(
        rest.pop("layer", None), rest.pop("obsm", None), labels, options.get("indices")
    )
    if rest.get("metric") == "precomputed":  # scikit-learn's word for it
        del rest["metric"]
        rest["input"] = "distances"
    return reading, rest
