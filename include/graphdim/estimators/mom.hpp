#pragma once

#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <span>

namespace graphdim {

struct mom_options {
  std::size_t k = 100;
  pooling pool = pooling::mean;

  static constexpr detail::method_info method{"mom"};
  void for_each_option(auto visit) {
    visit("k", k);
    visit("pool", pool);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k); }
};

namespace detail {

/// m / (r_k - m) for rising distances with mean m; infinite if they all tie.
inline double mom_dimension(std::span<const double> r) {
  double sum = 0;
  double shortfall = 0;
  for (const double inner : r) {
    sum += inner;
    shortfall += r.back() - inner;
  }
  return sum / shortfall;
}

}  // namespace detail

/// The method of moments (Amsaleg et al., 2018): in a ball of dimension d, the mean distance from
/// the centre is d / (d + 1) of the radius.
inline dimension_estimate mom(const data_source& source, const mom_options& options = {},
                              const run_options& run = {}) {
  detail::require(options.k >= 2, "mom needs k of at least 2, not ", options.k);
  const auto hoods = detail::find_neighborhoods(
      options.method, source, detail::shrinkable(options.k, mom_options().k), run);
  auto dimensions = detail::pointwise(hoods.size(), hoods.k(), run, [&](std::size_t i) {
    return detail::mom_dimension(hoods.graph.distances(i));
  });
  return detail::finish_from_distances(
      options.method, hoods,
      detail::pool_dimensions(std::move(dimensions), options.pool,
                              detail::shared_distances_at(hoods.k())));
}

}  // namespace graphdim
