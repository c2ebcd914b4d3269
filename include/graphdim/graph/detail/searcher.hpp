#pragma once

#include <cstddef>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/buffer.hpp>
#include <graphdim/graph/detail/nearest_list.hpp>
#include <graphdim/graph/detail/select_smallest.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/point_block.hpp>
#include <span>
#include <string_view>

namespace graphdim::detail {

/// One batch of questions to an index: the k nearest points to each query. A query is named by its
/// row if it comes from `queries`, and otherwise by its position in the index.
struct search_job {
  std::size_t k = 1;
  const point_block* queries = nullptr;  ///< If null, the index's own points ask.

  /// If set, only these points ask, and each skips all of its component and not just itself.
  std::span<const point_index> askers{};
  const point_index* component = nullptr;
  /// If set, points beyond this may be left out of a query's list.
  std::function<double(point_index)> radius{};

  /// Called once for each query, from any thread.
  std::function<void(point_index, const found_points&)> answer{};
  /// A hint that the answer to this query comes soon.
  std::function<void(point_index)> prepare = [](point_index) {};

  std::string_view stage() const { return component ? "tree" : "neighbours"; }
  std::size_t count(std::size_t points) const {
    return queries ? queries->rows() : component ? askers.size() : points;
  }
};

/// An index over fixed points. Every kind gives the same answers, at its own speed.
class searcher {
 public:
  virtual ~searcher() = default;

  /// The row at each position. Near points tend to have near positions.
  virtual std::span<const point_index> order() const = 0;
  /// Between two positions.
  virtual double distance(point_index a, point_index b) const = 0;
  virtual void search(const search_job& job, const run_options& run) const = 0;
};

inline void require_finite_distance(double distance) {
  if (distance == unbounded)
    throw error("some points are farther apart than a double can hold; scale the coordinates down");
}

/// The graph in the caller's numbering.
inline neighbor_graph search_graph(const searcher& index, const point_block* queries, std::size_t k,
                                   const run_options& run) {
  const point_index* order = index.order().data();
  neighbor_graph graph(queries ? queries->rows() : index.order().size(), k);
  search_job job{.k = k, .queries = queries};
  job.answer = [&](point_index query, const found_points& found) {
    const std::size_t row = queries ? query : order[query];
    point_index* neighbors = graph.neighbors_to_fill(row).data();
    double* distances = graph.distances_to_fill(row).data();
    for (std::size_t j = 0; j < k; ++j) {
      neighbors[j] = order[found.positions[j]];
      distances[j] = found.distances[j];
    }
    require_finite_distance(distances[k - 1]);
  };
  job.prepare = [&](point_index query) {
    prefetch(graph.neighbors(queries ? query : order[query]));
    prefetch(graph.distances(queries ? query : order[query]));
  };
  index.search(job, run);
  return graph;
}

/// The nearest neighbours of each position: their positions, with the `length_key` of each.
struct position_lists {
  std::size_t k = 0;
  buffer<keyed_index> entries;
};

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

}  // namespace graphdim::detail
