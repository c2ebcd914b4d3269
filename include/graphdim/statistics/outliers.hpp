#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/points/row_passes.hpp>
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
};

/// If there are outliers, the centre is found again without the outer tenth of the points, since a
/// single wild row can drag it anywhere.
template <class Scalar>
cloud_bulk find_bulk(matrix_view<Scalar> points, const run_options& run = {.threads = 1}) {
  cloud_bulk bulk;
  const std::vector<point_index> all = first_indices(points.rows());
  std::vector<point_index> core = all;
  std::vector<double>& squares = bulk.squares;
  for (int round = 0; round < 3; ++round) {
    bulk.center = centroid_of(points, core, run);
    squares = squares_from(bulk.center, points, all, run);
    const double most = ranked(squares, 0.9);
    bulk.squared_limit = outlier_factor * outlier_factor * most;
    if (round == 0 && std::ranges::max(squares) <= bulk.squared_limit) break;
    core = all;
    std::erase_if(core, [&](point_index i) { return squares[i] > most; });
  }
  return bulk;
}

/// The other rows, in order.
template <class Scalar>
std::vector<point_index> without_outliers(matrix_view<Scalar> points,
                                          const run_options& run = {.threads = 1}) {
  const cloud_bulk bulk = find_bulk(points, run);
  std::vector<point_index> kept = first_indices(points.rows());
  std::erase_if(kept, [&](point_index i) { return bulk.squares[i] > bulk.squared_limit; });
  return kept;
}

}  // namespace graphdim::detail
