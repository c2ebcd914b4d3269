#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/read_options.hpp"

namespace graphdim::cli {

/// A file's columns as the user refers to them: by name, or by number from 1.
struct column_names {
  std::size_t count = 0;
  std::vector<std::string> names{};  ///< One for each column, or none.

  std::string_view name(std::size_t column) const {
    return names.empty() ? std::string_view() : names[column];
  }
  /// "column 3" or "column 'mass'".
  std::string describe(std::size_t column) const;
  /// What to pass to --columns or --exclude for it.
  std::string argument(std::size_t column) const;
  /// A name comes before a number. Throws if there is no such column.
  std::size_t find(std::string_view word) const;
};

enum class column_wish : unsigned char {
  unwanted,
  if_data,    ///< Nothing was said, or a pattern matched it.
  if_number,  ///< It lies in a range.
  wanted,
};

/// What --columns, --exclude and --group-by ask of each column.
std::vector<column_wish> column_wishes(const column_names& columns, const read_options& options);

/// The columns that are not unwanted. Throws if there is none.
std::vector<std::size_t> chosen_columns(const column_names& columns, const read_options& options);

}  // namespace graphdim::cli
