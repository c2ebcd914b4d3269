#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/inputs/distance_function.hpp>
#include <memory>
#include <span>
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
  const std::shared_ptr<Scalar[]> stored(new Scalar[n * (n - 1) / 2]);
  std::vector<point_index> first_copy = first_indices(n);
  parallel_chunks(n, side, run, "checking", [&](chunk band) {
    for (std::size_t begin = 0; begin < band.end; begin += side) {
      for (std::size_t i = begin; i < std::min(begin + side, n); ++i) {
        for (std::size_t j = std::max(band.begin, i + 1); j < band.end; ++j) {
          const double value = checked_distance(read(i, j), i, j, typical);
          stored.get()[condensed_index(n, i, j)] =
              static_cast<Scalar>(options.squared ? std::sqrt(value) : value);
          if (value == 0) first_copy[j] = std::min(first_copy[j], static_cast<point_index>(i));
        }
      }
    }
  });
  for (point_index& first : first_copy) first = first_copy[first];

  const auto look_up = [stored, n](std::size_t i, std::size_t j) -> double {
    return i == j ? 0 : stored.get()[condensed_index(n, std::min(i, j), std::max(i, j))];
  };
  const auto root = [&](double value) { return options.squared ? std::sqrt(value) : value; };
  const double precision = noise > 0 ? 4 * root(noise / typical) : 0;
  return pairwise_dataset(look_up, std::move(first_copy), root(typical),
                          std::max(precision, float_last_bits), run);
}

template <class Scalar>
dataset from_square(matrix_view<Scalar> square, const distance_options& options,
                    const run_options& run) {
  const std::size_t n = square.rows();
  const double typical = n == 0 ? 0 : std::ranges::max(square.row(0));
  double noise = 0;
  for (std::size_t i = 0; i < n; ++i) {
    require_zero_diagonal(square(i, i), i, typical);
    noise = std::max<double>(noise, std::abs(square(i, i)));
  }
  const auto read = [&](std::size_t i, std::size_t j) {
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

/// A square matrix of distances, in any container that can hold points. Copies one triangle.
/// Throws `error` unless it is finite and, up to rounding, symmetric, non-negative and 0 on the
/// diagonal.
inline dataset from_distance_matrix(const point_source& square,
                                    const distance_options& options = {},
                                    const run_options& run = {}) {
  detail::require(square.rows() == square.columns(), "a distance matrix is square, but this has ",
                  square.rows(), " rows and ", square.columns(), " columns");
  return square.block(run).visit(
      [&](auto view) { return detail::from_square(view, options, run); });
}

/// The triangle above the diagonal, row by row, as SciPy's `pdist` gives it. Copies it.
inline dataset from_condensed_distances(std::span<const double> values,
                                        const distance_options& options = {},
                                        const run_options& run = {}) {
  return detail::from_condensed(values, options, run);
}

inline dataset from_condensed_distances(std::span<const float> values,
                                        const distance_options& options = {},
                                        const run_options& run = {}) {
  return detail::from_condensed(values, options, run);
}

}  // namespace graphdim
