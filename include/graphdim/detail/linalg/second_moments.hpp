#pragma once

#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_block.hpp>
#include <vector>

namespace graphdim::detail {

GRAPHDIM_INLINE std::vector<double> column_means(const point_block& points,
                                                 const run_options& run = {.threads = 1});

GRAPHDIM_INLINE matrix<double> centered_rows(const point_block& points);

/// The sum over points of (x - mean)(x - mean)^T.
GRAPHDIM_INLINE matrix<double> scatter_matrix(const point_block& points, const run_options& run);

inline bool is_wide(const point_block& points) { return points.columns() > points.rows(); }

/// The smaller of X^T X and X X^T for the centred points. Their spectra are the same.
GRAPHDIM_INLINE matrix<double> second_moments(const point_block& points, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/linalg/second_moments.ipp>
#endif
