#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <vector>

namespace graphdim {

/// The points in a periodic box. `periods` has one entry for each column, or one for all; 0 marks a
/// column that is not periodic. Coordinates may lie anywhere, the box's edge included.
/// Throws `option_error` on a period that is negative or not finite, or a wrong number of them.
dataset with_periods(const point_source& points, std::vector<double> periods,
                     const run_options& run = {}, std::size_t at_most = max_rows);

/// The same box, under the sum of the absolute differences.
dataset with_periodic_manhattan_distance(const point_source& points, std::vector<double> periods,
                                         const run_options& run = {},
                                         std::size_t at_most = max_rows);

/// The same box, under the largest absolute difference.
dataset with_periodic_chebyshev_distance(const point_source& points, std::vector<double> periods,
                                         const run_options& run = {},
                                         std::size_t at_most = max_rows);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/periodic.ipp>
#endif
