"""The point clouds of the graph benchmark. Each is seeded, and cached as an .npy file."""

import os
import sysconfig
from collections.abc import Callable
from pathlib import Path

import numpy as np

Points = np.ndarray


def random() -> np.random.Generator:
    return np.random.default_rng(1)


def cube(rows: int, columns: int) -> Points:
    return random().random((rows, columns))


def paper_sphere(rows: int, dimension: int) -> Points:
    x = random().standard_normal((rows, dimension + 1))
    x /= np.linalg.norm(x, axis=1, keepdims=True)
    return np.hstack([x, np.sin(x), x * x])


def tanh_network(rows: int, dimension: int, columns: int) -> Points:
    rng = random()
    x = rng.standard_normal((rows, dimension))
    for _ in range(2):
        weights = rng.standard_normal((x.shape[1], columns)) / np.sqrt(x.shape[1])
        x = np.tanh(x @ weights)
    return x


def heavy_clusters(rows: int, columns: int) -> Points:
    """Fifty Student-t clusters, with widths over three orders of magnitude."""
    rng = random()
    cluster = rng.choice(50, rows, p=rng.dirichlet(np.full(50, 0.5)))
    centres = 10 * rng.standard_normal((50, columns))
    widths = 10 ** rng.uniform(-3, 0, (50, 1))
    return centres[cluster] + widths[cluster] * rng.standard_t(2, (rows, columns))


def separate_blobs(rows: int, columns: int) -> Points:
    """Thirty elongated Gaussians, far enough apart that no neighbour list joins two."""
    rng = random()
    blob = rng.integers(30, size=rows)
    spreads = rng.lognormal(-1, 0.7, (30, columns))
    return 3 * rng.standard_normal((30, columns))[blob] + spreads[
        blob
    ] * rng.standard_normal((rows, columns))


def mixed_scales(rows: int, columns: int) -> Points:
    """Five clusters of width 0.01 inside one of width 100."""
    rng = random()
    cluster = rng.integers(6, size=rows)
    centres = np.r_[100 * rng.standard_normal((5, columns)), np.zeros((1, columns))]
    widths = np.where(cluster < 5, 0.01, 100)[:, None]
    return centres[cluster] + widths * rng.standard_normal((rows, columns))


def bunny() -> Points:
    folder = os.environ.get("GRAPHDIM_DATA_DIR")
    if not folder:
        raise FileNotFoundError(
            "set GRAPHDIM_DATA_DIR to the folder of stanford_bunny.npy"
        )
    return np.load(Path(folder) / "stanford_bunny.npy")


def comment_lines(count: int) -> list[str]:
    """Distinct English comments from Python's standard library."""
    lines = {
        line.strip(" #")
        for path in Path(sysconfig.get_path("stdlib")).rglob("*.py")
        if "site-packages" not in path.parts
        for line in path.read_text(errors="replace").lower().splitlines()
        if line.lstrip().startswith("# ") and sum(map(str.isalpha, line.split())) >= 4
    }
    return random().permutation(sorted(lines))[:count].tolist()


def embeddings(rows: int) -> Points:
    """Mean-pooled, normalised sentence embeddings from all-MiniLM-L6-v2."""
    import onnxruntime
    from huggingface_hub import hf_hub_download
    from tokenizers import Tokenizer

    name = "Xenova/all-MiniLM-L6-v2"
    tokenizer = Tokenizer.from_file(hf_hub_download(name, "tokenizer.json")).compile()
    model = onnxruntime.InferenceSession(hf_hub_download(name, "onnx/model.onnx"))
    tokens = [tokenizer.encode(line) for line in comment_lines(rows)]
    ids = [list(t.ids)[: min(sum(t.attention_mask), 32)] for t in tokens]
    parts = []
    for length in sorted({len(i) for i in ids}):
        batch = np.array([i for i in ids if len(i) == length])
        inputs = {
            "input_ids": batch,
            "attention_mask": np.ones_like(batch),
            "token_type_ids": np.zeros_like(batch),
        }
        parts.append(model.run(None, inputs)[0].mean(axis=1))
    x = random().permutation(np.vstack(parts))
    return x / np.linalg.norm(x, axis=1, keepdims=True)


MAIN: dict[str, Callable[[], Points]] = {
    "cube3": lambda: cube(1_000_000, 3),
    "cube8": lambda: cube(100_000, 8),
    "sphere21": lambda: paper_sphere(50_000, 6),
    "tanh128": lambda: tanh_network(30_000, 10, 128),
    "tanh768": lambda: tanh_network(20_000, 20, 768),
    "small12": lambda: cube(1_000, 12),
    "gauss256": lambda: random().standard_normal((20_000, 256)),
    "clusters5": lambda: heavy_clusters(200_000, 5),
    "bunny": bunny,
    "embeddings": lambda: embeddings(20_000),
}

GROWTH: dict[str, Callable[[], Points]] = {
    "cube3-tenfold": lambda: cube(10_000_000, 3),
    "cube8-tenfold": lambda: cube(1_000_000, 8),
    "identical3": lambda: np.ones((1_000_000, 3)),
    "lattice3": lambda: np.indices((100, 100, 100)).reshape(3, -1).T,
    "sorted3": lambda: np.sort(cube(1_000_000, 3), axis=0),
}

ALL = MAIN | GROWTH


def cached(name: str, folder: Path) -> Path:
    path = folder / f"{name}.npy"
    if not path.exists():
        folder.mkdir(parents=True, exist_ok=True)
        np.save(path, np.ascontiguousarray(ALL[name](), dtype=np.float64))
    return path


class Unavailable(Exception):
    """There is no real data of that shape."""


def real_points(rows: int, columns: int, folder: Path) -> Points:
    """The bunny's coordinates, or the first columns of the sentence embeddings. Longer rows join
    several embeddings."""
    try:
        x = np.load(cached("bunny" if columns <= 3 else "embeddings", folder))
    except OSError as error:
        raise Unavailable from error
    joined = -(-columns // x.shape[1])
    if rows * joined > len(x):
        raise Unavailable
    return random().permutation(x)[: rows * joined].reshape(rows, -1)[:, :columns]


# Each takes the rows, the columns and the folder of the cached workloads.
KINDS: dict[str, Callable[[int, int, Path], Points]] = {
    "even": lambda rows, columns, _: cube(rows, columns),
    "clustered": lambda rows, columns, _: separate_blobs(rows, columns),
    "mixed-scale": lambda rows, columns, _: mixed_scales(rows, columns),
    "heavy-tailed": lambda rows, columns, _: (
        random().standard_cauchy((rows, columns)) ** 3
    ),
    "binary": lambda rows, columns, _: cube(rows, columns) < 0.3,
    "real": real_points,
}
