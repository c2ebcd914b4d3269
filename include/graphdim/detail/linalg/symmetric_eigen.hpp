#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/points/matrix.hpp>
#include <vector>

namespace graphdim::detail {

/// The eigenvalues of a symmetric matrix, by Householder reflections to a tridiagonal one and then
/// QR steps with Wilkinson's shift (Golub and Van Loan, section 8.3). It records those steps and
/// undoes them on the eigenvectors that are asked for, so a few cost little.
class symmetric_eigen {
 public:
  /// Turns rows i and i + 1.
  struct rotation {
    double cosine, sine;
  };
  /// One QR step: a rotation for each i from `first` to `last` - 1.
  struct sweep {
    std::size_t first, last;
  };

  symmetric_eigen(matrix_view<double> symmetric, const run_options& run);

  /// A tridiagonal matrix with the same eigenvalues: its diagonal, and then the entries beside
  /// that.
  static buffer<double> tridiagonal(matrix_view<double> symmetric, const run_options& run);

  /// From largest to smallest.
  const std::vector<double>& values() const { return values_; }
  /// The eigenvectors of the first `count` values, one a row.
  matrix<double> vectors(std::size_t count, const run_options& run) const;

 private:
  explicit symmetric_eigen(std::size_t order);
  /// Copies the matrix in, and returns the power of two that it was divided by.
  double load(matrix_view<double> symmetric);
  void reduce(double* diagonal, double* beside, const run_options& run);
  void diagonalize(double* diagonal, double* beside);

  std::size_t order_;
  std::size_t step_;             ///< From one row of `reflections_` to the next.
  std::size_t shortest_normal_;  ///< The rows before this one reflect nothing.
  /// Row i has the i entries of a normal whose squared length is 2 or 0, and then a zero.
  buffer<double> reflections_;
  std::vector<rotation> rotations_;
  std::vector<sweep> sweeps_;
  std::vector<double> values_;
  std::vector<point_index> places_;  ///< Where on the diagonal each value ended.
};

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/symmetric_eigen.ipp>
#endif
