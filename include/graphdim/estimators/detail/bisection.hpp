#pragma once

namespace graphdim::detail {

/// The point in [low, high] where `holds` turns from true to false, to the last bit; an end of the
/// range if it never turns.
double bisect(double low, double high, const auto& holds) {
  for (;;) {
    const double middle = (low + high) / 2;
    if (middle <= low || middle >= high) return middle;
    (holds(middle) ? low : high) = middle;
  }
}

}  // namespace graphdim::detail
