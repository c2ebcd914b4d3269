"""Scores `spectrum`'s signal rank on simulated matrices, and on real cells.

python benchmarks/spectrum/accuracy.py [--seed N] [--cells]
"""

import argparse

import numpy as np
import pandas as pd
from matrices import GENERATORS, draws, log_normalized

import graphdim as gd


def rank_of(values: np.ndarray) -> int:
    return gd.spectrum(values, coordinates=False).signal_rank


def score(seed: int) -> pd.DataFrame:
    """Every other matrix of counts is log-normalised first."""
    rows = []
    for name in GENERATORS:
        for number, matrix in enumerate(draws(name, seed)):
            normalize = matrix.is_counts and (number + seed) % 2 == 1
            values = log_normalized(matrix.values) if normalize else matrix.values
            rows.append([name, values.shape, normalize, matrix.rank, rank_of(values)])
    table = pd.DataFrame(rows, columns=["name", "shape", "normalised", "rank", "found"])
    miss = (table["found"] - table["rank"]).abs()
    return table.assign(exact=miss == 0, within_one=miss <= 1)


def blood_cells() -> None:
    import scanpy

    cells = scanpy.datasets.pbmc68k_reduced()
    random = np.random.default_rng(0)
    for form, values in [
        ("log-normalised", cells.raw.X.toarray()),
        ("scaled", cells.X),
    ]:
        shuffled = [rank_of(random.permuted(values, axis=0)) for _ in range(10)]
        print(
            f"blood cells, {form}: {rank_of(values)}; with shuffled genes: {shuffled}"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--cells", action="store_true", help="needs scanpy")
    arguments = parser.parse_args()
    if arguments.cells:
        blood_cells()
    table = score(arguments.seed)
    shares = {
        "matrices": ("exact", "size"),
        "exact": ("exact", "mean"),
        "within_one": ("within_one", "mean"),
    }
    for key in ["name", "shape", "rank", "normalised", lambda _: "all"]:
        print(table.groupby(key, sort=False).agg(**shares).round(3), end="\n\n")
    print(table[~table["within_one"]].to_string())


if __name__ == "__main__":
    main()
