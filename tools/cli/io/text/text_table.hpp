#pragma once

#include "io/file_bytes.hpp"
#include "io/file_part.hpp"

namespace graphdim::cli {

/// A text table, which is read without the columns that are not coordinates.
file_part text_part(const file_bytes& file);

}  // namespace graphdim::cli
