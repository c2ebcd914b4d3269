#pragma once

#include <cstddef>
#include <cstdint>
#include <numeric>
#include <span>
#include <vector>

namespace graphdim::cli {

/// Empty rows cost a file nothing but cost us memory, so their number is limited.
inline constexpr std::size_t max_empty_rows = 16'000'000;

/// Throws if a sparse matrix of that size is beyond the limits.
void check_sparse_shape(std::size_t rows, std::size_t columns, std::size_t entries);

/// A matrix that is mostly zeros, as compressed rows. A row's entries come in any order, and those
/// in one place add up, as in SciPy.
struct sparse_array {
  std::size_t rows = 0;
  std::size_t columns = 0;
  std::vector<std::size_t> starts{};     ///< Where each row's entries begin, then their count.
  std::vector<std::uint32_t> indices{};  ///< Each entry's column.
  std::vector<float> floats{};           ///< The values, if float holds them all exactly.
  std::vector<double> doubles{};         ///< The values otherwise.

  double value(std::size_t entry) const { return doubles.empty() ? floats[entry] : doubles[entry]; }
  /// Searches the whole row.
  double operator()(std::size_t row, std::size_t column) const;

  /// Calls `visit(row, column, value)` for each entry.
  void for_each(const auto& visit) const {
    for (std::size_t row = 0; row < rows; ++row)
      for (std::size_t i = starts[row]; i < starts[row + 1]; ++i) visit(row, indices[i], value(i));
  }

  sparse_array select_rows(std::span<const std::size_t> chosen) const;
  sparse_array select_columns(std::span<const std::size_t> chosen) const;
  sparse_array transposed() const;
};

/// Gathers entries that come in any order. `for_each(visit)` is called twice, and must call
/// `visit(row, column, value)` for the same entries each time, all within the shape.
sparse_array compress_rows(std::size_t rows, std::size_t columns, const auto& for_each) {
  sparse_array result{rows, columns};
  // A row's count goes two places up. Summed, one place up is then where the row begins, and once
  // it is filled, where it ends.
  result.starts.resize(rows + 2);
  bool fits_float = true;
  for_each([&](std::size_t row, std::size_t /*column*/, double value) {
    ++result.starts[row + 2];
    fits_float = fits_float && static_cast<float>(value) == value;
  });
  std::partial_sum(result.starts.begin(), result.starts.end(), result.starts.begin());
  const auto fill = [&]<class Scalar>(std::vector<Scalar>& values) {
    result.indices.resize(result.starts.back());
    values.resize(result.starts.back());
    for_each([&](std::size_t row, std::size_t column, double value) {
      const std::size_t entry = result.starts[row + 1]++;
      result.indices[entry] = static_cast<std::uint32_t>(column);
      values[entry] = static_cast<Scalar>(value);
    });
  };
  fits_float ? fill(result.floats) : fill(result.doubles);
  result.starts.pop_back();
  return result;
}

}  // namespace graphdim::cli
