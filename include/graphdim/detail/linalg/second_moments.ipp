#pragma once

#include <cstddef>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/row_passes.hpp>
#include <vector>

namespace graphdim::detail {

GRAPHDIM_INLINE std::vector<double> column_means(const point_block& points,
                                                 const run_options& run) {
  return points.visit(
      [&](auto view) { return centroid_of(view, first_indices(view.rows()), run, view.data()); });
}

GRAPHDIM_INLINE matrix<double> centered_rows(const point_block& points) {
  const std::vector<double> means = column_means(points);
  matrix<double> centered(points.rows(), points.columns());
  points.visit([&](auto view) {
    for (std::size_t i = 0; i < view.rows(); ++i) {
      for_each_fast(means.size(), [to = centered.row(i), row = view.row(i), mean = means.data()](
                                      std::size_t c) { to[c] = row[c] - mean[c]; });
    }
  });
  return centered;
}

GRAPHDIM_INLINE matrix<double> scatter_matrix(const point_block& points, const run_options& run) {
  return self_products({points, true, column_means(points, run)}, run);
}

GRAPHDIM_INLINE matrix<double> second_moments(const point_block& points, const run_options& run) {
  return self_products({points, !is_wide(points), column_means(points, run)}, run);
}

}  // namespace graphdim::detail
