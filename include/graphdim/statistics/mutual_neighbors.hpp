#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <vector>

namespace graphdim {

/// For each point, the number of points that have it as a neighbour.
/// Throws `error` unless the graph's lists name other points of the same graph.
inline std::vector<std::size_t> in_degrees(const neighbor_graph& graph) {
  detail::require(graph.size() > 0, "the graph has no points");
  std::vector<std::size_t> degrees(graph.size());
  graph.check();
  for (std::size_t i = 0; i < graph.size(); ++i)
    for (const point_index neighbor : graph.neighbors(i)) ++degrees[neighbor];
  return degrees;
}

/// U of Brito, Quiroz and Yukich (2013), eq. 8: the neighbours that pairs of points share, for each
/// point. It uses the graph's k; pass `graph.nearest(k)` for a smaller one.
inline double mutual_neighbors(const neighbor_graph& graph) {
  double pairs = 0;
  for (const std::size_t degree : in_degrees(graph))
    pairs += detail::real(degree) * (detail::real(degree) - 1) / 2;
  return pairs / detail::real(graph.size());
}

}  // namespace graphdim
