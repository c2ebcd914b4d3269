#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <numeric>
#include <vector>

namespace graphdim::detail {

/// Sorts by `<`. `place(item)` is a finite number that never falls along that order: dealing the
/// items into buckets by it first saves most comparisons. Expects them in no special order.
template <class Item>
void bucket_sort(std::vector<Item>& items, const auto& place) {
  if (items.size() < 256) return std::sort(items.begin(), items.end());
  double low = place(items[0]);
  double high = low;
  for (std::size_t i = 0; i < items.size(); i += items.size() / 256) {  // a sample skips outliers
    low = std::min<double>(low, place(items[i]));
    high = std::max<double>(high, place(items[i]));
  }
  const std::size_t buckets = items.size() / 2;
  const auto bucket_of = [&](const Item& item) {
    const double x = place(item);
    if (x <= low || x >= high) return x <= low ? std::size_t{0} : buckets - 1;
    return static_cast<std::size_t>((x - low) / (high - low) * real(buckets - 1));
  };
  std::vector<point_index> starts(buckets + 1);
  for (const Item& item : items) ++starts[bucket_of(item)];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  std::vector<Item> dealt(items.size());
  for (const Item& item : items) dealt[--starts[bucket_of(item)]] = item;
  for (std::size_t bucket = 0; bucket < buckets; ++bucket)
    std::sort(dealt.begin() + starts[bucket], dealt.begin() + starts[bucket + 1]);
  items.swap(dealt);
}

}  // namespace graphdim::detail
