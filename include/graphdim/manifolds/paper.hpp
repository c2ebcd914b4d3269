#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/manifold.hpp>
#include <numbers>
#include <span>
#include <vector>

// The manifolds of Brito, Quiroz and Yukich (2013), section 3.

namespace graphdim {

/// A band with ten half twists, in 3 columns.
inline matrix<double> sample_moebius_band(std::size_t rows, std::uint64_t seed = 0) {
  return detail::sample_rows(rows, 3, seed, [](random_source& random, auto point) {
    const double across = random.uniform(-0.5, 0.5);
    const double along = random.uniform(0, 2 * std::numbers::pi);
    const double radius = 1 + across * std::cos(5 * along);
    point[0] = radius * std::cos(along);
    point[1] = radius * std::sin(along);
    point[2] = across * std::sin(5 * along);
  });
}

/// A mixture of Gaussians in the plane, rolled up in 3 columns. The paper does not give its
/// mixture: this one has four unit Gaussians at (7.5 or 12.5, 7.5 or 12.5).
inline matrix<double> sample_mixture_swiss_roll(std::size_t rows, std::uint64_t seed = 0) {
  return detail::sample_rows(rows, 3, seed, [](random_source& random, auto point) {
    const auto draw = [&] {
      const double centre = random.chance(0.5) ? 7.5 : 12.5;
      return centre + random.normal();
    };
    const double turn = draw();
    point[0] = turn * std::cos(turn);
    point[1] = draw();
    point[2] = turn * std::sin(turn);
  });
}

/// Multivariate Burr points, with the sum of their squares as one more column (eq. 13).
inline matrix<double> sample_paraboloid(std::size_t rows, std::size_t dimension,
                                        std::uint64_t seed = 0) {
  return detail::sample_rows(rows, dimension + 1, seed, [&](random_source& random, auto point) {
    const double shared = random.exponential();
    for (double& x : point.first(dimension)) {
      x = 1 / (1 + random.exponential() / shared);
      point.back() += x * x;
    }
  });
}

/// The columns x, then sin(x), then x squared: the same dimension in three times the columns.
inline matrix<double> add_redundant_coordinates(const matrix<double>& points) {
  const std::size_t columns = points.columns();
  matrix<double> wider(points.rows(), 3 * columns);
  for (std::size_t i = 0; i < points.rows(); ++i) {
    for (std::size_t c = 0; c < columns; ++c) {
      const double x = points(i, c);
      wider(i, c) = x;
      wider(i, columns + c) = std::sin(x);
      wider(i, 2 * columns + c) = x * x;
    }
  }
  return wider;
}

namespace detail {

template <auto Sampler, std::size_t... Dimension>
matrix<double> sample_as_in_paper(std::size_t rows, std::uint64_t seed) {
  return add_redundant_coordinates(Sampler(rows, Dimension..., seed));
}

}  // namespace detail

/// The eight data sets of the paper's Tables 2 to 8, in order, with the redundant coordinates.
inline std::vector<manifold> paper_manifolds() {
  using detail::sample_as_in_paper;
  return {
      {"paper-s3", 3, sample_as_in_paper<sample_sphere, 3>},
      {"paper-s6", 6, sample_as_in_paper<sample_sphere, 6>},
      {"paper-s9", 9, sample_as_in_paper<sample_sphere, 9>},
      {"paper-p3", 3, sample_as_in_paper<sample_paraboloid, 3>},
      {"paper-p6", 6, sample_as_in_paper<sample_paraboloid, 6>},
      {"paper-p9", 9, sample_as_in_paper<sample_paraboloid, 9>},
      {"paper-swiss-roll", 2, sample_as_in_paper<sample_mixture_swiss_roll>},
      {"paper-moebius", 2, sample_as_in_paper<sample_moebius_band>},
  };
}

}  // namespace graphdim
