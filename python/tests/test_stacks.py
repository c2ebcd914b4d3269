import html
import sys

import numpy as np
import pytest

import graphdim as gd


@pytest.fixture(scope="module")
def layers():
    """(texts, layers, hidden), with a dimension of layer + 1."""
    cube = gd.sample("cube-4", 400)
    return np.stack([cube * (np.arange(4) <= layer) for layer in range(3)], axis=1)


def test_each_form_of_a_stack_gives_what_the_clouds_give_alone(layers):
    clouds = list(layers.swapaxes(0, 1))
    alone = [gd.mle(cloud).value for cloud in clouds]
    for results in (
        gd.estimate_stack(layers, "mle", axis=1),
        gd.estimate_stack(layers.reshape(400, 3, 2, 2), "mle", axis=-3, threads=1),
        gd.estimate_stack(layers.swapaxes(0, 1), "mle"),
        gd.estimate_stack(iter(clouds), "mle", threads=3),
        gd.estimate_stack(dict(zip("abc", clouds)), "mle"),
    ):
        assert list(results.values) == alone
    assert [each.dimension for each in results] == [1, 2, 3]
    assert results["b"] is results[1]
    assert len(gd.estimate_stack([])) == 0


def test_one_bad_cloud_loses_no_other(ball):
    clouds = {
        "nan": ball * np.nan,
        "good": ball,
        "ragged": [[1], [2, 3]],
        "few": ball[:2],
    }
    with pytest.warns(gd.FailureWarning, match="nan: row 0.*the others"):
        results = gd.estimate_stack(clouds, ["twonn", "mle"])
    assert [bool(each) for each in results.select(method="mle")] == [
        False,
        True,
        False,
        False,
    ]
    assert results.select(name="good")["mle"].value == gd.mle(ball).value
    assert np.isnan(results.values).sum() == len(results.failures) == 6
    with pytest.raises(gd.DataError, match="differ in length"):
        results[4].get()


def test_a_bad_call_is_no_failure_of_a_cloud(layers):
    with pytest.raises(gd.OptionError, match="no option"):
        gd.estimate_stack(layers, "twonn", k=3)
    with pytest.raises(gd.OptionError, match="no axis 3"):
        gd.estimate_stack(layers, axis=3)
    with pytest.raises(gd.UnsupportedInput, match="call estimate"):
        gd.estimate_stack(layers[:, 0])


def test_the_report_names_every_cloud_as_text(ball, tmp_path):
    page = gd.html_report(
        {"<b>one": ball, "two": "words"}, ["twonn", "mle"], title="A & B"
    )
    assert "<b>one" not in page
    assert all(
        text in html.unescape(page) for text in ("<b>one", "A & B", "real numbers")
    )
    page.save(tmp_path / "page.html")
    assert (tmp_path / "page.html").read_text(encoding="utf-8") == page


def test_a_stack_in_hdf5(layers, tmp_path):
    h5py = pytest.importorskip("h5py")
    with h5py.File(tmp_path / "layers.h5", "w") as file:
        stored = file.create_dataset("layers", data=layers, chunks=(100, 1, 4))
        assert gd.estimate_stack(stored, "mle", axis=1) == gd.estimate_stack(
            layers, "mle", axis=1
        )


def test_a_dask_stack_is_estimated_on_the_workers(layers):
    distributed = pytest.importorskip("dask.distributed")
    import dask.array as da

    def has_loaded_graphdim():
        return "graphdim._core" in sys.modules

    broken = layers.copy()
    broken[7, 1, 0] = np.nan
    with (
        distributed.LocalCluster(
            n_workers=2, threads_per_worker=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        assert not any(client.run(has_loaded_graphdim).values())
        with pytest.warns(gd.FailureWarning, match="cloud 1: row 7"):
            results = gd.estimate_stack(
                da.from_array(broken, (100, 2, 4)), "mle", axis=1
            )
        assert any(client.run(has_loaded_graphdim).values())
    assert results[::2] == gd.estimate_stack(layers, "mle", axis=1)[::2]
