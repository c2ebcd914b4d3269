#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/statistics/eigenvectors.hpp>
#include <optional>
#include <vector>

namespace graphdim::detail {

/// Rows F with F^T F = products, by Cholesky's method with pivoting; empty if it takes more than
/// `max_rank` of them.
inline std::optional<matrix<double>> low_rank_factor(const matrix<double>& products,
                                                     std::size_t max_rank) {
  const std::size_t size = products.rows();
  std::vector<double> left(size);
  for (std::size_t a = 0; a < size; ++a) left[a] = products(a, a);
  const double negligible = spectrum_floor * *std::ranges::max_element(left);
  matrix<double> factor(max_rank, size);
  for (std::size_t rank = 0;; ++rank) {
    const auto pivot = static_cast<std::size_t>(std::ranges::max_element(left) - left.begin());
    if (rank > 0 && left[pivot] <= negligible) {
      matrix<double> used(rank, size);
      std::ranges::copy(factor.values().first(rank * size), used.data());
      return used;
    }
    if (rank == max_rank || !(left[pivot] > 0)) return std::nullopt;
    const auto row = factor.row(rank);
    std::ranges::copy(products.row(pivot), row.begin());
    for (std::size_t earlier = 0; earlier < rank; ++earlier) {
      const double weight = factor(earlier, pivot);
      for (std::size_t a = 0; a < size; ++a) row[a] -= weight * factor(earlier, a);
    }
    const double scale = 1 / std::sqrt(left[pivot]);
    for (std::size_t a = 0; a < size; ++a) {
      row[a] *= scale;
      left[a] -= row[a] * row[a];
    }
  }
}

/// The eigenvalues of a patch's products, from largest to smallest; zeros may be left off. A patch
/// that spans few directions is reduced to that size first.
inline std::vector<double> patch_spectrum(const matrix<double>& products, const run_options& run) {
  const auto factor = low_rank_factor(products, products.rows() / 2);
  if (!factor) return eigenvalues_of(products);
  return eigenvalues_of(row_products(factor->view(), factor->view(), nested(run, run.seed)));
}

}  // namespace graphdim::detail
