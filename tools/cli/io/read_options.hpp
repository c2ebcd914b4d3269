#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

namespace graphdim::cli {

/// What the user says about a file. Whatever is left empty is worked out from the file.
struct read_options {
  std::vector<std::string> arrays{};  ///< Lists of names and patterns, for a file of several.
  /// Makes one cloud of each index along this axis of an array. -1 is the last.
  std::optional<int> stack_axis{};
  std::optional<char> separator{};  ///< A space stands for any run of spaces and tabs.
  std::optional<char> decimal_mark{};
  std::optional<bool> header{};
  std::size_t skip_lines = 0;
  bool skip_bad_rows = false;
  std::vector<std::string> columns{};
  std::vector<std::string> exclude{};
  /// Where each row's label is: a column, another array of the file, FILE, or FILE:NAME.
  std::string labels{};
  bool keep_row_names = false;
  std::optional<bool> transpose{};
  bool is_distance_matrix = false;  ///< Lets text hold one triangle only.
};

}  // namespace graphdim::cli
