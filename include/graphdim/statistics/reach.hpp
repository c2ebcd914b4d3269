#pragma once

#include <array>
#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <string_view>

namespace graphdim {

/// Whether a path may run from a point to one that lists it. The 2013 paper's figures come from the
/// undirected graph; Yukich (2008) uses the directed one.
enum class graph_direction { undirected, directed };

constexpr std::array<std::string_view, 2> option_names(graph_direction /*unused*/) {
  return {"undirected", "directed"};
}

/// The reach of Brito, Quiroz and Yukich (2013): the mean number of other points within j steps of
/// a point. It uses the graph's k; pass `graph.nearest(k)` for a smaller one.
double mean_reach(const neighbor_graph& graph, std::size_t j = 2,
                  graph_direction direction = graph_direction::undirected,
                  const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/statistics/reach.ipp>
#endif
