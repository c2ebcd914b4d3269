#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/core/random.hpp>
#include <span>

namespace graphdim::detail {

/// One column's term in the hash of a row, which is the sum of them.
inline std::uint64_t hash_term(std::size_t column, double x, std::uint64_t salt) {
  const auto bits = std::bit_cast<std::uint64_t>(x + 0.0);  // + 0.0 turns -0 into 0
  return scramble(bits ^ (salt + (column + 1) * golden_step));
}

inline std::uint64_t hash_row(std::span<const double> row, std::uint64_t salt) {
  std::uint64_t sum = 0;
  for (std::size_t c = 0; c < row.size(); ++c) sum += hash_term(c, row[c], salt);
  return sum;
}

}  // namespace graphdim::detail
