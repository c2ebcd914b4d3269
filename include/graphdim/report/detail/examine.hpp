#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/report/detail/findings.hpp>
#include <graphdim/report/report.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <memory>
#include <utility>
#include <vector>

// Computes what the page shows.

namespace graphdim::detail::page {

/// The first `count` points on their two principal coordinates, in no particular unit. It needs
/// distances alone, so one picture serves every metric; for Euclidean ones it is PCA.
/// This is landmark multidimensional scaling (de Silva and Tenenbaum, 2004). The points are in
/// random order, so the first ones serve as landmarks.
inline std::vector<std::array<double, 2>> project(const dataset& data, std::size_t count,
                                                  const run_options& run) {
  constexpr std::size_t most_landmarks = 200;
  const std::size_t landmarks = std::min(data.size(), most_landmarks);
  matrix<double> distances(std::clamp(count, landmarks, data.size()), landmarks);
  data.space()->distances(first_indices(distances.rows()), first_indices(landmarks),
                          distances.data(), run);
  const auto square = [&](std::size_t i, std::size_t j) { return std::pow(distances(i, j), 2); };
  matrix<double> dots(landmarks, landmarks);
  std::vector<double> means(landmarks);
  for (std::size_t i = 0; i < landmarks; ++i) {
    for (std::size_t j = 0; j < landmarks; ++j) dots(i, j) = square(i, j);
    means[i] = mean(dots.row(i));
  }
  const double overall = mean(means);
  for (std::size_t i = 0; i < landmarks; ++i)
    for (std::size_t j = 0; j < landmarks; ++j)
      dots(i, j) = (means[i] + means[j] - overall - dots(i, j)) / 2;
  const symmetric_eigen solved(dots.view(), run);
  const std::vector<double>& values = solved.values();
  const matrix<double> axes = solved.vectors(std::min<std::size_t>(2, landmarks), run);

  std::vector<std::array<double, 2>> places(std::min(count, data.size()));
  std::vector<double> offsets(landmarks);
  for (std::size_t i = 0; i < places.size(); ++i) {
    for (std::size_t j = 0; j < landmarks; ++j) offsets[j] = means[j] - square(i, j);
    for (std::size_t axis = 0; axis < axes.rows(); ++axis) {
      if (values[axis] <= 1e-10 * values[0]) continue;  // points on a line
      places[i][axis] = dot_product(axes.row(axis).data(), offsets.data(), landmarks) /
                        (2 * std::sqrt(values[axis]));
    }
  }
  return places;
}

/// The points as if each were a row of its own, since `local_dimensions` answers for every row.
inline dataset as_own_rows(const dataset& data) {
  const provenance& origin = data.origin();
  return {data.space(),
          {.rows = data.size(),
           .columns = origin.columns,
           .first_copy = std::make_shared<std::vector<point_index>>(first_indices(data.size())),
           .row_of_point = first_indices(data.size()),
           .varying_columns = origin.varying_columns,
           .unit = origin.unit}};
}

inline std::vector<projected_point> projection_of(const dataset& sample,
                                                  const local_options& options,
                                                  const run_options& run) {
  constexpr std::size_t most_drawn = 5000;
  const local_estimate local = local_dimensions(as_own_rows(sample), options, run);
  std::vector<projected_point> points;
  for (const auto& place : project(sample, most_drawn, run))
    points.push_back({place, local.rows[points.size()].dimension});
  return points;
}

/// Keeps the outcomes that have a result in `kept`, and the others' errors in `found.gaps`.
inline void sort_out(std::vector<plan_outcome> outcomes, const estimate_plan& plan,
                     std::vector<plan_outcome>& kept, cloud_findings& found) {
  for (plan_failure& gap : failures_of(outcomes, "", plan)) found.gaps.push_back(std::move(gap));
  std::erase_if(outcomes, [](const plan_outcome& each) { return !each.result; });
  kept = std::move(outcomes);
}

/// Throws if no method gives a result. A panel that fails leaves a gap, and the others go on.
inline cloud_findings examine(const named_cloud& cloud, const geometry_options& geometry,
                              const report_plan& plan, const run_options& run) {
  const measured_cloud measured(cloud, geometry, run);
  cloud_findings found{cloud.name, measured.delays()};
  const bool can_sample = geometry.input != input_kind::neighbors;
  const dataset sample = measured.source().prepare(run, can_sample ? plan.panel_points : max_rows);
  if (sample.size() + sample.origin().duplicates < sample.origin().rows)
    found.panel_points = sample.size();

  estimate_plan first = plan.estimates;
  estimate_plan rest = plan.estimates;
  first.calls.resize(1);
  rest.calls.erase(rest.calls.begin());
  std::vector<plan_outcome> outcomes = run_calls(measured, measured.source(), first, run);
  if (!rest.calls.empty())
    std::ranges::move(run_calls(measured, sample, rest, run), std::back_inserter(outcomes));
  if (std::ranges::none_of(outcomes, [](const auto& each) { return each.result.has_value(); }))
    outcomes[0].get();
  sort_out(std::move(outcomes), plan.estimates, found.methods, found);

  const auto try_panel = [&](const auto& work) {
    if (const auto failure = failure_of(work)) found.gaps.push_back({"", failure->error});
  };
  if (!cloud.labels.empty()) {
    try_panel([&] {
      sort_out(run_calls_by_group(measured, cloud.labels, first, run), first, found.groups, found);
    });
  }
  try_panel([&] { found.curve = dimension_over_scale(sample, plan.scales, run); });
  constexpr std::size_t scree_cells = 1U << 21U;
  constexpr std::size_t fewest_scree_columns = 4;  // fewer leave no room for a floor of noise
  if (const point_source* const points = measured.source().points();
      points && points->columns() >= fewest_scree_columns)
    try_panel([&] {
      found.linear = spectrum(*points, {.coordinates = false, .max_cells = scree_cells}, run);
    });
  if (sample.offers().any_distance)
    try_panel([&] { found.projection = projection_of(sample, plan.local, run); });
  return found;
}

}  // namespace graphdim::detail::page
