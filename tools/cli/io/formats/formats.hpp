#pragma once

#include <string>
#include <vector>

#include "io/file_bytes.hpp"
#include "io/file_part.hpp"

namespace graphdim::cli {

/// Tells the format by the content, and lists what the file holds: at least one part, in natural
/// order. `path` serves to find the files that belong with it, and may be empty. Throws, with the
/// line that converts it, on a format that is not read.
std::vector<file_part> parts_of(const file_bytes& stored, const std::string& path);

}  // namespace graphdim::cli
