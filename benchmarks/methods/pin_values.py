"""Prints the peers' answers on the seeded samples of tests/estimators/field/peer_values.cpp.

python pin_values.py > ../../tests/estimators/field/peer_values.txt
"""

from collections.abc import Iterator
from importlib.metadata import version

import numpy as np
from peers import DEFAULTS, OPTIONS, dada, scikit

ROWS = 300
# The dimension and the columns of each sample. Its seed is its dimension.
SAMPLES = [(2, 5), (6, 12)]
# Of an answer for each row, the first few are enough.
MOST_VALUES = 12

# More settings, and seeds for the peers that draw random numbers.
MORE = {
    "twonn discard=0.05": {"skdim": scikit("TwoNN", discard_fraction=0.05)},
    "mle pool=mean": {"skdim": scikit("MLE", {"comb": "mean"})},
    "abide k=5 adaptive=false ratio=0.5": {
        "DADApy": dada("compute_id_binomial_k", 0, k=5, r=0.5, bayes=False)
    },
    "danco": {"skdim": scikit("DANCo", random_state=0)},
    "ph": {"skdim": scikit("PH", random_state=0)},
}
# Here the peer's optimiser stops at its whole-number start, short of its own likelihood's maximum.
LEFT_OUT = {(2, "mind")}


def uniforms(seed: int) -> Iterator[float]:
    """The numbers of graphdim's random_source(seed).uniform(), which is SplitMix64."""
    step = 0x9E3779B97F4A7C15

    def scramble(x: int) -> int:
        x %= 2**64
        x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % 2**64
        x = (x ^ x >> 27) * 0x94D049BB133111EB % 2**64
        return x ^ x >> 31

    state = scramble(scramble(seed + step))
    while True:
        state += step
        yield ((scramble(state) >> 12) + 0.5) / 2**52


def bent_cube(dimension: int, columns: int) -> np.ndarray:
    """A cube, then columns that are each a product of two earlier ones."""
    points = np.empty((ROWS, columns))
    cube = np.fromiter(uniforms(dimension), float, ROWS * dimension)
    points[:, :dimension] = cube.reshape(ROWS, dimension)
    for c in range(dimension, columns):
        points[:, c] = points[:, c - dimension] * points[:, c - dimension + 1]
    return points


def main() -> None:
    peers = ", ".join(f"{p} {version(p)}" for p in ["scikit-dimension", "dadapy"])
    print(f"# From benchmarks/methods/pin_values.py, with {peers}.")
    print(
        "# The sample's dimension and columns | graphdim's call | the peer | its values"
    )
    for dimension, columns in SAMPLES:
        points = bent_cube(dimension, columns)
        for call, by_peer in (DEFAULTS | OPTIONS | MORE).items():
            if (dimension, call) in LEFT_OUT:
                continue
            for name, peer in by_peer.items():
                values = np.atleast_1d(peer(points))[:MOST_VALUES]
                numbers = " ".join(f"{value:.10g}" for value in values)
                print(f"{dimension} {columns} | {call} | {name} | {numbers}")


if __name__ == "__main__":
    main()
