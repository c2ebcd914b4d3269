#pragma once

#include <bit>
#include <cstdint>
#include <graphdim/core/config.hpp>

// 16-bit floats as they lie in a buffer, for reading only. A float holds each of them exactly.
// `_Float16`, `Eigen::half` and `Eigen::bfloat16` serve as coordinates too.

namespace graphdim {

/// IEEE half precision, NumPy's float16: a sign, 5 bits of exponent and 10 of fraction.
struct float16 {
  std::uint16_t bits = 0;

  constexpr operator float() const {  // NOLINT(google-explicit-constructor)
    const std::uint32_t exponent = (bits >> 10U) & 0x1fU;
    const std::uint32_t fraction = bits & 0x3ffU;
    const std::uint32_t sign = (bits & 0x8000U) << 16U;
    const float subnormal = static_cast<float>(fraction) * 0x1p-24F;
    if (exponent == 0) return std::bit_cast<float>(sign | std::bit_cast<std::uint32_t>(subnormal));
    // The exponent's bias is 15 here and 127 in a float. All ones is infinity or NaN in both.
    const std::uint32_t wide_exponent = exponent == 0x1fU ? 0xffU : exponent + 127 - 15;
    return std::bit_cast<float>(sign | wide_exponent << 23U | fraction << 13U);
  }
};

/// The upper half of a float.
struct bfloat16 {
  std::uint16_t bits = 0;

  constexpr operator float() const {  // NOLINT(google-explicit-constructor)
    return std::bit_cast<float>(std::uint32_t{bits} << 16U);
  }
};

}  // namespace graphdim
