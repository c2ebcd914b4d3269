"""Times the default method against scikit-dimension's MLE, in turns.

python benchmarks/accuracy/speed.py build/benchmarks/accuracy [THREADS]
"""

import sys
from pathlib import Path
from time import perf_counter, process_time
from timeit import timeit

import numpy as np
from accuracy import estimate
from set_aside import Points
from skdim.id import MLE
from threadpoolctl import threadpool_limits

# Rows, columns and dimension.
SHAPES = [
    (2500, 30, 10),
    (2500, 30, 30),
    (2500, 768, 20),
    (20_000, 3, 2),
    (20_000, 30, 10),
]
SHAPES += [(20_000, 128, 10), (20_000, 768, 20), (1_000_000, 128, 10)]


def curved(rows: int, columns: int, dimension: int) -> Points:
    random = np.random.default_rng(0)
    mixing = random.standard_normal((dimension, columns)) / np.sqrt(dimension)
    return np.tanh(random.standard_normal((rows, dimension)) @ mixing)


def compare(build: Path, points: Points, threads: int) -> str:
    # On one thread, CPU time is the same as on the clock, and other load disturbs it less.
    timer = process_time if threads == 1 else perf_counter

    def ours() -> float:
        return timeit(lambda: estimate(build, points, threads), timer=timer, number=1)

    if len(points) > 100_000:
        return f"{min(ours(), ours()):.3f} s"
    turns = [
        (ours(), timeit(lambda: MLE().fit(points), timer=timer, number=1))
        for _ in range(9 if points.size < 100_000 else 2)
    ]
    mine, theirs = np.min(turns, axis=0)
    return f"{mine:.3f} s, MLE {theirs:.3f} s: {theirs / mine:.1f} times as fast"


def main() -> None:
    build, threads = (
        Path(sys.argv[1]).resolve(),
        int(sys.argv[2]) if sys.argv[2:] else 1,
    )
    with threadpool_limits(threads):
        for shape in SHAPES:
            print(shape, compare(build, curved(*shape), threads), flush=True)


if __name__ == "__main__":
    main()
