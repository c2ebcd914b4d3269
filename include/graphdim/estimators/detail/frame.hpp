#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/defaulted.hpp>
#include <graphdim/estimators/detail/search_depth.hpp>
#include <graphdim/estimators/method_list.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <optional>
#include <vector>

// The first and the last step of every estimator. One that reads neighbours begins with
// `find_neighborhoods`, any other with `begin_estimate`, and each returns `finish_estimate`.

namespace graphdim::detail {

/// Prepares the data. Throws `unsupported_input` if it lacks what the method needs, and
/// `data_error` if it has too few points.
dataset begin_estimate(const method_info& method, const data_source& source, std::size_t min_points,
                       const run_options& run, std::size_t at_most = max_rows);

/// The k asked for, and the least that it may shrink to on a small sample.
struct neighbor_count {
  std::size_t wanted;
  std::size_t least = wanted;
};

/// A default k shrinks to fit. The user's own is met or refused.
template <std::size_t Default>
constexpr neighbor_count shrinking_if_default(defaulted<Default> k) {
  return {k, k.is_default() ? checked_neighbors : std::size_t{k}};
}

/// Prepared points, each with its nearest neighbours.
struct neighborhoods {
  dataset data;
  neighbor_graph graph{};     ///< Of the k in use.
  neighbor_graph searched{};  ///< Of that k, or of `checked_neighbors` if that is more.
  std::size_t wanted = 0;     ///< The k asked for.

  std::size_t size() const { return graph.size(); }
  std::size_t k() const { return graph.k(); }
  /// The distance from point i to a neighbour; the nearest has rank 1.
  double radius(std::size_t i, std::size_t rank) const { return graph.distances(i)[rank - 1]; }

  double mean_radius(std::size_t rank) const {
    double sum = 0;
    for (std::size_t i = 0; i < size(); ++i) sum += radius(i, rank);
    return sum / real(size());
  }
};

/// `begin_estimate`, and then the search.
neighborhoods find_neighborhoods(const method_info& method, const data_source& source,
                                 neighbor_count k, const run_options& run,
                                 std::size_t at_most = max_rows);

/// Adds the note, if there is one, unless one of its code says the same already.
void add_note(std::vector<note>& notes, std::optional<note> remark);

/// Throws the `data_error` of a method that has no value on these points. It gives `cause`, and
/// then names a suspect column or a far row in `searched`, or else gives `advice`.
[[noreturn]] void fail_undefined(const method_info& method, const dataset& data,
                                 const neighbor_graph& searched, const char* cause,
                                 const char* advice);

/// Rounds, restores the user's unit of length, records what was used, and adds notes on the input
/// and on the method's assumptions. `searched` holds the neighbours of the first points, if the
/// method found any. Throws `data_error` if the value is not a finite number, or is so large that
/// only distances tied up to rounding can explain it.
dimension_estimate finish_estimate(const method_info& method, const dataset& data,
                                   dimension_estimate result, const neighbor_graph& searched = {});

/// The same, with the mean distance to the last neighbour as the scale unless the result has one.
dimension_estimate finish_estimate(const method_info& method, const neighborhoods& hoods,
                                   dimension_estimate result);

/// Copies the counts and the notes into a result of another kind.
void record_use(const dimension_estimate& finished, auto& result) {
  result.points = finished.points;
  result.columns = finished.columns;
  result.rows_used = finished.rows_used;
  result.duplicates = finished.duplicates;
  result.notes = finished.notes;
}

}  // namespace graphdim::detail

#ifndef GRAPHDIM_COMPILED
#include <graphdim/estimators/detail/frame.ipp>
#endif
