"""Races the contestants on one job, in turns, and checks graphdim's answer.

Each contestant runs in a process of its own, so that a slow one can be stopped. Linux only: peak
memory is read from /proc.
"""

import argparse
import ctypes
import multiprocessing
import re
import signal
import time
from dataclasses import dataclass, replace
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from statistics import median

import contestants
import numpy as np
from contestants import Contestant, Job
from scipy.spatial.distance import cdist
from threadpoolctl import ThreadpoolController

CHECKED_ROWS = 12
CLOCKS = {"wall": time.perf_counter, "cpu": time.process_time}
# A peer that takes this many times the best peer's time is stopped, and not run again.
OUT_OF_THE_RACE = 1.3
LONG_JOB = 0.1  # seconds
FRESH_MEMORY = 0.06  # seconds that it may add to a first turn
THREAD_POOLS = ThreadpoolController()


@dataclass
class Result:
    seconds: float
    megabytes: float
    peer: str
    ratio: float
    is_bound: bool  # no peer finished, so the true ratio is higher
    peer_is_exact: bool
    over_release: float | None


def resident_megabytes(field: str) -> float:
    status = Path("/proc/self/status").read_text()
    return int(re.findall(rf"{field}:\s+(\d+)", status)[0]) * 1024 / 1e6


def checked_rows(job: Job) -> np.ndarray:
    return np.linspace(0, len(job.points) - 1, CHECKED_ROWS, dtype=int)


