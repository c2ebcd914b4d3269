#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

struct estimate_options {
  /// With more distinct rows than this, a random sample is used. The calibration ends at the
  /// default.
  std::size_t max_rows = 10'000;
  /// Use what the columns and the order of the rows reveal: counts, units, rounding, zeros, a
  /// trajectory. Without it, the answer depends on the distances between the points alone.
  bool adapt = true;

  void for_each_option(auto visit) {
    visit("max_rows", max_rows);
    visit("adapt", adapt);
  }
  /// It reads the caller's rows itself, so a plan hands it the source unprepared.
  static constexpr bool samples_rows = true;
  /// It searches its own cleaned sample, not the full data.
  static std::size_t neighbors() { return 0; }
};

/// The default method: the posterior of Brito, Quiroz and Yukich's eq. 11, given their three graph
/// statistics, distance ratios, neighbour angles and local spectra at once, and calibrated on
/// simulated manifolds of many kinds. docs/default-method.md describes it.
/// Reads every row once, then works on at most `max_rows`. Throws `error` on NaN, infinity, or
/// fewer than 30 distinct points.
dimension_estimate estimate(const data_source& source, const estimate_options& options = {},
                            const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/estimate.ipp>
#endif
