#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/nearest_list.hpp>

namespace graphdim::detail {

/// Sorts measured points by (distance, row). The vector sort takes 31 bits a key: an entry's
/// number, and as much of its distance as still fits. Entries that tie on that are sorted again.
class distance_sort {
 public:
  /// `order` gives the row at each position. Without it, positions are rows.
  explicit distance_sort(const kernel_set& kernels, const point_index* order = nullptr)
      : sort_(kernels.sort), order_(order) {}

  /// The first k, which last until the next call. It overwrites its input.
  found_points nearest(std::span<point_index> positions, double* distances, std::size_t k) {
    if (positions.size() <= 1) return {positions, distances};
    if (positions_.size() < positions.size()) {
      keys_ = buffer<std::int32_t>(2 * positions.size() + key_sort_slack);
      positions_ = buffer<point_index>(2 * positions.size());
      distances_ = buffer<double>(2 * positions.size());
    }
    k = std::min(k, positions.size());
    sort({positions.data(), distances}, {positions_.data(), distances_.data()}, positions.size(),
         k);
    return {{positions_.data(), k}, distances_.data()};
  }

 private:
  struct entries {
    point_index* positions;
    double* distances;

    entries operator+(std::size_t i) const { return {positions + i, distances + i}; }
    void copy(std::size_t i, entries from, std::size_t j) const {
      positions[i] = from.positions[j];
      distances[i] = from.distances[j];
    }
  };

  point_index row_at(point_index position) const { return order_ ? order_[position] : position; }

  /// Only the first k need to be in order.
  [[gnu::noinline]] void sort(entries from, entries to, std::size_t count, std::size_t k) {
    const auto bits = [&](std::size_t i) {
      return std::bit_cast<std::uint64_t>(from.distances[i]);
    };
    std::uint64_t low = bits(0);
    std::uint64_t high = low;
    for (std::size_t i = 1; i < count; ++i) {
      low = std::min(low, bits(i));
      high = std::max(high, bits(i));
    }
    const bool by_row = low == high;
    if (by_row) {
      low = high = row_at(from.positions[0]);
      for (std::size_t i = 1; i < count; ++i) {
        low = std::min<std::uint64_t>(low, row_at(from.positions[i]));
        high = std::max<std::uint64_t>(high, row_at(from.positions[i]));
      }
    }
    const auto index_bits = static_cast<int>(std::bit_width(count));
    const int shift = std::max(static_cast<int>(std::bit_width(high - low)) + index_bits - 31, 0);
    std::int32_t* keys = keys_.data();
    const auto key_of = [&](std::size_t i, std::uint64_t value) {
      return static_cast<std::int32_t>((value - low) >> shift << index_bits | i);
    };
    for (std::size_t i = 0; i < count; ++i)
      keys[i] = key_of(i, by_row ? row_at(from.positions[i]) : bits(i));
    sort_(keys, count);

    const std::int32_t index_mask = (1 << index_bits) - 1;
    const auto tie = [&](std::size_t i) { return (keys[i] ^ keys[i - 1]) <= index_mask; };
    std::size_t end = k;
    while (end < count && tie(end)) ++end;
    // `from` is free once it has been copied, and then lists the places that tie with the last.
    for (std::size_t i = 0; i < end; ++i)
      to.copy(i, from, static_cast<std::size_t>(keys[i] & index_mask));
    std::size_t ties = 0;
    for (std::size_t i = 1; i < end; ++i) {
      from.positions[ties] = static_cast<point_index>(i);
      ties += tie(i) ? 1 : 0;
    }
    // From the back, as each run borrows room in `from` beyond the part of the list still unread.
    while (ties > 0) {
      const std::size_t last = from.positions[--ties];
      std::size_t first = last - 1;
      for (; ties > 0 && from.positions[ties - 1] == first; --first) --ties;
      sort_run(to + first, from + first, last + 1 - first, k - first);
    }
  }

  void sort_run(entries run, entries spare, std::size_t count, std::size_t k) {
    constexpr std::size_t few = 6;
    for (std::size_t i = 0; i < count; ++i) spare.copy(i, run, i);
    if (count > few) return sort(spare, run, count, std::min(k, count));
    for (std::size_t i = 0; i < count; ++i) {
      std::size_t rank = 0;
      for (std::size_t j = 0; j < count; ++j)
        rank += std::pair(spare.distances[j], row_at(spare.positions[j])) <
                        std::pair(spare.distances[i], row_at(spare.positions[i]))
                    ? 1
                    : 0;
      run.copy(rank, spare, i);
    }
  }

  key_sort sort_;
  const point_index* order_;
  buffer<std::int32_t> keys_;
  buffer<point_index> positions_;
  buffer<double> distances_;
};

}  // namespace graphdim::detail
