"""Times the command's text reader against pandas.read_csv, and prints a table."""

import argparse
import json
import os
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any


@dataclass
class Workload:
    name: str
    columns: int
    counts: bool = False
    write_options: dict[str, Any] = field(default_factory=dict)


WORKLOADS = [
    Workload("doubles", 50),
    Workload("narrow", 3, write_options={"float_format": "%.6f"}),
    Workload("counts", 2000, counts=True),
    Workload("decimal-commas", 50, write_options={"sep": ";", "decimal": ","}),
]

# Each runs in a process of its own: a child's peak memory starts from its parent's.
WRITE = """
import json, sys, numpy as np, pandas as pd
path, size, columns, counts, options = json.loads(sys.argv[1])
random = np.random.default_rng(0)
shape = (200_000 // columns, columns)
table = pd.DataFrame(random.poisson(2, shape) if counts else random.normal(size=shape))
table = table.add_prefix("x").set_axis([f"cell{i}" for i in range(shape[0])])
header, body = table.to_csv(**options).split("\\n", 1)
copies = size // len(body) + 1
with open(path, "w") as out:
    out.write(header + "\\n")
    for copy in range(copies):  # new names, since pandas shares equal strings
        out.write(body.replace("cell", f"{copy:03}c"))
print(copies * shape[0])
"""
READ = """
import json, sys, time, pandas as pd
path, options = json.loads(sys.argv[1])
start = time.perf_counter()
pd.read_csv(path, index_col=0, **options)
print(time.perf_counter() - start)
"""


def run(command: list[str]) -> tuple[str, float, float]:
    """Returns the output, the seconds and the peak resident megabytes."""
    start = time.perf_counter()
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        assert child.stdout is not None
        output = child.stdout.read()
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0:
        raise SystemExit(f"{command[0]} failed")
    return output, time.perf_counter() - start, usage.ru_maxrss * 1024 / 1e6


def measure(reader: str, workload: Workload, path: Path, size: int, runs: int) -> str:
    options = workload.write_options
    job = json.dumps([str(path), size, workload.columns, workload.counts, options])
    rows = int(run([sys.executable, "-c", WRITE, job])[0])
    dialect = {key: options[key] for key in ("sep", "decimal") if key in options}
    pandas: list[float] = []
    one: list[float] = []
    two: list[float] = []
    peak = pandas_peak = 0.0
    for _ in range(runs):
        job = json.dumps([str(path), dialect])
        output, _, pandas_peak = run([sys.executable, "-c", READ, job])
        pandas.append(float(output))
        for threads, times in (("1", one), ("2", two)):
            output, seconds, megabytes = run([reader, str(path), threads])
            assert output.split() == [str(rows), str(workload.columns)], output
            times.append(seconds)
            peak = max(peak, megabytes)
    numbers = rows * workload.columns * 8 / 1e6
    return (
        f"| {workload.name} | {rows:,} x {workload.columns:,} | {min(pandas):.1f} s "
        f"| {min(one):.1f} s ({min(pandas) / min(one):.1f}x) "
        f"| {min(two):.1f} s ({min(pandas) / min(two):.1f}x) "
        f"| {peak / numbers:.2f} | {pandas_peak / numbers:.2f} |"
    )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reader", help="the built benchmark_reading program")
    parser.add_argument("--megabytes", type=int, default=500)
    parser.add_argument("--runs", type=int, default=2)
    parser.add_argument("--only", choices=[workload.name for workload in WORKLOADS])
    asked = parser.parse_args()
    print("| File | Shape | pandas | 1 thread | 2 threads | Memory | pandas' memory |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as folder:
        for workload in WORKLOADS:
            if asked.only in (None, workload.name):
                path, size = Path(folder) / "table.csv", asked.megabytes * 10**6
                print(measure(asked.reader, workload, path, size, asked.runs))


if __name__ == "__main__":
    main()
