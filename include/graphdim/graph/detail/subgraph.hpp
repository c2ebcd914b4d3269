#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <limits>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The graph of `members` among themselves, as far as the lists of `whole` tell it for each of
/// them. It is empty if that is too short to be of use.
inline neighbor_graph subgraph(const neighbor_graph& whole, std::span<const point_index> members,
                               const run_options& run) {
  constexpr std::size_t shortest = 4;
  constexpr point_index absent = std::numeric_limits<point_index>::max();
  constexpr std::size_t longest = 10;  // enough for a tree, or for the methods that draw subsamples
  if (whole.k() * members.size() <= 2 * shortest * whole.size())
    return {};  // or if either is empty
  std::vector<point_index> place(whole.size(), absent);
  for (point_index i = 0; i < members.size(); ++i) {
    if (place[members[i]] != absent) return {};  // its copy is a neighbour that no list has
    place[members[i]] = i;
  }

  neighbor_graph part(members.size(), longest);
  const auto copy_list = [&](std::size_t i, std::size_t k) {
    const auto neighbors = whole.neighbors(members[i]);
    const auto distances = whole.distances(members[i]);
    const auto kept_neighbors = part.neighbors_to_fill(i);
    const auto kept_distances = part.distances_to_fill(i);
    std::size_t kept = 0;
    // Ties go by the members' new order, so a list is certain only up to a tie, or to its last
    // entry.
    for (std::size_t j = 0; kept < k && j + 1 < whole.k(); ++j) {
      const std::size_t is_member = place[neighbors[j]] != absent ? 1 : 0;
      if (distances[j] == distances[j + 1] && is_member > 0) break;
      kept_neighbors[kept] = place[neighbors[j]];
      kept_distances[kept] = distances[j];
      kept += is_member;
    }
    return kept;
  };
  constexpr std::size_t grain = 4096;
  constexpr std::size_t ahead = 8;
  std::vector<std::size_t> lengths((members.size() + grain - 1) / grain);
  parallel_chunks(members.size(), grain, run, "neighbours", [&](loop_chunk share) {
    std::size_t k = longest;
    for (std::size_t i = share.begin; i < share.end && k >= shortest; ++i) {
      const point_index later = members[std::min(i + ahead, share.end - 1)];
      const std::size_t needed = std::min(whole.k(), 2 * longest);
      prefetch(whole.neighbors(later).first(needed));
      prefetch(whole.distances(later).first(needed));
      k = copy_list(i, k);
    }
    lengths[share.begin / grain] = k;
  });
  const std::size_t k = std::ranges::min(lengths);
  return k < shortest ? neighbor_graph() : part.nearest(k);
}

}  // namespace graphdim::detail
