#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <vector>

namespace graphdim {

struct mind_options {
  std::size_t k = 20;
  bool integer = false;  ///< The most likely whole number (MLi), not real number (MLk).

  static constexpr detail::method_info method{"mind"};
  void for_each_option(auto visit) {
    visit("k", k);
    visit("integer", integer);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k + 1); }
};

/// MiND-ML (Rozza, Lombardi, Ceruti, Casiraghi and Campadelli, 2012): the likelihood of
/// r_1 / r_(k+1). It has no upper limit.
inline dimension_estimate mind(const data_source& source, const mind_options& options = {},
                               const run_options& run = {}) {
  const std::size_t outer = options.k + 1;
  detail::require(outer >= 2, "mind needs k of at least 1, not ", options.k);
  const auto hoods = detail::find_neighborhoods(options.method, source, {outer}, run);
  const std::vector<double> ratios = detail::log_radius_ratios(hoods.graph, 1, outer);
  const detail::ratio_likelihood likelihood{ratios, 1, outer};
  dimension_estimate result = likelihood.maximum();
  if (options.integer && result.interval) {
    const double below = std::max(1.0, std::floor(result.value));
    result.value =
        likelihood.log_value(below) >= likelihood.log_value(below + 1) ? below : below + 1;
    result.interval = {std::min(std::round(result.interval->low), result.value),
                       std::max(std::round(result.interval->high), result.value)};
  }
  return detail::finish_from_distances(options.method, hoods, std::move(result));
}

}  // namespace graphdim
