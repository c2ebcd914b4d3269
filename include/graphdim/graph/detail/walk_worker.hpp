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
        exact_(leaf_size * tree.columns, 0),
        list_(job_.k, tree.order.data()),
        positions_(job_.k),
        rows_(job_.k),
        distances_(job_.k),
        measured_(tree.columns <= partial_sums ? job_.k * leaf_size : 0) {
    queries.equip(packet_);
    packet_.k = job_.k;
    packet_.nearest = buffer<point_index>(job_.k * leaf_size);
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
    if (measured_.size() > 0)
      kernels_.measure_in_tree(exact_.data(), tree_, packet_.nearest.data(), job_.k,
                               measured_.data());
    with_close_ = 0;
    for (const survivor& close : packet_.close) with_close_ |= 1U << close.query;
    constexpr std::size_t ahead = 6;
    std::size_t prepared = 0;
    for (std::size_t q = 0; q < count; ++q) {
      for (; prepared < std::min(q + ahead, count); ++prepared) job_.prepare(asked_[prepared].name);
      job_.answer(asked_[q].name, settle(q));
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
      for (std::size_t c = 0; c < tree_.columns; ++c) exact_[c * leaf_size + q] = from[c * step];
    }
  }

  /// Offsets are taken from one of the queries, so float resolves a tight cluster wherever it lies.
  void place_queries(std::size_t count) {
    const std::size_t columns = tree_.columns;
    std::vector<double>& origin = packet_.half_origin;
    for (std::size_t c = 0; c < origin.size(); ++c)
      origin[c] = exact_[c * leaf_size + count / 2] * 0.5;
    const double scale = origin.empty() ? 1 : tree_.scale;
    for (std::size_t q = 0; q < count; ++q) {
      double square = 0;
      for (std::size_t c = 0; c < columns; ++c) {
        double x = exact_[c * leaf_size + q];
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

  /// The filter's order nearly always stands. If not, the exact distances are sorted anew.
  found_points settle(std::size_t q) {
    const auto count = static_cast<std::size_t>(packet_.found[q]);
    const found_points proposed{{positions_.data(), count}, distances_.data()};
    for (std::size_t j = 0; j < count; ++j) positions_[j] = packet_.nearest[j * leaf_size + q];
    const bool measured = measured_.size() > 0;
    if (measured) {
      for (std::size_t j = 0; j < count; ++j) distances_[j] = measured_[j * leaf_size + q];
    } else {
      measure(q, proposed.positions, distances_.data());
    }
    bool stands = (with_close_ >> q & 1U) == 0;
    double last = 0x1p-440;  // `measure_in_tree` is right from here to 2^490
    for (std::size_t j = 0; j < count; ++j)
      stands &= std::exchange(last, distances_[j]) < distances_[j];
    if (stands && last < 0x1p490) return proposed;

    if (measured && !std::all_of(&distances_[0], &distances_[count],
                                 [](double d) { return d > 0x1p-440 && d < 0x1p490; }))
      measure(q, proposed.positions, distances_.data());
    list_.clear();
    for (std::size_t j = 0; j < count; ++j) list_.add(positions_[j], distances_[j]);
    for (const survivor& close : packet_.close) {
      if (close.query != q) continue;
      measure(q, {&close.position, 1}, &last);
      list_.add(close.position, last);
    }
    return list_.result();
  }

  void measure(std::size_t q, std::span<const point_index> positions, double* distances) {
    for (std::size_t i = 0; i < positions.size(); ++i) rows_[i] = tree_.order[positions[i]];
    kernels_.measure(job_.queries ? *job_.queries : points_, asked_[q].row, points_,
                     {rows_.data(), positions.size()}, distances);
  }

  const point_block& points_;
  const kd_tree& tree_;
  const packet_queries& queries_;
  const search_job& job_;
  kernel_set kernels_;
  walk_packet packet_;
  by_query<packet_queries::query> asked_{};
  buffer<double> exact_;  ///< The queries' coordinates: by column, then by query.
  query_set with_close_ = 0;
  nearest_list list_;
  buffer<point_index> positions_, rows_;
  buffer<double> distances_;
  buffer<double> measured_;  ///< In few columns, the distances to `packet_.nearest`.
};

}  // namespace graphdim::detail
