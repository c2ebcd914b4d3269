#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <vector>

// Counts the pairs within two radii from the neighbour graph, without a pass over all pairs.

namespace graphdim::detail {

/// For each point, how many others are closer than each of two radii.
struct pair_counts {
  std::array<double, 2> radii;
  std::array<std::vector<double>, 2> counts;

  /// Counts the pairs among `members` that have an end whose list in `graph` reaches past both
  /// radii. Returns the other members: every pair not yet counted is between two of them.
  std::vector<point_index> add(const std::vector<point_index>& members, const neighbor_graph& graph,
                               bool lists_are_whole, double weight) {
    const auto settled = [&](std::size_t i) {
      return lists_are_whole || graph.distances(i).back() >= radii[1];
    };
    std::vector<point_index> crowded;
    for (std::size_t i = 0; i < members.size(); ++i) {
      if (!settled(i)) {
        crowded.push_back(members[i]);
        continue;
      }
      for (std::size_t j = 0; j < graph.k() && graph.distances(i)[j] < radii[1]; ++j) {
        const point_index other = graph.neighbors(i)[j];
        for (std::size_t ball = graph.distances(i)[j] < radii[0] ? 0 : 1; ball < 2; ++ball) {
          counts[ball][members[i]] += weight;
          if (!settled(other)) counts[ball][members[other]] += weight;
        }
      }
    }
    return crowded;
  }
};

/// Searches the crowded points among themselves with longer and longer lists, in place of a pass
/// over all pairs. Exact, unless the lists outgrow `max_entries`: then it counts in a random half.
inline pair_counts count_close_pairs(const neighborhoods& hoods, std::array<double, 2> radii,
                                     const run_options& run, std::size_t max_entries = 1U << 23U) {
  pair_counts pairs{radii, {std::vector<double>(hoods.size()), std::vector<double>(hoods.size())}};
  std::size_t k = hoods.k();
  double weight = 1;
  auto crowded =
      pairs.add(first_indices(hoods.size()), hoods.graph, k == hoods.data.max_neighbors(), weight);
  while (crowded.size() > 1) {
    k *= k < 2 * hoods.k() ? 2 : 4;  // one doubling settles most points
    while (crowded.size() * std::min(k, crowded.size()) >
           std::max(max_entries, hoods.size() * hoods.k())) {
      const double before = real(crowded.size());
      crowded.resize(crowded.size() / 2);
      weight *= before * (before - 1) / real(crowded.size() * (crowded.size() - 1));
    }
    const dataset part = hoods.data.subset(crowded, run);
    k = std::min(k, part.max_neighbors());
    if (k == 0) break;
    crowded = pairs.add(crowded, part.neighbors(k, run), k == part.max_neighbors(), weight);
  }
  return pairs;
}

}  // namespace graphdim::detail
