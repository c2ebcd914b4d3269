"""The keywords that every call takes: threads, seed and progress."""

import operator
import sys
import threading
import time
from collections.abc import Callable
from typing import Any, TypeAlias

import numpy as np

from ._errors import OptionError

Progress: TypeAlias = bool | Callable[[str, float], object] | None

_QUIET_SECONDS = 2.0  # a shorter call draws no bar unless it is asked to
_BAR_WIDTH = 24


def whole(name: str, value: Any, below: int = 2**63) -> int:
    """`value` as a count, or an error that names it."""
    try:
        number = operator.index(value)
    except TypeError:
        number = -1
    if not 0 <= number < below:
        raise OptionError(f"{name} takes a whole number from 0 on, not {value!r}")
    return number


def plain(value: Any) -> Any:
    """An option's value in Python's own types."""
    return value.tolist() if isinstance(value, (np.generic, np.ndarray)) else value


def _is_watched() -> bool:
    if threading.current_thread() is not threading.main_thread():
        return False
    processes = sys.modules.get("multiprocessing")
    if processes is not None and processes.parent_process() is not None:
        return False
    return "ipykernel" in sys.modules or (
        sys.stderr is not None and sys.stderr.isatty()
    )


class Run:
    """How one call runs. The core reads `threads` and `seed`, and calls `report`."""

    __slots__ = ("_drawn", "_progress", "_start", "seed", "threads")

    def __init__(self, threads: int | None, seed: int, progress: Progress) -> None:
        self.threads = whole("threads", threads or 0, 2**31)
        self.seed = whole("seed", seed, 2**64)
        self._progress = progress
        self._start = time.monotonic()
        self._drawn = 0

    def __enter__(self) -> "Run":  # noqa: PYI034
        return self

    def __exit__(self, *failure: object) -> None:
        if self._drawn:
            self._draw("")

    def report(self, stage: str, fraction: float) -> None:
        if callable(self._progress):
            self._progress(stage, fraction)
            return
        seconds = time.monotonic() - self._start
        if self._progress is None and seconds > _QUIET_SECONDS:
            self._progress = _is_watched()
        if self._progress:
            bar = ("#" * round(fraction * _BAR_WIDTH)).ljust(_BAR_WIDTH, "-")
            self._draw(f"graphdim: {stage} [{bar}] {fraction:4.0%} {seconds:.0f} s")

    def _draw(self, line: str) -> None:
        # A notebook obeys a carriage return, but no code that erases a line.
        ending = "" if line else "\r"
        print("\r" + line.ljust(self._drawn), end=ending, file=sys.stderr, flush=True)
        self._drawn = len(line)
