#pragma once

#include <cstddef>
#include <string_view>
#include <vector>

#include "io/read_options.hpp"
#include "io/text/records.hpp"

namespace graphdim::cli {

/// How a text table separates its cells and writes its numbers.
struct dialect {
  char separator = ',';
  char decimal_mark = '.';
  std::size_t width = 0;         ///< The number of cells in a usual row.
  std::vector<record> sample{};  ///< The first rows, split that way.
};

/// Chooses the reading under which most of the first rows' text is numbers in rows of one width.
/// Throws if there are no numbers, or if they can be read in two ways.
dialect find_dialect(std::string_view bytes, const read_options& options);

}  // namespace graphdim::cli
