#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/pivoted_cholesky.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <optional>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Rows F with F^T F = products, by Cholesky's method with pivoting; empty if it takes more than
/// `max_rank` of them.
inline std::optional<matrix<double>> low_rank_factor(const matrix<double>& products,
                                                     std::size_t max_rank) {
  const std::size_t size = products.rows();
  std::vector<double> diagonal(size);
  for (std::size_t a = 0; a < size; ++a) diagonal[a] = products(a, a);
  const double negligible = spectrum_floor * std::ranges::max(diagonal);
  pivoted_cholesky cholesky(std::move(diagonal));
  for (std::size_t rank = 0;; ++rank) {
    const std::size_t pivot = cholesky.pivot();
    const double residual = cholesky.residuals()[pivot];
    if (rank > 0 && residual <= negligible) break;
    if (rank == max_rank || !(residual > 0)) return std::nullopt;
    cholesky.add_row(pivot, products.row(pivot));
  }
  matrix<double> factor(cholesky.rows().size(), size);
  for (std::size_t i = 0; i < factor.rows(); ++i)
    std::ranges::copy(cholesky.rows()[i], factor.row(i).begin());
  return factor;
}

/// The eigenvalues of a patch's products, from largest to smallest; zeros may be left off. A patch
/// that spans few directions is reduced to that size first.
inline std::vector<double> patch_spectrum(const matrix<double>& products, const run_options& run) {
  const auto factor = low_rank_factor(products, products.rows() / 2);
  if (!factor) return eigenvalues_of(products);
  return eigenvalues_of(self_products(rows_of(factor->view()), nested(run, run.seed)));
}

}  // namespace graphdim::detail
