#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/row_passes.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The principal axes of points, from their covariance or their Gram matrix, whichever is smaller.
class principal_components {
 public:
  /// If both matrices are larger than this, only this many of the first rows find the axes.
  static constexpr std::size_t max_order = 1500;

  principal_components(point_block points, const run_options& run)
      : points_(std::move(points)),
        fitted_rows_(points_.columns() > max_order ? std::min(points_.rows(), max_order)
                                                   : points_.rows()),
        means_(column_means(some_rows(points_, {0, fitted_rows_}), run)),
        solver_(self_products({some_rows(points_, {0, fitted_rows_}), !uses_gram(), means_}, run)
                    .view(),
                run) {
    // Thinner axes than this are the rounding of the solver, or of coordinates stored as float.
    for (const double value : solver_.values())
      if (value > spectrum_floor * solver_.values()[0])
        variances_.push_back(value / real(fitted_rows_ - 1));
  }

  /// From largest to smallest, as many as the numerical rank.
  const std::vector<double>& variances() const { return variances_; }
  const point_block& points() const { return points_; }
  std::size_t fitted_rows() const { return fitted_rows_; }

  /// Of the first points, from their mean.
  std::vector<double> squared_lengths(std::size_t rows, const run_options& run) const {
    return points_.visit(
        [&](auto view) { return squares_from(means_, view, first_indices(rows), run); });
  }

  /// The coordinates of the first `rows` points along the first `count` axes.
  matrix<double> project(std::size_t count, std::size_t rows, const run_options& run) const {
    matrix<double> vectors = solver_.vectors(count, run);
    if (!uses_gram()) return products(centered({0, rows}), rows_of(vectors.view()), run);
    // The Gram matrix's eigenvectors are the fitted points' coordinates, up to their lengths.
    matrix<double> scores(rows, count);
    for (std::size_t axis = 0; axis < count; ++axis) {
      const double length = std::sqrt(solver_.values()[axis]);
      for (std::size_t i = 0; i < std::min(rows, fitted_rows_); ++i) {
        scores(i, axis) = vectors(axis, i) * length;
        vectors(axis, i) /= length;
      }
    }
    if (rows <= fitted_rows_) return scores;
    const matrix<double> axes = products(
        rows_of(vectors.view()), {some_rows(points_, {0, fitted_rows_}), true, means_}, run);
    const matrix<double> rest = products(centered({fitted_rows_, rows}), rows_of(axes.view()), run);
    std::ranges::copy(rest.values(), scores.row(fitted_rows_).data());
    return scores;
  }

 private:
  bool uses_gram() const { return fitted_rows_ < points_.columns(); }
  factor centered(index_range rows) const { return {some_rows(points_, rows), false, means_}; }

  point_block points_;
  std::size_t fitted_rows_;
  std::vector<double> means_;
  symmetric_eigen solver_;
  std::vector<double> variances_;
};

}  // namespace graphdim::detail
