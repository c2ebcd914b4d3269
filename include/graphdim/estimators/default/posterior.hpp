#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <numeric>
#include <span>
#include <utility>
#include <vector>

// Distributions over whole dimensions, and their summary as a value and an interval.

namespace graphdim::detail::joint {

/// By rising dimension.
using distribution = std::vector<dimension_probability>;

inline distribution with_no_probability(std::span<const std::size_t> dimensions) {
  distribution empty;
  for (const std::size_t dimension : dimensions) empty.push_back({static_cast<int>(dimension), 0});
  return empty;
}

inline void add_probabilities(distribution& sum, std::span<const double> more, double weight) {
  for (std::size_t i = 0; i < sum.size(); ++i) sum[i].probability += weight * more[i];
}

struct weighted_distribution {
  const distribution* probabilities;
  double weight;
};

inline distribution mixture(std::span<const weighted_distribution> parts) {
  std::vector<double> by_dimension;
  for (const auto [probabilities, weight] : parts) {
    for (const auto [dimension, probability] : *probabilities) {
      const auto at = static_cast<std::size_t>(dimension);
      by_dimension.resize(std::max(by_dimension.size(), at + 1));
      by_dimension[at] += weight * probability;
    }
  }
  distribution mixed;
  for (std::size_t d = 1; d < by_dimension.size(); ++d)
    if (by_dimension[d] > 0) mixed.push_back({static_cast<int>(d), by_dimension[d]});
  return mixed;
}

/// Moves a share of each candidate's probability to those within a factor of about 2.
inline distribution blurred(const distribution& sharp, double share) {
  constexpr double log_width = 0.6;
  distribution result = sharp;
  for (auto& entry : result) entry.probability *= 1 - share;
  std::vector<double> weights(sharp.size());
  for (const auto& from : sharp) {
    for (std::size_t i = 0; i < sharp.size(); ++i) {
      const double ratio = static_cast<double>(sharp[i].dimension) / from.dimension;
      weights[i] = std::exp(-std::pow(std::log(ratio) / log_width, 2) / 2) / ratio;
    }
    const double total = std::accumulate(weights.begin(), weights.end(), 0.0);
    add_probabilities(result, weights, share * from.probability / total);
  }
  return result;
}

/// Moves the probability of every dimension above `highest` to that one.
inline distribution capped(distribution posterior, int highest) {
  double above = 0;
  for (; !posterior.empty() && posterior.back().dimension >= highest; posterior.pop_back())
    above += posterior.back().probability;
  if (above > 0) posterior.push_back({highest, above});
  return posterior;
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

}  // namespace graphdim::detail::joint
