#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

#include "io/array.hpp"
#include "io/file_bytes.hpp"

// NumPy's .npy format, versions 1 to 3.

namespace graphdim::cli {

inline constexpr std::size_t max_npy_header = 65'535;

inline bool is_npy(const file_bytes& file) { return file.view.starts_with("\x93NUMPY"); }

/// The first axis gives the rows, and the others are flattened in C order. Copies nothing.
array read_npy(const file_bytes& file);

/// One label a row, from an array of numbers or of fixed-width strings.
std::vector<std::string> read_npy_labels(const file_bytes& file);

/// What goes before the values of a row-major array. `type` is such as "f8", in this machine's
/// byte order.
std::string npy_header(std::string_view type, const std::vector<std::size_t>& shape);

}  // namespace graphdim::cli
