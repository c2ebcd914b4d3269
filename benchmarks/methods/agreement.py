"""Prints the largest relative difference from each peer on fresh samples.

python agreement.py build/benchmarks/methods/benchmark_methods [CALL]...
"""

import sys

import numpy as np
from harness import Graphdim, sample
from peers import DEFAULTS, OPTIONS, scikit

SHAPES = [("sphere", 2), ("curved", 3), ("cube", 5), ("gaussian", 8)]
ROWS = 400


def main() -> None:
    graphdim = Graphdim(sys.argv[1])
    calls = DEFAULTS | OPTIONS
    calls["danco"] = {"skdim, DANCoFit": scikit("DANCo", ver="DANCoFit")}
    calls["ph"] = {"skdim": scikit("PH", nsteps=25, random_state=0)}
    print("| Call | Peer | Largest difference |\n|---|---|---|")
    for call in sys.argv[2:] or calls:
        for name, peer in calls[call].items():
            differences = []
            for seed, (shape, dimension) in enumerate(SHAPES):
                points = sample(shape, ROWS, dimension, seed)
                ours = graphdim(points, call).values
                theirs = np.atleast_1d(peer(points))
                differences.append(
                    np.max(np.abs(ours - theirs) / np.maximum(theirs, 1))
                )
            print(f"| `{call}` | {name} | {max(differences):.1e} |", flush=True)


if __name__ == "__main__":
    main()
