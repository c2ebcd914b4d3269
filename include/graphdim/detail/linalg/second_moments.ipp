#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <utility>
#include <vector>

namespace graphdim::detail {

GRAPHDIM_INLINE std::vector<double> column_means(const point_block& points) {
  return points.visit([](auto view) {
    // Summing offsets from one of the points keeps the digits that a large shift would take.
    std::vector<double> means(view.columns());
    for (std::size_t i = 0; i < view.rows(); ++i) {
      for (std::size_t c = 0; c < means.size(); ++c)
        means[c] += static_cast<double>(view(i, c)) - static_cast<double>(view(0, c));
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
    for (std::size_t i = 0; i < view.rows(); ++i)
      for (std::size_t c = 0; c < means.size(); ++c) centered(i, c) = view(i, c) - means[c];
  });
  return centered;
}

/// Adds the products of the rows to the lower triangle of `sums`, and a little above it.
inline void add_lower_products(const matrix<double>& rows, matrix<double>& sums,
                               const run_options& run) {
  constexpr std::size_t band = 96;
  for (std::size_t first = 0; first < rows.rows(); first += band) {
    const matrix<double> part = row_products<double>(
        {rows.row(first).data(), rows.rows() - first, rows.columns()},
        {rows.row(first).data(), std::min(band, rows.rows() - first), rows.columns()}, run);
    for (std::size_t i = 0; i < part.rows(); ++i)
      for (std::size_t j = 0; j < part.columns(); ++j) sums(first + i, first + j) += part(i, j);
  }
}

GRAPHDIM_INLINE matrix<double> scatter_matrix(const point_block& points, const run_options& run) {
  constexpr std::size_t block = 256;
  const std::vector<double> means = column_means(points);
  const std::size_t columns = points.columns();
  // The shares do not depend on the thread count, and so neither does the order of summation.
  // The budget caps the entries of all their sums, and is the least work that repays a thread.
  constexpr std::size_t budget = 1U << 23U;
  const std::size_t shares = std::clamp<std::size_t>(budget / (columns * columns), 2, 16);
  const std::size_t grain = std::max(points.rows() / shares, budget / (columns * columns)) + 1;
  std::vector<matrix<double>> sums((points.rows() + grain - 1) / grain, {columns, columns});
  parallel_chunks(points.rows(), grain, run, "covariance", [&](loop_chunk share) {
    for (std::size_t begin = share.begin; begin < share.end; begin += block) {
      matrix<double> transposed(columns, std::min(block, share.end - begin));
      points.visit([&](auto view) {
        for (std::size_t c = 0; c < columns; ++c) {
          for (std::size_t i = 0; i < transposed.columns(); ++i)
            transposed(c, i) = view(begin + i, c) - means[c];
        }
      });
      add_lower_products(transposed, sums[share.begin / grain], nested(run, run.seed));
    }
  });
  for (std::size_t s = 1; s < sums.size(); ++s)
    for (std::size_t e = 0; e < columns * columns; ++e) sums[0].values()[e] += sums[s].values()[e];
  for (std::size_t i = 0; i < columns; ++i)
    for (std::size_t j = 0; j < i; ++j) sums[0](j, i) = sums[0](i, j);
  return std::move(sums[0]);
}

GRAPHDIM_INLINE matrix<double> second_moments(const point_block& points, const run_options& run) {
  if (!is_wide(points)) return scatter_matrix(points, run);
  const matrix<double> centered = centered_rows(points);
  return row_products(centered.view(), centered.view(), run);
}

}  // namespace graphdim::detail
