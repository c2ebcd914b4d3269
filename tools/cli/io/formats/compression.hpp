#pragma once

#include <cstddef>

#include "io/file_bytes.hpp"

namespace graphdim::cli {

/// A small file can unpack to a thousand times its size, and so fill memory or the disk. Beyond
/// `free_expansion` bytes, a file may grow `max_expansion` times at most.
inline constexpr std::size_t free_expansion = 100'000'000;
inline constexpr std::size_t max_expansion = 300;

/// Throws if `packed` bytes that become `unpacked` ones are beyond that limit.
void check_expansion(std::size_t packed, std::size_t unpacked);

inline bool is_gzip(const file_bytes& file) { return file.view.starts_with("\x1F\x8B"); }

/// Unpacks gzip, also several members in a row, as `cat` and bgzip make. Other bytes pass
/// unchanged. Throws if it is damaged or cut short.
file_bytes without_gzip(const file_bytes& file);

}  // namespace graphdim::cli
