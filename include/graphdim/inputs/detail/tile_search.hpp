#pragma once

#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/inputs/detail/nearest_list.hpp>
#include <graphdim/inputs/detail/tile_tree.hpp>
#include <span>
#include <utility>
#include <vector>

// Exact neighbours under any distance that adds up column by column. A `Metric` has
//
//     add(sum, near, far, column)   takes in a column whose difference lies from `near` to `far`
//     length(sum)                   the distance
//     largest_sum(length)           no larger sum gives that distance
//
// `add` works on Eigen arrays of any size, rounds alike in each lane, and never falls as `near`
// rises or `far` falls. So the bound of a box is exact, with no margin for rounding.

namespace graphdim::detail {

/// The queries of one leaf, walking a tree together.
template <class Metric>
class tile_walk {
 public:
  using lanes = tile_tree::lanes;

  tile_walk(const Metric& metric, const tile_tree& points, const tile_tree& queries,
            std::size_t leaf, std::size_t k)
      : metric_(metric),
        points_(points),
        skips_self_(&points == &queries),
        queries_(queries.members(leaf)),
        tile_(queries.tile(leaf)),
        lists_(queries_.size(), nearest_list(k)) {
    for (std::size_t lane = 0; lane < tile_tree::width; ++lane)
      limits_.data()[lane] = lane < lists_.size() ? lists_[lane].bound() : -1;
  }

  void fill(neighbor_graph& graph) && {
    visit(points_.root(), lanes::Zero());
    for (std::size_t lane = 0; lane < lists_.size(); ++lane)
      std::move(lists_[lane]).write(graph, queries_[lane]);
  }

 private:
  void visit(const tile_tree::node& box, const lanes& bounds) {
    if (!(bounds <= limits_).any()) return;
    if (box.is_leaf()) {
      for (std::size_t lane = 0; lane < lists_.size(); ++lane)
        if (bounds.data()[lane] <= limits_.data()[lane]) scan(box.begin, lane);
      return;
    }
    const lanes left = bounds_of(box.left());
    const lanes right = bounds_of(box.right());
    const bool left_first = left.sum() <= right.sum();
    visit(left_first ? box.left() : box.right(), left_first ? left : right);
    visit(left_first ? box.right() : box.left(), left_first ? right : left);
  }

  [[gnu::flatten]] lanes bounds_of(const tile_tree::node& box) const {
    const auto low = points_.low(box);
    const auto high = points_.high(box);
    lanes sums = lanes::Zero();
    for (std::size_t c = 0; c < tile_.size(); ++c) {
      const lanes& x = tile_[c];
      metric_.add(sums, (low[c] - x).max(x - high[c]).max(0.0), (high[c] - x).max(x - low[c]), c);
    }
    return sums;
  }

  [[gnu::flatten]] lanes sums_to(std::span<const lanes> tile, std::size_t lane) const {
    lanes sums = lanes::Zero();
    for (std::size_t c = 0; c < tile.size(); ++c) {
      const lanes difference = (tile[c] - tile_[c].data()[lane]).abs();
      metric_.add(sums, difference, difference, c);
    }
    return sums;
  }

  void scan(std::size_t leaf, std::size_t lane) {
    const lanes sums = sums_to(points_.tile(leaf), lane);
    double& limit = limits_.data()[lane];
    if (sums.minCoeff() > limit) return;
    const auto members = points_.members(leaf);
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (sums.data()[i] > limit || (skips_self_ && members[i] == queries_[lane])) continue;
      lists_[lane].offer(metric_.length(sums.data()[i]), members[i]);
      limit = metric_.largest_sum(lists_[lane].bound());
    }
  }

  lanes limits_;  ///< For each query, the largest sum that can still enter its list.
  const Metric& metric_;
  const tile_tree& points_;
  bool skips_self_;
  std::span<const point_index> queries_;
  std::span<const lanes> tile_;
  std::vector<nearest_list> lists_;
};

/// The k nearest of `points` to each query or, with no queries, to each point but itself.
template <class Metric>
neighbor_graph metric_neighbors(const Metric& metric, const point_block& points,
                                const point_block* queries, std::size_t k, const run_options& run) {
  neighbor_graph graph((queries ? *queries : points).rows(), k);
  if (graph.size() == 0) return graph;
  const tile_tree tree(points);
  const auto walk = [&](const tile_tree& from) {
    parallel_for(from.leaves(), 4, run, "neighbours", [&](std::size_t leaf) {
      tile_walk<Metric>(metric, tree, from, leaf, k).fill(graph);
    });
  };
  if (queries) {
    walk(tile_tree(*queries));
  } else {
    walk(tree);
  }
  return graph;
}

}  // namespace graphdim::detail
