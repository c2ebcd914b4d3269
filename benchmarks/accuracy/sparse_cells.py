"""Times the command on sparse reads of many cells, beside scanpy's normalisation and PCA.

python benchmarks/accuracy/sparse_cells.py build/graphdim
"""

import os
import subprocess
import sys
import tempfile
import time

import numpy as np
from scipy import sparse

CELLS, GENES, FACTORS, DEPTH = 100_000, 20_000, 6, 1500
SCANPY = """
import sys, scanpy as sc, scipy.sparse
cells = sc.AnnData(scipy.sparse.load_npz(sys.argv[1]))
sc.pp.normalize_total(cells)
sc.pp.log1p(cells)
sc.pp.pca(cells)
"""


def reads() -> sparse.csr_matrix:
    """Each read comes from one of 200 programs, whose activity follows the factors."""
    random = np.random.default_rng(0)
    mixing = random.standard_normal((FACTORS, 200)) / np.sqrt(FACTORS)
    activity = np.exp(np.tanh(random.standard_normal((CELLS, FACTORS)) @ mixing))
    depth = DEPTH * random.lognormal(0, 0.4, (CELLS, 1))
    of_program = random.poisson(depth * activity / activity.sum(1, keepdims=True))
    blocks = []
    for block in np.split(of_program, 20):
        program = np.tile(np.arange(200, dtype="i4"), len(block)).repeat(block.ravel())
        rank = ((GENES // 200 + 1) ** random.random(len(program), "f4")).astype(
            "i4"
        ) - 1
        entries = np.ones(len(rank), "f4"), 200 * np.minimum(rank, 99) + program
        blocks.append(sparse.csr_matrix((*entries, np.r_[0, block.sum(1).cumsum()])))
        blocks[-1].sum_duplicates()
    return sparse.vstack(blocks, format="csr")


def measure(name: str, command: list[str]) -> None:
    start = time.perf_counter()
    with subprocess.Popen(command) as process:
        usage = os.wait4(process.pid, 0)[2]
    print(
        f"{name}: {time.perf_counter() - start:.1f} s, {usage.ru_utime + usage.ru_stime:.1f} s "
        f"of CPU, {usage.ru_maxrss / 1000:.0f} MB"
    )


def main() -> None:
    if sys.argv[1] == "--write":
        return sparse.save_npz(sys.argv[2], reads(), compressed=False)
    with tempfile.NamedTemporaryFile(suffix=".npz") as file:
        # Another process writes it, since a child's peak memory starts from its parent's.
        subprocess.run([sys.executable, __file__, "--write", file.name], check=True)
        measure("graphdim", [sys.argv[1], "estimate", file.name])
        measure("scanpy", [sys.executable, "-c", SCANPY, file.name])


if __name__ == "__main__":
    main()
