#pragma once

#include <cstddef>

namespace graphdim::detail {

/// Every method searches this far at least, to see whether its answer depends on the scale.
inline constexpr std::size_t checked_neighbors = 8;

/// What a method that reads k neighbours asks of the search.
constexpr std::size_t neighbors_to_search(std::size_t k) {
  return k > checked_neighbors ? k : checked_neighbors;
}

}  // namespace graphdim::detail
