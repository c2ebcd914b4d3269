"""Prints how often each 95% interval holds the method's own mean over fresh samples.

python intervals.py build/benchmarks/methods/benchmark_methods ROWS SAMPLES [CALL]...
"""

import sys

import numpy as np
from harness import Graphdim, sample

SHAPES = [
    ("cube", 2),
    ("sphere", 2),
    ("sphere", 5),
    ("gaussian", 10),
    ("cube", 30),
    ("mixture", 6),
]
CALLS = [
    "twonn",
    "twonn form=likelihood",
    "mle",
    "gride",
    "gride n1=32",
    "abide",
    "danco",
    "ess",
    "tle",
    "mind",
    "mom",
    "corrint",
    "fishers",
    "ph",
]


def coverage(graphdim: Graphdim, call: str, clouds: list[np.ndarray]) -> str:
    """The share covered and, in brackets, the mean width over the width that was needed."""
    try:
        answers = [graphdim(points, call) for points in clouds]
    except ValueError:
        return "refused"
    values, lows, highs = np.array(
        [(a.values[0], a.lows[0], a.highs[0]) for a in answers]
    ).T
    slack = 1e-9 * values.mean()
    covered = np.mean(
        (lows - slack <= values.mean()) & (values.mean() <= highs + slack)
    )
    if values.std() < slack:
        return f"{covered:.0%}"
    return f"{covered:.0%} ({np.nanmean(highs - lows) / (3.92 * values.std()):.1f})"


def main() -> None:
    graphdim = Graphdim(sys.argv[1])
    rows, samples = int(sys.argv[2]), int(sys.argv[3])
    clouds = [[sample(s, rows, d, seed) for seed in range(samples)] for s, d in SHAPES]
    print("| Call |", " | ".join(f"{d}-{shape}" for shape, d in SHAPES), "|")
    print("|---" * (len(SHAPES) + 1) + "|")
    for call in sys.argv[4:] or CALLS:
        cells = [coverage(graphdim, call, shape) for shape in clouds]
        print(f"| `{call}` |", " | ".join(cells), "|", flush=True)


if __name__ == "__main__":
    main()
