#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/views.hpp>
#include <span>
#include <vector>

namespace graphdim::detail {

/// Over the given rows, of which there must be two.
template <class Scalar>
std::vector<double> column_variances(matrix_view<Scalar> points,
                                     std::span<const point_index> rows) {
  std::vector<double> sums(points.columns());
  std::vector<double> variances(points.columns());
  const double count = real(rows.size());
  for (const point_index i : rows) {
    // Offsets from one of the points keep the digits that a large shift would take.
    for_each_fast(sums.size(), [row = points.row(i), origin = points.row(rows[0]),
                                sum = sums.data(), squares = variances.data()](std::size_t c) {
      const double offset = double{row[c]} - double{origin[c]};
      sum[c] += offset;
      squares[c] += offset * offset;
    });
  }
  for (std::size_t c = 0; c < sums.size(); ++c)
    variances[c] = (variances[c] - sums[c] * sums[c] / count) / (count - 1);
  return variances;
}

/// The standard deviation of each column.
inline std::vector<double> column_spreads(matrix_view<double> points) {
  std::vector<double> spreads = column_variances(points, first_indices(points.rows()));
  for (double& variance : spreads) variance = std::sqrt(variance);
  return spreads;
}

}  // namespace graphdim::detail
