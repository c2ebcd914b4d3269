#pragma once

#include <cstddef>
#include <graphdim/core/run_options.hpp>
#include <string>
#include <vector>

#include "io/array.hpp"
#include "io/file_bytes.hpp"
#include "io/text/cell.hpp"
#include "io/text/layout.hpp"
#include "io/text/records.hpp"

namespace graphdim::cli {

struct body_request {
  std::vector<bool> as_numbers;      ///< For each column, whether to store it.
  std::vector<std::size_t> as_text;  ///< Columns whose text is wanted.
  bool skip_ragged = false;
};

struct text_body {
  array numbers;  ///< Has every column, but only stored ones may be read. Other cells are NaN.
  std::vector<non_numbers> faults;              ///< For each column.
  std::vector<std::vector<std::string>> texts;  ///< In the order of `as_text`.
  std::vector<std::size_t> ragged;  ///< For each row skipped, how many were kept before it.
  std::size_t rows_like_comments = 0;
};

/// Reads every row, in parallel, in little more memory than the numbers take.
text_body read_body(const file_bytes& file, const text_layout& layout, const body_request& request,
                    const run_options& run);

/// Finds a row of `text_body::numbers` again, for a message.
record find_row(const text_layout& layout, std::size_t index);

}  // namespace graphdim::cli
