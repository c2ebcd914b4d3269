#pragma once

#include <graphdim/statistics/graph_statistic.hpp>

namespace graphdim {

GRAPHDIM_INLINE double measure(const data_source& source, const graph_statistic& statistic,
                               const run_options& run) {
  const dataset data = source.prepare(run);
  const bool of_tree = statistic.kind == statistic_kind::mst_degree;
  detail::require<unsupported_input>(
      of_tree ? data.offers().tree : data.offers().neighbor_identities, statistic.name(),
      " cannot be measured on ", data.description());
  if (of_tree) return mean_squared_degree(data.tree(run));
  const neighbor_graph graph = data.neighbors(statistic.k, run);
  if (statistic.kind == statistic_kind::mutual_neighbors) return mutual_neighbors(graph);
  return mean_reach(graph, statistic.j, statistic.direction, run);
}

}  // namespace graphdim
