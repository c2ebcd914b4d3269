#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <utility>

namespace graphdim::detail {

/// Roughly the leading principal axes of centred rows, one a row, by two steps of subspace
/// iteration.
inline matrix<float> principal_axes(matrix_view<float> sample, std::size_t count,
                                    const run_options& run) {
  const matrix<float> by_column = transposed(sample);
  matrix<float> axes(count, sample.columns());
  std::copy_n(sample.data(), axes.values().size(), axes.data());
  orthonormalize(axes);
  return subspace_iteration(std::move(axes), 2, [&](matrix_view<float> basis) {
    matrix<float> scores = row_products(basis, sample, run);
    for (float& score : scores.values()) score *= 0x1p-20F;  // keeps the next squares in range
    return row_products(scores.view(), by_column.view(), run);
  });
}

/// No vector grows by more than this when projected on the axes: Gershgorin's bound on their Gram
/// matrix, with room for its own rounding.
inline double largest_stretch(matrix_view<float> axes, const run_options& run) {
  matrix<double> wide(axes.rows(), axes.columns());
  std::copy_n(axes.data(), wide.values().size(), wide.data());
  const matrix<double> gram = row_products(wide.view(), wide.view(), run);
  double largest = 1;
  for (std::size_t i = 0; i < gram.rows(); ++i) {
    double sum = 0;
    for (const double entry : gram.row(i)) sum += std::abs(entry);
    largest = std::max(largest, sum);
  }
  return std::sqrt(largest) * (1 + 1e-6);
}

}  // namespace graphdim::detail
