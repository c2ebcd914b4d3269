#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <string_view>

#include "io/data_file.hpp"
#include "io/words.hpp"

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

/// Returns whether all are finite.
inline bool touch_every_value(const table& input) {
  bool finite = true;
  for (std::size_t row = 0; row < input.numbers.rows(); ++row)
    for (std::size_t c = 0; c < input.numbers.columns(); ++c)
      finite = std::isfinite(input.numbers(row, c)) && finite;
  return finite;
}

}  // namespace graphdim::cli
