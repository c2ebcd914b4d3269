#pragma once

#include <algorithm>
#include <graphdim/inputs/cosine.hpp>
#include <graphdim/inputs/delay_embedding.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <graphdim/inputs/neighbor_table.hpp>
#include <graphdim/inputs/norms.hpp>
#include <graphdim/inputs/periodic.hpp>
#include <graphdim/inputs/time_window.hpp>
#include <graphdim/plans/geometry.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/standardize.hpp>
#include <span>
#include <utility>

namespace graphdim {
namespace detail {

inline dataset given_distances(const point_source& values, const geometry_options& geometry,
                               const run_options& run) {
  const distance_options options{.squared = geometry.squared};
  if (values.rows() > 1 && values.columns() > 1) return from_distance_matrix(values, options, run);
  return values.block(run).visit([&](auto view) {
    return from_condensed_distances(std::span(view.data(), view.rows() * view.columns()), options,
                                    run);
  });
}

inline dataset given_neighbors(const named_cloud& cloud, const geometry_options& geometry,
                               const run_options& run) {
  const neighbor_table_options options{geometry.squared, geometry.self_column,
                                       geometry.sampled_queries, geometry.euclidean};
  return cloud.indices ? from_neighbor_table(cloud.points, *cloud.indices, options, run)
                       : from_neighbor_distances(cloud.points, options, run);
}

inline data_source under_distance(const point_source& points, const geometry_options& geometry,
                                  const run_options& run) {
  const bool is_periodic = !geometry.period.empty();
  switch (geometry.metric) {
    case metric_kind::cosine:
      return with_cosine_distance(points, run);
    case metric_kind::manhattan:
      return is_periodic ? with_periodic_manhattan_distance(points, geometry.period, run)
                         : with_manhattan_distance(points, run);
    case metric_kind::chebyshev:
      return is_periodic ? with_periodic_chebyshev_distance(points, geometry.period, run)
                         : with_chebyshev_distance(points, run);
    case metric_kind::hamming:
      return with_hamming_distance(points, run);
    default:
      return is_periodic ? data_source(with_periods(points, geometry.period, run)) : points;
  }
}

inline data_source in_space(const named_cloud& cloud, const geometry_options& geometry,
                            const run_options& run) {
  require<unsupported_input>(
      geometry.input == input_kind::points || !cloud.points.is_sparse(),
      "this is a sparse matrix, whose missing entries would count as distances of 0; give a full "
      "matrix, or each point's distances to its neighbours as a dense array");
  if (geometry.input == input_kind::distances) return given_distances(cloud.points, geometry, run);
  if (geometry.input == input_kind::neighbors) return given_neighbors(cloud, geometry, run);
  if (!geometry.standardize) return under_distance(cloud.points, geometry, run);
  refuse_distance_matrix(cloud.points);  // once standardised, it would no longer look like one
  if (geometry.metric != metric_kind::cosine)
    return under_distance(in_equal_units(cloud.points, run), geometry, run);
  require_room_for_dense(cloud.points, cloud.points.rows(), cloud.points.columns());
  return under_distance(standardized(cloud.points, run), geometry, run);  // angles need the centre
}

/// One row or one column, as a column.
inline point_block series_of(const point_source& values, bool standardize, const run_options& run) {
  require<unsupported_input>(values.columns() == 1 || values.rows() == 1,
                             "an embedding takes one series, but there are ", values.columns(),
                             " columns; choose one");
  const point_block copy = values.convert<double>(run);
  const matrix_view column(copy.as<double>().data(), values.rows() * values.columns(), 1);
  return (standardize ? standardized(column, run) : point_source(column)).convert<double>(run);
}

}  // namespace detail

GRAPHDIM_INLINE void check_geometry(const geometry_options& geometry,
                                    const option_spelling& spelling) {
  const auto spelled = [&](std::string_view name, std::string_view value = {}) {
    if (spelling) return spelling(name, value);
    return detail::text(name, value.empty() ? "" : "=", value);
  };
  const auto needs = [&](std::string_view name, bool is_given, bool holds, std::string_view other,
                         std::string_view value = {}) {
    if (is_given && !holds)
      detail::fail<option_error>(spelled(name), " needs ", spelled(other, value));
  };
  const bool is_periodic = !geometry.period.empty();
  const bool is_embedded = !geometry.embed.empty();
  const bool is_points = geometry.input == input_kind::points;
  const bool is_table = geometry.input == input_kind::neighbors;
  needs("metric", geometry.metric != metric_kind::euclidean, is_points, "input", "points");
  needs("standardize", geometry.standardize, is_points, "input", "points");
  needs("period", is_periodic, is_points, "input", "points");
  needs("embed", is_embedded, is_points, "input", "points");
  needs("lag", geometry.lag.has_value(), is_embedded, "embed");
  needs("stride", geometry.stride.has_value(), is_embedded, "embed");
  needs("squared", geometry.squared, !is_points, "input", "distances or neighbors");
  needs("self_column", geometry.self_column.has_value(), is_table, "input", "neighbors");
  needs("sampled_queries", geometry.sampled_queries, is_table, "input", "neighbors");
  needs("euclidean", geometry.euclidean, is_table, "input", "neighbors");
  if (is_periodic && (geometry.standardize || geometry.metric == metric_kind::cosine)) {
    detail::fail<option_error>(
        spelled("period"), " does not go with ",
        geometry.standardize ? spelled("standardize") : spelled("metric", "cosine"),
        ", whose result would depend on where the circle is cut");
  }
  if (is_periodic && geometry.metric == metric_kind::hamming) {
    detail::fail<option_error>(spelled("period"), " does not go with ",
                               spelled("metric", "hamming"), ", under which values are symbols");
  }
  if (std::ranges::any_of(geometry.period, [](double period) { return !(period >= 0); })) {
    detail::fail<option_error>(spelled("period"),
                               " takes positive lengths, or 0 for a column that is not periodic");
  }
  if (std::ranges::count(geometry.embed, 0U) > 0 || geometry.lag == 0U || geometry.stride == 0U) {
    detail::fail<option_error>(spelled("embed"), ", ", spelled("lag"), " and ", spelled("stride"),
                               " must each be at least 1");
  }
}

GRAPHDIM_INLINE std::vector<geometry_options> each_embedding(const geometry_options& geometry) {
  if (geometry.embed.empty()) return {geometry};
  std::vector<geometry_options> each;
  geometry_options one = geometry;
  for (const std::size_t delays : geometry.embed) {
    one.embed.assign(1, delays);
    each.push_back(one);
  }
  return each;
}

GRAPHDIM_INLINE measured_cloud::measured_cloud(const named_cloud& cloud,
                                               const geometry_options& geometry,
                                               const run_options& run)
    : cloud_(&cloud) {
  check_geometry(geometry);
  detail::require<option_error>(geometry.embed.size() <= 1,
                                "this call takes one number of delays, not a list");
  detail::require<option_error>(!cloud.indices || geometry.input == input_kind::neighbors,
                                "indices need input=neighbors");
  if (!geometry.embed.empty()) {
    embed(geometry, run);
    return;
  }
  source_ = detail::in_space(cloud, geometry, run);
  if (geometry.time_window) source_ = with_time_window(*source_, *geometry.time_window, run);
}

GRAPHDIM_INLINE void measured_cloud::embed(const geometry_options& geometry,
                                           const run_options& run) {
  const point_block values = detail::series_of(cloud_->points, geometry.standardize, run);
  const std::span series(values.as<double>().data(), values.rows());
  const auto [lag, stride, window] =
      embedding_options{geometry.lag, geometry.stride, geometry.time_window}.chosen_for(series);
  delays_ = geometry.embed[0];
  stride_ = *stride;
  const matrix<double> points = delay_embedding(series, *delays_, *lag, stride_);
  source_ = with_time_window(detail::under_distance(points, geometry, run), *window / stride_, run);
  embedding_note_ = {"delay-embedding",
                     detail::text("Embedded with a lag of ", *lag, ", a stride of ", stride_,
                                  " and a time window of ", *window, ".")};
}

GRAPHDIM_INLINE void measured_cloud::annotate(std::vector<note>& notes) const {
  for (note& remark : notes) {
    // The rows and columns of an embedding are not the cloud's.
    if (delays_ && remark.row) {
      remark = restated(remark, detail::text("The point that begins at value ",
                                             *remark.row * stride_, " (counted from 0)"));
      remark.row = *remark.row * stride_;
    }
    if (!delays_ && (remark.column || remark.row) && cloud_->restate)
      remark = cloud_->restate(std::move(remark));
  }
  notes.insert(notes.end(), cloud_->notes.begin(), cloud_->notes.end());
  if (embedding_note_) notes.push_back(*embedding_note_);
}

GRAPHDIM_INLINE data_source with_geometry(const point_source& points,
                                          const geometry_options& geometry,
                                          const run_options& run) {
  const named_cloud cloud{"", points};
  return measured_cloud(cloud, geometry, run).source();
}

GRAPHDIM_INLINE linear_spectrum spectrum_of(const named_cloud& cloud,
                                            const geometry_options& geometry,
                                            const spectrum_options& options,
                                            const run_options& run) {
  for (const auto& [name, value] : changed_options(geometry)) {
    detail::require<option_error>(name == "standardize",
                                  "spectrum reads plain coordinates, and does not take ", name);
  }
  const measured_cloud measured(cloud, geometry, run);
  linear_spectrum found = spectrum(*measured.source().points(), options, run);
  measured.annotate(found.notes);
  return found;
}

}  // namespace graphdim
