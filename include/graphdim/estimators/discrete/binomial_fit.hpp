#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/estimators/detail/log_gamma.hpp>
#include <limits>
#include <numbers>
#include <span>
#include <vector>

namespace graphdim::detail {

struct distance_count {
  double distance, pairs;
};

/// The number of bits at a distance r is `at_zero + slope * r`.
struct bit_count {
  double at_zero = 0;
  double slope = 0;
  double misfit = std::numeric_limits<double>::infinity();  ///< Kullback and Leibler's divergence.
};

/// Fits P(r), in proportion to 2^-d(r) C(d(r), r), to the counts of some distances.
class binomial_fit {
 public:
  /// The distances rise, and have pairs. It borrows them.
  explicit binomial_fit(std::span<const distance_count> counts) : counts_(counts) {
    for (const auto [distance, pairs] : counts) total_ += pairs;
    for (const auto [distance, pairs] : counts) middle_ += distance * pairs / total_;
  }

  /// The best fit from several starts, at which the bits are about twice a usual distance.
  bit_count best() const {
    bit_count found;
    for (const double slope : {0.0, 0.5, 1.0, 1.5}) {
      for (const double usual : {middle_, counts_.back().distance}) {
        const bit_count next = from({(2 - slope) * usual + 1, slope});
        if (next.misfit < found.misfit) found = next;
      }
    }
    return found;
  }

  /// Fisher scoring, with the step halved until it helps.
  bit_count from(bit_count bits) const {
    constexpr int most_steps = 200;
    constexpr int most_halvings = 30;
    appraisal now = appraise(bits);
    for (int step = 0; step < most_steps && std::isfinite(now.misfit); ++step) {
      bit_count trial;
      appraisal next;
      for (int halving = 0; halving < most_halvings && !(next.misfit < now.misfit); ++halving) {
        trial = {bits.at_zero + std::ldexp(now.step[0], -halving),
                 bits.slope + std::ldexp(now.step[1], -halving)};
        next = appraise(trial);
      }
      if (!(next.misfit < now.misfit)) break;
      bits = trial;
      now = next;
    }
    return {bits.at_zero, bits.slope, now.misfit};
  }

 private:
  struct appraisal {
    double misfit = std::numeric_limits<double>::infinity();
    std::array<double, 2> step{};
  };

  appraisal appraise(const bit_count& bits) const {
    std::vector<double> logs(counts_.size()), slopes(counts_.size());
    for (std::size_t i = 0; i < counts_.size(); ++i) {
      const double r = counts_[i].distance;
      const double d = bits.at_zero + bits.slope * r;
      if (!(d - r + 1 > 0)) return {};
      const auto all = log_gamma_and_slope(d + 1);
      const auto equal = log_gamma_and_slope(d - r + 1);
      logs[i] = all[0] - equal[0] - log_gamma(r + 1) - d * std::numbers::ln2;
      slopes[i] = all[1] - equal[1] - std::numbers::ln2;
    }
    const double peak = *std::max_element(logs.begin(), logs.end());
    double sum = 0;
    for (const double log : logs) sum += std::exp(log - peak);
    for (double& log : logs) log -= peak + std::log(sum);

    // The scores are by the bits at the middle distance and by the slope, which hardly interfere.
    const auto scores = [&](std::size_t i) {
      return std::array{slopes[i], slopes[i] * (counts_[i].distance - middle_)};
    };
    std::array<double, 2> expected{};
    for (std::size_t i = 0; i < logs.size(); ++i)
      for (const std::size_t a : {0U, 1U}) expected[a] += std::exp(logs[i]) * scores(i)[a];
    appraisal result{0};
    double gx = 0, gy = 0, xx = 0, xy = 0, yy = 0;
    for (std::size_t i = 0; i < logs.size(); ++i) {
      const double share = counts_[i].pairs / total_;
      const double model = std::exp(logs[i]);
      const double x = scores(i)[0] - expected[0];
      const double y = scores(i)[1] - expected[1];
      result.misfit += share * (std::log(share) - logs[i]);
      gx += share * x;
      gy += share * y;
      xx += model * x * x;
      xy += model * x * y;
      yy += model * y * y;
    }
    const double determinant = xx * yy - xy * xy;
    const double of_slope = (xx * gy - xy * gx) / determinant;
    result.step = {(yy * gx - xy * gy) / determinant - of_slope * middle_, of_slope};
    return result;
  }

  std::span<const distance_count> counts_;
  double total_ = 0;
  double middle_ = 0;
};

}  // namespace graphdim::detail
