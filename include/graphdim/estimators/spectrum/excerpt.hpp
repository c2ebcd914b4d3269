#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <functional>
#include <graphdim/graph/dataset.hpp>
#include <graphdim/points/distance_matrix_check.hpp>
#include <graphdim/points/identical_rows.hpp>
#include <graphdim/points/point_source.hpp>
#include <numeric>
#include <span>
#include <vector>

// Which rows and columns of a matrix are made dense for its spectrum.

namespace graphdim::detail {

/// Fills `out` with a row of the source in the chosen columns, or with a function of it.
class excerpt_reader {
 public:
  using row_change = std::function<sparse_row(sparse_row)>;

  /// It borrows the source and the columns.
  excerpt_reader(const point_source& source, std::span<const point_index> columns,
                 row_change change = {})
      : source_(source),
        columns_(columns),
        change_(std::move(change)),
        place_(source.columns(), columns.size()) {
    for (std::size_t c = 0; c < columns.size(); ++c) place_[columns[c]] = c;
  }

  matrix<double> read(std::span<const point_index> rows, const run_options& run) const {
    matrix<double> values(rows.size(), columns_.size());
    const auto row_at = [&](std::size_t i) { return rows[i]; };
    if (!change_ && !source_.is_sparse()) {
      read_rows(source_, rows.size(), run, row_at, [&](std::size_t i, auto row) {
        for (std::size_t c = 0; c < columns_.size(); ++c) values(i, c) = row[columns_[c]];
      });
      return values;
    }
    read_sparse_rows(source_, rows.size(), run, row_at, [&](std::size_t i, const sparse_row& row) {
      for (const auto [column, value] : change_ ? change_(row) : row)
        if (place_[column] < columns_.size()) values(i, place_[column]) = value;
    });
    return values;
  }

 private:
  const point_source& source_;
  std::span<const point_index> columns_;
  row_change change_;
  std::vector<std::size_t> place_;
};

struct excerpt {
  std::vector<point_index> rows;  ///< In random order.
  std::size_t most_columns = 0;
  std::size_t duplicates = 0;
  bool samples_rows = false;
};

/// What a few rows, spread over the source, are like.
struct probed_rows {
  bool are_whole = true;
  bool are_mostly_zeros = false;

  explicit probed_rows(const point_source& source) {
    const std::size_t probes = std::min<std::size_t>(source.rows(), 32);
    std::size_t non_zeros = 0;
    sparse_row row;
    for (std::size_t i = 0; i < probes; ++i) {
      source.read_non_zeros(i * source.rows() / probes, row);
      non_zeros += row.size();
      for (const auto [column, value] : row) are_whole = are_whole && value == std::round(value);
    }
    are_mostly_zeros = 2 * non_zeros < probes * source.columns();
  }
};

/// At most `cells` numbers, with no more than half their root on the shorter side, since the
/// eigenvalues cost the cube of that. Of counts and sparse data the columns go first, as most of
/// them hold little; of other data the rows do.
inline excerpt choose_excerpt(const point_source& source, bool is_counts, std::size_t cells,
                              const run_options& run) {
  constexpr std::size_t short_row = 64;
  constexpr std::size_t least_row_cost =
      128;  // each row has work of its own, as of this many cells
  refuse_distance_matrix(source);
  const probed_rows probed(source);
  const bool is_sparse = is_counts || probed.are_mostly_zeros;
  const auto order = static_cast<std::size_t>(std::sqrt(real(cells)) / 2);
  const std::size_t given = source.rows();
  const std::size_t sparse_columns = given <= order ? cells / given : order;
  excerpt chosen{{}, is_sparse ? sparse_columns : cells / std::min(given, order / 4)};
  const std::size_t columns = std::min(source.columns(), chosen.most_columns);
  const std::size_t most_rows =
      std::min(cells / std::max(columns, least_row_cost), columns > order ? order : max_rows);

  if (columns < short_row && (probed.are_whole || is_counts)) {
    // Short rows of whole numbers repeat by chance, and merging them would correlate the columns.
    chosen.rows = random_source(run.seed).choose(std::min(given, most_rows), given);
  } else if (is_sparse || columns < source.columns()) {
    chosen.rows = classify_rows(source, run).distinct;
    chosen.duplicates = given - chosen.rows.size();
    chosen.rows.resize(std::min(chosen.rows.size(), most_rows));
  } else {  // this merges the rows that differ by rounding too
    const dataset distinct(source, run, most_rows);
    chosen.rows = distinct.origin().row_of_point;
    chosen.duplicates = distinct.origin().duplicates;
  }
  chosen.samples_rows = chosen.rows.size() + chosen.duplicates < given;
  return chosen;
}

/// All the columns, or the `most` that vary most.
inline std::vector<point_index> widest_columns(const point_source& source,
                                               std::span<const point_index> rows, std::size_t most,
                                               const run_options& run) {
  std::vector<point_index> columns = first_indices(source.columns());
  if (columns.size() <= most) return columns;
  std::vector<double> sums(columns.size()), squares(columns.size());
  read_sparse_rows(
      source, rows.size(), nested(run, 0), [&](std::size_t i) { return rows[i]; },
      [&](std::size_t, const sparse_row& row) {
        for (const auto [column, value] : row) {
          sums[column] += value;
          squares[column] += value * value;
        }
      });
  std::ranges::stable_sort(columns, std::greater(), [&](point_index c) {
    return squares[c] - sums[c] * sums[c] / real(rows.size());
  });
  columns.resize(most);
  return columns;
}

/// For each column, how many of its values are above its least: the non-zeros, if it is sparse.
inline std::vector<std::size_t> raised_counts(const matrix<double>& values) {
  std::vector<double> least(values.row(0).begin(), values.row(0).end());
  std::vector<std::size_t> counts(values.columns());
  for (std::size_t i = 0; i < values.rows(); ++i)
    for (std::size_t c = 0; c < least.size(); ++c) least[c] = std::min(least[c], values(i, c));
  for (std::size_t i = 0; i < values.rows(); ++i)
    for (std::size_t c = 0; c < least.size(); ++c) counts[c] += values(i, c) > least[c] ? 1U : 0U;
  return counts;
}

/// The columns with enough raised values to be scaled like the others. In a rarer one, a single
/// value would hold more than its whole row may.
inline std::vector<point_index> without_rare_columns(std::vector<point_index> columns,
                                                     std::span<const std::size_t> raised,
                                                     std::size_t rows) {
  const double tallness = std::max(real(rows) / real(columns.size()), 1.0);
  const double fewest = std::min(5 * std::sqrt(tallness), real(rows) / 4);
  std::size_t kept = 0;
  for (std::size_t c = 0; c < columns.size(); ++c)
    if (real(raised[c]) >= fewest) columns[kept++] = columns[c];
  columns.resize(kept);
  return columns;
}

}  // namespace graphdim::detail
