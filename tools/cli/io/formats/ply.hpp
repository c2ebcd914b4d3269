#pragma once

#include <cstddef>

#include "io/file_part.hpp"

// Stanford's PLY format: a header in text that lists elements and their properties, then each
// element's items, in text or binary.

namespace graphdim::cli {

inline constexpr std::size_t max_ply_header = 1'000'000;

bool is_ply(const file_bytes& file);

/// The vertices, with each property that is one number as a column. By default only x, y and z
/// are used.
file_part ply_part(const file_bytes& file);

}  // namespace graphdim::cli
