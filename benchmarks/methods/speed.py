"""Times each method, end to end, beside the faster of the peers that have it.

python speed.py build/benchmarks/methods/benchmark_methods ROWS COLUMNS CAP [CALL]...

A peer is stopped after CAP seconds, and its ratio is then a lower bound.
"""

import signal
import sys
import time

import numpy as np
from harness import Graphdim, curved
from peers import DEFAULTS, Peer, scikit


def out_of_time(_signal: int, _frame: object) -> None:
    raise TimeoutError


def time_peer(peer: Peer, points: np.ndarray, cap: float) -> tuple[float, bool]:
    """The seconds that it ran, at most `cap`, and whether it finished."""
    signal.signal(signal.SIGALRM, out_of_time)
    start = time.perf_counter()
    try:
        signal.setitimer(signal.ITIMER_REAL, cap)
        peer(points)
        signal.setitimer(signal.ITIMER_REAL, 0)
    except TimeoutError:
        return cap, False
    return time.perf_counter() - start, True


def race(graphdim: Graphdim, call: str, points: np.ndarray, cap: float) -> float:
    """Prints a row from the best of interleaved rounds, and returns its ratio."""
    ours = np.inf
    best = (np.inf, True, "")
    start = time.perf_counter()
    for _ in range(7):
        time.sleep(0.1)  # the peers' idle threads spin for a moment
        ours = min(ours, graphdim(points, call).seconds)
        for name, peer in reversed(DEFAULTS[call].items()):
            seconds, finished = time_peer(peer, points, min(cap, 1.05 * best[0]))
            best = min(best, (seconds, not finished, name))
        if time.perf_counter() - start > 1:
            break
    seconds, capped, name = best
    bound = "at least " if capped else ""
    print(
        f"| `{call}` | {1000 * ours:.1f} | {name} | {bound}{1000 * seconds:.1f} "
        f"| {bound}{seconds / ours:.1f} |",
        flush=True,
    )
    return seconds / ours


def main() -> None:
    graphdim = Graphdim(sys.argv[1])
    rows, columns, cap = int(sys.argv[2]), int(sys.argv[3]), float(sys.argv[4])
    calls = sys.argv[5:] or list(DEFAULTS)
    points = curved(rows, 10, columns, seed=7)
    if "danco" in calls and rows <= 5000 and columns <= 100:
        DEFAULTS["danco"]["skdim, DANCoFit"] = scikit("DANCo", ver="DANCoFit")
    for call in {"mle", "fishers", "danco"} & {"mle", *calls}:
        for peer in DEFAULTS[call].values():  # compiles the peer's Numba code
            peer(points[:60, :4])
    print("| Call | graphdim, ms | Peer | Peer, ms | Ratio |\n|---|---|---|---|---|")
    ratios = [race(graphdim, call, points, cap) for call in calls]
    print(f"geometric mean: {np.exp(np.mean(np.log(ratios))):.1f}")


if __name__ == "__main__":
    main()
