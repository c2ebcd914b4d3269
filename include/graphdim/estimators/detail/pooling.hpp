#pragma once

#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/pooling.hpp>
#include <vector>

namespace graphdim::detail {

/// `value_at(i)` for each i below `count`. `cost` is a rough count of operations a call.
inline std::vector<double> pointwise(std::size_t count, std::size_t cost, const run_options& run,
                                     const std::function<double(std::size_t)>& value_at) {
  std::vector<double> values(count);
  parallel_for(count, 1 + 50'000 / cost, run, "estimating",
               [&](std::size_t i) { values[i] = value_at(i); });
  return values;
}

/// The value and the interval of pooled dimensions, of which some may be infinite.
inline dimension_estimate pool_dimensions(std::vector<double> dimensions, pooling how,
                                          double design_effect) {
  if (how == pooling::median) {
    const double reach = normal_975 / 2 * std::sqrt(design_effect / real(dimensions.size()));
    const auto at = [&](double share) { return interpolated_quantile(dimensions, share); };
    return {.value = at(0.5), .interval = sampled_mean{0.5, reach}.interval(at)};
  }
  if (how == pooling::mean) {
    const sampled_mean average = sample_mean(dimensions, design_effect);
    return {.value = average.value, .interval = average.interval()};
  }
  for (double& dimension : dimensions) dimension = 1 / dimension;
  const sampled_mean inverse = sample_mean(dimensions, design_effect);
  return {.value = 1 / inverse.value, .interval = inverse.inverse_interval()};
}

}  // namespace graphdim::detail
