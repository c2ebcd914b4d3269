#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <cstdint>
#include <graphdim/points/distinct_points.hpp>
#include <graphdim/points/matrix.hpp>
#include <optional>
#include <span>
#include <vector>

namespace graphdim::detail {

/// A user's neighbour table, checked but not yet cleaned.
struct given_table {
  static constexpr std::int64_t padding = -1;
  matrix<double> distances;          ///< Not squared.
  matrix<std::int64_t> indices;      ///< Empty if there are none.
  std::vector<std::size_t> lengths;  ///< Of each row, without its padding.

  bool has_indices() const { return indices.rows() > 0; }
};

inline constexpr double largest_exact_integer = 0x1p53;

/// Fills in `indices` and `lengths`. Indices must be below `population`.
inline void read_table_indices(const point_source& source, std::size_t population,
                               given_table& table, const run_options& run) {
  table.indices = {source.rows(), source.columns()};
  read_rows(source, source.rows(), run, std::identity(), [&](std::size_t i, auto row) {
    const std::span<std::int64_t> indices = table.indices.row(i);
    for (std::size_t j = 0; j < row.size(); ++j) {
      require(row[j] >= given_table::padding && row[j] < largest_exact_integer &&
                  row[j] == std::floor(row[j]),
              "row ", i, ", column ", j, " of the neighbour indices is ", row[j],
              ", which is no index; are the indices and distances swapped?");
      indices[j] = static_cast<std::int64_t>(row[j]);
      require(row[j] < real(population), "row ", i, " names the neighbour ", indices[j],
              ", but the table has ", population, " rows; indices count from 0, and a table for ",
              "only some query rows must be declared a sample");
    }
    std::vector<std::int64_t> named(indices.begin(),
                                    std::ranges::find(indices, given_table::padding));
    table.lengths[i] = named.size();
    std::sort(named.begin(), named.end());
    const auto twice = std::adjacent_find(named.begin(), named.end());
    if (twice != named.end()) fail("row ", i, " names the neighbour ", *twice, " twice");
  });
}

inline void read_table_distances(const point_source& source, bool squared, given_table& table,
                                 const run_options& run) {
  table.distances = {source.rows(), source.columns()};
  read_rows(source, source.rows(), run, std::identity(), [&](std::size_t i, auto padded) {
    const auto row = padded.first(table.lengths[i]);
    for (std::size_t j = 0; j < row.size(); ++j) {
      // Squares expanded in float can leave a 0 slightly negative.
      require(row[j] >= 0 || row[j] >= -0.01 * row.back(), "row ", i, ", column ", j,
              " of the neighbour distances is negative: ", row[j]);
      const double value = std::max(row[j], 0.0);
      table.distances(i, j) = squared ? std::sqrt(value) : value;
      require(j == 0 || table.distances(i, j - 1) <= table.distances(i, j), "row ", i,
              " of the neighbour distances falls at column ", j,
              "; each row must run from near to ",
              "far, so turn similarities into distances first");
    }
  });
}

/// Whether the first column is each point's distance to itself: nearly always far below the rest.
/// A true nearest neighbour is ten times nearer than the next for at most one point in ten, which
/// is on a curve. So three rows in four decide it.
inline bool starts_with_self(const given_table& table) {
  std::size_t votes = 0;
  for (std::size_t i = 0; i < table.lengths.size(); ++i) {
    const auto row = table.distances.row(i).first(table.lengths[i]);
    votes += row.empty() || row[0] == 0 || (row.size() > 1 && row[0] <= row[1] / 10) ? 1U : 0U;
  }
  return 4 * votes >= 3 * table.lengths.size();
}

inline given_table read_table(const point_source& distances, const point_source* indices,
                              bool squared, bool sample, const run_options& run) {
  require(distances.rows() > 0, "the neighbour table has no rows");
  given_table table{{}, {}, std::vector<std::size_t>(distances.rows(), distances.columns())};
  if (indices) {
    require(indices->rows() == distances.rows() && indices->columns() == distances.columns(),
            "the neighbour distances are ", distances.rows(), " x ", distances.columns(),
            ", but the indices are ", indices->rows(), " x ", indices->columns());
    read_table_indices(*indices, sample ? SIZE_MAX : indices->rows(), table, run);
  }
  read_table_distances(distances, squared, table, run);
  return table;
}

}  // namespace graphdim::detail
