#pragma once

#include <array>
#include <cstddef>
#include <graphdim/detail/simd/loops.hpp>

namespace graphdim::detail {

/// The dot product, from partial sums that the compiler keeps in vector registers.
template <class Scalar>
[[gnu::noinline]] Scalar dot_product(const Scalar* a, const Scalar* b, std::size_t count) {
  constexpr std::size_t width = 64 / sizeof(Scalar);
  std::array<Scalar, width> sums{};
  std::size_t c = 0;
  for (; c + width <= count; c += width) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < width; ++i) sums[i] += a[c + i] * b[c + i];
  }
  Scalar sum = 0;
  for (; c < count; ++c) sum += a[c] * b[c];
  for (const Scalar part : sums) sum += part;
  return sum;
}

/// `to += factor * from`, for arrays that do not overlap.
template <class Scalar>
[[gnu::noinline]] void add_multiple(Scalar* to, const Scalar* from, std::size_t count,
                                    Scalar factor) {
  for_each_fast(count, [&](std::size_t c) { to[c] += factor * from[c]; });
}

}  // namespace graphdim::detail
