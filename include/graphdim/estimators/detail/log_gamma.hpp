#pragma once

#include <array>
#include <cmath>
#include <numbers>

namespace graphdim::detail {

/// ln Gamma(x) and its derivative for a positive x, by Stirling's series. `std::lgamma` writes to a
/// global variable, so threads may not share it.
inline std::array<double, 2> log_gamma_and_slope(double x) {
  std::array<double, 2> below{};
  for (; x < 16; ++x) below = {below[0] + std::log(x), below[1] + 1 / x};
  const double y = 1 / (x * x);
  const double series = (1.0 / 12 - y * (1.0 / 360 - y * (1.0 / 1260 - y / 1680))) / x;
  const double slope = y * (1.0 / 12 - y * (1.0 / 120 - y * (1.0 / 252 - y / 240)));
  return {(x - 0.5) * std::log(x) - x + std::log(2 * std::numbers::pi) / 2 + series - below[0],
          std::log(x) - 0.5 / x - slope - below[1]};
}

inline double log_gamma(double x) { return log_gamma_and_slope(x)[0]; }

}  // namespace graphdim::detail
