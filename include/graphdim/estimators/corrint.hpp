#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/cautions.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <vector>

namespace graphdim {

struct corrint_options {
  std::size_t k1 = 10;  ///< The radii are the median distances to these two neighbours.
  std::size_t k2 = 20;

  static constexpr detail::method_info method{"corrint",
                                              {.neighbor_identities = true, .any_distance = true}};
  void for_each_option(auto visit) {
    visit("k1", k1);
    visit("k2", k2);
  }
  std::size_t neighbors() const { return detail::neighbors_to_search(k2); }
};

namespace detail {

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
    k *= k < 2 * hoods.k() ? 2 : 4;
    while (crowded.size() * std::min(k, crowded.size()) >
           std::max(max_entries, hoods.size() * hoods.k())) {
      const double before = real(crowded.size());
      crowded.resize(crowded.size() / 2);
      weight *= before * (before - 1) / real(crowded.size() * (crowded.size() - 1));
    }
    const dataset part = hoods.data.subset(crowded);
    k = std::min(k, part.max_neighbors());
    if (k == 0) break;
    crowded = pairs.add(crowded, part.neighbors(k, run), k == part.max_neighbors(), weight);
  }
  return pairs;
}

}  // namespace detail

/// The correlation dimension (Grassberger and Procaccia, 1983): the slope, in logarithms, of the
/// number of pairs closer than r, between two radii.
inline dimension_estimate corrint(const data_source& source, const corrint_options& options = {},
                                  const run_options& run = {}) {
  detail::require(options.k1 >= 1 && options.k1 < options.k2,
                  "corrint needs 1 <= k1 < k2, not k1 = ", options.k1, " and k2 = ", options.k2);
  const auto hoods = detail::find_neighborhoods(options.method, source, {options.k2}, run);
  const auto median_radius = [&](std::size_t rank) {
    std::vector<double> radii(hoods.size());
    for (std::size_t i = 0; i < hoods.size(); ++i) radii[i] = hoods.radius(i, rank);
    // A pair at the radius itself stays outside, however rounding has moved it.
    return detail::interpolated_quantile(std::move(radii), 0.5) * (1 - 1e-11);
  };
  const std::array radii{median_radius(options.k1), median_radius(options.k2)};
  const auto [inner, outer] = detail::count_close_pairs(hoods, radii, run).counts;

  const double inner_mean = detail::mean(inner);
  const double outer_mean = detail::mean(outer);
  const double log_step = std::log(radii[1] / radii[0]);
  const double slope = std::log(outer_mean / inner_mean) / log_step;
  std::vector<double> terms(hoods.size());
  for (std::size_t i = 0; i < hoods.size(); ++i)
    terms[i] = slope + (outer[i] / outer_mean - inner[i] / inner_mean) / log_step;
  // A count of pairs has two to four times the variance of as many independent counts.
  return detail::finish_from_distances(options.method, hoods,
                                       {.value = slope,
                                        .interval = detail::sample_mean(terms, 3).interval(),
                                        .scale = (radii[0] + radii[1]) / 2});
}

}  // namespace graphdim
