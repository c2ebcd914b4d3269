#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/mom.hpp>
#include <span>
#include <utility>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE double mom_dimension(std::span<const double> r) {
  double sum = 0;
  double shortfall = 0;
  for (const double inner : r) {
    sum += inner;
    shortfall += r.back() - inner;
  }
  return sum / shortfall;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate mom(const data_source& source, const mom_options& options,
                                       const run_options& run) {
  detail::require<option_error>(options.k >= 2, "mom needs k of at least 2, not ", options.k);
  const auto hoods = detail::find_neighborhoods(detail::listed::mom, source,
                                                detail::shrinking_if_default(options.k), run);
  auto dimensions = detail::pointwise(hoods.size(), hoods.k(), run, [&](std::size_t i) {
    return detail::mom_dimension(hoods.graph.distances(i));
  });
  return detail::finish_estimate(detail::listed::mom, hoods,
                                 detail::pool_dimensions(std::move(dimensions), options.pool,
                                                         detail::shared_distances_at(hoods.k())));
}

}  // namespace graphdim
