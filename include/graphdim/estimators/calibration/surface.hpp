#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/statistics/graph_statistic.hpp>

// The form of the built-in calibration: smooth functions of the dimension and the sample size.

namespace graphdim::detail {

inline constexpr int largest_builtin_dimension = 40;
inline constexpr std::size_t smallest_builtin_sample = 30;
inline constexpr std::size_t largest_builtin_sample = 65'536;

/// A sum of products of Chebyshev polynomials in log dimension and log sample size.
template <std::size_t DimensionTerms, std::size_t SizeTerms>
struct surface {
  using terms = std::array<double, DimensionTerms * SizeTerms>;
  terms coefficients{};

  static terms basis(double dimension, double points) {
    const auto across = chebyshev<DimensionTerms>(dimension, 2, largest_builtin_dimension);
    const auto along =
        chebyshev<SizeTerms>(points, smallest_builtin_sample, largest_builtin_sample);
    terms products{};
    for (std::size_t i = 0; i < products.size(); ++i)
      products[i] = across[i / SizeTerms] * along[i % SizeTerms];
    return products;
  }

  double operator()(double dimension, double points) const {
    const terms products = basis(dimension, points);
    double sum = 0;
    for (std::size_t i = 0; i < products.size(); ++i) sum += coefficients[i] * products[i];
    return sum;
  }

 private:
  template <std::size_t Count>
  static std::array<double, Count> chebyshev(double value, double low, double high) {
    const double x = 2 * std::log(value / low) / std::log(high / low) - 1;
    std::array<double, Count> t{1, x};
    for (std::size_t i = 2; i < Count; ++i) t[i] = 2 * x * t[i - 1] - t[i - 2];
    return t;
  }
};

/// A statistic on n uniform points of a cube.
struct cube_model {
  graph_statistic statistic;
  // On a line only the two ends depart from the limit: the mean is limit + ends / n.
  double line_limit, line_ends;
  double line_variance;  ///< Times n.
  // From dimension 2:
  surface<7, 7> mean;
  surface<4, 4> log_variance;      ///< Of the statistic, times n.
  surface<3, 3> log_fit_variance;  ///< Of `mean`, as a share of the statistic's.
};

}  // namespace graphdim::detail
