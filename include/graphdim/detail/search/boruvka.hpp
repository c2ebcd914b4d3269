#pragma once

#include <algorithm>
#include <atomic>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The nearest neighbours of each position: their positions, with the `length_key` of each.
struct position_lists {
  std::size_t k = 0;
  buffer<keyed_index> entries;
};

/// Borůvka's algorithm: the shortest edge out of any component is in the tree. Most of those edges
/// are read off the neighbour lists, and the index is asked only where the lists leave doubt.
/// Points are numbered by position, and a component is named after one of its points, its root.
/// A point's *exit* is its nearest point in another component. docs/search-engine.md has the proof.
class boruvka {
 public:
  /// Expects two points or more, and lists of at most 32.
  boruvka(const searcher& index, const position_lists& lists, const run_options& run)
      : index_(index),
        run_(run),
        order_(index.order()),
        lists_(lists),
        size_(order_.size()),
        component_(size_),
        exit_(size_),
        spare_(size_),
        roots_(size_),
        root_count_(size_),
        parent_(size_),
        members_(size_),
        best_(size_),
        is_stuck_(size_, false),
        joining_edge_(filled_array<edge>(size_)) {
    for_each(size_, [&](point_index i) {
      component_[i] = parent_[i] = roots_[i] = i;
      members_[i] = 1;
      exit_[i] = lists_.entries[i * lists_.k];
      best_[i] = entry_of(key_in(exit_[i]), i);
    });
  }

  /// In no particular order.
  std::vector<edge> edges() && {
    for (merge(); root_count_ > 1; merge()) {
      read_lists();
      settle_doubts();
    }
    // The last root joined nothing, so its entry is the one to drop.
    joining_edge_[roots_[0]] = joining_edge_.back();
    joining_edge_.pop_back();
    return std::move(joining_edge_);
  }

 private:
  static constexpr std::size_t grain = 1U << 14U;
  static constexpr keyed_index none = ~keyed_index{0} >> 1U;  // no best edge: above every key

  /// `&&` without its branch.
  static bool both(bool a, bool b) { return ((a ? 1U : 0U) & (b ? 1U : 0U)) != 0; }

  void for_each(std::size_t count, const auto& body) const {
    parallel_for(count, grain, run_, "tree",
                 [&](std::size_t i) { body(static_cast<point_index>(i)); });
  }

  std::span<point_index> roots() const { return {roots_.data(), root_count_}; }

  [[gnu::noinline]] edge edge_of(point_index point) const {
    const point_index exit = index_in(exit_[point]);
    const auto [from, to] = std::minmax(order_[point], order_[exit]);
    return {from, to, index_.distance(point, exit)};
  }

  /// Makes the point its component's best, if its exit is the shortest so far.
  void propose(point_index point) const {
    const keyed_index own = entry_of(key_in(exit_[point]), point);
    const auto beats = [&](keyed_index rival) {
      return key_in(own) != key_in(rival) ? own < rival : edge_of(point) < edge_of(index_in(rival));
    };
    const std::atomic_ref best(best_[component_[point]]);
    for (keyed_index rival = best; beats(rival) && !best.compare_exchange_weak(rival, own);) {
    }
  }

  void read_lists() {
    for (const point_index root : roots()) best_[root] = none;
    parallel_chunks(size_, grain, run_, "tree", [&](loop_chunk share) {
      const auto has_exit = [&](point_index point) { return index_in(exit_[point]) != no_point; };
      const auto is_stale = [&](point_index point) {
        const point_index exit = index_in(exit_[point]);
        const bool is_inside = component_[exit == no_point ? point : exit] == component_[point];
        return both(is_inside, exit != no_point);
      };
      for (const point_index point : points_where(share, is_stale)) advance(point);
      for (const point_index point : points_where(share, has_exit)) propose(point);
    });
  }

  /// Lists them in the chunk's part of `spare_`. A branch on each would often be mispredicted.
  std::span<const point_index> points_where(loop_chunk share, const auto& holds) const {
    point_index* const listed = &spare_[share.begin];
    std::size_t count = 0;
    for (auto point = static_cast<point_index>(share.begin); point < share.end; ++point) {
      listed[count] = point;
      count += holds(point) ? 1 : 0;
    }
    return {listed, count};
  }

  /// Moves the point's exit to its next listed neighbour in another component. If there is none, it
  /// keeps only a length that the exit cannot be below.
  void advance(point_index point) const {
    const keyed_index* list = &lists_.entries[point * lists_.k];
    const point_index own = component_[point];
    keyed_index exit = std::max(exit_[point], list[lists_.k - 1]) | no_point;
    for (std::size_t j = lists_.k; j-- > 0;) {
      const keyed_index stays = keyed_index{0} - (component_[index_in(list[j])] == own ? 1 : 0);
      exit = (exit & stays) | (list[j] & ~stays);
    }
    exit_[point] = exit;
  }

