#pragma once

#include <atomic>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/buffer.hpp>
#include <graphdim/graph/detail/kernels/interface.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/points/point_block.hpp>
#include <limits>
#include <span>

namespace graphdim::detail {

inline constexpr double unbounded = std::numeric_limits<double>::infinity();

/// Puts a point in its place in a full list sorted by (distance, index). False if it has none.
inline bool offer(std::span<double> distances, std::span<point_index> indices, double distance,
                  point_index index) {
  const auto beats = [&](std::size_t rank) {
    return distance < distances[rank] || (distance == distances[rank] && index < indices[rank]);
  };
  std::size_t rank = distances.size() - 1;
  if (!beats(rank)) return false;
  for (; rank > 0 && beats(rank - 1); --rank) {
    distances[rank] = distances[rank - 1];
    indices[rank] = indices[rank - 1];
  }
  distances[rank] = distance;
  indices[rank] = index;
  return true;
}

/// Lists that any point can enter.
inline neighbor_graph empty_lists(std::size_t size, std::size_t k) {
  neighbor_graph graph(size, k);
  for (std::size_t i = 0; i < size; ++i) {
    std::ranges::fill(graph.distances_to_fill(i), unbounded);
    std::ranges::fill(graph.neighbors_to_fill(i), no_point);
  }
  return graph;
}

/// A point's *exit* is its nearest point in another component. All numbers here are positions.
struct exit_search {
  std::span<const point_index> from;  ///< The points whose exits are wanted, in rising order.
  std::span<const point_index> component;
  std::span<double> shortest;  ///< By component: the shortest exit seen so far.
  std::span<point_index> exit;
  std::span<double> reach;  ///< The distance to the exit, or a lower bound while it is unknown.

  /// A longer exit is of no use yet.
  double radius(point_index point) const {
    return std::atomic_ref(shortest[component[point]]).load(std::memory_order_relaxed);
  }

  /// `nearest` is what a search of radius `searched` found: possibly a point beyond it, or none.
  void record(point_index point, double searched, point_index nearest, double distance) const {
    if (nearest == no_point || distance > searched) {
      reach[point] = std::max(reach[point], searched);
      return;
    }
    exit[point] = nearest;
    reach[point] = distance;
    const std::atomic_ref bound(shortest[component[point]]);
    for (double seen = bound; distance < seen && !bound.compare_exchange_weak(seen, distance);) {
    }
  }
};

/// For each node of the tree, the label that all its points share, or `no_point`.
inline point_index label_nodes(const kd_tree& tree, kd_node node, const point_index* of_point,
                               point_index* of_node) {
  point_index label = of_point[tree.begin(node)];
  if (node.leaves > 1) {
    label = label_nodes(tree, node.left(), of_point, of_node);
    if (label != label_nodes(tree, node.right(), of_point, of_node)) label = no_point;
  } else {
    point_index differing = 0;
    for (std::size_t i = tree.begin(node); i < tree.end(node); ++i)
      differing |= of_point[i] ^ label;
    if (differing != 0) label = no_point;
  }
  return of_node[node.id] = label;
}

/// The nearest neighbours of each position, as positions.
struct position_lists {
  std::size_t k = 0;
  buffer<point_index> entries;
};

/// An index over fixed points. Every kind gives the same answers, at its own speed.
class searcher {
 public:
  virtual ~searcher() = default;

  /// The row at each position. Near points tend to have near positions.
  virtual std::span<const point_index> order() const = 0;
  /// Between two positions.
  virtual double distance(point_index a, point_index b) const = 0;
  virtual neighbor_graph neighbors(std::size_t k, const run_options& run) const = 0;
  virtual neighbor_graph query(const point_block& queries, std::size_t k,
                               const run_options& run) const = 0;
  virtual void find_exits(const exit_search& search, const run_options& run) const = 0;

  virtual position_lists lists(std::size_t k, const run_options& run) const {
    return by_position(neighbors(k, run), run);
  }

  position_lists by_position(const neighbor_graph& graph, const run_options& run) const {
    const std::span<const point_index> rows = order();
    const buffer<point_index> position(rows.size());
    for (point_index i = 0; i < rows.size(); ++i) position[rows[i]] = i;
    position_lists result{graph.k(), buffer<point_index>(rows.size() * graph.k())};
    parallel_for(rows.size(), 1U << 15U, run, "tree", [&](std::size_t i) {
      point_index* entry = &result.entries[i * result.k];
      for (const point_index row : graph.neighbors(rows[i])) *entry++ = position[row];
    });
    return result;
  }
};

}  // namespace graphdim::detail
