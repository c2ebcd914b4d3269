#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/twonn.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The slope through the origin of -ln(1 - i / n) on the `kept` smallest of the sorted ratios.
inline dimension_estimate twonn_fit(std::span<const double> sorted, std::size_t kept) {
  const double n = real(sorted.size());
  double xy = 0;
  double xx = 0;
  // A point's influence on the sum xy is the integral of y up to its own ratio.
  std::vector<double> influence(sorted.size());
  for (std::size_t i = 0; i < sorted.size(); ++i) {
    if (i > 0) influence[i] = influence[i - 1];
    if (i >= std::min(kept, sorted.size() - 1)) continue;
    const double y = -std::log1p(-real(i + 1) / n);
    xy += sorted[i] * y;
    xx += sorted[i] * sorted[i];
    if (i > 0) influence[i] += y * (sorted[i] - sorted[i - 1]);
  }
  const double relative_margin = sample_mean(influence).margin / (xy / n);
  return {.value = xy / xx, .interval = relative_interval(xy / xx, relative_margin / normal_975)};
}

GRAPHDIM_INLINE dimension_estimate twonn_from_ratios(std::vector<double> ratios,
                                                     const twonn_options& options) {
  const double n = real(ratios.size());
  const auto gamma_mean = [](double shape, double rate) -> dimension_estimate {
    return {.value = shape / rate,
            .interval = relative_interval(shape / rate, std::sqrt(shared_distances / shape))};
  };
  if (options.form == twonn_form::bayes)
    return gamma_mean(options.prior_shape + n, options.prior_rate + n * mean(ratios));

  const auto kept = static_cast<std::size_t>(n * (1 - options.discard));
  require(kept >= 2, "twonn is left with ", kept, " of ", ratios.size(),
          " ratios and needs 2; lower discard or give more points");
  std::sort(ratios.begin(), ratios.end());
  if (options.form == twonn_form::fit) return twonn_fit(ratios, kept);
  // A discarded ratio is censored: all that is used of it is that it exceeds the last one kept.
  std::fill(ratios.begin() + static_cast<std::ptrdiff_t>(kept), ratios.end(), ratios[kept - 1]);
  return gamma_mean(real(kept - 1), n * mean(ratios));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate twonn(const data_source& source, const twonn_options& options,
                                         const run_options& run) {
  detail::require<option_error>(options.discard >= 0 && options.discard < 1,
                                "twonn needs a discard from 0 to below 1, not ", options.discard);
  detail::require<option_error>(options.prior_shape >= 0 && options.prior_rate >= 0,
                                "twonn needs a prior_shape and a prior_rate of at least 0");
  const auto hoods = detail::find_neighborhoods(detail::listed::twonn, source, {2}, run);
  auto result = detail::twonn_from_ratios(detail::log_radius_ratios(hoods.graph, 1, 2), options);
  result.scale = (hoods.mean_radius(1) + hoods.mean_radius(2)) / 2;
  return detail::finish_estimate(detail::listed::twonn, hoods, std::move(result));
}

}  // namespace graphdim
