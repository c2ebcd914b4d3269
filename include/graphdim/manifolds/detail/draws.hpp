#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/error.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/matrix.hpp>
#include <span>

// Single points of the shapes that several lists of manifolds share.

namespace graphdim::detail {

/// Fills each row with `draw(random, row)`.
matrix<double> sample_rows(std::size_t rows, std::size_t columns, std::uint64_t seed,
                           const auto& draw) {
  require<option_error>(columns >= 1 && columns <= max_columns && rows <= max_rows,
                        "cannot sample ", rows, " rows of ", columns, " columns; the limits are ",
                        max_rows, " rows and 1 to ", max_columns, " columns");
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

/// The point of a band with ten half twists that lies at the angle `along`, and `across` from the
/// middle line.
inline void place_on_moebius_band(double along, double across, std::span<double> point) {
  const double radius = 1 + across * std::cos(5 * along);
  point[0] = radius * std::cos(along);
  point[1] = radius * std::sin(along);
  point[2] = across * std::sin(5 * along);
}

/// A multivariate Burr point, with the sum of its squares as the last coordinate.
inline void draw_on_paraboloid(random_source& random, std::span<double> point) {
  const double shared = random.exponential();
  point.back() = 0;
  for (double& x : point.first(point.size() - 1)) {
    x = 1 / (1 + random.exponential() / shared);
    point.back() += x * x;
  }
}

/// Fills the second third of the row with the sines of the first, and the last with its squares.
inline void fill_redundant_coordinates(std::span<double> row) {
  const std::size_t count = row.size() / 3;
  for (std::size_t c = 0; c < count; ++c) {
    row[count + c] = std::sin(row[c]);
    row[2 * count + c] = row[c] * row[c];
  }
}

}  // namespace graphdim::detail
