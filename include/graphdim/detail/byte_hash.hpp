#pragma once

#include <algorithm>
#include <array>
#include <bit>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/simd/loops.hpp>
#include <span>

namespace graphdim::detail {

/// A hash that keeps up with the memory, as it runs several chains side by side. Each step can be
/// undone, so a change to one word always shows.
[[gnu::noinline]] inline std::uint64_t hash_bytes(std::span<const std::byte> bytes,
                                                  std::uint64_t salt) {
  constexpr std::size_t word = sizeof(std::uint64_t);
  const auto step = [&](std::uint64_t chain, std::size_t at, std::size_t count) {
    std::uint64_t bits = 0;
    std::memcpy(&bits, bytes.data() + at, count);
    // The high half is folded down first, or two changes of sign could cancel.
    return std::rotl((chain + (bits ^ bits >> 32U)) * golden_step, 29);
  };
  std::array<std::uint64_t, 8> chains{};
  std::size_t at = 0;
  for (; at + sizeof chains <= bytes.size(); at += sizeof chains) {
    GRAPHDIM_UNROLL
    for (std::size_t i = 0; i < chains.size(); ++i)
      chains[i] = step(chains[i], at + i * word, word);
  }
  std::uint64_t hash = scramble(salt + bytes.size());
  GRAPHDIM_UNROLL
  for (const std::uint64_t chain : chains) hash = scramble(hash ^ chain);
  for (; at < bytes.size(); at += word)
    hash = scramble(step(hash, at, std::min(word, bytes.size() - at)));
  return hash;
}

}  // namespace graphdim::detail
