#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/ratio_likelihood.hpp>
#include <graphdim/estimators/mind.hpp>
#include <utility>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate mind(const data_source& source, const mind_options& options,
                                        const run_options& run) {
  const std::size_t outer = options.k + 1;
  detail::require<option_error>(outer >= 2, "mind needs k of at least 1, not ", options.k);
  const auto hoods = detail::find_neighborhoods(detail::listed::mind, source, {outer}, run);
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
  return detail::finish_estimate(detail::listed::mind, hoods, std::move(result));
}

}  // namespace graphdim
