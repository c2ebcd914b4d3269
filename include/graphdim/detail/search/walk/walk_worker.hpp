#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/distance_sort.hpp>
#include <graphdim/detail/search/euclidean/exact_distances.hpp>
#include <graphdim/detail/search/walk/exact_descent.hpp>
#include <graphdim/points/distance.hpp>
#include <span>
#include <utility>

namespace graphdim::detail {

/// One thread's share of a walk, a packet at a time: the float filter proposes, and exact distances
/// decide. docs/search-engine.md derives the margins.
class walk_worker {
 public:
  walk_worker(const point_block& points, const kd_tree& tree, const packet_queries& queries,
              const kernel_set& kernels)
      : tree_(tree),
        queries_(queries),
        job_(queries.job()),
        kernels_(kernels),
        exact_distances_(job_.queries ? *job_.queries : points, points, kernels),
        exact_(leaf_size * tree.columns, 0),
        lists_(1, job_.k, tree.order.data()),
        list_(lists_[0]),
        sort_(kernels, tree.order.data()),
        positions_(job_.k + walk_packet::most_close),
        rows_(positions_.size()),
        distances_(positions_.size()),
        measured_(tree.columns <= partial_sums ? job_.k * leaf_size : 0) {
    queries.equip(packet_);
    packet_.k = job_.k;
    // An answer goes to a scattered place. Hints that come a few at a time load those places while
    // the filter works; all at once, they would only wait for each other.
    packet_.on_scan = [this] { prepare(prepared_ + 2); };
    packet_.close = buffer<point_index>(walk_packet::most_close * leaf_size);
    packet_.nearest = buffer<point_index>(job_.k * leaf_size);
    // Floats of ordinary size go to the filter as they are.
    if (!tree.blocks.is_float() || tree.scale < 0x1p-20 || tree.scale > 0x1p20) {
      packet_.half_origin = buffer<double>(tree.columns);
      packet_.converted = buffer<float>(leaf_size * tree.columns);
    }
    packet_.by_column = buffer<float>(leaf_size * tree.columns, 0);
    packet_.growth =
        static_cast<float>(1 + offset_growth + 8 * real(tree.columns + 8) * float_rounding);
    packet_.ranks = job_.k <= longest_short_list ? longest_short_list : job_.k + 2 * batch_size;
    packet_.best = buffer<std::int32_t>(packet_.ranks * leaf_size);
  }

  /// Filters for up to `leaf_size` queries.
  void filter(std::size_t first, std::size_t count) {
    for (std::size_t q = 0; q < count; ++q) asked_[q] = queries_[first + q];
    packet_.active = first_queries(count);
    count_ = count;
    prepared_ = 0;
    (job_.queries ? *job_.queries : tree_.blocks).visit([&](auto view) {
      copy_queries(view, count);
    });
    place_queries(count);
    // A group logs about 4 (k + 6) points a query.
    // If a log fills up, the walk starts again from the limits it had reached, with a longer one.
    const std::size_t usual = std::bit_ceil(
        std::min(4 * kernels_.lanes * (job_.k + 6) + leaf_size, tree_.size + 2 * leaf_size));
    filtered_ = walk_with_log(usual) || walk_with_log(4 * usual);
  }

  /// Answers the queries that were filtered last.
  void answer(std::size_t count) {
    if (filtered_ && !measured_.empty())
      kernels_.measure_in_tree(exact_.data(), tree_, packet_.nearest.data(), job_.k,
                               measured_.data());
    constexpr std::size_t ahead = 6;  // queries between the hint of an answer and the answer
    for (std::size_t q = 0; q < count; ++q) {
      prepare(q + ahead);
      job_.answer(asked_[q].name, filter_failed(q) ? search_exactly(q) : settle(q));
    }
  }

  /// Whether the filter left so many candidates that a search without it should be faster.
  bool filter_failed(std::size_t q) const {
    return !filtered_ || packet_.close_count[q] > walk_packet::most_close;
  }

  std::size_t leaves_scanned() const { return packet_.leaves_scanned; }

 private:
  static constexpr double offset_growth = 0x1p-13;  ///< For turning points into float offsets.
  static constexpr double offset_slack = 0x1p-28;   ///< Likewise, times the query's squared offset.
  static constexpr double underflow_slack = 0x1p-105;  ///< For squares too small for a float.

