#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Bits that sort as the numbers do. -0 and 0 give the same.
inline std::uint64_t ordered_bits(double x) {
  const auto bits = std::bit_cast<std::uint64_t>(x + 0.0);
  return bits ^ ((0U - (bits >> 63U)) | std::uint64_t{1} << 63U);
}

/// What an item is sorted by. The second number decides ties of the first.
using sort_key = std::pair<std::uint64_t, std::uint64_t>;

/// One level of `bucket_sort`. `spare` is as long as `items`. Only the outermost call has a `run`.
template <class Item>
void deal_into_buckets(std::span<Item> items, Item* spare, const auto& key_of, bool by_second,
                       const run_options* run) {
  constexpr std::size_t few = 24;            // up to here, insertion is quicker
  constexpr std::size_t cached = 1U << 14U;  // beyond this, a bucket an item would thrash the cache
  if (items.size() <= few) {
    for (std::size_t i = 1; i < items.size(); ++i)
      for (std::size_t j = i; j > 0 && items[j] < items[j - 1]; --j)
        std::swap(items[j], items[j - 1]);
    return;
  }
  const auto bits = [&](const Item& item) {
    const sort_key key = key_of(item);
    return by_second ? key.second : key.first;
  };
  // Threads deal a part of the items each.
  constexpr std::size_t most_parts = 16;
  const bool is_shared = run && items.size() > cached;
  const std::size_t grain =
      is_shared ? std::max(4 * cached, items.size() / most_parts + 1) : items.size();
  const std::size_t parts = is_shared ? (items.size() + grain - 1) / grain : 1;
  const auto in_parts = [&](const auto& body) {
    if (parts == 1) return body(0, items);
    parallel_chunks(items.size(), grain, *run, "sorting", [&](loop_chunk share) {
      body(share.begin / grain, items.subspan(share.begin, share.end - share.begin));
    });
  };
  std::uint64_t low = ~std::uint64_t{0};
  std::uint64_t high = 0;
  for (const Item& item : items) {
    low = std::min(low, bits(item));
    high = std::max(high, bits(item));
  }
  if (low == high) {
    if (!by_second) deal_into_buckets(items, spare, key_of, true, run);
    return;
  }

  const std::size_t buckets = items.size() > cached ? 2048 : std::bit_ceil(items.size());
  const auto shift = std::bit_width((high - low) / buckets);
  const std::size_t step = buckets + 1;
  const buffer<std::uint32_t> starts(parts * step, 0);  // by part, then by bucket
  in_parts([&](std::size_t part, std::span<Item> some) {
    for (const Item& item : some) ++starts[part * step + ((bits(item) - low) >> shift)];
  });
  std::uint32_t total = 0;
  for (std::size_t i = 0; i < step; ++i)
    for (std::size_t at = i; at < starts.size(); at += step) starts[at] = total += starts[at];
  in_parts([&](std::size_t part, std::span<Item> some) {
    for (const Item& item : some)
      spare[--starts[part * step + ((bits(item) - low) >> shift)]] = item;
  });

  const auto finish = [&](loop_chunk share) {
    for (std::size_t i = share.begin; i < share.end; ++i) {
      if (starts[i + 1] <= starts[i] + 1) continue;
      deal_into_buckets<Item>({spare + starts[i], spare + starts[i + 1]}, items.data() + starts[i],
                              key_of, by_second, nullptr);
    }
    std::copy(spare + starts[share.begin], spare + starts[share.end],
              items.data() + starts[share.begin]);
  };
  if (!is_shared) return finish({0, buckets, 0});
  parallel_chunks(buckets, 8, *run, "sorting", finish);
}

/// Sorts plain values by `<`, several times as fast as by comparisons alone, by dealing them into
/// buckets and each bucket into smaller ones. `key_of(item)` is a `sort_key` in that same order.
template <class Item>
void bucket_sort(std::vector<Item>& items, const auto& key_of,
                 const run_options& run = {.threads = 1}) {
  deal_into_buckets<Item>(items, buffer<Item>(items.size()).data(), key_of, false, &run);
}

}  // namespace graphdim::detail
