#pragma once

#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/graph/detail/graph_seal.hpp>
#include <graphdim/graph/detail/sparse_space.hpp>
#include <graphdim/graph/minimum_spanning_tree.hpp>

namespace graphdim {

GRAPHDIM_INLINE spanning_tree minimum_spanning_tree(const point_source& points,
                                                    const run_options& run) {
  if (detail::suits_sparse_form(points))
    return detail::sparse_space_of(points, run).tree(nullptr, run);
  return detail::euclidean_tree(points.block(run), nullptr, run);
}

GRAPHDIM_INLINE spanning_tree spanning_tree_from_graph(const point_source& points,
                                                       const neighbor_graph& graph,
                                                       const run_options& run) {
  detail::require(graph.size() == points.rows() && graph.k() >= 1, "the graph has ", graph.k(),
                  " neighbours for each of ", graph.size(), " points, but there are ",
                  points.rows(), " points; pass their knn_graph");
  if (detail::suits_sparse_form(points)) {  // their graph bears no seal
    graph.check();
    return minimum_spanning_tree(points, run);
  }
  const point_block block = points.block(run);
  const bool is_theirs = detail::graph_seal::matches(graph, block, run);
  if (!is_theirs) graph.check();
  return detail::euclidean_tree(block, is_theirs ? &graph : nullptr, run);
}

}  // namespace graphdim
