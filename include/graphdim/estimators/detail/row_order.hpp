#pragma once

#include <cstddef>
#include <graphdim/core/error.hpp>
#include <graphdim/estimators/local/types.hpp>
#include <graphdim/points/provenance.hpp>
#include <vector>

namespace graphdim::detail {

/// From the points' order to the user's, with duplicates filled in.
inline std::vector<local_point> in_row_order(const provenance& origin,
                                             const std::vector<local_point>& by_point) {
  std::vector<local_point> rows(origin.rows);
  for (std::size_t i = 0; i < by_point.size(); ++i) rows[origin.row_of_point[i]] = by_point[i];
  for (std::size_t row = 0; row < rows.size(); ++row) {
    if (origin.first_copy) rows[row] = rows[(*origin.first_copy)[row]];
    require<unsupported_input>(rows[row].k > 0,
                               "local needs every row, but this dataset is a sample of them");
  }
  return rows;
}

}  // namespace graphdim::detail
