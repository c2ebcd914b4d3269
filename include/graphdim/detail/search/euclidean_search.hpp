#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/views.hpp>

namespace graphdim::detail {

/// The k nearest of `points` to each query or, with no queries, to each point but itself.
/// Expects finite coordinates and a k that fits.
template <class Scalar>
neighbor_graph euclidean_neighbors(matrix_view<Scalar> points, const matrix_view<Scalar>* queries,
                                   std::size_t k, const run_options& run);

/// `known` is the points' exact neighbour graph, or null.
template <class Scalar>
spanning_tree euclidean_tree(matrix_view<Scalar> points, const neighbor_graph* known,
                             const run_options& run);

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/detail/search/euclidean_search.ipp>
#endif
