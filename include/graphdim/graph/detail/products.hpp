#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/kernels.hpp>
#include <graphdim/points/matrix.hpp>

namespace graphdim::detail {

template <class Scalar>
matrix<Scalar> transposed(matrix_view<Scalar> a) {
  constexpr std::size_t band = 16;  // rows at a time, so that writes fill whole cache lines
  matrix<Scalar> result(a.columns(), a.rows());
  for (std::size_t first = 0; first < a.rows(); first += band)
    for (std::size_t c = 0; c < a.columns(); ++c)
      for (std::size_t i = first; i < std::min(first + band, a.rows()); ++i) result(c, i) = a(i, c);
  return result;
}

/// A times B transposed: entry (i, j) is the dot product of row i of `a` and row j of `b`.
/// The bits are the same at any thread count and on any instruction set.
template <class Scalar>
matrix<Scalar> row_products(matrix_view<Scalar> a, matrix_view<Scalar> b, const run_options& run) {
  matrix<Scalar> products(a.rows(), b.rows());
  const auto multiply = GRAPHDIM_KERNEL(run, multiply_rows<Scalar>);
  // Enough rows to repay repacking `b` and starting a thread.
  const std::size_t grain = std::max<std::size_t>(192, (1U << 22U) / (b.rows() * b.columns() + 1));
  parallel_chunks(a.rows(), grain, run, "multiplying", [&](chunk share) {
    multiply({a.row(share.begin).data(), share.end - share.begin, a.columns()}, b,
             products.row(share.begin).data());
  });
  return products;
}

}  // namespace graphdim::detail
