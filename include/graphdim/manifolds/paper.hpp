#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/manifolds/basic.hpp>
#include <graphdim/manifolds/manifold.hpp>
#include <vector>

// The manifolds of Brito, Quiroz and Yukich (2013), section 3.

namespace graphdim {

/// A band with ten half twists, in 3 columns.
matrix<double> sample_moebius_band(std::size_t rows, std::uint64_t seed = 0);

/// A mixture of Gaussians in the plane, rolled up in 3 columns. The paper does not give its
/// mixture: this one has four unit Gaussians at (7.5 or 12.5, 7.5 or 12.5).
matrix<double> sample_mixture_swiss_roll(std::size_t rows, std::uint64_t seed = 0);

/// Multivariate Burr points, with the sum of their squares as one more column (eq. 13).
matrix<double> sample_paraboloid(std::size_t rows, std::size_t dimension, std::uint64_t seed = 0);

/// The columns x, then sin(x), then x squared: the same dimension in three times the columns.
matrix<double> add_redundant_coordinates(const matrix<double>& points);

/// The eight data sets of the paper's Tables 2 to 8, in order, with the redundant coordinates.
std::vector<manifold> paper_manifolds();

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/manifolds/paper.ipp>
#endif
