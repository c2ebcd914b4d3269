#pragma once

#include <cstddef>
#include <span>

#include "io/read_options.hpp"
#include "io/table_sample.hpp"

// Telling titles, names and units from data. Both throw where a line can be read in two ways.

namespace graphdim::cli {

/// A position in `sample.rows()`. A row that is wrong, say with a cell too few, still counts as
/// data: it must be reported, not skipped.
std::size_t first_data_row(const table_sample& sample, const read_options& options);

/// The row that names the columns, among those above the data, or null. It may be one name short,
/// as R writes a table with row names.
const record* choose_header(const table_sample& sample, std::span<const record> above,
                            const read_options& options);

}  // namespace graphdim::cli
