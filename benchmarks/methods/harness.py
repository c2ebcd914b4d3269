"""Calls graphdim through driver.cpp, and draws the samples that the comparisons share."""

import subprocess
import tempfile
from dataclasses import dataclass
from pathlib import Path

import numpy as np


@dataclass
class Answer:
    values: np.ndarray
    lows: np.ndarray
    highs: np.ndarray


class Graphdim:
    def __init__(self, driver: str) -> None:
        self.folder = tempfile.TemporaryDirectory()
        self.process = subprocess.Popen(
            [driver], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
        )

    def __call__(self, points: np.ndarray, call: str) -> Answer:
        """`call` is a method and its options, such as "mle k=5"."""
        assert self.process.stdin and self.process.stdout
        path = Path(self.folder.name) / "points"
        points.astype(float).tofile(path)
        print(path, *points.shape, call, file=self.process.stdin, flush=True)
        line = self.process.stdout.readline()
        if line.startswith("error"):
            raise ValueError(line.strip())
        numbers = np.array(line.split(), dtype=float)
        return Answer(numbers[::3], numbers[1::3], numbers[2::3])


def curved(rows: int, dimension: int, columns: int, seed: int) -> np.ndarray:
    """A cube bent by random waves, so that it spans all the columns."""
    random = np.random.default_rng(seed)
    waves = random.normal(size=(dimension, columns)) * 2 / np.sqrt(dimension)
    phases = random.uniform(0, 2 * np.pi, columns)
    return np.sin(random.random((rows, dimension)) @ waves + phases)


def sample(shape: str, rows: int, dimension: int, seed: int) -> np.ndarray:
    random = np.random.default_rng(seed)
    if shape == "cube":
        return random.random((rows, dimension))
    if shape == "gaussian":
        return random.normal(size=(rows, dimension))
    if shape == "sphere":
        points = random.normal(size=(rows, dimension + 1))
        return points / np.linalg.norm(points, axis=1, keepdims=True)
    if (
        shape == "mixture"
    ):  # half of the points fill the cube, and half a square beside it
        points = random.random((rows, dimension))
        points[random.random(rows) < 0.5, 2:] = 3
        return points
    if shape == "curved":
        return curved(rows, dimension, 3 * dimension, seed)
    raise ValueError(f"there is no shape {shape}")
