#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/buffer.hpp>
#include <graphdim/graph/detail/kd_order.hpp>
#include <graphdim/points/point_block.hpp>
#include <memory>
#include <vector>

namespace graphdim::detail {

/// A node is a run of leaves, halved between its children, so the tree stores no links.
struct kd_node {
  std::uint32_t id, first_leaf, leaves;

  kd_node left() const { return {id + 1, first_leaf, leaves / 2}; }
  kd_node right() const {
    return {id + leaves / 2 * 2, first_leaf + leaves / 2, leaves - leaves / 2};
  }
};

inline std::vector<kd_node> children_of(const std::vector<kd_node>& nodes) {
  std::vector<kd_node> children;
  for (const kd_node node : nodes) children.insert(children.end(), {node.left(), node.right()});
  return children;
}

/// A power of two that brings the usual difference between two rows near 1.
inline double typical_scale(const point_block& points) {
  std::vector<double> gaps;
  random_source random(points.rows());
  for (int pair = 0; pair < 9; ++pair) {
    const std::size_t a = random.below(points.rows());
    const std::size_t b = random.below(points.rows());
    double gap = 0;
    points.visit([&](auto view) {
      for (std::size_t c = 0; c < view.columns(); ++c)
        gap = std::max(gap, std::abs(double{view(a, c)} - double{view(b, c)}));
    });
    if (gap > 0) gaps.insert(std::ranges::upper_bound(gaps, gap), gap);
  }
  if (gaps.empty()) return 1;
  return std::ldexp(1.0, -std::clamp(std::ilogb(gaps[gaps.size() / 2]), -1000, 1000));
}

/// A balanced kd-tree with full leaves. A point's place in leaf order is its *position*.
class kd_tree {
 public:
  kd_tree(const point_block& points, std::size_t points_in_leaf, const run_options& run)
      : size(points.rows()),
        columns(points.columns()),
        leaf_size(points_in_leaf),
        scale(typical_scale(points)),
        root{0, 0, static_cast<std::uint32_t>((size + leaf_size - 1) / leaf_size)},
        order(size) {
    points.visit([&](auto view) { build(view, run); });
  }

  std::size_t nodes() const { return 2 * std::size_t{root.leaves} - 1; }
  std::size_t begin(kd_node node) const { return node.first_leaf * leaf_size; }
  std::size_t end(kd_node node) const {
    return std::min(size, (node.first_leaf + node.leaves) * leaf_size);
  }

  std::size_t size, columns, leaf_size;
  double scale;
  kd_node root;
  buffer<point_index> order;  ///< The row at each position.
  point_block rows;           ///< The points by position, with zeros to fill the last leaf.
  point_block boxes;          ///< For each node, its lowest coordinates and then its highest.

 private:
  template <class Scalar>
  void build(matrix_view<Scalar> points, const run_options& run) {
    const buffer<Scalar> sorted(root.leaves * leaf_size * columns);
    const buffer<Scalar> corners(nodes() * 2 * columns + 8);  // a vector may read past the end
    std::fill(corners.end() - 8, corners.end(), Scalar{0});
    std::fill(sorted.begin() + size * columns, sorted.end(), Scalar{0});
    rows = point_block(matrix_view(sorted.data(), root.leaves * leaf_size, columns));
    boxes = point_block(matrix_view(corners.data(), nodes(), 2 * columns));
    memory_ = {sorted.memory(), corners.memory()};

    const buffer<keyed_index> keys(size);
    for (std::size_t i = 0; i < size; ++i) keys[i] = i;
    const auto keys_of = [&](kd_node node) {
      return std::span(keys.data() + begin(node), end(node) - begin(node));
    };
    // The top is split level by level, until each subtree fits the cache.
    std::vector<kd_node> top;
    std::vector<kd_node> level{root};
    while (level[0].leaves > 1 && keys_of(level[0]).size() * (columns + 4) > 1U << 16U) {
      parallel_for(level.size(), 1, run, "indexing", [&](std::size_t i) {
        kd_splitter(points, scale).split(keys_of(level[i]), level[i].left().leaves * leaf_size);
      });
      top.insert(top.end(), level.begin(), level.end());
      level = children_of(level);
    }
    parallel_for(level.size(), 1, run, "indexing", [&](std::size_t i) {
      build_subtree(points, level[i], keys_of(level[i]), sorted.data());
      fit_boxes(level[i], sorted.data(), corners.data());
    });
    for (; !top.empty(); top.pop_back()) join_boxes(top.back(), corners.data());
  }

  template <class Scalar>
  void build_subtree(matrix_view<Scalar> points, kd_node node, std::span<keyed_index> keys,
                     Scalar* sorted) {
    const buffer<Scalar> local(keys.size() * columns);
    const buffer<point_index> row_of(keys.size());
    const auto copy_row = [width = columns](const Scalar* from, Scalar* to) {
      for (std::size_t c = 0; c < width; ++c) to[c] = from[c];
    };
    for (std::size_t i = 0; i < keys.size(); ++i) {
      row_of[i] = static_cast<point_index>(std::exchange(keys[i], i));
      copy_row(points.row(row_of[i]).data(), &local[i * columns]);
    }
    split_down(kd_splitter(matrix_view(local.data(), keys.size(), columns), scale), keys);
    for (std::size_t i = 0; i < keys.size(); ++i) {
      const auto from = static_cast<point_index>(keys[i]);
      order[begin(node) + i] = row_of[from];
      copy_row(&local[from * columns], sorted + (begin(node) + i) * columns);
    }
  }

  /// Leaves are halved once more, so that half a leaf also makes a compact packet of queries.
  void split_down(const auto& splitter, std::span<keyed_index> keys) const {
    const std::size_t leaves = (keys.size() + leaf_size - 1) / leaf_size;
    const std::size_t rank = leaves > 1 ? leaves / 2 * leaf_size : leaf_size / 2;
    if (rank < keys.size()) splitter.split(keys, rank);
    if (leaves == 1) return;
    split_down(splitter, keys.first(rank));
    split_down(splitter, keys.subspan(rank));
  }

  template <class Scalar>
  void fit_boxes(kd_node node, const Scalar* sorted, Scalar* corners) const {
    if (node.leaves > 1) {
      fit_boxes(node.left(), sorted, corners);
      fit_boxes(node.right(), sorted, corners);
      return join_boxes(node, corners);
    }
    for (std::size_t c = 0; c < columns; ++c) {
      Scalar low = sorted[begin(node) * columns + c];
      Scalar high = low;
      for (std::size_t i = begin(node) + 1; i < end(node); ++i) {
        low = std::min(low, sorted[i * columns + c]);
        high = std::max(high, sorted[i * columns + c]);
      }
      corners[2 * columns * node.id + c] = low;
      corners[2 * columns * node.id + columns + c] = high;
    }
  }

  template <class Scalar>
  void join_boxes(kd_node node, Scalar* corners) const {
    Scalar* box = corners + 2 * columns * node.id;
    const Scalar* left = corners + 2 * columns * node.left().id;
    const Scalar* right = corners + 2 * columns * node.right().id;
    for (std::size_t c = 0; c < columns; ++c) {
      box[c] = std::min(left[c], right[c]);
      box[columns + c] = std::max(left[columns + c], right[columns + c]);
    }
  }

  std::vector<std::shared_ptr<void>> memory_;
};

}  // namespace graphdim::detail
