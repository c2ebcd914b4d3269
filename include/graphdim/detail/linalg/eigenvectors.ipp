#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/symmetric_eigen.hpp>

namespace graphdim::detail {

GRAPHDIM_INLINE std::pair<std::vector<double>, matrix<double>> eigen_rows(
    const matrix<double>& symmetric, bool with_vectors) {
  const auto order = static_cast<Eigen::Index>(symmetric.rows());
  const auto found = symmetric_eigen<double>(
      Eigen::Map<const Eigen::MatrixXd>(symmetric.data(), order, order), with_vectors);
  matrix<double> vectors(with_vectors ? symmetric.rows() : 0, symmetric.rows());
  std::copy_n(found.vectors.data(), found.vectors.size(), vectors.data());
  return {std::vector(found.values.data(), found.values.data() + order), std::move(vectors)};
}

GRAPHDIM_INLINE matrix<double> leading_eigenvectors(const matrix<double>& symmetric,
                                                    std::size_t count, const run_options& run) {
  constexpr std::size_t cheap_order = 128;  // up to here the full solver costs no more
  constexpr int steps = 5;
  const std::size_t order = symmetric.rows();
  if (order <= cheap_order || 4 * count > 3 * order) return eigen_rows(symmetric, true).second;

  const auto times_matrix = [&](matrix_view<double> rows) {
    return row_products(rows, symmetric.view(), run);
  };
  matrix<double> start(count, order);
  random_source random(0);
  for (double& x : start.values()) x = random.uniform(-1, 1);
  const matrix<double> basis = subspace_iteration(std::move(start), steps, times_matrix);
  // Rayleigh-Ritz: the eigenvectors of the matrix within the subspace.
  const matrix<double> within = row_products(times_matrix(basis.view()).view(), basis.view(), run);
  return row_products(eigen_rows(within, true).second.view(), transposed(basis.view()).view(), run);
}

}  // namespace graphdim::detail
