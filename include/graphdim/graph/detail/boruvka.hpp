#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <graphdim/graph/detail/kd_tree.hpp>
#include <graphdim/graph/detail/searcher.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Borůvka's algorithm: the shortest edge out of any component is in the tree. Most of those edges
/// are read off the neighbour lists, and the index is asked only where the lists leave doubt.
/// Points are numbered by position, and a component is named after one of its points, its root.
/// docs/graphs.md has the proof.
class boruvka {
 public:
  /// Expects two points or more, and lists of at most 255.
  boruvka(const searcher& index, position_lists lists, const run_options& run)
      : index_(index),
        run_(run),
        order_(index.order()),
        lists_(std::move(lists)),
        size_(order_.size()),
        component_(size_),
        exit_(size_),
        reach_(size_),
        next_(size_),
        roots_(size_),
        parent_(size_),
        members_(size_),
        best_(size_),
        shortest_(size_),
        retired_with_(size_) {
    for_each(size_, [&](point_index i) {
      component_[i] = parent_[i] = best_[i] = roots_[i] = i;
      members_[i] = 1;
      next_[i] = 0;
      exit_[i] = lists_.entries[i * lists_.k];
      reach_[i] = index_.distance(i, exit_[i]);
    });
  }

  /// In no particular order.
  std::vector<edge> edges() && {
    for (merge(); roots_.size() > 1; merge()) {
      read_lists();
      settle_doubts();
    }
    retired_with_[roots_[0]] = retired_with_.back();
    retired_with_.pop_back();
    return std::move(retired_with_);
  }

 private:
  static constexpr std::size_t grain = 1U << 14U;

  void for_each(std::size_t count, const auto& body) const {
    parallel_for(count, grain, run_, "tree",
                 [&](std::size_t i) { body(static_cast<point_index>(i)); });
  }

  edge edge_of(point_index point) const {
    const auto [from, to] = std::minmax(order_[point], order_[exit_[point]]);
    return {from, to, reach_[point]};
  }

  /// Makes the point its component's best, if its exit is the shortest so far.
  void propose(point_index point) {
    const auto beats = [&](point_index rival) {
      return rival == no_point || reach_[point] < reach_[rival] ||
             (reach_[point] == reach_[rival] && edge_of(point) < edge_of(rival));
    };
    const std::atomic_ref best(best_[component_[point]]);
    for (point_index rival = best; beats(rival) && !best.compare_exchange_weak(rival, point);) {
    }
  }

  void read_lists() {
    for (const point_index root : roots_) best_[root] = no_point;
    for_each(size_, [&](point_index point) {
      if (exit_[point] == no_point) return;
      if (component_[exit_[point]] == component_[point]) advance(point);
      if (exit_[point] != no_point) propose(point);
    });
  }

  /// Moves on to the next neighbour in another component. Past the last, only a bound remains.
  void advance(point_index point) {
    const point_index* list = &lists_.entries[point * lists_.k];
    std::size_t next = next_[point];
    while (next < lists_.k && component_[list[next]] == component_[point]) ++next;
    exit_[point] = next < lists_.k ? list[next] : no_point;
    if (next_[point] + 1U < lists_.k)
      reach_[point] = index_.distance(point, list[std::min(next, lists_.k - 1)]);
    next_[point] = static_cast<std::uint8_t>(next);
  }

  /// A point with no known exit is in doubt if its bound does not exceed its component's best.
  /// Searches are put off while most components can merge without, and the largest never searches.
  void settle_doubts() {
    point_index largest = roots_[0];
    for (const point_index root : roots_) {
      shortest_[root] = best_[root] == no_point ? unbounded : reach_[best_[root]];
      if (members_[root] > members_[largest]) largest = root;
    }
    shortest_[largest] = -1;
    best_[largest] = no_point;
    const std::vector<point_index> doubtful = points_in_doubt();

    std::vector<point_index> stuck;
    std::vector<bool> is_stuck(size_);
    for (const point_index point : doubtful) {
      if (!is_stuck[component_[point]]) stuck.push_back(component_[point]);
      is_stuck[component_[point]] = true;
    }
    if (2 * stuck.size() < roots_.size() - 1) {
      for (const point_index root : stuck) best_[root] = no_point;
      return;
    }
    find_exits(doubtful);
    for (const point_index point : doubtful)
      if (exit_[point] != no_point) propose(point);
  }

