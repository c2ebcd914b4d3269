#pragma once

#include <algorithm>
#include <graphdim/core/parallel.hpp>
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
  const matrix_view<Scalar> from = queries ? *queries : points;
  neighbor_graph graph(from.rows(), k);
  parallel_for(from.rows(), 64, run, "neighbours", [&](std::size_t i) {
    std::vector<std::pair<double, point_index>> found;
    for (point_index j = 0; j < points.rows(); ++j)
      if (queries || j != i) found.emplace_back(euclidean_distance(from.row(i), points.row(j)), j);
    std::partial_sort(found.begin(), found.begin() + static_cast<std::ptrdiff_t>(k), found.end());
    for (std::size_t j = 0; j < k; ++j)
      std::tie(graph.distances_to_fill(i)[j], graph.neighbors_to_fill(i)[j]) = found[j];
  });
  return graph;
}

/// `known` is the points' exact neighbour graph, or null.
template <class Scalar>
spanning_tree euclidean_tree(matrix_view<Scalar> points, const neighbor_graph* /*known*/,
                             const run_options& /*run*/) {
  std::vector<edge> edges;
  std::vector<edge> best(points.rows(), {0, 0, std::numeric_limits<double>::infinity()});
  std::vector<bool> joined(points.rows());
  for (point_index last = 0; edges.size() + 1 < points.rows();) {
    joined[last] = true;
    std::optional<point_index> next;
    for (point_index j = 0; j < points.rows(); ++j) {
      if (joined[j]) continue;
      best[j] = std::min(best[j], {std::min(j, last), std::max(j, last),
                                   euclidean_distance(points.row(j), points.row(last))});
      if (!next || best[j] < best[*next]) next = j;
    }
    edges.push_back(best[last = *next]);
  }
  std::sort(edges.begin(), edges.end());
  return {points.rows(), std::move(edges)};
}

}  // namespace graphdim::detail
