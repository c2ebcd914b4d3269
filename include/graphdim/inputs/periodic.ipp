#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/graph/detail/euclidean_space.hpp>
#include <graphdim/inputs/detail/periodic_space.hpp>
#include <graphdim/inputs/detail/wrapping.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <memory>
#include <utility>

namespace graphdim {

GRAPHDIM_INLINE dataset with_periods(const point_source& points, std::vector<double> periods,
                                     const run_options& run, std::size_t at_most) {
  auto box = detail::wrap_points(points, std::move(periods), at_most, run);
  const point_block& wrapped = box.distinct.points;
  provenance& origin = box.distinct.origin;
  if (std::ranges::all_of(box.periods, [](double period) { return std::isinf(period); }))
    return {std::make_shared<detail::euclidean_space>(wrapped), std::move(origin)};
  return {std::make_shared<detail::periodic_space>(wrapped, box.periods, box.closed),
          std::move(origin)};
}

GRAPHDIM_INLINE dataset with_periodic_manhattan_distance(const point_source& points,
                                                         std::vector<double> periods,
                                                         const run_options& run,
                                                         std::size_t at_most) {
  using namespace detail;
  wrapped_points box = wrap_points(points, std::move(periods), at_most, run);
  return under_metric(std::move(box.distinct),
                      column_metric::periodic<column_norm::manhattan>(box.periods),
                      "Manhattan distances in a periodic box");
}

GRAPHDIM_INLINE dataset with_periodic_chebyshev_distance(const point_source& points,
                                                         std::vector<double> periods,
                                                         const run_options& run,
                                                         std::size_t at_most) {
  using namespace detail;
  wrapped_points box = wrap_points(points, std::move(periods), at_most, run);
  return under_metric(std::move(box.distinct),
                      column_metric::periodic<column_norm::chebyshev>(box.periods),
                      "Chebyshev distances in a periodic box");
}

}  // namespace graphdim
