#pragma once

#include <graphdim/inputs/detail/hamming_space.hpp>
#include <graphdim/inputs/detail/metric_space.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/points/distinct_points.hpp>

namespace graphdim {

GRAPHDIM_INLINE std::shared_ptr<const detail::space> detail::manhattan_space(point_block points) {
  return std::make_shared<metric_space>(
      std::move(points), column_metric::plain<column_norm::manhattan>(), "Manhattan distances");
}

GRAPHDIM_INLINE dataset with_manhattan_distance(const point_source& points, const run_options& run,
                                                std::size_t at_most) {
  detail::distinct_points found = detail::find_distinct_points(points, at_most, run);
  return {detail::manhattan_space(std::move(found.points)), std::move(found.origin)};
}

GRAPHDIM_INLINE dataset with_chebyshev_distance(const point_source& points, const run_options& run,
                                                std::size_t at_most) {
  using namespace detail;
  return under_metric(find_distinct_points(points, at_most, run),
                      column_metric::plain<column_norm::chebyshev>(), "Chebyshev distances");
}

GRAPHDIM_INLINE dataset with_hamming_distance(const point_source& points, const run_options& run,
                                              std::size_t at_most) {
  detail::distinct_points found = detail::find_distinct_points(points, at_most, run);
  found.origin.unit = 1;
  return {std::make_shared<detail::hamming_space>(detail::symbol_table(found.points)),
          std::move(found.origin)};
}

}  // namespace graphdim
