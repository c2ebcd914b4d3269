"""The samples that every estimator is scored on."""

import ctypes
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import field
import numpy as np
import set_aside
from set_aside import Points


@dataclass(frozen=True)
class Suite:
    family: str
    rows: int
    noisy: bool = False


@dataclass(frozen=True)
class Sample:
    name: str
    dimension: int
    points: Points


SUITES = {
    "standard-2500": Suite("standard", 2500),
    "standard-500": Suite("standard", 500),
    "standard-20000": Suite("standard", 20000),
    "standard-noisy": Suite("standard", 2500, noisy=True),
    "set-aside": Suite("set-aside", 2500),
    "set-aside-noisy": Suite("set-aside", 2500, noisy=True),
    "field": Suite("field", 2500),
    "paper-1000": Suite("paper", 1000),
    "paper-250": Suite("paper", 250),
}


def with_noise(points: Points, seed: int) -> Points:
    """Gaussian noise whose RMS length is 0.4 times the mean distance to the 10th neighbour."""
    tenth = [np.partition(((points - p) ** 2).sum(1), 10)[10] for p in points[:200]]
    sigma = 0.4 * np.sqrt(tenth).mean() / np.sqrt(points.shape[1])
    return points + np.random.default_rng([seed, 1]).normal(0, sigma, points.shape)


def built_in(build: Path, from_paper: bool, rows: int, seed: int) -> Iterator[Sample]:
    size = ctypes.c_size_t
    doubles = ctypes.POINTER(ctypes.c_double)
    samples: list[Sample] = []

    @ctypes.CFUNCTYPE(None, ctypes.c_char_p, size, doubles, size)
    def receive(name: bytes, dimension: int, data: Any, columns: int) -> None:
        points = np.ctypeslib.as_array(data, (rows, columns)).copy()
        samples.append(Sample(name.decode(), dimension, points))

    library = ctypes.CDLL(str(build / "libaccuracy_samplers.so"))
    for which in range(8 if from_paper else 24):
        library.sample(from_paper, size(which), size(rows), size(seed), receive)
        yield samples.pop()


def as_rows(points: Points) -> Points:
    return points.reshape(len(points), -1)


def draw(build: Path, suite: Suite, seed: int) -> Iterator[Sample]:
    generators = {"set-aside": set_aside.MANIFOLDS, "field": field.GENERATORS}
    if suite.family in generators:
        clean: Iterator[Sample] = (
            Sample(name, d, as_rows(make(np.random.default_rng(seed), suite.rows)))
            for name, (d, make) in generators[suite.family].items()
        )
    else:
        clean = built_in(build, suite.family == "paper", suite.rows, seed)
    for sample in clean:
        points = with_noise(sample.points, seed) if suite.noisy else sample.points
        yield Sample(sample.name, sample.dimension, points)
