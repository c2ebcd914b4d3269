#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/column_noise.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <vector>

// Making the noise even across columns. Mixed units, a few huge units and uneven instruments all
// let some columns decide every distance.

namespace graphdim::detail::joint {

/// The points with each column divided by its noise, if that noise is clearly uneven. Columns that
/// are quieter than most, such as the background of an image, are not blown up to match.
inline std::optional<matrix<double>> with_even_noise(const matrix<double>& centered,
                                                     const run_options& run) {
  constexpr std::size_t signal_axes = 32;
  constexpr std::size_t few_columns = 64;
  constexpr double huge_unit = 4;
  const std::size_t columns = centered.columns();
  if (columns < 3) return {};
  std::vector<double> noise = column_spreads(centered.view());
  const leading_components correlations =
      find_leading_components(in_units(centered, noise), signal_axes, run);
  // Uncorrelated columns, such as principal components, would all be taken for noise.
  const double chance_edge = bulk_edge(real(centered.rows()), real(columns));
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
