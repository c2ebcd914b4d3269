#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/error.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>

namespace graphdim {
namespace detail {

/// Fills each row with `draw(random, row)`.
matrix<double> sample_rows(std::size_t rows, std::size_t columns, std::uint64_t seed,
                           const auto& draw) {
  require(columns >= 1 && columns <= max_columns && rows <= max_rows, "cannot sample ", rows,
          " rows of ", columns, " columns; the limits are ", max_rows, " rows and 1 to ",
          max_columns, " columns");
  matrix<double> points(rows, columns);
  random_source random(seed, 0x5a3b1e);  // not the stream that an estimator gets from this seed
  for (std::size_t i = 0; i < rows; ++i) draw(random, points.row(i));
  return points;
}

/// A uniform point at distance `radius` from the origin.
inline void draw_on_sphere(random_source& random, std::span<double> point, double radius = 1) {
  double square = 0;
  for (double& x : point) {
    x = random.normal();
    square += x * x;
  }
  for (double& x : point) x *= radius / std::sqrt(square);
}

}  // namespace detail

/// Uniform in the unit cube.
inline matrix<double> sample_cube(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0) {
  return detail::sample_rows(rows, dimension, seed, [](random_source& random, auto point) {
    for (double& x : point) x = random.uniform();
  });
}

/// Standard normal.
inline matrix<double> sample_gaussian(std::size_t rows, std::size_t dimension,
                                      std::uint64_t seed = 0) {
  return detail::sample_rows(rows, dimension, seed, [](random_source& random, auto point) {
    for (double& x : point) x = random.normal();
  });
}

/// Uniform on the unit sphere, in `dimension + 1` columns.
inline matrix<double> sample_sphere(std::size_t rows, std::size_t dimension,
                                    std::uint64_t seed = 0) {
  return detail::sample_rows(rows, dimension + 1, seed, [](random_source& random, auto point) {
    detail::draw_on_sphere(random, point);
  });
}

/// Uniform in the unit ball.
inline matrix<double> sample_ball(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0) {
  return detail::sample_rows(rows, dimension, seed, [&](random_source& random, auto point) {
    detail::draw_on_sphere(random, point, std::pow(random.uniform(), 1 / detail::real(dimension)));
  });
}

}  // namespace graphdim
