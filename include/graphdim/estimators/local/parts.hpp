#pragma once

#include <cstddef>
#include <graphdim/estimators/estimate.hpp>
#include <graphdim/estimators/local/types.hpp>
#include <vector>

namespace graphdim::detail {

/// Fills in `parts` and `part_of_row`. The default method sorts a sample of the rows into parts,
/// and each other row goes with the nearest of those. `data` is all of `source`.
inline void label_parts(const data_source& source, const dataset& data, local_estimate& result,
                        const run_options& run) {
  const dimension_estimate whole = estimate(source, {}, run);
  const provenance& origin = data.origin();
  result.parts = whole.parts;
  if (whole.parts.empty()) result.parts.push_back({whole.dimension, 1});
  result.part_of_row.assign(origin.rows, whole.parts.empty() ? 0 : max_rows);
  if (whole.parts.empty()) return;

  const auto first_copy = [&](std::size_t row) {
    return origin.first_copy ? (*origin.first_copy)[row] : row;
  };
  std::vector<point_index>& part_of = result.part_of_row;
  for (point_index part = 0; part < whole.part_rows.size(); ++part)
    for (const point_index row : whole.part_rows[part]) part_of[first_copy(row)] = part;
  std::vector<point_index> sorted;
  std::vector<point_index> others;
  for (point_index i = 0; i < data.size(); ++i)
    (part_of[origin.row_of_point[i]] < max_rows ? sorted : others).push_back(i);
  const neighbor_graph nearest = data.query(others, sorted, 1, run);
  for (std::size_t j = 0; j < others.size(); ++j)
    part_of[origin.row_of_point[others[j]]] =
        part_of[origin.row_of_point[sorted[nearest.neighbors(j)[0]]]];
  for (std::size_t row = 0; row < origin.rows; ++row) part_of[row] = part_of[first_copy(row)];
}

}  // namespace graphdim::detail