  /// A point with no known exit is in doubt if its bound does not exceed its component's best.
  /// Such a component is stuck. While under half are, they wait for others to join them, which is
  /// cheaper than a search. The largest always waits.
  void settle_doubts() {
    point_index largest = roots_[0];
    for (const point_index root : roots())
      largest = members_[root] > members_[largest] ? root : largest;
    const std::span<const point_index> doubtful = points_in_doubt(largest);
    best_[largest] = none;

    std::size_t stuck = 0;
    for (const point_index point : doubtful)
      stuck += std::exchange(is_stuck_[component_[point]], true) ? 0 : 1;
    const bool searches = 2 * stuck >= root_count_ - 1;
    for (const point_index point : doubtful) {
      is_stuck_[component_[point]] = false;
      if (!searches) best_[component_[point]] = none;
    }
    if (searches) find_exits(doubtful);
  }

  std::span<const point_index> points_in_doubt(point_index largest) const {
    const buffer<std::size_t> counts((size_ + grain - 1) / grain);
    parallel_chunks(size_, grain, run_, "tree", [&](loop_chunk share) {
      const auto is_in_doubt = [&](point_index point) {
        const point_index root = component_[point];
        const bool may_be_best = key_in(exit_[point]) <= key_in(best_[root]);
        return both(may_be_best, both(root != largest, index_in(exit_[point]) == no_point));
      };
      counts[share.begin / grain] = points_where(share, is_in_doubt).size();
    });
    point_index* end = &spare_[counts[0]];
    for (std::size_t i = 1; i < counts.size(); ++i)
      for (std::size_t j = 0; j < counts[i]; ++j) *end++ = spare_[i * grain + j];
    return {spare_.data(), end};
  }

  /// Searches no farther than the best exit that the point's component has so far. That bound only
  /// falls, so a point found within its present value is the true exit.
  void find_exits(std::span<const point_index> points) const {
    const auto bound = [&](point_index point) {
      return key_in(std::atomic_ref(best_[component_[point]]));
    };
    search_job job{.askers = points, .component = component_.data()};
    job.radius = [&](point_index point) { return length_above(bound(point)); };
    job.answer = [&](point_index point, const found_points& found) {
      const std::int32_t key = bound(point);
      if (found.positions.empty() || length_key(found.distances[0]) > key) {
        exit_[point] = std::max(exit_[point], entry_of(key + 1, no_point));
        return;
      }
      exit_[point] = entry_of(length_key(found.distances[0]), found.positions[0]);
      propose(point);
    };
    index_.search(job, run_);
  }

  /// The component that this one's best edge leads to, or itself.
  point_index target_of(point_index root) const {
    return best_[root] == none ? root : component_[index_in(exit_[index_in(best_[root])])];
  }

  /// Halves the path as it goes. Threads may race, but every link they store leads to the root.
  point_index find_root(point_index root) const {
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
    for_each(root_count_, [&](point_index i) {
      const point_index root = roots_[i];
      const point_index target = target_of(root);
      if (target_of(target) == root && root <= target) return;
      parent_[root] = target;
      joining_edge_[root] = edge_of(index_in(best_[root]));
    });
    const buffer<point_index>& new_root = spare_;
    for_each(root_count_, [&](point_index i) { new_root[roots_[i]] = find_root(roots_[i]); });
    for_each(size_, [&](point_index point) { component_[point] = new_root[component_[point]]; });
    std::size_t kept = 0;
    for (const point_index root : roots()) {
      const point_index stays = new_root[root] == root ? 1 : 0;
      members_[new_root[root]] += members_[root] * (1 - stays);
      roots_[kept] = root;
      kept += stays;
    }
    root_count_ = kept;
  }

  const searcher& index_;
  const run_options& run_;
  std::span<const point_index> order_;
  const position_lists& lists_;
  std::size_t size_;

  // By point.
  buffer<point_index> component_;
  /// The nearest point in another component, with its length's key; or `no_point`, with a bound.
  buffer<keyed_index> exit_;
  buffer<point_index> spare_;  ///< Scratch.

  // By root.
  buffer<point_index> roots_;
  std::size_t root_count_;
  buffer<point_index> parent_, members_;
  buffer<keyed_index> best_;        ///< The member with the shortest exit, and that length's key.
  buffer<bool> is_stuck_;           ///< All false between rounds.
  std::vector<edge> joining_edge_;  ///< The edge that joined its component to another.
};

}  // namespace graphdim::detail
