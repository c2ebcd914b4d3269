#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/points/matrix.hpp>
#include <limits>
#include <span>

namespace graphdim::detail {

/// One step of Gram-Schmidt: makes `row` a unit vector at right angles to the orthonormal rows of
/// `basis`, or 0 if nothing of it lies outside them. Returns the share of its length that did.
template <class Scalar>
Scalar orthonormalize_row(matrix_view<Scalar> basis, std::span<Scalar> row) {
  // Rounding spoils the angles of a row that mostly cancels, so such a row goes round again.
  constexpr int most_passes = 3;
  constexpr std::size_t at_once = 32;  // rows of the basis
  constexpr auto least_kept = Scalar(0.1);
  constexpr Scalar near_underflow = std::numeric_limits<Scalar>::min() * Scalar(1e8);
  const auto dot_with = [&](const Scalar* other) {
    return dot_product(row.data(), other, row.size());
  };

  Scalar outside = 1;
  Scalar before = dot_with(row.data());
  for (int pass = 0; pass < most_passes; ++pass) {
    for (std::size_t first = 0; first < basis.rows(); first += at_once) {
      const matrix_view some(basis.row(first).data(), std::min(at_once, basis.rows() - first),
                             row.size());
      Scalar overlaps[at_once];
      dot_products(some, row.data(), overlaps);
      for (std::size_t j = 0; j < some.rows(); ++j) overlaps[j] = -overlaps[j];
      add_multiples(row.data(), some, overlaps);
    }
    const Scalar after = dot_with(row.data());
    if (!(after > near_underflow)) break;
    const Scalar factor = 1 / std::sqrt(after);
    for_each_fast(row.size(), [&](std::size_t c) { row[c] *= factor; });
    const Scalar kept = std::sqrt(after / before);
    outside *= kept;
    if (kept >= least_kept) return outside;
    before = 1;
  }
  for (Scalar& x : row) x = 0;
  return 0;
}

/// Gram-Schmidt from the first row to the last.
template <class Scalar>
void orthonormalize(matrix<Scalar>& rows) {
  for (std::size_t i = 0; i < rows.rows(); ++i)
    orthonormalize_row<Scalar>({rows.data(), i, rows.columns()}, rows.row(i));
}

/// Turns the rows of `basis` towards the leading eigenvectors of a symmetric matrix, and returns
/// them orthonormal. `multiply(basis)` is the basis times that matrix. Each step shrinks the error
/// by the ratio of the first eigenvalue left out to the last one kept.
template <class Scalar>
matrix<Scalar> subspace_iteration(matrix<Scalar> basis, int steps, const auto& multiply) {
  for (int step = 0; step < steps; ++step) {
    basis = multiply(basis.view());
    orthonormalize(basis);
  }
  return basis;
}

}  // namespace graphdim::detail
