"""Races graphdim's exact graphs against its peers on named workloads, and prints a table."""

import argparse
import itertools
from statistics import geometric_mean

import numpy as np
import racing
import workloads
from contestants import Job


def print_row(name: str, result: racing.Result) -> None:
    cells = [
        name,
        f"{result.seconds * 1e3:.4g}",
        f"{result.megabytes:.0f}",
        result.peer + ("" if result.peer_is_exact else " (inexact)"),
        (">" if result.is_bound else "") + f"{result.ratio:.1f}",
        f"{result.over_release:.2f}" if result.over_release else "",
    ]
    print("|", " | ".join(cells), "|", flush=True)


def parse_options() -> argparse.Namespace:
    parser = racing.argument_parser(__doc__)
    add = parser.add_argument
    add("--workloads", nargs="+", default=list(workloads.MAIN), choices=workloads.ALL)
    add("--k", nargs="+", type=int, default=[10, 0], help="0 is the spanning tree")
    add("--threads", nargs="+", type=int, default=[1, 2], help="thread counts")
    return parser.parse_args()


def main() -> None:
    options = parse_options()
    files = {}
    for name in options.workloads:
        try:
            files[name] = workloads.cached(name, options.build / "data")
        except OSError as error:
            print(f"skipping {name}: {error}")
    for k, threads in itertools.product(options.k, options.threads):
        print(f"\n{f'k = {k}' if k else 'tree'}, {options.type}, threads: {threads}\n")
        print("| Workload | ms | MB | Fastest peer | Ratio | Over the release |")
        print("|---|--:|--:|---|--:|--:|")
        results = []
        for name, path in files.items():
            points = np.load(path).astype(options.type)
            job = Job(points, k, threads, options.build.resolve())
            results.append(racing.race(job, options))
            print_row(name, results[-1])
        print(f"\nGeometric mean: {geometric_mean(r.ratio for r in results):.1f}")
        if gains := [r.over_release for r in results if r.over_release]:
            print(f"Over the release: {geometric_mean(gains):.2f}")


if __name__ == "__main__":
    main()
