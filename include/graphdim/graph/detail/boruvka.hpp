#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <graphdim/graph/detail/searcher.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Borůvka's algorithm: the shortest edge out of any component is in the tree. Most of those edges
/// are read off the neighbour lists, and the index is asked only where the lists leave doubt.
class boruvka {
 public:
  boruvka(const searcher& index, position_lists lists)
      : index_(index),
        order_(index.order()),
        lists_(std::move(lists)),
        size_(order_.size()),
        component_(size_),
        parent_(size_),
        members_(size_, 1),
        best_(size_),
        exit_(size_),
        reach_(size_, 0),
        next_(size_, 0),
        shortest_(size_) {
    std::iota(component_.begin(), component_.end(), point_index{0});
    std::iota(parent_.begin(), parent_.end(), point_index{0});
    std::iota(exit_.begin(), exit_.end(), point_index{0});
    roots_.assign(parent_.begin(), parent_.end());
  }

  std::vector<edge> edges(const run_options& run) && {
    edges_.reserve(size_ - 1);
    while (roots_.size() > 1) {
      report(run, "tree", real(edges_.size()) / real(size_));
      read_lists();
      settle_doubts(run);
      merge();
    }
    return std::move(edges_);
  }

 private:
  edge edge_of(point_index point) const {
    const point_index a = order_[point];
    const point_index b = order_[exit_[point]];
    return {std::min(a, b), std::max(a, b), reach_[point]};
  }

  void propose(point_index point) {
    point_index& best = best_[component_[point]];
    if (best == no_point || reach_[point] < reach_[best] ||
        (reach_[point] == reach_[best] && edge_of(point) < edge_of(best)))
      best = point;
  }

  void read_lists() {
    for (const point_index root : roots_) best_[root] = no_point;
    for (point_index point = 0; point < size_; ++point) {
      if (exit_[point] == no_point) continue;
      if (component_[exit_[point]] == component_[point]) advance(point);
      if (exit_[point] != no_point) propose(point);
    }
  }

  void advance(point_index point) {
    const point_index* list = &lists_.entries[point * lists_.k];
    std::size_t next = next_[point];
    while (next < lists_.k && component_[list[next]] == component_[point]) ++next;
    next_[point] = static_cast<std::uint8_t>(next);
    exit_[point] = next < lists_.k ? list[next] : no_point;
    reach_[point] =
        std::max(reach_[point], index_.distance(point, list[std::min(next, lists_.k - 1)]));
  }

  void settle_doubts(const run_options& run) {
    point_index largest = roots_[0];
    for (const point_index root : roots_) {
      shortest_[root].store(best_[root] == no_point ? unbounded : reach_[best_[root]],
                            std::memory_order_relaxed);
      if (members_[root] > members_[largest]) largest = root;
    }
    shortest_[largest] = -1;
    best_[largest] = no_point;
    std::vector<point_index> doubtful;
    for (point_index point = 0; point < size_; ++point)
      if ((exit_[point] == no_point) &
          (reach_[point] <= shortest_[component_[point]].load(std::memory_order_relaxed)))
        doubtful.push_back(point);
    std::vector<bool> stuck(size_);
    std::size_t count = 0;
    for (const point_index point : doubtful) {
      count += !stuck[component_[point]];
      stuck[component_[point]] = true;
    }
    if (2 * count < roots_.size() - 1) {
      for (const point_index point : doubtful) best_[component_[point]] = no_point;
      return;
    }
    index_.find_exits({doubtful, component_, shortest_, exit_, reach_}, run);
    for (const point_index point : doubtful)
      if (exit_[point] != no_point) propose(point);
  }

  point_index find(point_index root) {
    while (parent_[root] != root) root = parent_[root] = parent_[parent_[root]];
    return root;
  }

  void merge() {
    for (const point_index root : roots_) {
      const point_index point = best_[root];
      if (point == no_point) continue;
      point_index a = find(root);
      point_index b = find(component_[exit_[point]]);
      if (a == b) continue;
      if (members_[a] < members_[b]) std::swap(a, b);
      parent_[b] = a;
      members_[a] += members_[b];
      edges_.push_back(edge_of(point));
    }
    for (const point_index root : roots_) parent_[root] = find(root);
    std::erase_if(roots_, [&](point_index root) { return parent_[root] != root; });
    for (point_index& label : component_) label = parent_[label];
  }

  const searcher& index_;
  std::span<const point_index> order_;
  position_lists lists_;
  std::size_t size_;
  buffer<point_index> component_, parent_, members_, best_, exit_;
  buffer<double> reach_;
  buffer<std::uint8_t> next_;
  std::vector<std::atomic<double>> shortest_;
  std::vector<point_index> roots_;
  std::vector<edge> edges_;
};

}  // namespace graphdim::detail
