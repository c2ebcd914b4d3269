#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/points/matrix.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The principal axes of points, from their covariance or their Gram matrix, whichever is smaller.
class principal_components {
 public:
  /// If both matrices are larger than this, only this many of the first rows find the axes.
  static constexpr std::size_t max_order = 1500;

  /// `with_directions` saves time if `project` will be called.
  principal_components(matrix<double> points, bool with_directions, const run_options& run)
      : points_(std::move(points)),
        fitted_rows_(points_.columns() > max_order ? std::min(points_.rows(), max_order)
                                                   : points_.rows()) {
    const std::vector<double> means = column_means(point_block(fitted()));
    for (std::size_t i = 0; i < points_.rows(); ++i)
      for (std::size_t c = 0; c < means.size(); ++c) points_(i, c) -= means[c];
    moments_ = second_moments(point_block(fitted()), run);
    auto [values, vectors] = eigen_rows(moments_, with_directions);
    vectors_ = std::move(vectors);
    // Thinner axes than this are the rounding of the solver, or of coordinates stored as float.
    for (const double value : values)
      if (value > spectrum_floor * values[0]) variances_.push_back(value / real(fitted_rows_ - 1));
  }

  /// From largest to smallest, as many as the numerical rank.
  const std::vector<double>& variances() const { return variances_; }
  const matrix<double>& centered() const& { return points_; }
  matrix<double> centered() && { return std::move(points_); }
  std::size_t fitted_rows() const { return fitted_rows_; }

  /// Every point's coordinates along the first `count` axes.
  matrix<double> project(std::size_t count, const run_options& run) {
    if (vectors_.rows() < count) vectors_ = leading_eigenvectors(moments_, count, run);
    const matrix_view vectors(vectors_.data(), count, vectors_.columns());
    if (!uses_gram()) return row_products(points_.view(), vectors, run);
    matrix<double> directions = row_products(vectors, transposed(fitted()).view(), run);
    for (std::size_t axis = 0; axis < count; ++axis) {
      const double length = std::sqrt(variances_[axis] * real(fitted_rows_ - 1));
      for (double& x : directions.row(axis)) x /= length;
    }
    return row_products(points_.view(), directions.view(), run);
  }

 private:
  bool uses_gram() const { return fitted_rows_ < points_.columns(); }
  matrix_view<double> fitted() const { return {points_.data(), fitted_rows_, points_.columns()}; }

  matrix<double> points_;
  std::size_t fitted_rows_;
  matrix<double> moments_;
  matrix<double> vectors_;
  std::vector<double> variances_;
};

}  // namespace graphdim::detail
