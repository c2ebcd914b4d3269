#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/graph/detail/products.hpp>
#include <graphdim/points/matrix.hpp>
#include <graphdim/points/point_block.hpp>
#include <graphdim/statistics/symmetric_eigen.hpp>
#include <optional>
#include <vector>

// Principal components of a cloud and of a patch.

namespace graphdim::detail {

/// Eigenvalues below this share of the largest are rounding error.
inline constexpr double spectrum_floor = 1e-12;

inline eigen_decomposition<double> decompose(const matrix<double>& symmetric, bool with_vectors) {
  const auto size = static_cast<Eigen::Index>(symmetric.rows());
  Eigen::MatrixXd copy(size, size);
  std::ranges::copy(symmetric.values(), copy.data());
  return symmetric_eigen(copy, with_vectors);
}

/// From largest to smallest.
inline std::vector<double> eigenvalues_of(const matrix<double>& symmetric) {
  const Eigen::VectorXd values = decompose(symmetric, false).values;
  return {values.data(), values.data() + values.size()};
}

/// Rows F with F^T F = products, by Cholesky's method with pivoting; empty if it takes more than
/// `max_rank` of them.
inline std::optional<matrix<double>> low_rank_factor(const matrix<double>& products,
                                                     std::size_t max_rank) {
  const std::size_t size = products.rows();
  std::vector<double> left(size);
  for (std::size_t a = 0; a < size; ++a) left[a] = products(a, a);
  const double negligible = spectrum_floor * *std::ranges::max_element(left);
  matrix<double> factor(max_rank, size);
  for (std::size_t rank = 0;; ++rank) {
    const auto pivot = static_cast<std::size_t>(std::ranges::max_element(left) - left.begin());
    if (rank > 0 && left[pivot] <= negligible) {
      matrix<double> used(rank, size);
      std::ranges::copy(factor.values().first(rank * size), used.data());
      return used;
    }
    if (rank == max_rank || !(left[pivot] > 0)) return std::nullopt;
    const auto row = factor.row(rank);
    std::ranges::copy(products.row(pivot), row.begin());
    for (std::size_t earlier = 0; earlier < rank; ++earlier) {
      const double weight = factor(earlier, pivot);
      for (std::size_t a = 0; a < size; ++a) row[a] -= weight * factor(earlier, a);
    }
    const double scale = 1 / std::sqrt(left[pivot]);
    for (std::size_t a = 0; a < size; ++a) {
      row[a] *= scale;
      left[a] -= row[a] * row[a];
    }
  }
}

/// The eigenvalues of a patch's products, from largest to smallest; zeros may be left off. A patch
/// that spans few directions is reduced to that size first.
inline std::vector<double> patch_spectrum(const matrix<double>& products, const run_options& run) {
  const auto factor = low_rank_factor(products, products.rows() / 2);
  if (!factor) return eigenvalues_of(products);
  return eigenvalues_of(row_products(factor->view(), factor->view(), nested(run, run.seed)));
}

inline std::vector<double> column_means(const point_block& points) {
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

inline matrix<double> centered_rows(const point_block& points) {
  const std::vector<double> means = column_means(points);
  matrix<double> centered(points.rows(), points.columns());
  points.visit([&](auto view) {
    for (std::size_t i = 0; i < view.rows(); ++i)
      for (std::size_t c = 0; c < means.size(); ++c) centered(i, c) = view(i, c) - means[c];
  });
  return centered;
}

/// The sum over points of (x - mean)(x - mean)^T.
inline matrix<double> scatter_matrix(const point_block& points, const run_options& run) {
  constexpr std::size_t block = 256;
  const std::vector<double> means = column_means(points);
  const std::size_t columns = points.columns();
  // The shares do not depend on the thread count, and so neither does the order of summation.
  const std::size_t shares = std::clamp<std::size_t>((1U << 23U) / (columns * columns), 2, 16);
  const std::size_t grain = std::max(points.rows() / shares, (1U << 23U) / (columns * columns)) + 1;
  std::vector<matrix<double>> sums((points.rows() + grain - 1) / grain, {columns, columns});
  parallel_chunks(points.rows(), grain, run, "covariance", [&](chunk share) {
    const auto sum = sums[share.begin / grain].values();
    for (std::size_t begin = share.begin; begin < share.end; begin += block) {
      matrix<double> transposed(columns, std::min(block, share.end - begin));
      points.visit([&](auto view) {
        for (std::size_t c = 0; c < columns; ++c) {
          for (std::size_t i = 0; i < transposed.columns(); ++i)
            transposed(c, i) = view(begin + i, c) - means[c];
        }
      });
      const auto part = row_products(transposed.view(), transposed.view(), nested(run, run.seed));
      for (std::size_t e = 0; e < sum.size(); ++e) sum[e] += part.values()[e];
    }
  });
  for (std::size_t s = 1; s < sums.size(); ++s)
    for (std::size_t e = 0; e < columns * columns; ++e) sums[0].values()[e] += sums[s].values()[e];
  return std::move(sums[0]);
}

inline bool is_wide(const point_block& points) { return points.columns() > points.rows(); }

/// The smaller of X^T X and X X^T for the centred points. Their spectra are the same.
inline matrix<double> second_moments(const point_block& points, const run_options& run) {
  if (!is_wide(points)) return scatter_matrix(points, run);
  const matrix<double> centered = centered_rows(points);
  return row_products(centered.view(), centered.view(), run);
}

}  // namespace graphdim::detail
