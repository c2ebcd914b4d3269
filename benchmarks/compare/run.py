"""compare beside DADApy, on one thread: the values that the tests pin, and the times."""

import time
import warnings
from collections import defaultdict
from statistics import median

import numpy as np
from dadapy.metric_comparisons import MetricComparisons
from threadpoolctl import threadpool_limits

import graphdim as gd


def by_dadapy(A: np.ndarray, B: np.ndarray) -> tuple[float, ...]:
    """With its defaults: past 2,000 rows, the imbalance is a mean over subsets of 2,000."""
    views = MetricComparisons(A, maxk=15, n_jobs=1)
    there, back = views.return_information_imbalace(B)
    return views.return_data_overlap(B, k=15), there[0], back[0]


def by_graphdim(A: np.ndarray, B: np.ndarray) -> tuple[float, ...]:
    found = gd.compare(A, B, k=15, threads=1)
    return found.overlap, *found.imbalance


def layers(rows: int, dimension: int, columns: int) -> tuple[np.ndarray, np.ndarray]:
    """Two layers of a random network, of which the second is noisy."""
    rng = np.random.default_rng(0)

    def layer(X: np.ndarray) -> np.ndarray:
        weights = rng.normal(size=(X.shape[1], columns)) / np.sqrt(X.shape[1])
        return np.tanh(X @ weights).astype(np.float32)

    A = layer(rng.normal(size=(rows, dimension)))
    return A, layer(A + 0.5 * rng.normal(size=A.shape))


def main() -> None:
    warnings.simplefilter("ignore")
    A = gd.sample("gaussian-6", 500, seed=1)
    print("pinned:", *map(float, by_dadapy(A, A[:, :3])))
    for shape in [(2000, 3, 3), (2000, 20, 768), (10_000, 10, 128)]:
        views = layers(*shape)
        seconds, values = defaultdict(list), {}
        for _ in range(3):
            for call in (by_dadapy, by_graphdim):
                start = time.perf_counter()
                values[call] = call(*views)
                seconds[call].append(time.perf_counter() - start)
        theirs, ours = map(median, seconds.values())
        print(
            f"{shape[0]} x {shape[2]}: {theirs:.3f} s, {ours:.3f} s, {theirs / ours:.1f}x"
        )
        for call, found in values.items():
            print("  ", call.__name__, *(f"{value:.6f}" for value in found))


if __name__ == "__main__":
    with threadpool_limits(1):
        main()
