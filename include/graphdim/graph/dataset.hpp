#pragma once

#include <concepts>
#include <cstddef>
#include <graphdim/core/config.hpp>
#include <graphdim/core/random.hpp>  // comes with every estimator, as the examples expect
#include <graphdim/graph/knn_graph.hpp>
#include <graphdim/graph/space.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <memory>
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
  /// Copies the points, or a random `at_most` of the distinct ones. A large sparse matrix stays
  /// sparse.
  explicit dataset(const point_source& points, const run_options& run = {},
                   std::size_t at_most = max_rows);

  dataset(std::shared_ptr<const detail::space> space, provenance origin);

  /// The number of distinct points.
  std::size_t size() const { return space_->size(); }
  std::size_t max_neighbors() const { return space_->max_neighbors(); }
  const provenance& origin() const;
  abilities offers() const { return space_->offers(); }
  std::string description() const { return space_->description(); }

  /// Searches only if no earlier call asked for as many: ask for the largest k first. No lock is
  /// held during a search, so a callback may use the dataset, and two threads that ask at the same
  /// moment both search.
  neighbor_graph neighbors(std::size_t k, const run_options& run = {}) const;

  /// Built once, from the neighbour graph if there is one. It lives as long as the dataset.
  const spanning_tree& tree(const run_options& run = {}) const;

  /// For each of `queries`, its k nearest of `among`, as positions in `among`.
  neighbor_graph query(std::span<const point_index> queries, std::span<const point_index> among,
                       std::size_t k, const run_options& run = {}) const;

  double distance(std::size_t i, std::size_t j) const { return space_->distance(i, j); }
  /// Needs `offers().locally_euclidean`. Without `offers().coordinates` they keep short distances
  /// only, and their columns are not those of `origin().varying_columns`. Points that stayed
  /// sparse give a new dense copy, or throw `unsupported_input` if it is too large.
  point_block coordinates() const { return space_->coordinates(); }
  /// The points in the columns of `origin().varying_columns`, under any metric. Empty for input
  /// that has no coordinates, or that stayed sparse.
  std::optional<point_block> given_columns() const { return space_->given_columns(); }

  /// The given points in that order. Their own cache starts with what this one's graph tells.
  dataset subset(std::span<const point_index> points,
                 const run_options& run = {.threads = 1}) const;

  /// A random sample of at most `count` points. Smaller samples are prefixes of larger ones.
  dataset sample(std::size_t count) const;

  /// With a time window, as many points as can be had with no two inside it; otherwise all. Call it
  /// before treating `coordinates()` as a random sample.
  dataset independent() const;

  /// For inputs that wrap another.
  const std::shared_ptr<const detail::space>& space() const { return space_; }

 private:
  struct shared_state;

  std::shared_ptr<const detail::space> space_;
  std::shared_ptr<shared_state> state_;
};

/// What every estimator takes: a `dataset`, or any point container, which it borrows.
class data_source {
 public:
  // NOLINTBEGIN(google-explicit-constructor)
  data_source(const dataset& prepared) : prepared_(prepared) {}
  template <std::convertible_to<point_source> Points>
  data_source(const Points& points) : points_(std::in_place, points) {}
  // NOLINTEND(google-explicit-constructor)

  /// The caller's rows as they were given: unchecked, in order, with their duplicates. Null for a
  /// `dataset`.
  const point_source* points() const { return points_ ? &*points_ : nullptr; }

  /// All the distinct points, or a random `at_most` of them.
  dataset prepare(const run_options& run, std::size_t at_most = max_rows) const;

 private:
  std::optional<point_source> points_;
  std::optional<dataset> prepared_;
};

}  // namespace graphdim

#ifndef GRAPHDIM_COMPILED
#include <graphdim/graph/dataset.ipp>
#endif
