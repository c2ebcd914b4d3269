#pragma once

#include <cstddef>
#include <vector>

#include "io/file_part.hpp"

// Hugging Face's safetensors: the header's length in 8 bytes, the header in JSON, then the values.

namespace graphdim::cli {

inline constexpr std::size_t max_safetensors_header = 16'000'000;

bool is_safetensors(const file_bytes& file);

/// Copies nothing.
std::vector<file_part> safetensors_parts(const file_bytes& file);

}  // namespace graphdim::cli
