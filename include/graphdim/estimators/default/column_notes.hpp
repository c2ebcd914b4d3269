#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/result.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/points/provenance.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <optional>
#include <vector>

// Columns that are more likely bookkeeping or a slip of units than coordinates.

namespace graphdim::detail::joint {

/// Whether the values are the row numbers, or whole numbers that rise with them, as after some rows
/// were removed, or the row numbers in another order.
inline bool counts_rows(std::span<const double> values, std::span<const point_index> by_row,
                        std::size_t rows) {
  if (!std::ranges::all_of(values, [](double x) { return x == std::floor(x); })) return false;
  const auto rises = [&](point_index a, point_index b) { return values[a] < values[b]; };
  if (std::ranges::adjacent_find(by_row, std::not_fn(rises)) == by_row.end()) return true;
  std::vector<double> sorted(values.begin(), values.end());
  std::ranges::sort(sorted);
  return sorted.back() - sorted.front() < real(rows) &&
         std::ranges::adjacent_find(sorted) == sorted.end();
}

/// Expects the points' columns to be the user's varying columns.
inline std::optional<note> suspect_column(const point_block& points, const provenance& origin) {
  if (points.columns() < 2) return {};
  std::vector<point_index> by_row = first_indices(points.rows());
  std::ranges::sort(by_row, {}, [&](point_index i) { return origin.row_of_point[i]; });
  // A few hundred rows settle both questions, and keep the cost low on wide data.
  std::erase_if(by_row, [](point_index i) { return i >= 500; });
  std::vector<double> values(by_row.size());
  std::vector<double> variances;
  for (std::size_t c = 0; c < points.columns(); ++c) {
    for (std::size_t i = 0; i < values.size(); ++i) values[i] = points(i, c);
    const std::size_t column = origin.varying_columns[c];
    if (counts_rows(values, by_row, origin.rows)) {
      return note{
          "row-counter",
          text("Column ", column,
               " (counted from 0) counts the rows. Leave it out unless it is a coordinate."),
          column};
    }
    variances.push_back(std::pow(spread(values), 2));
  }
  const auto widest = std::ranges::max_element(variances);
  const double share = *widest / std::accumulate(variances.begin(), variances.end(), 0.0);
  if (!(share > 0.95)) return {};
  const std::size_t column =
      origin.varying_columns[static_cast<std::size_t>(widest - variances.begin())];
  return note{
      "dominant-column",
      text("Column ", column, " (counted from 0) holds over ",
           std::min(std::floor(100 * share), 99.0),
           "% of the variance and drowns the rest. Standardise the columns if their units differ."),
      column};
}

}  // namespace graphdim::detail::joint
