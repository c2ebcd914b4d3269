#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/dataset.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The other points near one point, from near to far.
struct near_points {
  std::span<const point_index> points;
  std::span<const double> distances;

  static near_points in(const neighbor_graph& graph, std::size_t i) {
    return {graph.neighbors(i), graph.distances(i)};
  }
  std::size_t size() const { return points.size(); }
  near_points first(std::size_t count) const {
    return {points.first(count), distances.first(count)};
  }
  near_points without_first() const { return {points.subspan(1), distances.subspan(1)}; }
};

/// Returns whether the list was long enough. It must do with one that `is_last`.
using list_reader = std::function<bool(point_index point, near_points near, bool is_last)>;

/// For a neighbourhood whose size is not known beforehand. Gives `read` ever longer lists for each
/// of `pending`, from k to `most` of the first `among` points, on any thread. It holds few lists at
/// a time.
inline void search_widening(const dataset& data, std::vector<point_index> pending,
                            std::size_t among, std::size_t k, std::size_t most,
                            const run_options& run, const list_reader& read) {
  constexpr std::size_t most_entries = std::size_t{1} << 23U;
  const std::vector<point_index> candidates = first_indices(among);
  const std::size_t longest = std::min({most + 1, among, data.max_neighbors() + 1});
  for (std::size_t length = k + 1; !pending.empty(); length *= 3) {  // with the point itself
    length = std::min(length, longest);
    std::vector<char> is_done(pending.size());
    const std::size_t batch = 1 + most_entries / length;
    for (std::size_t first = 0; first < pending.size(); first += batch) {
      const auto part = std::span(pending).subspan(first, std::min(batch, pending.size() - first));
      const neighbor_graph found = data.query(part, candidates, length, run);
      parallel_for(part.size(), 32, run, "estimating", [&](std::size_t i) {
        const near_points near = near_points::in(found, i);
        const bool has_self = near.points[0] == part[i];
        is_done[first + i] = static_cast<char>(
            read(part[i], has_self ? near.without_first() : near, length == longest));
      });
    }
    std::vector<point_index> left;
    for (std::size_t i = 0; i < pending.size() && length < longest; ++i)
      if (is_done[i] == 0) left.push_back(pending[i]);
    pending = std::move(left);
  }
}

}  // namespace graphdim::detail
