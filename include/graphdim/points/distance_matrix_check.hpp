#pragma once

#include <graphdim/core/config.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

/// The ways in which people save a distance matrix.
enum class distance_matrix_form { none, symmetric, lower_triangle, upper_triangle };

/// Whether these numbers look like distances between the rows rather than coordinates: square, with
/// a zero diagonal, not negative, and symmetric or zero on one side. It judges by the first 32
/// rows, and throws if they hold NaN or infinity.
distance_matrix_form find_distance_matrix_form(const point_source& numbers);

namespace detail {

/// Taken for coordinates, a distance matrix gives a plausible and meaningless answer.
void refuse_distance_matrix(const point_source& source);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/distance_matrix_check.ipp>
#endif
