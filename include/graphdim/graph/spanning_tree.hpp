#pragma once

#include <cstddef>
#include <graphdim/core/index.hpp>
#include <tuple>
#include <utility>
#include <vector>

namespace graphdim {

/// `from` is the lower index. It has no padding, so an array of edges can be wrapped as it is.
struct edge {
  point_index from = 0;
  point_index to = 0;
  double length = 0;

  friend bool operator==(const edge&, const edge&) = default;
  /// A total order, which makes the minimum spanning tree unique.
  friend bool operator<(const edge& a, const edge& b) {
    return std::tie(a.length, a.from, a.to) < std::tie(b.length, b.from, b.to);
  }
};

static_assert(sizeof(edge) == 2 * sizeof(point_index) + sizeof(double));

class spanning_tree {
 public:
  spanning_tree() = default;
  spanning_tree(std::size_t size, std::vector<edge> edges)
      : size_(size), edges_(std::move(edges)) {}

  /// The number of points.
  std::size_t size() const { return size_; }
  /// `minimum_spanning_tree` sorts them by (length, from, to).
  const std::vector<edge>& edges() const& { return edges_; }
  std::vector<edge> edges() && { return std::move(edges_); }

  double length() const {
    double sum = 0;
    for (const edge& e : edges_) sum += e.length;
    return sum;
  }

 private:
  std::size_t size_ = 0;
  std::vector<edge> edges_;
};

}  // namespace graphdim
