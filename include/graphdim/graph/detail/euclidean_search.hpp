#pragma once

#include <algorithm>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/boruvka.hpp>
#include <graphdim/graph/detail/kernels.hpp>
#include <graphdim/graph/detail/walk_searcher.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/views.hpp>
#include <limits>
#include <optional>
#include <vector>

namespace graphdim::detail {

/// The k nearest of `points` to each query or, with no queries, to each point but itself.
/// Expects finite coordinates and a k that fits.
template <class Scalar>
neighbor_graph euclidean_neighbors(matrix_view<Scalar> points, const matrix_view<Scalar>* queries,
                                   std::size_t k, const run_options& run) {
  if (queries && queries->rows() == 0) return {0, k};
  const walk_searcher index(point_block(points), search_kernels(run), run);
  return queries ? index.query(point_block(*queries), k, run) : index.neighbors(k, run);
}

/// `known` is the points' exact neighbour graph, or null.
template <class Scalar>
spanning_tree euclidean_tree(matrix_view<Scalar> points, const neighbor_graph* known,
                             const run_options& run) {
  if (points.rows() < 2) return {points.rows(), {}};
  const walk_searcher index(point_block(points), search_kernels(run), run);
  std::vector<edge> edges =
      boruvka(index,
              known ? index.by_position(known->nearest(std::min<std::size_t>(known->k(), 16)), run)
                    : index.lists(std::min<std::size_t>(6, points.rows() - 1), run))
          .edges(run);
  std::sort(edges.begin(), edges.end());
  return {points.rows(), std::move(edges)};
}

}  // namespace graphdim::detail
