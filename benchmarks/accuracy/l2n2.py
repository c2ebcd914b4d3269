"""Scores L2N2 on the samples of accuracy.py. It needs the Python package.

python benchmarks/accuracy/l2n2.py build/benchmarks/accuracy
"""

import sys
from pathlib import Path

import numpy as np
from suites import SUITES, draw

import graphdim as gd


def main() -> None:
    build = Path(sys.argv[1]).resolve()
    for name, suite in SUITES.items():
        if suite.family not in ("standard", "set-aside"):
            continue
        errors = [
            abs(gd.l2n2(sample.points).value / sample.dimension - 1)
            for seed in range(3 if suite.rows > 2500 else 10)
            for sample in draw(build, suite, seed)
        ]
        print(f"{name}: {np.mean(errors):.1%}", flush=True)


if __name__ == "__main__":
    main()
