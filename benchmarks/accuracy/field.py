"""Data of the kinds that users bring, each with a known number of factors.

They were fixed before the method was tuned on such data, and none is in its prior: never tune on them.
"""

from collections.abc import Callable

import numpy as np
from numpy.random import Generator
from set_aside import Points


def logistic(x: Points) -> Points:
    return (1 + np.tanh(x / 2)) / 2


def sequenced(random: Generator, rates: Points, depth: float, spread: float) -> Points:
    """Poisson reads of each row's shares, at a depth that varies by row."""
    depths = depth * random.lognormal(0, spread, (len(rates), 1))
    return random.poisson(depths * rates / rates.sum(1, keepdims=True)).astype(float)


def gene_programs(random: Generator, rows: int) -> Points:
    """Seven programs, each of which switches its own genes on."""
    activity = logistic(2 * random.standard_normal((rows, 7)))
    targets = random.gamma(2, 0.6, (7, 1200)) * (random.random((7, 1200)) < 0.08)
    rates = np.exp(random.normal(0, 1.3, 1200) + activity @ targets)
    return sequenced(random, rates * random.gamma(8, 1 / 8, rates.shape), 5000, 0.5)


def cycle_and_maturity(random: Generator, rows: int) -> Points:
    """The cell cycle beside a slow maturation, as log2 of counts per million."""
    phase, age = 2 * np.pi * random.random((rows, 1)), random.random((rows, 1))
    cycling = (
        0.8 * np.cos(phase - random.uniform(0, 7, 900)) * (random.random(900) < 0.25)
    )
    switched = logistic(7 * (age - random.random(900))) * random.normal(0, 0.9, 900)
    reads = sequenced(
        random, np.exp(random.normal(0, 1.4, 900) + cycling + switched), 3000, 0.45
    )
    return np.log2(1 + 1e6 * reads / reads.sum(1, keepdims=True))


def word_counts(random: Generator, rows: int) -> Points:
    """Documents that mix nine topics."""
    topics = random.dirichlet(np.full(2000, 0.05), 9)
    return sequenced(
        random, random.dirichlet(np.ones(9), rows) @ topics + 1e-6, 400, 0.5
    )


def gut_flora(random: Generator, rows: int) -> Points:
    """Species with a niche along each of three gradients."""
    offset = random.uniform(-1, 1, (rows, 1, 3)) - random.uniform(-1.3, 1.3, (250, 3))
    rates = random.lognormal(0, 1.5, 250) * np.exp(-(offset**2).sum(2))
    return sequenced(random, rates * random.gamma(4, 1 / 4, rates.shape), 6000, 0.7)


def place_cells(random: Generator, rows: int) -> Points:
    offset = random.random((rows, 1, 2)) - random.uniform(-0.1, 1.1, (180, 2))
    fields = np.exp(-(offset**2).sum(2) / (2 * random.uniform(0.12, 0.25, 180) ** 2))
    return random.poisson(0.1 + random.gamma(4, 2.5, 180) * fields).astype(float)


def motor_cortex(random: Generator, rows: int) -> Points:
    """Neurons that fire with a rectified sum of six muscles' activity."""
    drive = random.standard_normal((rows, 6)) @ random.standard_normal((6, 120))
    return random.poisson(np.logaddexp(0, 1 + 1.2 * drive)).astype(float)


def pixels(size: int) -> tuple[Points, Points]:
    x, y = np.meshgrid(*[np.linspace(-1, 1, size)] * 2)
    return x.ravel(), y.ravel()


def gratings(random: Generator, rows: int) -> Points:
    """A Gabor patch: orientation, frequency, phase and width."""
    x, y = pixels(24)
    angle, pitch, phase, width = random.random((4, rows, 1))
    along = x * np.cos(2 * angle) + y * np.sin(2 * angle)
    window = np.exp(-(x * x + y * y) / (0.15 + 0.5 * width))
    return window * np.cos((4 + 3 * pitch) * along + 3 * phase)


def lit_balls(random: Generator, rows: int) -> Points:
    """A matte ball in 8-bit pixels: place, radius and the direction of the light."""
    x, y = pixels(28)
    u, v, radius, side, height = random.uniform(-1, 1, (5, rows, 1))
    a, b = (x - 0.2 * u) / (0.6 + 0.12 * radius), (y - 0.2 * v) / (0.6 + 0.12 * radius)
    depth = np.sqrt(np.maximum(1 - a * a - b * b, 0))
    light = (a * side + b * height + depth) / np.sqrt(1 + side**2 + height**2)
    return np.round(30 + 200 * np.maximum(light, 0) * np.minimum(3 * depth, 1))


