#include "io/array.hpp"

#include <algorithm>
#include <graphdim/core/index.hpp>
#include <utility>

#include "io/words.hpp"

namespace graphdim::cli {
namespace {

/// In column-major order the last axis has the longest stride.
std::vector<std::size_t> flattened_offsets(std::span<const std::size_t> shape,
                                           std::size_t item_size) {
  std::vector<std::size_t> offsets{0};
  std::size_t stride = item_size;
  for (std::size_t i = 1; i < shape.size(); ++i) {
    stride *= shape[i - 1];
    std::vector<std::size_t> longer;
    for (const std::size_t offset : offsets)
      for (std::size_t j = 0; j < shape[i]; ++j) longer.push_back(offset + j * stride);
    offsets = std::move(longer);
  }
  return offsets;
}

}  // namespace

axis axis::select(std::span<const std::size_t> items) const {
  axis chosen{items.size(), stride};
  std::size_t in_place = 0;
  while (in_place < items.size() && offset(items[in_place]) == in_place * stride) ++in_place;
  if (in_place == items.size()) return chosen;
  for (const std::size_t item : items) chosen.offsets.push_back(offset(item));
  return chosen;
}

std::vector<std::string> array::labels(std::size_t column) const {
  std::vector<std::string> spelled(rows.size);
  for (std::size_t row = 0; row < rows.size; ++row) {
    const char* const item = data + rows.offset(row) + columns.offset(column);
    spelled[row] =
        type.spell_integer != nullptr ? type.spell_integer(item) : shortest(type.load(item));
  }
  return spelled;
}

std::size_t checked_columns(std::span<const std::size_t> shape) {
  require(!shape.empty(), "holds a single number, not an array of points");
  require(std::ranges::count(shape, 0U) == 0, "holds an array without values");
  require(shape[0] <= max_rows, "claims ", grouped(shape[0]), " rows; the limit is ",
          grouped(max_rows));
  std::size_t columns = 1;
  for (const std::size_t size : shape.subspan(1)) {
    require(size <= max_columns / columns, "claims more columns than the limit of ",
            grouped(max_columns));
    columns *= size;
  }
  return columns;
}

array array_in(const file_bytes& values, const number_type& type,
               std::span<const std::size_t> shape, bool is_column_major) {
  const std::size_t columns = checked_columns(shape);
  const std::size_t rows = shape[0];
  const std::size_t rows_held = values.view.size() / type.size / columns;
  require(rows_held >= rows, "is cut short: its header claims ", counted(rows, "row"), " of ",
          counted(columns, "value"), ", but the file holds ", counted(rows_held, "row"));
  array result{.data = values.view.data(),
               .type = type,
               .rows = {rows, columns * type.size},
               .columns = {columns, type.size},
               .owner = values.owner};
  if (is_column_major) {
    result.rows.stride = type.size;
    result.columns.stride = rows * type.size;
    if (shape.size() > 2) result.columns.offsets = flattened_offsets(shape, type.size);
  }
  return result;
}

}  // namespace graphdim::cli
