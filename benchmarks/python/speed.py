"""The package against its peers, in one process.

    OMP_NUM_THREADS=1 NUMBA_NUM_THREADS=1 python speed.py overhead default calls stack large scanpy

Times are CPU seconds, but in `large`. `default`, `calls` and `stack` need scikit-dimension and DADApy.
"""

import argparse
import signal
import sys
import time
import warnings
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from statistics import geometric_mean
from typing import Any

import numpy as np

import graphdim as gd

sys.path.append(str(Path(__file__).parents[1] / "methods"))

Clock = Callable[[], float]

SHAPES = ((300, 20), (2500, 30), (20_000, 128), (300, 3000))
# Rows, columns and dimension.
DEFAULT_SHAPES = [(1000, 3, 2), (1000, 30, 10), (1000, 30, 30), (1000, 768, 20)]
DEFAULT_SHAPES += [(2500, 30, 10), (2500, 30, 30), (3000, 768, 20), (20_000, 3, 2)]
DEFAULT_SHAPES += [(20_000, 30, 10), (20_000, 128, 10), (20_000, 768, 20)]
DEFAULT_SHAPES += [(400, 60_000, 10), (200, 500_000, 10)]


def seconds(call: Callable[[], Any], clock: Clock = time.process_time) -> float:
    start = clock()
    call()
    return clock() - start


def medians(
    calls: Sequence[Callable[[], Any]], budget: float, clock: Clock = time.process_time
) -> list[float]:
    """Each call's median time over three interleaved rounds, or up to nine within the budget."""
    rounds: list[list[float]] = []
    while len(rounds) < 3 or (len(rounds) < 9 and np.sum(rounds) < budget):
        rounds.append([seconds(call, clock) for call in calls])
    return list(np.median(rounds, axis=0))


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
        (total,) = medians([lambda call=call: [call() for _ in range(1000)]], budget=1)  # type: ignore[misc]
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
    signal.signal(signal.SIGALRM, out_of_time)
    signal.setitimer(signal.ITIMER_REAL, limit)
    try:
        return seconds(call)
    except TimeoutError:
        return np.inf
    finally:
        signal.setitimer(signal.ITIMER_REAL, 0)


def race(name: str, X: np.ndarray, limit: float) -> list[float]:
    """Our time and the faster peer's. A first turn picks that peer, or stops them all."""
    from peers import DEFAULTS

    own = partial(ours, name, X)
    first = {peer: within(limit, partial(peer, X)) for peer in DEFAULTS[name].values()}
    peer = min(first, key=lambda each: first[each])
    if first[peer] > limit:
        return [*medians([own], 0), np.inf]
    return medians([own, partial(peer, X)], limit / 4)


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


def default(limit: float) -> None:
    """The default method against scikit-dimension's MLE."""
    from peers import DEFAULTS

    mle = DEFAULTS["mle"]["skdim"]
    mle(network(120, 2, 4))
    print("| Shape | Dimension | ms | MLE, ms | Ratio |")
    ratios = []
    for rows, columns, factors in DEFAULT_SHAPES:
        X = network(rows, factors, columns)
        own, theirs = medians([partial(ours, "auto", X), partial(mle, X)], limit / 2)
        ratios.append(theirs / own)
        cells = f"{1000 * own:,.0f} | {1000 * theirs:,.0f} | {ratios[-1]:.1f}"
        print(f"| {rows:,} x {columns:,} | {factors} | {cells} |", flush=True)
    print(f"Geometric mean: {geometric_mean(ratios):.1f}")


def large(limit: float) -> None:
    """Seconds on the clock at one thread, and how many times as fast two are."""
    X, wide = network(200_000, 5, 12), network(50_000, 10, 256)
    noisy = wide + np.random.default_rng(1).normal(size=wide.shape).astype(np.float32)
    layers = [network(2000, 4 + 2 * i, 384, seed=i) for i in range(7)]
    print("| Call | Seconds | Two threads |")
    for name, call in {
        "estimate, 1,000,000 x 128": partial(gd.estimate, network(10**6, 10, 128)),
        "estimate, noisy, 50,000 x 256": partial(gd.estimate, noisy),
        "estimate_all, 200,000 x 12": partial(gd.estimate_all, X),
        "local_dimensions, 200,000 x 12": partial(gd.local_dimensions, X),
        "dimension_over_scale, 200,000 x 12": partial(gd.dimension_over_scale, X),
        "mle, 50,000 x 256": partial(gd.mle, wide),
        "spectrum, noisy, 50,000 x 256": partial(gd.spectrum, noisy),
        "compare, 50,000 x 256": partial(gd.compare, wide, noisy),
        "html_report, 7 layers of 2,000 x 384": partial(gd.html_report, layers, axis=0),
    }.items():
        turns = [partial(call, threads=threads) for threads in (1, 2)]
        one, two = medians(turns, limit, time.perf_counter)
        print(f"| {name} | {one:.2f} | {one / two:.2f} |", flush=True)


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
    parts = {
        part.__name__: part for part in (overhead, default, calls, stack, large, scanpy)
    }
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="+", choices=parts)
    parser.add_argument("--limit", type=float, default=4, help="seconds for a peer")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    for chosen in arguments.parts:
        parts[chosen](arguments.limit)
