#pragma once

#include <algorithm>
#include <array>
#include <charconv>
#include <cmath>
#include <optional>
#include <string_view>

// What one cell of a text table holds.

namespace graphdim::cli {

/// Also takes a plus or a typographic minus, Fortran's D exponent and groups of thousands.
std::optional<double> parse_formatted_number(std::string_view cell, char decimal_mark);

inline std::optional<double> parse_plain_number(const char* begin, const char* end) {
  double value = 0;
  const auto parsed = std::from_chars(begin, end, value);
  if (parsed.ec == std::errc() && parsed.ptr == end && std::isfinite(value)) return value;
  return std::nullopt;
}

/// The cell's value, if all of it is a finite number. The usual forms come first, for speed.
inline std::optional<double> parse_number(std::string_view cell, char decimal_mark) {
  if (cell.size() == 1 && cell[0] >= '0' && cell[0] <= '9') return cell[0] - '0';  // sparse counts
  std::array<char, 32> swapped;
  std::optional<double> value;
  if (decimal_mark == '.') {
    value = parse_plain_number(cell.data(), cell.data() + cell.size());
  } else if (cell.size() <= swapped.size()) {
    const auto swap_marks = [](char c) {
      return c == ',' || c == '.' ? static_cast<char>(c ^ (',' ^ '.')) : c;
    };
    value = parse_plain_number(swapped.data(),
                               std::ranges::transform(cell, swapped.data(), swap_marks).out);
  }
  return value ? value : parse_formatted_number(cell, decimal_mark);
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
