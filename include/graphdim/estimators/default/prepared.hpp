#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/counts.hpp>
#include <graphdim/estimators/default/rounding.hpp>
#include <graphdim/estimators/default/trajectory.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/estimate.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <optional>
#include <utility>
#include <vector>

// From the caller's rows to the points that are measured. Each step that uses what the columns or
// the order of the rows reveal leaves a note.

namespace graphdim::detail::joint {

struct prepared_sample {
  dataset data;
  bool is_counts = false;  ///< If so, lengths and columns are not the caller's.
  std::vector<note> notes{};
  point_block points{};
  evidence found{};  ///< From `points`.
};

/// `origin` describes the rows of `source`, and `rows` are a random sample of the distinct ones.
/// `row_of` gives the caller's number for each.
inline std::optional<prepared_sample> prepare_counts(const point_source& source,
                                                     count_format format,
                                                     std::span<const point_index> rows,
                                                     const provenance& origin,
                                                     const run_options& run) {
  const auto counts = read_counts(source, format, rows, min_points, run);
  if (!counts) return {};
  const dataset components(counts->points, run);
  if (components.size() < min_points) return {};
  provenance whole{.rows = origin.rows,
                   .columns = origin.columns,
                   .duplicates = origin.duplicates,
                   .first_copy = origin.first_copy};
  for (const point_index i : components.origin().row_of_point) {
    const point_index row = counts->rows[i];
    whole.row_of_point.push_back(origin.row_of_point.empty() ? row : origin.row_of_point[row]);
  }
  prepared_sample sample{{components.space(), std::move(whole)}, true};
  sample.notes.push_back(
      {"counts",
       text("Read the columns as ", format.stored == count_format::form::raw ? "" : "normalised ",
            "counts: took their logarithms, and removed each row's total as a factor.")});
  if (counts->shallow_rows > 0) {
    sample.notes.push_back(
        {"shallow-rows", text("Rows left out for their few counts: ", counts->shallow_rows, ".")});
  }
  return sample;
}

/// Counts come straight from the caller's rows, so that sparse ones are never made dense.
inline std::optional<prepared_sample> prepare_counts(const point_source& source,
                                                     std::size_t at_most, const run_options& run) {
  const auto format = find_count_format(source);
  if (!format) return {};
  refuse_distance_matrix(source);
  const std::vector<point_index> distinct = classify_rows(source, run).distinct;
  const provenance origin{.rows = source.rows(),
                          .columns = source.columns(),
                          .duplicates = source.rows() - distinct.size()};
  return prepare_counts(source, *format,
                        std::span(distinct).first(std::min(distinct.size(), at_most)), origin, run);
}

inline std::optional<prepared_sample> prepare_counts(const dataset& data, const run_options& run) {
  if (!data.offers().coordinates) return {};
  return data.coordinates().visit([&](auto view) -> std::optional<prepared_sample> {
    const auto format = find_count_format(view);
    if (!format) return {};
    return prepare_counts(view, *format, first_indices(view.rows()), data.origin(), run);
  });
}

inline prepared_sample choose_rows(const data_source& source, const estimate_options& options,
                                   const run_options& run) {
  if (options.adapt && source.points())
    if (auto counts = prepare_counts(*source.points(), options.max_rows, run)) return *counts;
  const dataset data =
      begin_estimate(listed::estimate, source, min_points, run, options.max_rows).independent();
  require(data.size() >= min_points, "auto needs at least ", min_points,
          " points outside each other's time window, but there are ", data.size());
  if (options.adapt && !source.points())
    if (auto counts = prepare_counts(data, run)) return *counts;
  return {data};
}

inline void thin_trajectory(prepared_sample& sample, const run_options& run) {
  const std::vector<point_index>& kept = sample.found.kept;
  std::vector<point_index> times;
  times.reserve(kept.size());
  for (const point_index i : kept) times.push_back(sample.data.origin().row_of_point[i]);
  auto frames = independent_frames(sample.found, times, run);
  if (!frames) return;
  for (point_index& frame : *frames) frame = kept[frame];
  const auto [first, last] = std::ranges::minmax(times);
  sample.notes.push_back(
      {"trajectory",
       text("The rows follow a path that keeps returning, so the answer is for the space that it "
            "explores, from one row in each time window of ",
            std::lround(real(last - first) / real(frames->size())), ".")});
  sample.data = sample.data.subset(*frames);
  sample.points = sample.data.coordinates();
  sample.found = gather_evidence(sample.points, run);
}

inline void undo_rounding(prepared_sample& sample, const run_options& run) {
  const provenance& origin = sample.data.origin();
  if (sample.points.columns() != origin.varying_columns.size()) return;
  const auto rounded = find_rounded_columns(sample.points, sample.found, run);
  if (rounded.empty()) return;
  for (const auto [column, step] : rounded) {
    sample.notes.push_back(
        note_on_column("rounded-column", origin.varying_columns[column],
                       text("is rounded to steps of ", step * origin.unit,
                            ", which slice the cloud, so each value was spread over its step.")));
  }
  sample.points = unrounded(sample.points, rounded, run.seed);
  sample.found = gather_evidence(sample.points, run);
}

inline prepared_sample prepare_sample(const data_source& source, const estimate_options& options,
                                      const run_options& run) {
  prepared_sample sample = choose_rows(source, options, run);
  sample.points = sample.data.coordinates();
  sample.found = gather_evidence(sample.points, run);
  if (options.adapt) {
    thin_trajectory(sample, run);
    undo_rounding(sample, run);
  }
  return sample;
}

}  // namespace graphdim::detail::joint
