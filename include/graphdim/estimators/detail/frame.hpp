#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/detail/method_info.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <string>
#include <utility>
#include <vector>

// The first and the last step of every estimator.

namespace graphdim::detail {

/// Prepares the data, or throws if the method cannot use it.
inline dataset begin_estimate(const method_info& method, const data_source& source,
                              std::size_t min_points, const run_options& run,
                              std::size_t at_most = max_rows) {
  dataset data = source.prepare(run, at_most);
  if (!data.offers().covers(method.needs)) {
    fail(method.name, " is not valid for ", data.description(),
         "; these methods are: ", methods_valid_for(data.offers()));
  }
  require(data.size() >= min_points, method.name, " needs at least ", min_points,
          " distinct points with these options, but there are ", data.size(), " in ",
          data.origin().rows, " rows");
  return data;
}

/// The median distance to the last neighbour, for `dimension_estimate::scale`.
inline double median_last_distance(const neighbor_graph& graph) {
  std::vector<double> radii(graph.size());
  for (std::size_t i = 0; i < radii.size(); ++i) radii[i] = graph.distances(i).back();
  return ranked(std::move(radii), 0.5);
}

inline void note_input(const provenance& origin, dimension_estimate& result) {
  if (origin.duplicates > 0) {
    const std::string rounding =
        text(", of which ", origin.near_duplicates, " differed in the last bits");
    result.notes.push_back(
        {"duplicates-merged", text("Merged ", origin.duplicates,
                                   origin.duplicates == 1 ? " duplicate row" : " duplicate rows",
                                   origin.near_duplicates > 0 ? rounding : "", ".")});
  }
  if (!origin.metric) {
    result.notes.push_back({"not-a-metric",
                            "The distances break the triangle inequality. If they are squares, as "
                            "1 - cosine is, say so: squares halve the estimate."});
  }
}

/// Notes a value that the data cannot support, unless the method has said so in its own words.
inline void note_excess(const method_info& method, std::size_t columns,
                        dimension_estimate& result) {
  const auto add = [&](note extra) {
    if (std::ranges::count(result.notes, extra.code, &note::code) == 0)
      result.notes.push_back(std::move(extra));
  };
  const bool reads_distances_alone = !method.needs.locally_euclidean && !method.needs.coordinates;
  if (columns > 0 && result.value >= real(columns) + 0.5) {
    add({"exceeds-columns", text("The estimate is above the number of columns that vary, ", columns,
                                 ", which no dimension can be.")});
  } else if (reads_distances_alone && result.value > std::log2(real(result.rows_used))) {
    // Of fewer than 2^d points, every one is at the boundary.
    add({"few-points", text(result.rows_used, " points are too few to fill a space of this ",
                            "dimension, so this method reads low: take it as a lower bound.")});
  }
}

/// Rounds, restores the user's unit of length and records what was used. Throws if the value is
/// not a finite number, or is so large that only distances tied up to rounding can explain it.
inline dimension_estimate finish_estimate(const method_info& method, const dataset& data,
                                          dimension_estimate result) {
  const provenance& origin = data.origin();
  const std::size_t columns = origin.varying_columns.size();
  const double absurd = columns > 0 ? std::min(1000 * real(columns), 1e9) : 1e6;
  require(std::abs(result.value) < absurd, method.name,
          " is undefined on these points: too many distances tie; try a larger k or the default "
          "method");
  result.dimension = static_cast<int>(std::lround(result.value));
  if (result.scale) *result.scale *= origin.unit;
  if (result.noise) *result.noise *= origin.unit;
  result.points = origin.rows;
  result.columns = origin.columns;
  result.duplicates = origin.duplicates;
  if (result.rows_used == 0) result.rows_used = data.size();
  note_input(origin, result);
  note_excess(method, columns, result);
  return result;
}

}  // namespace graphdim::detail
