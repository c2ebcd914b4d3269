"""Each call through the command and through Python, on one thread: `python command.py build/graphdim`.

The command's time includes its start, reading an .npy file and writing the result. Needs GNU time.
"""

import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any

import numpy as np
from speed import medians, network

import graphdim as gd

SHAPES = ((300, 20), (20_000, 128), (200_000, 12), (400, 60_000))
CALLS: dict[str, Callable[..., Any]] = {
    "estimate": gd.estimate,
    "estimate -m mle": gd.mle,
    "estimate -m all": gd.estimate_all,
    "scales -o out.csv": gd.dimension_over_scale,
    "local -o out.csv": gd.local_dimensions,
    "spectrum": gd.spectrum,
    "compare points.npy": lambda X, threads: gd.compare(X, X, threads=threads),
    "report -o out.html": gd.html_report,
}


def run(program: Path, call: str, folder: Path) -> None:
    """Leaves its peak memory in the file `kilobytes`."""
    words = [*call.split(), "points.npy", "--threads", "1"]
    measured = ["time", "-f", "%M", "-o", "kilobytes", str(program), *words]
    subprocess.run(measured, cwd=folder, check=True, capture_output=True)


def main(program: Path, folder: Path) -> None:
    print(
        "Milliseconds through the command / through Python, and the command's peak MB"
    )
    table: dict[str, list[str]] = {call: [] for call in ["Call", *CALLS]}
    for rows, columns in SHAPES:
        X = network(rows, 10 if columns > 12 else 5, columns)
        np.save(folder / "points.npy", X)
        table["Call"].append(f"{rows:,} x {columns:,} ({X.nbytes / 1e6:.0f} MB)")
        for call, function in CALLS.items():
            turns = [
                partial(run, program, call, folder),
                partial(function, X, threads=1),
            ]
            outside, inside = medians(turns, 0, time.perf_counter)
            peak = int((folder / "kilobytes").read_text()) * 1024 / 1e6
            table[call].append(
                f"{1000 * outside:,.0f} / {1000 * inside:,.0f}, {peak:.0f}"
            )
            print(table["Call"][-1], call, table[call][-1], file=sys.stderr)
    for call, cells in table.items():
        print(
            "|",
            call.split(" -o")[0].removesuffix(" points.npy"),
            "|",
            " | ".join(cells),
            "|",
        )


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        main(Path(sys.argv[1]).resolve(), Path(scratch))
