#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/patch.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/tle.hpp>
#include <utility>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE double tle_dimension(const matrix<double>& products) {
  // Of two neighbours that coincide or face each other this closely, the ratio is rounding error.
  constexpr double least_square = 1e-12;
  const std::size_t k = products.rows();
  double terms = 0;
  double log_sum = 0;
  double product = 1;  // one logarithm for many ratios
  const auto add = [&](double ratios) {
    terms += 2;
    product *= ratios;
    if (product < 1e-100) log_sum += std::log(std::exchange(product, 1));
  };
  for (std::size_t i = 0; i < k; ++i) {
    const double own = products(i, i);
    const double room = std::max(0.0, 1 - own);
    // The share of the way from neighbour i to the patch's boundary at which another point lies,
    // given its squared distance from i and its product with i.
    const auto share_of_way = [&](double square, double with_own) {
      const double inward = own - with_own;
      return square / (std::sqrt(inward * inward + square * room) + inward);
    };
    if (own > 0) add(own);
    for (std::size_t j = 0; j < k; ++j) {
      const double direct = own + products(j, j) - 2 * products(i, j);
      const double reflected = own + products(j, j) + 2 * products(i, j);
      if (j == i || std::min(direct, reflected) < least_square) continue;
      add(share_of_way(direct, products(i, j)) * share_of_way(reflected, -products(i, j)));
    }
  }
  return terms / std::max(0.0, -(log_sum + std::log(product)));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate tle(const data_source& source, const tle_options& options,
                                       const run_options& run) {
  const std::size_t k = options.k;
  detail::require<option_error>(k >= 2 && k <= detail::max_patch, "tle needs k from 2 to ",
                                detail::max_patch, ", not ", k);
  const auto hoods = detail::find_neighborhoods(detail::listed::tle, source, {k}, run);
  const auto dimensions = detail::read_patches(hoods, run, detail::tle_dimension);
  // Each pair lies in several patches: simulation gives up to a quarter more variance.
  return detail::finish_estimate(
      detail::listed::tle, hoods,
      detail::pool_dimensions(dimensions, options.pool, 1.25 * detail::shared_distances_at(k)));
}

}  // namespace graphdim
