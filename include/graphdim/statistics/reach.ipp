#pragma once

#include <atomic>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/statistics/mutual_neighbors.hpp>
#include <graphdim/statistics/reach.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim {
namespace detail {

/// The points that are one step from each point. A mutual pair is listed twice.
class adjacency {
 public:
  adjacency(const neighbor_graph& graph, graph_direction direction) : starts_(in_degrees(graph)) {
    const bool both_ways = direction == graph_direction::undirected;
    std::size_t end = 0;
    for (std::size_t& start : starts_) start = end += graph.k() + (both_ways ? start : 0);
    starts_.push_back(end);
    targets_.resize(end);
    for (point_index i = 0; i < graph.size(); ++i) {
      for (const point_index neighbor : graph.neighbors(i)) {
        targets_[--starts_[i]] = neighbor;
        if (both_ways) targets_[--starts_[neighbor]] = i;
      }
    }
  }

  std::span<const point_index> of(std::size_t i) const {
    return {targets_.data() + starts_[i], starts_[i + 1] - starts_[i]};
  }

 private:
  std::vector<std::size_t> starts_;
  std::vector<point_index> targets_;
};

/// Breadth-first walks that reuse their scratch space.
class graph_walker {
 public:
  explicit graph_walker(std::size_t size) : last_walk_(size), found_(size + 1) {}

  std::size_t reach(const adjacency& links, point_index start, std::size_t steps) {
    const point_index walk = start + 1;
    found_[0] = start;
    last_walk_[start] = walk;
    std::size_t count = 1;
    for (std::size_t step = 0, next = 0; step < steps && next < count; ++step) {
      for (const std::size_t end = count; next < end; ++next) {
        for (const point_index point : links.of(found_[next])) {
          found_[count] = point;  // a branch on whether it is new would often be mispredicted
          count += std::exchange(last_walk_[point], walk) != walk ? 1U : 0U;
        }
      }
    }
    return count - 1;
  }

 private:
  std::vector<point_index> last_walk_;  ///< That came to each point.
  std::vector<point_index> found_;
};

}  // namespace detail

GRAPHDIM_INLINE double mean_reach(const neighbor_graph& graph, std::size_t j,
                                  graph_direction direction, const run_options& run) {
  detail::require<option_error>(j >= 1, "j is 0; reach needs at least 1 step");
  const detail::adjacency links(graph, direction);
  std::atomic<std::size_t> total = 0;
  const std::size_t grain = 4096 + graph.size() / 32;  // each chunk clears a number a point
  parallel_chunks(graph.size(), grain, run, "reach", [&](loop_chunk share) {
    detail::graph_walker walker(graph.size());
    std::size_t sum = 0;
    for (std::size_t i = share.begin; i < share.end; ++i)
      sum += walker.reach(links, static_cast<point_index>(i), j);
    total += sum;
  });
  return detail::real(total) / detail::real(graph.size());
}

}  // namespace graphdim
