#pragma once

#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <vector>

namespace graphdim {

/// Entry g is the number of points with g edges, up to the largest degree.
/// Throws `error` unless the tree has one edge less than points, each between two of them.
std::vector<std::size_t> degree_distribution(const spanning_tree& tree);

/// Mn of Brito, Quiroz and Yukich (2013), eq. 6.
double mean_squared_degree(const spanning_tree& tree);

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/statistics/squared_degree.ipp>
#endif
