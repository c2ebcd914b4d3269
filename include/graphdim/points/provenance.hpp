#pragma once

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
};

}  // namespace graphdim
