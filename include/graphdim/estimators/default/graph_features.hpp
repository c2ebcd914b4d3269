#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/estimators/default/layers.hpp>
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/statistics/mutual_neighbors.hpp>
#include <graphdim/statistics/reach.hpp>
#include <graphdim/statistics/squared_degree.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <vector>

// The statistics that come from the neighbour graph. None changes with shifts, rotations or scale.

namespace graphdim::detail::joint {

inline constexpr std::size_t graph_neighbors = 24;

/// The paper's three statistics, and near relatives.
inline void add_graph_statistics(feature_list& features, const neighbor_graph& graph,
                                 const spanning_tree& tree, const run_options& run) {
  features.add(std::log(mean_reach(graph.nearest(4), 2, graph_direction::undirected, run)));
  for (const std::size_t k : {1U, 4U, 16U}) {
    features.add(std::log(mutual_neighbors(graph.nearest(k)) + 0.01));
    std::uint32_t returned = 0;
    for (point_index i = 0; i < graph.size(); ++i)
      for (const point_index j : graph.neighbors(i).first(k))
        for_each_fast(k, [&, list = graph.neighbors(j)](std::size_t rank) {
          returned += list[rank] == i ? 1 : 0;
        });
    features.add(real(returned) / real(graph.size() * k));
  }
  features.add(std::log(std::max(mean_squared_degree(tree) - 3.7, 0.01)),
               real(degree_distribution(tree)[1]) / real(tree.size()));
}

/// How distances grow with rank, and how that varies from point to point.
inline void add_distance_ratios(feature_list& features, const neighbor_graph& graph) {
  constexpr std::array<std::size_t, 8> ranks{1, 2, 3, 4, 6, 9, 14, graph_neighbors};
  std::array<std::vector<double>, ranks.size()> logs;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    const double least = 1e-4 * r.back() + std::numeric_limits<double>::min();
    for (std::size_t j = 0; j < ranks.size(); ++j)
      logs[j].push_back(std::log(std::max(r[ranks[j] - 1], least)));
  }
  const auto growth = [&](std::size_t inner, std::size_t outer) {
    std::vector<double> steps(graph.size());
    std::ranges::transform(logs[outer], logs[inner], steps.begin(), std::minus());
    return steps;
  };
  for (std::size_t j = 0; j + 1 < ranks.size(); ++j)
    features.add(std::log(mean(growth(j, j + 1)) + 1e-3));
  for (const auto& steps : {growth(0, 1), growth(1, 4), growth(4, 7)}) {
    const double usual = mean(steps) + 1e-3;
    features.add(std::log(spread(steps) / usual + 0.05), ranked(steps, 0.5) / usual,
                 ranked(steps, 0.1) / usual);
  }
  features.add(std::log(spread(logs.front()) + 1e-3), std::log(spread(logs.back()) + 1e-3));
}

constexpr std::size_t pairs_among(std::size_t count) { return count * (count - 1) / 2; }

/// The cosines between the directions to a point's neighbours. Their variance is near 1 /
/// dimension, and their mean shows boundaries, curvature and noise.
inline void add_angles(feature_list& features, const point_block& points,
                       const neighbor_graph& graph) {
  constexpr std::size_t most = 12;
  constexpr std::array<std::size_t, 3> sizes{2, 5, most};
  const std::size_t centers = std::min<std::size_t>(graph.size(), 500);
  std::array<std::vector<double>, sizes.size()> means, squares;
  std::vector<double> concentration;
  matrix<double> arms(most, round_up(points.columns(), 8));
  std::array<double, pairs_among(most)> cosines{};
  for (std::size_t i = 0; i < centers; ++i) {
    for (std::size_t a = 0; a < most; ++a) {
      const double r = graph.distances(i)[a];
      points.visit([&, to = arms.row(a), inverse = r > 0 ? 1 / r : 0](auto view) {
        for_each_fast(view.columns(),
                      [=, from = view.row(i), end = view.row(graph.neighbors(i)[a])](
                          std::size_t c) { to[c] = (double{end[c]} - double{from[c]}) * inverse; });
      });
      dot_products<double>({arms.data(), a, arms.columns()}, arms.row(a).data(),
                           &cosines[pairs_among(a)]);
    }
    for (std::size_t s = 0; s < sizes.size(); ++s) {
      const auto pairs = std::span(cosines).first(pairs_among(sizes[s]));
      means[s].push_back(mean(pairs));
      squares[s].push_back(squared_length(pairs) / real(pairs.size()));
    }
    concentration.push_back(std::log(spread(cosines) + 1e-3));
  }
  for (std::size_t s = 0; s < sizes.size(); ++s) {
    const double usual = mean(means[s]);
    features.add(usual, std::log(std::max(mean(squares[s]) - usual * usual, 0.0) + 1e-4),
                 std::log(spread(means[s]) + 1e-3), ranked(means[s], 0.1),
                 ranked(squares[s], 0.75));
  }
  features.add(mean(concentration), spread(concentration), ranked(concentration, 0.1),
               ranked(concentration, 0.9));
}

}  // namespace graphdim::detail::joint
