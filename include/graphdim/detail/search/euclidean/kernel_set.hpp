#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/sieve/sieve_packet.hpp>
#include <graphdim/detail/search/walk/walk_packet.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

// What the Euclidean kernels take and give. No vector type crosses this line.

namespace graphdim::detail {

/// One instruction set's copy of the kernels.
struct kernel_set {
  std::size_t lanes;
  std::size_t fanout;
  /// `euclidean_distance` from one row of `from` to each of the given rows of `to`.
  void (*measure)(const point_block& from, std::size_t row, const point_block& to,
                  std::span<const point_index> rows, double* out);
  /// The same for a tree of at most 8 columns, from `leaf_size` queries, given by column, to
  /// `count` positions each. Only answers that pass `is_safe_distance` are right.
  void (*measure_in_tree)(const double* from, const kd_tree& tree, const point_index* positions,
                          std::size_t count, double* out);
  /// False if a log filled up. The limits stay valid.
  bool (*walk)(walk_packet&);
  /// Searches below one node, of height 1 or more.
  void (*sieve)(sieve_packet&, std::size_t height, std::size_t node);
};

/// The copy that suits this processor and the options.
kernel_set search_kernels(const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/euclidean/kernel_set.ipp>
#endif
