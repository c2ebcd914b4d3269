"""More than one number: the dimension over scale and over delays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots
from ._arrays import series_of
from ._clouds import split_options
from ._estimates import Estimates
from ._results import (
    Estimate,
    Interval,
    Measured,
    Result,
    frame_of,
    notes_of,
    outcome_of,
)
from ._run import Progress, Run, plain, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Plateau(NamedTuple):
    """Three or more scales in a row that one dimension fits, from `first` to `last`."""

    dimension: int
    value: float
    interval: Interval
    first: int
    last: int


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Readings(Measured):
    """Values with their 95% intervals, and the radii at which they were read."""

    values: NDArray[np.float64]
    low: NDArray[np.float64]
    high: NDArray[np.float64]
    radii: NDArray[np.float64]

    def _columns(self) -> dict[str, Any]:
        return {
            "value": self.values,
            "low": self.low,
            "high": self.high,
            "radius": self.radii,
        }


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class ScaleCurve(Readings):
    """The dimension at each scale, from small to large."""

    ranks: NDArray[np.int64]
    """Of the farther of the two neighbours that were compared."""
    sample_sizes: NDArray[np.int64]
    plateau: Plateau | None

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each scale."""
        return frame_of(
            {**self._columns(), "rank": self.ranks, "sample_size": self.sample_sizes}
        )

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the curve with its intervals, and its plateau."""
        return _plots.scale_curve(self, ax, style)


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class DelayCurve(Result):
    """The dimension of a series' embedding with 1, 2, ... delays."""

    steps: Estimates
    plateau: Estimate | None
    """The first step from which more delays add no dimension."""
    lag: int
    stride: int
    window: int

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each number of delays."""
        return self.steps.to_frame()

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the dimension over the number of delays."""
        return self.steps.plot(ax, **style)


def dimension_over_scale(
    X: Any,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> ScaleCurve:
    """The dimension at a series of scales.

    Noise raises the small ones and curvature the large ones; a plateau between them is
    the dimension of the manifold. `by="rank"` is Gride at doubling ranks up to `max_rank`
    (64), and `by="thinning"` is TwoNN on halving samples down to `min_points` (11). The
    other keywords are those of `estimate`.
    """
    reading, rest = split_options(options)
    with Run(threads, seed, progress) as run:
        fields = _core.dimension_over_scale(reading.cloud(X).core, rest, run)
    if fields["plateau"]:
        dimension, value, interval, first, last = fields["plateau"]
        fields["plateau"] = Plateau(dimension, value, Interval(*interval), first, last)
    fields["notes"] = notes_of(fields)
    return ScaleCurve(**fields)


def dimension_over_delays(
    series: Any,
    method: str = "mle",
    *,
    max_delays: int = 8,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> DelayCurve:
    """The dimension of a series' delay embedding with 1 to `max_delays` delays.

    It levels off at the attractor's dimension, and keeps rising for noise. `lag`, `stride`
    and `window` are chosen from the series unless given. Other keywords go to the method.
    """
    rest = {name: plain(value) for name, value in options.items()}
    most = whole("max_delays", max_delays)
    with Run(threads, seed, progress) as run:
        fields = _core.dimension_over_delays(series_of(series), method, most, rest, run)
    fields["steps"] = Estimates(map(outcome_of, fields["steps"]))
    fields["plateau"] = fields["plateau"] and outcome_of(fields["plateau"])
    fields["notes"] = tuple(
        note for note in notes_of(fields) if note.text != fields["sentence"]
    )
    return DelayCurve(**fields)


def suggest_lag(series: Any) -> int:
    """The first lag at which the autocorrelation falls below 1 - 1/e."""
    return _core.suggest_lag(series_of(series))


def delay_embedding(
    series: Any, delays: int, lag: int, stride: int = 1
) -> NDArray[np.float64]:
    """Row i holds the value at i * stride, and `delays - 1` more, each `lag` later."""
    counts = whole("delays", delays), whole("lag", lag), whole("stride", stride)
    return _core.delay_embedding(series_of(series), *counts)
