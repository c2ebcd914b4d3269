#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/index.hpp>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// SplitMix64's increment: 2^64 over the golden ratio.
inline constexpr std::uint64_t golden_step = 0x9e3779b97f4a7c15U;

/// SplitMix64's finaliser: each input bit changes about half of the output bits.
constexpr std::uint64_t scramble(std::uint64_t x) {
  x = (x ^ (x >> 30U)) * 0xbf58476d1ce4e5b9U;
  x = (x ^ (x >> 27U)) * 0x94d049bb133111ebU;
  return x ^ (x >> 31U);
}

}  // namespace detail

/// Seeded random numbers (SplitMix64). The distributions are written here because those of `std::`
/// differ between standard libraries. Draw into named variables: C++ leaves the order of function
/// arguments and operands to the compiler.
class random_source {
 public:
  /// Streams of one seed are independent: give each item of a parallel loop its own.
  explicit random_source(std::uint64_t seed, std::uint64_t stream = 0)
      : state_(detail::scramble(detail::scramble(seed + detail::golden_step) + stream)) {}

  std::uint64_t bits() { return detail::scramble(state_ += detail::golden_step); }

  /// Uniform on the open interval (0, 1).
  double uniform() { return (static_cast<double>(bits() >> 12U) + 0.5) * 0x1p-52; }
  double uniform(double low, double high) { return low + (high - low) * uniform(); }
  double log_uniform(double low, double high) { return low * std::pow(high / low, uniform()); }
  bool chance(double probability) { return uniform() < probability; }

  /// Uniform on 0, ..., count - 1.
  std::size_t below(std::size_t count) { return static_cast<std::size_t>(bits() % count); }

  double exponential() { return -std::log(uniform()); }

  /// Standard normal, by Marsaglia's polar method.
  double normal() {
    if (std::exchange(has_spare_, false)) return spare_normal_;
    for (;;) {
      const double x = uniform(-1, 1);
      const double y = uniform(-1, 1);
      const double square = x * x + y * y;
      if (square >= 1) continue;
      const double factor = std::sqrt(-2 * std::log(square) / square);
      spare_normal_ = y * factor;
      has_spare_ = true;
      return x * factor;
    }
  }

  /// Gamma of unit scale, by the method of Marsaglia and Tsang.
  double gamma(double shape) {
    const double boost = shape < 1 ? std::pow(uniform(), 1 / shape) : 1;
    const double d = (shape < 1 ? shape + 1 : shape) - 1.0 / 3;
    for (;;) {
      const double x = normal();
      const double root = 1 + x / std::sqrt(9 * d);
      const double v = root * root * root;
      if (v > 0 && -exponential() < x * x / 2 + d * (1 - v + std::log(v))) return boost * d * v;
    }
  }

  /// `count` different indices below `population`, in random order. Costs O(population).
  std::vector<point_index> choose(std::size_t count, std::size_t population) {
    auto indices = detail::first_indices(population);
    for (std::size_t i = 0; i < count; ++i)
      std::swap(indices[i], indices[i + below(population - i)]);
    indices.resize(count);
    return indices;
  }

 private:
  std::uint64_t state_;
  double spare_normal_ = 0;
  bool has_spare_ = false;
};

}  // namespace graphdim
