#pragma once

#include <cstddef>
#include <graphdim/points/point_source.hpp>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Those rows, in that order, without a copy. Sparse rows stay sparse.
inline point_source select_rows(const point_source& all, std::vector<point_index> rows) {
  const std::size_t count = rows.size();
  if (all.is_sparse()) {
    return point_source::from_sparse_rows(
        count, all.columns(), all.fits_float(),
        [all, chosen = std::move(rows)](std::size_t row, sparse_row& out) {
          all.read_non_zeros(chosen[row], out);
        });
  }
  return point_source::from_rows(
      count, all.columns(), all.fits_float(),
      [all, chosen = std::move(rows)](std::size_t row, std::span<double> out) {
        all.read(chosen[row], out);
      });
}

}  // namespace graphdim::detail
