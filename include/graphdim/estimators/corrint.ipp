#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/corrint.hpp>
#include <graphdim/estimators/corrint/close_pairs.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <utility>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate corrint(const data_source& source,
                                           const corrint_options& options, const run_options& run) {
  detail::require<option_error>(options.k1 >= 1 && options.k1 < options.k2,
                                "corrint needs 1 <= k1 < k2, not k1 = ", options.k1,
                                " and k2 = ", options.k2);
  const auto hoods = detail::find_neighborhoods(detail::listed::corrint, source, {options.k2}, run);
  const auto median_radius = [&](std::size_t rank) {
    std::vector<double> radii(hoods.size());
    for (std::size_t i = 0; i < hoods.size(); ++i) radii[i] = hoods.radius(i, rank);
    // A pair at the radius itself stays outside, however rounding has moved it.
    return detail::interpolated_quantile(std::move(radii), 0.5) * (1 - 1e-11);
  };
  const std::array radii{median_radius(options.k1), median_radius(options.k2)};
  const auto [inner, outer] = detail::count_close_pairs(hoods, radii, run).counts;

  const double inner_mean = detail::mean(inner);
  const double outer_mean = detail::mean(outer);
  const double log_step = std::log(radii[1] / radii[0]);
  const double slope = std::log(outer_mean / inner_mean) / log_step;
  std::vector<double> terms(hoods.size());
  for (std::size_t i = 0; i < hoods.size(); ++i)
    terms[i] = slope + (outer[i] / outer_mean - inner[i] / inner_mean) / log_step;

  return detail::finish_estimate(
      detail::listed::corrint, hoods,
      {.value = slope,
       .interval = detail::sample_mean(terms, detail::counted_pairs).interval(),
       .scale = (radii[0] + radii[1]) / 2});
}

}  // namespace graphdim
