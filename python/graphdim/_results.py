"""One answer: an estimate or a failure, and what all results have in common."""

from __future__ import annotations

import dataclasses
import html
import math
from collections.abc import Hashable
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Literal, NamedTuple, NoReturn

import numpy as np

from . import _plots
from ._errors import DataError, OptionError, UnsupportedInput

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame


class Interval(NamedTuple):
    """A 95% interval."""

    low: float
    high: float

    def contains(self, dimension: float) -> bool:
        return self.low <= dimension <= self.high


class Note(NamedTuple):
    """Something to know before relying on an answer. Programs should test `code`."""

    code: str
    text: str
    column: int | None = None
    row: int | None = None

    def __str__(self) -> str:
        return self.text


class Part(NamedTuple):
    """The points of one dimension in a mixed cloud, with their share of the rows."""

    dimension: int
    share: float


class LinearRank(NamedTuple):
    """How many principal components hold 90% and 99% of the variance."""

    at_90: int
    at_99: int


def notes_of(fields: dict[str, Any]) -> tuple[Note, ...]:
    return tuple(map(Note._make, fields["notes"]))


def frame_of(table: Any, index: Any = None) -> DataFrame:
    import pandas as pd

    return pd.DataFrame(table, index=index)


def paragraphs(lead: str, *lines: str) -> str:
    rest = "".join(f"<br><small>{html.escape(line)}</small>" for line in lines)
    return f"<p><b>{html.escape(lead)}</b>{rest}</p>"


def _same(a: Any, b: Any) -> bool:
    if not hasattr(a, "shape"):
        return bool(a == b)
    return np.array_equal(
        a, b, equal_nan=np.asarray(a).dtype.kind == np.asarray(b).dtype.kind == "f"
    )


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Result:
    """It prints as its `sentence` and its `notes`."""

    sentence: str
    notes: tuple[Note, ...] = ()

    def __repr__(self) -> str:
        return self.sentence + (" See .notes." if self.notes else "")

    def __str__(self) -> str:
        return "\n".join([self.sentence, *self._note_lines()])

    def __eq__(self, other: object) -> bool:
        return type(other) is type(self) and all(
            _same(getattr(self, each.name), getattr(other, each.name))
            for each in dataclasses.fields(self)
        )

    def _note_lines(self) -> list[str]:
        return [f"Note: {note.text}" for note in self.notes]

    def _repr_html_(self) -> str:
        return paragraphs(self.sentence, *self._note_lines())


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Measured(Result):
    """A result that was measured on a cloud."""

    parameters: dict[str, Any]
    """The options as used. Given back as keywords, they repeat the result."""
    points: int
    """The rows that were given."""
    columns: int
    rows_used: int
    duplicates: int
    """Rows that were merged into an identical one."""


@dataclass(frozen=True, kw_only=True, repr=False, eq=False)
class Estimate(Measured):
    """One method's estimate of one cloud. What it does not measure is None or empty."""

    method: str
    dimension: int
    """The nearest integer to `value`."""
    value: float
    interval: Interval | None
    posterior: dict[int, float]
    """The probability of each dimension."""
    mode: int | None
    """The most probable dimension."""
    verdict: Literal["single", "mixed", "unresolved"] | None
    """What kind of answer the default method found."""
    parts: tuple[Part, ...]
    """Of a mixed cloud, the largest first."""
    statistic: float | None
    """The measured value behind the estimate."""
    scale: float | None
    """The neighbour radius at which the estimate holds, in the data's unit."""
    noise: float | None
    """The standard deviation of the noise in each coordinate."""
    linear_rank: LinearRank | None
    details: tuple[str, ...]
    """What else the estimate holds, in sentences."""
    name: Hashable = None
    """The cloud's key or place in a stack."""
    group: Hashable = None
    delays: int | None = None
    error: None = None
    """Only a `Failure` has one."""

    def __float__(self) -> float:
        return self.value

    def __int__(self) -> int:
        return self.dimension

    def __format__(self, spec: str) -> str:
        return format(self.value, spec) if spec else str(self)

    def _repr_html_(self) -> str:
        return paragraphs(self.sentence, *self._note_lines(), " ".join(self.details))

    def get(self) -> Estimate:
        """Itself. A `Failure` raises its error instead."""
        return self

    def to_frame(self) -> DataFrame:
        """A pandas frame of one row."""
        return frame_of([row_of(self)])

    def plot(self, ax: Axes | None = None, **style: Any) -> Axes:
        """Draws the posterior, if there is one, with the value and its interval."""
        return _plots.estimate(self, ax, style)


@dataclass(frozen=True, kw_only=True, repr=False)
class Failure:
    """Stands in the place of an estimate that failed. It is false, and its value is NaN."""

    method: str
    error: str
    """Why there is no estimate."""
    kind: Literal["option", "data", "unsupported", "memory"] = "data"
    name: Hashable = None
    group: Hashable = None
    delays: int | None = None

    value = math.nan
    dimension = None
    interval = None
    verdict = None
    parts = ()
    notes = ()

    def __bool__(self) -> bool:
        return False

    def __repr__(self) -> str:
        return f"No estimate: {self.error}"

    def get(self) -> NoReturn:
        """Raises the error that a call on this cloud alone would raise."""
        kinds = {
            "option": OptionError,
            "unsupported": UnsupportedInput,
            "memory": MemoryError,
        }
        raise kinds.get(self.kind, DataError)(self.error)


def outcome_of(fields: dict[str, Any]) -> Estimate | Failure:
    """From the core's dict."""
    if "error" in fields:
        del fields["parameters"]
        fields["error"] = fields["error"].replace(
            "graphdim::from_distance_matrix", 'input="distances"'
        )
        return Failure(**fields)
    interval, rank = fields["interval"], fields["linear_rank"]
    fields["interval"] = interval and Interval(*interval)
    fields["linear_rank"] = rank and LinearRank(*rank)
    fields["parts"] = tuple(map(Part._make, fields["parts"]))
    fields["notes"] = notes_of(fields)
    return Estimate(**fields)


def row_of(outcome: Estimate | Failure) -> dict[str, Any]:
    """Its row in a data frame."""
    low, high = outcome.interval or (math.nan, math.nan)
    keys = {key: getattr(outcome, key) for key in ("name", "group", "delays")}
    return {
        **{key: value for key, value in keys.items() if value is not None},
        "method": outcome.method,
        "dimension": outcome.dimension,
        "value": outcome.value,
        "low": low,
        "high": high,
        "verdict": outcome.verdict,
        "points": getattr(outcome, "points", None),
        "rows_used": getattr(outcome, "rows_used", None),
        "notes": " ".join(note.text for note in outcome.notes),
        "error": outcome.error,
    }
