#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/default/network.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// From the networks' verdicts to a value, an interval, a scale and a noise level.

namespace graphdim::detail::joint {

using distribution = std::vector<dimension_probability>;

/// Moves a share of each candidate's probability to those within a factor of about 2.
inline distribution blurred(const distribution& sharp, double share) {
  distribution result = sharp;
  for (auto& entry : result) entry.probability *= 1 - share;
  std::vector<double> weights(sharp.size());
  for (const auto& from : sharp) {
    for (std::size_t i = 0; i < sharp.size(); ++i) {
      const double ratio = static_cast<double>(sharp[i].dimension) / from.dimension;
      weights[i] = std::exp(-std::pow(std::log(ratio) / 0.6, 2) / 2) / ratio;
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    for (std::size_t i = 0; i < sharp.size(); ++i)
      result[i].probability += share * from.probability * weights[i] / total;
  }
  return result;
}

/// The value is the mean of the posterior's central half. Unlike eq. 12's plain mean, a small
/// chance of a far dimension (noise or a real axis?) does not pull it off a clear answer.
inline dimension_estimate summarize(distribution posterior) {
  dimension_estimate result{.interval = dimension_interval{}};
  double below = 0;
  for (const auto& [dimension, probability] : posterior) {
    const double above = below + probability;
    result.value += 2 * dimension * (std::clamp(above, 0.25, 0.75) - std::clamp(below, 0.25, 0.75));
    if (below <= 0.025) result.interval->low = dimension;
    if (below < 0.975) result.interval->high = dimension;
    below = above;
  }
  const auto best = std::ranges::max(posterior, {}, &dimension_probability::probability);
  result.mode = best.dimension;
  // Tails alone would cut the top off a flat posterior that the number of columns ends.
  if (posterior.back().probability >= 0.1 * best.probability)
    result.interval->high = posterior.back().dimension;
  result.posterior = std::move(posterior);
  return result;
}

/// The radius of the neighbourhoods whose spectrum shows this dimension most clearly; if none does,
/// that of the neighbourhoods nearest in size to the graph's.
inline double scale_of(const evidence& found, std::size_t dimension) {
  const scale_shape* clearest = &found.scales[2];
  double widest_gap = 0.5;
  for (const scale_shape& shape : std::span(found.scales).first(scale_count - 1)) {
    const double gap = shape.level(dimension) - shape.level(dimension + 1);
    if (shape.points < 2 * dimension + 2 || gap <= widest_gap + 0.1) continue;
    widest_gap = gap;
    clearest = &shape;
  }
  return clearest->radius;
}

/// The noise in each coordinate: the floor of the spectrum if there is one; else what a quadratic
/// leaves in the smallest patches that are clearly wider than the noise; else the networks' guess.
inline double noise_of(const evidence& found, std::size_t dimension, const verdict& given) {
  if (found.linear.floor.removed) return noise_yardstick(found);
  const double guess = noise_yardstick(found) * std::exp(given.log_noise);
  const double normal_axes = real(found.linear.bound - dimension);
  for (const scale_shape& shape : std::span(found.scales).subspan(2, 3)) {
    if (dimension <= shape.residual.values.size() &&
        shape.radius > 4 * guess * std::sqrt(normal_axes))
      return std::sqrt(std::exp(shape.residual(dimension) + shape.log_variance) / normal_axes);
  }
  return guess;
}

/// The estimate for one sample, with the notes that concern the posterior.
inline dimension_estimate answer(const evidence& found, const run_options& run) {
  const features input = describe(found);
  const auto [verdicts, novelty] = judge(input, run);
  distribution posterior;
  for (std::size_t i = 0; i < verdicts.size(); ++i)
    posterior.push_back({static_cast<int>(input.dimensions[i]), verdicts[i].probability});
  if (novelty > 1) posterior = blurred(posterior, std::min(0.2 * novelty, 0.4));

  dimension_estimate result = summarize(std::move(posterior));
  if (novelty > 1) {
    result.notes.push_back({"unfamiliar-data",
                            "These points are unlike the samples that the method was calibrated "
                            "on, so the interval was widened."});
  }
  if (result.interval->high >= 0.9 * max_dimension && found.linear.bound > max_dimension) {
    result.interval->high = real(found.linear.bound);
    result.notes.push_back(
        {"beyond-calibration",
         text("The calibration ends at dimension ", max_dimension,
              ", and these points may have more, so the interval is open at the top.")});
  }

  const auto dimension = static_cast<std::size_t>(std::lround(result.value));
  const auto chosen =
      std::ranges::lower_bound(input.dimensions, dimension) - input.dimensions.begin();
  const verdict& given = verdicts[static_cast<std::size_t>(chosen)];
  if (given.noisy > 0 && dimension < found.linear.bound)
    result.noise = noise_of(found, dimension, given);
  result.scale = scale_of(found, dimension);
  result.linear_rank = {static_cast<int>(rank_rules::holding(found.linear.variances, 0.9)),
                        static_cast<int>(rank_rules::holding(found.linear.variances, 0.99))};
  result.rows_used = found.rows();
  return result;
}

}  // namespace graphdim::detail::joint
