"""Reads what calibrate_default writes."""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from numpy.typing import NDArray


@dataclass
class View:
    number: int  # of the sample
    truth: int  # 0 if the sample has no dimension
    noise: float
    features: NDArray
    dimensions: NDArray
    candidates: NDArray  # a row of features for each dimension


def read_views(paths: list[Path]) -> Iterator[View]:
    for path in paths:
        data = np.fromfile(path, np.float32)
        while len(data):
            number, truth, noise = data[:3]
            first, width, count = data[3:6].astype(int)
            body, data = np.split(data[6:], [first + count * (width + 1)])
            if not np.isfinite(body).all():
                raise ValueError(f"a feature of sample {number:.0f} is not finite")
            table = body[first:].reshape(count, width + 1).astype(np.float16)
            dimensions = table[:, 0].astype(int)
            yield View(
                int(number),
                int(truth),
                noise,
                body[:first].copy(),
                dimensions,
                table[:, 1:],
            )


def padded(parts: list[NDArray], size: int, filler: float = 0) -> NDArray:
    """The parts end to end, filled up to one shape, so that each step is compiled once."""
    joined = np.concatenate(parts)
    full = np.full((size, *joined.shape[1:]), filler, joined.dtype)
    full[: len(joined)] = joined
    return full


def batch_members(
    sizes: NDArray, limits: list[int], order: NDArray
) -> Iterator[NDArray]:
    """Cuts `order` into runs whose rows of `sizes` add up to less than `limits`."""
    while len(order):
        totals = sizes[order[: limits[0]]].cumsum(0)
        members, order = np.split(order, [(totals < limits).all(1).sum()])
        yield members
