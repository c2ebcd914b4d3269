#pragma once

#include <cstddef>
#include <string_view>

#include "io/array.hpp"

// Columns of numbers that are no coordinates. One of them left in makes the dimension 1.

namespace graphdim::cli {

enum class column_role {
  data,
  row_names,      ///< Named as pandas and R name an index.
  row_numbers,    ///< Counts the rows.
  permutation,    ///< Shuffled row numbers, or ranks.
  identifiers,    ///< Whole numbers under a name such as "id".
  time,           ///< Named as time, or as a simulation's step.
  unnamed,        ///< Fractions where a header has the place of an index.
  rising_whole,   ///< Whole numbers that only rise: identifiers with gaps, or sorted data.
  evenly_spaced,  ///< Time, or the parameter of a curve.
  labels,         ///< Whole numbers under a name such as "cluster".
};

struct column_heading {
  std::string_view name;
  bool is_unnamed_index = false;  ///< A header has names, but none up to this column.
  bool is_sure = true;            ///< False if the name may be a word of a sentence.
};

/// Ignores cells that are NaN.
column_role role_of(const array& numbers, std::size_t column, const column_heading& heading);

}  // namespace graphdim::cli
