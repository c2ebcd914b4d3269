#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/statistics/graph_statistic.hpp>
#include <span>
#include <vector>

namespace graphdim {

inline constexpr std::size_t max_candidates = 10'000;
inline constexpr std::size_t max_repeats = 1'000'000;

/// How a statistic is distributed over samples of one dimension.
struct calibrated_dimension {
  int dimension = 0;
  double mean = 0;
  double deviation = 0;   ///< The standard deviation over samples.
  double mean_error = 0;  ///< The standard error of `mean`.

  friend bool operator==(const calibrated_dimension&, const calibrated_dimension&) = default;
};

/// What a classifier compares with: a statistic's distribution on samples of one size.
struct calibration {
  graph_statistic statistic{};
  std::size_t points = 0;
  std::vector<calibrated_dimension> candidates{};  ///< By rising dimension.

  friend bool operator==(const calibration&, const calibration&) = default;
};

/// The defaults are the set-up of Brito, Quiroz and Yukich (2013).
struct calibration_options {
  graph_statistic statistic{};
  std::vector<int> candidates{2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12};
  std::size_t points = 1000;
  std::size_t repeats = 100;
  /// Draws `reference(points, dimension, seed)`. Called from several threads at once.
  std::function<matrix<double>(std::size_t, std::size_t, std::uint64_t)> reference = sample_cube;
};

/// Simulates the statistic: one search for each candidate and repeat.
calibration calibrate(const calibration_options& options = {}, const run_options& run = {});

namespace detail {

/// Throws `data_error` unless the table is one that `calibrate` could have made.
void check_calibration(const calibration& table);

/// Expects two values or more.
calibrated_dimension summarize_samples(int dimension, std::span<const double> values);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/calibration/calibration.ipp>
#endif
