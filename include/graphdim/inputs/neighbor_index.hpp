#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/inputs/metric.hpp>
#include <graphdim/points/point_source.hpp>
#include <iterator>
#include <memory>
#include <span>
#include <vector>

namespace graphdim {

/// One query's neighbours, from near to far.
struct neighbor_list {
  std::vector<point_index> neighbors{};
  std::vector<double> distances{};
};

/// A list of any length for each query.
struct neighbor_lists {
  std::vector<std::size_t> offsets{0};  ///< List i runs from entry i to entry i + 1 of these.
  neighbor_list all{};                  ///< The lists, end to end.

  std::size_t size() const { return offsets.size() - 1; }
  std::span<const point_index> neighbors(std::size_t i) const {
    return {all.neighbors.data() + offsets[i], offsets[i + 1] - offsets[i]};
  }
  std::span<const double> distances(std::size_t i) const {
    return {all.distances.data() + offsets[i], offsets[i + 1] - offsets[i]};
  }
};

namespace detail {

/// A point's coordinates in double. A few of them take no allocation.
class point_copy {
 public:
  explicit point_copy(const auto& point) : size_(static_cast<std::size_t>(std::size(point))) {
    if (size_ > few_.size()) many_.resize(size_);
    double* out = values().data();
    for (const auto& coordinate : point) *out++ = static_cast<double>(coordinate);
  }

  std::span<double> values() { return {many_.empty() ? few_.data() : many_.data(), size_}; }

 private:
  std::size_t size_;
  std::array<double, 64> few_;
  std::vector<double> many_;
};

}  // namespace detail

/// Points indexed once, for any number of exact searches from any number of threads at once.
/// Neighbours are the caller's row numbers, duplicates included, ordered by distance and then by
/// row. Euclidean answers are those of `knn_query`, bit for bit. Copies share the index.
///
/// A search throws `data_error` on NaN, infinity or another number of columns.
class neighbor_index {
 public:
  /// Copies the points. Throws `data_error` if there are none, or on NaN or infinity.
  explicit neighbor_index(const point_source& points, const metric_options& metric = {},
                          const run_options& run = {});

  std::size_t size() const;
  std::size_t columns() const;

  /// The k nearest points to each query. Throws unless k is from 1 to `size()`.
  neighbor_graph query(const point_source& queries, std::size_t k,
                       const run_options& run = {}) const;

  /// The points at most `radius` from each query. Throws `option_error` if it is negative or NaN.
  neighbor_lists within(const point_source& queries, double radius,
                        const run_options& run = {}) const;

  // The same for one point, which is any range of numbers. A `found` that is used again keeps its
  // memory, and in up to 64 columns the search then allocates none.

  void query_one(const auto& point, std::size_t k, neighbor_list& found) const {
    find_nearest(detail::point_copy(point).values(), k, found);
  }
  void within_one(const auto& point, double radius, neighbor_list& found) const {
    find_within(detail::point_copy(point).values(), radius, found);
  }
  neighbor_list query_one(const auto& point, std::size_t k) const {
    neighbor_list found;
    query_one(point, k, found);
    return found;
  }
  neighbor_list within_one(const auto& point, double radius) const {
    neighbor_list found;
    within_one(point, radius, found);
    return found;
  }

 private:
  class engine;

  void find_nearest(std::span<double> point, std::size_t k, neighbor_list& found) const;
  void find_within(std::span<double> point, double radius, neighbor_list& found) const;

  std::shared_ptr<const engine> engine_;
};

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/neighbor_index.ipp>
#endif
