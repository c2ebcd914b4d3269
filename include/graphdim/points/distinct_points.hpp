#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <graphdim/points/sparse_points.hpp>

namespace graphdim::detail {

struct distinct_points {
  point_block points;
  provenance origin;
  sparse_points sparse{};  ///< Holds the points instead, if it has rows.
};

/// Merges identical and nearly identical rows, drops constant columns and puts the rest in seeded
/// random order. With more than `at_most` distinct rows it keeps a random `at_most`, and converts
/// only those.
distinct_points find_distinct_points(const point_source& source, std::size_t at_most,
                                     const run_options& run, bool may_stay_sparse = false);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/distinct_points.ipp>
#endif
