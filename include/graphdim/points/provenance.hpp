#pragma once

#include <cmath>
#include <cstddef>
#include <graphdim/core/index.hpp>
#include <memory>
#include <vector>

namespace graphdim {

/// How prepared points relate to the rows that the user gave.
struct provenance {
  std::size_t rows = 0;        ///< As given.
  std::size_t columns = 0;     ///< As given; 0 for input without coordinates.
  std::size_t duplicates = 0;  ///< Rows merged into an identical one.
  /// For each given row, the first row that equals it.
  std::shared_ptr<const std::vector<point_index>> first_copy{};
  std::vector<point_index> row_of_point{};
  /// For each prepared column, the given column that it came from.
  std::vector<std::size_t> varying_columns{};
  /// Prepared lengths times this are the user's lengths. It is a power of two, and 1 unless
  /// squares would overflow or vanish.
  double unit = 1;
  std::size_t near_duplicates = 0;  ///< Those of `duplicates` that differed by rounding.
  bool metric = true;               ///< False if given distances break the triangle inequality.
};

namespace detail {

/// The `unit` for lengths of about this size. Within a factor of 2^60 of 1 they need none: even
/// their eighth powers fit a double.
inline double unit_for(double length) {
  const bool extreme = length > 0x1p60 || (length > 0 && length < 0x1p-60);
  return extreme ? std::ldexp(1.0, std::ilogb(length)) : 1;
}

}  // namespace detail
}  // namespace graphdim
