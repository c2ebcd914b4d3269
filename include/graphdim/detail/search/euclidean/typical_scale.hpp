#pragma once

#include <algorithm>
#include <array>
#include <cmath>
#include <cstddef>
#include <graphdim/core/random.hpp>
#include <graphdim/detail/search/keyed_index.hpp>
#include <graphdim/points/point_block.hpp>

namespace graphdim::detail {

/// A power of two that brings the usual difference between two rows near 1: from the median, over
/// a few random pairs, of their largest difference in a column.
inline double typical_scale(const point_block& points) {
  std::array<keyed_index, 9> gaps{};
  std::size_t count = 0;
  random_source random(points.rows());
  for (std::size_t pair = 0; pair < gaps.size(); ++pair) {
    const std::size_t a = random.below(points.rows());
    const std::size_t b = random.below(points.rows());
    double gap = 0;
    points.visit([&](auto view) {
      for (std::size_t c = 0; c < view.columns(); ++c)
        gap = std::max(gap, std::abs(double{view(a, c)} - double{view(b, c)}));
    });
    if (gap > 0) gaps[count++] = entry_of(length_key(gap), pair);
  }
  if (count == 0) return 1;
  std::array<keyed_index, gaps.size()> sorted{};
  sort_by_counting({gaps.data(), count}, sorted.data());
  constexpr int widest_exponent = 1000;  // keeps the scale, and twice it, a normal number
  const int exponent = std::ilogb(length_above(key_in(sorted[count / 2])));
  return std::ldexp(1.0, -std::clamp(exponent, -widest_exponent, widest_exponent));
}

}  // namespace graphdim::detail
