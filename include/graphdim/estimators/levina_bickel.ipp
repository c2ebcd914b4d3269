#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/levina_bickel.hpp>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate levina_bickel(const data_source& source,
                                                 const levina_bickel_options& options,
                                                 const run_options& run) {
  const std::size_t k = options.k;
  detail::require<option_error>(k >= 3, "lb needs k of at least 3, not ", k);
  const auto hoods = detail::find_neighborhoods(detail::listed::levina_bickel, source, {k}, run);
  const neighbor_graph& graph = hoods.graph;
  std::vector<double> dimensions(graph.size());
  parallel_for(graph.size(), 4096, run, "lb", [&](std::size_t i) {
    const auto r = graph.distances(i);
    double log_ratios = 0;
    for (const double inner : r.first(k - 1)) log_ratios += std::log(r.back() / inner);
    detail::require(log_ratios > 0, "lb is undefined on these points: the distances from row ",
                    hoods.data.origin().row_of_point[i], " to its ", k,
                    " neighbours tie; try a larger k or the default method");
    dimensions[i] = detail::real(k - 2) / log_ratios;
  });
  const detail::sampled_mean mean = detail::sample_mean(dimensions);
  return detail::finish_estimate(detail::listed::levina_bickel, hoods,
                                 {.value = mean.value,
                                  .interval = mean.interval(),
                                  .scale = detail::median_last_radius(graph)});
}

}  // namespace graphdim
