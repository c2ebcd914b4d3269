import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest

import graphdim as gd


@pytest.fixture(scope="module")
def queries():
    return gd.add_redundant_coordinates(gd.sample("ball-3", 40, seed=2))


def test_the_index_is_brute_force(ball, queries):
    lengths = np.abs(queries[:, None] - ball).sum(axis=2)
    index = gd.NeighborIndex(ball, metric="manhattan")
    nearest, balls = index.query(queries, 5), index.within(queries, 1.5)
    assert np.array_equal(nearest.neighbors, lengths.argsort(axis=1)[:, :5])
    assert nearest.distances == pytest.approx(np.sort(lengths, axis=1)[:, :5])
    for row, found in zip(lengths, balls.neighbors, strict=True):
        assert np.array_equal(found, row.argsort()[: np.sum(row <= 1.5)])
    assert len(balls.to_frame()) == np.sum(lengths <= 1.5)
    assert pickle.loads(pickle.dumps(balls)) == balls


def test_one_point_has_one_axis(ball, queries):
    index = gd.NeighborIndex(ball)
    with ThreadPoolExecutor(3) as pool:
        each = list(pool.map(lambda point: index.query(point, 4).neighbors, queries))
    assert np.array_equal(each, gd.knn_query(ball, queries, 4).neighbors)
    assert index.within(list(ball[7]), 0).neighbors.tolist() == [7]
    assert index.query(queries[0], 4).nearest(2).to_frame()["rank"].tolist() == [1, 2]
    assert gd.NeighborIndex([0, 5, 9]).query([4, 8], 1).neighbors.tolist() == [[1], [2]]
    with pytest.raises(ValueError, match="2 columns"):
        index.query([0, 0], 1)


def test_queries_come_as_points_distances_or_neighbours(ball, queries):
    def square(points):
        return np.linalg.norm(points[:, None] - ball, axis=2)

    r = np.sort(square(queries), axis=1)[:, :20]
    expected = pytest.approx(19 / np.log(r[:, -1:] / r).sum(axis=1))
    assert gd.local_dimensions(ball, queries=queries).values == expected
    assert gd.local_dimensions(gd.knn_query(ball, queries, 20)).values == expected
    assert gd.local_dimensions(r**2, input="neighbors", squared=True).values == expected
    given = gd.local_dimensions(square(ball), square(queries), metric="precomputed")
    assert given.values == expected
    one = gd.local_dimensions(ball, queries=queries[3])
    assert one.values == pytest.approx(given.values[3:4])


def test_axes_are_numpys(ball):
    found = gd.local_dimensions(
        ball, estimator="pca", k=20, eigenvalues=True, tangents=True, normals=True
    )
    hood = ball[gd.knn_query(ball, ball[:1], 21).neighbors[0]]
    values, vectors = np.linalg.eigh(np.cov(hood.T))
    assert found.eigenvalues[0] == pytest.approx(values[::-1], abs=1e-14)
    count = found.dimensions[0]
    cosines = np.abs(found.tangents[0, :count] @ vectors[:, ::-1][:, :count])
    assert cosines == pytest.approx(np.eye(count), abs=1e-9)
    assert found.normals.shape == (300, 9)


def test_a_method_reads_each_neighbourhood(ball):
    found = gd.local_dimensions(ball, method="pca", k=30, rule="participation")
    hood = ball[gd.knn_query(ball, ball[:1], 31).neighbors[0]]
    assert found.values[0] == pytest.approx(gd.pca(hood, rule="participation").value)
    assert gd.local_dimensions(ball, **found.parameters) == found
    assert gd.local_dimensions(ball, parts=True).to_frame()["part"].eq(0).all()


def test_dask_queries_are_worked_on_in_blocks(ball, queries):
    da = pytest.importorskip("dask.array")
    options = {"radius": 0.5, "eigenvalues": True, "tangents": True}
    blocks = da.from_array(queries, chunks=(7, 4))
    expected = gd.local_dimensions(ball, queries=queries, **options)
    for reference in (ball, da.from_array(ball, chunks=100)):
        assert gd.local_dimensions(reference, queries=blocks, **options) == expected
    with pytest.raises(ValueError, match="from query 7 on: in the queries, row 2"):
        broken = np.where(np.arange(40)[:, None] == 9, np.nan, queries)
        gd.local_dimensions(ball, queries=da.from_array(broken, chunks=7))


def test_dask_queries_stay_on_the_workers(ball, queries):
    distributed = pytest.importorskip("dask.distributed")
    import dask.array as da

    with (
        distributed.LocalCluster(
            n_workers=1, host="127.0.0.1", dashboard_address=None
        ) as cluster,
        distributed.Client(cluster) as client,
    ):
        found = gd.local_dimensions(ball, queries=da.from_array(queries, chunks=20))
        loaded = client.run(lambda: "graphdim._core" in __import__("sys").modules)
    assert list(loaded.values()) == [True]
    assert found == gd.local_dimensions(ball, queries=queries)


def test_compare_two_views_and_a_stack(ball, axes):
    def ranks(points):
        return np.linalg.norm(points[:, None] - points, axis=2).argsort().argsort()

    a, b = ranks(ball), ranks(ball[:, :2])
    found = gd.compare(ball, ball[:, :2], k=10)
    assert found.overlap == pytest.approx((np.sum((a <= 10) & (b <= 10)) - 300) / 3000)
    assert found.imbalance == pytest.approx(
        (b[a == 1].mean() / 150, a[b == 1].mean() / 150)
    )
    stack = gd.compare_stack({"all": ball, "two": ball[:, :2]}, k=10)
    assert stack.overlap[0, 1] == found.overlap
    assert (stack.imbalance[0, 1], stack.imbalance[1, 0]) == found.imbalance
    assert stack.to_frame().loc[1, ["from", "to"]].tolist() == ["all", "two"]
    assert gd.compare_stack(ball.reshape(300, 3, 3), axis=1).overlap.shape == (3, 3)
    assert stack.plot(axes()).images
    assert found.plot(axes()).patches


def test_names_in_another_order_are_refused(ball):
    frame = pytest.importorskip("pandas").DataFrame(ball, columns=list("abcdefghi"))
    with pytest.raises(ValueError, match="rows have the same names in another order"):
        gd.compare(frame, frame[::-1])
    with pytest.raises(ValueError, match="columns have the same names"):
        gd.local_dimensions(frame, queries=frame.iloc[:, ::-1])
    with pytest.raises(ValueError, match="columns have the same names"):
        gd.NeighborIndex(frame).query(frame.iloc[:, ::-1], 1)
    assert gd.local_dimensions(frame, queries=frame[5:7]).index.tolist() == [5, 6]
