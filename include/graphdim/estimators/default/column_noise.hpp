#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <vector>

// Making the noise even across columns. Mixed units, a few huge units and uneven instruments all
// let some columns decide every distance.

namespace graphdim::detail::joint {

/// The standard deviation of each column of centred points.
inline std::vector<double> column_spreads(const matrix<double>& centered) {
  std::vector<double> spreads(centered.columns());
  for (std::size_t i = 0; i < centered.rows(); ++i)
    for (std::size_t c = 0; c < spreads.size(); ++c) spreads[c] += centered(i, c) * centered(i, c);
  for (double& sum : spreads) sum = std::sqrt(sum / real(centered.rows() - 1));
  return spreads;
}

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

/// The points with each column divided by its noise, if that noise is clearly uneven. Columns that
/// are quieter than most, such as the background of an image, are not blown up to match.
inline std::optional<matrix<double>> with_even_noise(const matrix<double>& centered,
                                                     const run_options& run) {
  constexpr std::size_t signal_axes = 32;
  constexpr std::size_t few_columns = 64;
  constexpr double huge_unit = 4;
  const std::size_t columns = centered.columns();
  if (columns < 3) return {};
  std::vector<double> noise = column_spreads(centered);
  const leading_components correlations =
      find_leading_components(in_units(centered, noise), signal_axes, run);
  // Uncorrelated columns, such as principal components, would all be taken for noise.
  const double chance_edge = std::pow(1 + std::sqrt(real(columns) / real(centered.rows())), 2);
  if (correlations.variances[0] < 1.2 * chance_edge) return {};

  const std::vector<double> shares = unpredicted_shares(correlations);
  for (std::size_t c = 0; c < columns; ++c) noise[c] *= std::sqrt(shares[c]);
  // In a short table every column is a measurement of its own, however small its unit.
  const bool is_short = columns <= few_columns;
  const double quietest = is_short ? 0 : ranked(noise, 0.7) / 3;
  std::vector<double> logs;
  for (double& level : noise) {
    level = std::max(level, quietest);
    if (level > 0) logs.push_back(std::log(level));
  }
  const bool is_uneven = spread(logs) > (is_short ? 0.3 : 0.65);
  if (!is_uneven && std::ranges::max(noise) < huge_unit * ranked(noise, 0.9)) return {};
  return in_units(centered, std::move(noise));
}

}  // namespace graphdim::detail::joint
