#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/estimators/detail/bisection.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <numbers>
#include <span>
#include <vector>

// How often a point of the whitened cloud lies within a margin of another.

namespace graphdim::detail {

/// Each point's leading principal components, whitened and put on the unit sphere.
inline matrix<double> whitened_directions(const point_block& points, double condition,
                                          const run_options& run) {
  const symmetric_eigen axes(second_moments(points, run).view(), run);
  const std::vector<double>& values = axes.values();
  const std::size_t kept = rank_rules::count_above(values, values[0] / condition);
  const matrix<double> vectors = axes.vectors(kept, run);
  matrix<double> scores;
  if (is_wide(points)) {  // the eigenvectors of X X^T are the whitened scores themselves
    scores = transposed(vectors.view());
  } else {
    const std::vector<double> means = column_means(points);
    scores = products({.values = points, .means = means}, rows_of(vectors.view()), run);
    for (std::size_t i = 0; i < points.rows(); ++i)
      for (std::size_t c = 0; c < kept; ++c) scores(i, c) /= std::sqrt(values[c]);
  }
  for (std::size_t i = 0; i < points.rows(); ++i) {
    double square = 0;
    for (const double x : scores.row(i)) square += x * x;
    const bool has_direction = square * real(points.rows()) > spectrum_floor * spectrum_floor;
    for (double& x : scores.row(i)) x = has_direction ? x / std::sqrt(square) : 0;
  }
  return scores;
}

/// The margins are 0.60, 0.62, ..., 0.98.
inline constexpr std::size_t margin_count = 20;
inline constexpr double margins_per_unit = 50;
constexpr double margin_at(std::size_t level) { return 0.6 + 0.02 * real(level); }
using margin_counts = std::array<std::uint32_t, margin_count>;

/// For each point, how many others have a product with it from each margin up to the next.
inline std::vector<margin_counts> count_by_margin(const matrix<double>& directions,
                                                  const run_options& run) {
  constexpr std::size_t tile = 192;  // rows at a time, so that their products stay in cache
  const std::size_t n = directions.rows();
  const auto rows_from = [&](std::size_t begin) {
    return matrix_view(directions.row(begin).data(), std::min(tile, n - begin),
                       directions.columns());
  };
  const run_options fixed = fix_thread_count(run);
  std::vector<std::vector<margin_counts>> by_worker(thread_count(fixed));
  parallel_chunks(n, tile, fixed, "pairs", [&](loop_chunk share) {
    std::vector<margin_counts>& counts = by_worker[share.worker];
    counts.resize(n);
    for (std::size_t begin = share.begin; begin < n; begin += tile) {
      const auto products = row_products(rows_from(share.begin), rows_from(begin), nested(run, 0));
      for (std::size_t a = 0; a < products.rows(); ++a) {
        const auto row = products.row(a);
        // The close pairs are listed first, as a branch on each pair would often be mispredicted.
        std::array<std::uint8_t, tile> close;
        std::size_t found = 0;
        for (std::size_t b = begin == share.begin ? a + 1 : 0; b < row.size(); ++b) {
          close[found] = static_cast<std::uint8_t>(b);
          found += row[b] >= margin_at(0) ? 1U : 0U;
        }
        for (const std::size_t b : std::span(close).first(found)) {
          const auto steps = static_cast<std::uint32_t>((row[b] - margin_at(0)) * margins_per_unit);
          const std::size_t level = std::min<std::size_t>(steps, margin_count - 1);
          ++counts[share.begin + a][level];
          ++counts[begin + b][level];
        }
      }
    }
  });
  std::vector<margin_counts> total(n);
  for (const auto& counts : by_worker) {
    for (std::size_t i = 0; i < counts.size(); ++i)
      for (std::size_t level = 0; level < margin_count; ++level)
        total[i][level] += counts[i][level];
  }
  return total;
}

/// The share of pairs whose product reaches the margin of that level.
inline sampled_mean inseparable_share(const std::vector<margin_counts>& counts, std::size_t level) {
  std::vector<double> shares(counts.size());
  for (std::size_t i = 0; i < counts.size(); ++i) {
    for (const std::uint32_t count : std::span(counts[i]).subspan(level))
      shares[i] += count / real(counts.size() - 1);
  }
  return sample_mean(shares, counted_pairs);
}

/// Solves share = (1 - margin^2)^((d - 1) / 2) / (margin sqrt(2 pi d)), the asymptotic share of a
/// sphere's points within the margin of one of them.
inline double sphere_dimension(double share, double margin) {
  return bisect(0, 1e4, [&](double d) {
    return std::pow(1 - margin * margin, (d - 1) / 2) >
           share * margin * std::sqrt(2 * std::numbers::pi * d);
  });
}

}  // namespace graphdim::detail
