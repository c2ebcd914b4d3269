"""The discrete methods, the Hamming distance and the rules for noise, beside their peers.

python benchmarks/methods/linear_and_discrete.py [WORD]    runs the calls whose name holds the word
"""

import contextlib
import io
import sys
import time
import warnings
from collections.abc import Callable, Iterator
from functools import partial
from typing import Any

import dadapy
import numpy as np
from dadapy.hamming import BID, Hamming
from dadapy.id_discrete import IdDiscrete
from harness import curved
from skdim.id import lPCA

import graphdim as gd

Race = tuple[str, Callable[[], Any], Callable[[], Any]]


def their_i3d(points: np.ndarray, metric: str) -> float:
    sites = IdDiscrete(points, maxk=31, n_jobs=1)
    sites.compute_distances(metric=metric, condensed=True, d_max=100)
    return sites.compute_id_binomial_k_discrete(30, 0.5)[0]


def their_bid(spins: np.ndarray) -> float:
    """A tenth of its default steps, but longer ones."""
    distances = Hamming(coordinates=spins, verbose=False)
    distances.compute_distances()
    distances.D_histogram(compute_flag=1, save=False)
    fit = BID(distances, delta=5e-3, Nsteps=10**5, export_results=0, L=spins.shape[1])
    fit.computeBID()
    return fit.d0


def their_k(points: np.ndarray) -> np.ndarray:
    data = dadapy.Data(points, maxk=100, n_jobs=1)
    data.return_ids_kstar_binomial(alpha=0.01)
    return data.kstar


def their_radius(bits: np.ndarray) -> float:
    data = dadapy.Data(bits, maxk=10, n_jobs=1)
    data.compute_distances(metric="hamming")
    return data.distances[:, 10].mean()


def their_rank(points: np.ndarray, ver: str) -> float:
    return lPCA(ver=ver, random_state=0).fit(points).dimension_


def ours(points: np.ndarray, method: str, **options: Any) -> Callable[[], float]:
    return lambda: gd.estimate(points, method, threads=1, **options).value


def races() -> Iterator[Race]:
    random = np.random.default_rng(0)
    sites = random.integers(0, 30, (10_000, 5))
    yield "i3d, 10,000 x 5", ours(sites, "i3d"), partial(their_i3d, sites, "manhattan")
    fronts = np.repeat(random.integers(0, 60, (5000, 4)), 60, axis=1)
    sequences = (np.arange(240) + (np.arange(240) % 60 < fronts)) % 4
    yield (
        "i3d, 5,000 sequences of 240",
        ours(sequences, "i3d", metric="hamming"),
        partial(their_i3d, sequences, "hamming"),
    )
    spins = np.cumprod(np.where(random.random((3000, 256)) < 0.3, -1, 1), axis=1)
    yield "bid, 3,000 x 256", ours(spins, "bid"), partial(their_bid, spins)
    bits = (random.random((3000, 1024)) < 0.1).astype(np.float32)
    yield (
        "10 Hamming neighbours, 3,000 x 1,024 bits",
        lambda: gd.mle(bits, k=10, metric="hamming", threads=1).scale,
        partial(their_radius, bits),
    )
    bent = curved(10_000, 10, 30, 0)
    yield (
        "ABIDE's k, 10,000 x 30",
        lambda: gd.abide_neighborhoods(bent, alpha=0.01, threads=1).neighbors_used,
        partial(their_k, bent),
    )
    rules = {"FO": "fukunaga-olsen", "MP": "marchenko-pastur", "GD": "gavish-donoho"}
    rules |= {"KN": "kritchman-nadler", "Minka": "minka", "parallel": "parallel"}
    for rows, columns in [(20_000, 128), (2000, 200), (300, 2000)]:
        points = random.normal(size=(rows, 10)) @ random.normal(size=(10, columns))
        points += random.normal(size=points.shape)
        for ver, rule in rules.items():
            if rows == 2000 or ver in ("FO", "GD"):
                name = f"pca {rule}, {rows:,} x {columns:,}"
                yield (
                    name,
                    ours(points, "pca", rule=rule),
                    partial(their_rank, points, ver),
                )


def timed(call: Callable[[], Any]) -> tuple[float, Any]:
    with contextlib.redirect_stdout(io.StringIO()):
        start = time.perf_counter()
        answer = call()
        return time.perf_counter() - start, answer


def main() -> None:
    warnings.simplefilter("ignore")
    print("| Call | ms | Times as fast | Largest difference |\n|---|--:|--:|--:|")
    for name, mine, theirs in races():
        if "".join(sys.argv[1:]) not in name:
            continue
        rounds = [(timed(mine), timed(theirs))]
        while len(rounds) < (2 if rounds[0][1][0] > 1 else 5):
            rounds.append((timed(mine), timed(theirs)))
        own, other = (min(each[side][0] for each in rounds) for side in (0, 1))
        difference = np.max(np.abs(rounds[0][0][1] / rounds[0][1][1] - 1))
        print(f"| {name} | {1000 * own:,.0f} | {other / own:.1f} | {difference:.0e} |")


if __name__ == "__main__":
    main()
