#pragma once

#include <cstddef>
#include <cstdint>
#include <graphdim/core/config.hpp>
#include <numeric>
#include <vector>

namespace graphdim {

/// The number of a point, from 0.
using point_index = std::uint32_t;

inline constexpr std::size_t max_rows = 2'000'000'000;
inline constexpr std::size_t max_columns = 16'000'000;

namespace detail {

struct index_range {
  std::size_t begin, end;
};

/// 0, 1, ..., count - 1.
inline std::vector<point_index> first_indices(std::size_t count) {
  std::vector<point_index> indices(count);
  std::iota(indices.begin(), indices.end(), point_index{0});
  return indices;
}

/// A count as a real number, for formulas.
constexpr double real(std::size_t count) { return static_cast<double>(count); }

}  // namespace detail
}  // namespace graphdim
