#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/column_variances.hpp>
#include <vector>

// How much noise each column holds, and the points in those units.

namespace graphdim::detail {

/// A column whose unit is 0 becomes 0.
inline matrix<double> in_units(matrix<double> points, std::vector<double> units) {
  for (double& unit : units) unit = unit > 0 ? 1 / unit : 0;
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t c = 0; c < units.size(); ++c) points(i, c) *= units[c];
  return points;
}

/// The share of each standardised column's variance that the other columns do not predict: one over
/// the diagonal of the inverse correlation matrix. What the components leave of a column is taken
/// for one more axis. A ridge bounds the shares below, so that no column can run away.
inline std::vector<double> unpredicted_shares(const leading_components& correlations) {
  constexpr double least_ridge = 0.003;
  const std::size_t columns = correlations.axes.columns();
  const std::size_t head = correlations.count() / 2;
  const double ridge = least_ridge + 0.2 * correlations.variance_past(head) / real(columns - head);
  std::vector<double> shares(columns);
  for (std::size_t c = 0; c < columns; ++c) {
    double precision = 0;
    double weight_left = 1;
    double variance_left = 1;
    for (std::size_t axis = 0; axis < correlations.count(); ++axis) {
      const double weight = std::pow(correlations.axes(axis, c), 2);
      precision += weight / (correlations.variances[axis] + ridge);
      weight_left -= weight;
      variance_left -= weight * correlations.variances[axis];
    }
    if (weight_left > 0)
      precision += weight_left / (std::max(variance_left, 0.0) / weight_left + ridge);
    shares[c] = 1 / precision;
  }
  return shares;
}

}  // namespace graphdim::detail
