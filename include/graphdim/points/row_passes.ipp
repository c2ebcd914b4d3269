#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/simd/dispatch.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/row_passes.hpp>
#include <numeric>

#define GRAPHDIM_KERNEL_FILE "graphdim/points/row_passes.inl"
#include <graphdim/detail/simd/each_instruction_set.inl>

namespace graphdim::detail {

template <class Scalar>
bool are_finite(std::span<const Scalar> values) {
  static const auto kernel = GRAPHDIM_KERNEL({}, are_finite<Scalar>);
  return kernel(values);
}

GRAPHDIM_INLINE std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t salt) {
  static const auto kernel = GRAPHDIM_KERNEL({}, hash_bytes);
  return kernel(bytes, salt);
}

template <class Scalar>
std::vector<double> centroid_of(matrix_view<Scalar> points, std::span<const point_index> rows,
                                const run_options& run, const Scalar* origin) {
  const std::vector<Scalar> zeros(origin ? 0 : points.columns());
  if (!origin) origin = zeros.data();
  std::vector<double> sums(points.columns());
  const auto add_offsets = GRAPHDIM_KERNEL(run, add_offsets<Scalar>);
  // Threads take bands of columns, so no sum is split. Narrow bands would be slow to read.
  constexpr std::size_t width = 1U << 14U;
  parallel_chunks(sums.size(), width, run, "reading", [&](loop_chunk band) {
    add_offsets(points, rows, {band.begin, band.end}, origin, sums.data());
  });
  for (std::size_t c = 0; c < sums.size(); ++c) sums[c] = origin[c] + sums[c] / real(rows.size());
  return sums;
}

template <class Scalar>
std::vector<double> squares_from(std::span<const double> center, matrix_view<Scalar> points,
                                 std::span<const point_index> rows, const run_options& run) {
  std::vector<double> squares(rows.size());
  const auto write_squares = GRAPHDIM_KERNEL(run, write_squares<Scalar>);
  parallel_chunks(
      rows.size(), 4 * rows_per_chunk(points.columns()), run, "reading", [&](loop_chunk share) {
        write_squares(center.data(), points, rows.subspan(share.begin, share.end - share.begin),
                      &squares[share.begin]);
      });
  return squares;
}

GRAPHDIM_INLINE value_range range_of(std::span<const double> values) {
  return GRAPHDIM_KERNEL({}, range_of)(values);
}

}  // namespace graphdim::detail
