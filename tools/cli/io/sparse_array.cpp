#include "io/sparse_array.hpp"

#include <array>

#include "io/tensor.hpp"
#include "io/words.hpp"

namespace graphdim::cli {
namespace {

constexpr std::uint32_t not_chosen = UINT32_MAX;

/// For each of `count` items, its position among the chosen ones.
std::vector<std::uint32_t> new_positions(std::span<const std::size_t> chosen, std::size_t count) {
  std::vector<std::uint32_t> positions(count, not_chosen);
  for (std::size_t i = 0; i < chosen.size(); ++i)
    positions[chosen[i]] = static_cast<std::uint32_t>(i);
  return positions;
}

}  // namespace

double sparse_array::operator()(std::size_t row, std::size_t column) const {
  double sum = 0;
  for (std::size_t i = starts[row]; i < starts[row + 1]; ++i)
    if (indices[i] == column) sum += value(i);
  return sum;
}

sparse_array sparse_array::select_rows(std::span<const std::size_t> chosen) const {
  const std::vector<std::uint32_t> positions = new_positions(chosen, rows);
  return compress_rows(chosen.size(), columns, [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) {
      if (positions[row] != not_chosen) visit(positions[row], column, value);
    });
  });
}

sparse_array sparse_array::select_columns(std::span<const std::size_t> chosen) const {
  const std::vector<std::uint32_t> positions = new_positions(chosen, columns);
  return compress_rows(rows, chosen.size(), [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) {
      if (positions[column] != not_chosen) visit(row, positions[column], value);
    });
  });
}

sparse_array sparse_array::transposed() const {
  return compress_rows(columns, rows, [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) { visit(column, row, value); });
  });
}

void check_sparse_shape(std::size_t rows, std::size_t columns, std::size_t entries) {
  checked_columns(std::array{rows, columns});
  require(rows <= entries || rows - entries <= max_empty_rows, "claims ", counted(rows, "row"),
          " for ", counted(entries, "value"), "; the limit is ", grouped(max_empty_rows),
          " more rows than values");
}

}  // namespace graphdim::cli
