#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::cli {

/// A matrix that is mostly zeros, as compressed rows.
struct sparse_array {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<std::int64_t> starts{};   ///< Where each row's entries begin, then their count.
  std::vector<std::int32_t> indices{};  ///< Each entry's column, rising within a row.
  std::vector<double> values{};
  bool fits_float = false;  ///< Whether the file's type is no finer than float.

  double operator()(std::size_t row, std::size_t column) const;

  /// Calls `visit(row, column, value)` for each entry, row by row.
  void for_each(const auto& visit) const {
    for (std::size_t row = 0; row < rows; ++row) {
      const auto end = static_cast<std::size_t>(starts[row + 1]);
      for (auto i = static_cast<std::size_t>(starts[row]); i < end; ++i)
        visit(row, static_cast<std::size_t>(indices[i]), values[i]);
    }
  }

  /// Both expect rising positions.
  sparse_array select_rows(std::span<const std::size_t> chosen) const;
  sparse_array select_columns(std::span<const std::size_t> chosen) const;
  sparse_array transposed() const;

  /// Puts each row's entries in order, and adds up those in one place, as SciPy does.
  void sort_rows();
};

/// Gathers entries that come in any order. `for_each(visit)` is called twice, and must call
/// `visit(row, column, value)` for the same entries each time, all within the shape.
sparse_array compress_rows(std::size_t rows, std::size_t columns, bool fits_float,
                           const auto& for_each) {
  sparse_array result{.rows = rows, .columns = columns, .fits_float = fits_float};
  // Counts go two places up, so that filling each row leaves its end one place up.
  result.starts.resize(rows + 2);
  for_each([&](std::size_t row, std::size_t, double) { ++result.starts[row + 2]; });
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  result.indices.resize(static_cast<std::size_t>(result.starts.back()));
  result.values.resize(result.indices.size());
  for_each([&](std::size_t row, std::size_t column, double value) {
    const auto place = static_cast<std::size_t>(result.starts[row + 1]++);
    result.indices[place] = static_cast<std::int32_t>(column);
    result.values[place] = value;
  });
  result.starts.pop_back();
  result.sort_rows();
  return result;
}

/// Empty rows cost a file nothing but cost us memory, so their number is limited.
inline constexpr std::size_t max_empty_rows = 16'000'000;

/// Throws if a sparse matrix of that size is beyond the limits.
void check_sparse_shape(std::size_t rows, std::size_t columns, std::size_t entries);

}  // namespace graphdim::cli
