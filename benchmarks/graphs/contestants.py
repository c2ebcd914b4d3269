"""graphdim and its peers, each as a function from points to neighbour indices or tree edges."""

import ctypes
import struct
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
JOB = struct.Struct("7N")  # as in race.hpp
ANY_ARRAY = ctypes.c_char * 2**40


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
    function.restype = ctypes.c_void_p
    return function


def call_native(
    job: Job, library: str, setting: int, shape: tuple[int, int]
) -> np.ndarray:
    """`np.ctypeslib` would add as much time as the smallest searches take."""
    x = job.points
    start = ctypes.addressof(ctypes.c_char.from_buffer(x.data))
    fields = JOB.pack(start, *x.shape, x.itemsize, job.k, job.threads, setting)
    found = native_function(job.build, library, "neighbors" if job.k else "tree")(
        fields
    )
    return np.ndarray(shape, np.uint32, memoryview(ANY_ARRAY.from_address(found)))


def graphdim(job: Job, instructions: str, library: str = "graphdim") -> np.ndarray:
    rows, setting = len(job.points), INSTRUCTION_SETS.index(instructions)
    if job.k:
        return call_native(job, library, setting, (rows, job.k))
    return call_native(job, library, setting, (rows - 1, 4))[:, :2]


def nanoflann(job: Job, leaf: int) -> np.ndarray:
    return call_native(job, "nanoflann", leaf, (len(job.points), job.k + 1))[:, 1:]


def numpy_recipe(job: Job, precision: type) -> np.ndarray:
    """What users write by hand: one matrix product, then a partition. A product of over 256 MB
    is taken in bands, as it would be to fit the memory."""
    x: np.ndarray = job.points.astype(precision, copy=False)
    squares = np.einsum("ij,ij->i", x, x)
    band = len(x) if len(x) ** 2 * x.itemsize <= 2**28 else 1024
    found = []
    for first in range(0, len(x), band):
        keys = (x if band == len(x) else x[first : first + band]) @ x.T
        keys *= -2
        keys += squares
        np.fill_diagonal(keys[:, first:], np.inf)
        if job.k == 1:
            found.append(keys.argmin(1)[:, None])
            continue
        nearest = np.argpartition(keys, job.k - 1)[:, : job.k]
        order = np.take_along_axis(keys, nearest, 1).argsort()
        found.append(np.take_along_axis(nearest, order, 1))
    return np.vstack(found)


def numpy_tree(job: Job) -> np.ndarray:
    """One matrix product, then Prim's algorithm a row at a time."""
    x = job.points
    squares = x @ x.T
    lengths = squares.diagonal().copy()
    squares *= -2
    squares += lengths
    squares += lengths[:, None]
    best, parent = np.full(len(x), np.inf, x.dtype), np.zeros(len(x), int)
    outside, last = np.ones(len(x), bool), 0
    for _ in range(len(x) - 1):
        outside[last], best[last] = False, np.inf
        nearer = outside & (squares[last] < best)
        best[nearer], parent[nearer] = squares[last, nearer], last
        last = int(best.argmin())
    return np.c_[np.arange(len(x)), parent][1:]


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


def peers(job: Job) -> list[dict[str, Contestant]]:
    """Every setting that could be a peer's best at this size: the trees and brute force, the likelier
    first. Where k is above an eighth of the rows, measuring in double is the whole job, and only
    NumPy's recipe does it."""
    rows, columns = job.points.shape
    if 8 * job.k > rows:
        return [{"NumPy in float64": partial(numpy_recipe, precision=np.float64)}]
    trees: dict[str, Contestant] = {}
    if job.k and columns < 128:
        for leaf in (16, 32):
            trees[f"nanoflann leaf {leaf}"] = partial(nanoflann, leaf=leaf)
        trees["pykdtree"] = partial(pykdtree, leaf=16)
    if columns <= 20:
        for name in ["kd_tree"] if job.k else ["sesqui_kd_tree", "dual_kd_tree"]:
            trees[f"quitefastmst {name}"] = partial(quitefast, algorithm=name)
    brute: dict[str, Contestant] = {}
    if columns > 8 or rows <= 5_000:
        if job.k:
            brute["faiss"] = faiss_flat
            brute["NumPy"] = partial(numpy_recipe, precision=job.points.dtype.type)
            brute["scikit-learn"] = partial(scikit_learn, algorithm="brute")
        elif rows <= 20_000:
            brute["NumPy"] = numpy_tree
        brute["quitefastmst brute"] = partial(quitefast, algorithm="brute")
    return [brute, trees] if columns > 24 else [trees, brute]
