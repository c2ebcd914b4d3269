#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/views.hpp>
#include <limits>
#include <span>
#include <vector>

// Passes over every coordinate, in the widest vectors that the processor has. Each takes float or
// double, and gives the same bits on any instruction set and at any thread count.

namespace graphdim::detail {

template <class Scalar>
bool are_finite(std::span<const Scalar> values);

/// A change to any one word of 8 bytes always changes the hash.
std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t salt);

/// The mean of the given rows. Offsets from an `origin` among them keep the digits that a large
/// shift would take.
template <class Scalar>
std::vector<double> centroid_of(matrix_view<Scalar> points, std::span<const point_index> rows,
                                const run_options& run, const Scalar* origin = nullptr);

/// The squared distance of each of the given rows from `center`.
template <class Scalar>
std::vector<double> squares_from(std::span<const double> center, matrix_view<Scalar> points,
                                 std::span<const point_index> rows, const run_options& run);

/// Whether it has no more significant bits than a float, as when floats were saved as doubles.
inline bool has_float_precision(double x) {
  constexpr int extra_bits =
      std::numeric_limits<double>::digits - std::numeric_limits<float>::digits;
  return std::countr_zero(std::bit_cast<std::uint64_t>(x)) >= extra_bits;
}

struct value_range {
  double largest = 0;               ///< In magnitude.
  bool has_float_precision = true;  ///< All of them.
};

value_range range_of(std::span<const double> values);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/row_passes.ipp>
#endif
