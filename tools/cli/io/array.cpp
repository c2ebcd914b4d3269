#include "io/array.hpp"

#include "io/words.hpp"

namespace graphdim::cli {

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

}  // namespace graphdim::cli
