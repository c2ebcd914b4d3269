import warnings

import numpy as np
import pytest

import graphdim as gd

pytest.importorskip("sklearn")

from sklearn import manifold, neighbors, pipeline
from sklearn.utils.estimator_checks import check_estimator

import graphdim.sklearn as skdim
from graphdim.sklearn import KNeighborsTransformer

CLASSES = [
    name for name in skdim.__all__ if name not in ("asPointwise", "datasets", "id")
]

# Each is evaluated with graphdim's classes and, if it is installed, with scikit-dimension's.
SAME_CALLS = {
    "TwoNN(discard_fraction=0.2).fit(X)": ("twonn", {"discard": 0.2}),
    "TwoNN(method='mle').fit(X)": ("twonn", {"form": "likelihood"}),
    "MLE().fit(X)": ("mle", {}),
    "MLE().fit(X, n_neighbors=7, comb='mean')": ("mle", {"k": 7, "pool": "mean"}),
    "MLE(unbiased=True).fit(X, comb='median', smooth=True)": (
        "mle",
        {"unbiased": True, "pool": "median"},
    ),
    "GRIDE(n1=2, n2=5, multiscale=True).fit(X)": ("gride", {"n1": 2, "n2": 5}),
    "lPCA().fit(X)": ("pca", {}),
    "lPCA(ver='ratio', alphaRatio=0.9).fit(X)": (
        "pca",
        {"rule": "variance", "share": 0.9},
    ),
    "lPCA(ver='participation_ratio').fit(X)": ("pca", {"rule": "participation"}),
    "ESS().fit(X, n_neighbors=12)": ("ess", {"k": 12}),
    "ESS(ver='b').fit(X, n_neighbors=12)": ("ess", {"k": 12, "form": "projection"}),
    "ESS(d=2).fit(X, n_neighbors=12)": ("ess", {"k": 12, "form": "volume"}),
    "TLE().fit(X)": ("tle", {}),
    "MOM().fit(X)": ("mom", {}),
    "CorrInt().fit(X)": ("corrint", {}),
    "FisherS().fit(X)": ("fishers", {}),
    "MiND_ML().fit(X)": ("mind", {}),
    "MiND_ML(ver='MLi').fit(X)": ("mind", {"integer": True}),
}
CLOSE_CALLS = {
    "DANCo(D=6).fit(X)": ("danco", {"max_dimension": 6}),
    "ESS().fit_once(X)": ("ess", {"k": 0}),
    "PH().fit(X)": ("ph", {}),
    "MADA().fit(X)": ("fsa", {"k": 20}),
    "KNN().fit(X)": ("cgh", {}),
}


def evaluate(call, module, X):
    return eval(call, {**vars(module), "X": X})


@pytest.mark.parametrize("name", CLASSES)
def test_the_estimator_checks_of_scikit_learn(name):
    with warnings.catch_warnings():
        warnings.simplefilter("ignore")
        check_estimator(getattr(skdim, name)())


@pytest.mark.parametrize("call", SAME_CALLS | CLOSE_CALLS)
def test_each_class_is_its_method(ball, call):
    method, options = (SAME_CALLS | CLOSE_CALLS)[call]
    fitted = evaluate(call, skdim.id, ball)
    assert (
        fitted.dimension_
        == fitted.transform()
        == gd.estimate(ball, method, **options).value
    )


@pytest.mark.parametrize(
    "call", [*SAME_CALLS, "lPCA().fit_pw(X, n_neighbors=30, smooth=True)"]
)
def test_only_the_import_changes(ball, call):
    peer = pytest.importorskip("skdim")
    ours, theirs = (evaluate(call, module.id, ball.copy()) for module in (skdim, peer))
    names = {
        "dimension_",
        "dimension_pw_",
        "dimension_pw_smooth_",
        "dimension_scales_",
        "scales_",
    }
    for name in names & set(vars(theirs)) - (
        {"dimension_"} if "fit_pw" in call else set()
    ):
        assert getattr(ours, name) == pytest.approx(getattr(theirs, name), rel=1e-5), (
            name
        )


@pytest.mark.parametrize(
    ("call", "tolerance"),
    [
        ("ESS(random_state=0).fit_once(X)", 0.03),
        ("MADA().fit(X)", 1e-5),
        ("DANCo(D=6, random_state=0).fit(X)", 0.12),
        ("PH(nsteps=20, subsamples=4, random_state=0).fit(X)", 0.05),
    ],
)
def test_the_calls_that_differ_by_design_are_close(ball, call, tolerance):
    peer = pytest.importorskip("skdim")
    ours, theirs = (evaluate(call, module.id, ball.copy()) for module in (skdim, peer))
    assert ours.dimension_ == pytest.approx(theirs.dimension_, rel=tolerance)


