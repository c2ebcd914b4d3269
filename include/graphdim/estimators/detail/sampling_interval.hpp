#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <limits>
#include <optional>
#include <span>

// 95% intervals for what a method would say on average over fresh samples of the same size. They
// do not cover the method's bias.

namespace graphdim::detail {

inline constexpr double normal_975 = 1.959963984540054;

/// Student's 97.5% quantile by its series in 1 / freedom; within 0.4%.
inline double student_975(double freedom) {
  const double x = 1 / freedom;
  return normal_975 + x * (2.3723 + x * (2.8225 + x * (2.5558 + x * (1.5895 + x * 1.406))));
}

/// Design effects: the variance of a mean, over what it would be if its terms were independent.
inline constexpr double independent_terms = 1;
/// For functions of a point's neighbour distances. A distance stands in the lists of both of its
/// ends, which at most doubles the variance; other correlations mostly cancel. Simulation gives 1.1
/// to 1.9 on cubes, spheres, Gaussians and mixtures of dimension 1 to 30, for k up to about 20.
inline constexpr double shared_distances = 1.7;

/// For each point's count of the pairs that it is in: two to four.
inline constexpr double counted_pairs = 3;

/// `shared_distances` for any k. Wide neighbourhoods of low dimension overlap enough to reach 4.4
/// at k = 64.
inline double shared_distances_at(std::size_t k) {
  return shared_distances * std::sqrt(std::max(1.0, real(k) / 12));
}

struct sampled_mean {
  double value = 0;
  double margin = 0;  ///< Half the width of the interval; infinite for fewer than two terms.

  /// The interval of `to_dimension(mean)`, for a function that rises or falls throughout. Empty if
  /// an end is not finite; never below 0.
  std::optional<dimension_interval> interval(const auto& to_dimension) const {
    const double a = to_dimension(value - margin);
    const double b = to_dimension(value + margin);
    if (!std::isfinite(a) || !std::isfinite(b)) return std::nullopt;
    return dimension_interval{std::max(0.0, std::min(a, b)), std::max({0.0, a, b})};
  }
  /// For a mean of dimensions.
  std::optional<dimension_interval> interval() const {
    return interval([](double dimension) { return dimension; });
  }
  /// For a mean of inverse dimensions.
  std::optional<dimension_interval> inverse_interval() const {
    return interval([](double inverse) { return 1 / std::max(inverse, 0.0); });
  }
};

/// The mean of one value a point or, with `independent_terms`, of one value a repetition.
inline sampled_mean sample_mean(std::span<const double> values,
                                double design_effect = shared_distances) {
  const double n = real(values.size());
  const double center = mean(values);
  if (values.size() < 2) return {center, std::numeric_limits<double>::infinity()};
  double squares = 0;
  for (const double value : values) squares += (value - center) * (value - center);
  return {center, student_975(n - 1) * std::sqrt(design_effect * squares / (n - 1) / n)};
}

/// The interval of a positive value whose logarithm has this standard error.
inline dimension_interval relative_interval(double value, double relative_error) {
  const double factor = std::exp(normal_975 * relative_error);
  return {value / factor, value * factor};
}

}  // namespace graphdim::detail
