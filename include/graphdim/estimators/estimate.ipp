#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/answer.hpp>
#include <graphdim/estimators/default/fewer_points.hpp>
#include <graphdim/estimators/default/parts.hpp>
#include <graphdim/estimators/default/prepared.hpp>
#include <graphdim/estimators/default/sparse_rows.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/estimate.hpp>
#include <utility>

namespace graphdim {
namespace detail::joint {

static_assert(estimate_options().max_rows == max_points);

/// No dimension is above the number of columns, though a period doubles them on the way here.
inline int column_bound(const provenance& origin) {
  const std::size_t columns = origin.varying_columns.size();
  return static_cast<int>(columns > 0 ? columns : max_columns);
}

/// The answer for the sample as one piece or, if it is mixed, for its parts.
inline dimension_estimate answer_sample(const prepared_sample& sample, std::span<const view> views,
                                        bool adapt, const run_options& run) {
  const auto answer_piece = [&](const point_block& points, std::span<const view> seen) {
    dimension_estimate result = answer(seen, column_bound(sample.data.origin()), run);
    const auto bound = adapt ? sparsity_bound(points) : std::nullopt;
    if (!bound || *bound >= result.interval->high) return result;
    result = answer(seen, *bound, run);
    result.notes.push_back({"sparse-rows", text("Most rows have at most ", *bound,
                                                " non-zeros, which bounds their dimension.")});
    return result;
  };
  const auto answer_part = [&](std::span<const point_index> members) {
    const point_block points = sample.points.select(members);
    return answer_piece(points, gather_views(gather_evidence(points, run), adapt, run));
  };

  dimension_estimate whole = answer_piece(sample.points, views);
  const std::vector<estimated_part> parts = find_parts(views, whole.value, answer_part);
  if (parts.size() > 1) return mixed_answer(parts, whole, sample.data.origin().row_of_point);
  if (whole.verdict == verdict_kind::unresolved) return whole;
  // The reading of fewer points says something of the answer only where the reader gave it.
  if (std::abs(views[0].summary.value - whole.value) < 0.5) note_drift(views[0], run, whole);
  allow_for_scan_lines(views[0].found, run, whole);
  return whole;
}

inline void note_preparation(const prepared_sample& sample, std::span<const view> views,
                             dimension_estimate& result) {
  std::vector<note>& notes = result.notes;
  notes.insert(notes.begin(), sample.notes.begin(), sample.notes.end());
  if (views.back().place.evened) {
    notes.push_back({"columns-evened",
                     "The columns differ in unit or in noise, so they were also measured with each "
                     "divided by its noise."});
  }
  const evidence& found = views[0].found;
  if (found.outliers > 0)
    notes.push_back({"outliers", text("Rows left out as far outliers: ", found.outliers, ".")});
  if (found.near_duplicates > 0) {
    notes.push_back({"near-duplicates", text("Rows left out as near-duplicates of others: ",
                                             found.near_duplicates, ".")});
  }
}

inline void note_limits(const provenance& origin, dimension_estimate& result) {
  const auto [low, high] = *result.interval;
  if (result.verdict == verdict_kind::single && high - low > std::max(1.0, result.value / 2)) {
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

}  // namespace detail::joint

GRAPHDIM_INLINE dimension_estimate estimate(const data_source& source,
                                            const estimate_options& options,
                                            const run_options& run) {
  namespace joint = detail::joint;
  detail::require<option_error>(
      options.max_rows >= joint::min_points && options.max_rows <= joint::max_points,
      "max_rows is ", options.max_rows, "; the calibration covers ", joint::min_points, " to ",
      joint::max_points);
  joint::prepared_sample sample = joint::prepare_sample(source, options, run);
  const std::vector<joint::view> views =
      joint::gather_views(std::move(sample.found), options.adapt, run);

  dimension_estimate result = joint::answer_sample(sample, views, options.adapt, run);
  if (sample.is_counts) {  // these would be in coordinates that the caller never sees
    result.scale.reset();
    result.noise.reset();
    result.linear_rank.reset();
  }
  joint::note_preparation(sample, views, result);
  joint::note_limits(sample.data.origin(), result);
  return detail::finish_estimate(detail::listed::estimate, sample.data, std::move(result));
}

}  // namespace graphdim
