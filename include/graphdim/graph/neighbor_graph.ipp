#pragma once

#include <algorithm>
#include <graphdim/graph/neighbor_graph.hpp>
#include <utility>

namespace graphdim {

GRAPHDIM_INLINE neighbor_graph::neighbor_graph(std::size_t size, std::size_t k)
    : size_(size), k_(k), stride_(k), neighbors_(size * k), distances_(size * k) {}

GRAPHDIM_INLINE neighbor_graph neighbor_graph::nearest(std::size_t k) const {
  detail::require<option_error>(k <= k_, "k is ", k, ", but the graph holds only ", k_,
                                " neighbours a point");
  neighbor_graph narrower = *this;
  narrower.k_ = k;
  return narrower;
}

GRAPHDIM_INLINE void neighbor_graph::check() const {
  for (std::size_t i = 0; i < size_; ++i) {
    for (const point_index neighbor : neighbors(i)) {
      detail::require(neighbor < size_ && neighbor != i, "point ", i, " has the neighbour ",
                      neighbor, ", which is not one of the other ", size_ - 1, " points");
    }
  }
}

GRAPHDIM_INLINE void neighbor_graph::unshare() {
  neighbor_graph own(size_, k_);
  for (std::size_t i = 0; i < size_; ++i) {
    std::copy_n(neighbors(i).data(), k_, own.neighbors_.data() + i * k_);
    std::copy_n(distances(i).data(), k_, own.distances_.data() + i * k_);
  }
  *this = std::move(own);
}

}  // namespace graphdim
