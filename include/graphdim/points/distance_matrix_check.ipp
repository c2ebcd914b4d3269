#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/points/distance_matrix_check.hpp>

namespace graphdim {

GRAPHDIM_INLINE distance_matrix_form find_distance_matrix_form(const point_source& numbers) {
  using enum distance_matrix_form;
  if (numbers.rows() != numbers.columns() || numbers.rows() < 4) return none;
  const std::size_t size = std::min<std::size_t>(numbers.rows(), 32);
  matrix<double> top(size, numbers.columns());
  for (std::size_t i = 0; i < size; ++i) numbers.read(i, top.row(i));

  // The distances from point 0 lie in its row, or for a lower triangle in its column.
  double largest = *std::max_element(top.row(0).begin(), top.row(0).end());
  for (std::size_t i = 0; i < size; ++i) largest = std::max(largest, top(i, 0));
  // Distances that came from dot products in float are this far from zero and from symmetric.
  const double tolerance = largest / 100;

  bool is_symmetric = true;
  std::size_t positive_below = 0;
  std::size_t positive_above = 0;
  for (std::size_t i = 0; i < size; ++i) {
    if (std::abs(top(i, i)) > tolerance) return none;
    for (std::size_t j = 0; j < i; ++j) {
      if (std::min(top(i, j), top(j, i)) < -tolerance) return none;
      is_symmetric = is_symmetric && std::abs(top(i, j) - top(j, i)) <= tolerance;
      positive_below += top(i, j) > 0 ? 1U : 0U;
      positive_above += top(j, i) > 0 ? 1U : 0U;
    }
  }
  // With most of the pairs at zero, these are sparse points or a graph's adjacency matrix.
  if (5 * std::max(positive_below, positive_above) < size * size) return none;
  if (positive_above == 0) return lower_triangle;
  if (positive_below == 0) return upper_triangle;
  return is_symmetric ? symmetric : none;
}

GRAPHDIM_INLINE void detail::refuse_distance_matrix(const point_source& source) {
  const distance_matrix_form form = find_distance_matrix_form(source);
  require(form == distance_matrix_form::none, "these ", source.rows(), " x ", source.rows(),
          " numbers are ", form == distance_matrix_form::symmetric ? "symmetric" : "triangular",
          " with a zero diagonal, like a distance matrix: pass them as one ",
          "(graphdim::from_distance_matrix), or add a constant column if they are coordinates");
}

}  // namespace graphdim
