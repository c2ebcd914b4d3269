#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <graphdim/estimators/ph.hpp>
#include <graphdim/estimators/ph/subsample_trees.hpp>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// ln of the sum of (length / unit)^alpha, added from the shortest on.
inline double log_tree_weight(const std::vector<double>& lengths, double alpha, double unit) {
  double sum = 0;
  for (const double length : lengths)
    sum += alpha == 1 ? length / unit : std::pow(length / unit, alpha);
  return std::log(sum);
}

/// The draws of one size are evenly spaced windows on one random cycle of the points. Each point
/// then counts about equally often, which cancels most of the noise of subsampling.
inline std::vector<point_index> balanced_draw(std::size_t size, std::size_t population,
                                              double start, random_source random) {
  std::vector<point_index> cycle = random.choose(population, population);
  std::rotate(cycle.begin(), cycle.begin() + static_cast<std::ptrdiff_t>(start * real(population)),
              cycle.end());
  cycle.resize(size);
  return cycle;
}

/// The least-squares slope of y on x.
inline double regression_slope(const std::vector<double>& x, const std::vector<double>& y) {
  const double center = mean(x);
  double xx = 0;
  double xy = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    xx += (x[i] - center) * (x[i] - center);
    xy += (x[i] - center) * (y[i] - y[0]);
  }
  return xy / xx;
}

}  // namespace detail

GRAPHDIM_INLINE dimension_estimate ph(const data_source& source, const ph_options& options,
                                      const run_options& run) {
  using detail::real;
  using detail::require;
  require<option_error>(options.alpha > 0 && options.alpha <= 16,
                        "ph needs an alpha above 0, up to 16");
  require<option_error>(
      0 < options.smallest && options.smallest < options.largest && options.largest <= 1,
      "ph needs 0 < smallest < largest <= 1");
  require<option_error>(options.steps.value_or(2) >= 2 && options.steps.value_or(2) <= 10'000,
                        "ph needs 2 to 10000 steps");
  require<option_error>(options.draws >= 1 && options.draws <= 1000, "ph needs 1 to 1000 draws");
  const dataset data = detail::begin_estimate(detail::listed::ph, source, 4, run);
  const std::size_t n = data.size();
  const double first = std::ceil(options.smallest * real(n));
  const double last = std::ceil(options.largest * real(n));
  require(2 <= first && first < last, "ph needs two sizes of at least 2 points, but has ", first,
          " and ", last, "; widen smallest and largest, or give more points");

  // The noise of subsampling falls with the points in all the trees, so large clouds need few.
  const std::size_t steps = options.steps.value_or(std::clamp<std::size_t>(50'000 / n, 4, 100));
  const detail::subsample_trees trees(data, run);
  const auto hoods = detail::find_neighborhoods(detail::listed::ph, data, {3}, run);
  const double unit = hoods.mean_radius(1);
  const double whole =
      last == real(n) ? detail::log_tree_weight(trees.lengths_of_all(run), options.alpha, unit) : 0;
  std::vector<double> log_sizes(steps * options.draws);
  std::vector<double> log_weights(log_sizes.size(), whole);
  parallel_for(log_sizes.size(), 1, run, "subsamples", [&](std::size_t i) {
    const std::size_t step = i / options.draws;
    const double size = std::ceil(first + (last - first) * real(step) / real(steps - 1));
    log_sizes[i] = std::log(size);
    if (size == real(n)) return;
    std::vector<point_index> members = detail::balanced_draw(
        static_cast<std::size_t>(size), n, real(i % options.draws) / real(options.draws),
        random_source(run.seed, 1 + step));
    log_weights[i] = detail::log_tree_weight(
        trees.lengths(std::move(members), detail::nested(run, run.seed)), options.alpha, unit);
  });

  const double slope = detail::regression_slope(log_sizes, log_weights);
  if (!(slope < 1)) {
    detail::fail_undefined(detail::listed::ph, data, hoods.searched,
                           "the tree's weight grows as fast as their number",
                           "that happens when distances tie or the points are too few");
  }
  const double value = options.alpha / (1 - slope);
  // Measured on cubes, spheres and Gaussians of dimension 1 to 30.
  const double relative_error = 0.9 / std::sqrt(last * std::log(last / first));
  return detail::finish_estimate(detail::listed::ph, hoods,
                                 {.value = value,
                                  .interval = detail::relative_interval(value, relative_error),
                                  .statistic = slope,
                                  .scale = unit});
}

}  // namespace graphdim
