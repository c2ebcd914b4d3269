#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/pooling.hpp>
#include <graphdim/estimators/mle.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE double log_shift_by_noise(double r, double noise) {
  // The midpoint rule in t, where x = t^3 flattens the logarithm's pole.
  constexpr int nodes = 48;
  const double spread = noise / r;
  const double first = std::cbrt(std::max(0.0, 1 - 7 * spread));
  const double step = (std::cbrt(1 + 7 * spread) - first) / nodes;
  if (step == 0) return 0;
  double sum = 0;
  double total = 0;
  for (int node = 0; node < nodes; ++node) {
    const double t = first + (node + 0.5) * step;
    const double z = (t * t * t - 1) / spread;
    const double weight = t * t * std::exp(-z * z / 2);
    sum += weight * 3 * std::log(t);
    total += weight;
  }
  return sum / total;
}

GRAPHDIM_INLINE double mle_dimension(std::span<const double> r, bool unbiased, double noise) {
  double sum = 0;
  double product = 1;  // one logarithm for many ratios
  for (const double inner : r.first(r.size() - 1)) {
    product *= r.back() / inner;
    if (product > 1e100) sum += std::log(std::exchange(product, 1));
    if (noise > 0) sum -= log_shift_by_noise(inner, noise);
  }
  return real(r.size() - (unbiased ? 2 : 1)) / std::max(0.0, sum + std::log(product));
}

/// The k shortest different distances, which the k nearest neighbours of the points include.
inline std::vector<double> shortest_distances(const neighbor_graph& graph) {
  std::vector<double> shortest;
  for (std::size_t i = 0; i < graph.size(); ++i) {
    for (const double r : graph.distances(i)) {
      const auto place = std::lower_bound(shortest.begin(), shortest.end(), r);
      if (place == shortest.end() || *place != r) shortest.insert(place, r);
      if (shortest.size() > graph.k()) shortest.pop_back();
    }
  }
  require(shortest.size() == graph.k(), "mle finds fewer than k different distances; lower k");
  return shortest;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate mle(const data_source& source, const mle_options& options,
                                       const run_options& run) {
  const std::size_t k = options.k;
  const std::size_t least = options.unbiased ? 3 : 2;
  detail::require<option_error>(k >= least, "mle needs k of at least ", least, ", not ", k);
  detail::require<option_error>(options.noise >= 0, "mle needs a noise of at least 0, not ",
                                options.noise);
  const auto hoods = detail::find_neighborhoods(detail::listed::mle, source, {k}, run);
  const auto dimension_from = [&](std::span<const double> r) {
    return detail::mle_dimension(r, options.unbiased, options.noise / hoods.data.origin().unit);
  };

  dimension_estimate result;
  if (options.shortest_pairs) {
    const std::vector<double> shortest = detail::shortest_distances(hoods.graph);
    result.value = dimension_from(shortest);
    result.interval = detail::relative_interval(result.value, 1 / std::sqrt(detail::real(k - 1)));
    result.scale = shortest.back();
  } else {
    auto dimensions = detail::pointwise(hoods.size(), k, run, [&](std::size_t i) {
      return dimension_from(hoods.graph.distances(i));
    });
    result = detail::pool_dimensions(std::move(dimensions), options.pool,
                                     detail::shared_distances_at(k));
  }
  detail::require(options.noise == 0 || std::isfinite(result.value), "mle's noise of ",
                  options.noise, " drowns the distances to ", k,
                  " neighbours; lower it or raise k");
  return detail::finish_estimate(detail::listed::mle, hoods, std::move(result));
}

}  // namespace graphdim
