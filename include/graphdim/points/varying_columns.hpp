#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/parallel.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <graphdim/points/point_source.hpp>
#include <graphdim/points/provenance.hpp>
#include <numeric>
#include <span>
#include <vector>

// The columns that are not constant over some rows of a source, and a copy of just those.

namespace graphdim::detail {

/// Stops once every column has varied, which is mostly at the second row.
inline void mark_dense_columns(const point_source& source, std::span<const point_index> rows,
                               std::span<const double> first, std::span<char> varies) {
  std::vector<point_index> constant = first_indices(source.columns());
  std::vector<double> row(source.columns());
  for (std::size_t i = 1; i < rows.size() && !constant.empty(); ++i) {
    source.read(rows[i], row);
    std::size_t kept = 0;
    for (const point_index c : constant) {
      if (row[c] == first[c])
        constant[kept++] = c;
      else
        varies[c] = 1;
    }
    constant.resize(kept);
  }
}

/// Returns the number of non-zeros.
inline std::size_t mark_sparse_columns(const point_source& source,
                                       std::span<const point_index> rows,
                                       std::span<const double> first, std::span<char> varies) {
  std::vector<std::size_t> non_zeros(source.columns());
  sparse_row entries;
  for (const point_index row : rows) {
    source.read_non_zeros(row, entries);
    for (const auto [column, value] : entries) {
      if (value != first[column]) varies[column] = 1;
      ++non_zeros[column];
    }
  }
  for (std::size_t c = 0; c < varies.size(); ++c)
    if (first[c] != 0 && non_zeros[c] < rows.size()) varies[c] = 1;
  return std::accumulate(non_zeros.begin(), non_zeros.end(), std::size_t{0});
}

/// Fills `varying`. Returns the number of non-zeros in these rows, if the source is sparse.
inline std::size_t find_varying_columns(const point_source& source,
                                        std::span<const point_index> rows,
                                        std::vector<std::size_t>& varying) {
  if (rows.empty()) return 0;
  std::vector<double> first(source.columns());
  source.read(rows[0], first);
  std::vector<char> varies(source.columns());
  std::size_t non_zeros = 0;
  if (source.is_sparse())
    non_zeros = mark_sparse_columns(source, rows, first, varies);
  else
    mark_dense_columns(source, rows, first, varies);
  for (std::size_t c = 0; c < varies.size(); ++c)
    if (varies[c] != 0) varying.push_back(c);
  return non_zeros;
}

/// Calls `visit(i, entries)` with the non-zeros of `rows[i]` in the varying columns, numbered among
/// those and in `origin.unit`.
inline void read_varying_entries(const point_source& source, std::span<const point_index> rows,
                                 const provenance& origin, const run_options& run,
                                 function_ref<void(std::size_t, const sparse_row&)> visit) {
  constexpr std::uint32_t dropped = UINT32_MAX;
  std::vector<std::uint32_t> place(source.columns(), dropped);
  for (std::uint32_t c = 0; c < origin.varying_columns.size(); ++c)
    place[origin.varying_columns[c]] = c;
  const auto renumber = [&](std::size_t i, const sparse_row& entries) {
    sparse_row kept;
    kept.reserve(entries.size());
    for (const auto [column, value] : entries)
      if (place[column] != dropped) kept.push_back({place[column], value / origin.unit});
    visit(i, kept);
  };
  read_sparse_rows(source, rows.size(), run, [&](std::size_t i) { return rows[i]; }, renumber);
}

/// Overwrites `points` with the varying columns of the given rows, in `origin.unit`. Expects rows
/// that have been checked.
template <class Scalar>
void gather_rows(const point_source& source, std::span<const point_index> rows,
                 const provenance& origin, matrix<Scalar>& points, const run_options& run) {
  const std::vector<std::size_t>& columns = origin.varying_columns;
  const bool is_whole_row = columns.size() == source.columns() && origin.unit == 1;
  if (source.is_sparse()) {
    read_varying_entries(source, rows, origin, run, [&](std::size_t i, const sparse_row& entries) {
      std::fill_n(points.row(i).data(), columns.size(), Scalar{0});
      for (const auto [column, value] : entries) points(i, column) = static_cast<Scalar>(value);
    });
  } else if (is_whole_row && source.stored_row<Scalar>(0) != nullptr) {
    parallel_for(rows.size(), rows_per_chunk(columns.size()), run, "reading", [&](std::size_t i) {
      std::copy_n(source.stored_row<Scalar>(rows[i]), columns.size(), points.row(i).data());
    });
  } else {
    const auto copy = [&](std::size_t i, std::span<const double> row) {
      Scalar* const out = points.row(i).data();
      if (is_whole_row)
        return for_each_fast(row.size(),
                             [&](std::size_t c) { out[c] = static_cast<Scalar>(row[c]); });
      for (std::size_t c = 0; c < columns.size(); ++c)
        out[c] = static_cast<Scalar>(row[columns[c]] / origin.unit);
    };
    read_rows(source, rows.size(), run, [&](std::size_t i) { return rows[i]; }, copy);
  }
}

}  // namespace graphdim::detail
