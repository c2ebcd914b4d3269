#pragma once

#include <cmath>
#include <cstddef>
#include <optional>
#include <string_view>

// What one cell of a text table holds.

namespace graphdim::cli {

/// The cell's value, if all of it is a finite number. It may have a plus or a typographic minus,
/// groups of thousands, and Fortran's D for an exponent.
std::optional<double> parse_number(std::string_view cell, char decimal_mark);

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
