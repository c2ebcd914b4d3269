"""The package against its peers, in one process and on one thread.

    OMP_NUM_THREADS=1 NUMBA_NUM_THREADS=1 python speed.py overhead calls stack large scanpy

Times are CPU seconds. `calls` and `stack` need scikit-dimension and DADApy.
"""

import argparse
import signal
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

SHAPES = ((300, 20), (2500, 30), (20_000, 128), (300, 3000))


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


def out_of_time(_signal: int, _frame: object) -> None:
    raise TimeoutError


def within(limit: float, call: Callable[[], Any]) -> float:
    """Its seconds, or infinity if it had to be stopped."""
    signal.signal(signal.SIGPROF, out_of_time)
    signal.setitimer(signal.ITIMER_PROF, limit)
    try:
        return seconds(call)
    except TimeoutError:
        return np.inf
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)


def race(name: str, X: np.ndarray, limit: float) -> tuple[float, float]:
    """Our least time and the faster peer's, over interleaved rounds."""
    from peers import DEFAULTS

    own, theirs, start = np.inf, np.inf, time.process_time()
    for _ in range(5):
        own = min(own, seconds(partial(ours, name, X)))
        for peer in DEFAULTS[name].values():
            theirs = min(theirs, within(min(limit, 1.1 * theirs), partial(peer, X)))
        if time.process_time() - start > limit / 4:
            break
    return own, theirs


def calls(limit: float) -> None:
    """Milliseconds, and how many times as fast as the faster peer. A peer is stopped at `limit`."""
    from peers import DEFAULTS

    clouds = [network(rows, 10, columns).astype(float) for rows, columns in SHAPES]
    ratios = []
    print(
        "| Call |",
        " | ".join(f"{rows:,} x {columns:,}" for rows, columns in SHAPES),
        "|",
    )
    for name, peers in DEFAULTS.items():
        if name.startswith("local"):
            continue
        if name in ("mle", "fishers"):  # these compile on their first call
            peers["skdim"](clouds[0][:120, :4])
        cells = []
        for X in clouds:
            own, theirs = race(name, X, limit)
            ratios.append(min(theirs, limit) / own)
            cells.append(
                f"{1000 * own:,.1f} ({'>' * (theirs > limit)}{ratios[-1]:.1f})"
            )
        print(f"| `{name}` |", " | ".join(cells), "|", flush=True)
    means = np.exp(np.log(ratios).reshape(-1, len(SHAPES)).mean(axis=0))
    print("| Geometric mean |", " | ".join(f"{mean:.1f}" for mean in means), "|")


def large(limit: float) -> None:
    """The calls that no peer has."""
    X = network(200_000, 5, 12)
    print(
        f"all methods: {seconds(partial(gd.estimate_all, X, threads=1)):.1f} s",
        flush=True,
    )
    layers = [network(2000, 4 + 2 * i, 384, seed=i) for i in range(7)]
    report = partial(gd.html_report, layers, axis=0, threads=1)
    print(f"report: {seconds(report):.1f} s", flush=True)


def stack(limit: float) -> None:
    """A peer's loop is stopped after `limit`, and its time scaled to all the clouds."""
    from peers import DEFAULTS

    clouds = np.empty((1000, 256, 768), np.float32)
    for seed, cloud in enumerate(clouds):
        cloud[:] = network(256, 10, 768, seed)
    for method in "twonn", "mle", "ph":
        own = seconds(partial(gd.estimate_stack, clouds, method, threads=1))
        for name, peer in DEFAULTS[method].items():
            peer(clouds[0][:120, :4])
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
        graph = cells.obsp["distances"].tocsr()
        recall = np.mean(
            [len(true & set(graph[i].indices)) / 14 for i, true in zip(probes, exact)]
        )
        print(f"{name}: {took:.1f} s, recall {recall:.4f}", flush=True)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (overhead, calls, stack, large, scanpy)}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--limit", type=float, default=4, help="seconds for a peer")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for chosen in arguments.parts:
        parts[chosen](arguments.limit)
