#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/cube_models.hpp>
#include <optional>

namespace graphdim {
namespace detail {

inline const cube_model* find_cube_model(const graph_statistic& statistic) {
  const auto found = std::ranges::find(cube_models, statistic, &cube_model::statistic);
  return found == cube_models.end() ? nullptr : &*found;
}

inline calibrated_dimension predict(const cube_model& model, int dimension, double points) {
  if (dimension == 1) {
    const double deviation = std::sqrt(model.line_variance / points);
    const double limit_error = std::sqrt(model.line_variance / real(largest_builtin_sample)) / 4;
    return {1, model.line_limit + model.line_ends / points, deviation, limit_error};
  }
  const double simulated = std::min(points, real(largest_builtin_sample));
  const double variance = std::exp(model.log_variance(dimension, simulated));
  const double fit_variance =
      std::exp(model.log_fit_variance(dimension, simulated)) * variance / simulated;
  // Past the simulations the mean goes on drifting with log n, ever more slowly. The drift is taken
  // as 0.6 of what the pace of the last three doublings would give, give or take 0.3.
  const double mean = model.mean(dimension, simulated);
  const double steady_drift =
      (mean - model.mean(dimension, simulated / 8)) * std::log2(points / simulated) / 3;
  return {dimension, mean + 0.6 * steady_drift, std::sqrt(variance / points),
          std::hypot(std::sqrt(fit_variance), 0.3 * steady_drift)};
}

}  // namespace detail

GRAPHDIM_INLINE std::optional<calibration> builtin_calibration(const graph_statistic& statistic,
                                                               std::size_t points) {
  detail::require<option_error>(points >= detail::smallest_builtin_sample,
                                "the built-in calibration starts at ",
                                detail::smallest_builtin_sample, " points, not ", points);
  const detail::cube_model* model = detail::find_cube_model(statistic);
  if (model == nullptr) return std::nullopt;
  calibration table{statistic, points};
  for (int dimension = 1; dimension <= detail::largest_builtin_dimension; ++dimension)
    table.candidates.push_back(detail::predict(*model, dimension, detail::real(points)));
  return table;
}

}  // namespace graphdim
