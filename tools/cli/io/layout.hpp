#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/read_options.hpp"

namespace graphdim::cli {

/// Where the data of a text table is, as its first and last lines show.
struct text_layout {
  char separator = ',';
  char decimal_mark = '.';
  std::size_t width = 0;
  std::vector<std::string> names;  ///< One for each column, or none.
  std::vector<bool> looks_like_text;
  std::string_view body;  ///< From the first row of data to the last.
  std::size_t first_line = 1;
  std::vector<note> notes;
};

/// Throws where the file can be read in two ways, and says what to pass.
text_layout find_layout(std::string_view bytes, const read_options& options);

}  // namespace graphdim::cli
