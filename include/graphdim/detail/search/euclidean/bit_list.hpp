#pragma once

#include <bit>
#include <cstddef>
#include <cstdint>
#include <graphdim/detail/simd/loops.hpp>

namespace graphdim::detail {

/// Collects 32-bit masks, and turns them into the numbers of their set bits. A loop over the bits
/// of each mask would mispredict a branch for each; this takes one bit from every mask in a pass.
class bit_list {
 public:
  /// `room` holds one more than the masks to come.
  explicit bit_list(std::uint64_t* room) : masks_(room) {}

  /// The lowest bit has the number `first`.
  GRAPHDIM_ALWAYS_INLINE void add(std::size_t first, std::uint32_t mask) {
    masks_[size_] = std::uint64_t{first} << 32U | mask;
    size_ += mask != 0 ? 1 : 0;
  }

  /// Writes the numbers in no particular order, empties the list, and returns their count.
  GRAPHDIM_ALWAYS_INLINE std::size_t take(std::uint32_t* numbers) {
    std::size_t count = 0;
    while (size_ > 0) {
      std::size_t kept = 0;
      for (std::size_t i = 0; i < size_; ++i) {
        const std::uint64_t entry = masks_[i];
        numbers[count + i] = static_cast<std::uint32_t>(entry >> 32U) +
                             static_cast<std::uint32_t>(std::countr_zero(entry));
        const std::uint64_t rest = entry & (entry - 1);
        masks_[kept] = rest;
        kept += static_cast<std::uint32_t>(rest) != 0 ? 1 : 0;
      }
      count += size_;
      size_ = kept;
    }
    return count;
  }

 private:
  std::uint64_t* masks_;
  std::size_t size_ = 0;
};

}  // namespace graphdim::detail
