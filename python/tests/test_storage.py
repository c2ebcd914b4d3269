import numpy as np
import pytest

import graphdim as gd

ROWS, BLOCK, SAMPLE = 40_000, 200, 400


class Counted:
    """An array in chunks, which records the chunks that are read."""

    def __init__(self, array):
        self.array, self.shape, self.dtype = array, array.shape, array.dtype
        self.chunks = (BLOCK, array.shape[1])
        self.read = set()

    def __getitem__(self, rows):
        self.read.update(np.arange(ROWS)[rows] // BLOCK)
        return self.array[rows]


@pytest.fixture(scope="module")
def surface():
    return gd.sample("sphere-2", ROWS).astype(np.float32)


def sampled(X, **options):
    result = gd.estimate(X, max_rows=SAMPLE, **options)
    assert (result.points, result.rows_used) == (ROWS, SAMPLE)
    assert "sampled-storage" in [note.code for note in result.notes]
    return result


def test_the_default_reads_a_few_blocks(surface):
    stored = Counted(surface)
    assert sampled(stored, metric="cosine").dimension == 2
    assert len(stored.read) == 20


def test_rows_in_order_are_sampled_from_every_block(surface):
    stored = Counted(surface[np.argsort(surface[:, 0])])
    assert sampled(stored).dimension == 2
    assert len(stored.read) == ROWS // BLOCK


def test_more_is_read_where_most_rows_are_copies(surface):
    padded = surface * (np.random.default_rng(0).random((ROWS, 1)) < 0.1)
    assert sampled(Counted(padded)).dimension == 2


def test_other_methods_and_small_clouds_read_everything(surface):
    assert gd.twonn(Counted(surface)) == gd.twonn(surface)
    assert gd.estimate(Counted(surface[:300])) == gd.estimate(surface[:300])


def test_a_nan_is_named_by_its_stored_row(surface):
    broken = surface.copy()
    broken[30_000:, 1] = np.nan
    with pytest.raises(gd.DataError, match=r"row 3\d{4}, column 1"):
        gd.estimate(Counted(broken), max_rows=SAMPLE)


def test_a_failed_read_is_passed_on(surface):
    stored = Counted(surface)
    stored.array = None
    with pytest.raises(TypeError, match="NoneType"):
        gd.estimate(stored)


def test_a_memory_map(surface, tmp_path):
    np.save(tmp_path / "surface.npy", surface)
    assert sampled(np.load(tmp_path / "surface.npy", mmap_mode="r")).dimension == 2


def test_hdf5(surface, tmp_path):
    h5py = pytest.importorskip("h5py")
    with h5py.File(tmp_path / "surface.h5", "w") as file:
        chunked = file.create_dataset("chunked", data=surface, chunks=(BLOCK, 3))
        assert sampled(chunked) == sampled(Counted(surface))
        assert sampled(file.create_dataset("plain", data=surface)).dimension == 2


def test_zarr(surface):
    zarr = pytest.importorskip("zarr")
    assert sampled(zarr.array(surface, chunks=(BLOCK, 3))) == sampled(Counted(surface))


def test_dask_computes_only_the_chunks_that_are_sampled(surface):
    da = pytest.importorskip("dask.array")
    stored = Counted(surface)
    stored.ndim = 2
    lazy = da.from_array(
        stored,
        stored.chunks,
        name=False,
        meta=surface,
        getitem=lambda a, where: a[where[0]],
    )
    assert sampled(lazy) == sampled(Counted(surface))
    assert len(stored.read) == 20
