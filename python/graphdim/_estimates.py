"""Many answers: of several clouds, groups, methods or numbers of delays."""

from __future__ import annotations

import html
from collections.abc import Hashable, Iterable, Iterator, Sequence
from typing import TYPE_CHECKING, Any, SupportsIndex, overload

import numpy as np
from numpy.typing import NDArray

from . import _plots
from ._results import Estimate, Failure, frame_of, paragraphs, row_of

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from pandas import DataFrame

_KEYS = ("name", "group", "delays", "method")
_MOST_ROWS_SHOWN = 60


class Estimates(Sequence[Estimate | Failure]):
    """A sequence of results, by cloud, then by group or delays, then by method.

    An integer index is a place. A string is the name of a cloud, group or method.
    """

    def __init__(self, outcomes: Iterable[Estimate | Failure] = ()) -> None:
        self._outcomes = tuple(outcomes)

    def __len__(self) -> int:
        return len(self._outcomes)

    def __iter__(self) -> Iterator[Estimate | Failure]:
        return iter(self._outcomes)

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Estimates) and self._outcomes == other._outcomes

    @overload
    def __getitem__(self, key: SupportsIndex | str) -> Estimate | Failure: ...
    @overload
    def __getitem__(self, key: slice) -> Estimates: ...
    def __getitem__(
        self, key: SupportsIndex | str | slice
    ) -> Estimate | Failure | Estimates:
        if isinstance(key, slice):
            return Estimates(self._outcomes[key])
        if not isinstance(key, str):
            return self._outcomes[key]
        found = [one for one in self if key in (one.name, one.group, one.method)]
        if len(found) > 1:
            raise KeyError(f"{len(found)} results go by {key!r}; use select()")
        if not found:
            raise KeyError(key)
        return found[0]

    def select(self, **keys: Hashable) -> Estimates:
        """Those with the given `name`, `group`, `delays` or `method`."""
        return Estimates(
            one for one in self if all(getattr(one, key) == keys[key] for key in keys)
        )

    @property
    def values(self) -> NDArray[np.float64]:
        """Each `value`, with NaN for a failure."""
        return np.array([one.value for one in self], dtype=np.float64)

    @property
    def failures(self) -> tuple[Failure, ...]:
        return tuple(one for one in self if isinstance(one, Failure))

    def to_frame(self) -> DataFrame:
        """A pandas frame with a row for each result."""
        return frame_of([row_of(one) for one in self])

    def plot(
        self, ax: Axes | None = None, *, relative: bool = False, **style: Any
    ) -> Axes:
        """Draws the profile: a line for each method, with its 95% intervals.

        To overlay models, pass one `ax` and a `label` for each. `relative` puts the
        clouds from 0 to 1, so that models of different depth line up. Other keywords
        go to matplotlib's `plot`.
        """
        return _plots.profile(self._outcomes, ax, relative, style)

    def _table(self) -> tuple[list[list[str]], list[str]]:
        """The cells under their header, and the footnotes. Notes of one code share one."""
        keys = [
            key for key in _KEYS if any(getattr(one, key) is not None for one in self)
        ]
        has_verdict = any(one.verdict for one in self)
        header = [
            *keys,
            "dimension",
            "value",
            "95% interval",
            *["verdict"] * has_verdict,
        ]
        rows = [[*header, "notes"]]
        texts: dict[str, list[str]] = {}
        for one in self._outcomes[:_MOST_ROWS_SHOWN]:
            remarks = (
                [note[:2] for note in one.notes]
                if one.error is None
                else [(one.error,) * 2]
            )
            for code, text in remarks:
                texts.setdefault(code, []).append(text)
            marks = sorted({list(texts).index(code) + 1 for code, _ in remarks})
            cells = [str(getattr(one, key)) for key in keys]
            cells += [str(one.dimension), f"{one.value:.2f}"] if one else ["failed", ""]
            cells.append(
                "{:.4g} to {:.4g}".format(*one.interval) if one.interval else ""
            )
            rows.append(
                [*cells, *[one.verdict or ""] * has_verdict, ",".join(map(str, marks))]
            )
        footnotes = [
            f"{number}. {each[0]}" + " (The details vary.)" * (len(set(each)) > 1)
            for number, each in enumerate(texts.values(), 1)
        ]
        if len(self) > _MOST_ROWS_SHOWN:
            footnotes.insert(
                0, f"... and {len(self) - _MOST_ROWS_SHOWN} more: see to_frame()."
            )
        return rows, footnotes

    def __repr__(self) -> str:
        rows, footnotes = self._table()
        widths = [max(map(len, column)) for column in zip(*rows)]
        lines = ["  ".join(map(str.ljust, row, widths)).rstrip() for row in rows]
        return "\n".join(lines + footnotes)

    def _repr_html_(self) -> str:
        (header, *rows), footnotes = self._table()

        def line(tag: str, cells: list[str]) -> str:
            return (
                "<tr>"
                + "".join(f"<{tag}>{html.escape(c)}</{tag}>" for c in cells)
                + "</tr>"
            )

        body = "".join(line("td", row) for row in rows)
        return f"<table>{line('th', header)}{body}</table>" + paragraphs("", *footnotes)
