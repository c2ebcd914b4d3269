#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/search/euclidean/typical_scale.hpp>
#include <graphdim/detail/search/kd_order.hpp>
#include <graphdim/detail/search/searcher.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim::detail {

/// Points in a leaf, and queries in a packet.
inline constexpr std::size_t leaf_size = 32;

/// A kd-tree laid out for vectors: a leaf holds each column's values side by side, and a node
/// holds those of its children's boxes. A point's place in leaf order is its *position*.
/// Leaves are level 0. The children of node i are nodes i * fanout and on, one level down.
class kd_tree {
 public:
  struct level {
    std::size_t nodes;
    std::size_t first_slot;  ///< Slots number all nodes. Each level starts on a multiple of fanout.
  };

  kd_tree(const point_block& points, std::size_t children_of_node, const run_options& run)
      : size(points.rows()),
        columns(points.columns()),
        fanout(children_of_node),
        scale(typical_scale(points)),
        order(kd_order(points, run)) {
    levels[0].nodes = (size + leaf_size - 1) / leaf_size;
    do {
      const std::size_t parents = (levels[height].nodes + fanout - 1) / fanout;
      levels[height + 1] = {parents, levels[height].first_slot + parents * fanout};
    } while (levels[++height].nodes > 1);
    points.visit([&](auto view) { fill(view, run); });
  }

  std::size_t leaves() const { return levels[0].nodes; }

  std::size_t slots() const { return levels[height].first_slot + 1; }
  std::size_t points_in(std::size_t leaf) const {
    return std::min(leaf_size, size - leaf * leaf_size);
  }
  std::size_t children_of(std::size_t h, std::size_t node) const {
    return std::min(fanout, levels[h - 1].nodes - node * fanout);
  }

  /// Where a point's first coordinate is in `blocks`. The others follow `leaf_size` apart.
  std::size_t offset_of(std::size_t position) const {
    return position / leaf_size * leaf_size * columns + position % leaf_size;
  }

  /// For each slot, the label that all the points below share, or `no_point`.
  buffer<point_index> label_slots(const point_index* of_position) const {
    const buffer<point_index> labels(slots(), no_point);
    for (std::size_t i = 0; i < leaves(); ++i)
      labels[i] = shared_label({of_position + i * leaf_size, points_in(i)});
    for (std::size_t h = 1; h < height; ++h)
      for (std::size_t i = 0; i < levels[h].nodes; ++i)
        labels[levels[h].first_slot + i] =
            shared_label({&labels[levels[h - 1].first_slot + i * fanout], children_of(h, i)});
    return labels;
  }

  std::size_t size, columns, fanout;
  double scale;                    ///< Brings the usual difference between two points near 1.
  buffer<point_index> order;       ///< The row at each position.
  std::size_t height = 0;          ///< The level of the root.
  std::array<level, 12> levels{};  ///< Enough for `max_rows` at a fanout of 8.
  point_block blocks;  ///< One row a leaf. The last point is repeated to fill the last leaf.
  point_block boxes;   ///< One row for `fanout` slots: by column, their lows and then their highs.

 private:
  template <class Scalar>
  void fill(matrix_view<Scalar> points, const run_options& run) {
    const buffer<Scalar> values(leaves() * leaf_size * columns);
    const buffer<Scalar> corners((slots() - 1) * 2 * columns, 0);
    blocks = point_block(matrix_view(values.data(), leaves(), leaf_size * columns));
    boxes = point_block(matrix_view(corners.data(), slots() / fanout, 2 * fanout * columns));
    block_memory_ = values.memory();
    box_memory_ = corners.memory();

    const auto row_at = [&](std::size_t position) {
      return points.row(order[std::min(position, size - 1)]).data();
    };
    const auto lows = [&](std::size_t slot, std::size_t c) {
      return &corners[(slot / fanout * columns + c) * 2 * fanout + slot % fanout];
    };
    const auto enclose = [&](Scalar* box, const Scalar* low, const Scalar* high,
                             std::size_t count) {
      Scalar lowest = low[0];
      Scalar highest = high[0];
      for (std::size_t i = 1; i < count; ++i) {
        lowest = std::min(lowest, low[i]);
        highest = std::max(highest, high[i]);
      }
      box[0] = lowest;
      box[fanout] = highest;
    };
    parallel_for(leaves(), 1 + rows_per_chunk(columns) / leaf_size, run, "indexing",
                 [&](std::size_t leaf) {
                   Scalar* block = &values[leaf * leaf_size * columns];
                   for (std::size_t i = 0; i < leaf_size; ++i) {
                     prefetch(row_at(leaf * leaf_size + i + rows_ahead));
                     const Scalar* row = row_at(leaf * leaf_size + i);
                     for (std::size_t c = 0; c < columns; ++c) block[c * leaf_size + i] = row[c];
                   }
                   for (std::size_t c = 0; c < columns; ++c, block += leaf_size)
                     enclose(lows(leaf, c), block, block, leaf_size);
                 });
    for (std::size_t h = 1; h < height; ++h) {
      for (std::size_t i = 0; i < levels[h].nodes; ++i) {
        for (std::size_t c = 0; c < columns; ++c) {
          const Scalar* below = lows(levels[h - 1].first_slot + i * fanout, c);
          enclose(lows(levels[h].first_slot + i, c), below, below + fanout, children_of(h, i));
        }
      }
    }
  }

  shared_memory block_memory_, box_memory_;
};

}  // namespace graphdim::detail
