#pragma once

#include <algorithm>
#include <cmath>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/bucket_sort.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/distinct_points.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <limits>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// The lowest and highest value of each column over some rows.
struct column_ranges {
  std::vector<double> low, high;

  column_ranges(const point_source& source, std::span<const point_index> rows)
      : low(source.columns(), std::numeric_limits<double>::infinity()),
        high(source.columns(), -std::numeric_limits<double>::infinity()) {
    source.is_sparse() ? add_sparse(source, rows) : add_dense(source, rows);
  }

 private:
  void add(std::size_t column, double value) {
    low[column] = std::min(low[column], value);
    high[column] = std::max(high[column], value);
  }

  void add_dense(const point_source& source, std::span<const point_index> rows) {
    std::vector<double> coordinates(source.columns());
    for (const point_index row : rows) {
      source.read(row, coordinates);
      for (std::size_t c = 0; c < coordinates.size(); ++c) add(c, coordinates[c]);
    }
  }

  void add_sparse(const point_source& source, std::span<const point_index> rows) {
    std::vector<std::size_t> non_zeros(source.columns());
    sparse_row entries;
    for (const point_index row : rows) {
      source.read_non_zeros(row, entries);
      for (const auto [column, value] : entries) {
        add(column, value);
        ++non_zeros[column];
      }
    }
    for (std::size_t c = 0; c < non_zeros.size(); ++c)
      if (non_zeros[c] < rows.size()) add(c, 0);
  }
};

/// Fills in `origin.varying_columns` and `origin.unit` from the given rows.
inline void survey_columns(const point_source& source, std::span<const point_index> rows,
                           provenance& origin) {
  if (rows.empty()) return;
  const column_ranges ranges(source, rows);
  double largest = 0;
  for (std::size_t c = 0; c < source.columns(); ++c) {
    if (ranges.low[c] == ranges.high[c]) continue;
    origin.varying_columns.push_back(c);
    largest = std::max({largest, -ranges.low[c], ranges.high[c]});
  }
  // Float needs no help: its squares fit in double.
  if (!source.fits_float()) origin.unit = unit_for(largest);
}

/// The varying columns of the given rows, in `origin.unit`.
template <class Scalar>
point_block gather_rows(const point_source& source, std::span<const point_index> rows,
                        const provenance& origin, const run_options& run) {
  const std::vector<std::size_t>& columns = origin.varying_columns;
  matrix<Scalar> points(rows.size(), columns.size());
  const auto row_at = [&](std::size_t i) { return rows[i]; };
  if (source.is_sparse()) {
    const std::size_t dropped = columns.size();
    std::vector<std::size_t> place(source.columns(), dropped);
    for (std::size_t c = 0; c < columns.size(); ++c) place[columns[c]] = c;
    read_sparse_rows(source, rows.size(), run, row_at,
                     [&](std::size_t i, const sparse_row& entries) {
                       for (const auto [column, value] : entries)
                         if (place[column] != dropped)
                           points(i, place[column]) = static_cast<Scalar>(value / origin.unit);
                     });
  } else {
    read_rows(source, rows.size(), run, row_at, [&](std::size_t i, auto coordinates) {
      for (std::size_t c = 0; c < columns.size(); ++c)
        points(i, c) = static_cast<Scalar>(coordinates[columns[c]] / origin.unit);
    });
  }
  return point_block(std::move(points));
}

/// A seeded shuffle of the points' ranks by distance from their centroid. Those ranks survive
/// shifts, rotations, scaling and reordering, and so do the ties and subsamples that follow it.
template <class Scalar>
std::vector<point_index> geometric_shuffle(matrix_view<Scalar> points, std::uint64_t seed) {
  std::vector<double> centroid(points.columns());
  for (std::size_t i = 0; i < points.rows(); ++i)
    for (std::size_t c = 0; c < points.columns(); ++c) centroid[c] += points(i, c);
  for (double& sum : centroid) sum /= real(points.rows());

  std::vector<std::pair<double, point_index>> ranked(points.rows());
  for (point_index i = 0; i < points.rows(); ++i) {
    double square = 0;
    for (std::size_t c = 0; c < points.columns(); ++c)
      square += unfused((points(i, c) - centroid[c]) * (points(i, c) - centroid[c]));
    ranked[i] = {square, i};
  }
  bucket_sort(ranked,
              [](const auto& entry) { return sort_key(ordered_bits(entry.first), entry.second); });
  auto order = random_source(seed).choose(points.rows(), points.rows());
  for (point_index& rank : order) rank = ranked[rank].second;
  return order;
}

GRAPHDIM_INLINE distinct_points find_distinct_points(const point_source& source,
                                                     std::size_t at_most, const run_options& run) {
  refuse_distance_matrix(source);
  row_classes classes = classify_rows(source, run);
  std::vector<point_index>& rows = classes.distinct;
  provenance origin{.rows = source.rows(),
                    .columns = source.columns(),
                    .duplicates = source.rows() - rows.size()};
  rows.resize(std::min(rows.size(), at_most));
  survey_columns(source, rows, origin);
  point_block points = source.fits_float() ? gather_rows<float>(source, rows, origin, run)
                                           : gather_rows<double>(source, rows, origin, run);

  const auto left = points.visit(
      [&](auto view) { return merge_near_points(view, rows, classes.first_copy, run); });
  origin.near_duplicates = rows.size() - left.size();
  origin.duplicates += origin.near_duplicates;
  origin.first_copy = std::make_shared<std::vector<point_index>>(std::move(classes.first_copy));
  if (origin.near_duplicates > 0) points = points.select(left);

  const auto order = points.visit([&](auto view) { return geometric_shuffle(view, run.seed); });
  for (const point_index i : order) origin.row_of_point.push_back(rows[left[i]]);
  return {points.select(order), std::move(origin)};
}

}  // namespace graphdim::detail
