#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/inputs/detail/given_distances.hpp>
#include <graphdim/inputs/distance_matrix.hpp>
#include <memory>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// Where the pair i < j stands in the condensed form of an n x n matrix.
inline std::size_t condensed_index(std::size_t n, std::size_t i, std::size_t j) {
  return i * (2 * n - i - 1) / 2 + (j - i - 1);
}

/// Checks and stores `read(i, j)` for every i < j. `noise` is how far rounding may have moved a 0.
template <class Scalar>
dataset store_distances(std::size_t n, const auto& read, double typical, double noise,
                        const distance_options& options, const run_options& run) {
  constexpr std::size_t side = 64;  // in blocks, because `read` may look across the diagonal
  const buffer<Scalar> stored(n * (n - 1) / 2);
  std::vector<point_index> first_copy = first_indices(n);
  parallel_chunks(n, side, run, "checking", [&](loop_chunk band) {
    for (std::size_t begin = 0; begin < band.end; begin += side) {
      for (std::size_t i = begin; i < std::min(begin + side, n); ++i) {
        for (std::size_t j = std::max(band.begin, i + 1); j < band.end; ++j) {
          const double value = checked_distance(read(i, j), i, j, typical);
          stored[condensed_index(n, i, j)] =
              static_cast<Scalar>(options.squared ? std::sqrt(value) : value);
          if (value == 0) first_copy[j] = std::min(first_copy[j], static_cast<point_index>(i));
        }
      }
    }
  });
  for (point_index& first : first_copy) first = first_copy[first];

  const auto look_up = [stored, n](std::size_t i, std::size_t j) -> double {
    return i == j ? 0 : stored[condensed_index(n, std::min(i, j), std::max(i, j))];
  };
  const auto root = [&](double value) { return options.squared ? std::sqrt(value) : value; };
  // The diagonal shows the error of a 0. Copies may be a few times that apart.
  const double precision = noise > 0 ? 4 * root(noise / typical) : 0;
  return pairwise_dataset(look_up, std::move(first_copy), root(typical),
                          std::max(precision, float_last_bits), run);
}

/// Whether every entry on one side of the diagonal is 0. A full matrix fails at once.
template <class Scalar>
bool has_empty_triangle(matrix_view<Scalar> square, bool upper) {
  for (std::size_t i = 0; i < square.rows(); ++i)
    for (const Scalar x : upper ? square.row(i).subspan(i + 1) : square.row(i).first(i))
      if (x != 0) return false;
  return true;
}

template <class Scalar>
dataset from_square(matrix_view<Scalar> square, const distance_options& options,
                    const run_options& run) {
  const std::size_t n = square.rows();
  const bool lower_only = has_empty_triangle(square, /*upper=*/true);
  const bool upper_only = has_empty_triangle(square, /*upper=*/false);
  double typical = 0;
  for (std::size_t j = 0; j < n; ++j)
    typical = std::max<double>(typical, lower_only ? square(j, 0) : square(0, j));
  double noise = 0;
  for (std::size_t i = 0; i < n; ++i) {
    require_zero_diagonal(square(i, i), i, typical);
    noise = std::max<double>(noise, std::abs(square(i, i)));
  }
  const auto read = [&](std::size_t i, std::size_t j) -> double {
    if (lower_only || upper_only) return lower_only ? square(j, i) : square(i, j);
    const double forth = square(i, j);
    require_symmetric(forth, square(j, i), i, j, typical);
    return forth + (square(j, i) - forth) / 2;
  };
  return store_distances<Scalar>(n, read, typical, noise, options, run);
}

template <class Scalar>
dataset from_condensed(std::span<const Scalar> values, const distance_options& options,
                       const run_options& run) {
  const auto n =
      static_cast<std::size_t>(std::lround(0.5 + std::sqrt(0.25 + 2 * real(values.size()))));
  require(n * (n - 1) / 2 == values.size(), "a condensed matrix of n points has n (n - 1) / 2 ",
          "entries, but there are ", values.size(), "; ", n, " points would have ",
          n * (n - 1) / 2);
  double typical = 0;
  for (const double value : values.first(n - 1))
    if (std::isfinite(value)) typical = std::max(typical, value);
  const auto read = [&](std::size_t i, std::size_t j) { return values[condensed_index(n, i, j)]; };
  return store_distances<Scalar>(n, read, typical, 0, options, run);
}

}  // namespace detail

GRAPHDIM_INLINE dataset from_distance_matrix(const point_source& square,
                                             const distance_options& options,
                                             const run_options& run) {
  detail::require(square.rows() == square.columns(), "a distance matrix is square, but this has ",
                  square.rows(), " rows and ", square.columns(), " columns");
  return square.block(run).visit(
      [&](auto view) { return detail::from_square(view, options, run); });
}

GRAPHDIM_INLINE dataset from_condensed_distances(std::span<const double> values,
                                                 const distance_options& options,
                                                 const run_options& run) {
  return detail::from_condensed(values, options, run);
}

GRAPHDIM_INLINE dataset from_condensed_distances(std::span<const float> values,
                                                 const distance_options& options,
                                                 const run_options& run) {
  return detail::from_condensed(values, options, run);
}

}  // namespace graphdim
