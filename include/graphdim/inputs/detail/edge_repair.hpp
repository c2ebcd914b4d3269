#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/inputs/detail/tile_search.hpp>
#include <limits>
#include <span>
#include <vector>

// In a well-filled periodic box of few columns, most neighbourhoods do not cross an edge. The
// faster Euclidean search finds those, and only the lists near an edge are searched again.

namespace graphdim::detail {

/// Up to 8 columns, the Euclidean and the periodic sum also round alike.
inline bool has_few_edge_points(const point_block& points, std::size_t k) {
  return points.columns() <= 8 && real(points.rows()) >= real(k) * std::pow(12, points.columns());
}

/// For each point, a length that every way round the back exceeds.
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

template <class Metric>
neighbor_graph neighbors_by_edge_repair(const Metric& metric, const point_block& points,
                                        std::size_t k, const run_options& run) {
  neighbor_graph graph = search(points, k, run);
  const std::vector<double> clearance = clearances(points, metric.periods);
  std::vector<point_index> doubtful;
  double depth = 0;  // no true neighbour of a doubtful point has a larger clearance
  for (point_index i = 0; i < graph.size(); ++i) {
    const double radius = graph.distances(i).back();
    if (radius < clearance[i]) continue;
    doubtful.push_back(i);
    depth = std::max(depth, 2.01 * radius);
  }
  std::vector<point_index> layer;
  for (point_index i = 0; i < graph.size(); ++i)
    if (clearance[i] <= depth) layer.push_back(i);

  const point_block queries = points.select(doubtful);
  const neighbor_graph found = metric_neighbors(metric, points.select(layer), &queries, k + 1, run);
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
