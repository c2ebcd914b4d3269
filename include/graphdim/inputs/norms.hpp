#pragma once

#include <cstddef>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/metric_space.hpp>

// Under these norms the volume of a ball still grows as r^d, so methods that use distances alone
// are valid. Those that rest on Euclidean geometry refuse.

namespace graphdim {
namespace detail {

struct manhattan_metric {
  static constexpr const char* description = "Manhattan distances";
  GRAPHDIM_ALWAYS_INLINE static void add(auto& sum, const auto& near, const auto& /*far*/,
                                         std::size_t /*column*/) {
    sum += near;
  }
  static double length(double sum) { return sum; }
  static double largest_sum(double length) { return length; }
};

struct chebyshev_metric {
  static constexpr const char* description = "Chebyshev distances";
  GRAPHDIM_ALWAYS_INLINE static void add(auto& sum, const auto& near, const auto& /*far*/,
                                         std::size_t /*column*/) {
    sum = sum > near ? sum : near;
  }
  static double length(double sum) { return sum; }
  static double largest_sum(double length) { return length; }
};

}  // namespace detail

/// The points under the sum of absolute differences.
inline dataset with_manhattan_distance(const point_source& points, const run_options& run = {},
                                       std::size_t at_most = max_rows) {
  return detail::under_metric(detail::find_distinct_points(points, at_most, run),
                              detail::manhattan_metric{});
}

/// The points under the largest absolute difference.
inline dataset with_chebyshev_distance(const point_source& points, const run_options& run = {},
                                       std::size_t at_most = max_rows) {
  return detail::under_metric(detail::find_distinct_points(points, at_most, run),
                              detail::chebyshev_metric{});
}

}  // namespace graphdim
