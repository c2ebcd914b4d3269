"""The package against its peers, in one process and on one thread.

    OMP_NUM_THREADS=1 NUMBA_NUM_THREADS=1 python speed.py overhead calls stack scanpy

Times are CPU seconds. `calls` and `stack` need scikit-dimension and DADApy.
"""

import argparse
import sys
import time
import warnings
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np

import graphdim as gd

sys.path.append(str(Path(__file__).parents[1] / "methods"))

SIZES = (300, 2500, 20_000)


def seconds(call: Callable[[], Any]) -> float:
    start = time.process_time()
    call()
    return time.process_time() - start


def best(calls: list[Callable[[], Any]], budget: float = 0.3) -> list[float]:
    """Each call's least time over interleaved rounds. A slow call runs once."""
    times = [[seconds(call)] for call in calls]
    for _ in range(6):
        for call, own in zip(calls, times):
            if sum(own) < budget:
                own.append(seconds(call))
    return [min(own) for own in times]


def network(rows: int, factors: int, columns: int, seed: int = 0) -> np.ndarray:
    """Gaussian factors through a random network of one hidden layer."""
    random = np.random.default_rng(seed)
    hidden = np.tanh(
        random.normal(size=(rows, factors))
        @ random.normal(size=(factors, 64))
        / factors**0.5
    )
    return (hidden @ random.normal(size=(64, columns))).astype(np.float32)


def overhead(limit: float) -> None:
    """A whole call on the fewest points, which bounds what the package adds."""
    X = network(12, 2, 3)
    for name, call in {
        "twonn": lambda: gd.estimate(X, "twonn"),
        "mle, with options": lambda: gd.estimate(X, "mle", k=5, threads=1, seed=1),
        "knn_graph": lambda: gd.knn_graph(X, 2),
    }.items():
        (total,) = best([lambda call=call: [call() for _ in range(1000)]], budget=1)  # type: ignore[misc]
        print(f"{name}: {1000 * total:.0f} microseconds")


def ours(name: str, X: np.ndarray) -> Any:
    method, *settings = name.split()
    options: dict[str, Any] = dict(each.split("=") for each in settings)
    views: dict[str, Any] = {
        "scales": gd.dimension_over_scale,
        "local": gd.local_dimensions,
    }
    return views.get(method, partial(gd.estimate, method=method))(
        X, threads=1, **options
    )


def calls(limit: float) -> None:
    """A peer is left out of a size that it would need more than `limit` for, at linear growth."""
    from peers import DEFAULTS

    print("| Call |", " | ".join(f"{rows:,} rows" for rows in SIZES), "|")
    for name, peers in DEFAULTS.items():
        cells, last = [], dict.fromkeys(peers, 0.0)
        for rows, fewer in zip(SIZES, (SIZES[0], *SIZES)):
            X = network(rows, 6, 20).astype(np.float64)
            racing = [peer for peer in last if last[peer] * rows / fewer < limit]
            if not racing:
                cells.append("not run")
                continue
            if rows == SIZES[0]:  # some peers compile on their first call
                for peer in racing:
                    peers[peer](X[:120])
            own, *theirs = best(
                [partial(ours, name, X), *(partial(peers[peer], X) for peer in racing)]
            )
            last = dict(zip(racing, theirs))
            cells.append(", ".join(f"{last[peer] / own:.1f} {peer}" for peer in last))
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)


def stack(limit: float) -> None:
    """A peer's loop is stopped after `limit`, and its time scaled to all the clouds."""
    from peers import DEFAULTS

    clouds = network(1000 * 256, 10, 768).reshape(1000, 256, 768)
    for method in "twonn", "mle", "ph":
        own = seconds(partial(gd.estimate_stack, clouds, method, threads=1))
        for name, peer in DEFAULTS[method].items():
            peer(clouds[0])
            times: list[float] = []
            while sum(times) < limit and len(times) < len(clouds):
                times.append(seconds(partial(peer, clouds[len(times)])))
            loop = float(np.mean(times)) * len(clouds)
            print(
                f"{method}: {own:.2f} s; {name} {loop:.1f} s, from {len(times)} clouds; {loop / own:.1f}x",
                flush=True,
            )


def scanpy(limit: float) -> None:
    import scanpy as sc

    from graphdim.sklearn import KNeighborsTransformer

    X = network(100_000, 10, 50)
    X += np.random.default_rng(1).normal(0, 0.3 * X.std(), X.shape)
    probes = np.arange(0, len(X), 500)
    exact = [set(np.argsort(((X - X[i]) ** 2).sum(axis=1))[1:15]) for i in probes]
    for name, transformer in (
        ("graphdim", KNeighborsTransformer(15, n_jobs=1)),
        ("default", None),
    ):
        # This compiles numba's code, and is large enough for scanpy to search approximately.
        sc.pp.neighbors(sc.AnnData(X[:9000]), transformer=transformer, use_rep="X")
        cells = sc.AnnData(X)
        took = seconds(
            partial(sc.pp.neighbors, cells, transformer=transformer, use_rep="X")
        )
        graph = cells.obsp["distances"]
        recall = np.mean(
            [len(true & set(graph[i].indices)) / 14 for i, true in zip(probes, exact)]
        )
        print(f"{name}: {took:.1f} s, recall {recall:.4f}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, calls, stack, scanpy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--limit", type=float, default=4, help="seconds for a peer")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for chosen in arguments.parts:
        parts[chosen](arguments.limit)
