#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <graphdim/detail/linalg/vector_sums.hpp>
#include <graphdim/estimators/detail/suspects.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <graphdim/points/row_kernels.hpp>
#include <optional>
#include <utility>
#include <vector>

// A covariance does not depend on the order of the rows, and costs less than to prepare a dataset.
// So rows that preparing would only shuffle are used where they lie.

namespace graphdim::detail {

struct plain_rows {
  point_block points;
  std::vector<double> means;
  dataset sample;  ///< For the notes. Its origin is that of all the rows.
};

/// The means of the columns, from one pass over the points. Empty if two may be duplicates, or one
/// may lie outside the `bulk`, as any that is not finite does.
template <class Scalar>
std::vector<double> means_if_plain(matrix_view<Scalar> points, const cloud_bulk& bulk,
                                   const run_options& run) {
  constexpr std::size_t lookback = 32;
  const auto project = GRAPHDIM_KERNEL(run, project_row<Scalar>);
  const std::size_t columns = points.columns();
  const std::vector<double> direction = key_direction(columns);
  std::vector<placed_row> placed(points.rows());
  const std::vector<point_index> all = first_indices(points.rows());
  std::atomic<bool> are_near = true;
  const std::size_t grain = std::max<std::size_t>(rows_per_chunk(4 * columns), 32);
  matrix<double> parts((points.rows() + grain - 1) / grain, columns);
  const run_options alone = nested(run, 0);
  parallel_chunks(points.rows(), grain, run, "reading", [&](loop_chunk share) {
    const auto rows = std::span(all).subspan(share.begin, share.end - share.begin);
    for (const double square : squares_from(bulk.center, points, rows, alone))
      if (!(square <= bulk.squared_limit)) are_near = false;
    for (const point_index i : rows) {
      const auto [key, square] = project(points.row(i).data(), direction.data(), columns);
      placed[i] = {key, std::sqrt(square), i};
    }
    const std::vector<double> mean = centroid_of(points, rows, alone, points.data());
    for (std::size_t c = 0; c < columns; ++c)
      parts(share.begin / grain, c) = (mean[c] - bulk.center[c]) * real(rows.size());
  });
  if (!are_near) return {};
  bucket_sort(placed,
              [](const placed_row& row) { return sort_key(ordered_bits(row.key), row.row); });
  const auto distance = [&](const placed_row& a, const placed_row& b) {
    return euclidean_distance(points.row(a.row), points.row(b.row));
  };
  if (group_near_rows(placed, float_last_bits, lookback, distance) != all) return {};
  std::vector<double> means(columns);
  for (std::size_t i = 0; i < parts.rows(); ++i)
    add_multiple(means.data(), parts.row(i).data(), columns, 1 / real(points.rows()));
  add_multiple(means.data(), bulk.center.data(), columns, 1.0);
  return means;
}

/// Empty unless the rows are dense, many, distinct, and have no outlier and no constant column.
inline std::optional<plain_rows> find_plain_rows(const point_source& source,
                                                 const run_options& run) {
  constexpr std::size_t sampled_cells = 1U << 15U;
  const std::size_t rows = source.rows();
  const std::size_t sampled =
      std::clamp<std::size_t>(sampled_cells / (source.columns() + 1), fewest_screened, 500);
  if (source.is_sparse() || rows < 4 * sampled) return {};
  refuse_distance_matrix(source);
  const point_block points = source.unchecked_block(run);
  const std::vector<point_index> chosen = random_source(run.seed).choose(sampled, rows);
  const point_block drawn = points.select(chosen);
  const auto is_finite = [](auto view) {
    return are_finite(std::span(view.data(), view.rows() * view.columns()));
  };
  if (!drawn.visit(is_finite)) return {};  // the usual path names the caller's row
  const dataset sample = drawn.visit([&](auto view) { return dataset(view, run); });
  provenance origin = sample.origin();
  if (origin.varying_columns.size() < source.columns() || origin.unit != 1) return {};
  const cloud_bulk bulk = sample.coordinates().visit([](auto view) { return find_bulk(view); });
  auto means = points.visit([&](auto view) { return means_if_plain(view, bulk, run); });
  if (means.empty()) return {};
  origin.rows = rows;
  origin.first_copy = nullptr;
  for (point_index& row : origin.row_of_point) row = chosen[row];
  return {{points, std::move(means), {sample.space(), std::move(origin)}}};
}

}  // namespace graphdim::detail
