#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/sricharan.hpp>
#include <span>
#include <vector>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate sricharan(const data_source& source,
                                             const sricharan_options& options,
                                             const run_options& run) {
  const auto [k1, k2, fraction] = options;
  detail::require<option_error>(2 <= k1 && k1 < k2, "srh needs 2 <= k1 < k2, but k1 is ", k1,
                                " and k2 is ", k2);
  detail::require<option_error>(fraction > 0 && fraction < 1,
                                "srh needs a fraction between 0 and 1, not ", fraction);
  const dataset data = detail::begin_estimate(detail::listed::sricharan, source, k2 + 2, run);
  const auto queries = static_cast<std::size_t>(fraction * detail::real(data.size()));
  detail::require(queries >= 2 && data.size() - queries >= k2, "srh needs at least 2 queries and ",
                  k2, " other points, but a fraction of ", fraction, " gives ", queries, " and ",
                  data.size() - queries);

  const std::vector<point_index> all = detail::first_indices(data.size());
  const neighbor_graph graph =
      data.query(std::span(all).first(queries), std::span(all).subspan(queries), k2, run);
  const double log_counts = std::log(detail::real(k2 - 1) / detail::real(k1 - 1));
  std::vector<double> inverses(queries);
  for (std::size_t i = 0; i < queries; ++i)
    inverses[i] = std::log(graph.distances(i)[k2 - 1] / graph.distances(i)[k1 - 1]) / log_counts;
  // Queries share no distance, but near ones look at the same points.
  const double crowding = detail::real(queries) / detail::real(data.size() - queries);
  const detail::sampled_mean mean = detail::sample_mean(inverses, 1 + crowding);
  return detail::finish_estimate(detail::listed::sricharan, data,
                                 {.value = 1 / mean.value,
                                  .interval = mean.inverse_interval(),
                                  .scale = detail::median_last_radius(graph)},
                                 graph);
}

}  // namespace graphdim
