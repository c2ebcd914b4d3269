#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/default/evidence.hpp>
#include <optional>
#include <span>
#include <utility>
#include <vector>

// A column that was rounded more coarsely than the points are spaced slices the cloud, and each
// neighbourhood then lies in one slice.

namespace graphdim::detail::joint {

struct rounded_column {
  std::size_t column = 0;
  double step = 0;
};

/// The step of values that repeat on an even scale of many levels. Fewer levels are categories.
inline std::optional<double> rounding_step(std::vector<double> values) {
  constexpr std::size_t fewest_levels = 10;
  const std::size_t count = values.size();
  std::ranges::sort(values);
  values.erase(std::unique(values.begin(), values.end()), values.end());
  if (values.size() < fewest_levels || 3 * values.size() > count) return {};
  std::vector<double> gaps;
  for (std::size_t i = 1; i < values.size(); ++i) gaps.push_back(values[i] - values[i - 1]);
  const double step = ranked(gaps, 0.5);
  if (ranked(std::move(gaps), 0.1) < 0.95 * step) return {};
  return step;
}

/// Whether points that are nearest in the other columns mostly share their value in this one, as
/// they do if it labels clusters or follows a curve.
inline bool follows_other_columns(matrix<double> points, std::size_t column,
                                  const run_options& run) {
  std::vector<double> values(points.rows());
  for (std::size_t i = 0; i < points.rows(); ++i) values[i] = std::exchange(points(i, column), 0);
  const neighbor_graph nearest = euclidean_neighbors(point_block(points.view()), 1, run);
  std::size_t sharing = 0;
  for (std::size_t i = 0; i < points.rows(); ++i)
    sharing += values[i] == values[nearest.neighbors(i)[0]] ? 1U : 0U;
  return 2 * sharing > points.rows();
}

/// The rounded columns that neighbourhoods cannot see and the other columns do not determine.
/// `found` is the evidence from `points`.
inline std::vector<rounded_column> find_rounded_columns(const point_block& points,
                                                        const evidence& found,
                                                        const run_options& run) {
  std::vector<double> values(found.rows());
  for (std::size_t i = 0; i < values.size(); ++i) values[i] = found.graph.distances(i)[3];
  // On a square grid the fourth neighbour is one step away, and every column shows.
  const double hidden_step = 1.2 * ranked(values, 0.5);
  // Ten levels of such a step are wider than the whole cloud, as they are in high dimensions.
  if (std::sqrt(found.linear.variances[0]) < hidden_step) return {};

  std::vector<rounded_column> rounded;
  for (std::size_t c = 0; c < points.columns(); ++c) {
    const auto fill = [&](std::size_t count) {
      values.resize(std::min(count, found.rows()));
      for (std::size_t i = 0; i < values.size(); ++i) values[i] = points(found.kept[i], c);
    };
    fill(min_points);  // a few values dismiss most columns of wide data
    if (spread(values) < hidden_step) continue;
    fill(found.rows());
    const auto step = rounding_step(values);
    if (!step || *step < hidden_step) continue;
    const auto rows = points.visit([&](auto view) { return widened_rows(view, found.kept); });
    if (!follows_other_columns(rows, c, run)) rounded.push_back({c, *step});
  }
  return rounded;
}

/// Spreads each rounded value evenly over the values that it stands for.
inline point_block unrounded(const point_block& points, std::span<const rounded_column> columns,
                             std::uint64_t seed) {
  matrix<double> result =
      points.visit([](auto view) { return widened_rows(view, first_indices(view.rows())); });
  for (const auto [column, step] : columns) {
    random_source random(seed, column);
    for (std::size_t i = 0; i < result.rows(); ++i)
      result(i, column) += step * random.uniform(-0.5, 0.5);
  }
  return point_block(std::move(result));
}

}  // namespace graphdim::detail::joint
