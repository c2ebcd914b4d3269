#pragma once

#include <array>
#include <cmath>
#include <cstddef>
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

}  // namespace detail

/// The distance that orders every Euclidean graph. Column c goes to partial sum c mod 8, and the
/// partial sums are added from first to last, all in double and without fused multiply-add.
template <class Scalar>
double euclidean_distance(std::span<const Scalar> a, std::span<const Scalar> b) {
  std::array<double, 8> partial{};
  for (std::size_t c = 0; c < a.size(); ++c) {
    const double difference = static_cast<double>(a[c]) - static_cast<double>(b[c]);
    partial[c % 8] += detail::unfused(difference * difference);
  }
  double sum = 0;
  for (const double part : partial) sum += part;
  return std::sqrt(sum);
}

}  // namespace graphdim
