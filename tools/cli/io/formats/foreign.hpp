#pragma once

#include <span>
#include <string>
#include <string_view>

// Formats that are known but not read. Each function throws with the format's name and a shell line
// that converts the file at `path`, which may be empty.

namespace graphdim::cli {

/// Returns if the bytes have no known signature.
void refuse_foreign_format(std::string_view bytes, const std::string& path);

/// For a zip archive without .npy files, by the names of its members.
[[noreturn]] void refuse_foreign_zip(std::span<const std::string> members, const std::string& path);

}  // namespace graphdim::cli
