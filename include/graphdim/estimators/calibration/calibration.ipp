#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/calibration/calibration.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <span>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE void check_calibration(const calibration& table) {
  const graph_statistic& statistic = table.statistic;
  require(statistic.j >= 1 || statistic.kind != statistic_kind::reach,
          "j is 0; reach needs at least 1 step");
  require(table.points >= 3 && table.points <= max_rows, "a calibration needs samples of 3 to ",
          max_rows, " points, not ", table.points);
  require(statistic.kind == statistic_kind::mst_degree ||
              (statistic.k >= 1 && statistic.k < table.points),
          "k is ", statistic.k, ", but samples of ", table.points, " points allow 1 to ",
          table.points - 1);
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

GRAPHDIM_INLINE calibrated_dimension summarize_samples(int dimension,
                                                       std::span<const double> values) {
  const double center = mean(values);
  double squares = 0;
  for (const double value : values) squares += (value - center) * (value - center);
  const double deviation = std::sqrt(squares / real(values.size() - 1));
  return {dimension, center, deviation, deviation / std::sqrt(real(values.size()))};
}

}  // namespace detail

GRAPHDIM_INLINE calibration calibrate(const calibration_options& options, const run_options& run) {
  calibration table{options.statistic, options.points};
  for (const int dimension : options.candidates) table.candidates.push_back({dimension});
  try {
    detail::check_calibration(table);
  } catch (const error& failure) {
    throw option_error(failure.what());  // so far the table holds nothing but the options
  }
  const std::size_t repeats = options.repeats;
  detail::require<option_error>(repeats >= 2 && repeats <= max_repeats, "a calibration needs 2 to ",
                                max_repeats, " repeats, not ", repeats);
  detail::require<option_error>(static_cast<bool>(options.reference),
                                "the reference distribution is empty");

  std::vector<double> values(table.candidates.size() * repeats);
  parallel_for(values.size(), 1, run, "calibrating", [&](std::size_t i) {
    const auto dimension = static_cast<std::size_t>(options.candidates[i / repeats]);
    const std::uint64_t seed =
        random_source(run.seed, dimension * max_repeats + i % repeats).bits();
    const matrix<double> sample = options.reference(options.points, dimension, seed);
    detail::require<option_error>(sample.rows() == options.points,
                                  "the reference distribution gave ", sample.rows(),
                                  " points when asked for ", options.points);
    values[i] = measure(sample, options.statistic, detail::nested(run, seed));
  });
  for (std::size_t c = 0; c < table.candidates.size(); ++c) {
    table.candidates[c] = detail::summarize_samples(
        options.candidates[c], std::span(values).subspan(c * repeats, repeats));
  }
  return table;
}

}  // namespace graphdim
