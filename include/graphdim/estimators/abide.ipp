#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/estimators/abide.hpp>
#include <graphdim/estimators/detail/bisection.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/row_order.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/twonn.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE double chi_squared_threshold(double probability) {
  // Past 1500 the probability is below the least double.
  return bisect(0, 1500, [&](double x) { return std::erfc(std::sqrt(x / 2)) > probability; });
}

/// For each point, the first k from 3 at which its density differs from its next neighbour's.
inline std::vector<std::size_t> uniform_sizes(const neighborhoods& hoods, double dimension,
                                              double alpha, const run_options& run) {
  // The likelihood ratio of two k-balls is 4 k ln cosh(d/2 ln(r / r')), so each k has a largest
  // ratio of radii that passes.
  const double threshold = chi_squared_threshold(alpha);
  std::vector<double> largest_ratio(hoods.k());
  for (std::size_t k = 1; k < hoods.k(); ++k)
    largest_ratio[k] = std::exp(2 / dimension * std::acosh(std::exp(threshold / real(4 * k))));

  std::vector<std::size_t> sizes(hoods.size());
  parallel_for(hoods.size(), 1024, run, "estimating", [&](std::size_t i) {
    std::size_t k = 3;
    for (; k + 1 < hoods.k(); ++k) {
      const double own = hoods.radius(i, k);
      const double other = hoods.radius(hoods.graph.neighbors(i)[k], k);
      if (std::max(own, other) > largest_ratio[k] * std::min(own, other)) break;
    }
    sizes[i] = k;
  });
  return sizes;
}

inline double count_inside(std::span<const double> r, double ratio) {
  return static_cast<double>(std::ranges::lower_bound(r, ratio * r.back()) - r.begin());
}

/// Of the k - 1 points inside r_k, those inside `ratio` r_k are Binomial(k - 1, ratio^d).
inline dimension_estimate binomial_estimate(const neighborhoods& hoods,
                                            const std::vector<std::size_t>& sizes, double ratio) {
  const double n = real(hoods.size());
  std::vector<double> inside(hoods.size());
  double trials = 0;
  double radius = 0;
  for (std::size_t i = 0; i < hoods.size(); ++i) {
    const auto r = hoods.graph.distances(i).first(sizes[i]);
    inside[i] = count_inside(r, ratio);
    trials += real(sizes[i] - 1) / n;
    radius += r.back() / n;
  }
  // Each point's first-order term in the ratio of the two sums.
  const double share = mean(inside) / trials;
  for (std::size_t i = 0; i < hoods.size(); ++i)
    inside[i] = share + (inside[i] - share * real(sizes[i] - 1)) / trials;

  const auto to_dimension = [&](double p) { return std::log(p) / std::log(ratio); };
  const double effect = shared_distances_at(static_cast<std::size_t>(trials));
  return {.value = to_dimension(share),
          .interval = sample_mean(inside, effect).interval(to_dimension),
          .scale = radius * (1 + ratio) / 2};
}

/// One neighbourhood's own binomial estimate, with Wilson's interval. Half a point on each side of
/// the inner radius keeps both finite.
inline local_point binomial_point(std::span<const double> r, double ratio, double unit) {
  const double trials = real(r.size());
  const double share = (count_inside(r, ratio) + 0.5) / trials;
  const double pull = normal_975 * normal_975 / trials;
  const double margin = std::sqrt(pull * share * (1 - share) + pull * pull / 4);
  const auto to_dimension = [&](double p) { return std::log(p) / std::log(ratio); };
  const double value = to_dimension(share);
  return {.dimension = static_cast<int>(std::lround(value)),
          .value = value,
          .interval = {to_dimension((share + pull / 2 + margin) / (1 + pull)),
                       to_dimension((share + pull / 2 - margin) / (1 + pull))},
          .radius = r.back() * unit,
          .k = r.size()};
}

/// Where the rounds end.
struct abide_fit {
  neighborhoods hoods;
  std::vector<std::size_t> sizes{};
  double ratio = 0;
  dimension_estimate result{};
};

inline abide_fit fit_abide(const data_source& source, const abide_options& options,
                           const run_options& run) {
  require<option_error>(options.k >= 4, "abide needs k of at least 4, not ", options.k);
  require<option_error>(options.alpha > 0 && options.alpha < 1,
                        "abide needs an alpha between 0 and 1");
  require<option_error>(options.rounds >= 1 && options.rounds <= 1000,
                        "abide needs 1 to 1000 rounds");
  require<option_error>(options.start.value_or(1) > 0, "abide needs a start above 0");
  require<option_error>(!options.ratio || (*options.ratio > 0 && *options.ratio < 1),
                        "abide needs a ratio between 0 and 1");
  abide_fit fit{find_neighborhoods(listed::abide, source, shrinking_if_default(options.k), run)};
  const neighborhoods& hoods = fit.hoods;

  double dimension = options.start
                         ? *options.start
                         : twonn_from_ratios(log_radius_ratios(hoods.graph, 1, 2), {}).value;
  // On a grid TwoNN is infinite, or huge by rounding. Any start will do, as the rounds correct it.
  if (!(dimension < 1e4)) dimension = 2;
  for (std::size_t round = 0; round < options.rounds && std::isfinite(dimension); ++round) {
    fit.sizes = options.adaptive ? uniform_sizes(hoods, dimension, options.alpha, run)
                                 : std::vector(hoods.size(), hoods.k());
    // An inner ball with 20.32% of the volume gives the least variance. The ratio stays below 1.
    fit.ratio = options.ratio.value_or(std::min(0.975, std::pow(0.2032, 1 / dimension)));
    fit.result = binomial_estimate(hoods, fit.sizes, fit.ratio);
    dimension = fit.result.value;
  }
  require(std::isfinite(dimension),
          "abide finds no neighbour inside any inner radius; raise ratio or k");
  fit.result = finish_estimate(listed::abide, hoods, std::move(fit.result));
  return fit;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate abide(const data_source& source, const abide_options& options,
                                         const run_options& run) {
  return detail::fit_abide(source, options, run).result;
}

GRAPHDIM_INLINE local_estimate abide_neighborhoods(const data_source& source,
                                                   const abide_options& options,
                                                   const run_options& run) {
  const auto [hoods, sizes, ratio, pooled] = detail::fit_abide(source, options, run);
  const provenance& origin = hoods.data.origin();
  std::vector<local_point> by_point(hoods.size());
  std::vector<double> values(hoods.size());
  for (std::size_t i = 0; i < hoods.size(); ++i) {
    by_point[i] =
        detail::binomial_point(hoods.graph.distances(i).first(sizes[i]), ratio, origin.unit);
    values[i] = by_point[i].value;
  }
  local_estimate result{.rows = detail::in_row_order(origin, by_point),
                        .k = std::ranges::max(sizes),
                        .median = detail::interpolated_quantile(std::move(values), 0.5)};
  detail::record_use(pooled, result);
  return result;
}

}  // namespace graphdim
