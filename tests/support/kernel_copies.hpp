#pragma once

// Each Euclidean searcher on each copy of the kernels, whatever the library would choose for the
// data. Two copies exist only here: the one for compilers without vector types and, where SIMDe is
// installed, the AVX-512 one with its intrinsics emulated.

#include <cstddef>
#include <graphdim/detail/search/searcher.hpp>
#include <memory>

namespace support {

enum class searcher_kind {
  walk,
  sieve,
  sieve_on_axes,
  sieve_on_bytes,
  gram,
  gram_stored,
  gram_measured
};

std::size_t kernel_copies();

/// Expects at least 20 points, and a `copy` below `kernel_copies()`. Null if the Gram search
/// declines the points.
std::unique_ptr<graphdim::detail::searcher> make_searcher(searcher_kind kind,
                                                          const graphdim::point_block& points,
                                                          std::size_t copy);

}  // namespace support
