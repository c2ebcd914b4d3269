#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/search/euclidean/packet.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <span>

namespace graphdim::detail {

/// For each of some queries, the points with the smallest keys so far. A list always holds every
/// point offered whose key is within its limit. `spare` is the calling thread's room for one list.
class shortlists {
 public:
  /// The room beyond `length` lets one trim serve many offers.
  static std::size_t capacity(std::size_t length) {
    return length + std::max<std::size_t>(16, 2 * length / 3);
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
  void offer(std::size_t list, std::int32_t key, std::size_t position, keyed_index* spare) {
    keyed_index* entries = &entries_[list * capacity_];
    entries[sizes_[list]] = entry_of(key, position);
    sizes_[list] += key <= limits_[list] ? 1 : 0;
    if (sizes_[list] == capacity_) trim(list, spare);
  }

  /// The entries within the limit, by rising key.
  [[gnu::noinline]] std::span<const keyed_index> sorted(std::size_t list, keyed_index* spare) {
    std::span<keyed_index> entries(&entries_[list * capacity_], sizes_[list]);
    sort_keys(entries, spare);
    while (!entries.empty() && key_in(entries.back()) > limits_[list])
      entries = entries.first(entries.size() - 1);
    return entries;
  }

 private:
  [[gnu::noinline]] void trim(std::size_t list, keyed_index* spare) {
    keyed_index* entries = &entries_[list * capacity_];
    select_smallest({entries, capacity_}, length_, spare);
    keyed_index first_out = entries[length_];
    for (std::size_t i = length_; i < capacity_; ++i) first_out = std::min(first_out, entries[i]);
    limits_[list] = std::min(limits_[list], key_in(first_out) - 1);
    sizes_[list] = static_cast<std::uint32_t>(length_);
  }

  std::size_t length_, capacity_;
  buffer<keyed_index> entries_;
  buffer<std::uint32_t> sizes_;
  buffer<std::int32_t> limits_;
};

}  // namespace graphdim::detail
