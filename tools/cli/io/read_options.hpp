#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace graphdim::cli {

/// What the user says about a file. Whatever is left empty is worked out from the file.
struct read_options {
  std::optional<char> separator{};  ///< A space stands for any run of spaces and tabs.
  std::optional<char> decimal_mark{};
  std::optional<bool> header{};
  std::size_t skip_lines = 0;
  bool skip_bad_rows = false;
  std::vector<std::string> columns{};
  std::vector<std::string> exclude{};
  std::string label_column{};
  bool keep_row_names = false;
  bool transpose = false;
};

}  // namespace graphdim::cli
