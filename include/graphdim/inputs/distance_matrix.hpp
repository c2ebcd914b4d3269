#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/inputs/distance_function.hpp>
#include <span>

namespace graphdim {

/// A square matrix of distances, in any container that can hold points. Copies one triangle.
/// If the other is all zeros, the given one is mirrored. Throws `data_error` unless the matrix is
/// finite and, up to rounding, symmetric, non-negative and 0 on the diagonal.
dataset from_distance_matrix(const point_source& square, const distance_options& options = {},
                             const run_options& run = {});

/// The triangle above the diagonal, row by row, as SciPy's `pdist` gives it. Copies it.
dataset from_condensed_distances(std::span<const double> values,
                                 const distance_options& options = {}, const run_options& run = {});

dataset from_condensed_distances(std::span<const float> values,
                                 const distance_options& options = {}, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/distance_matrix.ipp>
#endif
