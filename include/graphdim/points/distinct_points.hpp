#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <memory>
#include <span>
#include <utility>
#include <vector>

namespace graphdim::detail {

/// A row with the key that it is sorted by.
using keyed_row = std::pair<std::uint64_t, point_index>;

inline std::uint64_t hash_row(std::span<const double> row, std::uint64_t seed) {
  std::uint64_t sum = 0;
  for (const double x : row) {
    seed += 0x9e3779b97f4a7c15U;
    sum += scramble(std::bit_cast<std::uint64_t>(x + 0.0) ^ seed);  // + 0.0 turns -0 into 0
  }
  return sum;
}

/// Calls `visit(i, coordinates)` for the rows `row_at(0)`, ..., `row_at(count - 1)`, in parallel.
void read_rows(const point_source& source, std::size_t count, const run_options& run,
               const auto& row_at, const auto& visit) {
  parallel_chunks(count, rows_per_chunk(source.columns()), run, "reading", [&](chunk share) {
    std::vector<double> coordinates(source.columns());
    for (std::size_t i = share.begin; i < share.end; ++i) {
      source.read(row_at(i), coordinates);
      visit(i, std::span<const double>(coordinates));
    }
  });
}

struct row_classes {
  std::vector<point_index> distinct;    ///< The first row of each class, in order of hash.
  std::vector<point_index> first_copy;  ///< For each row, the first row that equals it.
};

/// Checks every row and finds the identical ones, without holding the coordinates in memory.
inline row_classes classify_rows(const point_source& source, const run_options& run) {
  std::vector<keyed_row> keyed(source.rows());
  const std::uint64_t salt = random_source(run.seed).bits();
  read_rows(source, source.rows(), run, std::identity(), [&](std::size_t row, auto coordinates) {
    keyed[row] = {hash_row(coordinates, salt), static_cast<point_index>(row)};
  });
  std::sort(keyed.begin(), keyed.end());

  row_classes classes{{}, first_indices(source.rows())};
  std::vector<double> a(source.columns());
  std::vector<double> b(source.columns());
  const auto identical = [&](point_index row, point_index other) {
    source.read(row, a);
    source.read(other, b);
    return a == b;
  };
  std::size_t same_hash = 0;  // where the classes with the current hash begin
  for (std::size_t i = 0; i < keyed.size(); ++i) {
    const point_index row = keyed[i].second;
    if (i > 0 && keyed[i].first != keyed[i - 1].first) same_hash = classes.distinct.size();
    std::size_t match = same_hash;
    while (match < classes.distinct.size() && !identical(row, classes.distinct[match])) ++match;
    if (match == classes.distinct.size()) classes.distinct.push_back(row);
    classes.first_copy[row] = classes.distinct[match];
  }
  return classes;
}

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
  const bool extreme = largest > 0x1p60 || (largest > 0 && largest < 0x1p-60);
  if (extreme && !source.fits_float()) origin.unit = std::ldexp(1.0, std::ilogb(largest));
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

  std::vector<keyed_row> ranked(points.rows());
  for (point_index i = 0; i < points.rows(); ++i) {
    double square = 0;
    for (std::size_t c = 0; c < points.columns(); ++c)
      square += unfused((points(i, c) - centroid[c]) * (points(i, c) - centroid[c]));
    ranked[i] = {std::bit_cast<std::uint64_t>(square), i};  // positive doubles sort as their bits
  }
  std::sort(ranked.begin(), ranked.end());
  auto order = random_source(seed).choose(points.rows(), points.rows());
  for (point_index& rank : order) rank = ranked[rank].second;
  return order;
}

struct distinct_points {
  point_block points;
  provenance origin;
};

/// Merges identical rows, drops constant columns and puts the rest in seeded random order. With
/// more than `at_most` distinct rows it keeps a random `at_most`, and converts only those.
inline distinct_points find_distinct_points(const point_source& source, std::size_t at_most,
                                            const run_options& run) {
  auto [rows, first_copy] = classify_rows(source, run);
  provenance origin{
      .rows = source.rows(),
      .columns = source.columns(),
      .duplicates = source.rows() - rows.size(),
      .first_copy = std::make_shared<std::vector<point_index>>(std::move(first_copy))};
  rows.resize(std::min(rows.size(), at_most));
  survey_columns(source, rows, origin);
  const point_block points = source.fits_float() ? gather_rows<float>(source, rows, origin, run)
                                                 : gather_rows<double>(source, rows, origin, run);
  const auto order = points.visit([&](auto view) { return geometric_shuffle(view, run.seed); });
  for (const point_index i : order) origin.row_of_point.push_back(rows[i]);
  return {points.select(order), std::move(origin)};
}

}  // namespace graphdim::detail
