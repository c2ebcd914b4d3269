#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <span>

namespace graphdim {
namespace detail {

/// Hides a product from the optimiser, which would otherwise fuse it with the next sum and round
/// differently on different processors.
inline double unfused(double product) {
#if defined(__GNUC__) && defined(__x86_64__)
  asm("" : "+x"(product));
#elif defined(__GNUC__) && defined(__aarch64__)
  asm("" : "+w"(product));
#else
  const volatile double stored = product;
  product = stored;
#endif
  return product;
}

/// As many as the widest vector has doubles, so that every kernel can add in the same order.
inline constexpr std::size_t partial_sums = 8;

/// `sum_of_squares` for at most `partial_sums` columns.
template <class Difference>
double short_sum_of_squares(std::size_t columns, const Difference& difference) {
  double sum = 0;
  for (std::size_t c = 0; c < columns; ++c) sum += unfused(difference(c) * difference(c));
  return sum;
}

/// Column c goes to partial sum c mod 8, and the partial sums are added from first to last.
template <class Difference>
double sum_of_squares(std::size_t columns, const Difference& difference) {
  if (columns <= partial_sums) return short_sum_of_squares(columns, difference);
  const auto square = [&](std::size_t c) { return unfused(difference(c) * difference(c)); };
  std::array<double, partial_sums> partial{};
  std::size_t c = 0;
  for (; c + partial_sums <= columns; c += partial_sums) {
#pragma GCC unroll 8
    for (std::size_t i = 0; i < partial_sums; ++i) partial[i] += square(c + i);
  }
  for (std::size_t i = 0; c + i < columns; ++i) partial[i] += square(c + i);
  double sum = 0;
  for (const double part : partial) sum += part;
  return sum;
}

/// Whether no square in this sum overflowed, and none that matters vanished. Doubles run from
/// 2^-1022 to 2^1024, so a square that underflows is far below the last bit of a safe sum.
inline bool is_safe_sum(double squares) { return squares > 0x1p-900 && squares < 0x1p1000; }

/// The same for its square root, with room to spare.
inline bool is_safe_distance(double distance) { return distance > 0x1p-440 && distance < 0x1p490; }

/// The distance, with the differences first scaled into the safe range by a power of two. An unsafe
/// difference is above 2^480 or below 2^-450, so a factor of 2^600 is always enough.
template <class Scalar>
[[gnu::noinline]] double rescaled_distance(std::span<const Scalar> a, std::span<const Scalar> b) {
  const auto difference = [&](std::size_t c) { return double{a[c]} - double{b[c]}; };
  double largest = 0;
  for (std::size_t c = 0; c < a.size(); ++c) largest = std::max(largest, std::abs(difference(c)));
  if (largest == 0) return 0;
  const double factor = largest > 1 ? 0x1p-600 : 0x1p600;
  return std::sqrt(sum_of_squares(a.size(), [&](auto c) { return difference(c) * factor; })) /
         factor;
}

}  // namespace detail

/// The distance that orders every Euclidean graph: in double, with a fixed order of summation and
/// no fused multiply-add. It is 0 only for equal rows, and infinite only if no double can hold it.
template <class Scalar>
double euclidean_distance(std::span<const Scalar> a, std::span<const Scalar> b) {
  const double squares =
      detail::sum_of_squares(a.size(), [&](std::size_t c) { return double{a[c]} - double{b[c]}; });
  return detail::is_safe_sum(squares) ? std::sqrt(squares) : detail::rescaled_distance(a, b);
}

}  // namespace graphdim
