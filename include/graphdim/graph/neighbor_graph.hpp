#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/buffer.hpp>
#include <optional>
#include <span>

namespace graphdim {
namespace detail {
struct graph_seal;
}

/// For each point, its k nearest neighbours from near to far. Copies are cheap: they share the
/// storage until one of them is written to.
class neighbor_graph {
 public:
  neighbor_graph() = default;
  /// Uninitialised lists, to be filled through `neighbors_to_fill` and `distances_to_fill`.
  /// Throws `out_of_memory`.
  neighbor_graph(std::size_t size, std::size_t k);

  std::size_t size() const { return size_; }
  std::size_t k() const { return k_; }
  std::span<const point_index> neighbors(std::size_t i) const {
    return {neighbor_data() + i * stride_, k_};
  }
  std::span<const double> distances(std::size_t i) const {
    return {distance_data() + i * stride_, k_};
  }

  /// The buffers, to wrap as arrays of `size()` rows and `k()` columns. They stay valid and
  /// unchanged as long as a copy of the graph is kept and not written to.
  const point_index* neighbor_data() const { return neighbors_.data(); }
  const double* distance_data() const { return distances_.data(); }
  /// Elements from one row of a buffer to the next. It exceeds `k()` after `nearest`.
  std::size_t row_stride() const { return stride_; }

  /// One list, to write. The first call gives a graph that shares its storage a copy of its own,
  /// so make that call before several threads write to one graph.
  std::span<point_index> neighbors_to_fill(std::size_t i) {
    prepare_to_write();
    return {neighbors_.data() + i * stride_, k_};
  }
  std::span<double> distances_to_fill(std::size_t i) {
    prepare_to_write();
    return {distances_.data() + i * stride_, k_};
  }

  /// The graph of the first `k` neighbours, without a copy.
  neighbor_graph nearest(std::size_t k) const;

  /// Throws `data_error` unless the lists name other points of this graph, as those of a query do
  /// not.
  void check() const;

 private:
  friend struct detail::graph_seal;

  void prepare_to_write() {
    if (seal_) seal_.reset();
    if (neighbors_.memory().is_shared()) unshare();
  }
  void unshare();

  std::size_t size_ = 0;
  std::size_t k_ = 0;
  std::size_t stride_ = 0;
  detail::buffer<point_index> neighbors_;
  detail::buffer<double> distances_;
  std::optional<std::uint64_t> seal_;  ///< See `detail::graph_seal`.
};

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/graph/neighbor_graph.ipp>
#endif
