#pragma once

#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <graphdim/estimators/result.hpp>
#include <string>
#include <vector>

#include "io/array.hpp"
#include "io/column_names.hpp"
#include "io/file_bytes.hpp"
#include "io/read_options.hpp"

namespace graphdim::cli {

/// The numbers that a file holds, one point a row, and how they relate to the file.
struct table {
  array numbers;
  column_names file_columns;
  std::vector<std::size_t> kept_columns;  ///< For each column of numbers, the file's.
  std::size_t file_rows = 0;
  std::vector<std::size_t> kept_rows;  ///< Likewise for rows; empty if all were kept.
  std::vector<std::string> row_names;  ///< For each kept row, if asked for and present.
  std::vector<std::string> labels;     ///< For each kept row, from the label column.
  std::vector<note> notes;             ///< What was left out, and why.

  std::size_t file_row(std::size_t row) const { return kept_rows.empty() ? row : kept_rows[row]; }
};

/// Reads a .npy array or a text table, told apart by content. An array is not scanned for NaN
/// unless bad rows are to be skipped.
table read_table(const file_bytes& file, const read_options& options, const run_options& run = {});

/// Throws at the first NaN or infinity, with its place in the file.
void require_finite(const table& input);

/// One label a row: a .npy array, or the last column of a text file, below a header if that makes
/// the count match.
std::vector<std::string> read_labels(const file_bytes& file, std::size_t rows);

}  // namespace graphdim::cli
