#pragma once

#include <cstddef>

#ifdef __GNUC__
#define GRAPHDIM_ALWAYS_INLINE [[gnu::always_inline]] inline
#define GRAPHDIM_UNROLL _Pragma("GCC unroll 16")
#else
#define GRAPHDIM_ALWAYS_INLINE inline
#define GRAPHDIM_UNROLL
#endif

namespace graphdim::detail {

constexpr std::size_t round_up(std::size_t count, std::size_t multiple) {
  return (count + multiple - 1) / multiple * multiple;
}

/// Calls `body(i)` for each i below `count`, in a form that g++ vectorises at -O2: it does so only
/// for a loop that needs no remainder. No call may read what another stores in an array.
template <class Body>
GRAPHDIM_ALWAYS_INLINE void for_each_fast(std::size_t count, const Body& body) {
  const std::size_t whole = count / 8 * 8;
#if defined(__GNUC__) && !defined(__clang__)
#pragma GCC ivdep
#endif
  for (std::size_t i = 0; i < whole; ++i) body(i);
  for (std::size_t i = whole; i < count; ++i) body(i);
}

}  // namespace graphdim::detail
