#pragma once

#include <bit>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/inputs/detail/nearest_heap.hpp>
#include <graphdim/inputs/detail/tile_kernels.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The queries of one leaf, walking a tree together.
template <class Metric>
class tile_walk {
 public:
  using lanes = tile_tree::lanes;

  tile_walk(const Metric& metric, const tile_tree& points, const tile_tree& queries,
            std::size_t leaf, std::size_t k, const run_options& run)
      : metric_(metric),
        kernels_(choose_tile_kernels<Metric>(run)),
        points_(points),
        skips_self_(&points == &queries),
        queries_(queries.members(leaf)),
        tile_(queries.tile(leaf)),
        lists_(queries_.size(), nearest_heap(k)) {
    for (std::size_t lane = 0; lane < tile_tree::width; ++lane)
      limits_[lane] = lane < lists_.size() ? lists_[lane].bound() : -1;
  }

  void fill(neighbor_graph& graph) && {
    visit(points_.root(), lanes{});
    for (std::size_t lane = 0; lane < lists_.size(); ++lane)
      std::move(lists_[lane]).write(graph, queries_[lane]);
  }

 private:
  /// One bit for each lane that is within `limit(lane)`. It has no branch to mispredict.
  static unsigned within(const lanes& sums, const auto& limit) {
    unsigned bits = 0;
    GRAPHDIM_UNROLL
    for (unsigned lane = 0; lane < tile_tree::width; ++lane)
      bits |= static_cast<unsigned>(sums[lane] <= limit(lane)) << lane;
    return bits;
  }

  void visit(const tile_tree::node& box, const lanes& bounds) {
    unsigned open = within(bounds, [&](unsigned lane) { return limits_[lane]; });
    if (open == 0) return;
    if (box.is_leaf()) {
      for (; open != 0; open &= open - 1)
        scan(box.begin, static_cast<std::size_t>(std::countr_zero(open)));
      return;
    }
    const lanes left = bounds_of(box.left());
    const lanes right = bounds_of(box.right());
    const bool left_first =
        std::reduce(left.begin(), left.end()) <= std::reduce(right.begin(), right.end());
    visit(left_first ? box.left() : box.right(), left_first ? left : right);
    visit(left_first ? box.right() : box.left(), left_first ? right : left);
  }

  lanes bounds_of(const tile_tree::node& box) const {
    lanes sums;
    kernels_.to_box(metric_, tile_, points_.low(box).data(), points_.high(box).data(), &sums);
    return sums;
  }

  void scan(std::size_t leaf, std::size_t lane) {
    lanes sums;
    double& limit = limits_[lane];
    if (kernels_.to_points(metric_, tile_, lane, points_.tile(leaf).data(), &sums) > limit) return;
    const auto members = points_.members(leaf);
    unsigned near = within(sums, [&](unsigned) { return limit; }) & ((1U << members.size()) - 1);
    for (; near != 0; near &= near - 1) {
      const auto i = static_cast<std::size_t>(std::countr_zero(near));
      if (skips_self_ && members[i] == queries_[lane]) continue;
      lists_[lane].offer(metric_.length(sums[i]), members[i]);
    }
    limit = metric_.largest_sum(lists_[lane].bound());
  }

  lanes limits_;  ///< For each query, the largest sum that can still enter its list.
  const Metric& metric_;
  tile_kernels<Metric> kernels_;
  const tile_tree& points_;
  bool skips_self_;
  std::span<const point_index> queries_;
  std::span<const lanes> tile_;
  std::vector<nearest_heap> lists_;
};

/// Exact: the k nearest of `points` to each query or, with no queries, to each point but itself.
template <class Metric>
neighbor_graph metric_neighbors(const Metric& metric, const point_block& points,
                                const point_block* queries, std::size_t k, const run_options& run) {
  neighbor_graph graph((queries ? *queries : points).rows(), k);
  if (graph.size() == 0) return graph;
  const tile_tree tree(points, run);
  const auto walk = [&](const tile_tree& from) {
    parallel_for(from.leaves(), 4, run, "neighbours", [&](std::size_t leaf) {
      tile_walk<Metric>(metric, tree, from, leaf, k, run).fill(graph);
    });
  };
  if (queries) {
    walk(tile_tree(*queries, run));
  } else {
    walk(tree);
  }
  return graph;
}

}  // namespace graphdim::detail