def strokes(random: Generator, rows: int) -> Points:
    """A pen's cubic curve through four points that each move in the plane."""
    x, y = pixels(24)
    rest = np.array([-0.5 - 0.6j, 0.9 - 0.5j, -0.9 + 0.5j, 0.5 + 0.6j])
    knots = rest + random.uniform(-0.2, 0.2, (rows, 4, 2)) @ np.array([1, 1j])
    ink = np.zeros((rows, len(x)))
    for t in np.linspace(0, 1, 24):
        pen = knots @ np.array(
            [(1 - t) ** 3, 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t), t**3]
        )
        ink += np.exp(-(np.abs(x + 1j * y - pen[:, None]) ** 2) / 0.03)
    return np.tanh(ink)


def fringes(random: Generator, rows: int) -> Points:
    """An interferogram of fourteen aberrations, with the camera's noise."""
    x, y = pixels(26)
    modes = np.array([x**i * y**j for i in range(5) for j in range(5 - i)][1:])
    modes = np.linalg.qr(modes.T)[0].T * 26
    phase = 6 * x + 3 * y * y + random.uniform(-0.3, 0.3, (rows, 14)) @ modes
    return np.cos(phase) + random.normal(0, 0.05, phase.shape)


def normalized(x: Points) -> Points:
    return (x - x.mean(-1, keepdims=True)) / x.std(-1, keepdims=True)


def dense(random: Generator, x: Points, width: int, fading: float = 0) -> Points:
    """A random layer whose singular values fall as a power of their rank."""
    inner = x @ random.standard_normal((x.shape[-1], width)) / np.sqrt(x.shape[-1])
    gains = np.arange(1, width + 1) ** -fading
    turn = np.linalg.qr(random.standard_normal((width, width)))[0]
    return inner * gains / np.sqrt(np.mean(gains**2)) @ turn


def gated_stream(random: Generator, rows: int) -> Points:
    """Twelve factors through six gated blocks with skips, in half precision, with three huge units."""
    x = dense(random, random.standard_normal((rows, 12)), 320) + random.standard_normal(
        320
    )
    for _ in range(6):
        gate, value = (dense(random, normalized(x), 320) for _ in range(2))
        x = x + 0.7 * dense(random, gate * logistic(gate) * value, 320, 0.5)
    x[:, :3] *= 40
    return x.astype(np.float16).astype(float)


def transformer(random: Generator, rows: int) -> Points:
    """Four tokens that move in 24 directions, pooled after three layers of attention."""
    x = dense(random, random.uniform(-1, 1, (rows, 24)), 4 * 192).reshape(rows, 4, 192)
    x = x + random.standard_normal((4, 192))
    for _ in range(3):
        query, key, value = (dense(random, normalized(x), 192, 0.3) for _ in range(3))
        weights = np.exp(query @ key.transpose(0, 2, 1) / 20)
        x = x + weights / weights.sum(2, keepdims=True) @ value
        x = x + dense(
            random, np.maximum(dense(random, normalized(x), 256), 0), 192, 0.5
        )
    return normalized(x.mean(1))


def convolutions(random: Generator, rows: int) -> Points:
    """Rectified filters of the Gabor patches, in two layers, averaged over the image."""
    x = gratings(random, rows).reshape(rows, 24, 24, 1)
    for side, channels in ((8, 24), (4, 200)):
        step = x.shape[1] // side
        tiles = x.reshape(rows, side, step, side, step, -1).transpose(0, 1, 3, 2, 4, 5)
        x = dense(random, tiles.reshape(rows, side, side, -1), channels)
        x = np.maximum(x / x.std() + random.normal(0, 0.3, channels), 0)
    return x.mean((1, 2))


def recurrent_states(random: Generator, rows: int) -> Points:
    """A reservoir's state after nine inputs, the earliest of which have faded."""
    mixing, entry = (
        random.standard_normal((150, 150)) / np.sqrt(150),
        random.standard_normal(150),
    )
    state = np.zeros((rows, 150))
    for value in random.uniform(-1, 1, (9, rows, 1)):
        state = np.tanh(1.2 * state @ mixing + 0.7 * value * entry + 0.1)
    return state


def blood_panel(random: Generator, rows: int) -> Points:
    """Five factors behind 28 assays, each in its own unit and to three digits."""
    levels = 0.3 * dense(random, random.standard_normal((rows, 5)), 28)
    noise = random.normal(0, random.uniform(0.005, 0.04, 28), levels.shape)
    return np.exp(levels + noise).round(2) * 10.0 ** random.integers(-2, 4, 28)


def questionnaire(random: Generator, rows: int) -> Points:
    """Four traits behind sixty answers from 1 to 7."""
    leaning = dense(random, random.standard_normal((rows, 4)), 60)
    return np.clip(
        np.round(4 + 1.2 * leaning + random.normal(0, 0.7, leaning.shape)), 1, 7
    )


def saturated_sensors(random: Generator, rows: int) -> Points:
    """Forty gas sensors that see three gases, and clip at both ends of their range."""
    response = np.log1p(3 * random.random((rows, 3)) @ random.gamma(1, 1, (3, 40)))
    return np.clip(response + random.normal(0, 0.03, response.shape), 0.8, 2.2)


