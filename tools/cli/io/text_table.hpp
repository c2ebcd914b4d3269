#pragma once

#include "io/table.hpp"

namespace graphdim::cli {

/// Reads a text table and leaves out the columns that are not data. With `skip_bad_rows`, cells
/// that are not numbers stay as NaN.
table read_text_table(const file_bytes& file, const read_options& options, const run_options& run);

}  // namespace graphdim::cli
