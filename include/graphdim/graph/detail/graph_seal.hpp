#pragma once

#include <algorithm>
#include <atomic>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

namespace graphdim::detail {

/// Ties an exact graph to the points that it was searched on. No check short of a new search could
/// tell it from an approximate graph, or from the graph of points that have since moved a little.
/// So `knn_graph` seals its result with a hash of the coordinates, and any write breaks the seal.
struct graph_seal {
  static void set(neighbor_graph& graph, const point_block& points, const run_options& run) {
    graph.seal_ = hash(points, run);
  }
  static bool matches(const neighbor_graph& graph, const point_block& points,
                      const run_options& run) {
    return graph.seal_ && *graph.seal_ == hash(points, run);
  }

 private:
  /// A sum over 8-byte words, each mixed with its place, so the order of the chunks is free.
  static std::uint64_t hash(const point_block& points, const run_options& run) {
    constexpr std::size_t word = sizeof(std::uint64_t);
    constexpr std::size_t grain = word << 18U;
    const auto bytes = points.visit([](auto view) {
      return std::as_bytes(std::span(view.data(), view.rows() * view.columns()));
    });
    std::atomic<std::uint64_t> total = scramble(2 * points.columns() + (points.is_float() ? 1 : 0));
    parallel_chunks(bytes.size(), grain, run, "checking", [&](loop_chunk share) {
      const auto mixed = [&](std::size_t at, std::size_t count) {
        std::uint64_t bits = 0;
        std::memcpy(&bits, bytes.data() + at, count);
        return scramble(bits ^ (at + 1) * golden_step);
      };
      std::uint64_t sum = 0;
      std::size_t at = share.begin;
      for (; at + word <= share.end; at += word) sum += mixed(at, word);
      if (at < share.end) sum += mixed(at, share.end - at);
      total += sum;
    });
    return total;
  }
};

}  // namespace graphdim::detail
