#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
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
matrix<Scalar> row_products(matrix_view<Scalar> a, matrix_view<Scalar> b, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/products.ipp>
#endif
