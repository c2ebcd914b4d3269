#pragma once

#include <algorithm>
#include <atomic>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/detail/suspects.hpp>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/near_duplicates.hpp>
#include <graphdim/points/row_kernels.hpp>
#include <graphdim/points/selected_rows.hpp>
#include <optional>
#include <utility>
#include <vector>

// A covariance does not depend on the order of the rows, and costs less than to prepare a dataset.
// So rows that preparing would only shuffle are used where they lie.

namespace graphdim::detail {

struct plain_rows {
  point_block points;
  dataset sample;  ///< For the notes. Its origin is that of all the rows.
};

/// One pass over the points. False if two may be duplicates, or one may lie outside the `bulk`.
template <class Scalar>
bool are_distinct_and_near(matrix_view<Scalar> points, const cloud_bulk& bulk,
                           const run_options& run) {
  constexpr std::size_t lookback = 32;
  const auto project = GRAPHDIM_KERNEL(run, project_row<Scalar>);
  const std::size_t columns = points.columns();
  const std::vector<double> direction = key_direction(columns);
  std::vector<placed_row> placed(points.rows());
  const std::vector<point_index> all = first_indices(points.rows());
  std::atomic<bool> are_near = true;
  parallel_chunks(
      points.rows(), rows_per_chunk(8 * columns), run, "reading", [&](loop_chunk share) {
        const auto rows = std::span(all).subspan(share.begin, share.end - share.begin);
        for (const double square : squares_from(bulk.center, points, rows))
          if (!(square <= bulk.squared_limit)) are_near = false;
        for (const point_index i : rows) {
          const auto [key, square] = project(points.row(i).data(), direction.data(), columns);
          placed[i] = {key, std::sqrt(square), i};
        }
      });
  if (!are_near) return false;
  bucket_sort(placed,
              [](const placed_row& row) { return sort_key(ordered_bits(row.key), row.row); });
  const auto distance = [&](const placed_row& a, const placed_row& b) {
    return euclidean_distance(points.row(a.row), points.row(b.row));
  };
  return group_near_rows(placed, float_last_bits, lookback, distance) == all;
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
  const point_block points = source.block(run);
  const std::vector<point_index> chosen = random_source(run.seed).choose(sampled, rows);
  const dataset sample(select_rows(source, chosen), run);
  provenance origin = sample.origin();
  if (origin.varying_columns.size() < source.columns() || origin.unit != 1) return {};
  const cloud_bulk bulk = sample.coordinates().visit([](auto view) { return find_bulk(view); });
  if (!points.visit([&](auto view) { return are_distinct_and_near(view, bulk, run); })) return {};
  origin.rows = rows;
  origin.first_copy = nullptr;
  for (point_index& row : origin.row_of_point) row = chosen[row];
  return {{points, {sample.space(), std::move(origin)}}};
}

}  // namespace graphdim::detail
