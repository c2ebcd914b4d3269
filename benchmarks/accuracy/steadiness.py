"""How far the default's value moves by seed, by rounding to 16 bits, and over 80% subsamples.

python benchmarks/accuracy/steadiness.py build/benchmarks/accuracy FILE.npy...
"""

import sys
from pathlib import Path

import numpy as np
from accuracy import estimate
from set_aside import Points

DRAWS = 3


def as_bfloat16(points: Points) -> Points:
    fraction, exponent = np.frexp(points)
    return np.ldexp(np.round(256 * fraction), exponent - 8)


def percent_range(values: list[float]) -> float:
    return 100 * (max(values) / min(values) - 1)


def main() -> None:
    build, random = Path(sys.argv[1]).resolve(), np.random.default_rng(0)
    for name in sys.argv[2:]:
        points = np.load(name)
        seeds = [estimate(build, points, seed=seed)[0] for seed in range(DRAWS)]
        rounded = estimate(build, as_bfloat16(points))[0]
        most = len(points) * 4 // 5
        parts = [
            estimate(build, random.permutation(points)[:most])[0] for _ in range(DRAWS)
        ]
        print(
            f"{name}: {seeds[0]:.1f}; seeds {percent_range(seeds):.1f}%, "
            f"16 bits {percent_range([seeds[0], rounded]):.1f}%, "
            f"subsamples {percent_range([seeds[0], *parts]):.1f}%",
            flush=True,
        )


if __name__ == "__main__":
    main()
