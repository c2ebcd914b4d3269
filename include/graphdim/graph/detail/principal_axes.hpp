#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>

namespace graphdim::detail {

/// Calls `body(i)` in a way that g++ vectorises at -O2. No call may read what another stores in an
/// array.
template <class Body>
GRAPHDIM_INLINE void for_each_fast(std::size_t count, const Body& body) {
  const std::size_t whole = count / 8 * 8;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < whole; ++i) body(i);
  for (std::size_t i = whole; i < count; ++i) body(i);
}

[[gnu::noinline]] inline float rough_dot(std::span<const float> a, std::span<const float> b) {
  std::array<float, 16> sums{};
  std::size_t c = 0;
  for (; c + sums.size() <= a.size(); c += sums.size()) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < sums.size(); ++i) sums[i] += a[c + i] * b[c + i];
  }
  float sum = 0;
  for (; c < a.size(); ++c) sum += a[c] * b[c];
  for (const float part : sums) sum += part;
  return sum;
}

[[gnu::noinline]] inline void add_multiple(float* to, const float* from, std::size_t count,
                                           float factor) {
  for_each_fast(count, [&](std::size_t c) { to[c] += factor * from[c]; });
}

/// Gram-Schmidt, repeated for a row that mostly cancels. A row that keeps cancelling becomes 0.
inline void orthonormalize(matrix<float>& axes) {
  for (std::size_t i = 0; i < axes.rows(); ++i) {
    const std::span<float> row = axes.row(i);
    float kept = 0;
    for (int pass = 0; pass < 3 && kept < 0.01F; ++pass) {
      const float before = rough_dot(row, row);
      for (std::size_t j = 0; j < i; ++j)
        add_multiple(row.data(), axes.row(j).data(), row.size(), -rough_dot(row, axes.row(j)));
      const float after = rough_dot(row, row);
      kept = after > 1e-30F ? after / before : 0;
      const float factor = kept > (pass < 2 ? 0 : 0.01F) ? 1 / std::sqrt(after) : 0;
      for (float& x : row) x *= factor;
    }
  }
}

/// Roughly the leading principal axes of centred rows, one a row, by orthogonal iteration.
inline matrix<float> principal_axes(matrix_view<float> sample, std::size_t count,
                                    const run_options& run) {
  const matrix<float> by_column = transposed(sample);
  matrix<float> axes(count, sample.columns());
  std::copy_n(sample.data(), axes.values().size(), axes.data());
  for (int step = 0; step < 2; ++step) {
    orthonormalize(axes);
    matrix<float> scores = row_products(axes.view(), sample, run);
    for (float& score : scores.values()) score *= 0x1p-20F;  // keeps the next squares in range
    axes = row_products(scores.view(), by_column.view(), run);
  }
  orthonormalize(axes);
  return axes;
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
