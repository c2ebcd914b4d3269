#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <vector>

// Summaries of the distances in a neighbour graph. The nearest neighbour has rank 1.

namespace graphdim::detail {

/// The distance to the last neighbour, at each of the first `count` points.
inline std::vector<double> last_radii(const neighbor_graph& graph, std::size_t count = max_rows) {
  std::vector<double> radii(std::min(count, graph.size()));
  for (std::size_t i = 0; i < radii.size(); ++i) radii[i] = graph.distances(i).back();
  return radii;
}

inline double median_last_radius(const neighbor_graph& graph) {
  return ranked(last_radii(graph), 0.5);
}

/// The standard deviation of ln r_rank over the points: how much the density varies.
inline double log_radius_spread(const neighbor_graph& graph, std::size_t rank) {
  std::vector<double> logs(graph.size());
  for (std::size_t i = 0; i < logs.size(); ++i) logs[i] = std::log(graph.distances(i)[rank - 1]);
  return spread(logs);
}

/// ln(r_outer / r_inner) at each of the first `count` points.
inline std::vector<double> log_radius_ratios(const neighbor_graph& graph, std::size_t inner,
                                             std::size_t outer, std::size_t count = max_rows) {
  std::vector<double> ratios(std::min(count, graph.size()));
  for (std::size_t i = 0; i < ratios.size(); ++i)
    ratios[i] = std::log(graph.distances(i)[outer - 1] / graph.distances(i)[inner - 1]);
  return ratios;
}

/// The mean of d ln(r_outer / r_inner), where the density is even and the dimension is d.
inline double expected_log_ratio(std::size_t inner, std::size_t outer) {
  double sum = 0;
  for (std::size_t rank = inner; rank < outer; ++rank) sum += 1 / real(rank);
  return sum;
}

/// The dimension that the ratio of those two distances shows at the first `count` points.
inline double dimension_between(const neighbor_graph& graph, std::size_t inner, std::size_t outer,
                                std::size_t count) {
  return expected_log_ratio(inner, outer) / mean(log_radius_ratios(graph, inner, outer, count));
}

}  // namespace graphdim::detail
