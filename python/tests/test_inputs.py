import io
import tracemalloc

import numpy as np
import pytest

import graphdim as gd


def value(X, **options):
    return gd.estimate(X, "mle", **options).value


def traced_peak(call):
    """The most that NumPy and Python allocate meanwhile."""
    tracemalloc.start()
    call()
    peak = tracemalloc.get_traced_memory()[1]
    tracemalloc.stop()
    return peak


@pytest.mark.parametrize("dtype", [*"bBhHiIlLefdg", ">f8", ">i4", object])
def test_every_real_type(ball, dtype):
    X = np.round(50 * (ball + 1)).astype(dtype)
    assert value(X) == pytest.approx(value(X.astype(float)))


def test_bits():
    X = np.random.default_rng(0).random((100, 200)) < 0.5
    assert value(X) == pytest.approx(value(X.astype(float)))


def test_any_layout(ball):
    padded = np.zeros(ball.shape, [("flag", "u1"), ("x", "f8")])
    padded["x"] = ball
    strided = np.repeat(ball, 2, axis=1)[::-1, ::2][::-1]
    for X in ball.tolist(), np.asfortranarray(ball), ball[::-1], strided, padded["x"]:
        assert value(X) == pytest.approx(value(ball))
    assert value(ball[:, 0]) == value(ball[:, :1])


@pytest.mark.parametrize("dtype", ["f2", "f4", "i8"])
def test_dense_input_is_not_copied(dtype):
    X = (100 * gd.sample("cube-500", 1000)).astype(dtype)[::2, ::-1]
    assert traced_peak(lambda: gd.twonn(X)) < X.nbytes / 10


@pytest.mark.parametrize(
    ("X", "words"),
    [
        ([[1, 2], [3]], "differ in length"),
        ([], "0|no"),
        (None, "one value"),
        ("points.csv", "real numbers"),
        (np.ones((50, 2), complex), "complex"),
        (np.ones((50, 2, 2)), "estimate_stack"),
        (np.ones((50, 2)), "1"),
        (np.full((50, 2), np.nan), "row 0, column 0 .* is NaN"),
        (np.ma.masked_equal(np.arange(100).reshape(50, 2), 7), "row 3, column 1"),
    ],
)
def test_unusable_data_is_a_value_error(X, words):
    with pytest.raises(ValueError, match=words):
        gd.estimate(X)


def test_sparse_matrices(ball):
    sparse = pytest.importorskip("scipy.sparse")
    X = np.where(ball > -0.2, np.round(1000 * ball), 0)
    for kind in (
        sparse.csr_matrix,
        sparse.csc_array,
        sparse.coo_array,
        sparse.lil_matrix,
    ):
        for dtype in "f8", "f4", "i2":
            assert value(kind(X.astype(dtype))) == pytest.approx(value(X))
    wide = sparse.hstack([sparse.csr_array(X), sparse.csr_array((300, 20_000))]).tocsr()
    assert traced_peak(lambda: gd.estimate(wide)) < 300 * 20_000 / 10
    broken = sparse.csr_array(X)
    broken.indices[0] = 99
    with pytest.raises(gd.DataError, match="column 99"):
        value(broken)


def test_a_data_frame_is_spoken_of_in_its_own_names(ball):
    pd = pytest.importorskip("pandas")
    frame = pd.DataFrame(ball, index=[f"cell{i}" for i in range(300)]).add_prefix("x")
    frame.insert(0, "kind", ["a", "b"] * 150)
    result = gd.mle(frame)
    assert result.value == value(ball)
    assert "'kind'" in str(result)
    assert [each.group for each in gd.estimate_groups(frame, "kind", "mle")] == [
        "a",
        "b",
    ]
    assert gd.local_dimensions(frame).to_frame().index.equals(frame.index)
    assert value(frame.convert_dtypes()) == value(ball)

    saved = gd.mle(pd.read_csv(io.StringIO(pd.DataFrame(ball).to_csv())))
    assert saved.value == pytest.approx(value(ball))
    assert "saved index: 'Unnamed: 0'" in str(saved)

    note = gd.mle(frame.assign(id=range(300))).notes[0]
    assert note.text.startswith("Column 'id'")
    assert note.column == 10
    with pytest.raises(gd.DataError, match="'x1' holds numbers, but also 'n/a'"):
        value(frame.assign(x1=["n/a", *ball[1:, 1]]))


def test_anndata(ball, tmp_path):
    anndata = pytest.importorskip("anndata")
    sparse = pytest.importorskip("scipy.sparse")
    cells = anndata.AnnData(sparse.csr_matrix(ball), layers={"squares": ball**2})
    cells.obsm["X_pca"] = ball[:, :2]
    cells.obs["kind"] = ["a", "b"] * 150
    assert value(cells) == value(ball)
    assert value(cells, layer="squares") == value(ball**2)
    groups = gd.estimate_groups(cells, "kind", "mle", obsm="X_pca")
    assert groups["b"].value == pytest.approx(value(ball[1::2, :2]))
    with pytest.raises(gd.OptionError, match="there are: 'X_pca'"):
        value(cells, obsm="pca")
    cells.write_h5ad(tmp_path / "cells.h5ad")
    assert value(anndata.read_h5ad(tmp_path / "cells.h5ad", backed="r")) == value(ball)


def test_torch(ball):
    torch = pytest.importorskip("torch")
    tensor = torch.tensor(ball, requires_grad=True)
    assert (
        value(tensor * 1)
        == value(list(tensor))
        == value(tensor.to_sparse())
        == value(ball)
    )
    for dtype in torch.bfloat16, torch.float16:
        narrow = tensor.to(dtype).T.contiguous().T
        assert value(narrow) == value(narrow.detach().float().numpy())
    layers = torch.stack([tensor, tensor**2], dim=1).bfloat16()
    assert gd.estimate_stack(layers, "mle", axis=1)[1].value == value(
        layers[:, 1].float()
    )
