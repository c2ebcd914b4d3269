#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/matrix.hpp>

namespace graphdim {

/// Uniform in the unit cube.
matrix<double> sample_cube(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0);

/// Standard normal.
matrix<double> sample_gaussian(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0);

/// Uniform on the unit sphere, in `dimension + 1` columns.
matrix<double> sample_sphere(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0);

/// Uniform in the unit ball.
matrix<double> sample_ball(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/manifolds/basic.ipp>
#endif