def test_knn_takes_the_same_call_and_is_no_farther_from_the_truth(ball):
    """The peer's fit is another one, and gives a whole number."""
    peer = pytest.importorskip("skdim")
    call = "KNN(k=5, ps=[75, 150, 225, 299], M=4, random_state=0).fit(X)"
    ours, theirs = (evaluate(call, module.id, ball.copy()) for module in (skdim, peer))
    assert abs(round(ours.dimension_) - 3) <= abs(theirs.dimension_ - 3)


def test_values_at_each_point(ball):
    graph = gd.knn_graph(ball, 30)
    for name in "MLE", "MOM", "TLE", "ESS", "MADA":
        fitted = getattr(skdim, name)().fit(ball, n_neighbors=30, comb="mean")
        assert fitted.dimension_pw_.mean() == pytest.approx(fitted.dimension_)
        given = getattr(skdim, name)().fit_transform_pw(
            ball, (graph.distances, graph.neighbors)
        )
        assert given == pytest.approx(fitted.dimension_pw_)
    values = skdim.TwoNN().fit_transform_pw(ball, n_neighbors=30)
    assert values[7] == gd.twonn(ball[graph.neighbors[7]]).value
    assert np.array_equal(
        skdim.asPointwise(ball, skdim.TwoNN(), n_neighbors=30), values
    )


def test_the_default_as_a_class(ball):
    assert skdim.GraphDim().fit(ball).result_ == gd.estimate(ball)
    with pytest.warns(UserWarning, match="using TwoNN"):
        assert skdim.GraphDim().fit(ball[:20]).result_.method == "twonn"


def test_a_choice_that_graphdim_lacks_is_refused(ball):
    with pytest.raises(ValueError, match="ver is one of 'FO'"):
        skdim.lPCA(ver="elbow").fit(ball)


def test_benchmark_manifolds():
    benchmark = skdim.datasets.BenchmarkManifolds(random_state=0)
    data = benchmark.generate(n=50, noise=0.01)
    assert len(data) == 24
    assert data["M1_Sphere"].shape == (50, 11)
    assert np.linalg.norm(data["M1_Sphere"], axis=1) == pytest.approx(1, abs=0.02)


def test_balls_and_spheres():
    ball = skdim.datasets.hyperBall(500, 3, radius=2, center=[9, 0, 0], random_state=0)
    assert np.linalg.norm(ball - [9, 0, 0], axis=1).max() == pytest.approx(2, abs=0.02)
    sphere = skdim.datasets.hyperSphere(9, 4)
    assert (sphere**2 @ np.ones(4)) == pytest.approx(1)


@pytest.mark.parametrize("metric", ["euclidean", "cosine"])
@pytest.mark.parametrize("mode", ["distance", "connectivity"])
def test_the_transformer_gives_the_graph_of_scikit_learn(ball, metric, mode):
    options = {"n_neighbors": 6, "metric": metric, "mode": mode}
    ours, theirs = (
        KNeighborsTransformer(**options),
        neighbors.KNeighborsTransformer(**options),
    )
    for call in lambda t: t.fit_transform(ball), lambda t: t.transform(ball[:9] + 0.1):
        a, b = call(ours), call(theirs)
        assert np.array_equal(a.indices, b.indices)
        assert a.data == pytest.approx(b.data, abs=1e-6)


def test_the_transformer_feeds_isomap(ball):
    isomap = manifold.Isomap(n_neighbors=8, metric="precomputed")
    ours = pipeline.make_pipeline(KNeighborsTransformer(8), isomap).fit_transform(ball)
    assert abs(ours) == pytest.approx(
        abs(manifold.Isomap(n_neighbors=8).fit_transform(ball)), abs=1e-6
    )


def test_the_transformer_feeds_scanpy(ball):
    scanpy = pytest.importorskip("scanpy")
    cells = scanpy.AnnData(ball.copy())
    scanpy.pp.neighbors(cells, transformer=KNeighborsTransformer(15))
    assert set(cells.obsp["distances"][7].indices) >= set(
        gd.knn_graph(ball, 14).neighbors[7]
    )
