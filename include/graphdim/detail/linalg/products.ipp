#pragma once

#include <algorithm>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/detail/simd/dispatch.hpp>

namespace graphdim::detail {

/// Some rows and columns of a product, summed over a part of the vectors' length.
struct product_part {
  index_range rows, columns, depth;
  bool is_lower;  ///< The factors are the same, and entries above the diagonal may be left out.
};

}  // namespace graphdim::detail

#define GRAPHDIM_KERNEL_FILE "graphdim/detail/linalg/products.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

/// Threads take blocks of the result and, where there are few of those, shares of the length.
/// Neither depends on the thread count, and so the order of summation does not.
template <class Scalar>
matrix<Scalar> multiply(const factor& a, const factor& b, bool is_lower, const run_options& run) {
  constexpr std::size_t band = 192;
  constexpr std::size_t worth_a_thread = 1U << 22U;  // multiplications
  const auto add_products = GRAPHDIM_KERNEL(run, multiplier<Scalar>::add_products);
  const std::size_t length = a.length();
  const std::size_t entries = a.size() * b.size();
  matrix<Scalar> result(a.size(), b.size());
  if (a.size() <= band && entries * length <= worth_a_thread) {
    report_progress(run, "multiplying", 0);
    add_products(a, b, {{0, a.size()}, {0, b.size()}, {0, length}, is_lower}, result.data());
    return result;
  }
  const std::size_t bands = (a.size() + band - 1) / band;
  const std::size_t shares = std::clamp<std::size_t>(
      std::min({entries * length / worth_a_thread, length / 1024, (1U << 20U) / (entries + 1)}), 1,
      std::max<std::size_t>(32 / bands, 1));
  const buffer<Scalar> others((shares - 1) * entries, 0);
  const std::size_t width = is_lower ? b.size() : std::min(b.size(), 16 * band);
  const std::size_t blocks = width > 0 ? (b.size() + width - 1) / width : 0;
  const std::size_t grain =
      1 + worth_a_thread / (std::min(band, a.size()) * width * length / shares + 1);
  parallel_for(bands * blocks * shares, grain, run, "multiplying", [&](std::size_t task) {
    const std::size_t top = (bands - 1 - task / shares / blocks) * band;  // the longest first
    const std::size_t left = task / shares % blocks * width;
    const std::size_t share = task % shares;
    add_products(a, b,
                 {{top, std::min(top + band, a.size())},
                  {left, std::min(left + width, b.size())},
                  {share * length / shares, (share + 1) * length / shares},
                  is_lower},
                 share == 0 ? result.data() : &others[(share - 1) * entries]);
  });
  for (std::size_t at = 0; at < others.size(); at += entries)
    add_multiple<Scalar>(result.data(), &others[at], entries, 1);
  return result;
}

GRAPHDIM_INLINE matrix<double> products(const factor& a, const factor& b, const run_options& run) {
  return multiply<double>(a, b, false, run);
}

GRAPHDIM_INLINE matrix<double> self_products(const factor& a, const run_options& run) {
  constexpr std::size_t band = 16;  // rows at a time, so that writes fill whole cache lines
  matrix<double> result = multiply<double>(a, a, true, run);
  for (std::size_t top = 0; top < result.rows(); top += band) {
    const std::size_t end = std::min(top + band, result.rows());
    for (std::size_t j = 0; j < end; ++j)
      for (std::size_t i = std::max(top, j + 1); i < end; ++i) result(j, i) = result(i, j);
  }
  return result;
}

template <class Scalar>
matrix<Scalar> row_products(matrix_view<Scalar> a, matrix_view<Scalar> b, const run_options& run) {
  return multiply<Scalar>({point_block(a)}, {point_block(b)}, false, run);
}

}  // namespace graphdim::detail
