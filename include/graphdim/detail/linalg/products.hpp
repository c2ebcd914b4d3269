#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

// Matrix products. Their bits are the same at any thread count and on any instruction set.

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

/// One side of a product: the rows or the columns of a matrix, as vectors. It is centred and
/// widened a piece at a time, so no copy is made.
struct factor {
  point_block values;
  bool by_column = false;
  std::span<const double> means{};  ///< Taken from each row, if given.

  std::size_t size() const { return by_column ? values.columns() : values.rows(); }
  std::size_t length() const { return by_column ? values.rows() : values.columns(); }
};

inline factor rows_of(matrix_view<double> values) { return {point_block(values)}; }
inline factor columns_of(matrix_view<double> values) { return {point_block(values), true}; }

/// Entry (i, j) is the dot product of vector i of `a` and vector j of `b`.
matrix<double> products(const factor& a, const factor& b, const run_options& run);

/// `products(a, a)` in half the time.
matrix<double> self_products(const factor& a, const run_options& run);

/// The smaller of A^T A and A A^T, which have the same eigenvalues.
inline matrix<double> smaller_products(matrix_view<double> a, const run_options& run) {
  return self_products(a.rows() < a.columns() ? rows_of(a) : columns_of(a), run);
}

/// A times B transposed, in their own precision.
template <class Scalar>
matrix<Scalar> row_products(matrix_view<Scalar> a, matrix_view<Scalar> b, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/products.ipp>
#endif
