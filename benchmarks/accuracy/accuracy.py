"""Scores graphdim's default estimator and the peers on the same samples.

python benchmarks/accuracy/accuracy.py build/benchmarks/accuracy [--peers peers.csv]
"""

import argparse
import ctypes
import warnings
from pathlib import Path

import numpy as np
import pandas as pd
from set_aside import Points
from suites import SUITES, draw

# A peer gets no more seeds once its error is this many times that of the best one.
OUT_OF_THE_RACE = 1.3


def estimate(
    build: Path, points: Points, threads: int = 0, seed: int = 0
) -> list[float]:
    """graphdim's value and the two ends of its interval."""
    library = ctypes.CDLL(str(build / "libaccuracy_estimate.so"))
    dense, answer = np.ascontiguousarray(points, float), (ctypes.c_double * 3)()
    library.estimate(
        dense.ctypes, *map(ctypes.c_size_t, dense.shape), threads, seed, answer
    )
    return list(answer)


def with_errors(results: pd.DataFrame) -> pd.DataFrame:
    miss = results.value - results.dimension
    return results.assign(
        percent=100 * miss.abs() / results.dimension,
        squared=miss**2,
        log=100 * np.log(results.value / results.dimension).abs(),
    )


def score_graphdim(build: Path, suite: str, seeds: range) -> pd.DataFrame:
    rows = [
        [sample.name, sample.dimension, *estimate(build, sample.points)]
        for seed in seeds
        for sample in draw(build, SUITES[suite], seed)
    ]
    return with_errors(
        pd.DataFrame(rows, columns=["name", "dimension", "value", "low", "high"])
    )


def score_peers(build: Path, suite: str, seeds: range, cache: Path) -> pd.DataFrame:
    """Each peer's mean errors, best first. Failed runs are counted, not held against the peer."""
    from peers import PEERS  # slow to import, and needed only here

    columns = ["suite", "seed", "peer", "name", "dimension", "value"]
    cache.touch()
    racing = list(PEERS)
    for seed in seeds:
        known = pd.read_csv(cache, names=columns).query(
            "suite == @suite and seed == @seed"
        )
        samples = list(draw(build, SUITES[suite], seed))
        for peer in sorted(set(racing) - set(known.peer)):
            rows = []
            for sample in samples:
                try:
                    value = float(PEERS[peer](sample.points))
                except (ValueError, ArithmeticError, IndexError, AssertionError):
                    value = np.nan
                rows.append([suite, seed, peer, sample.name, sample.dimension, value])
            pd.DataFrame(rows).to_csv(cache, mode="a", header=False, index=False)
        results = pd.read_csv(cache, names=columns).query(
            "suite == @suite and seed <= @seed"
        )
        table = (
            with_errors(results.replace(np.inf, np.nan))
            .groupby("peer")
            .agg(
                percent=("percent", "mean"),
                squared=("squared", "mean"),
                log=("log", "mean"),
                seeds=("seed", "nunique"),
                failed=("value", lambda values: values.isna().sum()),
            )
        )
        racing = [
            p
            for p in racing
            if table.percent[p] < OUT_OF_THE_RACE * table.percent.min()
        ]
    return table.sort_values("percent")


def report(results: pd.DataFrame, by_manifold: bool) -> None:
    holds = (results.low <= results.dimension) & (results.dimension <= results.high)
    width = (results.high - results.low) / np.maximum(results.dimension / 4, 1)
    print(
        f"graphdim: {results.percent.mean():.2f}% error, {results.squared.mean():.3f} squared, "
        f"{results.log.mean():.1f} log; "
        f"the interval holds in {holds.mean():.1%}, with a median width of {width.median():.2f} "
        "times max(1, dimension / 4)"
    )
    if by_manifold:
        print(
            results.assign(holds=holds)
            .groupby("name", sort=False)
            .mean()
            .round(2)
            .to_string()
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="the folder of the built libraries")
    parser.add_argument("--suites", nargs="+", choices=SUITES, default=list(SUITES))
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument(
        "--peers", type=Path, help="run the peers, keeping answers in this file"
    )
    parser.add_argument("--by-manifold", action="store_true")
    arguments = parser.parse_args()
    warnings.simplefilter("ignore")
    build, seeds = arguments.build.resolve(), range(arguments.seeds)
    for suite in arguments.suites:
        print(f"\n{suite}", flush=True)
        report(score_graphdim(build, suite, seeds), arguments.by_manifold)
        if arguments.peers:
            print(
                score_peers(build, suite, seeds, arguments.peers).round(2).to_string()
            )


if __name__ == "__main__":
    main()
