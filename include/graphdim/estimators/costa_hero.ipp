#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/costa_hero.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The power length of the kNN graph on samples of one size, averaged over the draws.
struct graph_length {
  double total = 0;
  /// For each point, how much its edges added to `total` beyond the mean, times the point count.
  std::vector<double> influence;
};

/// Without replacement, one shuffle is cut into as many disjoint samples as it holds before the
/// next is made. Every point is then used about equally often, which lowers the variance of the
/// mean.
inline graph_length mean_graph_length(const dataset& data, std::size_t size, double unit,
                                      const costa_hero_options& options, const run_options& run) {
  const std::size_t n = data.size();
  const bool whole = size == n && !options.with_replacement;
  const std::size_t draws = whole ? 1 : options.draws;
  random_source random(run.seed, size);
  std::vector<point_index> deck = first_indices(n);
  std::vector<double> lengths(n);
  std::vector<double> visits(n);
  for (std::size_t draw = 0; draw < draws; ++draw) {
    const std::size_t hand = draw % (n / size);
    if (options.with_replacement) {
      for (point_index& point : deck) point = static_cast<point_index>(random.below(n));
    } else if (hand == 0 && !whole) {
      deck = random.choose(n, n);
    }
    const auto sample = std::span(deck).subspan(hand * size, size);
    const neighbor_graph graph =
        (whole ? data : data.subset(sample, run)).neighbors(options.k, run);
    for (std::size_t i = 0; i < size; ++i) {
      for (const double r : graph.distances(i))
        lengths[sample[i]] += options.gamma == 1 ? r / unit : std::pow(r / unit, options.gamma);
      ++visits[sample[i]];
    }
  }
  const double total = mean(lengths) * real(n) / real(draws);
  for (std::size_t i = 0; i < n; ++i)
    lengths[i] = (lengths[i] - visits[i] * total / real(size)) * real(n) / real(draws);
  return {total, std::move(lengths)};
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate costa_hero(const data_source& source,
                                              const costa_hero_options& options,
                                              const run_options& run) {
  using detail::real;
  detail::require<option_error>(options.gamma > 0, "cgh needs a gamma above 0, not ",
                                options.gamma);
  detail::require<option_error>(options.draws >= 1, "cgh needs at least 1 draw");
  detail::require<option_error>(options.k >= 1, "cgh needs k of at least 1");
  const dataset data =
      detail::begin_estimate(detail::listed::costa_hero, source, options.k + 2, run);
  std::vector<std::size_t> sizes;
  std::vector<double> log_sizes;
  for (const double fraction : options.fractions) {
    detail::require<option_error>(fraction > 0 && fraction <= 1,
                                  "cgh needs fractions above 0 and up to 1, not ", fraction);
    sizes.push_back(static_cast<std::size_t>(std::ceil(fraction * real(data.size()))));
    detail::require(sizes.back() > options.k, "cgh needs samples of at least ", options.k + 1,
                    " points, but ", fraction, " of ", data.size(), " is ", sizes.back());
    log_sizes.push_back(std::log(real(sizes.back())));
  }
  detail::require(!sizes.empty() && std::ranges::min(sizes) < std::ranges::max(sizes),
                  "cgh needs fractions that give at least two different sample sizes");

  const auto hoods = detail::find_neighborhoods(detail::listed::costa_hero, data, {options.k}, run);
  const double center = detail::mean(log_sizes);
  double spread = 0;
  for (const double x : log_sizes) spread += (x - center) * (x - center);
  const double unit = data.distance(0, 1);  // keeps the powers in range
  double slope = 0;
  std::vector<double> influence(data.size());
  for (std::size_t s = 0; s < sizes.size(); ++s) {
    const double weight = (log_sizes[s] - center) / spread;
    const auto length = detail::mean_graph_length(data, sizes[s], unit, options, run);
    slope += weight * std::log(length.total);
    for (std::size_t i = 0; i < data.size(); ++i)
      influence[i] += weight * length.influence[i] / length.total;
  }
  if (!(slope < 1)) {
    detail::fail_undefined(detail::listed::costa_hero, data, hoods.searched,
                           "its graph's edges do not shorten as the sample grows",
                           "give more points or try the default method");
  }
  const detail::sampled_mean inverse{(1 - slope) / options.gamma,
                                     detail::sample_mean(influence).margin / options.gamma};
  return detail::finish_estimate(
      detail::listed::costa_hero, data,
      {.value = 1 / inverse.value, .interval = inverse.inverse_interval()}, hoods.searched);
}

}  // namespace graphdim
