#pragma once

#include <graphdim/core/config.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

/// The exact Euclidean minimum spanning tree. Duplicates stay, joined by edges of length 0.
/// Throws `data_error` on NaN or infinity.
spanning_tree minimum_spanning_tree(const point_source& points, const run_options& run = {});

/// The same tree, sooner if `graph` is the `knn_graph` of these very points, at any k. Any other
/// graph, or one that has been written to, is ignored: the tree is right and takes the full time.
/// Throws `data_error` if the graph has another number of points, or fails `check()`.
spanning_tree spanning_tree_from_graph(const point_source& points, const neighbor_graph& graph,
                                       const run_options& run = {});

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/graph/minimum_spanning_tree.ipp>
#endif
