#pragma once

// Written by tools/calibrate/l2n2.cpp with seed 0.

#include <array>
#include <cstddef>

namespace graphdim::detail {

/// The mean of -ln ln(r2 / r1) on a Gaussian of dimension d is `slope` ln d + `offset`.
struct l2n2_line {
  double slope, offset;
};

inline constexpr std::size_t l2n2_largest_dimension = 20;
inline constexpr std::size_t l2n2_first_power = 4;

/// For each number of points that is a power of two, from the first.
inline constexpr std::array<l2n2_line, 12> l2n2_table{{
    {0.7751, 0.7570},  // 16
    {0.8149, 0.7506},  // 32
    {0.8469, 0.7349},  // 64
    {0.8736, 0.7108},  // 128
    {0.8946, 0.6924},  // 256
    {0.9121, 0.6760},  // 512
    {0.9280, 0.6593},  // 1024
    {0.9358, 0.6567},  // 2048
    {0.9480, 0.6414},  // 4096
    {0.9543, 0.6340},  // 8192
    {0.9618, 0.6270},  // 16384
    {0.9643, 0.6253},  // 32768
}};

}  // namespace graphdim::detail
