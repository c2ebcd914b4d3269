"""Noisy matrices of known rank."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

import numpy as np
from numpy.random import Generator

RANKS = [0, 1, 2, 5, 10, 20, 35, 50]
SHAPES = [(1500, 200), (500, 500), (200, 1200), (3000, 24)]
# Below 1 no method can see an axis (Baik, Ben Arous and Peche, 2005).
DETECTABLE = 1.5


@dataclass(frozen=True)
class Matrix:
    rank: int
    values: np.ndarray
    signal: np.ndarray  # on the scale where it has that rank
    variance: np.ndarray  # of the noise on that scale
    is_counts: bool = False


def uneven(random: Generator, rows: int, columns: int) -> np.ndarray:
    """Variances that differ by row and column, and are no product of the two."""
    by_row = random.lognormal(0, 1, (rows, 2))
    return by_row @ random.lognormal(0, 1.5, (2, columns))


def gaussian_factors(random: Generator, rows: int, columns: int, rank: int) -> Matrix:
    """Skewed factors of falling size, of which each reaches a third of the columns."""
    loadings = random.normal(size=(rank, columns)) * (
        random.random((rank, columns)) < 1 / 3
    )
    sizes = 10 ** random.uniform(-0.3, 1.3) / np.sqrt(np.arange(1, rank + 1))
    signal = random.exponential(size=(rows, rank)) * sizes @ loadings
    variance = uneven(random, rows, columns)
    return Matrix(rank, random.normal(signal, np.sqrt(variance)), signal, variance)


def gaussian_clusters(random: Generator, rows: int, columns: int, rank: int) -> Matrix:
    centers = random.normal(0, 10 ** random.uniform(0, 1.3), (rank + 1, columns))
    signal = centers[random.permutation(rows) % (rank + 1)]
    variance = uneven(random, rows, columns)
    return Matrix(rank, random.normal(signal, np.sqrt(variance)), signal, variance)


def topics(random: Generator, rows: int, columns: int, rank: int) -> np.ndarray:
    words = random.dirichlet(np.full(columns, 0.3), rank + 1)
    return random.dirichlet(np.full(rank + 1, 0.2), rows) @ words * columns + 0.01


def cell_types(random: Generator, rows: int, columns: int, rank: int) -> np.ndarray:
    markers = np.where(random.random((rank + 1, columns)) < 0.15, 6, 1)
    return markers[random.permutation(rows) % (rank + 1)] / 2


def programs(random: Generator, rows: int, columns: int, rank: int) -> np.ndarray:
    """Each multiplies the rates of a fifth of the genes."""
    loadings = random.normal(size=(rank, columns)) * (
        random.random((rank, columns)) < 0.2
    )
    return np.exp(
        random.uniform(-1, 1, (rows, rank)) @ loadings * 2 / np.sqrt(rank + 3)
    )


Maker = Callable[[Generator, int, int, int], Matrix]


def counted(
    pattern: Callable[[Generator, int, int, int], np.ndarray], dispersed: bool
) -> Maker:
    """Reads of a pattern, with a mean from 0.1 to 30, uneven depths and uneven genes."""

    def make(random: Generator, rows: int, columns: int, rank: int) -> Matrix:
        relative = pattern(random, rows, columns, rank)
        depths = random.gamma(4, 0.25, (rows, 1)) + 0.1
        genes = 10 ** random.uniform(-1, 1.5) * (random.gamma(1, 1, columns) + 0.05)
        rates = relative * depths * genes
        dispersion = random.uniform(0.05, 0.6, columns) * dispersed
        shape = 1 / np.maximum(dispersion, 1e-9)
        counts = random.poisson(random.gamma(shape, rates / shape)).astype(float)
        relative_variance = 1 / rates + dispersion
        if pattern is programs:
            return Matrix(rank, counts, np.log(relative), relative_variance, True)
        return Matrix(rank, counts, relative, relative_variance * relative**2, True)

    return make


GENERATORS: dict[str, Maker] = {
    "Gaussian factors": gaussian_factors,
    "Gaussian clusters": gaussian_clusters,
    "Poisson topics": counted(topics, False),
    "Poisson cell types": counted(cell_types, False),
    "Poisson programs": counted(programs, False),
    "negative binomial topics": counted(topics, True),
    "negative binomial cell types": counted(cell_types, True),
    "negative binomial programs": counted(programs, True),
}


def weakest_axis(matrix: Matrix) -> float:
    """The last axis' singular value over the least that shows, if the noise were known."""
    rows, columns = matrix.values.shape
    by_column = np.ones(columns)
    for _ in range(20):
        by_row = columns / (matrix.variance @ by_column)
        by_column = rows / (by_row @ matrix.variance)
    centered = matrix.signal - np.average(matrix.signal, axis=0, weights=by_row)
    evened = centered * np.sqrt(np.outer(by_row, by_column))
    sketch = evened @ np.random.default_rng(0).normal(size=(columns, matrix.rank + 2))
    singular = np.linalg.svd(np.linalg.qr(sketch)[0].T @ evened, compute_uv=False)
    return float(singular[matrix.rank - 1] / (rows * columns) ** 0.25)


def detectable(
    name: str, shape: tuple[int, int], rank: int, seed: int
) -> Matrix | None:
    """The first of a few draws whose axes can all be seen."""
    for draw in range(4):
        random = np.random.default_rng([seed, draw, rank, *shape, *name.encode()])
        matrix = GENERATORS[name](random, *shape, rank)
        if rank == 0 or weakest_axis(matrix) > DETECTABLE:
            return matrix
    return None


def draws(name: str, seed: int) -> Iterator[Matrix]:
    for shape in SHAPES:
        for rank in RANKS:
            if 2 * rank < min(shape) and (found := detectable(name, shape, rank, seed)):
                yield found


def log_normalized(counts: np.ndarray) -> np.ndarray:
    return np.log1p(1e4 * counts / np.maximum(counts.sum(axis=1, keepdims=True), 1))
