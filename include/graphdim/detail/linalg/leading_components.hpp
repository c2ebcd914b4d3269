#pragma once

#include <algorithm>
#include <cstddef>
#include <graphdim/detail/linalg/eigenvectors.hpp>
#include <graphdim/detail/linalg/orthonormal.hpp>
#include <graphdim/detail/linalg/products.hpp>
#include <graphdim/detail/linalg/second_moments.hpp>
#include <graphdim/points/matrix.hpp>
#include <numeric>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The widest few principal axes of some points.
struct leading_components {
  std::vector<double> variances;  ///< From largest to smallest, all above rounding error.
  matrix<double> axes;            ///< One a row.
  matrix<double> scores;          ///< Each point's coordinates along them.
  double total_variance = 0;      ///< Along all axes, these and the rest.

  std::size_t count() const { return variances.size(); }

  /// The variance outside the first `kept` axes.
  double variance_past(std::size_t kept) const {
    const auto head = std::span(variances).first(kept);
    return std::max(total_variance - std::accumulate(head.begin(), head.end(), 0.0), 0.0);
  }
};

/// At most `count` components of centred points in random order, at a cost that is linear in both
/// rows and columns. Of wide points they are approximate, and the closer the more they stand out.
/// The search starts from the first points, so it turns with the cloud. With a `start`, which are
/// the axes of a like matrix, it takes one step from those.
inline leading_components find_leading_components(const matrix<double>& centered, std::size_t count,
                                                  const run_options& run,
                                                  matrix_view<double> start = {}) {
  constexpr std::size_t spare_axes = 8;
  const int steps = start.rows() > 0 ? 1 : 2;
  const std::size_t rows = centered.rows();
  const std::size_t width = std::min(count + spare_axes, rows);
  const bool searches = 2 * centered.columns() > 3 * width;

  matrix<double> basis;
  matrix<double> in_basis;
  if (searches) {
    basis = widened_rows(centered.view(), first_indices(width));
    std::copy_n(start.data(), std::min(start.rows(), width) * start.columns(), basis.data());
    basis = subspace_iteration(std::move(basis), steps, [&](matrix_view<double> from) {
      return products(rows_of(row_products(from, centered.view(), run).view()),
                      columns_of(centered.view()), run);
    });
    in_basis = row_products(centered.view(), basis.view(), run);
  }
  const matrix_view<double> reduced = searches ? in_basis.view() : centered.view();
  const auto [values, vectors] = eigen_rows(self_products(columns_of(reduced), run), true, run);

  leading_components found;
  for (const double value : values)
    if (found.count() < count && value > spectrum_floor * values[0])
      found.variances.push_back(value / real(rows - 1));
  const matrix_view turn(vectors.data(), found.count(), vectors.columns());
  found.scores = row_products(reduced, turn, run);
  found.axes = searches ? products(rows_of(turn), columns_of(basis.view()), run)
                        : widened_rows(turn, first_indices(found.count()));
  found.total_variance =
      dot_product(centered.data(), centered.data(), centered.values().size()) / real(rows - 1);
  return found;
}

}  // namespace graphdim::detail
