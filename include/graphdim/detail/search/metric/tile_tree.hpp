#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/kd_order.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/points/point_source.hpp>
#include <span>

namespace graphdim::detail {

/// Points in a tile.
inline constexpr std::size_t tile_size = smallest_cell;

/// One number for each point of a tile. A tile has one of these for each column.
struct alignas(64) tile_column : std::array<double, tile_size> {};

/// Writes the given rows to a tile. Spare lanes repeat the last row.
inline void fill_tile(const point_block& points, std::span<const point_index> rows,
                      tile_column* tile) {
  points.visit([&](auto view) {
    for (std::size_t lane = 0; lane < tile_size; ++lane) {
      const auto row = view.row(rows[std::min(lane, rows.size() - 1)]);
      for (std::size_t c = 0; c < row.size(); ++c) tile[c][lane] = row[c];
    }
  });
}

/// A binary tree of boxes over the kd order, whose leaves are tiles. It holds doubles, because a
/// metric's kernels measure exactly and have no filter before them.
class tile_tree {
 public:
  /// The leaves from `begin` to `end`. Nodes are numbered in preorder.
  struct node {
    std::size_t number, begin, end;

    bool is_leaf() const { return end - begin == 1; }
    /// Where `kd_order` cut this cell.
    std::size_t middle() const { return begin + std::bit_floor(end - begin - 1); }
    node left() const { return {number + 1, begin, middle()}; }
    node right() const { return {number + 2 * (middle() - begin), middle(), end}; }
  };

  /// Expects at least one point.
  tile_tree(const point_block& points, const run_options& run)
      : columns_(points.columns()),
        order_(kd_order(points, run, kd_effort::high)),
        tiles_(leaves() * columns_),
        corners_(2 * nodes() * columns_) {
    parallel_for(leaves(), 1 + rows_per_chunk(columns_) / tile_size, run, "indexing",
                 [&](std::size_t leaf) {
                   fill_tile(points, order().subspan(leaf * tile_size, points_in(leaf)),
                             tiles_.data() + leaf * columns_);
                 });
    enclose(root());
  }

  std::size_t columns() const { return columns_; }
  /// The row at each position.
  std::span<const point_index> order() const { return order_; }
  node root() const { return {0, 0, leaves()}; }
  std::size_t points_in(std::size_t leaf) const {
    return std::min(tile_size, order_.size() - leaf * tile_size);
  }
  const tile_column* tile(std::size_t leaf) const { return tiles_.data() + leaf * columns_; }
  /// The low corner of a node's box, and then the high one.
  const double* box(const node& part) const { return corners_of(part); }

  /// For each node, the label that all the points below share, or `no_point`.
  buffer<point_index> label_nodes(const point_index* of_position) const {
    const buffer<point_index> labels(nodes());
    label(root(), of_position, labels.data());
    return labels;
  }

 private:
  std::size_t leaves() const { return (order_.size() + tile_size - 1) / tile_size; }
  std::size_t nodes() const { return 2 * leaves() - 1; }
  double* corners_of(const node& part) const {
    return corners_.data() + 2 * part.number * columns_;
  }

  [[gnu::noinline]] const double* enclose(const node& part) {
    double* low = corners_of(part);
    double* high = low + columns_;
    if (part.is_leaf()) {
      for (std::size_t c = 0; c < columns_; ++c) {
        low[c] = std::ranges::min(tile(part.begin)[c]);
        high[c] = std::ranges::max(tile(part.begin)[c]);
      }
      return low;
    }
    const double* left = enclose(part.left());
    const double* right = enclose(part.right());
    for (std::size_t c = 0; c < columns_; ++c) {
      low[c] = std::min(left[c], right[c]);
      high[c] = std::max(left[columns_ + c], right[columns_ + c]);
    }
    return low;
  }

  [[gnu::noinline]] point_index label(const node& part, const point_index* of_position,
                                      point_index* labels) const {
    if (part.is_leaf())
      return labels[part.number] =
                 shared_label({of_position + part.begin * tile_size, points_in(part.begin)});
    const point_index children[] = {label(part.left(), of_position, labels),
                                    label(part.right(), of_position, labels)};
    return labels[part.number] = shared_label(children);
  }

  std::size_t columns_;
  buffer<point_index> order_;
  buffer<tile_column> tiles_;
  buffer<double> corners_;
};

}  // namespace graphdim::detail
