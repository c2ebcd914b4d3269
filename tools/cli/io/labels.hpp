#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "io/file_part.hpp"

// Labels that come from outside the table that they group.

namespace graphdim::cli {

/// One label a line, or a column of a table. `column` may be empty if there is only one, row names
/// aside. The first line is a header if it names `column`, or if that leaves `rows` labels.
label_list read_text_labels(std::string_view bytes, const std::string& column, std::size_t rows);

/// Goes by row names where both sides have the same ones, else by position. Throws if the counts
/// differ.
void attach_labels(table& input, const label_list& list);

}  // namespace graphdim::cli
