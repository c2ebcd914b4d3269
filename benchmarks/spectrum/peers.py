"""`spectrum` beside BiPCA and parallel analysis, in rank and in seconds.

pip install bipca scikit-dimension; python benchmarks/spectrum/peers.py
"""

import time
import warnings
from collections.abc import Callable

import numpy as np
import pandas as pd
from bipca import BiPCA
from matrices import GENERATORS, Matrix, detectable, log_normalized
from skdim.id import lPCA

import graphdim as gd

SHAPE = (600, 300)
RANKS = [5, 20]


def by_bipca(matrix: Matrix) -> float:
    """It takes counts alone, and counts their mean as an axis."""
    if not matrix.is_counts:
        return np.nan
    return BiPCA(verbose=0).fit(matrix.values).mp_rank - 1


def by_parallel_analysis(matrix: Matrix) -> float:
    """On standardised columns, of counts after log-normalising."""
    values = log_normalized(matrix.values) if matrix.is_counts else matrix.values
    values = values[:, values.std(axis=0) > 0]
    return (
        lPCA(ver="parallel", random_state=0).fit(values / values.std(axis=0)).dimension_
    )


CONTESTANTS: dict[str, Callable[[Matrix], float]] = {
    "graphdim": lambda matrix: gd.spectrum(matrix.values, threads=1).signal_rank,
    "BiPCA": by_bipca,
    "parallel": by_parallel_analysis,
}


def main() -> None:
    warnings.simplefilter("ignore")
    rows = []
    for name in GENERATORS:
        for rank in RANKS:
            if not (matrix := detectable(name, SHAPE, rank, seed=100)):
                continue
            row: dict[str, object] = {"name": name, "rank": rank}
            for contestant, find in CONTESTANTS.items():
                start = time.perf_counter()
                row[contestant] = find(matrix)
                row[f"{contestant} s"] = time.perf_counter() - start
            rows.append(row)
    table = pd.DataFrame(rows)
    print(table.round(3).to_string())
    for contestant in CONTESTANTS:
        ran = table.dropna(subset=contestant)
        miss = (ran[contestant] - ran["rank"]).abs()
        ratio = ran[f"{contestant} s"] / ran["graphdim s"]
        print(
            f"{contestant}: {(miss <= 1).sum()} of {len(ran)} within one, mean error {miss.mean():.2f}; "
            f"{ratio.median():.1f} times graphdim's time ({ratio.min():.1f} to {ratio.max():.1f})"
        )


if __name__ == "__main__":
    main()
