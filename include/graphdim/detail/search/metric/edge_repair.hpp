#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/detail/search/metric/metric_searcher.hpp>
#include <graphdim/points/distance.hpp>
#include <limits>
#include <span>
#include <vector>

// In a well-filled periodic box of few columns, most neighbourhoods do not cross an edge. The
// faster Euclidean search finds those, and only the lists near an edge are searched again.

namespace graphdim::detail {

/// Whether a neighbourhood is at most about a twelfth of the box wide. Only up to `partial_sums`
/// columns do the Euclidean and the periodic sum round alike.
inline bool has_few_edge_points(const point_block& points, std::size_t k) {
  return points.columns() <= partial_sums &&
         real(points.rows()) >= real(k) * std::pow(12, points.columns());
}

/// For each point, its clearance: a length below that of every way to another point across an edge.
inline std::vector<double> clearances(const point_block& points, std::span<const double> periods) {
  std::vector<double> clearance(points.rows(), std::numeric_limits<double>::infinity());
  for (std::size_t c = 0; c < points.columns(); ++c) {
    double low = points(0, c);
    double high = low;
    for (std::size_t i = 0; i < points.rows(); ++i) {
      low = std::min(low, points(i, c));
      high = std::max(high, points(i, c));
    }
    for (std::size_t i = 0; i < points.rows(); ++i) {
      const double far = std::max(high - points(i, c), points(i, c) - low);
      clearance[i] = std::min(clearance[i], periods[c] * (1 - 0x1p-40) - far);
    }
  }
  return clearance;
}

/// Expects the Euclidean norm with periods.
inline neighbor_graph neighbors_by_edge_repair(const column_metric& metric,
                                               const point_block& points, std::size_t k,
                                               const run_options& run) {
  neighbor_graph graph = euclidean_neighbors(points, k, run);
  const std::vector<double> clearance = clearances(points, metric.periods());
  std::vector<point_index> doubtful;
  // A true neighbour is within one radius of a point that is within one radius of an edge.
  double depth = 0;
  for (point_index i = 0; i < graph.size(); ++i) {
    const double radius = graph.distances(i).back();
    if (radius < clearance[i]) continue;
    doubtful.push_back(i);
    depth = std::max(depth, 2.01 * radius);
  }
  if (doubtful.empty()) return graph;
  std::vector<point_index> layer;
  for (point_index i = 0; i < graph.size(); ++i)
    if (clearance[i] <= depth) layer.push_back(i);

  const point_block queries = points.select(doubtful);
  const neighbor_graph found = search_graph(metric_searcher(points.select(layer), metric, run),
                                            {.k = k + 1, .queries = &queries}, run);
  for (std::size_t q = 0; q < doubtful.size(); ++q) {
    for (std::size_t j = 0, count = 0; count < k; ++j) {
      const point_index neighbor = layer[found.neighbors(q)[j]];
      if (neighbor == doubtful[q]) continue;
      graph.neighbors_to_fill(doubtful[q])[count] = neighbor;
      graph.distances_to_fill(doubtful[q])[count++] = found.distances(q)[j];
    }
  }
  return graph;
}

}  // namespace graphdim::detail
