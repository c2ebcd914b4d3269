#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/graph/detail/kernels/interface.hpp>
#include <graphdim/graph/detail/searcher.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// One thread's search of a kd-tree, a packet of queries at a time: the float filter proposes and
/// exact distances decide. docs/graphs.md derives the margins.
class packet_search {
 public:
  struct query {
    point_index row;  ///< In the block of queries.
    point_index label;
    double radius = unbounded;  ///< Points farther than this may be left out.
  };
  struct found {
    std::span<const point_index> positions;
    std::span<const double> distances;
  };

  packet_search(const kd_tree& tree, const point_block& queries, std::size_t k, kd_labels labels,
                const kernel_set& kernels)
      : tree_(tree), queries_(queries), kernels_(kernels), positions_(k), distances_(k) {
    packet_.tree = &tree;
    packet_.labels = labels;
    packet_.k = k;
    packet_.direct = tree.rows.is_float() && tree.scale > 0x1p-30 && tree.scale < 0x1p30;
    if (!packet_.direct) {
      packet_.half_origin = buffer<double>(walk_leaf * tree.columns);
      packet_.converted = buffer<float>(walk_leaf * tree.columns);
    }
    packet_.queries = buffer<float>(kernels.lanes * tree.columns);
    packet_.growth = static_cast<float>(1 + 0x1p-13 + real(tree.columns + 8) * 0x1p-21);
    packet_.best = buffer<std::int32_t>((k + 12) * kernels.lanes);
  }

  /// Filters for up to one query a lane, starting near the point at position `home`.
  void run(std::span<const query> queries, std::size_t home) {
    packet_.home_leaf = static_cast<std::uint32_t>(home / walk_leaf);
    queries_.visit([&](auto view) { load(view, queries); });
    // A log that fills up is doubled, and the walk starts again from the limits it had reached.
    const std::size_t usual = std::min(32 * packet_.k + 128, tree_.size + 2 * walk_leaf);
    for (std::size_t slots = std::bit_ceil(usual);; slots *= 2) {
      if (packet_.log_positions.size() < slots) {
        packet_.log_positions = buffer<point_index>(slots);
        packet_.log_keys = buffer<std::int32_t>(slots * kernels_.lanes);
      }
      packet_.slot_mask = static_cast<std::int32_t>(slots - 1);
      if (kernels_.walk(packet_)) return;
    }
  }

  /// The k nearest to the query in `lane`, or fewer if its radius holds fewer.
  found nearest(std::size_t lane) {
    std::size_t count = 0;
    const std::int32_t limit = packet_.limit[lane];
    const std::int32_t mask = packet_.slot_mask;
    for (; count < packet_.k; ++count) {
      const std::int32_t key = packet_.best[count * kernels_.lanes + lane];
      if (key > limit || key == no_limit) break;
      positions_[count] = packet_.log_positions[static_cast<std::size_t>(key & mask)];
    }
    for (const survivor& close : packet_.close) {
      if (close.lane != lane) continue;
      if (count == positions_.size()) grow();
      positions_[count++] = close.position;
    }
    kernels_.measure(queries_, rows_[lane], tree_.rows, {positions_.data(), count},
                     distances_.data());
    count = settle_order(count);
    return {{positions_.data(), count}, {distances_.data(), count}};
  }

  std::size_t leaves_scanned() const { return packet_.leaves_scanned; }

 private:
  /// Offsets are taken from the first query, so float resolves a tight cluster wherever it lies.
  template <class Scalar>
  void load(matrix_view<Scalar> view, std::span<const query> queries) {
    const std::size_t columns = tree_.columns;
    const std::size_t lanes = kernels_.lanes;
    const double scale = packet_.direct ? 1 : tree_.scale;
    double* origin = packet_.half_origin.data();
    if (!packet_.direct) {
      for (std::size_t c = 0; c < columns; ++c) origin[c] = view(queries[0].row, c) * 0.5;
      for (std::size_t i = columns; i < walk_leaf * columns; ++i) origin[i] = origin[i - columns];
    }
    for (std::size_t lane = 0; lane < lanes; ++lane) {
      const query& next = queries[std::min(lane, queries.size() - 1)];
      const Scalar* row = view.row(next.row).data();
      double square = 0;
      for (std::size_t c = 0; c < columns; ++c) {
        double x = row[c];
        if (!packet_.direct) {
          x = (x * 0.5 - origin[c]) * (2 * scale);
          square += x * x;
          x = std::clamp(x, -0x1p100, 0x1p100);  // if this acts, the slack is infinite
        }
        packet_.queries[c * lanes + lane] = static_cast<float>(x);
      }
      const double slack = square * 0x1p-28 + 0x1p-120;
      const double radius = next.radius * scale;
      rows_[lane] = next.row;
      packet_.label[lane] = next.label;
      packet_.slack[lane] = static_cast<float>(slack);
      packet_.limit[lane] =
          std::bit_cast<std::int32_t>(static_cast<float>(radius * radius * packet_.growth + slack));
    }
  }

  void grow() {
    positions_.resize(2 * positions_.size());
    distances_.resize(positions_.size());
  }

  /// The filter's order is nearly right, so insertion is quick. Returns how many are kept.
  std::size_t settle_order(std::size_t count) {
    const std::size_t k = packet_.k;
    for (std::size_t i = 1; i < count; ++i) {
      const double distance = distances_[i];
      if (i < k && distance > distances_[i - 1]) continue;
      const point_index position = positions_[i];
      std::size_t rank = std::min(i, k);
      for (; rank > 0 && distance <= distances_[rank - 1]; --rank) {
        if (distance == distances_[rank - 1] &&
            tree_.order[position] > tree_.order[positions_[rank - 1]])
          break;
        distances_[rank] = distances_[rank - 1];
        positions_[rank] = positions_[rank - 1];
      }
      distances_[rank] = distance;
      positions_[rank] = position;
    }
    return std::min(count, k);
  }

  const kd_tree& tree_;
  const point_block& queries_;
  kernel_set kernels_;
  walk_packet packet_;
  std::array<point_index, max_lanes> rows_{};
  std::vector<point_index> positions_;
  std::vector<double> distances_;
};

}  // namespace graphdim::detail
