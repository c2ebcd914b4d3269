#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/graph/dataset.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// In a discrete space, rows fall on the same site by chance, and how often is part of the evidence.
// A dataset holds each site once, so these methods weigh it by its rows.

namespace graphdim::detail {

/// For each point, the rows that equal it.
inline std::vector<double> copies_of_points(const dataset& data) {
  const provenance& origin = data.origin();
  std::vector<double> copies(data.size(), 1);
  if (origin.duplicates == 0 || !origin.first_copy) return copies;
  std::vector<point_index> of_row(origin.rows);
  for (const point_index first : *origin.first_copy) ++of_row[first];
  for (std::size_t i = 0; i < copies.size(); ++i) copies[i] = of_row[origin.row_of_point[i]];
  return copies;
}

inline bool is_whole(double value) { return value == std::nearbyint(value); }

/// `finish_estimate` for a method that merged no rows.
inline dimension_estimate finish_with_copies(const method_info& method, const dataset& data,
                                             std::span<const double> copies,
                                             dimension_estimate result) {
  provenance origin = data.origin();
  origin.duplicates = 0;
  origin.near_duplicates = 0;
  result.rows_used = static_cast<std::size_t>(std::accumulate(copies.begin(), copies.end(), 0.0));
  return finish_estimate(method, {data.space(), std::move(origin)}, std::move(result));
}

}  // namespace graphdim::detail
