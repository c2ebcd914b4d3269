#pragma once

#include <cstddef>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <vector>

namespace graphdim::detail {

GRAPHDIM_INLINE std::vector<double> column_means(const point_block& points) {
  return points.visit([](auto view) {
    // Summing offsets from one of the points keeps the digits that a large shift would take.
    std::vector<double> means(view.columns());
    for (std::size_t i = 0; i < view.rows(); ++i) {
      for_each_fast(means.size(),
                    [sum = means.data(), row = view.row(i), origin = view.row(0)](std::size_t c) {
                      sum[c] += double{row[c]} - double{origin[c]};
                    });
    }
    for (std::size_t c = 0; c < means.size(); ++c)
      means[c] = view(0, c) + means[c] / real(view.rows());
    return means;
  });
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
  return self_products({points, true, column_means(points)}, run);
}

GRAPHDIM_INLINE matrix<double> second_moments(const point_block& points, const run_options& run) {
  return self_products({points, !is_wide(points), column_means(points)}, run);
}

}  // namespace graphdim::detail
