"""Manifolds of known dimension, and calibrations that are simulated on them."""

from __future__ import annotations

import os
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots
from ._arrays import points_of
from ._clouds import split_options
from ._results import Result, frame_of
from ._run import Progress, Run, whole

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

Statistic: TypeAlias = Literal["reach", "mst-degree", "mutual-neighbors"]


class Manifold(NamedTuple):
    """A distribution of known dimension."""

    name: str
    dimension: int

    def sample(self, rows: int, seed: int = 0) -> NDArray[np.float64]:
        return sample(self.name, rows, seed)


def sample(name: str, rows: int, seed: int = 0) -> NDArray[np.float64]:
    """Points from a manifold of `manifold_catalog()`, or from "cube-N", "ball-N",
    "sphere-N", "gaussian-N" or "paraboloid-N" of dimension N."""
    return _core.sample(name, whole("rows", rows), Run(0, seed, False))


def find_manifold(name: str) -> Manifold:
    """The manifold of any name that `sample` takes."""
    return Manifold(name, _core.manifold_dimension(name))


def manifold_catalog() -> list[Manifold]:
    """Every manifold of fixed dimension."""
    return list(map(Manifold._make, _core.manifold_catalog()))


def paper_manifolds() -> list[Manifold]:
    """The eight data sets of Brito, Quiroz and Yukich (2013)."""
    return list(map(Manifold._make, _core.paper_manifolds()))


def standard_manifolds() -> list[Manifold]:
    """The field's 24 benchmark manifolds."""
    return list(map(Manifold._make, _core.standard_manifolds()))


def add_redundant_coordinates(X: Any) -> NDArray[np.float64]:
    """The columns x, then sin(x), then x squared."""
    return _core.add_redundant_coordinates(points_of(X))


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Calibration(Result):
    """How a graph statistic is distributed on samples of `points` rows, by dimension."""

    statistic: Statistic
    points: int
    dimensions: NDArray[np.int64]
    means: NDArray[np.float64]
    deviations: NDArray[np.float64]
    mean_errors: NDArray[np.float64]
    text: str
    """The contents of its file, which is what `classify` reads."""

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each dimension."""
        columns = {
            "mean": self.means,
            "deviation": self.deviations,
            "mean_error": self.mean_errors,
        }
        return frame_of({"dimension": self.dimensions, **columns})

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the mean and one standard deviation at each dimension."""
        ax = _plots.axes(ax, "Dimension", self.statistic)
        ax.errorbar(self.dimensions, self.means, self.deviations, **style)
        return ax


def _calibration(table: _core.Calibration) -> Calibration:
    fields = table.fields()
    first, last = fields["dimensions"][[0, -1]]
    sentence = (
        f"A calibration of {fields['statistic']} on {fields['points']:,} points, "
        f"for dimensions {first} to {last}."
    )
    return Calibration(sentence=sentence, **fields)


def _statistic(
    name: str, j: int | None, k: int | None, directed: bool
) -> _core.Statistic:
    j, k = (None if n is None else whole(word, n) for word, n in (("j", j), ("k", k)))
    return _core.statistic(name, j, k, directed)


def measure(
    X: Any,
    statistic: Statistic = "reach",
    *,
    j: int | None = None,
    k: int | None = None,
    directed: bool = False,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> float:
    """A graph statistic of the distinct points. `j` and `k` default to the paper's, and
    the other keywords are those of `estimate`."""
    reading, rest = split_options(options)
    with Run(threads, seed, progress) as run:
        return _core.measure(
            reading.cloud(X).core, _statistic(statistic, j, k, directed), rest, run
        )


def calibrate(
    statistic: Statistic = "reach",
    *,
    j: int | None = None,
    k: int | None = None,
    directed: bool = False,
    candidates: Iterable[int] = range(2, 13),
    points: int = 1000,
    repeats: int = 100,
    reference: str | Callable[[int, int, int], Any] = "cube",
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
) -> Calibration:
    """Simulates a statistic at each candidate dimension, for `classify`.

    `reference` is a family that `sample` knows, or a function of (points, dimension,
    seed) that draws an array. Several threads call it.
    """
    draw = (
        reference
        if isinstance(reference, str)
        else lambda *asked: points_of(reference(*asked))
    )
    dimensions = [whole("candidates", each, 2**31) for each in candidates]
    sizes = whole("points", points), whole("repeats", repeats)
    with Run(threads, seed, progress) as run:
        chosen = _statistic(statistic, j, k, directed)
        return _calibration(_core.calibrate(chosen, dimensions, *sizes, draw, run))


def builtin_calibration(
    statistic: Statistic, points: int, *, directed: bool = False
) -> Calibration | None:
    """The calibration that the classifiers use, or None for fewer than 30 points."""
    chosen = _statistic(statistic, None, None, directed)
    table = _core.builtin_calibration(chosen, whole("points", points))
    return None if table is None else _calibration(table)


def save_calibration(path: str | os.PathLike[str], calibration: Calibration) -> None:
    """Writes the file that the library and the command read too."""
    Path(path).write_text(calibration.text, encoding="utf-8")


def load_calibration(path: str | os.PathLike[str]) -> Calibration:
    """Reads the file of `save_calibration` or of `graphdim calibrate`."""
    return _calibration(
        _core.parse_calibration(Path(path).read_text(encoding="utf-8-sig"))
    )
