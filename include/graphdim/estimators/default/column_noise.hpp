#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/leading_components.hpp>
#include <graphdim/statistics/detail/column_noise.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <vector>

// Making the noise even across columns. Mixed units, a few huge units and uneven instruments all
// let some columns decide every distance.

namespace graphdim::detail::joint {

/// Of very many columns, the widest few and a random choice of the rest. Those show the dimension
/// as well as all do, and any huge units are among them.
inline point_block with_fewer_columns(const point_block& points, std::uint64_t seed) {
  constexpr std::size_t most = 4096;
  constexpr std::size_t widest = 64;
  if (points.columns() <= most) return points;
  return points.visit([&](auto view) {
    const std::vector<double> variances = column_variances(view, first_indices(view.rows()));
    const double wide = ranked(variances, 1 - real(widest) / real(variances.size()));
    const double chance = real(most - widest) / real(variances.size());
    random_source random(seed, variances.size());
    std::vector<point_index> columns;
    for (point_index c = 0; c < variances.size(); ++c)
      if (random.uniform() < chance || variances[c] > wide) columns.push_back(c);
    matrix<double> chosen(view.rows(), columns.size());
    for (std::size_t i = 0; i < view.rows(); ++i)
      for (std::size_t c = 0; c < columns.size(); ++c) chosen(i, c) = view(i, columns[c]);
    return point_block(std::move(chosen));
  });
}

/// The centred points with each column divided by its noise, if that noise is clearly uneven.
/// Columns that are quieter than most, such as the background of an image, are not blown up to
/// match.
inline std::optional<matrix<double>> with_even_noise(const point_block& points,
                                                     const run_options& run) {
  constexpr std::size_t signal_axes = 32;
  constexpr std::size_t few_columns = 64;
  constexpr double huge_unit = 4;
  if (points.columns() < 3) return {};
  matrix<double> centered = centered_rows(with_fewer_columns(points, run.seed));
  const std::size_t columns = centered.columns();
  std::vector<double> noise = column_spreads(centered.view());
  const leading_components correlations =
      find_leading_components(in_units(centered, noise), signal_axes, run);
  // Uncorrelated columns, such as principal components, would all be taken for noise.
  const double chance_edge = bulk_edge(real(centered.rows()), real(columns));
  if (correlations.count() == 0 || correlations.variances[0] < 1.2 * chance_edge) return {};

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
  return in_units(std::move(centered), std::move(noise));
}

}  // namespace graphdim::detail::joint
