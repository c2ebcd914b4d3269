#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/core/index.hpp>
#include <graphdim/core/run_options.hpp>
#include <graphdim/graph/neighbor_graph.hpp>
#include <graphdim/graph/spanning_tree.hpp>
#include <graphdim/points/point_block.hpp>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

namespace graphdim {

/// What a kind of input can give, or what a method needs, beyond distances to neighbours.
struct abilities {
  bool neighbor_identities = false;  ///< Which points the neighbours are, with lists of their own.
  bool any_distance = false;         ///< The distance of any pair, and searches in subsets.
  bool tree = false;                 ///< The minimum spanning tree.
  bool locally_euclidean = false;    ///< Small neighbourhoods have Euclidean geometry.
  bool coordinates = false;          ///< Coordinates whose Euclidean distance is the distance.

  static constexpr abilities all() { return {true, true, true, true, true}; }

  constexpr bool covers(const abilities& needs) const {
    return neighbor_identities >= needs.neighbor_identities && any_distance >= needs.any_distance &&
           tree >= needs.tree && locally_euclidean >= needs.locally_euclidean &&
           coordinates >= needs.coordinates;
  }
};

namespace detail {

/// Distinct points and a way to measure them. Each kind of input implements this, and a program
/// compiles only the kinds that it uses. Callers check `offers` first.
class space {
 public:
  virtual ~space() = default;

  /// For messages, such as "Manhattan distances".
  virtual std::string description() const = 0;
  virtual abilities offers() const = 0;
  virtual std::size_t size() const = 0;
  /// The largest k that `neighbors` accepts.
  virtual std::size_t max_neighbors() const { return size() == 0 ? 0 : size() - 1; }

  /// At least k neighbours for each point.
  virtual neighbor_graph neighbors(std::size_t k, const run_options& run) const = 0;
  virtual std::shared_ptr<const space> subset(std::span<const point_index> points) const = 0;

  virtual double distance(std::size_t /*i*/, std::size_t /*j*/) const { lacks("other distances"); }
  /// Writes a row for each of `from`, with its `distance` to each of `to`.
  virtual void distances(std::span<const point_index> from, std::span<const point_index> to,
                         double* out, const run_options& /*run*/) const {
    for (const point_index i : from)
      for (const point_index j : to) *out++ = i == j ? 0 : distance(i, j);
  }
  /// For each of `queries`, its k nearest of `among`, as positions in `among`.
  virtual neighbor_graph query(std::span<const point_index> /*queries*/,
                               std::span<const point_index> /*among*/, std::size_t /*k*/,
                               const run_options& /*run*/) const {
    lacks("new searches");
  }
  /// `known` is the result of `neighbors`, or null.
  virtual spanning_tree tree(const neighbor_graph* /*known*/, const run_options& /*run*/) const {
    lacks("a spanning tree");
  }
  /// Euclidean coordinates. A space that is only locally Euclidean returns an embedding that
  /// keeps short distances.
  virtual point_block coordinates() const { lacks("Euclidean coordinates"); }
  /// The points in the columns that they were given in, whatever the distance, if there are any.
  virtual std::optional<point_block> given_columns() const { return {}; }
  /// Rising indices of points that are independent of each other, unless all are.
  virtual std::optional<std::vector<point_index>> independent_points() const { return {}; }

 private:
  [[noreturn]] void lacks(const char* what) const {
    fail<unsupported_input>(what, " cannot be had from ", description());
  }
};

}  // namespace detail
}  // namespace graphdim
