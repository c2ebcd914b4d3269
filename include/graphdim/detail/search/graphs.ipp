#pragma once

#include <bit>
#include <cstdint>
#include <graphdim/detail/search/boruvka.hpp>
#include <graphdim/detail/search/graphs.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <utility>

namespace graphdim::detail {

GRAPHDIM_INLINE neighbor_graph search_graph(const searcher& index, search_job job,
                                            const run_options& run) {
  const std::size_t k = job.k;
  neighbor_graph graph(job.count(index.order().size()), k);
  point_index* const all_neighbors = graph.neighbors_to_fill(0).data();
  double* const all_distances = graph.distances_to_fill(0).data();
  const point_index* order = index.order().data();
  const auto row_of = [order, is_outside = job.is_outside()](point_index query) {
    return is_outside ? query : order[query];
  };
  job.answer = [&](point_index query, const found_points& found) {
    point_index* neighbors = all_neighbors + row_of(query) * k;
    double* distances = all_distances + row_of(query) * k;
    const point_index* positions = found.positions.data();
    const double* lengths = found.distances;
    for (std::size_t j = 0, end = k; j < end; ++j) {
      neighbors[j] = order[positions[j]];
      distances[j] = lengths[j];
    }
    require_finite_distance(distances[k - 1]);
  };
  job.prepare = [&](point_index query) {
    const std::size_t count = std::min<std::size_t>(k, 32);  // the processor follows on by itself
    prefetch(graph.neighbors(row_of(query)).first(count));
    prefetch(graph.distances(row_of(query)).first(count));
  };
  index.search(job, run);
  return graph;
}

inline position_lists search_lists(const searcher& index, std::size_t k, const run_options& run) {
  position_lists lists{k, buffer<keyed_index>(index.order().size() * k)};
  search_job job{.k = k};
  job.answer = [&](point_index query, const found_points& found) {
    keyed_index* entries = &lists.entries[query * k];
    for (std::size_t j = 0; j < found.positions.size(); ++j)
      entries[j] = entry_of(length_key(found.distances[j]), found.positions[j]);
  };
  index.search(job, run);
  return lists;
}

inline position_lists lists_from(const neighbor_graph& graph, std::size_t k,
                                 std::span<const point_index> order) {
  const buffer<point_index> position(order.size());
  for (point_index i = 0; i < order.size(); ++i) position[order[i]] = i;
  position_lists lists{k, buffer<keyed_index>(order.size() * k)};
  keyed_index* entry = lists.entries.data();
  for (const point_index row : order)
    for (std::size_t j = 0; j < k; ++j)
      *entry++ = entry_of(length_key(graph.distances(row)[j]), position[graph.neighbors(row)[j]]);
  return lists;
}

GRAPHDIM_INLINE std::vector<edge> search_tree(const searcher& index, const neighbor_graph* known,
                                              std::size_t k, const run_options& run) {
  const position_lists lists =
      known ? lists_from(*known, k, index.order()) : search_lists(index, k, run);
  return boruvka(index, lists, run).edges();
}

GRAPHDIM_INLINE spanning_tree tree_from_long_lists(const searcher& index,
                                                   const neighbor_graph* known,
                                                   const run_options& run) {
  const std::size_t size = index.order().size();
  const std::size_t k = tree_list_length(size);
  return sorted_tree(size, search_tree(index, known && known->k() >= k ? known : nullptr, k, run),
                     run);
}

GRAPHDIM_INLINE spanning_tree sorted_tree(std::size_t size, std::vector<edge> edges,
                                          const run_options& run) {
  const auto key_of = [](const edge& e) {
    return sort_key(std::bit_cast<std::uint64_t>(e.length), std::uint64_t{e.from} << 32U | e.to);
  };
  bucket_sort(edges, key_of, run);  // comparisons would take a fifth of the time in few columns
  if (!edges.empty()) require_finite_distance(edges.back().length);
  return {size, std::move(edges)};
}

}  // namespace graphdim::detail
