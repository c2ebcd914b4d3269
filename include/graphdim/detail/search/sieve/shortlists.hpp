#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <span>

namespace graphdim::detail {

/// For each of some queries, the points with the smallest keys so far. A list always holds every
/// point offered whose key is within its limit, and that limit is just below the key that follows
/// the first `length`. A short list is kept sorted, so its limit falls as early as it can. A long
/// one has spare room, and is trimmed when that is full. Copies share the lists.
class shortlists {
 public:
  static std::size_t capacity(std::size_t length) {
    return round_up(length + (length < longest_sorted ? 1 : length / 2), widest_vector);
  }

  /// One thread's scratch space.
  struct room {
    explicit room(std::size_t length)
        : keys(capacity(length) + key_sort_slack), copy(2 * capacity(length)) {}

    buffer<std::int32_t> keys, copy;
  };

  shortlists(std::size_t lists, std::size_t length, const kernel_set& kernels)
      : table_{length, capacity(length), buffer<std::int32_t>(2 * lists * capacity(length)),
               buffer<std::int32_t>(lists)},
        sizes_(lists),
        kernels_(&kernels) {
    for (std::size_t list = 0; list < lists; ++list) restart(list, no_limit - 1);
  }

  const std::int32_t* limits() const { return table_.limits.data(); }

  void restart(std::size_t list, std::int32_t limit) {
    if (is_sorted()) std::fill_n(table_.keys(list), table_.capacity, no_limit);
    sizes_[list] = 0;
    table_.limits[list] = limit;
  }

  /// Each is offered to the list that its `query` names.
  void offer(std::span<const survivor> offers, const room& scratch) {
    if (is_sorted()) return kernels_->insert_sorted(table_, offers);
    for (const auto [list, position, key] : offers) {
      if (key > table_.limits[list]) continue;
      table_.keys(list)[sizes_[list]] = key;
      table_.positions(list)[sizes_[list]] = static_cast<std::int32_t>(position);
      if (++sizes_[list] < table_.capacity) continue;
      table_.limits[list] = std::min(table_.limits[list], sort(list, scratch) - 1);
      sizes_[list] = static_cast<std::uint32_t>(table_.length);
    }
  }

  /// Writes the entries, nearly by rising key, and returns them. Some may be beyond the limit.
  std::span<const keyed_index> sorted(std::size_t list, const room& scratch, keyed_index* out) {
    if (!is_sorted()) sort(list, scratch);
    const std::size_t most = is_sorted() ? table_.length + 1 : sizes_[list];
    std::size_t count = 0;
    for (; count < most && table_.keys(list)[count] < no_limit; ++count)
      out[count] = entry_of(table_.keys(list)[count],
                            static_cast<point_index>(table_.positions(list)[count]));
    return {out, count};
  }

 private:
  static constexpr std::size_t widest_vector = 16;
  static constexpr std::size_t longest_sorted = 8 * widest_vector;

  bool is_sorted() const { return table_.length < longest_sorted; }

  /// Puts a long list in nearly the order of its keys: the lowest bits of each give way to its
  /// entry's number. Returns a key that no entry past the first `length` is below.
  [[gnu::noinline]] std::int32_t sort(std::size_t list, const room& scratch) {
    const std::size_t size = sizes_[list];
    const auto index_mask = static_cast<std::int32_t>(std::bit_ceil(size) - 1);
    std::int32_t* const keys = table_.keys(list);
    std::int32_t* const positions = table_.positions(list);
    std::int32_t* const order = scratch.keys.data();
    std::int32_t* const copy = scratch.copy.data();
    std::copy_n(keys, 2 * table_.capacity, copy);
    for_each_fast(size, [&](std::size_t i) {
      order[i] = (keys[i] & ~index_mask) | static_cast<std::int32_t>(i);
    });
    kernels_->sort(order, size);
    for (std::size_t i = 0; i < size; ++i) {
      keys[i] = copy[order[i] & index_mask];
      positions[i] = (copy + table_.capacity)[order[i] & index_mask];
    }
    return table_.length < size ? order[table_.length] & ~index_mask : no_limit;
  }

  shortlist_table table_;
  buffer<std::uint32_t> sizes_;  ///< Of long lists.
  const kernel_set* kernels_;
};

}  // namespace graphdim::detail
