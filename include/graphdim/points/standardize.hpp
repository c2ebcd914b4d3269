#pragma once

#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/point_source.hpp>
#include <vector>

namespace graphdim {

/// The points with every column at a mean of 0 and a variance of 1. A column that is constant, or
/// varies by rounding alone, becomes 0. Reads the rows twice and copies none, so the result borrows
/// the container. Throws `data_error` on NaN or infinity.
point_source standardized(const point_source& points, const run_options& run = {});

/// Points with the distances of `standardized` ones. A large sparse matrix is scaled but not
/// centred, so that it stays sparse.
point_source in_equal_units(const point_source& points, const run_options& run = {});

namespace detail {

/// A value is standardised as `(value - center) / spread`.
struct column_scale {
  double center = 0;
  double spread = 1;
};

/// Expects at least one row.
std::vector<column_scale> column_scales(const point_source& points, const run_options& run);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/standardize.ipp>
#endif
