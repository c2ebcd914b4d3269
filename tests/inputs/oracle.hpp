#pragma once

#include <algorithm>
#include <cmath>
#include <functional>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/points/distance.hpp>
#include <limits>
#include <span>
#include <vector>

#include "support/catch.hpp"

// Brute force to hold every kind of input against.

namespace oracle {

using namespace graphdim;

/// The distance between two given rows; infinite if they may not be neighbours.
using distance = std::function<double(std::size_t, std::size_t)>;

inline constexpr double forbidden = std::numeric_limits<double>::infinity();

inline distance euclidean(const matrix<double>& points) {
  return [&points](std::size_t i, std::size_t j) {
    return euclidean_distance(points.row(i), points.row(j));
  };
}

inline matrix<double> square_matrix(std::size_t n, const distance& between) {
  matrix<double> square(n, n);
  for (std::size_t i = 0; i < n; ++i)
    for (std::size_t j = 0; j < n; ++j) square(i, j) = between(i, j);
  return square;
}

/// Clouds with ties and duplicates, with tight clusters far apart, and with neither.
inline matrix<double> awkward_cloud(std::uint64_t seed) {
  random_source random(seed);
  const std::size_t rows = 120 + random.below(200);
  auto points = sample_cube(rows, 3 + random.below(seed % 4 == 0 ? 30 : 3), seed);
  for (std::size_t i = 0; i < rows; ++i) {
    for (double& x : points.row(i)) {
      if (seed % 3 == 1) x = std::floor(8 * x) / 8;
      if (seed % 3 == 2) x = x / 4096 + std::sin(static_cast<double>(i % 7));
    }
  }
  return points;
}

inline void check_list(const dataset& data, const distance& between, const neighbor_graph& graph,
                       std::size_t line, point_index query, std::span<const point_index> among,
                       bool skips_self) {
  const auto& rows = data.origin().row_of_point;
  std::vector<std::pair<double, point_index>> all;
  for (point_index position = 0; position < among.size(); ++position) {
    const point_index point = among[position];
    const double expected = between(rows[query], rows[point]);
    if ((skips_self && point == query) || expected == forbidden) continue;
    const double found = data.distance(query, point);
    if (std::abs(found * data.origin().unit - expected) > 1e-9 * expected)
      FAIL(found << " is not " << expected);
    all.emplace_back(found, position);
  }
  std::sort(all.begin(), all.end());
  all.resize(graph.k());
  std::vector<std::pair<double, point_index>> listed(graph.k());
  for (std::size_t j = 0; j < graph.k(); ++j)
    listed[j] = {graph.distances(line)[j], graph.neighbors(line)[j]};
  REQUIRE(listed == all);
}

inline void check_tree(const dataset& data, const run_options& run) {
  std::vector<edge> pairs;
  for (point_index i = 0; i < data.size(); ++i)
    for (point_index j = i + 1; j < data.size(); ++j) pairs.push_back({i, j, data.distance(i, j)});
  std::sort(pairs.begin(), pairs.end());
  auto component = detail::first_indices(data.size());
  std::erase_if(pairs, [&](const edge& e) {
    const point_index a = component[e.from];
    const point_index b = component[e.to];
    if (a != b) std::ranges::replace(component, a, b);
    return a == b;
  });
  REQUIRE(data.tree(run).edges() == pairs);
}

/// Distances, neighbours, queries, subsets and the tree.
inline void check_space(const dataset& data, const distance& between, const run_options& run) {
  const auto all = detail::first_indices(data.size());
  const neighbor_graph graph = data.neighbors(7, run);
  for (const point_index i : all) check_list(data, between, graph, i, i, all, true);

  const auto queries = random_source(1).choose(20, data.size());
  const auto among = random_source(2).choose(data.size() * 2 / 3, data.size());
  const neighbor_graph found = data.query(queries, among, 3, run);
  for (std::size_t q = 0; q < queries.size(); ++q)
    check_list(data, between, found, q, queries[q], among, false);

  const dataset part = data.subset(among);
  check_list(part, between, part.neighbors(2, run), 5, 5, std::span(all).first(part.size()), true);
  if (data.offers().tree) check_tree(data, run);
}

}  // namespace oracle