  void prepare(std::size_t end) {
    for (; prepared_ < std::min(end, count_); ++prepared_) job_.prepare(asked_[prepared_].name);
  }

  bool walk_with_log(std::size_t length) {
    if (packet_.log_keys.size() < length * leaf_size) {
      packet_.log_keys = buffer<std::int32_t>(length * leaf_size);
      packet_.log_positions = buffer<point_index>(length * leaf_size / kernels_.lanes);
    }
    packet_.entry_mask = static_cast<std::int32_t>(length - 1);
    return kernels_.walk(packet_);
  }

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
    const buffer<double>& origin = packet_.half_origin;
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
      const double slack = square * offset_slack + underflow_slack;
      const double radius = asked_[q].radius * scale;
      packet_.label[q] = asked_[q].label;
      packet_.slack[q] = static_cast<float>(slack);
      packet_.limit[q] =
          std::bit_cast<std::int32_t>(static_cast<float>(radius * radius * packet_.growth + slack));
    }
  }

  found_points search_exactly(std::size_t q) {
    list_.clear();
    const double radius = job_.radius ? job_.radius(asked_[q].name) : unbounded;
    const auto from_query = [&](std::span<const point_index> positions, double* distances) {
      measure(q, positions, distances);
    };
    exact_descent(packet_, q, &exact_[q], radius, from_query, list_).visit(tree_.height, 0);
    return list_.result();
  }

  /// The filter's order nearly always stands. If not, the exact distances are sorted anew.
  found_points settle(std::size_t q) {
    const auto count = static_cast<std::size_t>(packet_.found[q]);
    const found_points proposed{{positions_.data(), count}, distances_.data()};
    for (std::size_t j = 0; j < count; ++j) positions_[j] = packet_.nearest[j * leaf_size + q];
    if (measured_.empty()) {
      measure(q, proposed.positions, distances_.data());
    } else {
      for (std::size_t j = 0; j < count; ++j) distances_[j] = measured_[j * leaf_size + q];
    }
    std::size_t doubts = packet_.close_count[q];
    for (std::size_t j = 1; j < count; ++j) doubts += distances_[j - 1] < distances_[j] ? 0 : 1;
    if (doubts == 0 && (count == 0 || (is_safe_distance(distances_[0]) &&
                                       is_safe_distance(distances_[count - 1]))))
      return proposed;

    for (std::size_t j = 0; j < count && !measured_.empty(); ++j)
      if (!is_safe_distance(distances_[j])) measure(q, {&positions_[j], 1}, &distances_[j]);
    const std::span<const point_index> close = packet_.close_to(q);
    std::ranges::copy(close, &positions_[count]);
    measure(q, close, &distances_[count]);
    const std::span all(positions_.data(), count + close.size());
    constexpr std::size_t few_doubts = 8;  // on a lattice there are many, and insertion is slow
    if (doubts > few_doubts) return sort_.nearest(all, distances_.data(), job_.k);
    list_.clear();
    for (std::size_t j = 0; j < all.size(); ++j) list_.add(all[j], distances_[j]);
    return list_.result();
  }

  [[gnu::noinline]] void measure(std::size_t q, std::span<const point_index> positions,
                                 double* distances) {
    for (std::size_t i = 0; i < positions.size(); ++i) rows_[i] = tree_.order[positions[i]];
    exact_distances_.measure(asked_[q].row, {rows_.data(), positions.size()}, distances);
  }

  const kd_tree& tree_;
  const packet_queries& queries_;
  const search_job& job_;
  const kernel_set& kernels_;
  exact_distances exact_distances_;
  walk_packet packet_;
  by_query<search_query> asked_{};
  std::size_t count_ = 0, prepared_ = 0;  ///< Of those.
  buffer<double> exact_;                  ///< The queries' coordinates: by column, then by query.
  bool filtered_ = false;                 ///< False if even the longer log filled up.
  nearest_lists lists_;
  nearest_list& list_;
  distance_sort sort_;
  buffer<point_index> positions_, rows_;
  buffer<double> distances_;
  buffer<double> measured_;  ///< In few columns, the distances to `packet_.nearest`.
};

}  // namespace graphdim::detail
