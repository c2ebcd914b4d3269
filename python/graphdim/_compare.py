"""How alike views of the same rows are."""

from __future__ import annotations

from collections.abc import Hashable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots
from ._clouds import require_same_order, split_options
from ._results import Result, frame_of
from ._run import Progress, Run
from ._stack import named_clouds, subject_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Compared(Result):
    parameters: dict[str, Any]
    points: int
    """The rows that were given."""
    rows_used: int
    """Those that the imbalance averages over."""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Comparison(Compared):
    """Two views, A and B."""

    overlap: float
    """The share of a row's k nearest that are the same in both."""
    imbalance: tuple[float, float]
    """From A to B, and from B to A: near 0 if the first predicts the second, and near 1 if
    it says nothing of it."""
    row_overlaps: NDArray[np.float64]

    def to_frame(self) -> DataFrame:
        """A pandas frame of one row."""
        there, back = self.imbalance
        return frame_of([{"overlap": self.overlap, "a_to_b": there, "b_to_a": back}])

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws a histogram of the overlap at each row."""
        ax = _plots.axes(ax, "Neighbourhood overlap", "Rows")
        k = self.parameters["k"]
        ax.hist(self.row_overlaps, **{"bins": (np.arange(k + 2) - 0.5) / k, **style})
        return ax


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ComparisonMatrix(Compared):
    """Every pair of a stack."""

    names: tuple[Hashable, ...]
    overlap: NDArray[np.float64]
    imbalance: NDArray[np.float64]
    """Entry [a, b] is from view a to view b."""

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each ordered pair."""
        return frame_of(
            {
                "from": [name for name in self.names for _ in self.names],
                "to": self.names * len(self.names),
                "overlap": self.overlap.ravel(),
                "imbalance": self.imbalance.ravel(),
            }
        )

    def plot(
        self,
        ax: Axes | None = None,
        *,
        of: Literal["overlap", "imbalance"] = "overlap",
        **style: Any,
    ) -> Axes:
        """Draws one of the two matrices."""
        ax = _plots.axes(ax, "To", "From")
        image = ax.imshow(getattr(self, of), **{"vmin": 0, "vmax": 1, **style})
        labels = [str(name).replace("$", r"\$") for name in self.names]
        ax.set_xticks(range(len(labels)), labels)
        ax.set_yticks(range(len(labels)), labels)
        ax.figure.colorbar(image, ax=ax, label=of.capitalize())
        return ax


def _read_views(
    named: Sequence[tuple[Hashable, Any]], options: dict[str, Any]
) -> tuple[list[_core.Cloud], dict[str, Any]]:
    reading, rest = split_options(options)
    clouds = [reading.cloud(X, subject_of(name)) for name, X in named]
    rows = [cloud.names.rows for cloud in clouds if cloud.names]
    for other in rows[1:]:
        require_same_order(rows[0], other, "the views' rows")
    return [cloud.core for cloud in clouds], rest


def compare(
    A: Any,
    B: Any,
    k: int = 15,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Comparison:
    """The neighbourhood overlap and the information imbalance of two views of the same rows.

    The overlap compares each row's `k` nearest. The imbalance is the mean rank in one view
    of the `imbalance_k` (1) nearest in the other, times 2 / rows. It averages over at most
    `max_rows` (5,000) random rows, whose neighbours are ranked among all. The other
    keywords are those of `estimate`, such as `metric`.
    """
    clouds, rest = _read_views([("A", A), ("B", B)], {"k": k, **options})
    with Run(threads, seed, progress) as run:
        return Comparison(**_core.compare(clouds, rest, run))


def compare_stack(
    views: Any,
    k: int = 15,
    *,
    axis: int | None = None,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> ComparisonMatrix:
    """What `compare` gives for every pair of views, each of which is searched once.

    `views` and `axis` are as for `estimate_stack`.
    """
    named = named_clouds(views, axis)
    clouds, rest = _read_views(named, {"k": k, **options})
    with Run(threads, seed, progress) as run:
        fields = _core.compare_stack(clouds, rest, run)
    return ComparisonMatrix(
        sentence=f"The overlap and the imbalance between {len(named)} views of "
        f"{fields['points']:,} rows.",
        names=tuple(name for name, _ in named),
        **fields,
    )
