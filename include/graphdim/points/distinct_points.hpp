#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// Fills in `origin.varying_columns` and `origin.unit` from the given rows.
inline void survey_columns(const point_source& source, std::span<const point_index> rows,
                           provenance& origin) {
  if (rows.empty()) return;
  std::vector<double> coordinates(source.columns());
  source.read(rows[0], coordinates);
  std::vector<double> low = coordinates;
  std::vector<double> high = coordinates;
  for (const point_index row : rows) {
    source.read(row, coordinates);
    for (std::size_t c = 0; c < coordinates.size(); ++c) {
      low[c] = std::min(low[c], coordinates[c]);
      high[c] = std::max(high[c], coordinates[c]);
    }
  }
  double largest = 0;
  for (std::size_t c = 0; c < coordinates.size(); ++c) {
    if (low[c] == high[c]) continue;
    origin.varying_columns.push_back(c);
    largest = std::max({largest, -low[c], high[c]});
  }
  // Float needs no help: its squares fit in double.
  if (!source.fits_float()) origin.unit = unit_for(largest);
}

template <class Scalar>
point_block gather_rows(const point_source& source, std::span<const point_index> rows,
                        const provenance& origin, const run_options& run) {
  const std::vector<std::size_t>& columns = origin.varying_columns;
  matrix<Scalar> points(rows.size(), columns.size());
  const auto row_at = [&](std::size_t i) { return rows[i]; };
  read_rows(source, rows.size(), run, row_at, [&](std::size_t i, auto coordinates) {
    for (std::size_t c = 0; c < columns.size(); ++c)
      points(i, c) = static_cast<Scalar>(coordinates[columns[c]] / origin.unit);
  });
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
  bucket_sort(ranked, [](const auto& entry) { return entry.first; });
  auto order = random_source(seed).choose(points.rows(), points.rows());
  for (point_index& rank : order) rank = ranked[rank].second;
  return order;
}

/// Taken for coordinates, a distance matrix gives a plausible and meaningless answer.
inline void refuse_distance_matrix(const point_source& source) {
  if (source.rows() != source.columns() || source.rows() < 4) return;
  const std::size_t corner = std::min<std::size_t>(source.rows(), 32);
  matrix<double> top(corner, source.columns());
  for (std::size_t i = 0; i < corner; ++i) source.read(i, top.row(i));
  std::size_t positive = 0;
  const double tolerance = std::ranges::max(top.row(0)) / 100;
  for (std::size_t i = 0; i < corner; ++i) {
    if (std::abs(top(i, i)) > tolerance) return;
    for (std::size_t j = 0; j < i; ++j) {
      if (top(i, j) < -tolerance || std::abs(top(i, j) - top(j, i)) > tolerance) return;
      positive += top(i, j) > 0 ? 1U : 0U;
    }
  }
  require(5 * positive < corner * corner, "these ", source.rows(), " x ", source.rows(),
          " numbers are symmetric with a zero diagonal, like a distance matrix: pass them as one ",
          "(graphdim::from_distance_matrix), or add a constant column if they are coordinates");
}

struct distinct_points {
  point_block points;
  provenance origin;
};

/// Merges identical and nearly identical rows, drops constant columns and puts the rest in seeded
/// random order. With more than `at_most` distinct rows it keeps a random `at_most`, and converts
/// only those.
inline distinct_points find_distinct_points(const point_source& source, std::size_t at_most,
                                            const run_options& run) {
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
