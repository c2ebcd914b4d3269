#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "io/file_bytes.hpp"
#include "io/file_part.hpp"

// NumPy's .npy format, versions 1 to 3.

namespace graphdim::cli {

/// The signature, the version and the header's length.
inline constexpr std::size_t max_npy_preamble = 12;
inline constexpr std::size_t max_npy_header = 65'535;

inline bool is_npy(const file_bytes& file) { return file.view.starts_with("\x93NUMPY"); }

/// Copies nothing. Throws unless the values are real numbers.
tensor read_npy(const file_bytes& file);

/// The items of an array of fixed-width strings, in UTF-8.
std::vector<std::string> read_npy_strings(const file_bytes& file);

/// `start` holds at least the header. `load` gives the whole file, once it is needed.
file_part npy_part(std::string name, const file_bytes& start,
                   const std::function<file_bytes()>& load);

/// What goes before the values of a row-major array. `type` is such as "f8", in this machine's
/// byte order.
std::string npy_header(std::string_view type, const std::vector<std::size_t>& shape);

}  // namespace graphdim::cli
