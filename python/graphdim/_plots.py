"""Each result in matplotlib, which is imported only to make new axes or ticks."""

from __future__ import annotations

import numbers
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from ._local import LocalEstimate
    from ._results import Estimate, Failure
    from ._views import ScaleCurve

Style = dict[str, Any]

_DIMENSION = "Intrinsic dimension"
_MOST_NAMES = 40  # on an axis
_MOST_LEANING_NAMES = 12
_MOST_LEVEL_LETTERS = 40
_MOST_MARKERS = 60


def axes(ax: Axes | None, x_label: str, y_label: str) -> Axes:
    """New axes have the width of a paper's column. Labels that are there are kept."""
    if ax is None:
        import matplotlib.pyplot as plt

        ax = plt.subplots(figsize=(4.8, 3.2), layout="constrained")[1]
        ax.spines[["top", "right"]].set_visible(False)
    ax.set_xlabel(ax.get_xlabel() or x_label)
    ax.set_ylabel(ax.get_ylabel() or y_label)
    return ax


def whole_ticks(ax: Axes) -> None:
    from matplotlib.ticker import MaxNLocator

    ax.xaxis.set_major_locator(MaxNLocator(integer=True, min_n_ticks=1))


def _tilt(names: Sequence[str]) -> Style:
    """Names that would not fit side by side in a paper's column lean, or stand upright."""
    if len(names) > _MOST_LEANING_NAMES:
        return {"rotation": 90}
    leaning = {"rotation": 40, "ha": "right", "rotation_mode": "anchor"}
    return leaning if len("".join(names)) > _MOST_LEVEL_LETTERS else {}


def _plain_log_axis(ax: Axes) -> None:
    """With labels such as 0.5 and 2, as radii seldom span a power of ten."""
    from matplotlib.ticker import LogLocator, NullFormatter

    ax.set_xscale("log")
    low, high = ax.get_xlim()
    ax.xaxis.set_major_formatter("{x:g}")
    if high < 100 * low:
        ax.xaxis.set_major_locator(LogLocator(subs=(1, 2, 5)))
    ax.xaxis.set_minor_formatter(NullFormatter())


def _line(
    ax: Axes, x: Any, y: Any, low: Any, high: Any, style: Style, joined: bool = True
) -> None:
    """Values with their intervals: a band around a line, or bars on separate points."""
    marker = "o" if len(x) <= _MOST_MARKERS else ""
    look: Style = (
        {"marker": marker, "markersize": 3.5} if joined else {"marker": "o", "ls": ""}
    )
    (line,) = ax.plot(x, y, **{**look, **style})
    if joined:
        ax.fill_between(x, low, high, color=line.get_color(), alpha=0.18, linewidth=0)
    else:
        ax.vlines(x, low, high, color=line.get_color(), linewidth=1.2)
    if style.get("label"):
        ax.legend(frameon=False)


def estimate(result: Estimate, ax: Axes | None, style: Style) -> Axes:
    ax = axes(ax, _DIMENSION, "Posterior probability" if result.posterior else "")
    if result.posterior:
        highest = max(result.posterior.values())
        shown = {d: p for d, p in result.posterior.items() if p > highest / 1000}
        ax.bar(list(shown), list(shown.values()), **style)
        ax.set_xlim(min(shown) - 1.5, max(shown) + 1.5)
        whole_ticks(ax)
        if result.interval:
            low, high = result.interval
            ax.axvspan(low - 0.5, high + 0.5, color="0.92", zorder=0)
        ax.axvline(result.value, color="black", linewidth=1)
    else:
        (point,) = ax.plot([result.value], [result.method], **{"marker": "o", **style})
        if result.interval:
            ax.plot(result.interval, [result.method] * 2, color=point.get_color())
        ax.update_datalim([(0, 0)], updatey=False)  # or any interval would look wide
        ax.autoscale_view()
    return ax


def profile(
    outcomes: Sequence[Estimate | Failure],
    ax: Axes | None,
    relative: bool,
    style: Style,
) -> Axes:
    keys = [
        key
        for key in ("delays", "name", "group", "method")
        if len({str(getattr(one, key)) for one in outcomes}) > 1
    ] or ["method"]
    along, *across = keys
    places = list(dict.fromkeys(getattr(one, along) for one in outcomes))
    is_ordered = along in ("delays", "name")
    is_numeric = is_ordered and all(isinstance(each, numbers.Real) for each in places)
    x = np.array(places if is_numeric else range(len(places)), dtype=float)
    titles = {"delays": "Delays", "name": "Layer" if is_numeric else ""}
    ax = axes(ax, "Relative depth" if relative else titles.get(along, ""), _DIMENSION)
    if relative:
        x = (x - x.min()) / (np.ptp(x) or 1)
    elif is_numeric:
        whole_ticks(ax)
    else:
        step = -(-len(places) // _MOST_NAMES) or 1
        names = [str(each) for each in places[::step]]
        ax.set_xticks(x[::step], names, parse_math=False, **_tilt(names))
        ax.update_datalim(
            [(x[0], 0), (x[-1], 0)], updatey=False
        )  # a failure keeps its place

    x_of = dict(zip(map(str, places), x))
    lines: dict[tuple[str, ...], list[Estimate | Failure]] = {}
    for one in outcomes:
        lines.setdefault(tuple(str(getattr(one, key)) for key in across), []).append(
            one
        )
    for number, (words, members) in enumerate(lines.items()):
        label = ", ".join(filter(None, [style.get("label"), *words]))
        shift = (
            0 if is_ordered or relative else 0.4 * ((number + 0.5) / len(lines) - 0.5)
        )
        low, high = np.array([one.interval or (np.nan, np.nan) for one in members]).T
        at = [x_of[str(getattr(one, along))] + shift for one in members]
        values = [one.value for one in members]
        _line(ax, at, values, low, high, {**style, "label": label or None}, is_ordered)
    return ax


def scale_curve(curve: ScaleCurve, ax: Axes | None, style: Style) -> Axes:
    ax = axes(ax, "Radius", _DIMENSION)
    _line(ax, curve.radii, curve.values, curve.low, curve.high, style)
    _plain_log_axis(ax)
    if curve.plateau:
        ends = curve.radii[[curve.plateau.first, curve.plateau.last]]
        ax.hlines(
            curve.plateau.value, *ends, color="black", linestyle="--", linewidth=1
        )
    return ax


def local(result: LocalEstimate, ax: Axes | None, at: Any, style: Style) -> Axes:
    if at is None:
        ax = axes(ax, "Local dimension", "Points")
        ax.hist(result.values, **{"bins": 40, **style})
        return ax
    ax = axes(ax, "", "")
    dots = ax.scatter(
        at[:, 0], at[:, 1], c=result.values, **{"s": 6, "linewidths": 0, **style}
    )
    ax.figure.colorbar(dots, ax=ax, label="Local dimension")
    return ax
