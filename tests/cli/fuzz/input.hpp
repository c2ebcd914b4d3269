#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/error.hpp>
#include <string_view>

namespace graphdim::cli {

inline std::string_view as_view(const std::uint8_t* data, std::size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

/// A refusal is a right answer; any other exception is a fault.
void allowing_refusal(const auto& work) {
  try {
    work();
  } catch (const error&) {  // NOLINT(bugprone-empty-catch)
  }
}

}  // namespace graphdim::cli
