"""graphdim and its peers, each as a function from points to neighbour indices or tree edges."""

import ctypes
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import faiss
import numpy as np
import quitefastmst
from pykdtree.kdtree import KDTree
from sklearn.neighbors import NearestNeighbors

INSTRUCTION_SETS = ["portable", "avx2", "avx512", "best"]


@dataclass(frozen=True)
class Job:
    points: np.ndarray
    k: int  # 0 asks for the spanning tree
    threads: int
    build: Path


Contestant = Callable[[Job], np.ndarray]


@cache
def native_function(build: Path, library: str, name: str) -> Callable:
    function = getattr(ctypes.CDLL(str(build / f"librace_{library}.so")), name)
    function.restype = ctypes.POINTER(ctypes.c_uint32)
    return function


def call_native(
    job: Job, library: str, setting: int, shape: tuple[int, int]
) -> np.ndarray:
    x = job.points
    fields = (x.ctypes.data, *x.shape, x.itemsize, job.k, job.threads, setting)
    function = native_function(job.build, library, "neighbors" if job.k else "tree")
    return np.ctypeslib.as_array(function((ctypes.c_size_t * 7)(*fields)), shape)


def graphdim(job: Job, instructions: str) -> np.ndarray:
    rows, setting = len(job.points), INSTRUCTION_SETS.index(instructions)
    if job.k:
        return call_native(job, "graphdim", setting, (rows, job.k))
    return call_native(job, "graphdim", setting, (rows - 1, 4))[:, :2]


def nanoflann(job: Job, leaf: int) -> np.ndarray:
    return call_native(job, "nanoflann", leaf, (len(job.points), job.k + 1))[:, 1:]


def faiss_flat(job: Job) -> np.ndarray:
    x = job.points.astype(np.float32, copy=False)
    return faiss.knn(x, x, job.k + 1)[1][:, 1:]


def pykdtree(job: Job, leaf: int) -> np.ndarray:
    tree = KDTree(job.points, leafsize=leaf)
    return tree.query(job.points, job.k + 1, sqr_dists=True)[1][:, 1:]


def scikit_learn(job: Job, algorithm: str) -> np.ndarray:
    index = NearestNeighbors(
        n_neighbors=job.k + 1, algorithm=algorithm, n_jobs=job.threads
    )
    return index.fit(job.points).kneighbors(job.points)[1][:, 1:]


def quitefast(job: Job, algorithm: str) -> np.ndarray:
    quitefastmst.omp_set_num_threads(job.threads)
    if job.k:
        return quitefastmst.knn_euclid(job.points, job.k, algorithm=algorithm)[1]
    return quitefastmst.mst_euclid(job.points, algorithm=algorithm)[1]


def peers(job: Job) -> dict[str, Contestant]:
    """Every setting that could be a peer's best at this size."""
    rows, columns = job.points.shape
    brute = rows <= 60_000 and (columns > 3 or rows <= 5_000)
    found: dict[str, Contestant] = {}
    if columns <= 20:
        for name in (
            ["kd_tree"]
            if job.k
            else ["sesqui_kd_tree", "single_kd_tree", "dual_kd_tree"]
        ):
            found[f"quitefastmst {name}"] = partial(quitefast, algorithm=name)
    if job.k and (brute or columns > 20):
        found["faiss"] = faiss_flat
        found["scikit-learn brute"] = partial(scikit_learn, algorithm="brute")
    if job.k and columns < 128:
        for leaf in (16, 32):
            found[f"nanoflann leaf {leaf}"] = partial(nanoflann, leaf=leaf)
            found[f"pykdtree leaf {leaf}"] = partial(pykdtree, leaf=leaf)
        found["scikit-learn kd_tree"] = partial(scikit_learn, algorithm="kd_tree")
    if brute or columns > 20:
        found["quitefastmst brute"] = partial(quitefast, algorithm="brute")
    return found
