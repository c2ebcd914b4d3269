#pragma once

#include <algorithm>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <span>
#include <utility>

namespace graphdim::detail {

/// Sorts by dealing into buckets: a comparison sort would take a fifth of the time of a tree in few
/// columns. `spare` is as long as `edges`. Only the outermost call has a `run`.
inline void deal_edges(std::span<edge> edges, edge* spare, const run_options* run,
                       bool by_ends = false) {
  if (edges.size() <= 24) {
    for (std::size_t i = 1; i < edges.size(); ++i)
      for (std::size_t j = i; j > 0 && edges[j] < edges[j - 1]; --j)
        std::swap(edges[j], edges[j - 1]);
    return;
  }
  const auto bits = [by_ends](const edge& e) {
    return by_ends ? std::uint64_t{e.from} << 32U | e.to : std::bit_cast<std::uint64_t>(e.length);
  };
  std::uint64_t low = ~std::uint64_t{0};
  std::uint64_t high = 0;
  for (const edge& e : edges) {
    low = std::min(low, bits(e));
    high = std::max(high, bits(e));
  }
  if (low == high) return deal_edges(edges, spare, run, true);

  constexpr std::size_t cached = 1U << 14U;
  const std::size_t buckets = edges.size() > cached ? 2048 : std::bit_ceil(edges.size());
  const auto shift = std::bit_width((high - low) / buckets);
  const buffer<std::uint32_t> starts(buckets + 1, 0);
  for (const edge& e : edges) ++starts[(bits(e) - low) >> shift];
  for (std::size_t i = 0; i < buckets; ++i) starts[i + 1] += starts[i];
  for (const edge& e : edges) spare[--starts[(bits(e) - low) >> shift]] = e;

  const auto finish = [&](chunk share) {
    for (std::size_t i = share.begin; i < share.end; ++i)
      if (starts[i + 1] > starts[i] + 1)
        deal_edges({spare + starts[i], spare + starts[i + 1]}, edges.data() + starts[i], nullptr,
                   by_ends);
    std::copy(spare + starts[share.begin], spare + starts[share.end],
              edges.data() + starts[share.begin]);
  };
  if (!run || edges.size() <= cached) return finish({0, buckets, 0});
  parallel_chunks(buckets, 8, *run, "tree", finish);
}

inline void sort_edges(std::span<edge> edges, const run_options& run) {
  deal_edges(edges, buffer<edge>(edges.size()).data(), &run);
}

}  // namespace graphdim::detail
