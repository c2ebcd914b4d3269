#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/search/euclidean_search.hpp>
#include <graphdim/estimators/default/graph_features.hpp>
#include <graphdim/estimators/default/linear_view.hpp>
#include <graphdim/estimators/default/patches.hpp>
#include <graphdim/estimators/default/stray_points.hpp>
#include <vector>

namespace graphdim::detail::joint {

inline constexpr std::size_t min_points = 30;
/// The largest sample that the calibration covers.
inline constexpr std::size_t max_points = 10'000;

/// Everything that is measured on a sample. The calibration measures its simulated samples with
/// this same code.
struct evidence {
  std::size_t outliers = 0;
  std::size_t near_duplicates = 0;
  std::vector<point_index> kept{};  ///< The points given, less those two kinds.
  linear_view linear{};
  neighbor_graph graph{};  ///< Of `linear.points`.
  std::array<scale_shape, scale_count> scales{};
  feature_list graph_features{};
  double rough_dimension = 0;
  bool is_one_line = false;  ///< Whether the spanning tree has no branch.

  std::size_t rows() const { return linear.points.rows(); }
};

/// Fills in what depends on the neighbours.
inline void measure_neighborhoods(evidence& found, const run_options& run) {
  const neighbor_graph& graph = found.graph;
  const point_block& clean = found.linear.points;
  found.rough_dimension = outer_dimension(graph);
  const spanning_tree tree = euclidean_tree(clean, &graph, run);
  found.is_one_line = degree_distribution(tree)[1] == 2;
  add_graph_statistics(found.graph_features, graph, tree, run);
  add_distance_ratios(found.graph_features, graph);
  add_angles(found.graph_features, clean, graph);
  found.scales = measure_scales(clean, found.linear.columns, run);
}

/// Expects at least `min_points` distinct points, in random order. It may keep the block.
inline evidence gather_evidence(const point_block& points, const run_options& run) {
  constexpr std::size_t fewest = graph_neighbors + 2;
  constexpr int max_rounds = 4;  // each shrinks a group of near-duplicates about 25 times
  evidence found;
  std::vector<point_index>& rows = found.kept;
  rows = points.visit([&](auto view) { return without_outliers(view, run); });
  found.outliers = points.rows() - rows.size();

  for (int round = 1;; ++round) {
    found.linear = view_linearly(rows.size() == points.rows() ? points : points.select(rows), run);
    found.graph = euclidean_neighbors(found.linear.points, graph_neighbors, run);
    auto kept = without_near_duplicates(found.graph, 1e-6 * std::sqrt(found.linear.variances[0]));
    const std::size_t twins = rows.size() - kept.size();
    // Up to 1% happen by chance, and do no harm.
    if (100 * twins <= rows.size() || kept.size() < fewest || round == max_rounds) break;
    found.near_duplicates += twins;
    for (point_index& position : kept) position = rows[position];
    rows = std::move(kept);
  }

  measure_neighborhoods(found, run);
  return found;
}

/// The evidence from the first `rows` of the same points, which it borrows. It keeps the whole
/// sample's principal components, which cost more than all the rest on wide data.
inline evidence thinned(const evidence& whole, std::size_t rows, const run_options& run) {
  evidence found{.linear = whole.linear};
  found.linear.points = some_rows(whole.linear.points, {0, rows});
  found.graph = euclidean_neighbors(found.linear.points, graph_neighbors, run);
  measure_neighborhoods(found, run);
  return found;
}

}  // namespace graphdim::detail::joint
