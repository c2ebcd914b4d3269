#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/inputs/detail/nearest_heap.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <mutex>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The distance between two given rows.
using row_distance = std::function<double(std::size_t, std::size_t)>;

/// Rows with their positions, in rising order: a stored matrix is then read along its lines.
inline std::vector<keyed_row> in_row_order(std::span<const point_index> rows) {
  std::vector<keyed_row> sorted(rows.size());
  for (point_index i = 0; i < rows.size(); ++i) sorted[i] = {rows[i], i};
  std::sort(sorted.begin(), sorted.end());
  return sorted;
}

/// For each of `queries`, its k nearest of `among`, by trying them all.
inline neighbor_graph pairwise_query(const row_distance& distance,
                                     std::span<const point_index> queries,
                                     std::span<const point_index> among, std::size_t k,
                                     const run_options& run) {
  const std::vector<keyed_row> from = in_row_order(queries);
  const std::vector<keyed_row> to = in_row_order(among);
  neighbor_graph graph(queries.size(), k);
  parallel_chunks(from.size(), 32, run, "neighbours", [&](chunk share) {
    std::vector<nearest_heap> lists(share.end - share.begin, nearest_heap(k));
    for (const auto& [row, position] : to)
      for (std::size_t i = share.begin; i < share.end; ++i)
        lists[i - share.begin].offer(distance(from[i].first, row), position);
    for (std::size_t i = share.begin; i < share.end; ++i)
      std::move(lists[i - share.begin]).write(graph, from[i].second);
  });
  return graph;
}

/// The neighbour graph of the rows. Measures each pair once, a square block at a time.
inline neighbor_graph pairwise_neighbors(const row_distance& distance,
                                         std::span<const point_index> rows, std::size_t k,
                                         const run_options& run) {
  constexpr std::size_t side = 128;
  const std::vector<keyed_row> sorted = in_row_order(rows);
  const std::size_t n = sorted.size();
  std::vector<nearest_heap> lists(n, nearest_heap(k));
  std::vector<std::mutex> locks(n / side + 1);
  parallel_chunks(n, side, run, "neighbours", [&](chunk band) {
    matrix<double> block(side, side);
    for (std::size_t begin = band.begin; begin < n; begin += side) {
      const auto for_each_pair = [&](const auto& visit) {
        for (std::size_t i = band.begin; i < band.end; ++i)
          for (std::size_t j = std::max(begin, i + 1); j < std::min(begin + side, n); ++j)
            visit(i, j, block(i - band.begin, j - begin));
      };
      for_each_pair(
          [&](auto i, auto j, double& d) { d = distance(sorted[i].first, sorted[j].first); });
      {
        const std::scoped_lock lock(locks[band.begin / side]);
        for_each_pair([&](auto i, auto j, double d) { lists[i].offer(d, sorted[j].second); });
      }
      const std::scoped_lock lock(locks[begin / side]);
      for_each_pair([&](auto i, auto j, double d) { lists[j].offer(d, sorted[i].second); });
    }
  });
  neighbor_graph graph(n, k);
  for (std::size_t i = 0; i < n; ++i) std::move(lists[i]).write(graph, sorted[i].second);
  return graph;
}

}  // namespace graphdim::detail
