#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/statistics/outliers.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <vector>

// Rows that would mislead every statistic. Far outliers are in statistics/outliers.hpp.

namespace graphdim::detail::joint {

/// The dimension that the outer half of the neighbour lists shows, which near-duplicates spare.
inline double outer_dimension(const neighbor_graph& graph) {
  std::vector<double> growth(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    growth[i] = r.back() > 0 ? r[r.size() / 2 - 1] / r.back() : 0;
  }
  return std::log(2.0) / -std::log(std::clamp(ranked(growth, 0.5), 0.5, 0.999));
}

/// One point of each group of near-duplicates. A group is closer than `negligible`, or ends at a
/// jump in the neighbour distances that a manifold of this dimension makes less than once in 500.
inline std::vector<point_index> without_near_duplicates(const neighbor_graph& graph,
                                                        double negligible) {
  const double jump = std::min(0.5, std::pow(0.002, 1 / outer_dimension(graph)));
  std::vector<point_index> kept;
  for (point_index i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    std::size_t twins = 0;
    for (std::size_t j = 0; j < r.size(); ++j)
      if (r[j] <= negligible || (j + 1 < r.size() && r[j] < jump * r[j + 1])) twins = j + 1;
    if (std::ranges::all_of(graph.neighbors(i).first(twins), [&](point_index j) { return j > i; }))
      kept.push_back(i);
  }
  return kept;
}

}  // namespace graphdim::detail::joint
