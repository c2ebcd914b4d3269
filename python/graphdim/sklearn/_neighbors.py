"""The exact neighbour graph, for scanpy, UMAP, Isomap and t-SNE."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_matrix
from sklearn.base import (
    BaseEstimator,
    ClassNamePrefixFeaturesOutMixin,
    TransformerMixin,
)
from sklearn.preprocessing import normalize
from sklearn.utils.validation import check_is_fitted

from .._graphs import knn_graph, knn_query
from ._base import choose, threads_of, validated

if TYPE_CHECKING:
    from typing_extensions import Self

Lists = tuple[NDArray[np.float64], NDArray[np.int64]]
"""Distances and indices."""


class KNeighborsTransformer(
    ClassNamePrefixFeaturesOutMixin, TransformerMixin, BaseEstimator
):
    """scikit-learn's `KNeighborsTransformer`, on graphdim's exact search.

    Parameters
    ----------
    n_neighbors
        As in scikit-learn, a point counts as its own neighbour, and so a row of
        distances has one entry more.
    mode
        "distance" or "connectivity".
    metric
        "euclidean" or "cosine", which is 1 - cos as in scikit-learn.
    n_jobs
        By default every core.

    Examples
    --------
    >>> scanpy.pp.neighbors(adata, transformer=KNeighborsTransformer(n_neighbors=15))
    """

    def __init__(
        self,
        n_neighbors: int = 5,
        *,
        mode: str = "distance",
        metric: str = "euclidean",
        n_jobs: int | None = None,
    ) -> None:
        self.n_neighbors = n_neighbors
        self.mode = mode
        self.metric = metric
        self.n_jobs = n_jobs

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.sparse = True
        return tags

    def _is_cosine(self) -> bool:
        metrics = {"euclidean": False, "l2": False, "minkowski": False, "cosine": True}
        return choose("metric", self.metric, metrics)

    def _searched(self, X: Any, reset: bool) -> Any:
        X = validated(self, X, reset=reset)
        if not self._is_cosine():
            return X
        if abs(X).sum(axis=1).min() == 0:
            raise ValueError(
                "a row of zeros has no direction; remove it to use the cosine"
            )
        return normalize(X)

    def fit(self, X: Any, y: Any = None) -> Self:
        """Keeps X as the points to search among."""
        self._fit_X = self._searched(X, reset=True)
        self.n_samples_fit_ = self._n_features_out = self._fit_X.shape[0]
        self.effective_metric_ = "cosine" if self._is_cosine() else "euclidean"
        self.effective_metric_params_: dict[str, Any] = {}
        return self

    def _lists(self, X: Any, k: int) -> Lists:
        check_is_fitted(self)
        threads = threads_of(self.n_jobs)
        if X is None:
            graph = knn_graph(self._fit_X, k, threads=threads)
        else:
            graph = knn_query(
                self._fit_X, self._searched(X, reset=False), k, threads=threads
            )
        return (
            graph.distances**2 / 2 if self._is_cosine() else graph.distances,
            graph.neighbors,
        )

    def _matrix(self, lists: Lists, mode: str) -> csr_matrix:
        distances, indices = lists
        rows, k = indices.shape
        is_weighted = choose("mode", mode, {"distance": True, "connectivity": False})
        values = distances.ravel() if is_weighted else np.ones(rows * k)
        starts = np.arange(0, rows * k + 1, k)
        return csr_matrix(
            (values, indices.ravel(), starts), shape=(rows, self.n_samples_fit_)
        )

    def kneighbors(
        self,
        X: Any = None,
        n_neighbors: int | None = None,
        return_distance: bool = True,
    ) -> Any:
        """The distances and indices of each query's neighbours.

        Without X the queries are the fitted points, and none is its own neighbour.
        """
        lists = self._lists(X, self.n_neighbors if n_neighbors is None else n_neighbors)
        return lists if return_distance else lists[1]

    def kneighbors_graph(
        self, X: Any = None, n_neighbors: int | None = None, mode: str = "connectivity"
    ) -> csr_matrix:
        """`kneighbors` as a sparse matrix."""
        return self._matrix(self.kneighbors(X, n_neighbors), mode)

    def _row_length(self) -> int:
        return self.n_neighbors + (self.mode == "distance")

    def transform(self, X: Any) -> csr_matrix:
        """A sparse row for each query, with its neighbours from near to far."""
        return self.kneighbors_graph(X, self._row_length(), self.mode)

    def fit_transform(self, X: Any, y: Any = None) -> csr_matrix:
        """The graph of X itself. Each row begins with its own point, even among duplicates."""
        others = self.fit(X)._row_length() - 1
        if others < 1:
            return self.transform(X)
        distances, indices = self._lists(None, others)
        own = np.arange(len(indices))
        lists = (
            np.column_stack([np.zeros(len(own)), distances]),
            np.column_stack([own, indices]),
        )
        return self._matrix(lists, self.mode)
