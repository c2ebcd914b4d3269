#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::detail {

inline double mean(std::span<const double> values) {
  double sum = 0;
  for (const double value : values) sum += value;
  return sum / real(values.size());
}

/// The root mean square distance from the mean.
inline double spread(std::span<const double> values) {
  const double center = mean(values);
  double sum = 0;
  for (const double value : values) sum += (value - center) * (value - center);
  return std::sqrt(sum / real(values.size()));
}

/// The order statistic nearest to the quantile.
inline double ranked(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * real(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

/// Interpolates between order statistics, as NumPy does. Expects at least one value.
inline double interpolated_quantile(std::vector<double> values, double share) {
  const double position = std::clamp(share, 0.0, 1.0) * real(values.size() - 1);
  const auto below = values.begin() + static_cast<std::ptrdiff_t>(position);
  std::nth_element(values.begin(), below, values.end());
  const double fraction = position - std::floor(position);
  if (fraction == 0) return *below;
  return (1 - fraction) * *below + fraction * *std::min_element(below + 1, values.end());
}

inline double squared_length(std::span<const double> x) {
  return std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
}

}  // namespace graphdim::detail
