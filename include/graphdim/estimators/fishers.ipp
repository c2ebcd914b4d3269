#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/frame.hpp>
#include <graphdim/estimators/detail/memory_advice.hpp>
#include <graphdim/estimators/fishers.hpp>
#include <graphdim/estimators/fishers/separability.hpp>
#include <utility>

namespace graphdim {

GRAPHDIM_INLINE dimension_estimate fishers(const data_source& source,
                                           const fishers_options& options, const run_options& run) {
  using detail::real;
  detail::require<option_error>(options.condition > 1.000001, "fishers needs a condition above 1");
  detail::require<option_error>(options.max_points >= 3,
                                "fishers needs a max_points of at least 3");
  const dataset sample =
      detail::begin_estimate(detail::listed::fishers, source, 3, run, options.max_points);
  const dataset data =
      detail::begin_estimate(detail::listed::fishers, sample.independent(), 3, run);
  const point_block points = data.coordinates();
  const auto counts = detail::explaining_memory(
      detail::spectrum_memory(points, "lower max_points, or give fewer columns"), [&] {
        return detail::count_by_margin(detail::whitened_directions(points, options.condition, run),
                                       run);
      });

  std::size_t reached = 0;  // how many of the margins some pair reaches
  for (const detail::margin_counts& point : counts) {
    for (std::size_t level = reached; level < point.size(); ++level)
      if (point[level] > 0) reached = level + 1;
  }
  detail::require(reached > 0, "fishers finds every point separable from all others: ", data.size(),
                  " points are too few for their dimension");
  // The level whose margin is nearest to 0.9 of the last one reached; a tie goes up. Margin i is
  // (30 + i) / 50, so that is 0.9 i - 3, rounded.
  const std::size_t level = (std::max<std::size_t>(9 * (reached - 1) + 5, 30) - 30) / 10;
  const auto share = detail::inseparable_share(counts, level);
  const auto at = [&](double p) { return detail::sphere_dimension(p, detail::margin_at(level)); };
  const double factor = std::exp(share.margin / share.value);
  dimension_estimate result{
      .value = at(share.value),
      .interval = dimension_interval{at(share.value * factor), at(share.value / factor)},
      .statistic = share.value};
  // One pair decides the last margin reached, so a fresh sample is often read a level away.
  for (const std::size_t other : {std::max<std::size_t>(level, 1) - 1, level + 1}) {
    if (other >= reached) continue;
    const double shift = detail::sphere_dimension(detail::inseparable_share(counts, other).value,
                                                  detail::margin_at(other)) -
                         result.value;
    double& end = shift < 0 ? result.interval->low : result.interval->high;
    end = std::max(0.0, result.value + std::copysign(std::hypot(end - result.value, shift), shift));
  }
  const double inseparable_pairs = share.value * real(data.size()) * real(data.size() - 1) / 2;
  if (inseparable_pairs < 20) {
    result.notes.push_back({"few-points",
                            "Fewer than 20 pairs are inseparable, so this is near the "
                            "highest dimension that the sample can show."});
  }
  return detail::finish_estimate(detail::listed::fishers, data, std::move(result));
}

}  // namespace graphdim
