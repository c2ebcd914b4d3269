#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <span>
#include <vector>

// How large the eigenvalues of pure noise get. Rows and columns are degrees of freedom here:
// centring takes one row.

namespace graphdim::detail {

/// Where the eigenvalues of the covariance of unit noise end (Marchenko and Pastur, 1967).
inline double bulk_edge(double rows, double columns) {
  return std::pow(1 + std::sqrt(columns / rows), 2);
}

/// The Tracy-Widom law's 99% quantile.
inline constexpr double tracy_widom_99 = 2.0234;

/// The same edge in a finite sample: what the largest eigenvalue stays below, at a `quantile` of
/// the Tracy-Widom law (Johnstone, 2001, with El Karoui's halves).
inline double finite_edge(double rows, double columns, double quantile) {
  const double a = std::sqrt(rows - 0.5);
  const double b = std::sqrt(columns - 0.5);
  return (a + b) * (a + b + quantile * std::cbrt(1 / a + 1 / b)) / rows;
}

/// By what factor the edge moves out if the rows of the noise have these squared lengths, and not
/// all the same (Silverstein and Choi, 1995).
inline double edge_growth(std::span<const double> squares, double rows, double columns) {
  constexpr std::size_t most_steps = 14;
  const double unit = columns / mean(squares);
  const double weight = rows / columns / real(squares.size());
  // The edge is the least value of this convex function, between 0 and the pole of the longest row.
  double low = 0;
  double high = 1 / (unit * std::ranges::max(squares));
  double edge = 0;
  for (std::size_t step = 0; step < most_steps; ++step) {
    const double g = (low + high) / 2;
    double slope = -1 / (g * g);
    edge = 1 / g;
    for (const double square : squares) {
      const double term = unit * square / (1 - g * unit * square);
      edge += weight * term;
      slope += weight * term * term;
    }
    (slope < 0 ? low : high) = g;
  }
  return std::max(1.0, edge / (rows * bulk_edge(rows, columns)));
}

/// Tells the signal from the noise in a spectrum, or in its beginning. The level of the noise is
/// not known: it is measured on what the signal leaves.
class noise_reading {
 public:
  /// `values` fall, and are not empty. `total` is the sum of all, and `growth` an `edge_growth`.
  noise_reading(std::span<const double> values, double total, std::size_t rows, std::size_t columns,
                double growth = 1) {
    const std::size_t order = std::min(rows, columns);
    const std::size_t known = std::min(values.size(), order);
    for (std::size_t k = 0; k <= std::min(known, order - 1); ++k) {
      const double left = real(columns - k);
      levels_.push_back(std::max(total / left, spectrum_floor * values[0]));
      edges_.push_back(growth * levels_[k] * finite_edge(real(rows - k), left, tracy_widom_99));
      if (k < known) total -= values[k];
    }
    while (rank_ + 1 < edges_.size() && values[rank_] > edges_[rank_]) ++rank_;
    // Many axes of signal can pass for the bulk of the noise, until a gap and a lower bulk follow.
    constexpr std::size_t shortest_bulk = 3;
    for (std::size_t k = 1; k < known && k + std::max(shortest_bulk, order / 10) <= order; ++k)
      if (values[k] < edges_[k] && values[k - 1] > std::max(2 * edges_[k], 3 * values[k])) gap_ = k;
    rank_ = std::max(rank_, gap_);
  }

  std::size_t rank() const { return rank_; }
  /// How many axes stand before a wide gap; 0 if there is none.
  std::size_t gap() const { return gap_; }
  /// The variance of the noise in a column, and the largest eigenvalue that it reaches in 99% of
  /// samples, if so many axes are signal.
  double level(std::size_t axes) const { return levels_[std::min(axes, levels_.size() - 1)]; }
  double edge(std::size_t axes) const { return edges_[std::min(axes, edges_.size() - 1)]; }

 private:
  std::vector<double> levels_, edges_;
  std::size_t rank_ = 0;
  std::size_t gap_ = 0;
};

}  // namespace graphdim::detail
