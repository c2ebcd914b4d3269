"""Twelve manifolds of kinds that the prior lacks. They were fixed before tuning: never tune on them."""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from numpy.typing import NDArray

Points = NDArray[np.float64]


def constants(*shape: int) -> Points:
    """The same for every sample."""
    return np.random.default_rng(shape).standard_normal(shape)


def epicycles(random: Generator, rows: int) -> Points:
    t = random.uniform(0, 2 * np.pi, rows)
    flat = np.exp(1j * t) + np.exp(6j * t) / 2 + np.exp(-14j * t) / 6
    return np.c_[flat.real, flat.imag, np.sin(5 * t) / 2, np.cos(2 * t)]


def seashell(random: Generator, rows: int) -> Points:
    u, v = random.uniform(0, 5 * np.pi, rows), random.uniform(0, 2 * np.pi, rows)
    size = np.exp(u / 10)
    ring = size * (1.3 + np.cos(v)) * np.exp(1j * u)
    return np.c_[ring.real, ring.imag, size * (np.sin(v) - 3.5)]


def dose_responses(random: Generator, rows: int) -> Points:
    """Logistic curves: height, midpoint and slope."""
    height, middle, slope = random.random((3, rows, 1))
    return (1 + height) / (
        1 + np.exp((middle - np.linspace(-0.5, 1.5, 24)) * (4 + 8 * slope))
    )


def orbits(random: Generator, rows: int) -> Points:
    """Sixteen positions on a Kepler ellipse: size, eccentricity, orientation and phase."""
    size, shape, turn, phase = random.random((4, rows, 1))
    a, e = 1 + size / 2, 0.1 + shape / 2
    anomaly = mean = 2 * np.pi * phase + np.linspace(0, 5, 16) / a**1.5
    for _ in range(60):
        anomaly = mean + e * np.sin(anomaly)
    place = a * (np.cos(anomaly) - e + 1j * np.sqrt(1 - e**2) * np.sin(anomaly))
    place *= np.exp(2j * np.pi * turn)
    return np.c_[place.real, place.imag]


def photographs(random: Generator, rows: int) -> Points:
    """Fifteen landmarks of a rigid body, in perspective: three angles and three shifts."""
    body = np.tile(constants(15, 3) / 2, (rows, 1, 1))
    for _ in range(3):
        turned = (body[..., 0] + 1j * body[..., 1]) * np.exp(
            1j * random.uniform(-1, 1, (rows, 1))
        )
        body = np.stack([body[..., 2], turned.real, turned.imag], axis=2)
    body += random.uniform(-1, 1, (rows, 1, 3)) * [0.5, 0.5, 1.2] + [0, 0, 4]
    return body[..., :2] / body[..., 2:]


def class_probabilities(random: Generator, rows: int) -> Points:
    odds = np.exp(random.standard_normal((rows, 8)) @ constants(8, 40) / 3)
    return odds / odds.sum(1, keepdims=True)


def spectra(random: Generator, rows: int) -> Points:
    """Three Lorentzian peaks, each with a place, a width and a height."""
    place, width, height = random.random((3, rows, 3, 1))
    offset = np.linspace(0, 3, 96) - np.arange(3)[:, None] - 0.35 - 0.3 * place
    return ((0.5 + height) / (1 + (offset / (0.1 + 0.2 * width)) ** 2)).sum(1)


def time_warps(random: Generator, rows: int) -> Points:
    """One signal, read at a pace that changes twelve times."""
    t = np.linspace(0, 1, 100)
    tents = np.maximum(0, 1 - np.abs(13 * t - np.arange(1, 13)[:, None]))
    warped = t + random.uniform(-0.035, 0.035, (rows, 12)) @ tents
    return np.sin(45 * warped) + np.sin(23 * warped + 1)


def matrices_with_inverses(random: Generator, rows: int) -> Points:
    a = np.eye(4) + random.uniform(-0.3, 0.3, (rows, 4, 4))
    return np.concatenate([a, np.linalg.inv(a)], axis=1)


def sorted_readings(random: Generator, rows: int) -> Points:
    """Twenty factors seen by sixty sensors, sorted within each group of three."""
    readings = random.standard_normal((rows, 20)) @ constants(20, 60)
    return np.sort(readings.reshape(rows, 20, 3))


def oscillators(random: Generator, rows: int) -> Points:
    """A ring of 26 coupled phases, at the start and a while later."""
    start = random.normal(0, 0.8, (rows, 26))
    end = start.copy()
    for _ in range(10):
        end += 0.05 * (
            np.sin(np.roll(end, 1, 1) - end) + np.sin(np.roll(end, -1, 1) - end)
        )
    return np.c_[np.sin(start), np.cos(start), np.sin(end)]


def attention(random: Generator, rows: int) -> Points:
    """Six tokens of six numbers, through one layer of self-attention with a skip."""
    tokens = random.standard_normal((rows, 6, 6))
    weights = np.exp(tokens @ constants(6, 6) @ tokens.transpose(0, 2, 1) / 6)
    mixed = weights / weights.sum(2, keepdims=True) @ tokens
    return np.concatenate([tokens, mixed], axis=2) @ constants(12, 16)


MANIFOLDS: dict[str, tuple[int, Callable[[Generator, int], Points]]] = {
    "epicycles": (1, epicycles),
    "seashell": (2, seashell),
    "dose-responses": (3, dose_responses),
    "orbits": (4, orbits),
    "photographs": (6, photographs),
    "class-probabilities": (8, class_probabilities),
    "spectra": (9, spectra),
    "time-warps": (12, time_warps),
    "matrices-with-inverses": (16, matrices_with_inverses),
    "sorted-readings": (20, sorted_readings),
    "oscillators": (26, oscillators),
    "attention": (36, attention),
}
