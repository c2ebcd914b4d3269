#pragma once

#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

/// The exact Euclidean minimum spanning tree. Duplicates stay, joined by edges of length 0.
/// Throws `error` on NaN or infinity.
inline spanning_tree minimum_spanning_tree(const point_source& points,
                                           const run_options& run = {}) {
  return points.block(run).visit(
      [&](auto view) { return detail::euclidean_tree(view, nullptr, run); });
}

/// The same tree, sooner, given the `knn_graph` of the same points at any k.
inline spanning_tree spanning_tree_from_graph(const point_source& points,
                                              const neighbor_graph& graph,
                                              const run_options& run = {}) {
  detail::require(graph.size() == points.rows() && graph.k() >= 1, "the graph has ", graph.k(),
                  " neighbours for each of ", graph.size(), " points, but there are ",
                  points.rows(), " points; pass their knn_graph");
  graph.check();
  return points.block(run).visit(
      [&](auto view) { return detail::euclidean_tree(view, &graph, run); });
}

}  // namespace graphdim
