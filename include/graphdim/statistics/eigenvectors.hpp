#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Eigenvalues below this share of the largest are rounding error.
inline constexpr double spectrum_floor = 1e-12;

/// The eigenvalues from largest to smallest and, if asked for, an eigenvector in each row.
inline std::pair<std::vector<double>, matrix<double>> eigen_rows(const matrix<double>& symmetric,
                                                                 bool with_vectors) {
  const auto order = static_cast<Eigen::Index>(symmetric.rows());
  const auto found = symmetric_eigen<double>(
      Eigen::Map<const Eigen::MatrixXd>(symmetric.data(), order, order), with_vectors);
  matrix<double> vectors(with_vectors ? symmetric.rows() : 0, symmetric.rows());
  std::copy_n(found.vectors.data(), found.vectors.size(), vectors.data());
  return {std::vector(found.values.data(), found.values.data() + order), std::move(vectors)};
}

inline std::vector<double> eigenvalues_of(const matrix<double>& symmetric) {
  return eigen_rows(symmetric, false).first;
}

inline matrix<double> orthonormal_rows(matrix<double> rows) {
  Eigen::Map<Eigen::MatrixXd> basis(rows.data(), static_cast<Eigen::Index>(rows.columns()),
                                    static_cast<Eigen::Index>(rows.rows()));
  for (Eigen::Index i = 0; i < basis.cols(); ++i) {
    for (Eigen::Index j = 0; j < i; ++j)
      basis.col(i) -= basis.col(j).dot(basis.col(i)) * basis.col(j);
    basis.col(i) /= basis.col(i).norm();
  }
  return rows;
}

/// At least the first `count` eigenvectors, which must have positive eigenvalues. A few of a large
/// matrix come from subspace iteration, which is close only if the next eigenvalue is well below.
inline matrix<double> leading_eigenvectors(const matrix<double>& symmetric, std::size_t count,
                                           const run_options& run) {
  const std::size_t order = symmetric.rows();
  if (order <= 128 || 4 * count > 3 * order) return eigen_rows(symmetric, true).second;
  const auto times = [&](const matrix<double>& a, const matrix<double>& b) {
    return row_products(a.view(), b.view(), run);
  };
  matrix<double> basis(count, order);
  random_source random(0);
  for (double& x : basis.values()) x = random.uniform(-1, 1);
  for (int step = 0; step < 5; ++step) basis = orthonormal_rows(times(basis, symmetric));
  const matrix<double> turn = eigen_rows(times(times(basis, symmetric), basis), true).second;
  return times(turn, transposed(basis.view()));
}

}  // namespace graphdim::detail
