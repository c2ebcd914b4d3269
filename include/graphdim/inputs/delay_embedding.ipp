#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/inputs/delay_embedding.hpp>
#include <numbers>
#include <vector>

namespace graphdim {
namespace detail {

inline void require_finite_series(std::span<const double> series) {
  for (std::size_t t = 0; t < series.size(); ++t) require_finite(series.subspan(t, 1), t);
}

}  // namespace detail

GRAPHDIM_INLINE std::size_t suggest_lag(std::span<const double> series) {
  detail::require_finite_series(series);
  detail::require(series.size() >= 2, "a lag needs at least 2 values, not ", series.size());
  const auto [low, high] = std::ranges::minmax(series);
  detail::require(low < high, "the series is constant");
  const double unit = detail::unit_for(std::max(-low, high));
  std::vector<double> centered(series.size());
  double sum = 0;
  for (std::size_t t = 0; t < series.size(); ++t)
    sum += centered[t] = series[t] / unit - low / unit;
  for (double& x : centered) x -= sum / detail::real(series.size());

  const auto covariance = [&](std::size_t lag) {
    double products = 0;
    for (std::size_t t = lag; t < centered.size(); ++t) products += centered[t] * centered[t - lag];
    return products / detail::real(centered.size() - lag);
  };
  const double faded = (1 - 1 / std::numbers::e) * covariance(0);
  // Steps of a sixteenth keep the work near linear in the length.
  for (std::size_t lag = 1; lag <= series.size() / 20; lag += 1 + lag / 16)
    if (covariance(lag) < faded) return lag;
  detail::fail("the series of ", series.size(), " values is still correlated after a twentieth of ",
               "its length; remove its trend, record more, or give a lag");
}

GRAPHDIM_INLINE matrix<double> delay_embedding(std::span<const double> series, std::size_t delays,
                                               std::size_t lag, std::size_t stride) {
  detail::require<option_error>(delays >= 1 && lag >= 1 && stride >= 1,
                                "delays, lag and stride must each be at least 1");
  detail::require(!series.empty() && delays - 1 <= (series.size() - 1) / lag, delays,
                  " delays at a lag of ", lag, " do not fit in ", series.size(), " values");
  detail::require_finite_series(series);
  matrix<double> points((series.size() - (delays - 1) * lag - 1) / stride + 1, delays);
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t c = 0; c < delays; ++c) points(i, c) = series[i * stride + c * lag];
  return points;
}

GRAPHDIM_INLINE dataset embed_series(std::span<const double> series, std::size_t delays,
                                     const embedding_options& options, const run_options& run) {
  const auto [lag, stride, window] = options.chosen_for(series);
  const matrix<double> points = delay_embedding(series, delays, *lag, *stride);
  return with_time_window(points, *window / *stride, run);
}

}  // namespace graphdim
