#pragma once

#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

// What one cell of a text table holds.

namespace graphdim::cli {

/// Also takes a plus or a typographic minus, Fortran's D exponent and groups of thousands.
std::optional<double> parse_formatted_number(std::string_view cell, char decimal_mark);

/// The cell's value, if all of it is a finite number.
inline std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  if (decimal_mark == '.') {
    double value = 0;
    const char* const end = cell.data() + cell.size();
    const auto parsed = std::from_chars(cell.data(), end, value);
    if (parsed.ec == std::errc() && parsed.ptr == end && std::isfinite(value)) return value;
  }
  return parse_formatted_number(cell, decimal_mark);
}

enum class cell_kind {
  missing,    ///< Empty, NA, NaN, infinity or a spreadsheet's error.
  malformed,  ///< Meant as a number, such as "3.5 mm" or "(12)": never a reason to drop a column.
  text,
};

/// For a cell that `parse_number` refused.
cell_kind kind_of_non_number(std::string_view cell);

/// Cells that are not numbers, counted by kind.
struct non_numbers {
  std::size_t missing = 0;
  std::size_t malformed = 0;
  std::size_t words = 0;

  void count(std::string_view cell) {
    const cell_kind kind = kind_of_non_number(cell);
    ++(kind == cell_kind::text ? words : kind == cell_kind::missing ? missing : malformed);
  }
  std::size_t total() const { return missing + malformed + words; }
};

bool is_spreadsheet_error(std::string_view cell);

inline bool is_whole(double value) { return value == std::floor(value); }

}  // namespace graphdim::cli
