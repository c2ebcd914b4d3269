#pragma once

#include <concepts>
#include <cstddef>
#include <graphdim/graph/detail/euclidean_space.hpp>
#include <graphdim/graph/space.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <string>
#include <utility>

namespace graphdim {

/// Points prepared once for many estimators: checked, without duplicates, in seeded random order
/// (so any prefix is a random sample, and ties never follow the file), with their graphs cached.
/// Copies share the points and the cache, and may be used from several threads.
/// Indices are those of the prepared points and lengths are in `origin().unit`.
class dataset {
 public:
  /// Copies the points, or a random `at_most` of the distinct ones.
  explicit dataset(const point_source& points, const run_options& run = {},
                   std::size_t at_most = max_rows)
      : dataset(detail::find_distinct_points(points, at_most, run)) {}

  dataset(std::shared_ptr<const detail::space> space, provenance origin)
      : state_(std::make_shared<state>(std::move(space), std::move(origin))) {}

  /// The number of distinct points.
  std::size_t size() const { return state_->space->size(); }
  std::size_t max_neighbors() const { return state_->space->max_neighbors(); }
  const provenance& origin() const { return state_->origin; }
  abilities offers() const { return state_->space->offers(); }
  std::string description() const { return state_->space->description(); }

  /// Searches only if no earlier call asked for as many: ask for the largest k first.
  neighbor_graph neighbors(std::size_t k, const run_options& run = {}) const {
    detail::require_neighbors(k, max_neighbors());
    const std::scoped_lock lock(state_->mutex);
    if (state_->graph.k() < k) state_->graph = state_->space->neighbors(k, run);
    return state_->graph.nearest(k);
  }

  /// Built once, from the neighbour graph if there is one.
  const spanning_tree& tree(const run_options& run = {}) const {
    const std::scoped_lock lock(state_->mutex);
    if (!state_->tree)
      state_->tree = state_->space->tree(state_->graph.k() > 0 ? &state_->graph : nullptr, run);
    return *state_->tree;
  }

  /// For each of `queries`, its k nearest of `among`, as positions in `among`.
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run = {}) const {
    detail::require_neighbors(k, among.size());
    return state_->space->query(queries, among, k, run);
  }

  double distance(std::size_t i, std::size_t j) const { return state_->space->distance(i, j); }
  /// Needs `offers().locally_euclidean`. Without `offers().coordinates` they keep short distances
  /// only, and their columns are not those of `origin().varying_columns`.
  point_block coordinates() const { return state_->space->coordinates(); }

  /// The given points in the given order, with a cache of their own.
  dataset subset(std::span<const point_index> points) const {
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
    return {state_->space->subset(points), std::move(part)};
  }

  /// A random sample of at most `count` points. Smaller samples are prefixes of larger ones.
  dataset sample(std::size_t count) const {
    return count >= size() ? *this : subset(detail::first_indices(count));
  }

  /// With a time window, as many points as can be had with no two inside it; otherwise all. Call it
  /// before treating `coordinates()` as a random sample.
  dataset independent() const {
    const auto points = state_->space->independent_points();
    return points ? subset(*points) : *this;
  }

  /// For inputs that wrap another.
  const std::shared_ptr<const detail::space>& space() const { return state_->space; }

 private:
  struct state {
    state(std::shared_ptr<const detail::space> points, provenance rows)
        : space(std::move(points)), origin(std::move(rows)) {}

    std::shared_ptr<const detail::space> space;
    provenance origin;
    std::mutex mutex;
    neighbor_graph graph;
    std::optional<spanning_tree> tree;
  };

  explicit dataset(detail::distinct_points found)
      : dataset(std::make_shared<detail::euclidean_space>(std::move(found.points)),
                std::move(found.origin)) {}

  std::shared_ptr<state> state_;
};

/// What every estimator takes: a `dataset`, or any point container, which it borrows.
class data_source {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  data_source(const dataset& prepared) : prepared_(prepared) {}
  template <std::convertible_to<point_source> Points>
  data_source(const Points& points) : points_(point_source(points)) {}
  // NOLINTEND(google-explicit-constructor)

  /// All the distinct points, or a random `at_most` of them.
  dataset prepare(const run_options& run, std::size_t at_most = max_rows) const {
    return points_ ? dataset(*points_, run, at_most) : prepared_.value().sample(at_most);
  }

 private:
  std::optional<point_source> points_;
  std::optional<dataset> prepared_;
};

}  // namespace graphdim
