#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <graphdim/detail/search/euclidean/distance_sort.hpp>
#include <graphdim/detail/search/euclidean/exact_distances.hpp>
#include <span>

namespace graphdim::detail {

/// The k nearest of the points proposed for each query of a packet. They wait to be measured and
/// sorted together: where distances tie, there are many, and inserting each would be slow.
class candidate_lists {
 public:
  /// `order` gives the row at each position.
  [[gnu::noinline]] candidate_lists(std::size_t k, const exact_distances& exact,
                                    const point_index* order, const kernel_set& kernels)
      : k_(k),
        capacity_(3 * k + 16),
        exact_(exact),
        order_(order),
        sort_(kernels, order),
        positions_(leaf_size * capacity_),
        rows_(capacity_),
        distances_(leaf_size * capacity_) {}

  void restart(std::size_t q, point_index row) { lists_[q] = {.row = row}; }

  /// Returns whether the list is full, and has to be settled.
  bool add(std::size_t q, point_index position) {
    positions_[q * capacity_ + lists_[q].size] = position;
    return ++lists_[q].size == capacity_;
  }

  /// Keeps the k nearest so far, which stay valid until the list changes.
  [[gnu::noinline]] found_points settle(std::size_t q) {
    auto& [row, size, measured] = lists_[q];
    point_index* const positions = &positions_[q * capacity_];
    double* const distances = &distances_[q * capacity_];
    if (size > measured) {
      for (std::size_t i = measured; i < size; ++i) rows_[i] = order_[positions[i]];
      exact_.measure(row, {&rows_[measured], size - measured}, distances + measured);
      // Keys nearly always put them in the right order.
      if (std::adjacent_find(distances, distances + size, std::greater_equal()) !=
          distances + size) {
        const found_points nearest = sort_.nearest({positions, size}, distances, k_);
        std::ranges::copy(nearest.positions, positions);
        std::copy_n(nearest.distances, nearest.positions.size(), distances);
      }
      size = measured = std::min(size, k_);
    }
    return {{positions, size}, distances};
  }

 private:
  struct list {
    point_index row = 0;  ///< Of the query.
    std::size_t size = 0, measured = 0;
  };

  std::size_t k_, capacity_;
  const exact_distances& exact_;
  const point_index* order_;
  distance_sort sort_;
  by_query<list> lists_{};
  buffer<point_index> positions_, rows_;
  buffer<double> distances_;
};

}  // namespace graphdim::detail
