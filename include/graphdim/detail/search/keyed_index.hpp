#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/index.hpp>
#include <graphdim/core/random.hpp>
#include <limits>
#include <span>
#include <utility>

namespace graphdim::detail {

/// A sort key in the high half and an index in the low half, so that no two are equal.
using keyed_index = std::uint64_t;

inline std::int32_t key_in(keyed_index entry) { return static_cast<std::int32_t>(entry >> 32U); }
inline point_index index_in(keyed_index entry) { return static_cast<point_index>(entry); }
inline keyed_index entry_of(std::int32_t key, std::size_t index) {
  return static_cast<keyed_index>(key) << 32U | index;
}

/// A length's leading 32 bits. Keys never order two lengths wrongly, but may tie.
inline std::int32_t length_key(double length) {
  return key_in(std::bit_cast<std::uint64_t>(length));
}
/// The longest length whose key is no greater.
inline double length_above(std::int32_t key) {
  const auto infinity = std::bit_cast<std::uint64_t>(std::numeric_limits<double>::infinity());
  return std::bit_cast<double>(std::min(entry_of(key, 0xffffffffU), infinity));
}

/// For a few keys, counting the smaller ones beats any sort that branches.
[[gnu::noinline]] inline void sort_by_counting(std::span<const keyed_index> keys,
                                               keyed_index* sorted) {
  for (const keyed_index key : keys) {
    std::size_t rank = 0;
    for (const keyed_index other : keys) rank += other < key ? 1 : 0;
    sorted[rank] = key;
  }
}

/// Picks one of two or more keys, never the smallest, so that neither side of it is empty. Among
/// many keys it samples for one near the given rank; among few it takes the median of three.
inline keyed_index choose_pivot(std::span<const keyed_index> keys, std::size_t rank,
                                random_source& random) {
  constexpr std::size_t samples = 24;
  if (keys.size() < 10 * samples) {
    const auto [low, high] = std::minmax(keys[0], keys[keys.size() / 2]);
    return keys.size() == 2 ? high : std::clamp(keys.back(), low, high);
  }
  const std::size_t step = keys.size() / samples;
  keyed_index sample[samples];
  for (std::size_t i = 0; i < samples; ++i)
    sample[i] = keys[i * step + ((random.bits() >> 32U) * step >> 32U)];  // any of `step`
  keyed_index sorted[samples];
  sort_by_counting(sample, sorted);
  return sorted[1 + rank * (samples - 2) / keys.size()];
}

/// Moves the `rank` smallest keys to the front. Quickselect without data-dependent branches, with
/// `spare` as long as `keys`: in place, loads would keep waiting for the stores just before them.
inline void select_smallest(std::span<keyed_index> keys, std::size_t rank, keyed_index* spare) {
  random_source random(keys.size());
  while (rank > 0 && rank < keys.size()) {
    const std::size_t size = keys.size();
    const keyed_index pivot = choose_pivot(keys, rank, random);
    std::size_t low = 0;
    std::size_t high = 0;
    for (const keyed_index key : keys) {
      keys[low] = spare[high] = key;
      const std::size_t is_low = key < pivot ? 1 : 0;
      low += is_low;
      high += 1 - is_low;
    }
    std::copy_n(spare, size - low, &keys[low]);
    keys = rank < low ? keys.first(low) : keys.subspan(low);
    if (rank >= low) rank -= low;
  }
}

/// `spare` is as long as `keys`.
[[gnu::noinline]] inline void sort_keys(std::span<keyed_index> keys, keyed_index* spare) {
  constexpr std::size_t few = 16;
  if (keys.size() <= few)
    return sort_by_counting({spare, std::ranges::copy(keys, spare).out}, keys.data());
  const std::size_t half = keys.size() / 2;
  select_smallest(keys, half, spare);
  sort_keys(keys.first(half), spare);
  sort_keys(keys.subspan(half), spare);
}

}  // namespace graphdim::detail
