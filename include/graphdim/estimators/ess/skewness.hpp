#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/statistics/patch_kernels.hpp>
#include <limits>
#include <numbers>
#include <vector>

// How far the vectors of a patch are from parallel, and the dimension of the ball that matches.

namespace graphdim::detail {

inline constexpr std::size_t tabulated_ratios = 100;
/// `half_gamma_ratio` at whole n, where two in a row multiply to n / 2.
inline constexpr auto gamma_ratios = [] {
  std::array<double, tabulated_ratios> ratios{0, std::numbers::inv_sqrtpi};
  for (std::size_t n = 1; n + 1 < ratios.size(); ++n) ratios[n + 1] = real(n) / 2 / ratios[n];
  return ratios;
}();

/// Gamma((n + 1) / 2) / Gamma(n / 2). `std::lgamma` is avoided: it writes a global variable.
inline double half_gamma_ratio(double n) {
  const double x = n / 2;
  if (n <= 0) return 0;
  if (n < tabulated_ratios && n == std::floor(n)) return gamma_ratios[static_cast<std::size_t>(n)];
  if (n < tabulated_ratios) return std::tgamma(x + 0.5) / std::tgamma(x);
  // The asymptotic series, before Gamma overflows.
  return std::sqrt(x) * std::exp((-1.0 / 8 + (1.0 / 192 - 1 / (640 * x * x)) / (x * x)) / x);
}

/// A mean of a function of the angles, weighted by the lengths, and its value in a ball.
struct skewness {
  double (*measure)(const matrix<double>& products, const run_options&);
  double (*in_ball)(double dimension);  ///< Rises with the dimension.
  double lowest;                        ///< The highest dimension at which `in_ball` is least.

  /// Interpolates between whole dimensions. Infinite if no ball is as skewed.
  double dimension(const matrix<double>& products, const run_options& run) const {
    const double measured = measure(products, run);
    double low = lowest;
    double high = 2 * lowest;
    for (; !(in_ball(high) > measured); high *= 2) {
      if (high > 1e9) return std::numeric_limits<double>::infinity();
      low = high;
    }
    while (high - low > 1) {
      const double middle = std::floor((low + high) / 2);
      (in_ball(middle) > measured ? high : low) = middle;
    }
    return low + std::max(0.0, (measured - in_ball(low)) / (in_ball(high) - in_ball(low)));
  }
};

/// The sum of |u| |v| over all pairs.
inline double pair_weights(const matrix<double>& products) {
  double weights = 0;
  double earlier = 0;
  for (std::size_t a = 0; a < products.rows(); ++a) {
    const double length = std::sqrt(products(a, a));
    weights += length * earlier;
    earlier += length;
  }
  return weights;
}

inline double mean_sine(const matrix<double>& products, const run_options& run) {
  const std::size_t size = products.rows();
  matrix<double> room(2, size);
  for (std::size_t a = 0; a < size; ++a) room(0, a) = products(a, a);
  GRAPHDIM_KERNEL(run, add_areas)(products, &room(0, 0), &room(1, 0));
  double sum = 0;
  for (const double area : room.row(1)) sum += area;
  return sum / pair_weights(products);
}

inline double negated_mean_cosine(const matrix<double>& products, const run_options& /*run*/) {
  double sum = 0;
  for (std::size_t a = 0; a < products.rows(); ++a)
    for (const double product : products.row(a).first(a)) sum += std::abs(product);
  return -sum / pair_weights(products);
}

/// Over all triples of up to 33 vectors; of more, over about 5,000 spread through the list.
inline double mean_volume(const matrix<double>& g, const run_options& /*run*/) {
  const std::size_t size = g.rows();
  const std::size_t stride = std::max<std::size_t>(1, size * size * size / 30'000);
  double sum = 0;
  double weights = 0;
  std::size_t c = 0;  // runs on from one pair (a, b) to the next, so that the stride is even
  for (std::size_t a = 2; a < size; ++a) {
    for (std::size_t b = 1; b < a; c -= b++) {
      for (; c < b; c += stride) {
        const double box = g(a, a) * g(b, b) * g(c, c);
        const double determinant = box + 2 * g(a, b) * g(b, c) * g(a, c) -
                                   g(a, a) * g(b, c) * g(b, c) - g(b, b) * g(a, c) * g(a, c) -
                                   g(c, c) * g(a, b) * g(a, b);
        sum += std::sqrt(std::max(0.0, determinant));
        weights += std::sqrt(box);
      }
    }
  }
  return sum / weights;
}

inline constexpr skewness area_skewness{
    mean_sine, [](double n) { return half_gamma_ratio(n - 1) / half_gamma_ratio(n); }, 1};

inline constexpr skewness projection_skewness{
    negated_mean_cosine, [](double n) { return -std::numbers::inv_sqrtpi / half_gamma_ratio(n); },
    1};

inline constexpr skewness volume_skewness{
    mean_volume, [](double n) { return (n - 2) / 2 / std::pow(half_gamma_ratio(n), 2); }, 2};

}  // namespace graphdim::detail
