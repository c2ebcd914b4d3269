#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <optional>
#include <vector>

namespace graphdim {

struct gride_options {
  std::size_t n1 = 1;               ///< The rank of the nearer neighbour.
  std::optional<std::size_t> n2{};  ///< The rank of the farther one; twice `n1` if empty.

  static constexpr detail::method_info method{"gride"};
  void for_each_option(auto visit) {
    visit("n1", n1);
    visit("n2", n2);
  }
  std::size_t outer() const { return n2.value_or(2 * n1); }
  std::size_t neighbors() const { return detail::neighbors_to_search(outer()); }
};

namespace detail {

/// Gride's value, interval and scale. Leaves out the ratios far beyond the bulk, as both peers do.
inline dimension_estimate gride_at(const neighborhoods& hoods, std::size_t inner,
                                   std::size_t outer) {
  std::vector<double> ratios(hoods.size());
  for (std::size_t i = 0; i < hoods.size(); ++i)
    ratios[i] = hoods.radius(i, outer) / hoods.radius(i, inner);
  const double median = interpolated_quantile(ratios, 0.5);
  const double largest = median + 20 * (interpolated_quantile(ratios, 0.95) - median);
  std::erase_if(ratios, [&](double ratio) { return ratio > largest; });
  for (double& ratio : ratios) ratio = std::log(ratio);

  dimension_estimate result = ratio_likelihood{ratios, inner, outer, /*unbiased=*/true}.maximum();
  result.scale = (hoods.mean_radius(inner) + hoods.mean_radius(outer)) / 2;
  return result;
}

}  // namespace detail

/// Gride (Denti, Doimo, Laio and Mira, 2022): the likelihood of r_n2 / r_n1. Higher ranks look past
/// noise without thinning the sample.
inline dimension_estimate gride(const data_source& source, const gride_options& options = {},
                                const run_options& run = {}) {
  const std::size_t outer = options.outer();
  detail::require(options.n1 >= 1 && options.n1 < outer,
                  "gride needs 1 <= n1 < n2, not n1 = ", options.n1, " and n2 = ", outer);
  const auto hoods = detail::find_neighborhoods(options.method, source, {outer}, run);
  return detail::finish_from_distances(options.method, hoods,
                                       detail::gride_at(hoods, options.n1, outer));
}

}  // namespace graphdim
