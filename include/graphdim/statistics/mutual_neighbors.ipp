#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/statistics/mutual_neighbors.hpp>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE std::vector<std::size_t> in_degrees(const neighbor_graph& graph) {
  detail::require(graph.size() > 0, "the graph has no points");
  std::vector<std::size_t> degrees(graph.size());
  graph.check();
  for (std::size_t i = 0; i < graph.size(); ++i)
    for (const point_index neighbor : graph.neighbors(i)) ++degrees[neighbor];
  return degrees;
}

GRAPHDIM_INLINE double mutual_neighbors(const neighbor_graph& graph) {
  double pairs = 0;
  for (const std::size_t degree : in_degrees(graph))
    pairs += detail::real(degree) * (detail::real(degree) - 1) / 2;
  return pairs / detail::real(graph.size());
}

}  // namespace graphdim
