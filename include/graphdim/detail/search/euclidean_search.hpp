#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>

// The Euclidean search, for callers that have checked the coordinates and k.

namespace graphdim::detail {

/// The k nearest other points to each point.
neighbor_graph euclidean_neighbors(const point_block& points, std::size_t k,
                                   const run_options& run);

/// The k nearest of `points` to each query. Expects blocks of one scalar type.
neighbor_graph euclidean_neighbors(const point_block& points, const point_block& queries,
                                   std::size_t k, const run_options& run);

/// The distance between every two points.
matrix<double> euclidean_table(const point_block& points, const run_options& run);

/// Writes a row for each of `from`, with its distance to each of `to`.
void euclidean_distances(const point_block& points, std::span<const point_index> from,
                         std::span<const point_index> to, double* out, const run_options& run);

/// `known` is the points' exact neighbour graph, or null.
spanning_tree euclidean_tree(const point_block& points, const neighbor_graph* known,
                             const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/euclidean_search.ipp>
#endif
