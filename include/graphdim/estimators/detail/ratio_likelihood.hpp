#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/radii.hpp>
#include <graphdim/estimators/detail/sampling_interval.hpp>
#include <span>
#include <vector>

// Where the density is locally constant, (r_inner / r_outer)^d is Beta(inner, outer - inner).
// Gride, MiND and DANCo all maximise that likelihood.

namespace graphdim::detail {

struct ratio_likelihood {
  std::span<const double> log_ratios;  ///< ln(r_outer / r_inner), one a point.
  std::size_t inner;
  std::size_t outer;
  /// Counts one point fewer in the factor d^n, which removes the bias when outer is inner + 1.
  bool unbiased = false;

  /// The log likelihood, less the terms without d. A tie adds its limit.
  double log_value(double d) const {
    double sum = 0;
    for (const double x : log_ratios) {
      sum +=
          std::log(d) - real(inner) * d * x + between() * std::log(x > 0 ? -std::expm1(-d * x) : d);
    }
    return sum;
  }

  /// The most likely dimension, with the interval that the spread of the points' scores gives.
  /// Not finite if every ratio is 1.
  dimension_estimate maximum() const {
    const double n = real(log_ratios.size());
    std::vector<double> scores(log_ratios.size());
    double d = expected_log_ratio(inner, outer) / mean(log_ratios);
    double information = 0;
    // The score is convex and falls, so Newton's method needs only to be kept above 0.
    for (int round = 0; round < 100 && std::isfinite(d); ++round) {
      information = 0;
      for (std::size_t i = 0; i < scores.size(); ++i) {
        const double x = log_ratios[i];
        const double pull = x > 0 && between() > 0 ? x / std::expm1(d * x) : 1 / d;
        scores[i] = 1 / d + between() * pull - real(inner) * x;
        information += (1 / (d * d) + between() * pull * (pull + x)) / n;
      }
      const double correction = unbiased ? 1 / (n * d) : 0;
      const double step = (mean(scores) - correction) / (information - correction / d);
      d = std::max(d + step, d / 2);
      if (std::abs(step) < 1e-7 * d) break;  // what is left is the square of this
    }
    // With one inner neighbour, the nearest distance carries the variance however wide `outer` is.
    const double effect = shared_distances_at(inner == 1 ? 1 : outer);
    const double margin = sample_mean(scores, effect).margin / information;
    return {.value = d, .interval = sampled_mean{d, margin}.interval()};
  }

 private:
  double between() const { return real(outer - inner - 1); }
};

}  // namespace graphdim::detail
