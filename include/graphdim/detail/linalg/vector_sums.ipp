#pragma once

#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/detail/simd/dispatch.hpp>

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/linalg/vector_sums.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

template <class Scalar>
void dot_products(matrix_view<Scalar> rows, const Scalar* vector, Scalar* out) {
  static const auto kernel = GRAPHDIM_KERNEL({}, dot_products<Scalar>);
  kernel(rows, vector, out);
}

template <class Scalar>
void add_multiples(Scalar* to, matrix_view<Scalar> rows, const Scalar* factors) {
  static const auto kernel = GRAPHDIM_KERNEL({}, add_multiples<Scalar>);
  kernel(to, rows, factors);
}

}  // namespace graphdim::detail
