#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/bisection.hpp>
#include <graphdim/estimators/detail/log_gamma.hpp>
#include <graphdim/statistics/detail/noise_edge.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <numbers>
#include <optional>
#include <vector>

// Rules that count the eigenvalues above even, independent noise.

namespace graphdim::detail {

/// The median of those eigenvalues, for a `ratio` of columns to rows of at most 1.
inline double bulk_median(double ratio) {
  // The eigenvalue at an angle from 0 to pi. In that variable the density has a plain integral.
  const double root = std::sqrt(ratio);
  const auto share_below = [&](double angle) {
    const double turned = std::atan2((1 + root) * std::tan(angle / 2), 1 - root);
    return (2 * root * std::sin(angle) + (1 + ratio) * angle - 2 * (1 - ratio) * turned) /
           (2 * std::numbers::pi * ratio);
  };
  const double angle = bisect(0, std::numbers::pi, [&](double a) { return share_below(a) < 0.5; });
  return 1 + ratio - 2 * root * std::cos(angle);
}

class noise_rules {
 public:
  /// `values` are the positive eigenvalues of a covariance matrix, from largest to smallest and one
  /// for each column. `variance` is that of the noise, if it is known.
  noise_rules(rank_rules::spectrum values, std::size_t points, std::optional<double> variance)
      : values_(values),
        rows_(real(points - 1)),
        columns_(real(values.size())),
        order_(std::min(points - 1, values.size())),
        variance_(variance) {}

  std::size_t marchenko_pastur() const {
    return rank_rules::count_above(values_, variance() * bulk_edge(rows_, columns_));
  }

  /// The hard threshold of least error in the cleaned matrix (Gavish and Donoho, 2014).
  std::size_t gavish_donoho() const {
    const double b = ratio();
    const double level = 2 * (b + 1) + 8 * b / (b + 1 + std::sqrt(b * b + 14 * b + 1));
    return rank_rules::count_above(values_, variance() * level * longer_side());
  }

  /// Tests each eigenvalue in turn against the Tracy-Widom law, at one of its quantiles (Kritchman
  /// and Nadler, 2008).
  std::size_t kritchman_nadler(double quantile) const {
    std::size_t k = 0;
    while (k + 1 < order_ && values_[k] > (variance_ ? *variance_ : variance_beside(k)) *
                                              finite_edge(rows_, columns_ - real(k), quantile))
      ++k;
    return k;
  }

  /// The fewest components that leave out no more variance than the noise has (Lun, McCarthy and
  /// Marioni, 2016).
  std::size_t denoised() const {
    const double noise = variance() * columns_;
    std::size_t k = 0;
    for (double left = rank_rules::total(values_); left > noise && k < order_; ++k)
      left -= values_[k];
    return k;
  }

  /// The rank, from 1, with the most evidence in Laplace's approximation (Minka, 2000).
  std::size_t minka() const {
    const double n = rows_ + 1;
    const std::size_t rank = std::min(rank_rules::count_above(values_, 0), order_);
    // Each sum runs over the axes kept, and gains one axis' terms at each k.
    double of_axes = 0;
    double left = rank_rules::total(values_);
    double best = -HUGE_VAL;
    std::size_t best_k = 1;
    for (std::size_t k = 1; k < rank; ++k) {
      const double last = values_[k - 1];
      const double half_room = (columns_ - real(k) + 1) / 2;
      of_axes += log_gamma(half_room) - half_room * std::log(std::numbers::pi) - std::numbers::ln2 -
                 n / 2 * std::log(last) - std::log(n) / 2 + std::log(2 * std::numbers::pi) / 2;
      for (std::size_t j = k; j < values_.size(); ++j)
        of_axes -= std::log(n * (last - values_[j]) / (2 * std::numbers::pi)) / 2;
      for (std::size_t i = 0; i + 1 < k; ++i) of_axes -= std::log(1 / last - 1 / values_[i]) / 2;

      left -= last;
      const double rest = columns_ - real(k);
      double evidence = of_axes - n * rest / 2 * std::log(left / rest);
      for (std::size_t i = 0; i < k; ++i)
        evidence -= rest / 2 * std::log(rest / left - 1 / values_[i]);
      if (!std::isfinite(evidence) || evidence <= best) continue;  // equal eigenvalues have none
      best = evidence;
      best_k = k;
    }
    return best_k;
  }

 private:
  double ratio() const { return std::min(rows_, columns_) / std::max(rows_, columns_); }
  double longer_side() const { return std::max(rows_, columns_) / rows_; }

  /// If it is not known, from the median eigenvalue.
  double variance() const {
    if (variance_) return *variance_;
    const double median = (values_[(order_ - 1) / 2] + values_[order_ / 2]) / 2;
    return median / (bulk_median(ratio()) * longer_side());
  }

  /// Kritchman and Nadler's, which allows for the noise that k axes of signal draw to themselves.
  double variance_beside(std::size_t k) const {
    constexpr int rounds = 30;
    const double rest = columns_ - real(k);
    const double left = rank_rules::total(values_.subspan(k));
    double variance = left / rest / (1 - real(k) / rows_);
    for (int round = 0; round < rounds; ++round) {
      double sum = left;
      for (const double value : values_.first(k)) {
        const double b = value + variance * (1 - rest / rows_);
        sum += value - (b + std::sqrt(std::max(b * b - 4 * value * variance, 0.0))) / 2;
      }
      variance = sum / rest;
    }
    return variance;
  }

  rank_rules::spectrum values_;
  double rows_, columns_;
  std::size_t order_;
  std::optional<double> variance_;
};

}  // namespace graphdim::detail
