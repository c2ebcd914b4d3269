#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/graph/space.hpp>
#include <limits>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Boruvka's algorithm for any space, through its searches alone. In each round every component but
/// the largest takes its shortest edge out, which the neighbour lists nearly always hold.
class tree_by_search {
 public:
  static spanning_tree build(const space& points, const neighbor_graph* known,
                             const run_options& run) {
    if (points.size() < 2) return {points.size(), {}};
    const std::size_t k = std::min<std::size_t>(10, points.size() - 1);
    tree_by_search forest(points, known && known->k() >= k ? *known : points.neighbors(k, run));
    std::vector<edge> edges;
    while (edges.size() + 1 < points.size()) {
      forest.search_outside(forest.read_lists(), run);
      forest.join(edges);
    }
    std::sort(edges.begin(), edges.end());
    return {points.size(), std::move(edges)};
  }

 private:
  static constexpr edge no_edge{0, 0, std::numeric_limits<double>::infinity()};

  tree_by_search(const space& points, neighbor_graph graph)
      : points_(points), graph_(std::move(graph)), root_(first_indices(points.size())) {}

  void offer(point_index from, point_index to, double length) {
    edge& best = shortest_[root_[from]];
    best = std::min(best, {std::min(from, to), std::max(from, to), length});
  }

  /// Offers the edges in the lists. Returns the points that may have a shorter one past theirs.
  std::vector<point_index> read_lists() {
    std::vector<std::size_t> sizes(root_.size());
    for (const point_index root : root_) ++sizes[root];
    const auto largest = static_cast<point_index>(std::ranges::max_element(sizes) - sizes.begin());
    shortest_.assign(root_.size(), no_edge);
    std::vector<point_index> open;
    for (point_index i = 0; i < root_.size(); ++i) {
      if (root_[i] == largest) continue;
      const auto list = graph_.neighbors(i);
      std::size_t j = 0;
      while (j < list.size() && root_[list[j]] == root_[i]) ++j;
      if (j < list.size()) offer(i, list[j], graph_.distances(i)[j]);
      if (j == list.size()) open.push_back(i);
    }
    std::erase_if(open, [&](point_index i) {
      return graph_.distances(i).back() > shortest_[root_[i]].length;
    });
    return open;
  }

  /// Numbers the components of the open points from 1. Any two components then differ in some bit,
  /// so two searches for each bit cover every way out.
  void search_outside(std::span<const point_index> open, const run_options& run) {
    std::vector<std::size_t> number(root_.size());
    std::size_t count = 0;
    for (const point_index i : open)
      if (number[root_[i]] == 0) number[root_[i]] = ++count;
    for (std::size_t bit = 1; bit <= count; bit *= 2) {
      for (const std::size_t side : {bit, std::size_t{0}}) {
        std::vector<point_index> queries;
        std::vector<point_index> among;
        for (const point_index i : open)
          if ((number[root_[i]] & bit) == side) queries.push_back(i);
        if (queries.empty()) continue;
        for (point_index i = 0; i < root_.size(); ++i)
          if ((number[root_[i]] & bit) != side) among.push_back(i);
        const neighbor_graph found = points_.query(queries, among, 1, run);
        for (std::size_t q = 0; q < queries.size(); ++q)
          offer(queries[q], among[found.neighbors(q)[0]], found.distances(q)[0]);
      }
    }
  }

  void join(std::vector<edge>& edges) {
    const auto find = [&](point_index i) {
      while (root_[i] != i) i = root_[i] = root_[root_[i]];
      return i;
    };
    for (const edge& e : shortest_) {
      const point_index a = find(e.from);
      const point_index b = find(e.to);
      if (a == b) continue;
      root_[a] = b;
      edges.push_back(e);
    }
    for (point_index i = 0; i < root_.size(); ++i) root_[i] = find(i);
  }

  const space& points_;
  neighbor_graph graph_;
  std::vector<point_index> root_;
  std::vector<edge> shortest_;  ///< At each root, its component's shortest edge out.
};

}  // namespace graphdim::detail
