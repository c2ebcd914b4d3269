#pragma once

#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <graphdim/estimators/result.hpp>
#include <string>
#include <vector>

#include "io/column_names.hpp"
#include "io/number_matrix.hpp"
#include "io/read_options.hpp"

namespace graphdim::cli {

/// One cloud's numbers, a point a row, and how they relate to the file.
struct table {
  number_matrix numbers;
  /// A dense array's axes as stored. The file's columns are all but the first, flattened in C
  /// order. Empty for other input.
  std::vector<std::size_t> shape;
  column_names file_columns;
  std::vector<std::size_t> kept_columns;  ///< For each column of numbers, the file's.
  std::size_t file_rows = 0;
  std::vector<std::size_t> kept_rows;  ///< Likewise for rows; empty if all were kept.
  std::vector<std::string> row_names;  ///< For each kept row, if asked for and present.
  std::vector<std::string> labels;     ///< For each kept row, if asked for.
  std::vector<note> notes;             ///< What was left out, and why.

  const point_source& points() const { return numbers.points(); }
  std::size_t file_row(std::size_t row) const { return kept_rows.empty() ? row : kept_rows[row]; }
};

/// Takes the columns that the options choose, and the labels if `options.labels` names a column.
/// Unlike a text table, a matrix holds nothing but data, so by default every column stays.
/// `names` has one for each column, or none.
table table_of(const number_matrix& numbers, std::vector<std::string> names,
               const read_options& options);

/// Leaves out the rows that hold NaN or infinity, with a note.
void skip_bad_rows(table& input, const run_options& run);
/// Makes each kept column a point.
void transpose(table& input);
/// Throws at the first NaN or infinity, with its place in the file.
void require_finite(const table& input);

}  // namespace graphdim::cli
