#pragma once

#include <graphdim/graph/dataset.hpp>
#include <graphdim/graph/detail/euclidean_space.hpp>
#include <graphdim/graph/detail/sparse_space.hpp>
#include <graphdim/graph/detail/subgraph.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <mutex>
#include <utility>

namespace graphdim {
namespace detail {

inline void require_points(std::span<const point_index> indices, std::size_t size) {
  for (const point_index i : indices)
    require(i < size, "there is no point ", i, " among the dataset's ", size, " distinct points");
}

}  // namespace detail

struct dataset::shared_state {
  explicit shared_state(provenance rows) : origin(std::move(rows)) {}

  neighbor_graph cached_graph() {
    const std::scoped_lock lock(mutex);
    return graph;
  }

  provenance origin;
  std::mutex mutex;  ///< For the two graphs. Never held while the caller's code may run.
  neighbor_graph graph;
  std::optional<spanning_tree> tree;  ///< Set once, because callers keep references to it.
};

GRAPHDIM_INLINE dataset::dataset(const point_source& points, const run_options& run,
                                 std::size_t at_most) {
  auto found = detail::find_distinct_points(points, at_most, run, /*may_stay_sparse=*/true);
  if (found.sparse.rows.empty()) {
    space_ = std::make_shared<detail::euclidean_space>(std::move(found.points));
  } else {
    space_ = std::make_shared<detail::sparse_space>(std::move(found.sparse));
  }
  state_ = std::make_shared<shared_state>(std::move(found.origin));
}

GRAPHDIM_INLINE dataset::dataset(std::shared_ptr<const detail::space> space, provenance origin)
    : space_(std::move(space)), state_(std::make_shared<shared_state>(std::move(origin))) {}

GRAPHDIM_INLINE const provenance& dataset::origin() const { return state_->origin; }

GRAPHDIM_INLINE neighbor_graph dataset::neighbors(std::size_t k, const run_options& run) const {
  detail::require_neighbors(k, max_neighbors());
  neighbor_graph graph = state_->cached_graph();
  if (graph.k() < k) {
    graph = space_->neighbors(k, run);
    const std::scoped_lock lock(state_->mutex);
    if (state_->graph.k() < graph.k()) state_->graph = graph;
  }
  return graph.nearest(k);
}

GRAPHDIM_INLINE const spanning_tree& dataset::tree(const run_options& run) const {
  if (const std::scoped_lock lock(state_->mutex); state_->tree) return *state_->tree;
  const neighbor_graph known = state_->cached_graph();
  spanning_tree built = space_->tree(known.k() > 0 ? &known : nullptr, run);
  const std::scoped_lock lock(state_->mutex);
  if (!state_->tree) state_->tree = std::move(built);
  return *state_->tree;
}

GRAPHDIM_INLINE neighbor_graph dataset::query(std::span<const point_index> queries,
                                              std::span<const point_index> among, std::size_t k,
                                              const run_options& run) const {
  detail::require_neighbors(k, among.size());
  detail::require_points(queries, size());
  detail::require_points(among, size());
  if (queries.empty()) return {0, k};
  return space_->query(queries, among, k, run);
}

GRAPHDIM_INLINE dataset dataset::subset(std::span<const point_index> points,
                                        const run_options& run) const {
  detail::require_points(points, size());
  const provenance& all = origin();
  provenance part{.rows = all.rows,
                  .columns = all.columns,
                  .duplicates = all.duplicates,
                  .first_copy = all.first_copy,
                  .varying_columns = all.varying_columns,
                  .unit = all.unit,
                  .near_duplicates = all.near_duplicates,
                  .metric = all.metric};
  for (const point_index i : points) part.row_of_point.push_back(all.row_of_point[i]);
  dataset chosen(space_->subset(points), std::move(part));
  if (offers().any_distance && offers().tree)  // then the lists name the nearest of all the points
    chosen.state_->graph = detail::subgraph(state_->cached_graph(), points, run);
  return chosen;
}

GRAPHDIM_INLINE dataset dataset::sample(std::size_t count) const {
  return count >= size() ? *this : subset(detail::first_indices(count));
}

GRAPHDIM_INLINE dataset dataset::independent() const {
  const auto points = space_->independent_points();
  return points ? subset(*points) : *this;
}

GRAPHDIM_INLINE dataset data_source::prepare(const run_options& run, std::size_t at_most) const {
  return points_ ? dataset(*points_, run, at_most) : prepared_.value().sample(at_most);
}

}  // namespace graphdim
