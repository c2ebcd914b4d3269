#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

/// The exact k nearest neighbours of each point by `euclidean_distance`, without the point itself.
/// Equal distances are ordered by index, and duplicates stay, at distance 0.
/// Throws `option_error` if k is 0, and `data_error` on NaN, infinity, or no more than k rows.
neighbor_graph knn_graph(const point_source& points, std::size_t k, const run_options& run = {});

/// For each query, its exact k nearest among `points`. A query is not left out of its own list.
neighbor_graph knn_query(const point_source& points, const point_source& queries, std::size_t k,
                         const run_options& run = {});

namespace detail {

/// Throws unless k is from 1 to `available`.
void require_neighbors(std::size_t k, std::size_t available);

}  // namespace detail

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/graph/knn_graph.ipp>
#endif
