#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/buffer.hpp>
#include <span>

namespace graphdim {

/// For each point, its k nearest neighbours from near to far. Copies share the storage.
class neighbor_graph {
 public:
  neighbor_graph() = default;
  /// Uninitialised lists, to be filled through `neighbors_to_fill` and `distances_to_fill`.
  neighbor_graph(std::size_t size, std::size_t k)
      : size_(size), k_(k), stride_(k), neighbors_(size * k), distances_(size * k) {}

  std::size_t size() const { return size_; }
  std::size_t k() const { return k_; }
  std::span<const point_index> neighbors(std::size_t i) const {
    return {neighbors_.data() + i * stride_, k_};
  }
  std::span<const double> distances(std::size_t i) const {
    return {distances_.data() + i * stride_, k_};
  }

  std::span<point_index> neighbors_to_fill(std::size_t i) {
    return {neighbors_.data() + i * stride_, k_};
  }
  std::span<double> distances_to_fill(std::size_t i) {
    return {distances_.data() + i * stride_, k_};
  }

  /// The graph of the first `k` neighbours, without a copy.
  neighbor_graph nearest(std::size_t k) const {
    detail::require(k <= k_, "k is ", k, ", but the graph holds only ", k_, " neighbours a point");
    neighbor_graph narrower = *this;
    narrower.k_ = k;
    return narrower;
  }

  /// Throws `error` unless the lists name other points of this graph, as those of a query do not.
  void check() const {
    for (std::size_t i = 0; i < size_; ++i) {
      for (const point_index neighbor : neighbors(i)) {
        detail::require(neighbor < size_ && neighbor != i, "point ", i, " has the neighbour ",
                        neighbor, ", which is not one of the other ", size_ - 1, " points");
      }
    }
  }

 private:
  std::size_t size_ = 0;
  std::size_t k_ = 0;
  std::size_t stride_ = 0;
  detail::buffer<point_index> neighbors_;
  detail::buffer<double> distances_;
};

}  // namespace graphdim
