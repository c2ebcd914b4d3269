import runpy
import sys
from pathlib import Path

import pytest

EXAMPLES = Path(__file__).parents[2] / "examples" / "python"


def run(name, *packages, arguments=()):
    for package in ("matplotlib", *packages):
        pytest.importorskip(package)
    sys.argv[:] = [name, *arguments]
    return runpy.run_path(str(EXAMPLES / name), run_name="__main__")


@pytest.fixture(autouse=True)
def _in_a_scratch_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(sys, "argv", [])


def test_layers():
    hub = pytest.importorskip("huggingface_hub")
    if not isinstance(
        hub.try_to_load_from_cache(
            "sentence-transformers/all-MiniLM-L6-v2", "config.json"
        ),
        str,
    ):
        pytest.skip("all-MiniLM-L6-v2 has not been downloaded")
    profile = run("layers.py", "torch", "transformers", arguments=["200"])["profile"]
    assert len(profile.select(method="twonn")) == 7
    assert not profile.failures


def test_cells():
    assert run("cells.py", "scanpy")["by_type"]["Dendritic"].rows_used == 90


def test_dynamics():
    assert run("dynamics.py")["answer"].dimension == 2


def test_latent_size():
    assert 5 < run("latent_size.py", "sklearn")["answer"].value < 25


def test_spikes():
    assert run("spikes.py")["answer"].interval.contains(2)
