import inspect
import json
import shutil
import subprocess

import numpy as np
import pytest

import graphdim as gd


def command(*arguments):
    if shutil.which("graphdim") is None:
        pytest.skip("the graphdim command is not on the path")
    words = ["graphdim", *map(str, arguments)]
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout


def pairwise(X):
    return np.linalg.norm(X[:, None] - X[None], axis=2)


def test_every_method_gives_the_numbers_of_the_command(ball, tmp_path):
    np.save(tmp_path / "ball.npy", ball)
    lines = command(
        "estimate", tmp_path / "ball.npy", "-m", "all", "--seed", 5, "--json"
    )
    expected = [json.loads(line) for line in lines.splitlines()]
    assert [each["method"] for each in expected] == [each.name for each in gd.methods()]
    together = gd.estimate_all(ball, seed=5)
    for method, theirs, shared in zip(gd.methods(), expected, together):
        ours = getattr(gd, method.function)(ball, seed=5)
        assert ours == shared
        assert (ours.dimension, ours.value) == (theirs["dimension"], theirs["value"])
        assert ours.parameters == theirs["parameters"]
        assert [note.code for note in ours.notes] == [
            note["code"] for note in theirs["notes"]
        ]


def test_every_method_gives_the_numbers_of_a_cpp_program():
    if shutil.which("each_method") is None:
        pytest.skip("each_method.cpp is built only with CMake's tests")
    lines = subprocess.check_output("each_method", text=True).splitlines()
    expected = {name: float.fromhex(value) for name, value in map(str.split, lines)}
    X = gd.add_redundant_coordinates(gd.sample("ball-3", 300, seed=1))
    assert expected == {each.method: each.value for each in gd.estimate_all(X, seed=5)}
    assert expected == {name: gd.estimate(X, name, seed=5).value for name in expected}


def test_the_default_finds_a_swiss_roll():
    result = gd.estimate(gd.sample("swiss-roll", 1000))
    assert (result.dimension, result.verdict, result.method) == (2, "single", "auto")
    assert result.interval.contains(2)
    assert sum(result.posterior.values()) == pytest.approx(1, abs=0.01)


def test_mle_is_its_formula(ball):
    r = np.sort(pairwise(ball), axis=1)[:, 1:8]
    each = 6 / np.log(r[:, -1:] / r[:, :-1]).sum(axis=1)
    assert gd.mle(ball, k=np.int64(7), pool="mean").value == pytest.approx(each.mean())
    assert gd.local_dimensions(ball, estimator="mle", k=7).values == pytest.approx(each)


@pytest.mark.parametrize("estimator", ["mle", "mom", "fsa"])
def test_local_values_are_those_that_the_method_pools(ball, estimator):
    pool = {} if estimator == "fsa" else {"pool": "mean"}
    values = gd.local_dimensions(ball, estimator=estimator).values
    assert values.mean() == pytest.approx(gd.estimate(ball, estimator, **pool).value)


def test_parameters_repeat_a_result(ball):
    for result in gd.estimate_each(
        ball, {"mle": {"k": 5}, "cgh": {"fractions": (0.5, 1)}, "mom": {}}
    ):
        assert gd.estimate(ball, result.method, **result.parameters) == result
    assert inspect.signature(gd.mle).parameters["k"].default == 20


def test_other_distances_agree_with_their_matrices(ball):
    def mle(X, **options):
        return pytest.approx(gd.mle(X, **options).value, rel=1e-6)

    steps = np.abs(ball[:, None] - ball[None])
    wrapped = np.minimum(steps % 0.7, -steps % 0.7)
    unit = ball / np.linalg.norm(ball, axis=1, keepdims=True)
    assert gd.mle(ball, metric="manhattan").value == mle(
        steps.sum(2), input="distances"
    )
    assert gd.mle(ball, metric="chebyshev").value == mle(
        steps.max(2), metric="precomputed"
    )
    assert gd.mle(ball, metric="cosine").value == mle(unit)
    assert gd.mle(ball, period=0.7).value == mle(
        (wrapped**2).sum(2), input="distances", squared=True
    )
    assert gd.mle(ball, standardize=True).value == mle(ball / ball.std(0))
    assert gd.mle(ball).value == mle(
        pairwise(ball)[np.triu_indices(300, 1)], input="distances"
    )
    graph = gd.knn_graph(ball, 20)
    assert gd.mle(ball).value == mle(
        graph.distances, input="neighbors", indices=graph.neighbors
    )


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"method": "nope"}, "there is no method 'nope'"),
        ({"method": "all"}, "estimate_each"),
        ({"method": 20}, "go by their names"),
        ({"method": "mle", "kk": 3}, "no option 'kk'"),
        ({"method": "mle", "k": -3}, "whole number"),
        ({"method": "mle", "k": 10**30}, "whole number"),
        ({"method": "mle", "k": {}}, "k takes"),
        ({"embed": np.arange(1, 3)}, "estimate_each"),
        ({"metric": "jaccard"}, "cosine"),
        ({"threads": -1}, "threads"),
        ({"seed": 0.5}, "seed"),
        ({"obsm": "X_pca"}, "AnnData"),
    ],
)
def test_a_bad_option_is_named(ball, options, words):
    with pytest.raises(gd.OptionError, match=words):
        gd.estimate(ball, **options)


