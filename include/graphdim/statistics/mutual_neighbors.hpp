#pragma once

#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <vector>

namespace graphdim {

/// For each point, the number of points that have it as a neighbour.
/// Throws `error` unless the graph's lists name other points of the same graph.
std::vector<std::size_t> in_degrees(const neighbor_graph& graph);

/// U of Brito, Quiroz and Yukich (2013), eq. 8: the neighbours that pairs of points share, for each
/// point. It uses the graph's k; pass `graph.nearest(k)` for a smaller one.
double mutual_neighbors(const neighbor_graph& graph);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/statistics/mutual_neighbors.ipp>
#endif
