#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <graphdim/estimators/scale_curve.hpp>
#include <optional>
#include <span>

namespace graphdim::detail {

/// How many scales from the first have intervals with a value in common, once each is widened by
/// 2.5% for the bias that boundaries and curvature give even a clean sample.
inline std::size_t level_run(std::span<const scale_point> scales) {
  double low = 0;
  double high = HUGE_VAL;
  std::size_t count = 0;
  for (const scale_point& scale : scales) {
    low = std::max(low, scale.interval.low - 0.025 * scale.value);
    high = std::min(high, scale.interval.high + 0.025 * scale.value);
    if (low > high) break;
    ++count;
  }
  return count;
}

inline scale_plateau summarize_plateau(std::span<const scale_point> scales, std::size_t first,
                                       std::size_t count) {
  const auto run = scales.subspan(first, count);
  double value = 0;
  double margin = 0;
  for (const scale_point& scale : run) {
    value += scale.value / static_cast<double>(count);
    margin += (scale.interval.high - scale.interval.low) / static_cast<double>(2 * count);
  }
  const auto [lowest, highest] = std::ranges::minmax(run, {}, &scale_point::value);
  return {first,
          first + count - 1,
          static_cast<int>(std::lround(value)),
          value,
          {std::max(0.0, std::min(lowest.value, value - margin)),
           std::max(highest.value, value + margin)}};
}

/// The longest level run from position `from` on, and of equal ones the first. A clearly lower
/// plateau at larger scales wins over it: the first one is then the dimension of the noise.
inline std::optional<scale_plateau> find_plateau(std::span<const scale_point> scales,
                                                 std::size_t from = 0) {
  std::optional<scale_plateau> best;
  std::size_t longest = 2;
  for (std::size_t first = from; first < scales.size(); ++first) {
    const std::size_t count = level_run(scales.subspan(first));
    if (count <= longest) continue;
    longest = count;
    best = summarize_plateau(scales, first, count);
  }
  if (!best) return best;
  constexpr double clearly_lower = 0.72;  // 2 is clearly lower than 3, but 3 not than 4
  const auto later = find_plateau(scales, best->last + 1);
  return later && later->value < clearly_lower * best->value ? later : best;
}

}  // namespace graphdim::detail
