"""The linear picture: how many principal components to keep."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray

from . import _core, _plots
from ._clouds import split_options
from ._results import Measured, frame_of, notes_of
from ._run import Progress, Run

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Spectrum(Measured):
    """The principal components of a cloud, and how many are above its noise."""

    signal_rank: int
    """How many to keep: the number of `eigenvalues` above `noise_edge`."""
    eigenvalues: NDArray[np.float64]
    """From largest to smallest. Unless `evened`, they are the `variances`."""
    noise_edge: float
    """Noise alone stays below this in 99% of samples."""
    evened: bool
    """Whether rows and columns were scaled to give the noise a variance of 1."""
    variances: NDArray[np.float64]
    """The eigenvalues of the covariance matrix as given."""
    participation_ratio: float
    """The square of the sum of the variances, over the sum of their squares."""
    effective_rank: float
    """The exponential of the entropy of the singular values' shares."""
    coordinates: NDArray[np.float64] | None
    """Each row, in the order given, on the `signal_rank` axes."""
    columns_used: int
    worth_showing: int
    """How many eigenvalues a plot needs: the signal, and some of the noise."""

    def __int__(self) -> int:
        return self.signal_rank

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each component, numbered from 1."""
        numbers = np.arange(1, len(self.eigenvalues) + 1)
        columns = {
            "eigenvalue": self.eigenvalues,
            "signal": numbers <= self.signal_rank,
            "variance": self.variances[: len(numbers)],
        }
        return frame_of(columns, numbers).rename_axis("component")

    def plot(
        self, ax: Axes | None = None, *, components: int | None = None, **style: Any
    ) -> Axes:
        """Draws the scree plot of the first `components`, with the edge of the noise."""
        label = "Eigenvalue, noise evened" if self.evened else "Variance"
        ax = _plots.axes(ax, "Component", label)
        shown = self.eigenvalues[: components or self.worth_showing]
        shown = np.maximum(shown, self.noise_edge / 100)  # a log scale has no 0
        numbers = np.arange(1, len(shown) + 1)
        look = {"marker": "o", "markersize": 4 if len(shown) <= 60 else 2, **style}
        rank = self.signal_rank
        (signal,) = ax.plot(numbers[:rank], shown[:rank], **look)
        faint = {"color": signal.get_color(), "alpha": 0.35, "label": None}
        ax.plot(numbers[rank:], shown[rank:], **{**look, **faint})
        edge = f"Edge of the noise: {rank} above"
        ax.axhline(self.noise_edge, color="black", linestyle="--", lw=1, label=edge)
        ax.set_yscale("log")
        _plots.whole_ticks(ax)
        ax.legend(frameon=False)
        return ax


def spectrum(
    X: Any,
    *,
    threads: int | None = 0,
    seed: int = 0,
    progress: Progress = None,
    **options: Any,
) -> Spectrum:
    """How many principal components stand above the noise, and the rows on those axes.

    The noise may differ by row and by column. Counts are recognised, raw or normalised,
    dense or sparse. `adapt=False` takes the noise to be even, `coordinates=False` saves
    projecting the rows, and at most `max_cells` (2**24) numbers are made dense. `X`,
    `layer`, `obsm` and `standardize` are as in `estimate`.
    """
    reading, rest = split_options(options)
    with Run(threads, seed, progress) as run:
        fields = _core.spectrum(reading.cloud(X).core, rest, run)
    fields["notes"] = notes_of(fields)
    return Spectrum(**fields)
