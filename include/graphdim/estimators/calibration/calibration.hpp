#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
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

namespace detail {

inline void check_calibration(const calibration& table) {
  const graph_statistic& statistic = table.statistic;
  require(statistic.j >= 1 || statistic.kind != statistic_kind::reach,
          "j is 0; reach needs at least 1 step");
  require(table.points >= 3 && table.points <= max_rows, "a calibration needs samples of 3 to ",
          max_rows, " points, not ", table.points);
  if (statistic.kind != statistic_kind::mst_degree)
    require_neighbors(statistic.k, table.points - 1);
  require(table.candidates.size() >= 2 && table.candidates.size() <= max_candidates,
          "a calibration needs 2 to ", max_candidates, " candidates, not ",
          table.candidates.size());
  int previous = 0;
  for (const auto& [dimension, mean, deviation, mean_error] : table.candidates) {
    require(dimension > previous, "the candidates must be positive and rising, but ", dimension,
            " follows ", previous);
    previous = dimension;
    for (const double number : {mean, deviation, mean_error}) {
      require(number >= 0 && number < 0x1p62, "the calibration of dimension ", dimension, " holds ",
              number, ", which no statistic can give");
    }
  }
}

/// Expects two values or more.
inline calibrated_dimension summarise_samples(int dimension, std::span<const double> values) {
  const double centre = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - centre) * (value - centre);
  const double deviation = std::sqrt(squares / real(values.size() - 1));
  return {dimension, centre, deviation, deviation / std::sqrt(real(values.size()))};
}

}  // namespace detail

/// Simulates the statistic: one search for each candidate and repeat.
inline calibration calibrate(const calibration_options& options = {}, const run_options& run = {}) {
  calibration table{options.statistic, options.points};
  for (const int dimension : options.candidates) table.candidates.push_back({dimension});
  detail::check_calibration(table);
  const std::size_t repeats = options.repeats;
  detail::require(repeats >= 2 && repeats <= max_repeats, "a calibration needs 2 to ", max_repeats,
                  " repeats, not ", repeats);
  detail::require(static_cast<bool>(options.reference), "the reference distribution is empty");

  std::vector<double> values(table.candidates.size() * repeats);
  detail::parallel_for(values.size(), 1, run, "calibrating", [&](std::size_t i) {
    const auto dimension = static_cast<std::size_t>(options.candidates[i / repeats]);
    const std::uint64_t seed =
        random_source(run.seed, dimension * max_repeats + i % repeats).bits();
    const matrix<double> sample = options.reference(options.points, dimension, seed);
    detail::require(sample.rows() == options.points, "the reference distribution gave ",
                    sample.rows(), " points when asked for ", options.points);
    values[i] = measure(sample, options.statistic, detail::nested(run, seed));
  });
  for (std::size_t c = 0; c < table.candidates.size(); ++c) {
    table.candidates[c] = detail::summarise_samples(
        options.candidates[c], std::span(values).subspan(c * repeats, repeats));
  }
  return table;
}

}  // namespace graphdim
