#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <vector>

namespace graphdim {

struct levina_bickel_options {
  std::size_t k = 5;

  static constexpr detail::method_info method{"lb"};
  void for_each_option(auto visit) { visit("k", k); }
  std::size_t neighbors() const { return k; }
};

/// Levina and Bickel (2004): the mean over points of (k - 2) / sum_{j<k} ln(r_k / r_j).
/// Throws `error` if a point's k neighbours are all equally far.
inline dimension_estimate levina_bickel(const data_source& source,
                                        const levina_bickel_options& options = {},
                                        const run_options& run = {}) {
  const std::size_t k = options.k;
  detail::require(k >= 3, "lb needs k of at least 3, not ", k);
  const dataset data = detail::begin_estimate(options.method, source, k + 1, run);
  const neighbor_graph graph = data.neighbors(k, run);
  std::vector<double> dimensions(graph.size());
  detail::parallel_for(graph.size(), 4096, run, "lb", [&](std::size_t i) {
    const auto r = graph.distances(i);
    double log_ratios = 0;
    for (const double inner : r.first(k - 1)) log_ratios += std::log(r.back() / inner);
    detail::require(log_ratios > 0, "lb is undefined on these points: the distances from row ",
                    data.origin().row_of_point[i], " to its ", k,
                    " neighbours tie; try a larger k or the default method");
    dimensions[i] = detail::real(k - 2) / log_ratios;
  });
  const detail::sampled_mean mean = detail::sample_mean(dimensions);
  return detail::finish_estimate(options.method, data,
                                 {.value = mean.value,
                                  .interval = mean.interval(),
                                  .scale = detail::median_last_distance(graph)});
}

}  // namespace graphdim
