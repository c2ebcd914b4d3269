#pragma once

#include <cstdint>
#include <graphdim/core/config.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/row_hash.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A row with the key that it is sorted by.
using keyed_row = std::pair<std::uint64_t, point_index>;

/// Equal keys go by row.
void sort_by_key(std::vector<keyed_row>& rows, const run_options& run);

struct row_classes {
  /// The first row of each class, in order of seeded hash: any prefix is a random sample.
  std::vector<point_index> distinct;
  /// For each row, the first row that equals it.
  std::vector<point_index> first_copy;
};

/// Checks every row and finds the identical ones, without holding the coordinates in memory.
/// Sparse rows cost by their non-zeros, and give the result that their dense form gives.
row_classes classify_rows(const point_source& source, const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/points/identical_rows.ipp>
#endif
