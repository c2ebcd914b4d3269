#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/views.hpp>
#include <graphdim/statistics/summaries.hpp>
#include <span>
#include <vector>

// Rows that lie far outside the bulk of a cloud.

namespace graphdim::detail {

/// An outlier is this many times as far from the centre as 90% of the points are.
inline constexpr double outlier_factor = 5;

struct cloud_bulk {
  std::vector<double> center;
  double squared_limit = 0;     ///< Outliers are farther from the centre.
  std::vector<double> squares;  ///< Each point's squared distance from it.

  template <class Scalar>
  double squared_distance(std::span<const Scalar> point) const {
    return sum_of_squares(center.size(), [&](std::size_t c) { return point[c] - center[c]; });
  }
};

/// If there are outliers, the centre is found again without the outer tenth of the points, since a
/// single wild row can drag it anywhere.
template <class Scalar>
cloud_bulk find_bulk(matrix_view<Scalar> points) {
  cloud_bulk bulk;
  std::vector<point_index> core = first_indices(points.rows());
  std::vector<double>& squares = bulk.squares;
  squares.resize(points.rows());
  for (int round = 0; round < 3; ++round) {
    bulk.center.assign(points.columns(), 0);
    for (const point_index i : core) {
      for_each_fast(points.columns(), [sums = bulk.center.data(),
                                       row = points.row(i)](std::size_t c) { sums[c] += row[c]; });
    }
    for (double& sum : bulk.center) sum /= real(core.size());
    for (std::size_t i = 0; i < points.rows(); ++i)
      squares[i] = bulk.squared_distance(points.row(i));
    const double most = ranked(squares, 0.9);
    bulk.squared_limit = outlier_factor * outlier_factor * most;
    if (round == 0 && std::ranges::max(squares) <= bulk.squared_limit) break;
    core = first_indices(points.rows());
    std::erase_if(core, [&](point_index i) { return squares[i] > most; });
  }
  return bulk;
}

/// The other rows, in order.
template <class Scalar>
std::vector<point_index> without_outliers(matrix_view<Scalar> points) {
  const cloud_bulk bulk = find_bulk(points);
  std::vector<point_index> kept = first_indices(points.rows());
  std::erase_if(kept, [&](point_index i) { return bulk.squares[i] > bulk.squared_limit; });
  return kept;
}

}  // namespace graphdim::detail
