#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/views.hpp>

// Sums over vectors of float or double. Their bits are the same on any instruction set.

namespace graphdim::detail {

/// The dot product of each row with `vector`.
template <class Scalar>
void dot_products(matrix_view<Scalar> rows, const Scalar* vector, Scalar* out);

/// Adds each row times its factor to `to`, which overlaps none of them.
template <class Scalar>
void add_multiples(Scalar* to, matrix_view<Scalar> rows, const Scalar* factors);

template <class Scalar>
Scalar dot_product(const Scalar* a, const Scalar* b, std::size_t count) {
  Scalar product = 0;
  dot_products<Scalar>({a, 1, count}, b, &product);
  return product;
}

/// `to += factor * from`, for arrays that do not overlap.
template <class Scalar>
void add_multiple(Scalar* to, const Scalar* from, std::size_t count, Scalar factor) {
  add_multiples<Scalar>(to, {from, 1, count}, &factor);
}

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/vector_sums.ipp>
#endif
