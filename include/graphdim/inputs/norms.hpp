#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <memory>

// Under these norms the volume of a ball still grows as r^d, so methods that use distances alone
// are valid. Those that rest on Euclidean geometry refuse.

namespace graphdim {

/// The points under the sum of absolute differences.
dataset with_manhattan_distance(const point_source& points, const run_options& run = {},
                                std::size_t at_most = max_rows);

/// The points under the largest absolute difference.
dataset with_chebyshev_distance(const point_source& points, const run_options& run = {},
                                std::size_t at_most = max_rows);

/// The rows under the number of columns in which they differ. Each value is a symbol, such as a bit
/// or the code of a nucleotide. These distances tie a lot, which `i3d` and `bid` are made for.
dataset with_hamming_distance(const point_source& points, const run_options& run = {},
                              std::size_t at_most = max_rows);

namespace detail {

/// For points that are distinct already.
std::shared_ptr<const space> manhattan_space(point_block points);

}  // namespace detail
}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/norms.ipp>
#endif
