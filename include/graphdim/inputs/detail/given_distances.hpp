#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/pairwise_space.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Rounding can leave a given distance this far from symmetric, or from 0 on the diagonal, as a
/// share of a typical one: squares expanded in float do.
inline constexpr double distance_slack = 0.01;

/// Rounding may leave a 0 this far below it, as a share of a typical distance.
inline constexpr double negative_slack = 1e-5;

/// Rejects what is no distance.
inline double checked_distance(double value, std::size_t i, std::size_t j, double typical) {
  if (value >= 0 && value <= std::numeric_limits<double>::max()) return std::abs(value);  // not -0
  require(value < 0 && value >= -negative_slack * typical, "the distance between rows ", i, " and ",
          j, " (counted from 0) is ", value, "; distances must be finite and not negative");
  return 0;
}

inline void require_zero_diagonal(double value, std::size_t i, double typical) {
  require(std::abs(value) <= distance_slack * typical, "the distance from row ", i,
          " to itself is ", value, ", not 0; turn similarities into distances first");
}

inline void require_symmetric(double forth, double back, std::size_t i, std::size_t j,
                              double typical) {
  if (std::abs(forth - back) <= distance_slack * std::max(typical, forth)) return;
  fail("the distance from row ", i, " to row ", j, " is ", forth, ", but back it is ", back,
       "; distances must be symmetric");
}

/// Merges rows at distance 0, or within `precision` of it. Only rows that are equally far from a
/// few random ones are compared, so this takes linear time. Returns those left, in random order.
inline provenance merge_by_distance(const row_distance& distance,
                                    std::vector<point_index> first_copy, double precision,
                                    const run_options& run) {
  std::vector<placed_row> placed;
  for (point_index row = 0; row < first_copy.size(); ++row)
    if (first_copy[row] == row) placed.push_back({.row = row});
  random_source random(run.seed);
  constexpr int landmarks = 8;
  for (int landmark = 0; landmark < landmarks && !placed.empty(); ++landmark) {
    const point_index from = placed[random.below(placed.size())].row;
    const double weight = random.uniform(0.5, 1) / landmarks;
    parallel_for(placed.size(), 1024, run, "reading", [&](std::size_t i) {
      placed[i].magnitude = placed[i].key += unfused(weight * distance(from, placed[i].row));
    });
  }
  std::sort(placed.begin(), placed.end());
  const auto apart = [&](const placed_row& a, const placed_row& b) {
    return distance(a.row, b.row);
  };
  const auto unless_zero = [&](const placed_row& a, const placed_row& b) {
    return apart(a, b) == 0 ? 0 : std::numeric_limits<double>::infinity();
  };
  merge_groups(placed, group_near_rows(placed, double_last_bits, max_rows, unless_zero), max_rows,
               first_copy);
  const std::size_t unequal = placed.size();
  merge_near_rows(placed, precision, few_copies, first_copy, apart);

  provenance origin{.rows = first_copy.size(),
                    .duplicates = first_copy.size() - placed.size(),
                    .near_duplicates = unequal - placed.size()};
  for (const point_index row : random.choose(origin.rows, origin.rows))
    if (first_copy[row] == row) origin.row_of_point.push_back(row);
  origin.first_copy = std::make_shared<std::vector<point_index>>(std::move(first_copy));
  return origin;
}

/// Whether the detour through a point is as long as the way between two of its neighbours: to
/// within 2%, for 49 points in 50.
inline bool keeps_triangle_inequality(const row_distance& distance,
                                      std::span<const point_index> rows,
                                      const neighbor_graph& graph) {
  std::size_t broken = 0;
  for (std::size_t i = 0; i < rows.size(); ++i) {
    const auto list = graph.neighbors(i);
    const double detour = graph.distances(i).front() + graph.distances(i).back();
    broken += distance(rows[list.front()], rows[list.back()]) > 1.02 * detour ? 1U : 0U;
  }
  return 50 * broken <= rows.size();
}

/// Expects a checked distance whose values are of about the size `typical`. `first_copy` names the
/// copies that are known already, and `precision` is the relative error of a distance.
inline dataset pairwise_dataset(row_distance distance, std::vector<point_index> first_copy,
                                double typical, double precision, const run_options& run) {
  const double unit = unit_for(typical);
  if (unit != 1) distance = [=](std::size_t i, std::size_t j) { return distance(i, j) / unit; };
  provenance origin = merge_by_distance(distance, std::move(first_copy), precision, run);
  origin.unit = unit;

  constexpr std::size_t tested = 400;
  const auto sample =
      std::span(origin.row_of_point).first(std::min(tested, origin.row_of_point.size()));
  bool euclidean = true;
  if (sample.size() >= 3) {
    const neighbor_graph graph =
        search_graph(pairwise_searcher(distance, sample),
                     {.k = std::min<std::size_t>(4, sample.size() - 1)}, run);
    euclidean = is_euclidean(distance, sample, graph, run);
    origin.metric = keeps_triangle_inequality(distance, sample, graph);
  }
  auto source = std::make_shared<pairwise_space::source>(
      pairwise_space::source{std::move(distance), euclidean, run.threads});
  auto points = std::make_shared<pairwise_space>(std::move(source), origin.row_of_point);
  return {std::move(points), std::move(origin)};
}

}  // namespace graphdim::detail
