#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <graphdim/points/matrix.hpp>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::detail::joint {

inline double average(std::span<const double> values) {
  return std::accumulate(values.begin(), values.end(), 0.0) / real(values.size());
}

inline double spread(std::span<const double> values) {
  const double mean = average(values);
  double sum = 0;
  for (const double value : values) sum += (value - mean) * (value - mean);
  return std::sqrt(sum / real(values.size()));
}

/// The order statistic nearest to the quantile.
inline double ranked(std::vector<double> values, double share) {
  const auto at = values.begin() + std::lround(share * real(values.size() - 1));
  std::nth_element(values.begin(), at, values.end());
  return *at;
}

inline double squared_length(std::span<const double> x) {
  return std::inner_product(x.begin(), x.end(), x.begin(), 0.0);
}

/// The given rows, widened to double.
template <class Scalar>
matrix<double> rows_of(matrix_view<Scalar> points, std::span<const point_index> rows) {
  matrix<double> chosen(rows.size(), points.columns());
  for (std::size_t i = 0; i < rows.size(); ++i)
    std::ranges::copy(points.row(rows[i]), chosen.row(i).begin());
  return chosen;
}

}  // namespace graphdim::detail::joint