def distances_from_checked_rows(job: Job) -> np.ndarray:
    parts = np.array_split(job.points, 1 + job.points.size // 2**18)
    rows = job.points[checked_rows(job)].astype(np.float64)
    return np.hstack([cdist(rows, part) for part in parts])


def tree_lengths(job: Job, edges: np.ndarray) -> np.ndarray:
    parts = np.array_split(edges, 1 + job.points.size // 2**18)
    steps = (job.points[e[:, 0]].astype(float) - job.points[e[:, 1]] for e in parts)
    return np.sort(np.concatenate([np.linalg.norm(s, axis=1) for s in steps]))


def take_turns(contestant: Contestant, job: Job, clock: str, pipe: Connection) -> None:
    """Each message is a limit in seconds, and is answered by a time, memory and the answer.

    A quick job is repeated with its rows shuffled. On the very same input the processor would learn
    every branch, which makes a small kd-tree three times as fast as any user will see it.
    """
    THREAD_POOLS.limit(limits=job.threads)
    now = CLOCKS[clock]
    contestant(replace(job, points=job.points[:40, :20].copy(), k=min(job.k, 5)))
    ctypes.CDLL(None).malloc_trim(0)  # or reused heap would hide from the peak
    Path("/proc/self/clear_refs").write_text("5")
    before = resident_megabytes("VmRSS")
    peak = 0.0
    random = np.random.default_rng(0)

    def timed(asked: Job) -> np.ndarray:
        signal.setitimer(signal.ITIMER_REAL, cap)  # its signal ends the process
        start = now()
        answer = contestant(asked)
        times.append(now() - start)
        signal.setitimer(signal.ITIMER_REAL, 0)
        return answer

    while True:
        cap = pipe.recv()
        times: list[float] = []
        shown = timed(job)[checked_rows(job) if job.k else slice(None)].copy()
        peak = peak or resident_megabytes("VmHWM") - before
        while sum(times) < 0.004:
            timed(replace(job, points=random.permutation(job.points)))
        pipe.send((median(times), peak, shown))


class Runner:
    def __init__(self, contestant: Contestant, job: Job, clock: str) -> None:
        self.pipe, theirs = multiprocessing.Pipe()
        self.process = multiprocessing.get_context("fork").Process(
            target=take_turns, args=(contestant, job, clock, theirs)
        )
        self.process.start()
        theirs.close()
        self.times: list[float] = []

    def run(self, cap: float = 0) -> bool:
        """False if it took over `cap` seconds, which ends the process. 0 sets no limit."""
        self.pipe.send(cap)
        try:
            seconds, self.megabytes, self.answer = self.pipe.recv()
        except EOFError:
            self.process.join()
            if self.process.exitcode != -signal.SIGALRM:
                raise
            return False
        self.times.append(seconds)
        return True

    def stop(self) -> None:
        self.process.kill()
        self.process.join()


def first_turns(
    field: dict[str, Contestant], job: Job, clock: str, limit: float
) -> dict[str, Runner]:
    """The peers that finish within the limit, and are not far behind the fastest."""
    runners: dict[str, Runner] = {}
    fastest = np.inf
    for name, contestant in field.items():
        runner = Runner(contestant, job, clock)
        if not runner.run(min(limit, OUT_OF_THE_RACE * fastest) + FRESH_MEMORY):
            continue
        if runner.times[0] < 4 * FRESH_MEMORY:
            runner.run()
        runners[name] = runner
        fastest = min(fastest, *runner.times)
    for name in [
        n for n in runners if min(runners[n].times) > OUT_OF_THE_RACE * fastest
    ]:
        runners.pop(name).stop()
    return runners


def likely_peers(
    job: Job, seconds: float, options: argparse.Namespace
) -> dict[str, Contestant]:
    """For a long job, only the fastest tree and the fastest brute force on a tenth of the rows."""
    families = [
        {name: peer for name, peer in family.items() if re.search(options.peers, name)}
        for family in contestants.peers(job)
    ]
    if seconds < LONG_JOB or len(job.points) < 10_000:
        return {name: peer for family in families for name, peer in family.items()}
    tenth = replace(job, points=job.points[::10].copy())
    chosen: dict[str, Contestant] = {}
    for family in families:
        if len(family) > 1:
            heat = first_turns(family, tenth, options.clock, options.cap * seconds / 10)
            for runner in heat.values():
                runner.stop()
            best = sorted(heat, key=lambda name: min(heat[name].times))[:1]
            family = {name: family[name] for name in best}
        chosen |= family
    return chosen


def check(job: Job, ours: np.ndarray, theirs: np.ndarray | None) -> bool:
    """Stops unless graphdim is right. Returns whether the peer is."""
    if job.k:
        distances = distances_from_checked_rows(job)
        truth = np.sort(distances)[:, 1 : job.k + 1]
        found = np.take_along_axis(distances, ours.astype(int), 1)
        if not np.allclose(found, truth, rtol=1e-12, atol=0):
            raise SystemExit("graphdim's neighbours are wrong")
        if theirs is None:
            return True
        other = np.take_along_axis(distances, theirs.astype(int), 1)
    else:
        if theirs is None:
            return True
        truth, other = tree_lengths(job, ours), tree_lengths(job, theirs)
        if np.any(truth > other * (1 + 1e-12)):
            raise SystemExit("graphdim's tree is not minimal")
    return np.allclose(other, truth, rtol=1e-5, atol=0)


def race(job: Job, options: argparse.Namespace) -> Result:
    """From the median of each contestant's rounds, after a first turn that does not count."""
    own = partial(contestants.graphdim, instructions=options.instructions)
    runners = {"graphdim": Runner(own, job, options.clock)}
    runners["graphdim"].run()
    first = runners["graphdim"].times[0]
    limit = options.cap * first
    if options.release:
        release_field: dict[str, Contestant] = {
            "release": partial(own, library="release")
        }
        runners |= first_turns(release_field, job, options.clock, limit)
    runners |= first_turns(likely_peers(job, first, options), job, options.clock, limit)
    for runner in runners.values():
        runner.times.clear()
    for _ in range(options.rounds):
        for runner in runners.values():
            runner.run()
    for runner in runners.values():
        runner.stop()
    seconds = {name: median(runner.times) for name, runner in runners.items()}
    ours, release = seconds.pop("graphdim"), seconds.pop("release", None)
    peer = min(seconds, key=lambda name: seconds[name], default=None)
    answer = runners[peer].answer if peer else None
    return Result(
        seconds=ours,
        megabytes=runners["graphdim"].megabytes,
        peer=peer or "any peer",
        ratio=(seconds[peer] if peer else min(limit, options.cap * ours)) / ours,
        is_bound=not peer,
        peer_is_exact=check(job, runners["graphdim"].answer, answer),
        over_release=release and release / ours,
    )


def argument_parser(description: str | None) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(
        description=description, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("build", type=Path, help="the folder that holds librace_graphdim.so")
    add("--type", default="float32", choices=["float32", "float64"])
    add("--instructions", default="best", choices=contestants.INSTRUCTION_SETS)
    add("--clock", default="wall", choices=CLOCKS, help="cpu suits a busy machine")
    add("--peers", default="", help="a pattern for the peers' names")
    add("--release", action="store_true", help="also race librace_release.so")
    add("--rounds", type=int, default=3)
    add("--cap", type=float, default=100, help="stops a peer at this ratio")
    return parser
