"""Twelve manifolds of kinds that the prior lacks. They were fixed before tuning: never tune on them."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Points = NDArray[np.float64]


def frames(random: Generator, rows: int, size: int, vectors: int) -> Points:
    """Uniformly distributed orthonormal frames."""
    q, r = np.linalg.qr(random.standard_normal((rows, size, vectors)))
    return q * np.sign(np.diagonal(r, axis1=1, axis2=2))[:, None, :]


def rotations(random: Generator, rows: int, size: int) -> Points:
    q = frames(random, rows, size, size)
    q[:, :, 0] *= np.linalg.det(q)[:, None]
    return q


def planes(random: Generator, rows: int) -> Points:
    q = frames(random, rows, 6, 2)
    return q @ q.transpose(0, 2, 1)


def knot(random: Generator, rows: int) -> Points:
    t = random.uniform(0, 2 * np.pi, rows)
    return np.c_[np.cos(3 * t + 0.7), np.cos(4 * t + 0.2), np.cos(7 * t)]


def klein_bottle(random: Generator, rows: int) -> Points:
    u, v = random.uniform(0, 2 * np.pi, (2, rows))
    ring, tube = (2 + np.cos(v)) * np.exp(1j * u), np.sin(v) * np.exp(0.5j * u)
    return np.c_[ring.real, ring.imag, tube.real, tube.imag]


def spots(random: Generator, rows: int) -> Points:
    """12 x 12 images of a spot with two coordinates and a width."""
    x, y = random.uniform(3, 8, (2, rows, 1, 1))
    width = random.uniform(1, 2.5, (rows, 1, 1))
    down, across = np.mgrid[:12, :12]
    return np.exp(-((across - x) ** 2 + (down - y) ** 2) / (2 * width**2))


def ringing(random: Generator, rows: int) -> Points:
    """Damped oscillations: amplitude, frequency, phase, decay and offset."""
    a, f, p, d, o = random.random((5, rows, 1))
    t = np.linspace(0, 1, 64)
    return (1 + a) * np.exp(-3 * d * t) * np.sin((10 + 8 * f) * t + 3 * p) + o


def arm(random: Generator, rows: int) -> Points:
    """The joints of a planar arm of seven links."""
    headings = random.uniform(-1.2, 1.2, (rows, 7)).cumsum(1)
    return np.c_[np.cos(headings).cumsum(1), np.sin(headings).cumsum(1)]


def atom_distances(random: Generator, rows: int) -> Points:
    """All distances among seven atoms in space: 21 - 6 degrees of freedom."""
    atoms = random.standard_normal((rows, 7, 3))
    a, b = np.triu_indices(7, 1)
    return np.linalg.norm(atoms[:, a] - atoms[:, b], axis=2)


def rank_two(random: Generator, rows: int) -> Points:
    return random.standard_normal((rows, 8, 2)) @ random.standard_normal((rows, 2, 8))


def squared_polynomials(random: Generator, rows: int) -> Points:
    return np.array([np.convolve(p, p) for p in 1 + random.standard_normal((rows, 40))])


MANIFOLDS: dict[str, tuple[int, Callable[[Generator, int], Points]]] = {
    "lissajous-knot": (1, knot),
    "klein-bottle": (2, klein_bottle),
    "rotations-3": (3, lambda random, rows: rotations(random, rows, 3)),
    "spot-images": (3, spots),
    "ringing": (5, ringing),
    "arm": (7, arm),
    "planes-in-6": (8, planes),
    "rotations-5": (10, lambda random, rows: rotations(random, rows, 5)),
    "atom-distances": (15, atom_distances),
    "frames-8x3": (18, lambda random, rows: frames(random, rows, 8, 3)),
    "rank-two-8x8": (28, rank_two),
    "squared-polynomials": (40, squared_polynomials),
}
