#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/answer.hpp>
#include <graphdim/estimators/default/column_notes.hpp>
#include <graphdim/estimators/detail/frame.hpp>

namespace graphdim {

struct estimate_options {
  /// With more distinct rows than this, a random sample is used. The calibration ends at the
  /// default.
  std::size_t max_rows = detail::joint::max_points;

  static constexpr detail::method_info method{"auto",
                                              {.any_distance = true, .locally_euclidean = true}};
  void for_each_option(auto visit) { visit("max_rows", max_rows); }
  /// It reads the caller's rows itself, so a plan hands it the source unprepared.
  static constexpr bool samples_rows = true;
  /// It searches its own cleaned sample, not the full data.
  static std::size_t neighbors() { return 0; }
};

namespace detail::joint {

inline void note_set_aside(const evidence& found, dimension_estimate& result) {
  if (found.outliers > 0)
    result.notes.push_back(
        {"outliers", text("Rows left out as far outliers: ", found.outliers, ".")});
  if (found.near_duplicates > 0) {
    result.notes.push_back({"near-duplicates", text("Rows left out as near-duplicates of others: ",
                                                    found.near_duplicates, ".")});
  }
}

inline void note_limits(const provenance& origin, dimension_estimate& result) {
  const auto [low, high] = *result.interval;
  if (high - low > std::max(1.0, result.value / 2)) {
    result.notes.push_back({"uncertain", text("This sample cannot tell the dimensions from ", low,
                                              " to ", high, " apart.")});
  }
  const std::size_t columns = origin.varying_columns.size();
  if (columns > 1 && result.value > real(columns) - 0.5) {
    result.notes.push_back({"fills-columns", text("The points fill all ", columns,
                                                  " varying columns. If those are a projection, "
                                                  "the original dimension may be higher.")});
  }
}

/// Compares the answer with that for a quarter of the points.
inline void note_drift(evidence found, const run_options& run, dimension_estimate& result) {
  const std::size_t quarter = found.rows() / 4;
  if (quarter < 2 * min_points) return;
  const double earlier = answer(thinned(std::move(found), quarter, run), run).value;
  if (std::abs(earlier - result.value) <= std::max(0.5, 0.1 * result.value)) return;
  result.notes.push_back({"changes-with-sample-size",
                          text("The answer still changes with sample size: ", quarter,
                               " of the points give ", std::round(10 * earlier) / 10, ".")});
}

}  // namespace detail::joint

/// The default method: the posterior of Brito, Quiroz and Yukich's eq. 11, given their three graph
/// statistics, distance ratios, neighbour angles and local spectra at once, and calibrated on
/// simulated manifolds of many kinds. docs/default-method.md describes it.
/// Reads every row once, then works on at most `max_rows`. Throws `error` on NaN, infinity, or
/// fewer than 30 distinct points.
inline dimension_estimate estimate(const data_source& source, const estimate_options& options = {},
                                   const run_options& run = {}) {
  namespace joint = detail::joint;
  detail::require(options.max_rows >= joint::min_points && options.max_rows <= joint::max_points,
                  "max_rows is ", options.max_rows, "; the calibration covers ", joint::min_points,
                  " to ", joint::max_points);
  const dataset data = detail::begin_estimate(estimate_options::method, source, joint::min_points,
                                              run, options.max_rows)
                           .independent();
  detail::require(data.size() >= joint::min_points, "auto needs at least ", joint::min_points,
                  " points outside each other's time window, but there are ", data.size());
  const point_block points = data.coordinates();
  joint::evidence found = joint::gather_evidence(points, run);

  dimension_estimate result = joint::answer(found, run);
  if (points.columns() == data.origin().varying_columns.size() && data.offers().coordinates)
    if (auto note = joint::suspect_column(points, data.origin()))
      result.notes.push_back(std::move(*note));
  joint::note_limits(data.origin(), result);
  joint::note_set_aside(found, result);
  joint::note_drift(std::move(found), run, result);
  return detail::finish_estimate(estimate_options::method, data, std::move(result));
}

}  // namespace graphdim
