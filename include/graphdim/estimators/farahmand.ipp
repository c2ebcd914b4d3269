#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/farahmand.hpp>
#include <limits>
#include <numbers>
#include <utility>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE double detail::farahmand_cap(const provenance& origin) {
  const std::size_t columns = origin.varying_columns.size();
  return columns > 0 ? real(columns) : std::numeric_limits<double>::infinity();
}

GRAPHDIM_INLINE double detail::farahmand_dimension(std::span<const double> r, double cap) {
  return std::min(std::numbers::ln2 / std::log(r.back() / r[(r.size() - 1) / 2]), cap);
}

GRAPHDIM_INLINE dimension_estimate farahmand(const data_source& source,
                                             const farahmand_options& options,
                                             const run_options& run) {
  const std::size_t k = options.k;
  detail::require<option_error>(k >= 2, "fsa needs k of at least 2, not ", k);
  detail::require<option_error>(options.max_dimension.value_or(1) > 0,
                                "fsa needs a max_dimension above 0");
  const auto hoods = detail::find_neighborhoods(detail::listed::farahmand, source, {k}, run);
  const double cap = options.max_dimension.value_or(detail::farahmand_cap(hoods.data.origin()));

  const neighbor_graph& graph = hoods.graph;
  std::vector<double> dimensions(graph.size());
  for (std::size_t i = 0; i < graph.size(); ++i)
    dimensions[i] = detail::farahmand_dimension(graph.distances(i), cap);
  const detail::sampled_mean mean = detail::sample_mean(dimensions);
  dimension_estimate result{
      .value = mean.value, .interval = mean.interval(), .scale = detail::median_last_radius(graph)};
  const auto capped = static_cast<std::size_t>(std::ranges::count(dimensions, cap));
  if (10 * capped > graph.size()) {
    result.notes.push_back({"capped", detail::text(100 * capped / graph.size(),
                                                   "% of the points were capped at ", cap, ".")});
  }
  return detail::finish_estimate(detail::listed::farahmand, hoods, std::move(result));
}

}  // namespace graphdim
