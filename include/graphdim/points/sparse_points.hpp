#pragma once

#include <array>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/point_source.hpp>
#include <vector>

// Points that are too many, and too empty, to hold dense.

namespace graphdim::detail {

struct sparse_points {
  std::vector<sparse_row> rows;
  std::size_t columns = 0;
  bool fits_float = false;
};

/// Dense rows are searched faster while they take under 128 MB as floats, or are a tenth full.
inline bool suits_sparse_form(std::size_t rows, std::size_t columns, std::size_t non_zeros) {
  constexpr std::size_t few_cells = std::size_t{1} << 25U;
  constexpr std::size_t short_row = 64;
  return columns > short_row && rows * columns > few_cells && 10 * non_zeros < rows * columns;
}

inline bool suits_sparse_form(const point_source& source) {
  if (!source.is_sparse() || !suits_sparse_form(source.rows(), source.columns(), 0)) return false;
  std::size_t non_zeros = 0;
  read_sparse_rows(
      source, source.rows(), {.threads = 1}, std::identity(),
      [&](std::size_t /*row*/, const sparse_row& entries) { non_zeros += entries.size(); });
  return suits_sparse_form(source.rows(), source.columns(), non_zeros);
}

/// Adds every row of the source, checked.
inline void append_rows(sparse_points& points, const point_source& source, const run_options& run) {
  const std::size_t first = points.rows.size();
  points.columns = source.columns();
  points.rows.resize(first + source.rows());
  read_sparse_rows(
      source, source.rows(), run, std::identity(),
      [&](std::size_t i, const sparse_row& entries) { points.rows[first + i] = entries; });
}

/// The sum of squares of the differences times `factor`, added as `sum_of_squares` adds them.
inline double sparse_squares(const sparse_row& a, const sparse_row& b, double factor) {
  std::array<double, partial_sums> partial{};
  for (std::size_t i = 0, j = 0; i < a.size() || j < b.size();) {
    const bool in_a = j == b.size() || (i < a.size() && a[i].column <= b[j].column);
    const bool in_b = i == a.size() || (j < b.size() && b[j].column <= a[i].column);
    const std::size_t column = in_a ? a[i].column : b[j].column;
    const double difference = ((in_a ? a[i++].value : 0) - (in_b ? b[j++].value : 0)) * factor;
    partial[column % partial_sums] += unfused(difference * difference);
  }
  double sum = 0;
  for (const double part : partial) sum += part;
  return sum;
}

/// The very number that `euclidean_distance` gives for their dense forms.
inline double sparse_distance(const sparse_row& a, const sparse_row& b) {
  const double squares = sparse_squares(a, b, 1);
  if (is_safe_sum(squares)) return std::sqrt(squares);
  const double factor = squares > 1 ? 0x1p-600 : 0x1p600;  // as in `rescaled_distance`
  return std::sqrt(sparse_squares(a, b, factor)) / factor;
}

}  // namespace graphdim::detail
