#pragma once

#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <limits>
#include <span>
#include <vector>

namespace graphdim::detail {

/// The graph of `members` among themselves, as far as the lists of `whole` tell it for each of
/// them. It is empty if that is too short to be of use.
inline neighbor_graph subgraph(const neighbor_graph& whole, std::span<const point_index> members) {
  constexpr std::size_t shortest = 4;
  constexpr point_index absent = std::numeric_limits<point_index>::max();
  std::size_t k = 10;  // enough for a tree, or for the methods that draw subsamples
  if (whole.k() * members.size() <= 2 * shortest * whole.size())
    return {};  // or if either is empty
  std::vector<point_index> place(whole.size(), absent);
  for (point_index i = 0; i < members.size(); ++i) {
    if (place[members[i]] != absent) return {};  // its copy is a neighbour that no list has
    place[members[i]] = i;
  }

  neighbor_graph part(members.size(), k);
  for (std::size_t i = 0; i < members.size(); ++i) {
    const auto neighbors = whole.neighbors(members[i]);
    const auto distances = whole.distances(members[i]);
    const auto kept_neighbors = part.neighbors_to_fill(i);
    const auto kept_distances = part.distances_to_fill(i);
    std::size_t kept = 0;
    // Ties go by the members' new order, so a list is certain only up to a tie, or to its last
    // entry.
    for (std::size_t j = 0; kept < k && j + 1 < whole.k(); ++j) {
      if (place[neighbors[j]] == absent) continue;
      if (distances[j] == distances[j + 1]) break;
      kept_neighbors[kept] = place[neighbors[j]];
      kept_distances[kept++] = distances[j];
    }
    k = kept;
    if (k < shortest) return {};
  }
  return part.nearest(k);
}

}  // namespace graphdim::detail
