#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/core/parallel.hpp>
#include <graphdim/points/sparse_points.hpp>
#include <graphdim/points/standardize.hpp>
#include <limits>
#include <memory>
#include <span>
#include <vector>

namespace graphdim {
namespace detail {

GRAPHDIM_INLINE std::vector<column_scale> column_scales(const point_source& points,
                                                        const run_options& run) {
  const std::size_t columns = points.columns();
  std::vector<double> first(columns);
  std::vector<double> row(columns);
  points.read(0, first);
  const bool skips_zeros = suits_sparse_form(points);
  // Calls `visit(column, offset, count)`, where so many rows have that offset from the first.
  const auto for_each_offset = [&](double done, const auto& visit) {
    std::vector<double> zeros(columns, skips_zeros ? real(points.rows()) : 0);
    sparse_row entries;
    for (std::size_t i = 0; i < points.rows(); ++i) {
      if (i % rows_per_chunk(columns) == 0)
        report_progress(run, "standardising", done + real(i) / real(2 * points.rows()));
      if (skips_zeros) {
        points.read_non_zeros(i, entries);
        for (const auto [c, value] : entries) {
          visit(c, value - first[c], 1);
          --zeros[c];
        }
      } else {
        points.read(i, row);
        for (std::size_t c = 0; c < columns; ++c) visit(c, row[c] - first[c], 1);
      }
    }
    for (std::size_t c = 0; c < columns; ++c)
      if (zeros[c] > 0) visit(c, -first[c], zeros[c]);
  };
  // Offsets from the first row, in units of the largest, neither overflow nor lose digits.
  std::vector<double> reach(columns, std::numeric_limits<double>::min());
  std::vector<double> sums(columns);
  std::vector<double> squares(columns);
  for_each_offset(0, [&](std::size_t c, double offset, double /*count*/) {
    reach[c] = std::max(reach[c], std::abs(offset));
  });
  for_each_offset(0.5, [&](std::size_t c, double offset, double count) {
    const double share = offset / reach[c];
    sums[c] += count * share;
    squares[c] += count * share * share;
  });

  const double last_bits = 2 * (points.fits_float() ? double{std::numeric_limits<float>::epsilon()}
                                                    : std::numeric_limits<double>::epsilon());
  std::vector<column_scale> scales(columns);
  for (std::size_t c = 0; c < columns; ++c) {
    const double mean = sums[c] / real(points.rows());
    const double spread = reach[c] * std::sqrt(squares[c] / real(points.rows()) - mean * mean);
    // Scaled up, a column that varies by rounding alone would be a dimension.
    const bool varies = spread > 0 && reach[c] > last_bits * std::abs(first[c]);
    scales[c] = {first[c] + mean * reach[c], varies ? spread : HUGE_VAL};
  }
  return scales;
}

}  // namespace detail

GRAPHDIM_INLINE point_source standardized(const point_source& points, const run_options& run) {
  if (points.rows() == 0) return points;
  const auto scales =
      std::make_shared<const std::vector<detail::column_scale>>(detail::column_scales(points, run));
  const auto read = [points, scales](std::size_t row, std::span<double> out) {
    points.read(row, out);
    for (std::size_t c = 0; c < out.size(); ++c)
      out[c] = (out[c] - (*scales)[c].center) / (*scales)[c].spread;
  };
  return point_source::from_rows(points.rows(), points.columns(), false, read);
}

GRAPHDIM_INLINE point_source in_equal_units(const point_source& points, const run_options& run) {
  if (!detail::suits_sparse_form(points)) return standardized(points, run);
  const auto read = [points, scales = detail::column_scales(points, run)](std::size_t row,
                                                                          sparse_row& out) {
    points.read_non_zeros(row, out);
    for (auto& [column, value] : out) value /= scales[column].spread;
  };
  return point_source::from_sparse_rows(points.rows(), points.columns(), false, read);
}

}  // namespace graphdim
