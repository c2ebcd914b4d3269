#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/graph/detail/packet_queries.hpp>
#include <graphdim/points/distance.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// One thread's share of a walk, a packet at a time: the float filter proposes, and exact distances
/// decide. docs/graphs.md derives the margins.
class walk_worker {
 public:
  walk_worker(const point_block& points, const kd_tree& tree, const packet_queries& queries,
              const kernel_set& kernels)
      : points_(points),
        tree_(tree),
        queries_(queries),
        job_(queries.job()),
        kernels_(kernels),
        exact_(leaf_size * tree.columns),
        list_(job_.k, tree.order.data()),
        positions_(job_.k),
        rows_(job_.k),
        distances_(job_.k + 8) {
    queries.equip(packet_);
    packet_.k = job_.k;
    if (!tree.blocks.is_float() || tree.scale < 0x1p-30 || tree.scale > 0x1p30) {
      packet_.half_origin.resize(tree.columns);
      packet_.converted = buffer<float>(leaf_size * tree.columns);
    }
    packet_.by_column = buffer<float>(leaf_size * tree.columns, 0);
    packet_.growth = static_cast<float>(1 + 0x1p-13 + real(tree.columns + 8) * 0x1p-21);
    packet_.ranks = job_.k <= 12 ? 12 : job_.k + 15;
    packet_.best = buffer<std::int32_t>(packet_.ranks * leaf_size);
  }

  /// Filters for up to `leaf_size` queries.
  void filter(std::size_t first, std::size_t count) {
    for (std::size_t q = 0; q < count; ++q) asked_[q] = queries_[first + q];
    packet_.active = first_queries(count);
    (job_.queries ? *job_.queries : tree_.blocks).visit([&](auto view) {
      copy_queries(view, count);
    });
    place_queries(count);
    // A log that fills up is doubled, and the walk starts again from the limits it had reached.
    const std::size_t usual =
        std::min(4 * kernels_.lanes * (job_.k + 6), tree_.size + 2 * leaf_size);
    for (std::size_t length = std::bit_ceil(usual);; length *= 2) {
      if (packet_.log_keys.size() < length * leaf_size) {
        packet_.log_keys = buffer<std::int32_t>(length * leaf_size);
        packet_.log_positions = buffer<point_index>(length * leaf_size / kernels_.lanes);
      }
      packet_.entry_mask = static_cast<std::int32_t>(length - 1);
      if (kernels_.walk(packet_)) return;
    }
  }

  /// Answers the queries that were filtered last.
  void answer(std::size_t count) {
    constexpr std::size_t ahead = 6;
    std::size_t prepared = 0;
    for (std::size_t q = 0; q < count; ++q) {
      for (; prepared < std::min(q + ahead, count); ++prepared) job_.prepare(asked_[prepared].name);
      list_.clear();
      admit(q, best_positions(q));
      for (const survivor& close : packet_.close)
        if (close.query == q) admit(q, {&close.position, 1});
      job_.answer(asked_[q].name, list_);
    }
  }

  std::size_t leaves_scanned() const { return packet_.leaves_scanned; }

 private:
  template <class Scalar>
  void copy_queries(matrix_view<Scalar> view, std::size_t count) {
    const std::size_t step = job_.queries ? 1 : leaf_size;
    for (std::size_t q = 0; q < count; ++q) {
      const Scalar* from = view.data() + (job_.queries ? asked_[q].row * tree_.columns
                                                       : tree_.offset_of(asked_[q].position));
      for (std::size_t c = 0; c < tree_.columns; ++c)
        exact_[q * tree_.columns + c] = from[c * step];
    }
  }

  /// Offsets are taken from one of the queries, so float resolves a tight cluster wherever it lies.
  void place_queries(std::size_t count) {
    const std::size_t columns = tree_.columns;
    std::vector<double>& origin = packet_.half_origin;
    for (std::size_t c = 0; c < origin.size(); ++c)
      origin[c] = exact_[count / 2 * columns + c] * 0.5;
    const double scale = origin.empty() ? 1 : tree_.scale;
    for (std::size_t q = 0; q < count; ++q) {
      double square = 0;
      for (std::size_t c = 0; c < columns; ++c) {
        double x = exact_[q * columns + c];
        if (!origin.empty()) {
          x = (x * 0.5 - origin[c]) * (2 * scale);
          square += x * x;
          x = std::clamp(x, -0x1p100, 0x1p100);  // if this acts, the slack is infinite
        }
        packet_.coordinates[q * columns + c] = packet_.by_column[c * leaf_size + q] =
            static_cast<float>(x);
      }
      const double slack = square * 0x1p-28 + 0x1p-120;
      const double radius = asked_[q].radius * scale;
      packet_.label[q] = asked_[q].label;
      packet_.slack[q] = static_cast<float>(slack);
      packet_.limit[q] =
          std::bit_cast<std::int32_t>(static_cast<float>(radius * radius * packet_.growth + slack));
    }
  }

  std::span<const point_index> best_positions(std::size_t q) {
    const std::size_t lanes = kernels_.lanes;
    const std::size_t group = q >> std::countr_zero(lanes);
    const auto mask = static_cast<std::size_t>(packet_.entry_mask);
    const std::int32_t* keys = &packet_.best[group * packet_.ranks * lanes + (q & (lanes - 1))];
    const point_index* log = &packet_.log_positions[group * (mask + 1)];
    const std::int32_t limit = std::min(packet_.limit[q], no_limit - 1);
    std::size_t count = 0;
    for (; count < job_.k && keys[count * lanes] <= limit; ++count)
      positions_[count] = log[static_cast<std::size_t>(keys[count * lanes]) & mask];
    return {positions_.data(), count};
  }

  void admit(std::size_t q, std::span<const point_index> positions) {
    if (tree_.columns > partial_sums || !kernels_.measure_in_tree(&exact_[q * tree_.columns], tree_,
                                                                  positions, distances_.data())) {
      for (std::size_t i = 0; i < positions.size(); ++i) rows_[i] = tree_.order[positions[i]];
      kernels_.measure(job_.queries ? *job_.queries : points_, asked_[q].row, points_,
                       {rows_.data(), positions.size()}, distances_.data());
    }
    list_.add(positions, distances_.data());
  }

  const point_block& points_;
  const kd_tree& tree_;
  const packet_queries& queries_;
  const search_job& job_;
  kernel_set kernels_;
  walk_packet packet_;
  by_query<packet_queries::query> asked_{};
  buffer<double> exact_;  ///< The queries' coordinates.
  nearest_list list_;
  buffer<point_index> positions_, rows_;
  buffer<double> distances_;
};

}  // namespace graphdim::detail
