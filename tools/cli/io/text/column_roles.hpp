#pragma once

#include <vector>

#include "io/table.hpp"
#include "io/text/text_body.hpp"

// Which columns of a text table are coordinates. One column of row numbers or times among them
// makes the dimension 1.

namespace graphdim::cli {

/// A few numbers among words are labels, such as "1e5" among hashes. More are data with faults.
inline bool is_text_column(const non_numbers& faults, std::size_t rows) {
  return faults.words > 4 * (rows - faults.words - faults.missing);
}

/// Sets the table's `kept_columns`, and notes what is left out or doubtful. Throws on a column
/// that could be either, and if none is left.
void choose_coordinates(const text_body& body, const text_layout& layout,
                        const std::vector<column_wish>& wishes, bool is_transposed, table& result);

}  // namespace graphdim::cli
