#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/estimators/detail/bisection.hpp>
#include <map>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The logarithm of the number of sites within each Manhattan radius, in a lattice of any positive
/// dimension, and its derivative by that dimension. For a whole one these are Delannoy's numbers:
/// (t + 1) V(t + 1) = (2 d + 1) V(t) + t V(t - 1).
class lattice_volumes {
 public:
  struct volume {
    double log, slope;
  };

  lattice_volumes(double dimension, std::size_t largest_radius) : dimension_(dimension) {
    double growth = 1;  // V(t) / V(t - 1)
    double change = 0;  // its derivative
    table_.push_back({0, 0});
    for (double t = 0; t < real(std::min(largest_radius, longest_table)); ++t) {
      change = (2 - t * change / (growth * growth)) / (t + 1);
      growth = (2 * dimension + 1 + t / growth) / (t + 1);
      table_.push_back(
          {table_.back().log + std::log(growth), table_.back().slope + change / growth});
    }
  }

  volume operator[](std::size_t radius) const {
    if (radius < table_.size()) return table_[radius];
    // So far out, the lattice is a continuum.
    const double stretch = std::log((real(radius) + 0.5) / (real(longest_table) + 0.5));
    return {table_.back().log + dimension_ * stretch, table_.back().slope + stretch};
  }

 private:
  static constexpr std::size_t longest_table = 20'000;

  double dimension_;
  std::vector<volume> table_;
};

/// Counts of rows in pairs of balls, and the binomial likelihood of a dimension given them.
class lattice_balls {
 public:
  using radii = std::pair<std::size_t, std::size_t>;  ///< The inner and the outer.

  /// So many rows each have so many others inside the inner ball, and within the outer one.
  void add(radii balls, double rows, double inside, double within) {
    counts_[balls].first += rows * inside;
    counts_[balls].second += rows * within;
    inside_ += rows * inside;
    within_ += rows * within;
    rows_ += rows;
    radius_sum_ += rows * real(balls.second);
    largest_ = std::max(largest_, balls.second);
  }

  /// For rows that cannot share a site, the centre is not among a ball's sites.
  void leave_out_centers() { has_centers_ = false; }

  double inside() const { return inside_; }
  double within() const { return within_; }
  double mean_radius() const { return radius_sum_ / rows_; }

  double likeliest() const {
    const double log = bisect(std::log(1e-3), std::log(1e5), [&](double at) {
      return sum_over(std::exp(at), [](double inside, double within, double share, double slope) {
               return (inside - within * share) * slope / (1 - share);
             }) > 0;
    });
    return std::exp(log);
  }

  /// Fisher's, if the pairs were independent.
  double information(double dimension) const {
    return sum_over(dimension, [](double /*inside*/, double within, double share, double slope) {
      return within * share * slope * slope / (1 - share);
    });
  }

  /// How many of the pairs chance would put on one site.
  double expected_copies(double dimension) const {
    const lattice_volumes volumes(dimension, largest_);
    double sum = 0;
    for (const auto& [balls, counts] : counts_)
      sum += counts.second * std::exp(-volumes[balls.second].log);
    return sum;
  }

 private:
  /// Of `term(inside, within, share, slope)`, with the inner ball's share of the sites and the
  /// derivative of its logarithm.
  double sum_over(double dimension, const auto& term) const {
    const lattice_volumes volumes(dimension, largest_);
    const auto sites = [&](std::size_t radius) -> lattice_volumes::volume {
      const auto [log, slope] = volumes[radius];
      const double kept = has_centers_ ? 1 : -std::expm1(-log);
      return {log + std::log(kept), slope / kept};
    };
    double sum = 0;
    for (const auto& [balls, counts] : counts_) {
      if (balls.first == 0 && !has_centers_) continue;
      const auto inner = sites(balls.first);
      const auto outer = sites(balls.second);
      sum += term(counts.first, counts.second, std::exp(inner.log - outer.log),
                  inner.slope - outer.slope);
    }
    return sum;
  }

  std::map<radii, std::pair<double, double>> counts_;
  double inside_ = 0;
  double within_ = 0;
  double rows_ = 0;
  double radius_sum_ = 0;
  std::size_t largest_ = 0;
  bool has_centers_ = true;
};

}  // namespace graphdim::detail
