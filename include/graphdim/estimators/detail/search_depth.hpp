#pragma once

#include <cstddef>

namespace graphdim::detail {

/// A method that reads distances searches this far at least, to see whether its answer depends on
/// the scale.
inline constexpr std::size_t checked_neighbors = 8;

/// What a method that reads k neighbours asks of the search.
constexpr std::size_t neighbors_to_search(std::size_t k) {
  return k > checked_neighbors ? k : checked_neighbors;
}

/// The same for a classifier, whose answer is checked against the distances to 4 neighbours.
constexpr std::size_t neighbors_to_classify(std::size_t k) { return k > 4 ? k : 4; }

}  // namespace graphdim::detail
