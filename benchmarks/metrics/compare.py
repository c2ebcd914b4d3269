"""Times TwoNN under each metric against DADApy, side by side, and prints Markdown."""

import argparse
import subprocess
import time
import warnings

import numpy as np
from dadapy import IdEstimation
from numpy.typing import NDArray
from sklearn.metrics import pairwise_distances

Array = NDArray[np.float64]
INPUTS = ["cosine", "manhattan", "chebyshev", "periodic", "matrix"]


def cloud(rows: int, columns: int, dimension: int) -> Array:
    """A curved manifold in the unit box, whose columns cross the box's edge."""
    random = np.random.default_rng(0)
    if dimension >= columns:
        return random.random((rows, columns))
    mixing = random.normal(size=(dimension, columns)) / np.sqrt(dimension)
    phases = random.uniform(0, 2 * np.pi, columns)
    return 0.4 * np.sin(random.normal(size=(rows, dimension)) @ mixing + phases)


def as_input(points: Array, kind: str) -> Array:
    if kind == "matrix":
        return pairwise_distances(points)
    return points % 1 if kind == "periodic" else points


def ours(program: str, values: Array, kind: str) -> tuple[float, float]:
    command = [program, kind, *map(str, values.shape)]
    done = subprocess.run(
        command, input=values.tobytes(), capture_output=True, check=True
    )
    seconds, estimate = map(float, done.stdout.split())
    return seconds, estimate


def dadapy(values: Array, kind: str) -> tuple[float, float]:
    """With the 2 neighbours that TwoNN needs: its default of 100 is slower."""
    start = time.perf_counter()
    if kind == "matrix":
        data = IdEstimation(distances=values, maxk=2)
    else:
        data = IdEstimation(values, maxk=2)
        if kind == "periodic":
            data.compute_distances(period=1.0)
        else:
            data.compute_distances(metric=kind)
    estimate = data.compute_id_2NN()[0]
    return time.perf_counter() - start, float(estimate)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("program", help="the built benchmark_metrics")
    parser.add_argument("shapes", nargs="+", help="ROWSxCOLUMNSxDIMENSION")
    parser.add_argument("--inputs", nargs="+", choices=INPUTS, default=INPUTS)
    parser.add_argument("--repeats", type=int, default=3)
    options = parser.parse_args()
    warnings.simplefilter("ignore")
    print("| Shape | Input | graphdim, s | DADApy, s | Ratio | Estimates |")
    print("|---|---|---|---|---|---|")
    for shape in options.shapes:
        points = cloud(*map(int, shape.split("x")))
        for kind in options.inputs:
            values = as_input(points, kind)
            runs = [
                (ours(options.program, values, kind), dadapy(values, kind))
                for _ in range(options.repeats)
            ]
            (fast, value), (slow, peer) = map(min, zip(*runs))
            print(
                f"| {shape} | {kind} | {fast:.3f} | {slow:.3f} | {slow / fast:.1f} "
                f"| {value:.3f}, {peer:.3f} |",
                flush=True,
            )


if __name__ == "__main__":
    main()
