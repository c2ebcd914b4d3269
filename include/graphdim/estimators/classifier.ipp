#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/estimators/calibration/builtin.hpp>
#include <graphdim/estimators/calibration/posterior.hpp>
#include <graphdim/estimators/classifier.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

inline method_info classifier_of(const graph_statistic& statistic) {
  if (statistic.kind == statistic_kind::reach) return listed::reach_classifier;
  if (statistic.kind == statistic_kind::mst_degree) return listed::mst_degree_classifier;
  return listed::mutual_neighbors_classifier;
}

/// Calibrations are of independent points, so a trajectory is thinned to its time window.
inline dataset begin_classifier(const graph_statistic& statistic, const data_source& source,
                                std::size_t min_points, const run_options& run) {
  const method_info method = classifier_of(statistic);
  const std::size_t needed = std::max(min_points, statistic.k + 1);
  return begin_estimate(method, begin_estimate(method, source, needed, run).independent(), needed,
                        run);
}

/// The statistics drift with the sample size, so data larger than the calibration is split into
/// disjoint samples of its size. A neighbour table cannot be split.
inline observation observe(const dataset& data, const calibration& table, const run_options& run) {
  constexpr std::size_t most_samples = 64;  // by then the calibration's own error dominates
  constexpr std::size_t most_points = 1U << 20U;
  if (data.size() <= table.points || !data.offers().any_distance)
    return {measure(data, table.statistic, run), data.size()};
  const std::size_t affordable =
      std::clamp<std::size_t>(most_points / table.points, 1, most_samples);
  observation seen{0, table.points, std::min(data.size() / table.points, affordable)};
  std::vector<point_index> sample(table.points);
  for (std::size_t i = 0; i < seen.samples; ++i) {
    std::iota(sample.begin(), sample.end(), static_cast<point_index>(i * table.points));
    seen.value += measure(data.subset(sample), table.statistic, run) / real(seen.samples);
  }
  return seen;
}

inline dimension_estimate classify_prepared(const dataset& data, const calibration& table,
                                            const classify_options& options,
                                            const run_options& run) {
  const observation seen = observe(data, table, run);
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
  return finish_estimate(classifier_of(table.statistic), data, std::move(result));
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
  const std::size_t largest = std::max<std::size_t>(1000, 4 * statistic.k);
  std::vector<int> dimensions(largest_builtin_dimension);
  std::iota(dimensions.begin(), dimensions.end(), 1);
  const std::size_t points = sample_size(data, largest);
  require(points <= 10 * largest, statistic.name(), " has no built-in calibration for this j and ",
          "k; keep the defaults, or calibrate for ", points, " points yourself");
  return calibrate({statistic, dimensions, points, 30}, run);
}

inline dimension_estimate classify_as_cube(const data_source& source,
                                           const graph_statistic& statistic,
                                           const classify_options& options,
                                           const run_options& run) {
  const dataset data = begin_classifier(statistic, source, smallest_builtin_sample, run);
  return classify_prepared(data, calibration_for(statistic, data, run), options, run);
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate classify(const data_source& source, const calibration& table,
                                            const classify_options& options,
                                            const run_options& run) {
  detail::check_calibration(table);
  return detail::classify_prepared(detail::begin_classifier(table.statistic, source, 3, run), table,
                                   options, run);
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
