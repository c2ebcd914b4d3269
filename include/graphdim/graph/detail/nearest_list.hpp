#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/buffer.hpp>
#include <limits>
#include <span>

namespace graphdim::detail {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// A query's nearest points, from near to far.
struct found_points {
  std::span<const point_index> positions;
  const double* distances;
};

/// The k nearest points seen so far for one query, by (exact distance, row). Points are named by
/// position. Adding is quick when they come in nearly the right order.
class nearest_list {
 public:
  nearest_list() = default;
  /// `order` gives the row at each position.
  [[gnu::noinline]] nearest_list(std::size_t k, const point_index* order)
      : k_(k), order_(order), positions_(k + 1), distances_(k + 1) {}

  void clear() { size_ = 0; }
  found_points result() const { return {{positions_.data(), size_}, distances_.data()}; }
  /// No farther point can enter.
  double radius() const { return size_ < k_ ? unbounded : distances_[k_ - 1]; }

  [[gnu::noinline]] void add(point_index position, double distance) {
    std::size_t rank = size_;
    for (; rank > 0 && distance <= distances_[rank - 1]; --rank) {
      if (distance == distances_[rank - 1] && order_[position] > order_[positions_[rank - 1]])
        break;
      distances_[rank] = distances_[rank - 1];
      positions_[rank] = positions_[rank - 1];
    }
    distances_[rank] = distance;
    positions_[rank] = position;
    size_ = std::min(size_ + 1, k_);
  }

 private:
  std::size_t k_ = 0;
  std::size_t size_ = 0;
  const point_index* order_ = nullptr;
  buffer<point_index> positions_;
  buffer<double> distances_;
};

}  // namespace graphdim::detail
