#pragma once

#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/detail/euclidean_search.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/point_source.hpp>

namespace graphdim {

/// The exact Euclidean minimum spanning tree. Duplicates stay, joined by edges of length 0.
/// Throws `error` on NaN or infinity.
inline spanning_tree minimum_spanning_tree(const point_source& points,
                                           const run_options& run = {}) {
  return points.block(run).visit(
      [&](auto view) { return detail::euclidean_tree(view, nullptr, run); });
}

}  // namespace graphdim
