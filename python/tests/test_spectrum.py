import numpy as np
import pytest

import graphdim as gd


@pytest.fixture(scope="module")
def noisy():
    random = np.random.default_rng(0)
    signal = random.normal(size=(400, 5)) @ random.normal(size=(5, 60))
    return signal + random.normal(size=signal.shape)


def test_even_noise_gives_numpys_principal_components(noisy):
    found = gd.spectrum(noisy)
    centered = noisy - noisy.mean(axis=0)
    left, singular, _ = np.linalg.svd(centered, full_matrices=False)
    assert (found.signal_rank, found.evened) == (5, False)
    assert "5 principal components" in repr(found)
    np.testing.assert_allclose(found.eigenvalues, singular**2 / 399)
    np.testing.assert_allclose(
        abs(found.coordinates), abs(left * singular)[:, :5], atol=1e-5
    )
    assert gd.spectrum(noisy, **found.parameters) == found
    assert gd.spectrum(noisy, coordinates=False).coordinates is None


def test_sparse_counts_give_what_dense_ones_do():
    sparse = pytest.importorskip("scipy.sparse")
    random = np.random.default_rng(1)
    effects = random.normal(size=(500, 3)) @ random.normal(size=(3, 200))
    counts = random.poisson(np.exp(0.3 * effects - 1))
    found = gd.spectrum(sparse.csr_matrix(counts))
    assert found.signal_rank == 3
    assert found == gd.spectrum(counts)
    shuffled = gd.spectrum(random.permuted(counts, axis=0))
    assert shuffled.coordinates.shape == (500, 0)


def test_the_scree_plot_and_the_frame(noisy, axes):
    pytest.importorskip("pandas")
    found = gd.spectrum(noisy)
    signal, noise, edge = found.plot(axes(), components=12).lines
    assert (len(signal.get_xdata()), len(noise.get_xdata())) == (5, 7)
    assert edge.get_ydata()[0] == found.noise_edge
    assert found.to_frame()["signal"].sum() == 5


def test_spectrum_refuses_what_it_cannot_use(noisy):
    with pytest.raises(gd.OptionError, match="metric"):
        gd.spectrum(noisy, metric="cosine")
    with pytest.raises(ValueError, match="NaN"):
        gd.spectrum(np.where(noisy > 8, np.nan, noisy))


@pytest.mark.parametrize("ver", ["MP", "GD", "KN", "Minka", "parallel", "denoised"])
def test_lpca_has_the_rules_for_noise(noisy, ver):
    pytest.importorskip("sklearn")
    from graphdim.sklearn import lPCA

    assert lPCA(ver=ver, n_permutations=20, random_state=1).fit(noisy).dimension_ == 5
    assert lPCA(ver="GD", noise_var=np.full(60, 1e4)).fit(noisy).dimension_ == 0


def test_the_discrete_methods_and_abides_neighborhoods(ball):
    random = np.random.default_rng(2)
    assert [each.name for each in gd.discrete_methods()] == ["i3d", "bid"]
    assert gd.bid(random.random((500, 64)) < 0.5).value == pytest.approx(64, rel=0.04)
    sites = random.integers(0, 10, (2000, 3))
    assert gd.i3d(sites, metric="manhattan", period=10).dimension == 3
    with pytest.raises(gd.UnsupportedInput, match="whole numbers"):
        gd.i3d(ball)
    found = gd.abide_neighborhoods(ball, alpha=0.01)
    assert 3 <= found.neighbors_used.min() < found.neighbors_used.max() == found.k
