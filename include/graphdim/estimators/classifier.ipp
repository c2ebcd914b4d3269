#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/cube_check.hpp>
#include <graphdim/estimators/calibration/posterior.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

static_assert(neighbors_to_classify(0) == cube_distances::rank);

inline method_info classifier_of(const graph_statistic& statistic) {
  if (statistic.kind == statistic_kind::reach) return listed::reach_classifier;
  if (statistic.kind == statistic_kind::mst_degree) return listed::mst_degree_classifier;
  return listed::mutual_neighbors_classifier;
}

/// Calibrations are of independent points, so a trajectory is thinned to its time window.
inline dataset begin_classifier(const graph_statistic& statistic, const data_source& source,
                                std::size_t min_points, const run_options& run) {
  const method_info method = classifier_of(statistic);
  require<option_error>(statistic.j >= 1 || statistic.kind != statistic_kind::reach,
                        "j is 0; reach needs at least 1 step");
  require<option_error>(statistic.k >= 1 || statistic.kind == statistic_kind::mst_degree,
                        "k is 0; ", method.name, " needs at least 1 neighbour");
  require<option_error>(statistic.k < max_rows, method.name, " cannot use ", statistic.k,
                        " neighbours; lower k");
  const std::size_t needed = std::max(min_points, statistic.k + 1);
  return begin_estimate(method, begin_estimate(method, source, needed, run).independent(), needed,
                        run);
}

/// The statistics drift with the sample size, so data larger than the calibration is split into
/// disjoint samples of its size. This is the first. A neighbour table cannot be split.
inline dataset first_sample(const dataset& data, const calibration& table) {
  return data.offers().any_distance ? data.sample(table.points) : data;
}

inline observation observe(const dataset& data, const dataset& first,
                           const graph_statistic& statistic, const run_options& run) {
  constexpr std::size_t most_samples = 64;  // by then the calibration's own error dominates
  constexpr std::size_t most_points = 1U << 20U;
  const std::size_t size = first.size();
  const std::size_t affordable = std::clamp<std::size_t>(most_points / size, 1, most_samples);
  observation seen{0, size, std::min(data.size() / size, affordable)};
  std::vector<point_index> points(size);
  for (std::size_t i = 0; i < seen.samples; ++i) {
    std::iota(points.begin(), points.end(), static_cast<point_index>(i * size));
    seen.value +=
        measure(i == 0 ? first : data.subset(points, run), statistic, run) / real(seen.samples);
  }
  return seen;
}

/// All of a classifier but its last step.
inline dimension_estimate classify_samples(const dataset& data, const dataset& first,
                                           const calibration& table,
                                           const classify_options& options,
                                           const run_options& run) {
  const observation seen = observe(data, first, table.statistic, run);
  const std::size_t columns = data.origin().varying_columns.size();
  dimension_estimate result = decide(seen.value, hypotheses_for(seen, table, options.priors),
                                     options.cap && columns > 0 ? columns : max_rows);
  result.statistic = seen.value;
  result.rows_used = seen.points * seen.samples;
  if (seen.points < data.size()) {
    result.notes.push_back(
        {"subsampled", text("The statistic is the mean over disjoint random samples: ",
                            seen.samples, " of ", seen.points, " points.")});
  }
  if (seen.points != table.points) {
    result.notes.push_back({"calibration-size",
                            text("The calibration is for ", table.points, " points, not ",
                                 seen.points, ", and the statistic drifts with the sample size.")});
  }
  return result;
}

/// The size of equal samples, none above `largest`, that use up the points.
inline std::size_t sample_size(const dataset& data, std::size_t largest) {
  return data.offers().any_distance ? data.size() / ((data.size() - 1) / largest + 1) : data.size();
}

/// The built-in calibration, or else a small simulation of the same cubes.
inline calibration calibration_for(const graph_statistic& statistic, const dataset& data,
                                   const run_options& run) {
  if (auto builtin = builtin_calibration(statistic, sample_size(data, largest_builtin_sample)))
    return std::move(*builtin);
  constexpr std::size_t repeats = 30;
  const std::size_t largest = std::max<std::size_t>(1000, 4 * statistic.k);
  std::vector<int> dimensions(largest_builtin_dimension);
  std::iota(dimensions.begin(), dimensions.end(), 1);
  const std::size_t points = sample_size(data, largest);
  // Only a neighbour table, which cannot be split, has more.
  require<unsupported_input>(points <= 10 * largest, statistic.name(),
                             " has no built-in calibration for this j and ",
                             "k; keep the defaults, or calibrate for ", points, " points yourself");
  return calibrate({statistic, dimensions, points, repeats}, run);
}

inline dimension_estimate classify_as_cube(const data_source& source,
                                           const graph_statistic& statistic,
                                           const classify_options& options,
                                           const run_options& run) {
  const dataset data = begin_classifier(statistic, source, smallest_builtin_sample, run);
  const calibration table = calibration_for(statistic, data, run);
  const dataset first = first_sample(data, table);
  // One search serves the statistic and the check on it.
  const bool can_check = first.max_neighbors() >= cube_distances::rank;
  const neighbor_graph graph =
      can_check ? first.neighbors(neighbors_to_classify(statistic.k), run) : neighbor_graph();
  dimension_estimate result = classify_samples(data, first, table, options, run);
  if (can_check && result.interval) add_note(result.notes, cube_misfit(graph, *result.interval));
  return finish_estimate(classifier_of(statistic), data, std::move(result));
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate classify(const data_source& source, const calibration& table,
                                            const classify_options& options,
                                            const run_options& run) {
  detail::check_calibration(table);
  const dataset data = detail::begin_classifier(table.statistic, source, 3, run);
  return detail::finish_estimate(
      detail::classifier_of(table.statistic), data,
      detail::classify_samples(data, detail::first_sample(data, table), table, options, run));
}

GRAPHDIM_INLINE dimension_estimate reach_classifier(const data_source& source,
                                                    const reach_classifier_options& options,
                                                    const run_options& run) {
  const auto statistic = graph_statistic::reach(options.j, options.k, options.graph);
  return detail::classify_as_cube(source, statistic, {options.priors, options.cap}, run);
}

GRAPHDIM_INLINE dimension_estimate
mst_degree_classifier(const data_source& source, const mst_degree_classifier_options& options,
                      const run_options& run) {
  return detail::classify_as_cube(source, graph_statistic::mst_degree(),
                                  {options.priors, options.cap}, run);
}

GRAPHDIM_INLINE dimension_estimate mutual_neighbors_classifier(
    const data_source& source, const mutual_neighbors_classifier_options& options,
    const run_options& run) {
  return detail::classify_as_cube(source, graph_statistic::mutual_neighbors(options.k),
                                  {options.priors, options.cap}, run);
}

}  // namespace graphdim
