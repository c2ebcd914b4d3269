"""Races the exact graphs over a grid of shapes and kinds of data, and draws the ratios as a heat map.

Results are appended to a file as they come, so a run that was stopped goes on where it was.
"""

import argparse
import itertools
import json
import re
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import geometric_mean

import heat_map
import numpy as np
import racing
import workloads
from contestants import Job

ROWS = [100, 1_000, 10_000, 100_000, 1_000_000]
COLUMNS = [2, 8, 32, 256, 2_048, 100_000]


@dataclass(frozen=True)
class Cell:
    kind: str
    rows: int
    columns: int
    k: int  # 0 asks for the spanning tree

    def least_seconds(self) -> float:
        """Roughly, for the fastest contestant on a fast core."""
        compared = self.rows if self.columns > 8 else min(self.rows, 3**self.columns)
        terms = self.rows * (compared / 4e11 + max(self.k, 5) / 1e10) * self.columns
        return terms + self.rows * (2e-8 * self.k + 2e-9 * self.columns)

    def allowed_bytes(self, bytes_each: int) -> int:
        """The result, twice the input, 100 a point, and a matrix of distances or of keys."""
        pair = 8 if 8 * self.k > self.rows else 2 if self.rows <= 10_000 else 0
        result = 12 * self.k or 16
        return self.rows * (
            result + 2 * bytes_each * self.columns + 100 + pair * self.rows
        )


def all_cells(options: argparse.Namespace) -> list[Cell]:
    return [
        Cell(kind, rows, columns, k)
        for kind, rows, columns in itertools.product(options.kinds, ROWS, COLUMNS)
        for k in dict.fromkeys([1, 10, min(100, rows - 1), rows // 4, 0])
    ]


def parse_cell(text: str) -> Cell:
    kind, *sizes = text.split(",")
    return Cell(kind, *map(int, sizes))


def parse_options() -> argparse.Namespace:
    parser = racing.argument_parser(__doc__)
    add = parser.add_argument
    add("--kinds", nargs="+", default=list(workloads.KINDS), choices=workloads.KINDS)
    add("--cells", nargs="+", type=parse_cell, help="KIND,ROWS,COLUMNS,K for the grid")
    add("--match", default="", help="a pattern for the cells, in that form")
    add("--longest", type=float, default=30, help="leaves out cells of more seconds")
    add("--threads", type=int, default=1)
    add("--results", type=Path, default=Path("grid.jsonl"))
    add("--picture", type=Path, default=Path("grid.svg"))
    return parser.parse_args()


def race_cell(cell: Cell, points: np.ndarray, options: argparse.Namespace) -> dict:
    job = Job(points, cell.k, options.threads, options.build.resolve())
    return asdict(cell) | asdict(racing.race(job, options))


def cell_of(result: dict) -> Cell:
    return Cell(result["kind"], result["rows"], result["columns"], result["k"])


def summarize(results: list[dict], bytes_each: int) -> None:
    ratios = [result["ratio"] for result in results]
    short = [r for r in results if r["ratio"] < heat_map.bar(r["rows"], r["k"])]
    print(
        f"{len(results)} cells, {len(short)} short of the bar, "
        f"{sum(not r['peer_is_exact'] for r in short)} of those against a wrong answer; "
        f"lowest {min(ratios):.2f}, geometric mean {geometric_mean(ratios):.1f}"
    )
    if gains := [r["over_release"] for r in results if r["over_release"]]:
        print(
            f"Over the release, in {len(gains)} cells: lowest {min(gains):.2f}, "
            f"geometric mean {geometric_mean(gains):.1f}"
        )
    excess = {
        cell_of(r): r["megabytes"] - cell_of(r).allowed_bytes(bytes_each) / 1e6
        for r in results
    }
    worst = max(excess, key=lambda cell: excess[cell])
    print(f"Most memory beyond the allowance: {excess[worst]:.0f} MB, in {worst}")
    seconds = {cell_of(r): r["seconds"] for r in results}
    growth = {
        cell: seconds[cell] / seconds[tenth]
        for cell in seconds
        if (tenth := replace(cell, rows=cell.rows // 10)) in seconds
    }
    if growth:
        worst = max(growth, key=lambda cell: growth[cell])
        print(
            f"Ten times the rows take up to {growth[worst]:.0f} times as long, in {worst}"
        )


def main() -> None:
    options = parse_options()
    options.results.touch()
    results = [json.loads(line) for line in options.results.read_text().splitlines()]
    done = set(map(cell_of, results))
    cells = [
        cell
        for cell in options.cells or all_cells(options)
        if cell not in done
        and cell.least_seconds() <= options.longest
        and re.search(options.match, ",".join(map(str, asdict(cell).values())))
    ]
    for (kind, rows, columns), same in itertools.groupby(
        cells, lambda cell: (cell.kind, cell.rows, cell.columns)
    ):
        try:
            points = workloads.KINDS[kind](rows, columns, options.build / "data")
        except workloads.Unavailable:
            continue
        points = np.ascontiguousarray(points, options.type)
        for cell in same:
            results.append(result := race_cell(cell, points, options))
            with options.results.open("a") as file:
                print(json.dumps(result), file=file)
            print(
                f"{kind} {rows} x {columns}, k = {cell.k}: {result['seconds'] * 1e3:.4g} ms, "
                f"{result['ratio']:.1f} times {result['peer']}",
                flush=True,
            )
    summarize(results, np.dtype(options.type).itemsize)
    options.picture.write_text(heat_map.draw(results))


if __name__ == "__main__":
    main()
