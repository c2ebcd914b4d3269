#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>

namespace graphdim {

struct neighbor_table_options {
  bool squared = false;  ///< As from faiss's L2 indexes.
  /// Whether each row begins with the point itself. The table is checked against it; left empty, it
  /// is read off the table.
  std::optional<bool> self_column{};
  bool sample = false;     ///< The rows are only some of the points that the indices name.
  bool euclidean = false;  ///< Allows the methods that are calibrated on Euclidean distances.
};

/// Neighbours found elsewhere: one row for each query, from near to far, in any container that can
/// hold points. Indices count from 0, and -1 pads a short row. Throws `data_error` on a malformed
/// table.
dataset from_neighbor_table(const point_source& distances, const point_source& indices,
                            const neighbor_table_options& options, const run_options& run = {});

/// The distances of such a table alone.
dataset from_neighbor_distances(const point_source& distances,
                                const neighbor_table_options& options, const run_options& run = {});

/// A graph for the statistics, from each point's neighbour indices. A first column that names the
/// points themselves is left out. The graph's distances are all 0.
neighbor_graph graph_from_indices(const point_source& indices, const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/inputs/neighbor_table.ipp>
#endif
