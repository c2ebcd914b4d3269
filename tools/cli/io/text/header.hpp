#pragma once

#include <cstddef>
#include <span>
#include <string>
#include <vector>

#include "io/read_options.hpp"
#include "io/text/table_sample.hpp"

// Telling titles, names and units from data.

namespace graphdim::cli {

struct table_head {
  /// A position in the sample. A row that is wrong, say with a cell too few, counts as data: it
  /// must be reported, not skipped.
  std::size_t first_data_row = 0;
  const record* names_row = nullptr;
  std::vector<std::string> names{};        ///< One for each column, or none.
  std::span<const record> numeric_rows{};  ///< Rows of numbers that were taken for names.
  bool may_lack_a_line = false;            ///< The first row of data could be a name.
};

/// Throws where a line can be read in two ways.
table_head find_head(const table_sample& sample, const read_options& options);

}  // namespace graphdim::cli
