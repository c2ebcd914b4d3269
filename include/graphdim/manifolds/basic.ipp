#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/detail/draws.hpp>

namespace graphdim {

GRAPHDIM_INLINE matrix<double> sample_cube(std::size_t rows, std::size_t dimension,
                                           std::uint64_t seed) {
  return detail::sample_rows(rows, dimension, seed, [](random_source& random, auto point) {
    for (double& x : point) x = random.uniform();
  });
}

GRAPHDIM_INLINE matrix<double> sample_gaussian(std::size_t rows, std::size_t dimension,
                                               std::uint64_t seed) {
  return detail::sample_rows(rows, dimension, seed, [](random_source& random, auto point) {
    for (double& x : point) x = random.normal();
  });
}

GRAPHDIM_INLINE matrix<double> sample_sphere(std::size_t rows, std::size_t dimension,
                                             std::uint64_t seed) {
  return detail::sample_rows(rows, dimension + 1, seed, [](random_source& random, auto point) {
    detail::draw_on_sphere(random, point);
  });
}

GRAPHDIM_INLINE matrix<double> sample_ball(std::size_t rows, std::size_t dimension,
                                           std::uint64_t seed) {
  return detail::sample_rows(rows, dimension, seed, [&](random_source& random, auto point) {
    detail::draw_on_sphere(random, point, std::pow(random.uniform(), 1 / detail::real(dimension)));
  });
}

}  // namespace graphdim
