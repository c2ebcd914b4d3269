#pragma once

#include <algorithm>
#include <bit>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/core/random.hpp>
#include <graphdim/points/distance.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <memory>
#include <span>
#include <type_traits>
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

/// Merges the points that differ only by rounding, and returns the indices of those that are left.
template <class Scalar>
std::vector<point_index> merge_near_points(matrix_view<Scalar> points,
                                           std::span<const point_index> rows,
                                           std::span<point_index> first_copy,
                                           const run_options& run) {
  std::vector<double> direction(points.columns());
  random_source random(0);
  for (double& x : direction) x = random.normal();
  std::vector<placed_row> placed(points.rows());
  parallel_for(points.rows(), rows_per_chunk(points.columns()), run, "reading", [&](std::size_t i) {
    double key = 0;
    double square = 0;
    for (std::size_t c = 0; c < points.columns(); ++c) {
      const double x = points(i, c);
      key += unfused(x * direction[c]);
      square += unfused(x * x);
    }
    placed[i] = {key, std::sqrt(square), rows[i], static_cast<point_index>(i)};
  });
  std::sort(placed.begin(), placed.end());

  const auto distance = [&](const placed_row& a, const placed_row& b) {
    return euclidean_distance(points.row(a.index), points.row(b.index));
  };
  constexpr bool is_float = std::is_same_v<Scalar, float>;
  if (!is_float) merge_near_rows(placed, double_last_bits, max_rows, first_copy, distance);
  // Doubles have often been floats before.
  merge_near_rows(placed, float_last_bits, is_float ? max_rows : few_copies, first_copy, distance);
  std::vector<point_index> left = first_indices(rows.size());
  if (placed.size() < rows.size())
    std::erase_if(left, [&](point_index i) { return first_copy[rows[i]] != rows[i]; });
  return left;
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
