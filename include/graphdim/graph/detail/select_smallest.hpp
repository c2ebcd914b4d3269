#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <span>
#include <utility>

namespace graphdim::detail {

/// A sort key in the high half and a row in the low half, so that no two are equal.
using keyed_index = std::uint64_t;

/// Moves the `rank` smallest keys to the front. Quickselect without data-dependent branches.
inline void select_smallest(std::span<keyed_index> keys, std::size_t rank) {
  while (rank > 0 && rank < keys.size()) {
    const std::size_t size = keys.size();
    if (size > 512) {  // aims the pivot at the rank, from a sample
      constexpr std::size_t sample = 48;
      random_source random(size);
      for (std::size_t i = 0; i < sample; ++i) std::swap(keys[i], keys[i + random.below(size - i)]);
      const std::size_t aim = (rank * (sample - 4)) / size + 2;
      select_smallest(keys.first(sample), aim);
      std::swap(*std::min_element(&keys[aim], &keys[sample]), keys.back());
    } else {
      keyed_index& middle = keys[size / 2];
      const keyed_index low = std::min(keys[0], middle);
      const keyed_index high = std::max(keys[0], middle);
      const keyed_index last = keys.back();
      keys[0] = std::min(low, last);
      middle = std::max(high, last);
      if (size == 2) return;
      keys.back() = std::clamp(last, low, high);
    }
    const keyed_index pivot = keys.back();
    std::size_t below = 0;
    for (keyed_index& slot : keys) {
      const keyed_index key = slot;
      slot = keys[below];
      keys[below] = key;
      below += key <= pivot ? 1 : 0;
    }
    keys = rank < below ? keys.first(below - 1) : keys.subspan(below);
    if (rank >= below) rank -= below;
  }
}

/// Sorts by halving with `select_smallest`.
inline void sort_keys(std::span<keyed_index> keys) {
  if (keys.size() > 8) {
    select_smallest(keys, keys.size() / 2);
    sort_keys(keys.first(keys.size() / 2));
    return sort_keys(keys.subspan(keys.size() / 2));
  }
  for (std::size_t i = 1; i < keys.size(); ++i) {
    keyed_index carried = keys[i];
    for (std::size_t j = 0; j < i; ++j)
      carried = std::max(carried, keyed_index{std::exchange(keys[j], std::min(keys[j], carried))});
    keys[i] = carried;
  }
}

}  // namespace graphdim::detail
