#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <vector>

// The two graphs, from any searcher.

namespace graphdim::detail {

inline void require_finite_distance(double distance) {
  if (distance == unbounded)
    fail("some points are farther apart than a double can hold; scale the coordinates down");
}

/// The job's lists, by row. It expects a k that fits, and sets the job's `answer` itself.
neighbor_graph search_graph(const searcher& index, search_job job, const run_options& run);

/// The edges of the minimum spanning tree of two points or more, in no particular order. They start
/// from lists of k neighbours, at most 32: those of `known`, the points' exact graph, or new ones.
std::vector<edge> search_tree(const searcher& index, const neighbor_graph* known, std::size_t k,
                              const run_options& run);

/// The same as a finished tree, for a searcher whose points in doubt are dear to settle. It starts
/// from lists of `tree_list_length`, and ignores a `known` graph with shorter ones.
spanning_tree tree_from_long_lists(const searcher& index, const neighbor_graph* known,
                                   const run_options& run);

inline std::size_t tree_list_length(std::size_t points) {
  return std::min<std::size_t>(10, points - 1);
}

spanning_tree sorted_tree(std::size_t size, std::vector<edge> edges, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/graphs.ipp>
#endif
