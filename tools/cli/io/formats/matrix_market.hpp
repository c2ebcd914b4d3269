#pragma once

#include <string>

#include "io/file_part.hpp"

// NIST's Matrix Market format: a banner, comments, the sizes, then an entry a line.

namespace graphdim::cli {

bool is_matrix_market(const file_bytes& file);

/// The coordinate format stays sparse. `path` serves to find the barcodes that 10x Genomics'
/// programs write beside a matrix, and may be empty.
file_part matrix_market_part(const file_bytes& file, const std::string& path);

}  // namespace graphdim::cli
