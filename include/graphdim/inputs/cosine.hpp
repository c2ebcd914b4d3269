#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>

namespace graphdim {

/// The directions of the rows, at the chord distance sqrt(2 - 2 cos). That orders neighbours as the
/// cosine does and is Euclidean, so every method is valid; 1 - cos itself would halve the estimate.
/// Rows of one direction are duplicates. Throws `data_error` on a row of zeros.
dataset with_cosine_distance(const point_source& points, const run_options& run = {},
                             std::size_t at_most = max_rows);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/cosine.ipp>
#endif
