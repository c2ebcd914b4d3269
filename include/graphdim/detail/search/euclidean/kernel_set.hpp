#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/gram/gram_packet.hpp>
#include <graphdim/detail/search/key_sort.hpp>
#include <graphdim/detail/search/sieve/sieve_packet.hpp>
#include <graphdim/detail/search/walk/walk_packet.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

// What the Euclidean kernels take and give. No vector type crosses this line.

namespace graphdim::detail {

/// One instruction set's copy of the kernels. The `.inl` files describe each.
struct kernel_set {
  std::size_t lanes;
  std::size_t fanout;
  bool has_quad_products;

  /// Adds these columns to the `partial_sums` of each pair of a row `a` and a row `b`, by a and
  /// then by b. The range begins at a multiple of that, and at column 0 the sums start from 0.
  void (*add_squares)(const point_block& from, std::span<const point_index> a,
                      const point_block& to, std::span<const point_index> b, index_range columns,
                      double* sums);
  /// Ends those sums. Only answers that pass `is_safe_distance` are right.
  void (*roots_of_sums)(const double* sums, std::size_t count, double* out);
  /// `euclidean_distance` in a tree of at most 8 columns, from `leaf_size` queries, given by
  /// column, to `count` positions each. Only answers that pass `is_safe_distance` are right.
  void (*measure_in_tree)(const double* from, const kd_tree& tree, const point_index* positions,
                          std::size_t count, double* out);
  key_sort sort;

  /// False if a log filled up. The limits stay valid.
  bool (*walk)(walk_packet&);
  /// Searches below one node, of height 1 or more.
  void (*sieve)(sieve_packet&, std::size_t height, std::size_t node);
  void (*insert_sorted)(const shortlist_table&, std::span<const survivor>);

  void (*sketch_panel)(const panel_source&, const block_sketch&, std::size_t panel);
  void (*multiply_panels)(const gram_tile&, std::size_t block);
  void (*copy_tile)(const std::int32_t* tile, bool transposes, std::int32_t* keys,
                    std::size_t stride);
  void (*least_by_group)(const key_line&, std::size_t groups, std::int32_t* least);
  std::size_t (*places_within)(const key_line&, float limit, std::uint64_t* room,
                               std::uint32_t* places);
};

/// The copy that suits this processor and the options.
kernel_set search_kernels(const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/euclidean/kernel_set.ipp>
#endif
