#pragma once

#include <algorithm>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/simd/dispatch.hpp>

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/linalg/products.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

template <class Scalar>
matrix<Scalar> row_products(matrix_view<Scalar> a, matrix_view<Scalar> b, const run_options& run) {
  matrix<Scalar> products(a.rows(), b.rows());
  const auto multiply = GRAPHDIM_KERNEL(run, multiply_rows<Scalar>);
  // Enough rows to repay repacking `b` and starting a thread.
  const std::size_t grain = std::max<std::size_t>(192, (1U << 22U) / (b.rows() * b.columns() + 1));
  parallel_chunks(a.rows(), grain, run, "multiplying", [&](loop_chunk share) {
    multiply({a.row(share.begin).data(), share.end - share.begin, a.columns()}, b,
             products.row(share.begin).data());
  });
  return products;
}

}  // namespace graphdim::detail
