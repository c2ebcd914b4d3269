#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/kernel_set.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <span>

namespace graphdim::detail {

/// One thread's room for sorting a shortlist.
class shortlist_sorter {
 public:
  shortlist_sorter(std::size_t capacity, const kernel_set& kernels)
      : sort_(kernels.sort), keys_(capacity + key_sort_slack), copy_(capacity) {}

  /// Puts the first `count` entries in nearly the order of their keys: the lowest bits of each key
  /// give way to its entry's number. Returns a key that no later entry is below.
  [[gnu::noinline]] std::int32_t sort(std::span<keyed_index> entries, std::size_t count) const {
    const auto index_mask = static_cast<std::int32_t>(std::bit_ceil(entries.size()) - 1);
    std::int32_t* keys = keys_.data();
    keyed_index* copy = copy_.data();
    for (std::size_t i = 0; i < entries.size(); ++i) {
      copy[i] = entries[i];
      keys[i] = (key_in(entries[i]) & ~index_mask) | static_cast<std::int32_t>(i);
    }
    sort_(keys, entries.size());
    for (std::size_t i = 0; i < count; ++i) entries[i] = copy[keys[i] & index_mask];
    return count < entries.size() ? keys[count] & ~index_mask : no_limit;
  }

 private:
  key_sort sort_;
  buffer<std::int32_t> keys_;
  buffer<keyed_index> copy_;
};

/// For each of some queries, the points with the smallest keys so far. A list always holds every
/// point offered whose key is within its limit.
class shortlists {
 public:
  /// The room beyond `length` lets one trim serve many offers.
  static std::size_t capacity(std::size_t length) {
    return round_up(length + std::max<std::size_t>(8, length / 2), 16);
  }

  /// A trim keeps the `length` smallest keys, and puts the limit just below the next.
  shortlists(std::size_t lists, std::size_t length)
      : length_(length),
        capacity_(capacity(length)),
        entries_(lists * capacity_),
        sizes_(lists, 0),
        limits_(lists, no_limit - 1) {}

  const std::int32_t* limits() const { return limits_.data(); }

  void restart(std::size_t list, std::int32_t limit) {
    sizes_[list] = 0;
    limits_[list] = limit;
  }

  /// Appends without a branch, and now and then throws out the worst.
  void offer(std::size_t list, std::int32_t key, std::size_t position,
             const shortlist_sorter& sorter) {
    keyed_index* entries = &entries_[list * capacity_];
    entries[sizes_[list]] = entry_of(key, position);
    sizes_[list] += key <= limits_[list] ? 1 : 0;
    if (sizes_[list] == capacity_) trim(list, sorter);
  }

  /// The entries, nearly by rising key. A few may be beyond the limit.
  std::span<const keyed_index> sorted(std::size_t list, const shortlist_sorter& sorter) {
    const std::span<keyed_index> entries(&entries_[list * capacity_], sizes_[list]);
    sorter.sort(entries, entries.size());
    return entries;
  }

 private:
  void trim(std::size_t list, const shortlist_sorter& sorter) {
    const std::int32_t first_out = sorter.sort({&entries_[list * capacity_], capacity_}, length_);
    limits_[list] = std::min(limits_[list], first_out - 1);
    sizes_[list] = static_cast<std::uint32_t>(length_);
  }

  std::size_t length_, capacity_;
  buffer<keyed_index> entries_;
  buffer<std::uint32_t> sizes_;
  buffer<std::int32_t> limits_;
};

}  // namespace graphdim::detail
