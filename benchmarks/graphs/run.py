"""Races graphdim's exact graphs against its peers, checks the answers, and prints a table.

Every run is a fresh process. Linux only: peak memory is read from /proc.
"""

import argparse
import ctypes
import itertools
import multiprocessing
import re
import signal
import time
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import geometric_mean

import contestants
import numpy as np
import workloads
from contestants import Contestant, Job
from scipy.spatial.distance import cdist
from threadpoolctl import threadpool_limits

CHECKED_ROWS = 24
CLOCKS = {
    "wall": (time.perf_counter, signal.ITIMER_REAL),
    "cpu": (time.process_time, signal.ITIMER_PROF),
}
# A peer that takes this many times the best peer's time is stopped, and not run again.
OUT_OF_THE_RACE = 1.25


@dataclass
class Outcome:
    seconds: float
    megabytes: float
    lengths: np.ndarray  # measured here, in double, from the indices returned


def resident_megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6


def checked_rows(job: Job) -> np.ndarray:
    return np.linspace(0, len(job.points) - 1, CHECKED_ROWS, dtype=int)


def lengths(job: Job, a: np.ndarray, b: np.ndarray) -> np.ndarray:
    return np.linalg.norm(job.points[a].astype(np.float64) - job.points[b], axis=-1)


def true_neighbor_lengths(job: Job) -> np.ndarray:
    squares = cdist(job.points[checked_rows(job)], job.points, "sqeuclidean")
    return np.sqrt(np.sort(np.partition(squares, job.k)[:, : job.k + 1])[:, 1:])


def run_in_child(
    contestant: Contestant, job: Job, clock: str, cap: float, pipe: Connection
) -> None:
    threadpool_limits(job.threads)
    contestant(replace(job, points=job.points[:300]))  # loads the code
    time.sleep(0.15)  # a new BLAS thread spins for a moment
    ctypes.CDLL(None).malloc_trim(0)  # or reused heap would hide from the peak
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_megabytes("VmRSS")
    now, timer = CLOCKS[clock]
    times: list[float] = []
    while sum(times) < 0.1:
        signal.setitimer(timer, cap)  # its signal ends the process
        start = now()
        answer = contestant(job)
        times.append(now() - start)
        signal.setitimer(timer, 0)
        if len(times) == 1:
            megabytes = resident_megabytes("VmHWM") - before
    if job.k:
        rows = checked_rows(job)
        found = lengths(job, rows[:, None], answer[rows])
    else:
        found = np.sort(lengths(job, answer[:, 0], answer[:, 1]))
    pipe.send(Outcome(min(times), megabytes, found))


def run(contestant: Contestant, job: Job, clock: str, cap: float) -> Outcome | None:
    """None if the time runs out."""
    ours, theirs = multiprocessing.Pipe()
    child = multiprocessing.get_context("fork").Process(
        target=run_in_child, args=(contestant, job, clock, cap, theirs)
    )
    child.start()
    theirs.close()
    try:
        return ours.recv()
    except EOFError:
        child.join()
        if child.exitcode in (-signal.SIGALRM, -signal.SIGPROF):
            return None
        raise


def race(job: Job, options: argparse.Namespace) -> dict[str, Outcome]:
    """The best of several interleaved rounds, for each contestant that finished."""
    field: dict[str, Contestant] = {
        "graphdim": partial(contestants.graphdim, instructions=options.instructions)
    }
    field |= {
        n: c for n, c in contestants.peers(job).items() if re.search(options.peers, n)
    }
    best: dict[str, Outcome] = {}
    for _ in range(options.rounds):
        for name, contestant in list(field.items()):
            rivals = [o.seconds for n, o in best.items() if n != "graphdim"]
            cap = min([options.cap] + [OUT_OF_THE_RACE * s + 0.01 for s in rivals])
            outcome = run(
                contestant, job, options.clock, 0 if name == "graphdim" else cap
            )
            if outcome and (name not in best or outcome.seconds < best[name].seconds):
                best[name] = outcome
            if name not in best:
                del field[name]
    return best


def print_row(name: str, job: Job, best: dict[str, Outcome], cap: float) -> float:
    """Returns the ratio, which is a lower bound if no peer finished."""
    ours = best.pop("graphdim")
    peer = min(best, key=lambda n: best[n].seconds, default=None)
    ratio = (best[peer].seconds if peer else cap) / ours.seconds
    if job.k:
        truth = true_neighbor_lengths(job)
        if not np.allclose(ours.lengths, truth, rtol=1e-12, atol=0):
            raise SystemExit(f"graphdim's neighbours are wrong on {name}")
        check = "exact"
        if peer and not np.allclose(best[peer].lengths, truth, rtol=1e-5, atol=0):
            check = "exact; the peer is not"
    elif peer:
        if np.any(ours.lengths > best[peer].lengths * (1 + 1e-12)):
            raise SystemExit(f"graphdim's tree is not minimal on {name}")
        same = np.allclose(ours.lengths, best[peer].lengths, rtol=1e-5, atol=0)
        check = "same lengths" if same else "shorter than the peer's"
    else:
        check = "not checked"
    cells = [name, f"{ours.seconds * 1e3:.4g}", f"{ours.megabytes:.0f}"]
    if peer:
        cells += [
            peer,
            f"{best[peer].seconds * 1e3:.5g}",
            f"{best[peer].megabytes:.0f}",
        ]
        cells += [f"{ratio:.1f}"]
    else:
        cells += ["none finished", "", "", ""]
    print("|", " | ".join([*cells, check]), "|", flush=True)
    return ratio


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("build", type=Path, help="the folder that holds librace_graphdim.so")
    add(
        "--workloads",
        nargs="+",
        default=list(workloads.MAIN),
        choices=list(workloads.ALL),
    )
    add("--k", nargs="+", type=int, default=[10, 0], help="0 is the spanning tree")
    add("--threads", nargs="+", type=int, default=[1, 2], help="thread counts")
    add(
        "--type", default="float32", choices=["float32", "float64"], help="of the input"
    )
    add("--instructions", default="best", choices=contestants.INSTRUCTION_SETS)
    add(
        "--clock",
        default="wall",
        choices=list(CLOCKS),
        help="cpu suits one thread on a busy machine",
    )
    add("--peers", default="", help="a pattern for the peers' names")
    add("--rounds", type=int, default=3, help="the best round counts")
    add("--cap", type=float, default=300, help="seconds after which a peer is stopped")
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
        print("| Workload | ms | MB | Fastest peer | ms | MB | Ratio | Answers |")
        print("|---|--:|--:|---|--:|--:|--:|---|")
        ratios = []
        for name, path in files.items():
            job = Job(
                np.load(path).astype(options.type), k, threads, options.build.resolve()
            )
            ratios.append(print_row(name, job, race(job, options), options.cap))
        print(f"\nGeometric mean: {geometric_mean(ratios):.1f}")


if __name__ == "__main__":
    main()
