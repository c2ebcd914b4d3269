#pragma once

#include <optional>
#include <string_view>

#include "io/read_options.hpp"
#include "io/table.hpp"
#include "io/text/dialect.hpp"

namespace graphdim::cli {

/// Text in which each row has one number more than the last, or one fewer, is half a distance
/// matrix, with or without its diagonal and names. Returns the whole matrix, or nothing for any
/// other text. Throws unless the options say that the file holds distances.
std::optional<table> read_triangle(std::string_view bytes, const dialect& reading,
                                   const read_options& options);

}  // namespace graphdim::cli
