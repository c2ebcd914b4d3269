#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// Sorting points into groups by their local dimension. A group is only a suspect: the default
// method then estimates each one, and decides whether they differ.

namespace graphdim::detail::joint {

/// The logarithm of Levina and Bickel's estimate at each point. Copies and ties give finite ones.
inline std::vector<double> log_dimensions(const neighbor_graph& graph) {
  std::vector<double> levels(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i) {
    const auto r = graph.distances(i);
    double sum = 0;
    for (const double inner : r) sum += inner > 1e-4 * r.back() ? std::log(r.back() / inner) : 9;
    levels[i] = -std::log(std::max(sum / real(r.size() - 1), 1e-3));
  }
  return levels;
}

/// Averages each point's level over its surroundings.
inline std::vector<double> smoothed(std::vector<double> levels, const neighbor_graph& graph) {
  constexpr int rounds = 4;
  for (int round = 0; round < rounds; ++round) {
    const std::vector<double> before = levels;
    for (std::size_t i = 0; i < graph.size(); ++i) {
      double members = 1;
      for (const point_index j : graph.neighbors(i)) {
        // A part of lower dimension is far denser, and would claim the points that lie beside it.
        if (2 * graph.distances(j).back() < graph.distances(i).back()) continue;
        levels[i] += before[j];
        ++members;
      }
      levels[i] /= members;
    }
  }
  return levels;
}

/// Where to cut rising values so that both sides have `fewest`: at the deepest valley of their
/// density, if that is clear. Returns 0 if there is none.
inline std::size_t find_valley(std::span<const double> sorted, std::size_t fewest) {
  constexpr double reach = 0.05;  // the density counts the values within 5% of a dimension
  constexpr double clear_depth = 0.4;
  if (sorted.size() < 2 * fewest) return 0;
  const auto density = [&](double at) {
    return static_cast<double>(std::ranges::upper_bound(sorted, at + reach) -
                               std::ranges::lower_bound(sorted, at - reach));
  };
  std::vector<double> peak_after(sorted.size() + 1);
  for (std::size_t i = sorted.size(); i-- > 0;)
    peak_after[i] = std::max(peak_after[i + 1], density(sorted[i]));

  std::size_t cut = 0;
  double deepest = clear_depth;
  double peak_before = 0;
  for (std::size_t i = 1; i + fewest <= sorted.size(); ++i) {
    peak_before = std::max(peak_before, density(sorted[i - 1]));
    if (i < fewest) continue;
    const double depth =
        density(std::midpoint(sorted[i - 1], sorted[i])) / std::min(peak_before, peak_after[i]);
    if (depth >= deepest) continue;
    deepest = depth;
    cut = i;
  }
  return cut;
}

/// The points of each group, from the lowest local dimension to the highest.
inline std::vector<std::vector<point_index>> group_by_local_dimension(const neighbor_graph& graph) {
  constexpr double chance_excess = 0.55;  // 2.5 standard deviations of one point's level
  const std::size_t fewest = std::max<std::size_t>(graph.size() / 20, 60);
  const std::vector<double> own_levels = log_dimensions(graph);
  const std::vector<double> levels = smoothed(own_levels, graph);
  std::vector<double> sorted = levels;
  std::ranges::sort(sorted);
  std::vector<std::size_t> bounds{0, sorted.size()};
  for (std::size_t g = 0; g + 1 < bounds.size();) {
    const auto members = std::span(sorted).subspan(bounds[g], bounds[g + 1] - bounds[g]);
    if (const std::size_t cut = find_valley(members, fewest); cut > 0) {
      bounds.insert(bounds.begin() + static_cast<std::ptrdiff_t>(g + 1), bounds[g] + cut);
    } else {
      ++g;
    }
  }
  std::vector<std::vector<point_index>> groups(bounds.size() - 1);
  for (point_index i = 0; i < levels.size(); ++i) {
    // A point just beside a part sees all of that part at one distance, and so reads high.
    const double level = own_levels[i] > levels[i] + chance_excess ? own_levels[i] : levels[i];
    std::size_t g = 0;
    while (g + 1 < groups.size() && level >= sorted[bounds[g + 1]]) ++g;
    groups[g].push_back(i);
  }
  return groups;
}

}  // namespace graphdim::detail::joint
