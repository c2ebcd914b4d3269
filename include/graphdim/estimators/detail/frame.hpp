#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/graph/dataset.hpp>
#include <string_view>

// The first and the last step of every estimator.

namespace graphdim::detail {

/// The name of a method, and what it needs from its input.
struct method_info {
  std::string_view name;
  abilities needs{};
};

/// Prepares the data, or throws if the method cannot use it.
inline dataset begin_estimate(const method_info& method, const data_source& source,
                              std::size_t min_points, const run_options& run,
                              std::size_t at_most = max_rows) {
  dataset data = source.prepare(run, at_most);
  require(data.offers().covers(method.needs), method.name, " is not valid for ",
          data.description());
  require(data.size() >= min_points, method.name, " needs at least ", min_points,
          " distinct points with these options, but there are ", data.size(), " in ",
          data.origin().rows, " rows");
  return data;
}

/// Rounds, restores the user's unit of length and records what was used. Throws if the value is
/// not a finite number.
inline dimension_estimate finish_estimate(const method_info& method, const dataset& data,
                                          dimension_estimate result) {
  require(std::abs(result.value) < 1e9, method.name,
          " is undefined on these points: too many distances tie; try a larger k or the default "
          "method");
  const provenance& origin = data.origin();
  result.dimension = static_cast<int>(std::lround(result.value));
  if (result.scale) *result.scale *= origin.unit;
  if (result.noise) *result.noise *= origin.unit;
  result.points = origin.rows;
  result.columns = origin.columns;
  result.duplicates = origin.duplicates;
  if (result.rows_used == 0) result.rows_used = data.size();
  if (origin.duplicates > 0) {
    result.notes.push_back({"duplicates-merged", text("Merged ", origin.duplicates, " duplicate ",
                                                      origin.duplicates == 1 ? "row." : "rows.")});
  }
  return result;
}

}  // namespace graphdim::detail
