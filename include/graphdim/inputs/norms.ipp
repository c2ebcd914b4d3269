#pragma once

#include <graphdim/inputs/detail/metric_space.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/points/distinct_points.hpp>

namespace graphdim {

GRAPHDIM_INLINE dataset with_manhattan_distance(const point_source& points, const run_options& run,
                                                std::size_t at_most) {
  using namespace detail;
  return under_metric(find_distinct_points(points, at_most, run),
                      column_metric::plain<column_norm::manhattan>(), "Manhattan distances");
}

GRAPHDIM_INLINE dataset with_chebyshev_distance(const point_source& points, const run_options& run,
                                                std::size_t at_most) {
  using namespace detail;
  return under_metric(find_distinct_points(points, at_most, run),
                      column_metric::plain<column_norm::chebyshev>(), "Chebyshev distances");
}

}  // namespace graphdim
