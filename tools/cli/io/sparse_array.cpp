#include "io/sparse_array.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "io/array.hpp"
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
  const auto end = indices.begin() + starts[row + 1];
  const auto wanted = static_cast<std::int32_t>(column);
  const auto found = std::lower_bound(indices.begin() + starts[row], end, wanted);
  if (found == end || *found != wanted) return 0;
  return values[static_cast<std::size_t>(found - indices.begin())];
}

sparse_array sparse_array::select_rows(std::span<const std::size_t> chosen) const {
  const std::vector<std::uint32_t> positions = new_positions(chosen, rows);
  return compress_rows(chosen.size(), columns, fits_float, [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) {
      if (positions[row] != not_chosen) visit(positions[row], column, value);
    });
  });
}

sparse_array sparse_array::select_columns(std::span<const std::size_t> chosen) const {
  const std::vector<std::uint32_t> positions = new_positions(chosen, columns);
  return compress_rows(rows, chosen.size(), fits_float, [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) {
      if (positions[column] != not_chosen) visit(row, positions[column], value);
    });
  });
}

sparse_array sparse_array::transposed() const {
  return compress_rows(columns, rows, fits_float, [&](const auto& visit) {
    for_each([&](std::size_t row, std::size_t column, double value) { visit(column, row, value); });
  });
}

void sparse_array::sort_rows() {
  using entry = std::pair<std::int32_t, double>;
  std::vector<entry> entries;
  std::size_t read = 0;
  std::size_t written = 0;
  for (std::size_t row = 0; row < rows; ++row) {
    entries.clear();
    for (; read < static_cast<std::size_t>(starts[row + 1]); ++read)
      entries.emplace_back(indices[read], values[read]);
    if (!std::ranges::is_sorted(entries, {}, &entry::first))
      std::ranges::stable_sort(entries, {}, &entry::first);
    const std::size_t row_start = written;
    for (const auto& [column, value] : entries) {
      if (written > row_start && indices[written - 1] == column) {
        values[written - 1] += value;
      } else {
        indices[written] = column;
        values[written++] = value;
      }
    }
    starts[row + 1] = static_cast<std::int64_t>(written);
  }
  indices.resize(written);
  values.resize(written);
}

void check_sparse_shape(std::size_t rows, std::size_t columns, std::size_t entries) {
  checked_columns(std::array{rows, columns});
  require(rows <= entries || rows - entries <= max_empty_rows, "claims ", counted(rows, "row"),
          " for ", counted(entries, "value"), "; the limit is ", grouped(max_empty_rows),
          " more rows than values");
}

}  // namespace graphdim::cli