def imputed_table(random: Generator, rows: int) -> Points:
    """Six factors in fifty columns, of which 4% of the cells were filled with the column's mean."""
    x = np.tanh(0.7 * dense(random, random.standard_normal((rows, 6)), 50))
    return np.where(random.random(x.shape) < 0.04, x.mean(0), x)


def metabolites(random: Generator, rows: int) -> Points:
    """Log intensities of 300 compounds, set to zero below the limit of detection."""
    level = random.normal(2, 1, 300) + 0.8 * dense(
        random, random.standard_normal((rows, 8)), 300
    )
    level += random.normal(0, 0.25, level.shape)
    return np.where(level > 0.7, level, 0)


def evoked_potentials(random: Generator, rows: int) -> Points:
    """Two waves with a height and a delay each, under noise a third as strong."""
    height, delay = random.random((2, rows, 2, 1))
    t = np.linspace(0, 2, 200) - np.array([[0.45], [1.25]]) - 0.25 * delay
    x = ((1 + height) * t / 0.12 * np.exp(-((t / 0.18) ** 2))).sum(1)
    return x + random.normal(0, x.std() / 3, x.shape)


def lorenz(random: Generator, rows: int) -> Points:
    """The attractor, whose dimension is 2.06, seen by twenty sensors."""
    state, path = random.normal(5, 1, 3), []
    for _ in range(4 * (4 * rows + 500)):
        x, y, z = state
        state = state + 0.003 * np.array(
            [10 * (y - x), x * (28 - z) - y, x * y - 8 * z / 3]
        )
        path.append(state)
    return np.tanh(dense(random, np.array(path[2000::4]) / 25, 20))


def robot_arm(random: Generator, rows: int) -> Points:
    """The ends of seven links, filmed while the joints drift."""
    frequency = np.fft.rfftfreq(8 * rows)[:, None]
    kicks = np.fft.rfft(random.standard_normal((8 * rows, 7)), axis=0)
    joints = np.fft.irfft(kicks / (1 + (120 * frequency) ** 4), axis=0)
    ends = np.exp(0.5j * (joints / joints.std()).cumsum(1)).cumsum(1)
    return np.c_[ends.real, ends.imag]


def beads(random: Generator, rows: int) -> Points:
    """Twelve beads on springs in a heat bath, saved more often than they move."""
    path = np.zeros((8 * rows, 14))
    for i, kick in enumerate(random.standard_normal((8 * rows - 1, 12))):
        path[i + 1, 1:-1] = 0.99 * path[i, 1:-1] + 0.02 * np.diff(path[i], 2) + kick
    return path[:, 1:-1]


def sparse_codes(random: Generator, rows: int) -> Points:
    """The three strongest of twelve units, which are free to vary."""
    x = random.random((rows, 12))
    return np.where(x >= np.sort(x)[:, [-3]], x, 0)


def scanned_dome(random: Generator, rows: int) -> Points:
    """Thirty passes of a profiler over a dome, in no order."""
    across, along = (
        random.integers(30, size=2 * rows) / 15 - 1,
        random.uniform(-1, 1, 2 * rows),
    )
    x = np.c_[across + 0.2 * along, along, np.cos(across) * np.cos(along)]
    return dense(random, x + random.normal(0, 0.001, x.shape), 3)


def two_populations(random: Generator, rows: int) -> Points:
    """Two thirds of the rows have six factors, and the others two."""
    sizes = {6: 2 * rows // 3, 2: rows - 2 * rows // 3}
    parts = [
        dense(random, random.standard_normal((n, d)), 40) for d, n in sizes.items()
    ]
    return random.permutation(np.tanh(np.concatenate(parts)))


GENERATORS: dict[str, tuple[int, Callable[[Generator, int], Points]]] = {
    "counts/gene-programs": (7, gene_programs),
    "counts/cycle-and-maturity": (2, cycle_and_maturity),
    "counts/word-counts": (8, word_counts),
    "counts/gut-flora": (3, gut_flora),
    "counts/place-cells": (2, place_cells),
    "counts/motor-cortex": (6, motor_cortex),
    "images/gratings": (4, gratings),
    "images/lit-balls": (5, lit_balls),
    "images/strokes": (8, strokes),
    "images/fringes": (14, fringes),
    "networks/gated-stream": (12, gated_stream),
    "networks/transformer": (24, transformer),
    "networks/convolutions": (4, convolutions),
    "networks/recurrent-states": (9, recurrent_states),
    "measurements/blood-panel": (5, blood_panel),
    "measurements/questionnaire": (4, questionnaire),
    "measurements/saturated-sensors": (3, saturated_sensors),
    "measurements/imputed-table": (6, imputed_table),
    "measurements/metabolites": (8, metabolites),
    "measurements/evoked-potentials": (4, evoked_potentials),
    "measurements/sparse-codes": (3, sparse_codes),
    "measurements/scanned-dome": (2, scanned_dome),
    "measurements/two-populations": (6, two_populations),
    "trajectories/lorenz": (2, lorenz),
    "trajectories/robot-arm": (7, robot_arm),
    "trajectories/beads": (12, beads),
}
