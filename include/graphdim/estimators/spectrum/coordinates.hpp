#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/spectrum/excerpt.hpp>
#include <graphdim/estimators/spectrum/noise_evener.hpp>
#include <graphdim/statistics/rank_rules.hpp>
#include <span>
#include <vector>

// Every row of the source on the axes that an excerpt of it shows.

namespace graphdim::detail {

/// The first `count` axes of centred points, one a row, with the largest entry of each positive.
/// Those past the rank of the points are zeros.
inline matrix<double> signal_axes(const matrix<double>& centered, std::size_t count,
                                  const run_options& run) {
  const symmetric_eigen solved(smaller_products(centered.view(), run).view(), run);
  const std::size_t found = std::min(count, rank_rules::count_above(solved.values(), 0));
  matrix<double> vectors = solved.vectors(found, run);
  if (vectors.columns() < centered.columns())  // those were of the rows
    vectors = products(rows_of(vectors.view()), columns_of(centered.view()), run);
  matrix<double> axes(count, centered.columns());
  for (std::size_t a = 0; a < found; ++a) {
    const auto axis = vectors.row(a);
    const double largest = std::ranges::max(axis, {}, [](double x) { return std::abs(x); });
    add_multiple(axes.row(a).data(), axis.data(), axis.size(),
                 std::copysign(1 / std::sqrt(squared_length(axis)), largest));
  }
  return axes;
}

/// The products of each row, less `means`, with the axes. It holds a block of rows at a time.
inline matrix<double> project_rows(const excerpt_reader& reader, std::size_t rows,
                                   std::span<const double> means, const matrix<double>& axes,
                                   const run_options& run) {
  const std::vector<point_index> all = first_indices(rows);
  matrix<double> coordinates(rows, axes.rows());
  const std::size_t grain = std::max<std::size_t>(rows_per_chunk(means.size()), 64);
  parallel_chunks(rows, grain, run, "projecting", [&](loop_chunk share) {
    matrix<double> values =
        reader.read(std::span(all).subspan(share.begin, share.end - share.begin), nested(run, 0));
    for (std::size_t i = 0; i < values.rows(); ++i)
      add_multiple(values.row(i).data(), means.data(), means.size(), -1.0);
    const matrix<double> block = row_products(values.view(), axes.view(), nested(run, 0));
    std::ranges::copy(block.values(), coordinates.row(share.begin).begin());
  });
  return coordinates;
}

/// The principal components, as given. `values` are the excerpt.
inline matrix<double> plain_coordinates(const excerpt_reader& reader, std::size_t rows,
                                        const matrix<double>& values, std::size_t count,
                                        const run_options& run) {
  const point_block points(values.view());
  return project_rows(reader, rows, column_means(points),
                      signal_axes(centered_rows(points), count, run), run);
}

/// Those of the columns in units of their noise. A noisy row has less say in the axes, but its own
/// coordinates are not scaled.
inline matrix<double> evened_coordinates(const excerpt_reader& reader, std::size_t rows,
                                         const matrix<double>& values, const noise_evener& fit,
                                         std::size_t count, const run_options& run) {
  matrix<double> axes = signal_axes(fit.evened(), count, run);
  const double usual_row = ranked(fit.row_factors(), 0.5);
  std::vector<double> units = fit.column_factors();
  for (double& factor : units) factor = 1 / (factor * usual_row);
  return project_rows(reader, rows, weighted_means(values, fit.row_factors(), run),
                      in_units(std::move(axes), std::move(units)), run);
}

}  // namespace graphdim::detail
