#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/buffer.hpp>
#include <limits>
#include <span>
#include <utility>

namespace graphdim::detail {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A query's nearest points, from near to far.
struct found_points {
  std::span<const point_index> positions;
  const double* distances;
};

/// The k nearest points seen so far for one query, by (exact distance, row). Points are named by
/// position. The list is kept sorted, which is quickest when it is short or the points come in
/// nearly the right order. After one long insertion it becomes a heap, with the farthest on top.
class nearest_list {
 public:
  /// Borrows room for k positions and distances. `order` gives the row at each position.
  nearest_list(std::size_t k, const point_index* order, point_index* positions, double* distances)
      : k_(k), order_(order), positions_(positions), distances_(distances) {}

  void clear() { *this = {k_, order_, positions_, distances_}; }
  std::size_t size() const { return size_; }
  /// No farther point can enter.
  double radius() const { return radius_; }

  void add(point_index position, double distance) {
    if (distance <= radius_) admit({position, distance});
  }

  found_points result() {
    if (!is_sorted_) sort_heap();
    return {{positions_, size_}, distances_};
  }

 private:
  static constexpr std::size_t longest_insertion = 128;

  struct entry {
    point_index position;
    double distance;
  };

  entry at(std::size_t i) const { return {positions_[i], distances_[i]}; }
  void put(std::size_t i, entry value) {
    positions_[i] = value.position;
    distances_[i] = value.distance;
  }
  bool is_nearer(entry a, entry b) const {
    return a.distance < b.distance ||
           (a.distance == b.distance && order_[a.position] < order_[b.position]);
  }
  std::size_t farthest() const { return is_sorted_ ? k_ - 1 : 0; }

  [[gnu::noinline]] void admit(entry point) {
    const bool was_full = size_ == k_;
    if (was_full && !is_nearer(point, at(farthest()))) return;
    if (is_sorted_) {
      const std::size_t last = was_full ? k_ - 1 : size_++;
      std::size_t rank = last;
      for (; rank > 0 && point.distance < distances_[rank - 1]; --rank) put(rank, at(rank - 1));
      for (; rank > 0 && is_nearer(point, at(rank - 1)); --rank) put(rank, at(rank - 1));  // ties
      put(rank, point);
      is_sorted_ = last - rank <= longest_insertion;
      if (!is_sorted_ && size_ == k_) make_heap();
    } else if (was_full) {
      sift_down(0, point, k_);
    } else {  // until the list is full it has no radius, and so needs no order
      put(size_++, point);
      if (size_ == k_) make_heap();
    }
    if (size_ == k_) radius_ = distances_[farthest()];
  }

  /// Fills the hole with `point` or a farther child, in the heap of the first `end` entries.
  [[gnu::noinline]] void sift_down(std::size_t hole, entry point, std::size_t end) {
    for (std::size_t child = 2 * hole + 1; child < end; child = 2 * hole + 1) {
      // A branch on which child is farther would be mispredicted half the time.
      const std::size_t sibling = std::min(child + 1, end - 1);
      const bool tied = distances_[child] == distances_[sibling];
      child += tied ? is_nearer(at(child), at(sibling)) : distances_[child] < distances_[sibling];
      if (!is_nearer(point, at(child))) break;
      put(std::exchange(hole, child), at(child));
    }
    put(hole, point);
  }

  void make_heap() {
    for (std::size_t i = size_ / 2; i-- > 0;) sift_down(i, at(i), size_);
  }

  [[gnu::noinline]] void sort_heap() {
    if (size_ < k_) make_heap();
    for (std::size_t end = size_ - 1; end > 0; --end) {
      const entry displaced = at(end);
      put(end, at(0));
      sift_down(0, displaced, end);
    }
    is_sorted_ = true;
  }

  double radius_ = unbounded;
  std::size_t k_;
  std::size_t size_ = 0;
  const point_index* order_;
  point_index* positions_;
  double* distances_;
  bool is_sorted_ = true;
};

/// Some empty lists, with their storage.
class nearest_lists {
 public:
  [[gnu::noinline]] nearest_lists(std::size_t count, std::size_t k, const point_index* order)
      : positions_(count * k), distances_(count * k), lists_(count) {
    for (std::size_t i = 0; i < count; ++i)
      lists_[i] = {k, order, &positions_[i * k], &distances_[i * k]};
  }

  nearest_list& operator[](std::size_t i) const { return lists_[i]; }

 private:
  buffer<point_index> positions_;
  buffer<double> distances_;
  buffer<nearest_list> lists_;
};

}  // namespace graphdim::detail
