"""Writes the sample files with the programs that users write theirs with. Each holds MATRIX."""

import gzip
from pathlib import Path

import numpy as np
import plyfile
import safetensors.torch
import scipy.io
import scipy.sparse
import torch

MATRIX = np.array([[1.5, 0, -2], [0, 0, 0], [0, 4, 0], [0.25, 0, 8]])
HERE = Path(__file__).parent


def write_samples() -> None:
    arrays = {
        "layer_10": MATRIX.astype("f2"),
        "layer_2": np.asfortranarray(MATRIX),
        "y": np.array([2**53, 2**53 + 1, 2**53, 7]),
        "kind": np.array(["a", "b", "é", "a"]),
    }
    np.savez(HERE / "stored.npz", **arrays)
    np.savez_compressed(HERE / "compressed.npz", **arrays)
    for form in ("csr", "csc", "coo"):
        scipy.sparse.save_npz(
            HERE / f"{form}.npz", scipy.sparse.coo_matrix(MATRIX).asformat(form)
        )
    types = ("bfloat16", "float16", "float32", "float64")
    tensors = {name: torch.tensor(MATRIX).to(getattr(torch, name)) for name in types}
    safetensors.torch.save_file(tensors, HERE / "tensors.safetensors", {"format": "pt"})
    scipy.io.mmwrite(HERE / "coordinate.mtx", scipy.sparse.coo_matrix(MATRIX))
    scipy.io.mmwrite(HERE / "array.mtx", MATRIX)
    packed = gzip.compress((HERE / "coordinate.mtx").read_bytes(), mtime=0)
    (HERE / "coordinate.mtx.gz").write_bytes(packed)

    fields = [("red", "u1"), ("x", "f4"), ("y", "f8"), ("z", "i2")]
    vertices = np.array([(200 + i, *row) for i, row in enumerate(MATRIX)], fields)
    faces = np.array([([0, 1, 2],), ([1, 2, 3],)], [("vertex_indices", "i4", (3,))])
    describe = plyfile.PlyElement.describe
    elements = [describe(faces, "face"), describe(vertices, "vertex")]
    for name, order in (("text", "="), ("little", "<"), ("big", ">")):
        plyfile.PlyData(elements, name == "text", order).write(HERE / f"{name}.ply")


if __name__ == "__main__":
    write_samples()