  /// Searches no farther than the shortest exit that the point's component has so far. That bound
  /// only falls, so a point found within its present value is the true exit.
  void find_exits(std::span<const point_index> points) {
    const auto shortest = [&](point_index point) {
      return std::atomic_ref(shortest_[component_[point]]);
    };
    search_job job{.askers = points, .component = component_.data()};
    job.radius = [&](point_index point) { return shortest(point).load(); };
    job.answer = [&](point_index point, const found_points& found) {
      double bound = shortest(point);
      if (found.positions.empty() || found.distances[0] > bound) {
        reach_[point] = std::max(reach_[point], bound);
        return;
      }
      exit_[point] = found.positions[0];
      reach_[point] = found.distances[0];
      while (reach_[point] < bound &&
             !shortest(point).compare_exchange_weak(bound, reach_[point])) {
      }
    };
    index_.search(job, run_);
  }

  std::vector<point_index> points_in_doubt() const {
    std::vector<std::vector<point_index>> parts(size_ / grain + 1);
    for_each(size_, [&](point_index point) {
      if (reach_[point] <= shortest_[component_[point]] && exit_[point] == no_point)
        parts[point / grain].push_back(point);
    });
    for (std::size_t i = 1; i < parts.size(); ++i)
      parts[0].insert(parts[0].end(), parts[i].begin(), parts[i].end());
    return std::move(parts[0]);
  }

  point_index target_of(point_index root) const {
    return best_[root] == no_point ? root : component_[exit_[best_[root]]];
  }

  /// Halves the path as it goes. Threads may race, but every link they store leads to the root.
  point_index find_root(point_index root) {
    const auto link = [&](point_index i) { return std::atomic_ref(parent_[i]); };
    for (;;) {
      const point_index above = link(root).load(std::memory_order_relaxed);
      const point_index top = link(above).load(std::memory_order_relaxed);
      if (top == above) return top;
      link(root).store(top, std::memory_order_relaxed);
      root = top;
    }
  }

  /// Hangs each component under the one that its best edge leads to. Edges are totally ordered, so
  /// the only cycles are two components that chose the same edge; the lower root then stays.
  void merge() {
    for_each(roots_.size(), [&](point_index i) {
      const point_index root = roots_[i];
      const point_index target = target_of(root);
      if (target_of(target) == root && root <= target) return;
      parent_[root] = target;
      retired_with_[root] = edge_of(best_[root]);
    });
    for_each(roots_.size(), [&](point_index i) { best_[roots_[i]] = find_root(roots_[i]); });
    const buffer<point_index>& new_root = best_;
    for_each(size_, [&](point_index point) { component_[point] = new_root[component_[point]]; });
    std::size_t kept = 0;
    for (const point_index root : roots_) {
      const point_index stays = new_root[root] == root ? 1 : 0;
      members_[new_root[root]] += members_[root] * (1 - stays);
      roots_[kept] = root;
      kept += stays;
    }
    roots_.resize(kept);
  }

  const searcher& index_;
  const run_options& run_;
  std::span<const point_index> order_;
  position_lists lists_;
  std::size_t size_;

  // By point.
  buffer<point_index> component_;
  buffer<point_index> exit_;  ///< The nearest point in another component, or `no_point` if unknown.
  buffer<double> reach_;      ///< The distance to it, or a lower bound.
  buffer<std::uint8_t> next_;  ///< The list entries before this are in the point's component.

  // By root.
  std::vector<point_index> roots_;
  buffer<point_index> parent_, members_, best_;
  buffer<double> shortest_;
  std::vector<edge> retired_with_;  ///< The edge by which a root stopped being one.
};

}  // namespace graphdim::detail
