#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A kd-tree whose leaves hold their points column by column, one point in each vector lane.
class tile_tree {
 public:
  static constexpr std::size_t width = 16;
  struct alignas(64) lanes : std::array<double, width> {};

  /// The leaves from `begin` to `end`. Nodes are numbered in preorder.
  struct node {
    std::size_t number, begin, end;

    bool is_leaf() const { return end - begin == 1; }
    node left() const { return {number + 1, begin, (begin + end) / 2}; }
    node right() const { return {number + 2 * (left().end - begin), left().end, end}; }
  };

  /// Expects at least one point.
  tile_tree(const point_block& points, const run_options& run)
      : columns_(points.columns()),
        order_(first_indices(points.rows())),
        tiles_(leaves() * columns_),
        low_(2 * leaves(), columns_),
        high_(2 * leaves(), columns_) {
    points.visit([&](auto view) { build_in_parallel(view, run); });
  }

  std::size_t leaves() const { return (order_.size() + width - 1) / width; }
  node root() const { return {0, 0, leaves()}; }
  /// The points in a leaf's lanes. Spare lanes of the last leaf repeat its last point.
  std::span<const point_index> members(std::size_t leaf) const {
    return std::span(order_).subspan(leaf * width, std::min(width, order_.size() - leaf * width));
  }
  std::span<const lanes> tile(std::size_t leaf) const {
    return std::span(tiles_).subspan(leaf * columns_, columns_);
  }
  std::span<const double> low(const node& box) const { return low_.row(box.number); }
  std::span<const double> high(const node& box) const { return high_.row(box.number); }

 private:
  using keyed_points = std::vector<std::pair<double, point_index>>;

  /// Splits the top levels one by one, then builds the subtrees side by side.
  void build_in_parallel(auto points, const run_options& run) {
    keyed_points scratch(order_.size());
    std::vector<node> top{root()};
    std::size_t first = 0;
    while (top[first].end - top[first].begin > 256) {
      const std::size_t end = top.size();
      parallel_for(end - first, 1, run, "index",
                   [&](std::size_t i) { split(points, top[first + i], scratch); });
      for (; first < end; ++first) top.insert(top.end(), {top[first].left(), top[first].right()});
    }
    parallel_for(top.size() - first, 1, run, "index",
                 [&](std::size_t i) { build(points, top[first + i], scratch); });
    while (first > 0) enclose(top[--first]);
  }

  void build(auto points, const node& box, keyed_points& scratch) {
    if (box.is_leaf()) return fill_leaf(points, box);
    split(points, box, scratch);
    build(points, box.left(), scratch);
    build(points, box.right(), scratch);
    enclose(box);
  }

  void split(auto points, const node& box, keyed_points& scratch) {
    const std::size_t first = box.begin * width;
    const std::size_t end = std::min(box.end * width, order_.size());
    const std::size_t column =
        widest_column(points, box, std::span(order_).subspan(first, end - first));
    for (std::size_t i = first; i < end; ++i) scratch[i] = {points(order_[i], column), order_[i]};
    std::nth_element(scratch.data() + first, scratch.data() + box.left().end * width,
                     scratch.data() + end,
                     [](const auto& a, const auto& b) { return a.first < b.first; });
    for (std::size_t i = first; i < end; ++i) order_[i] = scratch[i].second;
  }

  void enclose(const node& box) {
    for (std::size_t c = 0; c < columns_; ++c) {
      low_(box.number, c) = std::min(low(box.left())[c], low(box.right())[c]);
      high_(box.number, c) = std::max(high(box.left())[c], high(box.right())[c]);
    }
  }

  /// Judged by the variance of a few points, summed in the space of the node's box.
  std::size_t widest_column(auto points, const node& box, std::span<const point_index> part) {
    const std::span<double> sums = low_.row(box.number);
    const std::span<double> squares = high_.row(box.number);
    double count = 0;
    for (std::size_t i = 0; i < part.size(); i += 1 + part.size() / 64, ++count) {
      for (std::size_t c = 0; c < columns_; ++c) {
        const double x = static_cast<double>(points(part[i], c)) - points(part[0], c);
        sums[c] += x;
        squares[c] += x * x;
      }
    }
    for (std::size_t c = 0; c < columns_; ++c) squares[c] -= sums[c] * sums[c] / count;
    return static_cast<std::size_t>(std::ranges::max_element(squares) - squares.begin());
  }

  void fill_leaf(auto points, const node& leaf) {
    const auto rows = members(leaf.begin);
    for (std::size_t c = 0; c < columns_; ++c) {
      lanes& column = tiles_[leaf.begin * columns_ + c];
      for (std::size_t lane = 0; lane < width; ++lane)
        column[lane] = points(rows[std::min(lane, rows.size() - 1)], c);
      low_(leaf.number, c) = std::ranges::min(column);
      high_(leaf.number, c) = std::ranges::max(column);
    }
  }

  std::size_t columns_;
  std::vector<point_index> order_;
  std::vector<lanes> tiles_;
  matrix<double> low_, high_;
};

}  // namespace graphdim::detail
