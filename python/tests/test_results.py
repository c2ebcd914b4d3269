import pickle

import numpy as np
import pytest

import graphdim as gd

CALLS = {
    "default": gd.estimate,
    "mle": gd.mle,
    "methods": lambda X: gd.estimate_each(X, ["twonn", "mle"]),
    "groups": lambda X: gd.estimate_groups(X, ["<a>"] * 290 + ["b"] * 10, "mle"),
    "stack": lambda X: gd.estimate_stack([X, X[:99]], ["twonn", "mle"]),
    "scales": gd.dimension_over_scale,
    "local": gd.local_dimensions,
    "delays": lambda X: gd.dimension_over_delays(X[:, 0], max_delays=3),
    "graph": lambda X: gd.knn_graph(X, 3),
    "tree": gd.minimum_spanning_tree,
    "calibration": lambda X: gd.builtin_calibration("reach", len(X)),
}


@pytest.fixture(params=CALLS, scope="module")
def result(request, ball):
    return CALLS[request.param](ball)


def test_it_pickles_and_prints(result):
    assert pickle.loads(pickle.dumps(result)) == result
    assert "object at" not in repr(result) + str(result)
    assert "<a>" not in result._repr_html_()


def test_it_becomes_a_frame(result):
    pytest.importorskip("pandas")
    assert not result.to_frame().empty


def test_it_plots(result, axes):
    ax = axes()
    assert result.plot(ax) is ax
    assert ax.has_data()


def test_an_estimate_is_a_sentence_and_a_number(ball):
    result = gd.mle(np.vstack([ball, ball]))
    assert str(result).startswith(f"The dimension is 3 (estimate {result:.2f}")
    assert f"Note: {result.notes[0]}" in str(result)
    assert (int(result), float(result), result.duplicates) == (3, result.value, 300)


def test_a_profile_overlays_methods_and_models(ball, axes):
    shallow = gd.estimate_stack([ball, ball[:, :2]], ["twonn", "mle"])
    deep = gd.estimate_stack([ball[:, :n] for n in (1, 2, 3)], "mle")
    ax = deep.plot(
        shallow.plot(axes(), label="A", relative=True), label="B", relative=True
    )
    assert [text.get_text() for text in ax.get_legend().texts] == [
        "A, twonn",
        "A, mle",
        "B",
    ]
    assert ax.lines[2].get_xydata().T.tolist() == [[0, 0.5, 1], list(deep.values)]


def test_a_failed_cloud_keeps_its_place_in_a_profile(ball, axes):
    with pytest.warns(gd.FailureWarning):
        results = gd.estimate_stack({"a": ball, "b": ball, "c": ball[:2]}, "mle")
    assert results.plot(axes()).get_xlim()[1] > 2
