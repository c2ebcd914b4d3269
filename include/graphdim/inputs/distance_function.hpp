#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/detail/pairwise_space.hpp>
#include <limits>
#include <memory>
#include <utility>
#include <vector>

namespace graphdim {

struct distance_options {
  /// The numbers are squares of distances, as 1 - cosine is up to a factor.
  bool squared = false;
};

namespace detail {

/// Rounding can leave a given distance this far from symmetric, or from 0 on the diagonal, as a
/// share of a typical one: squares expanded in float do.
inline constexpr double distance_slack = 0.01;

/// Rejects what is no distance. Rounding may leave a 0 slightly negative.
inline double checked_distance(double value, std::size_t i, std::size_t j, double typical) {
  if (value >= 0 && value <= std::numeric_limits<double>::max()) return value;
  require(value < 0 && value >= -1e-5 * typical, "the distance between rows ", i, " and ", j,
          " (counted from 0) is ", value, "; distances must be finite and not negative");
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
  for (int landmark = 0; landmark < 8 && !placed.empty(); ++landmark) {
    const point_index from = placed[random.below(placed.size())].row;
    const double weight = random.uniform(0.5, 1) / 8;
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

/// Whether the detour through a point is nearly always as long as the way between its neighbours.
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

/// Expects a checked distance whose values are of about the size `typical`.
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
        pairwise_neighbors(distance, sample, std::min<std::size_t>(4, sample.size() - 1), run);
    euclidean = is_euclidean(distance, sample, graph, run);
    origin.metric = keeps_triangle_inequality(distance, sample, graph);
  }
  auto source = std::make_shared<pairwise_space::source>(
      pairwise_space::source{std::move(distance), euclidean, run.threads});
  auto points = std::make_shared<pairwise_space>(std::move(source), origin.row_of_point);
  return {std::move(points), std::move(origin)};
}

}  // namespace detail

/// `count` objects of any kind, with `distance(i, j)` between them. The data set keeps the function
/// and calls it from several threads at once; a neighbour search calls it once for each pair.
/// Throws `error` on a value that is negative or not finite, and on asymmetry in a sample.
inline dataset from_distance_function(std::size_t count,
                                      std::function<double(std::size_t, std::size_t)> distance,
                                      const distance_options& options = {},
                                      const run_options& run = {}) {
  detail::require(count <= max_rows, count, " rows are more than the limit of ", max_rows);
  detail::require(static_cast<bool>(distance), "the distance function is empty");
  std::vector<std::pair<std::size_t, std::size_t>> probes;
  random_source random(run.seed);
  double typical = 0;
  for (std::size_t i = 1; i < std::min<std::size_t>(count, 64); ++i) {
    const std::size_t j = i + random.below(count - i);
    probes.emplace_back(i - 1, j);
    const double value = distance(i - 1, j);
    if (std::isfinite(value)) typical = std::max(typical, value);
  }
  for (const auto& [i, j] : probes) {
    const double forth = detail::checked_distance(distance(i, j), i, j, typical);
    if (typical > 0) detail::require_zero_diagonal(distance(i, i), i, typical);
    detail::require_symmetric(forth, distance(j, i), i, j, typical);
  }
  auto checked = [given = std::move(distance), typical, options](std::size_t i, std::size_t j) {
    if (i == j) return 0.0;
    const double value =
        detail::checked_distance(given(std::min(i, j), std::max(i, j)), i, j, typical);
    return options.squared ? std::sqrt(value) : value;
  };
  return detail::pairwise_dataset(std::move(checked), detail::first_indices(count),
                                  options.squared ? std::sqrt(typical) : typical,
                                  detail::float_last_bits, run);
}

}  // namespace graphdim
