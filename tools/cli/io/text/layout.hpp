#pragma once

#include <cstddef>
#include <graphdim/estimators/result.hpp>
#include <string>
#include <string_view>
#include <vector>

#include "io/read_options.hpp"
#include "io/text/table_sample.hpp"

namespace graphdim::cli {

/// Where the data of a text table is, as its first and last lines show.
struct text_layout {
  const table_sample& sample;
  std::vector<std::string> names{};  ///< One for each column, or none.
  bool may_be_prose = false;  ///< The names are a comment that may be a sentence of as many words.
  /// Lines of the header, which come again where files were joined end to end.
  std::vector<std::string_view> header_lines{};
  std::string_view body{};  ///< From the first row of data to the last.
  std::size_t first_line = 1;
  std::vector<note> notes{};
};

/// Throws where the file can be read in two ways, and says what to pass.
text_layout find_layout(std::string_view bytes, const table_sample& sample,
                        const read_options& options);

}  // namespace graphdim::cli