def test_a_distance_matrix_is_not_taken_for_points(ball):
    with pytest.raises(gd.DataError, match='input="distances"'):
        gd.estimate(pairwise(ball), "twonn")


def test_scales_are_gride_at_doubling_ranks(ball):
    curve = gd.dimension_over_scale(ball, max_rank=8)
    assert list(curve.ranks) == [2, 4, 8]
    assert curve.values == pytest.approx(
        [gd.gride(ball, n1=n).value for n in (1, 2, 4)]
    )


def test_groups_keep_their_labels_and_a_small_one_loses_no_other():
    X = np.zeros((610, 3))
    X[:300, :1], X[300:] = gd.sample("cube-1", 300), 5 + gd.sample("cube-3", 310)
    results = gd.estimate_groups(X, np.repeat([10, 2, 7], [300, 300, 10]), "mle")
    assert [(each.group, each.dimension) for each in results] == [
        (2, 3),
        (7, None),
        (10, 1),
    ]
    with pytest.raises(gd.DataError, match="3 labels for 610 rows"):
        gd.estimate_groups(X, [1, 2, 3])


def test_delays_level_off_on_the_henon_map():
    series = [0.1, 0.1]
    for _ in range(2000):
        series.append(1 - 1.4 * series[-1] ** 2 + 0.3 * series[-2])
    curve = gd.dimension_over_delays(series, max_delays=5, lag=1)
    assert curve.plateau.value == pytest.approx(1.26, abs=0.1)
    assert gd.mle(series, embed=4, lag=1).value == curve.steps[3].value
    assert gd.delay_embedding(np.arange(5), 2, 3).tolist() == [[0, 3], [1, 4]]
    assert gd.suggest_lag(series) > 0


def test_graphs_are_those_of_brute_force(ball):
    distances = pairwise(ball)
    graph = gd.knn_graph(ball, 5)
    assert np.array_equal(graph.neighbors, np.argsort(distances)[:, 1:6])
    assert graph.distances == pytest.approx(np.sort(distances)[:, 1:6])
    assert np.array_equal(
        gd.knn_query(ball, ball[:9], 3).neighbors, np.argsort(distances)[:9, :3]
    )

    inside, nearest, lengths = np.arange(300) == 0, distances[0], []
    while not inside.all():
        joined = np.where(inside, np.inf, nearest).argmin()
        lengths.append(nearest[joined])
        inside[joined], nearest = True, np.minimum(nearest, distances[joined])
    tree = gd.minimum_spanning_tree(ball)
    assert tree.lengths == pytest.approx(sorted(lengths))
    assert tree.lengths == pytest.approx(distances[tuple(tree.edges.T)])


def test_statistics_of_the_graphs(ball):
    graph, tree = gd.knn_graph(ball, 4), gd.minimum_spanning_tree(ball)
    degrees = np.bincount(tree.edges.ravel())
    assert gd.mean_squared_degree(tree) == pytest.approx((degrees**2).mean())
    assert np.array_equal(gd.degree_distribution(tree), np.bincount(degrees))
    assert np.array_equal(
        gd.in_degrees(graph), np.bincount(graph.neighbors.ravel(), minlength=300)
    )
    assert gd.mean_reach(graph) == pytest.approx(gd.measure(ball, "reach"))
    assert gd.mutual_neighbors(graph.nearest(1)) == pytest.approx(
        gd.measure(ball, "mutual-neighbors")
    )


def test_a_calibration_goes_through_a_file_to_the_command(ball, tmp_path):
    sizes = {"candidates": range(1, 6), "points": 300, "repeats": 10}
    table = gd.calibrate("reach", **sizes)
    assert table == gd.calibrate(
        reference=lambda n, d, seed: gd.sample(f"cube-{d}", n, seed), **sizes
    )
    gd.save_calibration(tmp_path / "table", table)
    assert gd.load_calibration(tmp_path / "table") == table
    assert gd.builtin_calibration("reach", 300).dimensions[0] == 1
    np.save(tmp_path / "ball.npy", ball)
    line = command(
        "estimate",
        tmp_path / "ball.npy",
        "--calibration",
        tmp_path / "table",
        "--json",
    )
    assert gd.classify(ball, table).value == json.loads(line)["value"]


def test_manifolds():
    assert len(gd.standard_manifolds()) == 24
    assert set(gd.paper_manifolds()) < set(gd.manifold_catalog())
    sphere = gd.find_manifold("sphere-4")
    assert sphere.dimension == 4
    assert np.linalg.norm(sphere.sample(10), axis=1) == pytest.approx(1)
