#pragma once

#include <cstddef>
#include <functional>
#include <graphdim/core/index.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/detail/search/nearest_list.hpp>
#include <graphdim/points/point_block.hpp>
#include <limits>
#include <span>
#include <string_view>

// The search engine starts here. docs/search-engine.md maps its files and defines its words.

namespace graphdim::detail {

inline constexpr point_index no_point = std::numeric_limits<point_index>::max();

/// The label that all these have, or `no_point`. A query skips a node whose points share its own.
inline point_index shared_label(std::span<const point_index> labels) {
  point_index differing = 0;
  for (const point_index label : labels) differing |= label ^ labels[0];
  return differing == 0 ? labels[0] : no_point;
}

/// One batch of questions to a searcher: the k nearest points to each query. The queries are
///
/// - by default every point, named by position, and each skips itself;
/// - or outside points, named by their number in the job, which skip nothing;
/// - or the `askers`, named by position, and each skips its whole component.
struct search_job {
  std::size_t k = 1;

  /// Outside points: coordinates of the searcher's own scalar type or, for a searcher that knows
  /// distances alone, rows of its distance function.
  const point_block* queries = nullptr;
  std::span<const point_index> query_rows{};

  std::span<const point_index> askers{};   ///< Rising positions.
  const point_index* component = nullptr;  ///< By position. Set together with `askers`.

  /// If set, points beyond this may be left out of a query's list.
  std::function<double(point_index)> radius{};

  /// Called once for each query, from any thread.
  std::function<void(point_index, const found_points&)> answer{};
  /// A hint that the answer to this query comes soon.
  std::function<void(point_index)> prepare = [](point_index) {};

  bool is_outside() const { return queries != nullptr || !query_rows.empty(); }
  std::string_view stage() const { return component ? "tree" : "neighbours"; }
  /// The number of queries, for a searcher of so many points.
  std::size_t count(std::size_t points) const {
    if (is_outside()) return queries ? queries->rows() : query_rows.size();
    return component ? askers.size() : points;
  }
  /// A query skips the points that carry its own label.
  point_index label_of(point_index position) const {
    return component ? component[position] : position;
  }
};

/// An index over fixed points, under any distance. Every kind gives exact answers, ordered by
/// (distance, row). A search changes nothing in it, so several may run at once.
class searcher {
 public:
  virtual ~searcher() = default;

  /// The row at each position.
  virtual std::span<const point_index> order() const = 0;
  /// Between two positions: the very number that a search reports.
  virtual double distance(point_index a, point_index b) const = 0;
  virtual void search(const search_job& job, const run_options& run) const = 0;
};

}  // namespace graphdim::detail
