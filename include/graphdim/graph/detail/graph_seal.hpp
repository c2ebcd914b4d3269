#pragma once

#include <atomic>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/points/row_passes.hpp>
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
  /// A sum over chunks, each mixed with its place, so their order is free.
  static std::uint64_t hash(const point_block& points, const run_options& run) {
    constexpr std::size_t grain = 1U << 21U;
    const auto bytes = points.visit([](auto view) {
      return std::as_bytes(std::span(view.data(), view.rows() * view.columns()));
    });
    std::atomic<std::uint64_t> total = scramble(2 * points.columns() + (points.is_float() ? 1 : 0));
    parallel_chunks(bytes.size(), grain, run, "checking", [&](loop_chunk share) {
      total += hash_bytes(bytes.subspan(share.begin, share.end - share.begin), share.begin);
    });
    return total;
  }
};

}  // namespace graphdim::detail
