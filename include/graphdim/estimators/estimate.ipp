#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/answer.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/estimate.hpp>
#include <utility>

namespace graphdim {
namespace detail::joint {

static_assert(estimate_options().max_rows == max_points);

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

GRAPHDIM_INLINE dimension_estimate estimate(const data_source& source,
                                            const estimate_options& options,
                                            const run_options& run) {
  namespace joint = detail::joint;
  detail::require<option_error>(
      options.max_rows >= joint::min_points && options.max_rows <= joint::max_points,
      "max_rows is ", options.max_rows, "; the calibration covers ", joint::min_points, " to ",
      joint::max_points);
  const dataset data = detail::begin_estimate(detail::listed::estimate, source, joint::min_points,
                                              run, options.max_rows)
                           .independent();
  detail::require(data.size() >= joint::min_points, "auto needs at least ", joint::min_points,
                  " points outside each other's time window, but there are ", data.size());
  const point_block points = data.coordinates();
  joint::evidence found = joint::gather_evidence(points, run);

  dimension_estimate result = joint::answer(found, run);
  joint::note_limits(data.origin(), result);
  joint::note_set_aside(found, result);
  joint::note_drift(std::move(found), run, result);
  return detail::finish_estimate(detail::listed::estimate, data, std::move(result));
}

}  // namespace graphdim
