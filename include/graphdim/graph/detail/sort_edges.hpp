#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/buffer.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Sorts by dealing into buckets on the bits of the lengths: a comparison sort alone would take a
/// quarter of the time of a tree in few columns. `spare` is as long as `edges`.
inline void sort_edges(std::span<edge> edges, edge* spare, const run_options* run) {
  const auto bits = [](const edge& e) { return std::bit_cast<std::uint64_t>(e.length); };
  std::uint64_t low = ~std::uint64_t{0};
  std::uint64_t high = 0;
  for (const edge& e : edges) {
    low = std::min(low, bits(e));
    high = std::max(high, bits(e));
  }
  if (edges.size() <= 16 || low == high) return std::sort(edges.begin(), edges.end());

  const std::size_t buckets =
      std::bit_ceil(std::min<std::size_t>(edges.size(), edges.size() > 16384 ? 2048 : 16384));
  const auto shift = std::bit_width((high - low) / buckets);
  std::vector<std::uint32_t> starts(buckets + 1);
  for (const edge& e : edges) ++starts[(bits(e) - low) >> shift];
  std::partial_sum(starts.begin(), starts.end(), starts.begin());
  for (const edge& e : edges) spare[--starts[(bits(e) - low) >> shift]] = e;

  const auto finish = [&](std::size_t first, std::size_t last) {
    for (std::size_t bucket = first; bucket < last; ++bucket) {
      const std::size_t size = starts[bucket + 1] - starts[bucket];
      if (size > 1)
        sort_edges({spare + starts[bucket], size}, edges.data() + starts[bucket], nullptr);
    }
    std::copy(spare + starts[first], spare + starts[last], edges.data() + starts[first]);
  };
  if (!run || edges.size() <= 16384) return finish(0, buckets);
  parallel_chunks(buckets, 8, *run, "tree", [&](chunk share) { finish(share.begin, share.end); });
}

inline void sort_edges(std::span<edge> edges, const run_options& run) {
  sort_edges(edges, buffer<edge>(edges.size()).data(), &run);
}

}  // namespace graphdim::detail
